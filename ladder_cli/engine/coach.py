"""A coach: one evaluation, shared by the expert bot, hints and reviews. It sees only a view."""

from collections.abc import Callable
from typing import Generic, NamedTuple

from ladder_cli.engine.kinds import DetailsT, MoveT, RulesT, TableT
from ladder_cli.engine.view import View


class Outs(NamedTuple):
    """The unseen cards that would do something for a hand, and how many are unseen in all."""

    goal: str
    cards: dict[str, int]
    unseen: int


class Coach(NamedTuple, Generic[RulesT, TableT, DetailsT, MoveT]):
    unit: str  # what a value counts
    slip: float  # a move that costs this much is worth a remark
    values: Callable[[View[RulesT, TableT, DetailsT], list[MoveT]], list[float]]
    reason: Callable[[View[RulesT, TableT, DetailsT], MoveT], str]
    outs: Callable[[View[RulesT, TableT, DetailsT]], Outs | None] | None = None

    def ranked(
        self, view: View[RulesT, TableT, DetailsT], legal: list[MoveT]
    ) -> list[tuple[MoveT, float]]:
        """The moves with their values, best first. Rounding keeps float noise out of the order."""
        values = [round(value, 6) for value in self.values(view, legal)]
        return sorted(zip(legal, values, strict=True), key=lambda pair: -pair[1])
