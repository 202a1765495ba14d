"""Checks the totals that a sheet states against its rounds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ladder_cli.match.log import Scores
from ladder_cli.sheets.sums import Sums, add_up


class WrongTotal(NamedTuple):
    where: str
    player: str
    message: str


class StatedTotals(NamedTuple):
    """A row of totals."""

    where: str
    totals: Scores
    rounds_above: int


def wrong_totals(
    rounds: Sequence[Scores], stated: Sequence[StatedTotals], sums: Sums, next_game: Scores
) -> Iterator[WrongTotal]:
    """Yield each figure in a game's rows of totals that is no sum of its rounds.

    `sums` goes on from the games before. A row below them all may be on top of the `next_game`.
    """
    whole_game = add_up(rounds)
    sums.next_game()
    added = 0
    for where, totals, rounds_above in stated:
        for scores in rounds[added:rounds_above]:
            sums.add(scores)
        added = rounds_above
        if rounds_above:
            meant = sums.nearest(totals, whole_game, next_game)
            sums.note_totals(totals)
        else:  # it stands on top
            meant = whole_game
        for player, total in totals.items():
            true = meant.get(player, 0)
            if total != true:
                message = f"{player} has {total}, but the rounds add up to {true}."
                yield WrongTotal(where, player, message)
    for scores in rounds[added:]:
        sums.add(scores)


class TotalsBeside:
    """Checks the totals so far that a sheet keeps beside its points."""

    def __init__(self) -> None:
        self._stated: dict[str, int] = {}
        self._carried: Mapping[str, int] = {}
        self._added: dict[str, int] = {}

    def next_game(self) -> None:
        """Begin a game. Its totals may start again, or go on from the last game's."""
        self._carried = self._stated
        self._stated = {}
        self._added = {}

    def check(self, player: str, points: int, stated: int | None) -> str | None:
        """Add a round's points, and return what is wrong with the total beside them, if any."""
        expected = self._stated.get(player, 0) + points
        carried = None
        if player not in self._stated:  # their first round of this game
            carried = self._carried.get(player, 0) + points
        self._added[player] = self._added.get(player, 0) + points
        self._stated[player] = expected if stated is None else stated
        if stated in (None, expected, carried, self._added[player]):
            return None
        return f"the total of {player} is {stated}, but the points give {expected}."
