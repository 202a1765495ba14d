"""`ladder score`: the scores of logs and sheets, game by game or added into a league.

Most calls want one game as text or JSON, so leagues, sheets and pages are imported where used.
"""

import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Option

from ladder_cli.analysis.ranking import RANKINGS, find_ranking
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import each_log, logs_in, only_log, sources_of, write_logs
from ladder_cli.display import scores
from ladder_cli.display.scores import Notice, game_notice
from ladder_cli.display.screen import PAGE, height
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
from ladder_cli.sheets.options import TOLD_ROLES, SheetOptions, read_column, read_lines
from ladder_cli.storage.logs import Found
from ladder_cli.words import series, some_of, split_pair

if TYPE_CHECKING:
    from ladder_cli.analysis.league import Aliases, League
    from ladder_cli.sheets.export import Rows

_FOR_PEOPLE = ("text", "summary", "markdown")  # the formats that show their doubts at once
_CHAT_WIDTH = 60  # columns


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
    only: Annotated[
        str | None, Option(metavar="GAME", help="In a league, count just this game.")
    ] = None,
    since: Annotated[
        str | None, Option(metavar="DATE", help="A league's first day, month or year.")
    ] = None,
    until: Annotated[
        str | None, Option(metavar="DATE", help="A league's last day, month or year.")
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
            help="What a column (by heading, letter, F-Q or 'Score *') is for: "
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
    form = opt.read_format(form, json, opt.SCORE_FORMATS)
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
        picks = {"--only": only, "--since": since, "--until": until}
        opt.refuse("needs --combine", {"--alias": alias or None, "--rank": rank, **picks})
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
        verdict = find_game(game).typed_referee(rules, None).held(hand)
        for text in verdict["notes"]:
            print_note(text)
        if form == "json":
            print_json({"held": verdict["held"], "notes": verdict["notes"]})
        else:
            print_line(str(verdict["held"]))
        return 0
    selection = None
    printer: _Games | _League = _Games(form, bom)
    if combine:
        from ladder_cli.analysis.league import Aliases, League, Selection

        opt.refuse("cannot go with --combine", {"--format log": form == "log"})
        selection = Selection(only, since, until)
        league = League(find_ranking(rank), selection)
        aliases = Aliases(split_pair(each, "OLD=NEW, such as Tommy=Tom") for each in alias or ())
        printer = _League(form, bom, league, aliases)
    seated = None if players is None else read_players(players)
    with errors_at("--column"):
        columns = [read_column(typed) for typed in column or ()]
    with errors_at("--skip-line"):
        lines = [each for typed in skip_line or () for each in read_lines(typed)]
    chosen = opt.named_game(game)
    sheets = SheetOptions(chosen, rules, seated, sheet, running_totals, columns, lines)
    logs_seen = 0

    def score_log(found: Found) -> Sequence[LadderError]:
        nonlocal logs_seen
        if selection and not selection.takes(found):
            return []
        logs_seen += 1
        report, totals_before, faults = rescore(found.log, rules)
        if finished and report.is_cut_short:
            print_note(f"ladder: {found.where}: this game is unfinished, and is left out.")
            return faults
        if text := overtime(report):
            print_note(text)
        printer.add(_Scored(found, logs_seen, report, totals_before))
        return faults

    logs = _all_logs(sources_of(sources), sheets, sheet_flags)
    status = each_log(only_log(logs, log_number), score_log)
    if selection:
        selection.check_any_taken()
    if printer.count:
        printer.end()
    elif combine and finished and logs_seen:
        games = "games picked" if selection else "games"
        raise IllegalError(f"none of the {games} is finished, so there is no league to show.")
    if strict and printer.has_doubts:
        return max(status, IllegalError.status)
    return status


def _all_logs(sources: list[str], sheets: SheetOptions, sheet_flags: list[str]) -> Iterator[Found]:
    """Yield the logs, with a note on each one that had no use for the options for sheets."""
    for found in logs_in(sources, sheets.game, sheets):
        is_plain_log = isinstance(found.read, Log) and not isinstance(found.read, SheetNight)
        if sheet_flags and is_plain_log:
            unused = series(sheet_flags)
            print_note(f"ladder: {found.where}: this is no sheet, so {unused} went unused.")
        yield found


class _Scored(NamedTuple):
    found: Found
    number: int  # among all the logs of the call
    report: Report
    totals_before: Mapping[str, int] | None  # if a rule is being tried


@dataclass
class _Games:
    """Prints each game as it comes, and after the last of a file, who won most."""

    form: str
    bom: bool
    count: int = 0  # of the games added
    has_doubts: bool = False
    _last: _Scored | None = None
    _evening: "League | None" = None  # the games of a page, or of the latest file once it has two
    _header: Sequence[str] = ()  # of the CSV

    def add(self, scored: _Scored) -> None:
        earlier, self._last = self._last, scored
        self.count += 1
        if earlier and self.form in ("text", "summary"):
            self._go_on_with_evening(earlier, scored)
        report = scored.report
        doubts = find_doubts(report)
        self.has_doubts |= bool(doubts)
        _note_doubts(self.form, doubts, scored.found.where)
        if earlier and self.form in _FOR_PEOPLE:
            print_bytes(b"\n")
        match self.form:
            case "text":
                _print_text(scored, game_notice(report, doubts))
            case "summary":
                print_blocks(scores.summary_blocks(report), most=_CHAT_WIDTH)
            case "markdown":
                outcome = scores.outcome_line(report)
                remarks = [plain(outcome)] if report.is_cut_short and report.outcomes else []
                notice = game_notice(report, doubts)
                _print_markdown(scores.score_table(report), remarks, outcome, notice)
            case "json":
                data = {**score_json(report, doubts), **scored.found.as_json()}
                if scored.totals_before:
                    data["totals_before"] = scored.totals_before
                print_json(data)
            case "csv" if earlier:  # one game alone is a sheet, so the first has waited
                from ladder_cli.sheets.export import tidy_header, tidy_rows

                if not self._header:
                    self._header = tidy_header(earlier.report.log.game)
                    first_rows = tidy_rows(earlier.report, earlier.number, self._header)
                    _print_csv([self._header, *first_rows], self.bom)
                _print_csv(tidy_rows(report, scored.number, self._header))
            case "html":
                self._add_to_evening(scored).keep(report)
            case "log":
                write_logs([report.corrected()], None)

    def _go_on_with_evening(self, earlier: _Scored, scored: _Scored) -> None:
        found = scored.found
        if found.source != earlier.found.source or found.number <= earlier.found.number:
            self._end_evening()
            return
        if self._evening is None:
            self._add_to_evening(earlier)
        self._add_to_evening(scored)

    def _add_to_evening(self, scored: _Scored) -> "League":
        from ladder_cli.analysis.league import League

        self._evening = self._evening or League.evening([])
        self._evening.add(scored.report, scored.found)
        return self._evening

    def _end_evening(self) -> None:
        if self._evening:
            from ladder_cli.display.leagues import won_most

            if blocks := won_most(self._evening):
                print_blocks(["", *blocks], most=_CHAT_WIDTH if self.form == "summary" else None)
        self._evening = None

    def end(self) -> None:
        if self.form == "html" and self._evening:
            from ladder_cli.display.pages.results import evening_page

            self.has_doubts |= bool(self._evening.doubts(self._evening.results))
            print_bytes(evening_page(self._evening))
        elif self.form == "csv" and self._last and not self._header:
            from ladder_cli.sheets.export import sheet_table

            _print_csv(sheet_table(self._last.report), self.bom)
        else:
            self._end_evening()


@dataclass
class _League:
    """Adds the games up, and prints them once the league is whole."""

    form: str
    bom: bool
    league: "League"
    aliases: "Aliases"
    count: int = 0  # of the games added
    has_doubts: bool = False

    def add(self, scored: _Scored) -> None:
        found = scored.found
        report = self.aliases.applied(scored.report)
        if twin := self.league.add(report, found):
            print_note(f"ladder: {found.where}: this looks the same as {twin}; both are counted.")
        self.count += 1
        if self.form == "html" and report.outcomes:
            self.league.keep(report)

    def end(self) -> None:
        from ladder_cli.analysis.league import league_json, league_table
        from ladder_cli.display import leagues

        league = self.league
        league.check_ranking()
        self._print_notes()
        match self.form:
            case "text":
                widest = None if sys.stdout.isatty() else PAGE
                print_blocks(leagues.league_blocks(league), most=widest)
            case "summary":
                print_blocks(leagues.summary_blocks(league), most=_CHAT_WIDTH)
            case "markdown":
                if league.selection:
                    print_bytes(f"{plain(leagues.title(league))}\n\n".encode())
                remarks = leagues.small_print(league)
                leader = leagues.leader_line(league)
                _print_markdown(league_table(league), remarks, leader, leagues.notice(league))
            case "json":
                print_json(league_json(league))
            case "csv":
                header, *rows = league_table(league)
                about = {"Ranked by": str(league.ranking)}
                if league.selection:
                    about["Picked"] = str(league.selection)
                rows = [[*row, *about.values()] for row in rows]
                _print_csv([[*header, *about], *rows], self.bom)
            case "html":
                from ladder_cli.display.pages.results import league_page

                print_bytes(league_page(league))

    def _print_notes(self) -> None:
        league = self.league
        unclear = [quote(each.date) for each in league.results if each.date and not each.day]
        if unclear:
            print_note(
                f"ladder: no one day can be told from {some_of(unclear)}, so those games are "
                "listed last. Write dates as 2026-10-09 or 9 Oct 2026."
            )
        if league.selection.undated and self.form not in _FOR_PEOPLE:
            print_note(f"ladder: {league.selection.left_out()}")
        for note in self.aliases.notes():
            print_note(f"ladder: {note}")
        doubts = [doubt for _, doubt in league.doubts(league.in_date_order())]
        self.has_doubts = bool(doubts)
        _note_doubts(self.form, doubts, "the league")
        for doubt in league.name_doubts:
            old, new = doubt.players
            alias = shlex.quote(f"{old}={new}")
            print_note(f"ladder: if {old} and {new} are one player, add --alias {alias}.")


def _note_doubts(form: str, doubts: Sequence[Doubt], where: str) -> None:
    if doubts and form not in _FOR_PEOPLE:
        more = f" There are {len(doubts):,} doubts in all." if len(doubts) > 1 else ""
        print_note(f"ladder: {where}: in doubt. {doubts[0]}{more}")


def _print_csv(table: "Rows", bom: bool = False) -> None:
    from ladder_cli.sheets.export import as_csv

    print_bytes(as_csv(table).encode("utf-8-sig" if bom else "utf-8"))


def _print_text(scored: _Scored, notice: Notice) -> None:
    report = scored.report
    on_screen = sys.stdout.isatty()
    draw = partial(scores.score_blocks, report, notice, best_hand=on_screen)
    has_room = on_screen and len(report.outcomes) < height(sys.stdout)
    blocks = draw(chart=has_room)
    if has_room and not fits_screen(blocks):
        blocks = draw()
    if scored.totals_before:
        blocks += ["", scores.change_grid(scored.totals_before, report.totals)]
    print_blocks(blocks)


def _print_markdown(table: "Rows", remarks: Sequence[str], winner: Line, notice: Notice) -> None:
    from ladder_cli.sheets.export import as_markdown, as_markdown_list, as_markdown_paragraphs

    text = as_markdown(table) + as_markdown_paragraphs(remarks)
    if notice.doubts:
        text += as_markdown_list(f"{plain(winner)} {notice.heading}", notice.lines())
    print_bytes(text.encode())
