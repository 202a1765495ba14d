"""A line of cards as people type it: `two red kings, 4-6 of spades`, `bA r4`, `-1 +4`.

1. A phrase that reads two ways, such as `2 black 3s`, gives a wording for each meaning.
2. Each wording is put in short forms, and split into chunks with no spaces: `kr`, `4-6`, `of`.
3. Each chunk gives tokens, and each rank among them is joined to the suit before or after it.

Words are in lower case from the second step on, and red and black count as suits.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from ladder_cli.cards.deck import COLOURS, RANK_NAMES, RANK_WORDS, Partial, TypedCard, colour_of
from ladder_cli.errors import InputError, NotACard, TwoReadings, quote
from ladder_cli.words import ARROW, LONGEST_LINE, MINUS_SIGNS, look_alike

_Fits = Callable[[list[TypedCard]], bool]

_MOST_WORDINGS = 64
_LONGEST_CHUNK = 40  # characters; the patterns are not tried on more
_LOW_ACE = 1
_HIGH_ACE = 14

_SUIT_WORDS = {
    "S": "s spade spades ♠ ♤",
    "H": "h heart hearts ♥ ♡ ❤",
    "D": "d diamond diamonds ♦ ♢",
    "C": "c club clubs ♣ ♧",
    "red": "r red",
    "black": "b black",
}

_LINKS = ("to", "through", "thru", "pair")

_SHORT_RANKS = (
    {str(rank): rank for rank in RANK_NAMES}
    | {name.lower(): rank for rank, name in RANK_NAMES.items()}
    | {"t": 10}
)
_RANK_OF_WORD = _SHORT_RANKS | dict(zip(RANK_WORDS, RANK_NAMES, strict=True)) | {"one": 1}
_SUIT_OF_WORD = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}

# Pieces of patterns. The longest word comes first, so that 10 is tried before 1.
_RANK = "|".join(sorted(_SHORT_RANKS, key=len, reverse=True))
_SUIT = "|".join(sorted(_SUIT_OF_WORD, key=len, reverse=True))
_RANK_WORD = "|".join(RANK_WORDS)
_ANY_RANK = f"(?:{_RANK_WORD}|{_RANK})"
_CHUNK = re.compile(r"[,;&]|[^\s,;&]+")


def read_line(text: str, fits: _Fits) -> list[TypedCard]:
    """Return the one reading of a line that `fits`, or else its plainest. Two are refused.

    >>> read_line("hearts J Q, ace of spades, 4c-5c", lambda cards: len(cards) == 5)
    ['JH', 'QH', 'AS', '4C', '5C']
    """
    if len(text) > LONGEST_LINE:
        return _read_wording(text)
    wordings = _wordings(text)
    fitting = _fitting(wordings, fits)
    if not fitting:
        sharing = _fitting(map(_with_shared_suits, wordings), fits)
        fitting = [cards for cards in sharing if all(map(colour_of, cards))]
    if len(fitting) > 1:
        raise TwoReadings(text, [", ".join(map(str, cards)) for cards in fitting])
    if not fitting:  # so that the fault found in `Q K A of spades` is its size, and not a suit
        shared = [_with_shared_suits(wordings[0])]
        fitting = _fitting(shared, lambda cards: all(map(colour_of, cards)))
    return fitting[0] if fitting else _read_wording(wordings[0])


def is_card_word(word: str) -> bool:
    """Return whether a word, in lower case, can be part of a line of cards."""
    singular = re.sub(r"(?<=x)es$|s$", "", word)
    return word in _LINKS or singular in RANK_WORDS or bool(_tokens(word.removesuffix("'s")))


def _fitting(wordings: Iterable[str], fits: _Fits) -> list[list[TypedCard]]:
    """Return the different readings of these wordings that fit."""
    readings = []
    for wording in wordings:
        with suppress(InputError):
            cards = _read_wording(wording)
            if fits(cards) and cards not in readings:
                readings.append(cards)
    return readings


def _read_wording(text: str) -> list[TypedCard]:
    chunks = _CHUNK.findall(_in_short_forms(text))
    tokens: list[_Token] = []
    has_minus = False
    for chunk in chunks:
        found = _tokens(chunk)
        if not found:
            as_typed = re.search(re.escape(chunk[:50]), text, re.IGNORECASE)
            word = as_typed[0] if as_typed else chunk
            fix = look_alike(word) or "Type cards like AS, 10H or queen of clubs."
            raise NotACard(f"{quote(word)} is not a card. {fix}")
        tokens += found
        has_minus |= chunk[0] == "-"
    return _join(tokens, text, has_minus=has_minus)


_ONE_CARD = rf"(?:red|black) +{_ANY_RANK}s?\b|{_ANY_RANK} +of\b"
_UNCLEAR_PHRASES = (
    # 2 black 3s
    r"(?<![\w+−-])(?P<count>two|three|four|five|[2-5]) +"
    rf"(?P<colour>(?:red|black) +)?(?P<rank>{_RANK})s\b",
    # a red 4, a 7 of spades
    rf"(?<![^\s,])(?P<a_card>a) (?={_ONE_CARD})",
    # a 4 5 6 of hearts; but A 2 3 and A K Q begin with an Ace
    rf"(?<![^\s,])(?P<a_run>(?-i:a)) (?!(?:2|two|k|king)\b)(?={_ANY_RANK}\b)",
    # 4S → 6S
    r"(?<![^\s,;])[^\s,;→]+(?: *→ *[^\s,;→]+)+",
)
# Every unclear phrase but an arrow begins with one of these words.
_OPENINGS = frozenset("a 2 3 4 5 two three four five".split())
_ENDS_IN_SUIT = r"(?i)(?:\b(?:red|black|spades|hearts|diamonds|clubs)|[♠♥♦♣]) *$"


def _wordings(text: str) -> list[str]:
    """Return the line with each unclear phrase put each way, the likeliest first."""
    text = re.sub(ARROW, "→", text)
    words = text.lower().replace(",", " ").split()
    if "→" not in text and _OPENINGS.isdisjoint(words):
        return [text]  # without building the long pattern
    pieces = []  # the ways to put each stretch of the line
    end = 0
    for phrase in re.finditer("|".join(_UNCLEAR_PHRASES), text, re.IGNORECASE):
        pieces.append([text[end : phrase.start()]])
        pieces.append(_meanings(phrase))
        end = phrase.end()
    pieces.append([text[end:]])
    return ["".join(choice) for choice in islice(product(*pieces), _MOST_WORDINGS)]


def _meanings(phrase: re.Match[str]) -> list[str]:
    """Return the ways to put an unclear phrase plainly, the likeliest first."""
    typed = phrase[0]
    if phrase["count"]:
        several = f"{phrase['count']} {phrase['colour'] or ''}{_plural(phrase['rank'])}"
        return [typed, several] if phrase["count"].isdigit() else [several, typed]
    if phrase["a_card"] or phrase["a_run"]:
        return _ace_or_article(phrase)
    if typed.count("→") == 1:
        return [typed.replace("→", " "), typed.replace("→", " to ")]
    return [typed.replace("→", " ")]


def _ace_or_article(phrase: re.Match[str]) -> list[str]:
    """Return what an `a` may be, going by the words before it: an Ace, an article, or either."""
    ace = phrase[0]
    article = " "  # which says nothing
    before = phrase.string[: phrase.start()]
    if re.search(_ENDS_IN_SUIT, before):
        return [ace]
    follows_a_rank = re.search(rf"(?i)\b[shdc]?{_ANY_RANK} *$", before)
    if phrase["a_run"] and follows_a_rank:
        return [ace]
    if phrase["a_card"] == "a" and not follows_a_rank:
        return [article]
    return [ace, article]


def _with_shared_suits(text: str) -> str:
    """Return a line in which a suit or a colour after several ranks is given to each.

    >>> _with_shared_suits("4 5 6 of spades")
    '4S 5S 6S'
    """
    rank = _ANY_RANK
    ranks = rf"(?<![\w-])({rank}(?:[\s,]+(?:and )?{rank})+)\s*(?:of )?"
    in_a_suit = rf"{ranks}((?:spade|heart|diamond|club)s?\b|[♠♥♦♣])"
    # With a comma, as in `K, 3 red`, the King's colour may only have been forgotten.
    in_a_colour = rf"(?<![\w-])({rank}(?: +{rank})+) +(red|black)\b"

    def shared(found: re.Match[str]) -> str:
        names = re.findall(rf"\b{rank}\b", found[1])
        letter = _SUIT_OF_WORD[found[2]][0]
        return " ".join(_short(name) + letter for name in names)

    line = _ARTICLE.sub("", text.casefold())
    line = re.sub(in_a_suit, shared, line)
    return re.sub(in_a_colour, shared, line)


_TIDY = MINUS_SIGNS | dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff:'\"“”‘’"), " ")
_TIMES = {"a pair of": 2, "pair of": 2, "two": 2, "three": 3, "four": 4, "five": 5}
_TIMES |= {str(times): times for times in range(2, 6)}

_ARTICLE = re.compile(r"\b(?:an|the) ")
# 3's
_APOSTROPHE_PLURAL = re.compile(rf"\b({_ANY_RANK})['’]s\b")
# a pair of black 3s, where 3s cannot be the 3 of spades
_PAIR_OF = re.compile(rf"(?<=pair of )(red |black |)({_RANK})s\b")
# two red kings, three sixes of clubs
_COUNTED = re.compile(
    rf"(?<![\w+-])({'|'.join(_TIMES)})\s+(?:(red|black)\s+)?(sixes|(?:{_RANK_WORD})s)\b"
    r"(?:\s+of\s+(spades|hearts|diamonds|clubs))?"
)
_SPAN_END = f"(?:{_RANK_WORD}|(?:{_RANK})(?:{_SUIT})?)"
_TO = r"(?:\s+(?:to|through|thru|-)\s+|\s*(?:\.\.\.?|…)\s*)"
# four to six, 4s..6s
_SPAN_IN_WORDS = re.compile(rf"(?<![a-z0-9])({_SPAN_END}){_TO}({_SPAN_END})(?!\w)")
# the first `of spades` in `4 of spades to 6 of spades`
_SUIT_SAID_TWICE = re.compile(rf" of (spades|hearts|diamonds|clubs)(?={_TO}\w+ of \1)")
# after a word or before a suit: ten-of-hearts, red-4, 10-h
_JOINING_HYPHEN = re.compile(r"(?<=[a-z]{2})[-_](?=\w)|(?<=\w)[-_](?=[shdco])")
_GAP = r"[\s,;&]"


def _in_short_forms(text: str) -> str:
    """Return a line in lower case, with its phrases as the tokens can read them.

    >>> _in_short_forms("The Four to Six of spades")
    '4-6 of spades'
    """
    line = _APOSTROPHE_PLURAL.sub(lambda found: _plural(found[1]), text.casefold())
    line = re.sub(r"(?<=\w)['’]s\b", "", line)  # which is no spade
    line = line.translate(_TIDY).strip().removesuffix(".")
    line = _ARTICLE.sub("", line)
    line = _PAIR_OF.sub(lambda found: found[1] + _plural(found[2]), line)
    line = _SUIT_SAID_TWICE.sub("", line)
    line = _COUNTED.sub(_each_counted_card, line)
    line = _SPAN_IN_WORDS.sub(lambda found: f"{_short(found[1])}-{_short(found[2])}", line)
    return _JOINING_HYPHEN.sub(_space_unless_in_span, line)


def _each_counted_card(found: re.Match[str]) -> str:
    """Return `two red kings` as `kr kr`, between commas."""
    times, colour, plural, suit = found.groups("")
    card = _short("six" if plural == "sixes" else plural.removesuffix("s"))
    if suit or colour:
        card += _SUIT_OF_WORD[suit or colour][0].lower()
    cards = [card] * _TIMES[times]
    return f", {' '.join(cards)},"


def _space_unless_in_span(hyphen: re.Match[str]) -> str:
    """Return a space for a hyphen, unless it stands in a span such as JH-AH."""
    start, end = hyphen.span()
    before = re.split(_GAP, hyphen.string[max(0, start - _LONGEST_CHUNK) : start])[-1]
    after = re.split(_GAP, hyphen.string[end : end + _LONGEST_CHUNK])[0]
    chunk = f"{before}-{after}"
    if len(chunk) < _LONGEST_CHUNK and _several_ranks(chunk):
        return "-"
    return " "


def _plural(rank: str) -> str:
    """Return `kings` for K."""
    word = RANK_WORDS[_RANK_OF_WORD[rank.lower()] - 1]
    return "sixes" if word == "six" else f"{word}s"


def _short(word: str) -> str:
    """Return `k` for king. A word that is no rank stays as it is."""
    if word not in _RANK_OF_WORD:
        return word
    return RANK_NAMES[_RANK_OF_WORD[word]].lower()


class _Kind(Enum):
    RANK = auto()  # 4
    SUIT = auto()  # hearts, or red
    CARD = auto()  # 4H
    LEAD = auto()  # H4, whose suit carries on to the ranks after it
    OF = auto()
    BREAK = auto()  # a comma, or `and`


class _Token(NamedTuple):
    kind: _Kind
    ranks: tuple[int, ...] = ()  # several, as in JQK, share a suit
    suit: str = ""
    is_span: bool = False  # 4-9, which with no suit could be a red 4 and a black 9


# Rank words are left out here, or "kings" would be the king of spades.
_RANK_FIRST = f"({_RANK})({_SUIT})"
_SUIT_FIRST = f"({_SUIT})({_RANK})"


@lru_cache(maxsize=512)
def _tokens(chunk: str) -> tuple[_Token, ...]:
    """Return a chunk's tokens, or none if it is no card."""
    return _single_ranks(chunk) or _several_ranks(chunk)


