"""What an answer about a round means: a name, cards, points, or a line of everyone's points."""

import re
from contextlib import suppress

from ladder_cli.engine.fields import Field
from ladder_cli.errors import InputError, NotACard
from ladder_cli.interactive.feedback import hand_so_far, in_short
from ladder_cli.match.log import Log
from ladder_cli.match.names import find_players, match_player
from ladder_cli.match.points import (
    OUT,
    SAT_OUT,
    Called,
    has_points,
    is_called,
    read_called,
    read_line,
)
from ladder_cli.match.recording import Draft

POINTS_ONLY = "points"


class RoundAnswers:
    """Reads answers into a draft of the round, and describes them while they are being typed."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.referee = log.referee()
        self.units = self.referee.UNITS
        self.hand_field = log.game.hand_field
        self.draft = Draft(log)

    def waiting(self) -> list[str]:
        """Return those in the round whose points are not yet known, in seat order."""
        draft = self.draft
        if draft.result and not self.hand_field:
            return []
        known = [*draft.points, *self.log.game.hands(draft.result), *draft.enders]
        return [player for player in draft.seated if player not in known]

    def take_enders(self, field: Field, typed: str) -> list[str] | None:
        """Note who ended the round and return them; or return None if the answer is points."""
        players = self.log.players
        if typed.casefold() == POINTS_ONLY and not match_player(typed, players):
            return None
        try:
            named = find_players(typed, players, begun=not is_called(typed, self.units))
        except InputError:
            if not has_points(typed, self.units):
                raise
            self.draft.call(self._read_line(typed))
            return None
        self.draft = self._with_enders(field, named)
        return named

    def _with_enders(self, field: Field, named: list[str]) -> Draft:
        draft = self.draft.copy()
        for player in named:
            if player not in draft.seated:
                self._check_has_left(player)
                draft.seated.append(player)
        for player in named:
            if player in draft.enders:
                raise InputError(f"{player} is out of this round already.")
        draft.set_named(field, [*draft.enders, *named])
        draft.so_far()  # which refuses what cannot be
        return draft

    def _read_line(self, typed: str) -> Called:
        """Return the points of a line, which must be for those who are waiting."""
        waiting = self.waiting()
        called = read_line(typed, waiting, self.log.players, self.units)
        for player, points in called.items():
            if player in waiting:
                continue
            if player in self.draft.seated:
                raise InputError(f"{player} is scored already. Type undo to go back.")
            if points is not None:
                self._check_has_left(player)
        return called

    def _check_has_left(self, player: str) -> None:
        """Refuse someone who sits out. One who has left the night may be named for one round."""
        if player not in self.log.away:
            raise InputError(f"{player} is not in this round. Type undo to go back.")

    def with_answer(self, player: str, field: Field | None, typed: str) -> Draft:
        """Return the draft with an answer about a player.

        It is cards for `field`, or points, or that they sat out; or a line for all who are waiting.
        """
        draft = self.draft.copy()
        ended = player in draft.enders
        takes_points = field in (None, self.hand_field)
        typed = re.sub(r"^([-+−]?\d+),0+$", r"\1", typed)  # a decimal comma, and not two scores
        if typed.casefold() in SAT_OUT and not ended:
            draft.sit_out(player)
        elif takes_points and is_called(typed, self.units) and not self._is_hand(typed):
            draft.points[player] = read_called(typed, self.units)
        elif field and (ended or not takes_points or not self._is_line_of_points(typed)):
            draft.set_cards(field, field.owner(player), typed)
        elif has_points(typed, self.units):
            draft.call(self._read_line(typed))
        else:
            draft.points[player] = read_called(typed, self.units)
        if not ended:
            draft.so_far()  # which refuses what cannot be
        return draft

    def _is_hand(self, typed: str) -> bool:
        """Return whether an answer is cards, as `10 9 8 7 6` is though it could be points."""
        is_one_number = typed.strip().lstrip("+-−").isdecimal()
        if is_one_number or not self.hand_field:
            return False
        try:
            cards = self.referee.read(self.hand_field.name, typed, ended=False)
        except InputError:
            return False
        return len(cards) <= len(typed.replace(",", " ").split())

    def _is_line_of_points(self, typed: str) -> bool:
        """Return whether an answer is a line of points and not a hand, or a slip for one."""
        if self._is_hand(typed) or not has_points(typed, self.units):
            return False
        with suppress(InputError):
            return bool(self._read_line(typed))
        try:
            hand_so_far(self.log.game, self.referee, typed)
        except NotACard:
            has_letters = any(char.isalpha() for char in typed)
            return self._opens_with_name(typed) or not has_letters
        except InputError:
            return self._opens_with_name(typed)
        return False

    def _opens_with_name(self, typed: str) -> bool:
        first = typed.split()[0].rstrip(",:=").casefold()
        return len(first) > 1 and any(p.casefold().startswith(first) for p in self.log.players)

    def describe(self, player: str, field: Field | None, typed: str) -> str:
        """Return what is understood of an answer about a player, which may be half typed."""
        if field is None or field == self.hand_field:
            return self._describe_hand_or_points(player, field, typed)
        draft = self.with_answer(player, field, typed)
        given = self.log.game.cards_in(draft.result, player)
        with suppress(InputError):
            return in_short(self.referee.judge(given))
        return str(given[field.name])

    def _describe_hand_or_points(self, player: str, field: Field | None, typed: str) -> str:
        ended = player in self.draft.enders
        if is_called(typed, self.units) and (ended or len(self.waiting()) <= 1):
            return f"{player} {read_called(typed, self.units)}"
        if not ended and (field is None or self._is_line_of_points(typed) or is_called(typed, {})):
            return self.describe_line(typed)
        return hand_so_far(self.log.game, self.referee, typed)

    def describe_line(self, typed: str) -> str:
        """Return who gets what from a line of points, which may stop short of the last players."""
        if not has_points(typed, self.units):
            return ""
        waiting = self.waiting()
        for size in range(len(waiting), 0, -1):
            with suppress(InputError):
                called = read_line(typed, waiting[:size], self.log.players, self.units)
                return _who_gets_what(called, waiting)
        return str(self._read_line(typed))  # which raises


def _who_gets_what(called: Called, waiting: list[str]) -> str:
    parts = []
    for player, points in called.items():
        parts.append(f"{player} {OUT}" if points is None else f"{player} {points}")
    parts += [f"{player} ?" for player in waiting if player not in called]
    return ", ".join(parts)
