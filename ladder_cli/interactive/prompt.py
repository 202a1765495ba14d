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
    """On a terminal, Tab finishes `words` and a line's `openings`, and `below` comments on it."""
    if _put_back:
        return _put_back.pop()
    question = safe(f"{question} ", sys.stderr)
    if on_terminal() and takes_escapes(sys.stderr):
        from ladder_cli.interactive.editor import edit_line

        try:
            # Several lines that are pasted at once are several answers.
            if not _pasted:
                _pasted.extend(edit_line(question, words, openings, below).splitlines() or [""])
            else:
                print_note(question + _pasted[0])
            return _pasted.popleft().strip()
        except EOFError:
            raise Quit from None
    print(question, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline() or None if on_terminal() else next(_piped(sys.stdin), None)
    answer = (line or "").strip().lstrip("\ufeff")
    if line is None or not on_terminal():
        print_note(answer)
    if line is None:
        raise Quit
    return answer


def put_back(answer: str) -> None:
    """Let an answer go to the next question, which is then not shown."""
    _put_back.append(answer)


@cache
def _piped(stdin: object) -> Iterator[str]:
    """Lines in any encoding that a log may have. One reader serves every question."""
    with errors_at("stdin"):
        for line in chain.from_iterable(read_lines(STDIN)):
            if line is None:
                raise InputError("an answer is over the limit of 1 MiB a line.")
            yield line


def confirm(question: str, *, default: bool = False) -> bool:
    while True:
        answer = ask(f"{question} {'[Y/n]' if default else '[y/N]'}")
        if answer.casefold() in QUIT:
            raise Quit
        try:
            return read_yes(answer) if answer else default
        except InputError as error:
            explain(error)


def explain(error: LadderError) -> None:
    """Say what was wrong with an answer, before the question is asked again."""
    print_note(f"  ! {error.message}")
