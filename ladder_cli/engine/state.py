"""A position: the cards as they lie, and the rules that move them. It holds no seed or history.

Each game's `State` fills in the abstract methods. The rest are defaults, and the steps of which its
moves are made.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, Self, cast

from ladder_cli.engine.fields import (
    HAND,
    AnyMove,
    DetailsT,
    JsonObject,
    MoveT,
    RulesT,
    TableT,
    TypedCards,
)
from ladder_cli.engine.rules import frozen
from ladder_cli.engine.unseen import Unseen
from ladder_cli.engine.view import RESHUFFLE, Event, View, new_tuple
from ladder_cli.errors import InputError, nearest, quote

Shuffle = Callable[[Sequence[str]], list[str]]


class Place(NamedTuple):
    """Where cards lie. The top is the end of the list."""

    cards: list[str]
    face_down: int = 0  # how many, from the bottom
    holder: str | None = None  # who sees them even so


class UnfinishedMoveError(InputError):
    """A move lacks only its place. A person at a terminal is asked for that."""

    question: str
    moves: Mapping[str, str]  # what each answer makes of it

    def asking(self, question: str, moves: Mapping[str, str]) -> Self:
        self.question = question
        self.moves = moves
        return self


@dataclass(kw_only=True)
class State(ABC, Generic[RulesT, TableT, DetailsT, MoveT]):
    """A game adds its own places as fields, made of lists, dicts and values that never change."""

    # If a game has few moves, each by its text in a log, which saves reading it.
    LOGGED: ClassVar[Mapping[str, AnyMove]] = {}
    MOVE_PATTERN: ClassVar[str]  # of a move in a log, for the schema

    players: tuple[str, ...]
    rules: RulesT
    hands: list[list[str]]
    pile: list[str]
    seat: int = 0
    moves: int = 0  # counted by the round, to number the events
    turns: int = 0
    is_over: bool = False
    stalled: bool = False

    @staticmethod
    @abstractmethod
    def deck(players: int, rules: RulesT) -> Sequence[str]:
        """Return every card, in the order from which it is shuffled."""

    @classmethod
    @abstractmethod
    def deal(cls, cards: list[str], players: tuple[str, ...], rules: RulesT) -> Self:
        """Return the position that is dealt from the end of `cards`."""

    @classmethod
    @abstractmethod
    def sample(cls, view: View[RulesT, TableT, DetailsT], unseen: Unseen) -> Self:
        """Return a state that could give this view: tell `unseen` the events, and ask for cards."""

    @abstractmethod
    def dealt(self) -> JsonObject:
        """Return the log's `deal`, before any move."""

    @abstractmethod
    def legal(self) -> list[MoveT]:
        """Return the moves that may be made. Nothing else decides what is legal."""

    @abstractmethod
    def apply(self, move: MoveT, shuffle: Shuffle) -> list[Event[DetailsT]]:
        """Make a legal move. `shuffle` is called only if a pile must be made anew."""

    @abstractmethod
    def read_move(self, typed: str) -> MoveT:
        """Return a move as a person or a log spells it. It may still be illegal."""

    @abstractmethod
    def table(self) -> TableT:
        """Return a copy of what everyone can see."""

    @abstractmethod
    def result(self) -> JsonObject: ...

    @classmethod
    def from_typed(
        cls, given: TypedCards, players: tuple[str, ...], rules: RulesT
    ) -> tuple[Self, list[str]]:
        """Return the first player's position at a real table, and any notes, for a hint."""
        raise InputError("a hint for this game needs the whole table, so it takes a log.")

    def shown_by(self, move: MoveT) -> tuple[str, bool]:
        """Return the card that a move shows of a hand, if any, and whether it shows them all."""
        return "", False

    def allows(self, move: MoveT) -> bool:
        return move in self.legal()

    def why_not(self, move: MoveT) -> str:
        """Return words for a refusal, which decide nothing."""
        return f"{self.turn} cannot {move} now."

    def warning(self, move: MoveT) -> str | None:
        """Return a question to put to a person before a move that is legal but ruinous."""
        return None

    def winning_move(self) -> MoveT | None:
        """Return a move that wins the round outright, which a review should not let pass."""
        return None

    def cards_of(self, player: str) -> TypedCards:
        """Return a player's cards as they stand, ready to be judged."""
        return {HAND.name: self.hand_of(player).copy()}

    @property
    def turn(self) -> str | None:
        return None if self.is_over else self.players[self.seat]

    def hand_of(self, player: str) -> list[str]:
        return self.hands[self.players.index(player)]

    def named_hands(self) -> dict[str, list[str]]:
        return {player: self.hands[seat].copy() for seat, player in enumerate(self.players)}

    def hand_sizes(self) -> dict[str, int]:
        return dict(zip(self.players, map(len, self.hands), strict=True))

    def places(self) -> list[Place]:
        """Return where every card lies. A game adds its own places to the hands and the pile."""
        hands = map(Place, self.hands, map(len, self.hands), self.players)
        return [*hands, Place(self.pile, len(self.pile))]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update({name: _copied(value) for name, value in vars(self).items()})
        return twin

    def event(
        self, action: str, card: str | None = None, details: DetailsT | None = None
    ) -> Event[DetailsT]:
        """Return something that the player to move has done, in sight of all."""
        player = self.players[self.seat]
        shared = details and frozen(details)
        return new_tuple(Event, (self.moves, player, action, card, False, shared))

    def draw(self, action: str = "draw") -> Event[DetailsT]:
        """Move the top of the pile to the hand of the player to move, and return the event."""
        card = self.pile.pop()
        self.hands[self.seat].append(card)
        return new_tuple(Event, (self.moves, self.players[self.seat], action, card, True, None))

    def reshuffle(self, cards: Sequence[str], shuffle: Shuffle) -> Event[DetailsT]:
        """Make an empty pile anew, from cards that everyone has seen."""
        self.pile = shuffle(cards)
        return self.event(RESHUFFLE, details=cast(DetailsT, {"cards": tuple(cards)}))

    def pass_turn(self, seat: int | None = None) -> None:
        """Give the turn to a seat, by default the next. At the turn limit the round stalls."""
        self.turns += 1
        if self.turns >= self.rules["turn-limit"]:
            self.stalled = self.is_over = True
        elif seat is None:
            self.seat = (self.seat + 1) % len(self.players)
        else:
            self.seat = seat

    def end_round(self) -> None:
        self.turns += 1
        self.is_over = True


