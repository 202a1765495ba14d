"""What a LaddersUp! play is worth, in Personal Stack cards.

A `Search` goes through the rest of the turn, and stops at anything unseen: the next card of the
stack, or a Unicorn+ bonus. A `Valuation` weighs each position in which the turn could end, mostly
by the steps that are still to be built before the player's top card fits, and the next player's.
`best_route` finds those steps in a hand, for the greedy bot.
"""

from functools import cache, lru_cache, partial
from itertools import accumulate, takewhile
from typing import NamedTuple

from ladder_cli.games.ladders_up.rules import (
    ANIMALS,
    COLOURWAY,
    COLOURWAYS,
    HAND_SIZE,
    RUNG,
    UNICORN_PLUS,
    WILDS,
    Ladder,
    Play,
    PlayVerb,
    Rules,
    Situation,
    after,
    candidates,
    wilds_in,
    without,
)
from ladder_cli.games.ladders_up.state import View, is_from_stack, next_player

WON = 20.0
_STACK_CARD = 1.0
_UNSEEN_TOP = 0.8  # the prospects of a card not yet turned up
# The first wild in hand, the second and so on. A hand that is full of them takes in nothing new.
_WILDS_KEPT = (0.6, 0.48, 0.35, 0.05, 0.0)
_LAST_WILD = 0.25  # extra for each wild near the end, since going out takes four plays in a turn
_WILD_ON_TABLE = 0.025  # someone else may swap it out
_FRESH_CARD = 0.08  # each card drawn next turn
_TWIN = 0.15  # a second animal of one kind only takes up room
_NEAR_CARD = 0.05  # in the endgame, an animal that a Ladder is about to need
_READY = (0.7, 0.48, 0.3, 0.17, 0.09, 0.04, 0, 0, 0, 0, 0)  # by the gaps on the way to the top card
_THREAT = (1.2, 0.75, 0.45, 0.27, 0.16, 0.09, 0, 0, 0, 0, 0)  # by the cards the next player lacks
_OPENING = 0.18  # each different animal that a next player with no stack left could play
_PATIENCE = 12  # turns without progress; caution and love of wilds then fade over as many again
_HASTE = 0.01  # a play that can wait until the next stack card is seen should wait
_BUDGET = 200  # positions searched for one move, which keeps a hint instant

Route = list[str | None]  # the cards to play, in order; None is a gap that only a wild fills
# What must be built before a card fits: `bear` if any colourway will do, or else `red-bear`.
_Steps = frozenset[str]
_NO_STEPS: _Steps = frozenset()  # the card fits as the Ladder stands
_Hand = tuple[str, ...]


