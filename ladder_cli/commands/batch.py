"""`validate-hand --batch`: a verdict for each line, written as soon as the input runs dry."""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from orjson import OPT_APPEND_NEWLINE, Fragment, JSONDecodeError, dumps, loads

from ladder_cli.display.terminal import print_json_bytes
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import read_rules
from ladder_cli.engine.labels import with_labels_read
from ladder_cli.engine.referee import Verdict
from ladder_cli.errors import InputError, LadderError, errors_at, nearest, quote
from ladder_cli.games import all_games, find_game
from ladder_cli.storage.text import MAX_DEPTH, read_lines, source_name
from ladder_cli.words import read_whole, slug

_SETTINGS = ("game", "rules", "players")
_UNWRAP = "a batch has one object a line. Unwrap a list with jq -c '.[]'."
_SIMPLE = (int, str, type(None))

Line = dict[str, Any]
Judge = Callable[[TypedCards], Verdict]


def judge_lines(
    source: str, game: Game, given: TypedCards, rules: Mapping[str, object], players: int | None
) -> int:
    batch = _Batch(game, given, rules, players)
    with errors_at(source_name(source)):
        for lines in read_lines(source):
            print_json_bytes(batch.answer(lines))
    return batch.status


class _Batch:
    def __init__(
        self, game: Game, given: TypedCards, rules: Mapping[str, object], players: int | None
    ) -> None:
        self.game, self.rules, self.players = game, rules, players
        self.given = {name: value for name, value in given.items() if value is not None}
        self.plain = {"id", "game", *game.card_fields}
        self.known = {
            "id",
            *_SETTINGS,
            *(name for each in all_games() for name in each.card_fields),
        }
        self.number = self.status = 0
        self._judge = lru_cache(maxsize=64)(self._make_judge)
        for name, value in rules.items():
            # A line may name another game, so a rule need only be some game's.
            owner = next((g for g in all_games() if name in g.rules()), game)
            read_rules(owner.house_rules, {name: value})

    def answer(self, texts: list[str | None]) -> bytes:
        # orjson's own bytes each hold on to a large buffer, so a list of them would be slow.
        answers = bytearray()
        is_plain, judges, number = self.plain.issuperset, self._judge, self.number
        for text in texts:
            number += 1
            # Most lines hold only cards and a simple id. Any other, or any mishap, is read again.
            answer = None
            try:
                line = loads(text or "")
                if type(name := line.get("id")) in _SIMPLE and is_plain(line):
                    answer = {"line": number, "id": name, **judges(line.get("game"))(line)}
            except (JSONDecodeError, AttributeError, TypeError, RecursionError, LadderError):
                pass
            if answer is None:
                if text is not None and not text.strip().lstrip("\ufeff"):
                    continue
                answer = {"line": number, **self._carefully(text)}
            if not self.status and not answer["valid"]:
                self.status = 1
            answers += dumps(answer, None, OPT_APPEND_NEWLINE)
        self.number = number
        return bytes(answers)

    def _carefully(self, text: str | None) -> dict[str, object]:
        line: Line = {}
        try:
            line = _read_line(text)
            self._respell(line)
            settings = [line.get(name) for name in _SETTINGS]
            verdict = self._judge(None, dumps(settings))(line)
        except LadderError as error:
            self.status = 2
            return {"id": line.get("id"), "error": str(error)}
        return {"id": line.get("id"), **verdict}

    def _respell(self, line: Line) -> None:
        """Read `Hand` as `hand`. Other keys are the caller's own, unless they look like a slip."""
        for key in [key for key in line if key not in self.known]:
            meant = _meant(key[:40], frozenset(self.known))
            if meant == slug(key) and meant not in line:
                line[meant] = line.pop(key)
            elif meant and meant not in line:
                raise InputError(f"no key is called {quote(key)}. Did you mean {meant}?")

    def _make_judge(self, name: object, settings: bytes | None = None) -> Judge:
        name, typed, players = loads(settings) if settings else (name, None, None)
        game = self.game if name is None else find_game(name)
        rules = {rule: value for rule, value in self.rules.items() if rule in game.rules()}
        rules |= read_rules(game.house_rules, {} if typed is None else typed)
        with errors_at("players"):
            seats = len(players) if isinstance(players, list) else players
            seats = self.players if seats is None else read_whole(seats)
        referee = game.typed_referee(rules, seats)
        given = {k: v for k, v in self.given.items() if k in game.card_fields}
        if not given and not settings:
            return referee.judge

        def judge(line: TypedCards) -> Verdict:
            own = with_labels_read(game, referee, line) if settings and not given else line
            return referee.judge(given | {k: v for k, v in own.items() if v is not None})

        return judge


@lru_cache(maxsize=256)
def _meant(key: str, known: frozenset[str]) -> str | None:
    return nearest(slug(key), sorted(known), cutoff=0.8)


def _read_line(text: str | None) -> Line:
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
