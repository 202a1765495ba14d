"""Averages with 95% intervals, where the unit of chance is the deal."""

from collections.abc import Sequence
from math import sqrt

_Z = 1.959964  # of the normal distribution, at 95%
_FIRST_T = {1: 12.706, 2: 4.303, 3: 3.182}  # by degrees of freedom

# What one deal adds to a total, and to the count that the total is divided by.
Contribution = tuple[float, int]


def _t_value(freedom: int) -> float:
    """Return Student's t at 95%. From four degrees of freedom, a series gives it within 1%."""
    if freedom in _FIRST_T:
        return _FIRST_T[freedom]
    first_term = (_Z**3 + _Z) / 4
    second_term = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first_term / freedom + second_term / freedom**2


class Ratio:
    """A total over a count, such as points over rounds, or the difference between two such.

    >>> points = Ratio()
    >>> points.add((300, 2))
    >>> points.add((100, 3))
    >>> points.as_json("points")["points"]
    80.0
    """

    def __init__(self, *, share: bool = False) -> None:
        self.share = share  # whether the ratio lies between 0 and 1
        self.deals = 0
        # Summed over the deals: each total and count in turn, and the product of each two.
        self._sums: list[float] = []
        self._products: list[list[float]] = []

    def add(self, *parts: Contribution) -> None:
        """Count a deal. Given two parts, the figure is the second ratio less the first."""
        values = [value for part in parts for value in part]
        if not self.deals:
            self._sums = [0.0] * len(values)
            self._products = [[0.0] * len(values) for _ in values]
        self.deals += 1
        for at, value in enumerate(values):
            self._sums[at] += value
            for other_at, other in enumerate(values):
                self._products[at][other_at] += value * other

    def as_json(self, name: str) -> dict[str, object]:
        """Return the figure under `name`, and its interval, which needs two deals."""
        totals = self._sums[::2]
        counts = self._sums[1::2]
        is_difference = len(totals) == 2
        signs = (-1, 1) if is_difference else (1,)
        mean = 0.0
        weights = []  # how much the figure moves with each of the sums' averages
        for sign, total, count in zip(signs, totals, counts, strict=True):
            mean += sign * total / count
            weights.append(sign * self.deals / count)
            weights.append(-sign * self.deals * total / count / count)
        interval = None
        if self.deals > 1:
            spread = self._spread(weights)
            if self.share and not is_difference:
                ends = _share_interval(mean, spread, self.deals)
            else:
                ends = _mean_interval(mean, spread, self.deals)
            interval = [round(end, 4) for end in ends]
        rounded = round(mean, 4) + 0.0  # adding 0.0 turns -0.0 into 0.0
        return {name: rounded, f"{name}_interval": interval}

    def _spread(self, weights: Sequence[float]) -> float:
        """Return the sum of the squares of the deals' distances from the mean."""
        spread = 0.0
        for weight, row in zip(weights, self._products, strict=True):
            for other, product in zip(weights, row, strict=True):
                spread += weight * other * product
        return max(0.0, spread)


def _mean_interval(mean: float, spread: float, deals: int) -> tuple[float, float]:
    """Return Student's interval, widened because deals that happen to agree prove little."""
    spread += 2  # as if one more deal lay a whole unit above the mean, and one below
    margin = _t_value(deals - 1) * sqrt(spread / (deals - 1) / deals)
    return mean - margin, mean + margin


def _share_interval(mean: float, spread: float, deals: int) -> tuple[float, float]:
    """Return Agresti and Coull's interval, which adds two deals all won and two all lost."""
    centre = (mean * deals + 2) / (deals + 4)
    spread += deals * (mean - centre) ** 2 + 2 * centre**2 + 2 * (1 - centre) ** 2
    margin = _t_value(deals + 3) * sqrt(spread / (deals + 3) / (deals + 4))
    return max(0.0, centre - margin), min(1.0, centre + margin)
