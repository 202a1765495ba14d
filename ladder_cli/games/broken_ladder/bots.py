"""The simple Broken Ladder bots."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ladder_cli.cards.deck import DECK, UNKNOWN
from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.coach import Bots, Coach, Estimate, Outs, Stakes, UsualPoints
from ladder_cli.games.broken_ladder import rules as hands
from ladder_cli.games.broken_ladder.rules import HAND_SIZE, MOST_OF_A_RANK, SIGNED
from ladder_cli.games.broken_ladder.state import (
    DISCARD,
    DRAW,
    LAY_DOWN,
    TAKE,
    Move,
    View,
    face_value,
    gap_of,
    hand_of,
)
from ladder_cli.words import count, series


def random(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Make any legal move, but lay down exactly when the hand is valid."""
    if len(view.hand) > HAND_SIZE:
        return chance.choice(legal)
    if hands.is_valid(hand_of(view), gap_of(view), view.rules["relaxed"]):
        return LAY_DOWN
    return chance.choice((DRAW, TAKE))


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Keep the five cards nearest the target, and take only a discard that completes them."""
    hand = hand_of(view)
    gap = gap_of(view)
    relaxed = view.rules["relaxed"]
    if len(hand) > HAND_SIZE:
        card = _least_useful(hand, gap, relaxed)
        return DISCARD[view.hand[hand.index(card)]]
    if hands.is_valid(hand, gap, relaxed):
        return LAY_DOWN
    top = SIGNED[view.table["discards"][-1]]
    return TAKE if hands.completes(top, hand, gap, relaxed) else DRAW


def _least_useful(six: list[int], gap: int, relaxed: bool) -> int:
    """Return the card whose loss leaves the sum nearest the gap, and then the value highest.

    If a rank is over its limit, it is one of those cards.
    """
    ranks = list(map(abs, six))
    crowded = [card for card in six if ranks.count(abs(card)) > MOST_OF_A_RANK]
    choices = crowded if crowded and not relaxed else six
    excess = sum(six) - gap
    return min(choices, key=lambda card: (abs(excess - card), abs(card)))


# Card counting, and what the other players' moves give away.


# Most of these are counted from games of `greedy` bots, which play as most beginners do.
DEALT_VALID = 0.02
TAKEN_VALID = 0.95  # most players take a discard because it completes their hand
# By rank, from the Ace. A hand that is far off throws a high card, which seldom mends it.
VALID_AFTER = (0.17, 0.17, 0.17, 0.17, 0.16, 0.16, 0.16, 0.15, 0.12, 0.09, 0.07, 0.05, 0.04)
# How often each rank is thrown, where 1 is an even share.
THROWN = (0.75, 0.75, 0.7, 0.7, 0.7, 0.75, 0.8, 0.9, 1.05, 1.2, 1.4, 1.55, 1.8)
WANTED = (0.15, 0.16, 0.17, 0.17, 0.17, 0.16, 0.16, 0.16, 0.15, 0.14, 0.13, 0.12, 0.1)
# A card so near the one that a player has just thrown would hardly do better.
NEAR_THROWN = (0.0, 0.26, 0.58, 0.72, 0.82, 0.88, 0.92)
FRESH = 0.62  # how much less one card mends a hand as it was dealt
TILT = 0.005  # for each point of a card and of a gap: a hand that must be high wants red cards
PASSED_OVER = 0.5  # how much less a player needs a card that they have just left lying
DRAWN_VALID = 0.19  # by a rival's next card. It is nearer 0.13, but to hurry scores more
ALONE = 0.97  # with no rival left, the patience that still makes a player finish


class Odds:
    """What one player can reckon of the cards to come, and of how long the round will last."""

    def __init__(self, view: View) -> None:
        seat = view.players.index(view.player)
        in_turn = view.players[seat + 1 :] + view.players[:seat]
        self.rivals = [player for player in in_turn if player not in view.table["out"]]
        self._taken: dict[str, list[str]] = {rival: [] for rival in self.rivals}
        self._valid = dict.fromkeys(self.rivals, DEALT_VALID)
        self._passed_over: int | None = None
        self._thrown: int | None = None
        turns = self._follow(view)

        self.unseen = self._count(view)
        total = self.unseen.total()
        self.chances = {card: n / total for card, n in self.unseen.items() if n > 0}
        self.offers = {
            card: chance * THROWN[abs(card) - 1] for card, chance in self.chances.items()
        }

        self.next_turn = 1.0 if self.rivals else ALONE  # that this player gets another turn
        for chance in self._valid.values():
            self.next_turn *= 1 - chance
        if turns + len(self.rivals) + 1 >= view.rules["turn-limit"]:
            self.next_turn = 0.0
        lap = (1 - DRAWN_VALID) * (1 - DRAWN_VALID)  # for one rival: the discard, then a draw
        self._others = 1.0
        for _ in self.rivals[1:]:
            self._others *= lap
        self.later_turn = self._others * lap if self.rivals else ALONE
        self._gap = self._next_gap(view)

    def _next_gap(self, view: View) -> int:
        """Return what the next player's hand must add up to, or 0 if that is not known."""
        starter = view.table["starters"][self.rivals[0]] if self.rivals else UNKNOWN
        if starter == UNKNOWN:
            return 0
        return face_value(view.table["head"]) - face_value(starter)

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
            self._valid[rival] = TAKEN_VALID
        else:
            self._valid[rival] = VALID_AFTER[abs(SIGNED[threw]) - 1]

    def _count(self, view: View) -> Counter[int]:
        table = view.table
        seen = [table["head"], *table["starters"].values(), *view.hand, *table["discards"]]
        for cards in (*table["out"].values(), *self._taken.values()):
            seen += cards
        unseen = Counter(SIGNED[card] for card in DECK * hands.decks(len(view.players), view.rules))
        unseen.subtract(SIGNED[card] for card in seen if card in SIGNED)
        return unseen

    def feeds(self, card: int) -> float:
        """Return the chance that this card would complete the next player's hand."""
        tilt = max(-0.6, min(0.4, TILT * card * self._gap))
        chance = WANTED[abs(card) - 1] * (1 + tilt)
        if self._thrown is None:
            return chance * FRESH
        if (apart := abs(card - self._thrown)) < len(NEAR_THROWN):
            chance *= NEAR_THROWN[apart]
        if card == self._passed_over:
            chance *= PASSED_OVER
        return chance

    def turn_after(self, discard: int) -> float:
        """Return the chance that no rival completes a hand before this player moves again."""
        if not self.rivals:
            return 1.0
        return (1 - self.feeds(discard)) * (1 - DRAWN_VALID) * self._others


