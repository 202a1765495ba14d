"""The one reader: from a layout and its tally to a night for each game. It guesses nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from ladder_cli.engine.rules import read_pairs
from ladder_cli.errors import IllegalError, InputError, LadderError, errors_at, option, quote
from ladder_cli.games import find_game
from ladder_cli.match.audit import audit
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Code, Doubt, Scores, SheetNight
from ladder_cli.match.names import match_player, read_name, read_players
from ladder_cli.match.reading import check_game, check_length
from ladder_cli.match.recording import TypedRound, WrongPointsError, record_round
from ladder_cli.sheets import values
from ladder_cli.sheets.arithmetic import points_from_totals
from ladder_cli.sheets.cells import NoValue, Row
from ladder_cli.sheets.dates_and_notes import DatesAndNotes
from ladder_cli.sheets.headings import under_no_heading
from ladder_cli.sheets.layout import Layout, Part, Shape
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.sheets.results import Results
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.sums import Sums, add_up
from ladder_cli.sheets.tally import Tally, rounds_in
from ladder_cli.sheets.written import Cell, Written, shown_name
from ladder_cli.sheets.wrong_totals import StatedTotals, TotalsBeside, WrongTotal, wrong_totals


@dataclass
class ReadGame:
    """One game of a table, as it was read."""

    log: SheetNight
    rounds: list[Written]  # where each of the log's rounds is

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
    """Return a night for each game, with any wrong totals noted. A blank table is one night."""
    games = [game for game in games if any(layout.is_round(each.part) for each in game)]
    if not games:
        games = [[]]
    reader = _Reader(layout, options, is_one_game=len(games) == 1)
    nights = [reader.read(game) for game in games]
    _check_rows_of_totals(layout, games, nights)
    return nights


def _check_rows_of_totals(layout: Layout, games: Tally, nights: list[ReadGame]) -> None:
    if not layout.totals:
        return
    sums = Sums()
    for game, night, following in zip_longest(games, nights, nights[1:]):
        next_totals = add_up(_scores(following.log)) if following else {}
        stated = _stated_totals(layout, game, night)
        for wrong in wrong_totals(_scores(night.log), stated, sums, next_totals):
            _note_wrong_total(night.log, wrong)


def _stated_totals(layout: Layout, game: list[Written], night: ReadGame) -> list[StatedTotals]:
    """Return a game's rows of totals, with the names as its night spells them."""
    stated = []
    counted = set(map(id, night.rounds))
    rounds_above = 0
    for written in game:
        if id(written) in counted:
            rounds_above += 1
        if written.part not in layout.totals:
            continue
        totals = {}
        for name, total in written.numbers.items():
            if player := match_player(name, night.log.players):
                totals[player] = total
        stated.append(StatedTotals(written.part.name(layout.table), totals, rounds_above))
    return stated


def _scores(log: SheetNight) -> list[Scores]:
    return [entry.scores for entry in log.rounds]


def _note_wrong_total(log: SheetNight, wrong: WrongTotal) -> None:
    log.sheet_faults.append(IllegalError(wrong.message, (wrong.where,)))
    message = f"In {wrong.where}, {wrong.message}"
    log.sheet_doubts.append(Doubt(Code.WRONG_TOTAL, message, players=[wrong.player]))


