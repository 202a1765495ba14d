"""The house rules of LaddersUp!."""

from typing import Literal, TypedDict

from ladder_cli.engine.rules import SHARED_RULES, HouseRule, SharedRules

_Hyphenated = TypedDict("_Hyphenated", {"unicorns-plus": int})


class Rules(SharedRules, _Hyphenated):
    ladders: Literal["shared", "own"]
    colourways: Literal["mixed", "single"]
    packs: int | None
    unicorns: int


HOUSE_RULES = (
    *SHARED_RULES,
    HouseRule(
        "ladders",
        "shared",
        ("shared", "own"),
        "Anyone may build on a Ladder, or only its owner.",
    ),
    HouseRule(
        "colourways",
        "mixed",
        ("mixed", "single"),
        "Any colourway fits a Ladder, or only its own.",
    ),
    HouseRule(
        "packs",
        None,
        range(2, 11),
        "Packs in play. Unless set, one for every two players, rounded up, and at least 2.",
    ),
    HouseRule("unicorns", 3, range(11), "Unicorns in a pack."),
    HouseRule("unicorns-plus", 2, range(11), "Unicorn+ cards in a pack."),
)
