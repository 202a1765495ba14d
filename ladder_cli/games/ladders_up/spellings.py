"""LaddersUp! cards as people type them."""

import re
from typing import NamedTuple

from ladder_cli.cards import card_text
from ladder_cli.errors import InputError, nearest, quote
from ladder_cli.games.ladders_up.pack import ANIMALS, COLOURWAYS, UNICORN, UNICORN_PLUS, WILDS
from ladder_cli.words import look_alike

COLOURWAY_WORDS = {name: name for name in COLOURWAYS} | {
    str(number): name for number, name in enumerate(COLOURWAYS, start=1)
}
_INITIALS = {name[0]: name for name in COLOURWAYS}
_KINDS = (
    {word: name for name in (*ANIMALS, UNICORN) for word in (name, name[0], name[:3])}
    | dict.fromkeys((UNICORN_PLUS, "u+", "uni+"), UNICORN_PLUS)
    | {"wild": UNICORN}
)


class TypedCard(NamedTuple):
    """An animal or a wild, with the colourway that was typed for it, if any."""

    kind: str
    colourway: str | None

    def fits(self, card: str) -> bool:
        colourway, _, kind = card.rpartition("-")
        return kind == self.kind and (kind in WILDS or self.colourway in (None, colourway))

    @property
    def card(self) -> str:
        if self.kind in WILDS:
            return self.kind
        if self.colourway is None:
            raise InputError(f"{self.kind.title()} has no colourway. Type it like red {self.kind}.")
        return f"{self.colourway}-{self.kind}"


def read_colourway(word: str) -> str | None:
    return COLOURWAY_WORDS.get(word) or _INITIALS.get(word)


def read_cards(typed: object) -> list[TypedCard]:
    """A colourway carries on to the animals after it: `red A, B, C`."""
    text = card_text(typed)
    line = re.sub(r"[\s_-]*(\+|(?<![a-z])plus\b)", "+", text.casefold())
    words = [part for word in re.findall(r"[^\s,;:._\-\"']+", line) for part in _split(word)]
    words = [word for word in words if word not in ("and", "&")]
    kinds, colours = words[::2], words[1::2]
    if (
        all(w in _KINDS for w in kinds)
        and len(kinds) == len(colours)
        and all(w in COLOURWAY_WORDS for w in colours)
    ):
        return [
            TypedCard(_KINDS[k], COLOURWAY_WORDS[c]) for k, c in zip(kinds, colours, strict=True)
        ]

    cards, carried = [], None
    for at, word in enumerate(words):
        if word in _KINDS:
            named = at > 0 and words[at - 1] in COLOURWAY_WORDS
            cards.append(
                TypedCard(_KINDS[word], carried if named or _KINDS[word] in ANIMALS else None)
            )
        elif word not in COLOURWAY_WORDS:
            guess = nearest(word, (*ANIMALS, *COLOURWAYS, UNICORN))
            fix = (
                f"Did you mean {guess}?" if guess else "Type cards like red antelope, red A or U+."
            )
            raise InputError(f"{quote(word)} is not a LaddersUp! card. {look_alike(text) or fix}")
        elif at + 1 == len(words) or words[at + 1] in COLOURWAY_WORDS:
            raise InputError(f"{quote(word)} has no animal after it. Type cards like red antelope.")
        else:
            carried = COLOURWAY_WORDS[word]
    return cards


def read_card(typed: object) -> TypedCard:
    cards = read_cards(typed)
    if len(cards) != 1:
        raise InputError(f"{quote(typed)} should be one card, such as red bear.")
    return cards[0]


def _split(word: str) -> list[str]:
    """Part a colourway from the letter that it is run together with: `rA`, `2c`. And `ABC`."""
    if len(word) > 2 and "abcdefghijk".startswith(word):
        return list(word)
    colourway = read_colourway(word[0])
    if word not in _KINDS and colourway and word[1:] in _KINDS:
        return [colourway, word[1:]]
    return [word]
