"""Several games added up, for an evening or a season.

A `League` keeps a `Result` for each game and a `Player` for each name, and lets the logs go. It
also has doubts that no single game can raise: a game given twice, or one player under two names.
A `Selection` picks the games that count.
"""

import os
from bisect import insort
from calendar import monthrange
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from itertools import permutations
from math import prod
from typing import NamedTuple, Self

from ladder_cli.analysis.ranking import BY_WINS, Lead, Measure, Mends, Ranking, how_safe, mends_of
from ladder_cli.engine.game import Game
from ladder_cli.errors import (
    IllegalError,
    InputError,
    LadderError,
    errors_at,
    flag_or,
    option,
    quote,
)
from ladder_cli.games import find_game
from ladder_cli.match import standings
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.changes import renamed
from ladder_cli.match.doubts import (
    RARE,
    ask_if_one,
    chance_of,
    find_doubts,
    is_kept,
    name_doubts,
    near_pairs,
)
from ladder_cli.match.log import Code, Doubt
from ladder_cli.match.names import name_key, read_name
from ladder_cli.match.standings import BestHand
from ladder_cli.storage.logs import Found
from ladder_cli.storage.text import STDIN
from ladder_cli.words import from_to, series, some_of

_MOST_GAMES_KEPT = 50  # for a page. Nobody reads more round by round, and each takes memory


class Result(NamedTuple):
    """One game, as a league lists it."""

    position: int  # among the logs as they were given, from 1
    source: dict[str, object]  # its `file` and `log`, as JSON has them
    label: str  # the same for people, without folders, since a page is sent to others
    in_file: str  # such as "game 2 of friday.json"
    game: Game
    date: str | None  # as it was typed
    day: str | None  # as 2026-03-06, where the date can be read only one way
    totals: dict[str, int]
    winners: list[str]
    doubts: list[Doubt]
    is_in_doubt: bool  # which it also is if two of its own names may be one player's
    winner_in_doubt: bool
    is_unfinished: bool

    @property
    def shown_date(self) -> str:
        return self.day or self.date or ""


@dataclass
class Points:
    """A player's points at one kind of game. Each kind has its own scale, so they stay apart."""

    total: int = 0
    rounds: int = 0
    best: BestHand | None = None
    best_position: int = 0  # of the game in which the best hand was laid down

    @property
    def average(self) -> float:
        return round(self.total / (self.rounds or 1), 2)  # a player may have only a handicap


@dataclass
class Player:
    name: str
    games: int = 0
    wins: int = 0
    rounds_won: int = 0
    unfinished_games: int = 0
    points: defaultdict[Game, Points] = field(default_factory=lambda: defaultdict(Points))
    # By rival: in how many games the player finished ahead ("won"), behind ("lost") or "tied".
    against: dict[str, dict[str, int]] = field(default_factory=dict)

    @property
    def win_rate(self) -> float:
        return round(self.wins / self.games, 4)

    def figure(self, measure: Measure) -> Fraction:
        """Return the player's figure for a measure, unrounded so that ties are exact."""
        counts = {
            "games": self.games,
            "wins": self.wins,
            "rounds won": self.rounds_won,
            "points": sum(points.total for points in self.points.values()),
            "rounds": sum(points.rounds for points in self.points.values()),
        }
        return Fraction(counts[measure.part], counts.get(measure.over) or 1)


class Selection:
    """Part of a season: one kind of game, from one day to another. It is false if it takes all."""

    def __init__(self, only: str | None = None, since: object = None, until: object = None) -> None:
        with errors_at(option("only")):
            self.game = None if only is None else find_game(only)
        with errors_at(option("since")):
            self.since = None if since is None else _first_and_last_day(str(since))[0]
        with errors_at(option("until")):
            self.until = None if until is None else _first_and_last_day(str(until))[1]
        if self.since and self.until and self.since > self.until:
            raise InputError(
                f"{option('since', self.since)} is after {option('until', self.until)}."
            )
        self.has_dates = bool(self.since or self.until)
        self.undated: list[dict[str, object]] = []  # the games left out for that, as JSON has them
        self._undated_in_words: list[str] = []
        self._offered = 0
        self._taken = 0

    def __bool__(self) -> bool:
        return bool(self.game) or self.has_dates

    def __str__(self) -> str:
        parts = [f"{self.game.title} only"] if self.game else []
        if self.since and self.until:
            parts.append(from_to(self.since, self.until))
        elif self.has_dates:
            parts.append(f"since {self.since}" if self.since else f"until {self.until}")
        return ", ".join(parts)

    def takes(self, found: Found) -> bool:
        """Return whether a game counts. One that lacks only a clear date goes into `undated`."""
        is_taken = self.game in (None, found.log.game)
        if is_taken and self.has_dates:
            date = audit(found.log).date
            day = _clear_day(date)
            if day is None and found.log.rounds:
                self.undated.append({**found.as_json(), "date": date})
                where = _in_file(found)
                self._undated_in_words.append(f"{where} ({quote(date)})" if date else where)
            is_taken = day is not None and (self.since or day) <= day <= (self.until or day)
        self._offered += 1
        self._taken += is_taken
        return is_taken

    def check_any_taken(self) -> None:
        if self._offered and not self._taken:
            why = f" {self.left_out()}" if self.undated else ""
            raise IllegalError(f"no game fits what was picked: {self}.{why}")

    def left_out(self) -> str:
        return f"Left out, with no clear date: {some_of(self._undated_in_words)}."


