"""The orders in which a league can be ranked, and whether its doubts could change who leads.

`mends_of` lists what each round of a game may really have been. `how_safe` then takes two steps:

1. The least and the most that each player could have show, in one pass, who is in the running.
   That is usually the leader alone, however many doubts there are.
2. If not, every mend that touches those players is tried, up to a limit.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from itertools import chain, compress, product
from math import prod
from typing import NamedTuple

from ladder_cli.engine.referee import Outcome
from ladder_cli.errors import unknown
from ladder_cli.match import standings
from ladder_cli.match.audit import Report, settle_entry
from ladder_cli.match.log import NO_CHANGE, Code, Doubt, ScoredRound, Swing
from ladder_cli.words import series, slug

_MOST_WAYS = 256  # that come to different figures
_MOST_PAIRS = 4  # of near names, each of which doubles the work
_ANY_POINTS = range(-2000, 2001)  # wider than a round of any game
_NOT_PLAYED = Outcome({}, None)

_Tally = Counter[tuple[str, str]]  # by player, and what a measure counts
_Pair = Sequence[str]


class Measure(Enum):
    """Something that players are compared by."""

    WINS = "games won", "wins"
    WIN_RATE = "share of games won", "wins", "games"
    POINTS = "total points", "points"
    AVERAGE = "average points a round", "points", "rounds"
    ROUNDS = "rounds won", "rounds won"

    def __init__(self, words: str, part: str, over: str = "") -> None:
        self.words = words  # as a sentence names it
        self.part = part  # what it counts
        self.over = over  # what that is shared over, if anything


class Ranking(NamedTuple):
    name: str
    measure: Measure
    tie_breaks: tuple[Measure, ...]

    @property
    def measures(self) -> tuple[Measure, ...]:
        return (self.measure, *self.tie_breaks)

    @property
    def needs_one_game(self) -> bool:
        """Whether it rests on points, whose scale differs from game to game."""
        return self.measure in (Measure.POINTS, Measure.AVERAGE)

    def __str__(self) -> str:
        tie_breaks = series((measure.words for measure in self.tie_breaks), "and then")
        return f"Ranked by {self.measure.words}. Ties go by {tie_breaks}, or else share a place."


RANKINGS = (
    Ranking("wins", Measure.WINS, (Measure.ROUNDS,)),
    Ranking("win-rate", Measure.WIN_RATE, (Measure.WINS, Measure.ROUNDS)),
    Ranking("points", Measure.POINTS, (Measure.WINS, Measure.ROUNDS)),
    Ranking("average", Measure.AVERAGE, (Measure.WINS, Measure.ROUNDS)),
    Ranking("rounds", Measure.ROUNDS, (Measure.WINS,)),
)
BY_WINS = RANKINGS[0]


def find_ranking(typed: str | None) -> Ranking:
    if typed is None:
        return BY_WINS
    for ranking in RANKINGS:
        if ranking.name == slug(typed):
            return ranking
    raise unknown("ranking", typed, [ranking.name for ranking in RANKINGS])


class Lead(Enum):
    SAFE = auto()
    COULD_CHANGE = auto()
    UNSURE = auto()  # it is close, and there are too many mends to try, or some cannot be guessed


class Mends(NamedTuple):
    """What one game may really have been."""

    players: Collection[str]
    rounds: list[list[Outcome]]  # each as it is written, and then as it may have been
    adjustments: Sequence[tuple[str, int]]  # each one's player and points
    has_winner: bool
    is_repeat: bool
    is_open: bool  # some slip cannot be guessed, so `rounds` has only the extremes


def mends_of(report: Report, doubts: Sequence[Doubt], names: Mapping[str, str]) -> Mends:
    """Return what a game may have been, with its players under their `names` in the league."""
    by_round = defaultdict(list)
    for doubt in doubts:
        if doubt.code is not Code.REPEATED_GAME:
            by_round[doubt.round].append(doubt)
    is_all_open = not all(doubt.swings for doubt in by_round[None])
    extremes = None
    rounds = []
    for number, outcome in enumerate(report.outcomes, start=1):
        own = by_round.get(number, [])
        ways = [outcome]
        if is_all_open or any(doubt.code is Code.REPEATED_ROUND for doubt in own):
            ways.append(_NOT_PLAYED)
        slips = [doubt for doubt in own if doubt.code is not Code.REPEATED_ROUND]
        can_be_tried = 1 <= prod(len(doubt.swings) for doubt in slips) <= _MOST_WAYS
        if is_all_open or not can_be_tried:
            if extremes is None:
                possible = list(filter(report.log.referee().possible_points().has, _ANY_POINTS))
                extremes = (possible[0], possible[-1])
            ways += _open_round(outcome, [] if is_all_open else slips, extremes)
        elif slips:
            choices = product(*([None, *doubt.swings] for doubt in slips))
            ways += [_mended(report, number, zip(slips, each, strict=True)) for each in choices]
        rounds.append([_renamed(way, names) for way in ways])
    return Mends(
        players=list(names.values()),
        rounds=rounds,
        adjustments=[(names[a.player], a.points) for a in report.log.adjustments if rounds],
        has_winner=bool(standings.winners(report)),
        is_repeat=any(doubt.code is Code.REPEATED_GAME for doubt in doubts),
        is_open=extremes is not None,
    )


def how_safe(
    leaders: Sequence[str], games: Sequence[Mends], pairs: Sequence[_Pair], ranking: Ranking
) -> Lead:
    """Return what mending `games`, and making `pairs` of names one player's, does to the lead."""
    group_of = _joined(pairs)
    running = _in_the_running(leaders, games, group_of, ranking)
    if len(running) < 2:
        return Lead.SAFE
    # Only the games and the near names that can touch those in the running are tried.
    groups = {group_of.get(player, player) for player in running}
    running.update(player for player, group in group_of.items() if group in groups)
    games = [game for game in games if not running.isdisjoint(game.players)]
    for game in games:
        groups.update(_groups_within(game.players, group_of))
    pairs = [pair for pair in pairs if group_of[pair[0]] in groups]
    if len(pairs) > _MOST_PAIRS:
        return Lead.UNSURE
    try:
        for chosen in product((False, True), repeat=len(pairs)):
            names = _joined(compress(pairs, chosen))
            expected = sorted(names.get(leader, leader) for leader in leaders)
            if any(each != expected for each in _leaders(games, names, running, ranking)):
                return Lead.COULD_CHANGE
    except _TooMany:
        return Lead.UNSURE
    return Lead.SAFE


