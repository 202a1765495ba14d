"""Finds the tables on a sheet, one below another or side by side."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from ladder_cli.errors import quote
from ladder_cli.match.names import name_key
from ladder_cli.sheets.cells import Row, Sheet, letters
from ladder_cli.sheets.columns import SAMPLE, Column
from ladder_cli.sheets.headers import find_header, next_header, repeats_header, two_row_header
from ladder_cli.sheets.values import is_figure
from ladder_cli.sheets.vocabulary import Meaning, result_fields

NO_HEADER = Row(0, [])
_SHORTEST_LONG_TABLE = 4  # rows, for two rounds of two players

_Block = list[Column]  # neighbours, with no empty column between them


@dataclass(frozen=True)
class Table:
    """A header and the rows below it. Cells that are not its own are left empty."""

    sheet: Sheet
    header: Row
    rows: Sequence[Row]
    around: Sequence[str] = ()  # what stands above it or beside it, as a person would name it

    def columns_of(self, rows: Sequence[Row]) -> list[Column]:
        """Return the columns that have a heading or any text, as these rows fill them."""
        lines = [self.header.cells] + [row.cells for row in rows]
        columns = []
        for at, cells in enumerate(zip_longest(*lines, fillvalue="")):
            if any(cells):
                columns.append(Column(at, heading=cells[0], cells=list(cells[1:])))
        return columns

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.header, *self.rows))

    @cached_property
    def _heading_keys(self) -> list[str]:
        return list(map(name_key, self.header.cells))

    def headed(self, heading: str) -> list[int]:
        """Return the columns that have this heading."""
        wanted = name_key(heading)
        return [at for at, key in enumerate(self._heading_keys) if key and key == wanted]

    def column_name(self, at: int) -> str:
        """Return what a message calls a column: by its heading, or else by its letter."""
        heading = self.header.cell(at)
        if len(self.headed(heading)) == 1:
            return f"the column {quote(heading)}"
        return f"column {letters(at)}"

    def column_option(self, at: int) -> str:
        """Return what picks out a column in an option: its heading, or else its letter."""
        heading = self.header.cell(at)
        if len(self.headed(heading)) == 1 and heading.isprintable():
            return heading
        if self.headed(letters(at)):  # the letter alone would pick the column with that heading
            return f"column {letters(at)}"
        return letters(at)

    def only(self, kept: Set[int]) -> "Table":
        """Return the same table with every other column emptied."""

        def blanked(row: Row) -> Row:
            return Row(row.line, [cell if at in kept else "" for at, cell in enumerate(row.cells)])

        rows = [row for row in map(blanked, self.rows) if any(row.cells)]
        return replace(self, header=blanked(self.header), rows=rows)


def row_name(sheet: Sheet, row: Row) -> str:
    """Return a row's number and its first words."""
    return f"{sheet.line_name(row.line)} ({quote(row.first_text())})"


def stacked_tables(sheet: Sheet, headings: Set[str]) -> Iterator[Table]:
    """Yield the tables from top to bottom. A row with the most of these `headings` is a header."""
    rows = sheet.rows
    found = find_header(rows, headings)
    if found is None:
        yield Table(sheet, NO_HEADER, rows)
        return
    header, top, start = _whole_header(rows, found)
    around = [row_name(sheet, title) for title in rows[:top]]
    while True:
        end = next_header(rows, start, header)
        yield Table(sheet, header, rows[start + 1 : end], around)
        if end == len(rows):
            return
        start = end
        header = rows[end]
        around = []


def _whole_header(rows: Sequence[Row], at: int) -> tuple[Row, int, int]:
    """Return a header with its other row, if it has one, and where it begins and ends."""
    for top in (at, at - 1):
        if 0 <= top < len(rows) - 1:
            joined = two_row_header(rows[top], rows[top + 1])
            if joined:
                return joined, top, top + 1
    return rows[at], at, at


def side_by_side(table: Table) -> list[Table]:
    """Return a table for each game that stands across this one, without any summary beside them.

    An empty column may part two games, or a game from a summary; or it may only be spacing.
    """
    blocks = _blocks(table)
    if len(blocks) < 2 or table.header is NO_HEADER:
        return [table]
    main = max(blocks, key=_likeness_to_scores)
    games = [block for block in blocks if _numbers_its_rounds(block)]
    if main not in games:
        games = [main]
    others = [block for block in blocks if block not in games]
    summaries = []
    for block in others:
        kept = [column for game in games for column in game]
        if _can_stand_alone(kept) and _is_summary(block, kept):
            summaries.append(block)
        else:
            games[0] = games[0] + block
    if len(games) == 1 and not summaries:
        return [table]
    first, *later = (table.only({column.at for column in game}) for game in games)
    first = replace(first, around=[*table.around, *map(_summary_name, summaries)])
    return [first] + [replace(each, around=()) for each in later]


def _blocks(table: Table) -> list[_Block]:
    sample = [row for row in table.rows[:SAMPLE] if not repeats_header(row, table.header)]
    blocks: list[_Block] = []
    for column in table.columns_of(sample):
        if not blocks or column.at > blocks[-1][-1].at + 1:
            blocks.append([])
        blocks[-1].append(column)
    return blocks


def _summary_name(block: _Block) -> str:
    where = f"column {letters(block[0].at)}"
    if len(block) > 1:
        where += f" to column {letters(block[-1].at)}"
    return f"what stands aside in {where}"


def _numbers_its_rounds(block: _Block) -> bool:
    """Return whether a block has a column of rounds, and room for two players."""
    return len(block) > 2 and any(column.meaning == Meaning.ROUND for column in block)


def _likeness_to_scores(block: _Block) -> tuple[bool, int]:
    """Return whether a block's rows are numbered or dated, and how many figures it has."""
    headed = (column for column in block if column.heading)
    is_ordered = any(c.meaning in (Meaning.ROUND, Meaning.DATE) or c.counts_up for c in headed)
    figures = sum(is_figure(cell) for column in block for cell in column.cells)
    return is_ordered, figures


def _can_stand_alone(columns: list[Column]) -> bool:
    """Return whether these columns could hold a game's scores with no others."""
    table_cards = [name for name, field in result_fields().items() if field.enders_only]
    not_scores = (Meaning.ROUND, Meaning.GAME, *table_cards)
    scores = [c for c in columns if c.holds_figures and c.meaning not in not_scores]
    if len(scores) != 1:
        return len(scores) > 1
    has_players = any(c.holds_names and len(c.filled) >= _SHORTEST_LONG_TABLE for c in columns)
    return has_players or scores[0].meaning in (Meaning.POINTS, Meaning.TOTAL)


def _is_summary(block: _Block, main: list[Column]) -> bool:
    """Return whether a block has no headings, the table's own again, or labels of its own."""
    if not any(column.heading for column in block):
        return True
    figures = [column for column in block if column.holds_figures]
    first = block[0]
    has_labels = figures and first not in figures and first.filled
    if has_labels and first.meaning in (None, Meaning.PLAYER, Meaning.TOTAL):
        return True
    taken = {""} | {column.heading.casefold() for column in main}
    return any(column.heading.casefold() in taken for column in figures)
