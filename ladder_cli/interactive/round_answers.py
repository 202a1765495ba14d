"""What an answer about a round means: a name, cards, points, or a line of everyone's points."""

import re
from contextlib import suppress

from ladder_cli.engine.fields import Field
from ladder_cli.errors import InputError, NotACard
from ladder_cli.interactive.feedback import hand_so_far, in_short
from ladder_cli.match.called import SAT_OUT, Called, has_points, is_called, read_called, read_line
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Log
from ladder_cli.match.names import find_players, match_player

POINTS_ONLY = "points"


class RoundAnswers:
    def __init__(self, log: Log) -> None:
        self.log, self.referee, self.hand = log, log.referee(), log.game.hand_field
        self.draft = Draft(log)

    def waiting(self) -> list[str]:
        """Those in the round whose points are not yet known, in seat order."""
        draft = self.draft
        if draft.result and not self.hand:
            return []
        known = [*draft.points, *self.log.game.hands(draft.result), *draft.enders]
        return [player for player in draft.seated if player not in known]

    def read_enders(self, field: Field, typed: str) -> list[str] | None:
        players, trial = self.log.players, self.draft.copy()
        if typed.casefold() == POINTS_ONLY and not match_player(typed, players):
            return None
        try:
            named = find_players(typed, players, begun=not is_called(typed, self.referee.UNITS))
        except InputError:
            if not has_points(typed, self.referee.UNITS):
                raise
            self.draft.call(self._read_line(typed))
            return None
        for player in named:
            if player not in trial.seated:
                self._check_has_left(player)
                trial.seated.append(player)
        if again := [player for player in named if player in trial.enders]:
            raise InputError(f"{again[0]} is out of this round already.")
        trial.set_named(field, [*trial.enders, *named])
        trial.so_far()
        self.draft = trial
        return named

    def _read_line(self, typed: str) -> Called:
        waiting = self.waiting()
        called = read_line(typed, waiting, self.log.players, self.referee.UNITS)
        for player in (player for player in called if player not in waiting):
            if player in self.draft.seated:
                raise InputError(f"{player} is scored already. Type undo to go back.")
            if called[player] is not None:
                self._check_has_left(player)
        return called

    def _check_has_left(self, player: str) -> None:
        """Someone who has left the night may be named for one round, but not one who sits out."""
        if player not in self.log.away:
            raise InputError(f"{player} is not in this round. Type undo to go back.")

    def describe_line(self, typed: str) -> str:
        units, waiting = self.referee.UNITS, self.waiting()
        if not has_points(typed, units):
            return ""
        for size in range(len(waiting), 0, -1):
            with suppress(InputError):
                called = read_line(typed, waiting[:size], self.log.players, units)
                said = (f"{p} {SAT_OUT[0] if n is None else n}" for p, n in called.items())
                return ", ".join([*said, *(f"{p} ?" for p in waiting if p not in called)])
        return str(self._read_line(typed))  # which raises

    def with_answer(self, player: str, field: Field | None, typed: str) -> Draft:
        """Cards for `field`, or points, or that they sat out; or a line for all who are waiting."""
        trial, units = self.draft.copy(), self.referee.UNITS
        ended, takes_points = player in trial.enders, field in (None, self.hand)
        typed = re.sub(r"^([-+−]?\d+),0+$", r"\1", typed)  # a decimal comma, and not two scores
        if typed.casefold() in SAT_OUT and not ended:
            trial.sit_out(player)
        elif takes_points and is_called(typed, units) and not self._is_hand(typed):
            trial.points[player] = read_called(typed, units)
        elif field and (ended or not takes_points or not self._is_line_of_points(typed)):
            trial.set_cards(field, field.owner(player), typed)
        elif has_points(typed, units):
            trial.call(self._read_line(typed))
        else:
            trial.points[player] = read_called(typed, units)
        if not ended:
            trial.so_far()
        return trial

    def _is_hand(self, typed: str) -> bool:
        """Five ranks such as `10 9 8 7 6` are cards, even where they could be points."""
        if self.hand and not typed.strip().lstrip("+-−").isdecimal():
            with suppress(InputError):
                cards = self.referee.read(self.hand.name, typed, ended=False)
                return len(cards) <= len(typed.replace(",", " ").split())
        return False

    def _is_line_of_points(self, typed: str) -> bool:
        """Return whether an answer is a line of points and not a hand, or a slip for one."""
        if self._is_hand(typed) or not has_points(typed, self.referee.UNITS):
            return False
        with suppress(InputError):
            return bool(self._read_line(typed))
        try:
            hand_so_far(self.log.game, self.referee, typed)
        except InputError as error:
            first = typed.split()[0].rstrip(",:=").casefold()
            is_named = len(first) > 1 and any(
                p.casefold().startswith(first) for p in self.log.players
            )
            is_only_figures = not any(map(str.isalpha, typed))
            return is_named or (isinstance(error, NotACard) and is_only_figures)
        return False

    def describe(self, player: str, field: Field | None, typed: str) -> str:
        game, ended = self.log.game, player in self.draft.enders
        if field in (None, self.hand):
            if is_called(typed, self.referee.UNITS) and (ended or not self.waiting()[1:]):
                return f"{player} {read_called(typed, self.referee.UNITS)}"
            if not ended and (
                field is None or self._is_line_of_points(typed) or is_called(typed, {})
            ):
                return self.describe_line(typed)
            return hand_so_far(game, self.referee, typed)
        given = game.cards_in(self.with_answer(player, field, typed).result, player)
        with suppress(InputError):
            return in_short(self.referee.judge(given))
        return str(given[field.name]) if field else ""
