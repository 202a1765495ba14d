"""What a LaddersUp! view holds, and how to read a position from it."""

from typing import Literal, TypedDict

from ladder_cli.engine import view as engine
from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.plays import STACK, Situation
from ladder_cli.games.ladders_up.rules import Rules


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
