"""`ladder simulate`, for bots that are functions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ladder_cli.analysis.simulation import Plan, label_seats
from ladder_cli.analysis.statistics import Statistics
from ladder_cli.api.arguments import expect
from ladder_cli.api.views import BotFunction, private
from ladder_cli.engine.bots import KINDS, OWN_NAME, read_kind
from ladder_cli.errors import InputError
from ladder_cli.games import DEFAULT, find_game
from ladder_cli.match.names import read_players
from ladder_cli.match.seeds import seed_or_new
from ladder_cli.words import slug


def simulate(
    bots: Sequence[str | BotFunction] | Mapping[str, str | BotFunction],
    *,
    games: int = 200,
    game: str = DEFAULT,
    seed: str | int | None = None,
    rules: Mapping[str, object] | None = None,
    compare: Mapping[str, object] | None = None,
    **cards: object,
) -> dict[str, Any]:
    """What `ladder simulate --json` prints. `bots` has one for each seat, or for each player."""
    expect("bots", bots, Iterable)
    expect("games", games, int)
    expect("rules", rules, Mapping, optional=True)
    expect("compare", compare, Mapping, optional=True)
    if games < 1:
        raise InputError("games should be at least 1.")
    listed = bots.split(",") if isinstance(bots, str) else bots
    seats = list(listed.values() if isinstance(listed, Mapping) else listed)
    own: dict[str, BotFunction] = {}
    kinds = [_kind_of(bot, own) if callable(bot) else read_kind(bot) for bot in seats]
    players = read_players(bots if isinstance(bots, Mapping) else label_seats(kinds))
    plan = Plan(
        find_game(game),
        dict(zip(players, kinds, strict=True)),
        {kind: private(bot) for kind, bot in own.items()},
        seed_or_new(seed),
        games,
        rules or {},
        compare or {},
        cards,
    )
    tally = Statistics(plan)
    for deal in plan.play(jobs=1):
        tally.add(deal)
    return tally.as_json()


def _kind_of(bot: BotFunction, own: dict[str, BotFunction]) -> str:
    """A function's name, with a number if another has it. It goes into `own`."""
    if known := [kind for kind, other in own.items() if other == bot]:
        return known[0]
    name = getattr(bot, "__name__", "")
    name = name if re.fullmatch(OWN_NAME, name) else "bot"
    while slug(name) in map(slug, [*KINDS, *own]):
        name += f"-{len(own) + 1}"
    own[name] = bot
    return name
