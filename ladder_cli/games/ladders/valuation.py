"""What a Ladders position is worth: each side's odds of two runs, from the cards seen so far.

Values are points gained on the opponent, until the standings matter. Only exactly rounded float
operations are used, so that every machine picks the same move.
"""

from math import sqrt
from typing import NamedTuple

from ladder_cli.cards.deck import SUITS, Card
from ladder_cli.engine.coach import Estimate, Stakes, UsualPoints
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import ACE, ALL_IN_RUNS, HAND_SIZE, STRAY, SUIT, VALUE
from ladder_cli.games.ladders.knowledge import Knowledge
from ladder_cli.games.ladders.run_odds import Ways, suit_ways, two_run_odds
from ladder_cli.games.ladders.view import View

# The hope of getting a card, by where it lies.
IN_DECK = 0.04
THIN_DECK = 12  # below so many cards, the hope of drawing one shrinks with the deck
ON_TOP = 0.2
BURIED = 0.3  # of the hope for the card above it
DUG = 0.75  # the same once the deck is gone, when everyone digs
RIVAL_DIGS = 0.25  # of our hope for a buried card, the share that the opponent has
LOST = 0.004  # in the other hand
OFFERED = 0.28  # on top as the opponent's turn begins
PASSED_OVER = 0.07  # on top, but the opponent has thrown or ignored it

RIVAL_START = 0.6  # a chosen hand beats the random one that the odds assume, more each turn
RIVAL_GROWTH = 0.2
USUAL = UsualPoints(winner=Estimate(13, 6), loser=Estimate(-10, 6), most=ALL_IN_RUNS)
ENDINGS = (5, 8, 10, 12, 13, 14, 14, 20)  # a fair sample of what a round is ended with
STRAYS_KEPT = 0.5  # the share of today's strays that will still be there at the end
SURVIVES = 0.92  # the chance that the opponent does not end the round on their next turn
REPEAT = 0.1  # for each time a card was dropped on the same stack before, so that loops break
COVERED = 0.3  # the chance that the opponent buries or takes a given top card
REACH = 0.2  # the chance that a hand which must end high gets the card for it in time
CANNOT_END = -1000.0  # the worth of laying down cards that do not end the round
WAITS = 4  # draws that a complete hand looks ahead
# Two careful players could block each other for ever, so a long round is played for speed.
PATIENCE = 12  # turns of each
FADE = 8  # further turns, over which the opponent's odds fade to RIVAL_LATE whatever is dropped
RIVAL_LATE = 0.2
DAWDLE = 0.1  # for each further turn, the cost of not ending, and again of taking and not drawing
COURTESY = 0.1  # and that of covering the stack in which the opponent is digging


