import json
import random
import re
from itertools import combinations
from pathlib import Path

import pytest
from support import ladder, play, read, set_up

import ladder_cli
from ladder_cli.analysis.advice import advise
from ladder_cli.cards.deck import DECK
from ladder_cli.engine.round import Round
from ladder_cli.games import all_games, find_game


def hint(game, **typed):
    game = find_game(game)
    state, _ = game.state.from_typed(typed, ("A", "B"), game.rules())
    return advise(game, Round(game, state, "", 1, {"A": 0, "B": 0}).view("A"), state.legal())


def enumerated(hand, unseen, **table):
    """The unseen cards with which some hand of the same size would be valid."""
    return [
        card
        for card in unseen
        if any(
            ladder_cli.check_hand(keep, **table)["valid"]
            for keep in combinations([*hand, card], len(hand))
        )
    ]


def test_broken_ladder_outs_against_enumeration():
    rng, live = random.Random(1), 0
    for _ in range(60):
        head, starter, top, *cards = rng.sample(DECK, len(DECK))
        hand, seen, unseen = cards[:5], cards[5:12], cards[12:]
        outs = hint("broken-ladder", hand=hand, head=head, starter=starter, top=top, seen=seen)[
            "outs"
        ]
        if outs:
            expected = len(enumerated(hand, unseen, head=head, starter=starter))
            assert (outs["count"], outs["chance"]) == (expected, expected / len(unseen))
            live += expected
    assert live > 50


def test_ladders_outs_against_enumeration():
    rng, live = random.Random(1), 0
    pool = [rank + suit for rank in "23456" for suit in "SH"]
    for _ in range(30):
        hand = rng.sample(pool, 6)
        rest = rng.sample([card for card in DECK if card not in hand], 46)
        outs = hint("ladders", hand=hand, top=rest[:3], seen=rest[3:8])["outs"]
        if outs["goal"] == "complete the hand":
            expected = enumerated(hand, rest[8:], game="ladders")
            assert (set(outs["cards"]), outs["chance"]) == (set(expected), len(expected) / 38)
            live += len(expected)
    assert live > 20


def test_outs_in_a_log_leave_out_what_another_player_took():
    ladder("deal --seed 42 -o g.json")
    before = ladder("hint g.json --json").json["outs"]["unseen"]
    card = read("g.json")["rounds"][0]["deal"]["hands"]["P1"][0]
    ladder(f"play g.json --move take --move {card}")
    assert (before, ladder("hint g.json --json").json["outs"]["unseen"]) == (52 - 9, 52 - 10)


@pytest.mark.parametrize(
    ("line", "best"),
    [
        ("--head 5H --starter 3D AS 3S 3C 4H 5D", "lay-down"),
        ("--head 5 --starter 3 -1 -3 -3 4 9 --top r5", "take"),
        ("--head 5H --starter 3D AS 3S 3C 4H 5D KC", "discard KC"),
        ("-g ladders 4S 5S 6S 9H 10H 2C --top 'KD JH 3C'", "take 2"),
        ("-g ladders 4S 5S 6S 9H 10H JH 7S", "lay-down"),
    ],
)
def test_typed_hints(line, best):
    assert ladder(f"hint {line} --json").json["moves"][0]["move"] == best
    assert ladder(f"hint {line}").out.splitlines()[1].startswith(best)


@pytest.mark.parametrize("game", [game.name for game in all_games() if game.bots.coach])
def test_the_hint_is_the_experts_move_and_shows_only_the_view(game):
    ladder(f"deal -g {game} --seed 5 -o g.json")
    advice = ladder("hint g.json --json").json
    assert sorted(move["move"] for move in advice["moves"]) == sorted(advice["legal"])
    assert advice["view"]["hand"] == read("g.json")["rounds"][0]["deal"]["hands"]["P1"]
    played = ladder("play --bots P1=expert", Path("g.json").read_text()).json
    assert played["rounds"][0]["moves"][0] == advice["moves"][0]["move"]
    assert "P1 is to move" in ladder("hint g.json --as P2", status=1).err


