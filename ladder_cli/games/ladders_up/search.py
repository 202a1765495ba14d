"""What a LaddersUp! play is worth: a search through the rest of the turn.

The search stops at anything unseen: the next card of the stack, and a Unicorn+ bonus.
"""

from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import COLOURWAYS, RUNG, UNICORN_PLUS, WILDS, wilds_in
from ladder_cli.games.ladders_up.plays import Play, PlayVerb, Situation, after, candidates
from ladder_cli.games.ladders_up.routes import steps_filled_by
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
        for verb, card, ladder, from_stack in candidates(situation, self._colourways):
            if not from_stack:
                if self._searched > BUDGET:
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
        blocks_rival = outlook.takes_rivals_top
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
        gaps = outlook.own_steps - steps_filled_by(situation.hand)
        return len(gaps) <= wilds_in(situation.hand)
