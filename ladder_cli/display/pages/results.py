"""The page of results: of a game, an evening or a league.

Each game has a banner, its standings beside a chart, and a panel for each round. The page has no
script, since a chat's preview runs none.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import log10
from typing import NamedTuple

from ladder_cli.analysis.league import League
from ladder_cli.display import leagues, scores
from ladder_cli.display.games import noted_cards, stall_line, with_faces
from ladder_cli.display.pages.markup import (
    Html,
    Whole,
    Writer,
    blocks,
    doubt_box,
    escaped,
    line,
    panel,
    table,
    table_row,
    tag,
    wide_table,
)
from ladder_cli.display.scores import Notice, game_notice
from ladder_cli.engine.blocks import Line, Span, faint, joined, plain, strong
from ladder_cli.engine.fields import STALLED
from ladder_cli.engine.game import Game
from ladder_cli.errors import shortened
from ladder_cli.match import standings
from ladder_cli.match.audit import Report
from ladder_cli.words import series

_MOST_LINES = 8  # in a chart, where each has a colour and a dash of its own
_LABEL_HEIGHT = 7.5  # as a percentage of the chart's
_LONGEST_LABEL = 9  # characters
_MOST_DOTS = 16  # a line with more steps than this gets none


def results_page(reports: Sequence[Report]) -> bytes:
    first = reports[0]
    if len(reports) == 1:
        body = [_game_section(first, None)]
    else:
        numbered = list(enumerate(reports, start=1))
        items = [_game_item(number, each.log.game, _headline(each)) for number, each in numbered]
        heading = tag("h1", f"{len(reports)} games")
        body = [tag("section.panel", heading, tag("ol.games", *items), id="games")]
        body += [_game_section(report, number) for number, report in numbered]
    return _document(reports, _title(first), _headline(first), game_notice(first), body)


def league_page(league: League, reports: Sequence[Report]) -> bytes:
    """`reports` are the league's games, in the order that they were added."""
    title = leagues.title(league)
    leader = leagues.leader_line(league)
    notice = leagues.notice(league)
    body = [_banner(title, leader, notice)]
    numbered = list(enumerate(league.in_date_order(), start=1))
    if numbered:
        body.append(_league_standings(league))
        body += [_points_panels(league, game) for game in league.games]
        items = []
        for number, result in numbered:
            date = line(faint(result.shown_date))
            items.append(_game_item(number, result.game, leagues.won_by(result), " ", date))
        body.append(panel("Games", tag("ol.games", *items), id="games"))
    body += [_game_section(reports[result.position - 1], number) for number, result in numbered]
    return _document(reports, title, leader, notice, body)


def who_won(report: Report, number: int) -> Line:
    scores, winner = report.outcomes[number - 1]
    if report.entries[number - 1].result.get(STALLED):
        return stall_line(report.log.game, report.log.rules_in(number))
    if winner is None:
        return f"Nobody won round {number}."
    points = f" with {scores[winner]}" if report.log.game.hand_field else ""
    return Span(f"{winner} won round {number}{points}.", "good")


def result_table(report: Report, number: int) -> Html:
    """Return each player's points and total so far, with their cards and the working below."""
    totals = report.running_totals[number - 1]
    groups = []
    for player, points in report.outcomes[number - 1].scores.items():
        figures = table_row("td", [player, strong(str(points)), faint(str(totals[player]))], "lrr")
        lines = [*_card_lines(report, number, player), *points_lines(report, number, player)]
        paragraphs = [tag("p", line(each)) for each in lines]
        working = tag("tr", tag("td.working", *paragraphs, colspan=3)) if lines else ""
        groups.append(Whole(tag("tbody", figures, working)))
    head = tag("thead", table_row("th", ("Player", "Points", "Total"), "lrr"))
    return wide_table(f"Round {number}", tag("table.result", head, *groups))


