"""`validate-hand --batch`: a verdict for each line, written as soon as the input runs dry."""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from orjson import Fragment, JSONDecodeError, dumps, loads

from ladder_cli.display.terminal import write_json
from ladder_cli.errors import InputError, LadderError, nearest, place, quote
from ladder_cli.games import NAMES, find_game
from ladder_cli.games.game import Game
from ladder_cli.games.house_rules import read_rules
from ladder_cli.games.referee import Claim, Verdict
from ladder_cli.storage.text import MAX_DEPTH, read_lines, source_name
from ladder_cli.words import read_whole, slug

_SETTINGS = ("game", "rules", "players")

Line = dict[str, Any]
Judge = Callable[[Claim], Verdict]


def judge_lines(
    source: str, game: Game, claim: Claim, rules: Mapping[str, object], players: int | None
) -> int:
    batch = _Batch(game, claim, rules, players)
    with place(source_name(source)):
        for lines in read_lines(source):
            write_json(batch.answer(lines))
    return batch.status


class _Batch:
    def __init__(
        self, game: Game, claim: Claim, rules: Mapping[str, object], players: int | None
    ) -> None:
        self.game, self.rules, self.players = game, rules, players
        self.given = {name: value for name, value in claim.items() if value is not None}
        self.known = {"id", *_SETTINGS, *claim}
        self.number = self.status = 0
        self._judge = lru_cache(maxsize=64)(self._make_judge)
        for name, value in rules.items():
            # A line may name another game, so a rule need only be some game's.
            games = [find_game(each) for each in NAMES]
            owner = next((g for g in games if name in g.rules()), game)
            read_rules(owner.house_rules, {name: value})

    def answer(self, texts: list[str | None]) -> bytes:
        answers = []
        for text in texts:
            self.number += 1
            line: Line = {}
            try:
                if (line := _read_line(text)) is _BLANK:
                    continue
                verdict = self._verdict(line)
                answers.append(dumps({"line": self.number, "id": line.get("id"), **verdict}))
                if not verdict["valid"] and not self.status:
                    self.status = 1
            except LadderError as error:
                answers.append(
                    dumps({"line": self.number, "id": line.get("id"), "error": str(error)})
                )
                self.status = 2
        return b"\n".join([*answers, b""])

    def _verdict(self, line: Line) -> Verdict:
        if not self.known.issuperset(line):
            self._respell(line)
        game, rules, players = line.get("game"), line.get("rules"), line.get("players")
        if rules is None and players is None and (game is None or type(game) is str):
            return self._judge(game)(line)
        return self._judge(None, dumps([game, rules, players]))(line)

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
        with place("players"):
            seats = len(players) if isinstance(players, list) else players
            seats = self.players if seats is None else read_whole(seats)
        judge = game.typed_referee(rules, seats).judge
        given = {name: value for name, value in self.given.items() if name in game.claim_fields}
        if not given:
            return judge
        return lambda line: judge(given | {k: v for k, v in line.items() if v is not None})


@lru_cache(maxsize=256)
def _meant(key: str, known: frozenset[str]) -> str | None:
    return nearest(slug(key), sorted(known), cutoff=0.8)


_BLANK: Line = {}


def _read_line(text: str | None) -> Line:
    if text is None:
        raise InputError("the line is over the limit of 1 MiB a batch line.")
    try:
        line = loads(text)
    except JSONDecodeError as error:
        text = text.strip().lstrip("\ufeff")
        if text.startswith("{"):
            raise InputError(
                f"this is not valid JSON at column {error.colno}: {error.msg}."
            ) from None
        return {"hand": text} if text else _BLANK
    if len(text) > 2 * MAX_DEPTH and text.count("[") + text.count("{") > MAX_DEPTH:
        _check_depth(line)
    if type(line) is not dict:
        if isinstance(line, list) and line and isinstance(line[0], dict):
            raise InputError("a batch has one object a line. Unwrap a list with jq -c '.[]'.")
        return {"hand": line}
    if type(line.get("id")) is float:
        line["id"] = Fragment(json.dumps(json.loads(text)["id"]))  # orjson rounds a long integer
    return line


def _check_depth(value: object, depth: int = 1) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise InputError(f"the line is nested past the limit of {MAX_DEPTH} levels.")
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, depth + 1)
