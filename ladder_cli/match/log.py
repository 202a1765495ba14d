"""The log of a dealt game or of a physical night."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self, cast

from ladder_cli.engine.bots import BOTS, HUMAN
from ladder_cli.engine.fields import JsonObject
from ladder_cli.engine.followed import FollowedRound
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee
from ladder_cli.engine.round import Order, Round
from ladder_cli.engine.rules import SharedRules, read_rules, show_value
from ladder_cli.errors import IllegalError, InputError
from ladder_cli.match.doubts.doubt import Doubt
from ladder_cli.match.entries import OPENER, SEATS, DealtRound, Entry, entry_json
from ladder_cli.match.names import find_player
from ladder_cli.words import count

VERSION = 2  # the latest; a log is written in the lowest that can hold it
MAX_BYTES = 16 * 2**20


class TooLargeError(InputError):
    pass


def too_large() -> TooLargeError:
    return TooLargeError("it is over the limit of 16 MiB a log. Use fewer rounds, or several logs.")


@dataclass
class Log(ABC):
    """A game of several rounds: a `DealtGame` that has a seed, or a `Night` at a real table."""

    stops_at_limit: ClassVar[bool]  # a table may play on past its rounds or target

    game: Game
    players: list[str]
    rules: SharedRules
    seed: str | None = None
    bots: dict[str, str] = field(default_factory=dict)
    away: list[str] = field(default_factory=list)
    rounds: list[Entry] = field(default_factory=list)
    extra: JsonObject = field(default_factory=dict)  # keys we do not know, kept on rewrite
    order: Order = field(default_factory=dict)  # what was set in round 1 of a dealt game
    notes: list[str] = field(default_factory=list)  # on how it was read; they are never written

    @property
    def label(self) -> str | None:
        """What tells it from the others of its source, if that is a sheet."""
        return None

    def faults_in_source(self) -> Sequence[IllegalError]:
        """Return what was wrong in its source but does not show in its rounds."""
        return ()

    def doubts_in_source(self) -> Sequence[Doubt]:
        return ()

    def under(self, rules: SharedRules) -> Self:
        """Return the same rounds under other house rules."""
        return replace(self, rules=rules)

    @property
    def present(self) -> list[str]:
        return [player for player in self.players if player not in self.away]

    @property
    def people(self) -> list[str]:
        """The players whose seats no bot has."""
        return [player for player in self.players if player not in self.bots]

    def copy(self) -> Self:
        return replace(
            self,
            players=self.players.copy(),
            bots=self.bots.copy(),
            away=self.away.copy(),
            rounds=self.rounds.copy(),
        )

    def become(self, other: "Log") -> None:
        """Take on all that another log holds."""
        vars(self).update(vars(other.copy()))

    def referee(self) -> Referee:
        return self.game.referee(self.rules, min(len(self.players), self.game.seats[-1]))

    def dealt(self) -> "DealtGame":
        """Return this log as a dealt game, or refuse it if it is a night."""
        raise InputError("this is a physical night, with no dealt cards. See ladder record.")

    def usual_rules(self) -> SharedRules:
        return self.game.rules()

    @property
    def version(self) -> int:
        """The lowest version of the format that can hold it."""
        is_followed = self.seed is None and any(entry.is_replayable for entry in self.rounds)
        has_own_bot = any(kind not in BOTS for kind in self.bots.values())
        return 2 if self.order or is_followed or has_own_bot else 1

    @abstractmethod
    def start(self, number: int, totals: Mapping[str, int], entry: DealtRound) -> Round:
        """Return a round before its first move. `totals` are those before it."""

    def is_over(self, rounds: int, totals: Mapping[str, int]) -> bool:
        limit = self.rules["rounds"]
        if limit and rounds >= limit:
            return True
        target = self.rules["target"]
        return target is not None and max(totals.values()) >= target

    def seat_bots(self, kinds: Mapping[str, str]) -> None:
        seats = {**self.bots, **kinds}
        self.bots = {p: seats[p] for p in self.players if seats.get(p, HUMAN) != HUMAN}

    def check_round(self, number: int) -> None:
        if not 1 <= number <= len(self.rounds):
            raise InputError(
                f"there is no round {number}; the log has {count(len(self.rounds), 'round')}."
            )

    def names_in(self, entry: Entry) -> list[str]:
        """Return everyone whom a round names."""
        names = list(entry.scores)
        if entry.result:
            for result_field in self.game.result_fields:
                names += result_field.players_in(entry.result)
        for key, value in (entry.deal or {}).items():
            if key == SEATS or (isinstance(value, dict) and key in self.game.order_fields.values()):
                names += cast(list[str], value)
            elif key == OPENER:
                names.append(str(value))
        return list(dict.fromkeys(names))

    def changed_by(self, typed_rules: JsonObject) -> dict[str, object]:
        """Return those of the typed rules that differ from the log's."""
        given = read_rules(self.game.house_rules, typed_rules)
        return {name: value for name, value in given.items() if value != self.rules.get(name)}

    def check_rules(self, typed_rules: JsonObject) -> None:
        """Refuse any typed rule that differs from the log's."""
        if not typed_rules:
            return
        for name, value in self.changed_by(typed_rules).items():
            raise InputError(
                f"the log has {name}={show_value(self.rules.get(name))}, not {show_value(value)}. "
                "Leave the option out, or start a new game."
            )

    def as_json(self) -> dict[str, object]:
        data: dict[str, object] = {"version": self.version, "game": self.game.name}
        data["players"] = self.players
        if self.bots or self.seed:
            data["bots"] = self.bots
        if self.away:
            data["away"] = self.away
        data["rules"] = dict(self.rules)
        if self.seed:
            data["seed"] = self.seed
        if self.order:
            data["set"] = self.order
        return {**data, **self.extra, "rounds": [entry_json(entry) for entry in self.rounds]}


