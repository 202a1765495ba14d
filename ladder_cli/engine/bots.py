"""The kinds of bot, which are the same in every game."""

from collections.abc import Callable, Hashable

from ladder_cli.engine.coach import Coach
from ladder_cli.engine.game import Game
from ladder_cli.engine.view import View
from ladder_cli.errors import InputError, unknown
from ladder_cli.shuffle import SeededChoice
from ladder_cli.words import slug

Bot = Callable[[View, list[Hashable], SeededChoice], Hashable]

BOTS = ("random", "greedy", "expert")
HUMAN = "human"


def read_kind(typed: object) -> str:
    kind = slug(str(typed))
    if kind not in (*BOTS, HUMAN):
        raise unknown("bot", typed, (*BOTS, HUMAN))
    return kind


def find_coach(game: Game) -> Coach:
    if game.parts.coach is None:
        raise InputError(f"{game.title} has no coach, so it has no hints, reviews or expert.")
    return game.parts.coach


def find_bot(game: Game, kind: str) -> Bot:
    if kind == "random":
        return game.parts.random or (lambda view, legal, chance: chance.choice(legal))
    if kind == "greedy":
        return game.parts.greedy
    coach = find_coach(game)
    return lambda view, legal, _: legal[0] if len(legal) == 1 else coach.ranked(view, legal)[0][0]