def _single_ranks(chunk: str) -> tuple[_Token, ...]:
    """Return the tokens of a word, or of cards that each have their own suit: 4h, -4, 4h5s."""
    if chunk in (",", ";", "&", "and"):
        return (_Token(_Kind.BREAK),)
    if chunk == "of":
        return (_Token(_Kind.OF),)
    if chunk in _RANK_OF_WORD:
        return (_Token(_Kind.RANK, (_RANK_OF_WORD[chunk],)),)
    if chunk in _SUIT_OF_WORD:
        return (_Token(_Kind.SUIT, suit=_SUIT_OF_WORD[chunk]),)
    if chunk.startswith(("+", "-")):
        return _signed(chunk[1:], "red" if chunk[0] == "+" else "black")
    if len(chunk) > _LONGEST_CHUNK:
        return ()
    if re.fullmatch(f"(?:{_RANK_FIRST})+", chunk):
        cards = re.findall(_RANK_FIRST, chunk)
        return tuple(_suited(_Kind.CARD, rank, suit) for rank, suit in cards)
    if re.fullmatch(f"(?:{_SUIT_FIRST})+", chunk):
        cards = re.findall(_SUIT_FIRST, chunk)
        return tuple(_suited(_Kind.LEAD, rank, suit) for suit, rank in cards)
    return ()


