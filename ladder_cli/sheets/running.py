"""Points or running totals: the game's arithmetic decides, and names what it cannot give."""

from collections.abc import Iterator, Mapping, Sequence

from ladder_cli.errors import errors_at, option
from ladder_cli.match.log import Log
from ladder_cli.match.reading import read_points
from ladder_cli.sheets.account import Account
from ladder_cli.sheets.columns import is_round, share

Scores = Mapping[str, int]

_RISING_ROUNDS = 8


def settle_reading(
    logs: Sequence[Log], told: bool | None, headed_total: bool, account: Account
) -> None:
    """Turn running totals into each round's points, if that is what the logs hold."""
    if any(entry.result for log in logs for entry in log.rounds):
        return
    running = told
    if running is None:
        running = _by_stated_totals(logs)
    if running is None:
        running = _by_arithmetic(logs)
    if running is None:
        running = headed_total or _keep_rising(logs)
        account.judged |= any(len(log.rounds) > 1 for log in logs)
    account.readings["running totals" if running else "points"] = None
    if told is None:
        account.offer(option("running_totals", not running))
    if running:
        account.judged |= told is None
        for log in logs:
            _to_points(log)


def _written(log: Log) -> list[Scores]:
    return [entry.scores for entry in log.rounds]


def _steps(log: Log) -> Iterator[Scores]:
    totals: dict[str, int] = {}
    for written in _written(log):
        yield {player: total - totals.get(player, 0) for player, total in written.items()}
        totals.update(written)


def _by_stated_totals(logs: Sequence[Log]) -> bool | None:
    """A Total row that adds up the rounds shows that they are points."""
    for log in logs:
        sums = {p: sum(scores.get(p, 0) for scores in _written(log)) for p in log.stated_totals}
        if len(log.rounds) > 1 and any(sums.values()) and sums == log.stated_totals:
            return False
    return None


def _by_arithmetic(logs: Sequence[Log]) -> bool | None:
    """The reading that the game allows in most rounds."""
    as_points, as_totals = [], []
    for log in logs:
        possible = log.referee().possible_points()
        for written, steps in zip(_written(log), _steps(log), strict=True):
            if any(steps.values()) or possible.has(0):
                as_points.append(is_round(written.values(), possible))
                as_totals.append(is_round(steps.values(), possible))
    points, totals = share(as_points), share(as_totals)
    return totals > points if points != totals and max(points, totals) > 0.6 else None


def _keep_rising(logs: Sequence[Log]) -> bool:
    steps = [list(each.values()) for log in logs for each in list(_steps(log))[1:]]
    rising = sum(max(each) > 0 for each in steps) + len(logs)
    return rising >= _RISING_ROUNDS and rising > len(logs) and min(map(min, steps)) >= 0


def _to_points(log: Log) -> None:
    """Where a game has no score of 0, a total that stands still is a player who sat out."""
    keeps_zeros = log.referee().possible_points().has(0)
    rounds = []
    for number, (entry, steps) in enumerate(zip(log.rounds, _steps(log), strict=True), start=1):
        with errors_at(f"round {number}"):
            scores = {
                p: read_points(points) for p, points in steps.items() if points or keeps_zeros
            }
        if scores:
            rounds.append(entry._replace(scores=scores))
    log.rounds = rounds
