"""A physical round while it is being entered or corrected."""

import re
from collections.abc import Iterable, Mapping
from copy import copy

from ladder_cli.engine.fields import Field
from ladder_cli.engine.referee import Outcome
from ladder_cli.errors import IllegalError, InputError, errors_at
from ladder_cli.match.audit import settle_entry
from ladder_cli.match.called import Called, read_called
from ladder_cli.match.entries import DealtRound, Entry, ToldRound
from ladder_cli.match.log import Log
from ladder_cli.words import series


class Draft:
    def __init__(self, log: Log, entry: Entry | None = None) -> None:
        self.log, self._game, self._referee = log, log.game, log.referee()
        entry = ToldRound() if entry is None else entry
        self.extra, self._source = entry.extra, entry
        self.result = dict(entry.result)  # whose values are replaced, and never changed
        self.seated = list(entry.scores) or log.present
        # Points that were called out, as against those worked out from cards.
        self.points = {p: n for p, n in entry.scores.items() if not self._worked_out(p)}

    def copy(self) -> "Draft":
        twin = copy(self)
        twin.result, twin.seated = self.result.copy(), self.seated.copy()
        twin.points = self.points.copy()
        return twin

    @property
    def enders(self) -> list[str]:
        return self._game.enders(self.result)

    def _worked_out(self, player: str) -> bool:
        return (
            player in self._game.hands(self.result) if self._game.hand_field else bool(self.result)
        )

    def set_named(self, field: Field, players: list[str]) -> None:
        """Say who ended the round. Do it before giving their cards."""
        if field.scope == "one" and len(players) > 1:
            raise InputError(f"a round has one {field.name}, not {series(players)}.")
        self.result[field.key] = players if field.scope == "some" else next(iter(players), None)
        if not self._game.hand_field:
            self.points.clear()

    def set_cards(self, field: Field, player: str | None, typed: object) -> None:
        with errors_at(player or field.name.title()):
            cards = self._referee.read(field.name, typed, ended=player in self.enders)
        if player is None:
            self.result[field.key] = cards
            return
        self.result[field.key] = {**field.by_player(self.result), player: cards}
        if self._worked_out(player):
            self.points.pop(player, None)

    def forget_cards(self, player: str) -> None:
        """Make way for a player's called points."""
        if not self._game.hand_field and self.result:
            self.points, self.result = self.so_far().scores, {}
        self._drop_cards(player)

    def _drop_cards(self, player: str) -> None:
        for field in self._game.fields_in("player"):
            if player in (cards := field.by_player(self.result)):
                self.result[field.key] = {p: each for p, each in cards.items() if p != player}

    def sit_out(self, player: str) -> None:
        self._drop_cards(player)
        for field in self._game.fields_in("some", "one"):
            if player in (named := field.players_in(self.result)):
                named.remove(player)
                self.result[field.key] = named if field.scope == "some" else None
        self.points.pop(player, None)
        self.seated = [other for other in self.seated if other != player]

    def fill(
        self,
        named: Mapping[Field, list[str]],
        cards: Mapping[tuple[Field, str | None], object],
        points: Mapping[str, object],
        absent: Iterable[str],
    ) -> None:
        """All at once, as options or a program give it."""
        for player in points:
            self.forget_cards(player)
        for field, players in named.items():
            self.set_named(field, list(dict.fromkeys(players)))
        for (field, owner), typed in cards.items():
            self.set_cards(field, owner, typed)
        for player, typed in points.items():
            with errors_at(player):
                self.points[player] = read_called(typed, self._referee.UNITS)
        for player in absent:
            self.sit_out(player)

    def call(self, called: Called) -> None:
        points = {player: each for player, each in called.items() if each is not None}
        self.fill({}, {}, points, [player for player in called if player not in points])

    def write(self, key: str, text: str) -> None:
        """Its date or its note. Empty text takes it off."""
        if re.search("[\ud800-\udfff]", text):
            raise InputError(f"the {key} is not text in an encoding we know.")
        self.extra = {**self.extra, key: text.strip()}
        if not text.strip():
            self.extra = {name: value for name, value in self.extra.items() if name != key}

    def so_far(self) -> Outcome:
        """What the cards given so far score. Raises if they cannot all be true."""
        return self._referee.settle(self.result, self.seated) if self.result else Outcome({}, None)

    def entry(self, *, check: bool = True) -> Entry:
        """The round for the log. Without `check`, wrong called points are left to the audit."""
        worked_out = self.so_far().scores
        for player, points in self.points.items():
            if check and worked_out.get(player, points) != points:
                raise IllegalError(f"{player} scores {worked_out[player]}, not the {points} given.")
        keys = [field.key for field in self._game.result_fields]
        ordered = {key: self.result[key] for key in keys if key in self.result} | self.result
        result = {key: value for key, value in ordered.items() if value != {}}
        scores = worked_out | self.points
        # In seat order. A name that is no player's stays, so that the save refuses it.
        scores = {
            player: scores[player] for player in self.log.players if player in scores
        } | scores
        entry = ToldRound(result, scores, self.extra)
        settle_entry(entry, self.log, self._referee)
        if isinstance(self._source, DealtRound):  # whose moves the audit holds this to
            return self._source._replace(result=result, scores=scores, extra=self.extra)
        return entry
