"""A position in LaddersUp!: what a view of it holds, and how the cards move.

A turn is any number of plays, and then a discard, or `end` with an empty hand. What a play is and
does is in `rules`, with `Move`; here are the turn, the hidden cards and the events.
"""

from dataclasses import dataclass, field
from typing import Literal, Self, TypedDict, cast

from ladder_cli.engine import view as engine
from ladder_cli.engine.fields import JsonObject, TypedCards
from ladder_cli.engine.state import Place, Shuffle, State, not_a_move, split_move, take
from ladder_cli.engine.unseen import Unseen
from ladder_cli.engine.view import RESHUFFLE
from ladder_cli.errors import IllegalError, InputError, quote
from ladder_cli.games.ladders_up.referee import Result
from ladder_cli.games.ladders_up.rules import (
    COLOURWAY,
    COLOURWAYS,
    END,
    HAND_SIZE,
    RUNG,
    STACK,
    STACK_SIZE,
    UNICORN_PLUS,
    WILDS,
    Ladder,
    Move,
    Play,
    PlayVerb,
    Rules,
    Situation,
    after,
    all_cards,
    card_name,
    explain,
    in_order,
    play_of,
    plays,
)
from ladder_cli.games.ladders_up.spellings import OUR_COLOURWAYS, STACK_WORDS, VERBS, read_card
from ladder_cli.words import series

_FILLERS = ("on", "in", "ladder", "as")
_FORMS = (
    "start CARD [COLOURWAY]",
    "build CARD LADDER",
    "gazump CARD LADDER",
    "swap CARD LADDER",
    "discard CARD",
    "end",
)


class LadderFields(TypedDict):
    number: int
    owner: str
    colourway: str
    cards: tuple[str, ...]
    peak: int


class Stack(TypedDict):
    top: str | None
    size: int


class Table(TypedDict):
    ladders: list[LadderFields]
    stacks: dict[str, Stack]
    draw_stack: int
    discard_stack: int
    hand_sizes: dict[str, int]


_From = TypedDict("_From", {"from": Literal["stack", "hand"]}, total=False)


class Details(_From, total=False):
    """What an event tells besides its player and its card."""

    ladder: int
    owner: str
    colourway: str
    wild: str  # won by a swap
    cards: tuple[str, ...]  # of a reshuffle


Event = engine.Event[Details]
View = engine.View[Rules, Table, Details]


