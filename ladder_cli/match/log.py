"""The log: a game's players, its rules and its rounds.

A `DealtGame` has a seed, from which every card follows. A `Night` was played at a real table.
Each round is an `Entry` of up to four layers: its deal, its moves, its result and its scores.
A log only holds them. It is `audit` that checks each against the one before.
"""

import os
import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise
from typing import Literal, NamedTuple, NotRequired, Self, TypedDict, cast

from ladder_cli.engine.blocks import Grid
from ladder_cli.engine.bots import BOTS, HUMAN
from ladder_cli.engine.fields import JsonObject, Result
from ladder_cli.engine.followed import FollowedRound
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee
from ladder_cli.engine.round import Order, Round
from ladder_cli.engine.rules import ENDING_RULES, SharedRules, frozen, read_rules, show_value
from ladder_cli.errors import IllegalError, InputError, quote
from ladder_cli.match.names import find_player
from ladder_cli.words import check_label, count

VERSION = 3  # the latest; a log is written in the lowest that can hold it
VERSION_3_KEYS = {"adjustments", "rule_changes"}  # in an earlier version, they are not ours
MAX_BYTES = 16 * 2**20

# In the deal of a round from a real table: who is in it, in seat order, and who moves first.
SEATS = "players"
OPENER = "opener"

Scores = Mapping[str, int]  # one round's points, by player

# A layer that a round leaves out is one of these very objects, and so differs from an empty one.
NOTHING: JsonObject = frozen({})
NO_RESULT = cast(Result, NOTHING)
NO_SCORES = cast(Scores, NOTHING)


class DealtRound(NamedTuple):
    """Known move by move. Its deal follows from the seed, or in a night is as it was noted."""

    moves: list[str]
    deal: JsonObject | None = None
    result: Result = NO_RESULT
    scores: Scores = NO_SCORES
    extra: JsonObject = NOTHING  # its date, its note, and keys that we do not know

    @property
    def has_moves(self) -> Literal[True]:
        return True


class ScoredRound(NamedTuple):
    """Known by how it ended: its result, the points that were called out, or some of each."""

    result: Result = NO_RESULT
    scores: Scores = NO_SCORES
    extra: JsonObject = NOTHING
    deal: JsonObject | None = None  # in a dealt game, a round that has lost its moves may have one

    @property
    def has_moves(self) -> Literal[False]:
        return False

    @property
    def moves(self) -> list[str]:
        return []


Entry = DealtRound | ScoredRound  # a value: to change one, make another


class Adjustment(NamedTuple):
    """A bonus, a penalty or a handicap: points that count in a total, and belong to no round."""

    after_round: int  # 0 if it came before the first
    player: str
    points: int
    note: str = ""
    extra: JsonObject = NOTHING  # keys that we do not know

    def as_json(self) -> dict[str, object]:
        known = {"after_round": self.after_round, "player": self.player, "points": self.points}
        note = {"note": self.note} if self.note else {}
        return {**known, **note, **self.extra}


class RuleChange(NamedTuple):
    from_round: int
    rules: SharedRules  # all that are then in force


