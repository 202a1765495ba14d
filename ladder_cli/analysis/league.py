"""Several games added up, for an evening or a season."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import permutations
from typing import Self

from ladder_cli.analysis.leader_doubt import Lead, Mends, how_safe, mends_of
from ladder_cli.analysis.meetings import Meeting, clear_day, label_of
from ladder_cli.analysis.members import Form, Member
from ladder_cli.analysis.rankings import BY_WINS, BY_WINS_ALONE, Measure, Ranking
from ladder_cli.analysis.repeated_games import Sighting, fingerprint, is_beyond_chance, repeat_doubt
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, LadderError, option
from ladder_cli.match import standings
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.doubts import ask_if_one, find_doubts, is_kept, name_doubts, near_pairs
from ladder_cli.match.log import Code, Doubt
from ladder_cli.match.names import name_key
from ladder_cli.storage.logs import Found
from ladder_cli.words import series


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
