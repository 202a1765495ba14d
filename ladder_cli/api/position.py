"""One round with every card in its place, for a bot to search."""

from ladder_cli.api.arguments import expect
from ladder_cli.api.views import View, public
from ladder_cli.engine.round import Round
from ladder_cli.match.names import find_player


class Position:
    """Get one from `sample`."""

    def __init__(self, round: Round) -> None:
        self._round = round

    @property
    def turn(self) -> str | None:
        """Who is to move; None once the round is over."""
        return self._round.turn

    def legal_moves(self) -> list[str]:
        return self._round.legal_moves()

    def move(self, move: str) -> None:
        expect("move", move, str)
        self._round.play_typed(move)

    def view(self, player: str | None = None) -> View:
        """What a player can see; by default the one to move, and after the round an onlooker."""
        return view_of(self._round, player)

    def scores(self) -> dict[str, int] | None:
        """The points of this round; None until it is over."""
        round, state = self._round, self._round.state
        if not state.is_over:
            return None
        referee = round.game.referee(state.rules, len(state.players))
        scores = referee.settle(round.result(), state.players).scores
        return {player: scores[player] for player in state.players}

    def copy(self) -> "Position":
        return Position(self._round.copy())

    __copy__ = copy


def view_of(round: Round, player: str | None) -> View:
    viewer = round.turn if player is None else find_player(player, round.state.players)
    return public(round.view(viewer))
