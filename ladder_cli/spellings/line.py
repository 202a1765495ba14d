"""A line of cards, taken at its word. `readings.py` deals with phrases that read two ways."""

import re

from ladder_cli.deck import COLOURS, TypedCard
from ladder_cli.errors import InputError, NotACard, quote
from ladder_cli.spellings.phrases import in_short_forms
from ladder_cli.spellings.tokens import Token, TokenKind, read_chunk, typed_card
from ladder_cli.words import look_alike

_CHUNK = re.compile(r"[,;&]|[^\s,;&]+")


def read_line(text: str) -> list[TypedCard]:
    """Return the cards in a line, in order.

    >>> read_line("hearts J Q, ace of spades, 4c-5c")
    ['JH', 'QH', 'AS', '4C', '5C']
    """
    chunks = _CHUNK.findall(in_short_forms(text))
    tokens: list[Token] = []
    has_minus = False
    for chunk in chunks:
        found = read_chunk(chunk)
        if not found:
            raise _not_a_card(chunk, text)
        tokens += found
        has_minus |= chunk[0] == "-"
    return _join(tokens, text, has_minus=has_minus)


def _not_a_card(chunk: str, text: str) -> NotACard:
    as_typed = re.search(re.escape(chunk[:50]), text, re.IGNORECASE)
    word = as_typed[0] if as_typed else chunk
    fix = look_alike(word) or "Type cards like AS, 10H or queen of clubs."
    return NotACard(f"{quote(word)} is not a card. {fix}")


def _join(tokens: list[Token], text: str, *, has_minus: bool) -> list[TypedCard]:
    """Return the cards, giving each rank the suit before or after it.

    In a line that has a minus sign, a rank with neither sign nor suit is red.
    """
    kinds = [token.kind for token in tokens]
    kinds += [TokenKind.BREAK, TokenKind.BREAK]  # so that any token can look around it
    suits_come_first = _begins_with_suit(kinds)
    cards: list[TypedCard] = []
    carried = ""  # the suit that goes on to the ranks after it
    suit_place = -1  # of the last suit that was given to the rank before it
    for at, token in enumerate(tokens):
        if at <= suit_place:
            continue
        if token.kind is TokenKind.BREAK:
            if not suits_come_first:
                carried = ""
        elif token.kind is TokenKind.SUIT and kinds[at + 1] is TokenKind.RANK:
            carried = token.suit
        elif token.kind in (TokenKind.CARD, TokenKind.LEAD):
            cards += _cards(token, token.suit, text)
            carried = token.suit if token.kind is TokenKind.LEAD else ""
        elif token.kind is not TokenKind.RANK:
            raise _unclear_suit(text)
        elif _takes_suit_after(kinds, at, suits_lead=suits_come_first or bool(carried)):
            suit_place = at + 2 if kinds[at + 1] is TokenKind.OF else at + 1
            if kinds[suit_place] is not TokenKind.SUIT:
                raise _unclear_suit(text)
            cards += _cards(token, tokens[suit_place].suit, text)
            carried = ""
        elif at > 0 and suit_place == at - 1:
            raise _unclear_suit(text)  # K red 4: is the King red, or the 4?
        elif has_minus and carried:
            raise _unclear_suit(text)  # is it red for want of a minus, or of the suit before?
        else:
            cards += _cards(token, "red" if has_minus else carried, text)
    return cards


def _begins_with_suit(kinds: list[TokenKind]) -> bool:
    first = next((kind for kind in kinds if kind is not TokenKind.BREAK), None)
    return first in (TokenKind.SUIT, TokenKind.LEAD)


def _takes_suit_after(kinds: list[TokenKind], at: int, *, suits_lead: bool) -> bool:
    """Return whether a rank's suit follows it. Where suits lead, only an `of` can make it so."""
    if not suits_lead:
        return kinds[at + 1] in (TokenKind.SUIT, TokenKind.OF)
    has_of_suit = kinds[at + 1] is TokenKind.OF and kinds[at + 2] is TokenKind.SUIT
    return has_of_suit and kinds[at - 1] is not TokenKind.SUIT


def _cards(token: Token, suit: str, text: str) -> list[TypedCard]:
    if token.is_span and suit not in COLOURS:
        raise InputError(f"{quote(text.strip())} reads two ways. A span needs a suit: spades 4-9.")
    return [typed_card(rank, suit) for rank in token.ranks]


def _unclear_suit(text: str) -> InputError:
    fix = "Give each card its own suit, such as 4H 5S."
    return InputError(f"{quote(text.strip())} reads two ways. {fix}")
