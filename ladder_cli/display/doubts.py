"""What is said beside a winner when something is in doubt."""

from collections.abc import Sequence
from typing import NamedTuple

from ladder_cli.engine.blocks import Block, Grid, Line, Span
from ladder_cli.match import standings
from ladder_cli.match.audit import Report
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Doubt
from ladder_cli.words import count, series

MOST_SHOWN = 10
FEW = 3  # for a chat, and between rounds


class Notice(NamedTuple):
    """Doubts, as they are shown together."""

    doubts: Sequence[Doubt]
    at_stake: str  # a sentence on whether they could change the winner

    @property
    def heading(self) -> str:
        """How many doubts there are and what is at stake, or nothing if there are none."""
        if not self.doubts:
            return ""
        return f"{count(len(self.doubts), 'doubt')}. {self.at_stake}"

    def lines(self, most: int = MOST_SHOWN) -> list[str]:
        """Return a line for each doubt. Two or more beyond the first `most` are only counted."""
        left_over = len(self.doubts) - most
        if left_over <= 1:
            return [str(doubt) for doubt in self.doubts]
        shown = [str(doubt) for doubt in self.doubts[:most]]
        return [*shown, f"And {left_over:,} more."]

    def blocks(self, most: int = MOST_SHOWN) -> list[Block]:
        rows: list[list[Line]] = [[Span("?", "bad"), line] for line in self.lines(most)]
        return [Span(self.heading, "bad"), Grid((), rows)] if rows else []


def game_notice(report: Report, doubts: Sequence[Doubt] | None = None) -> Notice:
    """Return a game's doubts, found here unless given, with what they could mean for its winner."""
    if doubts is None:
        doubts = find_doubts(report)
    slips = "The likely slip" if len(doubts) == 1 else "The likely slips"
    if standings.could_slips_change_winner(report, doubts):
        challengers = series(standings.challengers(report, doubts), "or")
        to_whom = f", to {challengers}" if challengers else ""
        return Notice(doubts, f"{slips} could change the winner{to_whom}.")
    if standings.is_winner_in_doubt(report, doubts):
        return Notice(doubts, "With no likely slip to go by, the winner could change.")
    return Notice(doubts, f"{slips} would not change the winner.")
