import shlex
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, NamedTuple

from typer import Argument, Option

from ladder_cli.analysis.league import Aliases, League, league_json, league_table
from ladder_cli.analysis.ranking import RANKINGS, find_ranking
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import each_log, logs_in, only_log, sources_of, write_logs
from ladder_cli.display import leagues, scores
from ladder_cli.display.scores import Notice, game_notice
from ladder_cli.display.screen import PAGE, height, takes_colour
from ladder_cli.display.terminal import (
    fits_screen,
    print_blocks,
    print_bytes,
    print_json,
    print_line,
    print_note,
)
from ladder_cli.engine.blocks import Line, plain
from ladder_cli.errors import IllegalError, LadderError, errors_at, quote
from ladder_cli.games import find_game
from ladder_cli.match.audit import Report
from ladder_cli.match.changes import rescore
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Doubt, Log, SheetNight
from ladder_cli.match.names import read_players
from ladder_cli.match.standings import overtime, score_json
from ladder_cli.sheets import export, writing
from ladder_cli.sheets.options import SheetOptions, read_column, read_lines
from ladder_cli.sheets.roles import TOLD_ROLES
from ladder_cli.storage.logs import Found
from ladder_cli.words import series, some_of

# How `score` prints in each format: log by log, or as a league.


_CHAT_WIDTH = 60  # columns


class Scored(NamedTuple):
    found: Found
    number: int  # among all the logs of the call
    report: Report
    doubts: Sequence[Doubt]
    totals_before: Mapping[str, int] | None  # if a rule is being tried


class Format:
    """A way to print scores. It is given either each game to print, or games and a league."""

    shows_doubts_now = False  # to whoever ran the command, who then needs no note on stderr

    def __init__(self, *, bom: bool) -> None:
        self.bom = bom
        self.has_printed = False

    def print_game(self, scored: Scored) -> None:
        """Print one log's result."""

    def add_game(self, report: Report) -> None:
        """Note a log that has gone into a league."""

    def print_league(self, league: League) -> None:
        """Print a league, once it is whole."""

    def end(self) -> None:
        """Print what had to wait for the last log."""

    def _print_gap(self) -> None:
        """Print a blank line before every game but the first."""
        if self.has_printed:
            print_bytes(b"\n")
        self.has_printed = True


class _Text(Format):
    shows_doubts_now = True

    def print_game(self, scored: Scored) -> None:
        report = scored.report
        on_screen = sys.stdout.isatty()
        styled = takes_colour(sys.stdout)
        notice = game_notice(report, scored.doubts)
        draw = partial(scores.score_blocks, report, notice, styled=styled, best_hand=on_screen)
        has_room = on_screen and len(report.outcomes) < height(sys.stdout)
        blocks = draw(chart=has_room)
        if has_room and not fits_screen(blocks):
            blocks = draw()
        if scored.totals_before:
            blocks += ["", scores.change_grid(scored.totals_before, report.totals)]
        self._print_gap()
        print_blocks(blocks)

    def print_league(self, league: League) -> None:
        widest = None if sys.stdout.isatty() else PAGE
        print_blocks(leagues.league_blocks(league), most=widest)


class _Summary(Format):
    shows_doubts_now = True

    def print_game(self, scored: Scored) -> None:
        self._print_gap()
        print_blocks(scores.summary_blocks(scored.report), most=_CHAT_WIDTH)

    def print_league(self, league: League) -> None:
        print_blocks(leagues.summary_blocks(league), most=_CHAT_WIDTH)


class _Json(Format):
    def print_game(self, scored: Scored) -> None:
        data = {**score_json(scored.report, scored.doubts), **scored.found.as_json()}
        if scored.totals_before:
            data["totals_before"] = scored.totals_before
        print_json(data)

    def print_league(self, league: League) -> None:
        print_json(league_json(league))


class _Markdown(Format):
    shows_doubts_now = True

    def print_game(self, scored: Scored) -> None:
        self._print_gap()
        print_bytes(writing.as_markdown(scores.score_table(scored.report)).encode())
        if scored.report.is_cut_short and scored.report.outcomes:
            self._print_paragraphs([plain(scores.outcome_line(scored.report))])
        notice = game_notice(scored.report, scored.doubts)
        self._print_doubts(scores.outcome_line(scored.report), notice)

    def print_league(self, league: League) -> None:
        print_bytes(writing.as_markdown(league_table(league)).encode())
        self._print_paragraphs(leagues.small_print(league))
        self._print_doubts(leagues.leader_line(league), leagues.notice(league))

    def _print_paragraphs(self, texts: Sequence[str]) -> None:
        print_bytes(writing.as_markdown_paragraphs(texts).encode())

    def _print_doubts(self, winner: Line, notice: Notice) -> None:
        if notice.doubts:
            heading = f"{plain(winner)} {notice.heading}"
            print_bytes(writing.as_markdown_list(heading, notice.lines()).encode())


