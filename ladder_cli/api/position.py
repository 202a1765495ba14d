"""One round with every card in its place, for a bot to search."""

from ladder_cli.api.arguments import expect
from ladder_cli.api.views import View, as_public_view
from ladder_cli.engine.round import Round
from ladder_cli.match.names import find_player


class Position:
    """One round with every card in its place, which `sample` makes from a view.

    >>> from ladder_cli import deal, sample
    >>> position = sample(deal(42, players=["Ann", "Bo"]).view(), seed=1)
    >>> position.turn
    'Ann'
    """

    def __init__(self, round: Round) -> None:
        self._round = round

    @property
    def turn(self) -> str | None:
        """The player who is to move, or None once the round is over."""
        return self._round.turn

    def legal_moves(self) -> list[str]:
        """Return the moves that can be made now.

        >>> from ladder_cli import deal, sample
        >>> position = sample(deal(42, players=["Ann", "Bo"]).view(), seed=1)
        >>> position.legal_moves()
        ['draw', 'take', 'lay-down']
        """
        return self._round.legal_moves()

    def move(self, move: str) -> None:
        """Make one move for whoever's turn it is.

        >>> from ladder_cli import deal, sample
        >>> position = sample(deal(42, players=["Ann", "Bo"]).view(), seed=1)
        >>> position.move("draw")
        >>> len(position.view().hand)
        6
        """
        expect("move", move, str)
        self._round.play_typed(move)

    def view(self, player: str | None = None) -> View:
        """Return what a player knows: by default the mover, and after the round an onlooker.

        >>> from ladder_cli import deal, sample
        >>> position = sample(deal(42, players=["Ann", "Bo"]).view(), seed=1)
        >>> position.view().player, position.view("Bo").player
        ('Ann', 'Bo')
        """
        return view_of(self._round, player)

    def scores(self) -> dict[str, int] | None:
        """Return each player's points for this round, or None until it is over.

        >>> from ladder_cli import deal, sample
        >>> match = deal(1, head=5, starters={"P1": 3}, hands={"P1": "AS 3S 3C 4H 5D"})
        >>> position = sample(match.view())
        >>> position.move("lay-down")
        >>> position.scores()["P1"]
        160
        """
        state = self._round.state
        if not state.is_over:
            return None
        referee = self._round.game.referee(state.rules, len(state.players))
        scores = referee.settle(self._round.result(), state.players).scores
        return {player: scores[player] for player in state.players}

    def copy(self) -> "Position":
        """Return the same position, in which a move leaves this one as it is.

        >>> from ladder_cli import deal, sample
        >>> position = sample(deal(42, players=["Ann", "Bo"]).view(), seed=1)
        >>> position.copy().move("draw")
        >>> len(position.view().hand)
        5
        """
        return Position(self._round.copy())

    __copy__ = copy


def view_of(round: Round, player: str | None) -> View:
    """Return the view of the player with this name, or by default of the one to move."""
    viewer = round.turn if player is None else find_player(player, round.state.players)
    return as_public_view(round.view(viewer))
