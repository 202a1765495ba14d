"""Players' names: what is allowed, and which spellings mean the same person."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence

from ladder_cli.errors import InputError, quote, unknown
from ladder_cli.words import MAX_LENGTH, check_label, count, series

MAX_PLAYERS = 100  # over a whole night; each game has its own limit for one round
NOBODY = ("nobody", "none", "no one", "no-one", "-", "")


def read_name(typed: object) -> str:
    if not isinstance(typed, str):
        raise InputError(f"a name should be text, not {quote(typed)}.")
    tidy = re.sub(r"[^\S\x00-\x1f\x85\u2028\u2029]+", " ", typed).strip(" \t\u200b\ufeff")
    return check_label(unicodedata.normalize("NFC", tidy), "name")


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(folded.replace("\u200b", "").replace("’", "'").split())


def match_player(typed: str, players: Sequence[str]) -> str | None:
    if typed in players:
        return typed
    key = name_key(typed)
    return next((player for player in players if name_key(player) == key), None)


def find_player(typed: object, players: Sequence[str]) -> str:
    player = match_player(typed, players) if isinstance(typed, str) else None
    if player is None:
        raise unknown("player", typed, players)
    return player


def begun_player(typed: str, players: Sequence[str]) -> str:
    """A name, or a beginning that only one name has."""
    if player := match_player(typed, players):
        return player
    key = name_key(typed)
    begun = [player for player in players if key and name_key(player).startswith(key)]
    if len(begun) > 1:
        raise InputError(f"{quote(typed)} could be {series(begun, 'or')}. Type more of it.")
    return begun[0] if begun else find_player(typed, players)


def split_names(typed: str) -> list[str]:
    """Names between commas. One that holds a comma goes in double quotes."""
    if len(typed) > MAX_PLAYERS * MAX_LENGTH * 2 or "\n" in typed or "\r" in typed:
        raise InputError("names go on one short line, with no control characters.")
    return [name for name in next(csv.reader([typed], skipinitialspace=True)) if name.strip()]


def join_names(names: Iterable[str]) -> str:
    return ", ".join('"' + n.replace('"', '""') + '"' if "," in n else n for n in names)


def find_players(typed: str, players: Sequence[str], *, begun: bool = False) -> list[str]:
    """Known players in a typed list, which may say nobody."""
    if player := match_player(typed, players):
        return [player]
    if typed.strip().casefold() in NOBODY:
        return []
    found = []
    for part in split_names(typed):
        names = _names_in(part, players)
        found += [(begun_player if begun else find_player)(name, players) for name in names]
    return list(dict.fromkeys(found))


def _names_in(typed: str, players: Sequence[str]) -> list[str]:
    """Split `Ann and Bo` or `Ann Bo`, unless it is one player's name or the beginning of one."""
    if any(name_key(player).startswith(name_key(typed)) for player in players):
        return [typed]
    words = typed.split()
    if all(match_player(word, players) for word in words):
        return words
    return re.split(r" (?:and|&) ", typed)


def names_between_spaces(typed: str) -> list[str]:
    """Return the names of `Ann Bo Cy`, or none if the line has a comma or is one word."""
    names = [word for word in typed.split() if word.casefold() not in ("and", "&")]
    return names if 1 < len(names) <= MAX_PLAYERS and "," not in typed else []


def read_players(typed: str | int | Iterable[object]) -> list[str]:
    """Names in seat order. A number of players names them P1, P2 and so on."""
    if isinstance(typed, str):
        if meant := names_between_spaces(typed):
            raise InputError(
                f"1 player cannot make a game. Put commas between names: {quote(','.join(meant))}."
            )
        typed = int(typed) if re.fullmatch(r"\s*-?\d{1,9}\s*", typed) else split_names(typed)
    names = range(1, typed + 1) if isinstance(typed, int) else list(typed)
    if not 2 <= len(names) <= MAX_PLAYERS:
        fix = "Put commas between names." if len(names) < 2 else f"The limit is {MAX_PLAYERS}."
        raise InputError(f"{count(len(names), 'player')} cannot make a game. {fix}")
    players = [f"P{name}" if isinstance(typed, int) else read_name(name) for name in names]
    keys = [name_key(player) for player in players]
    for at, key in enumerate(keys):
        if keys.index(key) < at:
            raise InputError(f"two players are called {quote(players[at])}; tell them apart.")
    return players
