"""The round's protocol: state, moves, events, and the one function that makes a view."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from ladder_cli.engine.blocks import Block, Line
from ladder_cli.engine.house_rules import Rules
from ladder_cli.engine.referee import Result, TypedCards
from ladder_cli.errors import IllegalError, InputError, nearest, quote
from ladder_cli.shuffle import shuffled

LAY_DOWN = "lay-down"
_OVER = "the round is already over."

# Every move makes events and a view, and this is three times as quick as their constructors.
_make = tuple.__new__


class Event(NamedTuple):
    """Something that happened. The card of a secret event is seen by its player alone."""

    move: int
    player: str
    action: str
    card: str | None = None
    secret: bool = False
    details: Mapping[str, Any] | None = None

    def seen_by(self, player: str | None) -> "Event":
        if self.secret and player != self.player:
            return _make(Event, (self.move, self.player, self.action, None, True, None))
        return self

    def as_json(self) -> dict[str, Any]:
        card = {"card": self.card} if self.card else {}
        return {
            "move": self.move,
            "player": self.player,
            "action": self.action,
            **card,
            **(self.details or {}),
        }


class View(NamedTuple):
    """All that one player knows. With no player, it is what an onlooker knows."""

    game: str
    rules: Rules
    players: tuple[str, ...]
    player: str | None
    turn: str | None
    hand: list[str]
    table: dict[str, Any]
    events: tuple[Event, ...]

    def as_json(self) -> dict[str, Any]:
        events = [event.as_json() for event in self.events]
        return {**self._asdict(), "rules": dict(self.rules), "events": events}


class Narrator(Protocol):
    """A game's words and pictures."""

    MOVES: Sequence[tuple[str, str, str]]  # each move, its short form, and what it does
    NUMBERED: bool  # whether the prompt offers the legal moves as a numbered list

    def board(self, view: View, hands: Mapping[str, Sequence[str]]) -> list[Block]:
        """The table, with these players' hands face up."""

    def tell(self, event: Event) -> Line: ...

    def prompt(self, view: View) -> str:
        """What the player can do now, in a few words."""


class Round(ABC):
    """One dealt round. A move is its text in the log; one that is refused changes nothing."""

    def __init__(
        self, game: str, players: Sequence[str], rules: Rules, seed: str, number: int
    ) -> None:
        self.game = game
        self.players = tuple(players)
        self.rules: Rules = MappingProxyType(dict(rules))
        self.seed = seed
        self.number = number
        self.seat = (number - 1) % len(players)
        self.opener = self.players[self.seat]
        self.turn: str | None = self.opener  # None once the round is over
        self.turns = 0
        self.stalled = False
        self.moves: list[str] = []
        self.events: list[Event] = []
        self.hands: list[list[str]] = []
        self._shuffles = 0
        self._turn_limit: int = rules["turn-limit"]
        self._seen: defaultdict[str | None, list[Event]] = defaultdict(list)
        self.deal = self._deal()

    @abstractmethod
    def _deal(self) -> dict[str, Any]:
        """Set out the cards, and return them as the log's `deal`."""

    @abstractmethod
    def _legal(self) -> list[str]: ...

    @abstractmethod
    def _apply(self, move: str) -> None: ...

    @abstractmethod
    def _table(self) -> dict[str, Any]:
        """A copy of what everyone can see."""

    @abstractmethod
    def _result(self) -> Result: ...

    @abstractmethod
    def read_move(self, typed: str) -> str:
        """A move as a person types it, in the log's spelling. It may still be illegal."""

    @abstractmethod
    def cards_of(self, player: str) -> TypedCards:
        """A player's cards as they stand, ready to be judged."""

    @abstractmethod
    def cards(self) -> list[str]:
        """Every card of the round, wherever it lies."""

    def legal_moves(self) -> list[str]:
        return [] if self.turn is None else self._legal()

    def play(self, move: str) -> None:
        if self.turn is None:
            raise IllegalError(_OVER)
        self._apply(move)
        self.moves.append(move)

    def play_typed(self, typed: str) -> None:
        if self.turn is None:
            raise IllegalError(_OVER)
        try:
            self._apply(typed)  # nearly always the log's own spelling, which needs no reading
        except IllegalError:
            self.play(self.read_move(typed))
        else:
            self.moves.append(typed)

    def result(self) -> Result:
        return self._result() | ({"stalled": True} if self.stalled else {})

    def view(self, player: str | None) -> View:
        seen = self._seen[player]
        for event in self.events[len(seen) :]:
            seen.append(event.seen_by(player) if event.secret else event)
        hand = [] if player is None else self.hands[self.players.index(player)].copy()
        table, events = self._table(), tuple(seen)
        return _make(
            View, (self.game, self.rules, self.players, player, self.turn, hand, table, events)
        )

    def named_hands(self) -> dict[str, list[str]]:
        return {name: self.hands[seat].copy() for seat, name in enumerate(self.players)}

    def _shuffle(self, cards: Sequence[str]) -> list[str]:
        """A new pile, whose top is its end."""
        self._shuffles += 1
        return shuffled(cards, self.game, self.seed, self.number, self._shuffles - 1)

    def _tell(
        self,
        action: str,
        card: str | None = None,
        secret: bool = False,
        details: Mapping[str, Any] | None = None,
    ) -> None:
        event = (len(self.moves) + 1, self.players[self.seat], action, card, secret, details)
        self.events.append(_make(Event, event))

    def _give_up(self, card: str) -> None:
        """Take a card out of the hand whose turn it is."""
        try:
            self.hands[self.seat].remove(card)
        except ValueError:
            raise IllegalError(f"{self.turn} does not hold {card}.") from None

    def _pass_turn(self, seat: int) -> None:
        self.turns += 1
        if self.turns >= self._turn_limit:
            self.stalled, self.turn = True, None
        else:
            self.seat, self.turn = seat, self.players[seat]


def take(pile: list[str], cards: int) -> list[str]:
    """The top cards, in the order that they come off the pile."""
    taken = pile[: -cards - 1 : -1]
    del pile[-cards:]
    return taken


def split_move(typed: str, verbs: Mapping[str, str]) -> tuple[str | None, str]:
    """A typed move's verb, if it opens with one, and the rest of it."""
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
