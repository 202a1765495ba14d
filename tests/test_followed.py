"""Rounds from a real table, or from another program."""

import random
import re
from copy import deepcopy

import jsonschema
import pytest
from schema import schema
from support import FIXTURES, answers, keyboard, ladder, read, totals, write

import ladder_cli
from ladder_cli.cards.deck import DECK
from ladder_cli.commands.main import run
from ladder_cli.match.reading import read_log
from ladder_cli.match.session import round_at

SAMPLE = "table-game.json"
DEAL = ("", "5H", "3D", "9C", "AS 3S 3C 4H 9D", "KC")


def stripped(match, player):
    """A seeded game as one seat saw it; with no player, as someone who saw every card."""
    log = match.to_dict()
    write("seeded.json", log)
    events = ladder("replay seeded.json --json").lines
    for number, entry in enumerate(log["rounds"], start=1):
        draws = [e for e in events if e["round"] == number and e["action"] in ("draw", "bonus")]
        del entry["scores"]
        if player is None:
            entry["deal"]["pile"] = [event["card"] for event in draws]
            del entry["result"]
            continue
        entry["deal"]["hands"] = {player: entry["deal"]["hands"][player]}
        entry["result"] = {
            "hands": {p: h for p, h in entry["result"]["hands"].items() if p != player}
        }
        for event in (event for event in draws if event["player"] == player):
            entry["moves"][event["move"] - 1] += f" {event['card']}"
    return {key: value for key, value in log.items() if key not in ("seed", "bots")} | {
        "version": 2
    }


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "seats", "player"),
    [
        ("broken-ladder", 2, "P1"),
        ("broken-ladder", 3, "P2"),
        ("ladders", 2, "P2"),
        ("ladders-up", 4, None),
    ],
)
def test_what_one_seat_saw_gives_the_same_scores_and_hints(game, seats, player, seed, capsys):
    rng = random.Random(seed)

    def careless(view, legal):
        return rng.choice(legal[:-1] if rng.random() < 0.99 and legal[1:] else legal)

    match = ladder_cli.deal(seed, game=game, players=seats, rules={"rounds": 2, "turn-limit": 250})
    match.play(dict.fromkeys(match.players, careless if seed and player else "greedy"))
    write("seen.json", seen := stripped(match, player))
    jsonschema.validate(seen, schema())
    assert ladder_cli.score(ladder_cli.load(seen))["rounds"] == ladder_cli.score(match)["rounds"]
    moves = len(seen["rounds"][1]["moves"])
    for to in rng.sample(range(moves), min(moves, 8)):
        hints = []
        for name in ("seeded.json", "seen.json"):
            run(["hint", name, "--round", "2", "--to", str(to), "--as", player or "P1", "--json"])
            hints.append(capsys.readouterr().out)
        assert hints[0] == hints[1]


def test_the_sample_through_every_command():
    assert totals(SAMPLE) == {"Ann": 160, "Bo": 54}
    assert "verified, 1 round and 5 moves" in ladder(f"replay {SAMPLE} --verify").out
    text = ladder(f"replay {SAMPLE} --review").out
    assert "?? ?? ?? ?? ??" in text
    assert "Bo drew a card" in text
    assert text.splitlines()[-1].split()[:2] == ["Ann", "3"]
    assert "A♠" not in ladder(f"replay {SAMPLE} --as Bo --to 4").out
    assert "move 3 of 5" in ladder(f"replay {SAMPLE} --step", answers(*"nnnnn")).out
    assert ladder(f"hint {SAMPLE} --to 1 --json").json["moves"][0]["move"] == "discard 9D"
    assert "does not give all" in ladder(f"hint {SAMPLE} --to 2", status=1).err
    assert ladder(f"validate-hand --log {SAMPLE} --json").json["score"] == 160
    assert "cards of Bo" in ladder(f"validate-hand --log {SAMPLE} --as Bo --to 2", status=2).err
    ladder(f"score {SAMPLE} --format log > full.json")
    assert (read("full.json")["version"], totals("full.json")) == (2, totals(SAMPLE))


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"moves": ["draw 5H"]}, 1, "move 1 ('draw 5H'): 5H cannot be in two places"),
        ({"moves": ["draw 5D", "discard 8D"]}, 1, "move 2 ('discard 8D'): Ann does not hold 8D"),
        ({"moves": ["t", "KC", "draw", "3S"]}, 1, "move 4 ('3S'): 3S cannot be in two places"),
        ({"moves": ["t", "KC", "lay-down"], "result": {}}, 2, "hand of Bo is missing"),
        ({"moves": ["draw r5"]}, 2, "Give it in full"),
        ({"result": {}}, 2, "hand of Bo is missing, so the round cannot be scored"),
        ({"result": {"hands": {"Bo": "KH QH QS 9H 2C"}}}, 1, "2C cannot be in two places"),
        ({"moves": ["draw 5D", "9D", "take", "2C", "l"]}, 1, "Bo holds 9D"),
        (
            {"result": {"hands": {"Bo": "K Q Q 9 8"}, "laid_down": ["Ann", "Bo"]}},
            1,
            "result.laid_down is Ann Bo in the log, but the moves give Ann",
        ),
        ({"scores": {"Ann": 170}}, 1, "scores.Ann is 170"),
        ({"moves": ["draw 5D"]}, 1, "do not end it"),
        ({"deal": {"players": ["Bo"]}}, 2, "2 to 20 players"),
        ({"deal": {"head": "5H"}}, 2, "deal.starters.Ann: it should be 1 card, not 0"),
    ],
)
def test_what_is_illegal_impossible_or_missing(change, status, cause):
    log = read(SAMPLE)
    log["rounds"][0] |= change
    write("g.json", log)
    assert cause in ladder("replay g.json --verify", status=status).err


