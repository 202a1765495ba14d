"""Who ended a round, and how, must agree with its points."""

import random
from itertools import combinations_with_replacement, product

import pytest
from support import answers, greedy_move, keyboard, ladder, read, totals, write

import ladder_cli
from ladder_cli.games.broken_ladder.rules import values_that_make

ENDS = {"last-player": "ends"}
WRONG_THEN_VALID = {
    "head": "5",
    "starters": {"A": "3", "B": "3"},
    "hands": {"A": "rK rQ r9 r8 r7", "B": "bA b3 b3 r4 r5"},
    "laid_down": ["A", "B"],
}


def night(result, scores, game="broken-ladder", rules=None, players=("A", "B")):
    entry = {"result": result, "scores": scores}
    return {"game": game, "players": list(players), "rules": rules or {}, "rounds": [entry]}


def passes(log):
    try:
        return not ladder_cli.score(ladder_cli.load(log))["doubts"]
    except ladder_cli.LadderError:
        return False


def test_swapped_scores_are_doubted_and_give_nobody_a_round_that_they_did_not_win():
    line = "record n.json -g ladders --players A,B --laid-down A --points A=-10 --points B=7"
    score = ladder(f"{line} --json").json
    [doubt] = score["doubts"]
    assert doubt["message"].endswith("Did you mean A 7, B -10?")
    assert (score["rounds"][0]["winner"], score["winner_in_doubt"]) == ("B", True)
    ladder("replay n.json --verify --strict", status=1)


def test_yes_swaps_them_back():
    ladder("record n.json -g ladders --players A,B")
    with keyboard("ladder record n.json") as table:
        table.enter("A", "-10", "7", "yes")
    assert totals("n.json") == {"A": 7, "B": -10}


@pytest.mark.parametrize("result", [{"stalled": True}, {"laid_down": []}])
def test_nobody_wins_a_round_that_nobody_ended(result):
    write("n.json", night(result, {"A": 300, "B": 20}))
    assert "Did you mean A 30" in ladder("replay n.json --verify --strict", status=1).out
    score = ladder_cli.score(ladder_cli.load(night(result, {"A": 30, "B": 20})))
    assert (score["doubts"], score["rounds"][0]["winner"]) == ([], None)


def test_hands_that_the_rules_rule_out_are_refused():
    with pytest.raises(ladder_cli.IllegalError, match="last-player=ends"):
        ladder_cli.night(["A", "B"], rules=ENDS).record(**WRONG_THEN_VALID)
    write("n.json", night(WRONG_THEN_VALID, {}))
    assert "round 1" in ladder("record n.json --rule last-player=ends", status=1).err
    assert read("n.json")["rules"] == {}


def test_a_saved_night_with_such_hands_has_a_fault_but_opens_and_can_be_mended():
    write("n.json", night(WRONG_THEN_VALID, {"A": -490, "B": 160}, rules=ENDS))
    assert "last-player=ends" in ladder("replay n.json --verify", status=1).err
    assert ladder("score n.json --json", status=1).json["totals"] == {"A": -490, "B": 160}
    assert ladder_cli.score(ladder_cli.load("n.json"))["winner_in_doubt"]
    ladder("record n.json", answers("31 340"))
    ladder("record n.json --round 1 --laid-down A")
    assert totals("n.json") == {"A": -490 + 31, "B": 16 + 340}


@pytest.mark.parametrize(
    ("typed", "laid_down"),
    [
        (("A", "160", "-300 22"), ["A", "B"]),
        (("A", "-160", "340 22"), ["A", "B"]),
        (("A", "160", "340 22"), ["A"]),
    ],
)
def test_a_line_of_points_may_tell_of_another_lay_down(typed, laid_down):
    ladder("record n.json -g broken-ladder", answers("A,B,C", *typed))
    assert read("n.json")["rounds"][0]["result"]["laid_down"] == laid_down
    assert passes("n.json") == (len(laid_down) == 2)


@pytest.mark.parametrize("gap", [0, 7, 12])
def test_the_values_that_make_a_head(gap):
    cards = [sign * rank for rank, sign in product(range(1, 14), (1, -1))]
    hands = (hand for hand in combinations_with_replacement(cards, 5) if sum(hand) == gap)
    assert values_that_make(gap, True) == {sum(map(abs, hand)) for hand in hands}


def played_rounds(game, seats, rules):
    """Rounds in which greedy bots play, and now and then lay down whatever they hold."""
    chance = random.Random(1)
    rashness = 0.08 if game == "broken-ladder" else 0
    for seed in range(25):
        match = ladder_cli.deal(seed, game=game, players=seats, rules={"rounds": 1, **rules})
        while match.turn:
            is_rash = "lay-down" in match.legal_moves() and chance.random() < rashness
            match.move("lay-down" if is_rash else greedy_move(match._session.round))
        yield match.to_dict()["rounds"][0]


