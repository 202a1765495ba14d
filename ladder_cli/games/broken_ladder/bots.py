"""The bots of Broken Ladder, and the coach behind its expert, hints and reviews.

The coach sees a race to lay down, weighed by the size of the win. `_Knowledge` counts the cards and
reads the rivals' moves, and `_Valuation` turns that into the worth of a hand: points gained on a
rival, counted from losing the round, until the standings matter.

Float sums are written as loops, because `sum()` adds them differently from Python 3.12 on.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import prod

from ladder_cli.cards.deck import DECK, UNKNOWN
from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.coach import Bots, Coach, Estimate, Outs, Stakes, UsualPoints
from ladder_cli.games.broken_ladder.rules import (
    FACE_VALUE,
    HAND_SIZE,
    MOST_OF_A_RANK,
    SIGNED,
    completes,
    decks_for,
    hand_value,
    held_values,
    is_valid,
    lay_down_score,
    mends,
    unsigned,
)
from ladder_cli.games.broken_ladder.state import DISCARDS, DRAW, LAY_DOWN, TAKE, Move, View
from ladder_cli.words import count, series

# Most of these are counted from games of `greedy` bots, which play as most beginners do.
_DEALT_VALID = 0.02
_TAKEN_VALID = 0.95  # most players take a discard because it completes their hand
# By rank, from the Ace. A hand that is far off throws a high card, which seldom mends it.
_VALID_AFTER = (0.17, 0.17, 0.17, 0.17, 0.16, 0.16, 0.16, 0.15, 0.12, 0.09, 0.07, 0.05, 0.04)
# How often each rank is thrown, where 1 is an even share.
_THROWN = (0.75, 0.75, 0.7, 0.7, 0.7, 0.75, 0.8, 0.9, 1.05, 1.2, 1.4, 1.55, 1.8)
_WANTED = (0.15, 0.16, 0.17, 0.17, 0.17, 0.16, 0.16, 0.16, 0.15, 0.14, 0.13, 0.12, 0.1)
# A card so near the one that a player has just thrown would hardly do better.
_NEAR_THROWN = (0.0, 0.26, 0.58, 0.72, 0.82, 0.88, 0.92)
_FRESH = 0.62  # how much less one card mends a hand as it was dealt
_TILT = 0.005  # for each point of a card and of a gap: a hand that must be high wants red cards
_PASSED_OVER = 0.5  # how much less a player needs a card that they have just left lying
_DRAWN_VALID = 0.19  # by a rival's next card. It is nearer 0.13, but to hurry scores more
_ALONE = 0.97  # with no rival left, the patience that still makes a player finish

_RIVAL_WIN = 340  # what a rival's lay-down usually gains over holding on
_USUAL = UsualPoints(winner=Estimate(345, 90), loser=Estimate(34, 9), most=610)

_Hand = tuple[int, ...]  # sorted


def random(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Make any legal move, but lay down exactly when the hand is valid."""
    if len(view.hand) > HAND_SIZE:
        return chance.choice(legal)
    if is_valid(_hand(view), _gap(view, view.player), view.rules["relaxed"]):
        return LAY_DOWN
    return chance.choice((DRAW, TAKE))


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Keep the five cards nearest the target, and take only a discard that completes them."""
    hand = _hand(view)
    gap = _gap(view, view.player)
    relaxed = view.rules["relaxed"]
    if len(hand) > HAND_SIZE:
        card = _least_useful(hand, gap, relaxed)
        return DISCARDS[view.hand[hand.index(card)]]
    if is_valid(hand, gap, relaxed):
        return LAY_DOWN
    top = SIGNED[view.table["discards"][-1]]
    return TAKE if completes(top, hand, gap, relaxed) else DRAW


def values(view: View, legal: list[Move]) -> list[float]:
    valuation = _Valuation(view)
    hand = _hand(view)

    def worth(move: Move) -> float:
        match move.verb:
            case "draw":
                return valuation.drawing(hand)
            case "take":
                return valuation.best([*hand, SIGNED[view.table["discards"][-1]]])
            case "discard":
                keep, card = _after(view, move)
                return valuation.keeping(keep, card, deep=True)
            case "lay-down":
                return valuation.laying_down(hand)

    return [worth(move) for move in legal]


def reason(view: View, move: Move) -> str:
    valuation = _Valuation(view)
    if move.verb == "discard":
        keep, card = _after(view, move)
        prospects = _prospects(keep, valuation)
        if not valuation.knowledge.rivals or valuation.is_valid(keep):
            return prospects
        chance = valuation.knowledge.feeds(card)
        return f"{prospects}, and is {chance:.0%} likely to help the next player"
    hand = _hand(view)
    valid = valuation.is_valid(hand)
    score = lay_down_score(hand_value(hand), valid)
    if move == LAY_DOWN and valid:
        return f"wins the round with {score}{valuation.stakes.remark(score)}"
    if move == LAY_DOWN:
        return f"is not valid, so scores {score} and puts the player out"
    passed_up = score if valid else None
    if move == TAKE:
        return _reason_for_take(view, passed_up, valuation)
    return _reason_for_draw(hand, passed_up, valuation)


def outs(view: View) -> Outs | None:
    """Return the unseen cards that would make the hand valid; None if it is valid already."""
    hand = _hand(view)
    goal = "make the hand valid"
    if len(hand) > HAND_SIZE:
        best, _ = _COACH.ranked(view, [DISCARDS[card] for card in view.hand])[0]
        hand, _ = _after(view, best)
        goal += f" after {best}"
    valuation = _Valuation(view)
    if valuation.is_valid(hand):
        return None
    return Outs(goal, _outs(hand, valuation), valuation.knowledge.unseen.total())


def _hand(view: View) -> list[int]:
    return list(map(SIGNED.__getitem__, view.hand))


def _gap(view: View, player: str | None) -> int:
    return FACE_VALUE[view.table["head"]] - FACE_VALUE[view.table["starters"][player or ""]]


def _least_useful(six: list[int], gap: int, relaxed: bool) -> int:
    """Return the card whose loss leaves the sum nearest the gap, and then the value highest.

    If a rank is over its limit, it is one of those cards.
    """
    ranks = list(map(abs, six))
    crowded = [card for card in six if ranks.count(abs(card)) > MOST_OF_A_RANK]
    choices = crowded if crowded and not relaxed else six
    excess = sum(six) - gap
    return min(choices, key=lambda card: (abs(excess - card), abs(card)))


class _Knowledge:
    """What one player can reckon of the cards to come, and of how long the round will last."""

    def __init__(self, view: View) -> None:
        seat = view.players.index(view.player)
        in_turn = view.players[seat + 1 :] + view.players[:seat]
        self.rivals = [player for player in in_turn if player not in view.table["out"]]
        self._taken: dict[str, list[str]] = {rival: [] for rival in self.rivals}
        self._valid = dict.fromkeys(self.rivals, _DEALT_VALID)
        self._passed_over: int | None = None
        self._thrown: int | None = None
        turns = self._follow(view)

        self.unseen = self._count(view)
        total = self.unseen.total()
        self.chances = {card: n / total for card, n in self.unseen.items() if n > 0}
        self.offers = {
            card: chance * _THROWN[abs(card) - 1] for card, chance in self.chances.items()
        }

        # The chance that this player gets another turn.
        self.next_turn = prod(1 - each for each in self._valid.values()) if self.rivals else _ALONE
        if turns + len(self.rivals) + 1 >= view.rules["turn-limit"]:
            self.next_turn = 0.0
        lap = (1 - _DRAWN_VALID) * (1 - _DRAWN_VALID)  # for one rival: the discard, then a draw
        self._others = prod(lap for _ in self.rivals[1:])
        self.later_turn = self._others * lap if self.rivals else _ALONE
        self._next_gap = 0  # the next player's, if it is known
        if self.rivals and view.table["starters"][self.rivals[0]] != UNKNOWN:
            self._next_gap = _gap(view, self.rivals[0])

    def feeds(self, card: int) -> float:
        """Return the chance that this card would complete the next player's hand."""
        tilt = max(-0.6, min(0.4, _TILT * card * self._next_gap))
        chance = _WANTED[abs(card) - 1] * (1 + tilt)
        if self._thrown is None:
            return chance * _FRESH
        if (apart := abs(card - self._thrown)) < len(_NEAR_THROWN):
            chance *= _NEAR_THROWN[apart]
        if card == self._passed_over:
            chance *= _PASSED_OVER
        return chance

    def turn_after(self, discard: int) -> float:
        """Return the chance that no rival completes a hand before this player moves again."""
        if not self.rivals:
            return 1.0
        return (1 - self.feeds(discard)) * (1 - _DRAWN_VALID) * self._others

    def _follow(self, view: View) -> int:
        """Note what each rival took, threw and left lying, and return the turns played."""
        turns = 0
        top = None
        took = None
        for _, player, action, card, _, _ in view.events:
            is_next = player in self.rivals[:1]
            if action == "draw":
                took = None
                if is_next:
                    self._passed_over = top
            elif action == "take":
                took = card
            elif action == "discard" and card:
                turns += 1
                top = SIGNED[card]
                if player in self.rivals:
                    self._note_turn(player, took, card)
                if is_next:
                    self._thrown = top
        return turns + len(view.table["out"])

    def _note_turn(self, rival: str, took: str | None, threw: str) -> None:
        held = self._taken[rival]
        if took:
            held.append(took)
        if threw in held:
            held.remove(threw)
        if took and took != threw:
            self._valid[rival] = _TAKEN_VALID
        else:
            self._valid[rival] = _VALID_AFTER[abs(SIGNED[threw]) - 1]

    def _count(self, view: View) -> Counter[int]:
        table = view.table
        seen = [table["head"], *table["starters"].values(), *view.hand, *table["discards"]]
        for cards in (*table["out"].values(), *self._taken.values()):
            seen += cards
        deck = DECK * decks_for(len(view.players), view.rules)
        unseen = Counter(SIGNED[card] for card in deck)
        unseen.subtract(SIGNED[card] for card in seen if card in SIGNED)
        return unseen


