"""A dealt game in play, and positions in a log.

Moves go into a `Session`, from people or from bots, and its log keeps up. A position is a round's
number and how many of its moves have been made: a log can be cut there, looked at, or played on.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import cast

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.bots import BOTS, Bot, OwnBot, find_bot
from ladder_cli.engine.fields import AnyMove, TypedCards
from ladder_cli.engine.followed import FollowedRound
from ladder_cli.engine.game import Game
from ladder_cli.engine.round import Round
from ladder_cli.engine.rules import frozen
from ladder_cli.engine.view import View
from ladder_cli.errors import (
    IllegalError,
    InputError,
    LadderError,
    errors_at,
    flag_or,
    option,
    quote,
)
from ladder_cli.match.audit import Report, audit, play_moves
from ladder_cli.match.log import MAX_BYTES, DealtGame, DealtRound, Entry, Log, Night, too_large
from ladder_cli.match.names import find_player
from ladder_cli.match.reading import read_order
from ladder_cli.words import count, slug

_MOST_MOVES = MAX_BYTES // len('"draw",')  # more than this can never be saved


class BotError(InputError):
    """A user's bot gave no legal move."""


def new_game(
    game: Game, players: list[str], typed_rules: object, seed: str, order: object = None
) -> DealtGame:
    log = DealtGame(game, players, game.dealt_rules(game.rules(typed_rules), len(players)), seed)
    log.order = read_order(order, game, players) if order else {}
    log.rounds.append(DealtRound([], log.deal(1, dict.fromkeys(players, 0)).state.dealt()))
    return log


class Session:
    def __init__(self, log: Log, own: Mapping[str, OwnBot] | None = None) -> None:
        """Take up a log where it stands. `own` has the user's bots, by kind."""
        self._own = {slug(kind): bot for kind, bot in (own or {}).items()}
        if not isinstance(log, DealtGame):
            raise InputError("this is a physical night, with no dealt cards. See ladder record.")
        report = audit(log).require_sound()
        self.log = cast(DealtGame, report.corrected())
        self.outcomes = list(report.outcomes)
        self.totals = dict(report.totals)
        self.current: Round | None = None  # None once the game is over
        self.on_round_end: Callable[[Round], None] | None = None
        self.last_mover: str | None = None  # not counting bots
        self._has_undone = False
        self._referee = log.referee()
        self._moves = sum(len(entry.moves) for entry in report.entries[: len(self.outcomes)])
        if report.stops_within_round:
            self._resume(self.log.rounds[-1].moves)
        else:
            self._deal_next()
        self.first_bots = log.bots
        self._first_reach = self.reach()

    @property
    def round(self) -> Round:
        if self.current is None:
            raise IllegalError("the game is over. See ladder score, or ladder replay.")
        return self.current

    @property
    def turn(self) -> str | None:
        return self.current.turn if self.current else None

    @property
    def has_moves(self) -> bool:
        return self.reach() != (1, 0) or self.turn is None

    @property
    def has_moved(self) -> bool:
        """Whether a move has been made or taken back since this session began."""
        return self._has_undone or self.reach() != self._first_reach

    def reach(self) -> tuple[int, int]:
        """Return how far the game has come, in rounds and then moves."""
        return len(self.log.rounds), len(self.log.rounds[-1].moves)

    def latest_round(self) -> Round:
        """Return the round in play, or the last as it ended."""
        if self.current:
            return self.current
        entry = self.log.rounds[-1]
        if not entry.has_moves:
            raise IllegalError("the game is over, and the log has no moves for its last round.")
        ended = play_moves(self.log.deal(len(self.log.rounds), self.totals), entry.moves)
        ended.totals = frozen(self.totals)
        return ended

    def report(self) -> Report:
        return Report(self.log, self.log.rounds.copy(), self.outcomes.copy(), self.totals.copy())

    def copy(self) -> "Session":
        twin = copy(self)
        twin.log = self.log.copy()
        twin.outcomes = self.outcomes.copy()
        twin.totals = self.totals.copy()
        if self.current:
            twin._take_up(self.current.copy())
        return twin

    def play(self, typed: str) -> None:
        round = self.round
        mover = self.turn
        round.play_typed(typed)
        self.last_mover = mover
        if round.turn is None:
            self._end_round(round)

    def play_all(self, moves: Sequence[str], player: str | None) -> None:
        """Make moves, with the bots answering. `player` makes them all, even from a bot's seat."""
        bots = self.bots(but=player)
        for typed in moves:
            if len(bots) < len(self.log.players):
                self.run(bots)
            round = self.round
            move = f"move {len(round.moves) + 1} ({quote(typed)})"
            with errors_at(f"round {round.number}", move):
                if player not in (None, round.turn):
                    raise IllegalError(f"{round.turn} is to move, not {player}.")
                self.play(typed)
        self.run(self.bots())

    def run(self, bots: Mapping[str, Bot]) -> None:
        """Let these bots play until it is someone else's turn, or the game is over."""
        while (round := self.current) and round.turn in bots:
            state = round.state
            chance = SeededChoice(round.seed, round.number)
            while not state.is_over and (player := state.players[state.seat]) in bots:
                chance.move = state.moves + 1
                move = bots[player](round.view(player), state.legal(), chance)
                round.play(move)
            if state.is_over:
                self._end_round(round)

    def undo(self) -> None:
        """Take back the last move, even if it ended a round."""
        rounds = self.log.rounds
        last = len(rounds) - 1
        if self.current and not self.current.moves:
            last -= 1
        if last < 0 or not rounds[last].moves:
            raise IllegalError("there is no move to take back.")
        moves = rounds[last].moves
        if last < len(self.outcomes):
            self._moves -= len(moves)
            for player, points in self.outcomes.pop().scores.items():
                self.totals[player] -= points
        del rounds[last + 1 :]
        self._resume(moves[:-1])
        self._has_undone = True

    def bots(self, but: str | None = None) -> dict[str, Bot]:
        seats = self.log.bots.items() if self.current else ()
        return {player: self._bot(player, kind) for player, kind in seats if player != but}

    def as_bot(self, own: OwnBot) -> Bot:
        def choose(view: View, legal: list[AnyMove], _: SeededChoice) -> AnyMove:
            moves = {str(move): move for move in legal}
            typed = str(own(view, list(moves)))
            if typed in moves:
                return moves[typed]
            try:
                return self.round.read_move(typed)
            except LadderError as error:
                error.message = f"it answered {quote(typed)}: {error.message}"
                raise

        return choose

    def _bot(self, player: str, kind: str) -> Bot:
        if kind in BOTS:
            return find_bot(self.log.game, kind)
        if (own := self._own.get(slug(kind))) is None:
            again = flag_or(f"--bot {kind}=COMMAND", "its function")
            raise InputError(
                f"{player} is played by the bot {kind}, and a log never starts a program. Give "
                f"{again}, or another bot with {option('bots')}."
            )
        choose = self.as_bot(own)

        def answering(view: View, legal: list[AnyMove], chance: SeededChoice) -> AnyMove:
            try:
                return choose(view, legal, chance)
            except LadderError as error:
                where = f"seed {self.log.seed}", f"round {view.round}", f"move {chance.move}"
                raise BotError(error.message, (f"bot {kind}", *where)) from None

        return answering

    def _end_round(self, round: Round) -> None:
        result = round.result()
        entry = self.log.rounds[-1]
        outcome = self._referee.settle(result, self.log.players)
        self.log.rounds[-1] = entry._replace(result=result, scores=outcome.scores)
        self.outcomes.append(outcome)
        for player, points in outcome.scores.items():
            self.totals[player] += points
        self.current = None
        self._moves += len(round.moves)
        if self._moves > _MOST_MOVES:
            raise too_large()
        if self.on_round_end:
            self.on_round_end(round)
        self._deal_next()

    def _deal_next(self) -> None:
        if not self.log.is_over(len(self.outcomes), self.totals):
            self.current = self.log.deal(len(self.log.rounds) + 1, self.totals)
            self.log.rounds.append(DealtRound(self.current.moves, self.current.state.dealt()))

    def _resume(self, moves: list[str]) -> None:
        self._take_up(play_moves(self.log.deal(len(self.log.rounds), self.totals), moves))

    def _take_up(self, round: Round) -> None:
        """Make a round the current one. The log shares its moves, and so is whole at any stop."""
        self.current = round
        entry = self.log.rounds[-1]
        self.log.rounds[-1] = DealtRound(round.moves, entry.deal, extra=entry.extra)