class Valuation:
    """Values the hands that the player of a view could hold after this turn."""

    def __init__(self, view: View) -> None:
        self.rules = view.rules
        self.stacks = view.table["stacks"]
        self.deck = view.table["deck"]
        self.knowledge = Knowledge(view)
        self.turns_late = max(0, self.knowledge.rival_turns - PATIENCE)
        self.stakes = Stakes(view.player or "", view.totals, view.round, view.rules, USUAL)
        self.win_by_score = [self._worth_of_winning(score) for score in range(ALL_IN_RUNS + 1)]
        self.loss_by_strays = [self._worth_of_losing(strays) for strays in range(HAND_SIZE + 1)]
        self.usual_win = self._usual_win()
        # What breaks a loop must stay small beside what is at stake.
        at_stake = self.usual_win - self.loss_by_strays[0]
        usually_at_stake = 2 * USUAL.winner.mean - USUAL.loser.mean
        self.scale = at_stake / usually_at_stake
        self._waits: dict[frozenset[Card], float] = {}

    def _worth_of_winning(self, score: int) -> float:
        return self.stakes.won(score, score - USUAL.loser.mean)

    def _worth_of_losing(self, strays: int) -> float:
        points = STRAY * STRAYS_KEPT * strays
        return self.stakes.lost(round(points), points - USUAL.winner.mean)

    def _usual_win(self) -> float:
        """Return the worth of completing the hand first, whatever it then ends the round with."""
        total = 0.0
        for score in ENDINGS:
            if self.stakes.falls_short(score):
                total += (
                    REACH * self.win_by_score[self.stakes.need]
                    + (1 - REACH) * self.loss_by_strays[0]
                )
            else:
                total += self.win_by_score[score]
        return total / len(ENDINGS)

    def laying_down(self, seven: list[Card]) -> float:
        """Return the worth of ending the round with these cards."""
        score = hands.ending_score(seven, self.rules)
        return CANNOT_END if score is None else self.win_by_score[score]

    def waiting(self, six: list[Card]) -> float:
        """Return the worth of drawing to a complete hand, and again if the card is too low."""
        key = frozenset(six)
        if key not in self._waits:
            self._waits[key] = self._best_wait(six)
        return self._waits[key]

    def _best_wait(self, six: list[Card]) -> float:
        worth = self.loss_by_strays[0]
        if not self.deck:
            return worth
        endings = [self.laying_down([*six, card]) for card in self.knowledge.unseen]
        for _ in range(min(self.deck, WAITS)):  # from the last draw back to the first
            drawing_again = SURVIVES * worth + (1 - SURVIVES) * self.loss_by_strays[0]
            worth = 0.0
            for ending in endings:
                worth += max(ending, drawing_again) / len(endings)
        return worth

    def taking(self, hand: list[Card], stack_index: int) -> float:
        """Return the worth of taking from a stack, counted from 0, and then doing what is best."""
        seven = [*hand, self.stacks[stack_index][-1]]
        delay = DAWDLE * self.turns_late * self.scale
        best = self.laying_down(seven)
        for drop in self.drops(taken=stack_index):
            best = max(best, drop.best_worth(seven) - delay)
        return best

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

    def drops(self, taken: int | None = None) -> "list[DropOnStack]":
        """Return a drop on each stack, after the top of stack `taken` has gone."""
        stacks = list(self.stacks)
        if taken is not None:
            stacks[taken] = stacks[taken][:-1]
        return [DropOnStack(self, stacks, covered) for covered in range(len(stacks))]


class _SuitOutlook(NamedTuple):
    """How one suit stands after a drop."""

    own_ways: Ways
    rival_ways: Ways
    strays: int
    all_in_runs: bool