class _Valuation:
    """Values the hands that the player of a view could hold after this turn."""

    def __init__(self, view: View) -> None:
        self.knowledge = _Knowledge(view)
        self.gap = _gap(view, view.player)
        self.relaxed = view.rules["relaxed"]
        totals = dict(view.totals)
        for player, cards in view.table["out"].items():  # a penalty takes the place of their points
            value = hand_value([SIGNED[card] for card in cards])
            totals[player] += lay_down_score(value, valid=False) - _USUAL.loser.mean
        self.stakes = Stakes(view.player or "", totals, view.round, view.rules, _USUAL)
        denied = _RIVAL_WIN / (len(view.players) - 1) if self.knowledge.rivals else 0.0
        # By the value of the hand: laying it down, and holding it as a rival lays down.
        self.won: dict[int, float] = {}
        self.lost: dict[int, float] = {}
        for value in held_values(None):
            score = lay_down_score(value, valid=True)
            self.won[value] = self.stakes.won(score, score + denied)
            self.lost[value] = self.stakes.lost(value, value)
        self._chased: dict[_Hand, float] = {}

    def is_valid(self, hand: Sequence[int]) -> bool:
        return is_valid(hand, self.gap, self.relaxed)

    def laying_down(self, hand: list[int]) -> float:
        value = hand_value(hand)
        if self.is_valid(hand):
            return self.won[value]
        return self.stakes.lost(0, 0) + lay_down_score(value, valid=False)

    def keeping(self, keep: list[int], discard: int, *, deep: bool = False) -> float:
        """Return the worth of ending this turn with these five cards."""
        value = hand_value(keep)
        lost = self.lost[value]
        hand = tuple(sorted(keep))
        future = self._deeper(hand) if deep else self._chasing(hand)
        future *= self.knowledge.turn_after(discard)
        if self.is_valid(keep):
            future = max(future, self.won[value] - lost)
        return lost + self.knowledge.next_turn * future

    def best(self, six: list[int]) -> float:
        """Return the worth of six cards, after their best discard."""
        return max(map(self.keeping, _keeps(six), six))

    def drawing(self, hand: list[int]) -> float:
        worth = 0.0
        for card, chance in self.knowledge.chances.items():
            worth += chance * self.best([*hand, card])
        return worth

    def _chasing(self, hand: _Hand) -> float:
        """Return what a hand adds to its held value by waiting for its outs, turn after turn."""
        if hand in self._chased:
            return self._chased[hand]
        knowledge = self.knowledge
        lost = self.lost[hand_value(hand)]
        offered = drawn = offered_gain = drawn_gain = 0.0
        for card, value in _mends(hand, self.gap, self.relaxed):
            gain = self.won[value] - lost
            if card in knowledge.chances and gain > 0:
                offered += knowledge.offers[card]
                offered_gain += knowledge.offers[card] * gain
                drawn += knowledge.chances[card]
                drawn_gain += knowledge.chances[card] * gain
        missed = max(0.0, 1 - offered)  # the discard, and failing that the draw
        again = missed * (1 - drawn) * knowledge.later_turn
        self._chased[hand] = (offered_gain + missed * drawn_gain) / (1 - again)
        return self._chased[hand]

    def _deeper(self, hand: _Hand) -> float:
        """Return the same, where the next card may improve the hand without completing it."""
        gains = {card: self._gain(hand, card) for card in self.knowledge.chances}
        drawn = 0.0
        for card, gain in gains.items():
            drawn += self.knowledge.chances[card] * gain
        worth = drawn
        for card, gain in gains.items():  # a discard is taken only if it beats a draw
            worth += self.knowledge.offers[card] * max(0.0, gain - drawn)
        return worth

    def _gain(self, hand: _Hand, card: int) -> float:
        """Return what a hand adds to its held value by picking up a card and discarding well."""
        value = hand_value(hand)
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
                gain = self.lost[new_value] - lost + self.knowledge.later_turn * self._chasing(keep)
            best = max(best, gain)
        return best


