"""What is allowed but unlikely is said beside the winner, however the night was written down."""

import html
import itertools
import random
import re
from collections import Counter
from pathlib import Path

import jsonschema
import pytest
from schema import schema
from support import FIXTURES, answers, keyboard, ladder, read, write

import ladder_cli
from ladder_cli.cards.deck import DECK
from ladder_cli.games import all_games, find_game

PLAYERS = ["Ann", "Bo", "Cy"]
SLIPPED = [(160, 54, 31), (29, 344, 22), (310, 40, 30)]
THE_SLIP = {
    "code": "impossible-points",
    "message": "Round 2: Broken Ladder cannot give Bo 344. Did you mean Bo 340?",
    "round": 2,
    "players": ["Bo"],
}


def night(*rounds, players=PLAYERS, **keys):
    """A log of points alone. None is someone who sat out."""
    scores = [
        {player: n for player, n in zip(players, points, strict=False) if n is not None}
        for points in rounds
    ]
    return {"players": players, "rounds": [{"scores": each} for each in scores], **keys}


def score(log):
    return ladder_cli.score(ladder_cli.load(log))


def found(log):
    return [(d["code"], d.get("round"), d.get("players")) for d in score(log)["doubts"]]


def messages(log):
    return " ".join(doubt["message"] for doubt in score(log)["doubts"])


def test_one_slip_gives_the_same_doubt_five_ways():
    lines = [" ".join(map(str, points)) for points in SLIPPED]
    ladder("record prompt.json -g broken-ladder", answers("Ann, Bo, Cy", *lines))
    api = ladder_cli.night(PLAYERS)
    for points in SLIPPED:
        pairs = dict(zip(PLAYERS, points, strict=True))
        options = " ".join(f"--points {player}={n}" for player, n in pairs.items())
        recorded = ladder(f"record options.json --players Ann,Bo,Cy {options} --json").json
        api.record(pairs)
    Path("sheet.csv").write_text(answers("Ann,Bo,Cy", *lines).replace(" ", ","))
    write("edited.json", night(*SLIPPED))
    files = "prompt.json options.json sheet.csv edited.json"
    results = [recorded, ladder_cli.score(api)]
    for command in ("score", "replay --verify"):
        results += ladder(f"{command} {files} --json").lines
    assert [result["doubts"] for result in results] == [[THE_SLIP]] * 10


@pytest.mark.parametrize("form", ["text", "markdown", "summary", "html"])
@pytest.mark.parametrize("league", ["", "--combine"])
def test_a_doubt_stands_beside_the_winner(form, league):
    write("n.json", night(*SLIPPED))
    text = re.sub("<[^>]*>", " ", ladder(f"score n.json --format {form} {league}").out)
    text = " ".join(html.unescape(text).split())
    after_winner = text[text.rindex("Ann leads with") :][:300]
    assert "would not change" in after_winner
    assert "cannot give Bo 344" in after_winner
    assert "in doubt" not in ladder(f"score night.json --format {form} {league}").out
    assert "likely slip" not in ladder(f"score night.json --format {form} {league}").out


@pytest.mark.parametrize("command", ["replay", "replay --format html", "record --join Di"])
def test_other_commands_say_it_too(command):
    write("n.json", night(*SLIPPED))
    shown = re.sub("</?bdi>", "", ladder(f"{command} n.json").out)
    assert "cannot give Bo 344" in shown


def test_formats_for_programs_say_it_on_stderr():
    write("n.json", night(*SLIPPED))
    for form in ("csv", "log", "json", "html"):
        assert "cannot give Bo 344" in ladder(f"score n.json --format {form}").err
    assert not ladder("score n.json").err


@pytest.mark.parametrize("command", ["score", "score --combine", "replay --verify"])
def test_strict_makes_a_doubt_a_failure(command):
    write("n.json", night(*SLIPPED))
    assert ladder(f"{command} n.json --json").json["doubts"]
    assert ladder(f"{command} night.json --json --strict").json["doubts"] == []
    ladder(f"{command} n.json night.json --strict", status=1)
    ladder(f"{command} n.json gone.json --strict", status=2)


