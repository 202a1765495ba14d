"""Knock: the smallest game that uses all that a game must have."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from ladder_cli.cards.deck import RANK
from ladder_cli.cards.reading import read_cards
from ladder_cli.engine.fields import HAND, Field, Scope, TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Outcome, PossiblePoints, Referee, Verdict
from ladder_cli.engine.rules import SHARED_RULES, HouseRule, SharedRules
from ladder_cli.errors import InputError


class Rules(SharedRules):
    factor: int


class Result(TypedDict, total=False):
    knocked: list[str]
    hands: Mapping[str, object]
    trump: object


def points(hand: object, trump: object, rules: Rules) -> int:
    cards = [str(card) for card in (*read_cards(hand or []), *read_cards(trump or []))]
    if len(cards) != 3 or not RANK.keys() >= set(cards):
        raise InputError("a hand is two whole cards, and needs the trump card.")
    return sum(RANK[c] * (rules["factor"] if c[-1] == cards[2][-1] else 1) for c in cards[:2])


class KnockReferee(Referee[Rules, Result]):
    def judge(self, given: TypedCards) -> Verdict:
        score = points(given.get("hand"), given.get("trump"), self.rules)
        return {"valid": True, "reasons": [], "score": score, "held": score, "notes": []}

    def settle(self, result: Result, seated: Sequence[str]) -> Outcome:
        hands = result.get("hands", {})
        scores = {p: points(hand, result.get("trump"), self.rules) for p, hand in hands.items()}
        best = max(scores.values(), default=0)
        winners = (player for player in result.get("knocked", []) if scores.get(player) == best)
        return Outcome(scores, next(winners, None))

    def possible_points(self) -> PossiblePoints:
        return PossiblePoints(winner=(), others=range(2, 26 * self.rules["factor"] + 1))


class Knock(Game[Rules, Result]):
    name = "knock"
    title = "Knock"
    seats = range(2, 5)
    house_rules = (*SHARED_RULES, HouseRule("factor", 2, range(1, 4), "What a trump counts."))
    fields = (
        Field("knocked", Scope.SOME, "Who knocked; or nobody.", "Who knocked?"),
        HAND,
        Field("trump", Scope.TABLE, "The card turned up for trumps.", "Trump card"),
    )
    referee = KnockReferee


GAME = Knock()
