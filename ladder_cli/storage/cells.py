"""A spreadsheet's text as rows of cells, whatever its delimiter, and cells that stay text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ladder_cli.errors import InputError
from ladder_cli.match.log import MAX_BYTES, too_large

SAT_OUT = "out"  # in place of points

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 50
_FORMULA = r"'*[-=+@＝＋－＠]"


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def guard(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    return "'" + text if re.match(_FORMULA, text) else text


def _unguard(cell: str) -> str:
    cell = cell.strip(" \t\n\xa0\u200b\ufeff")
    if cell.startswith('="') and cell.endswith('"'):  # how exports keep a number as text
        return cell[2:-1]
    return cell[1:] if cell[:1] == "'" and re.match(_FORMULA, cell[1:]) else cell


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            cells = [_unguard(cell) for cell in cells] if any(cells) else []
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"this is not a score sheet: {error}.").at(f"line {line}") from None


def read_table(
    chunks: Iterable[str], header_rank: Callable[[list[str]], int]
) -> tuple[Row, Iterator[Row], str] | None:
    """The header, the rows below it, and the delimiter. The header is the best-ranked early row."""
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        size += len(chunk.encode(errors="replace"))
        if size > MAX_BYTES:
            raise too_large()
    text = "".join(parts)
    best: tuple[tuple[int, int], Row, str] | None = None
    for delimiter in _DELIMITERS:
        for _, row in zip(range(_TITLE_ROWS), _rows(text[: 2**16], delimiter), strict=False):
            rank = (header_rank(row.cells), -row.line)
            if rank[0] and (best is None or (rank, len(row.cells)) > (best[0], len(best[1].cells))):
                best = rank, row, delimiter
    if best is None:
        return None
    _, header, delimiter = best
    return header, (row for row in _rows(text, delimiter) if row.line > header.line), delimiter
