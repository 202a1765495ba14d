"""The log: one model for dealt games and physical nights."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from ladder_cli.engine.coach import HUMAN
from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import read_rules, show_value
from ladder_cli.engine.referee import Referee
from ladder_cli.engine.round import Round
from ladder_cli.errors import IllegalError, InputError
from ladder_cli.words import count

VERSION = 1
MAX_BYTES = 16 * 2**20

Entry = dict[str, Any]  # one round as the log holds it: deal, moves, result, scores


def without_ending(entry: Entry) -> Entry:
    """A round less its result and scores, with any keys that we do not know."""
    return {key: value for key, value in entry.items() if key not in ("result", "scores")}


def margin(entry: Entry) -> dict[str, str]:
    """A round's date and note. In a log from elsewhere, these keys may hold anything."""
    return {key: entry[key] for key in ("date", "note") if isinstance(entry.get(key), str)}


class TooLargeError(InputError):
    pass


def too_large() -> TooLargeError:
    return TooLargeError("it is over the limit of 16 MiB a log. Use fewer rounds, or several logs.")


@dataclass
class Log:
    game: Game
    players: list[str]
    rules: dict[str, Any]
    seed: str | None = None  # a physical night has none
    bots: dict[str, str] = field(default_factory=dict)
    away: list[str] = field(default_factory=list)
    rounds: list[Entry] = field(default_factory=list)
    extra: dict[str, Any] = field(default_factory=dict)  # keys we do not know, kept on rewrite
    # From reading it, and never written:
    notes: list[str] = field(default_factory=list)
    stated_totals: dict[str, int] = field(default_factory=dict)  # a sheet's Total row
    sheet_faults: list[IllegalError] = field(default_factory=list)  # wrong totals beside its points
    label: str | None = None  # if it is from a sheet: its tab or number, where there are several

    @property
    def present(self) -> list[str]:
        return [player for player in self.players if player not in self.away]

    def names_in(self, entry: Entry) -> list[str]:
        """Everyone whom a round's result or scores name."""
        names, result = list(entry.get("scores", ())), entry.get("result", {})
        for each in self.game.result_fields if result else ():
            if each.scope != "table" and (value := result.get(each.key)) is not None:
                names += [value] if each.scope == "one" else value
        return list(dict.fromkeys(names))

    def strangers(self) -> dict[str, int]:
        """Names that are no player's, each with its first round."""
        players, found = set(self.players), dict[str, int]()
        for number, entry in enumerate(self.rounds, start=1):
            for name in self.names_in(entry):
                if name not in players:
                    found.setdefault(name, number)
        return found

    def copy(self) -> "Log":
        return deepcopy(self, {id(self.game): self.game})

    def referee(self) -> Referee:
        return self.game.referee(self.rules, min(len(self.players), self.game.seats[-1]))

    def deal(self, number: int) -> Round:
        if self.seed is None:
            raise InputError("this is a physical night, with no dealt cards. See ladder record.")
        return self.game.deal(self.players, self.rules, self.seed, number)

    def is_over(self, rounds: int, totals: Mapping[str, int]) -> bool:
        limit, target = self.rules["rounds"], self.rules["target"]
        return bool((limit and rounds >= limit) or (target and max(totals.values()) >= target))

    def seat_bots(self, kinds: Mapping[str, str]) -> None:
        seats = {**self.bots, **kinds}
        self.bots = {p: seats[p] for p in self.players if seats.get(p, HUMAN) != HUMAN}

    def check_round(self, number: int) -> None:
        if not 1 <= number <= len(self.rounds):
            raise InputError(
                f"there is no round {number}; the log has {count(len(self.rounds), 'round')}."
            )

    def changed_by(self, typed_rules: Mapping[str, object]) -> dict[str, Any]:
        """Those of the typed rules that differ from the log's."""
        given = read_rules(self.game.house_rules, typed_rules)
        return {name: value for name, value in given.items() if value != self.rules[name]}

    def check_rules(self, typed_rules: Mapping[str, object]) -> None:
        for name, value in self.changed_by(typed_rules).items() if typed_rules else ():
            raise InputError(
                f"the log has {name}={show_value(self.rules[name])}, not {show_value(value)}. "
                "Leave the option out, or start a new game."
            )

    def as_json(self) -> dict[str, Any]:
        data = {"version": VERSION, "game": self.game.name, "players": self.players}
        if self.seed is not None or self.bots:
            data["bots"] = self.bots
        if self.away:
            data["away"] = self.away
        data["rules"] = self.rules
        if self.seed is not None:
            data["seed"] = self.seed
        return {**data, **self.extra, "rounds": self.rounds}
