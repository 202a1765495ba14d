"""A game's words and pictures: its board, its events, and the working behind a verdict."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple

from ladder_cli.engine.blocks import Block, Line, Span, Spread
from ladder_cli.engine.fields import DetailsT, RulesT, TableT, TypedCards
from ladder_cli.engine.referee import Verdict
from ladder_cli.engine.view import Event, View

Hands = Mapping[str, Sequence[str]]


class Working(NamedTuple):
    rows: list[list[Line]]  # the arithmetic behind a verdict, each with its label
    mends: Sequence[Line] = ()  # what would mend a near miss
    headline: Line | None = None  # in place of the plain Valid or Not valid, with its points
    notes_first: bool = False  # whether the notes go above the verdict


class PointsWorking(NamedTuple, Generic[RulesT]):
    """The working behind a hand's points as a round ends, in a line or a few."""

    laid_down: Callable[[TypedCards, Verdict, RulesT], list[Line]]
    held: Callable[[object, Verdict, RulesT], list[Line]]


class Narrator(NamedTuple, Generic[RulesT, TableT, DetailsT]):
    """A game's `narrator` module has one, as `NARRATOR`."""

    moves: Sequence[tuple[str, str, str]]  # each move, its short form, and what it does
    board: Callable[[View[RulesT, TableT, DetailsT], Hands], list[Block]]  # these hands face up
    tell: Callable[[Event[DetailsT]], Line]
    # What the player can do now, in a few words. Without it, the legal moves are numbered.
    # Piped moves may go by those numbers in a game that has `spell_out`, too.
    prompt: Callable[[View[RulesT, TableT, DetailsT]], str] | None = None
    working: Callable[[TypedCards, Verdict, RulesT], Working] | None = None
    # What a hand comes to, while it is still being typed.
    so_far: Callable[[str, RulesT], Line] | None = None
    goal: Sequence[str] = ()  # in a line or two, for someone who has never played
    # What a position may need explained, by topic. A player is told of each topic once.
    lessons: Callable[[View[RulesT, TableT, DetailsT]], Mapping[str, str]] = lambda view: {}
    # Whole turns at a real table, each typed on one line, and what they mean.
    turn_forms: Sequence[tuple[str, str]] = ()
    # One player's whole turn in a line or two, where it may have many events.
    tell_turn: Callable[[Sequence[Event[DetailsT]]], Line] | None = None
    # A move's full text from a short form that only a person at a terminal may use.
    spell_out: Callable[[str, View[RulesT, TableT, DetailsT]], str] | None = None
    # The board for a page, with cards drawn as cards. Without it, a page shows `board`.
    spreads: Callable[[View[RulesT, TableT, DetailsT], Hands], list[Spread]] | None = None
    points_working: PointsWorking[RulesT] | None = None
    penalty: str = ""  # what points below 0 are for, where that is one thing and no cards show it
    # A logged move as words that follow "to", as in "to take the top discard".
    move_in_words: Callable[[str], Line] = str


def validity(verdict: Verdict) -> Span:
    return Span("Valid", "good") if verdict["valid"] else Span("Not valid", "bad")
