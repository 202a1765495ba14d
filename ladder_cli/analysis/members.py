"""What one player has done in a league."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ladder_cli.analysis.rankings import PARTS, Measure
from ladder_cli.engine.game import Game
from ladder_cli.match.standings import BestHand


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
