"""A look through a workbook's XML, for what the library does not do.

It holds the workbook to our limits before the library allocates anything. It finds error cells and
formulas with no value, which the library gives as empty, as if the player had sat out. And it finds
what is hidden or merged. This is the part that `workbook_xlsx` and `workbook_ods` share.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from ladder_cli.errors import InputError
from ladder_cli.sheets.cells import MAX_CELLS, MAX_COLUMNS, Merge, NoValue

MAX_UNPACKED = 32 * 2**20
UNPACKED_LIMIT = "32 MiB unpacked"
MAX_FILLED = 250_000
# The library allocates them all. This is 10,000 rounds of 50 columns.
MAX_SPAN = 500_000  # cells, empty ones too, from A1 to each tab's far corner


XmlAttributes = dict[str, str]


@dataclass
class Findings:
    """What one tab has beside its values. Lines count from 1, and columns from 0."""

    gaps: dict[tuple[int, int], NoValue] = field(default_factory=dict)  # by line and column
    hidden_lines: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)


def over_workbook_limit(limit: str) -> InputError:
    return InputError(f"the workbook is over the limit of {limit}. Export the scores as CSV.")


def parse_part(
    book: ZipFile,
    part: str,
    start: Callable[[str, XmlAttributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    """Parse one XML file of a workbook, calling these for each start tag, end tag and text."""

    def refuse(*_: object) -> None:
        raise ValueError("no workbook declares entities")

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = refuse
    parser.buffer_text = True
    names = {name.lower(): name for name in book.namelist()}  # programs differ over the case
    parser.Parse(book.read(names[part.lower()]), True)


@dataclass
class WorkbookSize:
    """Counts a workbook's cells as they are met, and refuses it once it is over a limit."""

    filled: int = 0
    characters: int = 0
    earlier_tabs: int = 0  # the cells that they span
    height: int = 0  # of this tab
    width: int = 0
    merged: int = 0

    def next_tab(self) -> None:
        self.earlier_tabs += self.height * self.width
        self.height = 0
        self.width = 0

    def add_merge(self, merge: Merge) -> None:
        self.merged += len(merge.lines) * min(len(merge.columns), MAX_COLUMNS)
        if self.merged > MAX_CELLS:
            raise over_workbook_limit(f"{MAX_CELLS:,} merged cells")

    def add_cell(self, line: int, width: int, characters: int, copies: int = 1) -> None:
        self.filled += copies
        self.characters += characters * copies
        if line > self.height:
            self.height = line
        if width > self.width:
            self.width = width
        if self.filled > MAX_FILLED:
            raise over_workbook_limit(f"{MAX_FILLED:,} filled cells")
        if self.earlier_tabs + self.height * self.width > MAX_SPAN:
            raise over_workbook_limit(
                f"{MAX_SPAN:,} cells, counting the empty ones up to the last that is used"
            )
        if self.characters > MAX_UNPACKED:
            raise over_workbook_limit(UNPACKED_LIMIT)
