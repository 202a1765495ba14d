"""What one chunk of a line says. A chunk has no spaces, and is in lower case."""

import re
from enum import Enum, auto
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ladder_cli.deck import COLOURS, RANK_NAMES, Partial, TypedCard
from ladder_cli.errors import InputError
from ladder_cli.spellings.vocabulary import (
    RANK_OF_WORD,
    RANK_PATTERN,
    SHORT_RANKS,
    SUIT_OF_WORD,
    SUIT_PATTERN,
)

LONGEST_CHUNK = 40  # characters; the patterns are not tried on more
_LOW_ACE = 1
_HIGH_ACE = 14

# Rank words are left out here, or "kings" would be the king of spades.
_RANK = f"({RANK_PATTERN})"
_SUIT = f"({SUIT_PATTERN})"


class TokenKind(Enum):
    RANK = auto()  # 4
    SUIT = auto()  # hearts, or red
    CARD = auto()  # 4H
    LEAD = auto()  # H4, whose suit carries on to the ranks after it
    OF = auto()
    BREAK = auto()  # a comma, or `and`


class Token(NamedTuple):
    kind: TokenKind
    ranks: tuple[int, ...] = ()  # several, as in JQK, share a suit
    suit: str = ""
    is_span: bool = False  # 4-9, which with no suit could be a red 4 and a black 9


def typed_card(rank: int, suit: str) -> TypedCard:
    """Return a whole card if `suit` is one, and a partial card if it is a colour or empty."""
    if suit in COLOURS:
        return RANK_NAMES[rank] + suit
    return Partial(rank, suit or None)


@lru_cache(maxsize=512)
def read_chunk(chunk: str) -> tuple[Token, ...]:
    """Return a chunk's tokens, or none if it is no card."""
    return _single_ranks(chunk) or several_ranks(chunk)


def _single_ranks(chunk: str) -> tuple[Token, ...]:
    """Return the tokens of a word, or of cards that each have their own suit: 4h, -4, 4h5s."""
    if chunk in (",", ";", "&", "and"):
        return (Token(TokenKind.BREAK),)
    if chunk == "of":
        return (Token(TokenKind.OF),)
    if chunk in RANK_OF_WORD:
        return (Token(TokenKind.RANK, (RANK_OF_WORD[chunk],)),)
    if chunk in SUIT_OF_WORD:
        return (Token(TokenKind.SUIT, suit=SUIT_OF_WORD[chunk]),)
    if chunk.startswith("+"):
        return _signed(chunk[1:], "red")
    if chunk.startswith("-"):
        return _signed(chunk[1:], "black")
    if len(chunk) > LONGEST_CHUNK:
        return ()
    if re.fullmatch(f"(?:{_RANK}{_SUIT})+", chunk):
        cards = re.findall(_RANK + _SUIT, chunk)
        return tuple(_suited(TokenKind.CARD, rank, suit) for rank, suit in cards)
    if re.fullmatch(f"(?:{_SUIT}{_RANK})+", chunk):
        cards = re.findall(_SUIT + _RANK, chunk)
        return tuple(_suited(TokenKind.LEAD, rank, suit) for suit, rank in cards)
    return ()


def _suited(kind: TokenKind, rank: str, suit: str) -> Token:
    return Token(kind, (RANK_OF_WORD[rank],), SUIT_OF_WORD[suit])


def _signed(rest: str, colour: str) -> tuple[Token, ...]:
    """Return the one card that follows a sign, in the sign's colour."""
    tokens = _single_ranks(rest) if rest[:1].isalnum() else ()
    if len(tokens) != 1 or not tokens[0].ranks:
        return ()
    ranks = tokens[0].ranks
    suit = tokens[0].suit
    if suit and COLOURS.get(suit, suit) != colour:
        card = typed_card(ranks[0], suit)
        raise InputError(f"{card} is not {colour}, as its sign says; drop the sign.")
    return (Token(TokenKind.CARD, ranks, suit or colour),)


def several_ranks(chunk: str) -> tuple[Token, ...]:
    """Return the token for ranks that share at most one suit, as in JQK, 4-9S and 4S-9S."""
    if len(chunk) > LONGEST_CHUNK:
        return ()
    if parts := re.fullmatch(f"{_SUIT}?([-0-9ajqkt]+?){_SUIT}?", chunk):
        suit_before, middle, suit_after = parts.groups("")
    elif ends := re.fullmatch(rf"{_RANK}{_SUIT}-{_RANK}\2", chunk):
        first, suit_after, last = ends.groups()
        suit_before = ""
        middle = f"{first}-{last}"
    else:
        return ()
    is_span = "-" in middle
    ranks = _hyphenated_ranks(middle) if is_span else _run_together_ranks(middle)
    if not ranks or (suit_before and suit_after):
        return ()
    if suit_before:
        return (Token(TokenKind.LEAD, ranks, SUIT_OF_WORD[suit_before], is_span),)
    if suit_after:
        return (Token(TokenKind.CARD, ranks, SUIT_OF_WORD[suit_after], is_span),)
    return (Token(TokenKind.RANK, ranks, "", is_span),)


def _run_together_ranks(text: str) -> tuple[int, ...]:
    """Return the ranks in `kq984`, or none if they are unclear."""
    names = re.findall("10|[2-9ajqkt]", text)  # a 1 could be an Ace, or begin 11, 12 or 13
    fewest = 3 if text.isdigit() else 2  # two digits are a number
    if "".join(names) != text or len(names) < fewest:
        return ()
    return tuple(RANK_OF_WORD[name] for name in names)


def _hyphenated_ranks(text: str) -> tuple[int, ...]:
    """Return the ranks in a span such as `4-9`, or in a list such as `4-5-6`."""
    names = text.split("-")
    if not all(name in SHORT_RANKS for name in names):
        return ()
    ranks = tuple(RANK_OF_WORD[name] for name in names)
    return ranks if len(ranks) > 2 else _span(*ranks)


def _span(first: int, last: int) -> tuple[int, ...]:
    """Return the ranks from one to another. An Ace is high or low, whichever gives fewer."""
    choices = product(_values_of(first), _values_of(last))
    start, end = min(choices, key=lambda pair: abs(pair[0] - pair[1]))
    if start == end:
        return ()
    step = 1 if end > start else -1
    values = range(start, end + step, step)
    return tuple(_LOW_ACE if value == _HIGH_ACE else value for value in values)


def _values_of(rank: int) -> list[int]:
    return [_LOW_ACE, _HIGH_ACE] if rank == _LOW_ACE else [rank]
