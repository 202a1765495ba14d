"""From a grid to a night for each of its games. Nothing is guessed here.

Each round is recorded as a table's would be, with its cards, its date and its note. The totals that
the sheet states are checked against the rounds, and what a workbook does not show is doubted.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from ladder_cli.engine.fields import Field
from ladder_cli.engine.rules import ENDING_RULES, read_pairs
from ladder_cli.errors import IllegalError, InputError, LadderError, errors_at, option, quote
from ladder_cli.games import find_game
from ladder_cli.match.audit import audit
from ladder_cli.match.changes import adjust
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Code, Doubt, RuleChange, Scores, SheetNight
from ladder_cli.match.names import NOBODY, match_player, read_name, read_players
from ladder_cli.match.reading import check_game, check_length
from ladder_cli.match.recording import Draft, TypedRound, WrongPointsError, record_round
from ladder_cli.sheets import values
from ladder_cli.sheets.arithmetic import Sums, add_up, points_from_totals
from ladder_cli.sheets.cells import NoValue, Row
from ladder_cli.sheets.dates import plain_dates
from ladder_cli.sheets.grid import Grid, Round, TakenFor
from ladder_cli.sheets.headings import meaning, result_fields
from ladder_cli.sheets.options import TOLD_ROLES, Role, ToldColumn
from ladder_cli.sheets.shapes import Shape, shown_name
from ladder_cli.sheets.tables import Part, Refusal, Table
from ladder_cli.words import NO, YES, read_yes

_DITTO = ('"', "''", "〃", "”", "“", "ditto")


@dataclass
class ReadGame:
    log: SheetNight
    rounds: list[Round]  # where each of the log's rounds is
    adjusted: dict[Round, Scores]  # each line of adjustments

    @cached_property
    def doubts(self) -> list[Doubt]:
        return find_doubts(audit(self.log))

    @property
    def scores(self) -> list[Scores]:
        return [entry.scores for entry in self.log.rounds]

    @property
    def points(self) -> dict[Round, Scores]:
        """What each round and each line of adjustments gave."""
        return dict(zip(self.rounds, self.scores, strict=True)) | self.adjusted

    def add_doubt(self, doubt: Doubt) -> None:
        self.doubts.append(doubt)
        self.log.sheet_doubts.append(doubt)


class Reading(NamedTuple):
    """One table, as it was read."""

    grid: Grid
    games: list[ReadGame]
    is_running: bool
    fit: float  # of its rounds to the game, from 0 to 1

    @property
    def tab(self) -> str | None:
        return self.grid.table.sheet.tab

    @property
    def scores(self) -> list[Scores]:
        return [scores for game in self.games for scores in game.scores]

    @property
    def is_doubtful(self) -> bool:
        return any(game.doubts for game in self.games)

    def add_doubt(self, doubt: Doubt) -> None:
        for game in self.games:
            game.add_doubt(doubt)


def record(grid: Grid, *, is_running: bool, zero_sat_out: bool) -> list[ReadGame]:
    """Return a night for each game. A blank table is one night."""
    written = [game for game in grid.games if any(each.gives_points for each in game)] or [[]]
    recorder = _Recorder(grid, is_running, zero_sat_out, is_one_game=len(written) == 1)
    try:
        games = [recorder.record([each for each in game if each.gives_points]) for game in written]
    except LadderError as error:
        raise Refusal.of(error) from None
    _check_rows_of_totals(grid.table, written, games)
    for game in games:
        game.log.sheet_doubts += _unseen_scores(grid, game)
        game.log.sheet_doubts += _typed_twice(grid.table, game)
    return games


def roles_in(grid: Grid) -> dict[int, Role]:
    """Return what each column has turned out to be."""
    roles = dict(grid.layout.roles)
    for at, name in grid.layout.names.items():
        if name in grid.totals_beside:
            roles[at] = Role.TOTAL
    roles |= {part.column: Role.SKIP for part in grid.left_out if part.column is not None}
    for round in grid.every_round():
        if round.column is not None and not round.counts:
            is_totals = round.verdict.taken_for is TakenFor.TOTALS
            roles[round.column] = Role.TOTAL if is_totals else Role.SKIP
    return roles


def told_columns(grid: Grid) -> list[ToldColumn]:
    """Return a grid's columns as options would give them."""
    roles = {at: role for at, role in roles_in(grid).items() if role in TOLD_ROLES}
    return grid.table.as_told(roles)


