"""The next game of an evening: offering it, and reading what is to change."""

from ladder_cli.engine.house_rules import read_pairs
from ladder_cli.games import game_at_start, game_called
from ladder_cli.interactive.prompt import Quit, ask, put_back
from ladder_cli.match.log import Night
from ladder_cli.match.names import match_player
from ladder_cli.match.night import next_game

_OFFER = "Play again? (yes, no, or a game; Enter goes on with this one)"


def offer_rematch(log: Night) -> None:
    """Ask, and leave the answer as a command for the next prompt to obey."""
    typed = ask(_OFFER, openings=["yes", "no", "again"])
    word = "" if match_player(typed, log.players) else typed.casefold()
    if word in ("no", "n"):
        raise Quit
    if word in ("yes", "y"):
        put_back("/again")
    elif word and game_called(word):
        put_back(f"/again {typed}")
    elif typed:
        put_back(typed)  # a command, or the points of one more round


def read_rematch(log: Night, typed: str) -> Night:
    """Return the game that follows `again ladders with Ann, Bo rounds=3`, any part left out."""
    words = typed.split()
    rules = read_pairs(word.strip(",") for word in words if "=" in word)
    game, players = game_at_start(" ".join(word for word in words if "=" not in word))
    players = players.removeprefix("with ").strip(" ,")
    return next_game(log, game, players or None, rules)
