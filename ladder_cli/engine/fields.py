"""What a game must be told, such as the Head, and the types that each game fills in.

One `Field` is at once an option, a batch key, a question at the prompt and a sheet's column. That
is how nothing outside `games/` needs to ask which game it has.
"""

from collections.abc import Callable, Mapping
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple, NewType, TypeVar, cast

from ladder_cli.engine.rules import SharedRules
from ladder_cli.errors import InputError
from ladder_cli.words import series

TypedCards = Mapping[str, object]  # cards in any spelling, by the name of their field
ResultKey = NewType("ResultKey", str)  # so that a result is only ever read through a field
Result = Mapping[ResultKey, object]  # how a round ended
STALLED = ResultKey("stalled")  # in the result of any game
JsonObject = Mapping[str, object]
AnyMove = tuple[object, ...]  # a game's own NamedTuple, whose str() is its text in a log

# Each game has five types of its own. Outside its folder, `Game`, `State` or `View` is written
# bare, and means these defaults: any game's, of which only the shared rules can be read.
if TYPE_CHECKING:
    from typing_extensions import TypeVar as Defaulted

    RulesT = Defaulted("RulesT", bound=SharedRules, default=SharedRules)
    TableT = Defaulted("TableT", bound=JsonObject, default=JsonObject)
    DetailsT = Defaulted("DetailsT", bound=JsonObject, default=JsonObject)
    ResultT = Defaulted("ResultT", default=Result)
    MoveT = Defaulted("MoveT", bound=AnyMove, default=AnyMove)
else:
    # Python itself has defaults only from 3.13.
    RulesT, TableT, DetailsT, ResultT, MoveT = map(
        TypeVar, ("RulesT", "TableT", "DetailsT", "ResultT", "MoveT")
    )


class Takes(Enum):
    """What follows a field's name in a check."""

    CARD = "CARD"
    LADDER = "LADDER"
    COLOUR = "COLOUR"
    NOTHING = ""


class Scope(StrEnum):
    """Where a field belongs. The first four are in a round's result."""

    TABLE = auto()  # cards for the whole table, such as the Head
    PLAYER = auto()  # cards for each player
    SOME = auto()  # the names of some players
    ONE = auto()  # the name of one player, or None
    CHECK = auto()  # goes with a check of a hand
    PLAY = auto()  # goes with a check of a play
    HINT = auto()  # goes with a hint on typed cards


class Field(NamedTuple):
    name: str
    scope: Scope
    about: str  # for --help
    question: str = ""  # for the scorekeeper
    enders_only: bool = False  # whether it matters only to a player who ended the round
    advice: str = ""  # beside the question, for a player who ended the round
    headings: tuple[str, ...] = ()  # other words for it on a sheet
    labels: tuple[str, ...] = ()  # other words for it among the cards of a check
    takes: Takes = Takes.CARD

    @property
    def key(self) -> ResultKey:
        return ResultKey(f"{self.name}s" if self.is_per_player else self.name)

    @property
    def words(self) -> str:
        return self.name.replace("_", " ")

    @property
    def is_per_player(self) -> bool:
        return self.scope is Scope.PLAYER

    @property
    def names_players(self) -> bool:
        return self.scope in (Scope.SOME, Scope.ONE)

    @property
    def names_one_player(self) -> bool:
        return self.scope is Scope.ONE

    @property
    def is_about_a_play(self) -> bool:
        return self.scope is Scope.PLAY

    def owner(self, player: str) -> str | None:
        """Return whose cards these are when `player` gives them: theirs, or None for the table."""
        return player if self.is_per_player else None

    def by_player(self, result: Result) -> Mapping[str, object]:
        return cast(Mapping[str, object], result.get(self.key, {}))

    def cards_in(self, layer: Result | Mapping[str, object], player: str) -> object:
        """Return what a result or a deal has here for a player, or None."""
        cards = layer.get(self.key)
        if self.is_per_player and cards is not None:
            return cast(Mapping[str, object], cards).get(player)
        return cards

    def players_in(self, result: Result) -> list[str]:
        if self.scope is Scope.TABLE:
            return []
        value = result.get(self.key)
        if isinstance(value, str):
            return [value]
        return list(cast(list[str], value or ()))

    def naming(self, players: list[str]) -> list[str] | str | None:
        """Return how a result names these players here."""
        if not self.names_one_player:
            return players
        if len(players) > 1:
            raise InputError(f"a round has one {self.name}, not {series(players)}.")
        return players[0] if players else None

    def renamed(self, result: Result, new_name: Callable[[str], str]) -> object:
        """Return what a result has here, with each player under their new name."""
        if self.is_per_player:
            return {new_name(player): cards for player, cards in self.by_player(result).items()}
        return self.naming(list(map(new_name, self.players_in(result))))


HAND = Field(
    "hand",
    Scope.PLAYER,
    "A hand as the round ended.",
    "Cards of {player}",
    labels=("cards", "rungs"),
)
LAID_DOWN = Field(
    "laid_down",
    Scope.SOME,
    "Who laid down, validly or not; or nobody.",
    "Who laid down?",
    headings=("lay down", "laid"),
)
SEEN = Field("seen", Scope.HINT, "Other cards that you know are gone.")
TOP = Field("top", Scope.HINT, "The top discard, or the top of each stack.")


def is_given(value: object) -> bool:
    """Return whether a field has a value. A flag that is off has none."""
    return value is not None and value is not False
