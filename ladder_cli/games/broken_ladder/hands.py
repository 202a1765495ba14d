"""The rules of a hand. Here a card is a signed number: red plus, black minus."""

from collections.abc import Iterator, Sequence

from ladder_cli.deck import DECK, RANK_NAMES, Partial, TypedCard, colour_of, rank_of
from ladder_cli.games.broken_ladder.rules import Rules

HAND_SIZE = 5
LAY_DOWN_FACTOR = 10

_PARTIALS = [Partial(rank, colour) for colour in ("red", "black") for rank in RANK_NAMES]
_COLOURED: list[TypedCard] = [*DECK, *_PARTIALS]
# Also keyed by a partly known card's text, which is how a view typed from a table holds it.
SIGNED: dict[TypedCard, int] = {
    key: rank_of(card) if colour_of(card) == "red" else -rank_of(card)
    for card in _COLOURED
    for key in (card, str(card))
}


def decks(players: int, rules: Rules) -> int:
    return (players + 1) // 2 * (3 if rules["extra-decks"] else 1)


def unsigned(card: int) -> Partial:
    return Partial(abs(card), "red" if card > 0 else "black")


def value(hand: Sequence[int]) -> int:
    return sum(map(abs, hand))


def held_values(decks: int | None) -> range:
    """From five Aces to five Kings, which take more than one deck."""
    return range(6, 65) if decks == 1 else range(5, 66)


def valid_values(decks: int | None, relaxed: bool) -> range:
    """From A A 2 2 3 to J Q Q K K. Relaxed, any but five Kings, whose sum no Head can match."""
    return range(held_values(decks).start, 65) if relaxed else range(9, 62)


def crowded_rank(hand: Sequence[int], relaxed: bool) -> int:
    """The rank that five cards hold more than twice, or 0."""
    if relaxed:
        return 0
    a, b, c, d, e = sorted(map(abs, hand))
    return c if a == c or b == d or c == e else 0


def is_valid(hand: Sequence[int], gap: int, relaxed: bool) -> bool:
    """`gap` is the Head less the Starter."""
    return sum(hand) == gap and not crowded_rank(hand, relaxed)


def lay_down_score(hand_value: int, valid: bool) -> int:
    return hand_value * (LAY_DOWN_FACTOR if valid else -LAY_DOWN_FACTOR)


def mends(hand: Sequence[int], gap: int, relaxed: bool) -> Iterator[tuple[int, int]]:
    """Each card of the five that one other card could replace to make the hand valid."""
    miss = gap - sum(hand)
    for at, old in enumerate(hand):
        new = old + miss
        if (
            0 < abs(new) <= len(RANK_NAMES)
            and hand.index(old) == at
            and is_valid([*hand[:at], new, *hand[at + 1 :]], gap, relaxed)
        ):
            yield old, new


def keeps(six: Sequence[int]) -> list[list[int]]:
    """The five cards that are left by each discard in turn."""
    return [[*six[:at], *six[at + 1 :]] for at in range(len(six))]
