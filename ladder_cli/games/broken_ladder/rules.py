"""The house rules of Broken Ladder."""

from typing import Literal, TypedDict

from ladder_cli.engine.rules import SHARED_RULES, HouseRule, SharedRules

_Hyphenated = TypedDict(
    "_Hyphenated", {"extra-decks": bool, "last-player": Literal["plays-on", "ends"]}
)


class Rules(SharedRules, _Hyphenated):
    relaxed: bool


HOUSE_RULES = (
    *SHARED_RULES,
    HouseRule("relaxed", False, (False, True), "A published variation: no limit of two of a rank."),
    HouseRule("extra-decks", False, (False, True), "A published variation: three times the decks."),
    HouseRule(
        "last-player",
        "plays-on",
        ("plays-on", "ends"),
        "When all others are out, the last player plays on, or the round ends and they score "
        "their hand's value.",
    ),
)
