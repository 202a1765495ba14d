"""The one reader: from a layout and its tally to a night for each game. It guesses nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ladder_cli.engine.house_rules import read_pairs
from ladder_cli.errors import IllegalError, InputError, LadderError, errors_at, option, quote
from ladder_cli.games import find_game
from ladder_cli.match.audit import audit
from ladder_cli.match.doubts.check import find_doubts
from ladder_cli.match.doubts.doubt import Code, Doubt
from ladder_cli.match.entries import Scores
from ladder_cli.match.names import match_player, read_name, read_players
from ladder_cli.match.reading import check_game, check_length
from ladder_cli.match.recording import WrongPointsError, record_round
from ladder_cli.match.said import Said
from ladder_cli.match.sheet_night import SheetNight
from ladder_cli.sheets import values
from ladder_cli.sheets.arithmetic import points_from_totals
from ladder_cli.sheets.cells import NoValue, Row
from ladder_cli.sheets.dates_and_notes import DatesAndNotes
from ladder_cli.sheets.layout import Layout, Part, Shape
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.sheets.results import Results
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.sums import Sums, add_up
from ladder_cli.sheets.tally import Tally, rounds_in
from ladder_cli.sheets.written import Written, shown_name
from ladder_cli.sheets.wrong_totals import StatedTotals, TotalsBeside, WrongTotal, wrong_totals


@dataclass
class ReadGame:
    log: SheetNight
    rounds: list[Written] = field(default_factory=list)  # where each of the log's rounds is

    @cached_property
    def doubts(self) -> list[Doubt]:
        return find_doubts(audit(self.log))

    def add_doubt(self, doubt: Doubt) -> None:
        self.doubts.append(doubt)
        self.log.sheet_doubts.append(doubt)


class Reading(NamedTuple):
    """One table, as it was read."""

    layout: Layout
    games: list[ReadGame]
    fits: bool  # whether the game can give most of its rounds

    @property
    def is_doubtful(self) -> bool:
        return any(game.doubts for game in self.games)


def read_nights(layout: Layout, games: Tally, options: SheetOptions) -> list[ReadGame]:
    games = [game for game in games if any(layout.is_round(each.part) for each in game)] or [[]]
    reader = _Reader(layout, options, is_one_game=len(games) == 1)
    read = [reader.read(game) for game in games]
    sums = Sums()
    for at, (game, each) in enumerate(zip(games, read, strict=True)):
        following = add_up(_scores(read[at + 1].log)) if read[at + 1 :] else {}
        stated = reader.stated_totals(game, each)
        if stated or len(games) > 1:
            for wrong in wrong_totals(_scores(each.log), stated, sums, following):
                _note_wrong_total(each.log, wrong)
    return read


def _scores(log: SheetNight) -> list[Scores]:
    return [entry.scores for entry in log.rounds]


def _note_wrong_total(log: SheetNight, wrong: WrongTotal) -> None:
    log.sheet_faults.append(IllegalError(wrong.message, (wrong.where,)))
    message = f"In {wrong.where}, {wrong.message}"
    log.sheet_doubts.append(Doubt(Code.WRONG_TOTAL, message, players=[wrong.player]))


def check_nothing_spilt(layout: Layout, options: SheetOptions) -> None:
    """Refuse cells past the last heading, since an unquoted comma pushes every later cell on."""
    table = layout.table
    last = len(table.header.cells) - 1
    if table.sheet.tab is not None or last < 0 or layout.roles.get(last) is Role.NOTE:
        return
    for row in layout.rows:
        is_remark = values.is_word(row.cell(last + 1)) and not layout.columns(Role.CARDS)
        if row.cell(last + 1) and not is_remark and not options.columns:
            raise _under_no_heading(layout, row, last + 1)


def _under_no_heading(layout: Layout, row: Row, at: int) -> InputError:
    sheet = layout.table.sheet
    fix = f"Give it one, or leave it out with {Part(column=at).skip_option(layout.table)}."
    if sheet.tab is None:
        fix += " A cell that holds the delimiter needs double quotes."
    error = InputError(f"{quote(row.cell(at))} is in a column with no heading. {fix}")
    return error.at(sheet.cell_name(row.line, at))


class _Reader:
    def __init__(self, layout: Layout, options: SheetOptions, *, is_one_game: bool) -> None:
        self.layout, self.options, self.is_one_game = layout, options, is_one_game
        self.sheet = layout.table.sheet
        self.dates_and_notes = DatesAndNotes(layout)
        self.beside = TotalsBeside()
        self.players: dict[str, str] = {}  # each name on the table, as the night spells it

    def read(self, game: list[Written]) -> ReadGame:
        (rounds,) = rounds_in([game], self.layout)
        check_length(len(rounds))
        self._check_numbers(rounds)
        log = self._new_night(rounds)
        read = ReadGame(log)
        results = Results(self.layout, log) if self.layout.columns(Role.CARDS) else None
        numbers = map(self._numbers, rounds)
        every_points = points_from_totals(numbers) if self.layout.is_running else numbers
        has_totals_beside = self.layout.totals_beside or self.layout.columns(Role.TOTAL)
        zero_sat_out = self.layout.zero_sat_out and not log.referee().possible_points().has(0)
        self.beside.next_game()
        for written, points in zip(rounds, every_points, strict=True):
            if zero_sat_out and not all(points.values()):
                points = {player: each for player, each in points.items() if each}
            said = Said(list(points.items()), date_and_note=self.dates_and_notes.of(written))
            if results:
                said = results.with_result(said, self._seats(written))
            if points or said.cards or said.named:
                self._record(log, said, written)
                read.rounds.append(written)
                if has_totals_beside:
                    self._check_totals_beside(log, written)
        return read

    def _check_numbers(self, rounds: list[Written]) -> None:
        """Refuse a second round of one number, unless it is the first all over again."""
        first: dict[int | None, Written] = {}
        for written in rounds:
            earlier = first.setdefault(written.number, written)
            if not written.is_repeat or written.numbers == earlier.numbers != {}:
                continue
            problem = f"round {written.number} appears twice."
            if self.layout.shape is Shape.LONG:
                problem = f"{next(iter(written.cells))} has two rows in round {written.number}."
            fix = (
                f"Renumber it, or leave it out with {written.part.skip_option(self.layout.table)}."
            )
            raise InputError(f"{problem} {fix}").at(written.part.name(self.layout.table))

    def _new_night(self, rounds: list[Written]) -> SheetNight:
        """Return an empty night, of the game and rules that the rows or the caller name."""
        places = {name: cell for each in reversed(rounds) for name, cell in each.cells.items()}
        names: Iterable[str] = dict.fromkeys(name for each in rounds for name in each.cells)
        if self.layout.shape is Shape.PLAYER_COLUMNS:
            # Of several games, a guest is seated only in their own.
            names = [
                n for n in self.layout.player_columns().values() if self.is_one_game or n in places
            ]
            if told := self.options.players:
                names.sort(key=lambda name: told.index(match_player(name, told) or told[0]))
        names = [name for name in names if name not in self.layout.totals_beside]
        self.players = {name: self._player(name, places.get(name)) for name in names}
        if len(names) < 2:
            raise InputError("the sheet names fewer than two players.")
        rows = [row for each in rounds for row in each.rows]
        title = self._only(Role.GAME_NAME, rows)
        game = find_game(title) if title else self.options.game or find_game()
        check_game(game, self.options.game)
        rules = {**self.options.rules, **read_pairs(self._only(Role.RULES, rows).split())}
        return SheetNight(game, read_players(self.players.values()), game.rules(rules))

    def _player(self, name: str, first: tuple[Row, int | None] | None) -> str:
        row, at = first or (self.layout.table.header, 0)
        if self.layout.shape is not Shape.PLAYER_COLUMNS:
            at = self.layout.column(Role.PLAYER)
        elif not shown_name(name):
            raise _under_no_heading(self.layout, row, at or 0)
        else:
            row = self.layout.table.header
        with errors_at(self.sheet.cell_name(row.line, at or 0)):
            if isinstance(name, NoValue):
                raise values.no_value_error(name)
            if not shown_name(name):
                skip = Part((row.line,)).skip_option(self.layout.table)
                raise InputError(f"the row names no player. To leave it out, add {skip}.")
            return read_name(shown_name(name))

    def _only(self, role: Role, rows: Sequence[Row]) -> str:
        """Return the one thing that a game's rows say in the column with this role."""
        if (at := self.layout.column(role)) is None:
            return ""
        cells = {cell.casefold(): cell for row in rows if (cell := row.cell(at))}
        first, *others = list(cells.values()) or [""]
        if others:
            heading = self.layout.table.header.cell(at)
            raise InputError(f"{quote(heading)} is both {quote(first)} and {quote(others[0])}.")
        return first

    def _seats(self, written: Written) -> dict[str, Row]:
        return {self.players[n]: row for n, (row, _) in written.cells.items() if n in self.players}

    def _numbers(self, written: Written) -> Scores:
        """Return a round's numbers by player. Anything else in their place is refused."""
        if len(written.numbers) < len(written.cells):
            for name, (row, at) in written.cells.items():
                is_read = name in written.numbers or values.is_blank(row.cell(at))
                if not is_read and name in self.players and at is not None:
                    error = self._not_points(row.cell(at), written)
                    raise error.at(self.sheet.cell_name(row.line, at), self.players[name])
        return {self.players[n]: each for n, each in written.numbers.items() if n in self.players}

    def _not_points(self, cell: str, written: Written) -> LadderError:
        error = values.why_not_points(cell)
        skip = written.part.skip_option(self.layout.table)
        if not values.has_no_value(cell):
            error.message += f" For someone who sat out, write {values.OUT_WORD}."
        error.message += f" If that is no round, add {skip}."
        return error

    def _record(self, log: SheetNight, said: Said, written: Written) -> None:
        try:
            record_round(log, said)
        except WrongPointsError as error:
            # The sheet is at fault, and the cards are scored.
            log.sheet_faults.append(error)
            points = [(player, each) for player, each in said.points if player != error.player]
            self._record(log, said._replace(points=points), written)
        except InputError as error:
            if len(said.points) > log.game.seats[-1]:
                error.message += f" Say who played, with {option('players')}."
            raise error.at(written.part.name(self.layout.table)) from None

    def _check_totals_beside(self, log: SheetNight, written: Written) -> None:
        cells = {p: written.cells.get(name) for name, p in self.layout.totals_beside.items()}
        if (column := self.layout.column(Role.TOTAL)) is not None:
            cells = {name: (row, column) for name, (row, _) in written.cells.items()}
        for name, cell in cells.items():
            if (player := self.players.get(name)) is None:
                continue
            row, at = cell or (written.rows[0], None)
            points = log.rounds[-1].scores.get(player, 0)
            if problem := self.beside.check(player, points, values.number_in(row.cell(at))):
                where = self.sheet.cell_name(row.line, at or 0)
                _note_wrong_total(log, WrongTotal(where, player, problem))

    def stated_totals(self, game: list[Written], read: ReadGame) -> list[StatedTotals]:
        stated = []
        counted = set(map(id, read.rounds))
        rounds_above = 0
        for written in game if self.layout.totals else ():
            rounds_above += id(written) in counted
            if written.part in self.layout.totals:
                players = {n: match_player(n, read.log.players) for n in written.numbers}
                totals = {p: written.numbers[name] for name, p in players.items() if p}
                stated.append(
                    StatedTotals(written.part.name(self.layout.table), totals, rounds_above)
                )
        return stated
