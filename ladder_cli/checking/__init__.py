"""A question about cards, from the words in which it is asked to its verdict."""
