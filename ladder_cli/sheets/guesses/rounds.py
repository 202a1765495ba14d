"""Guesses at what looks like a round but is none: totals, places, averages and other figures.

Whatever has a round's number or a date is a round. Anything else is a `Suspect`, and is a round too
unless one of the guesses in `verdicts` finds a reason. A "row" here may as well be a column.
"""

from dataclasses import replace

from ladder_cli.sheets.arithmetic import IMPOSSIBLE, Arithmetic, points_from_totals
from ladder_cli.sheets.guesses.suspect import MOST_AT_FOOT, Suspect
from ladder_cli.sheets.guesses.verdicts import SURE_ROUND, RowVerdict, TakenFor, verdict_on
from ladder_cli.sheets.guesses.walk import NEARBY_ROUNDS, TableWalk
from ladder_cli.sheets.layout import Layout, Part
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.tally import Tally
from ladder_cli.sheets.told import Told
from ladder_cli.sheets.vocabulary import says_statistic, says_total
from ladder_cli.sheets.written import Written

_MOST_ON_TOP = 3  # rows of other figures above a game's rounds


def with_only_rounds(layout: Layout, games: Tally, arithmetic: Arithmetic, told: Told) -> Layout:
    """Return the layout with its totals marked, and its other figures left out."""
    walk = TableWalk(layout, games, arithmetic, told)
    if all(walk.is_plainly_a_round(written) for game in games for written in game):
        return layout
    verdicts: dict[Part, RowVerdict] = {}
    for game in games:
        verdicts |= _verdicts_in(game, walk)
    others = {}
    totals = set()
    unsure = []
    for part, verdict in verdicts.items():
        if verdict.taken_for is TakenFor.OTHER:
            others[part] = verdict.reason
        elif verdict.taken_for is TakenFor.TOTALS:
            totals.add(part)
        if not verdict.is_sure:
            unsure.append(_doubt(layout, part, verdict))
    return replace(layout.without(others), totals=totals).unsure_of(*unsure)


def _doubt(layout: Layout, part: Part, verdict: RowVerdict) -> str:
    if verdict.taken_for is TakenFor.ROUND:
        return part.question(layout.table, "a round")
    points = part if part.column is not None else Part(column=layout.column(Role.POINTS))
    return part.question(layout.table, "a round", points.points_option(layout.table))


def _verdicts_in(game: list[Written], walk: TableWalk) -> dict[Part, RowVerdict]:
    """Return the verdicts on whatever in a game is not surely a round."""
    walk.next_game()
    on_top = _count_on_top(game, walk)
    verdicts = {}
    # What stands on top is judged last, by the rounds below it.
    for at in (*range(on_top, len(game)), *range(on_top)):
        written = game[at]
        verdict = _judge(game, at, walk, is_on_top=at < on_top)
        if verdict.taken_for is TakenFor.ROUND:
            walk.add_round(written)
        elif verdict.taken_for is TakenFor.TOTALS:
            walk.add_totals(written)
        if verdict != SURE_ROUND:
            verdicts[written.part] = verdict
    return verdicts


def _judge(game: list[Written], at: int, walk: TableWalk, *, is_on_top: bool) -> RowVerdict:
    written = game[at]
    if walk.is_plainly_a_round(written):
        return SURE_ROUND
    is_at_an_end = is_on_top or at >= len(game) - MOST_AT_FOOT
    if not is_at_an_end and not _stands_out(written, walk):
        return SURE_ROUND
    below = [] if is_on_top else game[at + 1 : at + 1 + MOST_AT_FOOT]
    verdict = verdict_on(Suspect(walk, written, below, is_on_top=is_on_top))
    if walk.counts_if_unsure and not verdict.is_sure:
        return SURE_ROUND
    return verdict


def _stands_out(written: Written, walk: TableWalk) -> bool:
    """Return whether a row among the rounds gives any reason to look at it twice."""
    if written.label or not written.has_only_numbers:
        return True
    if walk.is_numbered or walk.told_rounds:  # and this is not one of those
        return True
    return walk.sums.may_give(walk.numbers(written))


def _count_on_top(game: list[Written], walk: TableWalk) -> int:
    """Return how many of a game's first rows may be about all of it."""
    for at, written in enumerate(game[: _MOST_ON_TOP + 1]):
        below = game[at + 1 : at + NEARBY_ROUNDS]
        if walk.is_plainly_a_round(written) or not _could_be_on_top(written, below, walk):
            return at
    return 0


def _could_be_on_top(written: Written, below: list[Written], walk: TableWalk) -> bool:
    if says_total(written.label) or says_statistic(written.label):
        return True
    if any(each.number == 1 for each in below[:_MOST_ON_TOP]):
        return True
    rounds = list(map(walk.numbers, below))
    if walk.layout.is_running:
        rounds = list(points_from_totals(rounds))
    is_impossible = walk.arithmetic.fit(walk.numbers(written)) == IMPOSSIBLE
    return is_impossible and walk.arithmetic.suits(rounds)
