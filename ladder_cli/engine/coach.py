"""How a game's bots judge moves, from a view alone.

A `Coach` is one evaluation, shared by the expert, hints and reviews. `Stakes` tells it what the end
of a round does to the chance of winning the game. Only exactly rounded float operations are used,
so that every machine picks the same move.
"""

from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from typing import Generic, NamedTuple

from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.fields import DetailsT, MoveT, RulesT, TableT
from ladder_cli.engine.rules import SharedRules
from ladder_cli.engine.view import View

_POINT_WORTH = 0.08  # what a point counts for beside the game, to guide play once that is settled
_GAME_WORTH = 1.6  # what the game counts for, in the swing between winning and losing a round
_NEAR_END = 3  # with more rounds to come than this, a point is worth the same whoever leads

_GameBot = Callable[[View[RulesT, TableT, DetailsT], list[MoveT], SeededChoice], MoveT]


class Outs(NamedTuple):
    """The unseen cards that would do something for a hand, and how many are unseen in all."""

    goal: str
    cards: dict[str, int]
    unseen: int


class Coach(NamedTuple, Generic[RulesT, TableT, DetailsT, MoveT]):
    unit: str  # what a value counts
    slip: float  # a move that costs this much is worth a remark
    values: Callable[[View[RulesT, TableT, DetailsT], list[MoveT]], list[float]]
    # What a move does, in words that can follow "which".
    reason: Callable[[View[RulesT, TableT, DetailsT], MoveT], str]
    outs: Callable[[View[RulesT, TableT, DetailsT]], Outs | None] | None = None
    step: float = 1.0  # a finer cost than this would be false precision
    # Words for costs up to each limit, where the unit would mean nothing to a player.
    grades: Sequence[tuple[float, str]] = ()

    def cost_text(self, cost: float) -> str:
        if self.grades:
            return next(words for limit, words in self.grades if cost < limit)
        steps = round(cost / self.step)
        return f"{steps * self.step:g}" if steps > 0 else "little"

    def cost_in_words(self, cost: float) -> str:
        text = self.cost_text(cost)
        return f"about {text} {self.unit}" if text[0].isdigit() else text

    def ranked(
        self, view: View[RulesT, TableT, DetailsT], legal: list[MoveT]
    ) -> list[tuple[MoveT, float]]:
        """Return the moves with their values, best first. Rounding keeps float noise out."""
        values = [round(value, 6) for value in self.values(view, legal)]
        return sorted(zip(legal, values, strict=True), key=lambda pair: -pair[1])


class Bots(NamedTuple, Generic[RulesT, TableT, DetailsT, MoveT]):
    """A game's `bots` module has one, as `BOTS`."""

    greedy: _GameBot[RulesT, TableT, DetailsT, MoveT]
    # Without one, `random` makes any legal move.
    random: _GameBot[RulesT, TableT, DetailsT, MoveT] | None = None
    coach: Coach[RulesT, TableT, DetailsT, MoveT] | None = None


class Estimate(NamedTuple):
    """Points that are not yet known."""

    mean: int
    spread: float


class UsualPoints(NamedTuple):
    """What a game's rounds usually give."""

    winner: Estimate
    loser: Estimate
    most: int  # that a winner can score


class Stakes:
    """One player's place in the standings."""

    def __init__(
        self,
        player: str,
        totals: Mapping[str, int],
        number: int,
        rules: SharedRules,
        usual: UsualPoints,
    ) -> None:
        self.own = totals[player]
        self.usual = usual
        self.target = rules["target"]
        self.rivals = {name: total for name, total in totals.items() if name != player}
        self._rounds = rules["rounds"] - number if rules["rounds"] else None
        self._gain = usual.winner.mean - usual.loser.mean
        # The first round is played for points: it has no standings, and may be the only one.
        ahead = self._rounds_left(max(totals.values()) + usual.winner.mean)
        self._matter = number > 1 and ahead is not None and ahead <= _NEAR_END

    def won(self, points: int, usual_worth: float) -> float:
        """Return what it is worth to win this round with these points, on their own scale."""
        if not self._matter:
            return usual_worth
        # Points must not tempt anyone to throw the game away.
        kept = 0.0 if self.falls_short(points) else _POINT_WORTH * (usual_worth + 2 * self._gain)
        return _GAME_WORTH * 2 * self._gain * self._chance(points, None) + kept

    def lost(self, points: int, usual_worth: float) -> float:
        """Return what it is worth to lose this round with these points."""
        if not self._matter:
            return usual_worth
        chance = 0.0
        for winner in self.rivals:
            chance += self._chance(points, winner) / len(self.rivals)
        return _GAME_WORTH * 2 * self._gain * chance + _POINT_WORTH * (usual_worth + 2 * self._gain)

    @property
    def need(self) -> int:
        """What a lay-down must score to take the lead, if the others score as losers usually do."""
        return max(self.rivals.values()) + self.usual.loser.mean - self.own + 1

    def falls_short(self, points: int) -> bool:
        """Return whether this lay-down would lose a game that a higher one would win."""
        return self._matter and points < self.need <= self.usual.most and self._ends_game(points)

    def remark(self, points: int) -> str:
        """Return words to add on a lay-down that would end the game, or else none."""
        if not (self._matter and self._ends_game(points)):
            return ""
        if points >= self.need:
            return ", and should win the game"
        leader = max(self.rivals, key=self.rivals.__getitem__)
        short_by = self.need - points - 1
        verdict = f"loses the game by {short_by}" if short_by else "only ties the game"
        guess = f"if {leader} scores the usual {self.usual.loser.mean}"
        return f", but {verdict} {guess} ({self.need} are needed)"

    def _ends_game(self, points: int) -> bool:
        return self._rounds_left(max(self.own + points, self.own + self.need - 1)) == 0

    def _rounds_left(self, highest: int) -> float | None:
        """Return about how many rounds follow this one, once the highest total is `highest`."""
        left = [] if self._rounds is None else [float(max(0, self._rounds))]
        if self.target:
            pace = max(1.0, self.usual.loser.mean + self._gain / (len(self.rivals) + 1))
            to_go = self.target - highest
            left.append(max(1, to_go / pace) if to_go > 0 else 0)
        return min(left, default=None)

    def _chance(self, points: int, winner: str | None) -> float:
        """Return the chance of winning the game. `winner` is the rival who wins this round."""
        scores = {p: self.usual.winner if p == winner else self.usual.loser for p in self.rivals}
        totals = {p: total + scores[p].mean for p, total in self.rivals.items()}
        left = self._rounds_left(max(self.own + points, *totals.values())) or 0
        # Each round to come moves a lead by the winner's gain, if either of the two wins it.
        unsettled = left * self._gain * self._gain * 2 / (len(totals) + 1)
        chance = 1.0
        for rival, total in totals.items():
            spread = sqrt(unsettled + scores[rival].spread * scores[rival].spread)
            chance *= _below((self.own + points - total) / spread)
        return chance


def _below(spreads: float) -> float:
    """Return about the share of a normal distribution that lies below so many spreads.

    It is a logistic curve, whose power is made by squaring.
    """
    odds = 1 + min(abs(spreads), 20) * 1.75 / 32
    for _ in range(5):
        odds *= odds
    return (odds if spreads > 0 else 1) / (1 + odds)
