"""The bots of LaddersUp!, and the coach behind its expert, hints and reviews.

`greedy` makes the first play on a list of those worth making. The coach takes its values from a
`Search` of the rest of the turn, and its reasons from what a move changes.
"""

from collections.abc import Iterator

from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.coach import Bots, Coach
from ladder_cli.games.ladders_up.rules import (
    ANIMALS,
    COLOURWAYS,
    END,
    RUNG,
    UNICORN_PLUS,
    WILDS,
    Ladder,
    Move,
    Play,
    Rules,
    Situation,
    after,
    build_faults,
    play_of,
    plays,
    wilds_in,
    without,
)
from ladder_cli.games.ladders_up.search import WON, Route, Search, Valuation, best_route
from ladder_cli.games.ladders_up.state import View, next_player, situation_of
from ladder_cli.words import count, series

_GRADES = ((0.2, "little"), (0.9, "a bit"), (WON / 2, "a lot"), (float("inf"), "a sure win"))


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Work toward the stack's top card, block the next player, or play a spare animal."""
    situation = situation_of(view)
    ladder, route = best_route(situation, view.rules)
    if play := next(_wanted_plays(view, situation, ladder, route), None):
        return play.move
    if not situation.hand:
        return END
    sparest = max(situation.hand, key=lambda card: _spareness(card, situation, route))
    return Move("discard", sparest)


def values(view: View, legal: list[Move]) -> list[float]:
    search = Search(view)
    situation = situation_of(view)
    worths: dict[Move, float] = {}
    for move in legal:
        play = play_of(move, situation)
        # Where any colourway is as good, the search for a wild's first start does for all five.
        first_start = move._replace(colourway=COLOURWAYS[0]) if move.colourway else None
        if play is None:
            worths[move] = search.valuation.after_discard(situation, move.source or None)
        elif first_start in worths and view.rules["colourways"] == "mixed":
            worths[move] = worths[first_start]
        else:
            worths[move] = search.worth(situation, play)
    return [worths[move] for move in legal]


def reason(view: View, move: Move) -> str:
    search = Search(view)
    valuation = search.valuation
    situation = situation_of(view)
    play = play_of(move, situation)
    if play is None:
        return _reason_for_closing(valuation, situation, move.source or None)
    if valuation.stack_size <= 1 and search.worth(situation, play) >= WON:
        return "leads to a win this turn"
    following, _ = after(situation, play)
    remarks = list(_effects_on_player(valuation, play, situation, following))
    if play.card == UNICORN_PLUS and search.gives_bonus:
        remarks.append("draws a bonus card")
    lacked = valuation.rival_lacks(situation) or 0
    lacks = valuation.rival_lacks(following) or 0
    if lacks > lacked:
        remarks.append(f"holds up {valuation.rival}'s top card")
    elif lacks < lacked:
        remarks.append(_helps(valuation.rival, lacks))
    return series(remarks)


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
        ladder, route = best_route(situation._replace(top=card), rules)
        if ladder and _can_follow(route, situation):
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


def _effects_on_player(
    valuation: Valuation, play: Play, before: Situation, following: Situation
) -> Iterator[str]:
    if play.from_stack:
        yield f"brings the stack down to {valuation.stack_size - 1}"
        return
    if play.verb == "swap":
        yield "wins a wild"
        return
    gaps_before = valuation.gaps(before)
    gaps = valuation.gaps(following)
    if gaps is not None and gaps_before is not None:
        if gaps <= wilds_in(following.hand):
            yield "lets the stack's top card go this turn"
        elif gaps > gaps_before:
            yield "makes the stack's top card harder to play"
    yield "spends a wild" if play.card in WILDS else "makes room for a fresh card"


def _reason_for_closing(valuation: Valuation, situation: Situation, card: str | None) -> str:
    """Return what a discard does; with no card, what ending the turn does."""
    if valuation.after_discard(situation, card) >= WON / 2:
        return "wins the round"
    remarks = ["ends the turn"]
    if card in WILDS:
        remarks.append("throws a wild away")
    elif card:
        following = situation._replace(hand=without(situation.hand, card))
        if valuation.gaps(following) == valuation.gaps(situation):
            remarks.append("loses nothing that the stack's top card needs")
        else:
            remarks.append("loses a card that leads to the stack's top card")
    if valuation.rival_lacks(situation) == 0:
        remarks.append(_helps(valuation.rival, 0))
    return series(remarks)


def _helps(rival: str, lacking: int) -> str:
    if not lacking:
        return f"lets {rival} play their top card"
    return f"brings {rival}'s top card within {count(lacking, 'play')}"


_COACH = Coach(unit="stack cards", slip=0.6, values=values, reason=reason, grades=_GRADES)
BOTS = Bots(greedy, coach=_COACH)
