"""What a game needs to be told: at once an option, a batch key, a question and a sheet's column."""

from collections.abc import Mapping
from enum import Enum
from typing import Literal, NamedTuple, cast

TypedCards = Mapping[str, object]  # cards in any spelling, by the name of their field
Result = Mapping[str, object]  # how a round ended, by the key of each field
STALLED = "stalled"  # in the result of any game


def is_given(value: object) -> bool:
    """Return whether a field has a value. A flag that is off has none."""
    return value is not None and value is not False


class Takes(Enum):
    """What follows a field's name in a check."""

    CARD = "CARD"
    LADDER = "LADDER"
    COLOUR = "COLOUR"
    NOTHING = ""


class Field(NamedTuple):
    name: str
    # In a round's result: cards for the table or for each player, or the names of some players or
    # of one. In no result: what goes with a check of a hand, a check of a play, or a hint.
    scope: Literal["table", "player", "some", "one", "check", "play", "hint"]
    about: str  # for --help
    question: str = ""  # for the scorekeeper
    enders_only: bool = False  # whether it matters only to a player who ended the round
    advice: str = ""  # beside the question, for a player who ended the round
    headings: tuple[str, ...] = ()  # other words for it on a sheet
    labels: tuple[str, ...] = ()  # other words for it among the cards of a check
    takes: Takes = Takes.CARD

    @property
    def key(self) -> str:
        return f"{self.name}s" if self.scope == "player" else self.name

    @property
    def words(self) -> str:
        return self.name.replace("_", " ")

    @property
    def names_players(self) -> bool:
        return self.scope in ("some", "one")

    def by_player(self, result: Result) -> Mapping[str, object]:
        return cast(Mapping[str, object], result.get(self.key, {}))

    def cards_in(self, result: Result, player: str) -> object:
        if self.scope == "player":
            return self.by_player(result).get(player)
        return result.get(self.key)

    def players_in(self, result: Result) -> list[str]:
        value = None if self.scope == "table" else result.get(self.key)
        return [value] if isinstance(value, str) else list(cast(list[str], value or ()))


HAND = Field(
    "hand", "player", "A hand as the round ended.", "Cards of {player}", labels=("cards", "rungs")
)
LAID_DOWN = Field(
    "laid_down",
    "some",
    "Who laid down, validly or not; or nobody.",
    "Who laid down?",
    headings=("lay down", "laid"),
)
SEEN = Field("seen", "hint", "Other cards that you know are gone.")
TOP = Field("top", "hint", "The top discard, or the top of each stack.")
DEALT_HAND = Field("hand", "player", "A hand to deal, whole or in part.")
PILE = Field("pile", "table", "The next draws, first to last.")
