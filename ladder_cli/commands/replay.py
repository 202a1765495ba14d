from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from typer import Argument, Option

from ladder_cli.analysis.review import Mark
from ladder_cli.analysis.review import review as review_round
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import each_log, logs_in, output_file, sources_of, write_logs
from ladder_cli.commands.verify import verify_logs
from ladder_cli.display import replays, scores
from ladder_cli.display.terminal import print_blocks, print_json, print_note
from ladder_cli.engine.blocks import faint
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.match.audit import audit
from ladder_cli.match.entries import DealtRound
from ladder_cli.match.log import Log, Night
from ladder_cli.match.names import find_player
from ladder_cli.match.positions import cut, fork
from ladder_cli.match.report import Report
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import Found
from ladder_cli.storage.text import STDIN
from ladder_cli.words import count


def replay(
    sources: Annotated[
        list[str] | None,
        Argument(metavar="[LOG]...", help="A log, or several to verify; - or a pipe is stdin."),
    ] = None,
    number: opt.RoundNumber = None,
    to: opt.MoveNumber = None,
    player: Annotated[
        str | None, Option("--as", metavar="PLAYER", help="Show only what this player could see.")
    ] = None,
    step: Annotated[bool, Option("--step", help="Go move by move, forward and back.")] = False,
    review: Annotated[bool, Option("--review", help="Mark the moves that cost most.")] = False,
    verify: Annotated[
        bool, Option("--verify", help="Only check every card, move, result and score.")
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
    json: Annotated[bool, Option("--json", help="Print one JSON event a line.")] = False,
) -> int:
    """Tell a game move by move, or check it.

    \b
    Examples:
      ladder replay game.json
      ladder replay game.json --round 1 --as Ann --step
      ladder replay game.json --review
      ladder replay --verify game.json night.json
      ladder replay game.json --round 1 --to 2 -o fork.json
    """
    sources, rules = sources_of(sources), opt.typed_rules(rule)
    if not verify:
        opt.refuse("needs --verify", {"-q": quiet, "Naming several files": len(sources) > 1})
    telling = {"--as": player, "--step": step, "--review": review}
    call = _Call(number, to, player, review, json, rules)
    chosen = opt.named_game(game)
    logs = logs_in(sources, chosen, SheetOptions(chosen, rules), quiet)
    if output is not None:
        opt.refuse("cannot go with -o", {**telling, "--verify": verify})
        file = output_file(output, force=force)
        write_logs(call.forks(logs), file)
        if file:
            print_note(f"Saved {file.name}.")
        return 0
    if verify:
        opt.refuse("cannot go with --verify", telling)
        return verify_logs(logs, call.audit, json=json, quiet=quiet)
    opt.refuse(
        "cannot go with --step",
        {"--json": step and json, "A piped log": step and sources == [STDIN]},
    )
    return each_log(logs, call.step if step else call.tell)


@dataclass
class _Call:
    number: int | None
    to: int | None
    player: str | None
    review: bool
    json: bool
    rules: dict[str, object]

    def audit(self, log: Log) -> Report:
        log.check_rules(self.rules)
        return audit(cut(log, self.number, self.to))

    def forks(self, logs: Iterator[Found]) -> Iterator[Log]:
        for found in logs:
            with errors_at(found.where):
                found.log.check_rules(self.rules)
                yield fork(found.log, self.number, self.to)

    def _marks(self, report: Report, number: int, player: str | None) -> dict[int, Mark]:
        wanted = self.review and isinstance(report.entries[number - 1], DealtRound)
        return review_round(report, number, player) if wanted else {}

    def _viewer(self, log: Log) -> str | None:
        if self.review and isinstance(log, Night):
            raise InputError("a physical night has no moves to review.")
        return None if self.player is None else find_player(self.player, log.players)

    def tell(self, found: Found) -> Sequence[LadderError]:
        report, player = self.audit(found.log), self._viewer(found.log)
        # Only the rounds that can be played through are told; the fault follows them.
        log = report.corrected()
        whole = self.number is None and self.to is None
        first = 1 if whole else self.number or 1
        if not self.json:
            print_blocks([scores.title(log, seed=player is None)])
        marked = 0
        for number in range(first, len(log.rounds) + 1):
            marks = self._marks(report, number, player)
            marked += len(marks)
            if self.json:
                events = replays.round_events(report, number, player, marks)
                print_json(*(event | {"log": found.number} for event in events))
            else:
                print_blocks(replays.round_blocks(report, number, player, marks))
        if whole and report.outcomes and report.playable and not self.json:
            print_blocks(["", scores.standings_grid(report), scores.outcome_line(report)])
        if self.review and not self.json:
            basis = "These are estimates, from what each player could see at the time."
            print_blocks(["", faint(f"{count(marked, 'move')} marked. {basis}")])
        return report.faults

    def step(self, found: Found) -> Sequence[LadderError]:
        from ladder_cli.interactive.stepper import step_through

        log = found.log
        log.check_rules(self.rules)
        cut(log, self.number, self.to)  # refuses a start that the log does not have
        report, player = audit(log).require_playable(), self._viewer(log)
        log.check_round(self.number or 1)
        marks = {n: self._marks(report, n, player) for n in range(1, len(log.rounds) + 1)}
        if self.review:
            print_note("The marks are estimates, from what each player could see at the time.")
        step_through(report, (self.number or 1, self.to or 0), player, marks)
        return report.faults
