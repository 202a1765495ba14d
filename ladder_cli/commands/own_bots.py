"""--bot and --move-time, which `play` and `simulate` share."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from ladder_cli.engine.bots import KINDS, OwnBot, read_own_name
from ladder_cli.errors import InputError, errors_at, quote
from ladder_cli.words import slug

MOVE_TIME = 10.0

Commands = Annotated[
    list[str] | None,
    Option("--bot", metavar="NAME=COMMAND", help="Make a program of yours a kind for --bots."),
]
MoveTime = Annotated[
    float | None,
    Option("--move-time", metavar="SECONDS", help=f"Its limit a move; {MOVE_TIME:g} by default."),
]


@contextmanager
def own_bots(pairs: list[str] | None, move_time: float | None) -> Iterator[dict[str, OwnBot]]:
    """By kind. None of their programs outlives the block."""
    if move_time is not None and not (pairs and move_time > 0):
        raise InputError(f"--move-time {'should be above 0' if pairs else 'needs --bot'}.")
    if not pairs:
        yield {}
        return
    from ladder_cli.analysis.programs import Program, running

    bots: dict[str, OwnBot] = {}
    with errors_at("--bot"):
        for pair in pairs:
            name, _, command = (part.strip() for part in pair.partition("="))
            if not command:
                raise InputError(f"{quote(pair)} should look like NAME=COMMAND.")
            if slug(read_own_name(name)) in map(slug, [*KINDS, *bots]):
                raise InputError(f"there is a kind called {name} already.")
            bots[name] = Program(command, move_time or MOVE_TIME)
    with running(bots):
        yield bots


def unseated(own: Mapping[str, OwnBot], kinds: Iterable[str]) -> str | None:
    """What to say of a bot that was given and has no seat."""
    idle = [name for name in own if slug(name) not in set(map(slug, kinds))]
    return f"the bot {idle[0]} has no seat. Name it in --bots too." if idle else None
