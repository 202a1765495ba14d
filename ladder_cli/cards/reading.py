"""Cards from text, a number or a list.

Cards that are spelt as in a log are read here. Anything else goes to `spellings`, which is imported
only then: its patterns would slow the start of every scripted check.
"""

from collections.abc import Callable

from ladder_cli.cards.deck import DECK, RANK_NAMES, UNKNOWN, Card, Partial, TypedCard, could_be
from ladder_cli.errors import InputError, quote

_EXACT = frozenset(DECK)
_BARE = {name: Partial(rank) for rank in RANK_NAMES for name in (str(rank), RANK_NAMES[rank])}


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
    from ladder_cli.cards.spellings import read_line

    return read_line(card_text(typed, signed=signed), fits)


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
