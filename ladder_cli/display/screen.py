"""What a stream can show. Nothing that a user supplied gets past `safe` as an escape."""

import os
import sys
from functools import cache
from typing import TextIO

from ladder_cli.words import spelt_out

PAGE = 80  # columns

_VT_MODE = 0x0005  # processed output, and virtual terminal processing
_PLAINER = dict(zip("♠♥♦♣−×▸▒█░▁▂▃▄▅▆▇·•─▌←→↑↓", "SHDC-x>##._.-~=+*,*-|<>^v", strict=True)) | {
    "…": "..."
}


def safe(text: str, stream: TextIO) -> str:
    """Return text with its control characters spelt out, in characters that the stream holds."""
    text = spelt_out(text)
    try:
        text.encode(stream.encoding)
    except UnicodeEncodeError:
        plainer = "".join(_PLAINER.get(char, char) for char in text)
        return plainer.encode(stream.encoding, "backslashreplace").decode(stream.encoding)
    return text


def width(stream: TextIO) -> int | None:
    """Return a terminal's columns. Anything else has no edge to wrap at."""
    try:
        return os.get_terminal_size(stream.fileno()).columns or PAGE
    except OSError:
        return None


def height(terminal: TextIO) -> int:
    try:
        return os.get_terminal_size(terminal.fileno()).lines or 24
    except OSError:  # on Windows, NUL passes for a terminal
        return 24


def takes_colour(stream: TextIO) -> bool:
    forced = os.environ.get("FORCE_COLOR", "").lower() not in ("", "0", "false")
    return not os.environ.get("NO_COLOR") and (takes_escapes(stream) or forced)


def takes_escapes(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return _turn_on_escapes(stream.fileno())


@cache
def _turn_on_escapes(descriptor: int) -> bool:
    """Return whether escapes work. The classic Windows console must first be put in VT mode."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console = ctypes.windll.kernel32
        mode = ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        known = console.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(known and console.SetConsoleMode(handle, mode.value | _VT_MODE))
    return True
