"""The layouts that a table could have: where its names are, and what each column is for.

What the caller tells is taken as it is. The other columns are cast by their contents first and
their headings second. These guesses only propose, and the game's arithmetic chooses among them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from itertools import accumulate, groupby, pairwise

from ladder_cli.cards.reading import read_cards
from ladder_cli.errors import InputError, nearest
from ladder_cli.games import NAMES, all_games, find_game
from ladder_cli.match.names import match_player, name_key
from ladder_cli.sheets import values
from ladder_cli.sheets.cells import Row, letters
from ladder_cli.sheets.headings import (
    Meaning,
    meaning,
    result_fields,
    says_points,
    says_total,
    split_heading,
)
from ladder_cli.sheets.options import Role, SheetOptions
from ladder_cli.sheets.tables import (
    NO_HEADER,
    SAMPLE,
    Column,
    NoScores,
    Refusal,
    Table,
    counts_across,
    is_prose,
    mostly,
    repeats_header,
    share,
)

_MOST_NUMBERINGS = 2  # columns are tried as the round's number
_NEARLY_ONCE = 0.95  # the share of rows that must differ, so that a slip or two may stand
_MOST_POINTS_COLUMNS = 8  # are tried
_MOST_NAME_COLUMNS = 2  # are tried as the players
_NEARLY_FULL = 0.8  # the share of a long table's rows that must name someone


class Shape(Enum):
    PLAYER_COLUMNS = auto()  # a row for each round
    PLAYER_ROWS = auto()  # a column for each round
    LONG = auto()  # a row for each player and round
    PAIRS = auto()  # a row for each round, with a name beside each score


@dataclass(frozen=True)
class Told:
    """The caller's options, and the roles that they give one table's columns."""

    options: SheetOptions
    roles: dict[int, Role]  # by column

    @classmethod
    def of(cls, table: Table, options: SheetOptions) -> "Told":
        """Return what is told of a table. One that lacks a column is not the one meant."""
        roles: dict[int, Role] = {}
        called = [(role, name, table.columns_called(name)) for role, name in options.columns]
        # A column that is named alone is an exception to a range or a pattern.
        for role, name, columns in sorted(called, key=lambda each: len(each[2])):
            if not columns and role is not Role.SKIP:
                raise NoScores(table.no_such_column(name))
            for at in columns:
                if roles.setdefault(at, role) is not role and len(columns) == 1:
                    raise Refusal(f"{table.column_name(at)} cannot be both {roles[at]} and {role}.")
        told = cls(options, dict(sorted(roles.items())))
        players = told.columns(Role.PLAYER)
        if len(players) == 1 and not any(row.cell(players[0]) for row in table.rows):
            raise NoScores(f"{table.column_name(players[0])} has no names in it.")
        if len(players) > 1 and len(told.columns(Role.POINTS)) != len(players):
            raise Refusal("several columns of players need a column of points for each.")
        for role in (Role.ROUND, Role.DATE):
            if len(told.columns(role)) > 1:
                raise Refusal(f"only one column can give the {role}.")
        return told

    def columns(self, role: Role) -> list[int]:
        return [at for at, its in self.roles.items() if its is role]

    def is_player(self, name: str) -> bool:
        return match_player(name, self.options.players or ()) is not None


@dataclass(frozen=True)
class Layout:
    table: Table
    told: Told
    shape: Shape
    roles: Mapping[int, Role]  # by column
    names: Mapping[int, str]  # of the players who have a column
    unused: Sequence[int]  # the columns that hold something, and have no role
    is_plain: bool  # whether the table's own headings, or the caller, point to it

    def columns(self, role: Role) -> list[int]:
        return self._by_role[role]

    def column(self, role: Role) -> int | None:
        columns = self._by_role[role]
        return columns[0] if columns else None

    def is_told_player(self, name: str) -> bool:
        if self.told.options.players:
            return self.told.is_player(name)
        return any(self.names.get(at) == name for at in self.told.columns(Role.POINTS))

    @cached_property
    def told_rounds(self) -> list[int]:
        """Where the rounds run across, a column that is told to be points is told to be a round."""
        return self.told.columns(Role.POINTS) if self.shape is Shape.PLAYER_ROWS else []

    @cached_property
    def label_columns(self) -> list[int]:
        """The columns in which a word such as Total may stand."""
        passed_over = (Role.POINTS, Role.PLAYER, Role.NOTE, Role.ROUND, Role.CARDS)
        return [at for at, role in self.roles.items() if role not in passed_over]

    @cached_property
    def headings(self) -> set[str]:
        return {name.casefold() for name in self.names.values()}

    @cached_property
    def _by_role(self) -> dict[Role, list[int]]:
        return {role: [at for at, its in self.roles.items() if its is role] for role in Role}


@dataclass
class _Casting:
    """The roles that a table's columns have been given so far."""

    columns: Sequence[Column]
    roles: dict[int, Role]

    @property
    def free(self) -> list[Column]:
        return [column for column in self.columns if column.at not in self.roles]

    def headed(self, word: Meaning) -> list[Column]:
        """Return the free columns whose heading has this meaning."""
        return [column for column in self.free if column.meaning == word]

    def cast_as(self, role: Role) -> list[Column]:
        return [column for column in self.columns if self.roles.get(column.at) is role]

    def cast(self, role: Role, columns: Iterable[Column]) -> None:
        self.roles |= {column.at: role for column in columns}

    def trying(self, role: Role, *columns: Column) -> "_Casting":
        """Return a copy in which these columns have this role."""
        return _Casting(self.columns, self.roles | {column.at: role for column in columns})

    def cast_first(self, role: Role, test: Callable[[Column], object]) -> None:
        """Give a role to the first free column that passes a test, unless one has it already."""
        if not self.cast_as(role):
            self.cast(role, [column for column in self.free if test(column)][:1])

    def names_the_others(self, column: Column) -> bool:
        """Return whether a column holds the others' headings, as one of dealers or winners does."""
        headings = {name_key(other.heading) for other in self.columns if other is not column}
        return column.holds_mostly(lambda cell: name_key(cell) in headings)


