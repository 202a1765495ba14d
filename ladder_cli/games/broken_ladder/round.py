"""A dealt round of Broken Ladder."""

from typing import Any

from ladder_cli.cards import DECK, RANK, find_card, is_card
from ladder_cli.engine.referee import Result, TypedCards
from ladder_cli.engine.round import LAY_DOWN, Round, not_a_move, split_move, take
from ladder_cli.errors import IllegalError, InputError
from ladder_cli.games.broken_ladder import hands
from ladder_cli.games.broken_ladder.hands import HAND_SIZE, SIGNED

FORMS = ("draw", "take", "discard CARD", LAY_DOWN)
_DISCARDS = {str(card): f"discard {card}" for card in SIGNED}
_VERBS = {
    **dict.fromkeys(("draw", "d"), "draw"),
    **dict.fromkeys(("take", "t", "pickup"), "take"),
    **dict.fromkeys(("discard", "drop", "x"), "discard"),
    **dict.fromkeys((LAY_DOWN, "laydown", "lay_down", "lay", "l"), LAY_DOWN),
}


def legal_moves(hand: list[str]) -> list[str]:
    if len(hand) == HAND_SIZE:
        return ["draw", "take", LAY_DOWN]
    moves = []
    for card in hand:
        if (move := _DISCARDS[card]) not in moves:
            moves.append(move)
    return moves


class BrokenLadderRound(Round):
    def _deal(self) -> dict[str, Any]:
        self.pile = self._shuffle(DECK * hands.decks(len(self.players), self.rules))
        self.head = self.pile.pop()
        self.starters = {player: self.pile.pop() for player in self.players}
        self.hands = [take(self.pile, HAND_SIZE) for _ in self.players]
        self.discards = [self.pile.pop()]
        self.laid_down: list[str] = []
        self.out: dict[str, list[str]] = {}  # the invalid hands, which have left play
        return self._cards_dealt() | {"discard": self.discards[0]}

    def _cards_dealt(self) -> dict[str, Any]:
        return {"head": self.head, "starters": self.starters.copy(), "hands": self.named_hands()}

    def _legal(self) -> list[str]:
        return legal_moves(self.hands[self.seat])

    def _apply(self, move: str) -> None:
        hand = self.hands[self.seat]
        if len(hand) > HAND_SIZE:
            if (card := move.removeprefix("discard ")) == move:
                raise IllegalError(f"{self.turn} has picked up a card and must now discard one.")
            self._give_up(card)
            self.discards.append(card)
            self._tell("discard", card)
            self._pass_on()
        elif move == "draw":
            if not self.pile:
                self.pile, self.discards = self._shuffle(self.discards[:-1]), self.discards[-1:]
                self._tell("reshuffle")
            hand.append(self.pile.pop())
            self._tell("draw", hand[-1], True)
        elif move == "take":
            hand.append(self.discards.pop())
            self._tell("take", hand[-1])
        elif move == LAY_DOWN:
            self._lay_down(self.players[self.seat], hand)
        else:
            raise IllegalError(f"{self.turn} must draw or take a card before discarding one.")

    def _lay_down(self, player: str, hand: list[str]) -> None:
        gap = RANK[self.head] - RANK[self.starters[player]]
        valid = hands.is_valid([SIGNED[card] for card in hand], gap, self.rules["relaxed"])
        self.laid_down.append(player)
        self._tell(LAY_DOWN, details={"cards": tuple(hand), "valid": valid})
        if not valid:
            self.out[player] = hand.copy()
        fewest = 2 if self.rules["last-player"] == "ends" else 1
        if valid or len(self.players) - len(self.out) < fewest:
            self.turns += 1
            self.turn = None
        else:
            self._pass_on()

    def _pass_on(self) -> None:
        seat = (self.seat + 1) % len(self.players)
        while self.players[seat] in self.out:
            seat = (seat + 1) % len(self.players)
        self._pass_turn(seat)

    def _table(self) -> dict[str, Any]:
        return {
            "head": self.head,
            "starters": self.starters.copy(),
            "discards": self.discards.copy(),
            "draw_pile": len(self.pile),
            "picked_up": len(self.hands[self.seat]) > HAND_SIZE,
            "out": {player: hand.copy() for player, hand in self.out.items()} if self.out else {},
        }

    def _result(self) -> Result:
        return self._cards_dealt() | {"laid_down": self.laid_down.copy()}

    def read_move(self, typed: str) -> str:
        verb, rest = split_move(typed, _VERBS)
        hand = self.hands[self.seat]
        if verb == "take" and rest and self.discards and len(hand) == HAND_SIZE:
            if find_card(rest, self.discards[-1:]) != self.discards[-1]:
                raise IllegalError(f"only the top discard, {self.discards[-1]}, can be taken.")
            return verb
        if verb and not rest:
            if verb == "discard":
                raise InputError(f"say which card, such as discard {hand[0]}.")
            return verb
        # "d 5H" is a discard, though "d" alone draws.
        if verb == "discard" or typed.casefold().split()[:1] == ["d"]:
            return f"discard {find_card(rest, hand)}"
        if verb is None and is_card(rest):
            return f"discard {find_card(rest, hand)}"
        raise not_a_move(typed, FORMS)

    def cards_of(self, player: str) -> TypedCards:
        hand = self.hands[self.players.index(player)]
        if len(hand) > HAND_SIZE:
            raise InputError(f"{player} holds six cards and must discard before a hand can count.")
        return {"head": self.head, "starter": self.starters[player], "hand": hand.copy()}

    def cards(self) -> list[str]:
        held = [card for hand in self.hands for card in hand]
        return [self.head, *self.starters.values(), *held, *self.discards, *self.pile]
