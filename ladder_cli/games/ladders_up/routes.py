"""The ways to the top card of a Personal Stack, and the gaps that a hand leaves in them."""

from functools import cache, lru_cache

from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import ANIMALS, COLOURWAY, RUNG
from ladder_cli.games.ladders_up.plays import Situation
from ladder_cli.games.ladders_up.rules import Rules

# What must be built before a card fits: `bear` if any colourway will do, or else `red-bear`.
Steps = frozenset[str]
NO_STEPS: Steps = frozenset()  # the card fits as the Ladder stands
Route = list[str | None]  # the cards to play, in order; None is a gap that only a wild fills


class Goal:
    """The top card of a player's Personal Stack. Only an animal has steps that lead to it.

    >>> goal = Goal("Ann", "blue-dolphin", {"ladders": "shared", "colourways": "mixed"})
    >>> sorted(goal.on_new_ladder)
    ['antelope', 'bear', 'camel']
    >>> locked = Ladder(1, "Ann", "red", ("red-antelope",), peak=2)
    >>> sorted(goal.steps_on(locked))
    ['camel', 'red-bear']
    """

    def __init__(self, player: str, top: str | None, rules: Rules) -> None:
        self.player = player
        self.top = top
        self.rules = rules
        self.on_new_ladder = None
        if top is not None and top in RUNG:
            self.on_new_ladder = self.steps_on(Ladder(0, player, COLOURWAY[top]))

    def steps_on(self, ladder: Ladder) -> Steps | None:
        """Return what the player must build on a Ladder before the card fits, if it ever will."""
        top = self.top
        if top is None or top not in RUNG or RUNG[top] <= len(ladder.cards):
            return None
        if not ladder.open_to(self.player, self.rules):
            return None
        return _steps(top, len(ladder.cards), ladder.colourway, ladder.limited_rungs(self.rules))


@cache
def _steps(top: str, height: int, colourway: str, limited_rungs: int) -> Steps | None:
    """Return the steps from a Ladder of this height to `top`. It must agree with `build_faults`."""
    top_rung = RUNG[top]
    if top_rung <= limited_rungs and COLOURWAY[top] != colourway:
        return None
    steps = []
    for rung in range(height + 1, top_rung):
        animal = ANIMALS[rung - 1]
        steps.append(f"{colourway}-{animal}" if rung <= limited_rungs else animal)
    return frozenset(steps)


@lru_cache(maxsize=1024)
def steps_filled_by(hand: tuple[str, ...]) -> Steps:
    """Return every step for which a hand has an animal.

    >>> sorted(steps_filled_by(("green-bear", "unicorn")))
    ['bear', 'green-bear']
    """
    cards = [card for card in hand if card in RUNG]
    animals = [ANIMALS[RUNG[card] - 1] for card in cards]
    return frozenset(cards + animals)


def fewest_gaps(ways: list[Steps], filled: Steps) -> int:
    """Return how many steps are not filled, on the way that has the fewest such.

    >>> ways = [frozenset({"bear", "camel", "dolphin"}), frozenset({"red-camel", "red-dolphin"})]
    >>> fewest_gaps(ways, steps_filled_by(("green-bear", "blue-camel")))
    1
    """
    fewest = len(ANIMALS)
    for steps in ways:
        gaps = len(steps - filled)
        if gaps < fewest:
            fewest = gaps
    return fewest


def best_route(situation: Situation, rules: Rules) -> tuple[Ladder, Route] | None:
    """Return the Ladder that takes the stack's top card for the fewest wilds, and the route on it.

    The Ladder may be a new one. There is no route unless the top card is an animal.
    """
    top = situation.top
    if top is None or top not in RUNG:
        return None
    found = []
    for ladder in _ladders_to_try(top, situation, rules):
        found.append((ladder, _route(top, ladder, situation.hand, rules)))
    return min(found, key=_wilds_then_length)


def _wilds_then_length(found: tuple[Ladder, Route]) -> tuple[int, int]:
    _, route = found
    return route.count(None), len(route)


def _ladders_to_try(top: str, situation: Situation, rules: Rules) -> list[Ladder]:
    goal = Goal(situation.player, top, rules)
    free = []
    limited = []
    for ladder in situation.ladders:
        if goal.steps_on(ladder) is None:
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
