"""Rewrites phrases such as `two red kings` and `4 to 6 of spades` in short forms."""

import re

from ladder_cli.spellings.tokens import LONGEST_CHUNK, several_ranks
from ladder_cli.spellings.vocabulary import (
    ANY_RANK_PATTERN,
    RANK_PATTERN,
    RANK_WORD_PATTERN,
    SUIT_OF_WORD,
    SUIT_PATTERN,
    plural_rank,
    short_rank,
    singular_rank,
)
from ladder_cli.words import MINUS_SIGNS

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
