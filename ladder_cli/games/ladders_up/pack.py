"""The cards of LaddersUp!."""

from collections.abc import Iterable
from functools import cache

from ladder_cli.games.ladders_up.rules import Rules

MOST_PLAYERS = 8
STACK_SIZE = 15
HAND_SIZE = 5

ANIMALS = (
    "antelope",
    "bear",
    "camel",
    "dolphin",
    "elephant",
    "fox",
    "giraffe",
    "hippo",
    "iguana",
    "jaguar",
    "kangaroo",
)
COLOURWAYS = ("red", "yellow", "green", "blue", "purple")
UNICORN, UNICORN_PLUS = WILDS = ("unicorn", "unicorn+")

COLOURWAY = {f"{colourway}-{animal}": colourway for colourway in COLOURWAYS for animal in ANIMALS}
# An animal's place in a Ladder, from 1. One that is only being checked may have no colourway.
RUNG = {card: ANIMALS.index(card.rpartition("-")[2]) + 1 for card in (*COLOURWAY, *ANIMALS)}


# These two also serve a card in a colourway of someone else's pack, such as orange-bear.


@cache
def rung_of(card: str) -> int:
    return RUNG[card.rpartition("-")[2]]


@cache
def colourway_of(card: str) -> str | None:
    return card.rpartition("-")[0] or None


def packs_for(players: int, rules: Rules) -> int:
    return rules["packs"] or max(2, (players + 1) // 2)


def all_cards(players: int, rules: Rules) -> list[str]:
    pack = [*COLOURWAY, *[UNICORN] * rules["unicorns"], *[UNICORN_PLUS] * rules["unicorns-plus"]]
    return pack * packs_for(players, rules)


def copies_of(card: str, players: int, rules: Rules) -> int:
    in_a_pack = {UNICORN: rules["unicorns"], UNICORN_PLUS: rules["unicorns-plus"]}.get(card, 1)
    return in_a_pack * packs_for(players, rules)


def animal(rung: int) -> str:
    return ANIMALS[rung - 1].title()


def letter(card: str) -> str:
    return dict(zip(WILDS, "*+", strict=True)).get(card) or animal(RUNG[card])[0]


def card_name(card: str) -> str:
    colourway, _, kind = card.rpartition("-")
    return f"{colourway} {kind.title()}".lstrip()


def wilds_in(cards: tuple[str, ...]) -> int:
    return cards.count(UNICORN) + cards.count(UNICORN_PLUS)


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=lambda card: (RUNG.get(card, len(ANIMALS) + 1), card))
