"""Where `play` keeps its games, whatever happens to them or to their file."""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace

from ladder_cli import signals
from ladder_cli.commands.streams import once_saved
from ladder_cli.display.terminal import print_error, print_json_bytes, print_note
from ladder_cli.errors import InputError, LadderError
from ladder_cli.match.log import Log, TooLargeError
from ladder_cli.match.session import Session
from ladder_cli.storage.logs import dump_log, read_logs, rounds_that_fit
from ladder_cli.storage.save import ChangedError, SaveFile
from ladder_cli.words import count


class _NothingNew(Exception):
    """Abandons a save that would only rewrite what is there."""


@dataclass
class GameSaver:
    file: SaveFile | None  # None for stdout
    is_in_place: bool = False  # whether the games were read from that same file
    status: int = 0  # for the command to exit with
    has_saved: bool = False
    has_failed: bool = False
    has_rescued: bool = False

    @classmethod
    def in_place(cls, name: str) -> "GameSaver":
        file = SaveFile(name)
        file.check_writable()
        return cls(file, is_in_place=True)

    def keep(self, sessions: Iterable[Session]) -> None:
        """Save the games or print them. A file that would gain nothing is left alone."""
        if self.file is None:
            for text in self._texts(sessions):
                print_json_bytes(text)
            return
        with suppress(_NothingNew):
            self.file.save(self._texts(sessions))
            self.has_saved = True

    def keep_one(self, session: Session, *, is_irreplaceable: bool = False) -> None:
        """Save a game. If that fails, one with moves that people typed is saved elsewhere."""
        try:
            self.keep([session])
        except (LadderError, OSError) as error:
            self.has_failed = True
            is_taken_up = isinstance(error, ChangedError) and self._still_holds(session.log)
            if is_irreplaceable and session.has_moves and not is_taken_up:
                self._rescue(session)
            raise

    def _texts(self, sessions: Iterable[Session]) -> Iterator[bytes]:
        is_new = not self.is_in_place
        for session in sessions:
            log = session.log
            if session.has_moves and not session.has_moved:
                # Its seats say who made the moves that it has.
                log = replace(log, bots=session.first_bots)
            else:
                is_new = True
            yield self._fitted(log)
            if signals.stopping() and session.has_moved and session.turn:
                kept = count(len(session.outcomes), "finished round")
                print_note(f"Stopped early, and kept the game with its {kept}.")
        if not is_new and self.file and not self.file.is_lost:
            raise _NothingNew

    def _fitted(self, log: Log) -> bytes:
        """Return a log's text, less any rounds that take it over the size limit."""
        try:
            return dump_log(log)
        except TooLargeError:
            rounds = rounds_that_fit(log)
        kept = f"Kept its first {count(rounds, 'round')}."
        self.status = print_error(InputError(f"the game outgrew the limit of 16 MiB a log. {kept}"))
        return dump_log(replace(log, rounds=log.rounds[:rounds]))

    def _still_holds(self, log: Log) -> bool:
        """Return whether the file has this same game, which someone else has played on."""
        if not (self.file and self.is_in_place):
            return False
        now = next(read_logs(self.file.name)).read
        return isinstance(now, Log) and (now.game, now.seed) == (log.game, log.seed)

    def _rescue(self, session: Session) -> None:
        """Save a game under a new name, in this folder or else the temporary one."""
        from tempfile import gettempdir

        for folder in ("", gettempdir()):
            with suppress(LadderError, OSError):
                file = SaveFile.unused(os.path.join(folder, session.log.game.name))
                file.save([self._fitted(session.log)])
                self.has_rescued = True
                print_note(
                    f"The game could not be kept where it was, so it is saved in {file.name}."
                )
                return

    def saying_saved(self, advice: str = "") -> AbstractContextManager[None]:
        """Return a context for the last output, which says what became of the file."""
        if self.file and self.has_saved:
            return once_saved(self.file.name, advice)
        if self.file:
            print_note(f"No move was made, so {self.file.name} is as it was.")
        return nullcontext()

    def say_saved(self, advice: str = "") -> None:
        with self.saying_saved(advice):
            pass
