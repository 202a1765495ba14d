"""Logs in and out: from a file or a pipe, and back to bytes.

A source is a score sheet, or JSON logs that follow each other. They are read one at a time, and a
bad one is reported in its place, so that those after it are still read.

orjson alone will not do: it keeps the last of two equal keys, rounds large integers, and cannot
read joined documents. Each document's end is found by its brackets, so that it is parsed once.
"""

import json
import os
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, tee
from math import isfinite
from typing import Any, NamedTuple

import orjson

from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError, quote
from ladder_cli.match.log import MAX_BYTES, Log, Night, too_large
from ladder_cli.match.reading import read_log
from ladder_cli.storage.text import MAX_DEPTH, WHOLE, decode, is_workbook, read_blocks, source_name

SHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

SheetReader = Callable[[Iterable[bytes]], Iterable[Log | LadderError]]

_BETWEEN = re.compile(r"[\s\ufeff\x1a\x1e]*")
_LOG_START = re.compile(
    r'(?:(?<=\n)\{\s*"(?:version|game|players)"|\{\s*"version"\s*:\s*\d+\s*,\s*"game")\s*:'
)
_AFTER_JUNK = re.compile(r'\n[\ufeff\x1e]?\{|\{\s*"(?:version|game|players)"\s*:')
_DEEP = b"\n" + b"  " * MAX_DEPTH  # in indented JSON
_STRING_REST = r'[^"\\\n]*(?:\\.[^"\\\n]*)*'
_TO_QUOTE = re.compile(_STRING_REST)
_TO_BRACKET = re.compile(rf'[^"\[\]{{}}]*(?:"{_STRING_REST}"[^"\[\]{{}}]*)*')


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


def read_logs(
    source: str,
    game: Game | None = None,
    read_sheet: SheetReader | None = None,
    wants: Callable[[int], bool] = lambda number: True,
    size: int = WHOLE,
) -> Iterator[Found]:
    """Yield a source's logs. A JSON log is read only if the caller `wants` its number."""
    number = 0
    try:
        has_cells, blocks = _peek(source, size)
        if not has_cells:
            for number, (data, text) in enumerate(read_documents(decode(blocks)), start=1):
                if wants(number):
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


def read_one(source: str, game: Game | None = None, read_sheet: SheetReader | None = None) -> Found:
    first, *others = islice(read_logs(source, game, read_sheet), 2)
    if not others:
        return first
    for found in (first, *others):
        if isinstance(found.read, LadderError):
            raise found.read.at(found.where)
    raise InputError("it holds several games, and one is needed here.").at(first.where)


def read_text(text: str, game: Game | None) -> Found:
    data, _ = next(read_documents([text]))
    return Found("", 1, _read(data, game))


def dump_log(log: Log) -> bytes:
    """Return a log's bytes, once it has been read back. Every log is written through here."""
    text = _dumped(log)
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
        return len(_dumped(replace(log, rounds=log.rounds[:rounds])))

    return bisect_right(range(1, len(log.rounds) + 1), MAX_BYTES, key=size)


def read_documents(chunks: Iterable[str]) -> Iterator[tuple[object, str]]:
    """Yield each JSON document with its text as written, or else its `InputError` with no text."""
    text = _Text(chunks)
    spoilt_line = 0
    while text.skip_space():
        line = text.line
        if text.chunk[text.at] not in "{[":
            if line != spoilt_line:
                found = quote(text.chunk[text.at : text.at + 50].partition("\n")[0])
                yield InputError(f"{found} is not the start of a JSON log.").at(f"line {line}"), ""
            text.skip_to_log()
        elif plain := text.take_plain_line():
            yield plain
        else:
            document, error = text.take_document()
            data = error or _parsed(document, line)
            # One that stops short has taken the logs after it for its own.
            if isinstance(data, InputError) and (following := _LOG_START.search(document, 1)):
                text.put_back(document[following.start() :])
                document = document[: following.start()].rstrip()
                data = _parsed(document, line)
            elif error:
                yield error, ""
                text.skip_to_log()
                continue
            spoilt_line = text.line if isinstance(data, InputError) else 0
            yield data, "" if isinstance(data, InputError) else document


def _peek(source: str, size: int) -> tuple[bool, Iterator[bytes]]:
    """Return whether the source is a score sheet, and all of its bytes."""
    ahead, blocks = tee(read_blocks(source, size))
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


def _read(data: object, game: Game | None) -> Log | LadderError:
    try:
        return data if isinstance(data, LadderError) else read_log(data, game)
    except LadderError as error:
        return error


def _dumped(log: Log) -> bytes:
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


