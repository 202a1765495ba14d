"""A coach: one evaluation, shared by the expert bot, hints and reviews. It sees only a view."""

from collections.abc import Callable, Sequence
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
    # What a move does, in words that can follow "which".
    reason: Callable[[View[RulesT, TableT, DetailsT], MoveT], str]
    outs: Callable[[View[RulesT, TableT, DetailsT]], Outs | None] | None = None
    step: float = 1.0  # a finer cost than this would be false precision
    # Words for costs up to each limit, where the unit would mean nothing to a player.
    grades: Sequence[tuple[float, str]] = ()

    def cost_text(self, cost: float) -> str:
        if self.grades:
            return next(words for limit, words in self.grades if cost < limit)
        steps = round(cost / self.step)
        return f"{steps * self.step:g}" if steps > 0 else "little"

    def cost_in_words(self, cost: float) -> str:
        text = self.cost_text(cost)
        return f"about {text} {self.unit}" if text[0].isdigit() else text

    def ranked(
        self, view: View[RulesT, TableT, DetailsT], legal: list[MoveT]
    ) -> list[tuple[MoveT, float]]:
        """Return the moves with their values, best first. Rounding keeps float noise out."""
        values = [round(value, 6) for value in self.values(view, legal)]
        return sorted(zip(legal, values, strict=True), key=lambda pair: -pair[1])
