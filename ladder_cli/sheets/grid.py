"""The layout of a paper sheet: a row for each round, and a column for each player."""

from dataclasses import dataclass
from itertools import pairwise

from ladder_cli.engine.referee import PossiblePoints
from ladder_cli.errors import InputError, option, quote
from ladder_cli.match.names import match_player
from ladder_cli.sheets import columns as know
from ladder_cli.sheets.account import Account
from ladder_cli.sheets.blocks import Block, NoScores
from ladder_cli.sheets.cells import NoValue, Row
from ladder_cli.sheets.columns import Column
from ladder_cli.sheets.headings import meaning, says_statistic, says_total
from ladder_cli.sheets.night import possible_points
from ladder_cli.sheets.options import SheetOptions, not_on_sheet
from ladder_cli.sheets.seating import Seating, seat, seat_named
from ladder_cli.sheets.values import is_figure, is_word, no_value


@dataclass
class Grid:
    block: Block
    possible: PossiblePoints
    seating: Seating
    rounds: Column | None
    games: Column | None  # their numbers
    game_names: Column | None
    dates: Column | None
    notes: list[Column]
    labels: list[Column]  # where a row says what it is: Total, Average


def lay_out(block: Block, options: SheetOptions, account: Account) -> Grid:
    every = block.columns(block.rows)
    free = block.columns(_likely_rounds(block, every))
    # A column of notes may be empty in every row that has points.
    scored = {column.at for column in free}
    aside = [column for column in every if column.at not in scored]

    def take(column: Column | None) -> Column | None:
        if column:
            free.remove(column)
        return column

    game_names = take(know.first(free, know.holds_game_names))
    possible = possible_points(game_names, options)
    named = seat_named(free, options.players) if options.players else None
    if options.players and named and len(named.names) < 2:
        seen = [column.heading for column in named.names]
        missing = next(name for name in options.players if not match_player(name, seen))
        raise NoScores(not_on_sheet(missing))
    free = [column for column in free if not named or column not in named.names]
    dates = take(know.first(free, know.holds_dates))
    rounds = take(_round_column(free, possible))
    games = take(_game_column(free, rounds))
    numeric = [c for c in free if know.holds_figures(c) or (c.heading and not c.filled)]
    seating = named or seat(numeric, possible)
    free = [c for c in free if c not in seating.names and c not in seating.totals.values()]
    _check_seats(block, seating, rounds, free, named is not None)
    corner = [c for c in free + aside if c.at == every[0].at and not c.heading]
    notes = _note_columns([column for column in free + aside if column not in corner])
    for column in free:
        if column.filled and column not in notes:
            account.leave(block.column_name(column))
    labels = [column for column in (rounds, games, dates, *corner) if column]
    if not named and not _is_plain(seating, rounds, block, possible):
        account.judged = True
    return Grid(block, possible, seating, rounds, games, game_names, dates, notes, labels)


def _likely_rounds(block: Block, columns: list[Column]) -> list[Row]:
    """The rows to know the columns by: those with numbers, less any that say they are a summary."""
    labels = [
        column.at
        for column in columns
        if column.meaning in ("round", "hand", "date", "game")
        or (column is columns[0] and not column.heading)
        or know.counts_up(column)
    ]
    names = {cell.casefold() for cell in block.header.cells}

    def is_summary(label: str) -> bool:
        word = is_word(label) and label.casefold() not in names
        return word and (says_total(label) or says_statistic(label))

    rows = [row for row in block.rows if any(map(is_figure, row.cells))]
    return [
        row
        for row in rows
        if not (block.repeats_header(row) or meaning(row.cells[0]) == "total")
        and not any(is_summary(row.cell(at)) for at in labels)
    ]