class Night(Log):
    """A game at a real table, whose cards ladder did not deal."""

    stops_at_limit = False

    def start(self, number: int, totals: Mapping[str, int], entry: DealtRound) -> FollowedRound:
        deal = entry.deal or {}
        seated = cast(list[str], deal.get(SEATS, self.players))
        self.game.check_seats(len(seated))
        opener = cast(str, deal.get(OPENER, seated[(number - 1) % len(seated)]))
        for name in self.names_in(entry):
            if find_player(name, self.players) not in seated:
                raise InputError(f"{name} is named in the round, but is not among its players.")
        dealt = self.game.dealt_rules(self.rules, len(seated))
        rules = self.game.rules({**dealt, "rounds": self.rules["rounds"]})  # a night need not end
        own = {player: totals[player] for player in seated}
        round = FollowedRound(self.game, rules, deal, number, own, self.game.hands(entry.result))
        round.state.seat = seated.index(opener)
        round.stated = {SEATS: list(seated), OPENER: opener, **round.stated}
        return round

    def strangers(self) -> dict[str, int]:
        """Return the names that are no player's, each with its first round."""
        players = set(self.players)
        found: dict[str, int] = {}
        for number, entry in enumerate(self.rounds, start=1):
            if entry.result or entry.deal or not players.issuperset(entry.scores):
                named = {name: number for name in self.names_in(entry) if name not in players}
                found = named | found
        return found


class DealtGame(Log):
    """A game whose every card follows from its seed."""

    stops_at_limit = True
    seed: str

    def start(self, number: int, totals: Mapping[str, int], entry: DealtRound) -> Round:
        return self.deal(number, totals)

    def dealt(self) -> Self:
        return self

    def usual_rules(self) -> SharedRules:
        return self.game.dealt_rules(self.game.rules(), len(self.players))

    def deal(self, number: int, totals: Mapping[str, int]) -> Round:
        """Return a round as it is dealt. `totals` are those before it."""
        return Round.deal(self.game, totals, self.rules, self.seed, number, self.order)