def no_heading(table: Table, row: Row, at: int) -> Refusal:
    fix = "Give it one."
    if table.sheet.tab is None:
        fix += " A cell that holds the delimiter needs double quotes."
    error = Refusal(f"{quote(row.cell(at))} is in a column with no heading. {fix}")
    return error.skipping([Part(column=at)]).at(table.sheet.cell_name(row.line, at))


class _Recorder:
    """Records a grid's games, one after another."""

    def __init__(self, grid: Grid, is_running: bool, zero_sat_out: bool, is_one_game: bool) -> None:
        self.grid = grid
        self.layout = grid.layout
        self.table = grid.table
        self.sheet = grid.table.sheet
        self.options = grid.layout.told.options
        self.is_running = is_running
        self.zero_sat_out = zero_sat_out
        self.is_one_game = is_one_game
        self.players: dict[str, str] = {}  # each name in the game in hand, as the night spells it
        self.plain_dates = plain_dates(date for each in grid.every_round() for date in each.dates)
        self.above: dict[str, str] = {}  # the last date and the last note, for a ditto mark
        self.rules_above = ""  # as the sheet last wrote them
        self.stated: dict[str, int] = {}  # the last total beside each player's points
        self.card_columns: dict[str, int] = {}  # by the name of the field
        for at in self.layout.columns(Role.CARDS):
            name = str(meaning(self.table.header.cell(at)))
            if self.card_columns.setdefault(name, at) != at:
                raise Refusal(f"two columns mean {name}; keep one.")

    def record(self, rounds: list[Round]) -> ReadGame:
        """Return the night of these rounds, some of which may be adjustments."""
        check_length(sum(round.counts for round in rounds))
        self._check_repeats(rounds)
        log = self._new_night(rounds)
        self._check_numbers(rounds, log)
        game = ReadGame(log, [], {})
        every_points: Iterable[Scores] = (
            {self.players[name]: n for name, n in round.numbers.items()} for round in rounds
        )
        if self.is_running:
            every_points = points_from_totals(every_points)
        zero_sat_out = self.zero_sat_out and not log.referee().possible_points().has(0)
        for round, points in zip(rounds, every_points, strict=True):
            self._adopt_rules(log, round)
            if round.is_adjustment:
                for player in filter(points.get, points):
                    adjust(log, player, points[player], self._date_and_note(round).get("note", ""))
                game.adjusted[round] = points
                continue
            called = [(player, each) for player, each in points.items() if each or not zero_sat_out]
            typed = TypedRound(called, date_and_note=self._date_and_note(round))
            if self.card_columns:
                typed = self._with_result(typed, round, log)
            if called or typed.cards or typed.named:
                self._record(log, typed, round)
                game.rounds.append(round)
        log.set_rules({1: log.rules, **dict(log.rule_changes)})  # less any that changes nothing
        self._check_totals_beside(game, rounds)
        return game

    def _check_repeats(self, rounds: list[Round]) -> None:
        """Refuse a second round of one number, unless it is the first all over again."""
        first: dict[int | None, Round] = {}
        clashes = []
        for round in rounds:
            earlier = first.setdefault(round.number, round)
            if round.is_repeat and not (round.numbers and round.numbers == earlier.numbers):
                clashes.append(round)
        for round in clashes[:1]:
            problem = f"round {round.number} appears twice."
            if self.layout.shape is Shape.LONG and round.cells:
                problem = f"{next(iter(round.cells))} has two rows in round {round.number}."
            error = Refusal(f"{problem} Renumber it.").at(round.part.name(self.table))
            raise error.skipping([each.part for each in clashes])

    def _check_numbers(self, rounds: list[Round], log: SheetNight) -> None:
        """Refuse anything but a number in the place of points."""
        uneven = (round for round in rounds if len(round.numbers) < len(round.cells))
        wrong = [round for round in uneven if round.texts().keys() - round.numbers.keys()]
        for round in wrong[:1]:
            name = next(name for name in round.texts() if name not in round.numbers)
            row, at = round.cells[name]
            error = Refusal.of(values.why_not_points(row.cell(at)))
            if not values.has_no_value(row.cell(at)):
                error.message += f" For someone who sat out, write {values.OUT_WORD}."
            error.at(self.sheet.cell_name(row.line, at or 0), self.players[name])
            possible = log.referee().possible_points()
            error.needs_mending = any(possible.has_winner(each.numbers.values()) for each in wrong)
            raise error.skipping([each.part for each in wrong], "If that is no round")

    def _new_night(self, rounds: list[Round]) -> SheetNight:
        """Return an empty night, of the game and rules that the rows or the caller name."""
        first_rounds: dict[str, Round] = {}
        for round in sorted(rounds, key=lambda round: round.is_adjustment):  # for the seat order
            for name in round.cells:
                first_rounds.setdefault(name, round)
        names = list(first_rounds)
        if rounds and all(round.is_adjustment for round in rounds):
            names = self.grid.names  # with no round to say who plays
        elif self.layout.names:
            # A guest is seated only in their own game.
            names = [name for name in self.grid.names if self.is_one_game or name in first_rounds]
            if told := self.options.players:
                names.sort(key=lambda name: told.index(match_player(name, told) or told[0]))
        self.players = {name: self._player(name, first_rounds.get(name)) for name in names}
        if len(names) < 2:
            raise Refusal("the sheet names fewer than two players.")
        title = self._only_text(Role.GAME_NAME, rounds)
        game = find_game(title) if title else self.options.game or find_game()
        check_game(game, self.options.game)
        written_rules = (self._only_text(Role.RULES, [round]) for round in rounds)
        self.rules_above = next(filter(None, written_rules), "")
        rules = {**self.options.rules, **read_pairs(self.rules_above.split())}
        return SheetNight(game, read_players(self.players.values()), game.rules(rules))

    def _adopt_rules(self, log: SheetNight, round: Round) -> None:
        """Put a round's rules in force from it on, if they differ from those above it."""
        if (text := self._only_text(Role.RULES, [round])) and text != self.rules_above:
            self.rules_above = text
            with errors_at(round.part.name(self.table)):
                ending = {name: value for name, value in log.rules.items() if name in ENDING_RULES}
                rules = log.game.rules({**self.options.rules, **read_pairs(text.split()), **ending})
            log.rule_changes += (RuleChange(len(log.rounds) + 1, rules),)

    def _player(self, name: str, first_round: Round | None) -> str:
        """Return a name as the night spells it, or refuse it and say where it is written."""
        row, at = first_round.cells[name] if first_round else (self.table.header, 0)
        if not self.layout.names:
            at = self.layout.column(Role.PLAYER)
        elif not shown_name(name):
            raise no_heading(self.table, row, at or 0)
        else:
            row = self.table.header
        with errors_at(self.sheet.cell_name(row.line, at or 0)):
            if isinstance(name, NoValue):
                raise values.no_value_error(name)
            if not shown_name(name):
                raise Refusal("the row names no player.").skipping([self.grid.place_of(name)])
            return read_name(shown_name(name))

    def _only_text(self, role: Role, rounds: list[Round]) -> str:
        """Return the one thing that a game's rows say in the column with this role."""
        at = self.layout.column(role)
        if at is None:
            return ""
        cells = (row.cell(at) for round in rounds for row in round.rows)
        texts = list({cell.casefold(): cell for cell in cells if cell}.values())
        if len(texts) > 1:
            heading = self.table.header.cell(at)
            raise Refusal(f"{quote(heading)} is both {quote(texts[0])} and {quote(texts[1])}.")
        return texts[0] if texts else ""

    def _date_and_note(self, round: Round) -> dict[str, str]:
        if not round.dates and not round.notes:
            return {}
        dates = [d for d in round.dates if not values.is_blank(d) and not values.has_no_value(d)]
        written = {
            "date": self.plain_dates.get(dates[-1], dates[-1]) if dates else "",
            "note": "; ".join(dict.fromkeys(filter(None, round.notes))),
        }
        for key, text in written.items():
            if text and (text not in _DITTO or key not in self.above):
                self.above[key] = text
        return {key: self.above[key] for key, text in written.items() if text}

    def _with_result(self, typed: TypedRound, round: Round, log: SheetNight) -> TypedRound:
        """Return a round with the cards in its rows, and who laid down or won."""
        seats = {self.players[name]: row for name, (row, _) in round.cells.items()}
        self._check_game_has_fields(seats.values(), log)
        points = {p: row.cell(self.layout.column(Role.POINTS)) for p, row in seats.items()}
        draft = Draft(log)
        draft.seated = [p for p, cell in points.items() if not (cell and values.is_blank(cell))]
        for field in log.game.result_fields:
            at = self.card_columns.get(field.name)
            for player, row in seats.items():
                if at is not None and not values.is_blank(row.cell(at)):
                    with errors_at(self.sheet.cell_name(row.line, at)):
                        read = _add_name if field.names_players else _add_cards
                        read(draft, field, player, row.cell(at))
        return draft.typed_round()._replace(points=typed.points, date_and_note=typed.date_and_note)

    def _check_game_has_fields(self, rows: Iterable[Row], log: SheetNight) -> None:
        """Refuse anything that is written under a field of another game."""
        game = log.game
        known = [field.name for field in game.result_fields]
        scoring = [self.layout.column(Role.POINTS)]
        if game.hand_field:
            scoring.append(self.card_columns.get(game.hand_field.name))
        is_scored = any(row.cell(at) for row in rows for at in scoring)
        for name, at in self.card_columns.items():
            # Beside points or hands, a column of winners is only a remark.
            if name in known or (result_fields()[name].names_one_player and is_scored):
                continue
            for row in (row for row in rows if row.cell(at)):
                error = Refusal(f"{game.title} has no {name}. Give the game with {option('game')}.")
                raise error.at(self.sheet.cell_name(row.line, at))

    def _record(self, log: SheetNight, typed: TypedRound, round: Round) -> None:
        try:
            record_round(log, typed)
        except WrongPointsError as error:
            # The sheet is at fault, and the cards are scored.
            log.sheet_faults.append(error)
            points = [(player, each) for player, each in typed.points if player != error.player]
            self._record(log, typed._replace(points=points), round)
        except InputError as error:
            if len(typed.points) > log.game.seats[-1]:
                error.message += f" Say who played, with {option('players')}."
            raise error.at(round.part.name(self.table)) from None

    def _check_totals_beside(self, game: ReadGame, rounds: list[Round]) -> None:
        """Note each total beside a round that the points do not give."""
        carried = self.stated  # since totals may start again, or go on from the last game's
        self.stated = {}
        added: dict[str, int] = {}
        scored = game.points
        for round in filter(scored.__contains__, rounds):
            for name, (row, at) in round.totals.items():
                if (player := self.players.get(name)) is None:
                    continue
                points = scored[round].get(player, 0)
                added[player] = added.get(player, 0) + points
                expected = self.stated.get(player, 0) + points
                allowed = [None, expected, added[player]]
                if player not in self.stated:
                    allowed.append(carried.get(player, 0) + points)
                stated = values.number_in(row.cell(at))
                self.stated[player] = expected if stated is None else stated
                if stated not in allowed:
                    problem = f"the total of {player} is {stated}, but the points give {expected}."
                    _wrong_total(game.log, self.sheet.cell_name(row.line, at or 0), player, problem)