def take(pile: list[str], cards: int) -> list[str]:
    """Return the top cards, in the order that they come off the pile."""
    taken = pile[: -cards - 1 : -1]
    del pile[-cards:]
    return taken


def split_move(typed: str, verbs: Mapping[str, str]) -> tuple[str | None, str]:
    """Return a typed move's verb, if it opens with one, and the rest of it."""
    words = typed.split()
    first_two = "".join(words[:2]).casefold()
    if len(words) > 1 and first_two in ("laydown", "pickup") and first_two in verbs:
        return verbs[first_two], " ".join(words[2:])
    if words and (verb := verbs.get(words[0].casefold())):
        return verb, " ".join(words[1:])
    return None, " ".join(words)


def not_a_move(typed: str, forms: Sequence[str]) -> InputError:
    guess = nearest("".join(typed.split()[:1]), [form.split()[0] for form in forms], cutoff=0.7)
    meant = [f"Did you mean {form}?" for form in forms if form.split()[0] == guess]
    fix = meant[0] if meant else f"The moves are {', '.join(forms)}."
    return InputError(f"{quote(typed)} is not a move. {fix}")


def _copied(value: object) -> object:
    if isinstance(value, list):
        is_flat = not value or isinstance(value[0], str)
        return value.copy() if is_flat else list(map(_copied, value))
    if type(value) is dict:  # and not the rules, which are frozen
        return {key: _copied(inner) for key, inner in value.items()}
    return value
