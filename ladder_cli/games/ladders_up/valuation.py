"""What a LaddersUp! position is worth to a player who ends their turn in it.

Values are counted in Personal Stack cards.
"""

from functools import lru_cache

from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import HAND_SIZE, RUNG, wilds_in
from ladder_cli.games.ladders_up.plays import STACK, Situation, without
from ladder_cli.games.ladders_up.routes import fewest_gaps, ways_to
from ladder_cli.games.ladders_up.view import View, next_player

WON = 20.0
STACK_CARD = 1.0
UNSEEN_TOP = 0.8  # the prospects of a card not yet turned up
# The first wild in hand, the second and so on. A hand that is full of them takes in nothing new.
WILDS_KEPT = (0.6, 0.48, 0.35, 0.05, 0.0)
LAST_WILD = 0.25  # extra for each wild near the end, since going out takes four plays in a turn
WILD_ON_TABLE = 0.025  # someone else may swap it out
FRESH_CARD = 0.08  # each card drawn next turn
TWIN = 0.15  # a second animal of one kind only takes up room
NEAR_CARD = 0.05  # in the endgame, an animal that a Ladder is about to need
READY = (0.7, 0.48, 0.3, 0.17, 0.09, 0.04, 0, 0, 0, 0, 0)  # by the gaps on the way to the top card
THREAT = (1.2, 0.75, 0.45, 0.27, 0.16, 0.09, 0, 0, 0, 0, 0)  # by the cards the next player lacks
OPENING = 0.18  # each different animal that a next player with no stack left could play
PATIENCE = 12  # turns without progress, over which fear of helping a rival and love of wilds fade

Hand = tuple[str, ...]


class Valuation:
    """Values the positions that the player of a view can reach in this turn.

    Throughout, `bonuses` counts the Unicorn+ bonus cards that will have been drawn, unseen as yet.
    """

    def __init__(self, view: View) -> None:
        stacks = view.table["stacks"]
        patience = max(0.0, min(1.0, 2 - _idle_turns(view) / PATIENCE))
        self.rules = view.rules
        self.rival = next_player(view)
        self.rival_top = stacks[self.rival]["top"]
        self.stack_size = stacks[view.player or ""]["size"]
        self.caution = patience / (len(view.players) - 1)  # how much it matters to help the rival
        self._wild_worths = _wild_worths(patience)
        self._hoarding = LAST_WILD * patience
        self._hand_worths: dict[tuple[Hand, int, int], float] = {}

    def after_discard(self, situation: Situation, card: str | None) -> float:
        """Return the worth of ending the turn with this discard; None is for an empty hand."""
        kept = situation.hand if card is None else without(situation.hand, card)
        if not kept and self.stack_left(situation) == 0:
            return self._table_worth(situation) + WON
        return self._table_worth(situation) + self._best_kept(situation, [kept], 0)

    def after_best_discard(self, situation: Situation, bonuses: int) -> float:
        """Return the worth of ending the turn with whichever discard is best."""
        if len(situation.hand) + bonuses <= 1 and self.stack_left(situation) == 0:
            return WON
        hands = _hands_after_discard(situation.hand)
        return self._table_worth(situation) + self._best_kept(situation, hands, bonuses)

    def stack_left(self, situation: Situation) -> int:
        """Return the size of the Personal Stack, which is one less once its top is played."""
        if situation.top is None and self.stack_size:
            return self.stack_size - 1
        return self.stack_size

    def gaps(self, situation: Situation) -> int | None:
        """Return how many wilds it takes to reach the stack's top card, if that is an animal."""
        player, hand, top, ladders = situation
        if top is None or top not in RUNG:
            return None
        return fewest_gaps(ways_to(top, player, ladders, self.rules), hand)

    def rival_lacks(self, ladders: tuple[Ladder, ...]) -> int | None:
        """Return how many cards the next player needs before their top card, if it is an animal."""
        top = self.rival_top
        if top is None or top not in RUNG:
            return None
        return min(map(len, ways_to(top, self.rival, ladders, self.rules)))

    def _table_worth(self, situation: Situation) -> float:
        """Return the progress made, less what the Ladders offer to the next player."""
        ladders = situation.ladders
        wilds = 0
        for ladder in ladders:
            wilds += wilds_in(ladder.cards)
        worth = STACK_CARD * (self.stack_size - self.stack_left(situation))
        worth -= WILD_ON_TABLE * wilds
        if self.rival_top is None:
            needs = {ladder.needs for ladder in ladders if ladder.open_to(self.rival, self.rules)}
            return worth - OPENING * len(needs) * self.caution
        lacks = self.rival_lacks(ladders)
        if lacks is None:
            return worth
        return worth - THREAT[lacks] * self.caution

    def _best_kept(self, situation: Situation, hands: list[Hand], bonuses: int) -> float:
        """Return the worth of the best of these hands, with its prospects for the next turn."""
        player, _, top, ladders = situation
        left = self.stack_left(situation)
        worths = []
        if left == 0:
            near = {ladder.needs + step for ladder in ladders for step in (0, 1)}
            for hand in hands:
                worth = self._hand_worth(hand, left, bonuses) + UNSEEN_TOP
                worths.append(worth + NEAR_CARD * len(near & _rungs_in(hand)))
        elif top is not None and top in RUNG:
            ways = ways_to(top, player, ladders, self.rules)
            for hand in hands:
                prospects = READY[fewest_gaps(ways, hand)]
                worths.append(self._hand_worth(hand, left, bonuses) + prospects)
        else:
            prospects = UNSEEN_TOP if top is None else READY[0]  # a wild fits anywhere
            for hand in hands:
                worths.append(self._hand_worth(hand, left, bonuses) + prospects)
        return max(worths)

    def _hand_worth(self, hand: Hand, stack_left: int, bonuses: int) -> float:
        """Return what a hand is worth whatever the Ladders are."""
        key = (hand, stack_left, bonuses)
        worth = self._hand_worths.get(key)
        if worth is None:
            wilds = wilds_in(hand)
            twins = len(hand) - wilds - len(_rungs_in(hand))
            worth = FRESH_CARD * (HAND_SIZE - len(hand) + bonuses)
            worth -= TWIN * twins
            worth += self._wild_worths[wilds] + wilds * self._hoarding / (1 + stack_left)
            self._hand_worths[key] = worth
        return worth


@lru_cache(maxsize=1024)
def _hands_after_discard(hand: Hand) -> list[Hand]:
    """Return each hand that a sensible discard leaves. A wild goes only if there is no animal."""
    animals = [card for card in dict.fromkeys(hand) if card in RUNG]
    if not animals:
        return [hand[1:]]
    return [without(hand, card) for card in animals]


def _rungs_in(hand: Hand) -> set[int]:
    return {RUNG[card] for card in hand if card in RUNG}


def _wild_worths(patience: float) -> list[float]:
    """Return what it is worth to hold no wilds, one, two and so on."""
    first, *others = WILDS_KEPT
    worths = [0.0, first]
    for worth in others:
        worths.append(worths[-1] + worth * patience)
    return worths


def _idle_turns(view: View) -> int:
    """Return the number of turns since anyone played from a Personal Stack."""
    turns = 0
    for event in reversed(view.events):
        if event.details and event.details.get("from") == STACK:
            break
        if event.action in ("discard", "end"):
            turns += 1
    return turns
