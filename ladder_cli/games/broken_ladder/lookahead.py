"""What a Broken Ladder hand is worth: a race to lay down, weighed by the size of the win.

Values are points gained on a rival, counted from losing the round, until the standings matter.
Float sums are written as loops, because `sum()` adds them differently from Python 3.12 on.
"""

from functools import lru_cache

from ladder_cli.engine.stakes import Estimate, Stakes, UsualPoints
from ladder_cli.games.broken_ladder import hands
from ladder_cli.games.broken_ladder.hands import SIGNED
from ladder_cli.games.broken_ladder.odds import Odds
from ladder_cli.games.broken_ladder.view import View, gap_of

RIVAL_WIN = 340  # what a rival's lay-down usually gains over holding on
USUAL = UsualPoints(winner=Estimate(345, 90), loser=Estimate(34, 9), most=610)

Hand = tuple[int, ...]  # sorted


@lru_cache(maxsize=2**14)
def _mends(hand: Hand, gap: int, relaxed: bool) -> list[tuple[int, int]]:
    """Each out, with the value of the hand that it makes."""
    value = hands.value(hand)
    return [(new, value - abs(old) + abs(new)) for old, new in hands.mends(hand, gap, relaxed)]


class Lookahead:
    def __init__(self, view: View) -> None:
        self.odds, self.gap, self.relaxed = Odds(view), gap_of(view), view.rules["relaxed"]
        totals = dict(view.totals)
        for player, hand in view.table["out"].items():
            penalty = hands.lay_down_score(hands.value([SIGNED[card] for card in hand]), False)
            totals[player] += penalty - USUAL.loser.mean
        self.stakes = stakes = Stakes(view.player or "", totals, view.round, view.rules, USUAL)
        denied = RIVAL_WIN / (len(view.players) - 1) if self.odds.rivals else 0.0
        scores = {value: hands.lay_down_score(value, True) for value in hands.held_values(None)}
        # By the value of the hand: laying it down, and holding it as a rival does.
        self.won = {value: stakes.won(score, score + denied) for value, score in scores.items()}
        self.lost = {value: stakes.lost(value, value) for value in scores}
        self._ready: dict[Hand, float] = {}

    def kept(self, keep: list[int], discard: int, *, deep: bool = False) -> float:
        """Ending this turn with these five cards."""
        value, odds = hands.value(keep), self.odds
        lost, hand = self.lost[value], tuple(sorted(keep))
        future = self._deeper(hand) if deep else self._chasing(hand)
        future *= odds.turn_after(discard)
        if hands.is_valid(keep, self.gap, self.relaxed):
            future = max(future, self.won[value] - lost)
        return lost + odds.next_turn * future

    def best(self, six: list[int]) -> float:
        return max(self.kept(keep, card) for keep, card in zip(hands.keeps(six), six, strict=True))

    def drawn(self, hand: list[int]) -> float:
        worth = 0.0
        for card, chance in self.odds.chances.items():
            worth += chance * self.best([*hand, card])
        return worth

    def _chasing(self, hand: Hand) -> float:
        """What a hand adds to its held value by waiting for its outs, turn after turn."""
        if (worth := self._ready.get(hand)) is None:
            odds, lost = self.odds, self.lost[hands.value(hand)]
            offered = drawn = offered_gain = drawn_gain = 0.0
            for card, value in _mends(hand, self.gap, self.relaxed):
                if card in odds.chances and (gain := self.won[value] - lost) > 0:
                    offered += odds.offers[card]
                    offered_gain += odds.offers[card] * gain
                    drawn += odds.chances[card]
                    drawn_gain += odds.chances[card] * gain
            missed = max(0.0, 1 - offered)  # the discard, and failing that the draw
            again = missed * (1 - drawn) * odds.later_turn
            self._ready[hand] = worth = (offered_gain + missed * drawn_gain) / (1 - again)
        return worth

    def _deeper(self, hand: Hand) -> float:
        """As `_chasing`, but the next card may also improve the hand without completing it."""
        odds, value, miss = self.odds, hands.value(hand), self.gap - sum(hand)
        lost, outcomes, drawn = self.lost[value], {}, 0.0
        for card, chance in odds.chances.items():
            best, six = 0.0, tuple(sorted((*hand, card)))
            for at, thrown in enumerate(six):
                keep, kept = six[:at] + six[at + 1 :], value + abs(card) - abs(thrown)
                if card - thrown == miss and hands.is_valid(keep, self.gap, self.relaxed):
                    best = max(best, self.won[kept] - lost)
                else:
                    best = max(best, self.lost[kept] - lost + odds.later_turn * self._chasing(keep))
            outcomes[card] = best
            drawn += chance * best
        worth = drawn
        for card, best in outcomes.items():
            worth += odds.offers[card] * max(0.0, best - drawn)
        return worth
