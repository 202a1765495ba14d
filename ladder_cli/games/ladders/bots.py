"""The bots of Ladders, and the coach behind its expert, hints and reviews.

A hand's promise is its odds of two runs: every way to two runs of three, each weighed by the hope
of getting the cards that it lacks. `greedy` has the same hope of every card. The coach has
`_Knowledge` of where cards lie, and its `_Valuation` sets each side's odds against the other's.
Values are points gained on the opponent, until the standings matter.

Only exactly rounded float operations are used, so that every machine picks the same move.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import sqrt
from typing import NamedTuple

from ladder_cli.cards.deck import DECK, SUITS, Card
from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.coach import Bots, Coach, Estimate, Outs, Stakes, UsualPoints
from ladder_cli.games.ladders.rules import (
    ACE,
    ALL_IN_RUNS,
    HAND_SIZE,
    STRAY,
    SUIT,
    VALUE,
    Rules,
    all_in_runs,
    best_leftover,
    ending_score,
    group,
    group_suit,
    is_valid,
    suit_masks,
    without,
)
from ladder_cli.games.ladders.state import DRAW, LAY_DOWN, STACKS, Move, View, takes_by_top
from ladder_cli.words import count, series

_HOPE = 0.125  # a beginner counts no cards, so every missing card is as likely as any other
_CLEAR_GAIN = 1.5  # how many times better a card must make the odds, to be worth taking
_AVERAGE_CARD = 8  # what a draw is likely to score for a complete hand

# The coach's hope of getting a card, by where it lies.
_IN_DECK = 0.04
_THIN_DECK = 12  # below so many cards, the hope of drawing one shrinks with the deck
_ON_TOP = 0.2
_BURIED = 0.3  # of the hope for the card above it
_DUG = 0.75  # the same once the deck is gone, when everyone digs
_RIVAL_DIGS = 0.25  # of our hope for a buried card, the share that the opponent has
_LOST = 0.004  # in the other hand
_OFFERED = 0.28  # on top as the opponent's turn begins
_PASSED_OVER = 0.07  # on top, but the opponent has thrown or ignored it

_RIVAL_START = 0.6  # a chosen hand beats the random one that the odds assume, more each turn
_RIVAL_GROWTH = 0.2
_USUAL = UsualPoints(winner=Estimate(13, 6), loser=Estimate(-10, 6), most=ALL_IN_RUNS)
_ENDINGS = (5, 8, 10, 12, 13, 14, 14, 20)  # a fair sample of what a round is ended with
_STRAYS_KEPT = 0.5  # the share of today's strays that will still be there at the end
_SURVIVES = 0.92  # the chance that the opponent does not end the round on their next turn
_REPEAT = 0.1  # for each time a card was dropped on the same stack before, so that loops break
_COVERED = 0.3  # the chance that the opponent buries or takes a given top card
_REACH = 0.2  # the chance that a hand which must end high gets the card for it in time
_CANNOT_END = -1000.0  # the worth of laying down cards that do not end the round
_WAITS = 4  # draws that a complete hand looks ahead

# Two careful players could block each other for ever, so a long round is played for speed.
_PATIENCE = 12  # turns of each
_FADE = 8  # further turns, over which the opponent's odds fade to _RIVAL_LATE whatever is dropped
_RIVAL_LATE = 0.2
_DAWDLE = 0.1  # for each further turn, the cost of not ending, and again of taking and not drawing
_COURTESY = 0.1  # and that of covering the stack in which the opponent is digging

# Of the runs from 2 3 4 to Q K A, those that share no card with A 2 3: 4 5 6 to J Q K.
_CLEAR_OF_LOW_ACE = frozenset(range(2, 10))

_Ways = tuple[float, float]  # within one suit: to one run, and to two


def random(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Make any legal move, but end the round whenever that is possible."""
    return LAY_DOWN if LAY_DOWN in legal else chance.choice(legal)


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Play as a beginner: end the round, take what clearly helps, drop the least useful."""
    if LAY_DOWN in legal:
        return LAY_DOWN
    if len(view.hand) <= HAND_SIZE:
        return _pick_up(view, legal, chance)
    # Putting a card back where it came from would never uncover anything.
    details = view.events[-1].details or {}
    others = [number for number in STACKS if number != details.get("stack")]
    card = max(view.hand, key=lambda card: _strength(without(view.hand, card), view.rules))
    return Move("drop", card, chance.choice(others))


def values(view: View, legal: list[Move]) -> list[float]:
    valuation = _Valuation(view)
    hand = view.hand
    drops = valuation.drops() if len(hand) > HAND_SIZE else []

    def worth(move: Move) -> float:
        match move.verb:
            case "draw":
                return valuation.drawing(hand)
            case "take":
                return valuation.taking(hand, move.stack - 1)
            case "drop":
                return drops[move.stack - 1].worth(hand, move.card)
            case "lay-down":
                return valuation.laying_down(hand)

    return [worth(move) for move in legal]


def reason(view: View, move: Move) -> str:
    valuation = _Valuation(view)
    match move.verb:
        case "draw" if all_in_runs(view.hand, view.rules):
            return "ends the round with any card, for its value"
        case "draw":
            if live := len(_outs(view.hand, valuation)):
                unseen = len(valuation.knowledge.unseen)
                return f"completes the hand with {live} of the {unseen} unseen cards"
            return "may add to a run or a pair, though no one card completes the hand yet"
        case "take":
            return _reason_for_take(view.hand, move.stack - 1, valuation)
        case "drop":
            return _reason_for_drop(view.hand, move.card, move.stack - 1, valuation)
        case "lay-down":
            points = ending_score(view.hand, view.rules) or 0
            return f"ends the round with {points}{valuation.stakes.remark(points)}"


def outs(view: View) -> Outs | None:
    """Return the unseen cards that would complete the hand; None if it can end the round now."""
    valuation = _Valuation(view)
    six = view.hand
    condition = ""
    if len(view.hand) > HAND_SIZE:
        if is_valid(view.hand, view.rules):
            return None
        dropped = _best_drop(view.hand, valuation)
        six = without(view.hand, dropped)
        condition = f" after dropping {dropped}"
    goal = "put all seven in runs" if all_in_runs(six, view.rules) else "complete the hand"
    copies = dict.fromkeys(_outs(six, valuation), 1)
    return Outs(goal + condition, copies, len(valuation.knowledge.unseen))


def _pick_up(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    hand = view.hand
    rules = view.rules
    takes = takes_by_top(view.table["stacks"])

    endings = {top: ending_score([*hand, top], rules) or 0 for top in takes}
    best = max(takes, key=lambda top: endings[top])
    if endings[best]:
        is_draw_better = endings[best] < _AVERAGE_CARD and all_in_runs(hand, rules)
        return DRAW if is_draw_better and DRAW in legal else takes[best]

    strengths = {}
    for top in takes:
        seven = [*hand, top]
        strengths[top] = max(_strength(without(seven, card), rules) for card in seven)
    best = max(takes, key=lambda top: strengths[top])
    is_complete, odds = _strength(hand, rules)
    would_be_complete, new_odds = strengths[best]
    if (would_be_complete and not is_complete) or new_odds >= odds * _CLEAR_GAIN:
        return takes[best]
    return DRAW if DRAW in legal else chance.choice(legal)


def _strength(six: list[Card], rules: Rules) -> tuple[bool, float]:
    """Return whether a hand is complete, and its odds of two runs."""
    ways = [_beginners_ways(mask, rules["ace"]) for mask in suit_masks(six)]
    return all_in_runs(six, rules), _two_run_odds(ways)


@cache
def _beginners_ways(mask: int, ace: str) -> _Ways:
    weights = [1.0 if mask >> value & 1 else _HOPE for value in range(ACE + 1)]
    return _suit_ways(weights, ace)


def _suit_ways(weights: Sequence[float], ace: str) -> _Ways:
    """Return the weight of one suit's ways to a run of three, and to two that share no card.

    `weights[value]` is 1 for a card in hand, and for any other the hope of getting it.
    """
    runs = [weights[low] * weights[low + 1] * weights[low + 2] for low in range(2, ACE - 1)]
    low_ace = weights[ACE] * weights[2] * weights[3] if ace == "both" else 0.0  # the run A 2 3
    one = low_ace
    two = 0.0
    below = 0.0  # the runs that end below this one
    for at, run in enumerate(runs):
        one += run
        if at >= 3:
            below += runs[at - 3]
        two += run * (below + low_ace if at in _CLEAR_OF_LOW_ACE else below)
    return one, two


def _two_run_odds(suits: Iterable[_Ways]) -> float:
    """Return the weight of all the ways to two runs, in one suit or in two."""
    total = 0.0
    earlier = 0.0  # the ways to one run in the suits so far
    for one, two in suits:
        total += two + one * earlier
        earlier += one
    return total


class _Knowledge:
    """What one view tells of the opponent and the unseen cards. Stacks are counted from 0."""

    def __init__(self, view: View) -> None:
        self.rival_holds: list[Card] = []  # taken from a stack, and not dropped since
        self.rival_spurned: set[Card] = set()  # dropped, or left on top in favour of a draw
        self.rival_turns = 0
        self.rival_digs_in: int | None = None  # the stack from which they last took
        self.own_drops: Counter[tuple[Card, int]] = Counter()  # by card and stack
        self._follow(view)
        seen = {*view.hand, *self.rival_holds, *view.table.get("gone", ())}
        seen.update(*view.table["stacks"])
        self.unseen = [card for card in DECK if card not in seen]

    def _follow(self, view: View) -> None:
        dropped_tops: dict[int, Card] = {}
        for _, player, action, card, _, details in view.events:
            is_rival = player != view.player
            if action == "draw" and is_rival:
                self.rival_spurned.update(dropped_tops.values())
            if not card or not details:
                continue
            stack_index = details["stack"] - 1
            if action == "take":
                dropped_tops.pop(stack_index, None)
                if is_rival:
                    self.rival_holds.append(card)
                    self.rival_digs_in = stack_index
            elif action == "drop":
                dropped_tops[stack_index] = card
                if is_rival:
                    self.rival_turns += 1
                    self.rival_spurned.add(card)
                    self.rival_holds = without(self.rival_holds, card)
                else:
                    self.own_drops[card, stack_index] += 1


class _Valuation:
    """Values the hands that the player of a view could hold after this turn."""

    def __init__(self, view: View) -> None:
        self.rules = view.rules
        self.stacks = view.table["stacks"]
        self.deck = view.table["deck"]
        self.knowledge = _Knowledge(view)
        self.turns_late = max(0, self.knowledge.rival_turns - _PATIENCE)
        self.stakes = Stakes(view.player or "", view.totals, view.round, view.rules, _USUAL)
        self.win_by_score = [
            self.stakes.won(score, score - _USUAL.loser.mean) for score in range(ALL_IN_RUNS + 1)
        ]
        self.loss_by_strays = []
        for strays in range(HAND_SIZE + 1):
            points = STRAY * _STRAYS_KEPT * strays
            self.loss_by_strays.append(self.stakes.lost(round(points), points - _USUAL.winner.mean))
        self.loss = self.loss_by_strays[0]  # with a complete hand
        self.usual_win = self._usual_win()
        # What breaks a loop must stay small beside what is at stake.
        at_stake = self.usual_win - self.loss
        usually_at_stake = 2 * _USUAL.winner.mean - _USUAL.loser.mean
        self.scale = at_stake / usually_at_stake
        self._waits: dict[frozenset[Card], float] = {}

    def laying_down(self, seven: list[Card]) -> float:
        score = ending_score(seven, self.rules)
        return _CANNOT_END if score is None else self.win_by_score[score]

    def waiting(self, six: list[Card]) -> float:
        """Return the worth of drawing to a complete hand, and again if the card is too low."""
        key = frozenset(six)
        if key in self._waits:
            return self._waits[key]
        worth = self.loss
        if not self.deck:
            return worth
        endings = [self.laying_down([*six, card]) for card in self.knowledge.unseen]
        for _ in range(min(self.deck, _WAITS)):  # from the last draw back to the first
            drawing_again = _SURVIVES * worth + (1 - _SURVIVES) * self.loss
            worth = 0.0
            for ending in endings:
                worth += max(ending, drawing_again) / len(endings)
        self._waits[key] = worth
        return worth

    def taking(self, hand: list[Card], stack_index: int) -> float:
        """Return the worth of taking from a stack, counted from 0, and then doing what is best."""
        seven = [*hand, self.stacks[stack_index][-1]]
        delay = _DAWDLE * self.turns_late * self.scale
        dropping = max(drop.best_worth(seven) for drop in self.drops(taken=stack_index))
        return max(self.laying_down(seven), dropping - delay)

    def drawing(self, hand: list[Card]) -> float:
        """Return the worth of drawing, and then doing what is best, over all the unseen cards."""
        unseen = self.knowledge.unseen
        # The best stack to cover hardly depends on the card drawn, so it is chosen once.
        sample = unseen[0]
        drop = max(self.drops(), key=lambda each: each.worth([*hand, sample], sample))
        total = 0.0
        for card in unseen:
            seven = [*hand, card]
            total += max(self.laying_down(seven), drop.best_worth(seven))
        return total / len(unseen)

    def drops(self, taken: int | None = None) -> "list[_DropOnStack]":
        """Return a drop on each stack, after the top of stack `taken` has gone."""
        stacks = list(self.stacks)
        if taken is not None:
            stacks[taken] = stacks[taken][:-1]
        return [_DropOnStack(self, stacks, covered) for covered in range(len(stacks))]

    def _usual_win(self) -> float:
        """Return the worth of completing the hand first, whatever it then ends the round with."""
        total = 0.0
        for score in _ENDINGS:
            worth = self.win_by_score[score]
            if self.stakes.falls_short(score):
                worth = _REACH * self.win_by_score[self.stakes.need] + (1 - _REACH) * self.loss
            total += worth
        return total / len(_ENDINGS)


class _SuitOutlook(NamedTuple):
    """How one suit stands after a drop."""

    own_ways: _Ways
    rival_ways: _Ways
    strays: int
    all_in_runs: bool


class _DropOnStack:
    """Values dropping any card on one stack, by each side's hope of every card afterwards."""

    def __init__(self, valuation: _Valuation, stacks: list[list[Card]], covered: int) -> None:
        self._valuation = valuation
        self._knowledge = valuation.knowledge
        self._covered = covered
        self._other_tops = [stack[-1] for at, stack in enumerate(stacks) if stack and at != covered]
        self._own_hopes = [[_LOST] * (ACE + 1) for _ in SUITS]  # by suit, then by value
        self._rival_hopes = [[_LOST] * (ACE + 1) for _ in SUITS]
        self._suits: dict[tuple[int, int, Card | None], _SuitOutlook] = {}
        self._set_hopes_off_table()
        for at, stack in enumerate(stacks):
            self._set_hopes_in_stack(stack, is_covered=at == covered)

    def best_worth(self, seven: list[Card]) -> float:
        return max([self.worth(seven, card) for card in seven])

    def worth(self, seven: list[Card], dropped: Card) -> float:
        masks = suit_masks(seven)
        dropped_suit = SUIT[dropped]
        masks[dropped_suit] ^= 1 << VALUE[dropped]
        own_ways = []
        rival_ways = []
        strays = 0
        is_complete = True
        for suit, mask in enumerate(masks):
            key = (suit, mask, dropped if suit == dropped_suit else None)
            outlook = self._suits.get(key)
            if outlook is None:
                outlook = self._suits[key] = self._suit_outlook(*key)
            own_ways.append(outlook.own_ways)
            rival_ways.append(outlook.rival_ways)
            strays += outlook.strays
            is_complete &= outlook.all_in_runs
        if is_complete:
            worth = self._worth_when_complete(without(seven, dropped), dropped)
        else:
            chance = self._chance_of_winning(own_ways, rival_ways)
            loss = self._valuation.loss_by_strays[strays]
            worth = chance * self._valuation.usual_win + (1 - chance) * loss
        return worth - self._loop_cost(dropped)

    def _chance_of_winning(self, own_ways: list[_Ways], rival_ways: list[_Ways]) -> float:
        own = sqrt(_two_run_odds(own_ways))
        rival_edge = _RIVAL_START + _RIVAL_GROWTH * self._knowledge.rival_turns
        rival = sqrt(_two_run_odds(rival_ways) * rival_edge)
        fade = min(1.0, self._valuation.turns_late / _FADE)
        return _SURVIVES * _SURVIVES * own / (own + (1 - fade) * rival + fade * _RIVAL_LATE)

    def _worth_when_complete(self, six: list[Card], dropped: Card) -> float:
        """Return the worth of a hand that ends the round next turn, with the best card in sight."""
        valuation = self._valuation
        worth = valuation.waiting(six)
        endings = [valuation.laying_down([*six, top]) for top in (*self._other_tops, dropped)]
        for ending in sorted(endings):
            worth = max(worth, (1 - _COVERED) * ending + _COVERED * worth)
        return _SURVIVES * worth + (1 - _SURVIVES) * valuation.loss

    def _loop_cost(self, dropped: Card) -> float:
        """Return the small cost that keeps two careful players from going round for ever."""
        each_turn = _DAWDLE
        if self._covered == self._knowledge.rival_digs_in:
            each_turn += _COURTESY
        repeats = self._knowledge.own_drops.get((dropped, self._covered), 0)
        return self._valuation.scale * (self._valuation.turns_late * each_turn + _REPEAT * repeats)

    def _suit_outlook(self, suit: int, mask: int, dropped: Card | None) -> _SuitOutlook:
        """Return how a suit stands, with `mask` held. `dropped` is given if it is of this suit."""
        ace = self._valuation.rules["ace"]
        own = [1.0 if mask >> at & 1 else hope for at, hope in enumerate(self._own_hopes[suit])]
        rival = self._rival_hopes[suit].copy()
        if dropped:
            own[VALUE[dropped]] = _IN_DECK
            rival[VALUE[dropped]] = self._hope_when_offered(dropped)
        grouping = group_suit(suit, mask, ace, self._valuation.rules["gaps"])
        return _SuitOutlook(
            _suit_ways(own, ace), _suit_ways(rival, ace), len(grouping.strays), grouping.all_in_runs
        )

    def _set_hopes_off_table(self) -> None:
        unseen = self._knowledge.unseen
        rival_holds = self._knowledge.rival_holds
        held_chance = min(1.0, (HAND_SIZE - len(rival_holds)) / max(1, len(unseen)))
        draw_chance = max(_LOST, _IN_DECK * min(1.0, self._valuation.deck / _THIN_DECK))
        for card in unseen:
            self._set_hopes(card, draw_chance, held_chance + (1 - held_chance) * draw_chance)
        for card in rival_holds:
            self._set_hopes(card, _LOST, 1.0)

    def _set_hopes_in_stack(self, stack: list[Card], *, is_covered: bool) -> None:
        hope = _ON_TOP
        for depth, card in enumerate(reversed(stack)):
            if depth == 0 and not is_covered:
                self._set_hopes(card, hope, self._hope_when_offered(card))
            else:
                hope *= _BURIED if self._valuation.deck else _DUG
                self._set_hopes(card, max(_LOST, hope), max(_LOST, hope * _RIVAL_DIGS))

    def _set_hopes(self, card: Card, own: float, rival: float) -> None:
        self._own_hopes[SUIT[card]][VALUE[card]] = own
        self._rival_hopes[SUIT[card]][VALUE[card]] = rival

    def _hope_when_offered(self, card: Card) -> float:
        """Return the opponent's hope of a card that lies on top as their turn begins."""
        return _PASSED_OVER if card in self._knowledge.rival_spurned else _OFFERED


