"""Plain writing to stdout and stderr. Nothing that a user supplied leaves here as an escape."""

import os
import re
import sys
from typing import TYPE_CHECKING, TextIO

import orjson

from ladder_cli.errors import LadderError
from ladder_cli.words import CONTROL

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ladder_cli.games.page import Block

PAGE = 80

_PLAINER = dict(zip("♠♥♦♣−×▸▒█░▁▂▃▄▅▆▇·•─▌", "SHDC-x>##._.-~=+*,*-|", strict=True)) | {"…": "..."}


def safe(text: str, stream: TextIO) -> str:
    """Text with its control characters spelt out, in characters that the stream can hold."""
    if not text.isprintable():
        text = re.sub(CONTROL, lambda found: ascii(found[0])[1:-1], text)
    try:
        text.encode(stream.encoding)
    except UnicodeEncodeError:
        plainer = "".join(_PLAINER.get(char, char) for char in text)
        return plainer.encode(stream.encoding, "backslashreplace").decode(stream.encoding)
    return text


def width(stream: TextIO) -> int | None:
    """A terminal's columns. Anything else has no edge to wrap at."""
    try:
        return os.get_terminal_size(stream.fileno()).columns or PAGE
    except OSError:
        return None


def say(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    text = safe(text, stream)
    if columns := width(stream):
        from textwrap import fill

        text = fill(text, columns, break_long_words=False, break_on_hyphens=False)
    print(text, file=stream, flush=True)


def note(text: str) -> None:
    say(text, sys.stderr)


def report(error: LadderError) -> int:
    note(f"ladder: {error}")
    return error.status


def show(blocks: "Sequence[Block]", stream: TextIO | None = None) -> None:
    from ladder_cli.display.draw import render

    stream = stream or sys.stdout
    stream.write(render(blocks, stream))
    stream.flush()


def write(data: bytes) -> None:
    """Output for programs, which is UTF-8 whatever the terminal is."""
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def write_json(data: bytes) -> None:
    """JSON escapes only the first 32 control characters; a terminal acts on more."""
    if not data.isascii():
        escape = f"(?!\n){CONTROL}"
        data = re.sub(escape, lambda found: f"\\u{ord(found[0]):04x}", data.decode()).encode()
    write(data)


def emit(*values: object) -> None:
    write_json(b"".join(orjson.dumps(value) + b"\n" for value in values))


def progress(text: str) -> None:
    """Rewrite one line on a terminal; empty text wipes it."""
    if sys.stderr.isatty():
        print(f"\r{safe(text, sys.stderr):<48}\r", end="", file=sys.stderr, flush=True)


def clear(stream: TextIO) -> None:
    """Wipe the screen and its scrollback."""
    print("\x1b[H\x1b[2J\x1b[3J", end="", file=stream, flush=True)
