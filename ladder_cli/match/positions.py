"""Places in a log: the round at a move, the way there, and a fork from it."""

from collections.abc import Iterator
from dataclasses import replace

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.followed import FollowedRound
from ladder_cli.engine.round import Round
from ladder_cli.errors import InputError, errors_at, option
from ladder_cli.match.audit import audit, play_moves
from ladder_cli.match.entries import DealtRound
from ladder_cli.match.log import DealtGame, Log, Night
from ladder_cli.match.names import find_player
from ladder_cli.match.report import Report
from ladder_cli.match.session import Session
from ladder_cli.words import count


def cut(log: Log, number: int | None, to: int | None) -> Log:
    """Return the log up to move `to` of a round. The defaults are round 1, and its end."""
    if number is None and to is None:
        return log
    number = 1 if number is None else number
    log.check_round(number)
    entry = log.rounds[number - 1]
    moves = entry.moves
    if to is not None and not 0 <= to <= len(moves):
        raise InputError(f"there is no move {to}; round {number} has {count(len(moves), 'move')}.")
    if to is not None and to < len(moves) and entry.is_replayable:
        entry = _cut_round(log, number, entry, to)
    return replace(log, rounds=[*log.rounds[: number - 1], entry])


def _cut_round(log: Log, number: int, entry: DealtRound, to: int) -> DealtRound:
    """Return a round after so many moves. A followed one keeps the hands laid down by then."""
    kept = entry.cut(to)
    if isinstance(log, Night) and (field := log.game.hand_field):
        with errors_at(f"round {number}"):
            round = log.start(number, dict.fromkeys(log.players, 0), entry)
            play_moves(round, kept.moves)
        if hands := {player: field.by_player(entry.result)[player] for player in round.shown}:
            return kept._replace(result={field.key: hands})
    return kept


def fork(log: Log, number: int | None, to: int | None) -> Log:
    """Return a log to play on from a position. Faults after that position do not matter."""
    kept = cut(log, number, to)
    return Session(kept).log if isinstance(log, DealtGame) else audit(kept).require_sound().log


def round_at(log: Log, number: int | None, to: int | None) -> Round:
    """Return the dealt round at a position; by default, as far as the log goes."""
    kept = cut(log, number, to)
    if isinstance(log, Night) and kept.rounds and kept.rounds[-1].is_replayable:
        report = audit(kept).require_sound()
    else:
        session = Session(kept)
        if session.current and kept is log:
            return session.current
        report = session.report()
    return after_moves(report, len(kept.rounds))


def after_moves(report: Report, number: int) -> Round:
    """Return one round as it stands after all its moves."""
    *_, round = steps(report, number)
    return round


def steps(report: Report, number: int) -> Iterator[Round]:
    """Yield one round as it was dealt, and again after each move."""
    entry = report.entries[number - 1]
    if not entry.is_replayable:
        entry = DealtRound([])
    round = report.log.start(number, report.totals_before(number), entry)
    yield round
    for move in entry.moves:
        with errors_at(f"round {number}"):
            play_moves(round, [move])
        if isinstance(round, FollowedRound) and round.turn is None:
            round.show_held_hands()
        yield round


def cards_at(log: Log, typed: str | None, number: int | None, to: int | None) -> TypedCards:
    """Return a player's cards at a position; by default, whoever is to move or ended the round."""
    player = None if typed is None else find_player(typed, log.players)
    kept = cut(log, number, to)
    has_moves = kept.rounds[-1].is_replayable if kept.rounds else isinstance(log, DealtGame)
    if has_moves:
        state = round_at(log, number, to).state
        player = find_player(player or state.players[state.seat], state.players)
        if UNKNOWN in state.hand_of(player):
            raise InputError(f"the log does not give all the cards of {player} here.")
        return state.cards_of(player)
    kept.check_round(len(kept.rounds) or 1)
    audit(kept).require_sound()
    result = kept.rounds[-1].result
    player = player or next(reversed(log.game.enders(result)), None)
    if player is None:
        raise InputError(f"say whose hand to check, with {option('as')}.")
    given = log.game.cards_in(result, player)
    if missing := [name for name in log.game.checked_names if given.get(name) is None]:
        raise InputError(f"round {len(kept.rounds)} records no {missing[0]} for {player}.")
    return given
