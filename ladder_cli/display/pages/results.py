"""The page of results: of a game, an evening or a league.

Each game has a banner, its standings beside a chart, and a panel for each round. The page has no
script, since a chat's preview runs none.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from math import log10

from ladder_cli.analysis.league import League, Result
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
    typed_in,
    wide_table,
)
from ladder_cli.display.scores import Notice, game_notice
from ladder_cli.engine.blocks import Line, Span, faint, joined, parts_of, plain, strong
from ladder_cli.engine.fields import STALLED
from ladder_cli.engine.game import Game
from ladder_cli.engine.rules import in_words
from ladder_cli.errors import shortened
from ladder_cli.match import standings
from ladder_cli.match.audit import Report
from ladder_cli.match.log import Doubt
from ladder_cli.words import count, series

_LONGEST_LEVEL_NAME = 5  # over a column of head to head; with a longer one, all run downwards
_MOST_LINES = 8  # in a chart, where each has a colour and a dash of its own
_LABEL_HEIGHT = 7.5  # as a percentage of the chart's
_LONGEST_LABEL = 9  # characters
_MOST_DOTS = 16  # a line with more steps than this gets none

Doubted = Collection[tuple[int, str]]  # scores, each by its round and its player


def evening_page(evening: League) -> bytes:
    """Return the page of one game, or of several in the order given."""
    results = evening.results
    if len(results) == 1:
        [(_, report)] = evening.latest
        about = f"{plain(_headline(report))} {game_notice(report).heading}"
        body = tag("main", _game_section(report, None))
        return Writer(typed_in(report)).document(_title(report), about, body, "results.css")
    title = [count(len(results), "game"), *leagues.days_played(results)]
    [headline] = leagues.won_most(evening) or [Span("No game has a winner yet.", "")]
    return _games_page(evening, results, ", ".join(title), headline, [], headline)


def league_page(league: League) -> bytes:
    results = league.in_date_order()
    tables = [_league_standings(league)] if results else []
    tables += [_points_panels(league, game) for game in league.games]
    leader = leagues.leader_line(league)
    title = leagues.title(league)
    return _games_page(league, results, title, leader, tables, title)


def who_won(report: Report, number: int) -> Line:
    points, winner = report.outcomes[number - 1]
    if report.entries[number - 1].result.get(STALLED):
        return stall_line(report.log.game, report.log.rules_in(number))
    if winner is None:
        return f"Nobody won round {number}."
    score = f" with {count(points[winner], 'point')}" if report.log.game.hand_field else ""
    return Span(f"{winner} won round {number}{score}.", "good")


def result_table(report: Report, number: int, doubted: Doubted) -> Html:
    """Return each player's points and total so far, with their cards and the working below."""
    totals = report.running_totals[number - 1]
    groups = []
    for player, points in report.outcomes[number - 1].scores.items():
        shown = (
            Span(f"{points}?", "doubted") if (number, player) in doubted else strong(str(points))
        )
        figures = table_row("td", [player, shown, faint(str(totals[player]))], "lrr")
        lines = [*_card_lines(report, number, player), *points_lines(report, number, player)]
        working = tag("tr", tag("td.working", blocks(lines), colspan=3)) if lines else ""
        groups.append(Whole(tag("tbody", figures, working)))
    head = tag("thead", table_row("th", ("Player", "Points", "Total"), "lrr"))
    return tag("table.result", head, *groups)


def points_lines(report: Report, number: int, player: str, shown: Sequence[str] = ()) -> list[Line]:
    """Return how a player's points came about, as far as that was noted.

    If their hand is `shown` beside it, the arithmetic takes the cards in that order.
    """
    game = report.log.game
    result = report.entries[number - 1].result
    referee = report.log.referee(number)
    working = game.narrator.points_working
    if player not in game.hands(result) or working is None or game.hand_field is None:
        points = report.outcomes[number - 1].scores[player]
        is_penalty = points < 0 and referee.possible_points().has(points)
        penalty = game.narrator.penalty
        return [Span(penalty, "bad")] if is_penalty and penalty else []
    hand = list(shown) or game.hands(result)[player]
    if player not in game.enders(result):
        return working.held(hand, referee.held(hand), referee.rules)
    cards = {**game.cards_in(result, player), game.hand_field.name: hand}
    verdict = referee.judge(cards)
    lines = working.laid_down(cards, verdict, referee.rules)
    if verdict["valid"]:
        return lines
    reasons = " ".join(reason["message"] for reason in verdict["reasons"])
    return [[Span("Not valid. ", "bad"), *with_faces(reasons)], *lines]


