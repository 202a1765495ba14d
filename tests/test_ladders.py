import random
from functools import cache
from itertools import combinations, product

import pytest
from support import set_up

from ladder_cli import IllegalError, check_hand
from ladder_cli.cards.deck import DECK
from ladder_cli.games import find_game
from ladder_cli.games.ladders import rules as hands

GAME = find_game("ladders")
ORDER = "2 3 4 5 6 7 8 9 10 J Q K A".split()


def stretches(ace, shortest):
    """Every run by brute force, as the sequence of ranks and where it starts."""
    ranks = ["A", *ORDER] if ace == "both" else ORDER
    spans = [
        (a, b) for a in range(len(ranks)) for b in range(a + shortest, min(a + 7, len(ranks)) + 1)
    ]
    for suit, (start, end) in product("SHDC", spans):
        beyond = [ranks[at] + suit for at in (start - 2, end + 1) if 0 <= at < len(ranks)]
        yield frozenset(rank + suit for rank in ranks[start:end]), beyond


@cache
def runs(ace, shortest):
    return list(stretches(ace, shortest))


def fewest_left(cards, ace, shortest, gaps=False, forgiven=frozenset()):
    left = len(cards - forgiven)
    for run, beyond in runs(ace, shortest):
        if run <= cards:
            spared = forgiven | set(beyond) if gaps else forgiven
            left = min(left, fewest_left(cards - run, ace, shortest, gaps, spared))
    return left


def test_exhaustive_counts():
    """A hand is in runs when each of its suits is, so count by suits and multiply."""
    rules = GAME.rules()
    suit = [card for card in DECK if card.endswith("S")]
    ways = [sum(hands.all_in_runs(c, rules) for c in combinations(suit, n)) for n in range(8)]

    def total(size):
        splits = [split for split in product(range(8), repeat=4) if sum(split) == size]
        return sum(ways[a] * ways[b] * ways[c] * ways[d] for a, b, c, d in splits)

    assert (total(6), total(7)) == (870, 1516)


@pytest.mark.parametrize(("ace", "gaps"), [*product(["high", "both"], [False, True])])
def test_groupings_against_a_brute_force(ace, gaps):
    rng, rules = random.Random(1), GAME.rules({"ace": ace, "gaps": gaps})
    one_suit = map(list, combinations([rank + "S" for rank in ORDER], 6))
    near_aces = [rank + suit for rank in ("J", "Q", "K", "A", "2", "3", "4") for suit in "SH"]
    for six in [*one_suit, *(rng.sample(near_aces, 6) for _ in range(500))]:
        cards = frozenset(six)
        assert hands.held_score(six, rules) == -5 * fewest_left(cards, ace, 2, gaps), six
        assert hands.all_in_runs(six, rules) == (fewest_left(cards, ace, 3) == 0), six


@pytest.mark.parametrize(("ace", "score_card"), [*product(["high", "both"], ["picked", "any"])])
def test_endings_against_a_brute_force(ace, score_card):
    rng, rules = random.Random(2), GAME.rules({"ace": ace, "score-card": score_card})
    pool = [rank + "S" for rank in ("J", "Q", "K", "A", "2", "3", "4")] + ["5H", "6H", "7H"]
    for seven in (rng.sample(pool, 7) for _ in range(600)):
        allowed = seven if score_card == "any" else seven[-1:]
        spare = [c for c in allowed if not fewest_left(frozenset(seven) - {c}, ace, 3)]
        expected = max((ORDER.index(card[:-1]) + 2 for card in spare), default=None)
        expected = expected if fewest_left(frozenset(seven), ace, 3) else 20
        assert hands.ending_score(seven, rules) == expected, seven


def test_the_published_example_is_mentioned_only_when_gaps_matter():
    assert "and score -15" in check_hand("8C 9C JC 2C JH QS", game="ladders")["notes"][0]
    assert not check_hand("8C 9C 10C 2C JH QS", game="ladders")["notes"]


def test_a_forgiven_card_forgives_no_other():
    assert check_hand("6C 7C 9C JC 2H 5D", game="ladders", rules={"gaps": True})["held"] == -15


def staged(hand, pile="2D"):
    hands = [hand.split(), "8C 9C 10C 2C JH QS".split()]
    return set_up(GAME, "AB", {}, hands=hands, stacks=[["7H"], ["3S"], []], pile=pile.split())


@pytest.mark.parametrize(("stack", "points"), [(1, 7), (2, 20)])
def test_ending_a_round(stack, points):
    round = staged("4S 5S 6S 7S 8S 9S")
    assert "lay-down" not in round.legal_moves()
    round.play_typed(f"take {stack}")
    round.play_typed("lay-down")
    assert GAME.referee(round.state.rules, 2).settle(round.result(), "AB") == (
        {"A": points, "B": -15},
        "A",
    )


def test_a_false_claim_is_refused_and_costs_nothing():
    round = staged("KH 4S 5S 6S 7S 8S")
    round.play_typed("take 2")
    with pytest.raises(IllegalError, match="KH cannot score"):
        round.play_typed("lay-down")
    round.play_typed("drop KH 3")
    assert (round.turn, round.state.stacks) == ("B", [["7H"], [], ["KH"]])


def test_the_deck_is_not_remade():
    round = staged("4S 5S 6S 7S 8S KH", pile="")
    assert round.legal_moves() == ["take 1", "take 2"]


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("2", "take 2"),
        ("take 7h", "take 1"),
        ("kh 3", "drop KH 3"),
        ("Drop king of hearts on stack 1", "drop KH 1"),
    ],
)
def test_short_moves(typed, move):
    assert str(staged("4S 5S 6S 7S 8S KH").state.read_move(typed)) == move
