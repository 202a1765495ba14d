from ladder_cli.engine.blocks import Block, face, faces
from ladder_cli.engine.narrator import Hands, Narrator
from ladder_cli.engine.view import Event

from .state import KnockView


def board(view: KnockView, face_up: Hands) -> list[Block]:
    hands: list[Block] = [[f"{player}: ", *faces(hand)] for player, hand in face_up.items()]
    return [["Trumps: ", face(view.table["trump"])], *hands]


def tell(event: Event) -> str:
    return f"{event.player}: {event.action} {event.card or ''}"


MOVES = [("swap 5H", "5H", "swap a card"), ("knock", "", "end the round")]
NARRATOR = Narrator(MOVES, board, tell)