class Search:
    """Values the plays of one view. They share the budget, and the positions already searched."""

    def __init__(self, view: View) -> None:
        self.rules = view.rules
        self.valuation = Valuation(view)
        self.gives_bonus = view.table["draw_stack"] > 0
        # Where any colourway fits, it makes no difference which one a wild starts.
        self._colourways = COLOURWAYS[:1] if view.rules["colourways"] == "mixed" else COLOURWAYS
        self._worths: dict[object, float] = {}
        self._searched = 0

    def worth(self, situation: Situation, play: Play) -> float:
        """Return the worth of a play and the best rest of the turn, which a wasted wild ends."""
        spends_a_wild = play.card in WILDS and not play.from_stack
        if spends_a_wild and not self._wild_has_purpose(situation, play.verb, play.ladder):
            following, _ = after(situation, play)
            return self.valuation.after_best_discard(following, self._bonuses_for(play))
        return self._play_on(situation, play, 0)

    def _bonuses_for(self, play: Play) -> int:
        return 1 if play.card == UNICORN_PLUS and self.gives_bonus else 0

    def _play_on(self, situation: Situation, play: Play, bonuses: int) -> float:
        """Return the worth of the best turn that goes on from a play."""
        following, _ = after(situation, play)
        bonuses += self._bonuses_for(play)
        key = (tuple(sorted(following.hand)), following.top, following.ladders, bonuses)
        worth = self._worths.get(key)
        if worth is None:
            worth = self._worths[key] = self._best_turn(following, bonuses)
        return worth - _HASTE if following.top else worth

    def _best_turn(self, situation: Situation, bonuses: int) -> float:
        """Return the worth of stopping here or of playing on, whichever is more."""
        self._searched += 1
        best = self.valuation.after_best_discard(situation, bonuses)
        if best >= WON:
            return best
        tried = set()
        for verb, card, ladder, from_stack in candidates(situation, self._colourways):
            if not from_stack:
                if self._searched > _BUDGET:
                    break  # the stack's plays came first
                if card in WILDS and not self._wild_has_purpose(situation, verb, ladder):
                    continue
            # Ladders of one height and colourway limit are as good as each other.
            kind = (verb, card, from_stack, len(ladder.cards), ladder.limit(self.rules))
            if kind in tried:
                continue
            play = Play(verb, card, ladder, from_stack)
            if not play.faults(situation.player, self.rules):
                tried.add(kind)
                best = max(best, self._play_on(situation, play, bonuses))
        return best

    def _wild_has_purpose(self, situation: Situation, verb: PlayVerb, ladder: Ladder) -> bool:
        """Return whether there is a reason to spend a wild from the hand on a Ladder."""
        valuation = self.valuation
        outlook = valuation.outlook(ladder)
        blocks_rival = outlook.rival_steps == _NO_STEPS
        if blocks_rival and valuation.caution:
            return True
        if verb == "gazump" and not blocks_rival:
            return False
        can_swap_back = outlook.needs in map(RUNG.get, situation.hand)
        is_going_out = valuation.stack_left(situation) == 0
        ends_a_lull = verb == "build" and not valuation.caution
        if can_swap_back or is_going_out or ends_a_lull:
            return True
        if verb == "gazump" or situation.top is None:
            return False
        if not outlook.own_steps:
            return False  # the top card fits already, or never will
        # What is left is to lead to the stack's top card in this turn.
        gaps = outlook.own_steps - _steps_filled_by(situation.hand)
        return len(gaps) <= wilds_in(situation.hand)


class _Outlook(NamedTuple):
    """What one Ladder offers. There are no steps to a top card that cannot go on it."""

    needs: int
    wilds: int
    is_open_to_rival: bool
    own_steps: _Steps | None  # to the player's top card
    rival_steps: _Steps | None  # to the next player's


class _Kept(NamedTuple):
    """A hand as it is kept for the next turn."""

    fresh_cards: int  # how many will be drawn to fill it
    wilds: int
    twins: int
    rungs: frozenset[int]
    steps_filled: _Steps


