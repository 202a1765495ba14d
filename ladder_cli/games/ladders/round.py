"""A dealt round of Ladders."""

from collections.abc import Sequence
from typing import Any

from ladder_cli.cards import DECK, find_card, is_card
from ladder_cli.engine.house_rules import Rules
from ladder_cli.engine.referee import Result, TypedCards
from ladder_cli.engine.round import LAY_DOWN, Round, not_a_move, split_move, take
from ladder_cli.errors import IllegalError, InputError
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import HAND_SIZE
from ladder_cli.games.ladders.referee import ending_score

STACKS = ("1", "2", "3")
FORMS = ("draw", "take STACK", "drop CARD STACK", LAY_DOWN)
_VERBS = {
    **dict.fromkeys(("draw", "d"), "draw"),
    **dict.fromkeys(("take", "t", "pickup"), "take"),
    **dict.fromkeys(("drop", "discard", "x"), "drop"),
    **dict.fromkeys((LAY_DOWN, "laydown", "lay_down", "lay", "l", "end"), LAY_DOWN),
}


def legal_moves(hand: list[str], stacks: Sequence[list[str]], deck: int, rules: Rules) -> list[str]:
    if len(hand) == HAND_SIZE:
        takes = [f"take {name}" for name, stack in zip(STACKS, stacks, strict=True) if stack]
        return ["draw", *takes] if deck else takes
    drops = [f"drop {card} {name}" for card in hand for name in STACKS]
    return [LAY_DOWN, *drops] if hands.is_valid(hand, rules) else drops


class LaddersRound(Round):
    def _deal(self) -> dict[str, Any]:
        self.deck = self._shuffle(DECK)
        self.hands = [take(self.deck, HAND_SIZE) for _ in self.players]
        self.stacks = [[self.deck.pop()] for _ in STACKS]
        self.laid_down: list[str] = []
        return {"hands": self.named_hands(), "stacks": [stack[0] for stack in self.stacks]}

    def _legal(self) -> list[str]:
        return legal_moves(self.hands[self.seat], self.stacks, len(self.deck), self.rules)

    def _apply(self, move: str) -> None:
        hand = self.hands[self.seat]
        match move.split(" "), len(hand) == HAND_SIZE:
            case ["draw"], True:
                if not self.deck:
                    raise IllegalError("the deck is gone; take from a stack.")
                hand.append(self.deck.pop())
                self._tell("draw", hand[-1], True)
            case ["take", name], True:
                if not self._stack(name):
                    raise IllegalError(f"stack {name} is empty.")
                hand.append(self._stack(name).pop())
                self._tell("take", hand[-1], details={"stack": int(name)})
            case ["drop", card, name], False:
                stack = self._stack(name)
                self._give_up(card)
                stack.append(card)
                self._tell("drop", card, details={"stack": int(name)})
                self._pass_turn(1 - self.seat)
            case ["lay-down"], False:
                ending_score(hand, self.rules)
                self.laid_down.append(self.players[self.seat])
                self._tell(LAY_DOWN, details={"cards": tuple(hand), "valid": True})
                self.turns += 1
                self.turn = None
            case _, True:
                raise IllegalError(f"{self.turn} must first pick up a seventh card.")
            case _:
                raise IllegalError(f"{self.turn} holds seven cards, and must drop one or lay down.")

    def _stack(self, name: str) -> list[str]:
        if name not in STACKS:
            raise IllegalError(f"there is no stack {name}; they are 1, 2 and 3.")
        return self.stacks[int(name) - 1]

    def _table(self) -> dict[str, Any]:
        return {
            "stacks": [stack.copy() for stack in self.stacks],
            "deck": len(self.deck),
            "hand_sizes": dict(zip(self.players, map(len, self.hands), strict=True)),
        }

    def _result(self) -> Result:
        return {"hands": self.named_hands(), "laid_down": self.laid_down.copy()}

    def read_move(self, typed: str) -> str:
        verb, rest = split_move(typed, _VERBS)
        words = [w for w in rest.split() if w.casefold() not in ("on", "to", "from", "stack")]
        hand, card = self.hands[self.seat], " ".join(words[:-1])
        if verb in ("draw", LAY_DOWN) and not words:
            return verb
        if verb in ("take", None) and len(words) == 1 and words[0].isdecimal():
            return f"take {words[0]}"
        if verb == "take":
            tops = [stack[-1] for stack in self.stacks if stack]
            if is_card(rest) and (top := find_card(rest, tops)) in tops:
                return f"take {[stack[-1:] for stack in self.stacks].index([top]) + 1}"
            raise InputError("say which stack, such as take 2.")
        # "d 5H 2" is a drop, though "d" alone draws.
        dropping = verb == "drop" or typed.casefold().split()[:1] == ["d"]
        if card and words[-1].isdecimal() and (dropping or (verb is None and is_card(card))):
            return f"drop {find_card(card, hand)} {words[-1]}"
        if dropping or (verb is None and is_card(rest)):
            raise InputError(f"say which card and which stack, such as drop {hand[0]} 2.")
        raise not_a_move(typed, FORMS)

    def cards_of(self, player: str) -> TypedCards:
        return {"hand": self.hands[self.players.index(player)].copy()}

    def cards(self) -> list[str]:
        return [card for cards in (*self.hands, *self.stacks, self.deck) for card in cards]
