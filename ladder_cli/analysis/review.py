"""The moves of a round that cost most, by the coach's evaluation."""

from typing import NamedTuple

from ladder_cli.engine.coach import ranked
from ladder_cli.engine.round import LAY_DOWN
from ladder_cli.match.log import Log
from ladder_cli.match.positions import steps

MARKS_A_ROUND = 3


class Mark(NamedTuple):
    cost: float
    unit: str
    better: str
    reason: str
    missed_lay_down: bool


def review(log: Log, number: int, only: str | None) -> dict[int, Mark]:
    """Marks by move number: every missed lay-down, and the costliest few other moves."""
    coach, referee = log.game.coach(), log.referee()
    moves = log.rounds[number - 1].get("moves", [])
    marks = {}
    for at, (typed, state) in enumerate(zip(moves, steps(log, number), strict=False), start=1):
        legal = state.legal_moves()
        if state.turn is None or only not in (None, state.turn) or len(legal) == 1:
            continue
        view, played = state.view(state.turn), typed if typed in legal else state.read_move(typed)
        values = dict(ranked(coach, view, legal))
        can_lay_down = LAY_DOWN in legal and referee.judge(state.cards_of(state.turn))["valid"]
        missed = can_lay_down and played != LAY_DOWN
        better = LAY_DOWN if missed else next(iter(values))
        cost = values[better] - values[played]
        if missed or cost >= coach.SLIP:
            marks[at] = Mark(round(cost, 1), coach.UNIT, better, coach.reason(view, better), missed)
    slips = [at for at in marks if not marks[at].missed_lay_down]
    lesser = set(sorted(slips, key=lambda at: -marks[at].cost)[MARKS_A_ROUND:])
    return {at: mark for at, mark in marks.items() if at not in lesser}
