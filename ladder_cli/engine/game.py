"""What a game declares about itself, and the way to its three parts."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from ladder_cli.engine.house_rules import HouseRule, Rules, read_rules, show_value
from ladder_cli.engine.referee import Field, Referee, Result, TypedCards
from ladder_cli.errors import InputError

if TYPE_CHECKING:
    from ladder_cli.engine.coach import Bot, Coach
    from ladder_cli.engine.round import Narrator, Round


class Game(ABC):
    """Each part is imported when asked for, so that checking a hand loads only the referee."""

    name: str
    title: str
    seats: range
    default_rounds = 5
    house_rules: tuple[HouseRule, ...]
    fields: tuple[Field, ...]

    @abstractmethod
    def referee(self, rules: Rules, players: int | None) -> Referee: ...

    @abstractmethod
    def deal(self, players: Sequence[str], rules: Rules, seed: str, number: int) -> "Round": ...

    @abstractmethod
    def narrator(self) -> "Narrator": ...

    @abstractmethod
    def bots(self) -> "dict[str, Bot]":
        """The `random` and `greedy` bots. The `expert` is the coach's first choice."""

    @abstractmethod
    def coach(self) -> "Coach": ...

    def rules(self, typed: object = None) -> dict[str, Any]:
        """Every house rule, with the default for those not given."""
        given = {} if typed is None else read_rules(self.house_rules, typed)
        return {rule.name: given.get(rule.name, rule.default) for rule in self.house_rules}

    def dealt_rules(self, rules: Rules, players: int) -> dict[str, Any]:
        """The rules with nothing left open, as a dealt game needs them."""
        self.check_seats(players)
        rounds = rules["rounds"] or (100 if rules["target"] else self.default_rounds)
        return {**rules, "rounds": rounds}

    def changed_rules(self, rules: Rules, usual: Rules | None = None) -> list[str]:
        """NAME=VALUE for each rule that is not as usual, which by default means its default."""
        usual = usual or self.rules()
        return [
            f"{name}={show_value(value)}" for name, value in rules.items() if value != usual[name]
        ]

    def check_seats(self, players: int) -> None:
        if players not in self.seats:
            low, high = self.seats[0], self.seats[-1]
            allowed = f"exactly {low}" if low == high else f"{low} to {high}"
            raise InputError(f"{self.title} is for {allowed} players, not {players}.")

    @property
    def card_fields(self) -> list[str]:
        return [field.name for field in self.fields if not field.names_players]

    @property
    def result_fields(self) -> list[Field]:
        return [field for field in self.fields if field.scope != "check"]

    def cards_in(self, result: Result, player: str) -> TypedCards:
        """One player's cards in a result, ready to be judged."""
        given = {f.name: result.get(f.key) for f in self.fields if f.scope == "table"}
        for field in self.fields:
            if field.scope == "player":
                given[field.name] = result.get(field.key, {}).get(player)
        return given

    def check_fields(self, given: TypedCards, known: Collection[str]) -> None:
        """Refuse an option such as --head that this game has no use for."""
        for name, value in given.items():
            if value is not None and name not in known:
                option = name.replace("_", "-")
                raise InputError(f"{self.title} has no use for --{option}. Is -g the right game?")

    def typed_referee(self, rules: object, players: int | None) -> Referee:
        """A referee for rules and a number of players as a user gave them."""
        if players is not None:
            self.check_seats(players)
        return self.referee(self.rules(rules), players)
