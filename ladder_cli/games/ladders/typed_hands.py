"""Ladders hands as people type them."""

import re
from collections.abc import Container

from ladder_cli.cards.deck import DECK, RANK, Card, Partial, TypedCard
from ladder_cli.cards.reading import read_cards
from ladder_cli.errors import InputError
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import HAND_SIZE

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
