"""Guesses at the columns that say where a score belongs: its game, its round, its date."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from ladder_cli.errors import InputError, nearest
from ladder_cli.games import NAMES, find_game
from ladder_cli.sheets import values
from ladder_cli.sheets.columns import SAMPLE, Column
from ladder_cli.sheets.guesses.names import extra_of
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.vocabulary import Meaning, says_total


class Casting:
    """The roles that a table's columns have been given so far."""

    def __init__(self, columns: Sequence[Column], roles: dict[int, Role]) -> None:
        self.columns, self.roles = columns, roles.copy()

    def copy(self) -> "Casting":
        return Casting(self.columns, self.roles)

    @property
    def free(self) -> list[Column]:
        return [column for column in self.columns if column.at not in self.roles]

    def headed(self, word: Meaning) -> list[Column]:
        return [column for column in self.free if column.meaning == word]

    def cast_as(self, role: Role) -> list[Column]:
        return [column for column in self.columns if self.roles.get(column.at) is role]

    def cast(self, role: Role, columns: Iterable[Column]) -> None:
        for column in list(columns):
            self.roles[column.at] = role

    def cast_first(self, role: Role, test: Callable[[Column], object]) -> None:
        """Give a role to the first free column that passes a test, unless one has it already."""
        if not self.cast_as(role):
            self.cast(role, [column for column in self.free if test(column)][:1])


def cast_dates_and_notes(casting: Casting) -> None:
    """Find the columns that mean the same in any shape."""
    for column in casting.cast_as(Role.GAME):
        if _names_our_games(column):
            casting.cast(Role.GAME_NAME, [column])
    casting.cast_first(Role.GAME_NAME, lambda c: c.meaning == Meaning.GAME and _names_our_games(c))
    casting.cast_first(Role.DATE, lambda column: column.holds_dates)


def _names_our_games(column: Column) -> bool:
    """Return whether a column names our games, or misspells one, which will be an error."""
    names = set(column.filled)
    try:
        return bool([find_game(name) for name in names])
    except InputError:
        return any(nearest(name, NAMES) for name in names if not name.isdecimal())


def cast_notes(casting: Casting, *, takes_prose: bool) -> None:
    """Find the notes, by their heading; or if it `takes_prose`, the first column of that."""
    if casting.cast_as(Role.NOTE):
        return
    first = casting.columns[0]
    unheaded = [c for c in casting.free if not (c.heading or c.holds_figures or c is first)]
    casting.cast(Role.NOTE, casting.headed(Meaning.NOTE) + unheaded)
    if takes_prose:
        casting.cast_first(Role.NOTE, lambda column: not column.meaning and column.holds_prose)


def with_a_row_for_each_round(casting: Casting) -> Iterator[Casting]:
    """Yield the ways in which the rows may be numbered, likeliest first."""
    if casting.cast_as(Role.ROUND):
        yield _with_games(casting, None)
        return
    headed = [
        c for c in casting.headed(Meaning.ROUND) if c.holds_round_numbers or not c.holds_figures
    ]
    if headed:
        yield _with_games(casting, max(headed, key=lambda column: column.counts_up))
        return
    counting = [column for column in casting.free if _could_number_rounds(column, casting)]
    corner = casting.columns[0]
    has_header = any(column.heading for column in casting.columns)
    if corner.heading or corner not in casting.free or not has_header:
        last_resort = None
    else:  # With no name it is no player's, so another column needs a better claim.
        last_resort = corner
        counting = [c for c in counting if c is corner or c.meaning or len(set(c.counts)) > 2]
    for column in sorted(counting, key=_likeness_to_rounds, reverse=True)[:2]:
        yield _with_games(casting, column)
    if last_resort not in counting:
        yield _with_games(casting, last_resort)


def _could_number_rounds(column: Column, casting: Casting) -> bool:
    if not column.counts_up:
        return False
    is_merged_game = column.meaning == Meaning.GAME and "" in column.cells[: len(column.filled)]
    shares_heading = sum(other.heading == column.heading for other in casting.columns) > 1
    is_a_players = any(extra_of(column.heading, c.heading) for c in casting.columns if c.heading)
    is_total = says_total(column.heading) or is_a_players or (shares_heading and column.heading)
    return not is_merged_game and not is_total


