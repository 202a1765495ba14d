"""The registry of games. Each is loaded only when it is asked for.

Every game is a package with `GAME` and the same five modules: its `rules`, a `referee` for typed
cards, the `state` of a round, a `narrator` for words and pictures, and `bots`.
"""

from functools import cache

from ladder_cli.engine.game import Game, game_in
from ladder_cli.errors import unknown

NAMES = ("broken-ladder", "ladders", "ladders-up")
DEFAULT = NAMES[0]


def all_games() -> list[Game]:
    return [_load(name) for name in NAMES]


def find_game(typed: object = None) -> Game:
    """Return the game with this name, typed in any way: `ladders-up`, `LaddersUp!`."""
    if typed is None:
        return _load(DEFAULT)
    if typed in NAMES:
        return _load(typed)
    if game := game_called(str(typed)):
        return game
    raise unknown("game", typed, NAMES)


def game_called(typed: str) -> Game | None:
    letters = _letters(typed)
    return next((_load(name) for name in NAMES if _letters(name) == letters), None)


def game_at_start(line: str) -> tuple[Game | None, str]:
    """Return the game whose name opens a line, if one does, and the rest of the line."""
    for size in (2, 1):  # ladders up, before ladders
        words = line.split(maxsplit=size)
        name = " ".join(words[:size])
        # A suit's symbol is no letter, but it is no part of the name either.
        if all(char.isalnum() or char in " !:,-_" for char in name) and (game := game_called(name)):
            return game, "".join(words[size:])
    return None, line


def _letters(name: str) -> str:
    if not name.isascii():
        from unicodedata import normalize

        name = normalize("NFKC", name)
    return "".join(filter(str.isalnum, name.casefold()))


@cache
def _load(name: str) -> Game:
    return game_in(f"{__name__}.{name.replace('-', '_')}")
