"""A file of the games played at a real table, changed one step at a time."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, cast

from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.match.audit import audit
from ladder_cli.match.log import DealtGame, Night
from ladder_cli.match.reading import StrangerError, check_names
from ladder_cli.match.report import Report
from ladder_cli.storage.logs import (
    SHEET_ENDINGS,
    EmptyError,
    Found,
    SheetReader,
    dump_log,
    read_logs,
)
from ladder_cli.storage.save import ChangedError, SaveFile
from ladder_cli.storage.text import STDIN, source_name
from ladder_cli.words import count

Edit = Callable[[Night], object]


class Change(NamedTuple):
    before: Report | None  # None when the night could not be scored as it stood
    after: Report
    night: Night


class NightFile:
    """One game of a file that may hold several. The others are written back as they were."""

    def __init__(self, name: str, game: Game | None = None, number: int | None = None) -> None:
        """`game` is the one named with -g. With no `number`, it is the file's last game."""
        self.name = name
        self.game = game
        self.games: list[Found] = []  # as the file was last read or saved
        self._number = number
        self._file: SaveFile | None = None

    @property
    def number(self) -> int:
        return self._number or len(self.games) or 1

    @property
    def where(self) -> str:
        part = f", log {self.number}" if len(self.games) > 1 else ""
        return source_name(self.name) + part

    @property
    def follows_a_night(self) -> bool:
        """Whether this is the last game, and the one before it was also played at a table."""
        return self.number == len(self.games) > 1 and isinstance(self.games[-2].read, Night)

    def read(self) -> Night | None:
        """Return the game as the file now has it, or None if the file is new or empty."""
        games = self._read_games()
        if not games and (self.games or self._number in (None, 1)):
            return None  # one that has been deleted meanwhile is written again from memory
        if self._number is not None and not 1 <= self._number <= len(games):
            held = count(len(games), "game")
            raise InputError(f"there is no log {self._number}; it holds {held}.").at(self.where)
        self.games = games
        self._number = self.number  # a game that another command adds is not this one
        found = games[self.number - 1]
        with errors_at(found.where):
            log = found.read.log if isinstance(found.read, StrangerError) else found.log
            if not isinstance(log, Night):
                raise InputError("this is a dealt game, not a night. Use ladder play.")
        return log

    def change(self, start: Callable[[], Night], edit: Edit) -> Change:
        """Make a change to the game as it now stands, and again if another command saves first."""
        while True:
            log = self.read()
            with errors_at(self.where):
                change = _changed(log or start(), edit)
            with suppress(ChangedError):
                self._save(self.number, change.night)
                return change

    def add(self, next_game: Callable[[Night | None], Night], edit: Edit) -> Change:
        """Add a game at the end, which `next_game` makes from this one, and move on to it."""
        self.game = None
        while True:
            log = self.read()
            with errors_at(source_name(self.name)):
                change = _changed(next_game(log), edit)
            with suppress(ChangedError):
                self._save(len(self.games) + 1, change.night)
                return change

    def remove_unplayed(self) -> Night:
        """Remove this game, which must be the last and have no round, and return the one before."""
        log = self.read()
        if log is None or log.rounds or not self.follows_a_night:
            raise ChangedError("another command changed it meanwhile.").at(self.name)
        self._write(self.games[:-1])
        self._number = len(self.games)
        return cast(Night, self.games[-1].log)

    def _read_games(self) -> list[Found]:
        if self.name.lower().endswith(SHEET_ENDINGS):
            raise InputError(
                "a night is kept as JSON. To go on from a sheet: "
                "ladder score SHEET --format log > night.json"
            ).at(self.name)
        if self.name != STDIN:
            self._file = SaveFile(self.name)
            self._file.check_writable()
        if not (self._file.has_content if self._file else not sys.stdin.isatty()):
            return []
        games = []
        for found in read_logs(self.name, self.game):
            if isinstance(found.read, EmptyError):
                return []
            if isinstance(found.read, LadderError) and not found.text:
                raise found.read.at(found.where)  # what is not JSON could not be written back
            games.append(found)
        return games

    def _save(self, number: int, log: Night) -> None:
        with errors_at(self.where):
            text = dump_log(log).decode().removesuffix("\n")
        games = self.games.copy()
        games[number - 1 : number] = [Found(self.name, number, log, text=text)]
        self._write(games)
        self._number = number
        self.game = None  # it is now in the file, and a later game may be another

    def _write(self, games: list[Found]) -> None:
        if self._file:
            self._file.save([f"{found.text}\n".encode() for found in games], may_stop=True)
        self.games = games


def _changed(log: Night, edit: Edit) -> Change:
    try:
        check_names(log)
        before = audit(log.copy())
    except LadderError:
        before = None  # this change may be the one that mends it
    edit(log)
    dump_log(log)  # which refuses a night that could not be opened again
    after = audit(log)
    # A log that disagrees with itself may be mended bit by bit, but not built upon.
    if before is None or len(after.require_playable().faults) >= len(before.faults):
        after.require_sound()
    return Change(before, after, log)


def holds_night(name: str, read_sheet: SheetReader) -> bool:
    reads = (found.read for found in read_logs(name, None, read_sheet))
    return any(isinstance(read, StrangerError | Night) for read in reads)


def holds_only_dealt_games(name: str) -> bool:
    return all(isinstance(found.read, DealtGame) for found in read_logs(name))