def _likeness_to_rounds(column: Column) -> tuple[bool, int, bool]:
    steps = sum(abs(after - before) == 1 for before, after in pairwise(column.counts))
    return (
        column.meaning != Meaning.GAME,
        steps * (column.counts[0] in (1, 2)),
        column.counts[0] == 1,
    )


def _with_games(casting: Casting, rounds: Column | None) -> Casting:
    casting = casting.copy()
    casting.cast(Role.ROUND, filter(None, [rounds]))
    casting.cast_first(
        Role.GAME, lambda column: column.meaning == Meaning.GAME and _runs_on(column)
    )
    for numbers in casting.cast_as(Role.ROUND):
        casting.cast_first(Role.GAME, _changes_with_restarts_of(numbers))
    return casting


def _runs_on(column: Column) -> bool:
    in_order = all(0 <= b - a <= 1 or b == 1 for a, b in pairwise(column.counts))
    is_points = column.holds_figures and not (in_order or column.counts_in_groups)
    return bool(column.filled) and not is_points


def _changes_with_restarts_of(rounds: Column) -> Callable[[Column], bool]:
    """Return a test for a game's number, which goes up by one just where the rounds start again."""

    def changes(column: Column) -> bool:
        game = 0
        for cell, label in zip(column.cells[:SAMPLE], rounds.cells, strict=False):
            if (number := values.round_number(label)) is None:
                continue
            game += number == 1
            if values.round_number(cell) != game and (cell or number == 1):
                return False
        return game > 1

    return changes


def with_a_row_for_each_score(casting: Casting, players: Column) -> Iterator[Casting]:
    """Yield the ways in which a long table's rows may be grouped into rounds and games."""
    casting = casting.copy()
    casting.cast_first(Role.ROUND, lambda column: column.meaning == Meaning.ROUND)
    casting.cast_first(Role.GAME, lambda column: column.meaning == Meaning.GAME and column.filled)
    games = casting.cast_as(Role.GAME)
    counters = [c for c in casting.free if c.counts_in_groups and c.meaning in (None, Meaning.HAND)]
    if not casting.cast_as(Role.ROUND):
        rounds = [column for column in counters if _counts_rounds(column, players, games)]
        for column in sorted(rounds, key=lambda column: -len(set(column.counts)))[:2]:
            numbered = casting.copy()
            numbered.cast(Role.ROUND, [column])
            yield _with_long_games(numbered, players, counters)
        if len(games) == 1 and not rounds and has_each_once(players, games):
            casting.cast(Role.ROUND, games)  # which is this table's word for a round
    yield _with_long_games(casting, players, counters)


def _with_long_games(casting: Casting, players: Column, counters: list[Column]) -> Casting:
    rounds = casting.cast_as(Role.ROUND)
    if rounds and not has_each_once(players, rounds):
        casting.cast_first(Role.GAME, lambda c: c in counters and _parts_games(c, players, rounds))
    return casting


def _parts_games(column: Column, players: Column, rounds: list[Column]) -> bool:
    is_in_runs = 0 < column.changes < len(set(column.counts))
    return is_in_runs and has_each_once(players, [column, *rounds])


def has_each_once(players: Column, marks: Sequence[Column]) -> bool:
    """Return whether these columns part the rows into groups, with no name twice in a group."""
    seen = set()
    above = [""] * len(marks)
    rows = list(zip(players.cells[:SAMPLE], *(column.cells for column in marks), strict=False))
    for name, *cells in rows:
        above = [cell or earlier for cell, earlier in zip(cells, above, strict=True)]
        seen.add((name.casefold(), *above))
    groups = {each[1:] for each in seen}
    return len(seen) >= 0.95 * len(rows) and len(groups) < len(seen)


def _counts_rounds(column: Column, players: Column, games: list[Column]) -> bool:
    """Return whether a column has each player once in each number, or rises and starts again."""
    if has_each_once(players, [column, *games]):
        return True
    latest: dict[str, int] = {}
    for name, cell in zip(players.cells[:SAMPLE], column.cells, strict=False):
        if (number := values.round_number(cell)) is None:
            continue
        if number != 1 and number <= latest.get(name, 0):
            return False
        latest[name] = number
    return len(set(column.counts)) > 1
