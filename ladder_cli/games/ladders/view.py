"""What a Ladders view holds."""

from typing import NotRequired, TypedDict

from ladder_cli.engine import view as engine
from ladder_cli.games.ladders.rules import Rules


class Table(TypedDict):
    stacks: list[list[str]]
    deck: int
    hand_sizes: dict[str, int]
    gone: NotRequired[list[str]]  # typed at a physical table, with no place given


class Details(TypedDict, total=False):
    stack: int
    cards: tuple[str, ...]
    valid: bool


Event = engine.Event[Details]
View = engine.View[Rules, Table, Details]
