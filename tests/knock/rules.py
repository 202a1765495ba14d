"""The rules of Knock: its house rules, and what a hand scores."""

from ladder_cli.cards.deck import RANK
from ladder_cli.cards.reading import read_cards
from ladder_cli.engine.rules import SHARED_RULES, HouseRule, SharedRules
from ladder_cli.errors import InputError


class Rules(SharedRules):
    factor: int


HOUSE_RULES = (*SHARED_RULES, HouseRule("factor", 2, range(1, 4), "What a trump counts."))


def points(hand: object, trump: object, rules: Rules) -> int:
    cards = [str(card) for card in (*read_cards(hand or []), *read_cards(trump or []))]
    if len(cards) != 3 or not RANK.keys() >= set(cards):
        raise InputError("a hand is two whole cards, and needs the trump card.")
    return sum(RANK[c] * (rules["factor"] if c[-1] == cards[2][-1] else 1) for c in cards[:2])