class _Csv(Format):
    """One game as a sheet, or several as one long table. So the first waits for a second."""

    _first: Scored | None = None
    _header: list[str] | None = None

    def print_game(self, scored: Scored) -> None:
        if self._first is None:
            self._first = scored
            return
        if self._header is None:
            self._header = export.tidy_header(self._first.report.log.game)
            self._print([self._header])
            self.print_game(self._first)
        self._print(export.tidy_rows(scored.report, scored.number, self._header))

    def print_league(self, league: League) -> None:
        header, *rows = league_table(league)
        header.append("Ranked by")
        for row in rows:
            row.append(str(league.ranking))
        self._print([header, *rows])

    def end(self) -> None:
        if self._first and self._header is None:
            self._print(export.sheet_table(self._first.report))

    def _print(self, table: writing.Rows) -> None:
        mark = BOM_UTF8 if self.bom and not self.has_printed else b""
        print_bytes(mark + writing.as_csv(table).encode())
        self.has_printed = True


class _Html(Format):
    """One page, however many logs. Its module is loaded late, to keep `score` quick to start."""

    def __init__(self, *, bom: bool) -> None:
        super().__init__(bom=bom)
        self._reports: list[Report] = []

    def add_game(self, report: Report) -> None:
        self._reports.append(report)

    def print_game(self, scored: Scored) -> None:
        self.add_game(scored.report)

    def print_league(self, league: League) -> None:
        from ladder_cli.display.pages.results import league_page

        print_bytes(league_page(league, self._reports))
        self._reports.clear()

    def end(self) -> None:
        if self._reports:
            from ladder_cli.display.pages.results import results_page

            print_bytes(results_page(self._reports))


class _Log(Format):
    def print_game(self, scored: Scored) -> None:
        write_logs([scored.report.corrected()], None)


FORMATS: dict[str, type[Format]] = {
    "text": _Text,
    "json": _Json,
    "csv": _Csv,
    "markdown": _Markdown,
    "summary": _Summary,
    "html": _Html,
    "log": _Log,
}


