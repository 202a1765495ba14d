"""Broken Ladder: make a Starter and five signed cards add up to the Head."""

from ladder_cli.engine.fields import HAND, LAID_DOWN, SEEN, TOP, Field
from ladder_cli.engine.game import Game
from ladder_cli.games.broken_ladder.referee import BrokenLadderReferee, Result
from ladder_cli.games.broken_ladder.rules import HOUSE_RULES, Rules


class BrokenLadder(Game[Rules, Result]):
    name = "broken-ladder"
    title = "Broken Ladder"
    seats = range(2, 21)
    house_rules = HOUSE_RULES
    fields = (
        LAID_DOWN,
        HAND,
        Field("head", "table", "The Head.", "Head", enders_only=True),
        Field("starter", "player", "A Starter.", "Starter of {player}", enders_only=True),
        TOP,
        SEEN,
    )
    referee = BrokenLadderReferee


GAME = BrokenLadder()
