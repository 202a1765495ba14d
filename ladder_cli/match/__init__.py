"""A game of several rounds: its log, how it advances, and what it scores."""
