"""The registry of games. Each is loaded only when it is asked for."""

from functools import cache

from ladder_cli.engine.game import Game, game_in
from ladder_cli.errors import unknown

NAMES = ("broken-ladder", "ladders", "ladders-up")
DEFAULT = NAMES[0]


def find_game(typed: object = None) -> Game:
    """The game with this name, typed in any way: `ladders-up`, `LaddersUp!`."""
    if typed is None:
        return _load(DEFAULT)
    if typed in NAMES:
        return _load(typed)
    game = game_called(str(typed))
    if game is None:
        raise unknown("game", typed, NAMES)
    return game


def game_called(typed: str) -> Game | None:
    letters = _letters(typed)
    return next((_load(name) for name in NAMES if _letters(name) == letters), None)


def _letters(name: str) -> str:
    if not name.isascii():
        from unicodedata import normalize

        name = normalize("NFKC", name)
    return "".join(filter(str.isalnum, name.casefold()))


@cache
def _load(name: str) -> Game:
    return game_in(f"{__name__}.{name.replace('-', '_')}")


def all_games() -> list[Game]:
    return [_load(name) for name in NAMES]
