"""What a LaddersUp! position is worth: a search through the plays of this turn.

Values are counted in Personal Stack cards. The search stops at anything unseen: the next card of
the stack, and a Unicorn+ bonus.
"""

from ladder_cli.games.ladders_up.ladder import Ladder, build_faults
from ladder_cli.games.ladders_up.pack import HAND_SIZE, RUNG, UNICORN_PLUS, WILDS
from ladder_cli.games.ladders_up.plays import STACK, Play, Situation, after, plays, without
from ladder_cli.games.ladders_up.view import View, best_route, next_player, route_on, wilds_in

WON = 20.0
STACK_CARD = 1.0
UNSEEN_TOP = 0.8  # the prospects of a card not yet turned up
# The first, the second and so on. A hand that is full of them takes in nothing new.
WILDS_KEPT = (0.6, 0.48, 0.35, 0.05, 0.0)
LAST_WILD = 0.25  # more: going out takes four plays in a turn, so near the end wilds are hoarded
WILD_ON_TABLE = 0.025  # someone else may swap it out
FRESH_CARD = 0.08  # each card drawn next turn
TWIN = 0.15  # a second animal of one kind only takes up room
NEAR_CARD = 0.05  # in the endgame, an animal that a Ladder is about to need
READY = (0.7, 0.48, 0.3, 0.17, 0.09, 0.04)  # by the gaps on the way to the top card
THREAT = (1.2, 0.75, 0.45, 0.27, 0.16, 0.09)  # by the cards the next player lacks for theirs
OPENING = 0.18  # each different animal that a next player with no stack left could play
HASTE = 0.01  # a play that can wait until the next stack card is seen should wait
PATIENCE = 12  # turns without progress, over which fear of helping a rival and love of wilds fade
BUDGET = 200  # positions searched for one move, which keeps a hint instant


