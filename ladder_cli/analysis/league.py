"""Several games added up, for an evening or a season."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from itertools import permutations
from math import prod
from typing import NamedTuple, Self

from ladder_cli.analysis.ranking import (
    BY_WINS,
    BY_WINS_ALONE,
    PARTS,
    Lead,
    Measure,
    Mends,
    Ranking,
    how_safe,
    mends_of,
)
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError, errors_at, option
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
from ladder_cli.words import series, split_pair

# One game as a league lists it.


class Meeting(NamedTuple):
    position: int  # among the logs as they were given, from 1
    source: dict[str, object]  # its `file` and `log`, as JSON has them
    label: str
    game: Game
    date: str | None  # as it was typed
    day: str | None  # as 2026-03-06, where the date can be read only one way
    totals: dict[str, int]
    winners: list[str]
    doubts: list[Doubt]
    winner_in_doubt: bool
    is_unfinished: bool


def label_of(found: Found) -> str:
    """Return where a game came from. Folders are left out, since a page is sent to others."""
    file = "" if found.source == STDIN else os.path.basename(found.source)
    return ", ".join(part for part in (file, found.log.label) if part)


def clear_day(date: str | None) -> str | None:
    """Return a date as 2026-03-06, or None unless it names exactly one day."""
    if date is None:
        return None
    from ladder_cli.sheets.dates import day_of, is_date, plain_date

    day = day_of(date)
    if not is_date(day):
        return None
    return plain_date(day) or None


# What one player has done in a league.


@dataclass
class Form:
    """A player's points at one kind of game. Each kind has its own scale, so they stay apart."""

    points: int = 0
    rounds: int = 0
    best: BestHand | None = None
    best_position: int = 0  # of the meeting in which the best hand was laid down

    @property
    def average(self) -> float:
        return round(self.points / self.rounds, 2)

    def keep_if_best(self, hand: BestHand, position: int) -> None:
        if self.best is None or hand.points > self.best.points:
            self.best = hand
            self.best_position = position


class HeadToHead(NamedTuple):
    """In how many games a player finished ahead of a rival, behind them, and level with them."""

    won: int
    lost: int
    tied: int


@dataclass
class Member:
    name: str
    games: int = 0
    wins: int = 0
    rounds_won: int = 0
    unfinished_games: int = 0
    forms: defaultdict[Game, Form] = field(default_factory=lambda: defaultdict(Form))
    # Games, by the name of the rival. Every rival met has a count, even if it is 0.
    ahead: Counter[str] = field(default_factory=Counter)
    level: Counter[str] = field(default_factory=Counter)

    @property
    def win_rate(self) -> float:
        return round(self.wins / self.games, 4)

    def figure(self, measure: Measure) -> Fraction:
        """Return the player's figure for a measure, unrounded so that ties are exact."""
        counts = {
            "games": self.games,
            "wins": self.wins,
            "rounds won": self.rounds_won,
            "points": sum(form.points for form in self.forms.values()),
            "rounds": sum(form.rounds for form in self.forms.values()),
        }
        part, over = PARTS[measure]
        return Fraction(counts[part], counts.get(over, 1))

    def meet(self, rival: "Member", lead: int) -> None:
        """Count a game that this player finished `lead` points ahead of a rival."""
        self.ahead[rival.name] += lead > 0
        self.level[rival.name] += lead == 0

    def against(self, rival: "Member") -> HeadToHead:
        return HeadToHead(self.ahead[rival.name], rival.ahead[self.name], self.level[rival.name])


# Notices a game that is given to a league twice.


class Sighting(NamedTuple):
    """Where a game was found."""

    where: str  # in full, for a note
    label: str  # without folders, for a doubt


def fingerprint(report: Report) -> bytes:
    """Return a digest that is the same for one game, whatever file or sheet it is in."""
    scores = []
    for outcome in report.outcomes:
        scores.append(sorted((name_key(name), points) for name, points in outcome.scores.items()))
    moves = [entry.moves for entry in report.entries]
    game = (report.log.game.name, report.log.seed, scores, moves, report.dates)
    return sha256(ascii(game).encode()).digest()


def is_beyond_chance(report: Report, earlier_games: int) -> bool:
    """Return whether two games would hardly match like this by chance. Two short ones may."""
    if any(entry.moves for entry in report.entries):
        return True
    possible = report.log.referee().possible_points()
    chance = prod(chance_of(outcome, possible) for outcome in report.outcomes)
    return chance * earlier_games < RARE


