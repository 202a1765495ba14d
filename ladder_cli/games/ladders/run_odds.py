"""How promising a hand is: every way to two runs of three, each weighed by the cards it lacks."""

from collections.abc import Iterable, Sequence

from ladder_cli.games.ladders.hands import ACE

Ways = tuple[float, float]  # within one suit: to one run, and to two


def suit_ways(weights: Sequence[float], ace: str) -> Ways:
    """`weights[value]` is 1 for a card in hand, and for any other the hope of getting it."""
    runs = [weights[low] * weights[low + 1] * weights[low + 2] for low in range(2, ACE - 1)]
    low_ace = weights[ACE] * weights[2] * weights[3] if ace == "both" else 0.0
    one, two, below = low_ace, 0.0, 0.0
    for at, run in enumerate(runs):
        below += runs[at - 3] if at >= 3 else 0.0
        one += run
        two += run * (below + (low_ace if 2 <= at < len(runs) - 1 else 0.0))
    return one, two


def two_run_odds(suits: Iterable[Ways]) -> float:
    singles = total = 0.0
    for one, two in suits:
        total += two + one * singles
        singles += one
    return total
