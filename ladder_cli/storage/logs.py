"""Logs in and out: from a file or a pipe, and back to bytes."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, tee

import orjson

from ladder_cli.errors import InputError, LadderError, place
from ladder_cli.games.game import Game
from ladder_cli.match.log import MAX_BYTES, Log, too_large
from ladder_cli.match.reading import read_log
from ladder_cli.storage.json_stream import read_documents
from ladder_cli.storage.text import STDIN, decode, is_workbook, read_blocks, source_name

SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

Found = tuple[str, Log | LadderError]  # a log or its error, with its place
SheetReader = Callable[[Iterable[bytes]], Iterable[Log | LadderError]]


def is_file(source: str) -> bool:
    """Whether a source can be read twice and written back, as a pipe cannot."""
    return source != STDIN and os.path.isfile(source) and not source.startswith("/dev/fd/")


def read_logs(
    source: str, game: Game | None = None, read_sheet: SheetReader | None = None
) -> Iterator[Found]:
    """Each log or its error, so that a stream can go on past a bad one."""
    name = source_name(source)
    with place(name):
        is_sheet, blocks = _peek(source)
        if is_sheet and read_sheet is None:
            raise InputError(
                "this is not a JSON log. If it is a score sheet, "
                "ladder score --format log turns it into one."
            )
        if is_sheet and read_sheet:
            for log in read_sheet(blocks):
                yield f"{name}, {log.label}" if isinstance(log, Log) and log.label else name, log
            return
        for number, data in enumerate(read_documents(decode(blocks)), start=1):
            where = name if number == 1 else f"{name}, log {number}"
            try:
                yield where, data if isinstance(data, LadderError) else read_log(data, game)
            except LadderError as error:
                yield where, error


def read_one(source: str, game: Game | None = None, read_sheet: SheetReader | None = None) -> Log:
    (where, log), *others = islice(read_logs(source, game, read_sheet), 2)
    with place(where):
        log = usable(log)
    if others:
        raise InputError("it holds several games, and one is needed here.").at(source_name(source))
    return log


def usable(read: Log | LadderError) -> Log:
    """One log of a stream, or its error raised."""
    if isinstance(read, LadderError):
        raise read
    return read


def _peek(source: str) -> tuple[bool, Iterator[bytes]]:
    """Whether the source is a score sheet, and all of its bytes."""
    ahead, blocks = tee(read_blocks(source))
    if is_workbook(start := next(ahead, b"")):
        return True, blocks
    texts = islice(decode(chain([start], ahead)), MAX_BYTES // 2**12)
    first = next((text.lstrip() for text in texts if text.strip()), None)
    if first is None:
        raise InputError(
            "it is empty, so there is no log here. "
            "Make one with ladder deal, or keep score with ladder record."
        )
    ending = os.path.splitext(source)[1].lower()
    if first.startswith("{") or ending in (".json", ".jsonl"):
        return False, blocks
    return ending in SHEET_ENDINGS or not first.startswith("["), blocks


def dump_log(log: Log) -> bytes:
    """A dealt game is one line, so games make JSON Lines. A night is indented, for editing."""
    data, indented = log.as_json(), log.seed is None
    try:
        text = orjson.dumps(data, option=orjson.OPT_INDENT_2 if indented else None)
    except orjson.JSONEncodeError:
        # A key that we do not know holds an integer beyond orjson's 64 bits.
        layout = (",", ": ") if indented else (",", ":")
        text = json.dumps(
            data, ensure_ascii=False, indent=2 if indented else None, separators=layout
        ).encode()
    if len(text) > MAX_BYTES:
        raise too_large()
    return text + b"\n"
