"""The moves of Broken Ladder, and the ways that people type them."""

from typing import Literal, NamedTuple

from ladder_cli.cards.deck import DECK, UNKNOWN
from ladder_cli.cards.reading import find_card, is_card
from ladder_cli.engine.state import not_a_move, split_move
from ladder_cli.errors import IllegalError, InputError
from ladder_cli.games.broken_ladder.hands import HAND_SIZE, SIGNED


class Move(NamedTuple):
    verb: Literal["draw", "take", "discard", "lay-down"]
    card: str = ""

    def __str__(self) -> str:
        return f"discard {self.card}" if self.card else self.verb


DRAW = Move("draw")
TAKE = Move("take")
LAY_DOWN = Move("lay-down")
DISCARD = {str(card): Move("discard", str(card)) for card in (*SIGNED, UNKNOWN)}
PATTERN = "draw( (10|[2-9AJQK])[SHDC])?|take|discard (10|[2-9AJQK])[SHDC]|lay-down"

LOGGED = {str(move): move for move in (DRAW, TAKE, LAY_DOWN, *(DISCARD[c] for c in DECK))}
_FORMS = ("draw", "take", "discard CARD", "lay-down")
_VERBS = {
    **dict.fromkeys(("draw", "d"), "draw"),
    **dict.fromkeys(("take", "t", "pickup"), "take"),
    **dict.fromkeys(("discard", "drop", "x"), "discard"),
    **dict.fromkeys(("lay-down", "laydown", "lay_down", "lay", "l"), "lay-down"),
}


def read_move(typed: str, hand: list[str], discards: list[str]) -> Move:
    if move := LOGGED.get(typed):
        return move
    verb, rest = split_move(typed, _VERBS)
    if verb == "take" and rest and discards and len(hand) == HAND_SIZE:
        if find_card(rest, discards[-1:]) != discards[-1]:
            raise IllegalError(f"only the top discard, {discards[-1]}, can be taken.")
        return TAKE
    if verb and not rest:
        if verb == "discard":
            raise InputError(f"say which card, such as discard {hand[0]}.")
        return LOGGED[verb]
    # "d 5H" is a discard, though "d" alone draws.
    is_discard = verb == "discard" or typed.casefold().split()[:1] == ["d"]
    if is_discard or (verb is None and is_card(rest)):
        return DISCARD[find_card(rest, hand)]
    raise not_a_move(typed, _FORMS)
