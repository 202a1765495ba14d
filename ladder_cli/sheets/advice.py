"""Tells how a sheet was read, and how to read it better.

Every sheet gets a note. One that is in doubt or refused also gets its first rows, with the letters
of their columns, and options to paste. The options for a refusal have been tried.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ladder_cli.engine import blocks
from ladder_cli.errors import LadderError, flag_or, option, quote, shortened
from ladder_cli.games import all_games, find_game
from ladder_cli.match.log import Code, Preview
from ladder_cli.match.names import MAX_PLAYERS, join_names, name_key, read_players
from ladder_cli.sheets import values
from ladder_cli.sheets.arithmetic import NOT_WON, Arithmetic
from ladder_cli.sheets.cells import Sheet, letters
from ladder_cli.sheets.choosing import read_table
from ladder_cli.sheets.grid import Grid, TakenFor
from ladder_cli.sheets.nights import Reading, roles_in, told_columns
from ladder_cli.sheets.options import Role, SheetOptions, as_typed, quoted_option
from ladder_cli.sheets.tables import NO_HEADER, SAMPLE, Column, Part, Refusal, Table, row_name
from ladder_cli.words import count, series, some_of

_PREVIEW_ROWS = 4
_PREVIEW_COLUMNS = 40
_PREVIEW_CHARACTERS = 12
_GOOD_FIT = 0.8  # of another game, before it is worth naming
_ROWS_TO_TRY = 20_000  # over all the options that are tried on a sheet, which bounds the time
_MOST_TRIES = 30

Reader = Callable[[SheetOptions], list[Reading]]


def note(
    readings: Sequence[Reading],
    left_out: Sequence[str],
    remarks: Sequence[str],
    options: SheetOptions,
) -> str:
    """Return what was read, what was left out and why, and the options that would change it."""
    grids = [reading.grid for reading in readings]
    sentences = [_what_was_read(readings)]
    if all_left_out := [*(name for grid in grids for name in _names_left_out(grid)), *left_out]:
        sentences.append(f"Left out {some_of(all_left_out)}.")
    totals = [
        round.part.name(grid.table)
        for grid in grids
        for round in grid.every_round()
        if round.verdict.taken_for is TakenFor.TOTALS
    ]
    if totals:
        sentences.append(f"Took {some_of(totals)} for totals.")
    sentences += dict.fromkeys(remark for reading in readings for remark in _remarks(reading))
    sentences += remarks
    changes = [flag_or("--column", "columns="), flag_or("--skip-line", "skip_lines=")]
    changes.append(option("players"))
    if len({reading.tab for reading in readings}) > 1:
        changes.append(option("sheet"))
    if options.running_totals is None:
        changes += dict.fromkeys(option("running_totals", not each.is_running) for each in readings)
    return " ".join([*sentences, f"To change this, use {series(changes, 'or')}."])


def preview(reading: Reading, options: SheetOptions) -> Preview:
    """Return a table's first rows with each column's role above it, and the same as options."""
    grid = reading.grid
    skipped = {line for part in _left_out(grid) for line in part.lines}
    told = [as_typed(told_columns(grid), skipped), option("running_totals", reading.is_running)]
    first_rows = _first_rows(grid.table, roles_in(grid), skipped)
    return Preview(first_rows, _pasteable(told, grid.table.sheet), list(_advice(reading, options)))


def add_advice(error: Refusal, table: Table, options: SheetOptions, read: Reader) -> None:
    """Give a table's refusal its first rows, and options with which `read` takes its sheet."""
    affordable = max(1, _ROWS_TO_TRY // len(table.sheet.rows))
    tries = 0 if error.needs_mending else min(_MOST_TRIES, affordable)
    found: list[tuple[tuple[bool, int, bool], str, SheetOptions]] = []

    def attempt(lead: str, trial: SheetOptions, *, needs_winners: bool) -> None:
        readings = read(trial)
        has_winners = all(reading.fit > NOT_WON for reading in readings)
        is_sure = not any(reading.is_doubtful for reading in readings)
        # Without winners or a doubt, they may well be other numbers that pass for points.
        if has_winners or not (needs_winners or (is_sure and trial.columns != options.columns)):
            scores = sum(len(each) for reading in readings for each in reading.scores)
            found.append(((has_winners, scores, is_sure), lead, trial))

    latest: LadderError = error
    trial = options
    for _ in range(tries):  # since leaving one thing out may only bring up the next
        if not isinstance(latest, Refusal) or not (latest.lines or latest.columns):
            break
        skips = table.as_told(dict.fromkeys(latest.columns, Role.SKIP))
        lines = [*trial.skipped_lines, *(range(line, line + 1) for line in latest.lines)]
        trial = trial._replace(columns=[*trial.columns, *skips], skipped_lines=lines)
        try:
            attempt(f"{error.when}, use", trial, needs_winners=False)
            break
        except LadderError as next_error:
            latest = next_error
    if not error.lines or not found:
        for trial in islice(_other_layouts(table, options), tries):
            with suppress(LadderError):
                attempt("It can be read with", trial, needs_winners=True)

    told = ""
    if found:
        _, lead, best = max(found, key=lambda each: each[0])
        players = quoted_option("players", join_names(best.players)) if best.players else ""
        told = _pasteable([as_typed(best.columns, best.skipped_lines), players], table.sheet)
        error.message += f" {lead} {told}."
    elif not error.lines:
        example = as_typed([(Role.PLAYER, "COLUMN"), (Role.POINTS, "COLUMN")])
        error.message += f" Options can say what is where, as in {example}."
    error.preview = Preview(_first_rows(table, {}, set()), told, ())


def _other_layouts(table: Table, options: SheetOptions) -> Iterator[SheetOptions]:
    """Yield options for each plain way in which a table's columns may hold a game."""
    options = options._replace(columns=(), players=None)
    rows = table.rows
    wide = (at for at, row in enumerate(rows) if len(row.cells) > 1)
    first = next((at for at in wide if any(map(str.isdecimal, rows[at].cells))), 0)
    if table.header is NO_HEADER and first > 1:  # its header is too far down to be found
        above = range(1, rows[first - 1].line)
        yield options._replace(skipped_lines=[*options.skipped_lines, above])
    columns = table.columns_of(rows[:SAMPLE])
    possible = Arithmetic(options.game or find_game(), {}).possible
    names = [c for c in columns if c.holds_several_names]
    figures = [c for c in columns if c.could_be_points and not c.counts_up]

    def is_usual(cell: str) -> bool:
        points = values.number_in(cell)
        return points is not None and possible.has(points) and points not in possible.rare

    def telling(players: Iterable[Column], scored: Iterable[Column]) -> SheetOptions:
        roles = {c.at: Role.PLAYER for c in players} | {c.at: Role.POINTS for c in scored}
        return options._replace(columns=table.as_told(roles))

    if table.header is NO_HEADER and not names and 1 < len(figures) <= MAX_PLAYERS:
        yield options._replace(players=read_players(len(figures)))
    points = [column for column in figures if column.holds_mostly(is_usual)]
    for scored in (points, figures):
        if len(scored) > 1:
            yield telling([], [c for c in scored if c.heading or table.header is NO_HEADER])
            yield from (telling([players], scored) for players in names[:2])
        if len(names) == len(scored) > 1:
            yield telling(names, scored)
    for players in names[:2]:
        # One column of several would be only one of the rounds.
        if len(set(players.filled)) < len(players.filled) or len(points) == 1:
            yield from (telling([players], [scored]) for scored in dict.fromkeys(points + figures))


def _pasteable(told: Sequence[str], sheet: Sheet) -> str:
    tab = "" if sheet.tab is None else quoted_option("sheet", sheet.tab)
    return flag_or(" ", ", ").join(filter(None, [tab, *told]))


def _first_rows(table: Table, roles: Mapping[int, Role], skipped: Set[int]) -> blocks.Grid:
    shown = [row for row in (table.header, *table.rows[:_PREVIEW_ROWS]) if row.cells]
    columns = list(roles or range(max(len(row.cells) for row in shown)))[:_PREVIEW_COLUMNS]
    rows: list[list[blocks.Line]] = [["", *(roles[at].value for at in columns)]] if roles else []
    for row in shown:
        label = f"{row.line} skip" if row.line in skipped else str(row.line)
        cells = (shortened(" ".join(row.cell(at).split()), _PREVIEW_CHARACTERS) for at in columns)
        rows.append([blocks.faint(label), *cells])
    return blocks.Grid(["", *map(letters, columns)], rows, folds=True)


def _advice(reading: Reading, options: SheetOptions) -> Iterator[str]:
    """Yield the options that would be rid of several doubts at once."""
    grid = reading.grid
    table = grid.table
    if not reading.fit and not options.game and grid.layout.column(Role.GAME_NAME) is None:
        first_rows = replace(table, rows=table.rows[:SAMPLE])
        for game in all_games():
            with suppress(LadderError):
                if read_table(first_rows, options._replace(game=game, rules={})).fit > _GOOD_FIT:
                    yield f"It fits {game.title}: add {option('game', game.name)}."
                    return
    by_round: Counter[Part] = Counter()
    by_player: Counter[str] = Counter()
    for read in reading.games:
        for doubt in read.doubts:
            if doubt.round and doubt.code in (Code.IMPOSSIBLE_POINTS, Code.TWO_WINNERS):
                by_round[read.rounds[doubt.round - 1].part] += len(doubt.players)
                by_player.update(doubt.players)
    for part, doubts in by_round.most_common(1):
        if doubts > 1 and len(reading.scores) > 1:
            yield f"If {part.name(table)} is no round, add {part.skip_option(table)}."
    for player, doubts in by_player.most_common(1):
        if doubts > 1 and player in grid.layout.names.values() and len(grid.names) > 2:
            yield f"If {player} is no player, add {grid.place_of(player).skip_option(table)}."


def _left_out(grid: Grid) -> dict[Part, str]:
    """Return each part that is left out, with its reason if it has one."""
    others = (round for round in grid.every_round() if round.verdict.taken_for is TakenFor.OTHER)
    return grid.left_out | {round.part: round.verdict.reason for round in others}


def _names_left_out(grid: Grid) -> list[str]:
    table = grid.table
    left_out = _left_out(grid)
    rows = {row.line: row for row in table.rows} if left_out else {}
    names = list(table.around)
    for part, reason in left_out.items():
        if reason:
            names.append(f"{part.name(table)} ({reason})")
        elif len(part.lines) == 1:
            names.append(row_name(table.sheet, rows[part.lines[0]]))
        else:
            names.append(part.name(table))
    return names


def _what_was_read(readings: Sequence[Reading]) -> str:
    logs = [game.log for reading in readings for game in reading.games]
    games = f"{len(logs):,} games, " if len(logs) > 1 else ""
    rounds = count(sum(len(log.rounds) for log in logs), "round")
    kinds = dict.fromkeys("running totals" if each.is_running else "points" for each in readings)
    columns = list(dict.fromkeys(name for each in readings for name in _sources(each.grid)))
    the_columns = "the columns" if len(columns) > 1 else "the column"
    adjustments = sum(len(log.adjustments) for log in logs)
    besides = f" and {count(adjustments, 'adjustment')}" if adjustments else ""
    what = f"{games}{rounds} of {series(kinds, 'or')}{besides}"
    read = f"read {what} from {the_columns} {some_of(columns)}"
    if all(reading.grid.layout.names for reading in readings):  # which are the columns' own
        return f"{read}."
    first_spelling = {name_key(player): player for log in reversed(logs) for player in log.players}
    seated = (first_spelling[name_key(player)] for log in logs for player in log.players)
    return f"{read}, for {some_of(seated)}."


def _sources(grid: Grid) -> Iterator[str]:
    """Yield the columns that gave the points, each by its heading or else its letter."""
    for at, role in roles_in(grid).items():
        has_cards = role is Role.CARDS and any(row.cell(at) for row in grid.table.rows)
        if role is Role.POINTS or has_cards:
            heading = grid.table.header.cell(at)
            yield quote(heading) if heading else letters(at)


def _remarks(reading: Reading) -> Iterator[str]:
    """Yield a sentence for each way in which the rounds were not taken just as they are written."""
    for at, game in enumerate(reading.games):
        numbers = [round.number for round in game.rounds if round.number]
        if numbers and len(numbers) == len(game.rounds):
            skipped = numbers[0] - 1 if at else 0  # a later game may count on from the one before
            for counted, number in enumerate(numbers, start=1):
                if number != skipped + counted:
                    yield f"The sheet's round {number} is counted as round {counted}."
                    break
        for round in game.rounds:
            if numbers and round.label and round.number is None:
                yield f"Counted {quote(round.label)} as a round."
        wrote_zeros = any(0 in round.numbers.values() for round in game.rounds)
        kept_zeros = any(0 in scores.values() for scores in game.scores)
        if wrote_zeros and not kept_zeros and not reading.is_running:
            yield "Took a 0 for sitting out."
