"""Ladders: two players race to put six cards into runs."""

from typing import ClassVar

from ladder_cli.engine.fields import HAND, LAID_DOWN, SEEN, TOP
from ladder_cli.engine.game import Game
from ladder_cli.games.ladders.referee import LaddersReferee, Result
from ladder_cli.games.ladders.rules import HOUSE_RULES, Rules

_PICKING = "drew|draw|drawn|took|take|grabbed|pulled|pickup|seventh"
_REWORDINGS = {
    r"\b(?-i:a) run\b": " ",
    rf"\b(?:{_PICKING}|(?:picked|picking|pick)(?: +up)?)\b": "picked up",
    r"^picked up ([^,]+?)(?:,| with\b| holding\b| and\b)(.+)": r"\2, picked up \1",
}


class Ladders(Game[Rules, Result]):
    name = "ladders"
    title = "Ladders"
    seats = range(2, 3)
    house_rules = HOUSE_RULES
    fields = (LAID_DOWN, HAND._replace(advice="picked-up card last"), TOP, SEEN)
    settable: ClassVar = {TOP: "stacks"}
    allows_unknown = True
    is_ordered = True
    usual_points = (9, -15)
    example = "ladders 4-9 of spades, picked up 7H"
    rewordings = _REWORDINGS
    own_words = r"\b(strays?|runs?|picked up)\b"
    referee = LaddersReferee


GAME = Ladders()
