"""Logs in and out: from JSON or a score sheet, and back to bytes."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

import orjson

from ladder_cli.errors import InputError, LadderError, place
from ladder_cli.games.game import Game
from ladder_cli.match.log import MAX_BYTES, Log, too_large
from ladder_cli.match.reading import read_log
from ladder_cli.storage.json_stream import read_documents
from ladder_cli.storage.text import STDIN, read_chunks, source_name

SHEET_ENDINGS = (".csv", ".tsv")


def is_file(source: str) -> bool:
    """Whether a source can be read twice and written back, as a pipe cannot."""
    return source != STDIN and os.path.isfile(source) and not source.startswith("/dev/fd/")


def read_logs(
    source: str,
    game: Game | None = None,
    sheet_rules: Mapping[str, object] | None = None,
) -> Iterator[tuple[str, Log | LadderError]]:
    """Each log with its place, or its error, so that a stream can go on past a bad one.

    Score sheets are read only for a caller that gives `sheet_rules`, if only an empty mapping.
    """
    name = source_name(source)
    with place(name):
        chunks, start = read_chunks(source), ""
        while not start.strip() and (chunk := next(chunks, None)) is not None:
            start = start[-MAX_BYTES // 16 :] + chunk
        if not start.strip():
            raise InputError(
                "there is no log here. Make one with ladder deal, or keep score with ladder record."
            )
        if _is_sheet(source, start):
            if sheet_rules is None:
                raise InputError(
                    "this is not a JSON log. If it is a score sheet, "
                    "ladder score --format log turns it into one."
                )
            yield name, _read_sheet(chain([start], chunks), game, sheet_rules)
            return
        for number, data in enumerate(read_documents(chain([start], chunks)), start=1):
            where = name if number == 1 else f"{name}, log {number}"
            try:
                yield where, data if isinstance(data, LadderError) else read_log(data, game)
            except LadderError as error:
                yield where, error


def read_one(
    source: str, game: Game | None = None, sheet_rules: Mapping[str, object] | None = None
) -> Log:
    (where, log), *others = islice(read_logs(source, game, sheet_rules), 2)
    with place(where):
        log = usable(log)
        if others:
            raise InputError("it holds several logs, and one is needed here.")
    return log


def usable(read: Log | LadderError) -> Log:
    """One log of a stream, or its error raised."""
    if isinstance(read, LadderError):
        raise read
    return read


def _is_sheet(source: str, start: str) -> bool:
    ending, first = os.path.splitext(source)[1].lower(), start.lstrip()[:200]
    if first.startswith("{") or ending in (".json", ".jsonl"):
        return False
    return ending in SHEET_ENDINGS or not first.startswith("[")


def _read_sheet(chunks: Iterable[str], game: Game | None, rules: Mapping[str, object]) -> Log:
    from ladder_cli.storage.sheet import Sheet
    from ladder_cli.storage.sheet_grid import read_grid
    from ladder_cli.storage.sheet_rows import read_rows

    sheet = Sheet(chunks)
    return (read_rows if "player" in sheet.columns else read_grid)(sheet, game, rules)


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