class DropOnStack:
    """Values dropping any card on one stack, by each side's hope of every card afterwards."""

    def __init__(self, valuation: Valuation, stacks: list[list[Card]], covered: int) -> None:
        self._valuation = valuation
        self._knowledge = valuation.knowledge
        self._covered = covered
        self._other_tops = [stack[-1] for at, stack in enumerate(stacks) if stack and at != covered]
        self._own_hopes = [[LOST] * (ACE + 1) for _ in SUITS]  # by suit, then by value
        self._rival_hopes = [[LOST] * (ACE + 1) for _ in SUITS]
        self._suits: dict[tuple[int, int, Card | None], _SuitOutlook] = {}
        self._set_hopes_off_table()
        for at, stack in enumerate(stacks):
            self._set_hopes_in_stack(stack, is_covered=at == covered)

    def best_worth(self, seven: list[Card]) -> float:
        """Return the worth of dropping whichever of seven cards is best."""
        return max([self.worth(seven, card) for card in seven])

    def worth(self, seven: list[Card], dropped: Card) -> float:
        """Return the worth of dropping one of seven cards."""
        masks = hands.suit_masks(seven)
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
                outlook = self._suit_outlook(*key)
                self._suits[key] = outlook
            own_ways.append(outlook.own_ways)
            rival_ways.append(outlook.rival_ways)
            strays += outlook.strays
            is_complete &= outlook.all_in_runs
        if is_complete:
            worth = self._worth_when_complete(hands.without(seven, dropped), dropped)
        else:
            chance = self._chance_of_winning(own_ways, rival_ways)
            worth = (
                chance * self._valuation.usual_win
                + (1 - chance) * self._valuation.loss_by_strays[strays]
            )
        return worth - self._loop_cost(dropped)

    def _chance_of_winning(self, own_ways: list[Ways], rival_ways: list[Ways]) -> float:
        own = sqrt(two_run_odds(own_ways))
        rival_edge = RIVAL_START + RIVAL_GROWTH * self._knowledge.rival_turns
        rival = sqrt(two_run_odds(rival_ways) * rival_edge)
        fade = min(1.0, self._valuation.turns_late / FADE)
        return SURVIVES * SURVIVES * own / (own + (1 - fade) * rival + fade * RIVAL_LATE)

    def _worth_when_complete(self, six: list[Card], dropped: Card) -> float:
        """Return the worth of a hand that ends the round next turn, with the best card in sight."""
        valuation = self._valuation
        worth = valuation.waiting(six)
        endings = [valuation.laying_down([*six, top]) for top in (*self._other_tops, dropped)]
        for ending in sorted(endings):
            worth = max(worth, (1 - COVERED) * ending + COVERED * worth)
        return SURVIVES * worth + (1 - SURVIVES) * valuation.loss_by_strays[0]

    def _loop_cost(self, dropped: Card) -> float:
        """Return the small cost that keeps two careful players from going round for ever."""
        each_turn = DAWDLE
        if self._covered == self._knowledge.rival_digs_in:
            each_turn += COURTESY
        repeats = self._knowledge.own_drops.get((dropped, self._covered), 0)
        return self._valuation.scale * (self._valuation.turns_late * each_turn + REPEAT * repeats)

    def _suit_outlook(self, suit: int, mask: int, dropped: Card | None) -> _SuitOutlook:
        """Return how a suit stands, with `mask` held. `dropped` is given if it is of this suit."""
        ace = self._valuation.rules["ace"]
        own = [1.0 if mask >> at & 1 else hope for at, hope in enumerate(self._own_hopes[suit])]
        rival = self._rival_hopes[suit].copy()
        if dropped:
            own[VALUE[dropped]] = IN_DECK
            rival[VALUE[dropped]] = self._hope_when_offered(dropped)
        grouping = hands.group_suit(suit, mask, ace, self._valuation.rules["gaps"])
        return _SuitOutlook(
            suit_ways(own, ace), suit_ways(rival, ace), len(grouping.strays), grouping.all_in_runs
        )

    def _set_hopes_off_table(self) -> None:
        unseen = self._knowledge.unseen
        rival_holds = self._knowledge.rival_holds
        held_chance = min(1.0, (HAND_SIZE - len(rival_holds)) / max(1, len(unseen)))
        draw_chance = max(LOST, IN_DECK * min(1.0, self._valuation.deck / THIN_DECK))
        for card in unseen:
            self._set_hopes(card, draw_chance, held_chance + (1 - held_chance) * draw_chance)
        for card in rival_holds:
            self._set_hopes(card, LOST, 1.0)

    def _set_hopes_in_stack(self, stack: list[Card], *, is_covered: bool) -> None:
        hope = ON_TOP
        for depth, card in enumerate(reversed(stack)):
            if depth == 0 and not is_covered:
                self._set_hopes(card, hope, self._hope_when_offered(card))
            else:
                hope *= BURIED if self._valuation.deck else DUG
                self._set_hopes(card, max(LOST, hope), max(LOST, hope * RIVAL_DIGS))

    def _set_hopes(self, card: Card, own: float, rival: float) -> None:
        self._own_hopes[SUIT[card]][VALUE[card]] = own
        self._rival_hopes[SUIT[card]][VALUE[card]] = rival

    def _hope_when_offered(self, card: Card) -> float:
        """Return the opponent's hope of a card that lies on top as their turn begins."""
        return PASSED_OVER if card in self._knowledge.rival_spurned else OFFERED