def _suited(kind: _Kind, rank: str, suit: str) -> _Token:
    return _Token(kind, (_RANK_OF_WORD[rank],), _SUIT_OF_WORD[suit])


def _signed(rest: str, colour: str) -> tuple[_Token, ...]:
    """Return the one card that follows a sign, in the sign's colour."""
    tokens = _single_ranks(rest) if rest[:1].isalnum() else ()
    if len(tokens) != 1 or not tokens[0].ranks:
        return ()
    _, ranks, suit, _ = tokens[0]
    if suit and COLOURS.get(suit, suit) != colour:
        card = _card(ranks[0], suit)
        raise InputError(f"{card} is not {colour}, as its sign says; drop the sign.")
    return (_Token(_Kind.CARD, ranks, suit or colour),)


def _several_ranks(chunk: str) -> tuple[_Token, ...]:
    """Return the token for ranks that share at most one suit, as in JQK, 4-9S and 4S-9S."""
    if len(chunk) > _LONGEST_CHUNK:
        return ()
    chunk = re.sub(rf"^({_RANK})({_SUIT})-({_RANK})\2$", r"\1-\3\2", chunk)  # 4s-9s is 4-9s
    parts = re.fullmatch(f"({_SUIT})?([-0-9ajqkt]+?)({_SUIT})?", chunk)
    if not parts:
        return ()
    suit_before, middle, suit_after = parts.groups("")
    is_span = "-" in middle
    ranks = _hyphenated_ranks(middle) if is_span else _run_together_ranks(middle)
    if not ranks or (suit_before and suit_after):
        return ()
    if suit_before:
        return (_Token(_Kind.LEAD, ranks, _SUIT_OF_WORD[suit_before], is_span),)
    if suit_after:
        return (_Token(_Kind.CARD, ranks, _SUIT_OF_WORD[suit_after], is_span),)
    return (_Token(_Kind.RANK, ranks, "", is_span),)