class League:
    def __init__(self, ranking: Ranking = BY_WINS, selection: Selection | None = None) -> None:
        self.ranking = ranking
        self.selection = selection or Selection()  # which the games were put through
        self.results: list[Result] = []
        self.players: dict[str, Player] = {}  # by `name_key`
        self.latest: list[tuple[Result, Report]] = []  # see `keep`
        self._mends: list[Mends] = []  # of each game
        self._first_seen: dict[bytes, tuple[str, str]] = {}  # a place and a label, by fingerprint
        self._rounds_by_table: Counter[tuple[str, ...]] = Counter()  # by who played them
        self._told_apart: set[frozenset[str]] = set()  # near names that a log says are two players

    @classmethod
    def evening(cls, logs: Iterable[Found]) -> Self:
        """Return an evening: those of a file's games that can be scored, ranked by wins alone."""
        league = cls(BY_WINS._replace(tie_breaks=()))
        for found in logs:
            with suppress(LadderError):
                league.add(audit(found.log).require_playable(), found)
        return league

    def add(self, report: Report, found: Found) -> str | None:
        """Count a game. Return where the same one stood earlier, if it did."""
        vars(self).pop("name_doubts", None)  # to be worked out afresh
        position = len(self.results) + 1
        winners = standings.winners(report)
        own_doubts = find_doubts(report)
        names = self._count_players(report, winners, own_doubts, position)
        self._rounds_by_table.update(
            tuple(names[name] for name in outcome.scores) for outcome in report.outcomes
        )
        for doubt in name_doubts(report):
            if is_kept(doubt, report):
                self._told_apart.add(frozenset(map(name_key, doubt.players)))

        # Whether two names are one player's is decided over all the games, in `name_doubts`.
        doubts = [doubt for doubt in own_doubts if doubt.code != Code.NEAR_NAMES]
        label = ", ".join(filter(None, [_file_name(found), found.log.label]))
        fingerprint = _fingerprint(report)
        twin_place = None
        if fingerprint in self._first_seen:
            twin_place, twin_label = self._first_seen[fingerprint]
            if _is_beyond_chance(report, earlier_games=len(self.results)):
                where = f", in {twin_label}" if twin_label else ""
                message = f"It is the same as another game{where}. Was it given twice?"
                doubts.append(Doubt(Code.REPEATED_GAME, message))
        elif report.outcomes:
            self._first_seen[fingerprint] = (found.where, label)

        result = Result(
            position=position,
            source=found.as_json(),
            label=label,
            in_file=_in_file(found),
            game=report.log.game,
            date=report.date,
            day=_clear_day(report.date),
            totals={names[name]: report.totals[name] for name in names},
            winners=[names[name] for name in winners],
            doubts=doubts,
            is_in_doubt=bool(doubts or own_doubts),
            winner_in_doubt=standings.is_winner_in_doubt(report, doubts),
            is_unfinished=report.is_cut_short,
        )
        self.results.append(result)
        self._mends.append(mends_of(report, doubts, names))
        return twin_place

    def keep(self, report: Report) -> None:
        """Keep the game just added among the `latest`. One with no clear date counts as oldest."""
        insort(self.latest, (self.results[-1], report), key=lambda game: game[0].day or "")
        del self.latest[:-_MOST_GAMES_KEPT]

    def _count_players(
        self, report: Report, winners: list[str], doubts: list[Doubt], position: int
    ) -> dict[str, str]:
        """Add a game to its players' figures. Return their names here, by their names in it."""
        rounds = Counter(name for outcome in report.outcomes for name in outcome.scores)
        rounds_won = standings.rounds_won(report)
        placed = standings.places_after(report) if rounds else {}
        players = {
            name: self.players.setdefault(name_key(name), Player(name))
            for name in report.log.players
            if name in placed
        }
        for name, player in players.items():
            player.games += 1
            player.unfinished_games += report.is_cut_short
            player.wins += name in winners
            player.rounds_won += rounds_won[name]
            points = player.points[report.log.game]
            points.total += report.totals[name]
            points.rounds += rounds[name]
            best = standings.best_hand(report, doubts, name)
            if best and (points.best is None or best.points > points.best.points):
                points.best = best._replace(player=player.name)
                points.best_position = position
        if winners:
            for (name, player), (rivals_name, rival) in permutations(players.items(), 2):
                lead = report.totals[name] - report.totals[rivals_name]
                record = player.against.setdefault(rival.name, {"won": 0, "lost": 0, "tied": 0})
                record["won"] += lead > 0
                record["lost"] += lead < 0
                record["tied"] += lead == 0
        return {name: player.name for name, player in players.items()}

    def ranked(self) -> list[tuple[int, Player]]:
        """Return each player with their place. Those who share one are listed by points."""
        by_points = sorted(self.players, key=lambda key: -self.players[key].figure(Measure.POINTS))
        figures = {
            key: [self.players[key].figure(measure) for measure in self.ranking.measures]
            for key in by_points
        }
        return [(place, self.players[key]) for key, place in standings.places(figures).items()]

    def check_ranking(self) -> None:
        """Raise if the ranking would compare the points of different kinds of game."""
        if self.ranking.needs_one_game and len(self.games) > 1:
            raise InputError(
                f"{option('rank', self.ranking.name)} cannot compare "
                f"{series(game.title for game in self.games)}, whose points are on different "
                "scales. Rank by wins, win-rate or rounds, or pick one game, as with "
                f"{option('only', self.games[0].name)}."
            )

    @property
    def games(self) -> list[Game]:
        """The kinds of game that have been played."""
        played = {game for player in self.players.values() for game in player.points}
        return sorted(played, key=lambda game: game.name)

    def points_at(self, game: Game) -> dict[str, Points]:
        """Return the points of those who have played a kind of game, by name, most first."""
        players = [player for _, player in self.ranked() if game in player.points]
        players.sort(key=lambda player: -player.points[game].total)
        return {player.name: player.points[game] for player in players}

    def in_date_order(self) -> list[Result]:
        """Return the games that have a score, as they are listed. Undated ones come last."""
        scored = [result for result in self.results if result.totals]
        return sorted(scored, key=lambda result: (result.day is None, result.day or ""))

    @cached_property
    def name_doubts(self) -> list[Doubt]:
        """The pairs of names that may be one player's, with the rarer name first."""
        return [
            Doubt(Code.NEAR_NAMES, ask_if_one(*names), players=names)
            for names in near_pairs(self._rounds_by_table)
            if frozenset(map(name_key, names)) not in self._told_apart
        ]

    def doubts(self, listed: Sequence[Result]) -> list[tuple[Result | None, Doubt]]:
        """Return every doubt with its game, if it has one. Games are numbered as in `listed`."""
        doubts: list[tuple[Result | None, Doubt]] = [(None, each) for each in self.name_doubts]
        for number, result in enumerate(listed, start=1):
            # With games left out, a number in the league is no guide to the file.
            where = f" This is {result.in_file}." if self.selection else ""
            doubts += [
                (result, doubt._replace(game_number=number, message=doubt.message + where))
                for doubt in result.doubts
            ]
        return doubts

    def lead(self) -> Lead:
        """Return whether mending the doubts could change who has first place, or shares it."""
        pairs = [doubt.players for doubt in self.name_doubts]
        if not pairs and not any(result.doubts for result in self.results):
            return Lead.SAFE
        leaders = [player.name for place, player in self.ranked() if place == 1]
        return how_safe(leaders, self._mends, pairs, self.ranking)


class Aliases:
    """The renamings that pairs of an old name and a new one ask for."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        # Both are by the `name_key` of the old name.
        self._new_names: dict[str, str] = {}
        self.unused: dict[str, str] = {}  # each old name that no log has had so far
        with errors_at(flag_or("--alias", "aliases")):
            for old, new in pairs:
                old, new = read_name(old), read_name(new)
                first_given = self._new_names.setdefault(name_key(old), new)
                if name_key(first_given) != name_key(new):
                    raise InputError(f"{old} is given two new names.")
                self.unused[name_key(old)] = old
            self._new_names = {key: self._final_name(old) for key, old in self.unused.items()}

    def _final_name(self, name: str) -> str:
        """Return the end of a chain of names: with Tommy=Tom and Tom=Thomas, Tommy is Thomas."""
        for _ in range(len(self._new_names) + 1):
            new = self._new_names.get(name_key(name), name)
            if new == name:
                return name
            name = new
        raise InputError(f"the new names of {name} go round in a circle.")

    def applied(self, report: Report) -> Report:
        """Return a game with its players under their new names, and note the aliases as used."""
        for player in report.log.players:
            if new := self._new_names.get(name_key(player)):
                self.unused.pop(name_key(player), None)
                with errors_at(flag_or(f"--alias {player}={new}", f"aliases[{player!r}]")):
                    report = renamed(report, player, new)
        return report

    def notes(self) -> list[str]:
        return [
            f"nobody in the league is called {old}, so that alias went unused."
            for old in self.unused.values()
        ]


def league_json(league: League) -> dict[str, object]:
    """Return what `ladder score --combine --json` prints."""
    results = league.results
    selection = league.selection
    nights = [
        {
            **result.source,
            "game": result.game.name,
            "date": result.date,
            "totals": result.totals,
            "winners": result.winners,
            "unfinished": result.is_unfinished,
        }
        for result in results
    ]
    doubts = [
        {**doubt.as_json(), **(result.source if result else {})}
        for result, doubt in league.doubts(results)
    ]
    is_any_winner_in_doubt = any(result.winner_in_doubt for result in results)
    return {
        "logs": len(results),
        "players": [_player_json(place, player) for place, player in league.ranked()],
        "nights": nights,
        "doubts": doubts,
        "winner_in_doubt": is_any_winner_in_doubt or bool(league.name_doubts),
        "leader_in_doubt": league.lead() is not Lead.SAFE,
        "rank": league.ranking.name,
        "ranked_by": str(league.ranking),
        "only": selection.game.name if selection.game else None,
        "since": selection.since,
        "until": selection.until,
        "undated": selection.undated,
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
    table = [header]
    for place, player in league.ranked():
        by_game = [player.points.get(game) for game in games]
        with_hands = [player.points.get(game) for game in games if game.hand_field]
        row: list[str | float] = [player.name, place, player.games, player.wins, player.rounds_won]
        row += [points.total if points else "" for points in by_game]
        row.append(player.win_rate)
        row += [points.average if points else "" for points in by_game]
        row += [points.best.points if points and points.best else "" for points in with_hands]
        row.append(player.unfinished_games)
        table.append(row)
    return table


def _clear_day(date: str | None) -> str | None:
    """Return a date as 2026-03-06, or None unless it names exactly one day."""
    if date is None:
        return None
    from ladder_cli.sheets.dates import day_of, is_date, plain_date

    day = day_of(date)
    if not is_date(day):
        return None
    return plain_date(day) or None


def _first_and_last_day(typed: str) -> tuple[str, str]:
    """Return both ends of a day, a month or a year.

    >>> _first_and_last_day("Feb 2028")
    ('2028-02-01', '2028-02-29')
    """
    typed = typed.strip()
    if day := _clear_day(typed):
        return day, day
    if first := _clear_day(f"{typed}-01") or _clear_day(f"1 {typed}"):
        year, month, _ = first.split("-")
        _, days = monthrange(int(year), int(month))
        return first, f"{year}-{month}-{days}"
    if first := _clear_day(f"{typed}-01-01"):
        return first, f"{first[:4]}-12-31"
    raise InputError(
        f"no one day can be told from {quote(typed)}. Write a day as 2026-10-09 or 9 Oct 2026, "
        "a month as 2026-10, or a year as 2026."
    )


def _file_name(found: Found) -> str:
    return "" if found.source == STDIN else os.path.basename(found.source)


def _in_file(found: Found) -> str:
    """Return where a game is, by the number that `--log` takes."""
    return f"game {found.number} of {_file_name(found) or 'those given'}"


def _fingerprint(report: Report) -> bytes:
    """Return a digest that is the same for one game, whatever file or sheet it is in."""
    scores = []
    for outcome in report.outcomes:
        scores.append(sorted((name_key(name), points) for name, points in outcome.scores.items()))
    moves = [entry.moves for entry in report.entries]
    game = (report.log.game.name, report.log.seed, scores, moves, report.dates)
    return sha256(ascii(game).encode()).digest()


def _is_beyond_chance(report: Report, earlier_games: int) -> bool:
    """Return whether two games would hardly match like this by chance. Two short ones may."""
    if any(entry.moves for entry in report.entries):
        return True
    possible = report.log.referee().possible_points()
    chance = prod(chance_of(outcome, possible) for outcome in report.outcomes)
    return chance * earlier_games < RARE


def _player_json(place: int, player: Player) -> dict[str, object]:
    by_game = {game.name: points for game, points in player.points.items()}
    best_hands: dict[str, object] = dict.fromkeys(by_game)
    for game, points in by_game.items():
        if best := points.best:
            best_hands[game] = {
                "points": best.points,
                "cards": best.cards,
                "night": points.best_position,
                "round": best.round,
            }
    return {
        "place": place,
        "name": player.name,
        "games": player.games,
        "wins": player.wins,
        "rounds_won": player.rounds_won,
        "unfinished_games": player.unfinished_games,
        "points": {game: points.total for game, points in by_game.items()},
        "win_rate": player.win_rate,
        "rounds": {game: points.rounds for game, points in by_game.items()},
        "average": {game: points.average for game, points in by_game.items()},
        "best_hand": best_hands,
        "head_to_head": player.against,
    }