class Valuation:
    """Values the positions that the player of a view can reach in this turn.

    Throughout, `bonuses` counts the Unicorn+ bonus cards that will have been drawn, unseen as yet.
    """

    def __init__(self, view: View) -> None:
        player = view.player or ""
        stacks = view.table["stacks"]
        patience = max(0.0, min(1.0, 2 - _idle_turns(view) / _PATIENCE))
        self.stack_size = stacks[player]["size"]
        self.rival = next_player(view)
        self.caution = patience / (len(view.players) - 1)  # how much it matters to help the rival
        self._own_goal = _Goal(player, stacks[player]["top"], view.rules)
        self._rival_goal = _Goal(self.rival, stacks[self.rival]["top"], view.rules)
        # A play leaves all but one Ladder as they were, so each is looked at only once.
        self.outlook = cache(partial(_outlook, self._own_goal, self._rival_goal))
        # What it is worth to hold no wilds, one, two and so on.
        later_wilds = [worth * patience for worth in _WILDS_KEPT[1:]]
        self._wild_worths = list(accumulate([0.0, _WILDS_KEPT[0], *later_wilds]))
        self._hoarding = _LAST_WILD * patience

    def after_discard(self, situation: Situation, card: str | None) -> float:
        """Return the worth of ending the turn with this discard; None is for an empty hand."""
        hand = situation.hand if card is None else without(situation.hand, card)
        if self.stack_left(situation) == 0 and not hand:
            return self._table_worth(self._outlooks(situation), 0) + WON
        return self._keeping_best(situation, [_kept(hand)], 0)

    def after_best_discard(self, situation: Situation, bonuses: int) -> float:
        """Return the worth of ending the turn with whichever discard is best."""
        if self.stack_left(situation) == 0 and len(situation.hand) + bonuses <= 1:
            return WON
        choices = _kept_after_each_discard(tuple(sorted(situation.hand)))
        return self._keeping_best(situation, choices, bonuses)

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
        return _fewest_gaps(ways, _steps_filled_by(situation.hand))

    def rival_lacks(self, situation: Situation) -> int | None:
        """Return how many cards the next player needs before their top card, if it is an animal."""
        return self._rival_lacks(self._outlooks(situation))

    def _outlooks(self, situation: Situation) -> list[_Outlook]:
        return list(map(self.outlook, situation.ladders))

    def _own_ways(self, outlooks: list[_Outlook]) -> list[_Steps]:
        """Return the steps to the player's top card on each Ladder that serves, or a new one."""
        ways = [self._own_goal.on_new_ladder] + [each.own_steps for each in outlooks]
        return [steps for steps in ways if steps is not None]

    def _rival_lacks(self, outlooks: list[_Outlook]) -> int | None:
        ways = [self._rival_goal.on_new_ladder] + [each.rival_steps for each in outlooks]
        return min([len(steps) for steps in ways if steps is not None], default=None)

    def _table_worth(self, outlooks: list[_Outlook], stack_left: int) -> float:
        """Return the progress made, less what the Ladders offer to the next player."""
        worth = _STACK_CARD * (self.stack_size - stack_left)
        worth -= _WILD_ON_TABLE * sum([each.wilds for each in outlooks])
        if self._rival_goal.top is None:
            openings = {each.needs for each in outlooks if each.is_open_to_rival}
            return worth - _OPENING * len(openings) * self.caution
        lacks = self._rival_lacks(outlooks)
        return worth if lacks is None else worth - _THREAT[lacks] * self.caution

    def _keeping_best(self, situation: Situation, choices: list[_Kept], bonuses: int) -> float:
        """Return the worth of the table and of the best of these hands, with its prospects."""
        left = self.stack_left(situation)
        outlooks = self._outlooks(situation)
        ways = self._own_ways(outlooks) if situation.top else []
        worths = []
        for kept in choices:
            worth = _FRESH_CARD * (kept.fresh_cards + bonuses) - _TWIN * kept.twins
            worth += self._wild_worths[kept.wilds] + kept.wilds * self._hoarding / (1 + left)
            if situation.top:
                worth += _READY[_fewest_gaps(ways, kept.steps_filled)]
            else:
                worth += _UNSEEN_TOP
            if left == 0:
                near = {each.needs + step for each in outlooks for step in (0, 1)}
                worth += _NEAR_CARD * len(near & kept.rungs)
            worths.append(worth)
        return self._table_worth(outlooks, left) + max(worths)


def best_route(situation: Situation, rules: Rules) -> tuple[Ladder | None, Route]:
    """Return the Ladder that takes the stack's top card for the fewest wilds, and the route on it.

    The Ladder may be a new one. There is no route unless the top card is an animal.
    """
    top = situation.top
    if top is None or top not in RUNG:
        return None, []
    goal = _Goal(situation.player, top, rules)
    filled = _steps_filled_by(situation.hand)
    free_first = sorted(situation.ladders, key=lambda ladder: ladder.limit(rules) is not None)
    ways = {}
    for ladder in (*free_first, situation.new_ladder(COLOURWAY[top])):
        if (steps := goal.steps_on(ladder)) is not None:
            ways[ladder] = steps
    best = min(ways, key=lambda ladder: (len(ways[ladder] - filled), len(ways[ladder])))
    # Of two cards for one step, a free Ladder takes the later and a limited one the earlier.
    hand = situation.hand if best.limit(rules) is None else reversed(situation.hand)
    card_for = {step: card for card in hand for step in (card, card.rpartition("-")[2])}
    return best, [card_for.get(step) for step in sorted(ways[best], key=RUNG.__getitem__)]


