"""JSON objects that follow each other, read strictly and one at a time.

orjson alone will not do: it keeps the last of two equal keys, rounds large integers, and cannot
read joined documents. Each document's end is found by its brackets, so that it is parsed once.
"""

import json
import re
from collections.abc import Iterable, Iterator
from math import isfinite
from typing import Any

import orjson

from ladder_cli.errors import InputError, quote
from ladder_cli.match.log import MAX_BYTES, too_large
from ladder_cli.storage.text import MAX_DEPTH

_BETWEEN = re.compile(r"[\s\ufeff\x1a\x1e]*")
_DEEP = b"\n" + b"  " * MAX_DEPTH  # in indented JSON
_STRING_REST = r'[^"\\\n]*(?:\\.[^"\\\n]*)*'
_TO_QUOTE = re.compile(_STRING_REST)
_TO_BRACKET = re.compile(rf'[^"\[\]{{}}]*(?:"{_STRING_REST}"[^"\[\]{{}}]*)*')


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def read_documents(chunks: Iterable[str]) -> Iterator[object]:
    """Each document, or the `InputError` that says what is wrong with it."""
    parts: list[str] = []
    line, size, depth, in_string, escape = 1, 0, 0, False, ""
    for chunk in chunks:
        chunk, escape, start, at = escape + chunk, "", 0, 0
        while at < len(chunk):
            if depth == 0:
                start = _skip(_BETWEEN, chunk, at)
                line, at = line + chunk.count("\n", at, start), start
                if chunk[at : at + 1] not in ("{", "[", ""):
                    found = quote(chunk[at:].partition("\n")[0])
                    raise InputError(f"{found} is not the start of a JSON log.").at(f"line {line}")
                if (end := chunk.find("\n", at)) > at and (data := _as_we_write(chunk[at:end])):
                    yield data
                    at = end
                    continue
            at = _skip(_TO_QUOTE if in_string else _TO_BRACKET, chunk, at)
            char = chunk[at : at + 1]
            if char == "\\" and at == len(chunk) - 1:
                chunk, escape = chunk[:-1], char
            elif char == '"':
                in_string = not in_string
            elif char and in_string:
                depth = 0  # a string broken by a newline: let the parser say so
            elif char:
                depth += 1 if char in "{[" else -1
            at += 1
            if depth > MAX_DEPTH:
                raise InputError(f"it is nested past the limit of {MAX_DEPTH} levels.")
            if char and depth == 0:
                text = "".join([*parts, chunk[start:at]])
                yield _parsed(text, line)
                line, parts, size, in_string = line + text.count("\n"), [], 0, False
        if depth:
            parts.append(chunk[start:])
            size += len(parts[-1])
            if size > MAX_BYTES:
                raise too_large()
    if depth:
        yield _parsed("".join(parts), line)


def _as_we_write(line: str) -> object:
    """The quick way with a line that orjson writes back unchanged, and so has lost nothing of."""
    try:
        data = orjson.loads(line)
        whole = orjson.dumps(data) == line.encode()
        return (
            data if whole and _DEEP not in orjson.dumps(data, option=orjson.OPT_INDENT_2) else None
        )
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        return None


def _parsed(text: str, first_line: int) -> object:
    if len(text) > MAX_BYTES // 4 and len(text.encode()) > MAX_BYTES:
        return too_large()
    try:
        data = _DECODER.decode(text)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cause, at = _cause(error)
        line, column = first_line + text.count("\n", 0, at), at - text.rfind("\n", 0, at)
        return InputError(f"this is not valid JSON: {cause}").at(f"line {line}, column {column}")
    except InputError as error:
        line = first_line + text.count("\n", 0, _refused_at(text))
        return error.at(f"line {line}")
    except UnicodeEncodeError:
        return InputError("a \\u escape gives only half of a character.")
    except ValueError:
        return InputError("a number has too many digits.")
    return data


def _refused_at(text: str) -> int:
    """Where the first repeated key or impossible number is; the parser's hooks are not told."""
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


def _cause(error: json.JSONDecodeError) -> tuple[str, int]:
    """What is wrong, and where."""
    at = error.pos
    before, after = error.doc[:at].rstrip(), error.doc[at:].lstrip()[:1]
    if not after or error.msg.startswith("Unterminated"):
        return "it stops short. Is the file complete?", at
    if (before.endswith(",") and after in "]}") or "trailing comma" in error.msg:
        # Before Python 3.13 the parser points past the comma, at the bracket.
        comma = error.doc.rindex(",", 0, at + 1)
        return "a comma comes before a closing bracket. Remove it.", comma
    if after in "'“”‘’":
        return 'text goes in straight double quotes, like "this".', at
    return f"{error.msg.removesuffix(' at').lower()}.", at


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
