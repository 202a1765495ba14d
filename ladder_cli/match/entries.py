"""A round as a log holds it. An entry is a value: to change one, make another."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, cast

from ladder_cli.engine.fields import JsonObject, Result
from ladder_cli.engine.rules import frozen

Scores = Mapping[str, int]  # one round's points, by player

NOTHING: JsonObject = frozen({})
NO_RESULT = cast(Result, NOTHING)
NO_SCORES: Scores = frozen({})
# In the deal of a round from a real table: who is in it, in seat order, and who moves first.
SEATS = "players"
OPENER = "opener"


class DealtRound(NamedTuple):
    """Known move by move. Its deal follows from the seed, or in a night is as it was noted."""

    moves: list[str]
    deal: JsonObject | None = None
    result: Result = NO_RESULT
    scores: Scores = NO_SCORES
    extra: JsonObject = NOTHING  # its date, its note, and keys that we do not know

    @property
    def is_replayable(self) -> Literal[True]:
        return True

    def cut(self, moves: int) -> "DealtRound":
        """Return the round as it stood after so many moves."""
        return DealtRound(self.moves[:moves], self.deal, extra=self.extra)


class ToldRound(NamedTuple):
    """Known by how it ended: its result, the points that were called out, or some of each."""

    result: Result = NO_RESULT
    scores: Scores = NO_SCORES
    extra: JsonObject = NOTHING
    deal: JsonObject | None = None  # in a dealt game, a round that has lost its moves may have one

    @property
    def is_replayable(self) -> Literal[False]:
        return False

    @property
    def moves(self) -> list[str]:
        return []


Entry = DealtRound | ToldRound


def entry_json(entry: Entry) -> dict[str, object]:
    data: dict[str, object] = {}
    if entry.deal is not None:
        data["deal"] = entry.deal
    if entry.is_replayable:
        data["moves"] = entry.moves
    data.update(entry.extra)
    if entry.result:
        data["result"] = entry.result
    if entry.scores:
        data["scores"] = entry.scores
    return data


def date_and_note(entry: Entry) -> dict[str, str]:
    """Return whichever of them a round has as text. Another program's log may hold anything."""
    return {key: text for key in ("date", "note") if isinstance(text := entry.extra.get(key), str)}
