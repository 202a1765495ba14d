"""LaddersUp! cards as people type them."""

import re
from typing import NamedTuple

from ladder_cli.cards import card_text
from ladder_cli.colour_words import COLOURS
from ladder_cli.errors import InputError, TwoReadings, nearest, quote
from ladder_cli.games.ladders_up.colours import colour_named, read_colourway
from ladder_cli.games.ladders_up.pack import (
    ANIMALS,
    COLOURWAYS,
    RUNG,
    UNICORN,
    UNICORN_PLUS,
    WILDS,
    card_name,
)
from ladder_cli.words import ARROW, MINUS_SIGNS, look_alike, series

_KINDS = (
    {word: name for name in (*ANIMALS, UNICORN) for word in (name, name[0], name[:3])}
    | dict.fromkeys((UNICORN_PLUS, "u+", "uni+", "wild+"), UNICORN_PLUS)
    | dict.fromkeys(("wild", "*"), UNICORN)
)
_FILLERS = ("and", "&", "then", "the", "an")
_LINKS = ("-", "→", "to")
_LETTERS = "abcdefghijk"


class TypedCard(NamedTuple):
    """An animal or a wild, with the colourway that was typed for it, if any."""

    kind: str
    colourway: str | None
    stands_for: str | None = None  # the Camel of `unicorn as camel`

    def fits(self, card: str) -> bool:
        colourway, _, kind = card.rpartition("-")
        return kind == self.kind and (kind in WILDS or self.colourway in (None, colourway))

    def check_colourway(self) -> None:
        if self.kind not in WILDS and self.colourway is None:
            raise InputError(f"{self.kind.title()} has no colourway. Type it like red {self.kind}.")

    @property
    def card(self) -> str:
        self.check_colourway()
        return self.loosely

    @property
    def loosely(self) -> str:
        """The card, or only its animal if no colourway was typed."""
        if self.kind in WILDS or self.colourway is None:
            return self.kind
        return f"{self.colourway}-{self.kind}"

    @property
    def rung(self) -> int | None:
        return RUNG.get(self.stands_for or self.kind)

    def at(self, rung: int) -> str:
        """Return the card as it counts at a rung. A wild called another animal is that animal."""
        if self.stands_for and self.rung != rung:
            return self.stands_for
        return self.loosely

    def __str__(self) -> str:
        name = f"{self.colourway or ''} {card_name(self.kind)}".lstrip()
        return f"{name} as {card_name(self.stands_for)}" if self.stands_for else name


def read_cards(typed: object) -> list[TypedCard]:
    """Return cards of our own pack, whose colourways are the five."""
    cards = read_any_colours(typed)
    for card in cards:
        if card.colourway not in (None, *COLOURWAYS):
            raise InputError(
                f"{quote(card.colourway)} is not one of our colourways: {series(COLOURWAYS)}."
            )
    return cards


def read_card(typed: object) -> TypedCard:
    return only_card(read_cards(typed), typed)


def only_card(cards: list[TypedCard], typed: object) -> TypedCard:
    if len(cards) != 1:
        raise InputError(f"{quote(typed)} should be one card, such as red bear.")
    return cards[0]


def read_any_colours(typed: object, *, arrows_span: bool = False) -> list[TypedCard]:
    """Return the cards of a line, in which a colourway carries on: `red A, B, C` or `red A-C`.

    `A → C` may be two cards or three, and is refused unless `arrows_span`.
    """
    text = card_text(typed)
    words = _words(text)
    if cards := _with_colours_last([word for word in words if word != "-"]):
        return cards
    chains = _chains(_with_colour_first(words), text)
    spanned = [card for chain in chains for card in chain.cards_meant(("-", "to", "→"))]
    listed = [card for chain in chains for card in chain.cards_meant(("-", "to"))]
    if listed != spanned and not arrows_span:
        raise TwoReadings(text, [", ".join(map(str, cards)) for cards in (listed, spanned)])
    return spanned


