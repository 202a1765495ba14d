"""What is shown of a league."""

from itertools import combinations

from ladder_cli.analysis.league import League, Meeting
from ladder_cli.display.doubts import FEW, Notice
from ladder_cli.display.scores import NO_ROUNDS, best_hand_line
from ladder_cli.engine.blocks import Block, Columns, Grid, Line, Span, faces, faint, joined, strong
from ladder_cli.engine.game import Game
from ladder_cli.words import count, series

HEAD_TO_HEAD = "games finished ahead of each other"


def title(league: League) -> Line:
    dates = sorted({night.date for night in league.nights if night.date})
    span = " to ".join(dict.fromkeys(dates[:1] + dates[-1:]))
    return [strong("League"), faint(f", {count(len(league.nights), 'game')}{span and ', '}{span}")]


def leader_line(league: League) -> Line:
    if not (leaders := [member for place, member in league.ranked() if place == 1]):
        return NO_ROUNDS
    verb = "leads" if len(leaders) == 1 else "share the lead"
    names = series(member.name for member in leaders)
    return Span(f"{names} {verb} with {count(leaders[0].wins, 'win')}.", "good")


def notice(league: League) -> Notice:
    doubts = [doubt for _, doubt in league.doubts()]
    if league.winner_in_doubt:
        return Notice(doubts, "Who won a game, and so who leads, could change.")
    return Notice(doubts, "The likely slips would not change the winner of any game.")


def standings_grid(league: League) -> Grid:
    rows: list[list[Line]] = [
        [
            str(place),
            m.name,
            str(m.games),
            strong(str(m.wins)),
            f"{m.win_rate:.0%}",
            str(m.rounds_won),
        ]
        for place, m in league.ranked()
    ]
    return Grid(("Place", "Player", "Games", "Wins", "Win rate", "Rounds won"), rows, "llrrrr")


def form_grid(league: League, game: Game, heading: str = "Player") -> Grid:
    header = [heading, "Points", "Rounds", "Average", *(["Best hand"] if game.hand_field else [])]
    places = 1 if game.hand_field else 2  # without hands, a round is worth a point
    rows: list[list[Line]] = []
    for name, form in league.forms(game).items():
        best = joined([str(form.best.points), faces(form.best.cards)], "  ") if form.best else ""
        average = f"{form.points / form.rounds:.{places}f}"
        row: list[Line] = [name, strong(str(form.points)), str(form.rounds), average, best]
        rows.append(row[: len(header)])
    return Grid(header, rows, "lrrrl")


def head_to_head(league: League) -> list[Line]:
    lines: list[Line] = []
    for (_, one), (_, other) in combinations(league.ranked(), 2):
        won, lost, tied = one.against(other)
        if won or lost or tied:
            ties = faint(f" ({tied} tied)" if tied else "")
            lines.append([f"{one.name} ", strong(f"{won}-{lost}"), f" {other.name}", ties])
    return lines


def won_by(night: Meeting) -> Line:
    if not night.winners:
        return faint("unfinished")
    return f"{series(night.winners)}, {night.totals[night.winners[0]]}"


def nights_grid(league: League) -> Grid:
    rows: list[list[Line]] = [
        [str(number), night.date or faint(night.label), night.game.title, won_by(night)]
        for number, night in enumerate(league.nights, start=1)
    ]
    return Grid(("Night", "Date", "Game", "Winner"), rows)


def league_blocks(league: League) -> list[Block]:
    blocks: list[Block] = [title(league), "", standings_grid(league), ""]
    for game in league.games:
        blocks += [form_grid(league, game, game.title), ""]
    if pairs := head_to_head(league):
        blocks += [faint(f"Head to head: {HEAD_TO_HEAD}"), Columns(pairs), ""]
    return [
        *blocks,
        nights_grid(league),
        "",
        leader_line(league),
        *notice(league).blocks(),
    ]


def summary_blocks(league: League) -> list[Block]:
    ranked = league.ranked()
    blocks: list[Block] = [title(league), leader_line(league), *notice(league).blocks(FEW)]
    blocks += [f"{place}. {m.name}: won {m.wins} of {m.games}" for place, m in ranked]
    for game in league.games:
        hands = [form.best for form in league.forms(game).values() if form.best]
        if best := max(hands, key=lambda hand: hand.points, default=None):
            blocks.append(best_hand_line(best, f"in {game.title}"))
    return blocks
