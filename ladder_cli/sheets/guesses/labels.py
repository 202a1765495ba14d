"""Guesses at the columns that say where a score belongs: its game, its round, its date."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from ladder_cli.errors import InputError, nearest
from ladder_cli.games import NAMES, find_game
from ladder_cli.sheets import values
from ladder_cli.sheets.columns import SAMPLE, Column
from ladder_cli.sheets.guesses.casting import Casting
from ladder_cli.sheets.guesses.names import extra_of
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.vocabulary import Meaning, says_total

_MOST_NUMBERINGS = 2  # columns are tried as the round's number
_NEARLY_ONCE = 0.95  # the share of rows that must differ, so that a slip or two may stand


def cast_game_name_and_date(casting: Casting) -> None:
    """Cast the columns that mean the same in any shape: the game's name and the date."""
    for column in casting.cast_as(Role.GAME):
        if _names_our_games(column):
            casting.cast(Role.GAME_NAME, [column])
    casting.cast_first(Role.GAME_NAME, lambda c: c.meaning == Meaning.GAME and _names_our_games(c))
    casting.cast_first(Role.DATE, lambda column: column.holds_dates)


def _names_our_games(column: Column) -> bool:
    """Return whether a column names our games, or misspells one, which will be an error."""
    names = set(column.filled)
    try:
        for name in names:
            find_game(name)
    except InputError:
        return any(nearest(name, NAMES) for name in names if not name.isdecimal())
    return bool(names)


def cast_notes(casting: Casting, *, takes_prose: bool) -> None:
    """Cast the notes: words under that heading or none; or else, if it `takes_prose`, prose."""
    if casting.cast_as(Role.NOTE):
        return
    first = casting.columns[0]
    words = [column for column in casting.free if not column.holds_figures]
    unheaded = [column for column in words if not column.heading and column is not first]
    casting.cast(Role.NOTE, casting.headed(Meaning.NOTE) + unheaded)
    if takes_prose:
        casting.cast_first(Role.NOTE, lambda column: not column.meaning and column.holds_prose)


def with_a_row_for_each_round(casting: Casting) -> Iterator[Casting]:
    """Yield the ways in which the rows may be numbered, likeliest first."""
    if casting.cast_as(Role.ROUND):
        yield _with_rounds_and_games(casting, None)
        return
    headed = casting.headed(Meaning.ROUND)
    headed = [column for column in headed if column.holds_round_numbers or not column.holds_figures]
    if headed:
        yield _with_rounds_and_games(casting, max(headed, key=lambda column: column.counts_up))
        return
    counting = [column for column in casting.free if _could_number_rounds(column, casting)]
    corner = _unheaded_corner(casting)
    if corner:  # With no name it is no player's, so another column needs a better claim.
        counting = [c for c in counting if c is corner or c.meaning or len(set(c.counts)) > 2]
    likeliest = sorted(counting, key=_likeness_to_rounds, reverse=True)
    for column in likeliest[:_MOST_NUMBERINGS]:
        yield _with_rounds_and_games(casting, column)
    if corner not in counting:  # The corner labels the rows; or, with none, nothing does.
        yield _with_rounds_and_games(casting, corner)


def _unheaded_corner(casting: Casting) -> Column | None:
    """Return the first column, if it is free and the header has no word for it."""
    first = casting.columns[0]
    has_header = any(column.heading for column in casting.columns)
    if has_header and not first.heading and first in casting.free:
        return first
    return None


def _could_number_rounds(column: Column, casting: Casting) -> bool:
    if not column.counts_up:
        return False
    is_merged_game = column.meaning == Meaning.GAME and "" in column.cells[: len(column.filled)]
    shares_heading = sum(other.heading == column.heading for other in casting.columns) > 1
    is_a_players = any(extra_of(column.heading, c.heading) for c in casting.columns if c.heading)
    is_total = says_total(column.heading) or is_a_players or (shares_heading and column.heading)
    return not is_merged_game and not is_total


def _likeness_to_rounds(column: Column) -> tuple[bool, int, bool]:
    """Return a key that is greater for the column that more likely numbers the rounds."""
    first = column.counts[0]
    steps = 0
    if first in (1, 2):
        steps = sum(abs(after - before) == 1 for before, after in pairwise(column.counts))
    return column.meaning != Meaning.GAME, steps, first == 1


