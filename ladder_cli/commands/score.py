import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from typer import Argument, Option

from ladder_cli.analysis.league import Aliases, League
from ladder_cli.analysis.ranking import RANKINGS, find_ranking
from ladder_cli.commands import options as opt
from ladder_cli.commands.score_formats import FORMATS, Format, Scored
from ladder_cli.commands.streams import each_log, logs_in, only_log, sources_of
from ladder_cli.display.terminal import print_json, print_line, print_note
from ladder_cli.errors import IllegalError, LadderError, errors_at, quote
from ladder_cli.games import find_game
from ladder_cli.match.changes import rescore
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Doubt, Log, SheetNight
from ladder_cli.match.names import read_players
from ladder_cli.match.standings import overtime
from ladder_cli.sheets.options import SheetOptions, read_column, read_lines
from ladder_cli.sheets.roles import TOLD_ROLES
from ladder_cli.storage.logs import Found
from ladder_cli.words import series, some_of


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