def _mended(report: Report, number: int, mends: Iterable[tuple[Doubt, Swing | None]]) -> Outcome:
    written = report.outcomes[number - 1]
    scores = dict(written.scores)
    for doubt, swing in mends:
        if swing in NO_CHANGE and [scores.get(player) for player in doubt.players] == [0]:
            del scores[doubt.players[0]]  # who sat out
        for player, change in (swing or {}).items():
            scores[player] = scores.get(player, 0) + change
    entry = report.entries[number - 1]
    if not scores or not isinstance(entry, ScoredRound):
        return Outcome(scores, written.winner)
    entry = entry._replace(scores={**written.scores, **scores})
    return Outcome(scores, settle_entry(entry, report.log, report.log.referee(number)).winner)


def _open_round(
    written: Outcome, doubts: Sequence[Doubt], extremes: Iterable[int]
) -> list[Outcome]:
    """Return a round as won by each player, and with the least and most for those in doubt."""
    scores = written.scores
    doubted = {player for doubt in doubts for player in doubt.players or scores} or set(scores)
    ways = [Outcome(scores, player) for player in scores]
    for points in extremes:
        ways.append(Outcome({p: points if p in doubted else scores[p] for p in scores}, None))
    if sat_out := {player for player in doubted if scores.get(player) == 0}:
        ways.append(Outcome({p: scores[p] for p in scores if p not in sat_out}, None))
    return ways


def _in_the_running(
    leaders: Sequence[str], games: Sequence[Mends], group_of: Mapping[str, str], ranking: Ranking
) -> set[str]:
    """Return everyone whose best is as good as each leader's worst."""
    least: _Tally = Counter()
    most: _Tally = Counter()
    for game in games:
        low, high = _bounds(game, may_merge=bool(_groups_within(game.players, group_of)))
        least.update(low)
        most.update(high)

    # A player may gain or lose all that their near names have. Whoever takes the leader's is them.
    gains: _Tally = Counter()
    losses: _Tally = Counter()
    sharing = group_of.keys() - (leaders if len(leaders) == 1 else ())
    for player, part in most:
        if player in sharing:
            gains[group_of[player], part] += max(most[player, part], 0)
            losses[group_of[player], part] += min(least[player, part], 0)
    for player, part in most:
        if player in group_of:
            if player in sharing:  # the group's sums have their own in them
                most[player, part] = min(most[player, part], 0)
                least[player, part] = max(least[player, part], 0)
            most[player, part] += gains[group_of[player], part]
            least[player, part] += losses[group_of[player], part]

    def limits(player: str, tally: _Tally) -> list[list[Fraction]]:
        """Return each figure, over the fewest games or rounds and over the most."""
        ends = [_figures(player, tally, shared_over, ranking) for shared_over in (least, most)]
        return [sorted(both) for both in zip(*ends, strict=True)]

    staying = [leader for leader in leaders if least[leader, "games"]]
    to_reach = max(([low for low, _ in limits(each, least)] for each in staying), default=[])
    players = {player for player, _ in most}
    return {each for each in players if [high for _, high in limits(each, most)] >= to_reach}


