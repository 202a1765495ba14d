"""The referee: judges typed cards, and scores a round's result."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypedDict

from ladder_cli.cards.deck import CARD_WORDS, DECK, could_be
from ladder_cli.cards.reading import read_card, read_cards
from ladder_cli.engine.fields import HAND, ResultT, RulesT, TypedCards
from ladder_cli.errors import InputError


class Reason(TypedDict):
    code: str
    message: str


class Verdict(TypedDict):
    valid: bool
    reasons: list[Reason]
    score: int | None
    held: int | None
    notes: list[str]


class Outcome(NamedTuple):
    scores: dict[str, int]
    winner: str | None


class PossiblePoints(NamedTuple):
    """The points that a round can give. It need not have a winner."""

    winner: Container[int]  # what the winner of a round can score
    others: Container[int]  # what anyone else can: for a held hand, or as a penalty below 0
    rare: Container[int] = ()  # possible, but more like a count of something than like points
    coincidence: float = 1  # at most how often a player's points are the same in two rounds

    def has(self, points: int) -> bool:
        return points in self.others or points in self.winner

    def has_winner(self, scores: Iterable[int]) -> bool:
        return any(points in self.winner for points in scores)

    def allows(self, scores: Iterable[int]) -> bool:
        """Return whether one round can give all of these."""
        high = [points for points in scores if points not in self.others]
        return not high or (len(high) == 1 and high[0] in self.winner)


class Referee(ABC, Generic[RulesT, ResultT]):
    """Made for one set of house rules and, where it is known, a number of players."""

    # What a table may count in place of points, with what each is worth.
    UNITS: ClassVar[Mapping[str, int]] = {}

    # The names of cards, spelt out. A word that is nearly one of them is a slip.
    CARD_WORDS: ClassVar[Sequence[str]] = CARD_WORDS

    def __init__(self, rules: RulesT, players: int | None) -> None:
        self.rules = rules
        self.players = players

    @staticmethod
    def is_card_word(word: str) -> bool:
        """Return whether a word, in lower case, has a part in how cards are typed."""
        if word.upper() in DECK:
            return True
        from ladder_cli.cards.spellings import is_card_word

        return is_card_word(word)

    @abstractmethod
    def judge(self, given: TypedCards) -> Verdict:
        """Return the verdict on one player's cards, given by field and in any spelling."""

    @abstractmethod
    def settle(self, result: ResultT, seated: Sequence[str]) -> Outcome:
        """Score everyone whom the result tells of. `seated` is all who may have played."""

    @abstractmethod
    def possible_points(self) -> PossiblePoints: ...

    def possible_for(self, player: str, result: ResultT) -> PossiblePoints:
        """Return what one player can have scored, given what is told of who ended the round."""
        return self.possible_points()

    def why_impossible(self, result: ResultT, scores: Mapping[str, int], seats: int) -> str | None:
        """Return why no round of so many players ends so, though each score could stand alone.

        `scores` may leave some players out.
        """
        return None

    def held_points(self, known: list[str], unknown: int, unseen: Counter[str]) -> Container[int]:
        """Return what a held hand could score: its `known` cards, and some more of the `unseen`."""
        return self.possible_points().others

    def held(self, hand: object) -> Verdict:
        """Return the verdict on a hand that did not end the round: only `held` and `notes`."""
        verdict = self.judge({HAND.name: hand})
        if verdict["held"] is None:
            raise InputError("in this game, a hand that is held has no points.")
        return verdict_of([], verdict["notes"], held=verdict["held"])

    def read(self, field: str, typed: object, *, ended: bool) -> str | list[str]:
        """Return typed cards as a log holds them. `ended` is whether they ended the round."""
        if field == HAND.name:
            return [str(card) for card in read_cards(typed)]
        return str(read_card(typed))

    def cards(self, field: str, typed: object, *, ended: bool) -> list[str]:
        """Return what `read` does, as a list even if the field is one card."""
        cards = self.read(field, typed, ended=ended)
        return [cards] if isinstance(cards, str) else cards

    def read_loosely(self, typed: object) -> list[str]:
        """Return any number of cards, each of which may be known only in part."""
        return [str(card) for card in read_cards(typed, signed=isinstance(typed, list))]

    def could_be(self, typed: object, card: str) -> bool:
        return could_be(read_card(typed), card)


def verdict_of(
    reasons: list[Reason], notes: list[str], *, score: int | None = None, held: int | None = None
) -> Verdict:
    return {"valid": not reasons, "reasons": reasons, "score": score, "held": held, "notes": notes}
