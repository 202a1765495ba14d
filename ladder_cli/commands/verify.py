"""`replay --verify`: a result for each log in JSON; in text, the failures and one total."""

from collections import Counter
from collections.abc import Callable, Iterable

from ladder_cli.display.terminal import print_error, print_json, print_line
from ladder_cli.errors import LadderError
from ladder_cli.match.entries import moves_of
from ladder_cli.match.log import Log
from ladder_cli.match.report import Report
from ladder_cli.storage.logs import Found
from ladder_cli.words import count, series


def verify_logs(
    logs: Iterable[Found], audit: Callable[[Log], Report], *, json: bool, quiet: bool
) -> int:
    status, tally, where = 0, Counter[str](), ""
    for found in logs:
        seed, rounds, moves, unchecked, where = None, 0, 0, [], found.where
        try:
            done = audit(found.log)
            seed, rounds = done.log.seed, len(done.entries)
            moves = sum(map(len, map(moves_of, done.entries)))
            faults, unchecked = list(done.faults), list(done.unchecked)
        except LadderError as error:
            faults = [error]
        if json and (faults or not quiet):
            result = {"valid": not faults, "seed": seed, "rounds": rounds, "moves": moves}
            problems = {"faults": [str(fault) for fault in faults], "unchecked": unchecked}
            print_json(result | problems | found.as_json())
        if faults:
            status = max(status, print_error(faults[0].at(where)))
            tally["failed"] += 1
        elif not (json or quiet):
            tally["partly unchecked" if unchecked else "verified"] += 1
            tally.update(rounds=rounds, moves=moves)
            if unchecked:
                named = f"round{'s' if unchecked[1:] else ''} {series(map(str, unchecked))}"
                print_line(f"{where}: no fault found, but {named} went unchecked, having no moves.")
    if not (json or quiet):
        _say_total(tally, where)
    return status


def _say_total(tally: Counter[str], where: str) -> None:
    kinds = {kind: tally[kind] for kind in ("verified", "partly unchecked", "failed")}
    size = f"{count(tally['rounds'], 'round')} and {count(tally['moves'], 'move')}"
    if (logs := sum(kinds.values())) > 1:
        parts = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items() if number)
        print_line(f"{logs:,} logs: {parts}." + ("" if tally["failed"] else f" They hold {size}."))
    elif tally["verified"]:
        print_line(f"{where}: verified, {size}.")