def _games_page(
    league: League,
    results: Sequence[Result],
    title: Line,
    headline: Line,
    tables: Sequence[Html],
    page_title: Line,
) -> bytes:
    """Return a page of several games: who is ahead, any `tables`, a list, and then each game."""
    numbers = {result.position: number for number, result in enumerate(results, start=1)}
    told = {numbers[each.position]: report for each, report in league.latest}
    notice = leagues.notice(league, results)

    def target(doubt: Doubt) -> str | None:
        return _id_of(doubt.game_number, doubt.round) if doubt.game_number in told else None

    body = [_banner(title, headline, doubt_box(notice, target)), *tables]
    if results:
        body.append(_games_panel(results, told))
    body += [_game_section(told[number], number) for number in sorted(told)]
    names = [player.name for player in league.players.values()]
    names += [result.shown_date for result in results]
    names += [text for report in told.values() for text in typed_in(report)]
    about = f"{plain(headline)} {notice.heading}"
    return Writer(names).document(page_title, about, tag("main", *body), "results.css")


def _games_panel(results: Sequence[Result], told: Collection[int]) -> Html:
    items = []
    for number, result in enumerate(results, start=1):
        name = f"Game {number}: {result.game.title}"
        link = tag("a", name, href=f"#{_id_of(number)}") if number in told else tag("span", name)
        winner = tag("span", line(leagues.won_by(result)))
        items.append(tag("li", link, " ", winner, " ", line(faint(result.shown_date))))
    limit = ""
    if len(told) < len(results):
        limit = f"All {len(results):,} games count. Only the latest {len(told)} show their rounds."
    return panel("Games", blocks([limit]), tag("ol.games", *items), id="games")


def _banner(title: Line, headline: Line, *below: Html, level: int = 1) -> Html:
    """Return the top of a page or a section: its title, who won, and what goes `below` that."""
    return tag("div.banner", tag("p", line(title)), tag(f"h{level}", plain(headline)), *below)


def _title(report: Report) -> Line:
    """Return the title, with no seed while it would give away the cards still in play."""
    return scores.title(report.log, seed=report.finished, date=report.date, worded=in_words)


def _headline(report: Report) -> Line:
    return scores.outcome_line(report) if report.outcomes else scores.NO_ROUNDS


def _id_of(game: int | None, round: int | None = None) -> str:
    """Return such as `game-2-round-3`. A game has no number if it is alone on its page."""
    numbers = {"game": game, "round": round}
    return "-".join(f"{word}-{n}" for word, n in numbers.items() if n) or "game"


def _league_standings(league: League) -> Html:
    """Return the standings, beside who has beaten whom."""
    places = wide_table("Standings", table(leagues.standings_grid(league, deciding_first=True)))
    small_print = tag("div.small", blocks(map(faint, leagues.small_print(league))))
    panels = [panel("Standings", places, small_print)]
    if grid := leagues.head_to_head(league):
        turned = "turned" if max(map(len, grid.header[1:])) > _LONGEST_LEVEL_NAME else ""
        crosstable = tag(f"div.crosstable.{turned}", wide_table("Head to head", table(grid)))
        panels.append(panel("Head to head", crosstable, tag("p.small.faint", leagues.HEAD_TO_HEAD)))
    return tag("div.pair", *panels)


def _points_panels(league: League, game: Game) -> Html:
    """Return everyone's points at one kind of game, beside a chart of their totals."""
    results = [result for result in league.in_date_order() if result.game is game]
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
    title = _title(report)
    if number:  # which a sheet's own label may only repeat
        parts = [part for part in parts_of(title) if part != faint(f", game {number}")]
        title = [f"Game {number}: ", *parts]
    notice = game_notice(report)
    doubts = doubt_box(notice, lambda doubt: _id_of(number, doubt.round))
    best_hand = blocks(scores.best_hand_blocks(report, notice))
    top = _banner(title, _headline(report), doubts, best_hand, level=2 if number else 1)
    game_id = _id_of(number)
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
    rounds = range(1, len(report.entries) + 1)
    doubted = standings.doubted_scores(report, notice.doubts)
    tiles = [_round_panel(report, each, _id_of(number, each), notice, doubted) for each in rounds]
    links = _round_links(rounds, number)
    return tag("article", top, links, overview, tag("div.tiles", *tiles), id=game_id)


