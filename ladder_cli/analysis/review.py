"""The moves of a round that cost most, by the coach's evaluation."""

from typing import NamedTuple

from ladder_cli.engine.bots import find_coach
from ladder_cli.match.entries import moves_of
from ladder_cli.match.positions import steps
from ladder_cli.match.report import Report

MARKS_A_ROUND = 3


class Mark(NamedTuple):
    cost: float
    unit: str
    better: str
    reason: str
    missed_lay_down: bool


def review(report: Report, number: int, only: str | None) -> dict[int, Mark]:
    """Marks by move number: every missed lay-down, and the costliest few other moves."""
    coach, moves = find_coach(report.log.game), moves_of(report.entries[number - 1])
    marks = {}
    for at, (typed, now) in enumerate(zip(moves, steps(report, number), strict=False), start=1):
        if only not in (None, now.turn) or len(legal := now.legal()) < 2:
            continue
        view, played, winning = now.view(now.turn), now.read_move(typed), now.state.winning_move()
        values = dict(coach.ranked(view, legal))
        missed = winning not in (None, played)
        better = winning if missed else next(iter(values))
        cost = values[better] - values[played]
        if missed or cost >= coach.slip:
            reason = coach.reason(view, better)
            marks[at] = Mark(round(cost, 1), coach.unit, str(better), reason, missed)
    slips = [at for at in marks if not marks[at].missed_lay_down]
    lesser = set(sorted(slips, key=lambda at: -marks[at].cost)[MARKS_A_ROUND:])
    return {at: mark for at, mark in marks.items() if at not in lesser}
