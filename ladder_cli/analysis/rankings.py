"""The orders in which a league can be ranked."""

from enum import Enum
from typing import NamedTuple

from ladder_cli.errors import unknown
from ladder_cli.words import series, slug


class Measure(Enum):
    """Something that players are compared by. Its value is how a sentence names it."""

    WINS = "games won"
    WIN_RATE = "share of games won"
    POINTS = "total points"
    AVERAGE = "average points a round"
    ROUNDS = "rounds won"


# What each measure counts, and what it shares that over, if anything.
PARTS = {
    Measure.WINS: ("wins", ""),
    Measure.WIN_RATE: ("wins", "games"),
    Measure.POINTS: ("points", ""),
    Measure.AVERAGE: ("points", "rounds"),
    Measure.ROUNDS: ("rounds won", ""),
}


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
        tie_breaks = series((measure.value for measure in self.tie_breaks), "and then")
        return f"Ranked by {self.measure.value}. Ties go by {tie_breaks}, or else share a place."


RANKINGS = (
    Ranking("wins", Measure.WINS, (Measure.ROUNDS,)),
    Ranking("win-rate", Measure.WIN_RATE, (Measure.WINS, Measure.ROUNDS)),
    Ranking("points", Measure.POINTS, (Measure.WINS, Measure.ROUNDS)),
    Ranking("average", Measure.AVERAGE, (Measure.WINS, Measure.ROUNDS)),
    Ranking("rounds", Measure.ROUNDS, (Measure.WINS,)),
)
BY_WINS = RANKINGS[0]
BY_WINS_ALONE = BY_WINS._replace(tie_breaks=())  # for who won most of an evening's games


def find_ranking(typed: str | None) -> Ranking:
    """Return the ranking with this name, or by default the one by wins."""
    if typed is None:
        return BY_WINS
    for ranking in RANKINGS:
        if ranking.name == slug(typed):
            return ranking
    raise unknown("ranking", typed, [ranking.name for ranking in RANKINGS])
