"""A series of questions that can be run again from its answers so far, which makes undo simple."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ladder_cli.errors import LadderError
from ladder_cli.interactive.jumps import Restart
from ladder_cli.interactive.prompt import ask, explain

T = TypeVar("T")


class Interview:
    def __init__(
        self, obey: "Callable[[str, Interview], None]", commands: Sequence[str] = ()
    ) -> None:
        """`obey` sees each answer first, and raises `Restart` if it was a command."""
        self._obey, self._commands = obey, commands
        self.names: Sequence[str] = ()  # for Tab
        self.date_and_note: dict[
            str, str
        ] = {}  # the date and the note that were typed for the round
        self.answers: dict[str, str] = {}
        self.defaults: dict[str, str] = {}
        self.absent: set[str] = set()
        self.live = False  # whether this run has got past the answers that it already had

    def obey(self, typed: str) -> None:
        self._obey(typed, self)

    def run(self, questions: Callable[[], T]) -> T:
        while True:
            self.live = False
            try:
                return questions()
            except Restart:
                continue

    def ask(
        self,
        question: str,
        read: Callable[[str], T],
        hint: str = "",
        *,
        below: Callable[[str], str] = lambda typed: "",
        key: str = "",
    ) -> T:
        """An answer is kept under its question, or under `key` if that may be asked twice."""
        key = key or question
        if key in self.answers:
            try:
                return read(self.answers[key])
            except LadderError:
                del self.answers[key]
        default = self.defaults.get(key, "")
        aside = f" [{default}]" if default else f" ({hint})" if hint else ""
        shown = question + aside + ("" if question.endswith("?") else ":")
        while True:
            typed = ask(shown, words=self.names, openings=self._commands, below=below) or default
            try:
                if typed:
                    self.obey(typed)
                    value = read(typed)
                    self.answers[key], self.live = typed, True
                    return value
            except LadderError as error:
                explain(error)

    def reopen(self, *questions: str) -> None:
        """Ask these again, with Enter keeping the old answer."""
        for question in questions:
            if question in self.answers:
                self.defaults[question] = self.answers.pop(question)
