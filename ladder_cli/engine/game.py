"""What a game declares about itself, and what follows from its fields and house rules.

A game's package has one, as `GAME`. With the referee, it is all that checking a hand has to load.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, ClassVar, Generic, cast

from ladder_cli.engine.fields import (
    Field,
    JsonObject,
    Result,
    ResultT,
    RulesT,
    Scope,
    TypedCards,
    is_given,
)
from ladder_cli.engine.referee import Referee
from ladder_cli.engine.rules import (
    SHARED_RULES,
    HouseRule,
    RuleWording,
    as_typed,
    frozen,
    read_rules,
)
from ladder_cli.errors import InputError, option

if TYPE_CHECKING:
    from ladder_cli.engine.coach import Bots
    from ladder_cli.engine.narrator import Narrator
    from ladder_cli.engine.state import State


class Game(Generic[RulesT, ResultT]):
    name: str
    title: str
    seats: range
    default_rounds = 5
    house_rules: tuple[HouseRule, ...] = SHARED_RULES
    fields: tuple[Field, ...]
    # What a deal to order may set beside the hands and the pile, each with its key in a `deal`.
    settable: ClassVar[Mapping[Field, str]] = {}
    allows_unknown = False  # whether one player's account of a round is enough to follow it
    usual_points: tuple[int, ...] = ()  # for examples: a winner's, then some of the others'
    is_ordered = False  # whether the order of the cards in a check can matter
    own_words = ""  # a pattern for the words of a check that can only mean this game
    example = ""  # of a whole check, as it follows `ladder check`
    examples: ClassVar[Mapping[str, str]] = {}  # of other kinds, each by a pattern for its words
    # Ways in which a table words a check, each with the plain form that is read in its place.
    rewordings: ClassVar[Mapping[str, str]] = {}
    referee: type[Referee[RulesT, ResultT]]

    # These three are imported on first use. A check needs none, and would take a fifth longer.

    @cached_property
    def state(self) -> "type[State]":
        return cast("type[State]", self._module("state").STATE)

    @cached_property
    def narrator(self) -> "Narrator":
        return cast("Narrator", self._module("narrator").NARRATOR)

    @cached_property
    def bots(self) -> "Bots":
        return cast("Bots", self._module("bots").BOTS)

    def rules(self, typed: object = None) -> RulesT:
        """Return every house rule, with the default for those not given."""
        given = {} if typed is None else read_rules(self.house_rules, typed)
        rules = {rule.name: given.get(rule.name, rule.default) for rule in self.house_rules}
        return cast(RulesT, frozen(rules))

    def dealt_rules(self, rules: RulesT, players: int) -> RulesT:
        """Return the rules with nothing left open, as a dealt game needs them."""
        self.check_seats(players)
        if rules["rounds"]:
            return rules
        return self.rules({**rules, "rounds": 100 if rules["target"] else self.default_rounds})

    def changed_rules(
        self, rules: JsonObject, usual: JsonObject | None = None, worded: RuleWording = as_typed
    ) -> list[str]:
        """Return each rule that differs from `usual`, or else from its default."""
        usual = usual or self.rules()
        return [worded(name, value) for name, value in rules.items() if value != usual[name]]

    def meant_by(self, cards: TypedCards, passed_over: Sequence[str]) -> TypedCards:
        """Return a check's cards, with whatever the other words of its sentence tell."""
        return cards

    def check_seats(self, players: int) -> None:
        if players not in self.seats:
            low = self.seats[0]
            high = self.seats[-1]
            allowed = f"exactly {low}" if low == high else f"{low} to {high}"
            raise InputError(f"{self.title} is for {allowed} players, not {players}.")

    def typed_referee(self, rules: object, players: int | None) -> Referee[RulesT, ResultT]:
        """Return a referee for rules and a number of players as a user gave them."""
        if players is not None:
            self.check_seats(players)
        return self.referee(self.rules(rules), players)

    def fields_in(self, *scopes: Scope) -> list[Field]:
        return [field for field in self.fields if field.scope in scopes]

    @cached_property
    def card_fields(self) -> list[Field]:
        """Those of a result that hold cards."""
        return self.fields_in(Scope.TABLE, Scope.PLAYER)

    @cached_property
    def checked_fields(self) -> list[Field]:
        """Those that a check takes."""
        return self.fields_in(Scope.TABLE, Scope.PLAYER, Scope.CHECK, Scope.PLAY)

    @cached_property
    def checked_names(self) -> list[str]:
        return [field.name for field in self.checked_fields]

    @cached_property
    def result_fields(self) -> list[Field]:
        return self.fields_in(Scope.TABLE, Scope.PLAYER, Scope.SOME, Scope.ONE)

    @cached_property
    def ender_field(self) -> Field | None:
        """The one that names who ended a round."""
        return next(iter(self.fields_in(Scope.SOME, Scope.ONE)), None)

    @cached_property
    def hand_field(self) -> Field | None:
        """The one by which each player is scored."""
        return next(iter(self.fields_in(Scope.PLAYER)), None)

    @cached_property
    def order_fields(self) -> dict[Field, str]:
        """All that a deal to order may set, each with its key in a `deal`."""
        hand = Field("hand", Scope.PLAYER, "A hand to deal, whole or in part.")
        pile = Field("pile", Scope.TABLE, "The next draws, first to last.")
        return {**self.settable, hand: "hands", pile: "pile"}

    def enders(self, result: Result) -> list[str]:
        return self.ender_field.players_in(result) if self.ender_field else []

    def hands(self, result: Result) -> JsonObject:
        return self.hand_field.by_player(result) if self.hand_field else {}

    def scores_by_result(self, result: Result, player: str) -> bool:
        """Return whether a result gives a player's points, which otherwise are only called out."""
        return player in self.hands(result) if self.hand_field else bool(result)

    def cards_in(self, result: Result, player: str) -> TypedCards:
        """Return one player's cards in a result, ready to be judged."""
        return {field.name: field.cards_in(result, player) for field in self.card_fields}

    def refuse_other_fields(self, given: TypedCards, known: Collection[str]) -> None:
        for name, value in given.items():
            if is_given(value) and name not in known:
                raise InputError(
                    f"{self.title} has no use for {option(name)}. "
                    f"Is {option('game')} the right game?"
                )

    @property
    def hand_prompt(self) -> str:
        advice = self.hand_field.advice if self.hand_field else ""
        return f"{self.title} cards ({advice}):" if advice else f"{self.title} cards:"

    def still_to_ask(self, cards: TypedCards) -> list[Field]:
        """Return the fields that a check at the prompt should ask for."""
        return [field for field in self.card_fields if cards[field.name] is None]

    def _module(self, name: str) -> ModuleType:
        return import_module(f"{type(self).__module__}.{name}")

    def __reduce__(self) -> tuple[object, ...]:
        return game_in, (type(self).__module__,)


def game_in(package: str) -> Game:
    return cast(Game, import_module(package).GAME)