# What a Broken Ladder hand is worth: a race to lay down, weighed by the size of the win.
#
# Values are points gained on a rival, counted from losing the round, until the standings matter.
# Float sums are written as loops, because `sum()` adds them differently from Python 3.12 on.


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


# Broken Ladder moves, valued by a `Lookahead` and put into words.


def values(view: View, legal: list[Move]) -> list[float]:
    ahead = Lookahead(view)
    return [_worth(move, view, ahead) for move in legal]


def _worth(move: Move, view: View, ahead: Lookahead) -> float:
    hand = hand_of(view)
    if move == DRAW:
        return ahead.drawn(hand)
    if move == TAKE:
        top = SIGNED[view.table["discards"][-1]]
        return ahead.best([*hand, top])
    if move != LAY_DOWN:
        keep, card = _after(view, move)
        return ahead.kept(keep, card, deep=True)
    if ahead.is_valid(hand):
        return ahead.won[hands.value(hand)]
    penalty = hands.lay_down_score(hands.value(hand), valid=False)
    return ahead.stakes.lost(0, 0) + penalty


def _after(view: View, discard: Move) -> tuple[list[int], int]:
    """Return the five cards that a discard keeps, and the one that it throws."""
    hand = hand_of(view)
    card = hand.pop(view.hand.index(discard.card))
    return hand, card


