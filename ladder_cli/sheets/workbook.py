"""An .xlsx or .ods workbook as a sheet for each tab, as its owner sees it.

calamine gives the values and merges of an .xlsx tab. We look through its XML first, to hold it to
our limits before calamine allocates it, and for what is hidden, struck or never worked out.
An .ods file is read from its XML alone: there calamine loads every tab at once, gives no merges,
and joins a drawing's text to its cell.
"""

import io
import posixpath
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise, product, takewhile
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError

from ladder_cli.errors import InputError, unknown
from ladder_cli.match.names import match_player
from ladder_cli.sheets.cells import (
    MAX_CELLS,
    MAX_COLUMNS,
    Merge,
    NoValue,
    Row,
    Sheet,
    check_size,
    tidy,
    trimmed,
)
from ladder_cli.sheets.values import is_figure

_MAX_UNPACKED = 32 * 2**20
_MAX_FILLED = 250_000
_MAX_SPAN = 500_000  # cells from A1 to each tab's far corner: 10,000 rounds of 50 columns

_DAMAGE = (BadZipFile, zlib.error, expat.ExpatError, CalamineError, EOFError, OSError)
_ODDITY = (LookupError, ValueError, OverflowError, RuntimeError)  # such as a part that is missing
# XML forbids these, but scripts write them and calamine lets them pass.
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_ESCAPED_CONTROL = re.compile(rb"(?i)&#(0*([0-8]|1[124-9]|2\d|3[01])|x0*([0-8bcef]|1[\da-f]));")
_CHUNK = 2**17
_TRUE = ("1", "true")
_ODS_SPACES = {"p": "\n", "line-break": "\n", "s": " ", "tab": "\t"}

_Place = tuple[int, int]  # a line from 1, and a column from 0
_Tag = tuple[str, dict[str, str], list[str]]  # its bare name, attributes, and the text after it


def read_workbook(data: bytes, wanted: str | None) -> list[Sheet]:
    """Return the wanted tab, or else all of them. Only those count toward the limits."""
    try:
        book = _Book(data)
        tabs = _ods_tabs(book, wanted) if "content.xml" in book.parts else _xlsx_tabs(book, wanted)
        return [tab.sheet() for tab in tabs]
    except BaseException as error:
        # A panic in the library is no Exception, and its class cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if not is_panic and not isinstance(error, _DAMAGE + _ODDITY):
            raise
        raise InputError(
            "this workbook is damaged, locked with a password, or of a kind that ladder cannot "
            "read. In your spreadsheet, use Save As or Export to make an .xlsx, .ods or CSV file."
        ) from None


@dataclass
class _Tab:
    name: str
    is_hidden: bool
    cells: dict[_Place, str] = field(default_factory=dict)
    struck: set[_Place] = field(default_factory=set)
    hidden_lines: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    height: int = 0
    width: int = 0

    def sheet(self) -> Sheet:
        lines: dict[int, list[str]] = defaultdict(lambda: [""] * self.width)
        for (line, at), cell in self.cells.items():
            lines[line][at] = cell
        # A merge covers up its other cells, but a name or a date belongs to each of its rows.
        for merge in self.merges:
            top, left = merge.lines.start, merge.columns.start
            shown = self.cells.get((top, left), "")
            for line in filter(lines.__contains__, merge.lines):
                for at in _below(self.width, [merge.columns]):
                    is_shown = at == left and (line == top or not is_figure(shown))
                    lines[line][at] = shown if is_shown else ""
        rows = [Row(line, lines[line]) for line in sorted(lines) if trimmed(lines[line])]
        check_size(len(rows), max((len(row.cells) for row in rows), default=0))
        return Sheet(
            rows,
            self.name,
            self.is_hidden,
            hidden_lines=_below(self.height + 1, self.hidden_lines),
            hidden_columns=_below(self.width, self.hidden_columns),
            merges=self.merges,
            struck={(line, at) for line, at in self.struck if any(lines[line][at : at + 1])},
        )


