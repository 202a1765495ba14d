"""What a log comes to, once every round has been worked out again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from ladder_cli.engine.referee import Outcome
from ladder_cli.errors import IllegalError, LadderError
from ladder_cli.match.entries import Entry, date_and_note
from ladder_cli.match.log import Log


class Basis(StrEnum):
    """What a round's points rest on, from the firmest to the weakest."""

    REPLAYED = "replayed"
    JUDGED = "judged"
    TRUSTED = "trusted"


class RuledOut(IllegalError):
    """A round's hands, which the rules do not allow together. It has no right score to give."""


@dataclass(frozen=True)
class Report:
    log: Log  # as it was read
    entries: Sequence[Entry]  # its rounds as they should stand
    outcomes: Sequence[Outcome]  # of the finished ones
    totals: Mapping[str, int]
    faults: Sequence[LadderError] = ()
    unchecked: Sequence[int] = ()  # a dealt game's rounds with no moves
    playable: bool = True  # false once a fault leaves the rest unknowable

    @property
    def finished(self) -> bool:
        return self.log.is_over(len(self.outcomes), self.totals)

    @property
    def stops_within_round(self) -> bool:
        return len(self.entries) > len(self.outcomes)

    @property
    def is_cut_short(self) -> bool:
        """Whether it has its own `rounds` or `target`, and has not got there."""
        return bool(self.log.rules["rounds"] or self.log.rules["target"]) and not self.finished

    @cached_property
    def running_totals(self) -> list[dict[str, int]]:
        """The totals after each finished round."""
        totals = dict.fromkeys(self.log.players, 0)
        running = []
        for scores, _ in self.outcomes:
            totals = {player: total + scores.get(player, 0) for player, total in totals.items()}
            running.append(totals)
        return running

    @property
    def date(self) -> str | None:
        return next(filter(None, self.dates), None)

    @cached_property
    def dates(self) -> list[str]:
        """Each finished round's date, or an empty text."""
        return self._on_one_line("date")

    @cached_property
    def notes(self) -> list[str]:
        """Each finished round's note, or an empty text."""
        return self._on_one_line("note")

    def _on_one_line(self, key: str) -> list[str]:
        finished = self.entries[: len(self.outcomes)]
        return [" ".join(date_and_note(entry).get(key, "").split()) for entry in finished]

    def basis(self, entry: Entry) -> Basis:
        """Return what one of the entries rests on. Any called points make it the weakest."""
        game = self.log.game
        if entry.is_replayable and (self.log.seed or not game.hand_field):
            return Basis.REPLAYED
        if not game.hands(entry.result).keys() >= entry.scores.keys():
            return Basis.TRUSTED
        return Basis.REPLAYED if entry.is_replayable else Basis.JUDGED

    def totals_before(self, number: int) -> Mapping[str, int]:
        return self.running_totals[number - 2] if number > 1 else dict.fromkeys(self.log.players, 0)

    def corrected(self) -> Log:
        return replace(self.log.copy(), rounds=list(self.entries))

    def require_playable(self) -> Self:
        if not self.playable:
            # The first fault of the last round read: a wrong deal explains an illegal move.
            raise next(f for f in self.faults if f.places[0] == self.faults[-1].places[0])
        return self

    def require_sound(self) -> Self:
        """Refuse a log that disagrees with itself. One with a round that is ruled out opens."""
        for fault in self.require_playable().faults:
            if not isinstance(fault, RuledOut):
                fix = "Nothing was changed; ladder score --format log prints the corrected log."
                raise IllegalError(f"{fault.message} {fix}", fault.places)
        return self
