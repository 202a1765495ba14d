"""A night's file, changed one step at a time."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.match.audit import audit
from ladder_cli.match.log import DealtGame, Night
from ladder_cli.match.reading import StrangerError, check_names
from ladder_cli.match.report import Report
from ladder_cli.storage.logs import (
    SHEET_ENDINGS,
    EmptyError,
    SheetReader,
    dump_log,
    read_logs,
    read_one,
)
from ladder_cli.storage.save import ChangedError, SaveFile
from ladder_cli.storage.text import STDIN, source_name


class Change(NamedTuple):
    before: Report | None  # None when the night could not be scored as it stood
    after: Report
    night: Night


def open_night(name: str, game: Game | None) -> tuple[SaveFile | None, Night | None]:
    """The file, unless it is stdin; and its night, unless it is new or empty."""
    if name.lower().endswith(SHEET_ENDINGS):
        raise InputError(
            "a night is kept as JSON. To go on from a sheet: "
            "ladder score SHEET --format log > night.json"
        ).at(name)
    file = None if name == STDIN else SaveFile(name)
    if file:
        file.check_writable()
    if not (file.has_content if file else not sys.stdin.isatty()):
        return file, None
    found = read_one(name, game)
    if isinstance(found.read, EmptyError):
        return file, None
    with errors_at(found.where):
        log = found.read.log if isinstance(found.read, StrangerError) else found.log
        if not isinstance(log, Night):
            raise InputError("this is a dealt game, not a night. Use ladder play.")
    return file, log


def holds_night(name: str, read_sheet: SheetReader) -> bool:
    reads = (found.read for found in read_logs(name, None, read_sheet))
    return any(isinstance(read, StrangerError | Night) for read in reads)


def holds_only_dealt_games(name: str) -> bool:
    return all(isinstance(found.read, DealtGame) for found in read_logs(name))


def change_night(
    name: str, game: Game | None, start: Callable[[], Night], change: Callable[[Night], object]
) -> Change:
    """Apply a change to the night as it now stands, again if another command saves first."""
    while True:
        file, log = open_night(name, game)
        with errors_at(source_name(name)):
            log = log or start()
            try:
                check_names(log)
                before = audit(log.copy())
            except LadderError:
                before = None  # this change may be the one that mends it
            change(log)
            text, after = dump_log(log), audit(log)
            # A log that disagrees with itself may be mended bit by bit, but not built upon.
            if before is None or len(after.require_playable().faults) >= len(before.faults):
                after.require_sound()
        with suppress(ChangedError):
            if file:
                file.save([text], may_stop=True)
            return Change(before, after, log)