@lru_cache(maxsize=2**14)
def _mends(hand: _Hand, gap: int, relaxed: bool) -> list[tuple[int, int]]:
    """Return each card that would make the hand valid, with the value that it gives."""
    value = hand_value(hand)
    return [(new, value - abs(old) + abs(new)) for old, new in mends(hand, gap, relaxed)]


def _keeps(six: list[int]) -> list[list[int]]:
    """Return the five cards that are left by each discard in turn."""
    return [[*six[:at], *six[at + 1 :]] for at in range(len(six))]


def _after(view: View, discard: Move) -> tuple[list[int], int]:
    """Return the five cards that a discard keeps, and the one that it throws."""
    hand = _hand(view)
    card = hand.pop(view.hand.index(discard.card))
    return hand, card


def _outs(hand: list[int], valuation: _Valuation) -> dict[str, int]:
    """Return how many are unseen of each card that would make the hand valid."""
    unseen = valuation.knowledge.unseen
    wanted = sorted(new for _, new in mends(hand, valuation.gap, valuation.relaxed))
    return {str(unsigned(card)): unseen[card] for card in wanted if unseen[card]}


def _reason_for_draw(hand: list[int], passed_up: int | None, valuation: _Valuation) -> str:
    knowledge = valuation.knowledge
    if passed_up is not None:
        best = sorted(knowledge.chances, key=lambda card: -valuation.best([*hand, card]))[:3]
        wanted = series(map(unsigned, best), "or")
        stakes = valuation.stakes
        goal = f"the {stakes.need} needed" if stakes.falls_short(passed_up) else "more"
        return f"passes up {passed_up} to build toward {goal}, waiting for {wanted}"
    if live := sum(_outs(hand, valuation).values()):
        return f"makes the hand valid with {live} of the {knowledge.unseen.total()} unseen cards"
    return "may bring the hand nearer, though no one card makes it valid yet"


