"""The 52-card deck."""

from typing import NamedTuple

Card = str  # as a log holds it: "AS", "10H"

RANK_NAMES = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], start=1))
SUITS = "SHDC"
COLOURS = {"S": "black", "H": "red", "D": "red", "C": "black"}
SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANK: dict[Card, int] = {name + suit: rank for suit in SUITS for rank, name in RANK_NAMES.items()}
DECK = tuple(RANK)
UNKNOWN = "??"  # a card that nobody here has seen


class Partial(NamedTuple):
    """A card known only by its rank and perhaps its colour. It never enters a dealt round."""

    rank: int
    colour: str | None = None

    def __str__(self) -> str:
        return f"{self.colour or ''} {RANK_NAMES[self.rank]}".lstrip()


TypedCard = Card | Partial

_RANK_OF: dict[TypedCard, int] = {
    Partial(rank, colour): rank for rank in RANK_NAMES for colour in ("red", "black", None)
}
_RANK_OF.update(RANK.items())
rank_of = _RANK_OF.__getitem__  # not a def, since a batch calls it for every card


def colour_of(card: TypedCard) -> str | None:
    return card.colour if isinstance(card, Partial) else COLOURS[card[-1]]


def could_be(typed: TypedCard, card: Card) -> bool:
    if isinstance(typed, Partial):
        return RANK[card] == typed.rank and typed.colour in (None, colour_of(card))
    return typed == card
