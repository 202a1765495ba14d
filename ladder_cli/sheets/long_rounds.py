"""A long sheet's rounds as logs: the cards are read, and the points beside them kept."""

import re
from collections.abc import Mapping

from ladder_cli.engine.fields import Field
from ladder_cli.errors import InputError, errors_at, option
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Log, Night
from ladder_cli.match.names import find_player, match_player
from ladder_cli.match.recording import WrongPointsError, record_round
from ladder_cli.match.said import Said
from ladder_cli.sheets import values
from ladder_cli.sheets.account import Account
from ladder_cli.sheets.blocks import NoScores
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.columns import Column, is_round
from ladder_cli.sheets.headings import result_fields
from ladder_cli.sheets.long import Long
from ladder_cli.sheets.long_rows import Rounds, Seats, sort_rows
from ladder_cli.sheets.night import Margins, TotalsBeside, new_night, note_numbering
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.words import NO, YES, read_yes


def read_long(long: Long, options: SheetOptions, account: Account) -> list[Log]:
    reader = _Reader(long, options, account)
    games = sort_rows(long, options.players, account)
    if not games or not games[0].by_number or _is_standings(long, games):
        raise NoScores.under(long.block.header.cells)
    return [reader.log(game) for game in games]


def _is_standings(long: Long, games: list[Rounds]) -> bool:
    """One figure for each name is a round only if the game could give it."""
    if long.rounds or len(games) > 1 or len(games[0].by_number) > 1 or not long.points:
        return False
    scores = [number for number in long.points.numbers if number is not None]
    return long.points.meaning != "points" or not is_round(scores, long.possible)


def _cell(row: Row, column: Column | None) -> str:
    return row.cell(column.at) if column else ""


class _Reader:
    def __init__(self, long: Long, options: SheetOptions, account: Account) -> None:
        self.long, self.options, self.account = long, options, account
        self.table = long.block.table
        self.margins = Margins(long.dates, long.notes, long.block.rows)
        self.beside = TotalsBeside()

    def log(self, game: Rounds) -> Log:
        long, rounds = self.long, dict(sorted(game.by_number.items()))
        rows = [row for seats in rounds.values() for row in seats.values()]
        # Seats go by the earliest round, so that the order of the rounds does not matter.
        seated = dict.fromkeys(player for seats in rounds.values() for player in seats)
        log = new_night(seated, rows, long.game_names, long.rules, self.options)
        for name, row in game.totals.items():
            if (total := self._points(row, name)) is not None:
                log.stated_totals[find_player(name, log.players)] = total
        self._check_game_has(log, rows)
        self.beside.next_game()
        numbers = []
        for number, seats in rounds.items():
            draft = self._draft(log, seats)
            if draft.result or draft.points:
                margin = self.margins.of(list(seats.values()))
                _record(log, draft.said()._replace(margin=margin))
                numbers.append(number)
                self._check_totals(log, seats, log.rounds[-1].scores)
        note_numbering(numbers, self.account)
        return log

    def _points(self, row: Row, player: str) -> int | None:
        column = self.long.points
        if column is None or values.is_blank(cell := row.cell(column.at)):
            return None
        if (points := values.number_in(cell)) is not None:
            return points
        with errors_at(self.table.cell_name(row, column.at), player):
            return values.read_cell_points(cell)

    def _check_totals(self, log: Log, seats: Seats, scores: Mapping[str, int]) -> None:
        if totals := self.long.totals:
            for player, row in seats.items():
                stated, where = (
                    values.number_in(row.cell(totals.at)),
                    self.table.cell_name(row, totals.at),
                )
                self.beside.check(log, player, scores.get(player, 0), stated, where)

    def _check_game_has(self, log: Log, rows: list[Row]) -> None:
        known, hand = [field.name for field in log.game.result_fields], log.game.hand_field
        scoring = (self.long.points, self.long.cards.get(hand.name) if hand else None)
        scored = any(_cell(row, column) for row in rows for column in scoring)
        for name, column in self.long.cards.items():
            # Beside points or hands, a column of winners is only a remark.
            if name not in known and not (result_fields()[name].scope == "one" and scored):
                for row in filter(lambda row: row.cell(column.at), rows):
                    fix = f"Give the game with {option('game')}."
                    error = InputError(f"{log.game.title} has no {name}. {fix}")
                    raise error.at(self.table.cell_name(row, column.at))

    def _draft(self, log: Log, seats: Seats) -> Draft:
        draft = Draft(log)
        typed = {player: _cell(row, self.long.points) for player, row in seats.items()}
        draft.seated = [p for p, cell in typed.items() if not cell or not values.is_blank(cell)]
        for field in log.game.result_fields:
            if column := self.long.cards.get(field.name):
                self._read_field(draft, field, column, seats)
        for player, row in seats.items():
            if (points := self._points(row, player)) is not None:
                draft.points[player] = points
        return draft

    def _read_field(self, draft: Draft, field: Field, column: Column, seats: Seats) -> None:
        named: list[str] = []
        for player, row in seats.items():
            if values.is_blank(cell := row.cell(column.at)):
                continue
            with errors_at(self.table.cell_name(row, column.at)):
                if field.names_players:
                    named = list(dict.fromkeys([*named, *_named(cell, player, draft.log)]))
                    draft.set_named(field, named)
                else:
                    _set_cards(draft, field, player, cell)
        if field.names_players and not named:
            draft.result.pop(field.key, None)


def _record(log: Night, said: Said) -> None:
    """Wrong points beside cards are the sheet's fault, and the cards are scored."""
    try:
        record_round(log, said)
    except WrongPointsError as error:
        log.sheet_faults.append(error)
        _record(log, said._replace(points=[p for p in said.points if p[0] != error.player]))


def _named(cell: str, player: str, log: Log) -> list[str]:
    """A yes names the row's own player. A name will also do."""
    other = None if cell.casefold() in YES | NO else match_player(cell, log.players)
    return [other or player] if other or read_yes(cell) else []


def _set_cards(draft: Draft, field: Field, player: str, cell: str) -> None:
    typed = re.sub(r"^(\d+)[.,]0+$", r"\1", cell)  # a bare rank that was saved as 5.0
    if field.scope == "player":
        draft.set_cards(field, player, typed)
        return
    earlier = draft.result.get(field.key)
    draft.set_cards(field, None, typed)
    if earlier not in (None, draft.result[field.key]):
        raise InputError(f"the {field.name} is {earlier} earlier in this round.")
