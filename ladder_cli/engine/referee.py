"""The referee's protocol: judging cards and scoring a round's result."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypedDict

if TYPE_CHECKING:
    from ladder_cli.engine.blocks import Block

TypedCards = Mapping[str, object]  # cards as typed, by field name: hand, head, starter, gazump
Result = dict[str, Any]  # how a round ended, as a log holds it


class Field(NamedTuple):
    """Something a game needs to know: at once a batch key, a question and a sheet's column."""

    name: str
    key: str  # in a round's result
    # table: one for the round; player: one each; some, one: who did it; check: in no result
    scope: Literal["table", "player", "some", "one", "check"]
    question: str = ""

    @property
    def names_players(self) -> bool:
        return self.scope in ("some", "one")


LAID_DOWN = Field("laid_down", "laid_down", "some", "Who laid down?")
HAND = Field("hand", "hands", "player", "Cards of {player}")


class Reason(TypedDict):
    code: str
    message: str


class Verdict(TypedDict):
    valid: bool
    reasons: list[Reason]
    score: int | None
    held: int | None
    notes: list[str]


class Outcome(NamedTuple):
    scores: dict[str, int]
    winner: str | None


class PossiblePoints(NamedTuple):
    """The points that a round can give. It need not have a winner."""

    winner: Container[int]
    others: Container[int]

    def has(self, points: int) -> bool:
        return points in self.others or points in self.winner

    def allows(self, scores: Iterable[int]) -> bool:
        """Whether one round can give all of these."""
        high = [points for points in scores if points not in self.others]
        return not high or (len(high) == 1 and high[0] in self.winner)


class Referee(Protocol):
    """Made for one set of house rules and, where it is known, a number of players."""

    def judge(self, given: TypedCards) -> Verdict: ...

    def explain(self, given: TypedCards) -> "list[Block]":
        """The working behind a verdict, and what would mend a near miss."""

    def held(self, hand: object) -> Verdict:
        """The verdict on a hand that was not laid down; only `held` and `notes` apply."""

    def read(self, field: str, typed: object, *, laid_down: bool) -> str | list[str]:
        """Typed cards as a log holds them."""

    def settle(self, result: Result, seated: Sequence[str]) -> Outcome:
        """Score everyone whom the result tells of. `seated` is all who may have played."""

    def possible_points(self) -> PossiblePoints: ...


def held_verdict(points: int, notes: list[str]) -> Verdict:
    return {"valid": False, "reasons": [], "score": None, "held": points, "notes": notes}
