"""A file of the games played at a real table, changed one step at a time."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, cast

from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.log import Night
from ladder_cli.match.reading import StrangerError, check_names
from ladder_cli.match.same_game import OtherGameError, is_same_game
from ladder_cli.storage.logs import SHEET_ENDINGS, EmptyError, Found, dump_log, read_logs
from ladder_cli.storage.save import ChangedError, SaveFile
from ladder_cli.storage.text import STDIN, source_name
from ladder_cli.words import count

Edit = Callable[[Night], object]


class Change(NamedTuple):
    before: Report | None  # None when the night could not be scored as it stood
    after: Report
    night: Night


class NightFile:
    """One game of a file that may hold several. The others are written back as they were.

    The first read or save fixes which game that is. Each later read finds it again, or refuses.
    """

    def __init__(self, name: str, game: Game | None = None, number: int | None = None) -> None:
        """`game` is the one named with -g. With no `number`, it is the file's last game."""
        self.name = name
        self.named_game = game
        self.logs: list[Found] = []  # as the file was last read or saved
        self._number = number
        self._file: SaveFile | None = None

    @property
    def number(self) -> int:
        return self._number or len(self.logs) or 1

    @property
    def where(self) -> str:
        part = f", log {self.number}" if len(self.logs) > 1 else ""
        return source_name(self.name) + part

    @property
    def follows_a_night(self) -> bool:
        """Whether this is the last game, and the one before it was also played at a table."""
        is_last = self.number == len(self.logs)
        return is_last and self.number > 1 and isinstance(self.logs[-2].read, Night)

    def read(self) -> Night | None:
        """Return the game as the file now has it, or None if the file is new or empty."""
        logs = self._read_logs()
        was_deleted = bool(self.logs) and not logs  # it is then written again from memory
        is_new = not logs and self._number in (None, 1)
        if was_deleted or is_new:
            return None
        if self.logs:
            with errors_at(source_name(self.name)):
                self._number = _found_again(self.logs, self.number - 1, logs) + 1
        if self._number is not None and not 1 <= self._number <= len(logs):
            held = count(len(logs), "game")
            raise InputError(f"there is no log {self._number}; it holds {held}.").at(self.where)
        self.logs = logs
        self._number = self.number
        found = logs[self.number - 1]
        with errors_at(found.where):
            log = _night(found) or found.log
            if not isinstance(log, Night):
                raise InputError("this is a dealt game, not a night. Use ladder play.")
        return log.copy()

    def change(self, start: Callable[[], Night], edit: Edit) -> Change:
        """Make a change to the game as it now stands, and again if another command saves first."""
        while True:
            log = self.read()
            with errors_at(self.where):
                change, text = _changed(log or start(), edit)
            with suppress(ChangedError):
                self._save(self.number, change.night, text)
                return change

    def add(self, next_game: Callable[[Night | None], Night], edit: Edit) -> Change:
        """Add a game at the end, which `next_game` makes from this one, and move on to it.

        It takes the place of a last game that has no points.
        """
        self.named_game = None  # -g names the next game, and not those in the file
        while True:
            log = self.read()
            with errors_at(source_name(self.name)):
                change, text = _changed(next_game(log), edit)
            last = self.logs[-1].read if self.logs else None
            is_unplayed = isinstance(last, Night) and not (last.rounds or last.adjustments)
            number = len(self.logs) if is_unplayed else len(self.logs) + 1
            with suppress(ChangedError):
                self._save(number, change.night, text)
                return change

    def remove_unplayed(self) -> Night:
        """Remove this game, which must be the last and have no round, and return the one before."""
        log = self.read()
        if log is None or log.rounds or log.adjustments or not self.follows_a_night:
            raise ChangedError("another command changed it meanwhile.").at(self.name)
        self._write(self.logs[:-1])
        self._number = len(self.logs)
        return cast(Night, self.logs[-1].log)

    def _read_logs(self) -> list[Found]:
        if self.name.lower().endswith(SHEET_ENDINGS):
            raise InputError(
                "a night is kept as JSON. To go on from a sheet: "
                "ladder score SHEET --format log > night.json"
            ).at(self.name)
        if self.name != STDIN:
            self._file = SaveFile(self.name)
            self._file.check_writable()
        has_content = self._file.has_content if self._file else not sys.stdin.isatty()
        if not has_content:
            return []
        logs = []
        for found in read_logs(self.name, self.named_game):
            if isinstance(found.read, EmptyError):
                return []
            if isinstance(found.read, LadderError) and not found.text:
                raise found.read.at(found.where)  # what is not JSON could not be written back
            logs.append(found)
        return logs

    def _save(self, number: int, log: Night, text: str) -> None:
        logs = self.logs.copy()
        logs[number - 1 : number] = [Found(self.name, number, log, text=text)]
        self._write(logs)
        self._number = number
        self.named_game = None  # it is now in the file, and a later game may be another

    def _write(self, logs: list[Found]) -> None:
        if self._file:
            self._file.save([f"{found.text}\n".encode() for found in logs], may_stop=True)
        self.logs = logs


def _night(found: Found) -> Night | None:
    """Return a log if it is a night, even one that names a stranger."""
    log = found.read.log if isinstance(found.read, StrangerError) else found.read
    return log if isinstance(log, Night) else None


def _found_again(before: list[Found], at: int, now: list[Found]) -> int:
    """Return where the game that was at an index is now, if that is beyond doubt."""
    if [found.text for found in now[: len(before)]] == [found.text for found in before]:
        return at
    places = set()
    if len(now) >= len(before) and all(map(_has_stayed, before, now)):
        places.add(at)
    ours = _night(before[at])
    if ours and ours.rounds and [_night(found) for found in before].count(ours) == 1:
        places |= {index for index, found in enumerate(now) if _night(found) == ours}
    if len(places) != 1:
        raise OtherGameError(f"game {at + 1} has been replaced, moved or removed meanwhile")
    return places.pop()


def _has_stayed(old: Found, new: Found) -> bool:
    was = _night(old)
    now = _night(new)
    return is_same_game(was, now) if was and now else type(old.read) is type(new.read)


def _changed(log: Night, edit: Edit) -> tuple[Change, str]:
    """Edit a night and check it. Return the change, and the text to save."""
    try:
        check_names(log)
        before = audit(log.copy())
    except LadderError:
        before = None  # this change may be the one that mends it
    edit(log)
    text = dump_log(log).decode()  # which refuses a night that could not be opened again
    after = audit(log)
    # A log that disagrees with itself may be mended bit by bit, but not built upon.
    if before is None or len(after.require_playable().faults) >= len(before.faults):
        after.require_sound()
    return Change(before, after, log), text.removesuffix("\n")