@pytest.mark.parametrize(
    "ending", [{"result": {"hands": {"Bo": "K Q Q 9 8"}}}, {"result": None, "scores": {"Bo": 54}}]
)
def test_a_held_hand_may_be_given_by_ranks_or_points(ending):
    log = read(SAMPLE)
    log["rounds"][0] |= ending
    write("g.json", log)
    assert totals("g.json") == {"Ann": 160, "Bo": 54}
    assert "Bo 54" in ladder("replay g.json").out


def test_ladders_up_needs_every_card():
    log = ladder_cli.deal(1, game="ladders-up").to_dict()
    del log["seed"], log["rounds"][0]["deal"]["hands"]["P2"]
    write("g.json", log)
    assert "needs every card stated" in ladder("score g.json", status=2).err
    line = "record u.json -g ladders-up --players A,B --moves --as A"
    assert "needs every card stated" in ladder(line, status=2).err


def test_a_followed_round_sits_in_a_night_and_outlasts_its_changes():
    for change in (
        "--join 'Cy before Ann' --points Cy=300 --points Ann=20",
        "--rename Bo=Bob --seats Bob,Ann,Cy",
        "--round 1 --note close",
    ):
        ladder(f"record {SAMPLE} {change}")
    assert totals(SAMPLE) == {"Bob": 54, "Ann": 180, "Cy": 300}
    assert len(read(SAMPLE)["rounds"][0]["moves"]) == 5
    assert ladder(f"record {SAMPLE} --delete-round 1").status == 0
    assert read(SAMPLE)["version"] == 1


def test_following_a_game_at_the_table():
    with keyboard("ladder record g.json --players Ann,Bo --moves --as Ann") as person:
        person.enter("", *DEAL[:3], "9H", "undo", *DEAL[3:])
        assert "Which card did you draw?" in person.enter("d")
        assert "two places" in person.enter("KC")
        assert re.search(r"discard 9D +best", person.enter("5d", "hint"))
        person.enter("9d", "t", "undo", "d", "2c", "l")
        assert "Round 1: Ann 160, Bo 54" in person.enter("KH QH QS 9H 8C")
        person.enter("quit")
    assert read("g.json")["rounds"][0]["moves"] == read(SAMPLE)["rounds"][0]["moves"]


def test_following_stops_and_goes_on_and_asks_for_a_rivals_lay_down():
    line = "record g.json -g ladders --players Ann,Bo --moves --as Ann"
    ladder(line, answers("Bo", "8C 9C 10C 2C JH QS", "7H 3D 4D"))
    assert "unfinished" in ladder("record g.json", status=2).err
    ladder(line, answers("1", "l", "7H 4S 5S 6S 7S 8S 9S"))
    assert totals("g.json") == {"Ann": -15, "Bo": 7}
    ladder(line, answers("undo"))
    assert read("g.json")["rounds"][0]["moves"] == ["take 1"]


