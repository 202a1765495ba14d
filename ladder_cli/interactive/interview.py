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
        self._obey = obey
        self._commands = commands  # for Tab
        self.names: Sequence[str] = ()  # for Tab
        self.answers: dict[str, str] = {}
        self.defaults: dict[str, str] = {}  # what Enter gives
        self.has_new_answer = False  # whether this run has got past those that it already had
        # What commands have said of the round:
        self.date_and_note: dict[str, str] = {}
        self.absent: set[str] = set()

    def obey(self, typed: str) -> None:
        self._obey(typed, self)

    def run(self, questions: Callable[[], T]) -> T:
        """Return what the questions come to, starting them again at each `Restart`."""
        while True:
            self.has_new_answer = False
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
        """Return an answer as `read` reads it: the one that was kept, or else a new one.

        An answer is kept under its question, or under `key` if that may be asked twice.
        """
        key = key or question
        if key in self.answers:
            try:
                return read(self.answers[key])
            except LadderError:
                del self.answers[key]
        default = self.defaults.get(key, "")
        shown = _as_shown(question, default, hint)
        while True:
            typed = ask(shown, words=self.names, openings=self._commands, below=below) or default
            if not typed:
                continue
            try:
                self._obey(typed, self)
                value = read(typed)
            except LadderError as error:
                explain(error)
                continue
            self.answers[key] = typed
            self.has_new_answer = True
            return value

    def reopen(self, *questions: str) -> None:
        """Ask these again, with Enter keeping the old answer."""
        for question in questions:
            if question in self.answers:
                self.defaults[question] = self.answers.pop(question)


def _as_shown(question: str, default: str, hint: str) -> str:
    colon = "" if question.endswith("?") else ":"
    if default:
        return f"{question} [{default}]{colon}"
    if hint:
        return f"{question} ({hint}){colon}"
    return question + colon