@pytest.mark.parametrize(
    ("rounds", "says"),
    [
        ([(160, 54), (29, 344)], "would not change the winner"),
        ([(340, 30), (31, 344)], "could change the winner, to Ann"),  # 371 to 374, or to 370
        ([(340, 30), (30, 344)], "could change the winner, to Ann"),  # level, once mended
        ([(340, 31), (30, 344)], "would not change the winner"),
        ([(160, 54), (30, 7777)], "no likely slip"),
        # Neither would alone.
        ([(345, 30), (29, 345), (105, 30), (30, 98)], "could change the winner, to Bo"),
    ],
)
def test_whether_the_winner_could_change(rounds, says):
    write("n.json", log := night(*rounds, players=["Ann", "Bo"]))
    assert says in ladder("score n.json").out
    assert score(log)["winner_in_doubt"] == ("would not" not in says)
    assert ladder("score n.json --combine --json").json["winner_in_doubt"] == ("would" not in says)


@pytest.mark.parametrize(
    ("log", "doubts"),
    [
        (night((344, 900)), [("impossible-points", 1, ["Ann"]), ("impossible-points", 1, ["Bo"])]),
        (night((160, 340, 22)), [("two-winners", 1, ["Ann", "Bo"])]),
        (night((620, 30)), [("impossible-points", 1, ["Ann"])]),
        (night((620, 30), rules={"relaxed": True}), []),
        (night((31, 34, 22)), []),  # a round may stop with no winner
        (night((7, -15), (7, 15), game="ladders"), [("impossible-points", 2, ["Bo"])]),
        (night((1, 0, 1), game="ladders-up"), [("two-winners", 1, ["Ann", "Cy"])]),
    ],
)
def test_points_that_the_game_cannot_give(log, doubts):
    assert found(log) == doubts


def test_a_slip_that_mends_the_whole_round_is_preferred():
    assert messages(night((160, 344))).endswith("Did you mean Bo 34 or Bo 44?")
    # With two slips, neither guess can mend it all.
    assert "Did you mean Ann 340, Ann 34 or Ann 44?" in messages(night((344, 900)))


def test_a_nought_is_taken_for_sitting_out():
    assert messages(night((160, 54, 0))).endswith("Did Cy sit out?")
    assert not score(night((160, 54, 0)))["winner_in_doubt"]


def test_points_beside_cards_are_checked_too():
    log = read("night.json")
    del log["rounds"][0]["result"]["hands"]["Bo"]
    log["rounds"][0]["scores"] = {"Bo": 540}
    assert found(log) == [("two-winners", 1, ["Ann", "Bo"])]
    assert "Did you mean Bo 54?" in messages(log)


def test_a_round_typed_twice():
    first = (160, 54, 31)
    second = (29, 340, 22)
    third = (310, 40, 30)
    assert found(night(first, second, second, third)) == [("repeated-round", 3, None)]
    assert "could change the winner, to Ann" in ladder_text(night(first, second, second, third))
    of_four = night(*((*each, 12) for each in (first, second, first)), players=[*PLAYERS, "Di"])
    assert found(of_four) == [("repeated-round", 3, None)]
    log = read("night.json")
    log["rounds"].insert(1, log["rounds"][0])
    assert "same cards as in round 1" in messages(log)


def ladder_text(log):
    write("n.json", log)
    return ladder("score n.json").out


def test_a_repeat_that_chance_explains():
    others = [(10 * n, n, n + 1) for n in range(10, 60)]
    assert found(night((160, 54), (160, 54))) == []
    assert found(night((7, -15), (7, -15), (7, -15), game="ladders")) == []
    assert found(night(*[(1, 0, 0)] * 9, game="ladders-up")) == []
    assert found(night(others[0], *others[:9])) != []
    assert found(night(*others[:2], others[0])) == []
    assert found(night(others[0], *others, *((b, a, c) for a, b, c in others))) == []


@pytest.mark.parametrize(
    ("usual", "rare", "is_near"),
    [
        ("Ann", "Anne", True),
        ("Ann", "Ann.", True),
        ("Ann", "Anm", True),
        ("Zoë", "Zoe", True),
        ("Tom", "Tommy", True),
        ("Priya", "Pirya", True),
        ("Ann B", "Ann C", False),
        ("P1", "P10", False),
        ("Jo", "Al", False),
    ],
)
def test_names_that_never_share_a_round(usual, rare, is_near):
    rounds = [(160, 54, None), (None, 340, 22), (310, 40, None)]
    players = [usual, "Kit", rare]
    assert found(night(*rounds, players=players)) == [("near-names", 2, [rare, usual])] * is_near
    assert found(night(*rounds, (20, 30, 200), players=players)) == []