def points_lines(report: Report, number: int, player: str) -> list[Line]:
    """Return the referee's arithmetic for a player's hand, or nothing if it was not noted."""
    game = report.log.game
    result = report.entries[number - 1].result
    hands = game.hands(result)
    working = game.narrator.points_working
    if player not in hands or working is None:
        return []
    referee = report.log.referee(number)
    if player not in game.enders(result):
        hand = hands[player]
        return working.held(hand, referee.held(hand), referee.rules)
    cards = game.cards_in(result, player)
    verdict = referee.judge(cards)
    lines = working.laid_down(cards, verdict, referee.rules)
    if verdict["valid"]:
        return lines
    reasons = " ".join(reason["message"] for reason in verdict["reasons"])
    return [[Span("Not valid. ", "bad"), *with_faces(reasons)], *lines]


def _document(
    reports: Sequence[Report], title: Line, headline: Line, notice: Notice, body: list[Html]
) -> bytes:
    about = f"{plain(headline)} {notice.heading}".rstrip()
    return Writer(reports).document(plain(title), about, tag("main", *body), "results.css")


def _banner(title: Line, headline: Line, doubts: Notice, below: Line = "", level: int = 1) -> Html:
    """Return the top of a page or a section: its title, who won, and any doubts."""
    heading = tag(f"h{level}", plain(headline))
    return tag("div.banner", tag("p", line(title)), heading, doubt_box(doubts), blocks([below]))


def _title(report: Report) -> Line:
    """Return the title, with no seed while it would give away the cards still in play."""
    return scores.title(report.log, seed=report.finished, date=report.date)


def _headline(report: Report) -> Line:
    return scores.outcome_line(report) if report.outcomes else scores.NO_ROUNDS


def _game_item(number: int, game: Game, winner: Line, *more: Html) -> Html:
    link = tag("a", f"Game {number}: {game.title}", href=f"#game-{number}")
    return tag("li", link, " ", tag("span", line(winner)), *more)


def _league_standings(league: League) -> Html:
    """Return the standings, beside who has beaten whom."""
    places = wide_table("Standings", table(leagues.standings_grid(league)))
    small_print = tag("div.small", blocks(map(faint, leagues.small_print(league))))
    panels = [panel("Standings", places, small_print)]
    if grid := leagues.head_to_head(league):
        crosstable = tag("div.crosstable", wide_table("Head to head", table(grid)))
        panels.append(panel("Head to head", crosstable, tag("p.small.faint", leagues.HEAD_TO_HEAD)))
    return tag("div.pair", *panels)


def _points_panels(league: League, game: Game) -> Html:
    """Return everyone's points at one kind of game, beside a chart of their totals."""
    results = [result for result in league.in_date_order() if result.game is game]
    if not results:
        return ""
    names = list(league.points_at(game))
    totals = {
        name: list(accumulate(result.totals.get(name, 0) for result in results))
        for name in names[:_MOST_LINES]
    }
    points = wide_table(game.title, table(leagues.points_grid(league, game)))
    return tag(
        "div.pair",
        panel(game.title, tag("div.form", points)),
        panel(f"{game.title} totals", _line_chart(totals, "game", len(names))),
    )


def _game_section(report: Report, number: int | None) -> Html:
    """Return all that is told of one game. It has a `number` if the page holds others."""
    title = joined([f"Game {number}:", _title(report)]) if number else _title(report)
    notice = game_notice(report)
    best = standings.best_hand(report)
    best_hand = scores.best_hand_line(best) if best else ""
    top = _banner(title, _headline(report), notice, best_hand, level=2 if number else 1)
    game_id = f"game-{number}" if number else "game"
    lines = scores.adjustment_lines(report)
    adjustments = tag("div.small", blocks(lines)) if lines else ""
    if not report.outcomes:
        return tag("article", top, adjustments, id=game_id)

    after_each = [*report.running_totals[:-1], report.totals]
    totals = {p: [each[p] for each in after_each] for p in standings.places_after(report)}
    places = wide_table("Standings", table(scores.standings_grid(report)))
    overview = tag(
        "div.pair",
        panel("Standings", places, adjustments),
        panel("Totals", _line_chart(totals, "round", len(totals))),
    )
    id_prefix = f"{game_id}-round" if number else "round"
    round_ids = {each: f"{id_prefix}-{each}" for each in range(1, len(report.entries) + 1)}
    rounds = [_round_panel(report, each, id, notice) for each, id in round_ids.items()]
    links = _round_links(round_ids, number)
    return tag("article", top, links, overview, tag("div.tiles", *rounds), id=game_id)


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


