"""The game that the scorekeeper has open: saved at every change, with the way back."""

from typing import NamedTuple

from ladder_cli import signals
from ladder_cli.errors import InputError
from ladder_cli.match.log import Log, Night
from ladder_cli.storage.night_file import Change, Edit, NightFile


class Step(NamedTuple):
    """A change that undo can take back."""

    name: str
    before: Log
    after: Night


class OpenNight:
    def __init__(self, file: NightFile, log: Night) -> None:
        self.file = file
        self.log = log
        self.steps: list[Step] = []

    def change(self, name: str | None, edit: Edit) -> Change:
        """Make a change and save it. One with a name can be undone."""
        with signals.held():
            change = self.file.change(self.log.copy, edit)
            self.log = change.night
        if name and change.before:
            self.steps.append(Step(name, change.before.log, self.log.copy()))
        return change

    def save(self) -> None:
        self.change(None, lambda _: None)

    def begin_next_game(self, log: Night) -> None:
        with signals.held():
            self.log = self.file.add(lambda _: log, lambda _: None).night
        self.steps.clear()

    def take_back_game(self) -> None:
        """Remove this game, which has no round yet, and go back to the one before."""
        with signals.held():
            self.log = self.file.remove_unplayed()


def check_unchanged(now: object, expected: object) -> None:
    if now != expected:
        raise InputError("another command has changed the night meanwhile, so this was not done.")
