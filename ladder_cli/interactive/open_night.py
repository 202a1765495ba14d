"""The night that the scorekeeper and the follower have open.

Each change is saved at once. It is made to the file as that then stands, and refused if another
command has meanwhile altered what it relies on.
"""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from ladder_cli import signals
from ladder_cli.display.terminal import print_note
from ladder_cli.errors import InputError
from ladder_cli.interactive.prompt import is_piped
from ladder_cli.match import changes
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.log import Entry, Log, Night
from ladder_cli.match.recording import TypedRound, record_round
from ladder_cli.match.same_game import carry_over
from ladder_cli.storage.night_file import Change, Edit, NightFile


class OpenNight:
    def __init__(self, file: NightFile, log: Night) -> None:
        self.file = file
        self.log = log  # which a change replaces, and never alters
        self.steps: list[_Step] = []  # the changes that undo can take back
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

    @property
    def can_take_back_game(self) -> bool:
        return not self.log.rounds and self.file.follows_a_night

    def change(
        self, name: str | None, edit: Edit, relies_on: Callable[[Night], object] = lambda log: None
    ) -> Change:
        """Make a change and save it. One with a name can be undone.

        `relies_on` picks the part of the night that must be in the file as it is here.
        """

        def checked_edit(log: Night) -> None:
            _check_unchanged(relies_on(log), relies_on(self.log))
            edit(log)

        with signals.held():
            change = self.file.change(self.log.copy, checked_edit)
            self.log = change.night
            self._report = change.after
        if name and change.before:
            self.steps.append(_Step(name, change.before.log, self.log))
        return change

    def save_new(self) -> None:
        self.change(None, lambda log: None, relies_on=lambda log: (log.game, log.players))

    def save_round(self, number: int, typed_round: TypedRound) -> None:
        """Add a round at the end, or in place of the unfinished one that has this number."""

        def add(log: Night) -> None:
            if number == len(self.log.rounds):
                _check_unchanged(log.rounds[number - 1 :], self.log.rounds[-1:])
                log.rounds.pop()
            self._record(log, typed_round, None)

        self.change(f"round {number}", add)

    def correct_round(self, number: int, typed_round: TypedRound, name: str | None) -> Change:
        edit = partial(self._record, typed_round=typed_round, number=number)
        return self.change(name, edit, relies_on=lambda log: log.rounds[number - 1 : number])

    def delete_round(self, number: int) -> Change:
        name = f"the deletion of round {number}"
        edit = partial(changes.delete_round, number=number)
        return self.change(name, edit, relies_on=lambda log: log.rounds[number - 1 : number])

    def save_moves(self, rounds: list[Entry]) -> None:
        """Save the rounds as a followed move leaves them. Undo then goes by moves, not by steps."""

        def put(log: Night) -> None:
            log.rounds = rounds

        self.change(None, put, relies_on=Night.as_json)
        self.steps.clear()

    def take_back_step(self) -> Change:
        step = self.steps[-1]

        def restore(log: Night) -> None:
            _check_unchanged(log.as_json(), step.after.as_json())
            log.become(step.before)

        change = self.change(None, restore)
        self.steps.pop()
        return change

    def begin_next_game(self, log: Night) -> None:
        with signals.held():
            self.log = self.file.add(lambda _: log, lambda _: None).night
        self.steps.clear()

    def take_back_game(self) -> None:
        with signals.held():
            self.log = self.file.remove_unplayed()

    def _record(self, log: Night, typed_round: TypedRound, number: int | None) -> None:
        """Record a round, though another command may have changed the players meanwhile."""
        typed_round, notes = carry_over(typed_round, self.log, log)
        record_round(log, typed_round, number)
        for text in notes:
            print_note(text)


def dated_today() -> dict[str, str]:
    """Return the date that a new round gets, if any."""
    return {} if is_piped() else {"date": str(date.today())}


class _Step(NamedTuple):
    name: str
    before: Log
    after: Night


def _check_unchanged(now: object, expected: object) -> None:
    if now != expected:
        raise InputError("another command has changed the night meanwhile, so this was not done.")
