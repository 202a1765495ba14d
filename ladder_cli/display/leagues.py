"""A league as people see it: whole on a terminal, short for a chat, or in parts for a page."""

from collections.abc import Sequence

from ladder_cli.analysis.league import League, Player, Result
from ladder_cli.analysis.ranking import Lead, Measure
from ladder_cli.display.scores import FEW, NO_ROUNDS, Notice, best_hand_line, points_in_words
from ladder_cli.engine.blocks import Block, Grid, Line, Span, faces, faint, joined, strong
from ladder_cli.engine.game import Game
from ladder_cli.words import count, from_to, series, some_of

HEAD_TO_HEAD = "Read along your row: 2-1 is two games ahead of that player, and one behind."
_MOST_HEAD_TO_HEAD = 30  # players; the table grows as their square
_AT_STAKE = {
    Lead.SAFE: "Who leads would not change.",
    Lead.COULD_CHANGE: "Who leads could change.",
    Lead.UNSURE: "Too much is in doubt to be sure who leads.",
}


def league_blocks(league: League) -> list[Block]:
    blocks: list[Block] = [title(league), "", standings_grid(league), *small_print(league), ""]
    for game in league.games:
        blocks += [points_grid(league, game, game.title), ""]
    if crosstable := head_to_head(league):
        blocks += [crosstable, faint(HEAD_TO_HEAD), ""]
    blocks += [_games_grid(league), "", leader_line(league)]
    blocks += notice(league).blocks()
    return blocks


def summary_blocks(league: League) -> list[Block]:
    """Return a league in short lines, for a chat."""
    measure = league.ranking.measure
    blocks: list[Block] = [title(league), leader_line(league), *notice(league).blocks(FEW)]
    for place, player in league.ranked():
        figures = [f"won {player.wins} of {player.games}", _figure_in_words(player, Measure.ROUNDS)]
        if measure not in (Measure.WINS, Measure.ROUNDS):
            figures.insert(0, _figure_in_words(player, measure))
        blocks.append(f"{place}. {player.name}: {', '.join(figures)}")
    blocks += small_print(league)
    for game in league.games:
        if hands := [points.best for points in league.points_at(game).values() if points.best]:
            blocks.append(best_hand_line(max(hands, key=lambda hand: hand.points), game.title))
    return blocks


def evening_blocks(evening: League) -> list[Block]:
    """Return each game's winner, in the order played, who won most, and any doubts."""
    rows: list[list[Line]] = [
        [str(result.position), result.game.title, won_by(result)] for result in evening.results
    ]
    winners = Grid(("No.", "Game", "Winner"), rows)
    return [winners, *won_most(evening), *notice(evening, evening.results).blocks(FEW)]


def won_most(evening: League) -> list[Span]:
    """Return who won most of an evening's games, or nothing if nobody won any."""
    players = [player for _, player in evening.ranked()]
    most = max((player.wins for player in players), default=0)
    if not most:
        return []
    names = [player.name for player in players if player.wins == most]
    each = " each" if len(names) > 1 else ""
    played = sum(bool(result.totals) for result in evening.results)
    return [Span(f"{series(names)} won most: {most} of {count(played, 'game')}{each}.", "good")]


def title(league: League) -> Line:
    results = league.in_date_order()
    about = [str(league.selection)] if league.selection else []
    about.append(count(len(results), "game"))
    if not league.selection.has_dates:
        about += days_played(results)
    return [strong("League"), faint(f", {', '.join(about)}")]


def days_played(results: Sequence[Result]) -> list[str]:
    """Return from when to when games were played, and how many have no day, unless none has."""
    days = sorted(result.day for result in results if result.day)
    if not days:
        return []
    undated = len(results) - len(days)
    span = from_to(days[0], days[-1])
    return [span, f"{undated} with no clear date"] if undated else [span]


def leader_line(league: League) -> Line:
    """Return who leads, and what broke the tie if there was one."""
    ranked = league.ranked()
    leaders = [player for place, player in ranked if place == 1]
    if not leaders:
        return NO_ROUNDS
    first = leaders[0]
    measures = league.ranking.measures
    verb = "leads" if len(leaders) == 1 else "share the lead"
    names = series(player.name for player in leaders)
    lead = f"{names} {verb} with {_figure_in_words(first, measures[0])}"
    if len(ranked) > len(leaders):
        _, second = ranked[len(leaders)]
        decisive = next(each for each in measures if first.figure(each) != second.figure(each))
        if decisive is not measures[0]:
            lead += f", ahead of {second.name} on {decisive.words}"
    return Span(f"{lead}.", "good")


def small_print(league: League) -> list[str]:
    """Return how the league is ranked, and which games are unfinished or could not be placed."""
    lines = [str(league.ranking)]
    listed = enumerate(league.in_date_order(), start=1)
    unfinished = {str(number): result for number, result in listed if result.is_unfinished}
    if unfinished:
        games = "game" if len(unfinished) == 1 else "games"
        line = f"Unfinished: {games} {some_of(unfinished)}."
        if any(result.winners for result in unfinished.values()):
            line += " Whoever led when the table stopped counts as the winner."
        if not all(result.winners for result in unfinished.values()):
            line += " A game that ladder dealt counts as played, but has no winner until it ends."
        lines.append(line)
    if league.selection.undated:
        lines.append(league.selection.left_out())
    return lines


