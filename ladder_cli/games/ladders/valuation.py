"""What a Ladders position is worth: each side's odds of two runs, from the cards seen so far.

Values are points gained on the opponent, until the standings matter. Only exactly rounded float
operations are used, so that every machine picks the same move.
"""

from collections import Counter
from math import sqrt

from ladder_cli.deck import DECK, SUITS, Card
from ladder_cli.engine.stakes import Estimate, Stakes, UsualPoints
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import ACE, ALL_IN_RUNS, HAND_SIZE, STRAY, SUIT, VALUE
from ladder_cli.games.ladders.run_odds import Ways, suit_ways, two_run_odds
from ladder_cli.games.ladders.view import View

# The hope of getting a card, by where it lies.
IN_DECK = 0.04
ON_TOP = 0.2
BURIED = 0.3  # of the hope for the card above it
DUG = 0.75  # the same once the deck is gone, when everyone digs
LOST = 0.004  # in the other hand
OFFERED = 0.28  # on top as the opponent's turn begins
PASSED_OVER = 0.07  # on top, but the opponent has thrown or ignored it

RIVAL_START = 0.6  # a chosen hand beats the random one that the odds assume, more each turn
RIVAL_GROWTH = 0.2
USUAL = UsualPoints(winner=Estimate(13, 6), loser=Estimate(-10, 6), most=ALL_IN_RUNS)
ENDINGS = (5, 8, 10, 12, 13, 14, 14, 20)  # a fair sample of what a round is ended with
STRAYS_KEPT = 0.5  # the share of today's strays that will still be there at the end
SURVIVES = 0.92  # that the opponent does not end the round on their next turn
REPEAT = 0.1  # for each time a card was dropped on the same stack before, so that loops break
COVERED = 0.3  # that the opponent buries or takes a given top card
REACH = 0.2  # that a hand which must end high gets the card for it in time
WAITS = 4  # draws that a complete hand looks ahead
# Two careful players could block each other for ever, so a long round is played for speed.
PATIENCE = 12  # turns of each
FADE = 8  # further turns, over which the opponent's odds fade to RIVAL_LATE whatever is dropped
RIVAL_LATE = 0.2
DAWDLE = 0.1  # for each further turn, the cost of not ending, and again of taking and not drawing
COURTESY = 0.1  # and that of covering the stack in which the opponent is digging


class Valuation:
    """One player's knowledge at one moment."""

    def __init__(self, view: View) -> None:
        self.rules = view.rules
        self.stacks: list[list[Card]] = view.table["stacks"]
        self.deck: int = view.table["deck"]
        self.known: list[Card] = []  # in the opponent's hand
        self.unwanted: set[Card] = set()
        self.drops: Counter[tuple[Card, int]] = Counter()  # this player's, by card and stack
        self.turns = 0
        self.dug: int | None = None  # the stack from which the opponent last took
        self._follow(view)
        self.late = max(0, self.turns - PATIENCE)
        seen = {*view.hand, *self.known, *(card for stack in self.stacks for card in stack)}
        seen.update(view.table.get("gone", ()))  # typed from a table, with no place given
        self.unseen = [card for card in DECK if card not in seen]
        self.stakes = stakes = Stakes(view.player or "", view.totals, view.round, view.rules, USUAL)
        self.won = [stakes.won(n, n - USUAL.loser.mean) for n in range(ALL_IN_RUNS + 1)]
        kept = [STRAY * STRAYS_KEPT * strays for strays in range(HAND_SIZE + 1)]
        self.lost = [stakes.lost(round(points), points - USUAL.winner.mean) for points in kept]
        self._waits: dict[frozenset[Card], float] = {}
        self.win = 0.0
        for score in ENDINGS:
            worth = self.won[score]
            if stakes.falls_short(score):
                worth = REACH * self.won[stakes.need] + (1 - REACH) * self.lost[0]
            self.win += worth
        self.win /= len(ENDINGS)
        # What breaks a loop must stay small beside what is at stake.
        self.scale = (self.win - self.lost[0]) / (2 * USUAL.winner.mean - USUAL.loser.mean)

    def _follow(self, view: View) -> None:
        tops: dict[int, Card] = {}
        for _, player, action, card, _, details in view.events:
            if player != view.player:
                if action == "draw":
                    self.unwanted.update(tops.values())
                elif action == "take" and card:
                    self.known.append(card)
                    self.dug = details["stack"] - 1 if details else None
                elif action == "drop" and card:
                    self.turns += 1
                    self.unwanted.add(card)
                    self.known = hands.without(self.known, card)
            if details and card and action == "drop":
                tops[details["stack"]] = card
                self.drops[card, details["stack"] - 1] += player == view.player
            elif details and action == "take":
                tops.pop(details["stack"], None)

    def ended(self, seven: list[Card]) -> float:
        score = hands.ending_score(seven, self.rules)
        return -1000.0 if score is None else self.won[score]

    def waiting(self, six: list[Card]) -> float:
        """Drawing to a complete hand, and drawing again after a card that is too low."""
        if (key := frozenset(six)) not in self._waits:
            endings = [self.ended([*six, card]) for card in self.unseen] if self.deck else []
            worth = self.lost[0]
            for _ in range(min(self.deck, WAITS)):
                again, worth = SURVIVES * worth + (1 - SURVIVES) * self.lost[0], 0.0
                for ending in endings:
                    worth += max(ending, again) / len(endings)
            self._waits[key] = worth
        return self._waits[key]

    def picked_up(
        self, seven: list[Card], layouts: "list[StacksAfterDrop]", *, taken: bool = False
    ) -> float:
        cost = DAWDLE * self.late * self.scale * taken
        drops = (layout.after(seven, card) - cost for layout in layouts for card in seven)
        return max(self.ended(seven), *drops)

    def layouts(self, taken: int | None = None) -> "list[StacksAfterDrop]":
        stacks = [stack[:-1] if at == taken else stack for at, stack in enumerate(self.stacks)]
        return [StacksAfterDrop(self, stacks, at) for at in range(len(stacks))]

    def drawn(self, hand: list[Card]) -> float:
        # The best stack to cover hardly depends on the card drawn, so it is chosen once.
        sample = self.unseen[0]
        layout = max(self.layouts(), key=lambda each: each.after([*hand, sample], sample))
        total = 0.0
        for card in self.unseen:
            total += self.picked_up([*hand, card], [layout])
        return total / len(self.unseen)