@dataclass
class Log(ABC):
    game: Game
    players: list[str]
    rules: SharedRules  # of round 1. How the game ends is the same in every round
    seed: str | None = None
    bots: dict[str, str] = field(default_factory=dict)
    away: list[str] = field(default_factory=list)
    rounds: list[Entry] = field(default_factory=list)
    extra: JsonObject = field(default_factory=dict)  # keys we do not know, kept on rewrite
    order: Order = field(default_factory=dict)  # what was set in round 1 of a dealt game
    notes: list[str] = field(default_factory=list)  # on how it was read; they are never written
    # Only a night has these. Each is in the order of its rounds, and is replaced, never changed.
    adjustments: tuple[Adjustment, ...] = ()
    rule_changes: tuple[RuleChange, ...] = ()
    # Only a score sheet gives these, which do not show in the rounds and are never written.
    sheet_faults: list[IllegalError] = field(default_factory=list)  # its wrong totals
    sheet_doubts: list["Doubt"] = field(default_factory=list)  # about how it was read

    @property
    def present(self) -> list[str]:
        return [player for player in self.players if player not in self.away]

    @property
    def people(self) -> list[str]:
        """The players whose seats no bot has."""
        return [player for player in self.players if player not in self.bots]

    @property
    def label(self) -> str | None:
        """What tells it from the others of its source, if that is a sheet."""
        return None

    @abstractmethod
    def start(self, number: int, totals: Mapping[str, int], entry: Entry) -> Round:
        """Return a round before its first move. `totals` are those before it."""

    def is_over(self, rounds: int, totals: Mapping[str, int]) -> bool:
        limit = self.rules["rounds"]
        if limit and rounds >= limit:
            return True
        target = self.rules["target"]
        return target is not None and max(totals.values()) >= target

    def rules_in(self, number: int | None = None) -> SharedRules:
        """Return the house rules in force in a round; by default, in the next."""
        number = number or len(self.rounds) + 1
        made = bisect_right(self.rule_changes, number, key=lambda change: change.from_round)
        return self.rule_changes[made - 1].rules if made else self.rules

    def referee(self, number: int | None = None) -> Referee:
        """Return the referee of a round; by default, of the next."""
        seats = min(len(self.players), self.game.seats[-1])
        return self.game.referee(self.rules_in(number), seats)

    def set_rules(self, by_first_round: Mapping[int, SharedRules]) -> None:
        changes = [RuleChange(*each) for each in sorted(by_first_round.items())]
        self.rules = changes[0].rules
        self.rule_changes = tuple(new for old, new in pairwise(changes) if new.rules != old.rules)

    def later_rules(self) -> dict[int, dict[str, object]]:
        """Return the rules that changed during the game, by the round from which they did."""
        changed = {}
        for number, rules in self.rule_changes:
            before: JsonObject = self.rules_in(number - 1)
            changed[number] = {name: now for name, now in rules.items() if now != before[name]}
        return changed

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

    def check_round(self, number: int) -> None:
        if not 1 <= number <= len(self.rounds):
            raise InputError(
                f"there is no round {number}; the log has {count(len(self.rounds), 'round')}."
            )

    def seat_bots(self, kinds: Mapping[str, str]) -> None:
        seats = {**self.bots, **kinds}
        self.bots = {p: seats[p] for p in self.players if seats.get(p, HUMAN) != HUMAN}

    def usual_rules(self) -> SharedRules:
        return self.game.rules()

    def check_rules(self, typed_rules: JsonObject, number: int | None = None) -> None:
        """Refuse any typed rule that differs from those of a round; by default, of the next."""
        own: JsonObject = self.rules_in(number)
        for name, value in read_rules(self.game.house_rules, typed_rules).items():
            if value != own[name]:
                raise InputError(
                    f"the log has {name}={show_value(own[name])}, not {show_value(value)}. "
                    "Leave the option out, or start a new game."
                )

    def under(self, typed_rules: JsonObject, from_round: int = 1) -> Self:
        """Return the same rounds, not yet scored again, with other house rules from one on."""
        given = read_rules(self.game.house_rules, typed_rules)
        ending = {name: given[name] for name in ENDING_RULES & given.keys()}
        periods = {1: self.rules, **dict(self.rule_changes), from_round: self.rules_in(from_round)}
        for number, rules in periods.items():
            new = given if number >= from_round else ending
            periods[number] = self.game.rules({**rules, **new})
        changed = replace(self.copy(), sheet_faults=[])  # those totals were by the old rules
        changed.set_rules(periods)
        return changed

    def has_rules_of(self, other: "Log") -> bool:
        return (self.rules, self.rule_changes) == (other.rules, other.rule_changes)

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

    def as_json(self) -> dict[str, object]:
        is_followed = self.seed is None and any(entry.has_moves for entry in self.rounds)
        has_own_bot = any(kind not in BOTS for kind in self.bots.values())
        version = 2 if self.order or is_followed or has_own_bot else 1
        if self.adjustments or self.rule_changes:
            version = 3
        data: dict[str, object] = {
            "version": version,
            "game": self.game.name,
            "players": self.players,
        }
        if self.bots or self.seed:
            data["bots"] = self.bots
        if self.away:
            data["away"] = self.away
        data["rules"] = dict(self.rules)
        if self.rule_changes:
            later = self.later_rules().items()
            data["rule_changes"] = [{"from_round": at, "rules": rules} for at, rules in later]
        if self.adjustments:
            data["adjustments"] = [each.as_json() for each in self.adjustments]
        for key in VERSION_3_KEYS & self.extra.keys() if version == 3 else ():
            raise InputError(f"the log has a key {quote(key)} of its own. Rename that first.")
        if self.seed:
            data["seed"] = self.seed
        if self.order:
            data["set"] = self.order
        return {**data, **self.extra, "rounds": [_entry_json(entry) for entry in self.rounds]}


class DealtGame(Log):
    seed: str

    def deal(self, number: int, totals: Mapping[str, int]) -> Round:
        """Return a round as it is dealt. `totals` are those before it."""
        return Round.deal(self.game, totals, self.rules, self.seed, number, self.order)

    def start(self, number: int, totals: Mapping[str, int], entry: Entry) -> Round:
        return self.deal(number, totals)

    def usual_rules(self) -> SharedRules:
        return self.game.dealt_rules(self.game.rules(), len(self.players))


