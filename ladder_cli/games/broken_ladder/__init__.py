"""Broken Ladder: make a Starter and five signed cards add up to the Head."""

from typing import ClassVar

from ladder_cli.engine.fields import HAND, LAID_DOWN, SEEN, TOP, Field, Scope
from ladder_cli.engine.game import Game
from ladder_cli.games.broken_ladder.referee import BrokenLadderReferee, Result
from ladder_cli.games.broken_ladder.rules import HOUSE_RULES, Rules

_HEAD = Field("head", Scope.TABLE, "The Head.", "Head", enders_only=True)
_STARTER = Field(
    "starter",
    Scope.PLAYER,
    "A Starter.",
    "Starter of {player}",
    enders_only=True,
    labels=("start",),
)


class BrokenLadder(Game[Rules, Result]):
    name = "broken-ladder"
    title = "Broken Ladder"
    seats = range(2, 21)
    house_rules = HOUSE_RULES
    fields = (LAID_DOWN, HAND, _HEAD, _STARTER, TOP, SEEN)
    settable: ClassVar = {_HEAD: "head", _STARTER: "starters", TOP: "discard"}
    allows_unknown = True
    usual_points = (340, 31, 22, 40, 27, 35)
    example = "head 5 starter 3 AS 3S 3C 4H 5D"
    rewordings: ClassVar = {r"\bminus ": "-", r"\bplus ": "+"}
    own_words = r"\b(head|starter)\b"
    referee = BrokenLadderReferee


GAME = BrokenLadder()