def extra_of(heading: str, name: str) -> str:
    """Return what a heading has after a player's name, if it begins with that.

    >>> extra_of("Ann bid", "Ann"), extra_of("Anna", "Ann")
    ('bid', '')
    """
    rest = heading.casefold().removeprefix(name.casefold())
    is_theirs = len(rest) < len(heading) and rest[:1] in (" ", "_", "-", "'", "’")
    return rest.strip(" _-") if is_theirs else ""


def layouts(table: Table, told: Told) -> Iterator[Layout]:
    """Yield the layouts that a table could have, plainest first."""
    columns = table.columns_of(_likely_rows(table))
    known = {column.at for column in columns}
    # A column of notes or labels may be empty in every row that has points.
    columns += [each for each in table.columns_of(table.rows[:SAMPLE]) if each.at not in known]
    if not columns:
        return
    casting = _Casting(sorted(columns, key=lambda column: column.at), told.roles.copy())
    # The game's name and the date mean the same in any shape.
    casting.cast(Role.GAME_NAME, filter(_names_our_games, casting.cast_as(Role.GAME)))
    casting.cast_first(Role.GAME_NAME, lambda c: c.meaning == Meaning.GAME and _names_our_games(c))
    casting.cast_first(Role.DATE, lambda column: column.holds_dates)
    for shape, cast, is_plain in _castings(table, casting, told):
        # What has no role by now is a note, or is left out.
        _cast_notes(cast, takes_prose=shape is not Shape.LONG)
        unused = [column.at for column in cast.free if column.filled]
        cast.cast(Role.SKIP, cast.free)
        names = {}
        if shape is Shape.PLAYER_COLUMNS:
            names = _column_names(cast.cast_as(Role.POINTS), table.header is NO_HEADER, told)
        yield Layout(table, told, shape, dict(sorted(cast.roles.items())), names, unused, is_plain)


def unique_name(name: str, place: int) -> str:
    """Return a name that no other place on the table has, though its heading may be the same."""
    return f"{name}\0{place}"


def shown_name(name: str) -> str:
    return name.partition("\0")[0]


def is_comment(row: Row) -> bool:
    """Return whether a row begins with `# `. One that holds points is never a comment."""
    return row.cells[0].startswith("# ") and not any(map(values.is_figure, row.cells[1:]))


def _column_names(columns: Sequence[Column], has_no_header: bool, told: Told) -> dict[int, str]:
    """Return a name for each column. No two are the same, though their headings may be."""
    players = told.options.players or ()
    spare = len(columns) - len(players)  # one at the left may number the rounds
    if has_no_header and players and spare in (0, 1):
        wanted = [""] * spare + list(players)
    else:
        wanted = [_name(column, columns, told) for column in columns]
    names = {}
    taken = {""}
    for column, name in zip(columns, wanted, strict=True):
        names[column.at] = unique_name(name, column.at) if name in taken else name
        taken.add(name)
    return names


