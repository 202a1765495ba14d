"""A row that may be no round, and what can be seen of it from where it stands."""

from functools import cached_property

from ladder_cli.sheets import values
from ladder_cli.sheets.arithmetic import WON
from ladder_cli.sheets.guesses.figures import Figures
from ladder_cli.sheets.guesses.walk import TableWalk
from ladder_cli.sheets.sums import agreeing
from ladder_cli.sheets.written import Written

MOST_AT_FOOT = 5  # rows of other figures below a game's rounds


class Suspect:
    """Something with no number or date of its own, among the rounds."""

    def __init__(
        self, walk: TableWalk, written: Written, below: list[Written], *, is_on_top: bool
    ) -> None:
        self.walk = walk
        self.written = written
        self.below = below  # the next few rows
        self.is_on_top = is_on_top
        self.label = written.label
        self.numbers = walk.numbers(written)
        self.points = walk.points(written)
        self.fit = walk.arithmetic.fit(self.points)
        self.rounds_above = len(walk.rounds)

    @cached_property
    def is_at_foot(self) -> bool:
        """Whether only a few rows follow, and none looks like a round."""
        return len(self.below) < MOST_AT_FOOT and not any(map(self._looks_like_round, self.below))

    def _looks_like_round(self, written: Written) -> bool:
        walk = self.walk
        return walk.is_plainly_a_round(written) or walk.arithmetic.fit(walk.points(written)) == WON

    @cached_property
    def agreeing(self) -> list[str]:
        """The players for whom it is a sum of the rounds above."""
        if not self.rounds_above:
            return []
        return agreeing(self.numbers, self.walk.sums.nearest(self.numbers))

    @property
    def figures(self) -> Figures:
        """Its numbers, with any that are not whole."""
        figures = {}
        for name, (row, at) in self.written.cells.items():
            figure = values.decimal_in(row.cell(at))
            if figure is not None and name not in self.walk.layout.totals_beside:
                figures[name] = figure
        return figures

    @property
    def adds_up(self) -> bool:
        """Whether it is a sum of the rounds above for every player."""
        return bool(self.numbers) and len(self.agreeing) == len(self.numbers)

    @property
    def is_set_apart(self) -> bool:
        """Whether the table itself marks it as unlike the rounds."""
        return self.walk.is_numbered or self.walk.has_totals or bool(self.label)

    @property
    def rounds_suit(self) -> bool:
        """Whether the rounds above suit the game, so that not suiting it means something."""
        return self.walk.arithmetic.suits(self.walk.recent_rounds)

    @property
    def is_one_slip_out(self) -> bool:
        return self.walk.arithmetic.is_one_slip_out(self.points)
