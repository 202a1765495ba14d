"""A table's column, and the kinds of thing that it can be seen to hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ladder_cli.sheets import values
from ladder_cli.sheets.dates import is_date, is_serial_date
from ladder_cli.sheets.vocabulary import Meaning, meaning

SAMPLE = 300  # rows are enough to tell one kind of column from another
MOST = 0.6  # people slip, and a row of sums may not have been told from the rounds yet
NEARLY_ALL = 0.75
_SOME = 0.3  # of a column's cells being figures makes it a column of them
_LONGEST_NAME = 2  # words; a cell with more is prose
_LONGEST_CHANCE_RUN = 3  # of numbers that go up by one; a longer run is a count


def share(answers: Iterable[object]) -> float:
    """Return the share of the answers that are true, from 0 to 1."""
    truths = list(map(bool, answers))
    return sum(truths) / len(truths) if truths else 0


def mostly(answers: Iterable[object]) -> bool:
    """Return whether clearly more than half of the answers are true."""
    return share(answers) > MOST


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    cells: list[str]

    @property
    def meaning(self) -> str | None:
        return meaning(self.heading)

    @cached_property
    def filled(self) -> list[str]:
        """The first cells that hold anything."""
        filled = []
        for cell in filter(None, self.cells):
            if not values.is_blank(cell):
                filled.append(cell)
            if len(filled) == SAMPLE:
                break
        return filled

    @cached_property
    def counts(self) -> list[int]:
        """Its numbers, if it were to number the rounds or the games."""
        numbers = map(values.round_number, self.cells[:SAMPLE])
        return [number for number in numbers if number is not None]

    def holds_mostly(self, test: Callable[[str], object]) -> bool:
        return mostly(map(test, self.filled))

    @cached_property
    def holds_figures(self) -> bool:
        # Even a few will do: a slip among points must be an error, and not unseat a player.
        return share(map(values.is_figure, self.filled)) > _SOME

    @cached_property
    def holds_fractions(self) -> bool:
        fractions = sum(map(values.is_fraction, self.filled))
        return fractions > 1 and fractions > MOST * len(self.filled)

    @property
    def holds_dates(self) -> bool:
        if self.meaning != Meaning.DATE:
            return self.holds_mostly(is_date)
        return not self.holds_figures or any(map(is_serial_date, self.filled))

    @cached_property
    def holds_names(self) -> bool:
        return mostly(map(values.is_name, self.cells[:SAMPLE]))

    @property
    def holds_prose(self) -> bool:
        return not self.holds_figures and any(map(is_prose, self.filled))

    @property
    def holds_round_numbers(self) -> bool:
        return share(values.round_number(cell) is not None for cell in self.filled) >= 0.5

    @cached_property
    def counts_up(self) -> bool:
        """Whether it goes 1, 2, 3, perhaps starting again, or with the newest first."""
        counts = self.counts
        is_sparse = len(counts) < len(self.cells[:SAMPLE]) / 3
        if not self.holds_round_numbers or is_sparse or not counts:
            return False
        if counts[0] == 2 and values.round_number(self.cells[0]) is None:
            counts = [1, *counts]  # the first was left off
        return _counts_up(counts) or _counts_up(counts[::-1])

    @cached_property
    def counts_in_groups(self) -> bool:
        """Whether it goes 1, 1, 2, 2, in any order, so that several rows share each number."""
        times = Counter(self.counts)
        if not self.holds_round_numbers or not times:
            return False
        has_gaps = len(times) != max(times) - min(times) + 1
        if has_gaps or min(times) not in (0, 1):
            return False
        is_once_a_group = len(self.counts) <= len(self.cells[:SAMPLE]) / 2
        return is_once_a_group or mostly(rows > 1 for rows in times.values())

    @property
    def changes(self) -> int:
        """How often a cell differs from the one above."""
        return sum(above != cell for above, cell in pairwise(self.filled))


def _counts_up(counts: list[int]) -> bool:
    """Return whether numbers are a long count, or mostly count from 0 or 1 and may start again.

    >>> _counts_up([1, 2, 1, 2]), _counts_up([7, 8, 9, 10]), _counts_up([7, 8, 9])
    (True, True, False)
    """
    if goes_up_by_one(counts):
        return True
    could_be_wins = 0 in counts[1:] or counts in ([0], [0, 1])
    if counts[0] not in (0, 1) or could_be_wins:
        return False
    return len(counts) == 1 or mostly(_follows(before, after) for before, after in pairwise(counts))


def _follows(before: int, after: int) -> bool:
    starts_again = after == 1 and before > 1
    return after == before + 1 or starts_again


def goes_up_by_one(numbers: Sequence[int]) -> bool:
    """Return whether each number is one more than the last, for too long to be chance."""
    is_long = len(numbers) > _LONGEST_CHANCE_RUN
    return is_long and all(after == before + 1 for before, after in pairwise(numbers))


def is_prose(cell: str) -> bool:
    return len(cell.split()) > _LONGEST_NAME