def _name(column: Column, columns: Sequence[Column], told: Told) -> str:
    """Return a column's heading; or the Ann of `Ann score`, where that is the plainer name."""
    heading = column.heading
    if not heading:
        return letters(column.at) if told.roles.get(column.at) is Role.POINTS else ""
    name, meant = split_heading(heading)
    if meant is None or told.is_player(heading):
        return heading
    split = {other: split_heading(other.heading) for other in columns}
    # Such as `Ann`, `score Ann` and `Ann bid`.
    own = [c for c in columns if match_player(split[c].name, [name]) or extra_of(c.heading, name)]
    if meant == Meaning.TOTAL:
        meanings = Counter(each.meaning for each in split.values())
        is_plainer = len(own) == 1 and meanings[Meaning.TOTAL] > 1 and not meanings[Meaning.POINTS]
    else:
        is_plainer = len(own) > 1 or told.is_player(name)
    return name if is_plainer else heading


def _names_our_games(column: Column) -> bool:
    """Return whether a column names our games, or misspells one, which will be an error."""
    names = set(column.filled)
    try:
        for name in names:
            find_game(name)
    except InputError:
        return any(nearest(name, NAMES) for name in names if not name.isdecimal())
    return bool(names)


def _cast_notes(casting: _Casting, *, takes_prose: bool) -> None:
    """Cast the notes: words under that heading or none; or else, if it `takes_prose`, prose."""
    if casting.cast_as(Role.NOTE):
        return
    first = casting.columns[0]
    words = [column for column in casting.free if not column.holds_figures]
    unheaded = [column for column in words if not column.heading and column is not first]
    casting.cast(Role.NOTE, casting.headed(Meaning.NOTE) + unheaded)
    if takes_prose:
        prose = [column for column in words if any(map(is_prose, column.filled))]
        casting.cast_first(Role.NOTE, lambda column: column in prose and not column.meaning)


def _with_a_row_for_each_round(casting: _Casting) -> Iterator[_Casting]:
    """Yield a copy for each way to number the rows, with the column of its games."""
    for rounds in _numberings(casting):
        numbered = casting.trying(Role.ROUND, *rounds)
        numbered.cast_first(Role.GAME, _says_which_game)
        for numbers in numbered.cast_as(Role.ROUND):
            numbered.cast_first(Role.GAME, partial(_counts_restarts, rounds=numbers))
        yield numbered


def _numberings(casting: _Casting) -> list[list[Column]]:
    """Return each choice of one more column for the rounds, or of none, likeliest first."""
    if casting.cast_as(Role.ROUND):
        return [[]]
    headed = casting.headed(Meaning.ROUND)
    headed = [column for column in headed if column.holds_round_numbers or not column.holds_figures]
    if headed:
        return [[max(headed, key=lambda column: column.counts_up)]]
    counting = [column for column in casting.free if _could_number_rounds(column, casting)]
    counting.sort(key=_likeness_to_rounds, reverse=True)
    corner = casting.columns[0]
    has_header = any(column.heading for column in casting.columns)
    if corner.heading or not has_header or corner not in casting.free:
        return [[column] for column in counting[:_MOST_NUMBERINGS]] + [[]]
    # With no name the corner is no player's, so another column needs a better claim.
    counting = [c for c in counting if c is corner or c.meaning or len(set(c.counts)) > 2]
    choices = [[column] for column in counting[:_MOST_NUMBERINGS]]
    return choices if corner in counting else [*choices, [corner]]


def _could_number_rounds(column: Column, casting: _Casting) -> bool:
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


def _has_each_once(players: Column, marks: Sequence[Column]) -> bool:
    """Return whether these columns part the rows into groups, with no name twice in a group."""
    names = [name.casefold() for name in players.cells[:SAMPLE]]
    # An empty cell continues the one above.
    marked: list[Iterable[str]] = [accumulate(c.cells, lambda up, cell: cell or up) for c in marks]
    rows = list(zip(names, *marked, strict=False))
    different_rows = set(rows)
    groups = {row[1:] for row in rows}
    is_once = len(different_rows) >= _NEARLY_ONCE * len(rows)
    return is_once and len(groups) < len(different_rows)


def _counts_rounds(column: Column, players: Column, games: list[Column]) -> bool:
    """Return whether a column has each player once in each number, or rises and starts again."""
    if _has_each_once(players, [column, *games]):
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


