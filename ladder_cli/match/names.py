"""Players' names: what is allowed, which spellings mean the same person, and who takes each seat.

`read_` functions take new names. The others look a typed name up among the players.
"""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

from ladder_cli.engine.bots import HUMAN, read_kind
from ladder_cli.errors import InputError, option, quote, unknown
from ladder_cli.words import MAX_LENGTH, check_label, count, series, split_pair

MAX_PLAYERS = 100  # over a whole night; each game has its own limit for one round
NOBODY = ("nobody", "none", "no one", "no-one", "-", "")


def read_name(typed: object) -> str:
    """Return a new player's name with its spaces tidied, or refuse it."""
    if not isinstance(typed, str):
        raise InputError(f"a name should be text, not {quote(typed)}.")
    tidy = re.sub(r"[^\S\x00-\x1f\x85\u2028\u2029]+", " ", typed).strip(" \t\u200b\ufeff")
    return check_label(unicodedata.normalize("NFC", tidy), "name")


def read_players(typed: str | int | Iterable[object]) -> list[str]:
    """Return new players' names in seat order. A number of players names them P1, P2 and so on."""
    if isinstance(typed, str):
        typed = _number_or_names(typed)
    if isinstance(typed, int):
        _check_player_count(max(typed, 0))
        return [f"P{number}" for number in range(1, typed + 1)]
    names = list(typed)
    _check_player_count(len(names))
    by_key: dict[str, str] = {}
    for player in map(read_name, names):
        if name_key(player) in by_key:
            raise InputError(f"two players are called {quote(player)}; tell them apart.")
        by_key[name_key(player)] = player
    return list(by_key.values())


def read_bots(typed: str, players: Sequence[str], own: Collection[str] = ()) -> dict[str, str]:
    """Return the kind in each seat, from one kind for all, a kind for each, or NAME=KIND."""
    parts = _split_names(typed)
    if any("=" in part for part in parts):
        pairs = [split_pair(part, "NAME=KIND, such as Bo=greedy") for part in parts]
        return {find_player(name, players): read_kind(kind, own) for name, kind in pairs}
    if len(parts) not in (1, len(players)):
        raise InputError(
            f"{option('bots')} names {count(len(parts), 'kind')} for {len(players)} seats. "
            f"Give one for all, one for each ({HUMAN} is a kind), or NAME=KIND."
        )
    if len(parts) == 1:
        parts *= len(players)
    return {player: read_kind(kind, own) for player, kind in zip(players, parts, strict=True)}


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(folded.replace("\u200b", "").replace("’", "'").split())


def match_player(typed: str, players: Sequence[str]) -> str | None:
    """Return the player with this whole name, however it is cased or spaced, or else None."""
    if typed in players:
        return typed
    key = name_key(typed)
    return next((player for player in players if name_key(player) == key), None)


def find_player(typed: object, players: Sequence[str]) -> str:
    """Return the player with this whole name, or refuse it."""
    player = match_player(typed, players) if isinstance(typed, str) else None
    if player is None:
        raise unknown("player", typed, players)
    return player


def begun_player(typed: str, players: Sequence[str]) -> str:
    """Return the player with this name, or the only one whose name begins so."""
    if player := match_player(typed, players):
        return player
    key = name_key(typed)
    begun = [player for player in players if key and name_key(player).startswith(key)]
    if len(begun) > 1:
        raise InputError(f"{quote(typed)} could be {series(begun, 'or')}. Type more of it.")
    return begun[0] if begun else find_player(typed, players)


def find_players(typed: str, players: Sequence[str], *, begun: bool = False) -> list[str]:
    """Return the players in a typed list, which may say nobody. `begun` allows beginnings."""
    if player := match_player(typed, players):
        return [player]
    if typed.strip().casefold() in NOBODY:
        return []
    find = begun_player if begun else find_player
    found = []
    for part in _split_names(typed):
        found += [find(name, players) for name in _names_in(part, players)]
    return list(dict.fromkeys(found))


def names_between_spaces(typed: str) -> list[str]:
    """Return the names of `Ann Bo Cy`, or none if the line has a comma or is one word."""
    names = [word for word in typed.split() if word.casefold() not in ("and", "&")]
    return names if 1 < len(names) <= MAX_PLAYERS and "," not in typed else []


def join_names(names: Iterable[str]) -> str:
    """Return the names on one line, as a person would have to type them."""
    return ", ".join('"' + name.replace('"', '""') + '"' if "," in name else name for name in names)


def _split_names(typed: str) -> list[str]:
    """Return the names between commas. One that holds a comma goes in double quotes."""
    if len(typed) > MAX_PLAYERS * MAX_LENGTH * 2 or "\n" in typed or "\r" in typed:
        raise InputError("names go on one short line, with no control characters.")
    names = next(csv.reader([typed], skipinitialspace=True))
    return [name for name in names if name.strip()]


def _names_in(typed: str, players: Sequence[str]) -> list[str]:
    """Split `Ann and Bo` or `Ann Bo`, unless it is one player's name or the beginning of one."""
    if any(name_key(player).startswith(name_key(typed)) for player in players):
        return [typed]
    words = typed.split()
    if all(match_player(word, players) for word in words):
        return words
    return re.split(r" (?:and|&) ", typed)


def _number_or_names(typed: str) -> int | list[str]:
    if meant := names_between_spaces(typed):
        raise InputError(
            f"1 player cannot make a game. Put commas between names: {quote(','.join(meant))}."
        )
    if re.fullmatch(r"\s*-?\d{1,9}\s*", typed):
        return int(typed)
    return _split_names(typed)


def _check_player_count(players: int) -> None:
    if not 2 <= players <= MAX_PLAYERS:
        fix = "Put commas between names." if players < 2 else f"The limit is {MAX_PLAYERS}."
        raise InputError(f"{count(players, 'player')} cannot make a game. {fix}")
