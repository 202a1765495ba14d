"""The plays open to a player, and what each does. The round and the bots both use these."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ladder_cli.games.ladders_up.ladder import (
    Fault,
    Ladder,
    build_faults,
    gazump_faults,
    swap_faults,
)
from ladder_cli.games.ladders_up.pack import COLOURWAY, COLOURWAYS, RUNG, WILDS, rung_of
from ladder_cli.games.ladders_up.rules import Rules

STACK = "stack"

PlayVerb = Literal["start", "build", "gazump", "swap"]


class Move(NamedTuple):
    """A move as a log holds it."""

    verb: PlayVerb | Literal["discard", "end"]
    source: str = ""  # a card of the hand, or STACK
    ladder: int = 0  # its number, except in a start
    colourway: str = ""  # of a start with a wild

    def __str__(self) -> str:
        words = (self.verb, self.source, self.colourway, str(self.ladder or ""))
        return " ".join(word for word in words if word)


END = Move("end")


class Situation(NamedTuple):
    """All that decides which plays a player has."""

    player: str
    hand: tuple[str, ...]
    top: str | None  # of the Personal Stack
    ladders: tuple[Ladder, ...]

    def new_ladder(self, colourway: str) -> Ladder:
        """Return an empty Ladder of the player's, with the lowest number that is free."""
        taken = {ladder.number for ladder in self.ladders}
        number = 1
        while number in taken:
            number += 1
        return Ladder(number, self.player, colourway)


class Play(NamedTuple):
    """A card played on a Ladder, with the Ladder as it stands beforehand."""

    verb: PlayVerb
    card: str
    ladder: Ladder  # empty, for a start
    from_stack: bool = False

    @property
    def move(self) -> Move:
        source = STACK if self.from_stack else self.card
        if self.verb != "start":
            return Move(self.verb, source, self.ladder.number)
        if self.card in WILDS:
            return Move("start", source, 0, self.ladder.colourway)
        return Move("start", source)

    def faults(self, player: str, rules: Rules) -> list[Fault]:
        """Return why a player may not make this play; nothing, if it is legal."""
        verb, card, ladder, _ = self
        if verb == "gazump":
            return gazump_faults(ladder, card, player)
        if verb == "swap":
            return swap_faults(ladder, card, player, rules)
        return build_faults(ladder, card, player, rules)


def plays(situation: Situation, rules: Rules) -> Iterator[Play]:
    """Yield every legal play, the Personal Stack's first.

    >>> rules = {"ladders": "shared", "colourways": "mixed"}
    >>> ladder = Ladder(1, "Bo", "red", ("red-antelope", "unicorn"))
    >>> situation = Situation("Ann", ("blue-bear", "blue-fox"), "red-camel", (ladder,))
    >>> [str(play.move) for play in plays(situation, rules)]
    ['build stack 1', 'gazump stack 1', 'swap blue-bear 1']
    """
    for verb, card, ladder, from_stack in candidates(situation):
        play = Play(verb, card, ladder, from_stack)
        if not play.faults(situation.player, rules):
            yield play


def candidates(
    situation: Situation, colourways: Sequence[str] = COLOURWAYS
) -> Iterator[tuple[PlayVerb, str, Ladder, bool]]:
    """Yield the fields of each `Play` that is worth checking, the Personal Stack's first.

    Its card is a wild or the animal for its rung, but it may still have faults. A wild starts a
    Ladder in each of `colourways`.
    """
    sources = [(card, False) for card in dict.fromkeys(situation.hand)]
    if situation.top:
        sources.insert(0, (situation.top, True))
    for card, from_stack in sources:
        rung = RUNG.get(card)  # a wild has none
        for ladder in situation.ladders:
            height = len(ladder.cards)
            if rung is None or rung == height + 1:
                yield "build", card, ladder, from_stack
                yield "gazump", card, ladder, from_stack
            elif rung <= height and not from_stack and ladder.cards[rung - 1] in WILDS:
                yield "swap", card, ladder, False
        if rung is None:
            for colourway in colourways:
                yield "start", card, situation.new_ladder(colourway), from_stack
        elif rung == 1:
            yield "start", card, situation.new_ladder(COLOURWAY[card]), from_stack


def play_of(move: Move, situation: Situation) -> Play | None:
    """Return the play that a move names, legal or not.

    There is none for a move that closes the turn, or whose Ladder or stack card is not there.
    """
    from_stack = move.source == STACK
    card = situation.top if from_stack else move.source
    if card is None or move.verb == "discard" or move.verb == "end":
        return None
    if move.verb == "start":
        colourway = COLOURWAY.get(card, move.colourway)
        return Play(move.verb, card, situation.new_ladder(colourway), from_stack)
    for ladder in situation.ladders:
        if ladder.number == move.ladder:
            return Play(move.verb, card, ladder, from_stack)
    return None


def ladder_after(play: Play) -> Ladder:
    """Return the Ladder as a play leaves it.

    >>> ladder = Ladder(1, "Bo", "red", ("red-antelope", "blue-bear"), peak=2)
    >>> gazumped = ladder_after(Play("gazump", "red-camel", ladder))
    >>> gazumped.cards, gazumped.locked
    (('red-antelope',), True)
    >>> ladder_after(Play("build", "red-bear", gazumped)).locked
    False
    """
    verb, card, ladder, _ = play
    if verb == "gazump":
        return ladder.holding(ladder.cards[:1])
    if verb == "swap":
        at = rung_of(card) - 1
        return ladder.holding((*ladder.cards[:at], card, *ladder.cards[at + 1 :]))
    return ladder.holding((*ladder.cards, card))


def after(situation: Situation, play: Play) -> tuple[Situation, tuple[str, ...]]:
    """Return the position after a play, and the cards that it sends to the Discard Stack.

    No card has yet been turned up or drawn.

    >>> ladder = Ladder(1, "Bo", "red", ("red-antelope", "unicorn"))
    >>> situation = Situation("Ann", ("blue-bear",), "red-camel", (ladder,))
    >>> swapped, _ = after(situation, Play("swap", "blue-bear", ladder))
    >>> swapped.hand
    ('unicorn',)
    >>> _, spent = after(situation, Play("gazump", "red-camel", ladder, from_stack=True))
    >>> spent
    ('unicorn', 'red-camel')
    """
    player, hand, top, ladders = situation
    verb, card, ladder, from_stack = play
    if from_stack:
        top = None
    else:
        hand = without(hand, card)
    spent: tuple[str, ...] = ()
    if verb == "gazump":
        spent = (*ladder.cards[1:], card)
    elif verb == "swap":
        wild = ladder.cards[RUNG[card] - 1]
        hand = (*hand, wild)
    standing = list(ladders)
    if verb != "start":
        standing.remove(ladder)
    changed = ladder_after(play)
    if changed.complete:
        spent = changed.cards
    else:
        standing.append(changed)
        standing.sort()
    return Situation(player, hand, top, tuple(standing)), spent


def without(hand: tuple[str, ...], card: str) -> tuple[str, ...]:
    """Return a hand less one copy of a card."""
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]
