"""Guesses at the rows that hold no scores: remarks, repeated headers and the titles of games."""

import re
from dataclasses import replace

from ladder_cli.sheets import values
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.headers import repeats_header
from ladder_cli.sheets.layout import Layout, Part, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.tables import Table
from ladder_cli.sheets.vocabulary import (
    Meaning,
    meaning,
    says_game_number,
    says_statistic,
    says_total,
)


def likely_rows(table: Table) -> list[Row]:
    """Return the rows to know the columns by: not remarks, nor those that say they are sums."""
    names = {cell.casefold() for cell in table.header.cells}

    def is_likely(row: Row) -> bool:
        first = row.first_text()
        if values.number_in(first) is not None:
            return True
        if repeats_header(row, table.header) or _is_comment(row):
            return False
        is_summary = meaning(first) == Meaning.TOTAL and first.casefold() not in names
        return not is_summary and row.count_filled() > 1

    return list(filter(is_likely, table.rows))


def _is_comment(row: Row) -> bool:
    """A row that holds points is never one."""
    return row.cells[0].startswith("# ") and not any(map(values.is_figure, row.cells[1:]))


def with_asides_left_out(layout: Layout) -> Layout:
    scored = layout.columns(Role.POINTS)
    asides: dict[Part, str] = {}
    starts = set()
    above = None
    for row in layout.table.rows:
        if not any(values.is_figure(row.cell(at)) for at in scored):
            if repeats_header(row, layout.table.header):
                asides[Part((row.line,))] = "the header again"
            elif _is_aside(row, layout):
                asides[Part((row.line,))] = ""
            if layout.column(Role.ROUND) is None and _begins_game(row, above, layout):
                starts.add(row.line)
        elif _sums_up_a_round(row, layout):
            asides[Part((row.line,))] = ""
        above = row
    return replace(layout.without(asides), game_starts=starts)


def _is_aside(row: Row, layout: Layout) -> bool:
    """Return whether a row with no numbers for points says anything that is then left out."""
    said = [cell for cell in row.cells if not values.is_blank(cell)]
    if layout.shape is Shape.LONG:
        return not row.cell(layout.column(Role.PLAYER)) or _is_comment(row) or len(said) == 1
    if layout.shape is Shape.PLAYER_ROWS:
        is_date_or_note = meaning(row.cell(layout.column(Role.PLAYER))) in (
            Meaning.DATE,
            Meaning.NOTE,
        )
        has_words = any(not values.is_blank(row.cell(at)) for at in layout.columns(Role.POINTS))
        return not is_date_or_note and (has_words or (len(row.cells) == 1 and _is_title(row)))
    if said == [row.cell(layout.column(Role.DATE))] and values.is_date(said[0]):
        return False
    scored = [
        row.cell(at) for at in layout.columns(Role.POINTS) if not values.is_blank(row.cell(at))
    ]
    if any(map(_is_mistyped_number, scored)):
        return False  # it must be refused
    if values.round_number(row.cell(layout.column(Role.ROUND))) is None:
        return bool(said)
    # A numbered row is a round to come, unless it has a note, or one word such as "misdeal".
    return len(scored) == 1 or (
        not scored and any(row.cell(at) for at in layout.columns(Role.NOTE))
    )


def _is_mistyped_number(cell: str) -> bool:
    return re.fullmatch(r"(?i)[-+]?(\d+[a-z]\d*|[a-z]\d+)", cell) is not None


def _is_title(row: Row) -> bool:
    first = row.cells[0]
    return says_game_number(first) or not any(map(str.isalpha, first)) or len(first.split()) > 2


def _sums_up_a_round(row: Row, layout: Layout) -> bool:
    """Return whether a long table's row has no player, and says that it is a sum."""
    if layout.shape is not Shape.LONG or row.cell(layout.column(Role.PLAYER)):
        return False
    return any(says_total(cell) or says_statistic(cell) for cell in row.cells)


def _begins_game(row: Row, above: Row | None, layout: Layout) -> bool:
    """Return whether a row says `Game 2`, or repeats the header below a row of totals."""
    said = [cell for cell in row.cells if cell]
    if len(said) == 1:
        return says_game_number(said[0])
    is_after_totals = above is not None and any(
        meaning(cell) == Meaning.TOTAL for cell in above.cells
    )
    return is_after_totals and repeats_header(row, layout.table.header)
