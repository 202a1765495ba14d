"""The sums that a row of totals may be giving."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ladder_cli.match.log import Scores


class Sums:
    """Each player's sums, kept up round by round over the games of a table."""

    def __init__(self) -> None:
        self.of_all_games: Counter[str] = Counter()
        self.next_game()

    def next_game(self) -> None:
        self.so_far: Counter[str] = Counter()
        self._since_totals: Counter[str] = Counter()
        self._stated: Scores = {}

    def add(self, points: Scores) -> None:
        for sums in (self.so_far, self._since_totals, self.of_all_games):
            for player, each in points.items():
                sums[player] += each

    @property
    def has_rounds_since_totals(self) -> bool:
        return bool(self._since_totals)

    def note_totals(self, stated: Scores) -> None:
        """Take note of a row of totals, from which later ones may carry on."""
        self._stated = {**self.so_far, **stated}
        self._since_totals = Counter()

    def may_give(self, stated: Scores) -> bool:
        """Return whether any figure in a row is a sum of its player's rounds."""
        for sums in self._choices(stated):
            if any(sums.get(player) == total for player, total in stated.items()):
                return True
        return False

    def nearest(self, stated: Scores, *others: Scores) -> Scores:
        """Return the sums that agree best with a row of totals; by preference, those so far."""
        so_far, *rest = self._choices(stated)
        return max([so_far, *others, *rest], key=lambda sums: len(agreeing(stated, sums)))

    def _choices(self, stated: Scores) -> list[Scores]:
        # After one slip, a table carries on from the total that it wrote.
        carried = {p: self._stated.get(p, 0) + self._since_totals[p] for p in stated}
        return [self.so_far, carried, self._since_totals, self.of_all_games]


def agreeing(stated: Scores, sums: Scores) -> list[str]:
    """Return the players whose stated total is their sum."""
    return [player for player, total in stated.items() if total == sums.get(player, 0)]


def add_up(rounds: Iterable[Scores]) -> Scores:
    """Return each player's total."""
    totals: dict[str, int] = {}
    for scores in rounds:
        for player, points in scores.items():
            totals[player] = totals.get(player, 0) + points
    return totals


def among(players: Sequence[str], rounds: Iterable[Scores]) -> Iterator[Scores]:
    """Yield each round with only these players' points."""
    for scores in rounds:
        yield {player: scores[player] for player in players if player in scores}
