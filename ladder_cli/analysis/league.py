"""Several games added up, for an evening or a season."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256
from itertools import permutations
from math import prod
from typing import NamedTuple, Self

from ladder_cli.analysis.rankings import BY_WINS, Measure, Ranking
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError, option
from ladder_cli.match import standings
from ladder_cli.match.audit import audit
from ladder_cli.match.doubts.check import find_doubts
from ladder_cli.match.doubts.doubt import Code, Doubt
from ladder_cli.match.doubts.kept import is_kept
from ladder_cli.match.doubts.near_names import ask_if_one, name_doubts, near_pairs
from ladder_cli.match.doubts.repeats import RARE, chance_of
from ladder_cli.match.names import name_key
from ladder_cli.match.report import Report
from ladder_cli.match.standings import BestHand
from ladder_cli.storage.logs import Found
from ladder_cli.storage.text import STDIN
from ladder_cli.words import series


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
    unfinished_games: int = 0
    forms: defaultdict[Game, Form] = field(default_factory=lambda: defaultdict(Form))
    # By rival: the games in which this player finished ahead of them, and level with them.
    ahead: Counter[str] = field(default_factory=Counter)
    level: Counter[str] = field(default_factory=Counter)

    @property
    def win_rate(self) -> float:
        return round(self.wins / self.games, 4)

    def figure(self, measure: Measure) -> Fraction:
        points = sum(form.points for form in self.forms.values())
        match measure:
            case Measure.WINS:
                return Fraction(self.wins)
            case Measure.WIN_RATE:
                return Fraction(self.wins, self.games)
            case Measure.POINTS:
                return Fraction(points)
            case Measure.AVERAGE:
                return Fraction(points, sum(form.rounds for form in self.forms.values()))
            case Measure.ROUNDS:
                return Fraction(self.rounds_won)

    def against(self, rival: "Member") -> tuple[int, int, int]:
        """Won, lost and tied."""
        return self.ahead[rival.name], rival.ahead[self.name], self.level[rival.name]


class Meeting(NamedTuple):
    """One log's line in the league."""

    position: int  # among the logs as they were given, from 1
    source: dict[str, object]
    label: str  # the file without its folders, since a page is sent to others
    game: Game
    date: str | None  # as it was typed
    day: str | None  # as 2026-03-06, where the date can be read only one way
    totals: dict[str, int]
    winners: list[str]
    doubts: list[Doubt]
    winner_in_doubt: bool
    is_unfinished: bool

    def as_json(self) -> dict[str, object]:
        known = {"date": self.date, "totals": self.totals, "winners": self.winners}
        return {**self.source, "game": self.game.name, **known, "unfinished": self.is_unfinished}


class _Seen(NamedTuple):
    where: str
    label: str


class League:
    def __init__(self, ranking: Ranking = BY_WINS) -> None:
        self.ranking = ranking
        self.nights: list[Meeting] = []
        self._members: dict[str, Member] = {}
        self._first_seen: dict[bytes, _Seen] = {}
        self._tables: Counter[tuple[str, ...]] = Counter()  # rounds, by who played them
        self._told_apart: set[frozenset[str]] = set()  # near names that a table has kept

    @classmethod
    def of(cls, logs: Iterable[Found]) -> Self:
        """Return the league of those of a file's games that can be scored."""
        league = cls()
        for found in logs:
            with suppress(LadderError):
                league.add(audit(found.log).require_playable(), found)
        return league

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
            member.unfinished_games += report.is_cut_short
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
        first = self._first_like(report, found) if report.outcomes else None
        if first and _is_beyond_chance(report, earlier_games=len(self.nights)):
            place = f", in {first.label}" if first.label else ""
            message = f"It is the same as another game{place}. Was it given twice?"
            doubts.append(Doubt(Code.REPEATED_GAME, message))
        self.nights.append(
            Meeting(
                position=len(self.nights) + 1,
                source=found.as_json(),
                label=_label(found),
                game=game,
                date=report.date,
                day=_day(report.date),
                totals={member.name: report.totals[player] for player, member in members.items()},
                winners=[members[player].name for player in winners],
                doubts=doubts,
                winner_in_doubt=standings.is_winner_in_doubt(report, doubts),
                is_unfinished=report.is_cut_short,
            )
        )
        return first.where if first else None

    def _first_like(self, report: Report, found: Found) -> _Seen | None:
        """Note a game, and return the first that was just like it, if there was one."""
        this = _Seen(found.where, _label(found))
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

    def in_date_order(self) -> list[Meeting]:
        """Return the games that have a score, as they are listed. Undated ones come last."""
        scored = [night for night in self.nights if night.totals]
        return sorted(scored, key=lambda night: (night.day is None, night.day or ""))

    def doubts(self, listed: Sequence[Meeting]) -> list[tuple[Meeting | None, Doubt]]:
        """Return every doubt with its game, which its message names by its place in `listed`."""
        doubts: list[tuple[Meeting | None, Doubt]] = [(None, d) for d in self.name_doubts()]
        for number, night in enumerate(listed, start=1):
            doubts += [(night, doubt._replace(game_number=number)) for doubt in night.doubts]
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

    def check_ranking(self) -> None:
        if self.ranking.needs_one_game and len(self.games) > 1:
            raise InputError(
                f"{option('rank', self.ranking.name)} cannot compare "
                f"{series(game.title for game in self.games)}, whose points are on different "
                "scales. Rank by wins, win-rate or rounds, or give the logs of one game."
            )

    def ranked(self) -> list[tuple[int, Member]]:
        """Return each player with their place. Those who share one are listed by points."""
        measures = (self.ranking.measure, *self.ranking.tie_breaks)
        members = sorted(self._members.items(), key=lambda pair: -pair[1].figure(Measure.POINTS))
        figures = {key: tuple(map(member.figure, measures)) for key, member in members}
        return [(place, self._members[key]) for key, place in standings.places(figures).items()]

    def as_json(self) -> dict[str, object]:
        return {
            "logs": len(self.nights),
            "players": [self._member_json(place, member) for place, member in self.ranked()],
            "nights": [night.as_json() for night in self.nights],
            "doubts": [
                {**doubt.as_json(), **(night.source if night else {})}
                for night, doubt in self.doubts(self.nights)
            ],
            "winner_in_doubt": self.winner_in_doubt,
            "rank": self.ranking.name,
            "ranked_by": str(self.ranking),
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
            "unfinished_games": member.unfinished_games,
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
                "Unfinished games",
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
                    member.unfinished_games,
                ]
            )
        return rows


def _label(found: Found) -> str:
    file = "" if found.source == STDIN else os.path.basename(found.source)
    return ", ".join(filter(None, [file, found.log.label]))


def _day(date: str | None) -> str | None:
    if date is None:
        return None
    from ladder_cli.sheets.values import day_of, is_date, plain_date

    day = day_of(date)
    if not is_date(day):
        return None
    return plain_date(day) or None


def _fingerprint(report: Report) -> bytes:
    """Return what a game shares with itself under another file's name, or as a sheet."""
    scores = [sorted((name_key(p), n) for p, n in o.scores.items()) for o in report.outcomes]
    moves = [entry.moves for entry in report.entries]
    game = (report.log.game.name, report.log.seed, scores, moves, report.dates)
    return sha256(ascii(game).encode()).digest()


def _is_beyond_chance(report: Report, earlier_games: int) -> bool:
    """Return whether two games would hardly go just like this one. Two short ones may well."""
    if any(entry.moves for entry in report.entries):
        return True
    possible = report.log.referee().possible_points()
    return prod(chance_of(each, possible) for each in report.outcomes) * earlier_games < RARE
