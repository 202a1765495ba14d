"""Guesses at the rows that hold no scores: remarks, repeated headers and the titles of games."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ladder_cli.sheets import values
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.columns import is_prose
from ladder_cli.sheets.dates import is_date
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
    """Return whether a row begins with `# `. One that holds points is never a comment."""
    return row.cells[0].startswith("# ") and not any(map(values.is_figure, row.cells[1:]))


def with_asides_left_out(layout: Layout) -> Layout:
    """Return the layout without the rows that hold no scores, and with where games begin."""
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
    if layout.shape is Shape.LONG:
        has_player = bool(row.cell(layout.column(Role.PLAYER)))
        return not has_player or _is_comment(row) or len(_not_blank(row.cells)) == 1
    in_place_of_points = _not_blank(map(row.cell, layout.columns(Role.POINTS)))
    if layout.shape is Shape.PLAYER_ROWS:
        name = row.cell(layout.column(Role.PLAYER))
        if meaning(name) in (Meaning.DATE, Meaning.NOTE):
            return False
        return bool(in_place_of_points) or _is_title(row)
    said = _not_blank(row.cells)
    date = row.cell(layout.column(Role.DATE))
    if said == [date] and is_date(date):
        return False  # it dates the next round
    if any(map(_is_mistyped_number, in_place_of_points)):
        return False  # it must be refused
    if values.round_number(row.cell(layout.column(Role.ROUND))) is None:
        return bool(said)
    # A numbered row is a round to come, unless it has a note, or one word such as "misdeal".
    if in_place_of_points:
        return len(in_place_of_points) == 1
    return any(row.cell(at) for at in layout.columns(Role.NOTE))


def _not_blank(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if not values.is_blank(cell)]


def _is_mistyped_number(cell: str) -> bool:
    """Return whether a cell is a number but for one letter, as `4o` is."""
    return re.fullmatch(r"(?i)[-+]?(\d+[a-z]\d*|[a-z]\d+)", cell) is not None


def _is_title(row: Row) -> bool:
    """Return whether a row has only its first cell, and that is no name."""
    if len(row.cells) != 1:
        return False
    (text,) = row.cells
    return says_game_number(text) or not any(map(str.isalpha, text)) or is_prose(text)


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
    is_after_totals = above is not None and Meaning.TOTAL in map(meaning, above.cells)
    return is_after_totals and repeats_header(row, layout.table.header)
