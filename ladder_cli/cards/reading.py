"""Cards from text, a number or a list."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice, product

from ladder_cli.cards.deck import (
    DECK,
    RANK_NAMES,
    UNKNOWN,
    Card,
    Partial,
    TypedCard,
    colour_of,
    could_be,
)
from ladder_cli.cards.spellings import (
    ANY_RANK_PATTERN,
    COUNT_PATTERN,
    RANK_PATTERN,
    plural_rank,
    read_line,
    with_shared_suits,
)
from ladder_cli.errors import InputError, TwoReadings, quote
from ladder_cli.words import ARROW, LONGEST_LINE

# These are read without loading the spellings, which would slow the start.
_EXACT = frozenset(DECK)
_BARE = {name: Partial(rank) for rank in RANK_NAMES for name in (str(rank), RANK_NAMES[rank])}


def card_text(typed: object, *, signed: bool = False) -> str:
    """Return one line from text, a number or a list. With `signed`, a JSON number has a colour."""
    if isinstance(typed, str):
        if not typed.lstrip().startswith("["):
            return typed
        import orjson

        try:
            typed = orjson.loads(typed)
        except orjson.JSONDecodeError:
            return str(typed).strip().removeprefix("[").removesuffix("]")
    words = []
    for item in typed if isinstance(typed, list | tuple) else [typed]:
        if type(item) in (int, float):
            words.append(format(item, "+" if signed else "").removesuffix(".0"))
        elif isinstance(item, str):
            words.append(item)
        else:
            raise InputError(f"{quote(item)} is not a card; give cards as text or a list.")
    return ", ".join(words)


def read_cards(
    typed: object,
    *,
    signed: bool = False,
    fits: Callable[[list[TypedCard]], bool] = lambda cards: True,
) -> list[TypedCard]:
    """Return every card in a line or a list, in order.

    Words that read two ways are refused, unless only one of the readings `fits`.
    """
    words = typed.split() if type(typed) is str else typed
    if type(words) is list:
        try:
            if _EXACT.issuperset(words):
                return words.copy()
        except TypeError:  # something in the list cannot be a card; card_text says what
            pass
    # whose patterns a script has no need of

    return read_either_way(card_text(typed, signed=signed), fits)


def read_card(typed: object) -> TypedCard:
    if type(typed) in (str, int) and (bare := _BARE.get(str(typed))):
        return bare
    cards = read_cards(typed, fits=lambda cards: len(cards) == 1)
    if len(cards) != 1:
        raise InputError(f"{quote(typed)} should be one card, such as 5H.")
    return cards[0]


def is_card(typed: str) -> bool:
    try:
        read_card(typed)
    except InputError:
        return False
    return True


def find_card(typed: str, hand: list[Card]) -> Card:
    """Return the card that a player means; `r5` or `5` will do when the hand has only one such."""
    card = read_card(typed)
    if not isinstance(card, Partial):
        return card
    if UNKNOWN in hand:
        raise InputError(f"{quote(typed)} could be any of several cards; give its suit too.")
    fits = sorted({held for held in hand if could_be(card, held)})
    if len(fits) != 1:
        doubt = f"could be {' or '.join(fits)}" if fits else "fits no card in the hand"
        raise InputError(f"{quote(typed)} {doubt}; name the card, such as {(fits or hand)[0]}.")
    return fits[0]


# Phrases that read two ways, such as `2 black 3s`, and how a line of cards settles them.


Fits = Callable[[list[TypedCard]], bool]

_MOST_WORDINGS = 64

_ONE_CARD = rf"(?:red|black) +{ANY_RANK_PATTERN}s?\b|{ANY_RANK_PATTERN} +of\b"
_UNCLEAR_PHRASES = (
    # 2 black 3s
    rf"(?<![\w+−-])(?P<count>{COUNT_PATTERN}) +"
    rf"(?P<colour>(?:red|black) +)?(?P<rank>{RANK_PATTERN})s\b",
    # a red 4, a 7 of spades
    rf"(?<![^\s,])(?P<a_card>a) (?={_ONE_CARD})",
    # a 4 5 6 of hearts; but A 2 3 and A K Q begin with an Ace
    rf"(?<![^\s,])(?P<a_run>(?-i:a)) (?!(?:2|two|k|king)\b)(?={ANY_RANK_PATTERN}\b)",
    # 4S → 6S
    r"(?<![^\s,;])[^\s,;→]+(?: *→ *[^\s,;→]+)+",
)
# Every unclear phrase but an arrow begins with one of these words.
_OPENINGS = frozenset("a 2 3 4 5 two three four five".split())
_ENDS_IN_SUIT = r"(?i)(?:\b(?:red|black|spades|hearts|diamonds|clubs)|[♠♥♦♣]) *$"


def read_either_way(text: str, fits: Fits) -> list[TypedCard]:
    """Return the one reading of a line that `fits`, or else its plainest. Two are refused."""
    if len(text) > LONGEST_LINE:
        return read_line(text)
    wordings = _wordings(text)
    fitting = _fitting(wordings, fits)
    if not fitting:
        sharing = _fitting(map(with_shared_suits, wordings), fits)
        fitting = [cards for cards in sharing if all(map(colour_of, cards))]
    if len(fitting) > 1:
        raise TwoReadings(text, [", ".join(map(str, cards)) for cards in fitting])
    if fitting:
        return fitting[0]
    return read_line(wordings[0])


def _fitting(wordings: Iterable[str], fits: Fits) -> list[list[TypedCard]]:
    """Return the different readings of these wordings that fit."""
    readings = []
    for wording in wordings:
        with suppress(InputError):
            cards = read_line(wording)
            if fits(cards) and cards not in readings:
                readings.append(cards)
    return readings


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
        several = f"{phrase['count']} {phrase['colour'] or ''}{plural_rank(phrase['rank'])}"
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
    follows_a_rank = re.search(rf"(?i)\b[shdc]?{ANY_RANK_PATTERN} *$", before)
    if phrase["a_run"] and follows_a_rank:
        return [ace]
    if phrase["a_card"] == "a" and not follows_a_rank:
        return [article]
    return [ace, article]
