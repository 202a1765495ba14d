"""The referee of Ladders: reads typed hands, judges them and scores a round's result.

Six cards are judged as held, and seven as a lay-down. Every card needs its suit.
"""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import combinations
from typing import ClassVar, TypedDict

from ladder_cli.cards.deck import DECK, RANK, SUITS, Card, Partial, TypedCard
from ladder_cli.cards.reading import read_cards
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.referee import Outcome, PossiblePoints, Reason, Referee, Verdict, verdict_of
from ladder_cli.errors import IllegalError, InputError, errors_at
from ladder_cli.games.ladders.rules import (
    ALL_IN_RUNS,
    HAND_SIZE,
    STRAY,
    VALUE,
    Rules,
    best_leftover,
    ending_score,
    group,
    held_score,
    is_valid,
    without,
)
from ladder_cli.words import series

_HAND_SIZES = (HAND_SIZE, HAND_SIZE + 1)
_PICKED_UP = r"(?i)\b(?:with )?(?:i |a )?(?:pick(?:ed)?(?: up)?|drew|seventh(?: card)?(?: is)?)\b"


class Result(TypedDict, total=False):
    """How a round ended. A physical round's cards may be in any spelling."""

    hands: Mapping[str, object]
    laid_down: list[str]


class LaddersReferee(Referee[Rules, Result]):
    UNITS: ClassVar[Mapping[str, int]] = {"stray": STRAY}

    def judge(self, given: TypedCards) -> Verdict:
        """Return the verdict on six cards as held, or on seven as a lay-down.

        >>> referee = LaddersReferee({"ace": "high", "gaps": False, "score-card": "picked"}, 2)
        >>> verdict = referee.judge({"hand": "4S 5S 6S 7S 8S 9S AH"})
        >>> verdict["valid"], verdict["score"]
        (True, 14)
        """
        cards = read_hand(given.get("hand"))
        reasons = [] if is_valid(cards, self.rules) else [_fault(cards, self.rules)]
        if len(cards) == HAND_SIZE:
            return {**self.held(cards), "valid": not reasons, "reasons": reasons}
        return verdict_of(reasons, [], score=ending_score(cards, self.rules))

    def held(self, hand: object) -> Verdict:
        """Return a held hand's points, with a note if the house rule gaps would change them."""
        cards = self.read("hand", hand, ended=False)
        points = held_score(cards, self.rules)
        otherwise = held_score(cards, {**self.rules, "gaps": not self.rules["gaps"]})
        if otherwise == points:
            return verdict_of([], [], held=points)
        forgiven = series(group(cards, {**self.rules, "gaps": True}).forgiven)
        if self.rules["gaps"]:
            note = f"{forgiven} is let off for being one card short of its neighbours. "
            note += f"Without the house rule gaps, this hand scores {otherwise}."
        else:
            note = f"Some tables let {forgiven} off for being one card short of its neighbours, "
            note += f"and score {otherwise}, as the rule sheet's own example does. "
            note += "To play that way, set the house rule gaps=true."
        return verdict_of([], [note], held=points)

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
                score = ending_score if player in enders else held_score
                points = score(cards, self.rules)
                if points is None:
                    raise IllegalError(why_no_ending(cards, self.rules))
            scores[player] = points
        check_copies(on_table)
        return Outcome(scores, enders[0] if enders else None)

    def possible_points(self) -> PossiblePoints:
        return PossiblePoints(
            winner={*VALUE.values(), ALL_IN_RUNS},
            others={STRAY * strays for strays in range(HAND_SIZE + 1)},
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
        # Strays are counted suit by suit. A way is how many unseen cards it takes, and its points.
        ways = {(0, 0)}
        for suit in SUITS:
            held = [card for card in known if card.endswith(suit)]
            spare = [card for card in unseen if card.endswith(suit)]
            in_suit = {
                (size, held_score([*held, *added], self.rules))
                for size in range(unknown + 1)
                for added in combinations(spare, size)
            }
            ways = {(size + more, points + lost) for size, points in ways for more, lost in in_suit}
        return {points for size, points in ways if size == unknown}


def read_hand(typed: object) -> list[Card]:
    """Return six or seven different cards, with any that was picked up last."""
    if typed is None:
        raise InputError("no hand was given. Type six or seven cards, such as 4S 5S 6S 7S 8S 9S.")
    cards = _read_in_order(typed)
    if len(cards) not in _HAND_SIZES:
        raise InputError(
            f"a Ladders hand is 6 cards, or 7 with the one picked up, not {len(cards)}: "
            f"{', '.join(cards) or 'none'}."
        )
    check_copies(cards)
    return cards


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


def check_copies(cards: list[Card]) -> None:
    if len(set(cards)) < len(cards):
        card = next(card for card in cards if cards.count(card) > 1)
        raise InputError(f"{card} appears {cards.count(card)} times, but Ladders uses one deck.")


def why_no_ending(seven: Sequence[Card], rules: Rules) -> str:
    return f"these cards cannot end the round. {_fault(seven, rules)['message']}"


def _read_in_order(typed: object) -> list[Card]:
    """Return the cards of a hand. One that is said to be picked up goes last."""
    parts = re.split(_PICKED_UP, typed) if isinstance(typed, str) else []
    if len(parts) != 2:
        return read_exact(typed, _HAND_SIZES)
    held = read_exact(parts[0], _HAND_SIZES)
    picked = read_exact(parts[1], [1])
    # The picked-up card may have been typed among the held ones as well.
    if len(picked) != 1 or len(held) != (HAND_SIZE + 1 if picked[0] in held else HAND_SIZE):
        raise InputError("type the six cards that were held, and then the one picked up.")
    return [*without(held, picked[0]), *picked]


def _fault(cards: Sequence[Card], rules: Rules) -> Reason:
    """Return why an invalid hand is invalid.

    >>> _fault("4S 5S 6S 7S 10H JH".split(), {"ace": "high", "gaps": False})
    {'code': 'incomplete', 'message': '10H and JH are in no run of three or more.'}
    """
    leftover = best_leftover(cards, rules) if len(cards) > HAND_SIZE else None
    if leftover:
        message = (
            f"Six cards are complete, but the leftover {leftover} cannot score: "
            f"the card picked up was {cards[-1]}."
        )
        return {"code": "leftover-not-picked", "message": message}
    in_runs = [card for run in group(cards, rules).runs for card in run]
    loose = [card for card in cards if card not in in_runs]
    verb = "is" if len(loose) == 1 else "are"
    message = f"{series(loose)} {verb} in no run of three or more."
    return {"code": "incomplete", "message": message}
