"""What to show, as plain data. Games and commands make it, and `display` draws it.

A `Block` is a line, a table or a chart. A `Spread` is cards as they lie on a table, for a page.
Neither holds markup, so users' text stays text.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ladder_cli.cards.deck import COLOURS, RANK, SYMBOLS, TypedCard, colour_of


class Span(NamedTuple):
    text: str
    style: str  # strong, faint, good, bad, or a card's colour


class Face(Span):
    """A card's name, which a page draws as a small card."""


Line = str | Span | list[str | Span]


class Grid(NamedTuple):
    """A table. `align` has an l or an r for each column."""

    header: Sequence[str]
    rows: Sequence[Sequence[Line]]
    align: str = ""
    folds: bool = False  # when too wide, go on in another table that repeats the first column


class Columns(NamedTuple):
    """Short items, set in as many columns as fit."""

    items: Sequence[Line]


class Trends(NamedTuple):
    """A line of values for each label, all on one scale. None is a gap."""

    lines: dict[str, list[int | None]]


class Bars(NamedTuple):
    """A bar from 0 to 1 for each label, with a caption."""

    shares: Sequence[tuple[str, float, str]]


class Markdown(NamedTuple):
    text: str  # ours alone: never a user's text


Block = Line | Grid | Columns | Trends | Bars | Markdown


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


def strong(text: str) -> Span:
    return Span(text, "strong")


def faint(text: str) -> Span:
    return Span(text, "faint")


def plain(line: Line) -> str:
    """Return a line's text without its styles."""
    return "".join(part.text if isinstance(part, Span) else part for part in parts_of(line))


def parts_of(line: Line) -> list[str | Span]:
    return line if isinstance(line, list) else [line]


def joined(parts: Iterable[Line], gap: str = " ") -> list[str | Span]:
    line: list[str | Span] = []
    for part in parts:
        line += [gap, *parts_of(part)]
    return line[1:]


def face(card: TypedCard) -> Span:
    """Return a card of the 52-card deck in its colour. The text of a partly known card will do."""
    text = str(card)
    if text in RANK:
        return Face(text[:-1] + SYMBOLS[text[-1]], colour_of(text) or "")
    colour, _, _ = text.rpartition(" ")
    return Face(text, colour or "strong")


def faces(cards: Iterable[TypedCard]) -> list[str | Span]:
    spans = [face(card) for card in cards]
    return joined(spans, ", " if any(" " in span.text for span in spans) else " ")


def face_down(cards: int) -> Span:
    return faint(" ".join("▒" * cards))


def picture(card: str) -> Picture:
    """Return the picture of a card of the 52-card deck. One that nobody saw lies face down."""
    if card not in RANK:
        return BACK
    return Picture(card, face(card).text, COLOURS[card[-1]], card[:-1], SYMBOLS[card[-1]])


def pile(label: str, cards: int) -> Spread:
    return Spread(label, [BACK if cards else GAP], f"{cards} left")


def discards(label: str, cards: Sequence[str], shown: int) -> Spread:
    return Spread(label, [picture(card) for card in cards[-shown:]] or [GAP], shape="fan")