def _reason_for_take(view: View, passed_up: int | None, valuation: _Valuation) -> str:
    top = view.table["discards"][-1]
    cards = [*view.hand, top]
    six = [SIGNED[card] for card in cards]
    keeps = _keeps(six)
    worths = list(map(valuation.keeping, keeps, six))
    thrown = worths.index(max(worths))
    if six[thrown] == SIGNED[top]:
        return f"brings {top}, of no use to the hand"
    swap = f"swaps {cards[thrown]} for {top} and {_prospects(keeps[thrown], valuation)}"
    return swap if passed_up is None else f"passes up {passed_up}, {swap}"


def _prospects(keep: list[int], valuation: _Valuation) -> str:
    """Return what it does to keep these cards, such as "leaves a valid hand"."""
    value = hand_value(keep)
    score = lay_down_score(value, valid=True)
    stakes = valuation.stakes
    need = f" ({stakes.need} are needed)" if stakes.falls_short(score) else ""
    if valuation.is_valid(keep):
        return f"leaves a valid hand, for {score} next turn{need}"
    live = sum(_outs(keep, valuation).values())
    return f"leaves a value of {value}{need} and {count(live, 'way')} to a valid hand"


_COACH = Coach(unit="points", slip=40.0, values=values, reason=reason, outs=outs, step=5)
BOTS = Bots(greedy, random, _COACH)
