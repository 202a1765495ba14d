"""A guess for a game whose rounds are only won or lost: a tick stands for the win."""

from dataclasses import replace

from ladder_cli.engine.referee import PossiblePoints
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.columns import Column
from ladder_cli.sheets.tables import Table
from ladder_cli.words import NO, YES

_WON_MARKS = YES | {"w", "won", "win", "★", "*"}
_LOST_MARKS = NO | {"l", "lost", "✗", ""}
_MARKS = _WON_MARKS | _LOST_MARKS


def with_ticks_as_points(table: Table, possible: PossiblePoints) -> Table | None:
    """Return the table with 1 and 0 in its columns of ticks; or None, if that makes no sense."""
    if 1 not in possible.winner or possible.has(2):
        return None
    ticked = [column.at for column in table.columns_of(table.rows) if _holds_ticks(column)]
    if not ticked:
        return None
    return replace(table, rows=[_as_points(row, ticked) for row in table.rows])


def _holds_ticks(column: Column) -> bool:
    if not column.heading or column.meaning:
        return False
    return not column.filled or column.holds_mostly(lambda cell: cell.casefold() in _MARKS)


def _as_points(row: Row, ticked: list[int]) -> Row:
    """Return a row with 1 for each win and 0 for each loss, if anyone won in it."""
    width = max(len(row.cells), ticked[-1] + 1)
    cells = [row.cell(at) for at in range(width)]
    if any(cells[at].casefold() in _WON_MARKS for at in ticked):
        for at in ticked:
            word = cells[at].casefold()
            if word in _MARKS:
                cells[at] = "1" if word in _WON_MARKS else "0"
    return Row(row.line, cells)
