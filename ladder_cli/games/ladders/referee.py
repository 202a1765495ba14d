"""Judges typed Ladders hands, and scores results."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import combinations
from typing import ClassVar, TypedDict

from ladder_cli.cards.deck import DECK, RANK, SUITS, Card, Partial, TypedCard
from ladder_cli.cards.reading import read_cards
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
from ladder_cli.games.ladders import rules as hands
from ladder_cli.games.ladders.rules import HAND_SIZE, Rules
from ladder_cli.words import series

# Ladders hands as people type them.


_HAND_SIZES = (HAND_SIZE, HAND_SIZE + 1)
_PICKED_UP = r"(?i)\b(?:with )?(?:i |a )?(?:pick(?:ed)?(?: up)?|drew|seventh(?: card)?(?: is)?)\b"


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
    """Return six or seven different cards, with any that was picked up last."""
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
    """Return the cards of a hand. One that is said to be picked up goes last."""
    parts = re.split(_PICKED_UP, typed) if isinstance(typed, str) else []
    if len(parts) != 2:
        return read_exact(typed, _HAND_SIZES)
    held = read_exact(parts[0], _HAND_SIZES)
    picked = read_exact(parts[1], [1])
    if len(picked) != 1 or _size_with(held, picked[0]) != HAND_SIZE + 1:
        raise InputError("type the six cards that were held, and then the one picked up.")
    return [*hands.without(held, picked[0]), *picked]


def _size_with(held: list[Card], picked: Card) -> int:
    """Return the size of a hand with its picked-up card, which may be among those typed as held."""
    return len(held) if picked in held else len(held) + 1


def check_copies(cards: list[Card]) -> None:
    """Refuse a card that appears twice."""
    if len(set(cards)) < len(cards):
        card = next(card for card in cards if cards.count(card) > 1)
        raise InputError(f"{card} appears {cards.count(card)} times, but Ladders uses one deck.")


class Result(TypedDict, total=False):
    """How a round ended. A physical round's cards may be in any spelling."""

    hands: Mapping[str, object]
    laid_down: list[str]


