"""The one bot that a game must have. The engine supplies `random`."""

from ladder_cli.cards.deck import RANK
from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.coach import Bots

from .state import Move, View


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    lowest = Move(min(view.hand, key=RANK.__getitem__))
    return lowest if RANK[lowest.card] < 8 and lowest in legal else Move()


BOTS = Bots(greedy)
