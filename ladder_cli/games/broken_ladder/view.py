"""What a Broken Ladder view says, in the signed numbers that the rules use."""

from typing import TypedDict

from ladder_cli.cards.deck import RANK_NAMES
from ladder_cli.engine import view as engine
from ladder_cli.games.broken_ladder.hands import SIGNED
from ladder_cli.games.broken_ladder.rules import Rules


class Table(TypedDict):
    head: str
    starters: dict[str, str]
    discards: list[str]
    draw_pile: int
    picked_up: bool
    out: dict[str, list[str]]  # the invalid hands, which have left play


class Details(TypedDict, total=False):
    cards: tuple[str, ...]
    valid: bool


Event = engine.Event[Details]
View = engine.View[Rules, Table, Details]

# At a physical table the Head and a Starter may be known by their rank alone.
_FACE_UP = {str(card): abs(number) for card, number in SIGNED.items()}
_FACE_UP |= {name: rank for rank, name in RANK_NAMES.items()}


def face_value(card: str) -> int:
    """Return what the Head or a Starter counts."""
    return _FACE_UP[card]


def gap_of(view: View) -> int:
    """Return what the viewer's hand must add up to: the Head less their Starter."""
    table = view.table
    return _FACE_UP[table["head"]] - _FACE_UP[table["starters"][view.player or ""]]


def hand_of(view: View) -> list[int]:
    return list(map(SIGNED.__getitem__, view.hand))
