"""How well a sheet's numbers suit a game."""

from collections.abc import Iterable, Iterator
from functools import cache

from ladder_cli.engine.game import Game
from ladder_cli.engine.rules import SharedRules
from ladder_cli.games import find_game
from ladder_cli.match.log import Scores
from ladder_cli.sheets.columns import SAMPLE, mostly
from ladder_cli.sheets.layout import Layout
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.sheets.roles import Role

# How well a round fits. They are numbers since a table's fit is their average.
WON = 1.0
NOT_WON = 0.5
IMPOSSIBLE = 0.0


class Arithmetic:
    """What a game's rounds can give, before it is known how many played."""

    def __init__(self, game: Game, rules: SharedRules) -> None:
        self.game = game
        self.possible = game.referee(rules, None).possible_points()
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
        if len(points) > 1 and self.possible.has_winner(points):
            return WON
        return NOT_WON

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
        for suspect in played:
            others = {player: points for player, points in played.items() if player != suspect}
            if self.fit(others):
                return True
        return False


def arithmetic_of(layout: Layout, options: SheetOptions) -> Arithmetic:
    """Return the arithmetic of the game that the caller or the table names."""
    titles = (row.cell(layout.column(Role.GAME_NAME)) for row in layout.rows[:SAMPLE])
    first_title = next(filter(None, titles), None)
    game = options.game or find_game(first_title)
    return Arithmetic(game, game.rules(options.rules))


def points_from_totals(running: Iterable[Scores]) -> Iterator[Scores]:
    """Yield each round's points, from the totals after it.

    >>> list(points_from_totals([{"Ann": 160}, {"Ann": 189}]))
    [{'Ann': 160}, {'Ann': 29}]
    """
    before: dict[str, int] = {}
    for totals in running:
        yield {player: total - before.get(player, 0) for player, total in totals.items()}
        before.update(totals)
