"""The one check of what is doubtful in a log, however the log was made."""

from collections.abc import Iterator

from ladder_cli.match.audit import audit
from ladder_cli.match.doubts.doubt import Doubt
from ladder_cli.match.doubts.hidden import hidden_doubts
from ladder_cli.match.doubts.kept import is_kept
from ladder_cli.match.doubts.near_names import name_doubts
from ladder_cli.match.doubts.points import CalledRound, missing_nought, points_doubts
from ladder_cli.match.doubts.repeats import repeat_doubts
from ladder_cli.match.doubts.scoring import kept_game, scoring_doubt
from ladder_cli.match.log import Night
from ladder_cli.match.report import Report


def find_doubts(report: Report) -> list[Doubt]:
    """Return the doubts that the table has not settled: the whole night's, then each round's."""
    doubts = [doubt for doubt in every_doubt(report) if not is_kept(doubt, report)]
    return sorted(doubts, key=lambda doubt: doubt.round or 0)


def every_doubt(report: Report) -> Iterator[Doubt]:
    """Yield the doubts, settled or not."""
    finished = len(report.outcomes)
    for in_source in report.log.doubts_in_source():
        if (in_source.round or 0) <= finished:
            yield in_source
    told = []
    followed = []
    for number, entry in enumerate(report.entries[:finished], start=1):
        if not entry.is_replayable:
            told.append(number)
        elif isinstance(report.log, Night):
            followed.append(number)
            yield from hidden_doubts(report, number, entry)
    if not told and not followed:
        return  # every round was dealt and played here
    yield from name_doubts(report)
    log = report.log
    possible = log.referee().possible_points()
    scores = [report.outcomes[number - 1].scores for number in told]
    game = kept_game(report) or log.game
    if game is log.game and (doubt := scoring_doubt(log, scores, possible)):
        yield doubt
        if is_kept(doubt, report):  # a round in the game's own points must still fit its ending
            for number, points in zip(told, scores, strict=True):
                if report.entries[number - 1].result and all(map(possible.has, points.values())):
                    yield from points_doubts(CalledRound.of(report, number))
        # With the scoring unknown, so is the chance that a round's points come again.
        yield from repeat_doubts(report, sorted(told + followed), possible._replace(coincidence=1))
        return
    for number in told:
        yield from points_doubts(CalledRound.of(report, number).held_to(game))
    if game is not log.game:
        possible = game.referee(game.rules(), None).possible_points()
    yield from repeat_doubts(report, sorted(told + followed), possible)


def doubts_about(log: Night, number: int) -> list[Doubt]:
    """Return what to ask a table about a round that it has just recorded."""
    report = audit(log)
    if number > len(report.outcomes):
        return []
    doubts = [doubt for doubt in find_doubts(report) if doubt.round in (None, number)]
    entry = report.entries[number - 1]
    if not doubts and not entry.result:
        nought = missing_nought(CalledRound.of(report, number))
        if nought and not is_kept(nought, report):
            return [nought]
    return doubts
