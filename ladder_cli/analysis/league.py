"""Several games added up, for an evening or a season."""

import os
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import permutations
from math import prod
from typing import NamedTuple

from ladder_cli.engine.game import Game
from ladder_cli.match import standings
from ladder_cli.match.doubts.check import find_doubts
from ladder_cli.match.doubts.doubt import Code, Doubt
from ladder_cli.match.doubts.kept import is_kept
from ladder_cli.match.doubts.near_names import ask_if_one, name_doubts, near_pairs
from ladder_cli.match.doubts.repeats import RARE, chance_of
from ladder_cli.match.entries import moves_of
from ladder_cli.match.names import name_key
from ladder_cli.match.report import Report
from ladder_cli.match.standings import BestHand
from ladder_cli.storage.logs import Found
from ladder_cli.storage.text import STDIN


@dataclass
class Form:
    """One player at one of the games, whose scales of points do not add up."""

    points: int = 0
    rounds: int = 0
    best: BestHand | None = None
    best_night: int = 0

    @property
    def average(self) -> float:
        return round(self.points / self.rounds, 2)

    def best_json(self) -> dict[str, object] | None:
        if self.best is None:
            return None
        points, _, number, cards = self.best
        return {"points": points, "cards": cards, "night": self.best_night, "round": number}


@dataclass
class Member:
    name: str
    games: int = 0
    wins: int = 0
    rounds_won: int = 0
    forms: defaultdict[Game, Form] = field(default_factory=lambda: defaultdict(Form))
    # By rival: the games in which this player finished ahead of them, and level with them.
    ahead: Counter[str] = field(default_factory=Counter)
    level: Counter[str] = field(default_factory=Counter)

    @property
    def win_rate(self) -> float:
        return round(self.wins / self.games, 4)

    def against(self, rival: "Member") -> tuple[int, int, int]:
        """Won, lost and tied."""
        return self.ahead[rival.name], rival.ahead[self.name], self.level[rival.name]


class Meeting(NamedTuple):
    """One log's line in the league."""

    source: dict[str, object]
    label: str  # the file without its folders, since a page is sent to others
    game: Game
    date: str | None
    totals: dict[str, int]
    winners: list[str]
    doubts: list[Doubt]
    winner_in_doubt: bool

    def as_json(self) -> dict[str, object]:
        known = {"date": self.date, "totals": self.totals, "winners": self.winners}
        return {**self.source, "game": self.game.name, **known}


class _Seen(NamedTuple):
    number: int
    where: str


class League:
    def __init__(self) -> None:
        self.nights: list[Meeting] = []
        self._members: dict[str, Member] = {}
        self._first_seen: dict[bytes, _Seen] = {}
        self._tables: Counter[tuple[str, ...]] = Counter()  # rounds, by who played them
        self._told_apart: set[frozenset[str]] = set()  # near names that a table has kept

    def add(self, report: Report, found: Found) -> str | None:
        """Count a game. Return where the same one stood earlier, if it did."""
        game, won = report.log.game, standings.rounds_won(report)
        rounds = Counter(player for outcome in report.outcomes for player in outcome.scores)
        members = {
            player: self._members.setdefault(name_key(player), Member(player))
            for player in report.log.players
            if rounds[player]
        }
        winners = standings.winners(report)
        for player, member in members.items():
            member.games += 1
            member.wins += player in winners
            member.rounds_won += won[player]
            form = member.forms[game]
            form.points += report.totals[player]
            form.rounds += rounds[player]
            best = standings.best_hand(report, player)
            if best and (form.best is None or best.points > form.best.points):
                form.best, form.best_night = best._replace(player=member.name), len(self.nights) + 1
        for outcome in report.outcomes:
            self._tables[tuple(members[player].name for player in outcome.scores)] += 1
        for one, other in permutations(members if winners else (), 2):
            lead = report.totals[one] - report.totals[other]
            members[one].ahead[members[other].name] += lead > 0
            members[one].level[members[other].name] += lead == 0
        doubts = self._night_doubts(report)
        first = self._first_like(report, found)
        if first and _is_beyond_chance(report, earlier_games=len(self.nights)):
            message = f"It is the same as night {first.number}. Was it given twice?"
            doubts.append(Doubt(Code.REPEATED_GAME, message))
        file = "" if found.source == STDIN else os.path.basename(found.source)
        self.nights.append(
            Meeting(
                found.as_json(),
                ", ".join(filter(None, [file, found.part])),
                game,
                report.date,
                {member.name: report.totals[player] for player, member in members.items()},
                [members[player].name for player in winners],
                doubts,
                standings.is_winner_in_doubt(report, doubts),
            )
        )
        return first.where if first else None

    def _first_like(self, report: Report, found: Found) -> _Seen | None:
        """Note a game, and return the first that was just like it, if there was one."""
        this = _Seen(len(self.nights) + 1, found.where)
        first = self._first_seen.setdefault(_fingerprint(report), this)
        return None if first is this else first

    def _night_doubts(self, report: Report) -> list[Doubt]:
        """Return a game's doubts, less those about names, which all the games together decide."""
        for doubt in name_doubts(report):
            if is_kept(doubt, report):
                self._told_apart.add(frozenset(map(name_key, doubt.players)))
        return [doubt for doubt in find_doubts(report) if doubt.code != Code.NEAR_NAMES]

    def name_doubts(self) -> list[Doubt]:
        """Return the pairs of names that may be one player's, with the rarer name first."""
        return [
            Doubt(Code.NEAR_NAMES, ask_if_one(*names), players=names)
            for names in near_pairs(self._tables)
            if frozenset(map(name_key, names)) not in self._told_apart
        ]

    def doubts(self) -> list[tuple[Meeting | None, Doubt]]:
        """Return every doubt, with the night that it is about, which its message names."""
        doubts: list[tuple[Meeting | None, Doubt]] = [(None, d) for d in self.name_doubts()]
        for number, night in enumerate(self.nights, start=1):
            doubts += [(night, doubt._replace(night=number)) for doubt in night.doubts]
        return doubts

    @property
    def winner_in_doubt(self) -> bool:
        return any(night.winner_in_doubt for night in self.nights) or bool(self.name_doubts())

    @property
    def games(self) -> list[Game]:
        played = {game for member in self._members.values() for game in member.forms}
        return sorted(played, key=lambda game: game.name)

    def forms(self, game: Game) -> dict[str, Form]:
        """Of everyone who has played one of the games, by their points in it."""
        forms = [(m.name, m.forms[game]) for _, m in self.ranked() if game in m.forms]
        return dict(sorted(forms, key=lambda pair: -pair[1].points))

    def ranked(self) -> list[tuple[int, Member]]:
        """By games won and then rounds won. Points only order those who share a place."""
        members = sorted(
            self._members.items(), key=lambda pair: -sum(f.points for f in pair[1].forms.values())
        )
        places = standings.places({key: (m.wins, m.rounds_won) for key, m in members})
        return [(place, self._members[key]) for key, place in places.items()]

    def as_json(self) -> dict[str, object]:
        return {
            "logs": len(self.nights),
            "players": [self._member_json(place, member) for place, member in self.ranked()],
            "nights": [night.as_json() for night in self.nights],
            "doubts": [
                {**doubt.as_json(), **(night.source if night else {})}
                for night, doubt in self.doubts()
            ],
            "winner_in_doubt": self.winner_in_doubt,
        }

    def _member_json(self, place: int, member: Member) -> dict[str, object]:
        forms = {game.name: form for game, form in member.forms.items()}
        records = {name: member.against(self._members[name_key(name)]) for name in member.ahead}
        return {
            "place": place,
            "name": member.name,
            "games": member.games,
            "wins": member.wins,
            "rounds_won": member.rounds_won,
            "points": {name: form.points for name, form in forms.items()},
            "win_rate": member.win_rate,
            "rounds": {name: form.rounds for name, form in forms.items()},
            "average": {name: form.average for name, form in forms.items()},
            "best_hand": {name: form.best_json() for name, form in forms.items()},
            "head_to_head": {
                name: dict(zip(("won", "lost", "tied"), record, strict=True))
                for name, record in records.items()
            },
        }

    def table(self) -> list[list[str | float]]:
        """For a spreadsheet. New columns go last, since scripts may count them."""
        games = self.games
        rows: list[list[str | float]] = [
            [
                *("Player", "Place", "Games", "Wins", "Rounds won"),
                *(f"{game.name} points" for game in games),
                "Win rate",
                *(f"{game.name} average" for game in games),
                *(f"{game.name} best hand" for game in games if game.hand_field),
            ]
        ]
        for place, member in self.ranked():
            forms = [member.forms.get(game) for game in games]
            with_hands = [f for f, game in zip(forms, games, strict=True) if game.hand_field]
            rows.append(
                [
                    *(member.name, place, member.games, member.wins, member.rounds_won),
                    *(form.points if form else "" for form in forms),
                    member.win_rate,
                    *(form.average if form else "" for form in forms),
                    *(form.best.points if form and form.best else "" for form in with_hands),
                ]
            )
        return rows


def _fingerprint(report: Report) -> bytes:
    """Return what a game shares with itself under another file's name, or as a sheet."""
    scores = [sorted((name_key(p), n) for p, n in o.scores.items()) for o in report.outcomes]
    moves = [moves_of(entry) for entry in report.entries]
    game = (report.log.game.name, report.log.seed, scores, moves, report.margins("date"))
    return sha256(ascii(game).encode()).digest()


def _is_beyond_chance(report: Report, earlier_games: int) -> bool:
    """Return whether two games would hardly go just like this one. Two short ones may well."""
    if any(map(moves_of, report.entries)):
        return True
    possible = report.log.referee().possible_points()
    return prod(chance_of(each, possible) for each in report.outcomes) * earlier_games < RARE