def _run_together_ranks(text: str) -> tuple[int, ...]:
    """Return the ranks in `kq984`, or none if they are unclear."""
    names = re.findall("10|[2-9ajqkt]", text)  # a 1 could be an Ace, or begin 11, 12 or 13
    fewest = 3 if text.isdigit() else 2  # two digits are a number
    if "".join(names) != text or len(names) < fewest:
        return ()
    return tuple(_RANK_OF_WORD[name] for name in names)


def _hyphenated_ranks(text: str) -> tuple[int, ...]:
    """Return the ranks in a span such as `4-9`, or in a list such as `4-5-6`."""
    names = text.split("-")
    if not all(name in _SHORT_RANKS for name in names):
        return ()
    ranks = tuple(_RANK_OF_WORD[name] for name in names)
    return ranks if len(ranks) > 2 else _span(*ranks)


def _span(first: int, last: int) -> tuple[int, ...]:
    """Return the ranks from one to another. An Ace is high or low, whichever gives fewer."""
    ends = [(_LOW_ACE, _HIGH_ACE) if rank == _LOW_ACE else (rank,) for rank in (first, last)]
    start, end = min(product(*ends), key=lambda pair: abs(pair[0] - pair[1]))
    if start == end:
        return ()
    step = 1 if end > start else -1
    values = range(start, end + step, step)
    return tuple(_LOW_ACE if value == _HIGH_ACE else value for value in values)


