"""A whole turn of a followed round, typed as one line: `draw 5d discard 9d`, or `d 5d 9d`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ladder_cli.engine.followed import HandMissing
from ladder_cli.engine.round import Round
from ladder_cli.errors import IllegalError, InputError, LadderError

_MOST_WORDS = 16
# How a table tells a turn, and what a move calls it.
_PLAIN_WORDS = {
    r"^(d|drew|draws)\b": "draw",
    r"^(took|takes)\b": "take",
    r"^t(?=[123] )": "take ",
    r"\b(discarded|discards|dropped|drops|puts? down)\b": "discard",
    r",|\b(and|then)\b": " ",
}


class _Failure(NamedTuple):
    was_understood: bool
    moves_made: int
    fault: LadderError


def read_turn(round: Round, typed: str, seat: str) -> list[str]:
    """Return the one or two moves that a line holds. One that reads as a single move is one."""
    failures = []
    for moves in _ways_to_split(typed, round.turn or "", is_own=round.turn == seat):
        made, fault = _try(round, moves)
        if fault is None:
            return moves
        failures.append(_Failure(isinstance(fault, IllegalError), made, fault))
    # Prefer a reading that was understood but illegal, and then the one that got furthest.
    raise max(failures, key=lambda each: (each.was_understood, each.moves_made)).fault


def _ways_to_split(typed: str, mover: str, *, is_own: bool) -> Iterator[list[str]]:
    """Yield each way to read a line as one move or two, the likeliest first."""
    yield [typed]
    typed = re.sub(rf"(?i)^{re.escape(mover)}:? +(?=[a-z])", "", typed)
    for pattern, plain in _PLAIN_WORDS.items():
        typed = re.sub(pattern, plain, typed, flags=re.IGNORECASE)
    words = typed.split()
    if len(words) > _MOST_WORDS:
        return
    sizes = range(1, len(words) + 1)
    # In `d 5d`, one's own card is the card drawn, and another player's the card put down.
    if is_own:
        sizes = sizes[::-1]
    for size in sizes:
        moves = [" ".join(words[:size]), " ".join(words[size:])]
        yield [move for move in moves if move]


def _try(round: Round, moves: list[str]) -> tuple[int, LadderError | None]:
    """Return how many of the moves can be made, and why the next cannot."""
    trial = round.copy()
    for made, move in enumerate(moves):
        if made and trial.turn != round.turn:
            return 0, InputError(f"{round.turn}'s turn ends with {moves[0]}. Type one turn a line.")
        try:
            trial.play_typed(move)
        except HandMissing:
            break  # which is asked for next
        except LadderError as fault:
            return made, fault
    return len(moves), None
