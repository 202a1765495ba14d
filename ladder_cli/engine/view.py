"""What a player can know: the events of a round, and a view of it."""

from collections.abc import Mapping
from typing import Generic, NamedTuple

from ladder_cli.engine.fields import DetailsT, RulesT, TableT

TAKE = "take"  # the action of an event whose card goes into a hand, with everyone watching
RESHUFFLE = "reshuffle"  # the action of an event whose details hold the cards

# Makes a NamedTuple from all of its fields. Every move makes events and a view, and their own
# constructors would add a fifth to its time.
new_tuple = tuple.__new__


class Event(NamedTuple, Generic[DetailsT]):
    """Something that happened. A secret one is a draw, whose card only its player sees."""

    move: int
    player: str
    action: str
    card: str | None = None
    secret: bool = False
    details: DetailsT | None = None

    def seen_by(self, player: str | None) -> "Event[DetailsT]":
        if self.secret and player != self.player:
            return new_tuple(Event, (self.move, self.player, self.action, None, True, None))
        return self

    def as_json(self) -> dict[str, object]:
        data: dict[str, object] = {"move": self.move, "player": self.player, "action": self.action}
        if self.card:
            data["card"] = self.card
        if self.details:
            data.update(self.details)
        return data


class View(NamedTuple, Generic[RulesT, TableT, DetailsT]):
    """All that one player knows. With no player, it is what an onlooker knows."""

    game: str
    rules: RulesT
    players: tuple[str, ...]
    player: str | None
    turn: str | None
    hand: list[str]
    table: TableT
    events: tuple[Event[DetailsT], ...]
    round: int
    totals: Mapping[str, int]  # of the finished rounds

    def as_json(self) -> dict[str, object]:
        events = [event.as_json() for event in self.events]
        return dict(self._asdict(), rules=dict(self.rules), events=events, totals=dict(self.totals))
