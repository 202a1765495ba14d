"""A guess at a table with a name beside each score, such as `Player1, Score1, Player2, Score2`."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ladder_cli.sheets import values
from ladder_cli.sheets.columns import Column
from ladder_cli.sheets.guesses import labels
from ladder_cli.sheets.guesses.casting import Casting
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.vocabulary import Meaning, says_points


def as_pairs(casting: Casting) -> Casting | None:
    """Return the casting if each row has several names, and a score for each."""
    names = casting.cast_as(Role.PLAYER)
    points = casting.cast_as(Role.POINTS)
    if len(names) < 2:
        names = [column for column in casting.free if _holds_some_names(column)]
        names = [column for column in names if not casting.names_the_others(column)]
        if alike := _headed_alike(names, casting):
            names, points = alike
        else:
            points = _beside(names, casting)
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
    if len(names) < 2:
        return None
    figures = [column for column in casting.free if column.holds_figures]
    choices = [casting.cast_as(Role.POINTS), *_alike(figures)]
    as_many = [columns for columns in choices if len(columns) == len(names)]
    if not as_many:
        return None
    return names, max(as_many, key=_all_say_points)


def _all_say_points(columns: list[Column]) -> bool:
    return all(says_points(column.heading) for column in columns)


def _beside(names: list[Column], casting: Casting) -> list[Column]:
    """Return the numbers after each of these columns, if the same players move about among them."""
    figures = {c.at: c for c in casting.free if c.holds_figures and not c.counts_up}
    if len(names) < 2 or figures.keys() != {column.at + 1 for column in names}:
        return []
    first, *others = names
    if all(_swap_players(first, other) for other in others):
        return list(figures.values())
    return []


def _swap_players(one: Column, other: Column) -> bool:
    """Return whether two columns have a name in common, but never in the same row."""
    if len(one.cells) != len(other.cells):
        return False  # one is empty in every row that has points, so it was taken from other rows
    rows = zip(one.cells, other.cells, strict=True)
    is_twice = any(left and left == right for left, right in rows)
    return not is_twice and not set(one.filled).isdisjoint(other.filled)


def _holds_some_names(column: Column) -> bool:
    return column.meaning not in (Meaning.NOTE, Meaning.DEALER) and column.holds_mostly(
        values.is_name
    )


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
