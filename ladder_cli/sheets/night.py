"""From the rounds that either layout found to a night's log."""

from collections.abc import Iterable, Mapping, Sequence

from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import read_pairs
from ladder_cli.engine.referee import PossiblePoints
from ladder_cli.errors import IllegalError, InputError, quote
from ladder_cli.games import find_game
from ladder_cli.match.log import Log, Night
from ladder_cli.match.names import read_players
from ladder_cli.match.reading import check_game
from ladder_cli.sheets.account import Account
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.columns import Column
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.sheets.values import has_no_value, is_blank, plain_dates

_DITTO = ('"', "''", "〃", "”", "“", "ditto")


def new_night(
    players: Iterable[str],
    rows: Sequence[Row],
    game_names: Column | None,
    rule_pairs: Column | None,
    options: SheetOptions,
) -> Night:
    """A log with no rounds yet, of the game and rules that these rows or the caller name."""
    if len(names := list(players)) < 2:
        raise InputError("the sheet names fewer than two players.")
    named = _only(game_names, rows)
    game = find_game(named) if named else options.game or find_game()
    check_game(game, options.game)
    rules = {**options.rules, **read_pairs(_only(rule_pairs, rows).split())}
    return Night(game, read_players(names), game.rules(rules))


def _only(column: Column | None, rows: Sequence[Row]) -> str:
    if column is None:
        return ""
    cells = {cell.casefold(): cell for row in rows if (cell := row.cell(column.at))}
    first, *others = list(cells.values()) or [""]
    if others:
        raise InputError(f"the {column.meaning} is both {quote(first)} and {quote(others[0])}.")
    return first


def possible_points(game_names: Column | None, options: SheetOptions) -> PossiblePoints:
    """For judging a layout, before it is known how many played."""
    game: Game = options.game or find_game(game_names.filled[0] if game_names else None)
    return game.referee(game.rules(options.rules), None).possible_points()


class Margins:
    """The dates and notes that stand beside the rounds."""

    def __init__(self, dates: Column | None, notes: Sequence[Column], rows: Sequence[Row]) -> None:
        self._dates, self._notes = dates, notes
        self._plain = plain_dates(row.cell(dates.at) for row in rows) if dates else {}
        self._above: dict[str, str] = {}

    def date(self, row: Row) -> str:
        cell = row.cell(self._dates.at) if self._dates else ""
        return "" if is_blank(cell) or has_no_value(cell) else self._plain.get(cell, cell)

    def note(self, row: Row) -> str:
        cells = (row.cell(column.at) for column in self._notes)
        return "; ".join(cell for cell in cells if cell)

    def of(self, rows: Sequence[Row]) -> dict[str, str]:
        """The keys that one round gets from its rows."""
        dates = [date for row in rows if (date := self.date(row))]
        notes = dict.fromkeys(filter(None, map(self.note, rows)))
        typed = {"date": dates[-1] if dates else "", "note": "; ".join(notes)}
        kept = {k: self._above.get(k, t) if t in _DITTO else t for k, t in typed.items() if t}
        self._above |= kept
        return kept


def note_numbering(numbers: Sequence[int], account: Account) -> None:
    """`numbers` are those that the sheet gives one game's rounds, in order."""
    for expected, number in enumerate(numbers, start=1):
        if number != expected:
            account.remark(f"The sheet's round {number} is counted as round {expected}.")
            break


class TotalsBeside:
    """Checks the running totals that a sheet keeps beside its points."""

    def __init__(self) -> None:
        self._stated: dict[str, int] = {}
        self._carried: Mapping[str, int] = {}
        self._added: dict[str, int] = {}

    def next_game(self) -> None:
        """Totals start again with a game, or go on through a season."""
        self._carried, self._stated, self._added = self._stated, {}, {}

    def check(self, log: Log, player: str, points: int, stated: int | None, where: str) -> None:
        expected = self._stated.get(player, 0) + points
        carried = None if player in self._stated else self._carried.get(player, 0) + points
        added = self._added[player] = self._added.get(player, 0) + points
        if stated not in (None, expected, carried, added):
            fault = f"the total of {player} is {stated}, but the points give {expected}."
            log.sheet_faults.append(IllegalError(fault, (where,)))
        self._stated[player] = expected if stated is None else stated
