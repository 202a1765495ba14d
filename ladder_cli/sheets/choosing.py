"""Chooses among a table's layouts, by the game's arithmetic and the table's own.

Each layout is cleared of its clutter and weighed on the table's first rows, both as points and as
running totals. Of those with the most support, the first that raises no doubt is read.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import NamedTuple

from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError, nearest, option, quote
from ladder_cli.games import find_game, game_called
from ladder_cli.match.log import Doubt, Scores
from ladder_cli.match.names import MAX_PLAYERS, match_player
from ladder_cli.sheets import values
from ladder_cli.sheets.arithmetic import (
    IMPOSSIBLE,
    NOT_WON,
    WON,
    Arithmetic,
    add_up,
    points_from_totals,
)
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.clutter import MOST_NAMES, Seats, judge_rounds, question_about
from ladder_cli.sheets.dates import is_date
from ladder_cli.sheets.grid import Grid, TakenFor
from ladder_cli.sheets.headings import (
    Meaning,
    known_headings,
    meaning,
    result_fields,
    says_points,
    says_total,
)
from ladder_cli.sheets.nights import Reading, no_heading, record, told_columns
from ladder_cli.sheets.options import Role, SheetOptions, as_typed
from ladder_cli.sheets.shapes import Layout, Shape, Told, layouts, shown_name
from ladder_cli.sheets.tables import (
    NEARLY_ALL,
    NO_HEADER,
    SAMPLE,
    Column,
    NoScores,
    Refusal,
    Table,
    mostly,
    unsure,
)
from ladder_cli.words import NO, YES, series, slug, some_of

_MOST_LAYOUTS = 16  # are weighed, which bounds the time that a table of many columns takes
_MOST_READINGS = 3  # since each goes through the whole table
_WIDE = 20  # columns of names, with which fewer rows tell as much
_WIDE_SAMPLE = 40
_RISING_ROUNDS = 8  # in which totals rise and none falls, look like running totals
_MARKS = dict.fromkeys(YES | {"w", "won", "win", "★", "*"}, "1")
_MARKS |= dict.fromkeys(NO | {"l", "lost", "✗", ""}, "0")
# Guessed roles that can get a table refused, the least needed first.
_RISKY_ROLES = (
    {Role.CARDS},
    {Role.GAME_NAME, Role.RULES},
    {Role.POINTS},
    {Role.GAME},
    {Role.ROUND},
    {Role.CARDS, Role.GAME_NAME, Role.RULES, Role.POINTS, Role.GAME, Role.ROUND},
)


def read_table(table: Table, options: SheetOptions) -> Reading:
    """Return a table's games, with a doubt for each guess that could have gone the other way."""
    told = Told.of(table, options)
    try:
        return _read_as_told(table, told)
    except Refusal as error:
        # Once the points are told, a column that was only guessed may not get the table refused.
        for skipped in _guesses_to_skip(table, told) if told.columns(Role.POINTS) else ():
            with suppress(LadderError):
                reading = _read_as_told(table, replace(told, roles=told.roles | skipped))
                columns = series(map(table.column_name, skipped))
                message = f"The sheet was read without {columns}, which gave an error."
                reading.add_doubt(unsure(message, f"That was: {error}"))
                return reading
        raise


def _guesses_to_skip(table: Table, told: Told) -> Iterator[dict[int, Role]]:
    for layout in islice(layouts(table, told), 1):
        guessed = {at: role for at, role in layout.roles.items() if at not in told.roles}
        for at in layout.columns(Role.POINTS):  # where there are only numbers, nothing is amiss
            cells = (row.cell(at) for row in table.rows)
            if all(values.is_blank(cell) or values.number_in(cell) is not None for cell in cells):
                guessed.pop(at, None)
        for roles in _RISKY_ROLES:
            if skipped := {at: Role.SKIP for at, role in guessed.items() if role in roles}:
                yield skipped