def _round_links(rounds: range, game_number: int | None) -> Html:
    """Return the bar that jumps to each round, and back to the top."""
    if game_number:
        to_top = tag("a", "Games", href="#games")
        caption = f"Game {game_number}, round"
        label = f"Rounds of game {game_number}"
    else:
        to_top = tag("a", "Winner", href="#game")
        caption = "Round"
        label = "Rounds"
    links = [tag("a", escaped(str(n)), href=f"#{_id_of(game_number, n)}") for n in rounds]
    return tag("nav", to_top, tag("span", escaped(caption)), *links, aria_label=label)


def _round_panel(report: Report, number: int, id: str, notice: Notice, doubted: Doubted) -> Html:
    if number > len(report.outcomes):
        return panel(f"Round {number}", tag("p", "This round was not finished."), id=id)
    date = faint(report.dates[number - 1])
    parts = [tag("h2", escaped(f"Round {number}"), line(date))]
    parts.append(tag("p", line(who_won(report, number))))
    for doubt in notice.doubts:
        if doubt.round == number:
            parts.append(tag("p.doubts", f"In doubt: {doubt.message}"))
    parts.append(result_table(report, number, doubted))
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
    return [*hand, joined(others, ", ")] if others else hand


def _line_chart(totals: Mapping[str, Sequence[int]], step: str, players: int) -> Html:
    """Return a chart of the totals after each `step`, for the first of so many `players`.

    It is in SVG. Its lines stretch with the page, and its words do not.
    """
    names = list(totals)[:_MOST_LINES]
    lines = [[0, *totals[name]] for name in names]
    levels = _ticks(min(map(min, lines)), max(map(max, lines)))
    steps = len(lines[0]) - 1
    # `across` and `down` give percentages of the chart, from its top left corner.
    across = [round(100 * at / steps, 2) for at in range(steps + 1)]

    def down(total: int) -> float:
        return round(100 * (levels[-1] - total) / (levels[-1] - levels[0]), 2)

    drawn = []
    for level in levels:
        height = f"{down(level)}%"
        drawn.append(tag("line.rule" if level else "line.zero", x2="100%", y1=height, y2=height))
        drawn.append(tag("text.level", escaped(str(level)), x=-8, y=height))
    for at in _ticks(0, steps, most=8):
        if 0 < at <= steps:
            drawn.append(tag("text.step", escaped(str(at)), x=f"{across[at]}%", y="100%", dy=20))

    legend = []
    sample = tag("svg", tag("polyline", points="2,6 38,6"), width=40, height=12, aria_hidden="true")
    heights = _moved_apart([down(values[-1]) for values in lines])
    for at, name in enumerate(names):
        short_name = escaped(shortened(name, _LONGEST_LABEL))
        label = tag("text.end", short_name, x="100%", dx=9, y=f"{heights[at]:.1f}%")
        spots = list(zip(across, map(down, lines[at]), strict=True))
        drawn.append(tag(f"g.s{at}", _line_with_dots(spots), label))
        legend.append(tag(f"li.s{at}", sample, name))

    about = f"Totals after each {step}"
    if players > len(names):
        about += f", for the top {len(names)} of {players} players"
    picture = tag("svg.plot", *drawn, role="img", aria_label=about)
    return tag("figure.chart", picture, tag("figcaption", about, tag("ul.legend", *legend)))


def _line_with_dots(spots: Sequence[tuple[float, float]]) -> Html:
    path = tag("polyline", points=" ".join(f"{x},{y}" for x, y in spots))
    stretched = tag("svg", path, viewBox="0 0 100 100", preserveAspectRatio="none")
    dots = spots[1:] if len(spots) <= _MOST_DOTS + 1 else []
    return (stretched, *(tag("circle", cx=f"{x}%", cy=f"{y}%", r=3) for x, y in dots))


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