class Night(Log):
    def start(self, number: int, totals: Mapping[str, int], entry: Entry) -> FollowedRound:
        deal = entry.deal or {}
        seated = cast(list[str], deal.get(SEATS, self.players))
        self.game.check_seats(len(seated))
        opener = cast(str, deal.get(OPENER, seated[(number - 1) % len(seated)]))
        for name in self.names_in(entry):
            if find_player(name, self.players) not in seated:
                raise InputError(f"{name} is named in the round, but is not among its players.")
        dealt = self.game.dealt_rules(self.rules_in(number), len(seated))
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


class Code(StrEnum):
    IMPOSSIBLE_POINTS = "impossible-points"
    TWO_WINNERS = "two-winners"
    IMPOSSIBLE_CARDS = "impossible-cards"
    REPEATED_ROUND = "repeated-round"
    NEAR_NAMES = "near-names"
    OTHER_GAME = "other-game"
    OTHER_SCORING = "other-scoring"
    UNSURE_READING = "unsure-reading"  # these four are only a sheet's
    WRONG_TOTAL = "wrong-total"
    HIDDEN_SCORES = "hidden-scores"
    MERGED_SCORE = "merged-score"
    REPEATED_GAME = "repeated-game"  # only in a league
    NO_WINNER = "no-winner"  # only while the round is being recorded


Guess = Mapping[str, int]  # the points that a player, or two, may really have scored
Swing = Mapping[str, int]  # what one way of mending a slip would add to each total
NO_CHANGE: Sequence[Swing] = ({},)
UNKNOWN_CHANGE: Sequence[Swing] = ()


class DoubtJson(TypedDict):
    code: str
    message: str
    round: NotRequired[int]
    players: NotRequired[list[str]]


class Doubt(NamedTuple):
    """Something that can be written down, and is counted, but is unlikely. See `doubts`."""

    code: Code
    message: str
    round: int | None = None  # None if it is about the whole night
    players: Sequence[str] = ()
    guesses: Sequence[Guess] = ()
    swings: Sequence[Swing] = UNKNOWN_CHANGE  # one for each likely mend
    game_number: int | None = None  # its number in a league
    advice: str = ""  # how the scorekeeper can settle it, which a guest has no use for

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text

    @property
    def text(self) -> str:
        return f"{self.message} {self.advice}".rstrip()

    @property
    def place(self) -> str:
        numbers = {"game": self.game_number, "round": self.round}
        return ", ".join(f"{word} {n}" for word, n in numbers.items() if n).capitalize()

    def as_json(self) -> DoubtJson:
        data: DoubtJson = {"code": self.code.value, "message": str(self)}
        if self.round is not None:
            data["round"] = self.round
        if self.players:
            data["players"] = list(self.players)
        return data


class Preview(NamedTuple):
    """How a sheet was read, for a person to confirm at a glance."""

    first_rows: Grid
    options: str  # that give this reading
    advice: Sequence[str]  # on options that may give a better one


@dataclass
class SheetNight(Night):
    """A night read from a score sheet, with what the reading found. That is never written."""

    preview: Preview | None = None  # if it is in doubt
    part: str = ""  # its tab or its number, where the sheet has several games

    @property
    def label(self) -> str:
        return self.part


class TooLargeError(InputError):
    pass


def too_large() -> TooLargeError:
    return TooLargeError("it is over the limit of 16 MiB a log. Use fewer rounds, or several logs.")


def date_and_note(entry: Entry) -> dict[str, str]:
    """Return whichever of them a round has as text. Another program's log may hold anything."""
    return {key: text for key in ("date", "note") if isinstance(text := entry.extra.get(key), str)}


def read_seed(typed: object) -> str:
    if type(typed) not in (str, int):
        raise InputError(f'a seed should be text, such as "42", not {quote(typed)}.')
    return check_label(str(typed), "seed")


def seed_or_new(typed: str | int | None) -> str:
    if typed is not None:
        return read_seed(typed)
    return str(int.from_bytes(os.urandom(8)) % 10**9)


def nth_seed(seed: str, step: int) -> str:
    """Return a seed of the series that `seed` begins.

    >>> nth_seed("7", 2), nth_seed("pub", 2)
    ('9', 'pub-3')
    """
    if step == 0:
        return seed
    numeric = re.fullmatch(r"-?(0|[1-9][0-9]*)", seed)
    return read_seed(int(seed) + step if numeric else f"{seed}-{step + 1}")


def _entry_json(entry: Entry) -> dict[str, object]:
    data: dict[str, object] = {}
    if entry.deal is not None:
        data["deal"] = entry.deal
    if entry.has_moves:
        data["moves"] = entry.moves
    data.update(entry.extra)
    if entry.result:
        data["result"] = entry.result
    if entry.scores:
        data["scores"] = entry.scores
    return data
