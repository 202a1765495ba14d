"""--bot and --move-time, which `play` and `simulate` share."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from ladder_cli.engine.bots import OwnBot
from ladder_cli.errors import InputError, errors_at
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
    """Yield the bots that --bot gives, by kind. None of their programs outlives the block."""
    if move_time is not None:
        if not pairs:
            raise InputError("--move-time needs --bot.")
        if not move_time > 0:  # so written to refuse NaN too
            raise InputError("--move-time should be above 0.")
    if not pairs:
        yield {}
        return
    from ladder_cli.analysis.programs import read_programs, running

    with errors_at("--bot"):
        bots = read_programs(pairs, move_time or MOVE_TIME)
    with running(bots):
        yield bots


def unseated(own: Mapping[str, OwnBot], kinds: Iterable[str]) -> str | None:
    """Return a complaint about the first of the user's bots that has no seat, if any has none."""
    seated = {slug(kind) for kind in kinds}
    for name in own:
        if slug(name) not in seated:
            return f"the bot {name} has no seat. Name it in --bots too."
    return None
