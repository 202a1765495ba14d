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
    """`ladder play ladders` means the game, when there is no such file."""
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
    """The bot in every seat but one: that of --as, or else the first that a person has."""
    people = [player for player in log.players if player not in log.bots] or log.players
    person = people[0] if typed is None else find_player(typed, log.players)
    return {player: HUMAN if player == person else kind for player in log.players}


def game_to_resume() -> str | None:
    """The latest unfinished game that a bare `play` left in this folder, if it is wanted."""
    from ladder_cli.interactive.jumps import Quit
    from ladder_cli.interactive.prompt import confirm

    ours = re.compile(rf"({'|'.join(NAMES)})-\d+\.json")
    names: list[str] = []
    with suppress(OSError):
        names = sorted(filter(ours.fullmatch, os.listdir()), key=os.path.getmtime, reverse=True)
    for name in filter(os.path.isfile, names):
        with suppress(LadderError):
            session = Session(read_one(name).log)
            if session.turn and len(session.log.bots) < len(session.log.players):
                where = f"{session.log.game.title}, round {session.round.number}"
                try:
                    return name if confirm(f"Resume {name} ({where})?", default=True) else None
                except Quit:
                    raise Exit from None
    return None
