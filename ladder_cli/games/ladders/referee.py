"""Judges typed Ladders hands, and scores results."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import combinations
from typing import ClassVar, TypedDict

from ladder_cli.cards import read_cards
from ladder_cli.deck import DECK, RANK, SUITS, Card, Partial, TypedCard
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.referee import (
    Outcome,
    PossiblePoints,
    Reason,
    Referee,
    Verdict,
    held_verdict,
)
from ladder_cli.errors import IllegalError, InputError, errors_at
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import HAND_SIZE
from ladder_cli.games.ladders.rules import Rules
from ladder_cli.words import series

_HAND_SIZES = (HAND_SIZE, HAND_SIZE + 1)
_PICKED_UP = r"(?i)\b(?:with )?(?:i |a )?(?:pick(?:ed)?(?: up)?|drew|seventh(?: card)?(?: is)?)\b"


class Result(TypedDict, total=False):
    """A physical round's cards may be in any spelling."""

    hands: Mapping[str, object]
    laid_down: list[str]


class LaddersReferee(Referee[Rules, Result]):
    UNITS: ClassVar[Mapping[str, int]] = {"stray": hands.STRAY}

    def judge(self, given: TypedCards) -> Verdict:
        cards = read_hand(given.get("hand"))
        valid = hands.is_valid(cards, self.rules)
        reasons = [] if valid else faults(cards, self.rules)
        if len(cards) == HAND_SIZE:
            return {**self.held(cards), "valid": valid, "reasons": reasons}
        score = hands.ending_score(cards, self.rules)
        return {"valid": valid, "reasons": reasons, "score": score, "held": None, "notes": []}

    def held(self, hand: object) -> Verdict:
        cards = self.read("hand", hand, ended=False)
        points = hands.held_score(cards, self.rules)
        other = hands.held_score(cards, {**self.rules, "gaps": not self.rules["gaps"]})
        if other == points:
            return held_verdict(points, [])
        forgiven = series(hands.group(cards, {**self.rules, "gaps": True}).forgiven)
        if self.rules["gaps"]:
            note = f"{forgiven} is let off for being one card short of its neighbours. "
            note += f"Without the house rule gaps, this hand scores {other}."
        else:
            note = f"Some tables let {forgiven} off for being one card short of its neighbours, "
            note += f"and score {other}, as the rule sheet's own example does. "
            note += "To play that way, set the house rule gaps=true."
        return held_verdict(points, [note])

    def read(self, field: str, typed: object, *, ended: bool) -> list[Card]:
        cards = read_hand(typed)
        if ended and len(cards) == HAND_SIZE:
            raise InputError("a lay-down is seven cards, the one picked up last, not six.")
        if not ended and len(cards) != HAND_SIZE:
            raise InputError("a held hand is six cards; seven are a lay-down.")
        return cards

    def settle(self, result: Result, seated: Sequence[str]) -> Outcome:
        enders = result.get("laid_down", [])
        if len(enders) > 1:
            raise InputError(f"{series(enders)} both laid down, but only one can end the round.")
        scores, on_table = {}, []
        for player, typed in result.get("hands", {}).items():
            with errors_at(player):
                cards = self.read("hand", typed, ended=player in enders)
                on_table += cards
                if player not in enders:
                    scores[player] = hands.held_score(cards, self.rules)
                else:
                    scores[player] = ending_score(cards, self.rules)
        check_copies(on_table)
        return Outcome(scores, enders[0] if enders else None)

    def possible_points(self) -> PossiblePoints:
        return PossiblePoints(
            winner={*hands.VALUE.values(), hands.ALL_IN_RUNS},
            others={hands.STRAY * strays for strays in range(HAND_SIZE + 1)},
            coincidence=1 / 2,
        )

    def held_points(self, known: list[str], unknown: int, unseen: Counter[str]) -> set[int]:
        # Strays are counted suit by suit. A way is how many unseen cards it takes, and its points.
        ways = {(0, 0)}
        for suit in SUITS:
            held = [card for card in known if card.endswith(suit)]
            spare = [card for card in unseen if card.endswith(suit)]
            in_suit = {
                (size, hands.held_score([*held, *more], self.rules))
                for size in range(unknown + 1)
                for more in combinations(spare, size)
            }
            ways = {(size + more, points + gain) for size, points in ways for more, gain in in_suit}
        return {points for size, points in ways if size == unknown}


def ending_score(seven: Sequence[Card], rules: Rules) -> int:
    if (score := hands.ending_score(seven, rules)) is None:
        raise IllegalError(why_no_ending(seven, rules))
    return score


def why_no_ending(seven: Sequence[Card], rules: Rules) -> str:
    why = " ".join(reason["message"] for reason in faults(seven, rules))
    return f"these cards cannot end the round. {why}"


def faults(cards: Sequence[Card], rules: Rules) -> list[Reason]:
    """Why an invalid hand is invalid."""
    if len(cards) > HAND_SIZE and (spare := hands.leftovers(cards, rules)):
        message = (
            f"Six cards are complete, but the leftover {spare[0]} cannot score: "
            f"the card picked up was {cards[-1]}."
        )
        return [{"code": "leftover-not-picked", "message": message}]
    in_runs = [card for run in hands.group(cards, rules).runs for card in run]
    loose = [card for card in cards if card not in in_runs]
    message = f"{series(loose)} {'is' if len(loose) == 1 else 'are'} in no run of three or more."
    return [{"code": "incomplete", "message": message}]


def read_exact(typed: object, sizes: Container[int] = range(len(DECK) + 1)) -> list[Card]:
    """Return cards that each have a suit. `sizes` settles words that read two ways."""

    def fits(cards: list[TypedCard]) -> bool:
        return len(cards) in sizes and all(card in RANK for card in cards)

    cards = []
    for card in read_cards(typed, fits=fits):
        if isinstance(card, Partial):
            example = f"{Partial(card.rank)}H"
            raise InputError(f"{card} has no suit, and Ladders needs one. Type it like {example}.")
        cards.append(card)
    return cards


def read_hand(typed: object) -> list[Card]:
    if typed is None:
        raise InputError("no hand was given. Type six or seven cards, such as 4S 5S 6S 7S 8S 9S.")
    cards = _read_in_order(typed)
    if len(cards) not in _HAND_SIZES:
        raise InputError(
            f"a Ladders hand is 6 cards, or 7 with the one picked up, not {len(cards)}."
        )
    check_copies(cards)
    return cards


def _read_in_order(typed: object) -> list[Card]:
    """Return a hand, with the card last that its words say was picked up."""
    parts = re.split(_PICKED_UP, typed) if isinstance(typed, str) else []
    if len(parts) != 2:
        return read_exact(typed, _HAND_SIZES)
    held = read_exact(parts[0], _HAND_SIZES)
    picked = read_exact(parts[1], [1])
    if len(picked) != 1 or len(held) + (picked[0] not in held) != HAND_SIZE + 1:
        raise InputError("type the six cards that were held, and then the one picked up.")
    return [*hands.without(held, picked[0]), *picked]


def check_copies(cards: list[Card]) -> None:
    if len(set(cards)) < len(cards):
        card = next(card for card in cards if cards.count(card) > 1)
        raise InputError(f"{card} appears {cards.count(card)} times, but Ladders uses one deck.")
