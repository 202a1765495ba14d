"""The page of a league: its standings, and then each of its games."""

from collections.abc import Sequence
from itertools import accumulate

from ladder_cli.analysis.league import League
from ladder_cli.display import leagues
from ladder_cli.display.pages.chart import MOST_LINES, line_chart
from ladder_cli.display.pages.markup import Html, blocks, line, panel, table, tag, wide_table
from ladder_cli.display.pages.results import banner, game_link, game_section, preview
from ladder_cli.display.pages.writer import Writer, names_in
from ladder_cli.engine.blocks import faint, plain
from ladder_cli.engine.game import Game
from ladder_cli.match.audit import Report


def league_page(league: League, reports: Sequence[Report]) -> bytes:
    """Return the page. `reports` are the league's games, in the order that they were added."""
    title = leagues.title(league)
    leader = leagues.leader_line(league)
    doubts = leagues.notice(league)
    body = [banner(title, leader, doubts)]
    meetings = league.in_date_order()
    if meetings:
        body.append(tag("div.pair", _standings(league), _head_to_head(league)))
        body += [_form_panels(league, game) for game in league.games]
        body.append(_list_of_games(league))
    for number, meeting in enumerate(meetings, start=1):
        body.append(game_section(reports[meeting.position - 1], number))
    writer = Writer(names_in(reports))
    about = preview(leader, doubts)
    return writer.document(plain(title), about, tag("main", *body), "results.css")


def _standings(league: League) -> Html:
    standings = wide_table("Standings", table(leagues.standings_grid(league)))
    small_print = blocks(map(faint, leagues.small_print(league)))
    return panel("Standings", standings, tag("div.small", small_print))


def _head_to_head(league: League) -> Html:
    grid = leagues.head_to_head(league)
    if grid is None:
        return ""
    crosstable = tag("div.crosstable", wide_table("Head to head", table(grid)))
    return panel("Head to head", crosstable, tag("p.small.faint", leagues.HEAD_TO_HEAD))


def _form_panels(league: League, game: Game) -> Html:
    """Return everyone's points at one kind of game, beside a chart of their totals."""
    meetings = [meeting for meeting in league.in_date_order() if meeting.game is game]
    if not meetings:
        return ""
    forms = league.forms(game)
    totals = {
        name: list(accumulate(meeting.totals.get(name, 0) for meeting in meetings))
        for name in list(forms)[:MOST_LINES]
    }
    form = wide_table(game.title, table(leagues.form_grid(league, game)))
    return tag(
        "div.pair",
        panel(game.title, tag("div.form", form)),
        panel(f"{game.title} totals", line_chart(totals, "game", len(forms))),
    )


def _list_of_games(league: League) -> Html:
    items = []
    for number, meeting in enumerate(league.in_date_order(), start=1):
        link = game_link(number, meeting.game)
        winners = tag("span", line(leagues.won_by(meeting)))
        date = line(faint(leagues.shown_date(meeting)))
        items.append(tag("li", link, " ", winners, " ", date))
    return panel("Games", tag("ol.games", *items), id="games")
