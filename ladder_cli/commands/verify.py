"""`replay --verify`: a result for each log in JSON; in text, what is amiss and one total."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from ladder_cli.display.terminal import print_error, print_json, print_line
from ladder_cli.errors import IllegalError, LadderError
from ladder_cli.match.audit import Basis, Report
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Doubt, Log
from ladder_cli.storage.logs import Found
from ladder_cli.words import count, series

_BASES = {
    Basis.REPLAYED: "replayed move by move",
    Basis.JUDGED: "judged from the hands",
    Basis.TRUSTED: "taken on trust as points",
}


class _Finding(StrEnum):
    """How far a log can be trusted, from best to worst."""

    VERIFIED = "verified"
    ON_TRUST = "partly on trust"
    UNCHECKED = "partly unchecked"
    IN_DOUBT = "in doubt"
    FAILED = "failed"


@dataclass
class _Checked:
    """What came of checking one log."""

    faults: Sequence[LadderError]
    doubts: Sequence[Doubt] = ()
    seed: str | None = None
    moves: int = 0
    bases: Sequence[Basis] = ()  # what each round rests on
    unchecked: Sequence[int] = ()

    @property
    def finding(self) -> _Finding:
        if self.faults:
            return _Finding.FAILED
        if self.doubts:
            return _Finding.IN_DOUBT
        if self.unchecked:
            return _Finding.UNCHECKED
        return _Finding.ON_TRUST if Basis.TRUSTED in self.bases else _Finding.VERIFIED

    def as_json(self) -> dict[str, object]:
        return {
            "valid": not self.faults,
            "seed": self.seed,
            "rounds": len(self.bases),
            "moves": self.moves,
            "faults": [str(fault) for fault in self.faults],
            "unchecked": list(self.unchecked),
            **{basis.value: self.bases.count(basis) for basis in Basis},
            "doubts": [doubt.as_json() for doubt in self.doubts],
        }


def verify_logs(
    logs: Iterable[Found], audit: Callable[[Log], Report], *, json: bool, quiet: bool, strict: bool
) -> int:
    status = 0
    total = _Total()
    for found in logs:
        checked = _check(found, audit)
        total.add(checked, found.where)
        has_failed = bool(checked.faults or (strict and checked.doubts))
        if has_failed:
            status = max(status, IllegalError.status)
        if has_failed or not quiet:
            if json:
                print_json(checked.as_json() | found.as_json())
            else:
                _say_what_is_unsure(checked, found.where)
        if checked.faults:
            status = max(status, print_error(checked.faults[0].at(found.where)))
    if not (json or quiet):
        total.say()
    return status


def _check(found: Found, audit: Callable[[Log], Report]) -> _Checked:
    try:
        report = audit(found.log)
    except LadderError as error:
        return _Checked([error])
    doubts = [] if report.faults else find_doubts(report)
    moves = sum(len(entry.moves) for entry in report.entries)
    bases = [report.basis(entry) for entry in report.entries]
    return _Checked(report.faults, doubts, report.log.seed, moves, bases, report.unchecked)


def _say_what_is_unsure(checked: _Checked, where: str) -> None:
    for doubt in checked.doubts:
        print_line(f"{where}: in doubt. {doubt}")
    if checked.unchecked and not checked.faults:
        rounds = "round" if len(checked.unchecked) == 1 else "rounds"
        print_line(
            f"{where}: {rounds} {series(checked.unchecked)} went unchecked, having no moves."
        )


class _Total:
    def __init__(self) -> None:
        self.findings: Counter[_Finding] = Counter()
        self.bases: Counter[Basis] = Counter()
        self.moves = 0
        self.where = ""

    def add(self, checked: _Checked, where: str) -> None:
        self.findings[checked.finding] += 1
        self.where = where
        self.bases.update(checked.bases)
        self.moves += checked.moves

    def say(self) -> None:
        size = f"{count(self.bases.total(), 'round')} and {count(self.moves, 'move')}"
        bases = [f"{self.bases[basis]:,} {_BASES[basis]}" for basis in Basis if self.bases[basis]]
        if bases:
            size += f": {series(bases)}"
        logs = self.findings.total()
        if logs > 1:
            findings = (f"{self.findings[f]:,} {f}" for f in _Finding if self.findings[f])
            print_line(f"{logs:,} logs: {', '.join(findings)}.")
            if not self.findings[_Finding.FAILED]:
                print_line(f"They hold {size}.")
        elif self.findings[_Finding.VERIFIED]:
            print_line(f"{self.where}: verified, {size}.")
        elif not self.findings[_Finding.FAILED]:
            print_line(f"{self.where}: no fault found in {size}.")
