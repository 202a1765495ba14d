"""The long layout: a row for each player and round, with cards, points or both."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ladder_cli.engine.referee import PossiblePoints
from ladder_cli.errors import InputError, nearest, quote
from ladder_cli.games import NAMES, all_games
from ladder_cli.match.names import name_key
from ladder_cli.sheets import columns as know
from ladder_cli.sheets.account import Account
from ladder_cli.sheets.blocks import Block, NoScores
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.columns import Column
from ladder_cli.sheets.grid import under_no_heading
from ladder_cli.sheets.headings import headings, result_fields, says_total
from ladder_cli.sheets.night import possible_points
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.sheets.values import is_figure
from ladder_cli.words import slug


@dataclass
class Long:
    block: Block
    possible: PossiblePoints
    players: Column
    rounds: Column | None
    games: Column | None  # their numbers
    game_names: Column | None
    rules: Column | None
    points: Column | None
    totals: Column | None  # kept beside the points
    cards: dict[str, Column]
    dates: Column | None
    notes: list[Column]


def is_comment(row: Row) -> bool:
    """A row that holds points is never one."""
    return row.cells[0].startswith("# ") and not any(map(is_figure, row.cells[1:]))


def columns_of(block: Block) -> list[Column]:
    return block.columns(
        [
            row
            for row in block.rows
            if not (block.repeats_header(row) or is_comment(row))
            and not (says_total(row.cells[0]) and row.cells[0] and block.header.cells[0])
        ]
    )


def player_column(columns: Sequence[Column]) -> Column | None:
    """The column of names that makes a sheet long, if it is."""
    figures = [column for column in columns if know.holds_figures(column)]
    for column in know.headed(columns, "player"):
        if not know.names_the_headings(column, columns) and (
            not know.holds_figures(column) or know.headed(columns, "points")
        ):
            return column
    counters = [column for column in figures if know.counts_in_groups(column)]
    scores = [c for c in figures if c not in counters and c.meaning != "total"] or figures[-1:]
    if len(scores) != 1:
        return None
    names = [c for c in columns if not c.meaning and know.holds_names(c) and c not in counters]
    return know.first(
        names, lambda c: not know.names_the_headings(c, columns) and _takes_turns(c, counters)
    )


def _takes_turns(names: Column, counters: Sequence[Column]) -> bool:
    """Whether names come round again, and once in each round."""
    keys = list(map(name_key, names.cells))
    if not counters:
        return 1 < len(set(keys)) <= len(keys) / 2
    marks = [""] * len(counters)
    seen = set()
    for key, *cells in zip(keys, *(column.cells for column in counters), strict=True):
        marks = [cell or above for cell, above in zip(cells, marks, strict=True)]
        seen.add((key, *marks))
    return (
        len(set(keys)) > 1
        and len(seen) * 2 > len(set(keys)) + 1
        and (len(seen) == len(keys) or len(set(keys)) <= len(keys) / 2)
    )


def lay_out(
    block: Block, columns: list[Column], players: Column, options: SheetOptions, account: Account
) -> Long:
    _check_headings(block, columns)
    free = [column for column in columns if column is not players]

    def take(column: Column | None) -> Column | None:
        if column:
            free.remove(column)
        return column

    def take_headed(word: str) -> Column | None:
        if len(know.headed(free, word)) > 1:
            raise InputError(f"two columns mean {word}; keep one.")
        return take(next(iter(know.headed(free, word)), None))

    game_names = take(know.first(free, _names_games))
    possible = possible_points(game_names if game_names and game_names.filled else None, options)
    # These mean something only together, as we write them. A table's own Log may hold anything.
    ours = {c.heading.casefold(): c for c in free if c.heading.casefold() in ("log", "seed")}
    logs = take(ours["log"]) if len(ours) == 2 and know.holds_figures(ours["log"]) else None
    take(logs and ours["seed"])
    dates = take(know.first(free, know.holds_dates))
    points, totals = take_headed("points"), take(know.first(know.headed(free, "total"), bool))
    rounds = take_headed("round")
    games = logs or take(know.first(know.headed(free, "game"), bool))
    counters = [c for c in free if know.counts_in_groups(c) and c.meaning in (None, "hand")]
    if not rounds and counters:
        rounds = take(max(counters, key=lambda column: _changes(column.cells)))
        games = games or take(know.first(free, lambda c: c in counters and _in_runs(c)))
    cards = {word: column for word in result_fields() if (column := take_headed(word))}
    if not (points or totals or cards.keys() & _scoring_fields()):
        points = take(_likeliest_points(free, possible))
        if points is None:
            raise NoScores.under(block.header.cells)
    rules, notes = take_headed("rules"), know.headed(free, "note")
    _leave(block, [c for c in free if c not in notes], {c.meaning for c in columns}, account)
    by_heading = (players.meaning, rounds and rounds.meaning) == ("player", "round")
    account.judged |= not by_heading or bool(points and points.meaning != "points")
    if not points:
        points, totals = totals, None
    return Long(
        block,
        possible,
        players,
        rounds,
        games,
        game_names,
        rules,
        points,
        totals,
        cards,
        dates,
        notes,
    )


def _scoring_fields() -> set[str]:
    return {f.name for game in all_games() if (f := game.hand_field or game.ender_field)}


def _check_headings(block: Block, columns: Sequence[Column]) -> None:
    """An unquoted comma pushes every later cell one column on."""
    if block.table.tab is not None or not block.header.cells[-1]:
        return
    for before, column in pairwise(columns):
        if column.at >= len(block.header.cells) and before.meaning != "note":
            row = next(row for row in block.rows if row.cell(column.at))
            raise under_no_heading(block, row, column.at)


def _names_games(column: Column) -> bool:
    return column.meaning == "game" and (know.holds_game_names(column) or _misspells_game(column))


def _misspells_game(column: Column) -> bool:
    return any(nearest(cell, NAMES) for cell in set(column.filled[:50]))


def _changes(cells: Sequence[str]) -> int:
    return sum(above != cell for above, cell in pairwise(filter(None, cells)))


def _in_runs(column: Column) -> bool:
    return _changes(column.cells) == len(set(column.filled)) - 1


def _likeliest_points(columns: Sequence[Column], possible: PossiblePoints) -> Column | None:
    def likeness(column: Column) -> float:
        return know.share(possible.has(number) for number in column.numbers if number is not None)

    figures = [c for c in columns if know.holds_figures(c) and not know.holds_fractions(c)]
    return max((column for column in figures if not column.meaning), key=likeness, default=None)


def _leave(block: Block, unused: Sequence[Column], used: set[str | None], account: Account) -> None:
    for column in unused:
        guess = (
            None
            if column.meaning
            else headings().get(nearest(slug(column.heading), headings()) or "")
        )
        if guess in (*result_fields(), "points", "rules") and guess not in used and column.filled:
            raise InputError(f"no column is called {quote(column.heading)}. Is it {guess}?")
        if column.filled:
            account.leave(block.column_name(column))
