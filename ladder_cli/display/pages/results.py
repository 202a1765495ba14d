"""The page of a game's results, or an evening's. It has no script: a chat's preview runs none."""

from collections.abc import Mapping, Sequence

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
from ladder_cli.match.audit import Report
from ladder_cli.words import series


def results_page(reports: Sequence[Report]) -> bytes:
    first = reports[0]
    if len(reports) == 1:
        body = game_section(first, None)
    else:
        games = [game_section(report, number) for number, report in enumerate(reports, start=1)]
        body = (_list_of_games(reports), *games)
    about = preview(_headline(first), game_notice(first))
    writer = Writer(names_in(reports))
    return writer.document(plain(_title(first)), about, tag("main", body), "results.css")


def banner(title: Line, headline: Line, doubts: Notice, below: Line = "", level: int = 1) -> Html:
    """Return the top of a page or a section: its title, who won, and any doubts."""
    heading = tag(f"h{level}", plain(headline))
    return tag("div.banner", tag("p", line(title)), heading, doubt_box(doubts), blocks([below]))


def preview(headline: Line, doubts: Notice) -> str:
    """Return what a chat shows under the page's title."""
    return f"{plain(headline)} {doubts.heading}".rstrip()


def game_link(number: int, game: Game) -> Html:
    return tag("a", f"Game {number}: {game.title}", href=f"#game-{number}")


def game_section(report: Report, number: int | None) -> Html:
    """Return all that is told of one game. It has a `number` if the page holds others."""
    title = _title(report)
    if number:
        title = joined([f"Game {number}:", title])
    notice = game_notice(report)
    level = 2 if number else 1
    top = banner(title, _headline(report), notice, _best_hand(report), level)
    game_id = f"game-{number}" if number else "game"
    if not report.outcomes:
        return tag("article", top, id=game_id)
    id_prefix = f"{game_id}-round" if number else "round"
    round_ids = {each: f"{id_prefix}-{each}" for each in range(1, len(report.entries) + 1)}
    rounds = [_round_panel(report, each, id, notice) for each, id in round_ids.items()]
    links = _round_links(round_ids, number)
    return tag("article", top, links, _overview(report), tag("div.tiles", *rounds), id=game_id)


def _round_links(round_ids: Mapping[int, str], game_number: int | None) -> Html:
    """Return the bar that jumps to each round, and back to the top."""
    if game_number:
        to_top = tag("a", "Games", href="#games")
        caption = f"Game {game_number}, round"
        label = f"Rounds of game {game_number}"
    else:
        to_top = tag("a", "Winner", href="#game")
        caption = "Round"
        label = "Rounds"
    links = [tag("a", escaped(str(number)), href=f"#{id}") for number, id in round_ids.items()]
    return tag("nav", to_top, tag("span", escaped(caption)), *links, aria_label=label)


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
    """Return the standings beside a chart of the totals."""
    totals = {
        player: [each[player] for each in report.running_totals]
        for player in standings.places_after(report)
    }
    return tag(
        "div.pair",
        panel("Standings", wide_table("Standings", table(scores.standings_grid(report)))),
        panel("Totals", line_chart(totals, "round", len(totals))),
    )


def _round_panel(report: Report, number: int, id: str, notice: Notice) -> Html:
    if number > len(report.outcomes):
        return panel(f"Round {number}", tag("p", "This round was not finished."), id=id)
    date = faint(report.dates[number - 1])
    parts = [tag("h2", escaped(f"Round {number}"), line(date))]
    parts.append(tag("p", line(who_won(report, number))))
    for doubt in notice.doubts:
        if doubt.round == number:
            parts.append(tag("p.doubts", f"In doubt: {doubt.message}"))
    parts.append(result_table(report, number))
    played = report.outcomes[number - 1].scores
    sat_out = [player for player in report.log.players if player not in played]
    if sat_out:
        parts.append(tag("p.faint", f"{series(sat_out)} did not play."))
    if note := report.notes[number - 1]:
        parts.append(tag("p.note", tag("bdi", escaped(note))))
    return tag("section.panel", *parts, id=id)