class StacksAfterDrop:
    """The stacks as they will lie once some card is dropped on one of them."""

    def __init__(self, valuation: Valuation, stacks: list[list[Card]], covered: int) -> None:
        self.valuation, self.covered = valuation, covered
        self.tops = [stack[-1] for at, stack in enumerate(stacks) if stack and at != covered]
        self.mine = [[LOST] * (ACE + 1) for _ in SUITS]
        self.theirs = [[LOST] * (ACE + 1) for _ in SUITS]
        self._suits: dict[tuple[int, int, int], tuple[Ways, Ways, int, bool]] = {}

        held = min(1.0, (HAND_SIZE - len(valuation.known)) / max(1, len(valuation.unseen)))
        drawn = max(LOST, IN_DECK * min(1.0, valuation.deck / 12))
        for card in valuation.unseen:
            self._hope(card, drawn, held + (1 - held) * drawn)
        for card in valuation.known:
            self._hope(card, LOST, 1.0)
        for at, stack in enumerate(stacks):
            hope = ON_TOP
            for depth, card in enumerate(reversed(stack), start=at == covered):
                hope *= (BURIED if valuation.deck else DUG) if depth else 1.0
                self._hope(
                    card, max(LOST, hope), max(LOST, hope / 4) if depth else self._offer(card)
                )

    def _hope(self, card: Card, mine: float, theirs: float) -> None:
        self.mine[SUIT[card]][VALUE[card]] = mine
        self.theirs[SUIT[card]][VALUE[card]] = theirs

    def _offer(self, card: Card) -> float:
        return PASSED_OVER if card in self.valuation.unwanted else OFFERED

    def _suit(self, suit: int, mask: int, dropped: Card | None) -> tuple[Ways, Ways, int, bool]:
        """In one suit: both sides' ways, this player's strays, and whether all are in runs."""
        key = (suit, mask, VALUE[dropped] if dropped else 0)
        if key not in self._suits:
            rules = self.valuation.rules
            mine = [1.0 if mask >> at & 1 else hope for at, hope in enumerate(self.mine[suit])]
            theirs = self.theirs[suit].copy()
            if dropped:
                mine[VALUE[dropped]], theirs[VALUE[dropped]] = IN_DECK, self._offer(dropped)
            parts = hands.group_suit(suit, mask, rules["ace"], rules["gaps"])
            ways = suit_ways(mine, rules["ace"]), suit_ways(theirs, rules["ace"])
            self._suits[key] = (*ways, len(parts.strays), parts.all_in_runs)
        return self._suits[key]

    def after(self, seven: list[Card], dropped: Card) -> float:
        masks = hands.suit_masks(seven)
        masks[SUIT[dropped]] ^= 1 << VALUE[dropped]
        mine, theirs, strays, in_runs = zip(
            *[
                self._suit(suit, mask, dropped if suit == SUIT[dropped] else None)
                for suit, mask in enumerate(masks)
            ],
            strict=True,
        )
        valuation = self.valuation
        nudge = valuation.late * (DAWDLE + COURTESY * (self.covered == valuation.dug))
        nudge = valuation.scale * (nudge + REPEAT * valuation.drops[dropped, self.covered])
        if all(in_runs):
            return self._complete(hands.without(seven, dropped), dropped) - nudge
        own = sqrt(two_run_odds(mine))
        rival = sqrt(two_run_odds(theirs) * (RIVAL_START + RIVAL_GROWTH * valuation.turns))
        fade = min(1.0, valuation.late / FADE)
        wins = SURVIVES * SURVIVES * own / (own + (1 - fade) * rival + fade * RIVAL_LATE)
        return wins * valuation.win + (1 - wins) * valuation.lost[int(sum(strays))] - nudge

    def _complete(self, six: list[Card], dropped: Card) -> float:
        """A complete hand ends the round next turn, with the best card still in sight."""
        valuation = self.valuation
        ending = valuation.waiting(six)
        for top in sorted(valuation.ended([*six, top]) for top in (*self.tops, dropped)):
            ending = max(ending, (1 - COVERED) * top + COVERED * ending)
        return SURVIVES * ending + (1 - SURVIVES) * valuation.lost[0]