def _as_long(casting: _Casting, players: Column) -> Iterator[tuple[_Casting, bool]]:
    """Yield each way to group the rows and pick the points, and whether a heading says so."""
    casting = casting.trying(Role.PLAYER, players)
    _cast_export(casting)
    casting.cast_first(Role.ROUND, lambda column: column.meaning == Meaning.ROUND)
    casting.cast_first(Role.GAME, lambda column: column.meaning == Meaning.GAME and column.filled)
    games = casting.cast_as(Role.GAME)
    counters = [c for c in casting.free if c.counts_in_groups and c.meaning in (None, Meaning.HAND)]
    ways = []
    if not casting.cast_as(Role.ROUND):
        counting = [column for column in counters if _counts_rounds(column, players, games)]
        counting.sort(key=lambda column: len(set(column.counts)), reverse=True)
        ways = [casting.trying(Role.ROUND, column) for column in counting[:_MOST_NUMBERINGS]]
        if len(games) == 1 and not counting and _has_each_once(players, games):
            casting.cast(Role.ROUND, games)  # which is this table's word for a round
    for way in (*ways, casting):
        _cast_long_games(way, players, counters)
        yield from _with_points(way, players)


def _cast_long_games(casting: _Casting, players: Column, counters: list[Column]) -> None:
    """If players repeat a round, cast a counter that comes in runs, in which none of them does."""
    rounds = casting.cast_as(Role.ROUND)
    if rounds and not _has_each_once(players, rounds):
        runs = {column: len(list(groupby(column.filled))) for column in counters}
        in_runs = [column for column in counters if 1 < runs[column] <= len(set(column.counts))]
        games = [column for column in in_runs if _has_each_once(players, [column, *rounds])]
        casting.cast_first(Role.GAME, lambda column: column in games)


def _with_points(casting: _Casting, players: Column) -> Iterator[tuple[_Casting, bool]]:
    casting.cast_first(Role.RULES, lambda column: column.meaning == Meaning.RULES)
    has_hands = _cast_cards(casting, players)
    if told := casting.cast_as(Role.POINTS):
        if len(told) == 1:
            yield _with_total(casting), True
        return
    headed = _headed_as_points(casting)
    if has_hands and not headed:
        yield casting, True
    choices = dict.fromkeys(headed + _other_points(casting, players, headed))
    for column in list(choices)[:_MOST_POINTS_COLUMNS]:
        yield _with_total(casting.trying(Role.POINTS, column)), column in headed


def _headed_as_points(casting: _Casting) -> list[Column]:
    """Return the columns with a heading such as `Score`; or else such as `Bonus points`."""
    headed = [column for column in casting.free if says_points(column.heading)]
    headed = [column for column in headed if column.holds_figures or not column.filled]
    plainly_headed = [column for column in headed if column.meaning]
    return plainly_headed or headed


def _other_points(casting: _Casting, players: Column, headed: list[Column]) -> list[Column]:
    """Return the columns whose numbers could be points, though no heading says so."""
    figures = [c for c in casting.free if c.could_be_points and c.meaning in (None, Meaning.TOTAL)]
    likely = [column for column in figures if not _says_who(column, players)] or figures
    rivals = headed + likely
    return [c for c in likely if not any(_keeps_total(c, rival, players) for rival in rivals)]


def _cast_cards(casting: _Casting, players: Column) -> bool:
    """Cast the columns of a round's result. Return whether players can be scored by them."""
    fields = [column for column in casting.free if column.meaning in result_fields()]
    # Over numbers, or beside points and over no cards, Hand is another word for a round.
    is_scored = any(c.filled for c in casting.cast_as(Role.POINTS) or _headed_as_points(casting))
    for hand in [column for column in fields if column.meaning == Meaning.HAND and column.filled]:
        if hand.holds_round_numbers or (is_scored and not any(map(_is_hand, hand.filled))):
            fields.remove(hand)
    if players.meaning != Meaning.PLAYER and all(c.meaning != Meaning.HAND for c in fields):
        return False
    casting.cast(Role.CARDS, fields)
    scoring = [game.hand_field or game.ender_field for game in all_games()]
    return any(column.meaning == field.name for column in fields for field in scoring if field)


def _is_hand(cell: str) -> bool:
    try:
        return len(read_cards(cell, signed=True)) > 1
    except InputError:
        return len(cell.split()) > 2  # with a slip in it, perhaps


def _cast_export(casting: _Casting) -> None:
    """Cast `log` and `seed`, which mean something only together, as our exports have them."""
    by_heading = {column.heading.casefold(): column for column in casting.free}
    log = by_heading.get("log")
    seed = by_heading.get("seed")
    if log and seed and log.holds_figures:
        casting.cast(Role.GAME, [log])
        casting.cast(Role.SKIP, [seed])