def notice(league: League, listed: Sequence[Result] | None = None) -> Notice:
    """Return a league's doubts, with what they mean for who leads. `listed` numbers the games."""
    doubts = [doubt for _, doubt in league.doubts(listed or league.in_date_order())]
    return Notice(doubts, _AT_STAKE[league.lead()])


def standings_grid(league: League, *, deciding_first: bool = False) -> Grid:
    """Return the standings, with the deciding column in bold. Points show only if they decide."""
    deciding = league.ranking.measure
    measures = {Measure.WINS: "Wins", Measure.WIN_RATE: "Win rate", Measure.ROUNDS: "Rounds won"}
    if league.ranking.needs_one_game:
        measures = {deciding: league.ranking.name.title(), **measures}
    ranked = league.ranked()
    columns: dict[str, list[Line]] = {
        "Place": [str(place) for place, _ in ranked],
        "Player": [player.name for _, player in ranked],
    }
    if deciding_first:
        columns[measures[deciding]] = []
    columns["Games"] = [str(player.games) for _, player in ranked]
    for measure, heading in measures.items():
        style = "strong" if measure is deciding else ""
        columns[heading] = [Span(_figure_text(player, measure), style) for _, player in ranked]
    rows = list(zip(*columns.values(), strict=True))
    return Grid(list(columns), rows, "llr" + "r" * len(measures))


def points_grid(league: League, game: Game, heading: str = "Player") -> Grid:
    """Return everyone's points at one kind of game, with their best hand if it has hands."""
    header = [heading, "Points", "Rounds", "Average"]
    if game.hand_field:
        header.append("Best hand")
    decimals = 1 if game.hand_field else 2  # without hands, a round is worth a point
    rows: list[list[Line]] = []
    for name, points in league.points_at(game).items():
        average = f"{points.total / (points.rounds or 1):.{decimals}f}"
        row: list[Line] = [name, strong(str(points.total)), str(points.rounds), average]
        if game.hand_field:
            best = points.best
            row.append(joined([str(best.points), faces(best.cards)], "  ") if best else "")
        rows.append(row)
    return Grid(header, rows, "lrrrl")


def head_to_head(league: League) -> Grid | None:
    """Return a row and a column for each of the first players, or None if they have no results."""
    ranked = league.ranked()
    players = [player for _, player in ranked[:_MOST_HEAD_TO_HEAD]]
    names = [player.name for player in players]
    if not any(player.against.keys() & names for player in players):
        return None
    rows = [[one.name, *(_head_to_head_cell(one, name) for name in names)] for one in players]
    corner = "Against" if len(players) == len(ranked) else f"Top {len(players)} against"
    return Grid([corner, *names], rows, "l" + "r" * len(names), folds=True)


def won_by(result: Result) -> Line:
    """Return a game's winners and their total, or why it has none, and whether it is in doubt."""
    doubted = Span(" (in doubt)" if result.is_in_doubt else "", "bad")
    if not result.winners:
        return [faint("unfinished" if result.totals else "not begun"), doubted]
    total = points_in_words(result.totals[result.winners[0]])
    caveat = " (unfinished)" if result.is_unfinished else ""
    return [f"{series(result.winners)}, {total}", faint(caveat), doubted]


def _games_grid(league: League) -> Grid:
    """Return the games in date order, with the names of their files if any is undated."""
    results = league.in_date_order()
    columns: dict[str, list[Line]] = {"No.": [str(at + 1) for at in range(len(results))]}
    if any(result.date for result in results):
        columns["Date"] = [result.shown_date for result in results]
    if any(result.label and not result.date for result in results):
        columns["File"] = [faint(result.label) for result in results]
    columns["Game"] = [result.game.title for result in results]
    columns["Winner"] = [won_by(result) for result in results]
    rows = list(zip(*columns.values(), strict=True))
    return Grid(list(columns), rows)


def _head_to_head_cell(player: Player, rival: str) -> Line:
    if rival not in player.against:
        return ""
    won, lost, tied = player.against[rival].values()
    score = Span(f"{won}-{lost}", "good" if won > lost else "")
    return [score, faint(f" ({tied} tied)")] if tied else score


def _figure_text(player: Player, measure: Measure) -> str:
    spec = {Measure.WIN_RATE: ".0%", Measure.AVERAGE: ".2f"}.get(measure)
    figure = player.figure(measure)
    return format(float(figure), spec) if spec else str(figure)


def _figure_in_words(player: Player, measure: Measure) -> str:
    text = _figure_text(player, measure)
    return {
        Measure.WINS: count(player.wins, "win"),
        Measure.WIN_RATE: f"{text} of games won",
        Measure.POINTS: count(int(player.figure(measure)), "point"),
        Measure.AVERAGE: f"{text} points a round",
        Measure.ROUNDS: f"{count(player.rounds_won, 'round')} won",
    }[measure]
