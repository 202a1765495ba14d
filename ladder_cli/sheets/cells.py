"""A sheet as rows of text, and the names that a person knows its places by."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple


class NoValue(str):
    """A workbook's error cell, or a formula that was never worked out."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    rows: Sequence[Row]  # none is empty
    tab: str | None = None  # in a workbook
    turned_lines: Sequence[int] = ()  # once it is turned, the line that each column was

    def turned(self) -> "Table":
        columns = zip_longest(*(row.cells for row in self.rows), fillvalue="")
        rows = [Row(at, list(cells)) for at, cells in enumerate(columns, start=1) if any(cells)]
        return replace(self, rows=rows, turned_lines=[row.line for row in self.rows])

    def row_name(self, row: Row) -> str:
        return f"column {letters(row.line - 1)}" if self.turned_lines else self._line(row.line)

    def column_name(self, at: int) -> str:
        return self._line(self.turned_lines[at]) if self.turned_lines else f"column {letters(at)}"

    def cell_name(self, row: Row, at: int) -> str:
        line, at = (self.turned_lines[at], row.line - 1) if self.turned_lines else (row.line, at)
        return f"line {line}" if self.tab is None else f"cell {letters(at)}{line}"

    def _line(self, line: int) -> str:
        return f"line {line}" if self.tab is None else f"row {line}"


def letters(at: int) -> str:
    """A for the first column, and AA for the 27th."""
    before, last = divmod(at, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def tidy(cell: str) -> str:
    return cell.strip(" \t\n\xa0\u200b\ufeff")


def trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells
