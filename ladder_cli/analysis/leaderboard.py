"""Several games added up, for an evening or a season."""

from dataclasses import dataclass, field
from typing import Any

from ladder_cli.match.names import name_key
from ladder_cli.match.report import Report
from ladder_cli.match.standings import places, rounds_won, winners


@dataclass
class _Record:
    name: str
    games: int = 0
    wins: int = 0
    rounds_won: int = 0
    points: dict[str, int] = field(default_factory=dict)  # by game: their scales do not add up


class Leaderboard:
    def __init__(self) -> None:
        self.logs = 0
        self._records: dict[str, _Record] = {}

    def add(self, report: Report) -> None:
        self.logs += 1
        game, won, leaders = report.log.game.name, rounds_won(report), winners(report)
        played = {player for outcome in report.outcomes for player in outcome.scores}
        for player in filter(played.__contains__, report.log.players):
            record = self._records.setdefault(name_key(player), _Record(player))
            record.games += 1
            record.wins += player in leaders
            record.rounds_won += won[player]
            record.points[game] = record.points.get(game, 0) + report.totals[player]

    def as_json(self) -> dict[str, Any]:
        order = places({key: (r.wins, r.rounds_won) for key, r in self._records.items()})
        players = [{"place": place, **vars(self._records[key])} for key, place in order.items()]
        return {"logs": self.logs, "players": players}

    def table(self) -> list[list[str | int]]:
        players = self.as_json()["players"]
        games = sorted({game for player in players for game in player["points"]})
        counts = ("name", "place", "games", "wins", "rounds_won")
        return [
            ["Player", "Place", "Games", "Wins", "Rounds won", *(f"{g} points" for g in games)],
            *(
                [*(p[key] for key in counts), *(p["points"].get(g, "") for g in games)]
                for p in players
            ),
        ]
