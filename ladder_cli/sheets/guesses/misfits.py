"""The names whose numbers suit a game far worse than their neighbours' do."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ladder_cli.match.log import Scores
from ladder_cli.sheets.arithmetic import Arithmetic
from ladder_cli.sheets.columns import NEARLY_ALL, mostly
from ladder_cli.sheets.sums import among

# How much one number weighs against its name.
_USUAL = 0
_RARE = 1
_WRONG = 2  # impossible, or a second winner's
_BEYOND_SLIPS = 5  # the weight that a slip or two cannot reach


class Evidence(NamedTuple):
    """What speaks against one name's being a player: the weight of each of its numbers."""

    weights: list[int]
    has_won: bool  # a round that nobody else could have

    @property
    def share(self) -> float:
        """The share of its numbers that speak against it. A win outweighs them, unless all do."""
        against = sum(map(bool, self.weights))
        if not against or (self.has_won and against < len(self.weights) - 1):
            return 0
        return against / len(self.weights)

    @property
    def is_sure(self) -> bool:
        return self.share >= NEARLY_ALL and sum(self.weights) >= _BEYOND_SLIPS

    @property
    def is_enough(self) -> bool:
        """Whether it is enough to leave the name out; if it is not also sure, with a doubt."""
        is_always_odd = self.share == 1 and len(self.weights) > 1
        return self.is_sure or (is_always_odd and _WRONG in self.weights)

    @property
    def is_worrying(self) -> bool:
        """Whether it is enough for a doubt."""
        return self.share > 0.5 and sum(self.weights) > _WRONG


def evidence(
    names: Sequence[str], rounds: Sequence[Scores], arithmetic: Arithmetic
) -> dict[str, Evidence]:
    """Return the evidence against each of these names, were they the only players."""
    possible = arithmetic.possible
    weights = defaultdict(list)
    winners = set()
    for scores in map(arithmetic.played, among(names, rounds)):
        high = [name for name, points in scores.items() if points in possible.winner]
        if len(high) == 1:
            winners.add(high[0])
        for name, points in scores.items():
            if points == 0:
                continue  # which says nothing either way
            if not possible.has(points) or (name in high and len(high) > 1):
                weights[name].append(_WRONG)
            elif points in possible.rare:
                weights[name].append(_RARE)
            else:
                weights[name].append(_USUAL)
    return {name: Evidence(weights[name], name in winners) for name in names}


def misfits(
    names: Sequence[str], certain: Collection[str], rounds: Sequence[Scores], arithmetic: Arithmetic
) -> Iterator[tuple[str, Evidence]]:
    """Yield the worst name, then the worst of the rest, while there is enough against it."""
    remaining = list(names)
    while len(remaining) > 2:
        against = evidence(remaining, rounds, arithmetic)
        is_too_many = mostly(
            len(each) > arithmetic.game.seats[-1] for each in among(remaining, rounds)
        )
        suspects = []
        for name in reversed(remaining):  # so that of equals, the last goes
            is_enough = against[name].is_enough or (is_too_many and against[name].is_worrying)
            if is_enough and name not in certain:
                suspects.append(name)
        if not suspects:
            return
        worst = max(suspects, key=lambda name: (against[name].share, sum(against[name].weights)))
        remaining.remove(worst)
        yield worst, against[worst]
