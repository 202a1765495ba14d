"""The greedy LaddersUp! bot."""

from collections.abc import Iterator

from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.games.ladders_up.ladder import Ladder, build_faults
from ladder_cli.games.ladders_up.pack import ANIMALS, RUNG, WILDS, wilds_in
from ladder_cli.games.ladders_up.plays import END, Move, Play, Situation, plays
from ladder_cli.games.ladders_up.routes import Route, best_route
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.view import View, next_player, situation_of


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Return a move that works toward the stack, blocks the next player or plays a spare animal."""
    situation = situation_of(view)
    ladder, route = best_route(situation, view.rules) or (None, [])
    play = next(_wanted_plays(view, situation, ladder, route), None)
    if play:
        return play.move
    if not situation.hand:
        return END
    sparest = max(situation.hand, key=lambda card: _spareness(card, situation, route))
    return Move("discard", sparest)


def _wanted_plays(
    view: View, situation: Situation, ladder: Ladder | None, route: Route
) -> Iterator[Play]:
    """Yield the plays worth making, best first. `route` leads up `ladder` to the stack's top."""
    open_plays = list(plays(situation, view.rules))
    building = [play for play in open_plays if play.verb in ("start", "build")]
    yield from (play for play in building if play.from_stack)
    yield from (play for play in open_plays if play.verb == "swap")
    if ladder and route and _can_follow(route, situation):
        yield from (play for play in building if _is_first_step(play, ladder, route))
    yield from (play for play in open_plays if _blocks(play, view))
    yield from (play for play in building if play.card not in WILDS)
    if situation.top is None:
        yield from _going_out(situation, building, view.rules)


def _can_follow(route: Route, situation: Situation) -> bool:
    """Return whether the hand has a wild for every gap in a route."""
    return route.count(None) <= wilds_in(situation.hand)


def _is_first_step(play: Play, ladder: Ladder, route: Route) -> bool:
    if route[0] is None:
        return play.card in WILDS and play.ladder == ladder
    # By number, since an Antelope starts a new Ladder in its own colourway.
    return play.card == route[0] and play.ladder.number == ladder.number


def _blocks(play: Play, view: View) -> bool:
    """Return whether an animal Gazumps a Ladder that the next player's top card fits."""
    if play.verb != "gazump" or play.card in WILDS:
        return False
    rival = next_player(view)
    top = view.table["stacks"][rival]["top"]
    return top in RUNG and not build_faults(play.ladder, top, rival, view.rules)


def _going_out(situation: Situation, building: list[Play], rules: Rules) -> list[Play]:
    """Return the plays of wilds that let the hand be emptied, once the stack is gone."""
    animals = [card for card in situation.hand if card in RUNG]
    if len(animals) <= 1:
        return building  # the last animal is the discard
    if len(animals) > 2:
        return []
    for card in animals:  # the wilds must lead to one of the two
        found = best_route(situation._replace(top=card), rules)
        if found is None:
            continue
        ladder, route = found
        if _can_follow(route, situation):
            return [play for play in building if play.ladder == ladder]
    return []


def _spareness(card: str, situation: Situation, route: Route) -> int:
    """Return how readily a card is thrown: copies first, then those furthest from any Ladder."""
    if card in WILDS:
        return -2
    rung = RUNG[card]
    copies = sum(RUNG.get(other) == rung for other in situation.hand)
    if card in route and copies == 1:
        return -1
    heights = [len(ladder.cards) for ladder in situation.ladders]
    nearest = max((height for height in heights if height < rung), default=0)
    return rung - nearest + len(ANIMALS) * (copies - 1)
