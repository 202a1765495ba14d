"""CSV and its kin as a sheet, whatever the delimiter; and cells that stay text in one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from ladder_cli.errors import InputError
from ladder_cli.sheets.cells import (
    MAX_CELLS,
    MAX_ROWS,
    Row,
    Sheet,
    check_size,
    over_limit,
    tidy,
    trimmed,
)
from ladder_cli.sheets.markdown import is_markdown, markdown_records
from ladder_cli.sheets.values import number_in
from ladder_cli.sheets.vocabulary import Meaning, meaning

_START = 2**16  # characters are enough to find the delimiter
_DELIMITERS = ",;\t|"
# A reader that ignores our quotes, or splits at semicolons, starts a cell inside one of ours.
_CELL_START = r"(?:^|(?<=;))"
_BEFORE_FORMULA = r"""(?=(?:['"]|[^\S\n])*[-=+@＝＋－＠])"""
_NEEDS_GUARD = re.compile(_CELL_START + _BEFORE_FORMULA, re.MULTILINE)
_GUARD = re.compile(f"{_CELL_START}'{_BEFORE_FORMULA}", re.MULTILINE)
_THOUSANDS = re.compile(r"[-+−(]?\d{1,3}(,\d{3})+(\.0+)?[-)]?")


def guard(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    return _NEEDS_GUARD.sub("'", text)


def read_delimited(text: str) -> Sheet:
    text = re.sub(r"\Asep=.\n", "\n", text) + "\n"
    if is_markdown(text[:_START]):
        _check_counts(text, "|")
        records = markdown_records(text)
        return _sheet(Row(line, list(map(tidy, cells))) for line, cells in records)
    delimiter = max(_DELIMITERS, key=lambda each: _fit(text[:_START], each))
    _check_counts(text, delimiter)
    return _sheet(_rows(text, delimiter))


def _check_counts(text: str, delimiter: str) -> None:
    """Refuse at a glance what is too large to be worth parting into cells."""
    # Without quotes, each line that opens with a letter or a digit is a row.
    if '"' not in text and len(re.findall(r"\n(?=\w)", text)) > MAX_ROWS:
        raise over_limit(f"{MAX_ROWS:,} rows")
    empty_cells = 2 * text.count(delimiter * 2)
    if text.count(delimiter) - empty_cells > MAX_CELLS:
        raise over_limit(f"{MAX_CELLS:,} cells")


def _sheet(rows: Iterable[Row]) -> Sheet:
    filled = []
    width = 0
    for row in rows:
        if trimmed(row.cells):
            filled.append(row)
            width = max(width, len(row.cells))
            check_size(len(filled), width)
    return Sheet(filled)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    spaced = text.count(f"{delimiter} ") > 0.6 * text.count(delimiter)
    has_quotes = '"' in text
    width = 0
    for line, cells in _records(text, delimiter):
        if len(trimmed(cells)) > width:
            check_size(1, len(cells))
        quoted = [cell for cell in cells if delimiter in cell] if has_quotes else ()
        if quoted and any(_hides_cells(cell, delimiter, width, spaced) for cell in quoted):
            raise InputError(
                'a double quote (") opens here and hides what follows. Close it, or remove it.'
            ).at(f"line {line}")
        width = max(width, len(cells))
        yield Row(line, [cell if cell.isalnum() else _unguarded(cell, delimiter) for cell in cells])


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # Not strict, which would refuse a note such as: "close" game.
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        error = InputError(
            f"a cell is over the limit of {csv.field_size_limit():,} characters. "
            'Does a double quote (") lack its pair?'
        )
        raise error.at(f"line {line}") from None


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter parts the text: into headings that we know, then into numbers."""
    headings = parts = 0
    with suppress(InputError):
        for _, record in islice(_records(text, delimiter), 60):
            cells = [_unguarded(cell, delimiter) for cell in record]
            if len(cells) > 1:
                parts += 1 + sum(number_in(cell) is not None for cell in cells)
            if len(cells) > 2:
                headings = max(
                    headings, sum(meaning(c) in (Meaning.ROUND, Meaning.PLAYER) for c in cells)
                )
    return headings, parts


def _hides_cells(cell: str, delimiter: str, width: int, spaced: bool) -> bool:
    """Whether a stray quote or a pair of ditto marks made one cell of what should be a row."""
    if "\n" not in cell:
        return cell == delimiter
    for line in cell.split("\n"):
        # Prose has a space after its commas, and so do few sheets.
        parts = line.split(f"{delimiter} " if spaced else delimiter)
        numbers = [part for part in parts if part == tidy(part) and number_in(part) is not None]
        if len(numbers) > 1 or (numbers and len(parts) >= max(width, 2)):
            return True
    return False


@lru_cache(maxsize=2**16)
def _unguarded(cell: str, delimiter: str) -> str:
    cell = tidy(cell)
    if cell.startswith('="') and cell.endswith('"'):  # how exports keep a number as text
        cell = cell[2:-1]
    elif "'" in cell:
        cell = _GUARD.sub("", cell)
    # Where commas part the cells, one inside a number can only mark thousands.
    return cell.replace(",", "") if delimiter == "," and _THOUSANDS.fullmatch(cell) else cell