def _join(tokens: list[_Token], text: str, *, has_minus: bool) -> list[TypedCard]:
    """Return the cards, giving each rank the suit before or after it.

    In a line that has a minus sign, a rank with neither sign nor suit is red.
    """
    kinds = [token.kind for token in tokens]
    kinds += [_Kind.BREAK, _Kind.BREAK]  # so that any token can look around it
    first = next((kind for kind in kinds if kind is not _Kind.BREAK), None)
    suits_come_first = first in (_Kind.SUIT, _Kind.LEAD)
    cards: list[TypedCard] = []
    carried = ""  # the suit that goes on to the ranks after it
    suit_place = -1  # of the last suit that was given to the rank before it
    for at, token in enumerate(tokens):
        if at <= suit_place:
            continue
        if token.kind is _Kind.BREAK:
            if not suits_come_first:
                carried = ""
        elif token.kind is _Kind.SUIT and kinds[at + 1] is _Kind.RANK:
            carried = token.suit
        elif token.kind in (_Kind.CARD, _Kind.LEAD):
            cards += _cards(token, token.suit, text)
            carried = token.suit if token.kind is _Kind.LEAD else ""
        elif token.kind is not _Kind.RANK:
            raise _unclear_suit(text)
        elif _takes_suit_after(kinds, at, suits_lead=suits_come_first or bool(carried)):
            suit_place = at + 2 if kinds[at + 1] is _Kind.OF else at + 1
            if kinds[suit_place] is not _Kind.SUIT:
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


def _takes_suit_after(kinds: list[_Kind], at: int, *, suits_lead: bool) -> bool:
    """Return whether a rank's suit follows it. Where suits lead, only an `of` can make it so."""
    if not suits_lead:
        return kinds[at + 1] in (_Kind.SUIT, _Kind.OF)
    has_of_suit = kinds[at + 1] is _Kind.OF and kinds[at + 2] is _Kind.SUIT
    return has_of_suit and kinds[at - 1] is not _Kind.SUIT


def _cards(token: _Token, suit: str, text: str) -> list[TypedCard]:
    if token.is_span and suit not in COLOURS:
        raise InputError(f"{quote(text.strip())} reads two ways. A span needs a suit: spades 4-9.")
    return [_card(rank, suit) for rank in token.ranks]


def _card(rank: int, suit: str) -> TypedCard:
    """Return a whole card if `suit` is one, and a partial card if it is a colour or empty."""
    if suit in COLOURS:
        return RANK_NAMES[rank] + suit
    return Partial(rank, suit or None)


def _unclear_suit(text: str) -> InputError:
    fix = "Give each card its own suit, such as 4H 5S."
    return InputError(f"{quote(text.strip())} reads two ways. {fix}")