def cut(log: Log, number: int | None, to: int | None) -> Log:
    """Return the log up to move `to` of a round. The defaults are round 1, and its end."""
    if number is None and to is None:
        return log
    number = 1 if number is None else number
    log.check_round(number)
    entry = log.rounds[number - 1]
    made = len(entry.moves)
    if to is not None and not 0 <= to <= made:
        raise InputError(f"there is no move {to}; round {number} has {count(made, 'move')}.")
    if to is not None and to < made:
        entry = _cut_round(log, number, entry, to)
    earlier = tuple(each for each in log.adjustments if each.after_round < number)
    return replace(log, rounds=[*log.rounds[: number - 1], entry], adjustments=earlier)


def fork(log: Log, number: int | None, to: int | None) -> Log:
    """Return a log to play on from a position. Faults after that position do not matter."""
    kept = cut(log, number, to)
    return Session(kept).log if isinstance(log, DealtGame) else audit(kept).require_sound().log


def round_at(log: Log, number: int | None, to: int | None) -> Round:
    """Return the dealt round at a position; by default, as far as the log goes."""
    kept = cut(log, number, to)
    if isinstance(log, Night) and kept.rounds and kept.rounds[-1].has_moves:
        report = audit(kept).require_sound()
    else:
        session = Session(kept)
        if session.current and kept is log:
            return session.current
        report = session.report()
    return after_moves(report, len(kept.rounds))


def cards_at(log: Log, typed: str | None, number: int | None, to: int | None) -> TypedCards:
    """Return a player's cards at a position; by default, whoever is to move or ended the round."""
    player = None if typed is None else find_player(typed, log.players)
    kept = cut(log, number, to)
    has_moves = kept.rounds[-1].has_moves if kept.rounds else isinstance(log, DealtGame)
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


def steps(report: Report, number: int) -> Iterator[Round]:
    """Yield one round as it was dealt, and again after each move."""
    entry = report.entries[number - 1]
    round = report.log.start(number, report.totals_before(number), entry)
    yield round
    for move in entry.moves:
        with errors_at(f"round {number}"):
            play_moves(round, [move])
        if isinstance(round, FollowedRound) and round.turn is None:
            round.show_held_hands()
        yield round


def after_moves(report: Report, number: int) -> Round:
    """Return one round as it stands after all its moves."""
    *_, round = steps(report, number)
    return round


def _cut_round(log: Log, number: int, entry: Entry, to: int) -> DealtRound:
    """Return a round after so many moves. A followed one keeps the hands laid down by then."""
    kept = DealtRound(entry.moves[:to], entry.deal, extra=entry.extra)
    if isinstance(log, Night) and (field := log.game.hand_field):
        with errors_at(f"round {number}"):
            round = log.start(number, dict.fromkeys(log.players, 0), entry)
            play_moves(round, kept.moves)
        if hands := {player: field.by_player(entry.result)[player] for player in round.shown}:
            return kept._replace(result={field.key: hands})
    return kept