def test_the_golden_round():
    golden = FIXTURES / "golden" / "broken-ladder-followed.json"
    assert ladder(f"score '{golden}' --format log").out == golden.read_text()
    assert totals(f"'{golden}'") == {"Ann": 160, "Bo": 54}


def test_the_api_changes_a_followed_round_as_the_command_does():
    match = ladder_cli.load("table-game.json")
    match.record(round=1, note="close")
    ladder("record table-game.json --round 1 --note close")
    assert match.to_dict()["rounds"] == read("table-game.json")["rounds"]


def followed(*moves, **deal):
    """The sample's deal, with other moves."""
    log = read(SAMPLE)
    log["rounds"][0] = {"deal": log["rounds"][0]["deal"] | deal, "moves": list(moves)}
    return round_at(read_log(log), None, None)


def everything_in(round):
    return deepcopy(vars(round) | {"state": vars(round.state), "referee": None, "_seen": None})


@pytest.mark.parametrize(
    ("moves", "refused"),
    [
        ([], "draw 5H"),  # the Head
        (["draw 5D", "discard 9D"], "discard 2C"),  # before a draw
        (["draw 5D", "discard 9D", "draw"], "discard 3S"),  # Ann's
        (["draw 5D", "discard 9D"], "lay-down"),  # with no hand to show
    ],
)
def test_a_refused_move_changes_nothing(moves, refused):
    round = followed(*moves)
    before = everything_in(round)
    with pytest.raises(ladder_cli.LadderError):
        round.play_typed(refused)
    assert everything_in(round) == before


def test_a_card_cannot_be_dealt_twice():
    with pytest.raises(ladder_cli.IllegalError, match="deal: 5H cannot be in two places"):
        followed(discard="5H")


def test_a_named_draw_must_be_the_next_in_the_pile():
    assert followed("draw 5D", pile=["5D"]).state.hand_of("Ann")[-1] == "5D"
    with pytest.raises(ladder_cli.IllegalError, match="pile is 5D, not 6D"):
        followed("draw 6D", pile=["5D"])


BOS_HAND = ["KH", "QH", "QS", "9H", "8C"]
SEEN_AT_DEAL = "5H 3D 9C AS 3S 3C 4H 9D KC".split()
PILE = [card for card in DECK if card not in BOS_HAND + SEEN_AT_DEAL]


def at_the_reshuffle():
    """Each in turn has drawn a card and discarded it, until none is left. Ann is to move."""
    return followed(*(move for card in PILE for move in (f"draw {card}", f"discard {card}")))


def test_a_draw_after_a_reshuffle_comes_from_the_discards_and_only_once():
    round = at_the_reshuffle()
    for card in ("KH", PILE[-1]):  # never seen, and left on top of the discards
        with pytest.raises(ladder_cli.IllegalError, match="not in the pile that was made"):
            round.play_typed(f"draw {card}")
    round.play_typed("draw KC", "discard KC", "take", "discard KC")
    with pytest.raises(ladder_cli.IllegalError, match="not in the pile that was made"):
        round.play_typed("draw KC")


def test_only_someone_who_drew_unseen_can_hold_a_reshuffled_card():
    round = at_the_reshuffle()
    round.play_typed("draw KC", "discard KC", "take")
    with pytest.raises(ladder_cli.IllegalError, match="two places"):
        round.play_typed(f"discard {PILE[0]}")
    round.play_typed("discard KC", "take", "discard KC", "draw", f"discard {PILE[0]}")
    assert round.state.discards[-1] == PILE[0]
    with pytest.raises(ladder_cli.IllegalError, match="two places"):
        round.play_typed(f"draw {PILE[0]}")


def test_someone_who_drew_unseen_is_not_reviewed():
    round = followed("draw", "discard 9D")
    assert not round.knows("Ann")
    assert followed("draw 5D", "discard 9D").knows("Ann")


def test_a_draw_is_one_card():
    with pytest.raises(ladder_cli.InputError, match="a draw is one card"):
        followed("draw 5D 6D")


def test_a_refused_move_forgets_nothing_about_the_reshuffled_pile():
    round = at_the_reshuffle()
    round.play_typed("draw KC", "discard KC")
    for _ in range(2):
        with pytest.raises(ladder_cli.IllegalError, match="not in the pile that was made"):
            round.play_typed("draw KH")
