"""A file of text as a sheet: CSV and its kin, whatever the delimiter, or a page of Markdown.

Markdown is read as GitHub shows it. Other lines are rows of one cell, unless they go on a table.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from ladder_cli.errors import InputError
from ladder_cli.sheets.cells import (
    INVISIBLE,
    MAX_CELLS,
    MAX_ROWS,
    Row,
    Sheet,
    check_size,
    over_limit,
    tidy,
    trimmed,
)
from ladder_cli.sheets.headings import Meaning, meaning
from ladder_cli.sheets.values import number_in

if TYPE_CHECKING:
    from markdown_it.token import Token

_DECLARED = re.compile(r'(?i)"?sep=([^"\n])"?[,;\t ]*(?=\n)')  # a first line, for Excel
_NUMBER_CELL = re.compile(r'[,;\t|\n][ "]?-?\d+[ "]?[,;\t|\n]')
_SAMPLE = 2**16  # characters are enough to find the delimiter
_SAMPLE_RECORDS = 60  # of those are parted by each delimiter in turn
_MOSTLY_SPACED = 0.6  # the share of delimiters with a space after them, in a sheet typed that way
# Commas part the cells where decimals have a point, and semicolons where they have a comma.
_THOUSANDS = {
    ",": (",", re.compile(r"[-+−(]?[1-9]\d{0,2}(,\d{3})+(\.0+)?[-)]?")),
    ";": (".", re.compile(r"[-+−(]?[1-9]\d{0,2}(\.\d{3})+(,0+)?[-)]?")),
}
_BEFORE_FORMULA = r"""(?=(?:['"]|[^\S\n])*[-=+@＝＋－＠])"""
# A reader that ignores our quotes, or splits at semicolons, starts a cell inside one of ours.
_NEEDS_GUARD = re.compile(rf"(?<![^;\n]){_BEFORE_FORMULA}")
_GUARD = re.compile(rf"'(?<![^;\n]'){_BEFORE_FORMULA}")
_ADDED = (f"'{_BEFORE_FORMULA}", r"\.\d{3}")  # what an export may add without quotes

# Below a table's header. Without a bar at each end, single dashes are players who sat out.
_RULE = re.compile(r"\n(?=[-|:> \t]++\n)(?:(?=.*--).*\||[> \t]*+\|(?=.*-).*\|[ \t]*+\n)")
_MOST_PREAMBLE = 1000  # lines above the first table that are worth the parser's time


def read_text(text: str) -> Sheet:
    text = INVISIBLE.sub("", text) + "\n"
    # UTF-16 read as UTF-8 is full of NULs, and a Windows line end read as UTF-16 is U+0A0D.
    if mixed := [text.index(sign) for sign in "\0\u0a0d" if sign in text]:
        line = text.count("\n", 0, min(mixed)) + 1
        raise InputError(
            "it has a NUL, or mixes UTF-16 with another encoding, as after >> in Windows "
            "PowerShell. Type it again from this line on, and save the file as UTF-8."
        ).at(f"line {line}")
    if declared := _DECLARED.match(text):
        return _read_delimited(text[declared.end() :], declared[1])
    if _RULE.search(text) and (sheet := _read_markdown(text)):
        return sheet
    # Any amount of prose may stand above the header.
    number = _NUMBER_CELL.search(text)
    start = _lines_back(text, number.start(), 4) if number else 0
    sample = text[start : start + _SAMPLE]
    return _read_delimited(text, max(",;\t|", key=lambda each: _delimiter_fit(sample, each)))


def guard(text: str) -> str:
    """Return text with an apostrophe wherever a spreadsheet would take it for a formula.

    >>> guard("=1+1")
    "'=1+1"
    """
    return _NEEDS_GUARD.sub("'", text)


def _lines_back(text: str, at: int, lines: int) -> int:
    """Return where the line begins that is so many above the one at this place."""
    for _ in range(lines + 1):
        at = text.rfind("\n", 0, max(at, 0))
    return at + 1


def _check_counts(text: str, delimiter: str) -> None:
    """Refuse at a glance what is too large to be worth parting into cells."""
    # Without quotes, each line that opens with a letter or a digit is a row.
    if text.count("\n") > MAX_ROWS and '"' not in text:
        check_size(len(re.findall(r"\n(?=[| ]*\w)", text)), 1)
    empty_cells = 2 * text.count(delimiter * 2)
    if text.count(delimiter) - empty_cells > MAX_CELLS:
        raise over_limit(f"{MAX_CELLS:,} cells")


def _read_delimited(text: str, delimiter: str) -> Sheet:
    _check_counts(text, delimiter)
    is_spaced = text.count(f"{delimiter} ") > _MOSTLY_SPACED * text.count(delimiter)
    # Most text needs only stripping, which is far quicker.
    is_plain = '"' not in text and not any(re.search(sign, text) for sign in _ADDED)
    rows: list[Row] = []
    width = 0
    for line, cells in _records(text, delimiter):
        if is_plain:
            cells = list(map(str.strip, cells))
        elif any(_hides_cells(c, delimiter, width, is_spaced) for c in cells if delimiter in c):
            raise InputError(
                'a double quote (") opens here and hides what follows. Close it, or remove it.'
            ).at(f"line {line}")
        else:
            cells = [cell if cell.isalnum() else _cleaned(cell, delimiter) for cell in cells]
        if cells[-1] or trimmed(cells):
            rows.append(Row(line, cells))
            if len(cells) > width or len(rows) % 1000 == 0:
                width = max(width, len(cells))
                check_size(len(rows), width)
    check_size(len(rows), width)
    return Sheet(rows)


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the first line and the raw cells of each record that has any text."""
    lines = map(re.Match.group, re.finditer(".*\n|.+", text))
    # Not strict, which would refuse a note such as: "close" game.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"a cell is over the limit of {csv.field_size_limit():,} characters. "
            'Does a double quote (") lack its pair?'
        ).at(f"line {line}") from None


def _delimiter_fit(text: str, delimiter: str) -> tuple[int, int]:
    """Return how well a delimiter parts the text: into headings that we know, then into numbers."""
    headings = 0
    parts = 0
    with suppress(InputError):
        for _, record in islice(_records(text, delimiter), _SAMPLE_RECORDS):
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
        numbers = [part for part in parts if part == part.strip() and number_in(part) is not None]
        if len(numbers) > 1 or (numbers and len(parts) >= max(width, 2)):
            return True
    return False


def _cleaned(cell: str, delimiter: str) -> str:
    """Return a cell without what an export adds: guards, and marks between thousands."""
    cell = cell.strip()
    if cell.startswith('="') and cell.endswith('"'):  # how exports keep a number as text
        cell = cell[2:-1]
    elif "'" in cell:
        cell = _GUARD.sub("", cell)
    if delimiter in _THOUSANDS:
        mark, number = _THOUSANDS[delimiter]
        if mark in cell and number.fullmatch(cell):
            return cell.replace(mark, "")
    return cell


def _read_markdown(text: str) -> Sheet | None:
    """Return a page's rows, or None if it shows no table."""
    from markdown_it import MarkdownIt

    _check_counts(text, "|")
    # The parser is slow, so the top of a long preamble is taken as it is typed.
    first_markup = min(text.index(sign) for sign in ("|", "<!--", "```") if sign in text)
    start = _lines_back(text, first_markup, _MOST_PREAMBLE)
    above = text.count("\n", 0, start)
    lines = text.split("\n")
    rows = list(_one_a_line(lines[:above], 1))
    parser = MarkdownIt("commonmark", {"strikethrough_single_tilde": True})
    parser.enable(["table", "strikethrough"]).disable("inline")
    links: dict[str, object] = {}
    tokens = parser.parse(text[start:], links)
    if not any(token.type == "table_open" for token in tokens):
        return None

    def shown(source: str) -> list[str]:
        if source.isalnum():
            return [source]
        source = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", source)  # 2*10+3*10 has no italics
        return _shown_lines(parser.inline.parse(source, parser, links, []))

    def add_row(line: int, sources: list[str]) -> None:
        cells = [tidy(shown(source.strip())[0]) for source in sources]
        for at, cell in enumerate(cells):
            if whole := re.fullmatch(r"~~ *([^~ ][^~]*)~~", cell):
                cells[at] = tidy(whole[1])
                struck.add((line, at))
        if trimmed(cells):
            rows.append(Row(line, cells))

    struck: set[tuple[int, int]] = set()
    width = 0  # of the last table
    sources: list[str] | None = None  # of a table row's cells
    line = 0
    for token in tokens:
        line = above + token.map[0] + 1 if token.map else line
        if token.type == "tr_open":
            sources = []
        elif token.type == "inline" and sources is not None:
            sources.append(token.content)
        elif token.type == "tr_close" and sources is not None:
            # The parser drops any cells past the header's last, though they may be scores.
            add_row(line, sources + _between_bars(lines[line - 1])[len(sources) :])
            width = len(sources)
            sources = None
        elif token.type == "inline" and width > 1:
            # A blank line or a leading dash ends a table, but its rows may go on.
            for at, text in enumerate(shown(token.content), start=line):
                typed = _between_bars(lines[min(at, len(lines)) - 1])
                if len(typed) == width and "|" in text:
                    add_row(at, typed)
                else:
                    rows += _one_a_line([text], at)
        elif token.type in ("inline", "html_block"):
            rows += _one_a_line(shown(token.content), line)
        elif token.type in ("fence", "code_block"):
            rows += _one_a_line(token.content.split("\n"), line + (token.type == "fence"))
    check_size(len(rows), max((len(row.cells) for row in rows), default=0))
    return Sheet(rows, struck=struck)


def _between_bars(line: str) -> list[str]:
    return re.split(r"(?<!\\)\|", re.sub(r"^[> \t]*\|?|(?<!\\)\|$", "", line.rstrip()))


def _one_a_line(texts: Iterable[str], first: int) -> Iterator[Row]:
    return (Row(line, [text]) for line, text in enumerate(map(tidy, texts), first) if text)


def _shown_lines(tokens: Sequence["Token"]) -> list[str]:
    """Return what each line shows. Struck text keeps its ~~, or ~~16~~ 160 would be one number."""
    lines: list[list[str]] = [[]]
    for token in tokens:
        tag = token.content.lower() if token.type == "html_inline" else ""
        if token.tag == "s" or re.match(r"</?(s|del|strike)\b", tag):
            lines[-1].append("~~")
        elif tag.startswith("<br"):
            lines[-1].append("\n")
        elif tag:
            lines[-1].append(" ")  # or 16<sup>1</sup> would be 161
        else:
            lines[-1].append(token.content)
        breaks = 1 if token.type in ("softbreak", "hardbreak") else tag.count("\n")
        lines += [[] for _ in range(breaks)]
    return ["".join(line) for line in lines]
