"""A position in LaddersUp!."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self, TypedDict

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
from ladder_cli.games.ladders_up.spellings import TypedAnimal, our_colourway_named, read_card
from ladder_cli.words import series

# LaddersUp! moves as people type them.


FORMS = (
    "start CARD [COLOURWAY]",
    "build CARD LADDER",
    "gazump CARD LADDER",
    "swap CARD LADDER",
    "discard CARD",
    "end",
)
PATTERN = (
    r"end|discard \S+|start \S+( (red|yellow|green|blue|purple))?|(build|gazump|swap) \S+ [0-9]+"
)
_ON_A_LADDER: dict[str, PlayVerb] = {"build": "build", "gazump": "gazump", "swap": "swap"}
_FORM_OF = {form.split()[0]: form for form in FORMS}
_VERBS = {
    **dict.fromkeys(("start", "s"), "start"),
    **dict.fromkeys(("build", "b"), "build"),
    **dict.fromkeys(("gazump", "g"), "gazump"),
    **dict.fromkeys(("swap", "w"), "swap"),
    **dict.fromkeys(("discard", "d", "x"), "discard"),
    **dict.fromkeys(("end", "e"), "end"),
}
_FILLERS = ("on", "in", "ladder", "as")
STACK_WORDS = (STACK, "s", "top")  # each names the top card of the Personal Stack


def read_move(typed: str, situation: Situation, rules: Rules) -> Move:
    """Return the move that was typed. It may still be illegal."""
    verb, rest = split_move(typed.casefold(), _VERBS)
    words = [word for word in rest.split() if word not in _FILLERS]
    if verb == "end" and not words:
        return END
    if verb is None or verb == "end":
        raise not_a_move(typed, FORMS)
    if not words:
        raise InputError(f"say which card: {_FORM_OF[verb]}.")
    if verb == "start":
        return _read_start(words, situation)
    if verb == "discard":
        return Move("discard", _source(words, situation))
    *card_words, number = words
    if not card_words or not number.isdecimal():
        return _only_move(verb, _source(words, situation), situation, rules)
    source = _source(card_words, situation)
    if len(number) > 3:
        raise IllegalError(f"there is no Ladder {quote(number)}.")
    return Move(_ON_A_LADDER[verb], source, int(number))


def _only_move(verb: str, source: str, situation: Situation, rules: Rules) -> Move:
    """Return the move meant when no Ladder is named, if there is just one that it could be."""
    moves = [play.move for play in plays(situation, rules)]
    fits = [move for move in moves if move.verb == verb and move.source == source]
    if len(fits) != 1:
        example = fits[0] if fits else f"{verb} {source} 1"
        raise InputError(f"say which Ladder, such as {example}.")
    return fits[0]


def _read_start(words: list[str], situation: Situation) -> Move:
    # "start red g" names a Giraffe, but "start unicorn g" a colourway.
    is_one_card = len(words) == 1 or (len(words) == 2 and our_colourway_named(words[0]))
    colourway = None if is_one_card else our_colourway_named(words[-1])
    card_words = words[:-1] if colourway else words
    source = _source(card_words, situation)
    if source in WILDS and colourway is None:
        colourway = read_card(" ".join(card_words)).colourway
    card = situation.top if source == STACK else source
    if not colourway or colourway == COLOURWAY.get(card or ""):
        return Move("start", source)
    return Move("start", source, colourway=colourway)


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


# What a LaddersUp! view holds, and how to read a position from it.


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


def fields_of(ladder: Ladder) -> LadderFields:
    number, owner, colourway, cards, peak = ladder
    return {"number": number, "owner": owner, "colourway": colourway, "cards": cards, "peak": peak}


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


def last_move_events(view: View) -> list[Event]:
    """Return the events of the last move, latest first."""
    events = []
    for event in reversed(view.events):
        if event.move != view.events[-1].move:
            break
        events.append(event)
    return events


@dataclass(kw_only=True)
class LaddersUpState(State[Rules, Table, Details, Move]):
    MOVE_PATTERN = PATTERN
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


# A play as the board invites it: a card's letter and a Ladder, with the rest left unsaid.


# Unlike in a full move, "d" is a discard only before a card, and "e" may be an Elephant.
_VERBS_SHORT_FORMS = {
    **dict.fromkeys(("build", "b"), "build"),
    **dict.fromkeys(("gazump", "g"), "gazump"),
    **dict.fromkeys(("swap", "w"), "swap"),
    **dict.fromkeys(("start", "s"), "start"),
    **dict.fromkeys(("discard", "d", "x"), "discard"),
}
_WILD_SIGNS = {"*": "u", "+": "u+"}
_NEW = "new"  # the place of a play that starts a Ladder


class _ShortForm(NamedTuple):
    """The parts of what was typed, as in `g c 2`. Only the card is always there."""

    verb: str | None
    card_text: str
    place: str | None  # a Ladder's number, or new


def spell_out(typed: str, view: View) -> str:
    """Return the full move that a short form means.

    Anything else is returned as typed, for the usual reader to accept or refuse.
    """
    form = _split(typed)
    is_one_word = not form.verb and not form.place
    if is_one_word and (form.card_text == "d" or (form.card_text == "e" and not view.hand)):
        return typed  # a verb: discard, or end
    card = None  # for the top of the stack
    if form.card_text not in STACK_WORDS:
        try:
            card = read_card(_WILD_SIGNS.get(form.card_text, form.card_text))
        except InputError:
            return typed
    held = [each for each in view.hand if card and card.fits(each)]
    if card and not held:
        _check_on_stack(card, view)
    if form.verb == "discard":
        return f"discard {held[0]}" if held and not _colour_matters(view) else typed
    meant = [
        play for play in plays(situation_of(view), view.rules) if _could_mean(form, card, play)
    ]
    if meant:
        return str(_chosen(meant, card, view))
    # Nothing fits. A full move lets the game say why.
    if form.verb:
        return typed
    if form.place:
        source = STACK
        if card:
            source = held[0] if held else form.card_text
        return f"start {source}" if form.place == _NEW else f"build {source} {form.place}"
    if card and not held:
        return typed
    raise InputError(f"that card has nowhere to go. To discard it, type x {form.card_text}.")


def _split(typed: str) -> _ShortForm:
    spaced = re.sub(r"(?<=[a-z*+])(?=\d+$)", " ", typed.casefold())  # c2 is c 2
    words = [word for word in spaced.split() if word not in ("on", "in", "ladder")]
    if len(words) == 1 and words[0].isdecimal():
        raise InputError(f"say which card first, such as c {words[0]}.")
    place = None
    if len(words) > 1 and (words[-1].isdecimal() or words[-1] == _NEW):
        place = words.pop()
    verb = None
    if len(words) > 1 and words[0] in _VERBS_SHORT_FORMS:
        verb = _VERBS_SHORT_FORMS[words.pop(0)]
    return _ShortForm(verb, " ".join(words), place)


def _check_on_stack(card: TypedAnimal, view: View) -> None:
    """Refuse a card that is not in the hand, unless it is on top of the Personal Stack."""
    top = situation_of(view).top
    if top is None or not card.fits(top):
        raise InputError(f"{view.player} holds no {card_name(card.name_as_typed)}.")


def _could_mean(form: _ShortForm, card: TypedAnimal | None, play: Play) -> bool:
    is_the_card = card.fits(play.card) if card else play.from_stack
    return is_the_card and form.verb in (None, play.verb) and form.place in (None, _place(play))


def _place(play: Play) -> str:
    return _NEW if play.verb == "start" else str(play.ladder.number)


def _colour_matters(view: View) -> bool:
    return view.rules["colourways"] == "single"


def _chosen(meant: list[Play], card: TypedAnimal | None, view: View) -> Move:
    """Return the likeliest of the plays that could be meant, and refuse where none is."""
    # The stack's card comes before the hand's, and building before a Gazump.
    meant = [play for play in meant if play.from_stack] or meant
    meant = [play for play in meant if play.verb != "gazump"] or meant
    places = dict.fromkeys(map(_place, meant))
    if len(places) > 1:
        raise InputError(f"say where too: {series(places, 'or')}.")
    if card and card.colourway and meant[0].verb == "start":
        meant = [play for play in meant if play.ladder.colourway == card.colourway]
    if len(meant) > 1 and _colour_matters(view):
        raise InputError(f"say which colour, such as {meant[0].move}.")
    # After a Gazump, a Ladder is rebuilt in its own colourway, so pick one that the hand has.
    held = Counter(COLOURWAY.get(each) for each in view.hand)
    return max(meant, key=lambda play: held[play.ladder.colourway]).move


STATE = LaddersUpState
