"""Questions on stderr and answers from stdin, whether or not there is a terminal."""

import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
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
    return next(_piped(sys.stdin), None)


def put_back(answer: str) -> None:
    """Let an answer go to the next question, which is then not shown."""
    _put_back.append(answer)


@cache
def _piped(stdin: object) -> Iterator[str]:
    """Yield lines in any encoding that a log may have. One reader serves every question."""
    with errors_at("stdin"):
        for line in chain.from_iterable(read_lines(STDIN)):
            if line is None:
                raise InputError("an answer is over the limit of 1 MiB a line.")
            yield line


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
    """Say what was wrong with an answer, before the question is asked again."""
    print_note(f"  ! {error.message}")
