"""A question as it is asked, and as it is understood."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ladder_cli.engine.fields import HAND, TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee


class Question(NamedTuple):
    """What was typed. Anything else may still be said in words, among the cards of the hand."""

    given: TypedCards = MappingProxyType({})  # by field: the hand, the Head, the Ladder
    game: object = None
    rules: object = None
    players: int | None = None

    @property
    def line(self) -> str | None:
        """The hand, if it was given as text."""
        hand = self.given.get(HAND.name)
        return hand if isinstance(hand, str) else None

    @property
    def rule_pairs(self) -> Mapping[str, object]:
        return self.rules if isinstance(self.rules, Mapping) else {}

    def with_given(self, more: TypedCards) -> "Question":
        return self._replace(given={**self.given, **more})


class Understood(NamedTuple):
    """A question that is ready to be judged, with each card under the name of its field."""

    game: Game
    referee: Referee
    given: TypedCards

    def as_question(self) -> Question:
        return Question(self.given, self.game.name, self.referee.rules, self.referee.players)


def count_players(typed: str | None) -> int | None:
    """Return how many `--players` means, whether it is a number or names."""
    if typed is None:
        return None
    if typed.isdecimal() and len(typed) < 10:
        return int(typed)
    from ladder_cli.match.names import read_players

    return len(read_players(typed))
