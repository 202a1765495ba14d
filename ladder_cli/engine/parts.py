"""What it takes to play a game, beyond its declaration and its referee."""

from collections.abc import Callable
from typing import Generic, NamedTuple

from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.engine.coach import Coach
from ladder_cli.engine.kinds import DetailsT, MoveT, RulesT, TableT
from ladder_cli.engine.narrator import Narrator
from ladder_cli.engine.state import State
from ladder_cli.engine.view import View

GameBot = Callable[[View[RulesT, TableT, DetailsT], list[MoveT], SeededChoice], MoveT]


class Parts(NamedTuple, Generic[RulesT, TableT, DetailsT, MoveT]):
    state: type[State[RulesT, TableT, DetailsT, MoveT]]
    narrator: Narrator[RulesT, TableT, DetailsT]
    move_pattern: str  # of a move in a log, for the schema
    greedy: GameBot[RulesT, TableT, DetailsT, MoveT]
    # Without one, `random` makes any legal move.
    random: GameBot[RulesT, TableT, DetailsT, MoveT] | None = None
    coach: Coach[RulesT, TableT, DetailsT, MoveT] | None = None
