"""How well a sheet's numbers suit a game, and the sums and figures that people work out of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

from ladder_cli.engine.game import Game
from ladder_cli.match.log import Scores
from ladder_cli.match.standings import places
from ladder_cli.sheets.tables import mostly

# How well a round fits. They are numbers since a table's fit is their average.
WON = 1.0
NOT_WON = 0.5
IMPOSSIBLE = 0.0

SUM = "the sum of the others"
PLACES = "the places"
WINS = "the rounds won"

# What may stand beside a round. Each takes the round's points, lowest first.
FIGURES_OF_A_ROUND: Mapping[str, Callable[[list[int]], int]] = {
    SUM: sum,
    "the best of the others": lambda points: points[-1],
    "the lead of the best": lambda points: points[-1] - points[-2],
    "the spread of the others": lambda points: points[-1] - points[0],
    "the sum of all but the best": lambda points: sum(points[:-1]),
    "the least of the others": lambda points: points[0],
    "the average of the others": lambda points: round(sum(points) / len(points)),
}


class Arithmetic:
    """What a game's rounds can give, before it is known how many played."""

    def __init__(self, game: Game, rules: Mapping[str, object]) -> None:
        self.game = game
        self.possible = game.typed_referee(rules, None).possible_points()
        self.has_zero = self.possible.has(0)
        self._fit = cache(self._fit_of)

    def played(self, scores: Scores) -> Scores:
        """Return the scores without any 0, if in this game that can only mean sitting out."""
        if self.has_zero or all(scores.values()):
            return scores
        return {player: points for player, points in scores.items() if points}

    def fit(self, scores: Scores) -> float:
        """Return WON, NOT_WON or IMPOSSIBLE for one round's points."""
        return self._fit(tuple(self.played(scores).values()))

    def _fit_of(self, points: tuple[int, ...]) -> float:
        if not 0 < len(points) <= self.game.seats[-1] or not self.possible.allows(points):
            return IMPOSSIBLE
        return WON if len(points) > 1 and self.possible.has_winner(points) else NOT_WON

    def suits(self, rounds: Iterable[Scores]) -> bool:
        """Return whether most of the rounds are possible, so that the rest are worth a look."""
        return mostly(map(self.fit, filter(self.played, rounds)))

    def are_won(self, rounds: Iterable[Scores]) -> bool:
        """Return whether most of the rounds have a winner, as a sheet's own points would."""
        return mostly(self.fit(scores) == WON for scores in rounds if self.played(scores))

    def is_one_slip_out(self, scores: Scores) -> bool:
        """Return whether a round is impossible, but only by one player's points."""
        played = self.played(scores)
        if len(played) < 2 or self.fit(played):
            return False
        without_one = (among([p for p in played if p != suspect], played) for suspect in played)
        return any(map(self.fit, without_one))

    def figures_of_a_game(
        self, rounds: Sequence[Scores], players: Iterable[str]
    ) -> Iterator[tuple[str, Mapping[str, float]]]:
        """Yield each figure that may stand below a game, with its value for each player."""
        own = {p: [scores[p] for scores in rounds if p in scores] or [0] for p in players}

        def of_each(work_out: Callable[[list[int]], float]) -> Mapping[str, float]:
            return {player: work_out(points) for player, points in own.items()}

        best_first = sorted(set(of_each(sum).values()), reverse=True)
        yield PLACES, places(of_each(sum))
        yield PLACES, of_each(lambda points: best_first.index(sum(points)) + 1)  # with no gaps
        yield PLACES, places(of_each(lambda points: -sum(points)))  # if the lowest wins
        yield "how far behind", of_each(lambda points: best_first[0] - sum(points))
        yield WINS, of_each(lambda points: sum(each in self.possible.winner for each in points))
        yield "the rounds played", of_each(len)
        yield "the best rounds", of_each(max)
        yield "the worst rounds", of_each(min)
        yield "the averages", of_each(lambda points: sum(points) / len(points))


class Sums:
    """The sums that a row of totals may be giving, kept up round by round over a table's games."""

    def __init__(self) -> None:
        self._of_all_games: Counter[str] = Counter()
        self.next_game()

    def next_game(self) -> None:
        self.so_far: Counter[str] = Counter()
        self.since_totals: Counter[str] = Counter()
        self._stated: Scores = {}

    def add(self, points: Scores) -> None:
        for sums in (self.so_far, self.since_totals, self._of_all_games):
            sums.update(points)

    def note_totals(self, stated: Scores) -> None:
        """Take note of a row of totals, from which later ones may carry on."""
        self._stated = {**self.so_far, **stated}
        self.since_totals = Counter()

    def nearest(self, stated: Scores, *others: Scores) -> Scores:
        """Return the sums that agree best with a row of totals; by preference, those so far."""
        # After one slip, a table carries on from the total that it wrote.
        carried = {p: self._stated.get(p, 0) + self.since_totals[p] for p in stated}
        choices = [self.so_far, *others, carried, self.since_totals, self._of_all_games]
        return max(choices, key=lambda sums: len(agreeing(stated, sums)))


def agreeing(stated: Scores, sums: Scores) -> list[str]:
    """Return the players whose stated total is their sum."""
    return [player for player, total in stated.items() if total == sums.get(player, 0)]


def add_up(rounds: Iterable[Scores]) -> Scores:
    totals: Counter[str] = Counter()
    for scores in rounds:
        totals.update(scores)
    return dict(totals)


def among(players: Iterable[str], scores: Scores) -> Scores:
    return {player: scores[player] for player in players if player in scores}


def points_from_totals(running: Iterable[Scores]) -> Iterator[Scores]:
    """Yield each round's points, from the totals after it.

    >>> list(points_from_totals([{"Ann": 160}, {"Ann": 189}]))
    [{'Ann': 160}, {'Ann': 29}]
    """
    before: dict[str, int] = {}
    for totals in running:
        yield {player: total - before.get(player, 0) for player, total in totals.items()}
        before.update(totals)
