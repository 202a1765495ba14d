"""The figures that a table works out from its points: for each round, and for each player."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ladder_cli.engine.referee import PossiblePoints
from ladder_cli.match.entries import Scores
from ladder_cli.match.standings import places
from ladder_cli.sheets.columns import NEARLY_ALL

Figures = Mapping[str, float]

PLACES = "the places"
WINS = "the rounds won"
SUM = "the sum of the others"
# Each takes a round's points, lowest first.
_OF_A_ROUND: Mapping[str, Callable[[list[int]], int]] = {
    SUM: sum,
    "the best of the others": lambda points: points[-1],
    "the lead of the best": lambda points: points[-1] - points[-2],
    "the spread of the others": lambda points: points[-1] - points[0],
    "the sum of all but the best": lambda points: sum(points[:-1]),
    "the least of the others": lambda points: points[0],
    "the average of the others": lambda points: round(sum(points) / len(points)),
}


class WorkedOut(NamedTuple):
    what: str
    is_exact: bool  # in every round


def worked_out_from_round(rows: Sequence[tuple[int, list[int]]]) -> WorkedOut | None:
    """Return what a figure is, if in nearly every round it follows from the points beside it.

    >>> worked_out_from_round([(214, [160, 54]), (499, [29, 470]), (350, [310, 40])])
    WorkedOut(what='the sum of the others', is_exact=True)
    """
    in_order = [(figure, sorted(points)) for figure, points in rows]
    found = []
    for what, work_out in _OF_A_ROUND.items():
        agreed = [figure for figure, points in in_order if figure == work_out(points)]
        # One or two different figures may agree by chance.
        if len(set(agreed)) > 2 and len(agreed) >= NEARLY_ALL * len(rows):
            found.append(WorkedOut(what, len(agreed) == len(rows)))
    return max(found, key=lambda each: each.is_exact, default=None)


def worked_out_from_game(
    figures: Figures, rounds: Sequence[Scores], possible: PossiblePoints
) -> str | None:
    """Return what these figures are, if they follow from the rounds: "the places", for one."""
    if len(rounds) < 2 or not any(figures.values()):
        return None
    for name, expected in _usual_figures(rounds, list(figures), possible):
        if all(_is_shown_as(expected[player], figures[player]) for player in figures):
            return name
    return None


def _is_shown_as(true: float, shown: float) -> bool:
    """An average may be rounded either way, unless it is small; a gap may have either sign."""
    return abs(abs(true) - abs(shown)) < (1 if abs(true) > 2 else 0.1)


def _usual_figures(
    rounds: Sequence[Scores], players: list[str], possible: PossiblePoints
) -> Iterator[tuple[str, Figures]]:
    own = {player: [each[player] for each in rounds if player in each] or [0] for player in players}

    def of_each(work_out: Callable[[list[int]], float]) -> Figures:
        return {player: work_out(points) for player, points in own.items()}

    totals = of_each(sum)
    best_first = sorted(set(totals.values()), reverse=True)
    yield PLACES, places(totals)
    yield PLACES, {player: best_first.index(total) + 1 for player, total in totals.items()}
    yield PLACES, places({player: -total for player, total in totals.items()})
    yield "how far behind", {player: best_first[0] - total for player, total in totals.items()}
    yield WINS, of_each(lambda points: sum(each in possible.winner for each in points))
    yield "the rounds played", of_each(len)
    yield "the best rounds", of_each(max)
    yield "the worst rounds", of_each(min)
    yield "the averages", of_each(lambda points: sum(points) / len(points))
