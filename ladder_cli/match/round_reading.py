"""From the parsed JSON of one round to an `Entry`."""

from collections.abc import Callable, Set
from functools import cache
from typing import Any, cast

from ladder_cli.engine.fields import STALLED, Result
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError, errors_at, quote
from ladder_cli.match.entries import (
    NO_RESULT,
    NO_SCORES,
    OPENER,
    SEATS,
    DealtRound,
    Entry,
    ToldRound,
)
from ladder_cli.match.log import Log, Night
from ladder_cli.match.log_keys import by_player, known_keys, player_list, player_named, shaped
from ladder_cli.words import read_whole

MAX_POINTS = 10**9

_ROUND_KEYS = {"deal", "moves", "result", "scores"}


def read_points(typed: object) -> int:
    points = read_whole(typed)
    if abs(points) > MAX_POINTS:
        raise InputError(f"{quote(typed)} is over the limit of {MAX_POINTS:,} points a round.")
    return points


def read_entry(data: object, log: Log, where: str) -> Entry:
    """Return one round. `where` opens any note on it."""
    keys = known_keys(shaped(data, dict, "a round"), _ROUND_KEYS, log.notes, where)
    deal = shaped(keys.pop("deal"), dict, "deal") if "deal" in keys else None
    is_told = "moves" not in keys and ("result" in keys or "scores" in keys)
    if isinstance(log, Night):
        if deal is None:
            if keys.get("moves"):
                raise InputError('its moves need its "deal", or else the log\'s "seed".')
            is_told = True
        elif is_told:
            raise InputError(
                'a "deal" with no "moves" cannot be checked without the log\'s "seed".'
            )
        else:
            deal = _read_noted_deal(deal, log)
    moves = _read_moves(keys.pop("moves")) if "moves" in keys else []
    result = _read_result(keys.pop("result"), log, where) if "result" in keys else NO_RESULT
    scores = _read_scores(keys.pop("scores"), log) if "scores" in keys else NO_SCORES
    if is_told:
        return ToldRound(result, scores, extra=keys, deal=deal)
    return DealtRound(moves, deal, result, scores, keys)


def _read_noted_deal(deal: dict[str, Any], log: Log) -> dict[str, Any]:
    """Return a deal with its names read. Its cards are read when the round is followed."""
    read = deal.copy()
    for key, value in deal.items():
        with errors_at(f"deal.{key}"):
            if key == SEATS:
                read[key] = player_list(value, log)
            elif key == OPENER:
                read[key] = player_named(value, log)
            elif isinstance(value, dict) and key in log.game.order_fields.values():
                read[key] = by_player(value, log)
    return read


def _read_moves(data: object) -> list[str]:
    moves: list[str] = shaped(data, list, "moves")
    for number, move in enumerate(moves, start=1):
        if type(move) is not str:
            error = InputError(f'a move is text, such as "draw", not {quote(move)}.')
            raise error.at(f"move {number}")
    return moves


def _read_scores(data: object, log: Log) -> dict[str, int]:
    try:
        scores = by_player(data, log)
    except LadderError as error:
        raise error.at("scores") from None
    for player, typed in scores.items():
        if type(typed) is not int or abs(typed) > MAX_POINTS:
            with errors_at(f"score of {player}"):
                scores = scores | {player: read_points(typed)}
    return scores


_Reader = Callable[[object, Log], object]


@cache
def _name_readers(game: Game) -> dict[str, _Reader]:
    """Return a reader for each key of a game's results that holds players' names."""
    readers: dict[str, _Reader] = {}
    for field in game.result_fields:
        if field.is_per_player:
            readers[field.key] = by_player
        elif field.names_one_player:
            readers[field.key] = player_named
        elif field.names_players:
            readers[field.key] = player_list
    return readers


@cache
def _result_keys(game: Game) -> tuple[Set[str], Set[str]]:
    """Return the keys of a game's results, and those of them in which null means nobody."""
    keys = {STALLED, *(field.key for field in game.result_fields)}
    return keys, {field.key for field in game.result_fields if field.names_one_player}


def _read_result(data: object, log: Log, where: str) -> Result:
    keys, nullable = _result_keys(log.game)
    result = known_keys(shaped(data, dict, "result"), keys, log.notes, where, nullable)
    readers = _name_readers(log.game)
    for key, value in result.items():
        if key in readers and value is not None:
            try:
                result[key] = readers[key](value, log)
            except LadderError as error:
                raise error.at(key) from None
    return cast(Result, result)