def _outs(view: View, odds: Odds, hand: list[int]) -> dict[str, int]:
    """Return how many are unseen of each card that would make the hand valid."""
    swaps = hands.mends(hand, gap_of(view), view.rules["relaxed"])
    wanted = sorted(new for _, new in swaps)
    return {str(hands.unsigned(card)): odds.unseen[card] for card in wanted if odds.unseen[card]}


def outs(view: View) -> Outs | None:
    hand = hand_of(view)
    goal = "make the hand valid"
    if len(hand) > HAND_SIZE:
        best, _ = COACH.ranked(view, [DISCARD[card] for card in view.hand])[0]
        hand, _ = _after(view, best)
        goal += f" after {best}"
    if hands.is_valid(hand, gap_of(view), view.rules["relaxed"]):
        return None
    odds = Odds(view)
    return Outs(goal, _outs(view, odds, hand), odds.unseen.total())


def reason(view: View, move: Move) -> str:
    ahead = Lookahead(view)
    if move.verb == "discard":
        return _reason_to_discard(view, ahead, move)
    hand = hand_of(view)
    valid = ahead.is_valid(hand)
    score = hands.lay_down_score(hands.value(hand), valid)
    if move == TAKE:
        return _reason_to_take(view, ahead, passed_up=score if valid else None)
    if move == DRAW:
        return _reason_to_wait(hand, ahead, score) if valid else _reason_to_draw(view, ahead)
    if valid:
        return f"wins the round with {score}{ahead.stakes.remark(score)}"
    return f"is not valid, so scores {score} and puts the player out"


def _reason_to_wait(hand: list[int], ahead: Lookahead, passed_up: int) -> str:
    best = sorted(ahead.odds.chances, key=lambda card: -ahead.best([*hand, card]))[:3]
    wanted = series(map(hands.unsigned, best), "or")
    goal = f"the {ahead.stakes.need} needed" if ahead.stakes.falls_short(passed_up) else "more"
    return f"passes up {passed_up} to build toward {goal}, waiting for {wanted}"


def _reason_to_draw(view: View, ahead: Lookahead) -> str:
    live = sum(_outs(view, ahead.odds, hand_of(view)).values())
    if not live:
        return "may bring the hand nearer, though no one card makes it valid yet"
    return f"makes the hand valid with {live} of the {ahead.odds.unseen.total()} unseen cards"


def _reason_to_take(view: View, ahead: Lookahead, passed_up: int | None) -> str:
    top = view.table["discards"][-1]
    cards = [*view.hand, top]
    six = [SIGNED[card] for card in cards]
    keeps = hands.keeps(six)
    worths = list(map(ahead.kept, keeps, six))
    thrown = worths.index(max(worths))
    if six[thrown] == SIGNED[top]:
        return f"brings {top}, of no use to the hand"
    swap = f"swaps {cards[thrown]} for {top} and {_prospects(view, ahead, keeps[thrown])}"
    return swap if passed_up is None else f"passes up {passed_up}, {swap}"


def _reason_to_discard(view: View, ahead: Lookahead, move: Move) -> str:
    keep, card = _after(view, move)
    prospects = _prospects(view, ahead, keep)
    if not ahead.odds.rivals or ahead.is_valid(keep):
        return prospects
    return f"{prospects}, and is {ahead.odds.feeds(card):.0%} likely to help the next player"


def _prospects(view: View, ahead: Lookahead, keep: list[int]) -> str:
    value = hands.value(keep)
    score = hands.lay_down_score(value, valid=True)
    need = f" ({ahead.stakes.need} are needed)" if ahead.stakes.falls_short(score) else ""
    if ahead.is_valid(keep):
        return f"leaves a valid hand, for {score} next turn{need}"
    live = sum(_outs(view, ahead.odds, keep).values())
    return f"leaves a value of {value}{need} and {count(live, 'way')} to a valid hand"


COACH = Coach("points", 40.0, values, reason, outs, step=5)


BOTS = Bots(greedy, random, coach=COACH)
