"""What is said beside a winner when something is in doubt."""

from collections.abc import Sequence

from ladder_cli.engine.blocks import Block, Grid, Line, Span
from ladder_cli.match import standings
from ladder_cli.match.doubts.check import find_doubts
from ladder_cli.match.doubts.doubt import Doubt
from ladder_cli.match.report import Report
from ladder_cli.words import count, series

MOST_SHOWN = 10
FEW = 3  # for a chat, and between rounds


def doubt_lines(report: Report, most: int = MOST_SHOWN) -> list[str]:
    """Return a heading that says what is at stake, and then the doubts; or nothing."""
    doubts = find_doubts(report)
    return headed(list(map(str, doubts)), _at_stake(report, doubts), most) if doubts else []


def headed(doubts: Sequence[str], at_stake: str, most: int) -> list[str]:
    shown = list(doubts)
    if len(doubts) > most + 1:
        shown[most:] = [f"And {len(doubts) - most:,} more."]
    return [f"{count(len(doubts), 'doubt')}. {at_stake}", *shown]


def _at_stake(report: Report, doubts: Sequence[Doubt]) -> str:
    slips = "The likely slip" if len(doubts) == 1 else "The likely slips"
    if challengers := standings.challengers(report, doubts):
        return f"{slips} could change the winner, to {series(challengers, 'or')}."
    if standings.is_winner_in_doubt(report, doubts):
        return "With no likely slip to go by, the winner could change."
    return f"{slips} would not change the winner."


def doubt_blocks(lines: Sequence[str]) -> list[Block]:
    if not lines:
        return []
    heading, *doubts = lines
    rows: list[list[Line]] = [[Span("?", "bad"), doubt] for doubt in doubts]
    return [Span(heading, "bad"), Grid((), rows)]
