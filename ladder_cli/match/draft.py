"""A physical round while it is being entered or corrected."""

import re
from copy import copy
from functools import cached_property

from ladder_cli.engine.fields import Field, Result, Scope
from ladder_cli.engine.referee import Outcome, Referee
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.match.called import SAT_OUT, Called, read_called
from ladder_cli.match.entries import Entry, ToldRound
from ladder_cli.match.log import Log
from ladder_cli.match.said import Cards, Said


class Draft:
    def __init__(self, log: Log, entry: Entry | None = None) -> None:
        self.log = log
        self._game = log.game
        entry = ToldRound() if entry is None else entry
        self.extra = entry.extra
        self.result = dict(entry.result)  # whose values are replaced, and never changed
        self.seated = list(entry.scores) or log.present
        # Points that were called out, as against those worked out from cards.
        self.points = {p: n for p, n in entry.scores.items() if not self._is_scored_by_result(p)}

    @cached_property
    def referee(self) -> Referee:
        return self.log.referee()

    def copy(self) -> "Draft":
        twin = copy(self)
        twin.result = self.result.copy()
        twin.seated = self.seated.copy()
        twin.points = self.points.copy()
        return twin

    @property
    def enders(self) -> list[str]:
        return self._game.enders(self.result)

    def _is_scored_by_result(self, player: str) -> bool:
        return self._game.scores_by_result(self.result, player)

    def set_named(self, field: Field, players: list[str]) -> None:
        """Say who ended the round. Do it before giving their cards."""
        self.result[field.key] = field.naming(players)
        if not self._game.hand_field:
            self.points.clear()

    def set_cards(self, field: Field, player: str | None, typed: object) -> None:
        with errors_at(player or field.name.title()):
            cards = self.referee.read(field.name, typed, ended=player in self.enders)
        if player is None:
            self.result[field.key] = cards
            return
        self.result[field.key] = {**field.by_player(self.result), player: cards}
        if self._is_scored_by_result(player):
            self.points.pop(player, None)

    def forget_cards(self, player: str) -> None:
        """Make way for a player's called points."""
        if not self.result:
            return
        if not self._game.hand_field:
            self.points = self.so_far().scores
            self.result = {}
        self._drop_cards(player)

    def _drop_cards(self, player: str) -> None:
        for field in self._game.fields_in(Scope.PLAYER):
            cards = field.by_player(self.result)
            if player in cards:
                self.result[field.key] = {p: each for p, each in cards.items() if p != player}

    def sit_out(self, player: str) -> None:
        self._drop_cards(player)
        for field in self._game.fields_in(Scope.SOME, Scope.ONE):
            named = field.players_in(self.result)
            if player in named:
                named.remove(player)
                self.result[field.key] = field.naming(named)
        self.points.pop(player, None)
        self.seated = [other for other in self.seated if other != player]

    def set_points(self, player: str, typed: object) -> None:
        """Take a player's called points, or that they sat out."""
        if isinstance(typed, str) and typed.strip().casefold() in SAT_OUT:
            self.sit_out(player)
            return
        try:
            self.points[player] = read_called(typed, self._game.referee.UNITS)
        except LadderError as error:
            raise error.at(player) from None

    def call(self, called: Called) -> None:
        """Take the points of a line, in place of any cards that those players have."""
        for player, points in called.items():
            if points is None:
                self.sit_out(player)
            else:
                self.forget_cards(player)
                self.points[player] = points

    def write(self, key: str, text: str) -> None:
        """Set the round's date or its note. Empty text takes it off."""
        if not text.isascii() and re.search("[\ud800-\udfff]", text):
            raise InputError(f"the {key} is not text in an encoding we know.")
        if text.strip():
            self.extra = {**self.extra, key: text.strip()}
        else:
            self.extra = {name: value for name, value in self.extra.items() if name != key}

    def so_far(self) -> Outcome:
        """Return what the cards given so far score, or raise if they cannot all be true."""
        if not self.result:
            return Outcome({}, None)
        return self.referee.settle(self.result, self.seated)

    def entry(self, worked_out: dict[str, int]) -> ToldRound:
        """Return the round as a log holds it, given the points that its cards score."""
        scores = worked_out | self.points
        in_seat_order = {player: scores[player] for player in self.log.players if player in scores}
        # A name that is no player's stays, so that the save refuses it.
        return ToldRound(self._tidy_result(), in_seat_order | scores, self.extra)

    def _tidy_result(self) -> Result:
        """Return the result in the game's order of fields, and without any that is empty."""
        if not self.result:
            return {}
        keys = [field.key for field in self._game.result_fields]
        ordered = {key: self.result[key] for key in keys if key in self.result} | self.result
        return {key: value for key, value in ordered.items() if value != {}}

    def said(self) -> Said:
        """Return all that it holds, as a round that is told whole."""
        cards = []
        named = []
        for field in self._game.result_fields:
            if field.key not in self.result:
                continue
            if field.names_players:
                named.append((field, field.players_in(self.result)))
            elif field.is_per_player:
                for owner, held in field.by_player(self.result).items():
                    cards.append(Cards(field, owner, held))
            else:
                cards.append(Cards(field, None, self.result[field.key]))
        return Said(list(self.points.items()), cards, named, seated=self.seated)