def _add_name(draft: Draft, field: Field, player: str, cell: str) -> None:
    """Note whom a cell names. A yes names the row's own player."""
    named = field.players_in(draft.result)
    other = None if cell.casefold() in YES | NO else match_player(cell, draft.log.players)
    if not other and cell.casefold() == NOBODY[0]:
        draft.set_named(field, named)
    elif other or read_yes(cell):
        draft.set_named(field, list(dict.fromkeys([*named, other or player])))


def _add_cards(draft: Draft, field: Field, player: str, cell: str) -> None:
    typed = re.sub(r"^(\d+)[.,]0+$", r"\1", cell)  # a bare rank that was saved as 5.0
    earlier = draft.result.get(field.key)
    draft.set_cards(field, field.owner(player), typed)
    if not field.is_per_player and earlier not in (None, draft.result[field.key]):
        raise InputError(f"the {field.name} is {earlier} earlier in this round.")


def _check_rows_of_totals(table: Table, written: list[list[Round]], games: list[ReadGame]) -> None:
    """Note each figure in a row of totals that is no sum of the rounds."""
    if not any(round.verdict.taken_for is TakenFor.TOTALS for game in written for round in game):
        return
    sums = Sums()
    for rounds, game, following in zip_longest(written, games, games[1:]):
        scores = game.points
        whole_game = add_up(scores.values())
        # A row below a game may be on top of the next. A filtered table adds only what it shows.
        others = [whole_game, add_up(following.points.values()) if following else {}]
        hidden = table.sheet.hidden_lines
        others.append(add_up(n for round, n in scores.items() if round.rows[0].line not in hidden))
        sums.next_game()
        for round in rounds:
            sums.add(scores.get(round, {}))
            if round.verdict.taken_for is not TakenFor.TOTALS:
                continue
            named = ((match_player(name, game.log.players), n) for name, n in round.numbers.items())
            stated = {player: total for player, total in named if player}
            if sums.so_far:
                meant = sums.nearest(stated, *others)
                sums.note_totals(stated)
            else:  # it stands on top
                meant = others[-1] if others[-1] == stated else whole_game
            for player, total in stated.items():
                if total != (added := meant.get(player, 0)):
                    problem = f"{player} has {total}, but the rounds add up to {added}."
                    _wrong_total(game.log, round.part.name(table), player, problem)


