"""What the caller has told us, as it applies to one table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ladder_cli.errors import InputError, nearest, option, quote
from ladder_cli.match.names import match_player
from ladder_cli.sheets.cells import Sheet, letters
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.tables import Table
from ladder_cli.words import some_of


class NoScores(InputError):
    """A table of something else, which a workbook or a sheet may hold beside its scores."""


@dataclass(frozen=True)
class Told:
    """The caller's options, and the roles that they give one table's columns."""

    options: SheetOptions
    roles: dict[int, Role]  # by column

    def columns(self, role: Role) -> list[int]:
        return [at for at, its in self.roles.items() if its is role]

    def is_player(self, name: str) -> bool:
        return match_player(name, self.options.players or ()) is not None


def check_skipped_lines(sheets: Sequence[Sheet], options: SheetOptions) -> None:
    """Refuse to skip a line that is past the end of every sheet."""
    last = max((sheet.rows[-1].line for sheet in sheets if sheet.rows), default=0)
    for lines in options.skipped_lines:
        if lines and lines[0] > last > 0:
            raise InputError(f"there is no line {lines[0]} to skip; the last is {last}.")


def without_skipped_lines(sheet: Sheet, options: SheetOptions) -> Sheet:
    if not options.skipped_lines:
        return sheet
    skipped = options.skipped_lines
    rows = [row for row in sheet.rows if not any(row.line in lines for lines in skipped)]
    return replace(sheet, rows=rows)


def told_about(table: Table, options: SheetOptions) -> Told:
    """Return the roles that the options give a table. One that lacks a column is not meant."""
    roles: dict[int, Role] = {}
    for role, name in options.columns:
        columns = columns_called(name, table)
        if not columns and role is not Role.SKIP:
            raise NoScores(no_such_column(name, table))
        for at in columns:
            if roles.setdefault(at, role) is not role:
                raise InputError(f"{table.column_name(at)} cannot be both {roles[at]} and {role}.")
    told = Told(options, roles)
    _check_roles(told)
    return told


def _check_roles(told: Told) -> None:
    players = told.columns(Role.PLAYER)
    if len(players) > 1 and len(told.columns(Role.POINTS)) != len(players):
        raise InputError("several columns of players need a column of points for each.")
    for role in (Role.ROUND, Role.DATE):
        if len(told.columns(role)) > 1:
            raise InputError(f"only one column can give the {role}.")


def columns_called(name: str, table: Table) -> list[int]:
    """Return the columns with this heading; or else the one that is `C` or `column C`."""
    letter = name.upper().removeprefix("COLUMN ")
    return table.headed(name) or [at for at in range(table.width) if letters(at) == letter]


def no_such_column(name: str, table: Table) -> str:
    """Return the message for a column that the table lacks, with the nearest or the choices."""
    problem = f"no column is called {quote(name)}."
    headings = [cell for cell in table.header.cells if cell]
    if guess := nearest(name, headings, cutoff=0.6):
        return f"{problem} Did you mean {quote(guess)}?"
    choices = f"A to {letters(table.width - 1)}"
    if headings:
        choices = f"{some_of(map(quote, headings))}; or {choices}"
    return f"{problem} Choose from {choices}."


def not_on_sheet(player: str) -> str:
    return f"{option('players')} names {quote(player)}, who is not on the sheet."