def _with_rounds_and_games(casting: Casting, rounds: Column | None) -> Casting:
    """Return a copy with this column, if any, for the rounds, and the games' column found."""
    casting = casting.copy()
    if rounds:
        casting.cast(Role.ROUND, [rounds])
    casting.cast_first(Role.GAME, _says_which_game)
    for numbers in casting.cast_as(Role.ROUND):
        casting.cast_first(Role.GAME, partial(_counts_restarts, rounds=numbers))
    return casting


def _says_which_game(column: Column) -> bool:
    """Return whether a column is headed Game, and is not the points of a player so called."""
    if column.meaning != Meaning.GAME or not column.filled:
        return False
    steps = pairwise(column.counts)
    is_in_order = all(after in (before, before + 1, 1) for before, after in steps)
    return not column.holds_figures or is_in_order or column.counts_in_groups


def _counts_restarts(column: Column, rounds: Column) -> bool:
    """Return whether a column goes up by one just where the rounds start again."""
    game = 0
    for cell, label in zip(column.cells[:SAMPLE], rounds.cells, strict=False):
        number = values.round_number(label)
        if number is None:
            continue
        if number == 1:
            game += 1
        must_say_game = cell or number == 1  # later rounds may leave it empty
        if must_say_game and values.round_number(cell) != game:
            return False
    return game > 1


def with_a_row_for_each_score(casting: Casting, players: Column) -> Iterator[Casting]:
    """Yield the ways in which a long table's rows may be grouped into rounds and games."""
    casting = casting.copy()
    casting.cast_first(Role.ROUND, lambda column: column.meaning == Meaning.ROUND)
    casting.cast_first(Role.GAME, lambda column: column.meaning == Meaning.GAME and column.filled)
    games = casting.cast_as(Role.GAME)
    counters = [c for c in casting.free if c.counts_in_groups and c.meaning in (None, Meaning.HAND)]
    if not casting.cast_as(Role.ROUND):
        rounds = [column for column in counters if _counts_rounds(column, players, games)]
        rounds.sort(key=lambda column: len(set(column.counts)), reverse=True)
        for column in rounds[:_MOST_NUMBERINGS]:
            numbered = casting.copy()
            numbered.cast(Role.ROUND, [column])
            yield _with_long_games(numbered, players, counters)
        if len(games) == 1 and not rounds and has_each_once(players, games):
            casting.cast(Role.ROUND, games)  # which is this table's word for a round
    yield _with_long_games(casting, players, counters)


def _with_long_games(casting: Casting, players: Column, counters: list[Column]) -> Casting:
    """Return the casting with one of `counters` for the games, if players repeat in a round."""
    rounds = casting.cast_as(Role.ROUND)
    if rounds and not has_each_once(players, rounds):
        casting.cast_first(Role.GAME, lambda c: c in counters and _parts_games(c, players, rounds))
    return casting


def _parts_games(column: Column, players: Column, rounds: list[Column]) -> bool:
    """Return whether a column's numbers come in runs, in which nobody repeats a round."""
    is_in_runs = 0 < column.changes < len(set(column.counts))
    return is_in_runs and has_each_once(players, [column, *rounds])


def has_each_once(players: Column, marks: Sequence[Column]) -> bool:
    """Return whether these columns part the rows into groups, with no name twice in a group."""
    names = [name.casefold() for name in players.cells[:SAMPLE]]
    marked = [_filled_down(column.cells[:SAMPLE]) for column in marks]
    rows = list(zip(names, *marked, strict=False))
    different_rows = set(rows)
    groups = {row[1:] for row in rows}
    is_once = len(different_rows) >= _NEARLY_ONCE * len(rows)
    return is_once and len(groups) < len(different_rows)


def _filled_down(cells: list[str]) -> list[str]:
    """Return the cells with each empty one continuing the one above."""
    filled = []
    above = ""
    for cell in cells:
        above = cell or above
        filled.append(above)
    return filled


def _counts_rounds(column: Column, players: Column, games: list[Column]) -> bool:
    """Return whether a column has each player once in each number, or rises and starts again."""
    if has_each_once(players, [column, *games]):
        return True
    latest: dict[str, int] = {}
    for name, cell in zip(players.cells[:SAMPLE], column.cells, strict=False):
        number = values.round_number(cell)
        if number is None:
            continue
        if number != 1 and number <= latest.get(name, 0):
            return False
        latest[name] = number
    return len(set(column.counts)) > 1