def _wrong_total(log: SheetNight, where: str, player: str, problem: str) -> None:
    log.sheet_faults.append(IllegalError(problem, (where,)))
    log.sheet_doubts.append(Doubt(Code.WRONG_TOTAL, f"In {where}, {problem}", players=[player]))


def _typed_twice(table: Table, game: ReadGame) -> Iterator[Doubt]:
    for number, round in enumerate(game.rounds, start=1):
        if round.is_repeat:
            message = f"The sheet has its round {round.number} twice, with the same points."
            advice = f"To count it once, add {round.part.skip_option(table)}."
            without_it = {player: -n for player, n in game.log.rounds[number - 1].scores.items()}
            yield Doubt(Code.REPEATED_ROUND, message, number, swings=[without_it], advice=advice)


def _unseen_scores(grid: Grid, game: ReadGame) -> Iterator[Doubt]:
    """Yield a doubt for scores that are hidden or struck out, and for each merged over another."""
    table = grid.table
    sheet = table.sheet
    if not (sheet.hidden_lines or sheet.hidden_columns or sheet.struck or sheet.merges):
        return
    scores = {}  # the round and the player of each, by its line and column
    for number, round in enumerate(game.rounds, start=1):
        for name, (row, at) in round.cells.items():
            if at is not None and name in round.numbers:
                scores[row.line, at] = number, shown_name(name)
    lines = {row.line for round in game.rounds for row in round.rows}
    unseen = [(Part(tuple(sorted(lines & sheet.hidden_lines))), "hidden")]
    hidden_columns = {at for _, at in scores} & sheet.hidden_columns
    unseen += [(Part(column=at), "hidden") for at in hidden_columns]
    struck = sorted({scores[cell][0] for cell in scores.keys() & sheet.struck})
    unseen += [(game.rounds[number - 1].part, "struck out") for number in struck]
    numbers = {round.part: number for number, round in enumerate(game.rounds, start=1)}
    for part, how in unseen:
        if part != Part():
            message = f"The scores in {part.name(table)} are {how}, and were counted."
            advice = f"To leave them out, add {part.skip_option(table)}."
            yield Doubt(Code.HIDDEN_SCORES, message, numbers.get(part), advice=advice)
    columns = set(grid.layout.columns(Role.POINTS))
    every_line = {row.line for row in grid.rows()}
    for merge in sheet.merges:
        line, at = merge.lines[0], merge.columns[0]
        covers_a_column = columns.intersection(merge.columns[1:])
        if (line, at) in scores and (covers_a_column or every_line.intersection(merge.lines[1:])):
            number, player = scores[line, at]
            message = (
                f"The score in {sheet.cell_name(line, at)} is merged over another's place, "
                f"and was counted once, for {player}."
            )
            yield Doubt(Code.MERGED_SCORE, message, number, [player])
