"""Plain data for cards as they lie on a table. Games make it, and a page draws it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ladder_cli.cards.deck import COLOURS, RANK, SYMBOLS
from ladder_cli.engine.blocks import Line, face


class Picture(NamedTuple):
    card: str  # as an event names it
    name: str
    colour: str
    corner: str = ""
    pip: str = ""
    foot: str = ""  # the colour in words, where no suit tells it
    is_leaving: bool = False  # whether the last move took it off the table


BACK = Picture("", "face down", "back")
GAP = Picture("", "empty", "gap")


class Spread(NamedTuple):
    """The cards in one place: in front of a player, or else in the middle."""

    label: str
    cards: Sequence[Picture]
    caption: Line = ""
    player: str | None = None
    shape: Literal["row", "fan", "strip"] = "row"  # a fan overlaps, and a strip is small
    news: str = ""  # what has just happened here, where the cards alone would not tell it


def picture(card: str) -> Picture:
    """Return the picture of a card of the 52-card deck. One that nobody saw lies face down."""
    if card not in RANK:
        return BACK
    return Picture(card, face(card).text, COLOURS[card[-1]], card[:-1], SYMBOLS[card[-1]])


def pile(label: str, cards: int) -> Spread:
    return Spread(label, [BACK if cards else GAP], f"{cards} left")


def discards(label: str, cards: Sequence[str], shown: int) -> Spread:
    return Spread(label, [picture(card) for card in cards[-shown:]] or [GAP], shape="fan")