def test_a_name_written_often_must_be_nearer():
    rounds = [(160, 54, None), (None, 340, 22), (310, 40, None), (None, 30, 220)]
    assert found(night(*rounds, players=["Dan", "Kit", "Jan"])) == []


def test_two_names_as_one_could_win():
    rounds = [(160, 54, None), (None, 30, 200), (30, 250, None)]
    assert "winner, to Anne" in ladder_text(night(*rounds, players=["Ann", "Kit", "Anne"]))


LADDERS = [(7, -15), (-10, 20), (12, 0), (-5, 3)] * 12


def test_points_of_another_game_are_one_doubt_and_its_advice_works():
    write("n.json", log := night(*LADDERS, (7, 15), players=["Ann", "Bo"], game="broken-ladder"))
    assert found(log) == [("other-game", None, None)]
    assert messages(log).endswith("fit Ladders, not Broken Ladder. Use -g ladders.")
    ladder("record n.json --rounds 60")
    assert [d["round"] for d in ladder("score n.json -g ladders --json").json["doubts"]] == [49]
    ladder("score n.json -g ladders-up", status=2)
    ladder("record n.json -g ladders --round 49 --points Bo=-15")
    assert (read("n.json")["game"], read("n.json")["rules"]["rounds"]) == ("ladders", 60)
    assert found("n.json") == []


def test_another_game_must_fit_far_better():
    assert "-g ladders-up" in messages(night((1, 0, 0), (0, 1, 0)))
    assert "-g broken-ladder" in messages(night((160, 54), game="ladders"))
    assert "-g" not in messages(night((160, 54), (7, -15)))
    assert "-g" not in messages(night((7, -15, -5), (7, -10, -5)))  # Ladders is for two


def test_a_tables_own_scoring_is_one_doubt_that_can_be_kept():
    rounds = [(1000 + n, 2000 + n) for n in range(6)]
    assert len(found(night(*rounds[:5]))) == 10
    write("n.json", night(*rounds))
    assert found("n.json") == [("other-scoring", None, None)]
    ladder("record n.json --round 2 --keep")
    assert ladder("record n.json --points Ann=1001 --points Bo=999 --json").json["doubts"] == []


def house_rules(game, rng):
    rules = {r.name: rng.choice(r.values) for r in game.house_rules if isinstance(r.values, tuple)}
    return rules | {"rounds": rng.choice([1, 3, 8]), "turn-limit": rng.choice([1, 5, 40])}


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_games_that_bots_played_have_no_doubt(game):
    rng = random.Random(game.name)
    for seed, seats in zip(range(120), itertools.cycle(game.seats), strict=False):
        rules = house_rules(game, rng)
        match = ladder_cli.deal(seed, game=game.name, players=seats, rules=rules)
        match.play({player: rng.choice(["greedy", "greedy", "random"]) for player in match.players})
        log = match.to_dict()
        del log["seed"], log["bots"]
        log["rounds"] = [{"scores": each["scores"]} for each in log["rounds"]]
        assert score(log)["doubts"] == [], log


def test_our_own_samples_have_no_doubt():
    samples = "night.json night.csv points.csv friday.csv table-game.json"
    ladder(f"score --strict {samples} '{FIXTURES}/golden/*.json'")


def test_a_kept_doubt_stays_settled_until_its_points_change():
    write("n.json", night(*SLIPPED))
    assert "no longer in doubt" in ladder("record n.json --round 2 --keep").err
    assert read("n.json")["version"] == 1
    jsonschema.validate(read("n.json"), schema())
    for change in ("--round 2 --points Cy=23", "--rename Bo=Bob", "--delete-round 1"):
        assert ladder(f"record n.json {change} --json").json["doubts"] == []
    assert ladder("record n.json --round 1 --points Bob=345 --json").json["doubts"]
    assert "kept" not in Path("n.json").read_text()


def test_keeping_settles_one_round_and_no_later_slip_in_it():
    match = ladder_cli.load(night((160, 77), (31, 344)))
    match.record(round=1, keep=True)
    match.record({"Ann": 111, "Bo": 20}, keep=True)
    assert found(match.to_dict()) == [("impossible-points", 2, ["Bo"])]
    match.record({"Cy": 77}, round=1)
    assert found(match.to_dict())[0] == ("impossible-points", 1, ["Cy"])


