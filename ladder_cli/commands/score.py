import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from typer import Argument, Option

from ladder_cli.analysis.leaderboard import Leaderboard
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import each_log, logs_in, source_of, write_logs
from ladder_cli.display import scores
from ladder_cli.display.terminal import emit, note, say, show, write
from ladder_cli.errors import InputError, LadderError, unknown
from ladder_cli.games import find_game
from ladder_cli.games.game import Game
from ladder_cli.games.page import Block
from ladder_cli.match.audit import Audit, audit
from ladder_cli.match.log import Log
from ladder_cli.match.night import under_rules
from ladder_cli.match.standings import overtime, score_json
from ladder_cli.storage import export

FORMATS = ("text", "json", "csv", "markdown", "log")


def score(
    sources: Annotated[
        list[str] | None,
        Argument(metavar="[LOG]...", help="Logs, or CSV or TSV sheets; - or a pipe is stdin."),
    ] = None,
    hand: Annotated[str | None, Option(metavar="CARDS", help="Score one held hand.")] = None,
    game: opt.GameName = None,
    rule: opt.RulePairs = None,
    form: Annotated[
        str | None,
        Option(
            "--format", metavar="FORMAT", help="text, json, csv, markdown, or the corrected log."
        ),
    ] = None,
    combine: Annotated[bool, Option("--combine", help="Add all logs into a leaderboard.")] = False,
    json: opt.Json = False,
) -> int:
    """Recompute a game's rounds, totals and winners.

    \b
    Examples:
      ladder score night.json
      ladder score night.csv --format markdown
      ladder score night.json --rule relaxed=true
      ladder score --combine game.json night.json
      ladder score --hand "K Q Q 9 8"

    It changes no file. To keep the score of a physical game, use ladder record.
    """
    form, rules = _read_format(form, json), opt.typed_rules(rule)
    if hand is not None:
        others = {"A log": sources or None, "--combine": combine}
        opt.refuse("cannot go with --hand", {**others, f"--format {form}": form not in FORMATS[:2]})
        verdict = find_game(game).typed_referee(rules, None).held(hand)
        for text in verdict["notes"]:
            note(text)
        if form == "json":
            emit({"held": verdict["held"], "notes": verdict["notes"]})
        else:
            say(str(verdict["held"]))
        return 0
    opt.refuse("cannot go with --combine", {"--format log": combine and form == "log"})
    scorer = _Scorer(form, rules, Leaderboard() if combine else None)
    logs = _all_logs(sources or [source_of(None)], opt.named_game(game), rules)
    status = each_log(logs, scorer.score)
    if scorer.board and scorer.board.logs:
        if form == "json":
            emit(scorer.board.as_json())
        elif form == "text":
            show([scores.table_grid(scorer.board.table())])
        else:
            scorer.export(scorer.board.table())
    return status


def _read_format(typed: str | None, json: bool) -> str:
    form = "json" if json and typed is None else (typed or "text").lower()
    form = "markdown" if form == "md" else form
    if form not in FORMATS:
        raise unknown("format", typed, FORMATS)
    if json and form != "json":
        raise InputError(f"--json cannot go with --format {form}.")
    return form


def _all_logs(
    sources: list[str], game: Game | None, rules: dict[str, object]
) -> Iterator[tuple[str, Log | LadderError]]:
    for source in sources:
        try:
            yield from logs_in(source, game, rules)
        except LadderError as error:
            yield "", error


@dataclass
class _Scorer:
    form: str
    rules: dict[str, object]
    board: Leaderboard | None
    printed: int = 0

    def score(self, log: Log) -> list[LadderError]:
        if log.seed is not None:
            log.check_rules(self.rules)
        stored = report = audit(log).require_playable()
        if log.changed_by(self.rules):
            report = audit(under_rules(log, self.rules))
        if text := overtime(report):
            note(text)
        if self.board:
            self.board.add(report)
        else:
            self._print(report, None if report is stored else stored.totals)
        return stored.faults

    def _print(self, report: Audit, before: dict[str, int] | None) -> None:
        if self.form == "log":
            write_logs([report.corrected()], None)
        elif self.form == "json":
            emit(score_json(report) | ({"totals_before": before} if before else {}))
        elif self.form == "text":
            page = scores.score_page(report, chart=sys.stdout.isatty())
            change: list[Block] = ["", scores.change_grid(before, report.totals)] if before else []
            show([""] * bool(self.printed) + page + change)
        else:
            csv = self.form == "csv"
            write(b"\n" * bool(self.printed))
            self.export(export.sheet_table(report) if csv else scores.score_table(report))
        self.printed += 1

    def export(self, table: export.Table) -> None:
        write((export.as_csv if self.form == "csv" else export.as_markdown)(table).encode())
