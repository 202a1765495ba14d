"""Places in a log: the round at a move, the way there, and a fork from it."""

from collections.abc import Iterator
from dataclasses import replace

from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.round import Round
from ladder_cli.errors import InputError, errors_at, option
from ladder_cli.match.audit import audit, play_moves
from ladder_cli.match.entries import DealtRound, moves_of
from ladder_cli.match.log import DealtGame, Log
from ladder_cli.match.names import find_player
from ladder_cli.match.report import Report
from ladder_cli.match.session import Session
from ladder_cli.words import count


def cut(log: Log, number: int | None, to: int | None) -> Log:
    """The log up to a position. A move with no round is in round 1; no move is the round's end."""
    if number is None and to is None:
        return log
    number = 1 if number is None else number
    log.check_round(number)
    moves = moves_of(entry := log.rounds[number - 1])
    if to is not None and not 0 <= to <= len(moves):
        raise InputError(f"there is no move {to}; round {number} has {count(len(moves), 'move')}.")
    if to is not None and to < len(moves) and isinstance(entry, DealtRound):
        entry = entry.cut(to)
    return replace(log, rounds=[*log.rounds[: number - 1], entry])


def fork(log: Log, number: int | None, to: int | None) -> Log:
    """A log to play on from a position. Faults after that position do not matter."""
    kept = cut(log, number, to)
    return Session(kept).log if isinstance(log, DealtGame) else audit(kept).require_sound().log


def round_at(log: Log, number: int | None, to: int | None) -> Round:
    """The dealt round at a position; by default, as far as the log goes."""
    session = Session(kept := cut(log, number, to))
    if session.current and kept is log:
        return session.current
    *_, round = steps(session.report(), len(kept.rounds))
    return round


def steps(report: Report, number: int) -> Iterator[Round]:
    """One dealt round, yielded as dealt and again after each move."""
    round = report.log.dealt().deal(number, report.totals_before(number))
    yield round
    for move in moves_of(report.entries[number - 1]):
        with errors_at(f"round {number}"):
            play_moves(round, [move])
        yield round


def cards_at(log: Log, typed: str | None, number: int | None, to: int | None) -> TypedCards:
    """A player's cards at a position; by default, whoever is to move or ended the round."""
    player = None if typed is None else find_player(typed, log.players)
    kept = cut(log, number, to)
    if isinstance(kept.rounds[-1], DealtRound) if kept.rounds else isinstance(log, DealtGame):
        state = round_at(log, number, to).state
        return state.cards_of(player or state.players[state.seat])
    kept.check_round(len(kept.rounds) or 1)
    audit(kept).require_sound()
    result = kept.rounds[-1].result
    player = player or next(reversed(log.game.enders(result)), None)
    if player is None:
        raise InputError(f"say whose hand to check, with {option('as')}.")
    given = log.game.cards_in(result, player)
    if missing := [name for name in log.game.card_fields if given.get(name) is None]:
        raise InputError(f"round {len(kept.rounds)} records no {missing[0]} for {player}.")
    return given
