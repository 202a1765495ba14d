"""Guesses at a table's shape: where its names are, and which columns could hold points."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ladder_cli.games import all_games
from ladder_cli.match.names import name_key
from ladder_cli.sheets import values
from ladder_cli.sheets.columns import SAMPLE, Column, mostly, share
from ladder_cli.sheets.guesses import labels
from ladder_cli.sheets.guesses.asides import likely_rows, with_asides_left_out
from ladder_cli.sheets.guesses.labels import Casting
from ladder_cli.sheets.guesses.names import column_names
from ladder_cli.sheets.headers import counts_across
from ladder_cli.sheets.layout import Layout, Part, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.tables import NO_HEADER, Table
from ladder_cli.sheets.told import Told
from ladder_cli.sheets.vocabulary import Meaning, result_fields, says_points

_MOST_NAME_COLUMNS = 2
_MOST_POINTS_COLUMNS = 8


class Proposal(NamedTuple):
    layout: Layout
    is_plain: bool  # whether the table's own headings, or the caller, point to it


def proposals(table: Table, told: Told) -> Iterator[Proposal]:
    """Yield the shapes that a table could have, plainest first."""
    casting = Casting(table.columns_of(likely_rows(table)), told.roles)
    known = {column.at for column in casting.columns}
    aside = [c for c in table.columns_of(table.rows[:SAMPLE]) if c.at not in known]
    # A column of notes or labels may be empty in every row that has points.
    casting.columns = sorted([*casting.columns, *aside], key=lambda column: column.at)
    if not casting.columns:
        return
    labels.cast_dates_and_notes(casting)
    for shape, cast, is_plain in _castings(table, casting, told):
        yield Proposal(_layout(table, shape, cast, told), is_plain)


def _castings(table: Table, casting: Casting, told: Told) -> Iterator[tuple[Shape, Casting, bool]]:
    if pairs := _as_pairs(casting):
        yield Shape.PAIRS, pairs, True
        if told.columns(Role.PLAYER):
            return
    headed = casting.cast_as(Role.PLAYER) or _headed_as_players(casting)
    is_across = counts_across(table.header, table.rows)
    names = [] if pairs else headed or _could_be_players(casting, is_across)
    for players in names[:_MOST_NAME_COLUMNS]:
        with_players = casting.copy()
        with_players.cast(Role.PLAYER, [players])
        is_told_long = len(told.columns(Role.POINTS)) == 1
        if is_told_long or (not is_across and (headed or _takes_turns(players))):
            for long, is_headed in _as_long(with_players, players):
                yield Shape.LONG, long, is_headed
        if is_across or _has_one_row_each(with_players, players):
            yield Shape.PLAYER_ROWS, _as_player_rows(with_players), is_across or is_told_long
        if is_across:
            return
    if not headed:
        for numbered in labels.with_a_row_for_each_round(casting):
            yield Shape.PLAYER_COLUMNS, _as_player_columns(numbered, told), False


def _layout(table: Table, shape: Shape, casting: Casting, told: Told) -> Layout:
    labels.cast_notes(casting, takes_prose=shape is not Shape.LONG)
    unused = {Part(column=column.at): "" for column in casting.free if column.filled}
    casting.cast(Role.SKIP, casting.free)
    names = {}
    if shape is Shape.PLAYER_COLUMNS:
        names = column_names(casting.cast_as(Role.POINTS), table.header is NO_HEADER, told)
    roles = dict(sorted(casting.roles.items()))
    return with_asides_left_out(Layout(table, shape, roles, names).without(unused))


def _headed_as_players(casting: Casting) -> list[Column]:
    has_points = bool(casting.headed(Meaning.POINTS) or casting.cast_as(Role.POINTS))
    return [
        column
        for column in casting.headed(Meaning.PLAYER)
        if not _names_the_headings(column, casting) and (has_points or not column.holds_figures)
    ]


def _could_be_players(casting: Casting, is_across: bool) -> list[Column]:
    """Return the columns of names. Where rounds run across, Round may stand in the corner."""
    return [
        column
        for column in casting.free
        if (column.meaning is None or (is_across and column.meaning == Meaning.ROUND))
        and column.holds_names
        and not column.holds_round_numbers
        and not _names_the_headings(column, casting)
        and len(set(column.filled)) > 1
    ]


def _names_the_headings(column: Column, casting: Casting) -> bool:
    """Return whether a column names the other columns, as one of dealers or winners does."""
    headings = {name_key(other.heading) for other in casting.columns if other is not column}
    return column.holds_mostly(lambda cell: name_key(cell) in headings)


def _comes_round_again(players: Column) -> bool:
    names = list(map(name_key, players.filled))
    return len(set(names)) < len(names)


def _takes_turns(players: Column) -> bool:
    """Return whether a column has a name in nearly every row, and they come round again."""
    return share(players.cells[:SAMPLE]) > 0.8 and _comes_round_again(players)


def _has_one_row_each(casting: Casting, players: Column) -> bool:
    """Return whether nobody has two rows in a game, in a table that does not number its rounds."""
    if casting.cast_as(Role.ROUND) or casting.headed(Meaning.ROUND):
        return False
    games = casting.cast_as(Role.GAME) or casting.headed(Meaning.GAME)
    is_once = not _comes_round_again(players) or bool(
        games and labels.has_each_once(players, games)
    )
    return is_once or len(casting.cast_as(Role.POINTS)) > 1


def _could_be_points(casting: Casting) -> list[Column]:
    return [c for c in casting.free if c.holds_figures and not c.holds_fractions]


def _as_player_columns(casting: Casting, told: Told) -> Casting:
    yet_to_play = [c for c in casting.free if c.heading and not c.filled and not c.meaning]
    named = [c for c in casting.free if told.is_player(c.heading)]
    casting.cast(Role.POINTS, _could_be_points(casting) + yet_to_play + named)
    return casting


def _as_player_rows(casting: Casting) -> Casting:
    casting = casting.copy()
    casting.cast_first(Role.GAME, lambda column: column.meaning == Meaning.GAME and column.filled)
    casting.cast(Role.POINTS, _could_be_points(casting))
    return casting


def _as_pairs(casting: Casting) -> Casting | None:
    """Return the casting if each row has several names, and a score for each."""
    names = casting.cast_as(Role.PLAYER)
    points = casting.cast_as(Role.POINTS)
    if len(names) < 2:
        names = [c for c in casting.free if _holds_some_names(c)]
        names = [c for c in names if not _names_the_headings(c, casting)]
        names, points = _headed_alike(names, casting) or (names, _beside(names, casting))
    if len(names) < 2 or len(points) != len(names):
        return None
    casting = casting.copy()
    casting.cast(Role.PLAYER, names)
    casting.cast(Role.POINTS, points)
    return next(labels.with_a_row_for_each_round(casting))


def _headed_alike(
    names: list[Column], casting: Casting
) -> tuple[list[Column], list[Column]] | None:
    """Return columns such as Player1 and Player2, and as many such as Score1 and Score2."""
    if len(names) > 2:
        names = max(_alike(names), key=len)
    figures = [column for column in casting.free if column.holds_figures]
    choices = [casting.cast_as(Role.POINTS), *_alike(figures)]
    choices.sort(key=lambda columns: not all(says_points(c.heading) for c in columns))
    return next(((names, columns) for columns in choices if len(columns) == len(names) > 1), None)


def _beside(names: list[Column], casting: Casting) -> list[Column]:
    """Return the numbers after each of these columns, if the same players move about among them."""
    figures = {c.at: c for c in casting.free if c.holds_figures and not c.counts_up}
    if len(names) < 2 or figures.keys() != {column.at + 1 for column in names}:
        return []
    first, *others = names
    is_twice = any(
        a and a == b for other in others for a, b in zip(first.cells, other.cells, strict=True)
    )
    move_about = all(set(first.filled) & set(other.filled) for other in others)
    return list(figures.values()) if move_about and not is_twice else []


def _holds_some_names(column: Column) -> bool:
    return column.meaning not in (Meaning.NOTE, Meaning.DEALER) and column.holds_mostly(
        values.is_name
    )


def _alike(columns: Sequence[Column]) -> list[list[Column]]:
    """Return the columns in groups, whose headings differ only in a number or in whose they are."""
    groups = defaultdict(list)
    for column in columns:
        stem = re.sub(r"[\d\W_]+|\b\w\b", "", column.heading.casefold())
        groups["points" if says_points(column.heading) else stem].append(column)
    return list(groups.values())


def _as_long(casting: Casting, players: Column) -> Iterator[tuple[Casting, bool]]:
    """Yield a casting for each column that could hold the points, and whether it says so."""
    casting = casting.copy()
    _cast_export(casting)
    for numbered in labels.with_a_row_for_each_score(casting, players):
        yield from _with_points(numbered, players)


def _with_points(casting: Casting, players: Column) -> Iterator[tuple[Casting, bool]]:
    casting.cast_first(Role.RULES, lambda column: column.meaning == Meaning.RULES)
    has_hands = _cast_cards(casting, players)
    if told := casting.cast_as(Role.POINTS):
        if len(told) == 1:
            yield _with_total(casting), True
        return
    headed = [
        c for c in casting.free if says_points(c.heading) and (c.holds_figures or not c.filled)
    ]
    headed = [column for column in headed if column.meaning] or headed
    if has_hands and not headed:
        yield casting, True
    figures = [c for c in _could_be_points(casting) if c.meaning in (None, Meaning.TOTAL)]
    others = [c for c in figures if not _says_who(c, players)] or figures
    others = [c for c in others if not any(_keeps_total(c, o, players) for o in headed + others)]
    for column in list(dict.fromkeys([*headed, *others]))[:_MOST_POINTS_COLUMNS]:
        with_points = casting.copy()
        with_points.cast(Role.POINTS, [column])
        yield _with_total(with_points), column in headed


def _cast_cards(casting: Casting, players: Column) -> bool:
    """Find the columns of a round's result. Return whether players can be scored by them."""
    fields = [column for column in casting.free if column.meaning in result_fields()]
    fields = [c for c in fields if c.meaning != Meaning.HAND or not c.holds_round_numbers]
    if players.meaning != Meaning.PLAYER and not any(
        column.meaning == Meaning.HAND for column in fields
    ):
        return False
    casting.cast(Role.CARDS, fields)
    scoring = [game.hand_field or game.ender_field for game in all_games()]
    return any(column.meaning == field.name for column in fields for field in scoring if field)


def _cast_export(casting: Casting) -> None:
    """Find `log` and `seed`, which mean something only together, as we write them."""
    ours = {
        c.heading.casefold(): c for c in casting.free if c.heading.casefold() in ("log", "seed")
    }
    if len(ours) == 2 and ours["log"].holds_figures:
        casting.cast(Role.GAME, [ours["log"]])
        casting.cast(Role.SKIP, [ours["seed"]])


def _with_total(casting: Casting) -> Casting:
    (players,), (points,) = casting.cast_as(Role.PLAYER), casting.cast_as(Role.POINTS)
    casting.cast_first(Role.TOTAL, lambda column: _keeps_total(column, points, players))
    casting.cast_first(
        Role.TOTAL, lambda c: c.meaning == Meaning.TOTAL and not _is_fixed_for_each(c, players)
    )
    return casting


def _by_player(column: Column, players: Column) -> list[list[int]]:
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
