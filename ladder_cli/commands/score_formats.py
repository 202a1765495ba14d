"""How `score` prints in each format: log by log, or as a league."""

import sys
from codecs import BOM_UTF8
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ladder_cli.analysis.league import League, league_json, league_table
from ladder_cli.commands.streams import write_logs
from ladder_cli.display import leagues, scores
from ladder_cli.display.scores import Notice, game_notice
from ladder_cli.display.screen import PAGE, height, takes_colour
from ladder_cli.display.terminal import fits_screen, print_blocks, print_bytes, print_json
from ladder_cli.engine.blocks import Line, plain
from ladder_cli.match.audit import Report
from ladder_cli.match.log import Doubt
from ladder_cli.match.standings import score_json
from ladder_cli.sheets import export, writing
from ladder_cli.storage.logs import Found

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
