"""The 52-card deck, cards that are known only in part, and the words for a card's colour."""

from typing import NamedTuple

Card = str  # as a log holds it: "AS", "10H"

RANK_NAMES = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], start=1))
SUITS = "SHDC"
COLOURS = {"S": "black", "H": "red", "D": "red", "C": "black"}
SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANK: dict[Card, int] = {name + suit: rank for suit in SUITS for rank, name in RANK_NAMES.items()}
DECK = tuple(RANK)
UNKNOWN = "??"  # a card that nobody here has seen

_COLOUR_WORDS = """
    amber amethyst apricot aqua aquamarine auburn azure beige black blue blush brick bronze brown
    buff burgundy caramel carmine cerise cerulean charcoal chartreuse cherry chestnut chocolate
    cinnamon claret cobalt copper coral cornflower cream crimson cyan ebony ecru emerald fawn
    fuchsia ginger gold golden grape gray green grey indigo ivory jade khaki lavender lemon lilac
    lime magenta mahogany maroon mauve mint mustard navy ochre olive orange orchid peach pearl
    periwinkle pewter pink platinum plum puce purple rainbow raspberry red rose ruby russet rust
    saffron sage salmon sand sapphire scarlet sepia sienna silver slate tan tangerine taupe teal
    terracotta turquoise ultramarine umber vermilion violet white wine yellow
"""
COLOUR_WORDS = frozenset(_COLOUR_WORDS.split())

# Before a colour, each of these makes another: light blue is not blue.
_SHADES = (
    "light dark pale deep bright hot neon pastel baby sky sea royal forest navy lime mint olive"
)
SHADES = frozenset(_SHADES.split())


RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()
CARD_WORDS = (*RANK_WORDS, "spades", "hearts", "diamonds", "clubs", "red", "black")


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


def colour_of(card: TypedCard) -> str | None:
    return card.colour if isinstance(card, Partial) else COLOURS[card[-1]]


def could_be(typed: TypedCard, card: Card) -> bool:
    if isinstance(typed, Partial):
        return RANK[card] == typed.rank and typed.colour in (None, colour_of(card))
    return typed == card


def is_colour(words: str) -> bool:
    """Return whether words are a colour, with at most one shade before it."""
    *shades, colour = words.casefold().split() or [""]
    return colour in COLOUR_WORDS and len(shades) < 2 and SHADES.issuperset(shades)


def begins_a_card(words: str) -> bool:
    """Return whether words are only a colour or a shade, so that a card's name must follow."""
    return is_colour(words) or words.casefold() in SHADES
