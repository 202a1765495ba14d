from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest
from support import greedy_move, play, set_up

from ladder_cli import IllegalError, InputError, check_hand
from ladder_cli.games import find_game
from ladder_cli.games.broken_ladder import rules as hands

GAME = find_game("broken-ladder")
VALID, INVALID = "AS 3S 3C 4H 5D", "KH QS QD 9C 7H"  # for Head 5 and Starter 3
COUNTS = {
    False: "57028 57158 56866 56512 55904 55234 54304 53330 52110 50846 49368 47864 46160",
    True: "58780 58742 58470 58094 57484 56770 55834 54794 53546 52212 50684 49088 47330",
}


def staged(*held, discards="9D", pile="8S 8C", **rules):
    players = "ABCD"[: len(held)]
    table = {"head": "5H", "starters": dict.fromkeys(players, "3D"), "discards": discards.split()}
    return set_up(GAME, players, rules, hands=[h.split() for h in held], pile=pile.split(), **table)


def scores(round):
    assert round.turn is None
    return GAME.referee(round.state.rules, 20).settle(round.result(), round.state.players).scores


@pytest.mark.parametrize("relaxed", [False, True])
def test_every_hand_of_one_deck(relaxed):
    valid, everything = Counter(), 0
    for hand in combinations_with_replacement([n for n in range(-13, 14) if n], 5):
        ways = prod(comb(2, hand.count(card)) for card in set(hand))
        everything += ways
        valid[sum(hand)] += ways * hands.is_valid(hand, sum(hand), relaxed)
    expected = list(map(int, COUNTS[relaxed].split()))
    assert everything == 2_598_960
    assert [valid[gap] for gap in range(13)] == [valid[-gap] for gap in range(13)] == expected


def test_every_fault_is_reported():
    verdict = check_hand("6H 6D 6S 2C 3S", head=5, starter=3)
    assert [reason["code"] for reason in verdict["reasons"]] == ["wrong-sum", "rank-limit"]
    assert (verdict["score"], verdict["held"]) == (-230, 23)


def test_mends_are_exactly_the_swaps_that_work():
    hand = [6, 6, -2, -2, -5]  # 3, one over the gap of 2
    assert sorted(hands.mends(hand, 2, False)) == [(-2, -3), (6, 5)]  # black 6 would be a third
    assert (-5, -6) in hands.mends(hand, 2, True)


@pytest.mark.parametrize("hand", ["AS AS 3C 4H 5D", "r4 r4 r4 b5 b5", "5H b3 b3 r4 bA"])
def test_copies_are_noted_or_refused_by_the_number_of_players(hand):
    assert check_hand(hand, head="5H", starter=3)["notes"]
    assert not check_hand(hand, head="5H", starter=3, players=3)["notes"]
    assert not check_hand(hand, head="5H", starter=3, players=2, rules={"extra-decks": 1})["notes"]
    with pytest.raises(InputError, match="too many for 1 deck"):
        check_hand(hand, head="5H", starter=3, players=2)


@pytest.mark.parametrize(
    ("players", "extra", "decks"), [(2, 0, 1), (3, 0, 2), (20, 0, 10), (3, 1, 6)]
)
def test_decks(players, extra, decks):
    assert len(GAME.state.deck(players, GAME.rules({"extra-decks": extra}))) == 52 * decks


def test_a_hand_dealt_valid_goes_down_at_once():
    assert scores(play(staged(VALID, "KH QS QD 9C 8H"), "lay-down")) == {"A": 160, "B": 54}


def test_a_completed_hand_waits_a_turn():
    round = play(staged("AS 3S 3C 4H KD", INVALID, discards="5D"), "take")
    with pytest.raises(IllegalError):
        play(round, "lay-down")
    play(round, "discard KD", "take", "discard KD", "lay-down")
    assert scores(round) == {"A": 160, "B": 53}


def test_an_invalid_lay_down_is_out_and_the_others_play_on():
    round = play(staged(INVALID, VALID), "lay-down", "take", "discard 9D")
    assert round.turn == "B"
    assert scores(play(round, "lay-down")) == {"A": -530, "B": 160}


def test_the_last_player_may_end_it():
    round = staged(INVALID, VALID, **{"last-player": "ends"})
    assert scores(play(round, "lay-down")) == {"A": -530, "B": 16}


def test_everyone_out():
    assert scores(play(staged(INVALID, INVALID), "lay-down", "lay-down")) == {"A": -530, "B": -530}


def test_a_stall_scores_held_hands():
    round = play(staged(VALID, INVALID, **{"turn-limit": 2}), *["take", "discard 9D"] * 2)
    assert round.state.stalled
    assert scores(round) == {"A": 16, "B": 53}


def test_an_empty_pile_is_remade_without_the_top_discard():
    state = play(staged(VALID, INVALID, pile="", discards="2C 2D 2H"), "draw").state
    assert state.discards == ["2H"]
    assert sorted([*state.pile, state.hands[0][-1]]) == ["2C", "2D"]


@pytest.mark.parametrize(
    ("hand", "top", "move"),
    [
        (VALID, "9D", "lay-down"),
        ("AS 3S 3C 4H KD", "5D", "take"),
        ("AS 3S 3C 4H KD", "6D", "draw"),
        ("AS 3S 3C 4H KD 6D", "9D", "discard KD"),
        ("3H 5D 9H 9S AS AD", "9D", "discard 5D"),
        ("3H 5D 9H 9S AS AC", "9D", "discard 3H"),  # 1 over with 25 beats 1 short with 23
        ("6H 6D 6S 2C 2S KH", "9D", "discard 6H"),
        ("6H 6D 6S 6C 2S 4H", "9D", "discard 6H"),  # no five are within the limit
    ],
)
def test_greedy(hand, top, move):
    assert greedy_move(staged(hand, INVALID, discards=top)) == move


@pytest.mark.parametrize("relaxed", [False, True])
def test_a_dealt_round_follows_the_rule_relaxed(relaxed):
    round = play(staged("4H 4D 4S AS AC", INVALID, relaxed=relaxed), "lay-down")
    assert round.turn == (None if relaxed else "B")


def test_the_turn_passes_over_everyone_who_is_out():
    round = staged(INVALID, INVALID, VALID)
    assert play(round, "lay-down", "lay-down", "take", "discard 9D").turn == "C"