def test_keeping_nothing():
    assert "no doubt about that round" in ladder("record night.json --round 3 --keep").err
    assert "no round 4" in ladder("record night.json --round 4 --keep", status=2).err
    assert "goes with a round" in ladder("record night.json --keep", status=2).err


def test_an_old_log_may_hold_anything_under_our_key():
    log = night(*SLIPPED)
    log["rounds"][1]["kept_doubts"] = "by Bo"
    match = ladder_cli.load(log)
    match.record(round=2, keep=True)
    assert found(match.to_dict()) == []
    assert match.to_dict()["rounds"][1]["kept_doubts"][0] == "by Bo"


def test_keep_and_later_at_the_prompt():
    ladder("record n.json --players Ann,Bo,Cy")
    with keyboard("ladder record n.json") as person:
        assert "1 doubt" not in person.enter("31 344 22", "keep")
        assert "1 doubt" in person.enter("160 77 22", "later")
        assert "typed twice" in person.enter("200 20 30", "200 20 30")
        assert "Did Cy sit out?" in person.enter("undo", "200 21 0")
        person.enter("out")
        assert found("n.json") == [("impossible-points", 2, ["Bo"])]
        person.enter("keep 2")
    assert found("n.json") == []
    assert read("n.json")["rounds"][3]["scores"] == {"Ann": 200, "Bo": 21}


def test_a_league_has_the_doubts_of_its_nights_and_its_own():
    write("a.json", night(*SLIPPED))
    write("b.json", night((160, 54), players=["Anne", "Bo"]))
    doubts = ladder("score --combine b.json a.json a.json --json").json["doubts"]
    assert [(d["code"], d.get("file"), d.get("round")) for d in doubts] == [
        ("near-names", None, None),
        ("impossible-points", "a.json", 2),
        ("impossible-points", "a.json", 2),
        ("repeated-game", "a.json", None),
    ]
    assert doubts[1]["message"].startswith("Game 2, round 2: ")
    write("up.json", night((1, 0), game="ladders-up"))
    ladder("score --combine up.json up.json --strict")


def test_a_league_respects_names_that_a_table_has_told_apart():
    write("n.json", night((160, 54, None), (None, 30, 200), players=["Ann", "Kit", "Anne"]))
    assert len(ladder("score --combine n.json --json").json["doubts"]) == 1
    ladder("record n.json --round 2 --keep")
    ladder("score --combine n.json --strict")


def followed(**ending):
    log = read(FIXTURES / "table-game.json")
    del log["rounds"][0]["result"]
    log["rounds"][0] |= ending
    return log


def holding(hand):
    return followed(result={"hands": {"Bo": hand}})


@pytest.mark.parametrize(
    ("log", "says"),
    [
        (holding("b2 b2 K Q 9"), "Bo has 2 × black 2, but the cards that were seen leave 1."),
        (holding("2 2 2 2 9"), "Bo has 4 × 2, but the cards that were seen leave 3."),
        (holding("2C K Q 9 8"), "Bo has 1 × 2C, but the cards that were seen leave none."),
        (holding("2S b2 K Q 9"), "Bo has 2 × black 2"),
        (followed(scores={"Bo": 9999}), "cannot have scored 9999."),
        (followed(scores={"Bo": 540}), "Did you mean Bo 54,"),
        (followed(scores={"Bo": 64}), "cannot have scored 64."),  # four Kings, but one was seen
        (followed(scores={"Bo": 63}), ""),
        (holding("b2 r2 r2 K Q"), ""),
    ],
)
def test_a_followed_round_is_held_to_the_cards_that_were_seen(log, says):
    write("g.json", log)
    assert says in messages(log)
    assert len(found(log)) == bool(says)
    assert ladder("replay g.json --verify --json").json["doubts"] == score(log)["doubts"]
    assert not says or "verified" not in ladder("replay g.json --verify").out


def test_points_are_held_to_a_card_that_was_seen_to_be_taken():
    moves = ["draw 5D", "discard 9D", "take", "discard 2C", "lay-down"]
    # The least is the 9, three Aces and a 2.
    assert found(followed(moves=moves, scores={"Bo": 14})) == []
    assert "who holds 9D" in messages(followed(moves=moves, scores={"Bo": 13}))