def _card_lines(report: Report, number: int, player: str) -> list[Line]:
    """Return a line for the player's hand, and one for any other cards that went with it."""
    hand: list[Line] = []
    others: list[Line] = []
    for noted in noted_cards(report, number, player):
        if noted.is_hand:
            hand.append([f"{noted.label.capitalize()} ", *noted.faces])
        else:
            others.append([f"{noted.label} ", *noted.faces])
    if not others:
        return hand
    return [*hand, joined(others, ", ")]


class _Axes(NamedTuple):
    """Turns steps and totals into percentages of the chart, from its top left corner."""

    steps: int
    levels: range  # the totals at which a rule is drawn

    def x(self, step: int) -> float:
        return round(100 * step / self.steps, 2)

    def y(self, total: int) -> float:
        top = self.levels[-1]
        return round(100 * (top - total) / (top - self.levels[0]), 2)


def _line_chart(totals: Mapping[str, Sequence[int]], step: str, players: int) -> Html:
    """Return a chart of the totals after each `step`, for the first of so many `players`.

    It is in SVG. Its lines stretch with the page, and its words do not.
    """
    names = list(totals)[:_MOST_LINES]
    lines = [[0, *totals[name]] for name in names]
    levels = _ticks(min(map(min, lines)), max(map(max, lines)))
    axes = _Axes(steps=len(lines[0]) - 1, levels=levels)

    drawn = _grid_lines(axes)
    legend = []
    sample = tag("svg", tag("polyline", points="2,6 38,6"), width=40, height=12, aria_hidden="true")
    heights = _moved_apart([axes.y(values[-1]) for values in lines])
    for at, name in enumerate(names):
        short_name = escaped(shortened(name, _LONGEST_LABEL))
        label = tag("text.end", short_name, x="100%", dx=9, y=f"{heights[at]:.1f}%")
        drawn.append(tag(f"g.s{at}", _line_with_dots(lines[at], axes), label))
        legend.append(tag(f"li.s{at}", sample, name))

    about = f"Totals after each {step}"
    if players > len(names):
        about += f", for the first {len(names)}"
    picture = tag("svg.plot", *drawn, role="img", aria_label=about)
    return tag("figure.chart", picture, tag("figcaption", about, tag("ul.legend", *legend)))


def _grid_lines(axes: _Axes) -> list[Html]:
    drawn = []
    for level in axes.levels:
        height = f"{axes.y(level)}%"
        rule = "line.rule" if level else "line.zero"
        drawn.append(tag(rule, x2="100%", y1=height, y2=height))
        drawn.append(tag("text.level", escaped(str(level)), x=-8, y=height))
    for step in _ticks(0, axes.steps, most=8):
        if 0 < step <= axes.steps:
            across = f"{axes.x(step)}%"
            drawn.append(tag("text.step", escaped(str(step)), x=across, y="100%", dy=20))
    return drawn


def _line_with_dots(values: Sequence[int], axes: _Axes) -> Html:
    spots = [(axes.x(step), axes.y(total)) for step, total in enumerate(values)]
    path = tag("polyline", points=" ".join(f"{x},{y}" for x, y in spots))
    stretched = tag("svg", path, viewBox="0 0 100 100", preserveAspectRatio="none")
    if axes.steps > _MOST_DOTS:
        return stretched
    dots = [tag("circle", cx=f"{x}%", cy=f"{y}%", r=3) for x, y in spots[1:]]
    return (stretched, *dots)


def _ticks(low: int, high: int, most: int = 5) -> range:
    """Return round numbers that reach from `low` to `high`, with about `most` gaps."""
    least_gap = max(1, (high - low) / most)
    unit = 10 ** int(log10(least_gap))
    gap = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least_gap)
    return range(low // gap * gap, max(high, low + 1) + gap, gap)


def _moved_apart(heights: Sequence[float]) -> list[float]:
    """Return the heights of labels, from the top down, moved just enough not to touch."""
    placed: list[float] = []
    for at, height in enumerate(heights):
        labels_below = len(heights) - 1 - at
        least_y = placed[-1] + _LABEL_HEIGHT if placed else 0
        most_y = 100 - _LABEL_HEIGHT * labels_below
        placed.append(min(most_y, max(height, least_y)))
    return placed
