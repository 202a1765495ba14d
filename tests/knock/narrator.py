"""Knock in words: the table and its events."""

from ladder_cli.engine.blocks import Block, face, faces
from ladder_cli.engine.narrator import Hands, Narrator

from .state import Event, View

_MOVES = [("swap 5H", "5H", "swap a card"), ("knock", "", "end the round")]


def board(view: View, face_up: Hands) -> list[Block]:
    hands: list[Block] = [[f"{player}: ", *faces(hand)] for player, hand in face_up.items()]
    return [["Trumps: ", face(view.table["trump"])], *hands]


def tell(event: Event) -> str:
    return f"{event.player}: {event.action} {event.card or ''}"


NARRATOR = Narrator(moves=_MOVES, board=board, tell=tell)