class _Goal:
    """The top card of a player's Personal Stack. Only an animal has steps that lead to it.

    >>> goal = _Goal("Ann", "blue-dolphin", {"ladders": "shared", "colourways": "mixed"})
    >>> sorted(goal.on_new_ladder)
    ['antelope', 'bear', 'camel']
    >>> locked = Ladder(1, "Ann", "red", ("red-antelope",), peak=2)
    >>> sorted(goal.steps_on(locked))
    ['camel', 'red-bear']
    """

    def __init__(self, player: str, top: str | None, rules: Rules) -> None:
        self.player = player
        self.top = top
        self.rules = rules
        self.on_new_ladder = None
        if top and top in COLOURWAY:
            self.on_new_ladder = self.steps_on(Ladder(0, player, COLOURWAY[top]))

    def steps_on(self, ladder: Ladder) -> _Steps | None:
        """Return what the player must build on a Ladder before the card fits, if it ever will."""
        top = self.top
        if top is None or top not in RUNG or RUNG[top] <= len(ladder.cards):
            return None
        if not ladder.open_to(self.player, self.rules):
            return None
        return _steps(top, len(ladder.cards), ladder.colourway, ladder.limited_rungs(self.rules))


@cache
def _steps(top: str, height: int, colourway: str, limited_rungs: int) -> _Steps | None:
    """Return the steps from a Ladder of this height to `top`. It must agree with `build_faults`."""
    top_rung = RUNG[top]
    if top_rung <= limited_rungs and COLOURWAY[top] != colourway:
        return None
    steps = []
    for rung in range(height + 1, top_rung):
        animal = ANIMALS[rung - 1]
        steps.append(f"{colourway}-{animal}" if rung <= limited_rungs else animal)
    return frozenset(steps)


@lru_cache(maxsize=1024)
def _steps_filled_by(hand: _Hand) -> _Steps:
    """Return every step for which a hand has an animal.

    >>> sorted(_steps_filled_by(("green-bear", "unicorn")))
    ['bear', 'green-bear']
    """
    cards = [card for card in hand if card in RUNG]
    animals = [ANIMALS[RUNG[card] - 1] for card in cards]
    return frozenset(cards + animals)


def _fewest_gaps(ways: list[_Steps], filled: _Steps) -> int:
    """Return how many steps are not filled, on the best way. A wild has no ways, and no gaps.

    >>> ways = [frozenset({"bear", "camel", "dolphin"}), frozenset({"red-camel", "red-dolphin"})]
    >>> _fewest_gaps(ways, _steps_filled_by(("green-bear", "blue-camel")))
    1
    """
    fewest = len(ANIMALS) if ways else 0
    for steps in ways:  # the search's innermost loop, where min() would slow a hint
        if (gaps := len(steps - filled)) < fewest:
            fewest = gaps
    return fewest


def _outlook(own: _Goal, rival: _Goal, ladder: Ladder) -> _Outlook:
    return _Outlook(
        ladder.needs,
        wilds_in(ladder.cards),
        ladder.open_to(rival.player, rival.rules),
        own.steps_on(ladder),
        rival.steps_on(ladder),
    )


@lru_cache(maxsize=4096)
def _kept(hand: _Hand) -> _Kept:
    rungs = frozenset(RUNG[card] for card in hand if card in RUNG)
    wilds = wilds_in(hand)
    twins = len(hand) - wilds - len(rungs)
    return _Kept(HAND_SIZE - len(hand), wilds, twins, rungs, _steps_filled_by(hand))


@lru_cache(maxsize=4096)
def _kept_after_each_discard(hand: _Hand) -> list[_Kept]:
    """Return each hand that a sensible discard leaves. A wild goes only if there is no animal."""
    animals = [card for card in dict.fromkeys(hand) if card in RUNG]
    if not animals:
        return [_kept(hand[1:])]
    return [_kept(without(hand, card)) for card in animals]


def _idle_turns(view: View) -> int:
    """Return the number of turns since anyone played from a Personal Stack."""
    since = takewhile(lambda event: not is_from_stack(event), reversed(view.events))
    return sum(event.action in ("discard", "end") for event in since)
