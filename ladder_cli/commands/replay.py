"""`ladder replay`: forks logs, verifies them, or hands them to the replayer to be shown."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import partial
from itertools import islice
from typing import Annotated, NamedTuple

from typer import Argument, Option

from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import (
    each_log,
    logs_in,
    only_log,
    output_file,
    sources_of,
    write_logs,
)
from ladder_cli.display.terminal import print_error, print_json, print_line, print_note
from ladder_cli.errors import IllegalError, InputError, LadderError, errors_at
from ladder_cli.match.audit import Basis, audit
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Doubt, Log
from ladder_cli.match.session import cut, fork
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import Found
from ladder_cli.storage.text import STDIN
from ladder_cli.words import count, series

_BASES = {
    Basis.REPLAYED: "replayed move by move",
    Basis.JUDGED: "judged from the hands",
    Basis.TRUSTED: "taken on trust as points",
}


def replay(
    sources: Annotated[
        list[str] | None,
        Argument(metavar="[LOG]...", help="A log, or several to verify; - or a pipe is stdin."),
    ] = None,
    log_number: opt.LogNumber = None,
    number: opt.RoundNumber = None,
    to: opt.MoveNumber = None,
    player: Annotated[
        str | None, Option("--as", metavar="PLAYER", help="Show only what this player could see.")
    ] = None,
    step: Annotated[bool, Option("--step", help="Go move by move, forward and back.")] = False,
    review: Annotated[bool, Option("--review", help="Mark the moves that cost most.")] = False,
    reveal: Annotated[
        bool, Option("--reveal", help="Show an unfinished round's hidden cards.")
    ] = False,
    verify: Annotated[
        bool,
        Option(
            "--verify",
            help="Only check the logs: replay moves, judge hands, and say what is taken on trust.",
        ),
    ] = False,
    strict: Annotated[
        bool, Option("--strict", help="With --verify, exit with 1 if anything is in doubt.")
    ] = False,
    quiet: Annotated[
        bool, Option("-q", "--quiet", help="With --verify, print only failures.")
    ] = False,
    output: Annotated[
        str | None,
        Option(
            "-o", "--output", metavar="FILE", help="Fork: write the log up to --round and --to."
        ),
    ] = None,
    force: opt.Force = False,
    game: opt.GameName = None,
    rule: opt.RulePairs = None,
    form: Annotated[
        str | None,
        Option(
            "--format", metavar="FORMAT", help="text, json, or html for a page to step through."
        ),
    ] = None,
    json: Annotated[bool, Option("--json", help="Print one JSON event a line.")] = False,
) -> int:
    """Tell a game move by move, or check it.

    \b
    Examples:
      ladder replay game.json
      ladder replay game.json --round 1 --as Ann --step
      ladder replay game.json --review
      ladder replay game.json --format html > game.html
      ladder replay --verify game.json night.json
      ladder replay game.json --round 1 --to 2 -o fork.json
    """
    sources = sources_of(sources)
    rules = opt.typed_rules(rule)
    form = opt.read_format(form, json, opt.REPLAY_FORMATS)
    json = form == "json"
    if not verify:
        verifying = {"-q": quiet, "--strict": strict, "Naming several files": len(sources) > 1}
        opt.refuse("needs --verify", verifying)
    telling = {"--as": player, "--step": step, "--review": review, "--reveal": reveal}
    opt.refuse("cannot go with --as", {"--reveal": reveal and player is not None})
    chosen = opt.named_game(game)
    logs = only_log(logs_in(sources, chosen, SheetOptions(chosen, rules), quiet), log_number)
    if form == "html":
        opt.refuse("cannot go with --format html", {"--step": step, "--verify": verify})
    elif output is not None:
        if output.lower().endswith((".html", ".htm")):
            raise InputError("-o alone writes a log. For a page, add --format html.").at(output)
        opt.refuse("cannot go with -o", {**telling, "--verify": verify})
        file = output_file(output, force=force)
        write_logs((_fork(found, rules, number, to) for found in logs), file)
        if file:
            print_note(f"Saved {file.name}.")
        return 0
    if verify:
        opt.refuse("cannot go with --verify", telling)
        checks = (_check(found, rules, number, to) for found in logs)
        return _verify(checks, json=json, quiet=quiet, strict=strict)

    from ladder_cli.commands.replayer import Replayer

    replayer = Replayer(number, to, player, review, reveal, form, rules)
    if form == "html":
        found, *others = islice(logs, 2)
        if others:
            fault = "it holds several games, and a page shows one. Pick it, as with --log 1."
            raise InputError(fault).at(found.where)
        return each_log([found], partial(replayer.write_page, output_file(output, force=force)))
    if step:
        opt.refuse("cannot go with --step", {"--json": json, "A piped log": sources == [STDIN]})
        return each_log(logs, replayer.step)
    return each_log(logs, replayer.print_events if json else replayer.tell)


def _fork(found: Found, rules: dict[str, object], number: int | None, to: int | None) -> Log:
    with errors_at(found.where):
        found.log.check_rules(rules)
        return fork(found.log, number, to)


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


def _check(found: Found, rules: dict[str, object], number: int | None, to: int | None) -> _Checked:
    try:
        found.log.check_rules(rules)
        report = audit(cut(found.log, number, to))
    except LadderError as error:
        return _Checked(found, [error])
    doubts = [] if report.faults else find_doubts(report)
    moves = sum(len(entry.moves) for entry in report.entries)
    bases = [report.basis(entry) for entry in report.entries]
    return _Checked(found, report.faults, doubts, report.log.seed, moves, bases, report.unchecked)


def _verify(checks: Iterable[_Checked], *, json: bool, quiet: bool, strict: bool) -> int:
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