def _best_drop(seven: list[Card], valuation: _Valuation, taken: int | None = None) -> Card:
    drops = valuation.drops(taken)
    return max(seven, key=lambda card: max(drop.worth(seven, card) for drop in drops))


def _outs(six: list[Card], valuation: _Valuation) -> list[Card]:
    """Return the unseen cards that complete a hand, or put all seven in runs if it is complete."""
    rules = valuation.rules
    unseen = valuation.knowledge.unseen
    if all_in_runs(six, rules):
        return [card for card in unseen if all_in_runs([*six, card], rules)]
    return [card for card in unseen if best_leftover([*six, card], rules)]


def _neighbours(card: Card, cards: list[Card]) -> list[Card]:
    """Return those of `cards` that are next to a card in its suit."""
    distances = (1, ACE - 2)  # the 2 and the ace count, in case the ace may be low
    same_suit = [other for other in cards if SUIT[other] == SUIT[card]]
    return [other for other in same_suit if abs(VALUE[other] - VALUE[card]) in distances]


def _reason_for_take(six: list[Card], stack_index: int, valuation: _Valuation) -> str:
    taken = valuation.stacks[stack_index][-1]
    seven = [*six, taken]
    score = ending_score(seven, valuation.rules)
    if score:
        return f"ends the round with {taken}, for {score}"
    dropped = _best_drop(seven, valuation, stack_index)
    if dropped == taken:
        return f"only digs into the stack, since {taken} is of no use to the hand"
    prospects = _prospects(without(seven, dropped), valuation)
    return f"swaps {dropped} for {taken} and {prospects}"


