"""A Ladder as someone at the table gives it: whole, by its top card, or as our board prints it."""

import re
from typing import NamedTuple

from ladder_cli.cards.reading import card_text
from ladder_cli.errors import InputError, quote
from ladder_cli.games.ladders_up.colours import any_colourway_named, read_colourway
from ladder_cli.games.ladders_up.ladder import Ladder
from ladder_cli.games.ladders_up.pack import ANIMALS, UNICORN, UNICORN_PLUS, animal
from ladder_cli.games.ladders_up.spellings import TypedAnimal, read_cards_of_any_pack

# The players of a question, who have no names.
OWNER = "its owner"
RIVAL = "a rival"
TALLEST = len(ANIMALS) - 1  # one more card completes a Ladder, and it leaves the table

# 2 AB*D.. (red, Ann): its number, a letter for each card, a dot for each card to be rebuilt.
_BOARD = (
    r"(?:(?P<number>\d+) +|(?P<before>[a-z]+(?: +[a-z]+)?) +)?(?P<letters>[a-ku*+]+)(?P<dots>\.*)"
    r" *(?:\((?P<after>[^,)]+)(?:,.*)?\))?"
)
# An "a" before a word that is spelt out, unless that word makes a range.
_ARTICLE = r"(?i)(?P<before>\b\w+[ -])?(?<![\w-])a (?=\w{3})(?!thr)"
_WILD_LETTERS = {"*": UNICORN, "u": UNICORN, "+": UNICORN_PLUS}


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
        likely_peak = TALLEST if self.is_locked else self.height
        peak = self.peak or likely_peak
        return Ladder(1, OWNER, self.likely_colourway or "", cards, peak)

    def with_options(self, colourway: str | None, is_locked: bool) -> "TypedLadder":
        """Return it with `--colourway` and `--locked` applied."""
        if is_locked and self.height >= TALLEST:
            raise InputError(
                f"a Ladder of {self.height} cards cannot be locked: it has never been taller."
            )
        return self._replace(
            colourway=colourway or self.colourway, is_locked=is_locked or self.is_locked
        )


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


def read_ignoring_articles(typed: object, *, arrows_span: bool = False) -> list[TypedAnimal]:
    """Return the cards of a question about a play, in which `a red fox` holds no Antelope."""
    text = re.sub(_ARTICLE, _without_article, card_text(typed))
    text = re.sub(r"(?i)\b(?:ladder|on top)\b", " ", text)
    return read_cards_of_any_pack(text, arrows_span=arrows_span)


def _without_article(found: re.Match[str]) -> str:
    before = found["before"] or ""
    is_antelope = any_colourway_named(before.strip(" -").casefold())  # red A unicorn
    return found[0] if is_antelope else before


def _from_board(text: str) -> TypedLadder | None:
    """Return a Ladder copied from our board, or None if the text is not one."""
    board = re.fullmatch(_BOARD, text.casefold().removeprefix("ladder "))
    if board is None:
        return None
    letters = board["letters"]
    dots = board["dots"]
    cards = _cards_of_letters(letters)
    if cards is None:
        return None
    if not (dots or board["after"]) and (len(letters) == 1 or letters == "u+"):
        return None  # one card: `2 A` is a yellow Antelope, and a lone wild could be any animal
    if board["before"] and not any_colourway_named(board["before"]):
        return None
    peak = len(letters) + len(dots) if dots else 0
    if peak > TALLEST:
        raise InputError(f"{quote(text)} has too many dots: a Ladder is complete at 11 cards.")
    named = board["after"] or board["before"]
    colourway = read_colourway(named) if named else None
    return TypedLadder(cards, len(cards), colourway, peak, is_locked=peak > 0)


def _cards_of_letters(letters: str) -> list[TypedAnimal] | None:
    """Return the cards of `ab*d`, or None unless each is a wild or the animal of its rung."""
    if len(letters) > len(ANIMALS):
        return None
    cards = []
    for typed, kind in zip(letters, ANIMALS, strict=False):
        if typed in _WILD_LETTERS:
            cards.append(TypedAnimal(_WILD_LETTERS[typed], None))
        elif typed == kind[0]:
            cards.append(TypedAnimal(kind, None))
        else:
            return None
    return cards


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
