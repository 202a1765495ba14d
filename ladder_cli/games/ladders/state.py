"""A position in Ladders."""

from dataclasses import dataclass, field
from typing import Self

from ladder_cli.cards.deck import DECK, UNKNOWN
from ladder_cli.engine.fields import JsonObject, TypedCards
from ladder_cli.engine.state import Place, Shown, Shuffle, State, take
from ladder_cli.engine.unseen import Unseen
from ladder_cli.errors import InputError, errors_at, option
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import HAND_SIZE
from ladder_cli.games.ladders.moves import (
    DRAW,
    DROPS,
    LAY_DOWN,
    LOGGED,
    STACKS,
    TAKES,
    Move,
    read_move,
)
from ladder_cli.games.ladders.referee import Result, why_no_ending
from ladder_cli.games.ladders.rules import Rules
from ladder_cli.games.ladders.typed_hands import check_copies, read_exact, read_hand
from ladder_cli.games.ladders.view import Details, Event, Table, View


@dataclass(kw_only=True)
class LaddersState(State[Rules, Table, Details, Move]):
    LOGGED = LOGGED

    stacks: list[list[str]]
    laid_down: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)  # typed at a physical table, with no place given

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
            takes = [move for move, stack in zip(TAKES, self.stacks, strict=True) if stack]
            return [DRAW, *takes] if self.pile else takes
        moves = []
        if UNKNOWN not in hand and hands.is_valid(hand, self.rules):
            moves.append(LAY_DOWN)
        for card in hand:
            moves += DROPS.get(card, ())  # an unknown card has none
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
        return read_move(typed, self.hands[self.seat], self.stacks)

    def shown_by(self, move: Move) -> Shown:
        return Shown(move.card, hand=move == LAY_DOWN)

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

    def other_places(self) -> list[Place]:
        return [Place(cards) for cards in (*self.stacks, self.gone)]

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