def _round_column(columns: list[Column], possible: PossiblePoints) -> Column | None:
    headed = [c for c in know.headed(columns, "round") if know.holds_round_numbers(c)]
    if headed:
        return max(headed, key=know.counts_up)
    figures = [column for column in columns if know.holds_figures(column)]
    players = [c for c in figures if c.heading and c.meaning in (None, "winner")]
    # In a game of small points, one player's tally may well run 1, 2, 3.
    all_play = know.fit(players, possible) == 1 or len(figures) < 3
    counting = [
        column
        for column in columns
        if know.counts_up(column)
        and not (all_play and column in players)
        and not _is_tally(column, figures)
    ]

    def likelihood(column: Column) -> tuple[bool, float, bool, int]:
        fit = know.fit([other for other in players if other is not column], possible)
        return column.meaning != "game", fit, column.counts[0] == 1, _steps(column)

    corner = columns[0] if columns and not columns[0].heading else None
    if corner and corner.filled and know.holds_round_numbers(corner):
        # It has no name, so it is no player's; but it may number the games.
        counting = [c for c in counting if c is corner or c.meaning or _steps(c) > 1] or [corner]
    return max(counting, key=likelihood, default=None)


def _is_tally(column: Column, figures: list[Column]) -> bool:
    """A running total stands still at times, and a count of rounds does not."""
    stands = any(before == after for before, after in pairwise(column.counts))
    others = (other for other in figures if other is not column)
    shares_heading = sum(other.heading == column.heading for other in figures) > 1
    return (
        says_total(column.heading)
        or shares_heading
        or (stands and any(know.keeps_total_of(column, other) for other in others))
    )


def _steps(column: Column) -> int:
    return sum(abs(after - before) == 1 for before, after in pairwise(column.counts))


def _game_column(columns: list[Column], rounds: Column | None) -> Column | None:
    for column in know.headed(columns, "game"):
        in_runs = all(0 <= b - a <= 1 or b == 1 for a, b in pairwise(column.counts))
        if column.filled and (in_runs or know.counts_in_groups(column)):
            return column
    return know.first(columns, lambda c: rounds and know.changes_with_restarts(c, rounds))


def _note_columns(columns: list[Column]) -> list[Column]:
    unheaded = [column for column in columns if not column.heading]
    notes = know.headed(columns, "note") + [c for c in unheaded if not know.holds_figures(c)]
    return notes or [c for c in columns if not c.meaning and know.holds_prose(c)][:1]


def _check_seats(
    block: Block, seating: Seating, rounds: Column | None, others: list[Column], named: bool
) -> None:
    played = any(column.filled for column in seating.names)
    unstarted = rounds is not None and not any(c.filled for c in others if not c.meaning)
    if len(seating.names) < 2 or not (played or unstarted):
        raise NoScores.under(block.header.cells)
    for column in seating.names:
        if isinstance(column.heading, NoValue):
            raise no_value(column.heading).at(block.table.cell_name(block.header, column.at))
    if named:
        return
    for column in others:
        spilt = not column.heading and column.at > min(seat.at for seat in seating.names)
        if spilt and know.holds_figures(column) and not know.sums_up(column, [*seating.names]):
            row = next(row for row in block.rows if is_figure(row.cell(column.at)))
            raise under_no_heading(block, row, column.at)


def under_no_heading(block: Block, row: Row, at: int) -> InputError:
    fix = f"Give it one, or say who played with {option('players')}."
    if block.table.tab is None:
        fix += " A cell that holds the delimiter needs double quotes."
    error = InputError(f"{quote(row.cell(at))} is in a column with no heading. {fix}")
    return error.at(block.table.cell_name(row, at))


def _is_plain(
    seating: Seating, rounds: Column | None, block: Block, possible: PossiblePoints
) -> bool:
    """Numbered rounds, and no doubt that each column of numbers is a player."""
    if rounds is None or rounds.meaning != "round" or seating.totals:
        return False
    totals = [row for row in block.rows if says_total(row.cell(rounds.at))]
    seats = list(seating.names)
    return all(
        not column.meaning
        and (
            len(seats) == 2
            or any(row.cell(column.at) for row in totals)
            or know.wins_a_round(column, [c for c in seats if c is not column], possible)
        )
        for column in seats
    )