def repeat_doubt(first: Sighting) -> Doubt:
    place = f", in {first.label}" if first.label else ""
    return Doubt(Code.REPEATED_GAME, f"It is the same as another game{place}. Was it given twice?")


# Several names for one player, across a league's logs.


class Aliases:
    """The renamings that OLD=NEW pairs ask for."""

    def __init__(self, pairs: Sequence[str]) -> None:
        # Both are by the `name_key` of the old name.
        self._new_names: dict[str, str] = {}
        self.unused: dict[str, str] = {}  # each old name that no log has had so far
        with errors_at(option("alias")):
            for pair in pairs:
                self._add(pair)
            self._new_names = {key: self._final_name(old) for key, old in self.unused.items()}

    def _add(self, pair: str) -> None:
        old, new = map(read_name, split_pair(pair, "OLD=NEW, such as Tommy=Tom"))
        first_given = self._new_names.setdefault(name_key(old), new)
        if name_key(first_given) != name_key(new):
            raise InputError(f"{old} is given two new names.")
        self.unused[name_key(old)] = old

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
                with errors_at(option("alias", f"{player}={new}")):
                    report = renamed(report, player, new)
        return report


class League:
    def __init__(self, ranking: Ranking = BY_WINS) -> None:
        self.ranking = ranking
        self.meetings: list[Meeting] = []
        self._members: dict[str, Member] = {}  # by `name_key`
        self._mends: list[Mends] = []  # of each meeting
        self._first_seen: dict[bytes, Sighting] = {}  # by fingerprint
        self._rounds_by_table: Counter[tuple[str, ...]] = Counter()  # by who played them
        self._told_apart: set[frozenset[str]] = set()  # near names that a log says are two players

    @classmethod
    def of(cls, logs: Iterable[Found]) -> Self:
        """Return an evening: those of a file's games that can be scored, ranked by wins alone."""
        league = cls(BY_WINS_ALONE)
        for found in logs:
            with suppress(LadderError):
                league.add(audit(found.log).require_playable(), found)
        return league

    def add(self, report: Report, found: Found) -> str | None:
        """Count a game. Return where the same one stood earlier, if it did."""
        vars(self).pop("name_doubts", None)  # to be worked out afresh
        position = len(self.meetings) + 1
        winners = standings.winners(report)
        members = self._enrol(report)
        _count_results(members, report, winners, position)
        for outcome in report.outcomes:
            table = tuple(members[player].name for player in outcome.scores)
            self._rounds_by_table[table] += 1
        self._note_names_told_apart(report)

        # Whether two names are one player's is decided over all the games, in `name_doubts`.
        doubts = [doubt for doubt in find_doubts(report) if doubt.code != Code.NEAR_NAMES]
        twin = self._earlier_twin(report, found)
        if twin and is_beyond_chance(report, earlier_games=len(self.meetings)):
            doubts.append(repeat_doubt(twin))

        meeting = Meeting(
            position=position,
            source=found.as_json(),
            label=label_of(found),
            game=report.log.game,
            date=report.date,
            day=clear_day(report.date),
            totals={member.name: report.totals[player] for player, member in members.items()},
            winners=[members[player].name for player in winners],
            doubts=doubts,
            winner_in_doubt=standings.is_winner_in_doubt(report, doubts),
            is_unfinished=report.is_cut_short,
        )
        self.meetings.append(meeting)
        names = {player: member.name for player, member in members.items()}
        self._mends.append(mends_of(report, doubts, names))
        return twin.where if twin else None

    def _enrol(self, report: Report) -> dict[str, Member]:
        """Return the members who played a round of a game, by their names in it. Add new ones."""
        members = {}
        for player in report.log.players:
            if any(player in outcome.scores for outcome in report.outcomes):
                members[player] = self._members.setdefault(name_key(player), Member(player))
        return members

    def _earlier_twin(self, report: Report, found: Found) -> Sighting | None:
        """Return where a game just like this was first seen. If none was, remember this one."""
        if not report.outcomes:
            return None
        key = fingerprint(report)
        if key in self._first_seen:
            return self._first_seen[key]
        self._first_seen[key] = Sighting(found.where, label_of(found))
        return None

    def _note_names_told_apart(self, report: Report) -> None:
        for doubt in name_doubts(report):
            if is_kept(doubt, report):
                self._told_apart.add(frozenset(map(name_key, doubt.players)))

    @cached_property
    def name_doubts(self) -> list[Doubt]:
        """The pairs of names that may be one player's, with the rarer name first."""
        return [
            Doubt(Code.NEAR_NAMES, ask_if_one(*names), players=names)
            for names in near_pairs(self._rounds_by_table)
            if frozenset(map(name_key, names)) not in self._told_apart
        ]

    def in_date_order(self) -> list[Meeting]:
        """Return the games that have a score, as they are listed. Undated ones come last."""
        scored = [meeting for meeting in self.meetings if meeting.totals]
        return sorted(scored, key=lambda meeting: (meeting.day is None, meeting.day or ""))

    def doubts(self, listed: Sequence[Meeting]) -> list[tuple[Meeting | None, Doubt]]:
        """Return every doubt with its game, if it has one. Games are numbered as in `listed`."""
        doubts: list[tuple[Meeting | None, Doubt]] = [(None, each) for each in self.name_doubts]
        for number, meeting in enumerate(listed, start=1):
            doubts += [(meeting, doubt._replace(game_number=number)) for doubt in meeting.doubts]
        return doubts

    @property
    def winner_in_doubt(self) -> bool:
        return any(meeting.winner_in_doubt for meeting in self.meetings) or bool(self.name_doubts)

    def lead(self) -> Lead:
        """Return whether mending the doubts could change who has first place, or shares it."""
        pairs = [doubt.players for doubt in self.name_doubts]
        if not pairs and not any(meeting.doubts for meeting in self.meetings):
            return Lead.SAFE
        leaders = [member.name for place, member in self.ranked() if place == 1]
        return how_safe(leaders, self._mends, pairs, self.ranking)

    @property
    def games(self) -> list[Game]:
        """The kinds of game that have been played."""
        played = {game for member in self._members.values() for game in member.forms}
        return sorted(played, key=lambda game: game.name)

    def forms(self, game: Game) -> dict[str, Form]:
        """Return the form of each player of one kind of game, by name, most points first."""
        players = [member for _, member in self.ranked() if game in member.forms]
        players.sort(key=lambda member: -member.forms[game].points)
        return {member.name: member.forms[game] for member in players}

    def rivals_of(self, member: Member) -> list[Member]:
        """Return everyone whom a player has met in a game that had a winner."""
        return [self._members[name_key(name)] for name in member.ahead]

    def check_ranking(self) -> None:
        """Raise if the ranking would compare the points of different kinds of game."""
        if self.ranking.needs_one_game and len(self.games) > 1:
            raise InputError(
                f"{option('rank', self.ranking.name)} cannot compare "
                f"{series(game.title for game in self.games)}, whose points are on different "
                "scales. Rank by wins, win-rate or rounds, or give the logs of one game."
            )

    def ranked(self) -> list[tuple[int, Member]]:
        """Return each player with their place. Those who share one are listed by points."""
        measures = self.ranking.measures
        by_points = sorted(
            self._members, key=lambda key: -self._members[key].figure(Measure.POINTS)
        )
        figures = {}
        for key in by_points:
            figures[key] = [self._members[key].figure(measure) for measure in measures]
        places = standings.places(figures)
        return [(place, self._members[key]) for key, place in places.items()]


def _count_results(
    members: Mapping[str, Member], report: Report, winners: Sequence[str], position: int
) -> None:
    """Add a game to the figures of those who played it. `members` is by their names in it."""
    rounds_played = Counter(player for outcome in report.outcomes for player in outcome.scores)
    rounds_won = standings.rounds_won(report)
    for player, member in members.items():
        member.games += 1
        member.unfinished_games += report.is_cut_short
        member.wins += player in winners
        member.rounds_won += rounds_won[player]
        form = member.forms[report.log.game]
        form.points += report.totals[player]
        form.rounds += rounds_played[player]
        if best := standings.best_hand(report, player):
            form.keep_if_best(best._replace(player=member.name), position)
    if winners:
        for player, rival in permutations(members, 2):
            members[player].meet(members[rival], report.totals[player] - report.totals[rival])


# A league as JSON, and as a table for a spreadsheet.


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
