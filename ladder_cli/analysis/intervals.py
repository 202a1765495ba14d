"""Averages with 95% intervals, where the unit of chance is the deal."""

from fractions import Fraction
from math import sqrt

_Z = 1.959964
_FIRST_T = {1: 12.706, 2: 4.303, 3: 3.182}


def _t_value(freedom: int) -> float:
    """Student's t, by its expansion about the normal; within 1% from four degrees of freedom."""
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _FIRST_T.get(freedom, _Z + first / freedom + second / freedom**2)


class Ratio:
    """A total over a count, such as points over rounds. Sums are exact, so order cannot matter."""

    def __init__(self, *, share: bool = False) -> None:
        self.share = share
        self.deals = self.x = self.xx = 0
        self.y = self.xy = self.yy = Fraction()

    def add(self, total: int | Fraction, count: int) -> None:
        self.deals += 1
        self.x += count
        self.xx += count * count
        self.y += total
        self.xy += count * total
        self.yy += total * total

    def as_json(self, name: str) -> dict[str, object]:
        mean = self.y / self.x
        interval = None
        if self.deals > 1:
            spread = self.yy - 2 * mean * self.xy + mean * mean * self.xx
            margin = (
                _t_value(self.deals - 1) * sqrt(spread * self.deals / (self.deals - 1)) / self.x
            )
            if self.share and mean in (0, 1):
                # No spread to go by: the exact binomial bound.
                margin = 1 - 0.025 ** (1 / self.deals)
            ends = [mean - margin, mean + margin]
            interval = [round(min(1.0, max(0.0, end)) if self.share else end, 4) for end in ends]
        return {name: round(float(mean), 4), f"{name}_interval": interval}
