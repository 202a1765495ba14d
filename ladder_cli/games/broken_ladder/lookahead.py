"""What a Broken Ladder hand is worth: a race to lay down, weighed by the size of the win.

Values are points gained on a rival, counted from losing the round, until the standings matter.
Float sums are written as loops, because `sum()` adds them differently from Python 3.12 on.
"""

from collections.abc import Sequence
from functools import lru_cache

from ladder_cli.engine.coach import Estimate, Stakes, UsualPoints
from ladder_cli.games.broken_ladder import hands
from ladder_cli.games.broken_ladder.hands import SIGNED
from ladder_cli.games.broken_ladder.odds import Odds
from ladder_cli.games.broken_ladder.view import View, gap_of

RIVAL_WIN = 340  # what a rival's lay-down usually gains over holding on
USUAL = UsualPoints(winner=Estimate(345, 90), loser=Estimate(34, 9), most=610)

Hand = tuple[int, ...]  # sorted


@lru_cache(maxsize=2**14)
def _mends(hand: Hand, gap: int, relaxed: bool) -> list[tuple[int, int]]:
    """Return each card that would make the hand valid, with the value that it gives."""
    value = hands.value(hand)
    return [(new, value - abs(old) + abs(new)) for old, new in hands.mends(hand, gap, relaxed)]


def _totals(view: View) -> dict[str, int]:
    """Return the totals, with the penalty of each player who is out in place of their points."""
    totals = dict(view.totals)
    for player, cards in view.table["out"].items():
        value = hands.value([SIGNED[card] for card in cards])
        totals[player] += hands.lay_down_score(value, valid=False) - USUAL.loser.mean
    return totals


class Lookahead:
    def __init__(self, view: View) -> None:
        self.odds = Odds(view)
        self.gap = gap_of(view)
        self.relaxed = view.rules["relaxed"]
        self.stakes = Stakes(view.player or "", _totals(view), view.round, view.rules, USUAL)
        denied = RIVAL_WIN / (len(view.players) - 1) if self.odds.rivals else 0.0
        # By the value of the hand: laying it down, and holding it as a rival lays down.
        self.won: dict[int, float] = {}
        self.lost: dict[int, float] = {}
        for value in hands.held_values(None):
            score = hands.lay_down_score(value, valid=True)
            self.won[value] = self.stakes.won(score, score + denied)
            self.lost[value] = self.stakes.lost(value, value)
        self._chased: dict[Hand, float] = {}

    def is_valid(self, hand: Sequence[int]) -> bool:
        return hands.is_valid(hand, self.gap, self.relaxed)

    def kept(self, keep: list[int], discard: int, *, deep: bool = False) -> float:
        """Return the worth of ending this turn with these five cards."""
        value = hands.value(keep)
        lost = self.lost[value]
        hand = tuple(sorted(keep))
        future = self._deeper(hand) if deep else self._chasing(hand)
        future *= self.odds.turn_after(discard)
        if self.is_valid(keep):
            future = max(future, self.won[value] - lost)
        return lost + self.odds.next_turn * future

    def best(self, six: list[int]) -> float:
        """Return the worth of six cards, after their best discard."""
        return max(map(self.kept, hands.keeps(six), six))

    def drawn(self, hand: list[int]) -> float:
        """Return the worth of a hand that is about to draw."""
        worth = 0.0
        for card, chance in self.odds.chances.items():
            worth += chance * self.best([*hand, card])
        return worth

    def _chasing(self, hand: Hand) -> float:
        """Return what a hand adds to its held value by waiting for its outs, turn after turn."""
        if hand in self._chased:
            return self._chased[hand]
        odds = self.odds
        lost = self.lost[hands.value(hand)]
        offered = drawn = offered_gain = drawn_gain = 0.0
        for card, value in _mends(hand, self.gap, self.relaxed):
            gain = self.won[value] - lost
            if card in odds.chances and gain > 0:
                offered += odds.offers[card]
                offered_gain += odds.offers[card] * gain
                drawn += odds.chances[card]
                drawn_gain += odds.chances[card] * gain
        missed = max(0.0, 1 - offered)  # the discard, and failing that the draw
        again = missed * (1 - drawn) * odds.later_turn
        worth = (offered_gain + missed * drawn_gain) / (1 - again)
        self._chased[hand] = worth
        return worth

    def _deeper(self, hand: Hand) -> float:
        """Return the same, where the next card may improve the hand without completing it."""
        gains = {card: self._gain(hand, card) for card in self.odds.chances}
        drawn = 0.0
        for card, gain in gains.items():
            drawn += self.odds.chances[card] * gain
        worth = drawn
        for card, gain in gains.items():
            worth += self.odds.offers[card] * max(0.0, gain - drawn)  # taken only if it is better
        return worth

    def _gain(self, hand: Hand, card: int) -> float:
        """Return what a hand adds to its held value by picking up a card and discarding well."""
        value = hands.value(hand)
        lost = self.lost[value]
        miss = self.gap - sum(hand)
        six = tuple(sorted((*hand, card)))
        best = 0.0
        for at, thrown in enumerate(six):
            keep = six[:at] + six[at + 1 :]
            new_value = value + abs(card) - abs(thrown)
            if card - thrown == miss and self.is_valid(keep):
                gain = self.won[new_value] - lost
            else:
                gain = self.lost[new_value] - lost + self.odds.later_turn * self._chasing(keep)
            best = max(best, gain)
        return best
