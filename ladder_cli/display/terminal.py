"""Plain writing to stdout and stderr. Nothing that a user supplied leaves here as an escape."""

import os
import re
import sys
from functools import cache
from typing import TYPE_CHECKING, TextIO

import orjson

from ladder_cli.errors import LadderError
from ladder_cli.words import CONTROL

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ladder_cli.engine.blocks import Block

PAGE = 80

_VT_MODE = 0x0005  # processed output, and virtual terminal processing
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


def takes_escapes(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return _turn_on_escapes(stream.fileno())


@cache
def _turn_on_escapes(descriptor: int) -> bool:
    """The classic Windows console prints escapes as text until it is put in VT mode."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        known = console.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(known and console.SetConsoleMode(handle, mode.value | _VT_MODE))
    return True


def takes_colour(stream: TextIO) -> bool:
    forced = os.environ.get("FORCE_COLOR", "").lower() not in ("", "0", "false")
    return not os.environ.get("NO_COLOR") and (takes_escapes(stream) or forced)


def print_line(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    text = safe(text, stream)
    if columns := width(stream):
        from textwrap import fill

        text = fill(text, columns, break_long_words=False, break_on_hyphens=False)
    print(text, file=stream, flush=True)


def print_note(text: str) -> None:
    print_line(text, sys.stderr)


def print_error(error: LadderError) -> int:
    print_note(f"ladder: {error}")
    return error.status


def print_blocks(blocks: "Sequence[Block]", stream: TextIO | None = None) -> None:
    from ladder_cli.display.draw import render

    stream = stream or sys.stdout
    stream.write(render(blocks, stream))
    stream.flush()


def print_bytes(data: bytes) -> None:
    """Output for programs, which is UTF-8 whatever the terminal is."""
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def print_json_bytes(data: bytes) -> None:
    """JSON escapes only the first 32 control characters; a terminal acts on more."""
    if not data.isascii():
        # Windows PowerShell recodes what goes through a pipe, and spoils all but ASCII.
        is_recoded = sys.platform == "win32" and not sys.stdout.isatty()
        unsafe = r"[^\x00-\x7f]" if is_recoded else f"(?!\n){CONTROL}"
        data = re.sub(unsafe, _escaped, data.decode()).encode()
    print_bytes(data)


def _escaped(found: re.Match[str]) -> str:
    return "".join(f"\\u{unit}" for unit in found[0].encode("utf-16-be").hex(" ", 2).split())


def print_json(*values: object) -> None:
    print_json_bytes(b"".join(orjson.dumps(value) + b"\n" for value in values))


def progress(text: str) -> None:
    """Rewrite one line on a terminal; empty text wipes it."""
    if sys.stderr.isatty():
        print(f"\r{safe(text, sys.stderr):<48}\r", end="", file=sys.stderr, flush=True)


def clear(stream: TextIO) -> None:
    """Wipe the screen and its scrollback; or, failing that, push it out of sight."""
    wipe = "\x1b[H\x1b[2J\x1b[3J" if takes_escapes(stream) else "\n" * 100
    print(wipe, end="", file=stream, flush=True)
