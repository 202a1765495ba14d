"""The rules of Broken Ladder: its house rules, and what makes a hand valid and what it scores.

Here a card is a signed number: red is plus, and black minus. A hand is valid when its five cards
add up to the `gap`, which is the Head less the player's Starter.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, TypedDict

from ladder_cli.cards.deck import DECK, RANK_NAMES, Partial, TypedCard, colour_of, rank_of
from ladder_cli.engine.rules import SHARED_RULES, HouseRule, SharedRules

_Hyphenated = TypedDict(
    "_Hyphenated", {"extra-decks": bool, "last-player": Literal["plays-on", "ends"]}
)


class Rules(SharedRules, _Hyphenated):
    relaxed: bool


HOUSE_RULES = (
    *SHARED_RULES,
    HouseRule("relaxed", False, (False, True), "A published variation: no limit of two of a rank."),
    HouseRule("extra-decks", False, (False, True), "A published variation: three times the decks."),
    HouseRule(
        "last-player",
        "plays-on",
        ("plays-on", "ends"),
        "When all others are out, the last player plays on, or the round ends and they score "
        "their hand's value.",
    ),
)

HAND_SIZE = 5
MOST_OF_A_RANK = 2
_LAY_DOWN_FACTOR = 10

_PARTIALS = [Partial(rank, colour) for colour in ("red", "black") for rank in RANK_NAMES]
_COLOURED: list[TypedCard] = [*DECK, *_PARTIALS]
# Also keyed by a partly known card's text, which is how a view typed from a table holds it.
SIGNED: dict[TypedCard, int] = {
    key: rank_of(card) if colour_of(card) == "red" else -rank_of(card)
    for card in _COLOURED
    for key in (card, str(card))
}
# What the Head or a Starter counts. At a physical table it may be known by its rank alone.
FACE_VALUE = {str(card): abs(number) for card, number in SIGNED.items()}
FACE_VALUE |= {name: rank for rank, name in RANK_NAMES.items()}


def decks_for(players: int, rules: Rules) -> int:
    """Return how many decks a table uses: one for every two players.

    >>> decks_for(3, {"extra-decks": False})
    2
    """
    usual = (players + 1) // 2
    return usual * 3 if rules["extra-decks"] else usual


def fewest_to_play_on(rules: Rules) -> int:
    """Return how many players must still be in for a round to go on."""
    return 2 if rules["last-player"] == "ends" else 1


def unsigned(card: int) -> Partial:
    """Return the rank and colour that a signed number stands for."""
    return Partial(abs(card), "red" if card > 0 else "black")


def is_valid(hand: Sequence[int], gap: int, relaxed: bool) -> bool:
    """Return whether a hand may be laid down.

    >>> is_valid([-1, -3, -3, 4, 5], gap=5 - 3, relaxed=False)
    True
    """
    return sum(hand) == gap and not crowded_rank(hand, relaxed)


def crowded_rank(hand: Sequence[int], relaxed: bool) -> int:
    """Return the rank that five cards hold more than twice, or 0.

    >>> crowded_rank([3, -3, 3, 4, 5], relaxed=False)
    3
    """
    if relaxed:
        return 0
    a, b, c, d, e = hand
    if len({abs(a), abs(b), abs(c), abs(d), abs(e)}) > 3:
        return 0
    ranks = sorted(map(abs, hand))
    middle = ranks[2]  # any three of five in order include the middle one
    return middle if ranks.count(middle) > MOST_OF_A_RANK else 0


def hand_value(hand: Sequence[int]) -> int:
    """Return the ranks of five cards added up, whatever their colours.

    >>> hand_value([-1, -3, -3, 4, 5])
    16
    """
    a, b, c, d, e = hand  # spelt out, since a batch or a bot asks this millions of times
    return abs(a) + abs(b) + abs(c) + abs(d) + abs(e)


def lay_down_score(value: int, valid: bool) -> int:
    """Return the points for laying a hand down.

    >>> lay_down_score(16, valid=True), lay_down_score(16, valid=False)
    (160, -160)
    """
    return value * (_LAY_DOWN_FACTOR if valid else -_LAY_DOWN_FACTOR)


def held_values(decks: int | None) -> range:
    """Return the values that a hand can have. Five Aces or five Kings take more than one deck."""
    return range(6, 65) if decks == 1 else range(5, 66)


def valid_values(decks: int | None, relaxed: bool) -> range:
    """Return the values that a valid hand can have."""
    if relaxed:
        return range(held_values(decks).start, 65)  # no Head can match five Kings
    return range(9, 62)  # from A A 2 2 3 to J Q Q K K


def values_that_make(gap: int, relaxed: bool) -> set[int]:
    """Return the values of the hands that are valid for this gap."""
    # The red cards less the black make the gap, so twice the red make the value and the gap.
    by_value = _twice_the_red(relaxed).items()
    return {value for value, bits in by_value if value + gap >= 0 and bits >> (value + gap) & 1}


@cache
def _twice_the_red(relaxed: bool) -> dict[int, int]:
    """Return, by a hand's value, a bit for each number that twice its red cards can come to."""
    hands = {(0, 0): 1}  # by size and value, with only the ranks so far
    for rank in RANK_NAMES:
        for (size, value), bits in list(hands.items()):
            for copies in range(1, min(HAND_SIZE - size, HAND_SIZE if relaxed else 2) + 1):
                bits |= bits << 2 * rank
                larger = (size + copies, value + copies * rank)
                hands[larger] = hands.get(larger, 0) | bits
    return {value: bits for (size, value), bits in hands.items() if size == HAND_SIZE}


def mends(hand: Sequence[int], gap: int, relaxed: bool) -> Iterator[tuple[int, int]]:
    """Yield each swap of one card that would make the hand valid, as the old card and the new.

    >>> list(mends([13, 12, -9, -8, -7], gap=-11, relaxed=False))
    [(13, 1)]
    """
    miss = gap - sum(hand)
    for old in dict.fromkeys(hand):
        new = old + miss
        is_a_card = 0 < abs(new) <= len(RANK_NAMES)
        if is_a_card and is_valid(_swapped(hand, old, new), gap, relaxed):
            yield old, new


def completes(card: int, hand: Sequence[int], gap: int, relaxed: bool) -> bool:
    """Return whether a card would make the hand valid, in place of one of its five."""
    old = card + sum(hand) - gap
    return old in hand and is_valid(_swapped(hand, old, card), gap, relaxed)


def _swapped(hand: Sequence[int], old: int, new: int) -> list[int]:
    swapped = list(hand)
    swapped[hand.index(old)] = new
    return swapped
