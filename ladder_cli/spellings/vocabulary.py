"""The words for ranks and suits, in lower case. Red and black count as suits here."""

from collections.abc import Iterable

from ladder_cli.deck import RANK_NAMES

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
