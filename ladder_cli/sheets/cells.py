"""A sheet as rows of text with no meaning yet, and the names that a person knows its places by."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from ladder_cli.errors import InputError

MAX_ROWS = 250_000
MAX_COLUMNS = 2_000
MAX_CELLS = 2_000_000  # empty ones too

# Direction marks, soft hyphens and the like. A joiner matters only after an emoji or a script that
# joins. The right-to-left override stays, since it shows 061 as 160.
INVISIBLE = re.compile(
    r"[\xad\u061c\u200b-\u200f\u202a-\u202d\u2060-\u2069\ufeff](?<![^\0-~][\u200c\u200d])"
)


class NoValue(str):
    """A workbook's error cell, or a formula that was never worked out."""


class Row(NamedTuple):
    """One row of cells, with its line in the file or its row number in the workbook."""

    line: int
    cells: list[str]

    def cell(self, at: int | None) -> str:
        """Return the text in a column, or "" if there is no such column."""
        return self.cells[at] if at is not None and at < len(self.cells) else ""

    def count_filled(self) -> int:
        return sum(map(bool, self.cells))

    def first_text(self) -> str:
        """Return the first cell that is not empty."""
        return next(filter(None, self.cells), "")


class Merge(NamedTuple):
    """Cells of a workbook that are shown as one."""

    lines: range
    columns: range


@dataclass(frozen=True)
class Sheet:
    """A file of text, or one tab of a workbook."""

    rows: Sequence[Row]  # none is empty
    tab: str | None = None
    is_hidden: bool = False
    hidden_lines: Set[int] = frozenset()
    hidden_columns: Set[int] = frozenset()
    merges: Sequence[Merge] = ()
    struck: Set[tuple[int, int]] = frozenset()  # the line and column of each cell struck through

    def line_name(self, line: int) -> str:
        return f"line {line}" if self.tab is None else f"row {line}"

    def cell_name(self, line: int, at: int) -> str:
        return f"line {line}" if self.tab is None else f"cell {letters(at)}{line}"


def check_size(rows: int, columns: int) -> None:
    """Refuse a sheet with too many rows, columns or cells."""
    if rows > MAX_ROWS:
        raise over_limit(f"{MAX_ROWS:,} rows")
    if columns > MAX_COLUMNS:
        raise over_limit(f"{MAX_COLUMNS:,} columns")
    if rows * columns > MAX_CELLS:
        raise over_limit(f"{MAX_CELLS:,} cells")


def over_limit(limit: str) -> InputError:
    return InputError(f"it is over the limit of {limit} a sheet. Split it into several files.")


def letters(at: int) -> str:
    """Return a column's letters.

    >>> letters(0), letters(26)
    ('A', 'AA')
    """
    before, last = divmod(at, 26)
    letter = chr(ord("A") + last)
    return letters(before - 1) + letter if before else letter


def tidy(cell: str) -> str:
    """Return a cell without its invisible characters, or the spaces around it."""
    return (cell if cell.isascii() else INVISIBLE.sub("", cell)).strip()


def trimmed(cells: list[str]) -> list[str]:
    """Remove the empty cells from the end of a list, in place, and return it."""
    while cells and not cells[-1]:
        cells.pop()
    return cells