def _read_as_told(table: Table, told: Told) -> Reading:
    ranked = _ranked(table, told)
    if not ranked and (ticked := _with_ticks_as_points(table, told.options)):
        ranked = _ranked(ticked, told)
    if not ranked:
        raise _no_scores(table, told.options)
    # One with less support is not tried: it could pass only by leaving a slip out.
    best = [each for each in ranked[:_MOST_READINGS] if each.support == ranked[0].support]
    chosen = best[0]
    if chosen.support.has_winners:
        chosen = next((each for each in best if not each.reading.is_doubtful), chosen)
    reading = chosen.reading
    for doubt in reading.grid.doubts:
        reading.add_doubt(doubt)
    games = iter(reading.games)
    game = reading.games[0]
    for rounds in reading.grid.games:
        if any(round.gives_points for round in rounds):
            game = next(games)
        for round in rounds:
            if not round.verdict.is_sure:
                game.add_doubt(question_about(round, reading.grid))
    rivals = [each for each in best if each.support.has_winners]
    rivals += [each for each in ranked if chosen.could_be_points_as(each)]
    for rival in rivals:
        if rival.totals != chosen.totals:
            reading.add_doubt(_other_way(chosen, rival))
            break
    return reading


def _ranked(table: Table, told: Told) -> list["_Candidate"]:
    """Return the layouts that make a game, best supported first, and of equals the plainest."""
    wide_rows = (row for row in table.rows[:SAMPLE] if len(row.cells) > MOST_NAMES)
    crowded_rows = [row for row in wide_rows if sum(map(values.is_figure, row.cells)) > MOST_NAMES]
    if len(crowded_rows) > MOST_NAMES:  # whichever way up it is
        raise _too_many_players()
    is_running = told.options.running_totals
    found = []
    for layout in islice(layouts(table, told), _MOST_LAYOUTS):
        found.append(_Candidate(layout, is_running=bool(is_running)))
        if is_running is None and found[-1].could_be_running:
            as_totals = _Candidate(layout, is_running=True)
            if any(len(game) > 1 for game in as_totals.points):
                found.append(as_totals)
    found = [each for each in found if each.makes_a_game]
    # A column that could number the rounds does so, unless it is a player's.
    numbering = {each.layout.column(Role.ROUND) for each in found}
    found = [each for each in found if not each.leaves_unnumbered(numbering)]
    return sorted(found, key=lambda candidate: candidate.support, reverse=True)


class _Support(NamedTuple):
    """What speaks for a layout, weightiest first, so that the greater is the likelier."""

    has_winners: bool  # in most rounds
    is_plain: bool
    fit: float  # from 0 to 1; and 0 unless the game can give most of its rounds
    names_kept: int  # 0, less one for each name that had to be left out to make it fit
    totals_agree: bool
    looks_right: bool  # as points, or as running totals
    is_numbered: bool


