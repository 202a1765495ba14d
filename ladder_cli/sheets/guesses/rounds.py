"""Guesses at what looks like a round but is none: totals, places, averages and other figures.

Whatever has a round's number or a date is a round. Anything else goes through `_GUESSES` in order,
and is a round too unless one of them finds a reason.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from ladder_cli.match.entries import Scores
from ladder_cli.sheets import values
from ladder_cli.sheets.arithmetic import IMPOSSIBLE, WON, Arithmetic, points_from_totals
from ladder_cli.sheets.columns import mostly
from ladder_cli.sheets.guesses.figures import PLACES, WINS, Figures, worked_out_from_game
from ladder_cli.sheets.layout import Layout, Part, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.sums import Sums, add_up, agreeing
from ladder_cli.sheets.tally import Tally
from ladder_cli.sheets.told import Told
from ladder_cli.sheets.vocabulary import says_no_name, says_statistic, says_total
from ladder_cli.sheets.written import Written

_MOST_ON_TOP = 3  # rows of other figures above a game's rounds
_MOST_AT_FOOT = 5  # and below them
_OFTEN = 1 / 100
_NEARBY = 20  # rounds are enough to compare a row with


class _Kind(Enum):
    ROUND = auto()
    TOTALS = auto()
    OTHER = auto()


class _Verdict(NamedTuple):
    kind: _Kind
    is_sure: bool = True
    reason: str = ""


_ROUND = _Verdict(_Kind.ROUND)
_TOTALS = _Verdict(_Kind.TOTALS)
_OTHER = _Verdict(_Kind.OTHER)


def with_only_rounds(layout: Layout, games: Tally, arithmetic: Arithmetic, told: Told) -> Layout:
    """Return the layout with its totals marked, and its other figures left out."""
    walk = _Walk(layout, games, arithmetic, told)
    if all(walk.is_plainly_a_round(written) for game in games for written in game):
        return layout
    verdicts: dict[Part, _Verdict] = {}
    for game in games:
        verdicts |= walk.through(game)
    others = {part: each.reason for part, each in verdicts.items() if each.kind is _Kind.OTHER}
    totals = {part for part, each in verdicts.items() if each.kind is _Kind.TOTALS}
    unsure = [_doubt(layout, part, each) for part, each in verdicts.items() if not each.is_sure]
    return replace(layout.without(others), totals=totals).unsure_of(*unsure)


def _doubt(layout: Layout, part: Part, verdict: _Verdict) -> str:
    if verdict.kind is _Kind.ROUND:
        return part.question(layout.table, "a round")
    points = part if part.column is not None else Part(column=layout.column(Role.POINTS))
    return part.question(layout.table, "a round", points.points_option(layout.table))


class _Walk:
    """Goes down each game of a table, and keeps up what the rounds so far come to."""

    def __init__(self, layout: Layout, games: Tally, arithmetic: Arithmetic, told: Told) -> None:
        self.layout, self.arithmetic = layout, arithmetic
        self.is_numbered = any(each.number is not None for game in games for each in game)
        self.told_columns = told.columns(Role.POINTS) if layout.shape is Shape.PLAYER_ROWS else []
        # Once told where the points are, it counts any line of which it is unsure.
        self.counts_if_unsure = bool(told.columns(Role.POINTS)) and not self.told_columns
        self.sums = Sums()
        self.last_number: int | None = None
        self.rounds: list[Scores] = []  # of the game so far
        self.has_totals = False  # in the game so far

    def through(self, game: list[Written]) -> dict[Part, _Verdict]:
        """Return the verdicts on whatever in a game is not surely a round."""
        self.sums.next_game()
        self.rounds = []
        self.has_totals = False
        on_top = self._count_on_top(game)
        verdicts = {}
        # What stands on top is judged last, by the rounds below it.
        for at in (*range(on_top, len(game)), *range(on_top)):
            written = game[at]
            verdict = _ROUND
            is_at_an_end = at < on_top or at >= len(game) - _MOST_AT_FOOT
            if not self.is_plainly_a_round(written) and (is_at_an_end or self._is_odd(written)):
                below = [] if at < on_top else game[at + 1 : at + 1 + _MOST_AT_FOOT]
                verdict = _Suspect(self, written, below, is_on_top=at < on_top).verdict()
            if self.counts_if_unsure and not verdict.is_sure:
                verdict = _ROUND
            self._note(written, verdict)
            if verdict != _ROUND:
                verdicts[written.part] = verdict
        return verdicts

    def _is_odd(self, written: Written) -> bool:
        """Return whether a row among the rounds gives any reason to look at it twice."""
        if (
            written.label
            or self.is_numbered
            or self.told_columns
            or len(written.numbers) < len(written.cells)
        ):
            return True
        return self.sums.may_give(self.numbers(written))

    def _note(self, written: Written, verdict: _Verdict) -> None:
        if verdict.kind is _Kind.ROUND:
            self.rounds.append(self.points(written))
            self.sums.add(self.rounds[-1])
            self.last_number = written.number
        elif verdict.kind is _Kind.TOTALS:
            self.sums.note_totals(self.numbers(written))
            self.has_totals = True

    def numbers(self, written: Written) -> Scores:
        return self.layout.players_numbers(written.numbers)

    def points(self, written: Written) -> Scores:
        """Return what it would give each player, were it the next round."""
        if not self.layout.is_running:
            return self.numbers(written)
        return {
            name: total - self.sums.so_far[name] for name, total in self.numbers(written).items()
        }

    def is_plainly_a_round(self, written: Written) -> bool:
        """Return whether it is told to be a round, or has a round's number or a date."""
        if len(self.told_columns) > 1 or written.column in self.told_columns:
            return written.column in self.told_columns
        if written.number is not None:
            return not written.is_repeat
        if written.label or self.is_numbered or self.layout.shape is Shape.LONG:
            return values.is_date(written.label)
        return values.is_date(written.rows[0].cell(self.layout.column(Role.DATE)))

    def _count_on_top(self, game: list[Written]) -> int:
        """Return how many of a game's first rows may be about all of it."""
        for at, written in enumerate(game[: _MOST_ON_TOP + 1]):
            if self.is_plainly_a_round(written) or not self._could_be_on_top(
                written, game[at + 1 : at + _NEARBY]
            ):
                return at
        return 0

    def _could_be_on_top(self, written: Written, below: list[Written]) -> bool:
        if says_total(written.label) or says_statistic(written.label):
            return True
        if any(each.number == 1 for each in below[:_MOST_ON_TOP]):
            return True
        rounds = list(map(self.numbers, below))
        if self.layout.is_running:
            rounds = list(points_from_totals(rounds))
        is_impossible = self.arithmetic.fit(self.numbers(written)) == IMPOSSIBLE
        return is_impossible and self.arithmetic.suits(rounds)


