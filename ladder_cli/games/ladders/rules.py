"""The house rules of Ladders."""

from typing import Literal, TypedDict

from ladder_cli.engine.rules import SHARED_RULES, HouseRule, SharedRules

_Hyphenated = TypedDict("_Hyphenated", {"score-card": Literal["picked", "any"]})


class Rules(SharedRules, _Hyphenated):
    ace: Literal["high", "both"]
    gaps: bool


HOUSE_RULES = (
    *SHARED_RULES,
    HouseRule("ace", "high", ("high", "both"), "With both, A 2 3 is a run as well as Q K A."),
    HouseRule(
        "score-card",
        "picked",
        ("picked", "any"),
        "The leftover card that may score: the one just picked up, or the best of any.",
    ),
    HouseRule(
        "gaps",
        False,
        (False, True),
        "A card one rank clear of two or more consecutive cards of its suit is no stray.",
    ),
)
