"""The words that name a colourway."""

from functools import lru_cache

from ladder_cli.cards.deck import is_colour
from ladder_cli.errors import InputError, quote
from ladder_cli.games.ladders_up.pack import COLOURWAYS

_NUMBERS = {str(number): name for number, name in enumerate(COLOURWAYS, start=1)}
_INITIALS = {name[0]: name for name in COLOURWAYS}


@lru_cache(maxsize=512)
def any_colourway_named(word: str) -> str | None:
    """Return the colourway that `red`, `1` or `light blue` names, in our pack or any other."""
    if is_colour(word):
        return word.replace("gray", "grey")
    return _NUMBERS.get(word)


def our_colourway_named(word: str) -> str | None:
    """Return the one of our five colourways that a word, a number or an initial names."""
    if word in COLOURWAYS:
        return word
    return _NUMBERS.get(word) or _INITIALS.get(word)


def read_colourway(typed: object) -> str:
    """Return the colourway of any pack that was typed, and refuse a word that names none."""
    word = " ".join(str(typed).casefold().replace("-", " ").split())
    colour = any_colourway_named(word) or our_colourway_named(word)
    if colour is None:
        raise InputError(f"{quote(typed)} is not a colour. Type one such as red or orange.")
    return colour