def test_two_hands_cannot_share_what_is_left():
    log = holding("b2 K Q 9 8")
    log["players"].append("Cy")
    entry = log["rounds"][0]
    entry["deal"]["starters"]["Cy"] = "2C"
    entry["moves"][4:4] = ["draw", "discard 4C"]
    entry["result"]["hands"]["Cy"] = "b2 K Q 9 8"
    assert found(log) == []
    entry["moves"][5] = "discard 2S"
    assert found(log) == [("impossible-cards", 1, ["Bo", "Cy"])]


def test_impossible_cards_are_refused_when_they_are_typed():
    line = "record table-game.json --round 1"
    assert "leave 1" in ladder(f"{line} --hand 'Bo=b2 b2 K Q 9'", status=1).err
    typed = answers("", "5H", "3D", "9C", "AS 3S 3C 4H 9D", "KC", "d", "5d", "9d", "d", "2c", "l")
    follow = "record g.json --players Ann,Bo --moves --as Ann"
    assert "leave 1" in ladder(follow, typed + answers("b2 b2 K Q 9"), status=1).err
    ladder(follow, answers("l", "K Q Q 9 8"))
    assert score("g.json")["totals"] == {"Ann": 160, "Bo": 54}
    write("table-game.json", holding("b2 b2 K Q 9"))
    assert ladder(f"{line} --keep --json").json["doubts"] == []


@pytest.mark.parametrize("game", ["broken-ladder", "ladders"])
def test_what_a_hidden_hand_can_score_against_every_hand(game):
    rng = random.Random(game)
    size = 5 + (game == "ladders")
    referee = find_game(game).typed_referee({}, 2)
    for unknown in (1, 2, 3, 4):
        cards = rng.sample(DECK[:22], 14)
        known = cards[: size - unknown]
        unseen = cards[size - unknown :]
        hands = itertools.combinations(unseen, unknown)
        points = {referee.held([*known, *more])["held"] for more in hands}
        assert referee.held_points(known, unknown, Counter(unseen)) == points


def test_kept_names_stay_kept_when_the_newcomer_has_played_more():
    match = ladder_cli.load(night((160, 54), (31, 200), players=["Tom", "Kit", "Tommy"]))
    match.record({"Tommy": 20, "Kit": 300}, keep=True)
    for points in (21, 22, 23):
        match.record({"Tommy": points, "Kit": 300})
    assert found(match.to_dict()) == []


def test_an_alias_tells_two_near_names_apart():
    write("a.json", night((160, 54), players=["Dan", "Kit"]))
    write("b.json", night((20, 300), players=["Dana", "Kit"]))
    ladder("score --combine a.json b.json --strict", status=1)
    ladder("score --combine a.json b.json --strict --alias 'Dan=Dan K' --alias 'Dana=Dana M'")


def test_only_someone_who_could_win_is_named():
    assert "could change the winner, to Bo." in ladder_text(night((340, 310, 22)))
    five_slips = night(*[(344, 30), (30, 344)] * 2, (101, 20), (20, 100))
    assert "could change the winner." in ladder_text(five_slips)


def test_a_game_is_not_offered_in_place_of_itself():
    assert found(night((65, 300), players=["Ann", "Bo"])) == [("impossible-points", 1, ["Ann"])]


def test_another_game_leaves_the_winner_unless_it_hides_a_slip():
    assert not score(night(*LADDERS))["winner_in_doubt"]
    assert score(night(*LADDERS, (7, 15)))["winner_in_doubt"]


def test_a_followed_round_that_was_pasted_twice():
    log = read("table-game.json")
    log["rounds"][0]["deal"]["opener"] = "Ann"
    log["rounds"] *= 2
    assert found(log) == [("repeated-round", 2, None)]


@pytest.mark.parametrize(("typed", "players"), [("merge Tommy=Tom", 2), ("keep", 3)])
def test_near_names_are_settled_once_the_round_is_saved(typed, players):
    ladder("record n.json --players Ann,Tom --points Ann=340 --points Tom=30")
    with keyboard("ladder record n.json") as person:
        assert "type merge Tommy=Tom" in person.enter("join Tommy", "out Tom", "20 400")
        person.enter(typed)
    assert (len(read("n.json")["players"]), found("n.json")) == (players, [])
    assert sum(score("n.json")["totals"].values()) == 790
