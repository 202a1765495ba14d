"""A line of cards as people type it, taken at its word."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ladder_cli.deck import COLOURS, RANK_NAMES, Partial, TypedCard
from ladder_cli.errors import InputError, NotACard, quote
from ladder_cli.words import MINUS_SIGNS, look_alike

_SHORT_RANKS = (
    {str(rank): rank for rank in RANK_NAMES}
    | {name.lower(): rank for rank, name in RANK_NAMES.items()}
    | {"t": 10}
)
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = _SHORT_RANKS | dict(zip(_RANK_WORDS.split(), RANK_NAMES, strict=True)) | {"one": 1}
_SUITS = {
    word: suit
    for suit, words in {
        "S": "s spade spades ♠ ♤",
        "H": "h heart hearts ♥ ♡ ❤",
        "D": "d diamond diamonds ♦ ♢",
        "C": "c club clubs ♣ ♧",
        "red": "r red",
        "black": "b black",
    }.items()
    for word in words.split()
}
_TIDY = MINUS_SIGNS | dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff:'\"“”‘’"), " ")
RANK_PATTERN, _SUIT = (
    "|".join(sorted(each, key=len, reverse=True)) for each in (_SHORT_RANKS, _SUITS)
)
_TIMES = {"a pair of": 2, "pair of": 2, "two": 2, "three": 3, "four": 4, "five": 5} | {
    str(times): times for times in range(2, 6)
}
COUNT_PATTERN = "two|three|four|five|[2-5]"
RANK_WORD_PATTERN = _RANK_WORDS.replace(" ", "|")
_COUNTED = re.compile(
    rf"(?<![\w+-])({'|'.join(_TIMES)})\s+(?:(red|black)\s+)?(sixes|(?:{RANK_WORD_PATTERN})s)\b"
    r"(?:\s+of\s+(spades|hearts|diamonds|clubs))?"
)
_END = f"(?:{RANK_WORD_PATTERN}|(?:{RANK_PATTERN})(?:{_SUIT})?)"
_TO = r"(?:\s+(?:to|through|thru|-)\s+|\s*(?:\.\.\.?|…)\s*)"
_SPAN_IN_WORDS = re.compile(rf"(?<![a-z0-9])({_END}){_TO}({_END})(?!\w)")
_SUIT_SAID_TWICE = re.compile(rf" of (spades|hearts|diamonds|clubs)(?={_TO}\w+ of \1)")
_ARTICLE = re.compile(r"\b(?:an|the) ")


class _Token(NamedTuple):
    kind: str  # rank, suit, card (4H), lead (H4, whose suit carries on), of, or break
    ranks: tuple[int, ...] = ()  # several, as in JQK, share a suit
    suit: str = ""
    is_span: bool = False  # 4-9, which with no suit could be a red 4 and a black 9


def _card(rank: int, suit: str) -> TypedCard:
    return RANK_NAMES[rank] + suit if suit in COLOURS else Partial(rank, suit or None)


def read_line(text: str) -> list[TypedCard]:
    line = re.sub(rf"\b({RANK_PATTERN})['’]s\b", lambda found: plural(found[1]), text.casefold())
    line = line.translate(_TIDY).strip().removesuffix(".")
    line = _ARTICLE.sub("", line)
    line = re.sub(rf"(?<=pair of )(red |black |)({RANK_PATTERN})s\b", _in_words, line)
    line = _SUIT_SAID_TWICE.sub("", line)
    line = _COUNTED.sub(_counted, line)
    line = _SPAN_IN_WORDS.sub(lambda found: f"{_short(found[1])}-{_short(found[2])}", line)
    # A hyphen after a word or before a suit only joins: ten-of-hearts, red-4, 10-h.
    line = re.sub(r"(?<=[a-z]{2})[-_](?=\w)|(?<=\w)[-_](?=[shdco])", _parted, line)
    chunks = re.findall(r"[,;&]|[^\s,;&]+", line)
    tokens: list[_Token] = []
    for chunk in chunks:
        if not (found := _tokens(chunk) or _several(chunk)):
            shown = re.search(re.escape(chunk[:50]), text, re.IGNORECASE)
            word = shown[0] if shown else chunk
            fix = look_alike(word) or "Type cards like AS, 10H or queen of clubs."
            raise NotACard(f"{quote(word)} is not a card. {fix}")
        tokens += found
    return _join(tokens, text, has_minus=any(chunk[0] == "-" for chunk in chunks))


def _parted(hyphen: re.Match[str]) -> str:
    """Except in a span such as JH-AH."""
    around = re.split(r"[\s,;&]", hyphen.string[: hyphen.start()])[-1] + "-"
    chunk = around + re.split(r"[\s,;&]", hyphen.string[hyphen.end() :], maxsplit=1)[0]
    return "-" if len(chunk) < 40 and _several(chunk) else " "


def _in_words(pair: re.Match[str]) -> str:
    return pair[1] + plural(pair[2])


def plural(rank: str) -> str:
    word = _RANK_WORDS.split()[_RANKS[rank.lower()] - 1]
    return "sixes" if word == "six" else f"{word}s"


def with_shared_suits(text: str) -> str:
    """Return the line with `4 5 6 of spades` spelt as three spades, and likewise for colours."""
    rank = f"(?:{RANK_WORD_PATTERN}|{RANK_PATTERN})"
    ranks = rf"(?<![\w-])({rank}(?:[\s,]+(?:and )?{rank})+)\s*(?:of )?"
    in_a_suit = rf"{ranks}((?:spade|heart|diamond|club)s?\b|[♠♥♦♣])"
    # With a comma, as in `K, 3 red`, the King's colour may only have been forgotten.
    in_a_colour = rf"(?<![\w-])({rank}(?: +{rank})+) +(red|black)\b"

    def shared(found: re.Match[str]) -> str:
        names = re.findall(rf"\b{rank}\b", found[1])
        return " ".join(_short(name) + _SUITS[found[2]][0] for name in names)

    line = _ARTICLE.sub("", text.casefold())
    return re.sub(in_a_colour, shared, re.sub(in_a_suit, shared, line))


def _short(word: str) -> str:
    return RANK_NAMES[_RANKS[word]].lower() if word in _RANKS else word


def _counted(found: re.Match[str]) -> str:
    """Two red kings, as `kr kr`."""
    times, colour, plural, suit = found.groups("")
    rank = plural.removesuffix("es") if plural == "sixes" else plural[:-1]
    card = _short(rank) + (_SUITS[suit or colour][0].lower() if suit or colour else "")
    return f", {' '.join([card] * _TIMES[' '.join(times.split())])},"


def _several(chunk: str) -> tuple[_Token, ...]:
    """Ranks that are run together or span, with a suit before or after them: JQK, 4-9S, 4S-9S."""
    parts = re.fullmatch(f"({_SUIT})?([-0-9ajqkt]+?)({_SUIT})?", chunk[:41])
    ends = re.fullmatch(f"({RANK_PATTERN})({_SUIT})-({RANK_PATTERN})\\2", chunk[:41])
    before, middle, after = ("", f"{ends[1]}-{ends[3]}", ends[2]) if ends else ("", "", "")
    if parts:
        before, middle, after = parts.groups("")
    if len(chunk) > 40 or (before and after) or not (ranks := _ranks(middle)):
        return ()
    kind = "lead" if before else "card" if after else "rank"
    return (_Token(kind, ranks, _SUITS.get(before or after, ""), "-" in middle),)


def _ranks(text: str) -> tuple[int, ...]:
    if "-" not in text:
        # A 1 could be an Ace or begin 11, 12 or 13, and two digits are a number.
        ranks = re.findall("10|[2-9ajqkt]", text)
        is_clear = "".join(ranks) == text and len(ranks) > (2 if text.isdigit() else 1)
        return tuple(_RANKS[rank] for rank in ranks) if is_clear else ()
    names = text.split("-")
    if not all(name in _SHORT_RANKS for name in names):
        return ()
    if len(names) > 2:
        return tuple(_RANKS[name] for name in names)
    # An Ace is high or low, whichever gives the shorter span.
    ends = product(*([1, 14] if _RANKS[name] == 1 else [_RANKS[name]] for name in names))
    first, last = min(ends, key=lambda pair: abs(pair[0] - pair[1]))
    step = 1 if last > first else -1
    return tuple((rank - 1) % 13 + 1 for rank in range(first, last + step, step) if first != last)


@lru_cache(maxsize=512)
def _tokens(chunk: str) -> tuple[_Token, ...]:
    """What one unspaced piece of text says; nothing, if it is no card."""
    if chunk in (",", ";", "&", "and"):
        return (_Token("break"),)
    if chunk == "of":
        return (_Token("of"),)
    if chunk in _RANKS:
        return (_Token("rank", (_RANKS[chunk],)),)
    if chunk in _SUITS:
        return (_Token("suit", suit=_SUITS[chunk]),)
    if chunk[0] in "+-":
        return _signed(chunk[1:], "red" if chunk[0] == "+" else "black")
    # Rank words are left out here, or "kings" would be the king of spades.
    rank, suit = f"({RANK_PATTERN})", f"({_SUIT})"
    if len(chunk) <= 40 and re.fullmatch(f"(?:{rank}{suit})+", chunk):
        return tuple(
            _Token("card", (_RANKS[r],), _SUITS[s]) for r, s in re.findall(rank + suit, chunk)
        )
    if len(chunk) <= 40 and re.fullmatch(f"(?:{suit}{rank})+", chunk):
        return tuple(
            _Token("lead", (_RANKS[r],), _SUITS[s]) for s, r in re.findall(suit + rank, chunk)
        )
    return ()


def _signed(rest: str, colour: str) -> tuple[_Token, ...]:
    found = _tokens(rest) if rest[:1].isalnum() else ()
    if len(found) != 1 or not found[0].ranks:
        return ()
    _, (rank,), suit, _ = found[0]
    if suit and COLOURS.get(suit, suit) != colour:
        raise InputError(f"{_card(rank, suit)} is not {colour}, as its sign says; drop the sign.")
    return (_Token("card", (rank,), suit or colour),)


def _cards(token: _Token, suit: str, text: str) -> list[TypedCard]:
    if token.is_span and suit not in COLOURS:
        raise InputError(f"{quote(text.strip())} reads two ways. A span needs a suit: spades 4-9.")
    return [_card(rank, suit) for rank in token.ranks]


def _join(tokens: list[_Token], text: str, *, has_minus: bool) -> list[TypedCard]:
    """Give each rank its suit, from before it or after it."""
    two_ways = InputError(
        f"{quote(text.strip())} reads two ways. Give each card its own suit, such as 4H 5S."
    )
    kinds = [token.kind for token in tokens] + ["break", "break"]
    suit_first = next((kind for kind in kinds if kind != "break"), "") in ("suit", "lead")
    cards: list[TypedCard] = []
    carried = ""
    taken = 0  # tokens before this one already belong to a card
    for at, (kind, _, suit, _) in enumerate(tokens):
        if at < taken:
            continue
        if kind == "break":
            carried = carried if suit_first else ""
        elif kind == "suit" and kinds[at + 1] == "rank":
            carried = suit
        elif kind in ("card", "lead"):
            cards += _cards(tokens[at], suit, text)
            carried = suit if kind == "lead" else ""
        elif kind != "rank":
            raise two_ways
        elif kinds[at + 1 : at + 3] == ["of", "suit"] and kinds[at - 1] != "suit":
            cards += _cards(tokens[at], tokens[at + 2].suit, text)
            carried, taken = "", at + 3
        elif kinds[at + 1] in ("suit", "of") and not (suit_first or carried):
            taken = at + 2 + (kinds[at + 1] == "of")
            if kinds[taken - 1] != "suit":
                raise two_ways
            cards += _cards(tokens[at], tokens[taken - 1].suit, text)
        elif (at == taken > 0) or (has_minus and carried):
            raise two_ways  # "K red 4", or a colour that carries on beside a minus sign
        else:
            cards += _cards(tokens[at], carried or ("red" if has_minus else ""), text)
    return cards
