"""What a LaddersUp! position is worth to a player who ends their turn in it.

Values are counted in Personal Stack cards.
"""

from functools import cache, lru_cache, partial
from typing import NamedTuple

from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import HAND_SIZE, RUNG, wilds_in
from ladder_cli.games.ladders_up.plays import Situation, without
from ladder_cli.games.ladders_up.routes import NO_STEPS, Goal, Steps, fewest_gaps, steps_filled_by
from ladder_cli.games.ladders_up.view import View, is_from_stack, next_player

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
PATIENCE = 12  # turns without progress; caution and love of wilds then fade over as many again

Hand = tuple[str, ...]


class Outlook(NamedTuple):
    """What one Ladder offers. There are no steps to a top card that cannot go on it."""

    needs: int
    wilds: int
    is_open_to_rival: bool
    own_steps: Steps | None  # to the player's top card
    rival_steps: Steps | None  # to the next player's

    @property
    def takes_rivals_top(self) -> bool:
        return self.rival_steps == NO_STEPS


class _Kept(NamedTuple):
    """A hand as it is kept for the next turn."""

    fresh_cards: int  # how many will be drawn to fill it
    wilds: int
    twins: int
    rungs: frozenset[int]
    steps_filled: Steps


class Valuation:
    """Values the positions that the player of a view can reach in this turn.

    Throughout, `bonuses` counts the Unicorn+ bonus cards that will have been drawn, unseen as yet.
    """

    def __init__(self, view: View) -> None:
        player = view.player or ""
        stacks = view.table["stacks"]
        patience = max(0.0, min(1.0, 2 - _idle_turns(view) / PATIENCE))
        self.stack_size = stacks[player]["size"]
        self.rival = next_player(view)
        self.caution = patience / (len(view.players) - 1)  # how much it matters to help the rival
        self._own_goal = Goal(player, stacks[player]["top"], view.rules)
        self._rival_goal = Goal(self.rival, stacks[self.rival]["top"], view.rules)
        # A play leaves all but one Ladder as they were, so each is looked at only once.
        self.outlook = cache(partial(_outlook, self._own_goal, self._rival_goal))
        self._wild_worths = _wild_worths(patience)
        self._hoarding = LAST_WILD * patience

    def after_discard(self, situation: Situation, card: str | None) -> float:
        """Return the worth of ending the turn with this discard; None is for an empty hand."""
        hand = situation.hand if card is None else without(situation.hand, card)
        left = self.stack_left(situation)
        outlooks = self._outlooks(situation)
        table = self._table_worth(outlooks, left)
        if left == 0 and not hand:
            return table + WON
        return table + self._best_kept([_kept(hand)], situation.top, outlooks, left, 0)

    def after_best_discard(self, situation: Situation, bonuses: int) -> float:
        """Return the worth of ending the turn with whichever discard is best."""
        left = self.stack_left(situation)
        if left == 0 and len(situation.hand) + bonuses <= 1:
            return WON
        outlooks = self._outlooks(situation)
        table = self._table_worth(outlooks, left)
        choices = _kept_after_each_discard(tuple(sorted(situation.hand)))
        return table + self._best_kept(choices, situation.top, outlooks, left, bonuses)

    def stack_left(self, situation: Situation) -> int:
        """Return the size of the Personal Stack, which is one less once its top is played."""
        if situation.top is None and self.stack_size:
            return self.stack_size - 1
        return self.stack_size

    def gaps(self, situation: Situation) -> int | None:
        """Return how many wilds it takes to reach the stack's top card, if that is an animal."""
        if situation.top not in RUNG:
            return None
        ways = self._own_ways(self._outlooks(situation))
        return fewest_gaps(ways, steps_filled_by(situation.hand))

    def rival_lacks(self, situation: Situation) -> int | None:
        """Return how many cards the next player needs before their top card, if it is an animal."""
        return self._rival_lacks(self._outlooks(situation))

    def _outlooks(self, situation: Situation) -> list[Outlook]:
        return list(map(self.outlook, situation.ladders))

    def _own_ways(self, outlooks: list[Outlook]) -> list[Steps]:
        """Return the steps to the player's top card on each Ladder that serves, or a new one."""
        ways = [each.own_steps for each in outlooks if each.own_steps is not None]
        if self._own_goal.on_new_ladder is not None:
            ways.append(self._own_goal.on_new_ladder)
        return ways

    def _rival_lacks(self, outlooks: list[Outlook]) -> int | None:
        if self._rival_goal.on_new_ladder is None:
            return None
        fewest = len(self._rival_goal.on_new_ladder)
        for outlook in outlooks:
            if outlook.rival_steps is not None and len(outlook.rival_steps) < fewest:
                fewest = len(outlook.rival_steps)
        return fewest

    def _table_worth(self, outlooks: list[Outlook], stack_left: int) -> float:
        """Return the progress made, less what the Ladders offer to the next player."""
        wilds = 0
        for outlook in outlooks:
            wilds += outlook.wilds
        worth = STACK_CARD * (self.stack_size - stack_left)
        worth -= WILD_ON_TABLE * wilds
        if self._rival_goal.top is None:
            openings = {each.needs for each in outlooks if each.is_open_to_rival}
            return worth - OPENING * len(openings) * self.caution
        lacks = self._rival_lacks(outlooks)
        if lacks is None:
            return worth
        return worth - THREAT[lacks] * self.caution

    def _best_kept(
        self,
        choices: list[_Kept],
        top: str | None,
        outlooks: list[Outlook],
        stack_left: int,
        bonuses: int,
    ) -> float:
        """Return the worth of the best of these hands, with its prospects for the next turn."""
        worths = []
        if stack_left == 0:
            near = {each.needs + step for each in outlooks for step in (0, 1)}
            for kept in choices:
                worth = self._hand_worth(kept, stack_left, bonuses) + UNSEEN_TOP
                worths.append(worth + NEAR_CARD * len(near & kept.rungs))
        elif top in RUNG:
            ways = self._own_ways(outlooks)
            for kept in choices:
                prospects = READY[fewest_gaps(ways, kept.steps_filled)]
                worths.append(self._hand_worth(kept, stack_left, bonuses) + prospects)
        else:
            prospects = UNSEEN_TOP if top is None else READY[0]  # a wild fits anywhere
            for kept in choices:
                worths.append(self._hand_worth(kept, stack_left, bonuses) + prospects)
        return max(worths)

    def _hand_worth(self, kept: _Kept, stack_left: int, bonuses: int) -> float:
        """Return what a hand is worth whatever the Ladders are."""
        worth = FRESH_CARD * (kept.fresh_cards + bonuses)
        worth -= TWIN * kept.twins
        worth += self._wild_worths[kept.wilds] + kept.wilds * self._hoarding / (1 + stack_left)
        return worth


def _outlook(own: Goal, rival: Goal, ladder: Ladder) -> Outlook:
    return Outlook(
        ladder.needs,
        wilds_in(ladder.cards),
        ladder.open_to(rival.player, rival.rules),
        own.steps_on(ladder),
        rival.steps_on(ladder),
    )


@lru_cache(maxsize=4096)
def _kept(hand: Hand) -> _Kept:
    rungs = frozenset(RUNG[card] for card in hand if card in RUNG)
    wilds = wilds_in(hand)
    twins = len(hand) - wilds - len(rungs)
    return _Kept(HAND_SIZE - len(hand), wilds, twins, rungs, steps_filled_by(hand))


@lru_cache(maxsize=4096)
def _kept_after_each_discard(hand: Hand) -> list[_Kept]:
    """Return each hand that a sensible discard leaves. A wild goes only if there is no animal."""
    animals = [card for card in dict.fromkeys(hand) if card in RUNG]
    if not animals:
        return [_kept(hand[1:])]
    return [_kept(without(hand, card)) for card in animals]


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
        if is_from_stack(event):
            break
        if event.action in ("discard", "end"):
            turns += 1
    return turns
