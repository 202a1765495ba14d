"""A dealt game in play: moves go in, and the log keeps up."""

from collections.abc import Callable, Mapping, Sequence

from ladder_cli.engine.coach import Bot, find_bot
from ladder_cli.engine.game import Game
from ladder_cli.engine.round import Round
from ladder_cli.errors import IllegalError, InputError, LadderError, quote
from ladder_cli.match.audit import audit
from ladder_cli.match.log import MAX_BYTES, Log, too_large
from ladder_cli.shuffle import SeededChoice

_MOST_MOVES = MAX_BYTES // len('"draw",')  # more than this can never be saved


def new_game(game: Game, players: list[str], typed_rules: object, seed: str) -> Log:
    log = Log(game, players, game.dealt_rules(game.rules(typed_rules), len(players)), seed)
    log.rounds.append({"deal": log.deal(1).deal, "moves": []})
    return log


class Session:
    def __init__(self, log: Log) -> None:
        if log.seed is None:
            raise InputError("this is a physical night, with no cards to play. See ladder record.")
        self.audit = audit(log).require_sound()
        self.log = self.audit.log = self.audit.corrected()
        self.on_round_end: Callable[[Round], None] | None = None
        self.last_mover: str | None = None  # not counting bots
        self._referee = log.referee()
        self._deal_next()
        self.first_bots, self._first_reach = log.bots, self._reach()

    def _reach(self) -> tuple[int, int]:
        return len(self.log.rounds), len(self.log.rounds[-1].get("moves", ()))

    @property
    def has_moves(self) -> bool:
        return self._reach() != (1, 0) or self.turn is None

    @property
    def has_moved(self) -> bool:
        """Since this session began."""
        return self._reach() != self._first_reach

    @property
    def round(self) -> Round:
        if self.audit.current is None:
            raise IllegalError("the game is over. See ladder score, or ladder replay.")
        return self.audit.current

    @property
    def turn(self) -> str | None:
        return self.audit.current.turn if self.audit.current else None

    def play(self, typed: str) -> None:
        state, mover = self.round, self.turn
        state.play_typed(typed)
        self.last_mover = mover
        if state.turn is None:
            self._end_round(state)

    def play_all(self, moves: Sequence[str], player: str | None) -> None:
        """Make moves, with the bots answering. `player` makes them all, even from a bot's seat."""
        bots = self.bots(but=player)
        for typed in moves:
            if len(bots) < len(self.log.players):
                self.run(bots)
            state = self.round
            try:
                if player not in (None, state.turn):
                    raise IllegalError(f"{state.turn} is to move, not {player}.")
                self.play(typed)
            except LadderError as error:
                move = f"move {len(state.moves) + 1} ({quote(typed)})"
                raise error.at(f"round {state.number}", move) from None
        self.run(self.bots())

    def bots(self, but: str | None = None) -> dict[str, Bot]:
        seats = self.log.bots.items()
        return {player: find_bot(self.log.game, kind) for player, kind in seats if player != but}

    def run(self, bots: Mapping[str, Bot]) -> None:
        """Let these bots play until it is someone else's turn, or the game is over."""
        while (state := self.audit.current) and state.turn in bots:
            chance = SeededChoice(state.seed, state.number)
            while (player := state.turn) and player in bots:
                chance.move = len(state.moves) + 1
                state.play_typed(bots[player](state.view(player), state.legal_moves(), chance))
            if state.turn is None:
                self._end_round(state)

    def _end_round(self, state: Round) -> None:
        result = state.result()
        outcome = self._referee.settle(result, self.log.players)
        self.log.rounds[-1].update(result=result, scores=outcome.scores)
        self.audit.add(outcome)
        self.audit.current = None
        self.audit.moves += len(state.moves)
        if self.audit.moves > _MOST_MOVES:
            raise too_large()
        if self.on_round_end:
            self.on_round_end(state)
        self._deal_next()

    def _deal_next(self) -> None:
        if self.audit.current is None and not self.audit.finished:
            state = self.audit.current = self.log.deal(len(self.log.rounds) + 1)
            self.log.rounds.append({"deal": state.deal, "moves": state.moves})