def _with_total(casting: _Casting) -> _Casting:
    """Return the casting with the column of totals so far, by its numbers or else its heading."""
    (players,) = casting.cast_as(Role.PLAYER)
    (points,) = casting.cast_as(Role.POINTS)
    casting.cast_first(Role.TOTAL, lambda column: _keeps_total(column, points, players))
    casting.cast_first(
        Role.TOTAL, lambda c: c.meaning == Meaning.TOTAL and not _is_fixed_for_each(c, players)
    )
    return casting


def _by_player(column: Column, players: Column) -> list[list[int]]:
    """Return a column's first numbers, in a list for each player."""
    numbers = defaultdict(list)
    for name, cell in zip(players.cells[:SAMPLE], column.cells, strict=False):
        numbers[name_key(name)].append(values.number_in(cell) or 0)
    return list(numbers.values())


def _says_who(column: Column, players: Column) -> bool:
    """Return whether a column's numbers tell the players apart: their places, or their ages."""
    seats = range(1, len(set(players.filled)) + 1)
    is_place = all(values.number_in(cell) in seats for cell in column.filled)
    return is_place or _is_fixed_for_each(column, players)


def _is_fixed_for_each(column: Column, players: Column) -> bool:
    """Return whether each player has one number all the way down, such as their age."""
    numbers = _by_player(column, players)
    return any(len(each) > 2 for each in numbers) and all(len(set(each)) == 1 for each in numbers)


def _keeps_total(column: Column, points: Column, players: Column) -> bool:
    """Return whether a column is each player's total so far of the points in another."""
    answers = []
    for totals, own in zip(_by_player(column, players), _by_player(points, players), strict=True):
        for (before, total), gain in zip(pairwise(totals), own[1:], strict=True):
            if before and gain and total != gain:  # the others prove nothing
                answers.append(total == before + gain)
    return column is not points and mostly(answers)


def _as_pairs(casting: _Casting) -> _Casting | None:
    """Return the casting if each row has several names, and a score for each."""
    names = casting.cast_as(Role.PLAYER)
    points = casting.cast_as(Role.POINTS)
    if not names:
        names = [c for c in casting.free if c.meaning not in (Meaning.NOTE, Meaning.DEALER)]
        names = [column for column in names if column.holds_mostly(values.is_name)]
        names = [column for column in names if not casting.names_the_others(column)]
        # Such as Player1 and Player2.
        alike = max(_alike(names), key=len) if len(names) > 2 else names
        if len(alike) > 1 and (points := _as_many_alike(len(alike), casting)):
            names = alike
        else:
            points = _beside(names, casting)
    if len(names) < 2 or len(points) != len(names):
        return None
    paired = casting.trying(Role.PLAYER, *names).trying(Role.POINTS, *points)
    return next(_with_a_row_for_each_round(paired))


def _as_many_alike(number: int, casting: _Casting) -> list[Column]:
    """Return so many columns such as Score1 and Score2, or else none."""
    figures = [column for column in casting.free if column.holds_figures]
    choices = [casting.cast_as(Role.POINTS), *_alike(figures)]
    as_many = [columns for columns in choices if len(columns) == number]
    return max(as_many, key=lambda each: all(says_points(c.heading) for c in each), default=[])


def _beside(names: list[Column], casting: _Casting) -> list[Column]:
    """Return a column of numbers for each of these, if the same players move about among them."""
    figures = [c for c in casting.free if c.holds_figures and not c.counts_up]
    if len(names) < 2 or len(figures) != len(names):
        return []
    is_beside = [column.at for column in figures] == [column.at + 1 for column in names]
    if not is_beside and casting.headed(Meaning.PLAYER):
        return []
    first, *others = names
    return figures if all(_swap_players(first, other) for other in others) else []


def _swap_players(one: Column, other: Column) -> bool:
    """Return whether two columns have a name in common, but never in the same row."""
    if len(one.cells) != len(other.cells):
        return False  # one is empty in every row that has points, so it was taken from other rows
    rows = zip(one.cells, other.cells, strict=True)
    is_twice = any(left and left == right for left, right in rows)
    return not is_twice and not set(one.filled).isdisjoint(other.filled)


