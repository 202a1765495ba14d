"""A league as JSON, and as a table for a spreadsheet."""

from collections.abc import Sequence

from ladder_cli.analysis.leader_doubt import Lead
from ladder_cli.analysis.league import League
from ladder_cli.analysis.meetings import Meeting
from ladder_cli.analysis.members import Form, Member
from ladder_cli.engine.game import Game


def league_json(league: League) -> dict[str, object]:
    """Return what `ladder score --combine --json` prints."""
    doubts = []
    for meeting, doubt in league.doubts(league.meetings):
        source = meeting.source if meeting else {}
        doubts.append({**doubt.as_json(), **source})
    return {
        "logs": len(league.meetings),
        "players": [_member_json(league, place, member) for place, member in league.ranked()],
        "nights": [_meeting_json(meeting) for meeting in league.meetings],
        "doubts": doubts,
        "winner_in_doubt": league.winner_in_doubt,
        "leader_in_doubt": league.lead() is not Lead.SAFE,
        "rank": league.ranking.name,
        "ranked_by": str(league.ranking),
    }


def _member_json(league: League, place: int, member: Member) -> dict[str, object]:
    forms = {game.name: form for game, form in member.forms.items()}
    rivals = league.rivals_of(member)
    return {
        "place": place,
        "name": member.name,
        "games": member.games,
        "wins": member.wins,
        "rounds_won": member.rounds_won,
        "unfinished_games": member.unfinished_games,
        "points": {name: form.points for name, form in forms.items()},
        "win_rate": member.win_rate,
        "rounds": {name: form.rounds for name, form in forms.items()},
        "average": {name: form.average for name, form in forms.items()},
        "best_hand": {name: _best_hand_json(form) for name, form in forms.items()},
        "head_to_head": {rival.name: member.against(rival)._asdict() for rival in rivals},
    }


def _best_hand_json(form: Form) -> dict[str, object] | None:
    if form.best is None:
        return None
    return {
        "points": form.best.points,
        "cards": form.best.cards,
        "night": form.best_position,
        "round": form.best.round,
    }


def _meeting_json(meeting: Meeting) -> dict[str, object]:
    return {
        **meeting.source,
        "game": meeting.game.name,
        "date": meeting.date,
        "totals": meeting.totals,
        "winners": meeting.winners,
        "unfinished": meeting.is_unfinished,
    }


def league_table(league: League) -> list[list[str | float]]:
    """Return a header, and a row for each player. New columns go last, since scripts count them."""
    games = league.games
    header: list[str | float] = ["Player", "Place", "Games", "Wins", "Rounds won"]
    header += [f"{game.name} points" for game in games]
    header.append("Win rate")
    header += [f"{game.name} average" for game in games]
    header += [f"{game.name} best hand" for game in games if game.hand_field]
    header.append("Unfinished games")
    rows = [_member_row(place, member, games) for place, member in league.ranked()]
    return [header, *rows]


def _member_row(place: int, member: Member, games: Sequence[Game]) -> list[str | float]:
    forms = [member.forms.get(game) for game in games]
    forms_with_hands = [member.forms.get(game) for game in games if game.hand_field]
    row: list[str | float] = [member.name, place, member.games, member.wins, member.rounds_won]
    row += [form.points if form else "" for form in forms]
    row.append(member.win_rate)
    row += [form.average if form else "" for form in forms]
    row += [form.best.points if form and form.best else "" for form in forms_with_hands]
    row.append(member.unfinished_games)
    return row
