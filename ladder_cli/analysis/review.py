"""The moves of a round that cost most, by the coach's evaluation."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ladder_cli.engine.bots import find_coach
from ladder_cli.match.entries import DealtRound, moves_of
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
    """Every slip and missed lay-down, by move number."""
    coach, moves = find_coach(report.log.game), moves_of(report.entries[number - 1])
    marks, known = {}, _known_players(report, number)
    for at, (typed, now) in enumerate(zip(moves, steps(report, number), strict=False), start=1):
        if only not in (None, now.turn) or now.turn not in known or len(legal := now.legal()) < 2:
            continue
        view, played, winning = now.view(now.turn), now.read_move(typed), now.state.winning_move()
        values = dict(coach.ranked(view, legal))
        missed = winning not in (None, played)
        better = winning if missed else next(iter(values))
        cost = values[better] - values[played]
        if missed or cost >= coach.slip:
            reason = coach.reason(view, better)
            marks[at] = Mark(round(cost, 1), coach.unit, str(better), reason, missed)
    return marks


def _known_players(report: Report, number: int) -> list[str]:
    """Someone whose cards were not all known cannot be reviewed."""
    *_, round = steps(report, number)
    return list(filter(round.knows, round.state.players))


def worst(marks: Mapping[int, Mark]) -> dict[int, Mark]:
    """Those worth a remark: every missed lay-down, and the costliest few others."""
    slips = [at for at in marks if not marks[at].missed_lay_down]
    lesser = set(sorted(slips, key=lambda at: -marks[at].cost)[MARKS_A_ROUND:])
    return {at: mark for at, mark in marks.items() if at not in lesser}


class Records:
    """Each player's moves and slips, over the rounds reviewed."""

    def __init__(self) -> None:
        self.moves: Counter[str] = Counter()
        self.slips: defaultdict[str, list[float]] = defaultdict(list)

    def add(self, report: Report, number: int, only: str | None, marks: Mapping[int, Mark]) -> None:
        if not isinstance(report.entries[number - 1], DealtRound):
            return
        known = _known_players(report, number)
        movers = [now.turn for now in steps(report, number)][:-1]
        for at, mover in enumerate(movers, start=1):
            if mover in known and mover and only in (None, mover):
                self.moves[mover] += 1
                if at in marks and marks[at].cost > 0:
                    self.slips[mover].append(marks[at].cost)
