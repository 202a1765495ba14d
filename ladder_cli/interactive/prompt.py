"""Questions on stderr and answers from stdin, whether or not there is a terminal."""

import sys
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import TypeVar

from ladder_cli.display.screen import safe, takes_escapes
from ladder_cli.display.terminal import print_note
from ladder_cli.engine.blocks import plain
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee, Verdict
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.storage.text import STDIN, read_lines
from ladder_cli.words import count, read_yes

# The ways out of a question. Each says who catches it.


class Quit(Exception):
    """The person has asked to stop, or their input has ended. The command catches it."""


class Restart(Exception):
    """Ask again, reusing the answers so far. `Interview.run` catches it."""


class LeaveRound(Exception):
    """The game, or the way of keeping it, has changed. The scorekeeper's loop catches it."""


class CancelCorrection(Exception):
    """Leave a correction unmade. `Corrections` catches it."""


class Undo(Exception):
    """Go back from a question about a followed round. The `Follower` catches it."""


class Lost(Exception):
    """Stop following this round. The scorekeeper catches it, and asks for the result."""


# The line below a prompt, which shows what has been understood so far.


Feedback = Callable[[str], str]


def as_typed(describe: Feedback, at_first: str = "") -> Feedback:
    """Return feedback that finds no fault with the last two words, which may be half typed."""

    def feedback(typed: str) -> str:
        words = typed.split()
        fault = ""
        for left_off in range(min(len(words), 3)):
            try:
                return describe(" ".join(words[: len(words) - left_off]))
            except LadderError as error:
                fault = error.message
        return fault if len(words) > 2 else at_first

    return feedback


def hand_so_far(game: Game, referee: Referee, typed: str) -> str:
    """Return what a game says of a hand that may be half typed."""
    so_far = game.narrator.so_far
    return plain(so_far(typed, referee.rules)) if so_far else ""


def in_short(verdict: Verdict) -> str:
    """Return a verdict on one line: its first reason, or that it is valid."""
    if verdict["reasons"]:
        return verdict["reasons"][0]["message"]
    if verdict["score"] is None:
        return "Valid"
    return f"Valid: {count(verdict['score'], 'point')}"


QUIT = ("quit", "q", "exit")
HELP = ("help", "h", "?")
UNDO = ("undo", "back")

_pasted: deque[str] = deque()
_put_back: list[str] = []


def on_terminal() -> bool:
    return sys.stdin.isatty()


def ask(
    question: str,
    *,
    words: Sequence[str] = (),
    openings: Sequence[str] = (),
    below: Callable[[str], str] = lambda typed: "",
) -> str:
    """Return the answer to a question, or raise `Quit` if the input has ended.

    On a terminal, Tab finishes `words` and a line's `openings`, and `below` comments on the line.
    """
    if _put_back:
        return _put_back.pop()
    question = safe(f"{question} ", sys.stderr)
    if on_terminal() and takes_escapes(sys.stderr):
        return _ask_with_editor(question, words, openings, below)
    return _ask_plainly(question)


def _ask_with_editor(
    question: str, words: Sequence[str], openings: Sequence[str], below: Callable[[str], str]
) -> str:
    """Return an edited line. Several lines that are pasted at once are several answers."""
    from ladder_cli.interactive.editor import edit_line

    if _pasted:
        print_note(question + _pasted[0])
    else:
        try:
            typed = edit_line(question, words, openings, below)
        except EOFError:
            raise Quit from None
        _pasted.extend(typed.splitlines() or [""])
    return _pasted.popleft().strip()


def _ask_plainly(question: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    line = _read_line()
    if line is None:
        print_note("")
        raise Quit
    answer = line.strip().lstrip("\ufeff")
    if not on_terminal():
        print_note(answer)  # as a terminal would have echoed it
    return answer


def _read_line() -> str | None:
    if on_terminal():
        return sys.stdin.readline() or None
    return _script(sys.stdin).next_line()


def put_back(answer: str) -> None:
    """Let an answer go to the next question, which is then not shown."""
    _put_back.append(answer)


class _Script:
    """Piped answers, and how many have been read."""

    def __init__(self) -> None:
        self._lines = chain.from_iterable(read_lines(STDIN))
        self.lines_read = 0

    def next_line(self) -> str | None:
        with errors_at("stdin"):
            for line in self._lines:
                self.lines_read += 1
                if line is None:
                    error = InputError("an answer is over the limit of 1 MiB a line.")
                    raise error.at(f"line {self.lines_read}")
                return line
        return None


@cache
def _script(stdin: object) -> _Script:
    """Return the one reader that serves every question."""
    return _Script()


def confirm(question: str, *, default: bool = False) -> bool:
    choices = "[Y/n]" if default else "[y/N]"
    while True:
        answer = ask(f"{question} {choices}")
        if answer.casefold() in QUIT:
            raise Quit
        try:
            return read_yes(answer) if answer else default
        except InputError as error:
            explain(error)


def explain(error: LadderError) -> None:
    """Tell a person what was wrong with an answer, so that they can be asked again.

    A script is stopped instead, since its next lines were written for other questions.
    """
    if on_terminal():
        print_note(f"  ! {error.message}")
        return
    if "stdin" not in error.places:  # or an inner question has named the line already
        error.places = ("stdin", f"line {_script(sys.stdin).lines_read}")
    raise error


# A series of questions that can be run again from its answers so far, which makes undo simple.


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
