"""One game as a league lists it."""

import os
from typing import NamedTuple

from ladder_cli.engine.game import Game
from ladder_cli.match.log import Doubt
from ladder_cli.storage.logs import Found
from ladder_cli.storage.text import STDIN


class Meeting(NamedTuple):
    position: int  # among the logs as they were given, from 1
    source: dict[str, object]  # its `file` and `log`, as JSON has them
    label: str
    game: Game
    date: str | None  # as it was typed
    day: str | None  # as 2026-03-06, where the date can be read only one way
    totals: dict[str, int]
    winners: list[str]
    doubts: list[Doubt]
    winner_in_doubt: bool
    is_unfinished: bool


def label_of(found: Found) -> str:
    """Return where a game came from. Folders are left out, since a page is sent to others."""
    file = "" if found.source == STDIN else os.path.basename(found.source)
    return ", ".join(part for part in (file, found.log.label) if part)


def clear_day(date: str | None) -> str | None:
    """Return a date as 2026-03-06, or None unless it names exactly one day."""
    if date is None:
        return None
    from ladder_cli.sheets.dates import day_of, is_date, plain_date

    day = day_of(date)
    if not is_date(day):
        return None
    return plain_date(day) or None
