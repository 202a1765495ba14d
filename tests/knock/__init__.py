"""Knock: the smallest game that uses all that a game must have."""

from ladder_cli.engine.fields import HAND, Field, Scope
from ladder_cli.engine.game import Game

from .referee import KnockReferee, Result
from .rules import HOUSE_RULES, Rules


class Knock(Game[Rules, Result]):
    name = "knock"
    title = "Knock"
    seats = range(2, 5)
    house_rules = HOUSE_RULES
    fields = (
        Field("knocked", Scope.SOME, "Who knocked; or nobody.", "Who knocked?"),
        HAND,
        Field("trump", Scope.TABLE, "The card turned up for trumps.", "Trump card"),
    )
    referee = KnockReferee


GAME = Knock()