class _Candidate:
    """A layout's grid without its clutter, as far as the table's first rows can show it."""

    def __init__(self, layout: Layout, *, is_running: bool) -> None:
        self.layout = layout
        self.is_running = is_running
        options = layout.told.options
        self._arithmetic = Arithmetic(options.game or _named_game(layout), options.rules)
        self._sample = _WIDE_SAMPLE if len(layout.names) > _WIDE else SAMPLE
        self.grid = Grid(layout, self._sample)
        # Rounds are known by their players, and players by their rounds. A rough sort comes first.
        judge_rounds(self.grid, self._arithmetic, is_running=is_running)
        self._seats = Seats(self.grid, self._arithmetic, is_running=is_running)
        self._clear(self.grid)
        self._numbers = self.points = self.grid.numbers()
        if is_running:
            self.points = [list(points_from_totals(game)) for game in self._numbers]
        self.totals = list(map(add_up, self.points))
        self._played = [s for game in self.points for s in game if self._arithmetic.played(s)]

    def _clear(self, grid: Grid) -> None:
        self._seats.apply(grid)
        judge_rounds(grid, self._arithmetic, is_running=self.is_running)

    @cached_property
    def reading(self) -> Reading:
        """The nights that the whole table gives."""
        layout = self.layout
        if any(len(scores) > MAX_PLAYERS for game in self.points for scores in game):
            raise _too_many_players()
        grid = self.grid
        if len(layout.table.rows) > self._sample:
            grid = Grid(layout)
            self._clear(grid)
        if layout.shape is Shape.LONG and not layout.told.columns(Role.POINTS):
            self._check_headings(grid)
        # Under a table's own scoring, a 0 may be a score.
        names_its_games = layout.column(Role.GAME_NAME) is not None
        zero_sat_out = self.is_running or names_its_games or self.support.has_winners
        games = record(grid, is_running=self.is_running, zero_sat_out=zero_sat_out)
        return Reading(grid, games, self.is_running, self.support.fit)

    def _check_headings(self, grid: Grid) -> None:
        """Refuse a long table that cannot be scored for a missing or a misspelt heading."""
        layout = self.layout
        header = layout.table.header
        # An unquoted comma pushes every later cell on, past the last heading.
        past = len(header.cells)
        may_spill = layout.table.sheet.tab is None and layout.roles.get(past - 1) is not Role.NOTE
        if past and may_spill and past not in (*layout.told.roles, *layout.columns(Role.POINTS)):
            for row in grid.rows():
                is_remark = values.is_word(row.cell(past)) and not layout.columns(Role.CARDS)
                if row.cell(past) and not is_remark:
                    raise no_heading(layout.table, row, past)
        if self._has_cards:
            _check_spelling(layout.table, layout.unused)

    @cached_property
    def support(self) -> _Support:
        has_winners = self._fit > NOT_WON
        looks_running = self._looks_running
        if looks_running is None:  # then the arithmetic decides, or failing that they are points
            looks_running = self.is_running and has_winners
        return _Support(
            has_winners=has_winners,
            is_plain=self.layout.is_plain,
            fit=self._fit,
            names_kept=-len(self._seats.dropped) if self._fit else 0,
            totals_agree=self._totals_agree,
            looks_right=looks_running == self.is_running,
            is_numbered=self.layout.column(Role.ROUND) is not None,
        )

    @cached_property
    def _fit(self) -> float:
        """The average fit of its rounds to the game, or 0 unless most of them are possible."""
        if self._has_cards:
            return WON
        fits = list(map(self._arithmetic.fit, self._played))
        if self.is_running and not self._arithmetic.has_zero:
            # A running total hardly comes back to 0.
            for above, numbers in chain(*map(pairwise, self._numbers)):
                fits += [IMPOSSIBLE for name in numbers if above.get(name) and not numbers[name]]
        # What was left out in doubt must not make the rest look better.
        verdicts = [round.verdict for round in self.grid.every_round()]
        if any(verdict.taken_for is TakenFor.OTHER for verdict in verdicts):
            fits += [IMPOSSIBLE for verdict in verdicts if not verdict.is_sure]
        return sum(fits) / len(fits) if mostly(fits) else 0

    @cached_property
    def _has_cards(self) -> bool:
        """Whether some player has cards, or has won, and no points."""
        points = self.layout.column(Role.POINTS)
        cells = ((row, at) for at in self.layout.columns(Role.CARDS) for row in self.grid.rows())
        return any(row.cell(at) and not row.cell(points) for row, at in cells)

    @cached_property
    def _totals_agree(self) -> bool:
        """Whether some game of several rounds has a row that gives its totals."""
        if not any(round.label for round in self.grid.every_round()):
            return False  # with nothing to mark it, such a row is only our guess
        for game, rounds, sums in zip(self.grid.games, self.points, self.totals, strict=True):
            stated = [each.numbers for each in game if each.verdict.taken_for is TakenFor.TOTALS]
            if len(rounds) > 1 and any(sums.values()) and sums in stated:
                return True
        return False

    @property
    def _looks_running(self) -> bool | None:
        """Whether the headings or the numbers look like running totals; None if nothing shows."""
        header = self.layout.table.header
        dropped = {part.column for part in self.grid.left_out}
        headings = [header.cell(at) for at in self.layout.columns(Role.POINTS) if at not in dropped]
        if all(map(says_total, headings)) or _keep_rising(self._numbers):
            return True
        return False if all(map(says_points, headings)) else None

    @property
    def could_be_running(self) -> bool:
        """Whether it has no cards, and no totals that add up its numbers."""
        players = {name for game in self._numbers for numbers in game for name in numbers}
        has_totals = players <= set(self.grid.totals_beside.values())
        has_column = self.layout.column(Role.TOTAL) is not None
        return not (has_totals or has_column or self._has_cards or self._totals_agree)

    def could_be_points_as(self, rival: "_Candidate") -> bool:
        """Return whether this is running totals, and a reading as points comes close to it."""
        if not self.is_running or rival.is_running:
            return False
        if rival.support.fit >= NEARLY_ALL:
            return True
        # In a short sheet, one mistyped score can make points pass for totals that fall.
        arithmetic = self._arithmetic
        falls_often = any(points < 0 for points in arithmetic.game.usual_points)
        if self._looks_running or self._totals_agree or falls_often:
            return False
        later_rounds = [scores for game in self.points for scores in game[1:]]
        has_fallen = any(points < 0 for scores in later_rounds for points in scores.values())
        not_won = [scores for scores in rival._played if arithmetic.fit(scores) != WON]
        return has_fallen and len(not_won) == 1 and arithmetic.is_one_slip_out(not_won[0])

    def leaves_unnumbered(self, columns: set[int | None]) -> bool:
        """Return whether it numbers no rounds, yet has no plain use for one of these columns."""
        layout = self.layout
        if layout.shape is not Shape.PLAYER_COLUMNS or layout.column(Role.ROUND) is not None:
            return False
        is_unused = not columns.isdisjoint(layout.columns(Role.SKIP))
        is_a_name = not columns.isdisjoint(layout.names)
        return is_unused or (is_a_name and bool(self._seats.dropped))

    @property
    def makes_a_game(self) -> bool:
        """Whether it has two players, and more for each than a figure that could be anything."""
        layout = self.layout
        header = layout.table.header
        rounds = [round for round in self.grid.every_round() if round.counts]
        is_numbered = layout.column(Role.ROUND) is not None
        if layout.shape is Shape.PLAYER_COLUMNS:
            unused = [part.column for part in self.grid.left_out if part.column is not None]
            awaits_first_round = is_numbered and all(meaning(header.cell(at)) for at in unused)
            has_players = sum(bool(shown_name(name)) for name in self.grid.names) > 1
            return has_players and (bool(rounds) or awaits_first_round)
        # The first rows of a long table may all be one player's.
        fewest_names = 1 if len(layout.table.rows) > SAMPLE else 2
        if len({name for round in rounds for name in round.cells}) < fewest_names:
            return False
        if is_numbered or self._has_cards or layout.told.columns(Role.POINTS):
            return True
        if layout.shape is Shape.PLAYER_ROWS:
            if any(round.number is not None or is_date(round.label) for round in rounds):
                return True
            return len(rounds) > 1 and (self._fit > NOT_WON or header is NO_HEADER)
        is_headed = meaning(header.cell(layout.column(Role.POINTS))) == Meaning.POINTS
        return len(rounds) > 1 or (self._fit > 0 and is_headed)


