"""Guesses at a table with a row for each player and round: its points, cards and totals."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ladder_cli.games import all_games
from ladder_cli.match.names import name_key
from ladder_cli.sheets import values
from ladder_cli.sheets.columns import SAMPLE, Column, mostly
from ladder_cli.sheets.guesses import labels
from ladder_cli.sheets.guesses.casting import Casting
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.vocabulary import Meaning, result_fields, says_points

_MOST_POINTS_COLUMNS = 8  # are tried


def as_long(casting: Casting, players: Column) -> Iterator[tuple[Casting, bool]]:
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
    headed = _headed_as_points(casting)
    if has_hands and not headed:
        yield casting, True
    choices = dict.fromkeys(headed + _other_points(casting, players, headed))
    for column in list(choices)[:_MOST_POINTS_COLUMNS]:
        with_points = casting.copy()
        with_points.cast(Role.POINTS, [column])
        yield _with_total(with_points), column in headed


def _headed_as_points(casting: Casting) -> list[Column]:
    """Return the columns with a heading such as `Score`; or else such as `Bonus points`."""
    headed = [column for column in casting.free if says_points(column.heading)]
    headed = [column for column in headed if column.holds_figures or not column.filled]
    plainly_headed = [column for column in headed if column.meaning]
    return plainly_headed or headed


def _other_points(casting: Casting, players: Column, headed: list[Column]) -> list[Column]:
    """Return the columns whose numbers could be points, though no heading says so."""
    figures = [c for c in casting.could_be_points() if c.meaning in (None, Meaning.TOTAL)]
    likely = [column for column in figures if not _says_who(column, players)] or figures
    rivals = headed + likely
    return [c for c in likely if not any(_keeps_total(c, rival, players) for rival in rivals)]


def _cast_cards(casting: Casting, players: Column) -> bool:
    """Cast the columns of a round's result. Return whether players can be scored by them."""
    fields = [column for column in casting.free if column.meaning in result_fields()]
    # Over numbers, Hand is another word for a round.
    fields = [c for c in fields if c.meaning != Meaning.HAND or not c.holds_round_numbers]
    if players.meaning != Meaning.PLAYER and not any(
        column.meaning == Meaning.HAND for column in fields
    ):
        return False
    casting.cast(Role.CARDS, fields)
    scoring = [game.hand_field or game.ender_field for game in all_games()]
    return any(column.meaning == field.name for column in fields for field in scoring if field)


def _cast_export(casting: Casting) -> None:
    """Cast `log` and `seed`, which mean something only together, as our exports have them."""
    by_heading = {column.heading.casefold(): column for column in casting.free}
    log = by_heading.get("log")
    seed = by_heading.get("seed")
    if log and seed and log.holds_figures:
        casting.cast(Role.GAME, [log])
        casting.cast(Role.SKIP, [seed])


def _with_total(casting: Casting) -> Casting:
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
