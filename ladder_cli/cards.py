"""The 52-card deck, and cards as people type them."""

import re
from functools import lru_cache
from typing import NamedTuple

from ladder_cli.errors import InputError, quote
from ladder_cli.words import MINUS_SIGNS

Card = str  # as a log holds it: "AS", "10H"

RANK_NAMES = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], start=1))
SUITS = "SHDC"
COLOURS = {"S": "black", "H": "red", "D": "red", "C": "black"}
SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANK: dict[Card, int] = {name + suit: rank for suit in SUITS for rank, name in RANK_NAMES.items()}
DECK = tuple(RANK)


class Partial(NamedTuple):
    """A card known only by its rank and perhaps its colour. It never enters a dealt round."""

    rank: int
    colour: str | None = None

    def __str__(self) -> str:
        return f"{self.colour or ''} {RANK_NAMES[self.rank]}".lstrip()


TypedCard = Card | Partial

_RANK_OF: dict[TypedCard, int] = {
    Partial(rank, colour): rank for rank in RANK_NAMES for colour in ("red", "black", None)
}
_RANK_OF.update(RANK.items())
rank_of = _RANK_OF.__getitem__  # not a def, since a batch calls it for every card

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
_EXACT = frozenset(DECK)


class _Token(NamedTuple):
    kind: str  # rank, suit, card (4H), lead (H4, whose suit carries on), of, or break
    rank: int = 0
    suit: str = ""


def card_text(typed: object, *, signed: bool = False) -> str:
    """One line from text, a number or a list. With `signed`, a JSON number has a colour."""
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


def read_cards(typed: object, *, signed: bool = False) -> list[TypedCard]:
    """Every card in a line or a list, in order. Anything that reads two ways is refused."""
    words = typed.split() if type(typed) is str else typed
    if type(words) is list:
        try:
            if _EXACT.issuperset(words):
                return words.copy()
        except TypeError:  # something in the list cannot be a card; card_text says what
            pass
    return _read_line(card_text(typed, signed=signed))


def read_card(typed: object) -> TypedCard:
    cards = read_cards(typed)
    if len(cards) != 1:
        raise InputError(f"{quote(typed)} should be one card, such as 5H.")
    return cards[0]


def is_card(typed: str) -> bool:
    try:
        read_card(typed)
    except InputError:
        return False
    return True


def colour_of(card: TypedCard) -> str | None:
    return card.colour if isinstance(card, Partial) else COLOURS[card[-1]]


def could_be(typed: TypedCard, card: Card) -> bool:
    if isinstance(typed, Partial):
        return RANK[card] == typed.rank and typed.colour in (None, colour_of(card))
    return typed == card


def find_card(typed: str, hand: list[Card]) -> Card:
    """The card that a player means; `r5` or `5` will do when the hand has only one such."""
    card = read_card(typed)
    if not isinstance(card, Partial):
        return card
    fits = sorted({held for held in hand if could_be(card, held)})
    if len(fits) != 1:
        doubt = f"could be {' or '.join(fits)}" if fits else "fits no card in the hand"
        raise InputError(f"{quote(typed)} {doubt}; name the card, such as {(fits or hand)[0]}.")
    return fits[0]


def _card(rank: int, suit: str) -> TypedCard:
    return RANK_NAMES[rank] + suit if suit in COLOURS else Partial(rank, suit or None)


def _read_line(text: str) -> list[TypedCard]:
    line = text.translate(_TIDY).casefold().strip().removesuffix(".")
    # A hyphen after a word or before a suit only joins: ten-of-hearts, red-4, 10-h.
    line = re.sub(r"(?<=[a-z]{2})[-_](?=\w)|(?<=\w)[-_](?=[shdco])", " ", line)
    chunks = re.findall(r"[,;&]|[^\s,;&]+", line)
    tokens: list[_Token] = []
    for chunk in chunks:
        if not (found := _tokens(chunk)):
            shown = re.search(re.escape(chunk[:50]), text, re.IGNORECASE)
            raise InputError(
                f"{quote(shown[0] if shown else chunk)} is not a card. "
                "Type cards like AS, 10H or queen of clubs."
            )
        tokens += found
    return _join(tokens, text, has_minus=any(chunk[0] == "-" for chunk in chunks))


@lru_cache(maxsize=512)
def _tokens(chunk: str) -> tuple[_Token, ...]:
    """What one unspaced piece of text says; nothing, if it is no card."""
    if chunk in (",", ";", "&", "and"):
        return (_Token("break"),)
    if chunk == "of":
        return (_Token("of"),)
    if chunk in _RANKS:
        return (_Token("rank", _RANKS[chunk]),)
    if chunk in _SUITS:
        return (_Token("suit", suit=_SUITS[chunk]),)
    if chunk[0] in "+-":
        return _signed(chunk[1:], "red" if chunk[0] == "+" else "black")
    # Rank words are left out here, or "kings" would be the king of spades.
    rank, suit = (f"({'|'.join(sorted(w, key=len, reverse=True))})" for w in (_SHORT_RANKS, _SUITS))
    if len(chunk) <= 40 and re.fullmatch(f"(?:{rank}{suit})+", chunk):
        return tuple(
            _Token("card", _RANKS[r], _SUITS[s]) for r, s in re.findall(rank + suit, chunk)
        )
    if len(chunk) <= 40 and re.fullmatch(f"(?:{suit}{rank})+", chunk):
        return tuple(
            _Token("lead", _RANKS[r], _SUITS[s]) for s, r in re.findall(suit + rank, chunk)
        )
    return ()


def _signed(rest: str, colour: str) -> tuple[_Token, ...]:
    found = _tokens(rest) if rest[:1].isalnum() else ()
    if len(found) != 1 or not found[0].rank:
        return ()
    _, rank, suit = found[0]
    if suit and COLOURS.get(suit, suit) != colour:
        raise InputError(f"{_card(rank, suit)} is not {colour}, as its sign says; drop the sign.")
    return (_Token("card", rank, suit or colour),)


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
    for at, (kind, rank, suit) in enumerate(tokens):
        if at < taken:
            continue
        if kind == "break":
            carried = carried if suit_first else ""
        elif kind == "suit" and kinds[at + 1] == "rank":
            carried = suit
        elif kind in ("card", "lead"):
            cards.append(_card(rank, suit))
            carried = suit if kind == "lead" else ""
        elif kind != "rank":
            raise two_ways
        elif kinds[at + 1 : at + 3] == ["of", "suit"] and kinds[at - 1] != "suit":
            cards.append(_card(rank, tokens[at + 2].suit))
            carried, taken = "", at + 3
        elif kinds[at + 1] in ("suit", "of") and not (suit_first or carried):
            taken = at + 2 + (kinds[at + 1] == "of")
            if kinds[taken - 1] != "suit":
                raise two_ways
            cards.append(_card(rank, tokens[taken - 1].suit))
        elif (at == taken > 0) or (has_minus and carried):
            raise two_ways  # "K red 4", or a colour that carries on beside a minus sign
        else:
            cards.append(_card(rank, carried or ("red" if has_minus else "")))
    return cards
