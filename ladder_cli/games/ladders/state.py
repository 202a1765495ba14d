"""A position in Ladders: its moves, what a view of it holds, and how the cards move.

A turn is two moves: a draw or a take from one of three stacks, and then a drop or a lay-down.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import ClassVar, Literal, NamedTuple, NotRequired, Self, TypedDict

from ladder_cli.cards.deck import DECK, UNKNOWN
from ladder_cli.cards.reading import find_card, is_card
from ladder_cli.engine import view as engine
from ladder_cli.engine.fields import JsonObject, TypedCards
from ladder_cli.engine.state import (
    Place,
    Shuffle,
    State,
    UnfinishedMoveError,
    not_a_move,
    split_move,
    take,
)
from ladder_cli.engine.unseen import Unseen
from ladder_cli.errors import IllegalError, InputError, errors_at, option
from ladder_cli.games.ladders.referee import (
    Result,
    check_copies,
    read_exact,
    read_hand,
    why_no_ending,
)
from ladder_cli.games.ladders.rules import HAND_SIZE, Rules, is_valid


class Move(NamedTuple):
    """A move as a log holds it. Stacks are numbered from 1."""

    verb: Literal["draw", "take", "drop", "lay-down"]
    card: str = ""
    stack: int = 0

    def __str__(self) -> str:
        if self.card:
            return f"drop {self.card} {self.stack}"
        if self.stack:
            return f"take {self.stack}"
        return self.verb


STACKS = (1, 2, 3)
DRAW = Move("draw")
LAY_DOWN = Move("lay-down")
_TAKES = [Move("take", stack=stack) for stack in STACKS]
_DROPS = {card: [Move("drop", card, stack) for stack in STACKS] for card in DECK}

_FILLERS = ("on", "to", "from", "stack")
_FORMS = ("draw", "take STACK", "drop CARD STACK", "lay-down")
_VERBS = {
    **dict.fromkeys(("draw", "d"), "draw"),
    **dict.fromkeys(("take", "t", "pickup"), "take"),
    **dict.fromkeys(("drop", "discard", "x"), "drop"),
    **dict.fromkeys(("lay-down", "laydown", "lay_down", "lay", "l", "end"), "lay-down"),
}


class Table(TypedDict):
    stacks: list[list[str]]
    deck: int
    hand_sizes: dict[str, int]
    gone: NotRequired[list[str]]  # typed at a physical table, with no place given


class Details(TypedDict, total=False):
    stack: int
    cards: tuple[str, ...]
    valid: bool


Event = engine.Event[Details]
View = engine.View[Rules, Table, Details]


@dataclass(kw_only=True)
class LaddersState(State[Rules, Table, Details, Move]):
    MOVE_PATTERN = (
        "draw( (10|[2-9AJQK])[SHDC])?|take [123]|drop (10|[2-9AJQK])[SHDC] [123]|lay-down"
    )
    LOGGED: ClassVar[Mapping[str, Move]] = {
        str(move): move for move in chain([DRAW, LAY_DOWN], _TAKES, *_DROPS.values())
    }

    stacks: list[list[str]]
    laid_down: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)

    @staticmethod
    def deck(players: int, rules: Rules) -> tuple[str, ...]:
        return DECK

    @classmethod
    def deal(cls, cards: list[str], players: tuple[str, ...], rules: Rules) -> Self:
        return cls(
            hands=[take(cards, HAND_SIZE) for _ in players],
            stacks=[[cards.pop()] for _ in STACKS],
            pile=cards,
            players=players,
            rules=rules,
        )

    def dealt(self) -> JsonObject:
        return {"hands": self.named_hands(), "stacks": [stack[0] for stack in self.stacks]}

    def legal(self) -> list[Move]:
        hand = self.hands[self.seat]
        if len(hand) == HAND_SIZE:
            takes = [move for move, stack in zip(_TAKES, self.stacks, strict=True) if stack]
            return [DRAW, *takes] if self.pile else takes
        moves = []
        if UNKNOWN not in hand and is_valid(hand, self.rules):
            moves.append(LAY_DOWN)
        for card in hand:
            moves += _DROPS.get(card, ())  # an unknown card has none
        return moves

    def why_not(self, move: Move) -> str:
        hand = self.hands[self.seat]
        if len(hand) <= HAND_SIZE:
            if move.verb == "draw":
                return "the deck is gone; take from a stack."
            if move.verb == "take":
                return f"stack {move.stack} is empty."
            return f"{self.turn} must first pick up a seventh card."
        if move.verb == "drop":
            return f"{self.turn} does not hold {move.card}."
        if move.verb == "lay-down":
            return why_no_ending(hand, self.rules)
        return f"{self.turn} holds seven cards, and must drop one or lay down."

    def apply(self, move: Move, shuffle: Shuffle) -> list[Event]:
        verb, card, stack = move
        hand = self.hands[self.seat]
        if verb == "draw":
            return [self.draw()]
        if verb == "take":
            hand.append(self.stacks[stack - 1].pop())
            return [self.event(verb, hand[-1], {"stack": stack})]
        if verb == "drop":
            hand.remove(card)
            self.stacks[stack - 1].append(card)
            event = self.event(verb, card, {"stack": stack})
            self.pass_turn()
            return [event]
        self.laid_down.append(self.players[self.seat])
        self.end_round()
        return [self.event(verb, details={"cards": tuple(hand), "valid": True})]

    def read_move(self, typed: str) -> Move:
        hand = self.hands[self.seat]
        verb, rest = split_move(typed, _VERBS)
        words = [word for word in rest.split() if word.casefold() not in _FILLERS]
        if verb in ("draw", "lay-down") and not words:
            return self.LOGGED[verb]
        if verb in ("take", None) and len(words) == 1 and words[0].isdecimal():
            return Move("take", stack=_read_stack(words[0]))
        if verb == "take":
            takes = takes_by_top(self.stacks)
            if is_card(rest) and (move := takes.get(find_card(rest, list(takes)))):
                return move
            raise InputError("say which stack, such as take 2.")
        # "d 5H 2" is a drop, though "d" alone draws.
        says_drop = verb == "drop" or typed.casefold().split()[:1] == ["d"]
        if len(words) > 1 and words[-1].isdecimal():
            card = " ".join(words[:-1])
            if says_drop or (verb is None and is_card(card)):
                return Move("drop", find_card(card, hand), _read_stack(words[-1]))
        if says_drop or (verb is None and is_card(rest)):
            raise _no_stack(" ".join(words), hand)
        raise not_a_move(typed, _FORMS)

    def shown_by(self, move: Move) -> tuple[str, bool]:
        return move.card, move == LAY_DOWN

    def winning_move(self) -> Move | None:
        return LAY_DOWN if self.allows(LAY_DOWN) else None

    def table(self) -> Table:
        stacks = [stack.copy() for stack in self.stacks]
        table: Table = {"stacks": stacks, "deck": len(self.pile), "hand_sizes": self.hand_sizes()}
        if self.gone:
            table["gone"] = self.gone.copy()
        return table

    def result(self) -> Result:
        return {"hands": self.named_hands(), "laid_down": self.laid_down.copy()}

    def places(self) -> list[Place]:
        return [*super().places(), *map(Place, self.stacks), Place(self.gone)]

    @classmethod
    def sample(cls, view: View, unseen: Unseen) -> Self:
        for player in view.players:
            unseen.deal(player, HAND_SIZE)
        for number in STACKS:
            unseen.deal(number)
        for event in view.events:
            if event.secret:
                unseen.draw(event)
            elif event.card and event.details and event.action == "take":
                unseen.move(event.card, event.details["stack"], event.player)
            elif event.card and event.details:
                unseen.move(event.card, event.player, event.details["stack"])
        for number, stack in zip(STACKS, view.table["stacks"], strict=True):
            unseen.holds(number, stack)
        return cls(
            hands=unseen.hands(view.players, view.player, view.hand),
            stacks=[stack.copy() for stack in view.table["stacks"]],
            pile=unseen.pile(),
            turns=sum(event.action == "drop" for event in view.events),
            players=view.players,
            rules=view.rules,
        )

    @classmethod
    def from_typed(
        cls, given: TypedCards, players: tuple[str, ...], rules: Rules
    ) -> tuple[Self, list[str]]:
        hand = read_hand(given["hand"])
        with errors_at(option("seen")):
            seen = read_exact(given.get("seen") or [])
        with errors_at(option("top")):
            tops = read_exact(given.get("top") or [])
            if len(tops) > len(STACKS):
                raise InputError(f"there are only {len(STACKS)} stacks.")
        known = [*hand, *seen, *tops]
        check_copies(known)
        state = cls(
            hands=[hand, [UNKNOWN] * HAND_SIZE],
            stacks=[tops[number - 1 : number] for number in STACKS],
            pile=[UNKNOWN] * (len(DECK) - HAND_SIZE - len(known)),
            gone=seen,
            players=players,
            rules=rules,
        )
        return state, []


STATE = LaddersState


def takes_by_top(stacks: list[list[str]]) -> dict[str, Move]:
    """Return the move that takes each stack's top card, by that card."""
    return {stack[-1]: take for stack, take in zip(stacks, _TAKES, strict=True) if stack}


def _no_stack(typed: str, hand: list[str]) -> InputError:
    """Return the refusal of a drop that names no stack, and perhaps no card."""
    if len(hand) > HAND_SIZE and is_card(typed) and (card := find_card(typed, hand)) in hand:
        drops = {str(move.stack): str(move) for move in _DROPS[card]}
        drops |= {f"stack {stack}": move for stack, move in drops.items()}
        error = UnfinishedMoveError(f"say which stack, such as drop {card} 2.")
        return error.asking(f"drop {card} on which stack?", drops)
    return InputError(f"say which card and which stack, such as drop {hand[0]} 2.")


def _read_stack(word: str) -> int:
    if word not in map(str, STACKS):
        raise IllegalError(f"there is no stack {word}; they are 1, 2 and 3.")
    return int(word)
