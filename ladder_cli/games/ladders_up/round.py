"""A dealt round of LaddersUp!."""

from typing import Any

from ladder_cli.engine.referee import Result, TypedCards
from ladder_cli.engine.round import Round, take
from ladder_cli.errors import IllegalError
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
from ladder_cli.games.ladders_up.plays import STACK, Play, Position, after, plays


class LaddersUpRound(Round):
    def _deal(self) -> dict[str, Any]:
        self.pile = self._shuffle(all_cards(len(self.players), self.rules))
        self.stacks = [take(self.pile, STACK_SIZE) for _ in self.players]  # the top is the end
        self.hands = [take(self.pile, HAND_SIZE) for _ in self.players]
        self.ladders: tuple[Ladder, ...] = ()
        self.discards: list[str] = []
        self.winner: str | None = None
        stacks = {name: stack[::-1] for name, stack in zip(self.players, self.stacks, strict=True)}
        return {"stacks": stacks, "hands": self.named_hands()}

    def _position(self) -> Position:
        stack, hand = self.stacks[self.seat], tuple(self.hands[self.seat])
        return Position(self.players[self.seat], hand, stack[-1] if stack else None, self.ladders)

    def _legal(self) -> list[str]:
        position = self._position()
        closing = [f"discard {card}" for card in in_order(set(position.hand))] or ["end"]
        return [play.move for play in plays(position, self.rules)] + closing

    def _apply(self, move: str) -> None:
        match move.split(" "):
            case ["end"]:
                if self.hands[self.seat]:
                    raise IllegalError(f"{self.turn} still holds cards, so must discard one.")
                self._tell("end")
            case ["discard", card]:
                if card == STACK:
                    raise IllegalError("only a card from the hand can be discarded.")
                self._give_up(card)
                self.discards.append(card)
                self._tell("discard", card)
            case _:
                self._make(self._find_play(move))
                self._check_won()
                return
        if not self._check_won():
            self._pass_turn((self.seat + 1) % len(self.players))
            if self.turn is not None:
                self._refill()

    def _find_play(self, move: str) -> Play:
        position = self._position()
        verb, _, rest = move.partition(" ")
        source, _, target = rest.partition(" ")
        card = position.top if source == STACK else source
        if verb not in ("start", "build", "gazump", "swap"):
            raise IllegalError(f"{verb} is not a play.")
        if card is None:
            raise IllegalError(f"the Personal Stack of {self.turn} is empty.")
        if source != STACK and card not in position.hand:
            raise IllegalError(f"{self.turn} does not hold {card}.")
        if source == STACK and verb == "swap":
            raise IllegalError("only a card from the hand can be swapped for a wild.")
        if verb == "start":
            ladder = position.new_ladder(COLOURWAY.get(card, target))
        elif found := [each for each in self.ladders if str(each.number) == target]:
            ladder = found[0]
        else:
            raise IllegalError(f"there is no Ladder {target}.")
        play = Play(verb, card, ladder, source == STACK)
        if faults := play.faults(position.player, self.rules):
            raise IllegalError("; ".join(explain(fault, ladder, card) for fault in faults) + ".")
        if ladder.colourway not in COLOURWAYS:
            raise IllegalError(f"a wild start needs a colourway, such as start {source} red.")
        if play.move != move:
            raise IllegalError(f"{card_name(card)} can start only a {ladder.colourway} Ladder.")
        return play

    def _make(self, play: Play) -> None:
        position, spent = after(self._position(), play)
        hand = self.hands[self.seat] = list(position.hand)
        self.ladders = position.ladders
        self.discards += spent
        ladder, stack = play.ladder, self.stacks[self.seat]
        details = {"ladder": ladder.number, "owner": ladder.owner, "colourway": ladder.colourway}
        details["from"] = STACK if play.from_stack else "hand"
        if play.verb == "swap":
            details["wild"] = hand[-1]
        self._tell(play.verb, play.card, details=details)
        if spent and play.verb == "build":
            self._tell("complete", details={"ladder": ladder.number})
        if play.from_stack:
            stack.pop()
            if stack:
                self._tell("flip", stack[-1])
        if play.card == UNICORN_PLUS and self.pile:
            hand.append(self.pile.pop())
            self._tell("bonus", hand[-1], True)

    def _check_won(self) -> bool:
        if not self.hands[self.seat] and not self.stacks[self.seat]:
            self.winner, self.turn = self.turn, None
            self.turns += 1
        return self.winner is not None

    def _refill(self) -> None:
        hand = self.hands[self.seat]
        while len(hand) < HAND_SIZE and (self.pile or self.discards):
            if not self.pile:
                self.pile, self.discards = self._shuffle(self.discards), []
                self._tell("reshuffle")
            hand.append(self.pile.pop())
            self._tell("draw", hand[-1], True)

    def _table(self) -> dict[str, Any]:
        return {
            "ladders": [ladder._asdict() for ladder in self.ladders],
            "stacks": {
                name: {"top": stack[-1] if stack else None, "size": len(stack)}
                for name, stack in zip(self.players, self.stacks, strict=True)
            },
            "draw_stack": len(self.pile),
            "discard_stack": len(self.discards),
            "hand_sizes": dict(zip(self.players, map(len, self.hands), strict=True)),
        }

    def _result(self) -> Result:
        return {"winner": self.winner}

    def read_move(self, typed: str) -> str:
        return read_move(typed, self._position(), self.rules)

    def cards_of(self, player: str) -> TypedCards:
        """The hand set out as a Ladder from its Antelope up, with wilds in the gaps."""
        rest, cards = in_order(self.hands[self.players.index(player)]), list[str]()
        while fits := [c for c in rest if RUNG.get(c, len(cards) + 1) == len(cards) + 1]:
            cards.append(rest.pop(rest.index(fits[0])))
        cards += rest
        if cards and cards[0] in WILDS:
            colourway = next((COLOURWAY[card] for card in cards if card in RUNG), COLOURWAYS[0])
            cards[0] = f"{colourway}-{cards[0]}"
        return {"hand": cards}

    def cards(self) -> list[str]:
        built = [ladder.cards for ladder in self.ladders]
        piles = (*self.hands, *self.stacks, *built, self.pile, self.discards)
        return [card for pile in piles for card in pile]
