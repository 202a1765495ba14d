"""A table's column, and the kinds of thing that it can be seen to hold."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ladder_cli.sheets import values
from ladder_cli.sheets.vocabulary import Meaning, meaning

SAMPLE = 300  # rows are enough to tell one kind of column from another
MOST = 0.6  # people slip, and a row of sums may not have been told from the rounds yet
NEARLY_ALL = 0.75


def share(answers: Iterable[object]) -> float:
    truths = list(map(bool, answers))
    return sum(truths) / len(truths) if truths else 0


def mostly(answers: Iterable[object]) -> bool:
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
        """Even a few will do: a slip among points must be an error, and not unseat a player."""
        return share(map(values.is_figure, self.filled)) > 0.3

    @cached_property
    def holds_fractions(self) -> bool:
        fractions = sum(map(values.is_fraction, self.filled))
        return fractions > 1 and fractions > MOST * len(self.filled)

    @property
    def holds_dates(self) -> bool:
        if self.meaning != Meaning.DATE:
            return self.holds_mostly(values.is_date)
        return not self.holds_figures or any(map(values.is_serial_date, self.filled))

    @cached_property
    def holds_names(self) -> bool:
        return mostly(map(values.is_name, self.cells[:SAMPLE]))

    @property
    def holds_prose(self) -> bool:
        return not self.holds_figures and any(len(cell.split()) > 2 for cell in self.filled)

    @property
    def holds_round_numbers(self) -> bool:
        return share(values.round_number(cell) is not None for cell in self.filled) >= 0.5

    @cached_property
    def counts_up(self) -> bool:
        """1, 2, 3, perhaps starting again, or with the newest first."""
        counts, rows = self.counts, len(self.cells[:SAMPLE])
        if not self.holds_round_numbers or len(counts) * 3 < rows or not counts:
            return False
        if counts[0] == 2 and values.round_number(self.cells[0]) is None:
            counts = [1, *counts]  # the first was left off
        return _counts_up(counts) or _counts_up(counts[::-1])

    @cached_property
    def counts_in_groups(self) -> bool:
        """1, 1, 2, 2, in any order: a number that several rows share."""
        times = Counter(self.counts)
        if not self.holds_round_numbers or not times or len(times) != max(times) - min(times) + 1:
            return False
        is_merged = len(self.counts) * 2 <= len(self.cells[:SAMPLE])
        return min(times) in (0, 1) and (is_merged or mostly(n > 1 for n in times.values()))

    @property
    def changes(self) -> int:
        """How often a cell differs from the one above."""
        return sum(above != cell for above, cell in pairwise(self.filled))


def _counts_up(counts: list[int]) -> bool:
    steps = list(pairwise(counts))
    if len(counts) > 3 and all(after == before + 1 for before, after in steps):
        return True
    if counts[0] not in (0, 1) or 0 in counts[1:] or counts in ([0], [0, 1]):
        return False
    follow_on = mostly(after == before + 1 or after == 1 < before for before, after in steps)
    return not steps or follow_on
