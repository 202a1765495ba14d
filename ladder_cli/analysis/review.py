"""The moves of a round that cost most, by the coach's evaluation."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ladder_cli.engine.bots import find_coach
from ladder_cli.engine.round import Round
from ladder_cli.match.positions import steps
from ladder_cli.match.report import Report

MARKS_A_ROUND = 3


class Mark(NamedTuple):
    cost: float
    unit: str
    better: str
    reason: str
    missed_lay_down: bool


class Records:
    """Each player's moves and slips, over the rounds reviewed."""

    def __init__(self) -> None:
        self.moves: Counter[str] = Counter()
        self.slips: defaultdict[str, list[float]] = defaultdict(list)
        self.marked = 0
        self.has_missed_lay_down = False

    def review(self, report: Report, number: int, only: str | None) -> dict[int, Mark]:
        """Count a round's slips, and return those that are worth a remark, by move number."""
        *_, ended = steps(report, number)
        # Someone whose cards were not all known cannot be reviewed.
        known = [p for p in ended.state.players if ended.knows(p) and only in (None, p)]
        marks = {}
        moves = report.entries[number - 1].moves
        for at, (typed, now) in enumerate(zip(moves, steps(report, number), strict=False), start=1):
            if now.turn and now.turn in known:
                self.moves[now.turn] += 1
                if mark := _mark(now, typed):
                    marks[at] = mark
                    self.slips[now.turn].append(mark.cost)
        self.has_missed_lay_down |= any(mark.missed_lay_down for mark in marks.values())
        marks = _worst(marks)
        self.marked += len(marks)
        return marks


def _mark(now: Round, typed: str) -> Mark | None:
    coach, view = find_coach(now.game), now.view(now.turn)
    if len(legal := now.legal()) < 2:
        return None
    played, winning = now.read_move(typed), now.state.winning_move()
    values = dict(coach.ranked(view, legal))
    better = next(iter(values))  # as the hint would have said
    cost, missed = values[better] - values[played], better == winning
    if cost <= 0 or (cost < coach.slip and not missed):
        return None
    return Mark(round(cost, 1), coach.unit, str(better), coach.reason(view, better), missed)


def _worst(marks: Mapping[int, Mark]) -> dict[int, Mark]:
    """Those worth a remark: every missed lay-down, and the costliest few others."""
    slips = [at for at in marks if not marks[at].missed_lay_down]
    lesser = set(sorted(slips, key=lambda at: -marks[at].cost)[MARKS_A_ROUND:])
    return {at: mark for at, mark in marks.items() if at not in lesser}
