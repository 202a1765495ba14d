"""`ladder simulate`, for bots that are functions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ladder_cli.analysis.simulation import Plan, Statistics, label_seats
from ladder_cli.api.arguments import expect
from ladder_cli.api.views import BotFunction, as_own_bot
from ladder_cli.engine.bots import KINDS, OWN_NAME, read_kind
from ladder_cli.errors import InputError
from ladder_cli.games import DEFAULT, find_game
from ladder_cli.match.log import seed_or_new
from ladder_cli.match.names import read_players
from ladder_cli.words import slug

_Bot = str | BotFunction  # a kind's name, or a user's own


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
    """Play bots against each other, and return what `ladder simulate --json` prints.

    `bots` is a list by seat, or a dict by player. Each is a kind's name, or a function from a view
    and the legal moves to a move. `compare` plays the same deals again with these rules changed.

    >>> def hasty(view, legal):
    ...     return "lay-down"
    >>> summary = simulate(["greedy", hasty], games=4, seed=1)
    >>> summary["games"], [bot["name"] for bot in summary["bots"]]
    (4, ['greedy', 'hasty'])
    """
    expect("bots", bots, Iterable)
    expect("games", games, int)
    expect("rules", rules, Mapping, optional=True)
    expect("compare", compare, Mapping, optional=True)
    if games < 1:
        raise InputError("games should be at least 1.")
    kinds, functions = _name_kinds(_in_seat_order(bots))
    players = read_players(bots if isinstance(bots, Mapping) else label_seats(kinds))
    plan = Plan(
        game=find_game(game),
        kinds=dict(zip(players, kinds, strict=True)),
        own={kind: as_own_bot(function) for kind, function in functions.items()},
        seed=seed_or_new(seed),
        games=games,
        rules=rules or {},
        compare=compare or {},
        order=cards,
    )
    statistics = Statistics(plan)
    for deal in plan.play(jobs=1):
        statistics.add(deal)
    return statistics.as_json()


def _in_seat_order(bots: Sequence[_Bot] | Mapping[str, _Bot]) -> Sequence[_Bot]:
    if isinstance(bots, str):
        return bots.split(",")
    if isinstance(bots, Mapping):
        return list(bots.values())
    return list(bots)


def _name_kinds(seats: Sequence[_Bot]) -> tuple[list[str], dict[str, BotFunction]]:
    """Return the kind in each seat, and the functions among them by the kinds made up for them."""
    kinds = []
    functions: dict[str, BotFunction] = {}
    for bot in seats:
        if callable(bot):
            kind = _kind_for(bot, functions)
            functions.setdefault(kind, bot)
        else:
            kind = read_kind(bot)
        kinds.append(kind)
    return kinds, functions


def _kind_for(bot: BotFunction, functions: Mapping[str, BotFunction]) -> str:
    """Return the kind that a function has already, or else its name, numbered if that is taken."""
    for kind, function in functions.items():
        if function == bot:
            return kind
    name = getattr(bot, "__name__", "")
    if not re.fullmatch(OWN_NAME, name):
        name = "bot"
    taken = {slug(kind) for kind in (*KINDS, *functions)}
    while slug(name) in taken:
        name += f"-{len(functions) + 1}"
    return name