class Search:
    def __init__(self, view: View) -> None:
        self.rules = view.rules
        self.rival = next_player(view)
        stacks = view.table["stacks"]
        self.rival_top: str | None = stacks[self.rival]["top"]
        self.stack: int = stacks[view.player or ""]["size"]
        patience = max(0.0, min(1.0, 2 - _idle_turns(view) / PATIENCE))
        self.caution = patience / (len(view.players) - 1)
        self._wilds = [0.0]  # what so many are worth
        for at, worth in enumerate(WILDS_KEPT):
            self._wilds.append(self._wilds[-1] + worth * (patience if at else 1))
        self._hoarding = LAST_WILD * patience
        self._gaps: dict[Situation, int | None] = {}
        self.bonus = view.table["draw_stack"] > 0
        self._best: dict[object, float] = {}
        self._entered = 0

    def play(self, situation: Situation, play: Play, bonuses: int = 0) -> float:
        """A play, followed by the best rest of the turn. `bonuses` are unseen cards in hand."""
        following = after(situation, play)[0]
        bonuses += play.card == UNICORN_PLUS and self.bonus
        if play.card in WILDS and not play.from_stack and not self._has_purpose(situation, play):
            return self._stop(following, bonuses)
        return self._carry_on(following, bonuses) - (HASTE if following.top else 0.0)

    def discard(self, situation: Situation, card: str | None) -> float:
        kept = situation.hand if card is None else without(situation.hand, card)
        return self._table(situation) + self._kept(situation._replace(hand=kept), 0)

    def lacking(self, ladders: tuple[Ladder, ...]) -> int | None:
        """How many cards the next player must find before their top card goes."""
        return self.gaps(Situation(self.rival, (), self.rival_top, ladders))

    def gaps(self, situation: Situation) -> int | None:
        if situation not in self._gaps:
            found = best_route(situation, self.rules)
            self._gaps[situation] = found[1].count(None) if found else None
        return self._gaps[situation]

    def _carry_on(self, situation: Situation, bonuses: int) -> float:
        key = (tuple(sorted(situation.hand)), situation.top, situation.ladders, bonuses)
        if key not in self._best:
            self._entered += 1
            best, tried = self._stop(situation, bonuses), set()
            for play in plays(situation, self.rules) if best < WON else ():
                # Ladders of one height and standing are as good as each other.
                ladder = play.ladder
                alike = (
                    play.verb,
                    play.card,
                    play.from_stack,
                    ladder.needs,
                    ladder.limit(self.rules),
                )
                if alike in tried or (self._entered > BUDGET and not play.from_stack):
                    continue
                if play.card not in WILDS or play.from_stack or self._has_purpose(situation, play):
                    tried.add(alike)
                    best = max(best, self.play(situation, play, bonuses))
            self._best[key] = best
        return self._best[key]

    def _has_purpose(self, situation: Situation, play: Play) -> bool:
        """Whether a wild leads to the stack, goes out, blocks, swaps back or ends a lull."""
        ladder, hand = play.ladder, situation.hand
        if self._stack_left(situation) == 0 or any(RUNG.get(card) == ladder.needs for card in hand):
            return play.verb != "gazump" or self._blocks(ladder)
        if (self.caution and self._blocks(ladder)) or (not self.caution and play.verb == "build"):
            return True
        route = route_on(ladder, situation, self.rules) if play.verb != "gazump" else None
        return bool(route and route[0] is None and route.count(None) <= wilds_in(hand))

    def _blocks(self, ladder: Ladder) -> bool:
        top = self.rival_top
        return top in RUNG and not build_faults(ladder, top, self.rival, self.rules)

    def _stack_left(self, situation: Situation) -> int:
        return self.stack - 1 if situation.top is None and self.stack else self.stack

    def _stop(self, situation: Situation, bonuses: int) -> float:
        """Ending the turn here, with the best discard."""
        hand = situation.hand
        if self._stack_left(situation) == 0 and len(hand) + bonuses <= 1:
            return WON
        choices = [card for card in dict.fromkeys(hand) if card in RUNG] or hand[:1]
        keeps = [without(hand, card) for card in choices] or [hand]
        kept = max(self._kept(situation._replace(hand=keep), bonuses) for keep in keeps)
        return self._table(situation) + kept

    def _table(self, situation: Situation) -> float:
        ladders = situation.ladders
        worth = STACK_CARD * (self.stack - self._stack_left(situation))
        worth -= WILD_ON_TABLE * sum(wilds_in(ladder.cards) for ladder in ladders)
        if self.rival_top is None:
            needs = {ladder.needs for ladder in ladders if ladder.open_to(self.rival, self.rules)}
            return worth - OPENING * len(needs) * self.caution
        return worth - _by_distance(THREAT, self.lacking(ladders)) * self.caution

    def _kept(self, situation: Situation, bonuses: int) -> float:
        hand, left = situation.hand, self._stack_left(situation)
        if left == 0 and not hand and not bonuses:
            return WON
        rungs = {RUNG[card] for card in hand if card in RUNG}
        worth = FRESH_CARD * (HAND_SIZE - len(hand) + bonuses)
        worth -= TWIN * (len(hand) - (wilds := wilds_in(hand)) - len(rungs))
        worth += self._wilds[wilds] + wilds * self._hoarding / (1 + left)
        if left == 0:
            near = {ladder.needs + step for ladder in situation.ladders for step in (0, 1)}
            return worth + UNSEEN_TOP + NEAR_CARD * len(near & rungs)
        if situation.top is None:
            return worth + UNSEEN_TOP
        return worth + _by_distance(READY, 0 if situation.top in WILDS else self.gaps(situation))


def _idle_turns(view: View) -> int:
    """Turns since anyone played from a Personal Stack."""
    turns = 0
    for event in reversed(view.events):
        if event.details and event.details.get("from") == STACK:
            break
        turns += event.action in ("discard", "end")
    return turns


def _by_distance(worths: tuple[float, ...], distance: int | None) -> float:
    return worths[distance] if distance is not None and distance < len(worths) else 0.0
