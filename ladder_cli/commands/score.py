import sys
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from typer import Argument, Option

from ladder_cli.analysis.leaderboard import Leaderboard
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import each_log, logs_in, sources_of, write_logs
from ladder_cli.display import scores
from ladder_cli.display.screen import height, takes_colour
from ladder_cli.display.terminal import (
    fits_screen,
    print_blocks,
    print_bytes,
    print_json,
    print_line,
    print_note,
)
from ladder_cli.engine.blocks import Block
from ladder_cli.errors import InputError, LadderError, unknown
from ladder_cli.games import find_game
from ladder_cli.match.audit import audit
from ladder_cli.match.log import DealtGame, Log
from ladder_cli.match.names import read_players
from ladder_cli.match.night import under_rules
from ladder_cli.match.report import Report
from ladder_cli.match.standings import overtime, score_json
from ladder_cli.sheets import export
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import Found
from ladder_cli.words import series

FORMATS = ("text", "json", "csv", "markdown", "log")


def score(
    sources: Annotated[
        list[str] | None,
        Argument(
            metavar="[LOG]...", help="Logs, or CSV, TSV, xlsx or ods sheets; - or a pipe is stdin."
        ),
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
    bom: Annotated[
        bool, Option("--bom", help="Mark the CSV as UTF-8, so that Excel reads accents.")
    ] = False,
    combine: Annotated[bool, Option("--combine", help="Add all logs into a leaderboard.")] = False,
    players: Annotated[
        str | None,
        Option(metavar="NAMES", help="Who played, where a sheet does not make it plain."),
    ] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="One tab of a workbook.")] = None,
    running_totals: Annotated[
        bool | None,
        Option(
            "--running-totals/--no-running-totals",
            help="Whether a sheet holds the totals so far, or each round's points.",
            show_default=False,
        ),
    ] = None,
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
    for_sheets = {"--players": players, "--sheet": sheet, "--running-totals": running_totals}
    given = [option for option, value in for_sheets.items() if value is not None]
    opt.refuse("needs --format csv", {"--bom": bom and form != "csv"})
    if hand is not None:
        others = {"A log": sources or None, "--combine": combine, **dict.fromkeys(given, True)}
        opt.refuse("cannot go with --hand", {**others, f"--format {form}": form not in FORMATS[:2]})
        verdict = find_game(game).typed_referee(rules, None).held(hand)
        for text in verdict["notes"]:
            print_note(text)
        if form == "json":
            print_json({"held": verdict["held"], "notes": verdict["notes"]})
        else:
            print_line(str(verdict["held"]))
        return 0
    opt.refuse("cannot go with --combine", {"--format log": combine and form == "log"})
    scorer = _Scorer(form, rules, Leaderboard() if combine else None, bom)
    seated = None if players is None else read_players(players)
    sheets = SheetOptions(opt.named_game(game), rules, seated, sheet, running_totals)
    logs = _all_logs(sources_of(sources), sheets, given)
    status = each_log(logs, scorer.score)
    if scorer.board and scorer.board.logs:
        if form == "json":
            print_json(scorer.board.as_json())
        elif form == "text":
            print_blocks([scores.table_grid(scorer.board.table())])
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


def _all_logs(sources: list[str], sheets: SheetOptions, given: list[str]) -> Iterator[Found]:
    for found in logs_in(sources, sheets.game, sheets):
        if given and isinstance(found.read, Log) and found.read.label is None:
            print_note(f"ladder: {found.where}: this is no sheet, so {series(given)} went unused.")
        yield found


@dataclass
class _Scorer:
    form: str
    rules: dict[str, object]
    board: Leaderboard | None
    bom: bool
    printed: int = 0

    def score(self, found: Found) -> Sequence[LadderError]:
        log = found.log
        if isinstance(log, DealtGame):
            log.check_rules(self.rules)
        stored = report = audit(log).require_playable()
        if log.changed_by(self.rules):
            report = audit(under_rules(log, self.rules))
        if text := overtime(report):
            print_note(text)
        if self.board:
            self.board.add(report)
        else:
            self._print(found, report, None if report is stored else stored.totals)
        return stored.faults

    def _print(self, found: Found, report: Report, before: Mapping[str, int] | None) -> None:
        if self.form == "log":
            write_logs([report.corrected()], None)
        elif self.form == "json":
            what_if = {"totals_before": before} if before else {}
            print_json({**score_json(report), **found.as_json(), **what_if})
        elif self.form == "text":
            styled, on_screen = takes_colour(sys.stdout), sys.stdout.isatty()
            drawn = partial(scores.score_blocks, report, styled=styled, best_hand=on_screen)
            has_room = on_screen and len(report.outcomes) < height(sys.stdout)
            blocks = drawn(chart=has_room)
            if has_room and not fits_screen(blocks):
                blocks = drawn()
            change: list[Block] = ["", scores.change_grid(before, report.totals)] if before else []
            print_blocks(["", *blocks, *change] if self.printed else blocks + change)
        else:
            csv = self.form == "csv"
            if self.printed:
                print_bytes(b"\n")
            self.export(export.sheet_table(report) if csv else scores.score_table(report))
        self.printed += 1

    def export(self, table: export.Table) -> None:
        if self.bom and not self.printed:
            print_bytes(BOM_UTF8)
        print_bytes((export.as_csv if self.form == "csv" else export.as_markdown)(table).encode())
