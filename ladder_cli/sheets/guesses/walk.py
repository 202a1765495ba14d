"""What is known on the way down a table, against which each of its rows is judged."""

from ladder_cli.match.log import Scores
from ladder_cli.sheets.arithmetic import Arithmetic
from ladder_cli.sheets.dates import is_date
from ladder_cli.sheets.layout import Layout, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.sums import Sums
from ladder_cli.sheets.tally import Tally
from ladder_cli.sheets.told import Told
from ladder_cli.sheets.written import Written

NEARBY_ROUNDS = 20  # are enough to compare a row with


class TableWalk:
    """Keeps up the rounds so far, and what they come to, through each game of a table."""

    def __init__(self, layout: Layout, games: Tally, arithmetic: Arithmetic, told: Told) -> None:
        self.layout = layout
        self.arithmetic = arithmetic
        self.is_numbered = any(each.number is not None for game in games for each in game)
        told_points = told.columns(Role.POINTS)
        # Where the rounds run across, a column that is told to be points is told to be a round.
        self.told_rounds = told_points if layout.shape is Shape.PLAYER_ROWS else []
        # Once told where the points are, it counts any line of which it is unsure.
        self.counts_if_unsure = bool(told_points) and not self.told_rounds
        self.sums = Sums()
        self.last_number: int | None = None
        self.rounds: list[Scores] = []  # of the game so far
        self.has_totals = False  # in the game so far

    def next_game(self) -> None:
        self.sums.next_game()
        self.rounds = []
        self.has_totals = False

    def add_round(self, written: Written) -> None:
        points = self.points(written)
        self.rounds.append(points)
        self.sums.add(points)
        self.last_number = written.number

    def add_totals(self, written: Written) -> None:
        self.sums.note_totals(self.numbers(written))
        self.has_totals = True

    @property
    def recent_rounds(self) -> list[Scores]:
        return self.rounds[-NEARBY_ROUNDS:]

    def numbers(self, written: Written) -> Scores:
        """Return each player's number in a row, as it is written."""
        return self.layout.players_numbers(written.numbers)

    def points(self, written: Written) -> Scores:
        """Return what a row would give each player, were it the next round."""
        numbers = self.numbers(written)
        if not self.layout.is_running:
            return numbers
        return {name: total - self.sums.so_far[name] for name, total in numbers.items()}

    def is_plainly_a_round(self, written: Written) -> bool:
        """Return whether a row is told to be a round, or has a round's number or a date."""
        if written.column in self.told_rounds:
            return True
        if len(self.told_rounds) > 1:
            return False
        if written.number is not None:
            return not written.is_repeat
        if written.label or self.is_numbered or self.layout.shape is Shape.LONG:
            return is_date(written.label)
        return is_date(written.rows[0].cell(self.layout.column(Role.DATE)))
