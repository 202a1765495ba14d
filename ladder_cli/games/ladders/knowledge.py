"""What a Ladders player has learnt from the round so far."""

from collections import Counter

from ladder_cli.cards.deck import DECK, Card
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.view import View


class Knowledge:
    """What one view tells of the opponent and the unseen cards. Stacks are counted from 0."""

    def __init__(self, view: View) -> None:
        self.rival_holds: list[Card] = []  # taken from a stack, and not dropped since
        self.rival_spurned: set[Card] = set()  # dropped, or left on top in favour of a draw
        self.rival_turns = 0
        self.rival_digs_in: int | None = None  # the stack from which they last took
        self.own_drops: Counter[tuple[Card, int]] = Counter()  # by card and stack
        self._follow(view)
        seen = {*view.hand, *self.rival_holds, *view.table.get("gone", ())}
        for stack in view.table["stacks"]:
            seen.update(stack)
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
                    self.rival_holds = hands.without(self.rival_holds, card)
                else:
                    self.own_drops[card, stack_index] += 1