class _Suspect:
    """Something with no number or date of its own, among the rounds."""

    def __init__(
        self, walk: _Walk, written: Written, below: list[Written], *, is_on_top: bool
    ) -> None:
        self.walk, self.written, self.below, self.is_on_top = walk, written, below, is_on_top
        self.label = written.label
        self.numbers = walk.numbers(written)
        self.points = walk.points(written)
        self.fit = walk.arithmetic.fit(self.points)
        self.rounds_above = len(walk.rounds)

    def verdict(self) -> _Verdict:
        return next(filter(None, (guess(self) for guess in _GUESSES)), _ROUND)

    @cached_property
    def is_at_foot(self) -> bool:
        """Whether only a few rows follow, and none looks like a round."""
        walk = self.walk
        return len(self.below) < _MOST_AT_FOOT and not any(
            walk.is_plainly_a_round(each) or walk.arithmetic.fit(walk.points(each)) == WON
            for each in self.below
        )

    @cached_property
    def agreeing(self) -> list[str]:
        """The players for whom it is a sum of the rounds above."""
        if not self.rounds_above:
            return []
        return agreeing(self.numbers, self.walk.sums.nearest(self.numbers))

    @property
    def figures(self) -> Figures:
        """Its numbers, with any that are not whole."""
        cells = self.written.cells.items()
        figures = {name: values.decimal_in(row.cell(at)) for name, (row, at) in cells}
        beside = self.walk.layout.totals_beside
        return {name: n for name, n in figures.items() if n is not None and name not in beside}

    @property
    def adds_up(self) -> bool:
        return 0 < len(self.agreeing) == len(self.numbers)

    @property
    def is_set_apart(self) -> bool:
        """Whether the table itself marks it as unlike the rounds."""
        return self.walk.is_numbered or self.walk.has_totals or bool(self.label)

    @property
    def rounds_suit(self) -> bool:
        """Whether the rounds above suit the game, so that not suiting it means something."""
        return self.walk.arithmetic.suits(self.walk.rounds[-_NEARBY:])

    @property
    def is_one_slip_out(self) -> bool:
        return self.walk.arithmetic.is_one_slip_out(self.points)


