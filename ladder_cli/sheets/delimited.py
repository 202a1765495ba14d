"""Reads CSV and its kin, whatever the delimiter, and keeps text from being run as a formula."""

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
_FIRST_RECORDS = 60  # of those are parted by each delimiter in turn
_MOSTLY_SPACED = 0.6  # the share of delimiters with a space after them, in a sheet typed that way
_DELIMITERS = ",;\t|"
# A reader that ignores our quotes, or splits at semicolons, starts a cell inside one of ours.
_CELL_START = r"(?:^|(?<=;))"
_BEFORE_FORMULA = r"""(?=(?:['"]|[^\S\n])*[-=+@＝＋－＠])"""
_NEEDS_GUARD = re.compile(_CELL_START + _BEFORE_FORMULA, re.MULTILINE)
_GUARD = re.compile(f"{_CELL_START}'{_BEFORE_FORMULA}", re.MULTILINE)
_THOUSANDS = re.compile(r"[-+−(]?\d{1,3}(,\d{3})+(\.0+)?[-)]?")


def guard(text: str) -> str:
    """Return text with an apostrophe wherever a spreadsheet would take it for a formula.

    >>> guard("=1+1")
    "'=1+1"
    """
    return _NEEDS_GUARD.sub("'", text)


def read_delimited(text: str) -> Sheet:
    """Return the sheet in a Markdown table, or in text whose delimiter has yet to be found."""
    # Excel's `sep=;` line is emptied and not removed, so that the lines keep their numbers.
    text = re.sub(r"\Asep=.\n", "\n", text) + "\n"
    start = text[:_START]
    if is_markdown(start):
        _check_counts(text, "|")
        records = markdown_records(text)
        return _sheet(Row(line, list(map(tidy, cells))) for line, cells in records)
    delimiter = max(_DELIMITERS, key=lambda each: _delimiter_fit(start, each))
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
    """Yield the rows with their cells cleaned. Refuse a quote that hides other cells."""
    is_spaced = text.count(f"{delimiter} ") > _MOSTLY_SPACED * text.count(delimiter)
    has_quotes = '"' in text
    width = 0
    for line, cells in _records(text, delimiter):
        if len(trimmed(cells)) > width:
            check_size(1, len(cells))
        quoted = [cell for cell in cells if delimiter in cell] if has_quotes else ()
        if quoted and any(_hides_cells(cell, delimiter, width, is_spaced) for cell in quoted):
            raise InputError(
                'a double quote (") opens here and hides what follows. Close it, or remove it.'
            ).at(f"line {line}")
        width = max(width, len(cells))
        yield Row(line, [cell if cell.isalnum() else _cleaned(cell, delimiter) for cell in cells])


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the first line and the raw cells of each record that has any text."""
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


def _delimiter_fit(text: str, delimiter: str) -> tuple[int, int]:
    """Return how well a delimiter parts the text: into headings that we know, then into numbers."""
    headings = 0
    parts = 0
    with suppress(InputError):
        for _, record in islice(_records(text, delimiter), _FIRST_RECORDS):
            cells = [_cleaned(cell, delimiter) for cell in record]
            if len(cells) > 1:
                parts += 1 + sum(number_in(cell) is not None for cell in cells)
            if len(cells) > 2:
                known = sum(meaning(cell) in (Meaning.ROUND, Meaning.PLAYER) for cell in cells)
                headings = max(headings, known)
    return headings, parts


def _hides_cells(cell: str, delimiter: str, width: int, is_spaced: bool) -> bool:
    """Return whether a stray quote or two ditto marks made one cell of several."""
    if "\n" not in cell:
        return cell == delimiter
    # Prose has a space after its commas, and few sheets do.
    separator = f"{delimiter} " if is_spaced else delimiter
    for line in cell.split("\n"):
        parts = line.split(separator)
        numbers = [part for part in parts if part == tidy(part) and number_in(part) is not None]
        if len(numbers) > 1 or (numbers and len(parts) >= max(width, 2)):
            return True
    return False


@lru_cache(maxsize=2**16)
def _cleaned(cell: str, delimiter: str) -> str:
    """Return a cell without what an export adds: guards, and commas between thousands."""
    cell = tidy(cell)
    if cell.startswith('="') and cell.endswith('"'):  # how exports keep a number as text
        cell = cell[2:-1]
    elif "'" in cell:
        cell = _GUARD.sub("", cell)
    # Where commas part the cells, one inside a number can only mark thousands.
    if delimiter == "," and _THOUSANDS.fullmatch(cell):
        return cell.replace(",", "")
    return cell
