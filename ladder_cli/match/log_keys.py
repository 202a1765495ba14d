"""The pieces that a log's JSON is made of: objects with known keys, and players' names."""

from collections.abc import Set
from typing import Any

from ladder_cli.errors import InputError, nearest, quote
from ladder_cli.match.log import Log, Night
from ladder_cli.match.names import find_player, find_players, match_player
from ladder_cli.words import slug

_SHAPES: dict[type, str] = {dict: "an object, {...}", list: "a list, [...]"}


def shaped(value: object, shape: type, name: str) -> Any:
    if not isinstance(value, shape):
        raise InputError(f"{name} should be {_SHAPES[shape]}, not {quote(value)}.")
    return value


def known_keys(
    data: dict[str, Any],
    known: Set[str],
    notes: list[str],
    where: str,
    nullable: Set[str] = frozenset(),
) -> dict[str, Any]:
    """Return a copy with our keys in their own spelling and without nulls. Others are kept."""
    if data.keys() <= known and None not in data.values():
        return data.copy()
    keys: dict[str, Any] = {}
    for typed, value in data.items():
        key = typed if typed in known else slug(typed).replace("-", "_")
        if key not in known:
            keys[typed] = value
            if guess := nearest(typed, sorted(known)):
                notes.append(f"{where}the key {quote(typed)} is kept but not used. Is it {guess}?")
        elif key in keys:
            raise InputError(f"the key {quote(key)} appears twice; keep one.")
        elif value is not None or key in nullable:
            keys[key] = value
    return keys


def player_named(typed: object, log: Log) -> str:
    """Return the player meant. In a night, a stranger's name stays, for `check_names` to report."""
    if isinstance(log, Night) and isinstance(typed, str):
        return match_player(typed, log.players) or typed
    return find_player(typed, log.players)


def by_player(data: object, log: Log) -> dict[str, Any]:
    """Return an object's values under the players' own spellings, without the empty ones."""
    if type(data) is dict and list(data) == log.players and all(data.values()):
        return data
    given = shaped(data, dict, "this")
    values: dict[str, Any] = {}
    for typed, value in given.items():
        player = typed if typed in log.players else player_named(typed, log)
        if player in values:
            raise InputError(f"{player} appears twice; keep one.")
        if value is not None and value != "":
            values[player] = value
    return values


def player_list(data: object, log: Log) -> list[str]:
    if isinstance(data, str):
        return find_players(data, log.players)
    names = shaped(data, list, "this")
    players = [typed if typed in log.players else player_named(typed, log) for typed in names]
    if len(set(players)) < len(players):
        raise InputError("a player is listed twice.")
    return players