class _Book:
    """A workbook's zip file, which refuses to go on once what was read of it is over a limit."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.zip = ZipFile(io.BytesIO(data))
        # Programs differ over the case and the slash.
        self.parts = {p.filename.lower().replace("\\", "/"): p for p in self.zip.infolist()}
        self.unpacked: dict[str, int] = {}
        self.filled = self.characters = self.span = self.merged = 0

    def tags(self, path: str, with_ends: bool = False) -> Iterator[_Tag]:
        """Yield the tags of one XML file, or none if it is missing."""
        part = self.parts.get(path.lower())
        if part is None:
            return
        self.unpacked[path] = part.file_size
        if sum(self.unpacked.values()) > _MAX_UNPACKED:
            raise _over_limit("32 MiB unpacked")
        xml = _ESCAPED_CONTROL.sub(b"", self.zip.read(part).translate(None, _CONTROLS).lstrip())
        if b"<!ENTITY" in xml:
            raise ValueError("no workbook declares entities")
        tags: list[_Tag] = []
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda name, attrs: tags.append((_bare(name), attrs, []))
        parser.CharacterDataHandler = lambda text: tags[-1][2].append(text)
        if with_ends:
            parser.EndElementHandler = lambda name: tags.append(("/" + _bare(name), {}, []))
        for start in range(0, len(xml), _CHUNK):
            parser.Parse(xml[start : start + _CHUNK])
            yield from tags[:-1]  # the last may have more text to come
            del tags[:-1]
        parser.Parse(b"", True)
        yield from tags

    def count_cell(self, tab: _Tab, place: _Place, characters: int, copies: int = 1) -> None:
        line, at = place
        if line > tab.height or at >= tab.width:
            self.span -= tab.height * tab.width
            tab.height, tab.width = max(tab.height, line), max(tab.width, at + 1)
            self.span += tab.height * tab.width
        self.filled += copies
        self.characters += characters * copies
        if self.filled > _MAX_FILLED:
            raise _over_limit(f"{_MAX_FILLED:,} filled cells")
        if self.span > _MAX_SPAN:
            raise _over_limit(
                f"{_MAX_SPAN:,} cells, counting the empty ones up to the last that is used"
            )
        if self.characters > _MAX_UNPACKED:
            raise _over_limit("32 MiB unpacked")

    def add_merge(self, tab: _Tab, merge: Merge) -> None:
        self.merged += len(merge.lines) * min(len(merge.columns), MAX_COLUMNS)
        if self.merged > MAX_CELLS:
            raise _over_limit(f"{MAX_CELLS:,} merged cells")
        tab.merges.append(merge)


def _over_limit(limit: str) -> InputError:
    return InputError(f"the workbook is over the limit of {limit}. Export the scores as CSV.")


def _below(stop: int, runs: Iterable[range]) -> set[int]:
    return {number for run in runs for number in range(run.start, min(run.stop, stop))}


@lru_cache(maxsize=256)
def _bare(name: str) -> str:
    return name.rpartition(":")[2]


def _find_tab(wanted: str, names: list[str]) -> str:
    name = match_player(wanted, names)
    if name is None:
        raise unknown("tab", wanted, names)
    return name


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # all the digits that a spreadsheet shows
    if isinstance(value, CellError):
        return NoValue(value.value or "#N/A")
    return tidy(str(value))


def _xlsx_tabs(book: _Book, wanted: str | None) -> Iterator[_Tab]:
    (main,) = _related(book, "", "officeDocument").values()
    paths = _related(book, main, "worksheet")
    tabs = {}
    recalculates = False
    for name, attributes, _ in book.tags(main):
        named = {_bare(key): value for key, value in attributes.items()}
        if name == "sheet" and named.get("id") in paths:
            tabs[named["name"]] = paths[named["id"]], named.get("state", "visible") != "visible"
        elif name == "calcPr":
            recalculates = named.get("fullCalcOnLoad") in _TRUE
    folder = posixpath.dirname(main)
    styles = _xlsx_struck_styles(book.tags(posixpath.join(folder, "styles.xml")))
    shared = _xlsx_shared_texts(book.tags(posixpath.join(folder, "sharedStrings.xml")))
    library = CalamineWorkbook.from_filelike(io.BytesIO(book.data))
    for name in tabs if wanted is None else [_find_tab(wanted, list(tabs))]:
        path, is_hidden = tabs[name]
        tab = _Tab(name, is_hidden)
        formulas = _survey_xlsx(book, tab, path, styles, shared)
        sheet = library.get_sheet_by_name(name, load_merged_cells=True)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
        for line, row in enumerate(rows, start=1):
            tab.cells |= {(line, at): _text(v) for at, v in enumerate(row) if v is not None}
        for place, formula in formulas.items():
            # Some scripts store 0 for every formula, and ask the spreadsheet to work them out.
            if place not in tab.cells or (recalculates and tab.cells[place] == "0"):
                tab.cells[place] = NoValue(f"={formula}")
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            if top <= bottom and left <= right:
                book.add_merge(tab, Merge(range(top + 1, bottom + 2), range(left, right + 1)))
        yield tab


def _related(book: _Book, path: str, kind: str) -> dict[str, str]:
    """Return the path of each part of one kind that a part refers to, by its id."""
    folder, name = posixpath.split(path)
    return {
        link["Id"]: posixpath.normpath(posixpath.join("/", folder, link["Target"])).lstrip("/")
        for _, link, _ in book.tags(posixpath.join(folder, "_rels", f"{name}.rels"))
        if link.get("Type", "").endswith(f"/{kind}")
    }


def _xlsx_struck_styles(tags: Iterable[_Tag]) -> set[str]:
    fonts = 0
    struck_fonts = set()
    styles: list[str | None] = []  # the font of each
    for name, attributes, _ in tags:
        if name == "font":
            fonts += 1
        elif _is_strike(name, attributes):
            struck_fonts.add(str(fonts - 1))
        elif name == "cellXfs":  # those before it are named styles, which cells do not point to
            styles = []
        elif name == "xf":
            styles.append(attributes.get("fontId"))
    return {str(number) for number, font in enumerate(styles) if font in struck_fonts}


def _is_strike(name: str, attributes: dict[str, str]) -> bool:
    return name == "strike" and attributes.get("val", "1") in _TRUE


def _xlsx_shared_texts(tags: Iterable[_Tag]) -> list[tuple[int, bool]]:
    """Return the length of each, and whether as many of its runs are struck as have text."""
    texts = []
    for name, attributes, text in tags:
        if name == "si":
            texts.append((0, False))
            length = unstruck = 0
        elif texts and (name == "t" or _is_strike(name, attributes)):
            length += len("".join(text))
            unstruck += 1 if name == "t" else -1
            texts[-1] = length, unstruck <= 0
        if len(texts) > _MAX_FILLED or int(attributes.get("uniqueCount") or 0) > _MAX_FILLED:
            raise _over_limit(f"{_MAX_FILLED:,} filled cells")
    return texts


def _survey_xlsx(
    book: _Book, tab: _Tab, path: str, struck_styles: set[str], shared: list[tuple[int, bool]]
) -> dict[_Place, str]:
    """Count a tab's cells, note what is hidden or struck, and return its formulas."""
    formulas = {}
    unstruck: Counter[_Place] = Counter()  # runs of text
    line, at = 0, -1
    cell: dict[str, str] = {}
    for (before, _, _), (name, attributes, text) in pairwise(book.tags(path)):
        if name == "c":
            cell = attributes
            line, at = _place(cell["r"]) if "r" in cell else (line, at + 1)
        elif name == "row":
            line, at = int(attributes.get("r", line + 1)), -1
            if attributes.get("hidden") in _TRUE:
                tab.hidden_lines.append(range(line, line + 1))
        elif name == "col" and attributes.get("hidden") in _TRUE:
            tab.hidden_columns.append(range(int(attributes["min"]) - 1, int(attributes["max"])))
        elif name == "t" or _is_strike(name, attributes):
            unstruck[line, at] += 1 if name == "t" else -1
        elif before == "c" and name in ("v", "f", "is"):
            held = "".join(text).strip()
            is_shared = name == "v" and held and cell.get("t") == "s"
            length, is_struck = shared[int(held)] if is_shared else (0, False)
            book.count_cell(tab, (line, at), length)
            if is_struck or cell.get("s") in struck_styles:
                tab.struck.add((line, at))
            if name == "f":
                formulas[line, at] = held
    tab.struck |= {place for place, runs in unstruck.items() if runs <= 0}
    return formulas


