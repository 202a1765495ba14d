"""A round in play: a state, with its history and its source of chance beside it.

A deal is always a deck handed to `State.deal`. To set some of its cards, as an `Order` does, we
need to know where in the deck each lies: `slots` finds that by dealing positions in place of cards.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from random import Random
from typing import NamedTuple, Self, cast

from ladder_cli.cards.shuffle import shuffled
from ladder_cli.engine.fields import STALLED, AnyMove, Result
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee
from ladder_cli.engine.rules import SharedRules, frozen
from ladder_cli.engine.state import State
from ladder_cli.engine.unseen import Unseen
from ladder_cli.engine.view import Event, View, new_tuple
from ladder_cli.errors import IllegalError, InputError
from ladder_cli.words import count

PILE_KEY = "pile"

# The cards that are set in round 1, each perhaps known only in part, by field and then by player.
Order = Mapping[str, list[str] | Mapping[str, list[str]]]


class Round:
    """A state with its moves and events so far. A move that is refused changes nothing."""

    def __init__(
        self, game: Game, state: State, seed: str, number: int, totals: Mapping[str, int]
    ) -> None:
        self.game = game
        self.state = state
        self.seed = seed
        self.number = number
        self.totals = frozen(totals)
        self.moves: list[str] = []
        self.events: list[Event] = []
        self._reshuffles = 0
        # So that each event is masked once for each viewer.
        self._seen: defaultdict[str | None, list[Event]] = defaultdict(list)

    @classmethod
    def deal(
        cls,
        game: Game,
        totals: Mapping[str, int],
        rules: SharedRules,
        seed: str,
        number: int,
        order: Order | None = None,
    ) -> "Round":
        """Return a round as its seed deals it. `totals` has the players in seat order."""
        kind = game.state
        players = tuple(totals)
        if order and number == 1:
            cards = _ordered_deck(game, order, players, rules, seed)
        else:
            cards = shuffled(kind.deck(len(players), rules), game.name, seed, number, 0)
        state = kind.deal(cards, players, rules)
        state.seat = (number - 1) % len(players)
        return cls(game, state, seed, number, totals)

    @classmethod
    def sample(cls, game: Game, view: View, seed: str) -> "Round":
        """Return a round that could have given this view. It is made from the view alone."""
        kind = game.state
        unseen = Unseen(kind.deck(len(view.players), view.rules), Random(seed))
        state = kind.sample(view, unseen)
        state.seat = view.players.index(view.turn)
        state.moves = view.events[-1].move if view.events else 0
        sampled = cls(game, state, seed, view.round, view.totals)
        drawn = iter(unseen.drawn())
        sampled.events = [
            event._replace(card=next(drawn)) if event.secret and not event.card else event
            for event in view.events
        ]
        return sampled

    @property
    def turn(self) -> str | None:
        return self.state.turn

    @property
    def opener(self) -> str:
        return self.state.players[(self.number - 1) % len(self.state.players)]

    def copy(self) -> Self:
        twin = copy(self)
        twin.state = self.state.copy()
        twin.moves = self.moves.copy()
        twin.events = self.events.copy()
        twin._seen = defaultdict(list)
        return twin

    def knows(self, player: str | None) -> bool:
        """Return whether every card that this player has held is known."""
        return True

    def legal(self) -> list[AnyMove]:
        return [] if self.state.is_over else self.state.legal()

    def legal_moves(self) -> list[str]:
        return [str(move) for move in self.legal()]

    def read_move(self, typed: str) -> AnyMove:
        """Return the legal move that was typed."""
        state = self.state
        if state.is_over:
            raise IllegalError("the round is already over.")
        move = state.LOGGED.get(typed) or state.read_move(typed)
        if not state.allows(move):
            raise IllegalError(state.why_not(move))
        return move

    def play(self, move: AnyMove) -> None:
        """Make a move that came from `legal` or `read_move`."""
        self.state.moves += 1
        self.events += self.state.apply(move, self._reshuffle)
        self.moves.append(str(move))

    def play_typed(self, *moves: str) -> None:
        """Read and make each move. One that is spelt as in a log needs no reading."""
        state = self.state
        shuffle = self._reshuffle
        for typed in moves:
            move = state.LOGGED.get(typed)
            if move is None or state.is_over or not state.allows(move):
                self.play(self.read_move(typed))
                continue
            # As `play` does, but a whole log passes through here, and its text is at hand.
            state.moves += 1
            self.events += state.apply(move, shuffle)
            self.moves.append(typed)

    def result(self) -> Result:
        result = cast(Result, self.state.result())
        return {**result, STALLED: True} if self.state.stalled else result

    def view(self, player: str | None) -> View:
        """Return what a player knows. No view is made anywhere else."""
        state = self.state
        seen = self._seen[player]
        for event in self.events[len(seen) :]:
            seen.append(event.seen_by(player) if event.secret else event)
        players = state.players
        fields = (
            self.game.name,
            state.rules,
            players,
            player,
            None if state.is_over else players[state.seat],
            state.hands[players.index(player)].copy() if player in players else [],
            state.table(),
            tuple(seen),
            self.number,
            self.totals,
        )
        return new_tuple(View, fields)

    def _reshuffle(self, cards: Sequence[str]) -> list[str]:
        self._reshuffles += 1
        return shuffled(cards, self.game.name, self.seed, self.number, self._reshuffles)


class Slot(NamedTuple):
    """A place that a deal fills, with the positions in the deck that it takes."""

    key: str  # in a `deal`, or PILE_KEY
    player: str | None
    positions: list[int]
    is_list: bool
    seen_by: frozenset[str]  # who can see all of it


def slots(game: Game, players: tuple[str, ...], rules: SharedRules) -> Iterator[Slot]:
    """Yield each slot of a deal, and last the pile."""
    size = len(game.state.deck(len(players), rules))
    state = game.state.deal([str(at) for at in range(size)], players, rules)
    holders = {card: holder for cards, down, holder in state.places() for card in cards[:down]}
    deal = {**state.dealt(), PILE_KEY: state.pile[::-1]}
    for key, value in deal.items():
        by_owner = value if isinstance(value, dict) else {None: value}
        for owner, dealt in by_owner.items():
            cards: list[str] = dealt if isinstance(dealt, list) else [str(dealt)]
            keepers = {holders[card] for card in cards if card in holders}
            seen_by = frozenset(player for player in players if keepers <= {player})
            yield Slot(key, owner, list(map(int, cards)), isinstance(dealt, list), seen_by)


def _ordered_deck(
    game: Game, order: Order, players: tuple[str, ...], rules: SharedRules, seed: str
) -> list[str]:
    """Return a deck with some cards set and the rest seeded. docs/log-format.md says how."""
    deck = list(game.state.deck(len(players), rules))
    wanted = _wanted(game, order, players, rules)
    spare = shuffled(deck, game.name, seed, 1, "set")[::-1]
    chosen = _chosen(wanted, spare, game.referee(rules, len(players)))
    size = len(deck)
    for card in chosen.values():
        deck.remove(card)
    rest = iter(shuffled(deck, game.name, seed, 1, 0))
    return [chosen.get(position) or next(rest) for position in range(size)]


def _wanted(
    game: Game, order: Order, players: tuple[str, ...], rules: SharedRules
) -> dict[int, str]:
    """Return each card that is set, as it was typed, by its position in the deck."""
    fields = {key: field for field, key in game.order_fields.items()}
    wanted: dict[int, str] = {}
    for slot in slots(game, players, rules):
        field = fields.get(slot.key)
        if field is None or field.key not in order:
            continue
        given = order[field.key]
        cards = given if isinstance(given, list) else given.get(slot.player or "", [])
        if len(cards) > len(slot.positions):
            room = count(len(slot.positions), "card")
            place = f"{field.name} of {slot.player}" if slot.player else field.name
            raise InputError(f"it has room for {room}, not {len(cards)}.").at(place)
        wanted.update(zip(slot.positions, cards, strict=False))
    return wanted


def _chosen(wanted: dict[int, str], cards: list[str], referee: Referee) -> dict[int, str]:
    """Return a card for each position that is set: the first of `cards` that is left and fits."""
    fits = {
        text: {card for card in set(cards) if referee.could_be(text, card)}
        for text in set(wanted.values())
    }
    spare = cards.copy()
    chosen = {}
    # The most exact go first, so that a bare rank never takes a card that was asked for by name.
    for position, text in sorted(wanted.items(), key=lambda pair: len(fits[pair[1]])):
        card = next((card for card in spare if card in fits[text]), None)
        if card is None:
            held = count(sum(each in fits[text] for each in cards), "such card")
            raise InputError(f"there are not enough of {text} to set: this game has {held}.")
        chosen[position] = card
        spare.remove(card)
    return chosen
