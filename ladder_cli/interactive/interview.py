"""A series of questions that can be run again from its answers so far, which makes undo simple."""

from collections.abc import Callable
from typing import TypeVar

from ladder_cli.errors import LadderError
from ladder_cli.interactive.prompt import ask, explain

T = TypeVar("T")


class Restart(Exception):
    """Something has changed; go through the questions again, keeping the answers that stand."""


class Interview:
    def __init__(self, obey: "Callable[[str, Interview], None]") -> None:
        """`obey` sees each answer first, and raises `Restart` if it was a command."""
        self._obey = obey
        self.answers: dict[str, str] = {}
        self.defaults: dict[str, str] = {}
        self.absent: set[str] = set()
        self.live = False  # whether this run has got past the answers that it already had

    def run(self, questions: Callable[[], T]) -> T:
        while True:
            self.live = False
            try:
                return questions()
            except Restart:
                continue

    def ask(self, question: str, read: Callable[[str], T], hint: str = "") -> T:
        if question in self.answers:
            try:
                return read(self.answers[question])
            except LadderError:
                del self.answers[question]
        default = self.defaults.get(question, "")
        aside = f" [{default}]" if default else f" ({hint})" if hint else ""
        while True:
            typed = ask(question + aside + ("" if question.endswith("?") else ":")) or default
            try:
                if typed:
                    self._obey(typed, self)
                    value = read(typed)
                    self.answers[question], self.live = typed, True
                    return value
            except LadderError as error:
                explain(error)

    def reopen(self, *questions: str) -> None:
        """Ask these again, with Enter keeping the old answer."""
        for question in questions:
            if question in self.answers:
                self.defaults[question] = self.answers.pop(question)
