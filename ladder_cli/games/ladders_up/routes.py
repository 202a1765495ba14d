"""The ways to the top card of a Personal Stack, and the gaps that a hand leaves in them."""

from functools import cache, lru_cache

from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import ANIMALS, COLOURWAY, RUNG
from ladder_cli.games.ladders_up.plays import Situation
from ladder_cli.games.ladders_up.rules import Rules

# What must be built before a card fits: `bear` if any colourway will do, or else `red-bear`.
Steps = frozenset[str]
Route = list[str | None]  # the cards to play, in order; None is a gap that only a wild fills


def steps_to(top: str, ladder: Ladder, rules: Rules) -> Steps | None:
    """Return what must be built on a Ladder before the animal `top` fits; None if it never will.

    >>> rules = {"colourways": "mixed"}
    >>> locked = Ladder(1, "Ann", "red", ("red-antelope",), peak=2)
    >>> sorted(steps_to("blue-dolphin", locked, rules))
    ['camel', 'red-bear']
    >>> print(steps_to("blue-bear", locked, rules))
    None
    """
    return _steps(top, len(ladder.cards), ladder.colourway, ladder.limited_rungs(rules))


@cache
def _steps(top: str, height: int, colourway: str, limited_rungs: int) -> Steps | None:
    goal = RUNG[top]
    if goal <= height or (goal <= limited_rungs and COLOURWAY[top] != colourway):
        return None
    steps = []
    for rung in range(height + 1, goal):
        animal = ANIMALS[rung - 1]
        steps.append(f"{colourway}-{animal}" if rung <= limited_rungs else animal)
    return frozenset(steps)


def ways_to(top: str, player: str, ladders: tuple[Ladder, ...], rules: Rules) -> list[Steps]:
    """Return the steps to the animal `top` on each Ladder that the player can use for it.

    A new Ladder always can be, so there is at least one way.
    """
    goal = RUNG[top]
    ways = [_steps_from_scratch(top, rules["colourways"])]
    for ladder in ladders:
        if len(ladder.cards) < goal and ladder.open_to(player, rules):
            steps = steps_to(top, ladder, rules)
            if steps is not None:
                ways.append(steps)
    return ways


@cache
def _steps_from_scratch(top: str, colourways: str) -> Steps:
    below = ANIMALS[: RUNG[top] - 1]
    if colourways == "single":
        return frozenset(f"{COLOURWAY[top]}-{animal}" for animal in below)
    return frozenset(below)


def fewest_gaps(ways: list[Steps], hand: tuple[str, ...]) -> int:
    """Return how many steps a hand has no animal for, on the way that suits it best.

    >>> ways = [frozenset({"bear", "camel", "dolphin"}), frozenset({"red-camel", "red-dolphin"})]
    >>> fewest_gaps(ways, ("green-bear", "blue-camel", "unicorn"))
    1
    """
    filled = _steps_filled_by(hand)
    fewest = len(ANIMALS)
    for steps in ways:
        gaps = len(steps - filled)
        if gaps < fewest:
            fewest = gaps
    return fewest


@lru_cache(maxsize=1024)
def _steps_filled_by(hand: tuple[str, ...]) -> Steps:
    animals = [ANIMALS[RUNG[card] - 1] for card in hand if card in RUNG]
    return frozenset([*hand, *animals])


def best_route(situation: Situation, rules: Rules) -> tuple[Ladder, Route] | None:
    """Return the Ladder that takes the stack's top card for the fewest wilds, and the route on it.

    The Ladder may be a new one. There is no route unless the top card is an animal.
    """
    top = situation.top
    if top is None or top not in RUNG:
        return None
    found = []
    for ladder in _ladders_to_try(top, situation, rules):
        if steps_to(top, ladder, rules) is not None:
            found.append((ladder, _route(top, ladder, situation.hand, rules)))
    return min(found, key=_wilds_then_length)


def _wilds_then_length(found: tuple[Ladder, Route]) -> tuple[int, int]:
    _, route = found
    return route.count(None), len(route)


def _ladders_to_try(top: str, situation: Situation, rules: Rules) -> list[Ladder]:
    free = []
    limited = []
    for ladder in situation.ladders:
        if len(ladder.cards) >= RUNG[top] or not ladder.open_to(situation.player, rules):
            continue
        if ladder.limit(rules) is None:
            free.append(ladder)
        else:
            limited.append(ladder)
    if not free:
        return [*limited, situation.new_ladder(COLOURWAY[top])]
    # Where any colourway fits, the tallest Ladder needs only some of what the others need.
    tallest = max(free, key=lambda ladder: len(ladder.cards))
    return [tallest, *limited]


def _route(top: str, ladder: Ladder, hand: tuple[str, ...], rules: Rules) -> Route:
    """Return the hand's card for each rung between a Ladder and `top`."""
    rungs = range(ladder.needs, RUNG[top])
    if ladder.limit(rules) is None:
        held = {RUNG.get(card): card for card in hand}
        return [held.get(rung) for rung in rungs]
    route: Route = []
    for rung in rungs:
        fits = [card for card in hand if RUNG.get(card) == rung]
        if rung <= ladder.limited_rungs(rules):
            fits = [card for card in fits if COLOURWAY[card] == ladder.colourway]
        route.append(fits[0] if fits else None)
    return route
