from ladder_cli.cards.deck import RANK
from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.coach import Bots

from .state import KnockView, Move


def greedy(view: KnockView, legal: list[Move], chance: SeededChoice) -> Move:
    lowest = Move(min(view.hand, key=RANK.__getitem__))
    return lowest if RANK[lowest.card] < 8 and lowest in legal else Move()


BOTS = Bots(greedy)
