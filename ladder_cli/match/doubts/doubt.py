"""A doubt: something that can be written down, and is counted, but is unlikely."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, NotRequired, TypedDict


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
    code: Code
    message: str
    round: int | None = None  # None if it is about the whole night
    players: Sequence[str] = ()
    guesses: Sequence[Guess] = ()
    swings: Sequence[Swing] = UNKNOWN_CHANGE  # one for each likely mend
    game_number: int | None = None  # its number in a league

    def __str__(self) -> str:
        numbers = {"game": self.game_number, "round": self.round}
        place = ", ".join(f"{word} {number}" for word, number in numbers.items() if number)
        return f"{place.capitalize()}: {self.message}" if place else self.message

    def as_json(self) -> DoubtJson:
        data: DoubtJson = {"code": self.code.value, "message": str(self)}
        if self.round is not None:
            data["round"] = self.round
        if self.players:
            data["players"] = list(self.players)
        return data
