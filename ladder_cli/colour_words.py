"""Colours, as people name them."""

_COLOURS = """
    amber amethyst apricot aqua aquamarine auburn azure beige black blue blush brick bronze brown
    buff burgundy caramel carmine cerise cerulean charcoal chartreuse cherry chestnut chocolate
    cinnamon claret cobalt copper coral cornflower cream crimson cyan ebony ecru emerald fawn
    fuchsia ginger gold golden grape gray green grey indigo ivory jade khaki lavender lemon lilac
    lime magenta mahogany maroon mauve mint mustard navy ochre olive orange orchid peach pearl
    periwinkle pewter pink platinum plum puce purple rainbow raspberry red rose ruby russet rust
    saffron sage salmon sand sapphire scarlet sepia sienna silver slate tan tangerine taupe teal
    terracotta turquoise ultramarine umber vermilion violet white wine yellow
"""
COLOUR_WORDS = frozenset(_COLOURS.split())

# Before a colour, each of these makes another: light blue is not blue.
_SHADES = (
    "light dark pale deep bright hot neon pastel baby sky sea royal forest navy lime mint olive"
)
SHADES = frozenset(_SHADES.split())


def is_colour(words: str) -> bool:
    """Return whether words are a colour, with at most one shade before it."""
    *shades, colour = words.casefold().split() or [""]
    return colour in COLOUR_WORDS and len(shades) < 2 and SHADES.issuperset(shades)


def begins_a_card(words: str) -> bool:
    """Return whether words are only a colour or a shade, so that a card's name must follow."""
    return is_colour(words) or words.casefold() in SHADES
