"""What a LaddersUp! view says, and the ways from a hand to the Personal Stack."""

from collections.abc import Iterator

from ladder_cli.games.house_rules import Rules
from ladder_cli.games.ladders_up.ladder import Ladder, build_faults
from ladder_cli.games.ladders_up.pack import COLOURWAY, RUNG, WILDS
from ladder_cli.games.ladders_up.plays import Position
from ladder_cli.games.round import View

Route = list[str | None]  # the cards to play, in order; None is a gap that only a wild fills


def ladders_of(view: View) -> tuple[Ladder, ...]:
    return tuple(Ladder(**fields) for fields in view.table["ladders"])


def position_of(view: View) -> Position:
    player = view.player or ""
    return Position(player, tuple(view.hand), view.table["stacks"][player]["top"], ladders_of(view))


def next_player(view: View) -> str:
    return view.players[(view.players.index(view.player) + 1) % len(view.players)]


def wilds_in(cards: tuple[str, ...]) -> int:
    return cards.count(WILDS[0]) + cards.count(WILDS[1])


def routes(position: Position, rules: Rules) -> Iterator[tuple[Ladder, Route]]:
    """Each Ladder, a new one included, that could be built up to take the Personal Stack's top."""
    player, hand, top, ladders = position
    if top is None or top in WILDS:
        return
    held = {RUNG.get(card): card for card in hand}
    for start in (*ladders, position.new_ladder(COLOURWAY[top])):
        rungs = range(len(start.cards) + 1, RUNG[top])
        if len(start.cards) >= RUNG[top] or not start.open_to(player, rules):
            continue
        if start.limit(rules) is None:
            yield start, [held.get(rung) for rung in rungs]
            continue
        ladder, route = start, Route()
        for _ in rungs:
            fits = [c for c in hand if c in RUNG and not build_faults(ladder, c, player, rules)]
            route.append(fits[0] if fits else None)
            ladder = ladder.holding((*ladder.cards, WILDS[0]))
        if not build_faults(ladder, top, player, rules):
            yield start, route


def best_route(position: Position, rules: Rules) -> tuple[Ladder, Route] | None:
    found = routes(position, rules)
    return min(found, key=lambda pair: (pair[1].count(None), len(pair[1])), default=None)
