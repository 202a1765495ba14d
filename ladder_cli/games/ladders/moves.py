"""The moves of Ladders, and the ways that people type them."""

from typing import Literal, NamedTuple

from ladder_cli.cards import find_card, is_card
from ladder_cli.deck import DECK
from ladder_cli.engine.typed_moves import not_a_move, split_move
from ladder_cli.errors import IllegalError, InputError


class Move(NamedTuple):
    verb: Literal["draw", "take", "drop", "lay-down"]
    card: str = ""
    stack: int = 0

    def __str__(self) -> str:
        if self.card:
            return f"drop {self.card} {self.stack}"
        return f"take {self.stack}" if self.stack else self.verb


STACKS = (1, 2, 3)
DRAW, LAY_DOWN = Move("draw"), Move("lay-down")
TAKES = [Move("take", stack=stack) for stack in STACKS]
DROPS = {card: [Move("drop", card, stack) for stack in STACKS] for card in DECK}
PATTERN = "draw( (10|[2-9AJQK])[SHDC])?|take [123]|drop (10|[2-9AJQK])[SHDC] [123]|lay-down"

LOGGED = {str(move): move for moves in ([DRAW, LAY_DOWN], TAKES, *DROPS.values()) for move in moves}
_FORMS = ("draw", "take STACK", "drop CARD STACK", "lay-down")
_VERBS = {
    **dict.fromkeys(("draw", "d"), "draw"),
    **dict.fromkeys(("take", "t", "pickup"), "take"),
    **dict.fromkeys(("drop", "discard", "x"), "drop"),
    **dict.fromkeys(("lay-down", "laydown", "lay_down", "lay", "l", "end"), "lay-down"),
}


def read_move(typed: str, hand: list[str], stacks: list[list[str]]) -> Move:
    if move := LOGGED.get(typed):
        return move
    verb, rest = split_move(typed, _VERBS)
    words = [w for w in rest.split() if w.casefold() not in ("on", "to", "from", "stack")]
    card = " ".join(words[:-1])
    if verb in ("draw", "lay-down") and not words:
        return LOGGED[verb]
    if verb in ("take", None) and len(words) == 1 and words[0].isdecimal():
        return Move("take", stack=_read_stack(words[0]))
    if verb == "take":
        tops = {stack[-1]: take for stack, take in zip(stacks, TAKES, strict=True) if stack}
        if is_card(rest) and (top := find_card(rest, list(tops))) in tops:
            return tops[top]
        raise InputError("say which stack, such as take 2.")
    # "d 5H 2" is a drop, though "d" alone draws.
    dropping = verb == "drop" or typed.casefold().split()[:1] == ["d"]
    if card and words[-1].isdecimal() and (dropping or (verb is None and is_card(card))):
        return Move("drop", find_card(card, hand), _read_stack(words[-1]))
    if dropping or (verb is None and is_card(rest)):
        raise InputError(f"say which card and which stack, such as drop {hand[0]} 2.")
    raise not_a_move(typed, _FORMS)


def _read_stack(word: str) -> int:
    if word not in map(str, STACKS):
        raise IllegalError(f"there is no stack {word}; they are 1, 2 and 3.")
    return int(word)
