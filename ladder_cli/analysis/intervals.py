"""Averages with 95% intervals, where the unit of chance is the deal."""

from collections.abc import Sequence
from math import sqrt

_Z = 1.959964
_FIRST_T = {1: 12.706, 2: 4.303, 3: 3.182}

Contribution = tuple[
    float, int
]  # what one deal adds to a total, and to the count that it is shared over


def _t_value(freedom: int) -> float:
    """Student's t, by its expansion about the normal; within 1% from four degrees of freedom."""
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _FIRST_T.get(freedom, _Z + first / freedom + second / freedom**2)


class Ratio:
    """A total over a count, such as points over rounds; or a second such ratio less a first."""

    def __init__(self, *, share: bool = False) -> None:
        self.share, self.deals = share, 0
        self._sums: list[float] = []
        self._products: list[list[float]] = []

    def add(self, *parts: Contribution) -> None:
        values = [value for part in parts for value in part]
        if not self.deals:
            self._sums, self._products = [0.0] * len(values), [[0.0] * len(values) for _ in values]
        self.deals += 1
        for at, value in enumerate(values):
            self._sums[at] += value
            for other_at, other in enumerate(values):
                self._products[at][other_at] += value * other

    def as_json(self, name: str) -> dict[str, object]:
        mean, weights = 0.0, list[float]()
        ratios = list(zip(self._sums[::2], self._sums[1::2], strict=True))
        for sign, (total, count) in zip((-1, 1)[-len(ratios) :], ratios, strict=True):
            mean += sign * total / count
            weights += [sign * self.deals / count, -sign * self.deals * total / count / count]
        interval = None
        if self.deals > 1:
            ends = self._interval(
                mean, self._spread(weights), is_share=self.share and len(ratios) == 1
            )
            interval = [round(end, 4) for end in ends]
        return {name: round(mean, 4) + 0.0, f"{name}_interval": interval}

    def _spread(self, weights: Sequence[float]) -> float:
        """The sum over the deals of the square of how far each lies from the mean."""
        spread = 0.0
        for weight, row in zip(weights, self._products, strict=True):
            for other, product in zip(weights, row, strict=True):
                spread += weight * other * product
        return max(0.0, spread)

    def _interval(self, mean: float, spread: float, *, is_share: bool) -> tuple[float, float]:
        """Deals that happen to agree prove little, so a few that do not are added to them."""
        deals = self.deals
        if not is_share:
            # One deal a whole unit above the mean, and one below.
            margin = _t_value(deals - 1) * sqrt((spread + 2) / (deals - 1) / deals)
            return mean - margin, mean + margin
        # Agresti and Coull's: two deals that were all won, and two that were all lost.
        centre = (mean * deals + 2) / (deals + 4)
        spread += deals * (mean - centre) ** 2 + 2 * centre**2 + 2 * (1 - centre) ** 2
        margin = _t_value(deals + 3) * sqrt(spread / (deals + 3) / (deals + 4))
        return max(0.0, centre - margin), min(1.0, centre + margin)
