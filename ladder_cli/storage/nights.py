"""A night's file, changed one step at a time."""

from collections.abc import Callable
from typing import NamedTuple

from ladder_cli.errors import InputError, LadderError, place
from ladder_cli.games.game import Game
from ladder_cli.match.audit import Audit, audit
from ladder_cli.match.log import Log
from ladder_cli.storage.logs import SHEET_ENDINGS, dump_log, read_one
from ladder_cli.storage.save import ChangedError, SaveFile


class Change(NamedTuple):
    before: Audit | None  # None when the night could not be scored as it stood
    after: Audit


def open_night(name: str, game: Game | None) -> tuple[SaveFile, Log | None]:
    """The file and its night, or no night if the file is new or empty."""
    if name.lower().endswith(SHEET_ENDINGS):
        raise InputError(
            "a night is kept as JSON. To go on from a sheet: "
            "ladder score SHEET --format log > night.json"
        ).at(name)
    file = SaveFile(name)
    file.check_writable()
    log = read_one(name, game) if file.has_content else None
    if log and log.seed is not None:
        raise InputError("this is a dealt game, not a night. Use ladder play.").at(name)
    return file, log


def change_night(
    name: str, game: Game | None, start: Callable[[], Log], change: Callable[[Log], None]
) -> Change:
    """Apply a change to the night as it now stands, again if another command saves first."""
    while True:
        file, log = open_night(name, game)
        with place(name):
            log = log or start()
            try:
                before = audit(log.copy())
            except LadderError:
                before = None  # this change may be the one that mends it
            change(log)
            after = audit(log)
            # A log that disagrees with itself may be mended bit by bit, but not built upon.
            if before is None or len(after.require_playable().faults) >= len(before.faults):
                after.require_sound()
            text = dump_log(log)
        try:
            file.save([text])
        except ChangedError:
            continue
        return Change(before, after)