def _place(name: str) -> _Place:
    """Return a cell's line and column.

    >>> _place("C6"), _place("AA1")
    ((6, 2), (1, 26))
    """
    letters = name.rstrip("0123456789")
    column = 0
    for letter in letters[:4]:  # any more would be over the limits too
        column = column * 26 + int(letter, 36) - 9
    return int(name[len(letters) :]), column - 1


def _ods_tabs(book: _Book, wanted: str | None) -> Iterator[_Tab]:
    if wanted is not None:
        tables = (named for name, named, _ in book.tags("content.xml") if name == "table")
        wanted = _find_tab(wanted, [table.get("table:name", "") for table in tables])
    hidden_styles = set()
    struck_styles: set[str] = set()
    style = ""
    tags = chain(book.tags("styles.xml"), book.tags("content.xml", with_ends=True))
    for name, attributes, _ in tags:
        if name.endswith("style"):
            style = attributes.get("style:name", "")
        line_through = attributes.get("style:text-line-through-style")
        if line_through == "none":
            struck_styles.discard(style)
        elif line_through or attributes.get("style:parent-style-name") in struck_styles:
            struck_styles.add(style)
        elif attributes.get("table:display") == "false":
            hidden_styles.add(style)
        elif name == "table" and wanted in (None, attributes.get("table:name", "")):
            is_hidden = attributes.get("table:style-name") in hidden_styles
            tab = _Tab(attributes["table:name"], is_hidden)
            _read_ods_tab(book, tab, tags, struck_styles)
            yield tab


