"""Conversations with a person: playing, keeping score and stepping through a game."""
