"""Finds the tables on a sheet, one below another or side by side."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, zip_longest

from ladder_cli.errors import quote
from ladder_cli.match.names import name_key
from ladder_cli.sheets.cells import Row, Sheet, letters
from ladder_cli.sheets.columns import SAMPLE, Column
from ladder_cli.sheets.headers import find_header, next_header, repeats, two_row_header
from ladder_cli.sheets.values import is_figure
from ladder_cli.sheets.vocabulary import Meaning, result_fields

NO_HEADER = Row(0, [])


@dataclass(frozen=True)
class Region:
    """A header and the rows below it. Cells that are not its own are left empty."""

    sheet: Sheet
    header: Row
    rows: Sequence[Row]
    around: Sequence[str] = ()  # what stands above it or beside it, as a person would name it

    def columns_of(self, rows: Sequence[Row]) -> list[Column]:
        """Return the columns that have a heading or any text, as these rows fill them."""
        by_column = zip_longest(self.header.cells, *(row.cells for row in rows), fillvalue="")
        every = (Column(at, heading, cells) for at, (heading, *cells) in enumerate(by_column))
        return [column for column in every if column.heading or any(column.cells)]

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
        heading = self.header.cell(at)
        if len(self.headed(heading)) == 1:
            return f"the column {quote(heading)}"
        return f"column {letters(at)}"

    def column_option(self, at: int) -> str:
        """Return what picks out a column in an option: its heading, or else its letter."""
        heading = self.header.cell(at)
        if len(self.headed(heading)) == 1 and heading.isprintable():
            return heading
        return f"column {letters(at)}" if self.headed(letters(at)) else letters(at)

    def only(self, kept: Set[int]) -> "Region":
        def blanked(row: Row) -> Row:
            return Row(row.line, [cell if at in kept else "" for at, cell in enumerate(row.cells)])

        rows = [row for row in map(blanked, self.rows) if any(row.cells)]
        return replace(self, header=blanked(self.header), rows=rows)


def row_name(sheet: Sheet, row: Row) -> str:
    """Return a row's number and its first words."""
    return f"{sheet.line_name(row.line)} ({quote(next(filter(None, row.cells), ''))})"


def stacked_tables(sheet: Sheet, headings: Set[str]) -> Iterator[Region]:
    """Yield the tables from top to bottom. A row with the most of these `headings` is a header."""
    rows = sheet.rows
    start = find_header(rows, headings)
    if start is None:
        yield Region(sheet, NO_HEADER, rows)
        return
    header, titles = rows[start], rows[:start]
    for at in (start + 1, start):
        if 0 < at < len(rows) and (merged := two_row_header(rows[at - 1], rows[at])):
            header, titles, start = merged, rows[: at - 1], at
            break
    around = [row_name(sheet, title) for title in titles]
    while True:
        end = next_header(rows, start, header)
        yield Region(sheet, header, rows[start + 1 : end], around)
        if end == len(rows):
            return
        start, header, around = end, rows[end], []


def side_by_side(table: Region) -> list[Region]:
    """Return the games across a table. Empty columns part it from a summary, or only space it."""
    sample = [row for row in table.rows[:SAMPLE] if not repeats(row, table.header)]
    columns = table.columns_of(sample)
    runs = groupby(enumerate(columns), key=lambda pair: pair[1].at - pair[0])
    parts = [[column for _, column in run] for _, run in runs]
    if len(parts) < 2 or table.header is NO_HEADER:
        return [table]
    main = max(parts, key=_weight)
    games = [part for part in parts if _numbers_its_rounds(part)]
    if main not in games:
        games = [main]
    aside = []
    for part in [part for part in parts if part not in games]:
        kept = [column for game in games for column in game]
        if _can_stand_alone(kept) and _is_summary(part, kept):
            aside.append(part)
        else:
            games[0] = games[0] + part
    if len(games) == 1 and not aside:
        return [table]
    first, *others = (table.only({column.at for column in game}) for game in games)
    first = replace(first, around=[*table.around, *map(_aside_name, aside)])
    return [first, *(replace(other, around=()) for other in others)]


def _aside_name(part: list[Column]) -> str:
    ends = dict.fromkeys(f"column {letters(column.at)}" for column in (part[0], part[-1]))
    return f"what stands aside in {' to '.join(ends)}"


def _numbers_its_rounds(part: list[Column]) -> bool:
    return len(part) > 2 and any(column.meaning == Meaning.ROUND for column in part)


def _weight(part: list[Column]) -> tuple[bool, int]:
    """Return how likely a part is to be the scores: it is in order, and has many numbers."""
    is_ordered = any(
        c.meaning in (Meaning.ROUND, Meaning.DATE) or c.counts_up for c in part if c.heading
    )
    return is_ordered, sum(sum(map(is_figure, column.cells)) for column in part)


def _can_stand_alone(columns: list[Column]) -> bool:
    table_cards = [name for name, field in result_fields().items() if field.enders_only]
    meanings = [column.meaning for column in columns if column.holds_figures]
    scores = [word for word in meanings if word not in (Meaning.ROUND, Meaning.GAME, *table_cards)]
    is_long = bool(scores) and any(c.holds_names and len(c.filled) > 3 for c in columns)
    return is_long or len(scores) > 1 or Meaning.POINTS in scores or Meaning.TOTAL in scores


def _is_summary(part: list[Column], main: list[Column]) -> bool:
    """Return whether a part has no headings, the table's own again, or labels of its own."""
    if not any(column.heading for column in part):
        return True
    figures = [column for column in part if column.holds_figures]
    first = part[0]
    if figures and first not in figures and first.filled:
        return first.meaning in (None, Meaning.PLAYER, Meaning.TOTAL) or _borrows_headings(
            figures, main
        )
    return _borrows_headings(figures, main)


def _borrows_headings(figures: list[Column], main: list[Column]) -> bool:
    taken = {"", *(column.heading.casefold() for column in main)}
    return any(column.heading.casefold() in taken for column in figures)
