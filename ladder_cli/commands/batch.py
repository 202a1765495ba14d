"""`validate-hand --batch`: a verdict for each line, written as soon as the input runs dry."""

import json
import re
import sys
from collections.abc import Callable, Generator
from contextlib import closing
from functools import lru_cache, partial
from io import BufferedReader
from typing import Any, Literal, cast

from orjson import OPT_APPEND_NEWLINE, Fragment, JSONDecodeError, dumps, loads

from ladder_cli.analysis.workers import in_order, sharing
from ladder_cli.checking import LONGEST_CARDS, Checker, Question
from ladder_cli.display.terminal import print_json_bytes
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.referee import Verdict
from ladder_cli.engine.rules import read_rules
from ladder_cli.errors import InputError, LadderError, errors_at, nearest, quote
from ladder_cli.games import all_games, find_game
from ladder_cli.storage.text import MAX_DEPTH, decode, read_lines, source_name
from ladder_cli.words import read_whole, slug

_UNWRAP = "a batch has one object a line. Unwrap a list with jq -c '.[]'."
_LOG = r'\A\s*\{\s*\n|"rounds"\s*:\s*\['  # indented, or with a list that no hand has
_SIMPLE = (int, str, type(None))


def judge_lines(source: str, defaults: Question, jobs: int | None) -> int:
    """Print the verdicts, and return the highest status. `defaults` has what a line lacks."""
    jobs, size = sharing(source, jobs)
    work = partial(_answer_pieces, source, size, defaults)
    status = 0
    with closing(in_order(work, jobs)) as pieces:
        for answers, status_so_far in pieces:
            print_json_bytes(answers)
            status = max(status, status_so_far)
    return status


def piped_kind() -> Literal["log", "hands"] | None:
    """Return what stdin holds, if anything, going by what has arrived and leaving that unread."""
    stdin = cast(BufferedReader, sys.stdin.buffer)
    try:
        while (start := stdin.peek()).isspace():
            stdin.read(len(start))
    except OSError:  # as under nohup
        return None
    if not start:
        return None
    with errors_at("stdin"):
        return "log" if re.search(_LOG, "".join(decode([start], "replace"))) else "hands"


def _answer_pieces(
    source: str, size: int, defaults: Question, share: range
) -> Generator[tuple[bytes, int], None, None]:
    """Yield the answers to each piece of a source that is in `share`, with the status so far."""
    batch = _Batch(defaults)
    first_line = 1
    with errors_at(source_name(source)):
        for number, lines in enumerate(read_lines(source, size)):
            if number in share:
                yield batch.answer(lines, first_line), batch.status
            first_line += len(lines)