def _reason_for_drop(
    seven: list[Card], dropped: Card, stack_index: int, valuation: _Valuation
) -> str:
    six = without(seven, dropped)
    passed_up = ending_score(seven, valuation.rules)
    if passed_up and all_in_runs(six, valuation.rules):
        remarks = [f"passes up {passed_up} to wait for {_awaited(six, passed_up, valuation)}"]
    else:
        remarks = [_prospects(six, valuation)]
    beside = _neighbours(dropped, valuation.knowledge.rival_holds)
    if beside:
        remarks.append(f"gives up a card next to the opponent's {series(beside)}")
    if valuation.stacks[stack_index]:
        buried = valuation.stacks[stack_index][-1]
        aside = ", a useful card" if _neighbours(buried, six) else ""
        remarks.append(f"buries {buried}{aside}")
    return ", and ".join(remarks)


def _awaited(six: list[Card], passed_up: int, valuation: _Valuation) -> str:
    """Return the cards that would score more than a complete hand passes up, in words."""
    wanted = []
    tops = [stack[-1] for stack in valuation.stacks if stack]
    in_reach = [*tops, *valuation.knowledge.unseen]
    extending = [card for card in in_reach if all_in_runs([*six, card], valuation.rules)]
    if extending and passed_up < ALL_IN_RUNS:
        wanted.append(f"{series(extending, 'or')}, for {ALL_IN_RUNS}")
    stakes = valuation.stakes
    least = stakes.need if stakes.falls_short(passed_up) else passed_up + 1
    if least <= ACE:
        wanted.append(f"any card worth {least} or more")
    return ", or ".join(wanted) or "nothing better"


def _prospects(six: list[Card], valuation: _Valuation) -> str:
    """Return what it does to keep these cards, such as "leaves 1 run and 3 strays"."""
    grouping = group(six, valuation.rules)
    if grouping.all_in_runs:
        return "completes the hand"
    by_name = {"run": grouping.runs, "pair": grouping.pairs, "stray": grouping.strays}
    parts = [count(len(part), name) for name, part in by_name.items() if part]
    if live := len(_outs(six, valuation)):
        parts.append(f"{count(live, 'way')} to complete the hand")
    return f"leaves {series(parts)}"


_COACH = Coach(unit="points", slip=2.5, values=values, reason=reason, outs=outs, step=0.5)
BOTS = Bots(greedy, random, _COACH)
