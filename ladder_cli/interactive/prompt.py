"""Questions on stderr and answers from stdin, whether or not there is a terminal."""

import sys
from contextlib import suppress

from ladder_cli.display.terminal import note, safe
from ladder_cli.errors import InputError, LadderError
from ladder_cli.storage.text import MAX_LINE
from ladder_cli.words import read_yes

QUIT = ("quit", "q", "exit")
HELP = ("help", "h", "?")


class Quit(Exception):
    """The person has asked to stop, or their input has ended."""


def on_terminal() -> bool:
    return sys.stdin.isatty()


def ask(question: str) -> str:
    question = safe(f"{question} ", sys.stderr)
    if on_terminal() and sys.stdout.isatty() and sys.stderr.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (once imported, it gives input() line editing)
        try:
            return input(question).strip()
        except EOFError:
            note("")
            raise Quit from None
    print(question, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline(MAX_LINE)
    if len(line) == MAX_LINE:
        raise InputError("an answer is over the limit of 1 MiB a line.")
    answer = line.strip().lstrip("\ufeff")
    if not line or not on_terminal():
        note(answer)
    if not line:
        raise Quit
    return answer


def confirm(question: str) -> bool:
    while True:
        answer = ask(f"{question} [y/N]")
        if answer.casefold() in QUIT:
            raise Quit
        try:
            return read_yes(answer or "no")
        except InputError as error:
            explain(error)


def explain(error: LadderError) -> None:
    """Say what was wrong with an answer, before the question is asked again."""
    note(f"  ! {error.message}")
