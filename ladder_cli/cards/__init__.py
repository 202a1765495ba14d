"""Playing cards: the deck, the shuffle, and the ways that people type them."""
