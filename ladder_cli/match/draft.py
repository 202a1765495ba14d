"""A physical round while it is being entered or corrected."""

from copy import copy, deepcopy
from typing import Any

from ladder_cli.engine.referee import LAID_DOWN, Field, Outcome
from ladder_cli.errors import IllegalError, InputError, errors_at
from ladder_cli.match.audit import settle_entry
from ladder_cli.match.log import Entry, Log, without_ending
from ladder_cli.words import series


class Draft:
    def __init__(self, log: Log, entry: Entry | None = None) -> None:
        self.log = log
        self._referee = log.referee()
        self._entry = entry or {}
        self.result: dict[str, Any] = deepcopy(self._entry.get("result", {}))
        stored = self._entry.get("scores", {})
        self.seated = list(stored) or log.present
        self._own = [field for field in log.game.fields if field.scope == "player"]
        # Points that were called out, as against those worked out from cards.
        self.points: dict[str, int] = {p: n for p, n in stored.items() if not self._worked_out(p)}

    def copy(self) -> "Draft":
        twin = copy(self)
        twin.result, twin.seated = deepcopy(self.result), self.seated.copy()
        twin.points = self.points.copy()
        return twin

    def _worked_out(self, player: str) -> bool:
        return player in self.result.get("hands", {}) if self._own else bool(self.result)

    def laid_down(self, player: str | None) -> bool:
        return player in self.result.get(LAID_DOWN.key, ())

    def set_named(self, field: Field, players: list[str]) -> None:
        """Say who laid down, or who won. Do it before giving their cards."""
        if field.scope == "one" and len(players) > 1:
            raise InputError(f"a round has one {field.name}, not {series(players)}.")
        self.result[field.key] = players if field.scope == "some" else next(iter(players), None)
        if not self._own:
            self.points.clear()

    def set_cards(self, field: Field, player: str | None, typed: object) -> None:
        with errors_at(player or field.name.title()):
            cards = self._referee.read(field.name, typed, laid_down=self.laid_down(player))
        if player is None:
            self.result[field.key] = cards
            return
        self.result.setdefault(field.key, {})[player] = cards
        if self._worked_out(player):
            self.points.pop(player, None)

    def forget_cards(self, player: str) -> None:
        """Make way for a player's called points."""
        if not self._own and self.result:
            self.points, self.result = self.so_far().scores, {}
        for field in self._own:
            self.result.get(field.key, {}).pop(player, None)

    def sit_out(self, player: str) -> None:
        for field in self.log.game.result_fields:
            value = self.result.get(field.key)
            if field.scope == "player" and value:
                value.pop(player, None)
            elif field.scope == "some" and player in (value or ()):
                self.result[field.key] = [other for other in value or () if other != player]
            elif field.scope == "one" and value == player:
                self.result[field.key] = None
        self.points.pop(player, None)
        self.seated = [other for other in self.seated if other != player]

    def so_far(self) -> Outcome:
        """What the cards given so far score. Raises if they cannot all be true."""
        return self._referee.settle(self.result, self.seated) if self.result else Outcome({}, None)

    def entry(self, *, check: bool = True) -> Entry:
        """The round for the log. Without `check`, wrong called points are left to the audit."""
        worked_out = self.so_far().scores
        for player, points in self.points.items():
            if check and worked_out.get(player, points) != points:
                raise IllegalError(f"{player} scores {worked_out[player]}, not the {points} given.")
        keys = [field.key for field in self.log.game.result_fields]
        result = {key: self.result[key] for key in keys if key in self.result} | self.result
        entry = without_ending(self._entry)
        if result := {key: value for key, value in result.items() if value != {}}:
            entry["result"] = result
        scores = worked_out | self.points
        # In seat order. A name that is no player's stays, so that the save refuses it.
        entry["scores"] = {p: scores[p] for p in self.log.players if p in scores} | scores
        settle_entry(entry, self.log, self._referee)
        return entry
