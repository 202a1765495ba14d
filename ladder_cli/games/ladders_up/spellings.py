"""LaddersUp! cards and Ladders as people type them.

A line is cut into words, and the words are read as cards, with a colourway that carries on and
ranges such as `A-E`. A question may be about someone else's pack, so most readers take any colour.
A Ladder is given whole, by its top card, or as our board prints it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ladder_cli.cards.deck import COLOUR_WORDS, SHADES, is_colour
from ladder_cli.cards.reading import card_text
from ladder_cli.errors import InputError, NotACard, TwoReadings, nearest, quote
from ladder_cli.games.ladders_up.rules import (
    ANIMALS,
    COLOURWAYS,
    RUNG,
    STACK,
    UNICORN,
    UNICORN_PLUS,
    WILDS,
    Ladder,
    animal,
    card_name,
)
from ladder_cli.words import ARROW, MINUS_SIGNS, look_alike, series

OWNER = "its owner"  # of the Ladder in a question, whose players have no names
STACK_WORDS = (STACK, "s", "top")  # each names the top card of the Personal Stack
VERBS = {
    **dict.fromkeys(("start", "s"), "start"),
    **dict.fromkeys(("build", "b"), "build"),
    **dict.fromkeys(("gazump", "g"), "gazump"),
    **dict.fromkeys(("swap", "w"), "swap"),
    **dict.fromkeys(("discard", "d", "x"), "discard"),
    **dict.fromkeys(("end", "e"), "end"),
}

_NUMBERS = {str(number): name for number, name in enumerate(COLOURWAYS, start=1)}
# Each word for one of our five: its number, its name or its initial.
OUR_COLOURWAYS = _NUMBERS | {word: name for name in COLOURWAYS for word in (name, name[0])}
# Each word for an animal or a wild: its name, its initial, or its first three letters.
_KINDS = (
    {word: name for name in (*ANIMALS, UNICORN) for word in (name, name[0], name[:3])}
    | dict.fromkeys((UNICORN_PLUS, "u+", "uni+", "wild+"), UNICORN_PLUS)
    | dict.fromkeys(("wild", "*"), UNICORN)
)
_FILLERS = ("and", "&", "then", "the", "an")
_JOINING = "and then as to through thru up plus two pair of unicorns wilds wildcard".split()
_SYNONYMS = (
    (ARROW, " → "),
    (r"(?<=\w)['’]s\b", ""),
    (r"\b(?:through|thru|up to)\b|(?<=\w)(?:\.\.\.?|…)(?=\w)", " to "),  # A..E
    (r"(?<![\s_-])[\s_-]*(\+|(?<![a-z])plus\b)", "+"),  # unicorn plus
    (r"\bwild ?card\b", "wild"),
    (r"\b(?:two|(?:a )?pair of) (unicorn|wild)s\b", r"\1 \1"),
)
_LINKS = ("-", "→", "to")
_LETTERS = "abcdefghijk"
# An "a" before a word that is spelt out, unless that word makes a range.
_ARTICLE = r"(?i)(?P<before>\b\w+[ -])?(?<![\w-])a (?=\w{3})(?!thr)"

# 2 AB*D.. (red, Ann): its number, a letter for each card, a dot for each card to be rebuilt.
_BOARD = (
    r"(?:(?P<number>\d+) +|(?P<before>[a-z]+(?: +[a-z]+)?) +)?(?P<letters>[a-ku*+]+)(?P<dots>\.*)"
    r" *(?:\((?P<after>[^,)]+)(?:,.*)?\))?"
)
_ON_BOARD = _KINDS | {"+": UNICORN_PLUS}
TALLEST = len(ANIMALS) - 1  # one more card completes a Ladder, and it leaves the table


class TypedAnimal(NamedTuple):
    """An animal or a wild, with the colourway that was typed for it, if any."""

    kind: str
    colourway: str | None
    stands_for: str | None = None  # the Camel of `unicorn as camel`

    def fits(self, card: str) -> bool:
        """Return whether this could mean a card of the pack."""
        colourway, _, kind = card.rpartition("-")
        return kind == self.kind and (kind in WILDS or self.colourway in (None, colourway))

    def check_colourway(self) -> None:
        """Refuse an animal that was typed with no colourway."""
        if self.kind not in WILDS and self.colourway is None:
            raise InputError(f"{self.kind.title()} has no colourway. Type it like red {self.kind}.")

    @property
    def card(self) -> str:
        """The card of the pack. An animal with no colourway is refused."""
        self.check_colourway()
        return self.name_as_typed

    @property
    def name_as_typed(self) -> str:
        """The card, or only its animal if no colourway was typed."""
        if self.kind in WILDS or self.colourway is None:
            return self.kind
        return f"{self.colourway}-{self.kind}"

    @property
    def rung(self) -> int | None:
        return RUNG.get(self.stands_for or self.kind)

    def counted_at(self, rung: int) -> str:
        """Return the card as it counts at a rung. A wild called another animal is that animal."""
        if self.stands_for and self.rung != rung:
            return self.stands_for
        return self.name_as_typed

    def __str__(self) -> str:
        name = f"{self.colourway or ''} {card_name(self.kind)}".lstrip()
        if self.stands_for:
            name += f" as {card_name(self.stands_for)}"
        return name


class TypedLadder(NamedTuple):
    """What is known of a Ladder."""

    cards: list[TypedAnimal]  # from the lowest one typed to the top
    height: int
    colourway: str | None = None  # where it was said, or is its Antelope's
    peak: int = 0  # where the board's dots tell it
    is_locked: bool = False

    @property
    def unseen(self) -> int:
        """How many cards lie below those that were typed."""
        return self.height - len(self.cards)

    @property
    def likely_colourway(self) -> str | None:
        """Its colourway, or failing that the colourway of its lowest card that has one."""
        colours = (card.colourway for card in self.cards if card.colourway)
        return self.colourway or next(colours, None)

    def as_ladder(self) -> Ladder:
        """Return a Ladder that the rules can judge.

        Cards that were not typed are plain animals, and a lock lasts for as long as it can.
        """
        cards = (*ANIMALS[: self.unseen], *(card.name_as_typed for card in self.cards))
        peak = self.peak or (TALLEST if self.is_locked else self.height)
        return Ladder(1, OWNER, self.likely_colourway or "", cards, peak)


def is_card_word(word: str) -> bool:
    """Return whether a word, in lower case, can be part of a line of cards."""
    word = word.removesuffix("'s")
    if word in _JOINING or word in SHADES or _any_colourway_named(word):
        return True
    return all(each in _KINDS or each in COLOURWAYS for each in _split(word))


def read_card(typed: object) -> TypedAnimal:
    return only_card(read_cards(typed), typed)


def read_cards(typed: object) -> list[TypedAnimal]:
    """Return cards of our own pack, whose colourways are the five."""
    cards = read_cards_of_any_pack(typed)
    for card in cards:
        if card.colourway not in (None, *COLOURWAYS):
            raise InputError(
                f"{quote(card.colourway)} is not one of our colourways: {series(COLOURWAYS)}."
            )
    return cards


def read_cards_of_any_pack(typed: object, *, arrows_span: bool = False) -> list[TypedAnimal]:
    """Return the cards of a line, in which a colourway carries on: `red A, B, C` or `red A-C`.

    `A → C` may be two cards or three, and is refused unless `arrows_span`.

    >>> [str(card) for card in read_cards_of_any_pack("red A-C, unicorn, orange E")]
    ['red Antelope', 'red Bear', 'red Camel', 'Unicorn', 'orange Elephant']
    """
    text = card_text(typed)
    words = _words(text)
    if cards := _with_colours_last([word for word in words if word != "-"]):
        return cards
    chains = _chains(_with_colour_first(words), text)
    spanned = [card for chain in chains for card in chain.cards_meant(("-", "to", "→"))]
    if "→" in words and not arrows_span:
        listed = [card for chain in chains for card in chain.cards_meant(("-", "to"))]
        if listed != spanned:
            readings = [", ".join(map(str, reading)) for reading in (listed, spanned)]
            raise TwoReadings(text, readings)
    return spanned


def read_ignoring_articles(typed: object, *, arrows_span: bool = False) -> list[TypedAnimal]:
    """Return the cards of a question about a play, in which `a red fox` holds no Antelope."""
    text = re.sub(_ARTICLE, _without_article, card_text(typed))
    text = re.sub(r"(?i)\b(?:ladder|on top)\b", " ", text)
    return read_cards_of_any_pack(text, arrows_span=arrows_span)


def only_card(cards: list[TypedAnimal], typed: object) -> TypedAnimal:
    if len(cards) != 1:
        raise InputError(f"{quote(typed)} should be one card, such as red bear.")
    return cards[0]


def read_ladder(typed: object) -> TypedLadder:
    """Return a Ladder typed whole, by its top card, or as the board prints it.

    >>> read_ladder("blue camel").height
    3
    >>> ladder = read_ladder("2 A*.. (red, Ann)")
    >>> ladder.height, ladder.peak, ladder.colourway
    (2, 4, 'red')
    """
    text = card_text(typed).strip()
    return _from_board(text) or _from_cards(read_ignoring_articles(text, arrows_span=True))


def read_colourway(typed: object) -> str:
    """Return the colourway of any pack that was typed, and refuse a word that names none."""
    word = " ".join(str(typed).casefold().replace("-", " ").split())
    colour = _any_colourway_named(word) or OUR_COLOURWAYS.get(word)
    if colour is None:
        raise InputError(f"{quote(typed)} is not a colour. Type one such as red or orange.")
    return colour


@lru_cache(maxsize=512)
def _any_colourway_named(word: str) -> str | None:
    """Return the colourway that `red`, `1` or `light blue` names, in our pack or any other."""
    if is_colour(word):
        return word.replace("gray", "grey")
    return _NUMBERS.get(word)


def _without_article(found: re.Match[str]) -> str:
    before = found["before"] or ""
    is_antelope = _any_colourway_named(before.strip(" -").casefold())  # red A unicorn
    return found[0] if is_antelope else before


def _words(text: str) -> list[str]:
    """Return the words of a line, with one spelling for each link and no fillers."""
    line = text.casefold().translate(MINUS_SIGNS)
    plain_words = line.replace(",", " ").split()
    if all(word in _KINDS or word in COLOURWAYS for word in plain_words):
        return plain_words  # without building the patterns, which would slow the start
    for pattern, plain in _SYNONYMS:
        line = re.sub(pattern, plain, line)
    words: list[str] = []
    for word in re.findall(r"-|[^\s,;:._\-\"'“”‘’()]+", line):
        if words and words[-1] in SHADES and _any_colourway_named(f"{words[-1]} {word}"):
            words[-1] += f" {word}"
        elif word not in _FILLERS:
            words += _split(word)
    return words


@lru_cache(maxsize=512)
def _split(word: str) -> list[str]:
    """Return the words run together in one: a colour and a letter (`rA`), or letters (`AB*D`)."""
    if word in _KINDS:
        return [word]
    colourway = OUR_COLOURWAYS.get(word[0])
    if colourway and word[1:] in _KINDS:
        return [colourway, word[1:]]
    letters = word.replace("*", "")
    is_in_order = letters == "".join(letter for letter in _LETTERS if letter in letters)
    if is_in_order and (letters in _LETTERS or "*" in word or word.startswith("ab")):
        return list(word)
    return [word]


def _with_colours_last(words: list[str]) -> list[TypedAnimal]:
    """Return the cards of `antelope red, bear blue`, or none if the line is not of that form."""
    kinds = words[::2]
    colours = [_any_colourway_named(word) for word in words[1::2]]
    if len(kinds) != len(colours) or not all(colours) or not all(kind in _KINDS for kind in kinds):
        return []
    return [TypedAnimal(_KINDS[kind], colour) for kind, colour in zip(kinds, colours, strict=True)]


def _with_colour_first(words: list[str]) -> list[str]:
    """Return `A-E in red` as `red A-E`, and any other words as they are."""
    match [word for word in words if word != "in"]:
        case [low, link, high, colour] if (
            link in _LINKS and low in _KINDS and _any_colourway_named(colour)
        ):
            return [colour, low, link, high]
    return words


class _Chain(NamedTuple):
    """Cards with a dash, an arrow or `to` between each and the next."""

    cards: list[TypedAnimal]
    links: list[str]

    def cards_meant(self, spanning: tuple[str, ...]) -> list[TypedAnimal]:
        """Return the cards, and those between them if they are the two ends of a range."""
        if len(self.cards) != 2 or self.links[0] not in spanning:
            return self.cards
        low, high = self.cards
        if low.rung is None or high.rung is None:
            return self.cards
        if self.links[0] == "-" and low.colourway not in (None, high.colourway):
            return self.cards  # red-antelope-blue-camel
        colourway = low.colourway if low.colourway == high.colourway else None
        between = [TypedAnimal(animal, colourway) for animal in ANIMALS[low.rung : high.rung - 1]]
        return [low, *between, high]


def _chains(words: list[str], text: str) -> list[_Chain]:
    """Return the cards that words name, with those that are linked kept together."""
    chains: list[_Chain] = []
    link = None
    for item in _cards_and_links(words, text):
        if isinstance(item, str):
            link = item
            continue
        if not (link and chains):
            chains.append(_Chain([item], []))
        elif link == "as":
            chains[-1].cards[-1] = _standing_for(chains[-1].cards[-1], item)
        else:
            chains[-1].cards.append(item)
            chains[-1].links.append(link)
        link = None
    if link in ("to", "as"):
        raise _no_animal_after(link)
    return chains


def _cards_and_links(words: list[str], text: str) -> Iterator[TypedAnimal | str]:
    """Yield each card with its colourway, and each word that links two cards."""
    last_colourway = None
    colour_word = None  # one that has no card yet
    for word in words:
        if word in _KINDS:
            kind = _KINDS[word]
            has_colour = colour_word or kind not in WILDS  # a colourway carries on only to animals
            yield TypedAnimal(kind, last_colourway if has_colour else None)
            colour_word = None
        elif word in (*_LINKS, "as"):
            if not colour_word:  # after a colour, a dash only joins: red-antelope
                yield word
        elif not _any_colourway_named(word):
            raise _not_a_card(word, text)
        elif colour_word:
            raise _no_animal_after(colour_word)
        else:
            colour_word = word
            last_colourway = _any_colourway_named(word)
    if colour_word:
        raise _no_animal_after(colour_word)


def _no_animal_after(word: str) -> InputError:
    return InputError(f"{quote(word)} has no animal after it. Type cards like red antelope.")


def _standing_for(wild: TypedAnimal, animal: TypedAnimal) -> TypedAnimal:
    if wild.kind not in WILDS or animal.kind in WILDS:
        raise InputError("only a wild stands for an animal, as in unicorn as camel.")
    return TypedAnimal(wild.kind, wild.colourway or animal.colourway, animal.kind)


def _not_a_card(word: str, text: str) -> InputError:
    ours = (*ANIMALS, *COLOURWAYS, UNICORN)
    guess = nearest(word, ours) or nearest(word, sorted(COLOUR_WORDS), cutoff=0.8)
    fix = f"Did you mean {guess}?" if guess else "Type cards like red antelope, red A or U+."
    return NotACard(f"{quote(word)} is not a LaddersUp! card. {look_alike(text) or fix}")


def _from_board(text: str) -> TypedLadder | None:
    """Return a Ladder copied from our board, or None if the text is not one."""
    board = re.fullmatch(_BOARD, text.casefold().removeprefix("ladder "))
    if board is None:
        return None
    letters = board["letters"]
    dots = board["dots"]
    cards = [TypedAnimal(_ON_BOARD[letter], None) for letter in letters]
    if len(cards) > len(ANIMALS):
        return None
    if any(card.rung not in (None, rung) for rung, card in enumerate(cards, start=1)):
        return None
    if not (dots or board["after"]) and (len(letters) == 1 or letters == "u+"):
        return None  # one card: `2 A` is a yellow Antelope, and a lone wild could be any animal
    if board["before"] and not _any_colourway_named(board["before"]):
        return None
    peak = len(letters) + len(dots) if dots else 0
    if peak > TALLEST:
        raise InputError(f"{quote(text)} has too many dots: a Ladder is complete at 11 cards.")
    named = board["after"] or board["before"]
    colourway = read_colourway(named) if named else None
    return TypedLadder(cards, len(cards), colourway, peak, is_locked=peak > 0)


def _from_cards(cards: list[TypedAnimal]) -> TypedLadder:
    """Return the Ladder that has these cards on top."""
    if not cards:
        raise InputError("there is no card. Type its top card, such as blue camel.")
    # Each card that names an animal tells the rung of the first card.
    starts = [card.rung - at for at, card in enumerate(cards) if card.rung]
    if not starts:
        raise InputError('say which animal the wild on top stands for, as in "unicorn as camel".')
    lowest = starts[0]
    height = lowest + len(cards) - 1
    if lowest < 1 or height > len(ANIMALS):
        raise InputError("these cards do not fit between the Antelope and the Kangaroo.")
    for rung, card in enumerate(cards, start=lowest):
        if card.rung not in (None, rung):
            raise InputError(
                f"this is no Ladder, since {card} lies where the {animal(rung)} belongs. "
                "Its top card alone will do."
            )
    colourway = cards[0].colourway if lowest == 1 else None
    return TypedLadder(cards, height, colourway)
