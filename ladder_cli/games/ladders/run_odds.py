"""How promising a hand is: every way to two runs of three, each weighed by the cards it lacks."""

from collections.abc import Iterable, Sequence

from ladder_cli.games.ladders.hands import ACE

Ways = tuple[float, float]  # within one suit: to one run, and to two

# Of the runs from 2 3 4 to Q K A, those that share no card with A 2 3: 4 5 6 to J Q K.
_CLEAR_OF_LOW_ACE = frozenset(range(2, 10))


def suit_ways(weights: Sequence[float], ace: str) -> Ways:
    """Return the weight of one suit's ways to a run of three, and to two that share no card.

    `weights[value]` is 1 for a card in hand, and for any other the hope of getting it.
    """
    runs = [weights[low] * weights[low + 1] * weights[low + 2] for low in range(2, ACE - 1)]
    low_ace = 0.0  # the run A 2 3
    if ace == "both":
        low_ace = weights[ACE] * weights[2] * weights[3]
    one = low_ace
    two = 0.0
    below = 0.0  # the runs that end below this one
    for at, run in enumerate(runs):
        one += run
        if at >= 3:
            below += runs[at - 3]
        if at in _CLEAR_OF_LOW_ACE:
            two += run * (below + low_ace)
        else:
            two += run * below
    return one, two


def two_run_odds(suits: Iterable[Ways]) -> float:
    """Return the weight of all the ways to two runs, in one suit or in two."""
    total = 0.0
    earlier = 0.0  # the ways to one run in the suits so far
    for one, two in suits:
        total += two + one * earlier
        earlier += one
    return total
