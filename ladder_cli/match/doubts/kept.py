"""Doubts that a table has settled. Each is saved with a round, and with the points as they were."""

from collections.abc import Iterable, Mapping

from ladder_cli.match.doubts.doubt import Doubt
from ladder_cli.match.entries import Entry
from ladder_cli.match.report import Report

KEPT = "kept_doubts"  # a round's key. Earlier releases do not know it, and so carry it along


def is_kept(doubt: Doubt, report: Report) -> bool:
    return kept_in(doubt, report) is not None


def kept_in(doubt: Doubt, report: Report) -> int | None:
    """Return the round that a doubt was kept with: its own, or if it has none, any."""
    numbers = [doubt.round] if doubt.round else range(1, len(report.entries) + 1)
    for number in numbers:
        entry = report.entries[number - 1]
        if KEPT in entry.extra and _mark(doubt, entry) in _marks(entry):
            return number
    return None


def with_kept(entry: Entry, doubts: Iterable[Doubt]) -> Entry:
    """Return a round with these doubts marked as settled."""
    marks = _marks(entry)
    for doubt in doubts:
        if _mark(doubt, entry) not in marks:
            marks.append(_mark(doubt, entry))
    return _with_marks(entry, marks)


def without_stale(entry: Entry) -> Entry:
    """Return a round without the marks of points that have changed since."""

    def is_stale(mark: object) -> bool:
        return any(entry.scores.get(player) != n for player, n in _scores_in(mark).items())

    return _with_marks(entry, [mark for mark in _marks(entry) if not is_stale(mark)])


def with_player_renamed(entry: Entry, old: str, new: str) -> Entry:
    marks = []
    for mark in _marks(entry):
        scores = _scores_in(mark)
        if isinstance(mark, dict) and old in scores:
            renamed = {new if player == old else player: n for player, n in scores.items()}
            mark = {**mark, "scores": renamed}
        marks.append(mark)
    return _with_marks(entry, marks)


def _mark(doubt: Doubt, entry: Entry) -> dict[str, object]:
    """Return what is saved: the doubt's code, and the points of those whom it is about."""
    scores = {p: n for p, n in entry.scores.items() if p in doubt.players or not doubt.players}
    return {"code": doubt.code.value, "scores": scores}


def _marks(entry: Entry) -> list[object]:
    """Return a round's marks. What a log from elsewhere has under the key stays, as one item."""
    marks = entry.extra.get(KEPT, [])
    return marks.copy() if isinstance(marks, list) else [marks]


def _scores_in(mark: object) -> Mapping[str, object]:
    scores = mark.get("scores") if isinstance(mark, dict) else None
    return scores if isinstance(scores, dict) else {}


def _with_marks(entry: Entry, marks: list[object]) -> Entry:
    if marks == _marks(entry):
        return entry
    extra = {**entry.extra, KEPT: marks}
    if not marks:
        del extra[KEPT]
    return entry._replace(extra=extra)
