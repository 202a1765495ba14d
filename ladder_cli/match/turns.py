"""A whole turn of a followed round, typed as one line: `draw 5d discard 9d`, or `d 5d 9d`."""

from collections.abc import Iterator

from ladder_cli.engine.followed import HandMissing
from ladder_cli.engine.round import Round
from ladder_cli.errors import IllegalError, InputError, LadderError

_MOST_WORDS = 16


def read_turn(round: Round, typed: str, seat: str) -> list[str]:
    """Return the one or two moves that a line holds. One that reads as a single move is one."""
    faults: list[tuple[int, LadderError]] = []
    for moves in _ways_to_split(typed, is_own=round.turn == seat):
        made, fault = _try(round, moves)
        if fault is None:
            return moves
        faults.append((made, fault))
    # The fault to report is in the reading that got furthest, and then in one that was understood.
    _, fault = max(faults, key=lambda pair: (isinstance(pair[1], IllegalError), pair[0]))
    raise fault


def _ways_to_split(typed: str, *, is_own: bool) -> Iterator[list[str]]:
    yield [typed]
    words = [
        word for word in typed.replace(",", " ").split() if word.lower() not in ("and", "then")
    ]
    if not 1 < len(words) <= _MOST_WORDS:
        return
    if words[0].lower() in ("d", "drew"):
        words[0] = "draw"
    sizes = range(1, len(words) + 1)
    # In `d 5d`, one's own card is the card drawn, and another player's the card put down.
    for size in reversed(sizes) if is_own else sizes:
        moves = [" ".join(words[:size]), " ".join(words[size:])]
        yield list(filter(None, moves))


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
