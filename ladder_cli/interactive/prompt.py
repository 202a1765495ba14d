"""Questions on stderr and answers from stdin, whether or not there is a terminal."""

import sys
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain

from ladder_cli.display.screen import safe, takes_escapes
from ladder_cli.display.terminal import print_note
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.interactive.jumps import Quit
from ladder_cli.storage.text import STDIN, read_lines
from ladder_cli.words import read_yes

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