def _named_game(layout: Layout) -> Game:
    """Return the game that the table names, or else the usual one."""
    at = layout.column(Role.GAME_NAME)
    titles = (row.cell(at) for row in layout.table.rows[:SAMPLE] if row.count_filled() > 1)
    return find_game(next(filter(game_called, titles), None))


def _keep_rising(games: list[list[Scores]]) -> bool:
    """Return whether no number ever falls, and some rise in enough rounds to be totals."""
    rising = 0
    for game in games:
        for gains in islice(points_from_totals(game), 1, None):
            if any(gain < 0 for gain in gains.values()):
                return False
            rising += any(gains.values())
    first_rounds = len(games)  # which rise from nothing
    return rising > 0 and rising + first_rounds >= _RISING_ROUNDS


def _other_way(chosen: _Candidate, rival: _Candidate) -> Doubt:
    if chosen.is_running != rival.is_running:
        taken_for = "running totals" if chosen.is_running else "points"
        either = series((option("running_totals", each) for each in (False, True)), "or")
        return unsure(
            "These numbers fit both as each round's points and as running totals, and were taken "
            f"for {taken_for}.",
            f"Say which, with {either}.",
        )
    ours = told_columns(chosen.grid)
    differing = [column for column in told_columns(rival.grid) if column not in ours]
    return unsure(
        "This sheet can also be read another way.", f"For that, add {as_typed(differing)}."
    )


