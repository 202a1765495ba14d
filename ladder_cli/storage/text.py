"""Text from a file or stdin, as it arrives, in whichever encoding it was saved."""

import codecs
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from typing import cast

from ladder_cli.errors import InputError

STDIN = "-"
MAX_LINE = 2**20
MAX_DEPTH = 32
_CHUNK = 2**16

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_GZIP = b"\x1f\x8b"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    bad = cast(UnicodeDecodeError, error)
    text = "".join(
        bytes([b]).decode("cp1252", "ignore") or chr(b) for b in bad.object[bad.start : bad.end]
    )
    return text, bad.end


codecs.register_error("windows-1252", _as_windows_1252)


def source_name(source: str) -> str:
    return "stdin" if source == STDIN else source


def is_workbook(start: bytes) -> bool:
    return start.startswith(_WORKBOOKS)


def _declared_encoding(start: bytes) -> str | None:
    encoding = next((name for bom, name in _BOMS if start.startswith(bom)), None)
    if encoding is None and b"\0" in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return encoding


def is_guessed(data: bytes) -> bool:
    """Whether some of it can be read only by taking it for Windows-1252."""
    return not _declared_encoding(data) and data.decode(errors="ignore").encode() != data


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    if is_workbook(start) or start.startswith(_GZIP):
        kind = "a workbook" if is_workbook(start) else "compressed"
        raise InputError(f"this file is {kind}, not text. Save it as CSV or JSON.")
    if encoding := _declared_encoding(start):
        return codecs.getincrementaldecoder(encoding)()
    return codecs.getincrementaldecoder("utf-8-sig")("windows-1252")


def read_blocks(source: str) -> Iterator[bytes]:
    """Pieces of a file, each as soon as it can be read."""
    try:
        with nullcontext(sys.stdin.buffer) if source == STDIN else open(source, "rb") as opened:
            file = cast(io.BufferedReader, opened)
            _check_not_output(file)
            data = file.read1(_CHUNK)
            data += file.read1(_CHUNK) if len(data) == 1 else b""  # enough to tell the encoding
            while data:
                yield data
                data = file.read1(_CHUNK)
    except OSError as error:
        raise InputError(f"cannot be read: {(error.strerror or str(error)).lower()}.") from None


def _check_not_output(file: io.BufferedReader) -> None:
    """With `>>`, we would read our own output for ever."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):  # not every stream is a file
            read = os.fstat(file.fileno())
            if stat.S_ISREG(read.st_mode) and os.path.samestat(read, os.fstat(stream.fileno())):
                raise InputError("the output goes to this same file. Send it to another.")


def decode(blocks: Iterable[bytes]) -> Iterator[str]:
    """Pieces of text with plain newlines."""
    decoder = None
    try:
        for data in blocks:
            decoder = decoder or io.IncrementalNewlineDecoder(_decoder(data), translate=True)
            yield decoder.decode(data)
        if decoder:
            yield decoder.decode(b"", final=True)
    except UnicodeError:
        raise InputError("this is not text in an encoding we know. Save it as UTF-8.") from None


def read_lines(source: str) -> Iterator[list[str | None]]:
    """The whole lines of each piece. None stands for a line over the limit, which is skipped."""
    rest, skipping = "", False
    for chunk in decode(read_blocks(source)):
        *whole, rest = (rest + chunk).split("\n")
        lines: list[str | None] = [*whole]
        if whole and (skipping or _too_long(whole[0])):
            lines[0], skipping = None, False
        if len(rest) > MAX_LINE:
            rest, skipping = "", True
        yield lines
    if rest or skipping:
        yield [None if skipping or _too_long(rest) else rest]


def _too_long(line: str) -> bool:
    return len(line.encode(errors="replace")) > MAX_LINE
