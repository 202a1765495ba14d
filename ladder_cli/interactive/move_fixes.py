"""`fix` in a followed round: corrects a move or the deal, and plays the later moves again."""

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.engine.blocks import Columns, Line, faint
from ladder_cli.engine.followed import HandMissing
from ladder_cli.engine.round import Round
from ladder_cli.errors import InputError, LadderError
from ladder_cli.interactive.jumps import Lost, Quit, Undo
from ladder_cli.interactive.noted_deal import ask_deal_again
from ladder_cli.interactive.open_night import OpenNight
from ladder_cli.interactive.prompt import UNDO, ask, explain
from ladder_cli.match.log import DealtRound, Night
from ladder_cli.match.turns import read_turn
from ladder_cli.words import count, read_whole

_LEAVE_OUT = ("delete", "none")


def fixed_round(open_night: OpenNight, entry: DealtRound, seat: str, typed: str) -> DealtRound:
    """Return the last round after `fix 3 draw 6d`, asking for whatever of that is left out."""
    typed = typed.strip().removeprefix("move ")
    if not typed:
        lines = _numbered_moves(open_night.log, entry) or ["No move has been made."]
        print_blocks([Columns(lines)])
        typed = _answer("Fix which move? (its number, or deal)")
    which, _, new = typed.partition(" ")
    if which.casefold() == "deal":
        entry = entry._replace(deal=ask_deal_again(open_night, seat))
        return _played_again(open_night.log, entry, seat, None, "")
    number = read_whole(which)
    if not 1 <= number <= len(entry.moves):
        raise InputError(
            f"there is no move {number}; this round has {count(len(entry.moves), 'move')}. "
            f"For an earlier round, type it like this: fix round {number} Bo 34."
        )
    return _played_again(open_night.log, entry, seat, number, new.strip())


def _played_again(
    log: Night, entry: DealtRound, seat: str, number: int | None, new: str
) -> DealtRound:
    """Play a round from its deal with one move changed, and ask about any that no longer fits."""
    round = _dealt(log, entry)
    for at, old in enumerate(entry.moves, start=1):
        if round.turn is None:
            raise InputError(f"the round would then end before move {at}, so nothing was changed.")
        if at == number and new:
            _play_typed(round, new, seat)
        elif at == number:
            _ask_in_place(round, f"Move {at} was {round.turn}: {old}. It should be", seat)
        elif fault := _try_move(round, old):
            print_note(f"  ! {fault.message}")
            _ask_in_place(round, f"Move {at}, {round.turn}: {old}, no longer fits. It was", seat)
    print_note("Fixed, and the later moves are played again.")
    return entry._replace(moves=round.moves)


def _try_move(round: Round, move: str) -> LadderError | None:
    """Make a move, or return why it cannot be made."""
    try:
        round.play_typed(move)
    except LadderError as fault:
        return fault
    return None


def _ask_in_place(round: Round, question: str, seat: str) -> None:
    """Ask for a move in place of an old one, and make it."""
    while True:
        try:
            _play_typed(round, _answer(f"{question} (a move, delete or undo):"), seat)
            return
        except LadderError as error:
            explain(error)


def _play_typed(round: Round, typed: str, seat: str) -> None:
    """Make the moves of a typed turn, unless it says to leave the move out."""
    if typed.casefold() in _LEAVE_OUT:
        return
    trial = round.copy()
    try:
        trial.play_typed(*read_turn(round, typed, seat))
    except HandMissing:
        raise InputError(
            "a lay-down cannot be put in here. Undo back to it, or type lost."
        ) from None
    if UNKNOWN in trial.view(seat).hand:
        raise InputError("say which card you drew, as in draw 5d.")
    round.play_typed(*trial.moves[len(round.moves) :])


def _numbered_moves(log: Night, entry: DealtRound) -> list[Line]:
    round = _dealt(log, entry)
    lines: list[Line] = []
    for number, move in enumerate(entry.moves, start=1):
        lines.append([faint(f"{number} "), f"{round.turn}: {move}"])
        round.play_typed(move)
    return lines


def _dealt(log: Night, entry: DealtRound) -> Round:
    """Return the last round before its first move."""
    return log.start(len(log.rounds), dict.fromkeys(log.players, 0), entry)


def _answer(question: str) -> str:
    typed = ""
    while not typed:
        typed = ask(question)
    word = typed.casefold()
    if word in UNDO:
        print_note("Nothing was changed.")
        raise Undo
    if word == "lost":
        raise Lost
    if word in ("quit", "exit"):
        raise Quit
    return typed
