"""A position in LaddersUp!."""

from dataclasses import dataclass, field
from typing import Self

from ladder_cli.engine.fields import JsonObject, TypedCards
from ladder_cli.engine.state import Place, Shuffle, State, take
from ladder_cli.engine.unseen import Unseen
from ladder_cli.engine.view import RESHUFFLE
from ladder_cli.games.ladders_up.ladder import Ladder, explain
from ladder_cli.games.ladders_up.moves import read_move
from ladder_cli.games.ladders_up.pack import (
    COLOURWAY,
    COLOURWAYS,
    HAND_SIZE,
    RUNG,
    STACK_SIZE,
    UNICORN_PLUS,
    WILDS,
    all_cards,
    card_name,
    in_order,
)
from ladder_cli.games.ladders_up.plays import (
    END,
    STACK,
    Move,
    Play,
    Situation,
    after,
    play_of,
    plays,
)
from ladder_cli.games.ladders_up.referee import Result
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.view import (
    Details,
    Event,
    Table,
    View,
    fields_of,
    is_from_stack,
    ladders_of,
)


@dataclass(kw_only=True)
class LaddersUpState(State[Rules, Table, Details, Move]):
    stacks: list[list[str]]
    ladders: tuple[Ladder, ...] = ()
    discards: list[str] = field(default_factory=list)
    winner: str | None = None

    @staticmethod
    def deck(players: int, rules: Rules) -> list[str]:
        return all_cards(players, rules)

    @classmethod
    def deal(cls, cards: list[str], players: tuple[str, ...], rules: Rules) -> Self:
        return cls(
            stacks=[take(cards, STACK_SIZE) for _ in players],
            hands=[take(cards, HAND_SIZE) for _ in players],
            pile=cards,
            players=players,
            rules=rules,
        )

    def dealt(self) -> JsonObject:
        stacks = {name: stack[::-1] for name, stack in zip(self.players, self.stacks, strict=True)}
        return {"stacks": stacks, "hands": self.named_hands()}

    def _situation(self) -> Situation:
        hand = tuple(self.hands[self.seat])
        top = _top_of(self.stacks[self.seat])
        return Situation(self.players[self.seat], hand, top, self.ladders)

    def legal(self) -> list[Move]:
        return [play.move for play in plays(self._situation(), self.rules)] + self._closings()

    def _closings(self) -> list[Move]:
        """Return the moves that end the turn."""
        hand = self.hands[self.seat]
        if not hand:
            return [END]
        return [Move("discard", card) for card in in_order(set(hand))]

    def allows(self, move: Move) -> bool:
        """Return what `legal` would say, without going through every other play."""
        if move.verb in ("discard", "end"):
            return move in self._closings()
        situation = self._situation()
        play = play_of(move, situation)
        if play is None:
            return False
        if play.move != move:
            return False  # as when an animal's start names a colourway
        if play.from_stack and play.verb == "swap":
            return False
        if not play.from_stack and play.card not in situation.hand:
            return False
        if play.ladder.colourway not in COLOURWAYS:
            return False  # a wild start that names none
        return not play.faults(situation.player, self.rules)

    def why_not(self, move: Move) -> str:
        situation = self._situation()
        if move == END:
            return f"{self.turn} still holds cards, so must discard one."
        if move.source != STACK and move.source not in situation.hand:
            return f"{self.turn} does not hold {move.source}."
        if move.verb == "discard":
            return "only a card from the hand can be discarded."
        if move.source == STACK and situation.top is None:
            return f"the Personal Stack of {self.turn} is empty."
        if move.source == STACK and move.verb == "swap":
            return "only a card from the hand can be swapped for a wild."
        play = play_of(move, situation)
        if play is None:
            return f"there is no Ladder {move.ladder}."
        faults = play.faults(situation.player, self.rules)
        if faults:
            return "; ".join(explain(fault, play.ladder, play.card) for fault in faults) + "."
        if play.card in WILDS:
            return f"a wild start needs a colourway, such as start {move.source} red."
        return f"{card_name(play.card)} can start only a {play.ladder.colourway} Ladder."

    def apply(self, move: Move, shuffle: Shuffle) -> list[Event]:
        situation = self._situation()
        play = play_of(move, situation)
        if play:
            events = self._make_play(play, situation)
        elif move == END:
            events = [self.event("end")]
        else:
            self.hands[self.seat].remove(move.source)
            self.discards.append(move.source)
            events = [self.event("discard", move.source)]
        if not self.hands[self.seat] and not self.stacks[self.seat]:
            self.winner = self.turn
            self.end_round()
        elif not play:
            self.pass_turn()
            if not self.is_over:
                events += self._refill(shuffle)
        return events

    def _make_play(self, play: Play, situation: Situation) -> list[Event]:
        """Make a play, and turn up or draw any card that follows from it."""
        situation, spent = after(situation, play)
        self.hands[self.seat] = list(situation.hand)
        self.ladders = situation.ladders
        self.discards += spent
        ladder = play.ladder
        details: Details = {
            "ladder": ladder.number,
            "owner": ladder.owner,
            "colourway": ladder.colourway,
            "from": "stack" if play.from_stack else "hand",
        }
        if play.verb == "swap":
            details["wild"] = situation.hand[-1]
        events = [self.event(play.verb, play.card, details)]
        if spent and play.verb == "build":
            events.append(self.event("complete", details={"ladder": ladder.number}))
        if play.from_stack:
            stack = self.stacks[self.seat]
            stack.pop()
            if stack:
                events.append(self.event("flip", stack[-1]))
        if play.card == UNICORN_PLUS and self.pile:
            events.append(self.draw("bonus"))
        return events

    def _refill(self, shuffle: Shuffle) -> list[Event]:
        """Draw up to a full hand as a turn opens, remaking the Draw Stack if it runs out."""
        events = []
        while len(self.hands[self.seat]) < HAND_SIZE and (self.pile or self.discards):
            if not self.pile:
                events.append(self.reshuffle(self.discards, shuffle))
                self.discards = []
            events.append(self.draw())
        return events

    def read_move(self, typed: str) -> Move:
        return read_move(typed, self._situation(), self.rules)

    def table(self) -> Table:
        return {
            "ladders": [fields_of(ladder) for ladder in self.ladders],
            "stacks": {
                name: {"top": _top_of(stack), "size": len(stack)}
                for name, stack in zip(self.players, self.stacks, strict=True)
            },
            "draw_stack": len(self.pile),
            "discard_stack": len(self.discards),
            "hand_sizes": self.hand_sizes(),
        }

    def result(self) -> Result:
        return {"winner": self.winner}

    def other_places(self) -> list[Place]:
        stacks = [Place(stack, max(0, len(stack) - 1)) for stack in self.stacks]
        ladders = [Place(list(ladder.cards)) for ladder in self.ladders]
        return [*stacks, *ladders, Place(self.discards)]

    def cards_of(self, player: str) -> TypedCards:
        return {"hand": _as_a_ladder(self.hand_of(player))}

    @classmethod
    def sample(cls, view: View, unseen: Unseen) -> Self:
        for player in view.players:
            unseen.deal((STACK, player), STACK_SIZE)
            unseen.deal(player, HAND_SIZE)
        shown = _follow(view, unseen)
        tops = {player: stack["top"] for player, stack in view.table["stacks"].items()}
        for player, top in tops.items():
            if top:
                unseen.remove((STACK, player), top)
        ladders = ladders_of(view)
        for ladder in ladders:
            for card in ladder.cards:
                shown.remove(card)
        hands = unseen.hands(view.players, view.player, view.hand)
        stacks = []
        for player, top in tops.items():
            if top:
                stacks.append([*unseen.cards((STACK, player)), top])
            else:
                stacks.append([])
        return cls(
            hands=hands,
            stacks=stacks,
            ladders=ladders,
            discards=shown,
            pile=unseen.pile(),
            turns=sum(event.action in ("discard", "end") for event in view.events),
            players=view.players,
            rules=view.rules,
        )


