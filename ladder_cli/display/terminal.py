"""The ways to print: text and blocks for people, bytes and JSON for programs.

`draw` is imported where it is needed, so that a program which asks for JSON never waits for it.
"""

import os
import re
import sys
from typing import TYPE_CHECKING, TextIO

import orjson

from ladder_cli import signals
from ladder_cli.display.screen import height, safe, takes_escapes, width
from ladder_cli.errors import LadderError, abridged
from ladder_cli.words import CONTROL

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ladder_cli.engine.blocks import Block


def print_line(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    text = safe(text, stream)
    if columns := width(stream):
        from textwrap import fill

        text = fill(text, columns, break_long_words=False, break_on_hyphens=False)
    print(text, file=stream, flush=True)


def print_note(text: str) -> None:
    print_line(abridged(text), sys.stderr)


def print_error(error: LadderError) -> int:
    print_line(f"ladder: {error}", sys.stderr)
    return error.status


def print_blocks(
    blocks: "Sequence[Block]", stream: TextIO | None = None, *, most: int | None = None
) -> None:
    from ladder_cli.display.draw import render

    stream = stream or sys.stdout
    stream.write(render(blocks, stream, most))
    stream.flush()


def fits_screen(blocks: "Sequence[Block]") -> bool:
    """Return whether the blocks fit, with a line each for the command and the next prompt."""
    from ladder_cli.display.draw import render

    return render(blocks, sys.stdout).count("\n") + 2 <= height(sys.stdout)


def print_paged(blocks: "Sequence[Block]", stream: TextIO) -> None:
    """Print through the user's pager, if there is a person to turn the pages and more than one."""
    import shutil
    import subprocess

    from ladder_cli.display.draw import render

    text = render(blocks, stream)
    pager = os.environ.get("PAGER", next(filter(shutil.which, ("less", "more")), ""))
    is_long = text.count("\n") >= height(stream)
    if pager and is_long and sys.stdin.isatty() and takes_escapes(stream):
        env = {"LESS": "FRX", **os.environ}
        data = text.encode(stream.encoding)
        with signals.held():  # or Ctrl-C would leave the pager running with nobody waiting
            status = subprocess.run(
                pager, shell=True, input=data, stdout=stream, env=env
            ).returncode
        if status not in (126, 127):  # the shell could not run it
            return
    print_blocks(blocks, stream)


def print_bytes(data: bytes) -> None:
    """Print output for programs, which is UTF-8 whatever the terminal is."""
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def print_json(*values: object) -> None:
    print_json_bytes(b"".join(orjson.dumps(value) + b"\n" for value in values))


def print_json_bytes(data: bytes) -> None:
    """Print JSON with every control character escaped. JSON itself escapes only the first 32."""
    if not data.isascii() or b"\x7f" in data:
        # Windows PowerShell recodes what goes through a pipe, and spoils all but ASCII.
        is_recoded = sys.platform == "win32" and not sys.stdout.isatty()
        unsafe = r"[^\x00-\x7f]" if is_recoded else f"(?!\n){CONTROL}"
        data = re.sub(unsafe, _escaped, data.decode()).encode()
    print_bytes(data)


def progress(text: str) -> None:
    """Rewrite one line on a terminal; empty text wipes it."""
    if sys.stderr.isatty():
        print(f"\r{safe(text, sys.stderr):<48}\r", end="", file=sys.stderr, flush=True)


def clear(stream: TextIO, *, scrollback: bool = True) -> None:
    """Wipe the screen; or, failing that, push it out of sight."""
    wipe = "\x1b[H\x1b[2J\x1b[3J" if scrollback else "\x1b[H\x1b[2J"
    if not takes_escapes(stream):
        wipe = "\n" * 100
    print(wipe, end="", file=stream, flush=True)


def _escaped(found: re.Match[str]) -> str:
    return "".join(f"\\u{unit}" for unit in found[0].encode("utf-16-be").hex(" ", 2).split())