class _Batch:
    def __init__(self, defaults: Question) -> None:
        self.checker = Checker(defaults)
        game = find_game(defaults.game)
        self.quick_keys = {"id", "game", *game.checked_names}
        fields = [field for each in all_games() for field in each.checked_fields]
        self.known = frozenset(
            {"id", "game", "rules", "players", *(field.name for field in fields)}
        )
        self.play_keys = frozenset(field.name for field in fields if field.is_about_a_play)
        self.status = 0
        self._judge_of = lru_cache(maxsize=64)(self._make_judge)
        for name, value in defaults.rule_pairs.items():
            # A line may name another game, so a rule need only be some game's.
            owner = next((g for g in all_games() if name in g.rules()), game)
            read_rules(owner.house_rules, {name: value})

    def answer(self, texts: list[str | None], first_line: int) -> bytes:
        """Return a line of JSON for each text that is not blank."""
        # orjson's own bytes each hold on to a large buffer, so a list of them would be slow.
        answers = bytearray()
        for number, text in enumerate(texts, start=first_line):
            # Without the quick answer, a batch takes up to twice as long.
            answer = self._quick_answer(number, text)
            if answer is None:
                if text is not None and not text.strip().lstrip("\ufeff"):
                    continue
                answer = {"line": number, **self._full_answer(text)}
            if not self.status and not answer["valid"]:
                self.status = 1
            answers += dumps(answer, None, OPT_APPEND_NEWLINE)
        return bytes(answers)

    def _quick_answer(self, number: int, text: str | None) -> dict[str, object] | None:
        """Answer a line of only cards and a simple id. Any other, or a mishap, gives None."""
        if not text or len(text) > LONGEST_CARDS:
            return None
        try:
            line = {"hand": text} if text[0].isalnum() else loads(text)
            name = line.get("id")
            if type(name) not in _SIMPLE or not self.quick_keys.issuperset(line):
                return None
            judge = self._judge_of(line.get("game"))
            return {"line": number, "id": name, **judge(line)}
        except (JSONDecodeError, AttributeError, TypeError, RecursionError, LadderError):
            return None

    def _full_answer(self, text: str | None) -> dict[str, object]:
        line: dict[str, Any] = {}
        try:
            line = _read_line(text)
            self._respell(line)
            players = _count_players(line.get("players"))
            question = Question(line, line.get("game"), line.get("rules"), players)
            _, verdict = self.checker.answer(question)
        except LadderError as error:
            self.status = 2
            return {"id": line.get("id"), "error": str(error)}
        return {"id": line.get("id"), **verdict}

    def _respell(self, line: dict[str, Any]) -> None:
        """Read `Hand` as `hand`. Other keys are the caller's own, unless they look like a slip."""
        # Beside a plain hand, a key such as "won" or "colour" is no slip for "on" or "colourway".
        keys_to_suggest = self.known - self.play_keys
        if self.play_keys & line.keys():
            keys_to_suggest = self.known
        for key in [key for key in line if key not in self.known]:
            if slug(key) in self.known:
                line.setdefault(slug(key), line.pop(key))
                continue
            meant = _meant(key[:40], keys_to_suggest)
            if meant and meant not in line:
                raise InputError(f"no key is called {quote(key)}. Did you mean {meant}?")

    def _make_judge(self, name: object) -> Callable[[TypedCards], Verdict]:
        """Return the quick way to a verdict, for lines that hold only cards."""
        _, referee, cards, *_ = self.checker.as_typed(Question(game=name))
        defaults = {name: card for name, card in cards.items() if card is not None}
        if not defaults:
            return referee.judge

        def judge(line: TypedCards) -> Verdict:
            return referee.judge(defaults | {k: v for k, v in line.items() if v is not None})

        return judge


def _count_players(players: object) -> int | None:
    if isinstance(players, list):
        players = len(players)
    with errors_at("players"):
        return None if players is None else read_whole(players)


@lru_cache(maxsize=256)
def _meant(key: str, known: frozenset[str]) -> str | None:
    """Return the known key that another looks like a misspelling of, if there is one."""
    typed = slug(key)
    # Four letters out of order are too unlike for `nearest`. Fewer may be a word, as "no" is.
    jumbled = [each for each in known if len(each) > 3 and sorted(each) == sorted(typed)]
    return min(jumbled, default=None) or nearest(typed, sorted(known), cutoff=0.8)


def _read_line(text: str | None) -> dict[str, Any]:
    if text is None:
        raise InputError("the line is over the limit of 1 MiB a batch line.")
    try:
        line = loads(text)
    except JSONDecodeError as error:
        text = text.strip().lstrip("\ufeff")
        if text == "[" or text.startswith("[{"):
            raise InputError(_UNWRAP) from None
        if text == "{":
            raise InputError("a batch has one object a line. Join each with jq -c.") from None
        if text.startswith("{"):
            raise InputError(
                f"this is not valid JSON at column {error.colno}: {error.msg}."
            ) from None
        return {"hand": text}
    if len(text) > 2 * MAX_DEPTH and text.count("[") + text.count("{") > MAX_DEPTH:
        _check_depth(line)
    if type(line) is not dict:
        if isinstance(line, list) and line and isinstance(line[0], dict):
            raise InputError(_UNWRAP)
        return {"hand": line}
    ids = [key for key, value in line.items() if type(value) not in _SIMPLE and slug(key) == "id"]
    if ids:
        # orjson would round a long number, so each is passed on as it was written.
        as_written = json.loads(text, parse_int=Fragment, parse_float=Fragment)
        line |= {key: as_written[key] for key in ids}
    return line


def _check_depth(value: object, depth: int = 1) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise InputError(f"the line is nested past the limit of {MAX_DEPTH} levels.")
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, depth + 1)