def _top_of(stack: list[str]) -> str | None:
    return stack[-1] if stack else None


def _as_a_ladder(hand: list[str]) -> list[str]:
    """Return a hand set out from its Antelope up, with wilds in the gaps and misfits last.

    >>> _as_a_ladder(["blue-fox", "blue-bear", "unicorn", "green-camel"])
    ['blue-unicorn', 'blue-bear', 'green-camel', 'blue-fox']
    """
    rest = in_order(hand)
    cards: list[str] = []
    for rung in range(1, len(hand) + 1):
        fits = [card for card in rest if card in WILDS or RUNG[card] == rung]
        if not fits:
            break
        cards.append(fits[0])
        rest.remove(fits[0])
    cards += rest
    if cards and cards[0] in WILDS:
        colourways = [COLOURWAY[card] for card in cards if card in RUNG] or COLOURWAYS
        cards[0] = f"{colourways[0]}-{cards[0]}"
    return cards


def _follow(view: View, unseen: Unseen) -> list[str]:
    """Tell `unseen` the events, and return the cards that are now in a Ladder or discarded."""
    shown: list[str] = []
    for event in view.events:
        details = event.details or {}
        if event.secret:
            unseen.draw(event)
        elif event.action == RESHUFFLE:
            unseen.reshuffle(details["cards"])
            for card in details["cards"]:
                shown.remove(card)
        elif event.card and event.action != "flip":
            if is_from_stack(event):
                unseen.remove((STACK, event.player), event.card)
            else:
                unseen.remove(event.player, event.card)
            shown.append(event.card)
            if "wild" in details:
                unseen.add(event.player, details["wild"])
                shown.remove(details["wild"])
    return shown
