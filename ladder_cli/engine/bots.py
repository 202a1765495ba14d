"""The kinds of bot, which are the same in every game, and the names that users may give their own.

A game brings its `greedy` and its coach. The `expert` makes the move that the coach ranks first.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial

from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.coach import Coach
from ladder_cli.engine.fields import AnyMove
from ladder_cli.engine.game import Game
from ladder_cli.engine.view import View
from ladder_cli.errors import InputError, quote, unknown
from ladder_cli.words import slug

Bot = Callable[[View, list[AnyMove], SeededChoice], AnyMove]
OwnBot = Callable[[View, list[str]], object]  # a user's, which gets and gives moves as text

BOTS = ("random", "greedy", "expert")
HUMAN = "human"
KINDS = (*BOTS, HUMAN)
OWN_NAME = r"\w[\w.-]{0,31}"


def read_kind(typed: object, own: Iterable[str] = ()) -> str:
    """Return a kind of bot in its own spelling. `own` are the names of the user's bots."""
    if typed in KINDS and not own:
        return str(typed)  # as in most logs, which would take longer to verify
    kinds = {slug(kind): kind for kind in (*KINDS, *own)}
    if (kind := kinds.get(slug(str(typed)))) is None:
        raise unknown("bot", typed, kinds.values())
    return kind


def read_own_name(typed: object) -> str:
    if not isinstance(typed, str) or not re.fullmatch(OWN_NAME, typed):
        fix = "Use up to 32 letters, digits, dots, hyphens and underscores."
        raise InputError(f"{quote(typed)} cannot be a bot's name. {fix}")
    return typed


def find_coach(game: Game) -> Coach:
    if game.bots.coach is None:
        raise InputError(f"{game.title} has no coach, so it has no hints, reviews or expert.")
    return game.bots.coach


def find_bot(game: Game, kind: str) -> Bot:
    if kind == "random":
        return game.bots.random or _any_move
    if kind == "greedy":
        return game.bots.greedy
    return partial(_best_move, find_coach(game))


def _any_move(view: View, legal: list[AnyMove], chance: SeededChoice) -> AnyMove:
    return chance.choice(legal)


def _best_move(coach: Coach, view: View, legal: list[AnyMove], chance: SeededChoice) -> AnyMove:
    if len(legal) == 1:
        return legal[0]
    best, _ = coach.ranked(view, legal)[0]
    return best