@dataclass(kw_only=True)
class LaddersUpState(State[Rules, Table, Details, Move]):
    MOVE_PATTERN = (
        r"end|discard \S+|start \S+( (red|yellow|green|blue|purple))?"
        r"|(build|gazump|swap) \S+ [0-9]+"
    )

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

    def legal(self) -> list[Move]:
        closings = [Move("discard", card) for card in in_order(set(self.hands[self.seat]))]
        return [play.move for play in plays(self._situation(), self.rules)] + (closings or [END])

    def allows(self, move: Move) -> bool:
        """Return what `legal` would say, without going through every other play."""
        return not self.why_not(move)

    def why_not(self, move: Move) -> str:
        """Return words for a refusal, or none if the move is legal."""
        situation = self._situation()
        if move == END:
            return f"{self.turn} still holds cards, so must discard one." if situation.hand else ""
        if move.source != STACK and move.source not in situation.hand:
            return f"{self.turn} does not hold {move.source}."
        if move.verb == "discard":
            return "only a card from the hand can be discarded." if move.source == STACK else ""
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
        if play.ladder.colourway not in COLOURWAYS:
            return f"a wild start needs a colourway, such as start {move.source} red."
        if play.move != move:
            return f"{card_name(play.card)} can start only a {play.ladder.colourway} Ladder."
        return ""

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

    def read_move(self, typed: str) -> Move:
        situation = self._situation()
        verb, rest = split_move(typed.casefold(), VERBS)
        words = [word for word in rest.split() if word not in _FILLERS]
        if verb == "end" and not words:
            return END
        if verb is None or verb == "end":
            raise not_a_move(typed, _FORMS)
        if not words:
            form = next(form for form in _FORMS if form.startswith(verb))
            raise InputError(f"say which card: {form}.")
        if verb == "start":
            return _read_start(words, situation)
        if verb == "discard":
            return Move("discard", _source(words, situation))
        *card_words, number = words
        if not card_words or not number.isdecimal():
            return _only_move(verb, _source(words, situation), situation, self.rules)
        source = _source(card_words, situation)
        if len(number) > 3:
            raise IllegalError(f"there is no Ladder {quote(number)}.")
        return Move(cast(PlayVerb, verb), source, int(number))

    def table(self) -> Table:
        return {
            "ladders": [_fields_of(ladder) for ladder in self.ladders],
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

    def places(self) -> list[Place]:
        stacks = [Place(stack, max(0, len(stack) - 1)) for stack in self.stacks]
        ladders = [Place(list(ladder.cards)) for ladder in self.ladders]
        return [*super().places(), *stacks, *ladders, Place(self.discards)]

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
        stacks = [
            [*unseen.cards((STACK, player)), top] if top else [] for player, top in tops.items()
        ]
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

    def _situation(self) -> Situation:
        hand = tuple(self.hands[self.seat])
        top = _top_of(self.stacks[self.seat])
        return Situation(self.players[self.seat], hand, top, self.ladders)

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


STATE = LaddersUpState


def ladders_of(view: View) -> tuple[Ladder, ...]:
    return tuple(Ladder(**fields) for fields in view.table["ladders"])


def situation_of(view: View) -> Situation:
    player = view.player or ""
    top = view.table["stacks"][player]["top"]
    return Situation(player, tuple(view.hand), top, ladders_of(view))


def next_player(view: View) -> str:
    seat = view.players.index(view.player)
    return view.players[(seat + 1) % len(view.players)]


def is_from_stack(event: Event) -> bool:
    """Return whether an event's card was played from a Personal Stack."""
    return event.details is not None and event.details.get("from") == STACK


def _fields_of(ladder: Ladder) -> LadderFields:
    number, owner, colourway, cards, peak = ladder
    return {"number": number, "owner": owner, "colourway": colourway, "cards": cards, "peak": peak}


def _top_of(stack: list[str]) -> str | None:
    return stack[-1] if stack else None


def _source(words: list[str], situation: Situation) -> str:
    """Return the card meant; or `STACK`, if its top is named and the hand has no such card."""
    text = " ".join(words)
    if text in STACK_WORDS:
        return STACK
    if text in situation.hand:
        return text
    typed = read_card(text)
    held = sorted({card for card in situation.hand if typed.fits(card)})
    if len(held) > 1:
        raise InputError(f"{quote(text)} could be {series(map(card_name, held), 'or')}.")
    if held:
        return held[0]
    if situation.top and typed.fits(situation.top):
        return STACK
    return typed.card


def _read_start(words: list[str], situation: Situation) -> Move:
    # "start red g" names a Giraffe, but "start unicorn g" a colourway.
    is_one_card = len(words) == 1 or (len(words) == 2 and words[0] in OUR_COLOURWAYS)
    colourway = None if is_one_card else OUR_COLOURWAYS.get(words[-1])
    card_words = words[:-1] if colourway else words
    source = _source(card_words, situation)
    if source in WILDS and colourway is None:
        colourway = read_card(" ".join(card_words)).colourway
    card = situation.top if source == STACK else source
    if not colourway or colourway == COLOURWAY.get(card or ""):
        return Move("start", source)
    return Move("start", source, colourway=colourway)


def _only_move(verb: str, source: str, situation: Situation, rules: Rules) -> Move:
    """Return the move meant when no Ladder is named, if there is just one that it could be."""
    moves = [play.move for play in plays(situation, rules)]
    fits = [move for move in moves if move.verb == verb and move.source == source]
    if len(fits) != 1:
        example = fits[0] if fits else f"{verb} {source} 1"
        raise InputError(f"say which Ladder, such as {example}.")
    return fits[0]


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
            source = (STACK, event.player) if is_from_stack(event) else event.player
            unseen.remove(source, event.card)
            shown.append(event.card)
            if "wild" in details:
                unseen.add(event.player, details["wild"])
                shown.remove(details["wild"])
    return shown
