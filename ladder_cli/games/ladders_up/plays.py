"""The plays open to a player, and what each does. The round and the bots both use these."""

from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple

from ladder_cli.games.ladders_up.ladder import Ladder, build_faults, gazump_faults, swap_faults
from ladder_cli.games.ladders_up.pack import COLOURWAY, COLOURWAYS, RUNG, WILDS, rung_of
from ladder_cli.games.ladders_up.rules import Rules

STACK = "stack"


PlayVerb = Literal["start", "build", "gazump", "swap"]


class Move(NamedTuple):
    verb: PlayVerb | Literal["discard", "end"]
    source: str = ""  # a card of the hand, or STACK
    ladder: int = 0  # its number, except in a start
    colourway: str = ""  # of a start with a wild

    def __str__(self) -> str:
        return " ".join(
            filter(None, (self.verb, self.source, self.colourway, str(self.ladder or "")))
        )


END = Move("end")


class Situation(NamedTuple):
    """All that decides which plays a player has."""

    player: str
    hand: tuple[str, ...]
    top: str | None  # of the Personal Stack
    ladders: tuple[Ladder, ...]

    def new_ladder(self, colourway: str) -> Ladder:
        taken = {ladder.number for ladder in self.ladders}
        return Ladder(next(n for n in count(1) if n not in taken), self.player, colourway)


class Play(NamedTuple):
    verb: PlayVerb
    card: str
    ladder: Ladder  # empty, for a start
    from_stack: bool = False

    @property
    def move(self) -> Move:
        source = STACK if self.from_stack else self.card
        if self.verb != "start":
            return Move(self.verb, source, self.ladder.number)
        return Move(self.verb, source, 0, self.ladder.colourway if self.card in WILDS else "")

    def faults(self, player: str, rules: Rules) -> list[str]:
        if self.verb == "gazump":
            return gazump_faults(self.ladder, self.card, player)
        check = swap_faults if self.verb == "swap" else build_faults
        return check(self.ladder, self.card, player, rules)


def plays(situation: Situation, rules: Rules, only: str | None = None) -> Iterator[Play]:
    """Every legal play, the Personal Stack's first; or `only` those from one source."""
    sources = [(situation.top, True)] if situation.top and only in (None, STACK) else []
    sources += [(card, False) for card in dict.fromkeys(situation.hand) if only in (None, card)]
    for card, from_stack in sources:
        for verb, ladder in _candidates(situation, card, from_stack):
            play = Play(verb, card, ladder, from_stack)
            if not play.faults(situation.player, rules):
                yield play


def _candidates(
    situation: Situation, card: str, from_stack: bool
) -> Iterator[tuple[PlayVerb, Ladder]]:
    rung = RUNG.get(card)
    for ladder in situation.ladders:
        height = len(ladder.cards)
        if rung is None or rung == height + 1:
            yield "build", ladder
            yield "gazump", ladder
        elif rung <= height and not from_stack and ladder.cards[rung - 1] in WILDS:
            yield "swap", ladder
    if rung in (None, 1):
        for colourway in COLOURWAYS if rung is None else [COLOURWAY[card]]:
            yield "start", situation.new_ladder(colourway)


def ladder_after(play: Play) -> Ladder:
    verb, card, ladder, _ = play
    if verb == "gazump":
        return ladder.holding(ladder.cards[:1])
    if verb == "swap":
        at = rung_of(card) - 1
        return ladder.holding((*ladder.cards[:at], card, *ladder.cards[at + 1 :]))
    return ladder.holding((*ladder.cards, card))


def after(situation: Situation, play: Play) -> tuple[Situation, tuple[str, ...]]:
    """The position before any card is turned up or drawn, and the cards that are discarded."""
    verb, card, ladder, from_stack = play
    hand = situation.hand if from_stack else without(situation.hand, card)
    spent: tuple[str, ...] = ()
    if verb == "gazump":
        spent = (*ladder.cards[1:], card)
    elif verb == "swap":
        hand = (*hand, ladder.cards[RUNG[card] - 1])
    changed = ladder_after(play)
    ladders = [each for each in situation.ladders if each.number != ladder.number]
    if changed.complete:
        spent = changed.cards
    else:
        ladders = sorted([*ladders, changed])
    top = None if from_stack else situation.top
    return Situation(situation.player, hand, top, tuple(ladders)), spent


def without(hand: tuple[str, ...], card: str) -> tuple[str, ...]:
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]
