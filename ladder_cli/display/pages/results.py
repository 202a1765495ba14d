"""The page of a game's results, or an evening's. It has no script: a chat's preview runs none."""

from collections.abc import Sequence

from ladder_cli.display import scores
from ladder_cli.display.doubts import Notice, game_notice
from ladder_cli.display.pages.chart import line_chart
from ladder_cli.display.pages.endings import result_table, who_won
from ladder_cli.display.pages.markup import (
    Html,
    blocks,
    doubt_box,
    escaped,
    line,
    panel,
    table,
    tag,
    wide_table,
)
from ladder_cli.display.pages.writer import Writer, names_in
from ladder_cli.engine.blocks import Line, faint, joined, plain
from ladder_cli.engine.game import Game
from ladder_cli.match import standings
from ladder_cli.match.report import Report
from ladder_cli.words import series


def results_page(reports: Sequence[Report]) -> bytes:
    first = reports[0]
    if len(reports) == 1:
        body = game_section(first, None)
    else:
        games = (game_section(report, at) for at, report in enumerate(reports, start=1))
        body = (_list_of_games(reports), *games)
    about = preview(_headline(first), game_notice(first))
    writer = Writer(names_in(reports))
    return writer.document(plain(_title(first)), about, tag("main", body), "results.css")


def banner(title: Line, headline: Line, doubts: Notice, below: Line = "", level: int = 1) -> Html:
    heading = tag(f"h{level}", plain(headline))
    return tag("div.banner", tag("p", line(title)), heading, doubt_box(doubts), blocks([below]))


def preview(headline: Line, doubts: Notice) -> str:
    """Return what a chat shows under the page's title."""
    return f"{plain(headline)} {doubts.heading}".rstrip()


def game_link(number: int, game: Game) -> Html:
    return tag("a", f"Game {number}: {game.title}", href=f"#game-{number}")


def game_section(report: Report, number: int | None) -> Html:
    """Return all that is told of one game. It has a `number` if the page holds others."""
    game_id = f"game-{number}" if number else "game"
    round_id = f"{game_id}-round" if number else "round"
    title = joined([f"Game {number}:", _title(report)]) if number else _title(report)
    notice = game_notice(report)
    top = banner(title, _headline(report), notice, _best_hand(report), level=2 if number else 1)
    if not report.outcomes:
        return tag("article", top, id=game_id)
    numbers = range(1, len(report.entries) + 1)
    links = [tag("a", escaped(str(n)), href=f"#{round_id}-{n}") for n in numbers]
    jumps = tag(
        "nav",
        tag("a", "Games", href="#games") if number else tag("a", "Winner", href="#game"),
        tag("span", escaped(f"Game {number}, round" if number else "Round")),
        *links,
        aria_label=f"Rounds of game {number}" if number else "Rounds",
    )
    rounds = (_round_panel(report, n, f"{round_id}-{n}", notice) for n in numbers)
    return tag("article", top, jumps, _overview(report), tag("div.tiles", *rounds), id=game_id)


def _list_of_games(reports: Sequence[Report]) -> Html:
    items = []
    for number, report in enumerate(reports, start=1):
        link = game_link(number, report.log.game)
        items.append(tag("li", link, " ", tag("span", line(_headline(report)))))
    heading = tag("h1", f"{len(reports)} games")
    return tag("section.panel", heading, tag("ol.games", *items), id="games")


def _title(report: Report) -> Line:
    """Return the title, with no seed while it would give away the cards still in play."""
    return scores.title(report.log, seed=report.finished, date=report.date)


def _headline(report: Report) -> Line:
    return scores.outcome_line(report) if report.outcomes else scores.NO_ROUNDS


def _best_hand(report: Report) -> Line:
    best = standings.best_hand(report)
    return scores.best_hand_line(best, f"in round {best.round}") if best else ""


def _overview(report: Report) -> Html:
    totals = {
        player: [each[player] for each in report.running_totals]
        for player in standings.places_after(report)
    }
    return tag(
        "div.pair",
        panel("Standings", wide_table("Standings", table(scores.standings_grid(report)))),
        panel("Totals", line_chart(totals, "round")),
    )


def _round_panel(report: Report, number: int, id: str, notice: Notice) -> Html:
    if number > len(report.outcomes):
        return panel(f"Round {number}", tag("p", "This round was not finished."), id=id)
    date, note = report.dates[number - 1], report.notes[number - 1]
    sat_out = [p for p in report.log.players if p not in report.outcomes[number - 1].scores]
    return tag(
        "section.panel",
        tag("h2", escaped(f"Round {number}"), line(faint(date))),
        tag("p", line(who_won(report, number))),
        *(tag("p.doubts", f"In doubt: {d.message}") for d in notice.doubts if d.round == number),
        result_table(report, number),
        tag("p.faint", f"{series(sat_out)} did not play.") if sat_out else "",
        tag("p.note", tag("bdi", escaped(note))) if note else "",
        id=id,
    )