def _by_its_label(suspect: _Suspect) -> _Verdict | None:
    if says_total(suspect.label):
        return _TOTALS
    if says_statistic(suspect.label) or says_no_name(suspect.label):
        return _OTHER
    return None


def _as_the_last_totals_again(suspect: _Suspect) -> _Verdict | None:
    """Among running totals, a row at the end that changes nothing."""
    is_unchanged = (
        suspect.walk.layout.is_running and suspect.rounds_above and not any(suspect.points.values())
    )
    return _TOTALS if is_unchanged and (suspect.is_set_apart or len(suspect.below) < 2) else None


def _as_totals(suspect: _Suspect) -> _Verdict | None:
    """The sum of the rounds above. Few rounds may well add up to the next by chance."""
    walk = suspect.walk
    if walk.layout.is_running or not suspect.adds_up:
        return None
    is_impossible = suspect.fit == IMPOSSIBLE
    if walk.is_numbered and (suspect.label or suspect.rounds_above > 1 or is_impossible):
        return _TOTALS
    if _is_carried_on(suspect):
        return _TOTALS
    if suspect.rounds_above == 1 or not any(suspect.numbers.values()):
        return None
    if is_impossible:
        is_likely = len(suspect.below) < 3 or suspect.rounds_above > 2 or suspect.rounds_suit
        return _TOTALS if is_likely else None
    is_so_far = len(agreeing(suspect.numbers, walk.sums.so_far)) == len(suspect.numbers)
    if not is_so_far or not (walk.has_totals or suspect.is_at_foot):
        return None
    return _TOTALS if suspect.is_set_apart else _Verdict(_Kind.OTHER, False, "the totals")


def _is_carried_on(suspect: _Suspect) -> bool:
    """Return whether the next row but one adds the next to it, as totals between rounds do."""
    walk, below = suspect.walk, suspect.below
    if len(below) < 2 or walk.is_plainly_a_round(below[1]):
        return False
    points, totals = map(walk.numbers, below[:2])
    carried = {name: suspect.numbers.get(name, 0) + points.get(name, 0) for name in totals}
    return any(points.values()) and bool(totals) and totals == carried


def _as_a_usual_figure(suspect: _Suspect) -> _Verdict | None:
    """The places, the averages or the like, worked out from the rounds above."""
    walk = suspect.walk
    has_own_label = bool(suspect.label) and walk.is_numbered
    has_fractions = any(map(values.is_fraction, suspect.written.texts()))
    is_unlike_rounds = suspect.is_set_apart or suspect.rounds_suit or has_fractions
    if not (has_own_label or (suspect.is_at_foot and is_unlike_rounds)):
        return None
    what = worked_out_from_game(suspect.figures, walk.rounds, walk.arithmetic.possible)
    if what is None:
        return None
    if suspect.fit == WON and not has_fractions:
        if has_own_label:
            return _Verdict(_Kind.OTHER, False, what)
        return _Verdict(_Kind.ROUND, is_sure=what != WINS)  # as the others are too often by chance
    is_by_chance = walk.arithmetic.possible.coincidence ** len(suspect.numbers) > _OFTEN
    could_be_slip = is_by_chance and suspect.is_one_slip_out and what != PLACES
    if could_be_slip and not suspect.is_set_apart and not has_fractions:
        return _Verdict(_Kind.ROUND, is_sure=False)
    return _Verdict(_Kind.OTHER, reason=what)