def with_fewer_details(result, chance):
    """The result with some hands left to their points, and perhaps with no Head or Starters."""
    hands = {p: hand for p, hand in result["hands"].items() if chance.random() < 0.4}
    told = {**result, "hands": hands}
    if not hands.keys() & set(result["laid_down"]) and chance.random() < 0.5:
        return {key: told[key] for key in told.keys() - {"head", "starters"}}
    return told


def with_one_fact_changed(told, scores, rules):
    """Each change that the rules alone make impossible, whatever the cards were."""
    laid_down = told["laid_down"]
    others = [player for player in scores if player not in laid_down]
    for winner in (player for player in laid_down if scores[player] > 0):
        yield {**told, "stalled": True}, scores, rules
        yield {**told, "laid_down": [p for p in laid_down if p != winner]}, scores, rules
        for other in others:
            yield told, {**scores, winner: scores[other], other: scores[winner]}, rules
        if "head" in told:  # a hand's value is odd or even as its signed sum is
            yield told, {**scores, winner: scores[winner] + 10}, rules
    for other in others:
        yield {**told, "laid_down": [*laid_down, other]}, scores, rules
        yield told, {**scores, other: -300}, rules
    if not others:
        yield told, scores, {**rules, **ENDS}


@pytest.mark.parametrize(
    ("game", "seats", "rules"),
    [
        ("broken-ladder", 2, {}),
        ("broken-ladder", 2, ENDS),
        ("broken-ladder", 3, ENDS),
        ("broken-ladder", 3, {"turn-limit": 4}),
        ("ladders", 2, {}),
        ("ladders", 2, {"turn-limit": 16}),
    ],
)
def test_true_rounds_pass_and_impossible_ones_do_not(game, seats, rules):
    chance = random.Random(2)
    for played in played_rounds(game, seats, rules):
        scores = played["scores"]
        told = with_fewer_details(played["result"], chance)
        assert passes(night(told, scores, game, rules, scores))
        assert passes(night({}, scores, game, rules, scores))
        for result, points, changed_rules in with_one_fact_changed(told, scores, rules):
            log = night(result, points, game, changed_rules, scores)
            assert not passes(log), log


def test_ladders_up_has_no_winner_in_a_stalled_round():
    write("n.json", night({"winner": "A", "stalled": True}, {}, "ladders-up"))
    assert "stalled" in ladder("replay n.json --verify", status=1).err


def test_after_a_kept_other_game_later_points_are_held_to_that_game():
    friday = ladder_cli.night(["A", "B"])
    friday.record({"A": 7, "B": -15}, keep=True)
    friday.record({"A": 20, "B": -10})
    assert ladder_cli.score(friday)["doubts"] == []
    for _ in range(3):  # until most rounds fit no game
        friday.record({"A": -5, "B": 2000})
    doubts = ladder_cli.score(friday)["doubts"]
    assert [doubt["round"] for doubt in doubts] == [3, 4, 5]
    assert "Ladders cannot give B 2000." in doubts[0]["message"]


def test_a_kept_other_game_stays_that_game_and_covers_rounds_that_name_a_lay_down():
    friday = ladder_cli.night(["A", "B"])
    friday.record({"A": 7, "B": -15}, keep=True)
    friday.record({"A": 20, "B": -10}, laid_down="A")
    friday.record({"A": 300, "B": 20}, laid_down="A")
    for _ in range(3):
        friday.record({"A": 1, "B": 0})
    assert {doubt["round"] for doubt in ladder_cli.score(friday)["doubts"]} == {3, 4, 5, 6}


def test_a_kept_other_scoring_hides_no_impossible_ending():
    friday = ladder_cli.night(["A", "B"])
    for number in range(7):
        friday.record({"A": 1001 + number, "B": 2001}, keep=number == 6)
    friday.record({"A": 300, "B": 20}, laid_down=[])
    assert [doubt["round"] for doubt in ladder_cli.score(friday)["doubts"]] == [8]


def test_the_head_and_starter_limit_a_win_whoever_is_named():
    table = {"head": "5", "starters": {"A": "3"}}
    assert [passes(night(table, {"A": points, "B": 20})) for points in (160, 170)] == [True, False]


@pytest.mark.parametrize(
    ("result", "scores", "winner"),
    [
        ({"laid_down": []}, (30, 20), None),
        ({"stalled": True}, (30, 20), None),
        ({"laid_down": ["A"]}, (20, 300), "B"),
        ({"laid_down": ["A"]}, (34, 40), "A"),
        ({"laid_down": ["A"]}, (-340, 40), None),
    ],
)
def test_who_won_a_round_survives_a_csv(result, scores, winner):
    write("n.json", night(result, dict(zip("AB", scores, strict=True))))
    for line in ("score n.json --json", "score n.json --format csv | ladder score --json"):
        assert ladder(line).json["rounds"][0]["winner"] == winner
