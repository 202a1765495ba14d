"""Guesses at a table's shape: where its names are, and which columns could hold points."""

from collections.abc import Iterator
from typing import NamedTuple

from ladder_cli.match.names import name_key
from ladder_cli.sheets.columns import SAMPLE, Column, share
from ladder_cli.sheets.guesses import labels
from ladder_cli.sheets.guesses.asides import likely_rows, with_asides_left_out
from ladder_cli.sheets.guesses.casting import Casting
from ladder_cli.sheets.guesses.long_tables import as_long
from ladder_cli.sheets.guesses.names import column_names
from ladder_cli.sheets.guesses.pairs import as_pairs
from ladder_cli.sheets.headers import counts_across
from ladder_cli.sheets.layout import Layout, Part, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.tables import NO_HEADER, Table
from ladder_cli.sheets.told import Told
from ladder_cli.sheets.vocabulary import Meaning

_MOST_NAME_COLUMNS = 2  # are tried as the players
_NEARLY_FULL = 0.8  # the share of a long table's rows that must name someone


class Proposal(NamedTuple):
    layout: Layout
    is_plain: bool  # whether the table's own headings, or the caller, point to it


def proposals(table: Table, told: Told) -> Iterator[Proposal]:
    """Yield the shapes that a table could have, plainest first."""
    casting = Casting(table.columns_of(likely_rows(table)), told.roles)
    known = {column.at for column in casting.columns}
    # A column of notes or labels may be empty in every row that has points.
    aside = [column for column in table.columns_of(table.rows[:SAMPLE]) if column.at not in known]
    casting.columns = sorted([*casting.columns, *aside], key=lambda column: column.at)
    if not casting.columns:
        return
    labels.cast_game_name_and_date(casting)
    for shape, cast, is_plain in _castings(table, casting, told):
        yield Proposal(_layout(table, shape, cast, told), is_plain)


def _castings(table: Table, casting: Casting, told: Told) -> Iterator[tuple[Shape, Casting, bool]]:
    """Yield each shape with its columns' roles, and whether it is plain."""
    if pairs := as_pairs(casting):
        yield Shape.PAIRS, pairs, True
        if told.columns(Role.PLAYER):
            return
    headed = casting.cast_as(Role.PLAYER) or _headed_as_players(casting)
    is_across = counts_across(table.header, table.rows)
    names = []
    if not pairs:
        names = headed or _could_be_players(casting, is_across)
    for players in names[:_MOST_NAME_COLUMNS]:
        with_players = casting.copy()
        with_players.cast(Role.PLAYER, [players])
        is_told_long = len(told.columns(Role.POINTS)) == 1
        if is_told_long or (not is_across and (headed or _takes_turns(players))):
            for long, is_headed in as_long(with_players, players):
                yield Shape.LONG, long, is_headed
        if is_across or _has_one_row_each(with_players, players):
            yield Shape.PLAYER_ROWS, _as_player_rows(with_players), is_across or is_told_long
        if is_across:
            return
    if not headed:
        for numbered in labels.with_a_row_for_each_round(casting):
            yield Shape.PLAYER_COLUMNS, _as_player_columns(numbered, told), False


def _layout(table: Table, shape: Shape, casting: Casting, told: Told) -> Layout:
    """Return the layout for a casting. What has no role by now is a note, or is left out."""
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
    headed = casting.headed(Meaning.PLAYER)
    if not has_points:  # then numbers are the points of someone called Player
        headed = [column for column in headed if not column.holds_figures]
    return [column for column in headed if not casting.names_the_others(column)]


def _could_be_players(casting: Casting, is_across: bool) -> list[Column]:
    """Return the columns of names. Where rounds run across, Round may stand in the corner."""
    meanings = (None, Meaning.ROUND) if is_across else (None,)
    columns = [c for c in casting.free if c.meaning in meanings and _holds_several_names(c)]
    return [column for column in columns if not casting.names_the_others(column)]


def _holds_several_names(column: Column) -> bool:
    return column.holds_names and not column.holds_round_numbers and len(set(column.filled)) > 1


def _comes_round_again(players: Column) -> bool:
    names = list(map(name_key, players.filled))
    return len(set(names)) < len(names)


def _takes_turns(players: Column) -> bool:
    """Return whether a column has a name in nearly every row, and they come round again."""
    return share(players.cells[:SAMPLE]) > _NEARLY_FULL and _comes_round_again(players)


def _has_one_row_each(casting: Casting, players: Column) -> bool:
    """Return whether nobody has two rows in a game, in a table that does not number its rounds."""
    if casting.cast_as(Role.ROUND) or casting.headed(Meaning.ROUND):
        return False
    if not _comes_round_again(players) or len(casting.cast_as(Role.POINTS)) > 1:
        return True
    games = casting.cast_as(Role.GAME) or casting.headed(Meaning.GAME)
    return bool(games) and labels.has_each_once(players, games)


def _as_player_columns(casting: Casting, told: Told) -> Casting:
    yet_to_play = [c for c in casting.free if c.heading and not c.filled and not c.meaning]
    named = [c for c in casting.free if told.is_player(c.heading)]
    casting.cast(Role.POINTS, casting.could_be_points() + yet_to_play + named)
    return casting


def _as_player_rows(casting: Casting) -> Casting:
    casting = casting.copy()
    casting.cast_first(Role.GAME, lambda column: column.meaning == Meaning.GAME and column.filled)
    casting.cast(Role.POINTS, casting.could_be_points())
    return casting