@pytest.mark.parametrize(
    ("game", "games"), [("broken-ladder", 400), ("ladders", 100), ("ladders-up", 40)]
)
def test_the_expert_is_ahead_of_greedy(game, games):
    """A coarse guard on fixed seeds; `make strength` is the measurement."""
    assert ladder(f"simulate -g {game} --games {games} --seed 1 --json").json["bots"][0]["lead"] > 0


def last_round(game, deficit, moves, rules=None, **places):
    """Round 5 of 5, in which Ann is to move and is this far behind."""
    round = set_up(find_game(game), ["Ann", "Bo"], rules or {}, **places)
    round.number, round.totals = 5, {"Ann": 500, "Bo": 500 + deficit}
    play(round, *moves)
    advice = advise(round.game, round.view("Ann"), round.legal())
    return {move["move"]: move["reason"] for move in advice["moves"]}


def valid_for_320(deficit, rules=None):
    hands = ["9H 7S 8D 6C 2S".split(), "AH AD 2H 3H 3C".split()]
    places = {"head": "5H", "starters": {"Ann": "3D", "Bo": "KC"}, "discards": ["QC"]}
    return last_round("broken-ladder", deficit, [], rules, hands=hands, pile=["4C"] * 30, **places)


@pytest.mark.parametrize("rules", [{"rounds": 5}, {"target": 800}], ids=str)
def test_a_lay_down_that_loses_the_game_is_passed_up(rules):
    # Bo, 304 ahead, will add about 34: 339 beats that, and 320 is 18 short of level.
    reasons = valid_for_320(304, rules)
    assert next(iter(reasons)) != "lay-down"
    assert re.search(r"loses the game by 18 .* \(339 are needed", reasons["lay-down"])
    assert "the 339 needed, waiting for " in reasons["draw"]


@pytest.mark.parametrize(("deficit", "rules"), [(200, None), (900, None), (304, {"rounds": 20})])
def test_it_is_made_if_it_wins_or_nothing_can_or_the_end_is_far(deficit, rules):
    assert next(iter(valid_for_320(deficit, rules))) == "lay-down"


@pytest.mark.parametrize(("deficit", "best"), [(0, "lay-down"), (29, "drop QD")])
def test_a_complete_ladders_hand_waits_for_what_it_needs(deficit, best):
    hands = ["4S 5S 6S 9H 10H JH".split(), "2C 4C 6C 8C 2D 4D".split()]
    places = {"hands": hands, "stacks": [["KC"], ["6D"], ["8D"]], "pile": ["9D"] * 20 + ["QD"]}
    reasons = last_round("ladders", deficit, ["draw"], **places)
    assert next(iter(reasons)).startswith(best)
    assert ("20 are needed" in reasons["lay-down"]) == bool(deficit)
    assert "passes up 12 to wait for 3S, 7S, 8H or QH, for 20" in reasons["drop QD 1"]


@pytest.mark.parametrize("game", ["broken-ladder", "ladders"])
def test_a_review_never_marks_the_hints_own_move(game):
    played = ladder(f"play -g {game} --seed 11 --bots expert").out
    assert '"review"' not in ladder("replay --review --json", played).out
    assert max(len(each["moves"]) for each in json.loads(played)["rounds"]) < 200


def test_two_experts_do_not_sit_on_their_wilds():
    wilds = "--hand 'P1=U+ U+ U+ U+' --hand 'P2=U U U U' --stack 'P1=red H' --stack 'P2=red J'"
    played = ladder(f"play -g ladders-up --seed 0 --bots expert {wilds} | ladder score --json")
    assert played.json["rounds"][0]["winner"]


def test_a_hint_takes_the_game_as_its_first_word():
    cards = "4S 5S 6S 9H 10H 2C --top 'JH KD 3C' --json"
    assert ladder(f"hint ladders {cards}").json["moves"][0]["move"] == "take 1"


def test_a_hint_with_no_head_asks_only_for_that():
    error = ladder("hint AS 3S 3C 4H 9D", status=2).err
    assert error == "ladder: a hint needs the Head, such as --head 5H.\n"