def _words(text: str) -> list[str]:
    line = re.sub(ARROW, " → ", text.casefold()).translate(MINUS_SIGNS)
    line = re.sub(r"\b(?:through|thru|up to)\b|(?<=\w)(?:\.\.\.?|…)(?=\w)", " to ", line)
    line = re.sub(r"[\s_-]*(\+|(?<![a-z])plus\b)", "+", line)
    line = re.sub(r"\bwild ?card\b", "wild", line)
    words: list[str] = []
    for word in re.findall(r"-|[^\s,;:._\-\"'“”‘’()]+", line):
        if words and colour_named(f"{words[-1]} {word}"):
            words[-1] += f" {word}"
        elif word not in _FILLERS:
            words += _split(word)
    return words


def _split(word: str) -> list[str]:
    """Part what is run together: a colourway and a letter (`rA`, `2c`), or letters (`AB*D`)."""
    if word in _KINDS:
        return [word]
    colourway = read_colourway(word[0])
    if colourway and word[1:] in _KINDS:
        return [colourway, word[1:]]
    letters = word.replace("*", "")
    if letters == "".join(letter for letter in _LETTERS if letter in letters):
        return list(word)
    return [word]


def _with_colours_last(words: list[str]) -> list[TypedCard]:
    """Return the cards of `antelope red, bear blue`, or none if the line is not of that form."""
    kinds = words[::2]
    colours = [colour_named(word) for word in words[1::2]]
    if len(kinds) != len(colours) or not all(colours) or not all(kind in _KINDS for kind in kinds):
        return []
    return [TypedCard(_KINDS[kind], colour) for kind, colour in zip(kinds, colours, strict=True)]


def _with_colour_first(words: list[str]) -> list[str]:
    """Turn `A-E in red` into `red A-E`."""
    match [word for word in words if word != "in"]:
        case [low, link, high, colour] if link in _LINKS and low in _KINDS and colour_named(colour):
            return [colour, low, link, high]
    return words


class _Chain(NamedTuple):
    """Cards with a dash, an arrow or `to` between each and the next."""

    cards: list[TypedCard]
    links: list[str]

    def cards_meant(self, spanning: tuple[str, ...]) -> list[TypedCard]:
        """Return the cards, and those between them if they are the two ends of a range."""
        if len(self.cards) != 2 or self.links[0] not in spanning:
            return self.cards
        low, high = self.cards
        if low.rung is None or high.rung is None:
            return self.cards
        colourway = low.colourway if low.colourway == high.colourway else None
        between = [TypedCard(animal, colourway) for animal in ANIMALS[low.rung : high.rung - 1]]
        return [low, *between, high]


def _chains(words: list[str], text: str) -> list[_Chain]:
    chains: list[_Chain] = []
    carried = None  # the last colourway named
    named = None  # the word for a colourway that has no card yet
    link = None
    for word in words:
        last = chains[-1].cards[-1] if chains else None
        if word in _KINDS and link == "as" and last:
            chains[-1].cards[-1] = _standing_for(last, word, carried if named else None)
            named = link = None
        elif word in _KINDS:
            is_coloured = named or _KINDS[word] in ANIMALS
            card = TypedCard(_KINDS[word], carried if is_coloured else None)
            if link and last:
                chains[-1].cards.append(card)
                chains[-1].links.append(link)
            else:
                chains.append(_Chain([card], []))
            named = link = None
        elif word in (*_LINKS, "as"):
            link = link if named else word  # after a colour, a dash only joins: red-antelope
        elif not colour_named(word):
            raise _not_a_card(word, text)
        elif named:
            break
        else:
            named = word
            carried = colour_named(word)
    if named:
        raise InputError(f"{quote(named)} has no animal after it. Type cards like red antelope.")
    if link in ("to", "as"):
        raise InputError(f"{quote(link)} has no animal after it.")
    return chains


def _standing_for(wild: TypedCard, word: str, colourway: str | None) -> TypedCard:
    if wild.kind not in WILDS or _KINDS[word] in WILDS:
        raise InputError("only a wild stands for an animal, as in unicorn as camel.")
    return TypedCard(wild.kind, colourway or wild.colourway, _KINDS[word])


def _not_a_card(word: str, text: str) -> InputError:
    guess = nearest(word, (*ANIMALS, *COLOURWAYS, UNICORN)) or nearest(
        word, sorted(COLOURS), cutoff=0.8
    )
    fix = f"Did you mean {guess}?" if guess else "Type cards like red antelope, red A or U+."
    return InputError(f"{quote(word)} is not a LaddersUp! card. {look_alike(text) or fix}")
