"""The coach's protocol, and the bots that every game has."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ladder_cli.engine.house_rules import Rules
from ladder_cli.engine.round import View
from ladder_cli.errors import unknown
from ladder_cli.shuffle import SeededChoice
from ladder_cli.words import slug

if TYPE_CHECKING:
    from ladder_cli.engine.game import Game

Bot = Callable[[View, list[str], SeededChoice], str]

BOTS = ("random", "greedy", "expert")
HUMAN = "human"


class Outs(NamedTuple):
    """The unseen cards that would do something for a hand, and how many are unseen in all."""

    goal: str
    cards: dict[str, int]
    unseen: int


class Coach(Protocol):
    """One evaluation, shared by the expert bot, hints and reviews. It sees only a view."""

    UNIT: str  # what a value counts
    SLIP: float  # a move that costs this much is worth a remark

    def values(self, view: View, legal: list[str]) -> list[float]:
        """What each move is estimated to be worth."""

    def reason(self, view: View, move: str) -> str: ...

    def outs(self, view: View) -> Outs | None: ...

    def imagine(
        self, typed: Mapping[str, object], rules: Rules, players: int
    ) -> tuple[View, list[str], list[str]]:
        """A view, its legal moves and any notes, from cards typed at a physical table."""


def ranked(coach: Coach, view: View, legal: list[str]) -> list[tuple[str, float]]:
    """The moves with their values, best first. Rounding keeps float noise out of the order."""
    values = [round(value, 6) for value in coach.values(view, legal)]
    return sorted(zip(legal, values, strict=True), key=lambda pair: -pair[1])


def read_kind(typed: object) -> str:
    kind = slug(str(typed))
    if kind not in (*BOTS, HUMAN):
        raise unknown("bot", typed, (*BOTS, HUMAN))
    return kind


def find_bot(game: "Game", kind: str) -> Bot:
    if kind != "expert":
        return game.bots()[kind]
    coach = game.coach()

    def expert(view: View, legal: list[str], chance: SeededChoice) -> str:
        return legal[0] if len(legal) == 1 else ranked(coach, view, legal)[0][0]

    return expert
