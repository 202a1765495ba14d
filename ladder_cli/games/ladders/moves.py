"""The moves of Ladders, and the ways that people type them."""

from itertools import chain
from typing import Literal, NamedTuple

from ladder_cli.cards.deck import DECK
from ladder_cli.cards.reading import find_card, is_card
from ladder_cli.engine.state import not_a_move, split_move
from ladder_cli.errors import IllegalError, InputError


class Move(NamedTuple):
    """A move as a log holds it. Stacks are numbered from 1."""

    verb: Literal["draw", "take", "drop", "lay-down"]
    card: str = ""
    stack: int = 0

    def __str__(self) -> str:
        if self.card:
            return f"drop {self.card} {self.stack}"
        if self.stack:
            return f"take {self.stack}"
        return self.verb


STACKS = (1, 2, 3)
DRAW = Move("draw")
LAY_DOWN = Move("lay-down")
TAKES = [Move("take", stack=stack) for stack in STACKS]
DROPS = {card: [Move("drop", card, stack) for stack in STACKS] for card in DECK}
PATTERN = "draw( (10|[2-9AJQK])[SHDC])?|take [123]|drop (10|[2-9AJQK])[SHDC] [123]|lay-down"

_EVERY_MOVE = chain([DRAW, LAY_DOWN], TAKES, *DROPS.values())
LOGGED = {str(move): move for move in _EVERY_MOVE}
_FILLERS = ("on", "to", "from", "stack")
_FORMS = ("draw", "take STACK", "drop CARD STACK", "lay-down")
_VERBS = {
    **dict.fromkeys(("draw", "d"), "draw"),
    **dict.fromkeys(("take", "t", "pickup"), "take"),
    **dict.fromkeys(("drop", "discard", "x"), "drop"),
    **dict.fromkeys(("lay-down", "laydown", "lay_down", "lay", "l", "end"), "lay-down"),
}


def read_move(typed: str, hand: list[str], stacks: list[list[str]]) -> Move:
    """Return the move that was typed. It may still be illegal."""
    if typed in LOGGED:
        return LOGGED[typed]
    verb, rest = split_move(typed, _VERBS)
    words = [word for word in rest.split() if word.casefold() not in _FILLERS]
    if verb in ("draw", "lay-down") and not words:
        return LOGGED[verb]
    if verb in ("take", None) and len(words) == 1 and words[0].isdecimal():
        return Move("take", stack=_read_stack(words[0]))
    if verb == "take":
        return _take_of_card(rest, stacks)
    # "d 5H 2" is a drop, though "d" alone draws.
    says_drop = verb == "drop" or typed.casefold().split()[:1] == ["d"]
    if len(words) > 1 and words[-1].isdecimal():
        card = " ".join(words[:-1])
        if says_drop or (verb is None and is_card(card)):
            return Move("drop", find_card(card, hand), _read_stack(words[-1]))
    if says_drop or (verb is None and is_card(rest)):
        raise InputError(f"say which card and which stack, such as drop {hand[0]} 2.")
    raise not_a_move(typed, _FORMS)


def takes_by_top(stacks: list[list[str]]) -> dict[str, Move]:
    """Return the move that takes each stack's top card, by that card."""
    return {stack[-1]: take for stack, take in zip(stacks, TAKES, strict=True) if stack}


def _take_of_card(typed: str, stacks: list[list[str]]) -> Move:
    takes = takes_by_top(stacks)
    if is_card(typed):
        card = find_card(typed, list(takes))
        if card in takes:
            return takes[card]
    raise InputError("say which stack, such as take 2.")


def _read_stack(word: str) -> int:
    if word not in map(str, STACKS):
        raise IllegalError(f"there is no stack {word}; they are 1, 2 and 3.")
    return int(word)
