"""Questions on stderr, and answers from stdin.

`ask` puts one question, and an `Interview` a series that can be undone. The answers come from a
person or from a script, and `is_piped` lists all that depends on which.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from typing import TypeVar

from ladder_cli.display.screen import safe, takes_escapes
from ladder_cli.display.terminal import print_note
from ladder_cli.engine.blocks import plain
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.storage.text import STDIN, read_lines
from ladder_cli.words import read_yes

T = TypeVar("T")
Feedback = Callable[[str], str]  # from what is typed so far, the line to show below it
Aside = Callable[[str], Callable[[], None] | None]  # from a line, what to do if it is no answer

QUIT_IN_FULL = ("quit", "exit")  # for where Q may be a Queen
QUIT = (*QUIT_IN_FULL, "q")
HELP = ("help", "h", "?")
UNDO = ("undo", "back")

_pasted: deque[str] = deque()
_put_back: list[str] = []
_asides: list[Aside] = []
_lines_read = 0  # of piped answers


class Quit(Exception):
    """The person has asked to stop, or their input has ended."""


class Restart(Exception):
    """Ask again, reusing the answers so far. `Interview.run` catches it."""


class GoBack(Exception):
    """Undo has gone back past the first question, so whatever asked it is called off."""


class LeaveRound(Exception):
    """The game, or the way of keeping it, has changed. The scorekeeper's loop catches it."""


def is_piped() -> bool:
    """Return whether the answers come from a script, and not from a person at a terminal.

    A script is written before it sees the questions, so it gets none that it could not foresee:

    - At any prompt, a bad answer stops it. Its answers are echoed, and there is no line editor.
    - A new night is not asked how it ends, or whether `Ann Bo` is two players. Nor is the next
      game asked how it ends or who plays, and a new name for it is refused.
    - A round is not dated. Its doubts are only noted, nobody is asked for after a wrong lay-down,
      a failed save is not tried again, and the end of the game brings no offer of another.
    - A move with a warning is made unasked. The keyboard is not handed over, and a play that a
      person would spell out is picked by its number. If another command changes the game, it stops.
    - A replay is stepped through by lines, and not by keys.
    """
    return not sys.stdin.isatty()


def ask(
    question: str,
    *,
    words: Sequence[str] = (),
    openings: Sequence[str] = (),
    below: Feedback = lambda typed: "",
    quits: Sequence[str] = (),
) -> str:
    """Return the answer to a question. Raise `Quit` at one of `quits`, or if the input has ended.

    On a terminal, Tab finishes `words` and a line's `openings`, and `below` comments on the line.
    Several lines that are pasted at once are several answers.
    """
    typed = _put_back.pop() if _put_back else None
    while typed is None:
        typed = _read_line(question, words, openings, lambda t: "" if _aside(t) else below(t))
        if action := _aside(typed):
            with explaining():
                action()
            typed = None
    if typed.casefold() in quits:
        raise Quit
    return typed


@contextmanager
def allowing(aside: Aside) -> Iterator[None]:
    """Let every question in the block be interrupted by an aside, and then be asked again."""
    _asides.append(aside)
    try:
        yield
    finally:
        _asides.pop()


def put_back(answer: str) -> None:
    """Let an answer go to the next question, which is then not shown."""
    _put_back.append(answer)


def confirm(question: str, *, default: bool = False) -> bool:
    choices = "[Y/n]" if default else "[y/N]"
    while True:
        answer = ask(f"{question} {choices}", quits=QUIT)
        with explaining():
            return read_yes(answer) if answer else default


def explain(error: LadderError) -> None:
    """Tell a person what was wrong with an answer, so that they can be asked again.

    A script is stopped instead, since its next lines were written for other questions.
    """
    if is_piped():
        if "stdin" not in error.places:  # or an inner question has named the line already
            error.places = ("stdin", f"line {_lines_read}")
        raise error
    print_note(f"  ! {error.message}")


@contextmanager
def explaining() -> Iterator[None]:
    """Explain a refusal in the block, and go on after the block."""
    try:
        yield
    except LadderError as error:
        explain(error)


class Interview:
    """A series of questions that can be run again from its answers so far.

    To undo is then only to forget the last answer, and raise `Restart`.
    """

    def __init__(self, obey: Callable[[str], None], openings: Sequence[str] = ()) -> None:
        self.obey = obey  # sees each answer first, and raises `Restart` if it was a command
        self.openings = openings  # for Tab
        self.names: Sequence[str] = ()  # for Tab
        self.answers: dict[str, str] = {}
        self.defaults: dict[str, str] = {}  # what Enter gives
        self.has_new_answer = False  # whether this run has got past those that it already had
        # What commands have said of the round:
        self.date_and_note: dict[str, str] = {}
        self.absent: set[str] = set()

    def run(self, questions: Callable[[], T]) -> T:
        """Return what the questions come to, starting them again at each `Restart`."""
        while True:
            self.has_new_answer = False
            with suppress(Restart):
                return questions()

    def ask(
        self,
        question: str,
        read: Callable[[str], T],
        hint: str = "",
        *,
        below: Feedback = lambda typed: "",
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
            typed = ask(shown, words=self.names, openings=self.openings, below=below) or default
            if not typed:
                continue
            with explaining():
                self.obey(typed)
                value = read(typed)
                self.answers[key] = typed
                self.has_new_answer = True
                return value

    def reopen(self, *questions: str) -> None:
        """Ask these again, with Enter keeping the old answer."""
        for question in questions:
            if question in self.answers:
                self.defaults[question] = self.answers.pop(question)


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


def _as_shown(question: str, default: str, hint: str) -> str:
    colon = "" if question.endswith("?") else ":"
    if default:
        return f"{question} [{default}]{colon}"
    if hint:
        return f"{question} ({hint}){colon}"
    return question + colon


def _aside(typed: str) -> Callable[[], None] | None:
    return _asides[-1](typed) if _asides else None


def _read_line(
    question: str, words: Sequence[str], openings: Sequence[str], below: Feedback
) -> str:
    question = safe(f"{question} ", sys.stderr)
    if is_piped() or not takes_escapes(sys.stderr):
        return _ask_plainly(question)
    if _pasted:
        print_note(question + _pasted[0])
    else:
        from ladder_cli.interactive.editor import edit_line

        try:
            _pasted.extend(edit_line(question, words, openings, below).splitlines() or [""])
        except EOFError:
            raise Quit from None
    return _pasted.popleft().strip()


def _ask_plainly(question: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    line = _piped_line() if is_piped() else sys.stdin.readline() or None
    if line is None:
        print_note("")
        raise Quit
    answer = line.strip().lstrip("\ufeff")
    if is_piped():
        print_note(answer)  # as a terminal would have echoed it
    return answer


def _piped_line() -> str | None:
    global _lines_read
    with errors_at("stdin"):
        for number, line in _script(sys.stdin):
            _lines_read = number
            if line is None:
                error = InputError("an answer is over the limit of 1 MiB a line.")
                raise error.at(f"line {number}")
            return line
    return None


@cache
def _script(stdin: object) -> Iterator[tuple[int, str | None]]:
    """Return the one reader of numbered lines that serves every question."""
    return enumerate(chain.from_iterable(read_lines(STDIN)), start=1)