class LaddersReferee(Referee[Rules, Result]):
    UNITS: ClassVar[Mapping[str, int]] = {"stray": hands.STRAY}

    def judge(self, given: TypedCards) -> Verdict:
        """Return the verdict on six cards as held, or on seven as a lay-down.

        >>> referee = LaddersReferee({"ace": "high", "gaps": False, "score-card": "picked"}, 2)
        >>> verdict = referee.judge({"hand": "4S 5S 6S 7S 8S 9S AH"})
        >>> verdict["valid"], verdict["score"]
        (True, 14)
        """
        cards = read_hand(given.get("hand"))
        valid = hands.is_valid(cards, self.rules)
        reasons = [] if valid else faults(cards, self.rules)
        if len(cards) == HAND_SIZE:
            return {**self.held(cards), "valid": valid, "reasons": reasons}
        score = hands.ending_score(cards, self.rules)
        return {"valid": valid, "reasons": reasons, "score": score, "held": None, "notes": []}

    def held(self, hand: object) -> Verdict:
        """Return a held hand's points, with a note if the house rule gaps would change them."""
        cards = self.read("hand", hand, ended=False)
        points = hands.held_score(cards, self.rules)
        otherwise = hands.held_score(cards, {**self.rules, "gaps": not self.rules["gaps"]})
        if otherwise == points:
            return held_verdict(points, [])
        forgiven = series(hands.group(cards, {**self.rules, "gaps": True}).forgiven)
        if self.rules["gaps"]:
            note = f"{forgiven} is let off for being one card short of its neighbours. "
            note += f"Without the house rule gaps, this hand scores {otherwise}."
        else:
            note = f"Some tables let {forgiven} off for being one card short of its neighbours, "
            note += f"and score {otherwise}, as the rule sheet's own example does. "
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
        """Return the points of each hand in a result, and who ended the round.

        >>> referee = LaddersReferee({"ace": "high", "gaps": False, "score-card": "picked"}, 2)
        >>> held = {"Ann": "4S 5S 6S 7S 8S 9S 7H", "Bo": "8C 9C 10C 2C JH QS"}
        >>> referee.settle({"hands": held, "laid_down": ["Ann"]}, ["Ann", "Bo"])
        Outcome(scores={'Ann': 7, 'Bo': -15}, winner='Ann')
        """
        enders = result.get("laid_down", [])
        if len(enders) > 1:
            raise InputError(f"{series(enders)} both laid down, but only one can end the round.")
        scores = {}
        on_table = []
        for player, typed in result.get("hands", {}).items():
            with errors_at(player):
                cards = self.read("hand", typed, ended=player in enders)
                on_table += cards
                if player in enders:
                    scores[player] = _laid_down_score(cards, self.rules)
                else:
                    scores[player] = hands.held_score(cards, self.rules)
        check_copies(on_table)
        return Outcome(scores, enders[0] if enders else None)

    def possible_points(self) -> PossiblePoints:
        return PossiblePoints(
            winner={*hands.VALUE.values(), hands.ALL_IN_RUNS},
            others={hands.STRAY * strays for strays in range(HAND_SIZE + 1)},
            coincidence=1 / 2,
        )

    def possible_for(self, player: str, result: Result) -> PossiblePoints:
        possible = self.possible_points()
        if "laid_down" not in result:
            return possible
        if player in result["laid_down"]:
            return possible._replace(others=())
        return possible._replace(winner=())

    def held_points(self, known: list[str], unknown: int, unseen: Counter[str]) -> set[int]:
        """Return what a held hand could score, if `unknown` of its cards are among `unseen`."""
        # Strays are counted suit by suit. A way is how many unseen cards it takes, and its points.
        ways = {(0, 0)}
        for suit in SUITS:
            held = [card for card in known if card.endswith(suit)]
            spare = [card for card in unseen if card.endswith(suit)]
            in_suit = set()
            for size in range(unknown + 1):
                for added in combinations(spare, size):
                    in_suit.add((size, hands.held_score([*held, *added], self.rules)))
            combined = set()
            for size, points in ways:
                for size_in_suit, points_in_suit in in_suit:
                    combined.add((size + size_in_suit, points + points_in_suit))
            ways = combined
        return {points for size, points in ways if size == unknown}


def _laid_down_score(seven: Sequence[Card], rules: Rules) -> int:
    """Return a lay-down's points, and refuse one that cannot end the round."""
    score = hands.ending_score(seven, rules)
    if score is None:
        raise IllegalError(why_no_ending(seven, rules))
    return score


def why_no_ending(seven: Sequence[Card], rules: Rules) -> str:
    """Return the words that refuse a lay-down."""
    why = " ".join(reason["message"] for reason in faults(seven, rules))
    return f"these cards cannot end the round. {why}"


def faults(cards: Sequence[Card], rules: Rules) -> list[Reason]:
    """Return why an invalid hand is invalid.

    >>> faults("4S 5S 6S 7S 10H JH".split(), {"ace": "high", "gaps": False})
    [{'code': 'incomplete', 'message': '10H and JH are in no run of three or more.'}]
    """
    leftover = hands.best_leftover(cards, rules) if len(cards) > HAND_SIZE else None
    if leftover:
        message = (
            f"Six cards are complete, but the leftover {leftover} cannot score: "
            f"the card picked up was {cards[-1]}."
        )
        return [{"code": "leftover-not-picked", "message": message}]
    in_runs = [card for run in hands.group(cards, rules).runs for card in run]
    loose = [card for card in cards if card not in in_runs]
    verb = "is" if len(loose) == 1 else "are"
    message = f"{series(loose)} {verb} in no run of three or more."
    return [{"code": "incomplete", "message": message}]
