"""Card counting, and what the other players' moves give away."""

from collections import Counter

from ladder_cli.deck import DECK
from ladder_cli.games.broken_ladder import hands
from ladder_cli.games.broken_ladder.hands import HAND_SIZE, SIGNED
from ladder_cli.games.broken_ladder.view import View

# How often a player who has had a turn is this far from the Head, on one side of it.
MISSES = {1: 0.19, 2: 0.11, 3: 0.06, 4: 0.04, 5: 0.025, 6: 0.02}
DEALT_VALID = 0.02
DRAWN_VALID = 0.16
TAKEN_VALID = 0.85  # most players take a discard because it completes their hand
FRESH_FEED = 0.14  # that a given card completes a hand as it was dealt
PASSED_OVER = 0.45  # how much less a player needs a card that they have just left lying
ALONE = 0.97  # with no rival left, the patience that still makes a player finish


class Odds:
    def __init__(self, view: View) -> None:
        at, out = view.players.index(view.player), view.table["out"]
        self.rivals = [p for p in (*view.players[at + 1 :], *view.players[:at]) if p not in out]
        self._taken: dict[str, list[str]] = {rival: [] for rival in self.rivals}
        self._valid = dict.fromkeys(self.rivals, DEALT_VALID)
        self._passed_over: int | None = None
        self._thrown: int | None = None
        turns = self._follow(view)

        self.unseen = self._count(view)
        total = self.unseen.total()
        self.chances = {card: n / total for card, n in self.unseen.items() if n > 0}

        self.next_turn = 1.0 if self.rivals else ALONE  # that this player gets another turn
        for chance in self._valid.values():
            self.next_turn *= 1 - chance
        if turns + len(self.rivals) + 1 >= view.rules["turn-limit"]:
            self.next_turn = 0.0
        self._others = 1.0
        for _ in self.rivals[1:]:
            self._others *= (1 - DRAWN_VALID) * (1 - DRAWN_VALID)
        self.later_turn = (
            self._others * (1 - DRAWN_VALID) * (1 - DRAWN_VALID) if self.rivals else ALONE
        )
        self._feeds: dict[int, float] = {}

    def _follow(self, view: View) -> int:
        """Note what each rival took, threw and left lying. Returns the turns played."""
        turns, top, took = 0, None, None
        for _, player, action, card, _, _ in view.events:
            is_next = [player] == self.rivals[:1]
            if action == "draw":
                took = None
                if is_next:
                    self._passed_over = top
            elif action == "take":
                took = card
            elif action == "discard" and card:
                turns, top = turns + 1, SIGNED[card]
                if player in self._taken:
                    held = self._taken[player]
                    held += [took] if took else []
                    if card in held:
                        held.remove(card)
                    self._valid[player] = TAKEN_VALID if took and took != card else DRAWN_VALID
                if is_next:
                    self._thrown = top
        return turns + len(view.table["out"])

    def _count(self, view: View) -> Counter[int]:
        table = view.table
        seen = [table["head"], *table["starters"].values(), *view.hand, *table["discards"]]
        seen += [card for hand in (*table["out"].values(), *self._taken.values()) for card in hand]
        unseen = Counter(SIGNED[card] for card in DECK * hands.decks(len(view.players), view.rules))
        unseen.subtract(SIGNED[card] for card in seen if card in SIGNED)
        return unseen

    def feeds(self, card: int) -> float:
        """The chance that this card would complete the next player's hand."""
        if self._thrown is None:
            return FRESH_FEED
        if card == self._thrown:
            return 0.0  # with it they held no valid five
        if card not in self._feeds:
            held = [SIGNED[taken] for taken in self._taken[self.rivals[0]]]
            risk = 0.0
            for miss, chance in MISSES.items():
                for partner in (card - miss, card + miss):
                    holds = HAND_SIZE * self.chances.get(partner, 0.0)
                    risk += chance * (1.0 if partner in held else min(holds, 1.0))
            self._feeds[card] = risk * (PASSED_OVER if card == self._passed_over else 1.0)
        return self._feeds[card]

    def turn_after(self, discard: int) -> float:
        """The chance that no rival completes a hand before this player moves again."""
        if not self.rivals:
            return 1.0
        return (1 - self.feeds(discard)) * (1 - DRAWN_VALID) * self._others