def _bounds(game: Mends, *, may_merge: bool) -> tuple[_Tally, _Tally]:
    """Return the least and the most that a game can add to each figure."""
    low = _adjustments_tally(game, {})
    high = low.copy()
    for ways in game.rounds:
        tallies = [_round_tally(way) for way in ways]
        for key in {key for tally in tallies for key in tally}:
            low[key] += min(tally[key] for tally in tallies)
            high[key] += max(tally[key] for tally in tallies)
    for player in game.players:
        is_there = low[player, "rounds"] > 0
        rivals = [rival for rival in game.players if rival != player]
        can_win = all(
            high[player, "points"] >= low[r, "points"] for r in rivals if low[r, "rounds"]
        )
        must_win = all(low[player, "points"] >= high[r, "points"] for r in rivals)
        low[player, "games"] = is_there
        high[player, "games"] = 1
        low[player, "wins"] = game.has_winner and is_there and must_win and not may_merge
        high[player, "wins"] = game.has_winner and (can_win or may_merge)
    if game.is_repeat:
        for key in high:
            low[key] = min(low[key], 0)
            high[key] = max(high[key], 0)
    return low, high


class _TooMany(Exception):
    """There are more ways to mend the games than can be tried."""


def _leaders(
    games: Sequence[Mends], names: Mapping[str, str], running: Collection[str], ranking: Ranking
) -> Iterator[list[str]]:
    """Yield who leads under each way to mend the games, once some `names` are made one."""
    if any(_groups_within(ways[0].scores, names) for game in games for ways in game.rounds):
        return  # two who share a round are not one player
    parts = {part for measure in ranking.measures for part in (measure.part, measure.over)}
    keys = set(product(running, {"games", *parts}))
    for tally in _sums(_game_tallies(game, names, keys) for game in games):
        players = sorted(player for player in running if tally[player, "games"])
        places = standings.places({p: _figures(p, tally, tally, ranking) for p in players})
        yield [player for player, place in places.items() if place == 1]


def _game_tallies(
    game: Mends, names: Mapping[str, str], keys: Collection[tuple[str, str]]
) -> Iterator[_Tally]:
    """Yield what a game adds to the figures that are in `keys`, under each way to mend it."""
    if game.is_open:
        raise _TooMany
    if game.is_repeat:
        yield Counter()
    rounds = ([_round_tally(_renamed(way, names)) for way in ways] for ways in game.rounds)
    for tally in _sums(chain([[_adjustments_tally(game, names)]], rounds)):
        totals = {player: tally[player, "points"] for player, part in tally if part == "points"}
        for player, place in standings.places(totals).items():
            tally[player, "games"] = 1
            tally[player, "wins"] = game.has_winner and place == 1
        yield Counter({key: number for key, number in tally.items() if key in keys})


def _adjustments_tally(game: Mends, names: Mapping[str, str]) -> _Tally:
    tally: _Tally = Counter()
    for player, points in game.adjustments:
        tally[names.get(player, player), "points"] += points
    return tally


def _sums(choices: Iterable[Iterable[_Tally]]) -> Iterator[_Tally]:
    """Yield the different sums that take one tally from each choice."""
    certain: _Tally = Counter()
    sums: list[_Tally] = [Counter()]
    for choice in choices:
        ways = _different(choice)
        if len(ways) == 1:
            certain.update(ways[0])
        else:
            sums = _different(_sum(so_far, way) for so_far in sums for way in ways)
    return (_sum(certain, each) for each in sums)


def _sum(one: _Tally, other: _Tally) -> _Tally:
    total = one.copy()
    total.update(other)  # + would drop points below 0
    return total


def _different(tallies: Iterable[_Tally]) -> list[_Tally]:
    found = {}
    for tally in tallies:
        found[frozenset(item for item in tally.items() if item[1])] = tally
        if len(found) > _MOST_WAYS:
            raise _TooMany
    return list(found.values())


def _round_tally(outcome: Outcome) -> _Tally:
    tally: _Tally = Counter()
    for player, points in outcome.scores.items():
        tally[player, "points"] = points
        tally[player, "rounds"] = 1
        tally[player, "rounds won"] = player == outcome.winner
    return tally


def _figures(player: str, tally: _Tally, shared_over: _Tally, ranking: Ranking) -> list[Fraction]:
    return [
        Fraction(tally[player, measure.part], shared_over[player, measure.over] or 1)
        for measure in ranking.measures
    ]


def _renamed(outcome: Outcome, names: Mapping[str, str]) -> Outcome:
    scores = {names.get(player, player): points for player, points in outcome.scores.items()}
    return Outcome(scores, outcome.winner and names.get(outcome.winner, outcome.winner))


def _joined(pairs: Iterable[_Pair]) -> dict[str, str]:
    """Return one name for each group of names that the pairs link."""
    links = defaultdict(list)
    for one, other in pairs:
        links[one].append(other)
        links[other].append(one)
    names: dict[str, str] = {}
    for first in links:
        waiting = [first]
        while waiting:
            name = waiting.pop()
            if name not in names:
                names[name] = first
                waiting += links[name]
    return names


def _groups_within(players: Iterable[str], group_of: Mapping[str, str]) -> list[str]:
    """Return the groups that have two or more of their names among the players."""
    groups = Counter(group_of[player] for player in players if player in group_of)
    return [group for group, names in groups.items() if names > 1]
