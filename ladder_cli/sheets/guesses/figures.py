"""The figures that a table works out from its points: for each round, and for each player."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from ladder_cli.engine.referee import PossiblePoints
from ladder_cli.match.log import Scores
from ladder_cli.match.standings import places
from ladder_cli.sheets.columns import NEARLY_ALL

Figures = Mapping[str, float]

_MOST_BY_CHANCE = 2  # different figures may agree with the points beside them
_SMALL = 2  # an average up to this would say nothing if it were rounded


class WorkedOutAs(StrEnum):
    """What a figure was worked out as, in the words of the note."""

    # From one round's points, for a column that is no player's.
    SUM = "the sum of the others"
    BEST = "the best of the others"
    LEAD = "the lead of the best"
    SPREAD = "the spread of the others"
    SUM_OF_REST = "the sum of all but the best"
    LEAST = "the least of the others"
    AVERAGE = "the average of the others"
    # From each player's rounds, for a row that is no round.
    PLACES = "the places"
    BEHIND = "how far behind"
    WINS = "the rounds won"
    PLAYED = "the rounds played"
    BEST_ROUNDS = "the best rounds"
    WORST_ROUNDS = "the worst rounds"
    AVERAGES = "the averages"


# Each takes a round's points, lowest first.
_OF_A_ROUND: Mapping[WorkedOutAs, Callable[[list[int]], int]] = {
    WorkedOutAs.SUM: sum,
    WorkedOutAs.BEST: lambda points: points[-1],
    WorkedOutAs.LEAD: lambda points: points[-1] - points[-2],
    WorkedOutAs.SPREAD: lambda points: points[-1] - points[0],
    WorkedOutAs.SUM_OF_REST: lambda points: sum(points[:-1]),
    WorkedOutAs.LEAST: lambda points: points[0],
    WorkedOutAs.AVERAGE: lambda points: round(sum(points) / len(points)),
}


class WorkedOut(NamedTuple):
    what: WorkedOutAs
    is_exact: bool  # in every round


def worked_out_from_round(rows: Sequence[tuple[int, list[int]]]) -> WorkedOut | None:
    """Return what a figure is, if in nearly every round it follows from the points beside it.

    >>> worked_out_from_round([(214, [160, 54]), (499, [29, 470]), (350, [310, 40])])
    WorkedOut(what=<WorkedOutAs.SUM: 'the sum of the others'>, is_exact=True)
    """
    in_order = [(figure, sorted(points)) for figure, points in rows]
    found = []
    for what, work_out in _OF_A_ROUND.items():
        agreed = [figure for figure, points in in_order if figure == work_out(points)]
        if len(set(agreed)) > _MOST_BY_CHANCE and len(agreed) >= NEARLY_ALL * len(rows):
            found.append(WorkedOut(what, len(agreed) == len(rows)))
    return max(found, key=lambda each: each.is_exact, default=None)


def worked_out_from_game(
    figures: Figures, rounds: Sequence[Scores], possible: PossiblePoints
) -> WorkedOutAs | None:
    """Return what these figures are, if they follow from the rounds: "the places", for one."""
    if len(rounds) < 2 or not any(figures.values()):
        return None
    for name, expected in _usual_figures(rounds, list(figures), possible):
        if all(_is_shown_as(expected[player], figures[player]) for player in figures):
            return name
    return None


def _is_shown_as(true: float, shown: float) -> bool:
    """Return whether a figure may be the true one, rounded either way or with the other sign."""
    tolerance = 1 if abs(true) > _SMALL else 0.1
    return abs(abs(true) - abs(shown)) < tolerance


def _usual_figures(
    rounds: Sequence[Scores], players: list[str], possible: PossiblePoints
) -> Iterator[tuple[WorkedOutAs, Figures]]:
    """Yield each statistic that people write below a game, with its value for each player."""
    own = {}
    for player in players:
        own[player] = [scores[player] for scores in rounds if player in scores] or [0]

    def of_each(work_out: Callable[[list[int]], float]) -> Figures:
        return {player: work_out(points) for player, points in own.items()}

    totals = of_each(sum)
    best_first = sorted(set(totals.values()), reverse=True)
    places_with_no_gaps = of_each(lambda points: best_first.index(sum(points)) + 1)
    places_if_lowest_wins = places(of_each(lambda points: -sum(points)))
    yield WorkedOutAs.PLACES, places(totals)
    yield WorkedOutAs.PLACES, places_with_no_gaps
    yield WorkedOutAs.PLACES, places_if_lowest_wins
    yield WorkedOutAs.BEHIND, of_each(lambda points: best_first[0] - sum(points))
    yield WorkedOutAs.WINS, of_each(lambda points: sum(each in possible.winner for each in points))
    yield WorkedOutAs.PLAYED, of_each(len)
    yield WorkedOutAs.BEST_ROUNDS, of_each(max)
    yield WorkedOutAs.WORST_ROUNDS, of_each(min)
    yield WorkedOutAs.AVERAGES, of_each(lambda points: sum(points) / len(points))
