"""What a LaddersUp! view says, and the ways from a hand to the Personal Stack."""

from typing import Literal, TypedDict

from ladder_cli.engine import view as engine
from ladder_cli.games.ladders_up.ladder import Ladder, build_faults
from ladder_cli.games.ladders_up.pack import COLOURWAY, RUNG, WILDS
from ladder_cli.games.ladders_up.plays import Situation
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
    ladder: int
    owner: str
    colourway: str
    wild: str
    cards: tuple[str, ...]


Event = engine.Event[Details]
View = engine.View[Rules, Table, Details]
Route = list[str | None]  # the cards to play, in order; None is a gap that only a wild fills


def ladders_of(view: View) -> tuple[Ladder, ...]:
    return tuple(Ladder(**fields) for fields in view.table["ladders"])


def situation_of(view: View) -> Situation:
    player = view.player or ""
    return Situation(
        player, tuple(view.hand), view.table["stacks"][player]["top"], ladders_of(view)
    )


def next_player(view: View) -> str:
    return view.players[(view.players.index(view.player) + 1) % len(view.players)]


def wilds_in(cards: tuple[str, ...]) -> int:
    return cards.count(WILDS[0]) + cards.count(WILDS[1])


def best_route(situation: Situation, rules: Rules) -> tuple[Ladder, Route] | None:
    """The Ladder, perhaps a new one, that takes the Personal Stack's top with the fewest wilds."""
    player, _, top, ladders = situation
    if top is None or top in WILDS:
        return None
    goal = RUNG[top]
    below = [each for each in ladders if len(each.cards) < goal and each.open_to(player, rules)]
    free = [ladder for ladder in below if ladder.limit(rules) is None]
    # Where any colourway fits, the tallest Ladder needs only some of what the others need.
    starts = [max(free, key=lambda ladder: len(ladder.cards))] if free else []
    starts += [ladder for ladder in below if ladder.limit(rules)]
    starts += [] if free else [situation.new_ladder(COLOURWAY[top])]
    found = [(s, route) for s in starts if (route := route_on(s, situation, rules)) is not None]
    return min(found, key=lambda pair: (pair[1].count(None), len(pair[1])), default=None)


def route_on(ladder: Ladder, situation: Situation, rules: Rules) -> Route | None:
    player, hand, top = situation[:3]
    if top is None or RUNG.get(top, 0) < ladder.needs:
        return None
    rungs = range(ladder.needs, RUNG[top])
    if ladder.limit(rules) is None:
        held = {RUNG.get(card): card for card in hand}
        return [held.get(rung) for rung in rungs]
    route = Route()
    for _ in rungs:
        fits = [c for c in hand if c in RUNG and not build_faults(ladder, c, player, rules)]
        route.append(fits[0] if fits else None)
        ladder = ladder.holding((*ladder.cards, WILDS[0]))
    return None if build_faults(ladder, top, player, rules) else route
