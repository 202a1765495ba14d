"""A round that was typed twice."""

from collections.abc import Hashable, Iterator, Sequence

from ladder_cli.engine.referee import Outcome, PossiblePoints
from ladder_cli.match.doubts.doubt import Code, Doubt
from ladder_cli.match.report import Report

RARE = 1 / 1000  # chance explains what happens in more nights than this
_FURTHER_BACK = 30  # how much rarer it is to retype an older round than the last one


def repeat_doubts(
    report: Report, numbers: Sequence[int], possible: PossiblePoints
) -> Iterator[Doubt]:
    """Yield each of these rounds that is more like an earlier one than chance would make it."""
    last_seen: dict[Hashable, int] = {}
    for number in numbers:
        outcome = report.outcomes[number - 1]
        points = tuple(outcome.scores.items())
        earlier = last_seen.get(points)
        last_seen[points] = number
        if earlier is None:
            continue
        if _have_same_hands(report, earlier, number):
            alike = "cards"
        elif chance_of(outcome, possible) * _tries(earlier, number, len(numbers)) < RARE:
            alike = "points"
        else:
            continue
        message = f"Everyone has the same {alike} as in round {earlier}. Was it typed twice?"
        without_it = {player: -each for player, each in points}
        yield Doubt(Code.REPEATED_ROUND, message, number, swings=[without_it])


def chance_of(outcome: Outcome, possible: PossiblePoints) -> float:
    """Return about how likely another round is to give everyone the same points as this one."""
    players = len(outcome.scores)
    same_winner = 1 / players if outcome.winner else 1
    return same_winner * possible.coincidence**players


def _tries(earlier: int, later: int, rounds: int) -> float:
    """Return how many such pairs a night has, with more weight on those that lie apart."""
    if later == earlier + 1:
        return rounds
    return _FURTHER_BACK * rounds * (rounds - 1) / 2


def _have_same_hands(report: Report, one: int, other: int) -> bool:
    result = report.entries[one - 1].result
    return bool(report.log.game.hands(result)) and result == report.entries[other - 1].result
