"""The game that the scorekeeper has open: saved at every change, with the way back."""

from typing import NamedTuple

from ladder_cli import signals
from ladder_cli.display.terminal import print_note
from ladder_cli.errors import InputError
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.log import Log, Night
from ladder_cli.match.recording import TypedRound, record_round
from ladder_cli.match.same_game import carry_over
from ladder_cli.storage.night_file import Change, Edit, NightFile


class Step(NamedTuple):
    """A change that undo can take back."""

    name: str
    before: Log
    after: Night


class OpenNight:
    def __init__(self, file: NightFile, log: Night) -> None:
        self.file = file
        self.log = log  # which a change replaces, and never alters
        self.steps: list[Step] = []
        self._report: Report | None = None

    @property
    def report(self) -> Report:
        """The audit of the log, which is worked out once for each change."""
        if self._report is None or self._report.log is not self.log:
            self._report = audit(self.log)
        return self._report

    @property
    def has_unfinished_round(self) -> bool:
        return len(self.log.rounds) > len(self.report.outcomes)

    def change(self, name: str | None, edit: Edit) -> Change:
        """Make a change and save it. One with a name can be undone."""
        with signals.held():
            change = self.file.change(self.log.copy, edit)
            self.log = change.night
            self._report = change.after
        if name and change.before:
            self.steps.append(Step(name, change.before.log, self.log))
        return change

    def save(self) -> None:
        """Save a new night, unless another command has meanwhile begun a different one there."""
        table = (self.log.game, self.log.players)
        self.change(None, lambda log: check_unchanged((log.game, log.players), table))

    def begin_next_game(self, log: Night) -> None:
        with signals.held():
            self.log = self.file.add(lambda _: log, lambda _: None).night
        self.steps.clear()

    def take_back_game(self) -> None:
        """Remove this game, which has no round yet, and go back to the one before."""
        with signals.held():
            self.log = self.file.remove_unplayed()


def record_typed(log: Night, said: TypedRound, number: int | None, typed_for: Night) -> None:
    """Record a round, though another command may have changed the players since it was typed."""
    said, notes = carry_over(said, typed_for, log)
    record_round(log, said, number)
    for text in notes:
        print_note(text)


def check_unchanged(now: object, expected: object) -> None:
    """Refuse to go on if another command has changed what an edit relies on."""
    if now != expected:
        raise InputError("another command has changed the night meanwhile, so this was not done.")
