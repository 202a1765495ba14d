"""A position in Knock: its moves, what a view of it holds, and how the cards move."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self, TypedDict

from ladder_cli.cards.deck import DECK
from ladder_cli.cards.reading import find_card
from ladder_cli.engine import view as engine
from ladder_cli.engine.fields import JsonObject, TypedCards
from ladder_cli.engine.state import Place, Shuffle, State, take
from ladder_cli.engine.unseen import Unseen

from .referee import Result
from .rules import Rules


class Move(NamedTuple):
    card: str = ""  # none, to knock

    def __str__(self) -> str:
        return f"swap {self.card}" if self.card else "knock"


class Table(TypedDict):
    trump: str
    spent: list[str]


Event = engine.Event[JsonObject]
View = engine.View[Rules, Table, JsonObject]


@dataclass(kw_only=True)
class KnockState(State[Rules, Table, JsonObject, Move]):
    MOVE_PATTERN = r"swap \w+|knock"

    trump: str
    spent: list[str] = field(default_factory=list)
    knocked: list[str] = field(default_factory=list)

    @staticmethod
    def deck(players: int, rules: Rules) -> tuple[str, ...]:
        return DECK

    @classmethod
    def deal(cls, cards: list[str], players: tuple[str, ...], rules: Rules) -> Self:
        hands = [take(cards, 2) for _ in players]
        return cls(hands=hands, trump=cards.pop(), pile=cards, players=players, rules=rules)

    @classmethod
    def sample(cls, view: View, unseen: Unseen) -> Self:
        unseen.turn_up(view.table["trump"])
        for player in view.players:
            unseen.deal(player, 2)
        for event in view.events:
            if event.secret:
                unseen.draw(event)
            elif event.card:
                unseen.remove(event.player, event.card)
        return cls(
            hands=unseen.hands(view.players, view.player, view.hand),
            pile=unseen.pile(),
            trump=view.table["trump"],
            spent=view.table["spent"].copy(),
            turns=len(view.table["spent"]),
            players=view.players,
            rules=view.rules,
        )

    def dealt(self) -> JsonObject:
        return {"hands": self.named_hands(), "trump": self.trump}

    def legal(self) -> list[Move]:
        return [*map(Move, self.hands[self.seat] if self.pile else ()), Move()]

    def apply(self, move: Move, shuffle: Shuffle) -> list[Event]:
        if not move.card:
            self.knocked.append(self.players[self.seat])
            self.end_round()
            return [self.event("knock")]
        self.hands[self.seat].remove(move.card)
        self.spent.append(move.card)
        events = [self.event("swap", move.card), self.draw()]
        self.pass_turn()
        return events

    def read_move(self, typed: str) -> Move:
        text = typed.casefold().removeprefix("swap")
        return Move() if text == "knock" else Move(find_card(text, self.hands[self.seat]))

    def table(self) -> Table:
        return {"trump": self.trump, "spent": self.spent.copy()}

    def result(self) -> Result:
        return {"knocked": self.knocked.copy(), "hands": self.named_hands(), "trump": self.trump}

    def places(self) -> list[Place]:
        return [*super().places(), Place([self.trump, *self.spent])]

    def cards_of(self, player: str) -> TypedCards:
        return {"hand": self.hand_of(player).copy(), "trump": self.trump}


STATE = KnockState
