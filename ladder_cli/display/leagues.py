"""What is shown of a league."""

from collections.abc import Sequence

from ladder_cli.analysis.league import Form, League, Meeting, Member
from ladder_cli.analysis.ranking import Lead, Measure, Ranking
from ladder_cli.display.scores import FEW, NO_ROUNDS, Notice, best_hand_line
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


def title(league: League) -> Line:
    meetings = league.in_date_order()
    about = [count(len(meetings), "game")]
    days = sorted({meeting.day for meeting in meetings if meeting.day})
    if days:
        about.append(from_to(days[0], days[-1]))
        undated = sum(meeting.day is None for meeting in meetings)
        if undated:
            about.append(f"{undated} with no clear date")
    return [strong("League"), faint(f", {', '.join(about)}")]


def _figure_text(member: Member, measure: Measure) -> str:
    figure = member.figure(measure)
    if measure is Measure.WIN_RATE:
        return f"{float(figure):.0%}"
    if measure is Measure.AVERAGE:
        return f"{float(figure):.2f}"
    return str(figure)


def _figure_in_words(member: Member, measure: Measure) -> str:
    match measure:
        case Measure.WINS:
            return count(member.wins, "win")
        case Measure.WIN_RATE:
            return f"{_figure_text(member, measure)} of games won"
        case Measure.POINTS:
            return count(int(member.figure(measure)), "point")
        case Measure.AVERAGE:
            return f"{_figure_text(member, measure)} points a round"
        case Measure.ROUNDS:
            return f"{count(member.rounds_won, 'round')} won"


def leader_line(league: League) -> Line:
    ranked = league.ranked()
    leaders = [member for place, member in ranked if place == 1]
    if not leaders:
        return NO_ROUNDS
    verb = "leads" if len(leaders) == 1 else "share the lead"
    names = series(member.name for member in leaders)
    lead = f"{names} {verb} with {_figure_in_words(leaders[0], league.ranking.measure)}"
    if len(ranked) > len(leaders):
        _, runner_up = ranked[len(leaders)]
        lead += _tie_break(leaders[0], runner_up, league.ranking)
    return Span(f"{lead}.", "good")


def _tie_break(leader: Member, runner_up: Member, ranking: Ranking) -> str:
    """Return the clause that says what broke a tie for the lead, or nothing if there was none."""
    measures = ranking.measures
    decisive = next(each for each in measures if leader.figure(each) != runner_up.figure(each))
    if decisive is ranking.measure:
        return ""
    return f", ahead of {runner_up.name} on {decisive.value}"


def small_print(league: League) -> list[str]:
    """Return how the league is ranked, and which of its games were not played to their end."""
    lines = [str(league.ranking)]
    listed = enumerate(league.in_date_order(), start=1)
    unfinished = {str(number): meeting for number, meeting in listed if meeting.is_unfinished}
    if unfinished:
        games = "game" if len(unfinished) == 1 else "games"
        line = f"Unfinished: {games} {some_of(unfinished)}."
        if any(meeting.winners for meeting in unfinished.values()):
            line += " Whoever led when the table stopped counts as the winner."
        if not all(meeting.winners for meeting in unfinished.values()):
            line += " A game that ladder dealt counts as played, but has no winner until it ends."
        lines.append(line)
    return lines


def notice(league: League, listed: Sequence[Meeting] | None = None) -> Notice:
    """Return a league's doubts, with what they mean for who leads. `listed` numbers the games."""
    doubts = [doubt for _, doubt in league.doubts(listed or league.in_date_order())]
    return Notice(doubts, _AT_STAKE[league.lead()])


def standings_grid(league: League) -> Grid:
    """Return the standings, with the deciding column in bold. Points show only if they decide."""
    deciding = league.ranking.measure
    columns = {Measure.WINS: "Wins", Measure.WIN_RATE: "Win rate", Measure.ROUNDS: "Rounds won"}
    if league.ranking.needs_one_game:
        columns = {deciding: league.ranking.name.title(), **columns}
    rows: list[list[Line]] = []
    for place, member in league.ranked():
        row: list[Line] = [str(place), member.name, str(member.games)]
        for measure in columns:
            style = "strong" if measure is deciding else ""
            row.append(Span(_figure_text(member, measure), style))
        rows.append(row)
    return Grid(("Place", "Player", "Games", *columns.values()), rows, "llr" + "r" * len(columns))


def form_grid(league: League, game: Game, heading: str = "Player") -> Grid:
    """Return everyone's points at one kind of game, with their best hand if it has hands."""
    header = [heading, "Points", "Rounds", "Average"]
    if game.hand_field:
        header.append("Best hand")
    decimals = 1 if game.hand_field else 2  # without hands, a round is worth a point
    rows: list[list[Line]] = []
    for name, form in league.forms(game).items():
        average = f"{form.points / form.rounds:.{decimals}f}"
        row: list[Line] = [name, strong(str(form.points)), str(form.rounds), average]
        if game.hand_field:
            row.append(_best_hand_cell(form))
        rows.append(row)
    return Grid(header, rows, "lrrrl")