class _Text:
    """Text that arrives in chunks, and is never waited for until it is needed."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._chunks = iter(chunks)
        self.chunk = ""
        self.at = 0
        self.line = 1

    def skip_space(self) -> bool:
        """Pass over white space, and return whether anything follows it."""
        while True:
            self._take(_skip(_BETWEEN, self.chunk, self.at))
            if self.at < len(self.chunk):
                return True
            if not self._more():
                return False

    def skip_to_log(self) -> None:
        while not (found := _AFTER_JUNK.search(self.chunk, self.at)):
            self._take(max(self.at, len(self.chunk) - 100))  # its start may be split
            if not self._more():
                self._take(len(self.chunk))
                return
        self._take(found.start())

    def take_plain_line(self) -> tuple[object, str] | None:
        """Return a line's JSON and text, if orjson writes it back unchanged and so lost nothing.

        That is how we write dealt games. Without this, verifying them takes a third longer.
        """
        end = self.chunk.find("\n", self.at)
        if end < 0:
            return None
        line = self.chunk[self.at : end]
        try:
            data = orjson.loads(line)
            is_whole = orjson.dumps(data) == line.encode()
            is_deep = _DEEP in orjson.dumps(data, option=orjson.OPT_INDENT_2)
        except (orjson.JSONDecodeError, orjson.JSONEncodeError):
            return None
        if is_deep or not is_whole:
            return None
        self.at = end
        return data, line

    def take_document(self) -> tuple[str, InputError | None]:
        """Return the text up to a document's closing bracket; or up to a limit, with its error."""
        parts: list[str] = []
        at = self.at
        size = 0
        depth = 0
        in_string = False
        while True:
            at = _skip(_TO_QUOTE if in_string else _TO_BRACKET, self.chunk, at)
            char = self.chunk[at : at + 1]
            if not char or (char == "\\" and at == len(self.chunk) - 1):
                parts.append(self._take(at))
                if (size := size + len(parts[-1])) > MAX_BYTES:
                    return "".join(parts), too_large()
                if not self._more():
                    return "".join([*parts, self._take(len(self.chunk))]), None
                at = 0
                continue
            at += 1
            if char == '"':
                in_string = not in_string
            elif in_string:
                depth = 0  # a string broken by a newline: let the parser say so
                at -= char == "\n"
            else:
                depth += 1 if char in "{[" else -1
            if not 0 < depth <= MAX_DEPTH:
                too_deep = InputError(f"it is nested past the limit of {MAX_DEPTH} levels.")
                return "".join([*parts, self._take(at)]), too_deep if depth else None

    def put_back(self, text: str) -> None:
        self.chunk = text + self.chunk[self.at :]
        self.at = 0
        self.line -= text.count("\n")

    def _take(self, end: int) -> str:
        taken = self.chunk[self.at : end]
        self.at = end
        self.line += taken.count("\n")
        return taken

    def _more(self) -> bool:
        if (chunk := next(self._chunks, None)) is None:
            return False
        self.chunk = self.chunk[self.at :] + chunk
        self.at = 0
        return True


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _parsed(text: str, first_line: int) -> object:
    """Return a document's JSON, or the `InputError` that says what is wrong with it."""
    if len(text) > MAX_BYTES // 4 and len(text.encode()) > MAX_BYTES:
        return too_large()
    try:
        data = _DECODER.decode(text)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cause, at = _cause(error)
        line = first_line + text.count("\n", 0, at)
        column = at - text.rfind("\n", 0, at)
        return InputError(f"this is not valid JSON: {cause}").at(f"line {line}, column {column}")
    except InputError as error:
        line = first_line + text.count("\n", 0, _refused_at(text))
        return error.at(f"line {line}")
    except UnicodeEncodeError:
        return InputError("a \\u escape gives only half of a character.")
    except ValueError:
        return InputError("a number has too many digits.")
    return data


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise InputError(f"the key {quote(key)} appears twice in one object; keep one.")
            seen.add(key)
    return data


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise InputError(f"{quote(text)} is not a number that JSON can hold.")
    return number


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_float=_finite, parse_constant=_finite)


def _cause(error: json.JSONDecodeError) -> tuple[str, int]:
    """Return what is wrong, and where."""
    at = error.pos
    before = error.doc[:at].rstrip()
    after = error.doc[at:].lstrip()[:1]
    if not after or error.msg.startswith("Unterminated"):
        return "it stops short. Is the file complete?", at
    if (before.endswith(",") and after in "]}") or "trailing comma" in error.msg:
        # Before Python 3.13 the parser points past the comma, at the bracket.
        comma = error.doc.rindex(",", 0, at + 1)
        return "a comma comes before a closing bracket. Remove it.", comma
    if after in "'“”‘’":
        return 'text goes in straight double quotes, like "this".', at
    return f"{error.msg.removesuffix(' at').lower()}.", at


def _refused_at(text: str) -> int:
    """Return where the first repeated key or impossible number is, which the parser cannot say."""
    objects: list[set[str]] = []
    for token in re.finditer(
        rf'("{_STRING_REST}")(\s*:)?|[{{}}]|NaN|Infinity|[eE]\+?\d{{3}}', text
    ):
        if token[0] == "{":
            objects.append(set())
        elif not objects:
            continue
        elif token[0] == "}":
            objects.pop()
        elif not token[1] or (token[2] and token[1] in objects[-1]):
            return token.start()
        elif token[2]:
            objects[-1].add(token[1])
    return 0
