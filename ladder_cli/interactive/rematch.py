"""The next game of an evening: offering it, and reading what is to change."""

import re

from ladder_cli.engine.rules import read_pairs
from ladder_cli.errors import InputError, LadderError
from ladder_cli.games import find_game, game_at_start
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import Quit, Restart
from ladder_cli.interactive.prompt import ask, explain, put_back
from ladder_cli.match.changes import next_game
from ladder_cli.match.log import Night
from ladder_cli.match.names import find_players, join_names, match_player

_OFFER = "Play again? (yes, no, or a game; Enter goes on with this one)"
_LIMITS = {
    "rounds": r"(?i)\b(?:for +)?(\d+) +rounds?\b",
    "target": r"(?i)\bto +(\d+)(?: +points)?\b",
}


def offer_rematch(log: Night, interview: Interview) -> bool:
    """Ask and obey, and return whether the table chose to go on with the game that has ended."""
    typed = ask(_OFFER, openings=["yes", "no", "again"])
    word = "" if match_player(typed, log.players) else typed.casefold()
    if word in ("no", "n"):
        raise Quit
    if word in ("yes", "y"):
        typed = "/again"
    elif word and game_at_start(word)[0]:
        typed = f"/again {typed}"
    try:
        interview.obey(typed)
    except Restart:
        return False  # it was a command, such as join, and the offer stands
    except LadderError as error:
        explain(error)
        return False
    if typed:
        put_back(typed)  # the first answer of one more round
    return True


def read_rematch(log: Night, typed: str) -> Night:
    """Return the game that follows `again ladders with Ann, Bo for 3 rounds`, any part left out."""
    for rule, pattern in _LIMITS.items():
        typed = re.sub(pattern, rf" {rule}=\1 ", typed)
    words = typed.split()
    pairs = [word.strip(",") for word in words if "=" in word]
    other_words = [word for word in words if "=" not in word]
    rules = read_pairs(pairs)
    game, who = game_at_start(" ".join(other_words))
    who = who.strip(" ,")
    if game is None and who.isalpha():
        game = find_game(who)  # one word is no table of players, so this names the misspelling
    players = _read_table(log, who) if who else None
    return next_game(log, game, players, rules)


def _read_table(log: Night, typed: str) -> str:
    """Return the players of `with Ann, Bo` or `without Cy`."""
    word, _, names = typed.partition(" ")
    word = word.casefold()
    if word not in ("with", "without"):
        names = typed
    try:
        named = find_players(names, log.players, begun=True)
    except InputError as error:
        raise InputError(f"{error.message} Someone new can join once the game has begun.") from None
    if word == "without":
        named = [player for player in log.present if player not in named]
    return join_names(named)