def score(
    sources: Annotated[
        list[str] | None,
        Argument(
            metavar="[LOG]...", help="Logs, or CSV, TSV, xlsx or ods sheets; - or a pipe is stdin."
        ),
    ] = None,
    log_number: opt.LogNumber = None,
    hand: Annotated[str | None, Option(metavar="CARDS", help="Score one held hand.")] = None,
    game: opt.GameName = None,
    rule: opt.RulePairs = None,
    form: Annotated[
        str | None,
        Option(
            "--format",
            metavar="FORMAT",
            help="text, summary, html, markdown, csv, json, or the corrected log.",
        ),
    ] = None,
    bom: Annotated[
        bool, Option("--bom", help="Mark the CSV as UTF-8, so that Excel reads accents.")
    ] = False,
    combine: Annotated[bool, Option("--combine", help="Add all logs into a league.")] = False,
    rank: Annotated[
        str | None,
        Option(
            metavar="ORDER",
            help=f"A league's order: {series((each.name for each in RANKINGS), 'or')}.",
        ),
    ] = None,
    finished: Annotated[
        bool, Option("--finished", help="Leave out games short of their own rounds or target.")
    ] = False,
    alias: Annotated[
        list[str] | None, Option(metavar="OLD=NEW", help="In a league, two names for one player.")
    ] = None,
    players: Annotated[
        str | None,
        Option(metavar="NAMES", help="Who played, where a sheet does not make it plain."),
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(
            metavar="ROLE=COLUMN",
            help="What a sheet's column, by heading or letter, is for: "
            f"{series(TOLD_ROLES, 'or')}.",
        ),
    ] = None,
    skip_line: Annotated[
        list[str] | None, Option(metavar="N", help="Leave out a sheet's line 7, or lines 7-9.")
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
    strict: Annotated[
        bool, Option("--strict", help="Exit with 1 if anything is in doubt.")
    ] = False,
    json: opt.Json = False,
) -> int:
    """Recompute a game's rounds, totals and winners.

    \b
    Examples:
      ladder score night.json
      ladder score night.csv --format markdown
      ladder score friday.csv --column skip=Notes --skip-line 6
      ladder score night.json --format html > night.html
      ladder score night.json --rule relaxed=true
      ladder score --combine game.json night.json --rank win-rate
      ladder score --hand "K Q Q 9 8"

    It changes no file. To keep the score of a physical game, use ladder record.
    """
    form = opt.read_format(form, json, FORMATS)
    rules = opt.typed_rules(rule)
    for_sheets = {
        "--players": players,
        "--sheet": sheet,
        "--running-totals": running_totals,
        "--column": column or None,
        "--skip-line": skip_line or None,
    }
    sheet_flags = [flag for flag, value in for_sheets.items() if value is not None]
    if form != "csv":
        opt.refuse("needs --format csv", {"--bom": bom})
    if not combine:
        opt.refuse("needs --combine", {"--alias": alias or None, "--rank": rank})
    if hand is not None:
        for_logs = {
            "A log": sources or None,
            "--log": log_number,
            "--combine": combine,
            "--strict": strict,
            "--finished": finished,
            **dict.fromkeys(sheet_flags, True),
            f"--format {form}": form not in ("text", "json"),
        }
        opt.refuse("cannot go with --hand", for_logs)
        _print_held(hand, game, rules, json=form == "json")
        return 0
    if combine:
        opt.refuse("cannot go with --combine", {"--format log": form == "log"})

    league = League(find_ranking(rank)) if combine else None
    scorer = _Scorer(FORMATS[form](bom=bom), rules, league, Aliases(alias or []), finished)
    seated = None if players is None else read_players(players)
    with errors_at("--column"):
        columns = [read_column(typed) for typed in column or ()]
    with errors_at("--skip-line"):
        lines = [each for typed in skip_line or () for each in read_lines(typed)]
    chosen = opt.named_game(game)
    sheets = SheetOptions(chosen, rules, seated, sheet, running_totals, columns, lines)
    logs = _all_logs(sources_of(sources), sheets, sheet_flags)
    status = each_log(only_log(logs, log_number), scorer.score)
    scorer.end()
    if strict and scorer.has_doubts:
        return max(status, IllegalError.status)
    return status


def _print_held(hand: str, game: str | None, rules: dict[str, object], *, json: bool) -> None:
    verdict = find_game(game).typed_referee(rules, None).held(hand)
    for text in verdict["notes"]:
        print_note(text)
    if json:
        print_json({"held": verdict["held"], "notes": verdict["notes"]})
    else:
        print_line(str(verdict["held"]))


def _all_logs(sources: list[str], sheets: SheetOptions, sheet_flags: list[str]) -> Iterator[Found]:
    """Yield the logs, with a note on each one that had no use for the options for sheets."""
    for found in logs_in(sources, sheets.game, sheets):
        is_plain_log = isinstance(found.read, Log) and not isinstance(found.read, SheetNight)
        if sheet_flags and is_plain_log:
            unused = series(sheet_flags)
            print_note(f"ladder: {found.where}: this is no sheet, so {unused} went unused.")
        yield found


@dataclass
class _Scorer:
    """Takes the logs one by one, and prints each or adds it to the league."""

    form: Format
    rules: dict[str, object]
    league: League | None
    aliases: Aliases
    only_finished: bool
    logs_seen: int = 0
    has_doubts: bool = False

    def score(self, found: Found) -> Sequence[LadderError]:
        """Take one log, and return its faults."""
        self.logs_seen += 1
        report, totals_before, faults = rescore(found.log, self.rules)
        if self.only_finished and report.is_cut_short:
            print_note(f"ladder: {found.where}: this game is unfinished, and is left out.")
            return faults
        if text := overtime(report):
            print_note(text)
        report = self.aliases.applied(report)
        if self.league is None:
            doubts = find_doubts(report)
            self._note_doubts(doubts, found.where)
            self.form.print_game(Scored(found, self.logs_seen, report, doubts, totals_before))
            return faults
        twin = self.league.add(report, found)
        if twin:
            print_note(f"ladder: {found.where}: this looks the same as {twin}; both are counted.")
        self.form.add_game(report)
        return faults

    def end(self) -> None:
        """Print what had to wait for the last log."""
        if self.league is not None:
            if self.league.meetings:
                self._print_league(self.league)
            elif self.logs_seen and self.only_finished:
                raise IllegalError("none of the games is finished, so there is no league to show.")
        self.form.end()

    def _print_league(self, league: League) -> None:
        league.check_ranking()
        _note_unclear_dates(league)
        for old in self.aliases.unused.values():
            print_note(f"ladder: no log has a player called {old}, so that alias went unused.")
        doubts = [doubt for _, doubt in league.doubts(league.in_date_order())]
        self._note_doubts(doubts, "the league")
        for doubt in league.name_doubts:
            old, new = doubt.players
            alias = shlex.quote(f"{old}={new}")
            print_note(f"ladder: if {old} and {new} are one player, add --alias {alias}.")
        self.form.print_league(league)

    def _note_doubts(self, doubts: Sequence[Doubt], where: str) -> None:
        if not doubts:
            return
        self.has_doubts = True
        if not self.form.shows_doubts_now:
            more = f" There are {len(doubts):,} doubts in all." if len(doubts) > 1 else ""
            print_note(f"ladder: {where}: in doubt. {doubts[0]}{more}")


def _note_unclear_dates(league: League) -> None:
    unclear = [quote(each.date) for each in league.meetings if each.date and not each.day]
    if unclear:
        print_note(
            f"ladder: no one day can be told from {some_of(unclear)}, so those games are "
            "listed last. Write dates as 2026-10-09 or 9 Oct 2026."
        )
