"""Text from a file or stdin, as it arrives. Only a sheet may be in Windows-1252."""

import codecs
import io
import math
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain
from typing import cast

from ladder_cli.errors import InputError

STDIN = "-"
MAX_DEPTH = 32
WHOLE = sys.maxsize  # for a size

_MAX_LINE = 2**20
_CHUNK = 2**16
_SHEET_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that fits is taken
_MISREAD_MARK = codecs.BOM_UTF8.decode("cp1252")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_GZIP = b"\x1f\x8b"


def source_name(source: str) -> str:
    return "stdin" if source == STDIN else source


def is_file(source: str) -> bool:
    """Return whether a source can be read twice and written back, as a pipe cannot."""
    is_descriptor = source == STDIN or source.startswith(("/dev/fd/", "/dev/stdin", "/proc/self/"))
    return not is_descriptor and os.path.isfile(source)


def is_workbook(start: bytes) -> bool:
    return start.startswith(_WORKBOOKS)


def read_blocks(source: str, size: int = WHOLE) -> Iterator[bytes]:
    """Pieces of a file's first `size` bytes, each as soon as it can be read."""
    try:
        with nullcontext(sys.stdin.buffer) if source == STDIN else open(source, "rb") as opened:
            file = cast(io.BufferedReader, opened)
            _check_not_output(file)
            while data := file.read1(min(_CHUNK, size)):
                size -= len(data)
                yield data
    except OSError as error:
        raise InputError(f"cannot be read: {(error.strerror or str(error)).lower()}.") from None


def read_lines(source: str, size: int = WHOLE) -> Iterator[list[str | None]]:
    """The whole lines of each piece. None stands for a line over the limit, which is skipped."""
    rest, skipping = "", False
    for chunk in decode(read_blocks(source, size)):
        *whole, rest = (rest + chunk).split("\n")
        lines: list[str | None] = [*whole]
        if whole and (skipping or _too_long(whole[0])):
            lines[0], skipping = None, False
        if len(rest) > _MAX_LINE:
            rest, skipping = "", True
        yield lines
    if rest or skipping:
        yield [None if skipping or _too_long(rest) else rest]


def decode(blocks: Iterable[bytes], errors: str = "strict") -> Iterator[str]:
    """Pieces of UTF-8 or marked UTF-16, with plain newlines, up to any bytes that are neither."""
    import webencodings

    blocks = iter(blocks)
    start = next(blocks, b"")
    if is_workbook(start) or start.startswith(_GZIP):
        kind = "a workbook" if is_workbook(start) else "compressed"
        raise InputError(f"this file is {kind}, not text. Save it as CSV or JSON.")
    if start[:1].isascii():
        # The library would wait for three bytes to rule out a mark, and "y\n" has only two.
        start = codecs.BOM_UTF8 + start
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        texts, _ = webencodings.iter_decode(chain([start], blocks), "utf-8", errors)
        for number, text in enumerate(map(newlines.decode, texts)):
            if number == 0 and errors == "strict" and _is_wide(text):
                raise _not_text().at("line 1")
            line += text.count("\n")
            yield text
        yield newlines.decode("", final=True)
    except UnicodeDecodeError as error:
        text = newlines.decode(error.object[: error.start].decode(error.encoding), final=True)
        if line > 1 or not _is_wide(text):
            line += text.count("\n")
            yield text
        refusal = _not_text()
        refusal.message += " Nothing from here on was read."
        raise refusal.at(f"line {line}") from None


def decode_sheet(data: bytes) -> tuple[str, bool]:
    """Return a sheet's text with plain newlines, and whether it was taken for Windows-1252."""
    from charset_normalizer import from_bytes

    # Left to judge by looks, the library takes some sound UTF-8 for Windows-1252.
    fits = from_bytes(
        data, cp_isolation=_SHEET_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    fit = min(fits, key=lambda fit: _SHEET_ENCODINGS.index(fit.encoding), default=None)
    if fit is None or _is_wide(str(fit)) or str(fit).startswith(_MISREAD_MARK):
        raise _not_text("UTF-8, marked UTF-16 or Windows-1252")
    return io.StringIO(str(fit), newline=None).read(), fit.encoding == "cp1252"


def _check_not_output(file: io.BufferedReader) -> None:
    """With `>>`, we would read our own output for ever."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):  # not every stream is a file
            read = os.fstat(file.fileno())
            if stat.S_ISREG(read.st_mode) and os.path.samestat(read, os.fstat(stream.fileno())):
                raise InputError("the output goes to this same file. Send it to another.")


def _too_long(line: str) -> bool:
    return len(line.encode(errors="replace")) > _MAX_LINE


def _is_wide(start: str) -> bool:
    """UTF-32, or UTF-16 with no mark, can be decoded as something else, but is full of NULs."""
    return "\0" in start[:4]


def _not_text(encodings: str = "UTF-8 or marked UTF-16") -> InputError:
    return InputError(f"this is not text in {encodings}. Save it as UTF-8.")
