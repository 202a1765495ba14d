"""What a caller may say about a sheet that the sheet cannot.

This is all that a command loads until it meets a sheet, since most files are logs.
"""

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from ladder_cli.engine.game import Game
from ladder_cli.engine.rules import frozen
from ladder_cli.errors import InputError, flag_or, option, quote, unknown
from ladder_cli.words import MINUS_SIGNS, series


class Role(StrEnum):
    ROUND = "round"
    PLAYER = "player"
    POINTS = "points"
    GAME = "game"  # its number or label, where a sheet holds several
    DATE = "date"
    NOTE = "note"
    SKIP = "skip"
    # These are only ever found, and never told.
    GAME_NAME = "name"  # which of our games was played
    RULES = "rules"
    CARDS = "cards"  # or anything else in a result, such as who laid down
    TOTAL = "total"  # the total so far of the player in that row


TOLD_ROLES = (Role.ROUND, Role.PLAYER, Role.POINTS, Role.GAME, Role.DATE, Role.NOTE, Role.SKIP)


ToldColumn = tuple[Role, str]  # and the column's heading or letter


_LINES = re.compile(r"(\d{1,9})(?:\s*(?:-|\.\.)\s*(\d{1,9}))?")


class SheetOptions(NamedTuple):
    game: Game | None = None
    rules: Mapping[str, object] = frozen({})
    players: Sequence[str] | None = None
    tab: str | None = None
    running_totals: bool | None = None
    columns: Sequence[ToldColumn] = ()
    skipped_lines: Sequence[range] = ()


def read_role(typed: object) -> Role:
    word = str(typed).strip().casefold()
    if word not in TOLD_ROLES:
        raise unknown("role of a column", typed, TOLD_ROLES)
    return Role(word)


def read_column(typed: str) -> ToldColumn:
    """Return the role and the column in ROLE=COLUMN."""
    role, _, column = typed.partition("=")
    if not column.strip():
        roles = series(TOLD_ROLES, "or")
        raise InputError(f"{quote(typed)} should look like points=Score, with the role {roles}.")
    return read_role(role), column.strip()


def read_lines(typed: str) -> list[range]:
    """Return the lines and ranges of lines in a list of them.

    >>> read_lines("2, 7-9")
    [range(2, 3), range(7, 10)]
    """
    return [_read_range(part) for part in typed.translate(MINUS_SIGNS).split(",")]


def as_typed(columns: Sequence[ToldColumn] = (), lines: Iterable[int | range] = ()) -> str:
    """Return the options that tell these things, ready to paste into a command or into Python."""
    ranges = _as_ranges(lines)
    flags = [f"--column {shlex.quote(f'{role}={column}')}" for role, column in columns]
    flags += [f"--skip-line {each}" for each in ranges]
    by_role: dict[str, list[str]] = {}
    for role, column in columns:
        by_role.setdefault(role.value, []).append(column)
    keywords = {"columns": by_role, "skip_lines": ranges}
    in_python = ", ".join(f"{name}={value!r}" for name, value in keywords.items() if value)
    return flag_or(" ".join(flags), in_python)


def quoted_option(name: str, text: str) -> str:
    """Return an option with any text for its value, ready to paste."""
    return flag_or(option(name, shlex.quote(text)), option(name, text))


def _read_range(typed: str) -> range:
    if found := _LINES.fullmatch(typed.strip()):
        first = int(found[1])
        last = int(found[2] or first)
        if 0 < first <= last:
            return range(first, last + 1)
    raise InputError(f"{quote(typed)} should be a line such as 7, or lines such as 7-9.")


def _as_ranges(lines: Iterable[int | range]) -> list[str]:
    """Return lines as they would be typed, with neighbours joined.

    >>> _as_ranges([9, 2, 7, 8])
    ['2', '7-9']
    """
    spans = (range(each, each + 1) if isinstance(each, int) else each for each in lines)
    runs: list[range] = []
    for span in sorted(filter(None, spans), key=lambda span: span.start):
        if runs and span.start <= runs[-1].stop:
            runs[-1] = range(runs[-1].start, max(span.stop, runs[-1].stop))
        else:
            runs.append(span)
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