def _alike(columns: Sequence[Column]) -> list[list[Column]]:
    """Return the columns in groups, whose headings differ only in a number or in whose they are."""
    groups: dict[str, list[Column]] = defaultdict(list)
    for column in columns:
        if says_points(column.heading):
            groups[Meaning.POINTS].append(column)
        else:
            stem = re.sub(r"[\d\W_]+|\b\w\b", "", column.heading.casefold())
            groups[stem].append(column)
    return list(groups.values())


def _likely_rows(table: Table) -> list[Row]:
    """Return the rows to know the columns by: not remarks, nor those that say they are sums."""
    names = {cell.casefold() for cell in table.header.cells}

    def is_likely(row: Row) -> bool:
        first = row.first_text()
        if values.number_in(first) is not None:
            return True
        if row.count_filled() < 2 or repeats_header(row, table.header) or is_comment(row):
            return False
        return meaning(first) != Meaning.TOTAL or first.casefold() in names

    return list(filter(is_likely, table.rows))


def _castings(
    table: Table, casting: _Casting, told: Told
) -> Iterator[tuple[Shape, _Casting, bool]]:
    """Yield each shape with its columns' roles, and whether it is plain."""
    if pairs := _as_pairs(casting):
        # With neither a heading nor a name beside each score, they may be two players' columns.
        beside = {column.at + 1 for column in pairs.cast_as(Role.PLAYER)}
        points = pairs.cast_as(Role.POINTS)
        is_plain = all(c.at in beside or c.at in told.roles for c in points)
        yield Shape.PAIRS, pairs, is_plain or len(_alike(points)) == 1
        if told.columns(Role.PLAYER):
            return
    is_across = counts_across(table.header, table.rows)
    is_told_long = len(told.columns(Role.POINTS)) == 1
    headed = casting.cast_as(Role.PLAYER) or _headed_as_players(casting)
    names = [] if pairs else headed or _could_be_players(casting, is_across)
    for players in names[:_MOST_NAME_COLUMNS]:
        takes_turns = share(players.cells[:SAMPLE]) > _NEARLY_FULL and _comes_round_again(players)
        if is_told_long or (not is_across and (headed or takes_turns)):
            for long, is_headed in _as_long(casting, players):
                yield Shape.LONG, long, is_headed
        across = casting.trying(Role.PLAYER, players)
        if is_across or _has_one_row_each(across, players):
            yield Shape.PLAYER_ROWS, _as_player_rows(across), is_across or is_told_long
        if is_across:
            return
    if not headed:
        for way in _with_a_row_for_each_round(casting):
            seats = [c for c in way.free if c.could_be_points or told.is_player(c.heading)]
            yet_to_play = [c for c in way.free if c.heading and not c.filled and not c.meaning]
            yield Shape.PLAYER_COLUMNS, way.trying(Role.POINTS, *seats, *yet_to_play), False


def _headed_as_players(casting: _Casting) -> list[Column]:
    headed = casting.headed(Meaning.PLAYER)
    if not casting.headed(Meaning.POINTS) and not casting.cast_as(Role.POINTS):
        headed = [c for c in headed if not c.holds_figures]  # those of someone called Player
    return [column for column in headed if not casting.names_the_others(column)]


def _could_be_players(casting: _Casting, is_across: bool) -> list[Column]:
    """Return the columns of names. Where rounds run across, Round may stand in the corner."""
    meanings = (None, Meaning.ROUND) if is_across else (None,)
    columns = [c for c in casting.free if c.meaning in meanings and c.holds_several_names]
    return [c for c in columns if not c.holds_round_numbers and not casting.names_the_others(c)]


def _comes_round_again(players: Column) -> bool:
    names = list(map(name_key, players.filled))
    return len(set(names)) < len(names)


def _has_one_row_each(casting: _Casting, players: Column) -> bool:
    """Return whether nobody has two rows in a game, in a table that does not number its rounds."""
    if casting.cast_as(Role.ROUND) or casting.headed(Meaning.ROUND):
        return False
    if not _comes_round_again(players) or len(casting.cast_as(Role.POINTS)) > 1:
        return True
    games = casting.cast_as(Role.GAME) or casting.headed(Meaning.GAME)
    return bool(games) and _has_each_once(players, games)


def _as_player_rows(casting: _Casting) -> _Casting:
    casting.cast_first(Role.GAME, lambda column: column.meaning == Meaning.GAME and column.filled)
    others = [column for column in casting.free if column.could_be_points]
    if len(casting.cast_as(Role.POINTS)) > 1:  # the rounds are told, so only totals can be missing
        others = [column for column in others if says_total(column.heading)]
    return casting.trying(Role.POINTS, *others)
