"""A position in Broken Ladder: its moves, what a view of it holds, and how the cards move.

A turn is two moves, a draw or a take and then a discard; or else it is a lay-down. A valid one
ends the round, and an invalid one puts its player out.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple, Self, TypedDict

from ladder_cli.cards.deck import DECK, UNKNOWN
from ladder_cli.cards.reading import find_card, is_card, read_card, read_cards
from ladder_cli.engine import view as engine
from ladder_cli.engine.fields import JsonObject, TypedCards
from ladder_cli.engine.state import Place, Shuffle, State, not_a_move, split_move, take
from ladder_cli.engine.unseen import Unseen
from ladder_cli.engine.view import RESHUFFLE
from ladder_cli.errors import IllegalError, InputError, errors_at, option
from ladder_cli.games.broken_ladder.referee import (
    BrokenLadderReferee,
    Result,
    read_lay_down,
    signed,
)
from ladder_cli.games.broken_ladder.rules import (
    FACE_VALUE,
    HAND_SIZE,
    SIGNED,
    Rules,
    decks_for,
    fewest_to_play_on,
    is_valid,
)


class Move(NamedTuple):
    verb: Literal["draw", "take", "discard", "lay-down"]
    card: str = ""

    def __str__(self) -> str:
        return f"discard {self.card}" if self.card else self.verb


DRAW = Move("draw")
TAKE = Move("take")
LAY_DOWN = Move("lay-down")
DISCARDS = {str(card): Move("discard", str(card)) for card in (*SIGNED, UNKNOWN)}

_FORMS = ("draw", "take", "discard CARD", "lay-down")
_VERBS = {
    **dict.fromkeys(("draw", "d"), "draw"),
    **dict.fromkeys(("take", "t", "pickup"), "take"),
    **dict.fromkeys(("discard", "drop", "x"), "discard"),
    **dict.fromkeys(("lay-down", "laydown", "lay_down", "lay", "l"), "lay-down"),
}
_DISCARD_PILE = ("discards",)  # as a place, which no player's name can be


class Table(TypedDict):
    head: str
    starters: dict[str, str]
    discards: list[str]
    draw_pile: int
    picked_up: bool
    out: dict[str, list[str]]  # the invalid hands, which have left play


class Details(TypedDict, total=False):
    cards: tuple[str, ...]
    valid: bool


Event = engine.Event[Details]
View = engine.View[Rules, Table, Details]


@dataclass(kw_only=True)
class BrokenLadderState(State[Rules, Table, Details, Move]):
    MOVE_PATTERN = "draw( (10|[2-9AJQK])[SHDC])?|take|discard (10|[2-9AJQK])[SHDC]|lay-down"
    LOGGED: ClassVar[Mapping[str, Move]] = {
        str(move): move for move in (DRAW, TAKE, LAY_DOWN, *(DISCARDS[card] for card in DECK))
    }

    head: str
    starters: dict[str, str]
    discards: list[str]
    laid_down: list[str] = field(default_factory=list)
    out: list[str] = field(default_factory=list)  # those who laid down an invalid hand

    @staticmethod
    def deck(players: int, rules: Rules) -> tuple[str, ...]:
        return DECK * decks_for(players, rules)

    @classmethod
    def deal(cls, cards: list[str], players: tuple[str, ...], rules: Rules) -> Self:
        return cls(
            head=cards.pop(),
            starters={player: cards.pop() for player in players},
            hands=[take(cards, HAND_SIZE) for _ in players],
            discards=[cards.pop()],
            pile=cards,
            players=players,
            rules=rules,
        )

    def dealt(self) -> JsonObject:
        return {
            "head": self.head,
            "starters": self.starters.copy(),
            "hands": self.named_hands(),
            "discard": self.discards[0],
        }

    def legal(self) -> list[Move]:
        hand = self.hands[self.seat]
        if len(hand) > HAND_SIZE:
            return [DISCARDS[card] for card in dict.fromkeys(hand)]
        if self.discards[-1] == UNKNOWN:
            return [DRAW, LAY_DOWN]
        return [DRAW, TAKE, LAY_DOWN]

    def allows(self, move: Move) -> bool:
        """Return what `legal` would say of a dealt round, without listing the other moves."""
        hand = self.hands[self.seat]
        return move.card in hand if len(hand) > HAND_SIZE else not move.card

    def why_not(self, move: Move) -> str:
        if len(self.hands[self.seat]) == HAND_SIZE:
            return f"{self.turn} must draw or take a card before discarding one."
        if move.card:
            return f"{self.turn} does not hold {move.card}."
        return f"{self.turn} has picked up a card and must now discard one."

    def apply(self, move: Move, shuffle: Shuffle) -> list[Event]:
        verb, card = move
        if card:
            self.hands[self.seat].remove(card)
            self.discards.append(card)
            event = self.event(verb, card)
            self.pass_turn(self._next_seat() if self.out else None)
            return [event]
        if verb == "take":
            card = self.discards.pop()
            self.hands[self.seat].append(card)
            return [self.event(verb, card)]
        if verb == "lay-down":
            return [self._lay_down()]
        if self.pile:
            return [self.draw()]
        spent = self.discards[:-1]
        self.discards = self.discards[-1:]
        return [self.reshuffle(spent, shuffle), self.draw()]

    def read_move(self, typed: str) -> Move:
        hand = self.hands[self.seat]
        verb, rest = split_move(typed, _VERBS)
        if verb == "take" and rest and self.discards and len(hand) == HAND_SIZE:
            top = self.discards[-1]
            if find_card(rest, [top]) != top:
                raise IllegalError(f"only the top discard, {top}, can be taken.")
            return TAKE
        if verb == "discard" and not rest:
            raise InputError(f"say which card, such as discard {hand[0]}.")
        if verb and not rest:
            return self.LOGGED[verb]
        # "d 5H" is a discard, though "d" alone draws.
        says_discard = verb == "discard" or typed.casefold().split()[:1] == ["d"]
        if says_discard or (verb is None and is_card(rest)):
            return DISCARDS[find_card(rest, hand)]
        raise not_a_move(typed, _FORMS)

    def warning(self, move: Move) -> str | None:
        if move == LAY_DOWN and not self._is_valid():
            return "Lay it down anyway, and be out of the round?"
        return None

    def shown_by(self, move: Move) -> tuple[str, bool]:
        return move.card, move == LAY_DOWN

    def winning_move(self) -> Move | None:
        return LAY_DOWN if self._is_valid() else None

    def table(self) -> Table:
        return {
            "head": self.head,
            "starters": self.starters.copy(),
            "discards": self.discards.copy(),
            "draw_pile": len(self.pile),
            "picked_up": len(self.hands[self.seat]) > HAND_SIZE,
            "out": {player: self.hand_of(player).copy() for player in self.out} if self.out else {},
        }

    def result(self) -> Result:
        return {
            "head": self.head,
            "starters": self.starters.copy(),
            "hands": self.named_hands(),
            "laid_down": self.laid_down.copy(),
        }

    def places(self) -> list[Place]:
        face_up = [self.head, *self.starters.values()]
        places = [*super().places(), Place(face_up), Place(self.discards)]
        # An invalid hand lies face up.
        return [Place(place.cards) if place.holder in self.out else place for place in places]

    def cards_of(self, player: str) -> TypedCards:
        if len(hand := self.hand_of(player)) > HAND_SIZE:
            raise InputError(f"{player} holds six cards and must discard before a hand can count.")
        return {"head": self.head, "starter": self.starters[player], "hand": hand.copy()}

    @classmethod
    def sample(cls, view: View, unseen: Unseen) -> Self:
        table = view.table
        unseen.turn_up(table["head"], *table["starters"].values())
        unseen.deal(_DISCARD_PILE)
        for player in view.players:
            unseen.deal(player, HAND_SIZE)
        for event in view.events:
            if event.secret:
                unseen.draw(event)
            elif event.action == "take" and event.card:
                unseen.move(event.card, _DISCARD_PILE, event.player)
            elif event.action == "discard" and event.card:
                unseen.move(event.card, event.player, _DISCARD_PILE)
            elif event.action == RESHUFFLE and event.details:
                for card in event.details["cards"]:
                    unseen.remove(_DISCARD_PILE, card)
                unseen.reshuffle(event.details["cards"])
        unseen.holds(_DISCARD_PILE, table["discards"])
        for player, hand in table["out"].items():
            if player != view.player:
                unseen.holds(player, hand)
        sampled = unseen.hands(view.players, view.player, view.hand)
        held = dict(zip(view.players, sampled, strict=True)) | table["out"]
        return cls(
            head=table["head"],
            starters=table["starters"].copy(),
            hands=[hand.copy() for hand in held.values()],
            discards=table["discards"].copy(),
            pile=unseen.pile(),
            laid_down=list(table["out"]),
            out=list(table["out"]),
            turns=sum(event.action in ("discard", LAY_DOWN.verb) for event in view.events),
            players=view.players,
            rules=view.rules,
        )

    @classmethod
    def from_typed(
        cls, given: TypedCards, players: tuple[str, ...], rules: Rules
    ) -> tuple[Self, list[str]]:
        cards = read_cards(given["hand"], signed=True)
        hand = [str(card) for card in cards]
        if given.get("head") is None and len(cards) == HAND_SIZE:
            raise InputError(f"a hint needs the Head, such as {option('head', '5H')}.")
        if len(cards) == HAND_SIZE + 1 and given.get("head") is not None:
            given = {**given, "hand": hand[:HAND_SIZE]}
        head, starter, _ = read_lay_down(given)
        with errors_at(option("seen")):
            seen = read_cards(given.get("seen") or [], signed=True)
        with errors_at(option("top")):
            top = [read_card(given["top"])] if given.get("top") else []
        signed([*cards, *seen, *top], "a hint")
        BrokenLadderReferee(rules, len(players)).check_copies([head, starter, *cards, *seen, *top])
        state = cls.deal([UNKNOWN] * len(cls.deck(len(players), rules)), players, rules)
        state.head = str(head)
        state.starters[players[0]] = str(starter)
        state.hands[0] = hand
        state.discards = [str(card) for card in (*seen, *(top or [UNKNOWN]))]
        notes = [
            f"The {name} has no colour, so it still counts as unseen. Type it in full, such as "
            f"{card}H."
            for name, card in (("Head", head), ("Starter", starter))
            if card not in SIGNED
        ]
        return state, notes

    def _is_valid(self) -> bool:
        hand = list(map(SIGNED.__getitem__, self.hands[self.seat]))
        gap = FACE_VALUE[self.head] - FACE_VALUE[self.starters[self.players[self.seat]]]
        return len(hand) == HAND_SIZE and is_valid(hand, gap, self.rules["relaxed"])

    def _lay_down(self) -> Event:
        player = self.players[self.seat]
        valid = self._is_valid()
        details: Details = {"cards": tuple(self.hands[self.seat]), "valid": valid}
        event = self.event(LAY_DOWN.verb, details=details)
        self.laid_down.append(player)
        if not valid:
            self.out.append(player)
        if valid or len(self.players) - len(self.out) < fewest_to_play_on(self.rules):
            self.end_round()
        else:
            self.pass_turn(self._next_seat())
        return event

    def _next_seat(self) -> int:
        seat = (self.seat + 1) % len(self.players)
        while self.players[seat] in self.out:
            seat = (seat + 1) % len(self.players)
        return seat


STATE = BrokenLadderState