def _as_fractions(suspect: _Suspect) -> _Verdict | None:
    return _OTHER if mostly(map(values.is_fraction, suspect.written.texts())) else None


def _as_totals_with_a_slip(suspect: _Suspect) -> _Verdict | None:
    """So nearly the sum of the rounds above that it was meant to be."""
    walk = suspect.walk
    if walk.layout.is_running or suspect.fit != IMPOSSIBLE:
        return None
    if not 0 < len(suspect.numbers) <= 2 * len(suspect.agreeing):
        return None
    # A number that is larger than any of the player's rounds is no round's by chance.
    has_grown = any(
        abs(suspect.numbers[name]) > max(abs(each.get(name, 0)) for each in walk.rounds[-_NEARBY:])
        for name in suspect.agreeing
    )
    is_likely = suspect.is_set_apart or (len(suspect.below) < 3 and suspect.rounds_above > 2)
    return _TOTALS if has_grown and is_likely else None


def _as_counted_in_the_totals(suspect: _Suspect) -> _Verdict | None:
    """Such as a bonus, which a row of totals below it takes in."""
    walk = suspect.walk
    if not suspect.label or walk.layout.is_running or not any(suspect.points.values()):
        return None
    sums = add_up([walk.sums.so_far, suspect.points])
    for numbers in map(walk.numbers, suspect.below):
        if len(agreeing(numbers, sums)) == len(numbers) > 1:
            return _ROUND
        sums = add_up([sums, numbers])
    return None


def _as_a_won_round(suspect: _Suspect) -> _Verdict | None:
    """It counts; but with a doubt, if the numbering leaves no room for it."""
    if suspect.fit != WON:
        return None
    walk, below = suspect.walk, suspect.below
    is_between = bool(below) and below[0].number == (walk.last_number or -1) + 1
    is_above = suspect.is_on_top and bool(suspect.label) and walk.is_numbered
    return _Verdict(_Kind.ROUND, is_sure=suspect.written.is_repeat or not (is_above or is_between))


def _by_its_place(suspect: _Suspect) -> _Verdict | None:
    """Outside the rounds: above round 1, below the totals, or not among those told."""
    walk = suspect.walk
    if len(walk.told_columns) > 1:
        return _OTHER
    if not walk.is_numbered or suspect.written.is_repeat or len(suspect.numbers) < 2:
        return None
    is_below_totals = (
        walk.has_totals and not walk.sums.has_rounds_since_totals and suspect.is_at_foot
    )
    return _OTHER if is_below_totals or (suspect.is_on_top and suspect.label) else None


def _as_an_odd_one_out(suspect: _Suspect) -> _Verdict | None:
    """It has a label of its own, and no winner, among rounds that have numbers or winners."""
    walk = suspect.walk
    have_winners = walk.arithmetic.are_won(walk.rounds[-_NEARBY:])
    if not suspect.label or suspect.written.is_repeat or not (walk.is_numbered or have_winners):
        return None
    return _Verdict(_Kind.ROUND if suspect.is_one_slip_out else _Kind.OTHER, is_sure=False)


_GUESSES: Sequence[Callable[[_Suspect], _Verdict | None]] = (
    _by_its_label,
    _as_the_last_totals_again,
    _as_totals,
    _as_a_usual_figure,
    _as_fractions,
    _as_totals_with_a_slip,
    _as_counted_in_the_totals,
    _as_a_won_round,
    _by_its_place,
    _as_an_odd_one_out,
)
