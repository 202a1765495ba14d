"""What a LaddersUp! play is worth: a search through the rest of the turn.

The search stops at anything unseen: the next card of the stack, and a Unicorn+ bonus.
"""

from ladder_cli.games.ladders_up.ladder import Ladder, build_faults
from ladder_cli.games.ladders_up.pack import COLOURWAYS, RUNG, UNICORN_PLUS, WILDS, wilds_in
from ladder_cli.games.ladders_up.plays import Play, Situation, after, candidates
from ladder_cli.games.ladders_up.routes import fewest_gaps, steps_to
from ladder_cli.games.ladders_up.valuation import WON, Valuation
from ladder_cli.games.ladders_up.view import View

HASTE = 0.01  # a play that can wait until the next stack card is seen should wait
BUDGET = 200  # positions searched for one move, which keeps a hint instant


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
        """Return the worth of a play, followed by the best rest of the turn."""
        if self._wastes_a_wild(situation, play):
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
            worth = self._best_turn(following, bonuses)
            self._worths[key] = worth
        return worth - HASTE if following.top else worth

    def _best_turn(self, situation: Situation, bonuses: int) -> float:
        """Return the worth of stopping here or of playing on, whichever is more."""
        self._searched += 1
        best = self.valuation.after_best_discard(situation, bonuses)
        if best >= WON:
            return best
        tried = set()
        for play in candidates(situation, self._colourways):
            verb, card, ladder, from_stack = play
            if self._searched > BUDGET and not from_stack:
                break  # the stack's plays come first
            if self._wastes_a_wild(situation, play):
                continue
            # Ladders of one height and colourway limit are as good as each other.
            kind = (verb, card, from_stack, len(ladder.cards), ladder.limit(self.rules))
            if kind not in tried and not play.faults(situation.player, self.rules):
                tried.add(kind)
                best = max(best, self._play_on(situation, play, bonuses))
        return best

    def _wastes_a_wild(self, situation: Situation, play: Play) -> bool:
        """Return whether a play spends a wild from the hand for no purpose."""
        if play.card not in WILDS or play.from_stack:
            return False
        valuation = self.valuation
        ladder = play.ladder
        if self._rival_can_use(ladder):
            if valuation.caution:
                return False
        elif play.verb == "gazump":
            return True
        can_swap_back = ladder.needs in map(RUNG.get, situation.hand)
        if can_swap_back or valuation.stack_left(situation) == 0:
            return False
        if play.verb == "gazump":
            return True
        ends_a_lull = play.verb == "build" and not valuation.caution
        return not (ends_a_lull or self._leads_to_top(ladder, situation))

    def _rival_can_use(self, ladder: Ladder) -> bool:
        """Return whether the next player's top card is an animal that fits a Ladder."""
        top = self.valuation.rival_top
        if top is None or RUNG.get(top) != ladder.needs:
            return False
        return not build_faults(ladder, top, self.valuation.rival, self.rules)

    def _leads_to_top(self, ladder: Ladder, situation: Situation) -> bool:
        """Return whether the hand can build a Ladder up to the stack's top card in this turn."""
        top = situation.top
        if top is None or top not in RUNG:
            return False
        steps = steps_to(top, ladder, self.rules)
        if not steps:
            return False
        return fewest_gaps([steps], situation.hand) <= wilds_in(situation.hand)
