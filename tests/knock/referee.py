"""The referee of Knock: judges a typed hand, and scores a round's result."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.referee import Outcome, PossiblePoints, Referee, Verdict

from .rules import Rules, points


class Result(TypedDict, total=False):
    knocked: list[str]
    hands: Mapping[str, object]
    trump: object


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
