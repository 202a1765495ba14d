"""Looks through an .ods workbook's XML for its size, its gaps, and what is hidden or merged."""

from zipfile import ZipFile

from ladder_cli.sheets.cells import Merge, NoValue
from ladder_cli.sheets.workbook_xml import Findings, WorkbookSize, XmlAttributes, parse_part

_CELL_TAGS = ("table:table-cell", "table:covered-table-cell")


class OdsSurvey:
    """One row or cell in the XML may stand for many that are alike."""

    def __init__(self) -> None:
        self.size = WorkbookSize()
        self.found: dict[str, Findings] = {}
        self.tab = Findings()
        self.declared_columns = 0
        self.line = 0  # the last that this row stands for
        self.row_copies = 0
        self.width = 0  # of the row so far
        self.cell: XmlAttributes = {}
        self.characters = 0  # in the cell
        self.shown: str | None = None  # the cell's text

    def read(self, book: ZipFile) -> dict[str, Findings]:
        """Return the findings for each tab."""
        parse_part(book, "content.xml", self._start, self._end, self._text)
        return self.found

    @property
    def _lines(self) -> range:
        """The lines that this row stands for."""
        return range(self.line - self.row_copies + 1, self.line + 1)

    def _start(self, tag: str, attributes: XmlAttributes) -> None:
        if tag in _CELL_TAGS:
            self.cell = attributes
            self.shown = None
            self.characters = len(attributes.get("office:string-value", ""))
        elif tag == "table:table-row":
            self.row_copies = _count(attributes, "table:number-rows-repeated")
            self.line += self.row_copies
            self.width = 0
            if _is_hidden(attributes):
                self.tab.hidden_lines.append(self._lines)
        elif tag == "table:table-column":
            first = self.declared_columns
            self.declared_columns += _count(attributes, "table:number-columns-repeated")
            if _is_hidden(attributes):
                self.tab.hidden_columns.append(range(first, self.declared_columns))
        elif tag == "text:p":
            self.shown = self.shown or ""
        elif tag == "text:s":  # a run of spaces
            self.characters += abs(int(attributes.get("text:c", 1)))
        elif tag == "table:table":
            self.size.next_tab()
            self.line = 0
            self.declared_columns = 0
            self.tab = Findings()
            self.found[attributes["table:name"]] = self.tab

    def _text(self, text: str) -> None:
        self.shown = text
        self.characters += len(text)

    def _end(self, tag: str) -> None:
        if tag not in _CELL_TAGS:
            return
        across = _count(self.cell, "table:number-columns-repeated")
        self._note_merge()
        self.width += across
        if not self.characters and not _has_content(self.cell):
            return
        self.size.add_cell(self.line, self.width, self.characters, across * self.row_copies)
        if gap := self._gap():
            for line in self._lines:
                for at in range(self.width - across, self.width):
                    self.tab.gaps[line, at] = gap

    def _note_merge(self) -> None:
        down = _count(self.cell, "table:number-rows-spanned")
        across = _count(self.cell, "table:number-columns-spanned")
        if down * across > 1:
            lines = range(self.line, self.line + down)
            merge = Merge(lines, range(self.width, self.width + across))
            self.size.add_merge(merge)
            self.tab.merges.append(merge)

    def _gap(self) -> NoValue | None:
        """Return the cell's error, or its formula if that was never worked out."""
        if self.cell.get("calcext:value-type") == "error":
            return NoValue(self.shown or "#N/A")
        formula = self.cell.get("table:formula")
        if formula is None or _has_value(self.cell):
            return None
        if self.shown is not None:  # a formula whose result is text shows it, even if that is empty
            return None
        return NoValue("=" + formula.partition("=")[2])


def _count(attributes: XmlAttributes, name: str) -> int:
    """Return how many rows or columns an attribute gives, which is at least one."""
    return max(1, int(attributes.get(name, 1)))


def _is_hidden(attributes: XmlAttributes) -> bool:
    return attributes.get("table:visibility", "visible") != "visible"


def _has_content(cell: XmlAttributes) -> bool:
    return any(name.startswith(("office:", "table:formula")) for name in cell)


def _has_value(cell: XmlAttributes) -> bool:
    return any(name.startswith("office:") and name.endswith("value") for name in cell)
