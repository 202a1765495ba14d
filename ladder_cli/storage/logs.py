"""Logs in and out: from a file or a pipe, and back to bytes."""

import json
import os
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, tee
from typing import NamedTuple

import orjson

from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError
from ladder_cli.match.log import MAX_BYTES, Log, Night, too_large
from ladder_cli.match.reading import read_log
from ladder_cli.storage.json_stream import documents_with_text, read_documents
from ladder_cli.storage.text import STDIN, decode, is_workbook, read_blocks, source_name

SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

SheetReader = Callable[[Iterable[bytes]], Iterable[Log | LadderError]]


class EmptyError(InputError):
    pass


class Found(NamedTuple):
    """A log or its error, so that a stream can go on past a bad one."""

    source: str
    number: int
    read: Log | LadderError
    part: str = ""  # of the source, as a person would name it
    text: str = ""  # as it was written, if it is sound JSON

    @property
    def where(self) -> str:
        return ", ".join(filter(None, [source_name(self.source), self.part]))

    @property
    def log(self) -> Log:
        if isinstance(self.read, LadderError):
            raise self.read
        return self.read

    def as_json(self) -> dict[str, object]:
        return {"file": self.source.encode(errors="backslashreplace").decode(), "log": self.number}


def is_file(source: str) -> bool:
    """Return whether a source can be read twice and written back, as a pipe cannot."""
    return source != STDIN and os.path.isfile(source) and not source.startswith("/dev/fd/")


def read_logs(
    source: str, game: Game | None = None, read_sheet: SheetReader | None = None
) -> Iterator[Found]:
    number = 0
    try:
        has_cells, blocks = _peek(source)
        if not has_cells:
            for number, (data, text) in enumerate(documents_with_text(decode(blocks)), start=1):
                part = f"log {number}" if number > 1 else ""
                yield Found(source, number, _read(data, game), part, text)
        elif read_sheet:
            for number, log in enumerate(read_sheet(blocks), start=1):
                label = log.label if isinstance(log, Log) else None
                yield Found(source, number, log, label or "")
        else:
            raise InputError(
                "this is not a JSON log. If it is a score sheet, "
                "ladder score --format log turns it into one."
            )
    except LadderError as error:
        yield Found(source, number + 1, error)


def read_text(text: str, game: Game | None) -> Found:
    return Found("", 1, _read(next(read_documents([text])), game))


def _read(data: object, game: Game | None) -> Log | LadderError:
    try:
        return data if isinstance(data, LadderError) else read_log(data, game)
    except LadderError as error:
        return error


def read_one(source: str, game: Game | None = None, read_sheet: SheetReader | None = None) -> Found:
    first, *others = islice(read_logs(source, game, read_sheet), 2)
    if not others:
        return first
    for found in (first, *others):
        if isinstance(found.read, LadderError):
            raise found.read.at(found.where)
    raise InputError("it holds several games, and one is needed here.").at(first.where)


def _peek(source: str) -> tuple[bool, Iterator[bytes]]:
    """Return whether the source is a score sheet, and all of its bytes."""
    ahead, blocks = tee(read_blocks(source))
    if is_workbook(start := next(ahead, b"")):
        return True, blocks
    # Only ASCII decides, so that each kind's own reader can judge the encoding.
    texts = islice(decode(chain([start], ahead), errors="replace"), MAX_BYTES // 2**12)
    first = next((text.lstrip() for text in texts if text.strip()), None)
    if first is None:
        raise EmptyError(
            "it is empty, so there is no log here. "
            "Make one with ladder deal, or keep score with ladder record."
        )
    ending = os.path.splitext(source)[1].lower()
    # A stream of logs may open with a stray line.
    if first.startswith("{") or '\n{"version":' in first or ending in (".json", ".jsonl"):
        return False, blocks
    return ending in SHEET_ENDINGS or not first.startswith("["), blocks


def dump_log(log: Log) -> bytes:
    """Return a log's bytes, once it has been read back. Every log is written through here."""
    text = _text(log)
    if len(text) > MAX_BYTES:
        raise too_large()
    try:
        read_log(log.as_json())
    except LadderError as error:
        error.message += " Nothing was changed."
        raise
    return text + b"\n"


def rounds_that_fit(log: Log) -> int:
    def size(rounds: int) -> int:
        return len(_text(replace(log, rounds=log.rounds[:rounds])))

    return bisect_right(range(1, len(log.rounds) + 1), MAX_BYTES, key=size)


def _text(log: Log) -> bytes:
    """Return a dealt game as one line, to make JSON Lines, and a night indented, for editing."""
    data = log.as_json()
    indented = isinstance(log, Night)
    try:
        return orjson.dumps(data, option=orjson.OPT_INDENT_2 if indented else None)
    except orjson.JSONEncodeError:
        # A key that we do not know holds an integer beyond orjson's 64 bits.
        layout = (",", ": ") if indented else (",", ":")
        return json.dumps(
            data, ensure_ascii=False, indent=2 if indented else None, separators=layout
        ).encode()