def _check_spelling(table: Table, unused: Iterable[int]) -> None:
    """Refuse an unused heading that is nearly that of cards, points or rules, if none has it."""
    used = set(map(meaning, table.header.cells))
    for heading in map(table.header.cell, unused):
        spelling = nearest(slug(heading), known_headings()) if not meaning(heading) else None
        guess = known_headings().get(spelling or "")
        if guess in (*result_fields(), Meaning.POINTS, Meaning.RULES) and guess not in used:
            raise Refusal(f"no column is called {quote(heading)}. Is it {guess}?")


def _no_scores(table: Table, options: SheetOptions) -> NoScores:
    """Return the error that says why no layout makes a game of a table."""
    rows = table.rows[:SAMPLE]
    header = table.header.cells or list(filter(values.is_word, rows[0].cells))
    if not header:
        return NoScores("these numbers have no names to them. Give the columns a header.")
    for name in options.players or ():
        if not any(match_player(name, row.cells) for row in (table.header, *rows)):
            return NoScores(f"{option('players')} names {quote(name)}, who is not on the sheet.")
    under = f"under the header {some_of(quote(cell) for cell in header if cell)}"
    for column in table.columns_of(rows):
        if column.holds_fractions:
            row = next(row for row in rows if values.is_fraction(row.cell(column.at)))
            cell = f"{quote(row.cell(column.at))} in {table.sheet.cell_name(row.line, column.at)}"
            return NoScores(f"points are whole numbers, but {under} are decimals, such as {cell}.")
    return NoScores(
        f"there are no scores {under}. A score sheet has a column or a row of points for each of "
        "two or more players, or a row for each player and round."
    )


def _too_many_players() -> InputError:
    return InputError(f"it is over the limit of {MAX_PLAYERS} players a night.")


def _with_ticks_as_points(table: Table, options: SheetOptions) -> Table | None:
    """Return the table with 1 and 0 in its columns of ticks; or None, if that makes no sense."""
    possible = options.game and Arithmetic(options.game, options.rules).possible
    if not possible or 1 not in possible.winner or possible.has(2):
        return None
    ticked = [column.at for column in table.columns_of(table.rows) if _holds_ticks(column)]
    return replace(table, rows=[_as_points(row, ticked) for row in table.rows]) if ticked else None


def _holds_ticks(column: Column) -> bool:
    if not column.heading or column.meaning:
        return False
    return not column.filled or column.holds_mostly(lambda cell: cell.casefold() in _MARKS)


def _as_points(row: Row, ticked: list[int]) -> Row:
    """Return a row with 1 for each win and 0 for each loss, if anyone won in it."""
    cells = [row.cell(at) for at in range(max(len(row.cells), ticked[-1] + 1))]
    if any(_MARKS.get(cells[at].casefold()) == "1" for at in ticked):
        for at in ticked:
            cells[at] = _MARKS.get(cells[at].casefold(), cells[at])
    return Row(row.line, cells)