def _read_ods_tab(book: _Book, tab: _Tab, tags: Iterator[_Tag], struck_styles: set[str]) -> None:
    """Fill a tab. One column, row or cell in the XML may stand for many that are alike."""
    lines = range(1, 1)
    columns = declared = range(0)
    row_style = None
    column_styles: dict[int, str | None] = {}
    for name, attributes, _ in takewhile(lambda tag: tag[0] != "/table", tags):
        is_hidden = attributes.get("table:visibility", "visible") != "visible"
        default_style = attributes.get("table:default-cell-style-name")
        if name == "table-column":
            declared = _run(declared.stop, attributes, "columns-repeated")
            tab.hidden_columns += [declared] if is_hidden else []
            column_styles |= dict.fromkeys(_below(MAX_COLUMNS, [declared]), default_style)
        elif name == "table-row":
            lines = _run(lines.stop, attributes, "rows-repeated")
            tab.hidden_lines += [lines] if is_hidden else []
            row_style = default_style
            columns = range(0)
        elif name == "shapes":  # drawings, which may hold tables of their own
            _ods_text(tags)
        elif name in ("table-cell", "covered-table-cell"):
            columns = _run(columns.stop, attributes, "columns-repeated")
            down = _run(lines.start, attributes, "rows-spanned")
            across = _run(columns.start, attributes, "columns-spanned")
            if len(down) * len(across) > 1:
                book.add_merge(tab, Merge(down, across))
            if cell := _ods_value(attributes, _ods_text(tags)):
                book.count_cell(tab, (lines[-1], columns[-1]), len(cell), len(lines) * len(columns))
                style = attributes.get("table:style-name", row_style)
                for line, at in product(lines, columns):
                    tab.cells[line, at] = cell
                    if (style or column_styles.get(at)) in struck_styles:
                        tab.struck.add((line, at))


def _run(start: int, attributes: dict[str, str], counted: str) -> range:
    return range(start, start + max(1, int(attributes.get(f"table:number-{counted}", 1))))


def _ods_text(tags: Iterator[_Tag]) -> str | None:
    """Read to a cell's end, and return its own paragraphs: no drawing's, and no comment's."""
    pieces = []
    depth = 0
    is_paragraph = False
    for name, _, text in tags:
        if depth == 0:
            is_paragraph = name == "p"
        depth += -1 if name.startswith("/") else 1
        if depth < 0:
            break
        if is_paragraph and depth:
            pieces += [_ODS_SPACES.get(name, ""), *text]
    return "".join(pieces) if pieces else None


def _ods_value(cell: dict[str, str], text: str | None) -> str:
    if "error" in (cell.get("calcext:value-type"), cell.get("office:value-type")):
        return NoValue(tidy(text or "#N/A"))
    if number := cell.get("office:value"):
        return _text(float(number))
    if day := cell.get("office:date-value"):
        return day.replace("T", " ")
    stored = cell.get("office:string-value", cell.get("office:boolean-value"))
    if stored is None and text is None and "table:formula" in cell:
        return NoValue("=" + cell["table:formula"].partition("=")[2])
    return tidy(stored or text or cell.get("office:time-value", ""))
