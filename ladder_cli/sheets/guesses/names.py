"""Guesses at whose points each column holds."""

from collections import Counter
from collections.abc import Sequence

from ladder_cli.match.names import match_player
from ladder_cli.sheets.cells import letters
from ladder_cli.sheets.columns import Column
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.told import Told
from ladder_cli.sheets.vocabulary import Meaning, split_heading
from ladder_cli.sheets.written import unique_name


def column_names(columns: Sequence[Column], has_no_header: bool, told: Told) -> dict[int, str]:
    """Return a name for each column. No two are the same, though their headings may be."""
    players = told.options.players or ()
    spare = len(columns) - len(players)  # one at the left may number the rounds
    if has_no_header and players and spare in (0, 1):
        wanted = [""] * spare + list(players)
    else:
        wanted = [_name(column, columns, told) for column in columns]
    names: dict[int, str] = {}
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
    own = [other for other in columns if _belongs_to(other.heading, name)]
    if meant == Meaning.TOTAL:
        is_plainer = len(own) == 1 and _all_are_totals(columns)
    else:
        is_plainer = len(own) > 1 or told.is_player(name)
    return name if is_plainer else heading


def _belongs_to(heading: str, name: str) -> bool:
    """Return whether a heading is such as `Ann`, `score Ann` or `Ann bid`, for the name Ann."""
    whose = split_heading(heading).name
    return match_player(whose, [name]) is not None or bool(extra_of(heading, name))


def _all_are_totals(columns: Sequence[Column]) -> bool:
    meanings = Counter(split_heading(column.heading).meaning for column in columns)
    return meanings[Meaning.TOTAL] > 1 and not meanings[Meaning.POINTS]


def extra_of(heading: str, name: str) -> str:
    """Return what a heading has after a player's name, if it begins with that.

    >>> extra_of("Ann bid", "Ann"), extra_of("Anna", "Ann")
    ('bid', '')
    """
    rest = heading.casefold().removeprefix(name.casefold())
    is_theirs = len(rest) < len(heading) and rest[:1] in (" ", "_", "-", "'", "’")
    return rest.strip(" _-") if is_theirs else ""
