"""What a Broken Ladder view says, in the signed numbers that the rules use."""

from ladder_cli.cards import RANK_NAMES
from ladder_cli.engine.round import View
from ladder_cli.games.broken_ladder.hands import SIGNED

# At a physical table the Head and a Starter may be known by their rank alone.
_FACE_UP = {str(card): abs(number) for card, number in SIGNED.items()} | {
    name: rank for rank, name in RANK_NAMES.items()
}


def face_value(card: str) -> int:
    """What the Head or a Starter counts."""
    return _FACE_UP[card]


def gap_of(view: View, player: str | None) -> int:
    return _FACE_UP[view.table["head"]] - _FACE_UP[view.table["starters"][player]]


def hand_of(view: View) -> list[int]:
    return [SIGNED[card] for card in view.hand]
