"""The words for ranks and suits, in lower case. Red and black count as suits here."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ladder_cli.cards.deck import COLOURS, RANK_NAMES, Partial, TypedCard
from ladder_cli.errors import InputError, NotACard, quote
from ladder_cli.words import MINUS_SIGNS, look_alike

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()
_SUIT_WORDS = {
    "S": "s spade spades ♠ ♤",
    "H": "h heart hearts ♥ ♡ ❤",
    "D": "d diamond diamonds ♦ ♢",
    "C": "c club clubs ♣ ♧",
    "red": "r red",
    "black": "b black",
}

SHORT_RANKS = (
    {str(rank): rank for rank in RANK_NAMES}
    | {name.lower(): rank for rank, name in RANK_NAMES.items()}
    | {"t": 10}
)
RANK_OF_WORD = SHORT_RANKS | dict(zip(_RANK_WORDS, RANK_NAMES, strict=True)) | {"one": 1}
SUIT_OF_WORD = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}


def _any_of(words: Iterable[str]) -> str:
    """Return a pattern for any of the words, which tries the longest first."""
    return "|".join(sorted(words, key=len, reverse=True))


RANK_PATTERN = _any_of(SHORT_RANKS)
RANK_WORD_PATTERN = "|".join(_RANK_WORDS)
ANY_RANK_PATTERN = f"(?:{RANK_WORD_PATTERN}|{RANK_PATTERN})"
SUIT_PATTERN = _any_of(SUIT_OF_WORD)
COUNT_PATTERN = "two|three|four|five|[2-5]"


def plural_rank(rank: str) -> str:
    """Return a rank as a plural word: `kings` for K."""
    word = _RANK_WORDS[RANK_OF_WORD[rank.lower()] - 1]
    return "sixes" if word == "six" else f"{word}s"


def singular_rank(plural: str) -> str:
    return "six" if plural == "sixes" else plural.removesuffix("s")


def short_rank(word: str) -> str:
    """Return a rank in its short form, as `k` for king. Any other word stays as it is."""
    if word not in RANK_OF_WORD:
        return word
    return RANK_NAMES[RANK_OF_WORD[word]].lower()


# What one chunk of a line says. A chunk has no spaces, and is in lower case.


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


# Rewrites phrases such as `two red kings` and `4 to 6 of spades` in short forms.


_TIDY = MINUS_SIGNS | dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff:'\"“”‘’"), " ")
_TIMES = {"a pair of": 2, "pair of": 2, "two": 2, "three": 3, "four": 4, "five": 5}
_TIMES |= {str(times): times for times in range(2, 6)}

_ARTICLE = re.compile(r"\b(?:an|the) ")
# 3's
_APOSTROPHE_PLURAL = re.compile(rf"\b({RANK_PATTERN})['’]s\b")
# a pair of black 3s, where 3s cannot be the 3 of spades
_PAIR_OF = re.compile(rf"(?<=pair of )(red |black |)({RANK_PATTERN})s\b")
# two red kings, three sixes of clubs
_COUNTED = re.compile(
    rf"(?<![\w+-])({'|'.join(_TIMES)})\s+(?:(red|black)\s+)?(sixes|(?:{RANK_WORD_PATTERN})s)\b"
    r"(?:\s+of\s+(spades|hearts|diamonds|clubs))?"
)
_SPAN_END = f"(?:{RANK_WORD_PATTERN}|(?:{RANK_PATTERN})(?:{SUIT_PATTERN})?)"
_TO = r"(?:\s+(?:to|through|thru|-)\s+|\s*(?:\.\.\.?|…)\s*)"
# four to six, 4s..6s
_SPAN_IN_WORDS = re.compile(rf"(?<![a-z0-9])({_SPAN_END}){_TO}({_SPAN_END})(?!\w)")
# the first `of spades` in `4 of spades to 6 of spades`
_SUIT_SAID_TWICE = re.compile(rf" of (spades|hearts|diamonds|clubs)(?={_TO}\w+ of \1)")
# after a word or before a suit: ten-of-hearts, red-4, 10-h
_JOINING_HYPHEN = re.compile(r"(?<=[a-z]{2})[-_](?=\w)|(?<=\w)[-_](?=[shdco])")
_GAP = r"[\s,;&]"


def in_short_forms(text: str) -> str:
    """Return a line in lower case, with its phrases as the tokens can read them.

    >>> in_short_forms("The Four to Six of spades")
    '4-6 of spades'
    """
    line = _APOSTROPHE_PLURAL.sub(lambda found: plural_rank(found[1]), text.casefold())
    line = line.translate(_TIDY).strip().removesuffix(".")
    line = _ARTICLE.sub("", line)
    line = _PAIR_OF.sub(lambda found: found[1] + plural_rank(found[2]), line)
    line = _SUIT_SAID_TWICE.sub("", line)
    line = _COUNTED.sub(_each_counted_card, line)
    line = _SPAN_IN_WORDS.sub(lambda found: f"{short_rank(found[1])}-{short_rank(found[2])}", line)
    return _JOINING_HYPHEN.sub(_space_unless_in_span, line)


def _each_counted_card(found: re.Match[str]) -> str:
    """Return `two red kings` as `kr kr`, between commas."""
    times, colour, plural, suit = found.groups("")
    card = short_rank(singular_rank(plural))
    if suit or colour:
        card += SUIT_OF_WORD[suit or colour][0].lower()
    cards = [card] * _TIMES[times]
    return f", {' '.join(cards)},"


def _space_unless_in_span(hyphen: re.Match[str]) -> str:
    """Return a space for a hyphen, unless it stands in a span such as JH-AH."""
    start, end = hyphen.span()
    before = re.split(_GAP, hyphen.string[max(0, start - LONGEST_CHUNK) : start])[-1]
    after = re.split(_GAP, hyphen.string[end : end + LONGEST_CHUNK])[0]
    chunk = f"{before}-{after}"
    if len(chunk) < LONGEST_CHUNK and several_ranks(chunk):
        return "-"
    return " "


def with_shared_suits(text: str) -> str:
    """Return a line in which a suit or a colour after several ranks is given to each.

    >>> with_shared_suits("4 5 6 of spades")
    '4S 5S 6S'
    """
    rank = ANY_RANK_PATTERN
    ranks = rf"(?<![\w-])({rank}(?:[\s,]+(?:and )?{rank})+)\s*(?:of )?"
    in_a_suit = rf"{ranks}((?:spade|heart|diamond|club)s?\b|[♠♥♦♣])"
    # With a comma, as in `K, 3 red`, the King's colour may only have been forgotten.
    in_a_colour = rf"(?<![\w-])({rank}(?: +{rank})+) +(red|black)\b"

    def shared(found: re.Match[str]) -> str:
        names = re.findall(rf"\b{rank}\b", found[1])
        letter = SUIT_OF_WORD[found[2]][0]
        return " ".join(short_rank(name) + letter for name in names)

    line = _ARTICLE.sub("", text.casefold())
    line = re.sub(in_a_suit, shared, line)
    return re.sub(in_a_colour, shared, line)


# A line of cards, taken at its word. `readings.py` deals with phrases that read two ways.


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