def _best_hand_cell(form: Form) -> Line:
    if form.best is None:
        return ""
    return joined([str(form.best.points), faces(form.best.cards)], "  ")


def head_to_head(league: League) -> Grid | None:
    """Return a row and a column for each of the first players, or None if they have no results."""
    ranked = league.ranked()
    members = [member for _, member in ranked[:_MOST_HEAD_TO_HEAD]]
    records = [[_head_to_head_cell(one, other) for other in members] for one in members]
    if not any(any(row) for row in records):
        return None
    names = [member.name for member in members]
    rows: list[list[Line]] = [[name, *row] for name, row in zip(names, records, strict=True)]
    corner = "Against" if len(members) == len(ranked) else f"The first {len(members)}, against"
    return Grid([corner, *names], rows, "l" + "r" * len(names), folds=True)


def _head_to_head_cell(one: Member, other: Member) -> Line:
    won, lost, tied = one.against(other)
    if not (won or lost or tied):
        return ""
    score = Span(f"{won}-{lost}", "good" if won > lost else "")
    return [score, faint(f" ({tied} tied)")] if tied else score


def won_by(meeting: Meeting) -> Line:
    """Return a game's winners and their total, or why it has none."""
    if not meeting.winners:
        return faint("unfinished" if meeting.totals else "not begun")
    total = meeting.totals[meeting.winners[0]]
    caveat = " (unfinished)" if meeting.is_unfinished else ""
    return [f"{series(meeting.winners)}, {total}", faint(caveat)]


def shown_date(meeting: Meeting) -> str:
    """Return a game's date, which stays as it was typed unless it reads only one way."""
    return meeting.day or meeting.date or ""


def games_grid(league: League) -> Grid:
    """Return the games in date order, with the names of their files if any is undated."""
    meetings = league.in_date_order()
    numbers = range(1, len(meetings) + 1)
    columns: dict[str, list[Line]] = {"No.": [str(number) for number in numbers]}
    if any(meeting.date for meeting in meetings):
        columns["Date"] = [shown_date(meeting) for meeting in meetings]
    if any(meeting.label and not meeting.date for meeting in meetings):
        columns["File"] = [faint(meeting.label) for meeting in meetings]
    columns["Game"] = [meeting.game.title for meeting in meetings]
    columns["Winner"] = [won_by(meeting) for meeting in meetings]
    rows = list(zip(*columns.values(), strict=True))
    return Grid(list(columns), rows)


def evening_blocks(evening: League) -> list[Block]:
    """Return each game's winner, in the order played, who won most, and any doubts."""
    rows: list[list[Line]] = [
        [str(meeting.position), meeting.game.title, won_by(meeting)] for meeting in evening.meetings
    ]
    members = [member for _, member in evening.ranked()]
    most = max((member.wins for member in members), default=0)
    blocks: list[Block] = [Grid(("No.", "Game", "Winner"), rows)]
    if most:
        names = series(member.name for member in members if member.wins == most)
        played = sum(bool(meeting.totals) for meeting in evening.meetings)
        blocks.append(Span(f"{names} won most: {most} of {count(played, 'game')}.", "good"))
    return [*blocks, *notice(evening, evening.meetings).blocks(FEW)]


def league_blocks(league: League) -> list[Block]:
    """Return a whole league, for a terminal."""
    blocks: list[Block] = [title(league), "", standings_grid(league), *small_print(league), ""]
    for game in league.games:
        blocks += [form_grid(league, game, game.title), ""]
    if crosstable := head_to_head(league):
        blocks += [crosstable, faint(HEAD_TO_HEAD), ""]
    blocks += [games_grid(league), "", leader_line(league)]
    blocks += notice(league).blocks()
    return blocks


def summary_blocks(league: League) -> list[Block]:
    """Return a league in short lines, for a chat."""
    ranked = league.ranked()
    blocks: list[Block] = [title(league), leader_line(league), *notice(league).blocks(FEW)]
    blocks += [f"{place}. {_summary_of(member, league.ranking)}" for place, member in ranked]
    blocks += small_print(league)
    for game in league.games:
        hands = [form.best for form in league.forms(game).values() if form.best]
        if hands:
            best = max(hands, key=lambda hand: hand.points)
            blocks.append(best_hand_line(best, f"in {game.title}"))
    return blocks


def _summary_of(member: Member, ranking: Ranking) -> str:
    figures = [f"won {member.wins} of {member.games}", _figure_in_words(member, Measure.ROUNDS)]
    if ranking.measure not in (Measure.WINS, Measure.ROUNDS):
        figures.insert(0, _figure_in_words(member, ranking.measure))
    return f"{member.name}: {', '.join(figures)}"
