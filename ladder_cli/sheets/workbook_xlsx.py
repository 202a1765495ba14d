"""Looks through an .xlsx workbook's XML for its size, its gaps, and what is hidden or merged."""

import posixpath
import re
from functools import lru_cache
from zipfile import ZipFile

from ladder_cli.sheets.cells import Merge, NoValue
from ladder_cli.sheets.workbook_xml import (
    MAX_FILLED,
    Findings,
    WorkbookSize,
    XmlAttributes,
    over_workbook_limit,
    parse_part,
)

_TRUE = ("1", "true")

# The tags inside a cell.
_VALUE = "v"
_FORMULA = "f"
_TEXT = "t"

# The types of a cell, as the format spells them.
_NUMBER = "n"
_SHARED_TEXT = "s"
_FORMULA_TEXT = "str"
_ERROR = "e"


class XlsxSurvey:
    def __init__(self) -> None:
        self.size = WorkbookSize()
        self.shared_lengths: list[int] = []  # a shared text is copied into each cell that uses it
        self.asks_to_recalculate = False
        self.tab = Findings()
        self.line = 0
        self.column = 0  # from 1
        self.open_tag = ""
        self.cell_type = ""
        self.cell_parts: dict[str, str] = {}  # by tag

    def read(self, book: ZipFile) -> dict[str, Findings]:
        """Return the findings for each tab."""
        if "xl/sharedstrings.xml" in map(str.lower, book.namelist()):
            parse_part(book, "xl/sharedStrings.xml", self._start_shared, text=self._shared_text)
        found: dict[str, Findings] = {}
        for name, part in self._tabs(book).items():
            self.size.next_tab()
            self.line = 0
            self.tab = Findings()
            parse_part(book, part, self._start, self._end, self._text)
            found[name] = self.tab
        return found

    def _tabs(self, book: ZipFile) -> dict[str, str]:
        """Return the XML file of each tab, and note whether the workbook asks to recalculate."""
        ids = {}  # by tab
        paths = {}  # by id

        def start(tag: str, attributes: XmlAttributes) -> None:
            tag = _unprefixed(tag)
            named = {_unprefixed(name): value for name, value in attributes.items()}
            if tag == "sheet" and named.get("id"):
                ids[named["name"]] = named["id"]
            elif tag == "Relationship":
                path = posixpath.join("/xl", named["Target"])
                paths[named["Id"]] = posixpath.normpath(path).removeprefix("/")
            elif tag == "calcPr":
                self.asks_to_recalculate = named.get("fullCalcOnLoad") in _TRUE

        parse_part(book, "xl/workbook.xml", start)
        parse_part(book, "xl/_rels/workbook.xml.rels", start)
        return {tab: paths[key] for tab, key in ids.items()}

    def _start_shared(self, tag: str, attributes: XmlAttributes) -> None:
        if _unprefixed(tag) == "si":
            self.shared_lengths.append(0)
        declared = int(attributes.get("uniqueCount", 0))
        if max(len(self.shared_lengths), declared) > MAX_FILLED:
            raise over_workbook_limit(f"{MAX_FILLED:,} filled cells")

    def _shared_text(self, text: str) -> None:
        if self.shared_lengths:
            self.shared_lengths[-1] += len(text)

    def _start(self, tag: str, attributes: XmlAttributes) -> None:
        tag = _unprefixed(tag)
        self.open_tag = tag
        if tag == "c":
            self.cell_type = attributes.get("t", _NUMBER)
            self.cell_parts = {}
            self.column += 1
            if name := attributes.get("r"):
                self.line, self.column = _place(name)
        elif tag == "row":
            self.line = int(attributes.get("r", self.line + 1))
            self.column = 0
            if attributes.get("hidden") in _TRUE:
                self.tab.hidden_lines.append(range(self.line, self.line + 1))
        elif tag in (_VALUE, _FORMULA, _TEXT):
            self.cell_parts[tag] = ""
        elif tag == "col" and attributes.get("hidden") in _TRUE:
            columns = range(int(attributes["min"]) - 1, int(attributes["max"]))
            self.tab.hidden_columns.append(columns)
        elif tag == "mergeCell":
            merge = _merge(attributes["ref"])
            self.size.add_merge(merge)
            self.tab.merges.append(merge)

    def _text(self, text: str) -> None:
        if self.open_tag in self.cell_parts:
            self.cell_parts[self.open_tag] += text

    def _end(self, tag: str) -> None:
        self.open_tag = ""
        if not self.cell_parts or _unprefixed(tag) != "c":
            return
        value = self.cell_parts.get(_VALUE, "")
        characters = 0
        if self.cell_type == _SHARED_TEXT and value:
            characters = self.shared_lengths[int(value)]
        self.size.add_cell(self.line, self.column, characters)
        if self.cell_type == _ERROR:
            self.tab.gaps[self.line, self.column - 1] = NoValue(value or "#N/A")
        elif _FORMULA in self.cell_parts and self._is_uncalculated(value):
            self.tab.gaps[self.line, self.column - 1] = NoValue(f"={self.cell_parts[_FORMULA]}")

    def _is_uncalculated(self, value: str) -> bool:
        if self.cell_type == _FORMULA_TEXT:  # empty text is a value
            return _VALUE not in self.cell_parts
        # Some scripts store 0 for every formula, and ask the spreadsheet to work them all out.
        return not value or (value == "0" and self.asks_to_recalculate)


@lru_cache(maxsize=256)
def _unprefixed(tag: str) -> str:
    return tag.rpartition(":")[2]


@lru_cache(maxsize=2**14)
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(letters)
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def _place(name: str) -> tuple[int, int]:
    """Return a cell's line and column, both from 1.

    >>> _place("C6"), _place("AA1")
    ((6, 3), (1, 27))
    """
    letters = name.rstrip("0123456789")
    return int(name[len(letters) :]), _column_number(letters)


def _merge(corners: str) -> Merge:
    """Return the merge of a range such as B3:C4."""
    first, _, last = corners.partition(":")
    top, left = _place(first)
    bottom, right = _place(last or first)
    lines = range(top, max(top, bottom) + 1)
    columns = range(left - 1, max(left, right))
    return Merge(lines, columns)
