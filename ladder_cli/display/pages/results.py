"""The page of a night's results, or a league's. It has no script, since chat previews run none."""

from collections.abc import Sequence
from itertools import accumulate

from ladder_cli.analysis.league import League
from ladder_cli.display import leagues, scores
from ladder_cli.display.doubts import Notice, game_notice
from ladder_cli.display.pages.chart import line_chart
from ladder_cli.display.pages.markup import (
    Html,
    blocks,
    document,
    doubt_box,
    line,
    panel,
    table,
    tag,
    whole,
)
from ladder_cli.display.replays import result_grid
from ladder_cli.engine.blocks import Columns, Line, faint, plain
from ladder_cli.engine.fields import STALLED
from ladder_cli.engine.game import Game
from ladder_cli.match import standings
from ladder_cli.match.report import Report


def _banner(title: Line, headline: Line, doubts: Notice, below: Line = "") -> Html:
    parts = tag("p", line(title)), tag("h1", plain(headline)), doubt_box(doubts), blocks([below])
    return tag("header.banner", *parts)


def _preview(headline: Line, doubts: Notice) -> str:
    """What a chat shows under the page's title."""
    return f"{plain(headline)} {doubts.heading}".rstrip()


def nights_page(reports: Sequence[Report]) -> bytes:
    nights = [
        (_banner(_title(r), _headline(r), game_notice(r), _best_hand(r)), _night_panels(r))
        for r in reports
    ]
    first = reports[0]
    preview = _preview(_headline(first), game_notice(first))
    return document(plain(_title(first)), preview, tag("main", *nights))


def _title(report: Report) -> Line:
    """A seed would give away the cards of a game that is still being played."""
    return scores.title(report.log, seed=report.finished, date=report.date)


def _headline(report: Report) -> Line:
    return scores.outcome_line(report) if report.outcomes else scores.NO_ROUNDS


def _best_hand(report: Report) -> Line:
    best = standings.best_hand(report)
    return scores.best_hand_line(best, f"in round {best.round}") if best else ""


def _night_panels(report: Report) -> Html:
    if not report.outcomes:
        return ""
    totals = {
        p: [each[p] for each in report.running_totals] for p in standings.places_after(report)
    }
    overview = tag(
        "div.pair",
        panel("Standings", table(scores.standings_grid(report))),
        panel("Totals", line_chart(totals, "round")),
    )
    dates, notes = report.margins("date"), report.margins("note")
    rounds = [
        tag(
            "section.panel.round",
            tag(
                "h2",
                f"Round {at + 1}",
                " (stalled)" * bool(entry.result.get(STALLED)),
                line(faint(date)),
            ),
            table(result_grid(report, at + 1)),
            tag("p.note", note) if note else "",
        )
        for at, (entry, date, note) in enumerate(zip(report.entries, dates, notes, strict=False))
    ]
    return whole((overview, tag("div.tiles", *rounds)))


def league_page(league: League, reports: Sequence[Report]) -> bytes:
    title, leader = leagues.title(league), leagues.leader_line(league)
    small_print = blocks([faint(text) for text in leagues.small_print(league)])
    overview = [panel("Standings", whole((table(leagues.standings_grid(league)), small_print)))]
    if pairs := leagues.head_to_head(league):
        about = faint(leagues.HEAD_TO_HEAD.capitalize())
        overview.append(panel("Head to head", blocks([Columns(pairs), about])))
    doubts = leagues.notice(league)
    body = [_banner(title, leader, doubts), tag("div.pair", *overview)]
    body += [_game_panels(league, game) for game in league.games]
    for number, night in enumerate(league.in_date_order(), start=1):
        report = reports[night.position - 1]
        when = ", ".join(filter(None, [night.game.title, leagues.when(night)]))
        summary = tag("summary", f"Game {number}: ", line(leagues.won_by(night)), line(faint(when)))
        is_open = "" if number == len(reports) else None
        body.append(tag("details", summary, _night_panels(report), open=is_open))
    return document(plain(title), _preview(leader, doubts), tag("main", *body))


def _game_panels(league: League, game: Game) -> Html:
    nights = [night for night in league.in_date_order() if night.game is game]
    totals = {
        name: list(accumulate(night.totals.get(name, 0) for night in nights))
        for name in league.forms(game)
    }
    return tag(
        "div.pair",
        panel(game.title, tag("div.form", table(leagues.form_grid(league, game)))),
        panel(f"{game.title} totals", line_chart(totals, "game")),
    )
