"""What Broken Ladder moves are worth: a race to lay down, weighed by the size of the win.

Values are points gained on a rival, counted from losing the round. Float sums are written as
loops, because `sum()` adds them differently from Python 3.12 on.
"""

from ladder_cli.engine.coach import Coach, Outs
from ladder_cli.games.broken_ladder import hands
from ladder_cli.games.broken_ladder.hands import HAND_SIZE, SIGNED
from ladder_cli.games.broken_ladder.moves import DISCARD, DRAW, LAY_DOWN, TAKE, Move
from ladder_cli.games.broken_ladder.odds import Odds
from ladder_cli.games.broken_ladder.view import View, gap_of, hand_of
from ladder_cli.words import count

RIVAL_WIN = 330  # what a rival's lay-down usually gains over holding on

Hand = tuple[int, ...]  # sorted


class _Lookahead:
    def __init__(self, view: View) -> None:
        self.odds = Odds(view)
        self.gap = gap_of(view)
        self.relaxed = view.rules["relaxed"]
        self.denied = RIVAL_WIN / (len(view.players) - 1) if self.odds.rivals else 0.0
        self._ready: dict[Hand, float] = {}

    def won(self, value: int) -> float:
        return hands.lay_down_score(value, True) + self.denied

    def kept(self, keep: list[int], discard: int, *, deep: bool = False) -> float:
        """Ending this turn with these five cards."""
        value, odds = hands.value(keep), self.odds
        if hands.is_valid(keep, self.gap, self.relaxed):
            return value + odds.next_turn * (self.won(value) - value)
        hand = tuple(sorted(keep))
        future = self._deeper(hand) if deep else self._chasing(hand)
        return value + odds.next_turn * odds.turn_after(discard) * future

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
            value, hit, gain = hands.value(hand), 0.0, 0.0
            for old, new in hands.mends(hand, self.gap, self.relaxed):
                chance = self.odds.chances.get(new, 0.0)
                hit += chance
                gain += chance * (self.won(value - abs(old) + abs(new)) - value)
            looks = 2 - hit  # the discard, and failing that the draw
            worth = gain * looks / (1 - (1 - hit * looks) * self.odds.later_turn)
            self._ready[hand] = worth
        return worth

    def _deeper(self, hand: Hand) -> float:
        """As `_chasing`, but the next card may also improve the hand without completing it."""
        value, later = hands.value(hand), self.odds.later_turn
        outcomes = []
        for card, chance in self.odds.chances.items():
            best = 0.0
            for keep in hands.keeps(sorted((*hand, card))):
                if hands.is_valid(keep, self.gap, self.relaxed):
                    best = max(best, self.won(hands.value(keep)) - value)
                else:
                    best = max(best, later * self._chasing(tuple(keep)))
            outcomes.append((chance, best))
        drawn = worth = 0.0
        for chance, best in outcomes:
            drawn += chance * best
        for chance, best in outcomes:
            worth += chance * max(best, drawn)
        return worth


def values(view: View, legal: list[Move]) -> list[float]:
    ahead, hand = _Lookahead(view), hand_of(view)

    def worth(move: Move) -> float:
        if move == DRAW:
            return ahead.drawn(hand)
        if move == TAKE:
            return ahead.best([*hand, SIGNED[view.table["discards"][-1]]])
        if move != LAY_DOWN:
            return ahead.kept(*_after(view, move), deep=True)
        if hands.is_valid(hand, ahead.gap, ahead.relaxed):
            return ahead.won(hands.value(hand))
        return hands.lay_down_score(hands.value(hand), False)

    return [worth(move) for move in legal]


def _after(view: View, discard: Move) -> tuple[list[int], int]:
    hand = hand_of(view)
    card = hand.pop(view.hand.index(discard.card))
    return hand, card


def _outs(view: View, odds: Odds, hand: list[int]) -> dict[str, int]:
    swaps = hands.mends(hand, gap_of(view), view.rules["relaxed"])
    return {
        str(hands.unsigned(n)): odds.unseen[n]
        for n in sorted(n for _, n in swaps)
        if odds.unseen[n]
    }


def outs(view: View) -> Outs | None:
    hand, odds = hand_of(view), Odds(view)
    goal = "make the hand valid"
    if len(hand) > HAND_SIZE:
        best = COACH.ranked(view, [DISCARD[card] for card in view.hand])[0][0]
        hand, goal = _after(view, best)[0], f"{goal} after {best}"
    if hands.is_valid(hand, gap_of(view), view.rules["relaxed"]):
        return None
    return Outs(goal, _outs(view, odds, hand), odds.unseen.total())


def reason(view: View, move: Move) -> str:
    ahead, hand = _Lookahead(view), hand_of(view)
    valid = len(hand) == HAND_SIZE and hands.is_valid(hand, ahead.gap, ahead.relaxed)
    if move == LAY_DOWN:
        score = hands.lay_down_score(hands.value(hand), valid)
        return f"wins the round with {score}" if valid else f"not valid: {score} and out"
    if valid:
        return "passes up a valid hand to try for a higher one"
    if move == DRAW:
        live, unseen = sum(_outs(view, ahead.odds, hand).values()), ahead.odds.unseen.total()
        if not live:
            return "no one card makes the hand valid yet, but a new one may bring it nearer"
        return f"{live} of the {unseen} unseen cards would make the hand valid"
    if move == TAKE:
        cards = [*view.hand, view.table["discards"][-1]]
        six = [SIGNED[card] for card in cards]
        worths = [ahead.kept(k, card) for k, card in zip(hands.keeps(six), six, strict=True)]
        at = worths.index(max(worths))
        if six[at] == six[-1]:
            return f"{cards[-1]} does nothing for the hand"
        return f"{cards[-1]} for {cards[at]} {_prospects(view, ahead, hands.keeps(six)[at])}"
    keep, card = _after(view, move)
    text = _prospects(view, ahead, keep)
    if not ahead.odds.rivals or hands.is_valid(keep, ahead.gap, ahead.relaxed):
        return text
    return f"{text}; {ahead.odds.feeds(card):.0%} to suit the next player"


def _prospects(view: View, ahead: _Lookahead, keep: list[int]) -> str:
    value = hands.value(keep)
    if hands.is_valid(keep, ahead.gap, ahead.relaxed):
        return f"leaves a valid hand, for {hands.lay_down_score(value, True)} next turn"
    live = sum(_outs(view, ahead.odds, keep).values())
    return f"leaves {count(live, 'out')}, value {value}"


COACH = Coach("points", 40.0, values, reason, outs, step=5)
