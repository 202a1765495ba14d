"""Card counting, and what the other players' moves give away."""

from collections import Counter

from ladder_cli.cards.deck import DECK, UNKNOWN
from ladder_cli.games.broken_ladder import hands
from ladder_cli.games.broken_ladder.hands import SIGNED
from ladder_cli.games.broken_ladder.view import View, face_value

# Most of these are counted from games of `greedy` bots, which play as most beginners do.
DEALT_VALID = 0.02
TAKEN_VALID = 0.95  # most players take a discard because it completes their hand
# By rank, from the Ace. A hand that is far off throws a high card, which seldom mends it.
VALID_AFTER = (0.17, 0.17, 0.17, 0.17, 0.16, 0.16, 0.16, 0.15, 0.12, 0.09, 0.07, 0.05, 0.04)
# How often each rank is thrown, where 1 is an even share.
THROWN = (0.75, 0.75, 0.7, 0.7, 0.7, 0.75, 0.8, 0.9, 1.05, 1.2, 1.4, 1.55, 1.8)
WANTED = (0.15, 0.16, 0.17, 0.17, 0.17, 0.16, 0.16, 0.16, 0.15, 0.14, 0.13, 0.12, 0.1)
# A card so near the one that a player has just thrown would hardly do better.
NEAR_THROWN = (0.0, 0.26, 0.58, 0.72, 0.82, 0.88, 0.92)
FRESH = 0.62  # how much less one card mends a hand as it was dealt
TILT = 0.005  # for each point of a card and of a gap: a hand that must be high wants red cards
PASSED_OVER = 0.5  # how much less a player needs a card that they have just left lying
DRAWN_VALID = 0.19  # by a rival's next card. It is nearer 0.13, but to hurry scores more
ALONE = 0.97  # with no rival left, the patience that still makes a player finish


class Odds:
    """What one player can reckon of the cards to come, and of how long the round will last."""

    def __init__(self, view: View) -> None:
        seat = view.players.index(view.player)
        in_turn = view.players[seat + 1 :] + view.players[:seat]
        self.rivals = [player for player in in_turn if player not in view.table["out"]]
        self._taken: dict[str, list[str]] = {rival: [] for rival in self.rivals}
        self._valid = dict.fromkeys(self.rivals, DEALT_VALID)
        self._passed_over: int | None = None
        self._thrown: int | None = None
        turns = self._follow(view)

        self.unseen = self._count(view)
        total = self.unseen.total()
        self.chances = {card: n / total for card, n in self.unseen.items() if n > 0}
        self.offers = {
            card: chance * THROWN[abs(card) - 1] for card, chance in self.chances.items()
        }

        self.next_turn = 1.0 if self.rivals else ALONE  # that this player gets another turn
        for chance in self._valid.values():
            self.next_turn *= 1 - chance
        if turns + len(self.rivals) + 1 >= view.rules["turn-limit"]:
            self.next_turn = 0.0
        lap = (1 - DRAWN_VALID) * (1 - DRAWN_VALID)  # for one rival: the discard, then a draw
        self._others = 1.0
        for _ in self.rivals[1:]:
            self._others *= lap
        self.later_turn = self._others * lap if self.rivals else ALONE
        self._gap = self._next_gap(view)

    def _next_gap(self, view: View) -> int:
        """Return what the next player's hand must add up to, or 0 if that is not known."""
        starter = view.table["starters"][self.rivals[0]] if self.rivals else UNKNOWN
        if starter == UNKNOWN:
            return 0
        return face_value(view.table["head"]) - face_value(starter)

    def _follow(self, view: View) -> int:
        """Note what each rival took, threw and left lying, and return the turns played."""
        turns = 0
        top = None
        took = None
        for _, player, action, card, _, _ in view.events:
            is_next = player in self.rivals[:1]
            if action == "draw":
                took = None
                if is_next:
                    self._passed_over = top
            elif action == "take":
                took = card
            elif action == "discard" and card:
                turns += 1
                top = SIGNED[card]
                if player in self.rivals:
                    self._note_turn(player, took, card)
                if is_next:
                    self._thrown = top
        return turns + len(view.table["out"])

    def _note_turn(self, rival: str, took: str | None, threw: str) -> None:
        held = self._taken[rival]
        if took:
            held.append(took)
        if threw in held:
            held.remove(threw)
        if took and took != threw:
            self._valid[rival] = TAKEN_VALID
        else:
            self._valid[rival] = VALID_AFTER[abs(SIGNED[threw]) - 1]

    def _count(self, view: View) -> Counter[int]:
        table = view.table
        seen = [table["head"], *table["starters"].values(), *view.hand, *table["discards"]]
        for cards in (*table["out"].values(), *self._taken.values()):
            seen += cards
        unseen = Counter(SIGNED[card] for card in DECK * hands.decks(len(view.players), view.rules))
        unseen.subtract(SIGNED[card] for card in seen if card in SIGNED)
        return unseen

    def feeds(self, card: int) -> float:
        """Return the chance that this card would complete the next player's hand."""
        tilt = max(-0.6, min(0.4, TILT * card * self._gap))
        chance = WANTED[abs(card) - 1] * (1 + tilt)
        if self._thrown is None:
            return chance * FRESH
        if (apart := abs(card - self._thrown)) < len(NEAR_THROWN):
            chance *= NEAR_THROWN[apart]
        if card == self._passed_over:
            chance *= PASSED_OVER
        return chance

    def turn_after(self, discard: int) -> float:
        """Return the chance that no rival completes a hand before this player moves again."""
        if not self.rivals:
            return 1.0
        return (1 - self.feeds(discard)) * (1 - DRAWN_VALID) * self._others
