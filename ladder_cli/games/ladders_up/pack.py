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
UNICORN = "unicorn"
UNICORN_PLUS = "unicorn+"
WILDS = (UNICORN, UNICORN_PLUS)

# Each animal card, such as red-bear, and its colourway.
COLOURWAY = {f"{colourway}-{animal}": colourway for colourway in COLOURWAYS for animal in ANIMALS}
# An animal's place in a Ladder, from 1. One that is only being checked may have no colourway.
RUNG = {card: ANIMALS.index(card.rpartition("-")[2]) + 1 for card in (*COLOURWAY, *ANIMALS)}


@cache
def rung_of(card: str) -> int:
    """Return an animal's rung, even in a colourway of someone else's pack, as in orange-bear."""
    return RUNG[card.rpartition("-")[2]]


@cache
def colourway_of(card: str) -> str | None:
    """Return a card's colourway, even one of someone else's pack, if it has any."""
    return card.rpartition("-")[0] or None


def packs_for(players: int, rules: Rules) -> int:
    """Return how many packs are in play.

    >>> packs_for(2, {"packs": None}), packs_for(5, {"packs": None}), packs_for(5, {"packs": 4})
    (2, 3, 4)
    """
    return rules["packs"] or max(2, (players + 1) // 2)


def all_cards(players: int, rules: Rules) -> list[str]:
    pack = list(COLOURWAY)
    pack += [UNICORN] * rules["unicorns"]
    pack += [UNICORN_PLUS] * rules["unicorns-plus"]
    return pack * packs_for(players, rules)


def copies_of(card: str, players: int, rules: Rules) -> int:
    """Return how many of a card the packs in play hold."""
    packs = packs_for(players, rules)
    if card == UNICORN:
        return packs * rules["unicorns"]
    if card == UNICORN_PLUS:
        return packs * rules["unicorns-plus"]
    return packs


def animal(rung: int) -> str:
    """Return the name of the animal at a rung, such as Bear for 2."""
    return ANIMALS[rung - 1].title()


def letter(card: str) -> str:
    """Return the one character that stands for a card on the board."""
    if card == UNICORN:
        return "*"
    if card == UNICORN_PLUS:
        return "+"
    return animal(RUNG[card])[0]


def card_name(card: str) -> str:
    """Return a card as people read it, such as red Bear."""
    colourway, _, kind = card.rpartition("-")
    return f"{colourway} {kind.title()}".lstrip()


def wilds_in(cards: tuple[str, ...]) -> int:
    return cards.count(UNICORN) + cards.count(UNICORN_PLUS)


def in_order(cards: Iterable[str]) -> list[str]:
    """Return cards from the Antelope up, with wilds last."""
    return sorted(cards, key=lambda card: (RUNG.get(card, len(ANIMALS) + 1), card))
