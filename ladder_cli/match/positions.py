"""Places in a log: the round at a move, the way there, and a fork from it."""

from collections.abc import Iterator
from dataclasses import replace

from ladder_cli.engine.referee import TypedCards
from ladder_cli.engine.round import Round
from ladder_cli.errors import InputError, errors_at
from ladder_cli.match.audit import audit, is_dealt, play_moves
from ladder_cli.match.log import Log, without_ending
from ladder_cli.match.names import find_player
from ladder_cli.match.session import Session
from ladder_cli.words import count


def cut(log: Log, number: int | None, to: int | None) -> Log:
    """The log up to a position. A move with no round is in round 1; no move is the round's end."""
    if number is None and to is None:
        return log
    number = 1 if number is None else number
    log.check_round(number)
    entry = log.rounds[number - 1]
    moves = entry.get("moves", [])
    if to is not None and not 0 <= to <= len(moves):
        raise InputError(f"there is no move {to}; round {number} has {count(len(moves), 'move')}.")
    if to is not None and to < len(moves):
        entry = without_ending(entry) | {"moves": moves[:to]}
    return replace(log, rounds=[*log.rounds[: number - 1], entry])


def fork(log: Log, number: int | None, to: int | None) -> Log:
    """A log to play on from a position. Faults after that position do not matter."""
    kept = cut(log, number, to)
    return audit(kept).require_sound().log if log.seed is None else Session(kept).log


def round_at(log: Log, number: int | None, to: int | None) -> Round:
    """The dealt round at a position; by default, as far as the log goes."""
    kept = cut(log, number, to)
    if number is None and to is None and log.seed is not None:
        if current := Session(log).audit.current:
            return current
    elif current := audit(kept).require_sound().current:
        return current
    state = log.deal(len(kept.rounds))
    play_moves(state, kept.rounds[-1].get("moves", ()))
    return state


def steps(log: Log, number: int) -> Iterator[Round]:
    """One dealt round, yielded as dealt and again after each move."""
    state = log.deal(number)
    yield state
    for move in log.rounds[number - 1].get("moves", ()):
        with errors_at(f"round {number}"):
            play_moves(state, [move])
        yield state


def cards_at(log: Log, typed: str | None, number: int | None, to: int | None) -> TypedCards:
    """A player's cards at a position; by default those of whoever is to move, or laid down."""
    player = None if typed is None else find_player(typed, log.players)
    kept = cut(log, number, to)
    if log.seed is not None and (not kept.rounds or is_dealt(kept.rounds[-1], log)):
        state = round_at(log, number, to)
        return state.cards_of(player or state.players[state.seat])
    kept.check_round(len(kept.rounds) or 1)
    audit(kept).require_sound()
    result = kept.rounds[-1].get("result", {})
    player = player or next(reversed(result.get("laid_down", [])), None)
    if player is None:
        raise InputError("say whose hand to check, with --as.")
    given = log.game.cards_in(result, player)
    if missing := [name for name in log.game.card_fields if given.get(name) is None]:
        raise InputError(f"round {len(kept.rounds)} records no {missing[0]} for {player}.")
    return given
