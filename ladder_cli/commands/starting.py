"""How `play` starts with no log: which game, against whom, and whether to go on with an old one."""

import os
import re
from contextlib import suppress

from typer import Exit

from ladder_cli.engine.bots import HUMAN
from ladder_cli.errors import InputError, LadderError
from ladder_cli.games import NAMES, find_game
from ladder_cli.match.log import Log
from ladder_cli.match.names import find_player
from ladder_cli.match.session import Session
from ladder_cli.storage.logs import read_one


def game_named(source: str | None, game: str | None) -> str | None:
    """Return the game that `ladder play ladders` names, unless there is such a file."""
    if source is None or os.path.isfile(source):
        return None
    try:
        named = find_game(source)
    except InputError:
        return None
    if game is not None and find_game(game) != named:
        raise InputError("two different games are named; give one.")
    return named.name


def seats_against(kind: str, log: Log, typed: str | None) -> dict[str, str]:
    """Return a bot for every seat but one: that of --as, or else the first that a person has."""
    people = log.people or log.players
    person = people[0] if typed is None else find_player(typed, log.players)
    return {player: HUMAN if player == person else kind for player in log.players}


def game_to_resume() -> str | None:
    """Offer the latest unfinished game that `play` left in this folder, and return it if wanted."""
    from ladder_cli.interactive.prompt import Quit, confirm

    for name in _saved_games():
        with suppress(LadderError):
            session = Session(read_one(name).log)
            if session.turn and session.log.people:
                where = f"{session.log.game.title}, round {session.round.number}"
                try:
                    is_wanted = confirm(f"Resume {name} ({where})?", default=True)
                except Quit:
                    raise Exit from None
                return name if is_wanted else None
    return None


def _saved_games() -> list[str]:
    """Return the files in this folder that are named as `play` names them, the latest first."""
    pattern = re.compile(rf"({'|'.join(NAMES)})-\d+\.json")
    try:
        names = [name for name in os.listdir() if pattern.fullmatch(name)]
        names.sort(key=os.path.getmtime, reverse=True)
    except OSError:
        return []
    return [name for name in names if os.path.isfile(name)]
