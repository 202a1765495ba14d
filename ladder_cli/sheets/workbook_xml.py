"""A look through a workbook's XML, for what the library does not do.

It holds the workbook to our limits before the library allocates anything. It finds error cells and
formulas with no value, which the library gives as empty, as if the player had sat out. And it finds
what is hidden or merged.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from xml.parsers import expat
from zipfile import ZipFile

from ladder_cli.errors import InputError
from ladder_cli.sheets.cells import MAX_CELLS, MAX_COLUMNS, Merge, NoValue

MAX_UNPACKED = 32 * 2**20
MAX_FILLED = 250_000
# The library allocates them all. This is 10,000 rounds of 50 columns.
MAX_SPAN = 500_000  # cells, empty ones too, from A1 to each tab's far corner

_TRUE = ("1", "true")

Attributes = dict[str, str]


@dataclass
class Findings:
    """What one tab has beside its values. Lines count from 1, and columns from 0."""

    gaps: dict[tuple[int, int], NoValue] = field(default_factory=dict)  # by line and column
    hidden_lines: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)


def survey(book: ZipFile) -> dict[str, Findings]:
    """Return the findings for each tab."""
    if sum(part.file_size for part in book.infolist()) > MAX_UNPACKED:
        raise _over("32 MiB unpacked")
    is_ods = "content.xml" in book.namelist()
    return _Ods().read(book) if is_ods else _Xlsx().read(book)


def _over(limit: str) -> InputError:
    return InputError(f"the workbook is over the limit of {limit}. Export the scores as CSV.")


def _parse(
    book: ZipFile,
    part: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    def refuse(*_: object) -> None:
        raise ValueError("no workbook declares entities")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, refuse
    parser.buffer_text = True
    parser.Parse(book.read({name.lower(): name for name in book.namelist()}[part.lower()]), True)


@dataclass
class _Size:
    filled: int = 0
    characters: int = 0
    earlier_tabs: int = 0
    height: int = 0
    width: int = 0
    merged: int = 0

    def next_tab(self) -> None:
        self.earlier_tabs += self.height * self.width
        self.height = self.width = 0

    def counted(self, merge: Merge) -> Merge:
        self.merged += len(merge.lines) * min(len(merge.columns), MAX_COLUMNS)
        if self.merged > MAX_CELLS:
            raise _over(f"{MAX_CELLS:,} merged cells")
        return merge

    def add(self, line: int, width: int, characters: int, copies: int = 1) -> None:
        self.filled += copies
        self.characters += characters * copies
        if line > self.height:
            self.height = line
        if width > self.width:
            self.width = width
        if self.filled > MAX_FILLED:
            raise _over(f"{MAX_FILLED:,} filled cells")
        if self.earlier_tabs + self.height * self.width > MAX_SPAN:
            raise _over(f"{MAX_SPAN:,} cells, counting the empty ones up to the last that is used")
        if self.characters > MAX_UNPACKED:
            raise _over("32 MiB unpacked")


@lru_cache(maxsize=256)
def _local(tag: str) -> str:
    return tag.rpartition(":")[2]


@lru_cache(maxsize=2**14)
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(letters)
    return sum((ord(char) - 64) * 26**at for at, char in enumerate(reversed(letters.upper())))


def _place(name: str) -> tuple[int, int]:
    """Return the line and the column, both from 1, of a cell such as C6."""
    letters = name.rstrip("0123456789")
    return int(name[len(letters) :]), _column_number(letters)


def _merge(first: str, last: str) -> Merge:
    top, left = _place(first)
    bottom, right = _place(last)
    return Merge(range(top, max(top, bottom) + 1), range(left - 1, max(left, right)))


class _Xlsx:
    def __init__(self) -> None:
        self.size = _Size()
        self.lengths: list[int] = []  # of the shared texts, which are copied into each cell
        self.uncalculated = False
        self.tab = Findings()
        self.line = self.width = 0
        self.kind = self.tag = ""
        self.parts: dict[str, str] = {}  # of the cell: v its value, f its formula, t its text

    def read(self, book: ZipFile) -> dict[str, Findings]:
        if "xl/sharedstrings.xml" in map(str.lower, book.namelist()):
            _parse(book, "xl/sharedStrings.xml", self._start_shared, text=self._shared_text)
        found: dict[str, Findings] = {}
        for tab, part in self._tabs(book).items():
            self.size.next_tab()
            self.line = 0
            self.tab = found[tab] = Findings()
            _parse(book, part, self._start, self._end, self._text)
        return found

    def _tabs(self, book: ZipFile) -> dict[str, str]:
        ids, targets = {}, {}

        def start(tag: str, attributes: Attributes) -> None:
            named = {_local(name): value for name, value in attributes.items()}
            if _local(tag) == "sheet" and named.get("id"):
                ids[named["name"]] = named["id"]
            elif _local(tag) == "Relationship":
                targets[named["Id"]] = posixpath.join("/xl", named["Target"])
            elif _local(tag) == "calcPr":
                self.uncalculated = named.get("fullCalcOnLoad") in _TRUE

        _parse(book, "xl/workbook.xml", start)
        _parse(book, "xl/_rels/workbook.xml.rels", start)
        return {tab: posixpath.normpath(targets[key])[1:] for tab, key in ids.items()}

    def _start_shared(self, tag: str, attributes: Attributes) -> None:
        if _local(tag) == "si":
            self.lengths.append(0)
        if max(len(self.lengths), int(attributes.get("uniqueCount", 0))) > MAX_FILLED:
            raise _over(f"{MAX_FILLED:,} filled cells")

    def _shared_text(self, text: str) -> None:
        if self.lengths:
            self.lengths[-1] += len(text)

    def _start(self, tag: str, attributes: Attributes) -> None:
        self.tag = tag = _local(tag)
        if tag == "c":
            self.kind, self.parts = attributes.get("t", "n"), {}
            self.width += 1
            if name := attributes.get("r"):
                self.line, self.width = _place(name)
        elif tag == "row":
            self.line, self.width = int(attributes.get("r", self.line + 1)), 0
            if attributes.get("hidden") in _TRUE:
                self.tab.hidden_lines.append(range(self.line, self.line + 1))
        elif tag in ("v", "f", "t"):
            self.parts[tag] = ""
        elif tag == "col" and attributes.get("hidden") in _TRUE:
            columns = range(int(attributes["min"]) - 1, int(attributes["max"]))
            self.tab.hidden_columns.append(columns)
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self.tab.merges.append(self.size.counted(_merge(first, last or first)))

    def _text(self, text: str) -> None:
        if self.tag in self.parts:
            self.parts[self.tag] += text

    def _end(self, tag: str) -> None:
        self.tag = ""
        if not self.parts or _local(tag) != "c":
            return
        value = self.parts.get("v", "")
        shared = self.lengths[int(value)] if self.kind == "s" and value else 0
        self.size.add(self.line, self.width, shared)
        if self.kind == "e":
            self.tab.gaps[self.line, self.width - 1] = NoValue(value or "#N/A")
        elif "f" in self.parts and self._is_uncalculated(value):
            self.tab.gaps[self.line, self.width - 1] = NoValue(f"={self.parts['f']}")

    def _is_uncalculated(self, value: str) -> bool:
        if self.kind == "str":  # empty text is a value
            return "v" not in self.parts
        # Some scripts store 0 for every formula, and ask the spreadsheet to work them all out.
        return not value or (value == "0" and self.uncalculated)


class _Ods:
    _CELLS = ("table:table-cell", "table:covered-table-cell")

    def __init__(self) -> None:
        self.size = _Size()
        self.found: dict[str, Findings] = {}
        self.tab = Findings()
        self.line = self.lines = self.width = self.length = self.columns = 0
        self.cell: Attributes = {}
        self.shown: str | None = None

    def read(self, book: ZipFile) -> dict[str, Findings]:
        _parse(book, "content.xml", self._start, self._end, self._text)
        return self.found

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag in self._CELLS:
            self.cell, self.shown = attributes, None
            self.length = len(attributes.get("office:string-value", ""))
        elif tag == "table:table-row":
            self.lines = max(1, int(attributes.get("table:number-rows-repeated", 1)))
            self.line, self.width = self.line + self.lines, 0
            if attributes.get("table:visibility", "visible") != "visible":
                self.tab.hidden_lines.append(range(self.line - self.lines + 1, self.line + 1))
        elif tag == "table:table-column":
            first = self.columns
            self.columns += max(1, int(attributes.get("table:number-columns-repeated", 1)))
            if attributes.get("table:visibility", "visible") != "visible":
                self.tab.hidden_columns.append(range(first, self.columns))
        elif tag == "text:p":
            self.shown = self.shown or ""
        elif tag == "text:s":
            self.length += abs(int(attributes.get("text:c", 1)))
        elif tag == "table:table":
            self.size.next_tab()
            self.line = 0
            self.columns = 0
            self.tab = self.found[attributes["table:name"]] = Findings()

    def _text(self, text: str) -> None:
        self.shown = text
        self.length += len(text)

    def _end(self, tag: str) -> None:
        if tag not in self._CELLS:
            return
        across = max(1, int(self.cell.get("table:number-columns-repeated", 1)))
        self._note_merge()
        self.width += across
        if self.length or any(name.startswith(("office:", "table:formula")) for name in self.cell):
            self.size.add(self.line, self.width, self.length, across * self.lines)
            if gap := self._gap():
                for line in range(self.line - self.lines + 1, self.line + 1):
                    for at in range(self.width - across, self.width):
                        self.tab.gaps[line, at] = gap

    def _note_merge(self) -> None:
        down = max(1, int(self.cell.get("table:number-rows-spanned", 1)))
        across = max(1, int(self.cell.get("table:number-columns-spanned", 1)))
        if down * across > 1:
            lines = range(self.line, self.line + down)
            merge = Merge(lines, range(self.width, self.width + across))
            self.tab.merges.append(self.size.counted(merge))

    def _gap(self) -> NoValue | None:
        if self.cell.get("calcext:value-type") == "error":
            return NoValue(self.shown or "#N/A")
        formula = self.cell.get("table:formula")
        if formula is None or any(
            n.startswith("office:") and n.endswith("value") for n in self.cell
        ):
            return None
        # A formula whose result is text shows it, even if that is empty.
        return NoValue("=" + formula.partition("=")[2]) if self.shown is None else None
