"""`replay --verify`: how far each log can be trusted. A large file is shared between processes."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple, Self

from ladder_cli.analysis.workers import in_order, sharing
from ladder_cli.commands.streams import logs_in, only_log, print_notes
from ladder_cli.display.terminal import print_error, print_json, print_line
from ladder_cli.engine.game import Game
from ladder_cli.errors import IllegalError, LadderError
from ladder_cli.match.audit import Basis, audit
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Doubt, Log
from ladder_cli.match.session import cut
from ladder_cli.sheets import sheet_reader
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import SHEET_ENDINGS, Found, read_logs
from ladder_cli.words import count, series

_LOGS_A_PIECE = 64
_BASES = {
    Basis.REPLAYED: "replayed move by move",
    Basis.JUDGED: "judged from the hands",
    Basis.TRUSTED: "taken on trust as points",
}


@dataclass
class Verifier:
    """The options of one call that decide what is checked."""

    game: Game | None
    rules: dict[str, object]
    round_number: int | None  # --round
    last_move: int | None  # --to

    def check_files(
        self, sources: list[str], log_number: int | None, jobs: int | None, quiet: bool
    ) -> Generator["_Checked", None, None]:
        """Yield the result for each log, in order, and print their notes."""
        for source in sources:
            workers, size = sharing(source, jobs)
            if workers == 1 or log_number is not None or source.lower().endswith(SHEET_ENDINGS):
                logs = logs_in([source], self.game, SheetOptions(self.game, self.rules), quiet)
                yield from map(self._check, only_log(logs, log_number))
                continue
            with closing(in_order(partial(self._check_pieces, source, size), workers)) as pieces:
                for checked in chain.from_iterable(pieces):
                    if not quiet:
                        print_notes(checked.found)
                    yield checked

    def _check_pieces(
        self, source: str, size: int, share: range
    ) -> Generator[list["_Checked"], None, None]:
        def piece_of(number: int) -> int:
            return (number - 1) // _LOGS_A_PIECE

        sheets = sheet_reader(SheetOptions(self.game, self.rules))
        logs = read_logs(source, self.game, sheets, lambda number: piece_of(number) in share, size)
        for piece, found in groupby(logs, key=lambda each: piece_of(each.number)):
            if piece in share:
                yield [self._check(each).to_send() for each in found]

    def _check(self, found: Found) -> "_Checked":
        try:
            found.log.check_rules(self.rules)
            report = audit(cut(found.log, self.round_number, self.last_move))
        except LadderError as error:
            return _Checked(found, [error])
        doubts = [] if report.faults else find_doubts(report)
        moves = sum(len(entry.moves) for entry in report.entries)
        bases = [report.basis(entry) for entry in report.entries]
        seed = report.log.seed
        return _Checked(found, report.faults, doubts, seed, moves, bases, report.unchecked)


class _Finding(StrEnum):
    """How far a log can be trusted, from best to worst."""

    VERIFIED = "verified"
    ON_TRUST = "partly on trust"
    UNCHECKED = "partly unchecked"
    IN_DOUBT = "in doubt"
    FAILED = "failed"


class _Checked(NamedTuple):
    found: Found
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

    def to_send(self) -> Self:
        """Return it without the log's rounds, which would take longer to send than to check."""
        log = self.found.read
        bare = replace(log, rounds=[]) if isinstance(log, Log) else log
        return self._replace(found=self.found._replace(read=bare, text=""))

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
            **self.found.as_json(),
        }


def print_checks(checks: Iterable[_Checked], *, json: bool, quiet: bool, strict: bool) -> int:
    """Print a result for each log in JSON; in text, only what is amiss and one total."""
    status = 0
    findings: Counter[_Finding] = Counter()
    bases: Counter[Basis] = Counter()
    moves = 0
    where = ""
    for checked in checks:
        where = checked.found.where
        findings[checked.finding] += 1
        bases.update(checked.bases)
        moves += checked.moves
        has_failed = bool(checked.faults or (strict and checked.doubts))
        if has_failed:
            status = max(status, IllegalError.status)
        if has_failed or not quiet:
            if json:
                print_json(checked.as_json())
            else:
                _print_unsure(checked, where)
        if checked.faults:
            status = max(status, print_error(checked.faults[0].at(where)))
    if not (json or quiet):
        _print_total(findings, bases, moves, where)
    return status


def _print_unsure(checked: _Checked, where: str) -> None:
    for doubt in checked.doubts:
        print_line(f"{where}: in doubt. {doubt}")
    if checked.unchecked and not checked.faults:
        rounds = "round" if len(checked.unchecked) == 1 else "rounds"
        print_line(
            f"{where}: {rounds} {series(checked.unchecked)} went unchecked, having no moves."
        )


def _print_total(
    findings: Counter[_Finding], bases: Counter[Basis], moves: int, where: str
) -> None:
    size = f"{count(bases.total(), 'round')} and {count(moves, 'move')}"
    if bases:
        size += ": " + series(f"{bases[each]:,} {_BASES[each]}" for each in Basis if bases[each])
    if findings.total() > 1:
        counts = ", ".join(f"{findings[each]:,} {each}" for each in _Finding if findings[each])
        print_line(f"{findings.total():,} logs: {counts}.")
        if not findings[_Finding.FAILED]:
            print_line(f"They hold {size}.")
    elif findings[_Finding.VERIFIED]:
        print_line(f"{where}: verified, {size}.")
    elif not findings[_Finding.FAILED]:
        print_line(f"{where}: no fault found in {size}.")