class _Reader:
    """Records a table's games, one after another."""

    def __init__(self, layout: Layout, options: SheetOptions, *, is_one_game: bool) -> None:
        self.layout = layout
        self.options = options
        self.is_one_game = is_one_game
        self.sheet = layout.table.sheet
        self.dates_and_notes = DatesAndNotes(layout)
        self.beside = TotalsBeside()
        self.players: dict[str, str] = {}  # each name on the table, as the night spells it

    def read(self, game: list[Written]) -> ReadGame:
        (rounds,) = rounds_in([game], self.layout)
        check_length(len(rounds))
        self._check_repeats(rounds)
        log = self._new_night(rounds)
        recorded = []
        results = Results(self.layout, log) if self.layout.columns(Role.CARDS) else None
        every_points: Iterable[Scores] = map(self._numbers, rounds)
        if self.layout.is_running:
            every_points = points_from_totals(every_points)
        has_totals_beside = self.layout.totals_beside or self.layout.columns(Role.TOTAL)
        zero_sat_out = self.layout.zero_sat_out and not log.referee().possible_points().has(0)
        self.beside.next_game()
        for written, points in zip(rounds, every_points, strict=True):
            if zero_sat_out and not all(points.values()):
                points = {player: each for player, each in points.items() if each}
            typed_round = TypedRound(
                list(points.items()), date_and_note=self.dates_and_notes.of(written)
            )
            if results:
                typed_round = results.with_result(typed_round, self._seats(written))
            if points or typed_round.cards or typed_round.named:
                self._record(log, typed_round, written)
                recorded.append(written)
                if has_totals_beside:
                    self._check_totals_beside(log, written)
        return ReadGame(log, recorded)

    def _check_repeats(self, rounds: list[Written]) -> None:
        """Refuse a second round of one number, unless it is the first all over again."""
        first: dict[int | None, Written] = {}
        for written in rounds:
            earlier = first.setdefault(written.number, written)
            if not written.is_repeat:
                continue
            if written.numbers and written.numbers == earlier.numbers:
                continue
            problem = f"round {written.number} appears twice."
            if self.layout.shape is Shape.LONG:
                problem = f"{next(iter(written.cells))} has two rows in round {written.number}."
            skip = written.part.skip_option(self.layout.table)
            fix = f"Renumber it, or leave it out with {skip}."
            raise InputError(f"{problem} {fix}").at(written.part.name(self.layout.table))

    def _new_night(self, rounds: list[Written]) -> SheetNight:
        """Return an empty night, of the game and rules that the rows or the caller name."""
        self.players = self._read_players(rounds)
        rows = [row for each in rounds for row in each.rows]
        if title := self._only_text(Role.GAME_NAME, rows):
            game = find_game(title)
        else:
            game = self.options.game or find_game()
        check_game(game, self.options.game)
        own_rules = read_pairs(self._only_text(Role.RULES, rows).split())
        rules = {**self.options.rules, **own_rules}
        return SheetNight(game, read_players(self.players.values()), game.rules(rules))

    def _read_players(self, rounds: list[Written]) -> dict[str, str]:
        """Return the player for each name in a game, in the order of their seats."""
        first_cells: dict[str, Cell] = {}
        for written in rounds:
            for name, cell in written.cells.items():
                first_cells.setdefault(name, cell)
        names = list(first_cells)
        if self.layout.shape is Shape.PLAYER_COLUMNS:
            names = list(self.layout.player_columns().values())
            if not self.is_one_game:  # a guest is seated only in their own
                names = [name for name in names if name in first_cells]
            if told := self.options.players:
                names.sort(key=lambda name: told.index(match_player(name, told) or told[0]))
        names = [name for name in names if name not in self.layout.totals_beside]
        players = {name: self._read_player(name, first_cells.get(name)) for name in names}
        if len(players) < 2:
            raise InputError("the sheet names fewer than two players.")
        return players

    def _read_player(self, name: str, first_cell: Cell | None) -> str:
        """Return a name as the night spells it, or refuse it and say where it is written."""
        row, at = first_cell or (self.layout.table.header, 0)
        if self.layout.shape is not Shape.PLAYER_COLUMNS:
            at = self.layout.column(Role.PLAYER)
        elif not shown_name(name):
            raise under_no_heading(self.layout, row, at or 0)
        else:
            row = self.layout.table.header
        with errors_at(self.sheet.cell_name(row.line, at or 0)):
            if isinstance(name, NoValue):
                raise values.no_value_error(name)
            if not shown_name(name):
                skip = Part((row.line,)).skip_option(self.layout.table)
                raise InputError(f"the row names no player. To leave it out, add {skip}.")
            return read_name(shown_name(name))

    def _only_text(self, role: Role, rows: Sequence[Row]) -> str:
        """Return the one thing that a game's rows say in the column with this role."""
        at = self.layout.column(role)
        if at is None:
            return ""
        cells = (row.cell(at) for row in rows)
        spellings = {cell.casefold(): cell for cell in cells if cell}
        texts = list(spellings.values())
        if len(texts) > 1:
            heading = self.layout.table.header.cell(at)
            raise InputError(f"{quote(heading)} is both {quote(texts[0])} and {quote(texts[1])}.")
        return texts[0] if texts else ""

    def _seats(self, written: Written) -> dict[str, Row]:
        """Return each player's row in a round."""
        seats = {}
        for name, (row, _) in written.cells.items():
            if name in self.players:
                seats[self.players[name]] = row
        return seats

    def _numbers(self, written: Written) -> Scores:
        """Return a round's numbers by player. Anything else in their place is refused."""
        if not written.has_only_numbers:
            for name, (row, at) in written.cells.items():
                is_read = name in written.numbers or values.is_blank(row.cell(at))
                if not is_read and name in self.players and at is not None:
                    error = self._not_points(row.cell(at), written)
                    raise error.at(self.sheet.cell_name(row.line, at), self.players[name])
        players = self.players
        return {players[name]: each for name, each in written.numbers.items() if name in players}

    def _not_points(self, cell: str, written: Written) -> LadderError:
        error = values.why_not_points(cell)
        skip = written.part.skip_option(self.layout.table)
        if not values.has_no_value(cell):
            error.message += f" For someone who sat out, write {values.OUT_WORD}."
        error.message += f" If that is no round, add {skip}."
        return error

    def _record(self, log: SheetNight, typed_round: TypedRound, written: Written) -> None:
        try:
            record_round(log, typed_round)
        except WrongPointsError as error:
            # The sheet is at fault, and the cards are scored.
            log.sheet_faults.append(error)
            points = [
                (player, each) for player, each in typed_round.points if player != error.player
            ]
            self._record(log, typed_round._replace(points=points), written)
        except InputError as error:
            if len(typed_round.points) > log.game.seats[-1]:
                error.message += f" Say who played, with {option('players')}."
            raise error.at(written.part.name(self.layout.table)) from None

    def _check_totals_beside(self, log: SheetNight, written: Written) -> None:
        """Note each total beside the round just recorded that its points do not give."""
        for name, (row, at) in self._cells_of_totals(written).items():
            player = self.players.get(name)
            if player is None:
                continue
            points = log.rounds[-1].scores.get(player, 0)
            stated = values.number_in(row.cell(at))
            if problem := self.beside.check(player, points, stated):
                where = self.sheet.cell_name(row.line, at or 0)
                _note_wrong_total(log, WrongTotal(where, player, problem))

    def _cells_of_totals(self, written: Written) -> dict[str, Cell]:
        """Return where each name's total so far is written in a round."""
        column = self.layout.column(Role.TOTAL)
        if column is not None:
            return {name: (row, column) for name, (row, _) in written.cells.items()}
        empty: Cell = (written.rows[0], None)
        beside = self.layout.totals_beside
        return {name: written.cells.get(total, empty) for total, name in beside.items()}
