"""A grid's rows as games: which are rounds, which are sums, and where a new game begins."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ladder_cli.errors import InputError, errors_at, quote
from ladder_cli.match.log import Log
from ladder_cli.match.reading import check_length
from ladder_cli.match.recording import record_round
from ladder_cli.match.said import Said
from ladder_cli.sheets import values
from ladder_cli.sheets.account import Account
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.columns import is_round
from ladder_cli.sheets.grid import Grid
from ladder_cli.sheets.headings import meaning, says_game_number, says_statistic, says_total
from ladder_cli.sheets.night import Margins, TotalsBeside, new_night, note_numbering
from ladder_cli.sheets.options import SheetOptions

Scores = dict[str, int]


class _Round(NamedTuple):
    number: int  # its own, or that of the round above it
    rows: list[Row]  # its own last, below any that holds just its date
    scores: Scores


@dataclass
class _Game:
    rounds: list[_Round] = field(default_factory=list)
    numbers: set[int] = field(default_factory=set)
    sums: Counter[str] = field(default_factory=Counter)
    since_total: Counter[str] = field(default_factory=Counter)
    latest: Scores = field(default_factory=dict)
    steps_are_rounds: bool = True  # so far, it could be a running tally
    totals: list[tuple[Row, Scores, int]] = field(default_factory=list)  # and the rounds above
    subtotals: list[Row] = field(default_factory=list)

    @property
    def lost_its_first_number(self) -> bool:
        return [each.number for each in self.rounds[:2]] == [0, 2]

    @property
    def is_added_up(self) -> bool:
        return bool(self.rounds and self.totals and self.totals[-1][2] == len(self.rounds))


def read_grid(grid: Grid, options: SheetOptions, account: Account) -> list[Log]:
    reader = _Reader(grid, options, account)
    for row in grid.block.rows:
        reader.read(row)
    return reader.logs()


class _Reader:
    def __init__(self, grid: Grid, options: SheetOptions, account: Account) -> None:
        self.grid, self.options, self.account = grid, options, account
        self.table, self.names = grid.block.table, grid.seating.names
        self.margins = Margins(grid.dates, grid.notes, grid.block.rows)
        self.game = _Game()
        self.games = [self.game]
        self.marks = [column for column in (grid.games, grid.game_names) if column]
        self.mark = [""] * len(self.marks)
        self.marked: dict[tuple[str, ...], _Game] = {}
        self.dated: list[Row] = []
        self.all_sums: Counter[str] = Counter()

    def read(self, row: Row) -> None:
        typed = row.cell(self.grid.rounds.at) if self.grid.rounds else ""
        # A row of sums may add up the round numbers too.
        labels = (row.cell(column.at) for column in self.grid.labels)
        is_total = says_total(typed) or any(meaning(label) == "total" for label in labels)
        number = None if is_total else values.round_number(typed)
        cells = [row.cell(seat.at) for seat in self.names]
        if self.grid.block.repeats_header(row):
            if self.game.is_added_up and not self.grid.rounds:
                self._next_game()
        elif any(map(values.is_figure, cells)) or (
            number is not None and not all(map(values.is_blank, cells))
        ):
            self._read_points(row, number)
        else:
            self._read_aside(row, number)

    def _read_aside(self, row: Row, number: int | None) -> None:
        """A row with no points: a round to come, a date, the title of a game, or a remark."""
        said = [cell for cell in row.cells if not values.is_blank(cell)]
        if len(said) == 1 and says_game_number(said[0]) and not self.grid.rounds:
            self._next_game()
        elif len(said) == 1 and values.is_date(said[0]) and self.margins.date(row):
            self.dated = [row]
        elif said and (number is None or self.margins.note(row)):
            self.account.leave_row(self.table, row)

    def _read_points(self, row: Row, number: int | None) -> None:
        words = (
            row.cell(column.at) for column in self.grid.labels if column is not self.grid.games
        )
        label = "" if number is not None else next(filter(values.is_word, words), "")
        if number is None and self._says_total(row):
            self._add_total(row, self._scores(row, skip_no_value=True))
            return
        if label and not self._is_name(label) and says_statistic(label):
            self.account.leave_row(self.table, row)
            return
        if number is None and self.game.is_added_up and self.grid.rounds:
            self.account.leave_row(self.table, row)
            return
        scores = self._scores(row)
        if number is None and self._adds_up(row, scores, label):
            self.account.remark(f"Took {self.table.row_name(row)} for the totals.")
            self._add_total(row, scores)
            return
        if self.grid.rounds and label and label == row.cell(self.grid.rounds.at):
            if not is_round(scores.values(), self.grid.possible):
                error = InputError(f"{quote(label)} is neither a round's number nor Total.")
                raise error.at(self.table.cell_name(row, self.grid.rounds.at))
            self.account.remark(f"Counted {quote(label)} as a round.")
        elif self.grid.rounds and number is None:
            self.account.judged = True
        self._add_round(row, number, scores)

    def _is_name(self, word: str) -> bool:
        return word.casefold() in map(str.casefold, self.names.values())

    def _says_total(self, row: Row) -> bool:
        labels = [row.cell(column.at) for column in self.grid.labels]
        notes = [row.cell(column.at) for column in self.grid.notes]
        others = (cell for cell in row.cells if meaning(cell) == "total" and cell not in notes)
        return any(says_total(word) and not self._is_name(word) for word in (*labels, *others))

    def _scores(self, row: Row, *, skip_no_value: bool = False) -> Scores:
        scores = {}
        for seat, player in self.names.items():
            cell = row.cell(seat.at)
            if (points := values.number_in(cell)) is not None:
                scores[player] = points
            elif not (values.is_blank(cell) or (skip_no_value and values.has_no_value(cell))):
                with errors_at(self.table.cell_name(row, seat.at), player):
                    scores[player] = values.read_cell_points(cell)
        return scores

    def _adds_up(self, row: Row, scores: Scores, label: str) -> bool:
        """Whether a row is the sum of those above, or so nearly that it was meant to be."""
        game = self.game
        if not game.rounds or (self.margins.date(row) and not label):
            return False
        if len(self.games) > 1 and _equal(scores, self.all_sums):
            return bool(label) or not is_round(scores.values(), self.grid.possible)
        right = [player for player, points in scores.items() if points == game.sums[player]]
        exact, near = len(right) == len(scores), len(right) * 2 >= len(scores)
        could_be_round = is_round(scores.values(), self.grid.possible)
        if label:
            return exact or (near and not could_be_round)
        if could_be_round or len(game.rounds) < 2 or self._could_be_running(scores):
            return False
        at_foot, is_long = row is self.grid.block.rows[-1], len(game.rounds) > 2
        if exact:
            return at_foot or is_long or self.grid.rounds is not None
        # With no word to mark it, a slip is allowed for only at the foot of a long column.
        return near and at_foot and is_long and any(abs(scores[p]) > self._best(p) for p in right)

    def _best(self, player: str) -> int:
        return max(abs(each.scores.get(player, 0)) for each in self.game.rounds)

    def _could_be_running(self, scores: Scores) -> bool:
        if self.options.running_totals is not None:
            return self.options.running_totals
        return self.game.steps_are_rounds and is_round(self._steps(scores), self.grid.possible)

    def _steps(self, scores: Scores) -> list[int]:
        return [points - self.game.latest.get(player, 0) for player, points in scores.items()]

    def _add_total(self, row: Row, scores: Scores) -> None:
        game = self.game
        if not _equal(scores, game.sums) and game.rounds:
            is_grand = len(self.games) > 1 and _equal(scores, self.all_sums)
            if is_grand or (game.totals and _equal(scores, game.since_total)):
                self.account.leave_row(self.table, row)
                game.since_total = Counter()
                return
        elif game.rounds:
            game.subtotals.append(row)
        game.totals.append((row, scores, len(game.rounds)))
        game.since_total = Counter()

    def _add_round(self, row: Row, number: int | None, scores: Scores) -> None:
        self._follow_marks(row)
        if number == 1 and (1 in self.game.numbers or self.game.lost_its_first_number):
            self._next_game()
        game = self.game
        with errors_at(self.table.row_name(row)):
            if number in game.numbers:
                raise InputError(f"round {number} appears twice.")
            check_length(len(game.rounds) + 1)
        if number is None:
            number = game.rounds[-1].number if game.rounds else 0
        else:
            game.numbers.add(number)
        if game.steps_are_rounds:
            game.steps_are_rounds = is_round(self._steps(scores), self.grid.possible)
        game.rounds.append(_Round(number, [*self.dated, row], scores))
        game.latest |= scores
        self.dated = []
        for sums in (game.sums, game.since_total, self.all_sums):
            sums.update(scores)

    def _follow_marks(self, row: Row) -> None:
        """An empty cell continues the game above, as merged cells are saved."""
        typed = (row.cell(column.at).casefold() for column in self.marks)
        mark = [cell or above for cell, above in zip(typed, self.mark, strict=True)]
        if mark == self.mark:
            return
        self.marked[tuple(self.mark)], self.mark = self.game, mark
        # Numbered rounds may stand in any order, so their game may be one that has begun.
        if self.grid.rounds and tuple(mark) in self.marked:
            self.game = self.marked[tuple(mark)]
        else:
            self._next_game()

    def _next_game(self) -> None:
        if self.game.rounds:
            self.game = _Game()
            self.games.append(self.game)

    def logs(self) -> list[Log]:
        games = [game for game in self.games if game.rounds] or [self.game]
        beside = TotalsBeside()
        logs = [self._log(game, beside, everyone=len(games) == 1) for game in games]
        for game in games:
            start = min(game.numbers, default=1) if game is not games[0] else 1
            if len(game.numbers) == len(game.rounds) and 0 not in game.numbers:
                note_numbering([n - start + 1 for n in sorted(game.numbers)], self.account)
        return logs

    def _log(self, game: _Game, beside: TotalsBeside, *, everyone: bool) -> Log:
        # Of several games, a guest is seated only in their own.
        players = [name for name in self.names.values() if everyone or name in game.sums]
        rows = [each.rows[-1] for each in game.rounds]
        with errors_at(self.table.row_name(self.grid.block.header if everyone else rows[0])):
            log = new_night(players, rows, self.grid.game_names, None, self.options)
        tidied = dict(zip(players, log.players, strict=True))
        beside.next_game()
        for each in sorted(game.rounds, key=lambda each: each.number):
            scores = {tidied[name]: points for name, points in each.scores.items()}
            record_round(log, Said(list(scores.items()), margin=self.margins.of(each.rows)))
            for seat, total in self.grid.seating.totals.items():
                if (name := self.names[seat]) in tidied:
                    stated = values.number_in(each.rows[-1].cell(total.at))
                    where = self.table.cell_name(each.rows[-1], total.at)
                    beside.check(log, tidied[name], each.scores.get(name, 0), stated, where)
        log.stated_totals = {tidied[p]: n for p, n in self._stated(game).items() if p in tidied}
        return log

    def _stated(self, game: _Game) -> Scores:
        """The totals that the sheet gives for the whole game. A true subtotal is passed over."""
        stated: Scores = {}
        for row, scores, above in game.totals:
            if row in game.subtotals and above < len(game.rounds):
                self.account.leave_row(self.table, row)
            elif stated and scores != stated:
                error = InputError("this Total row differs from the one above it; keep one.")
                raise error.at(self.table.row_name(row))
            else:
                stated = scores
        return stated


def _equal(scores: Scores, sums: Counter[str]) -> bool:
    return all(points == sums[player] for player, points in scores.items())
