"""Chance that is the same on every machine. docs/log-format.md gives the method."""

from collections.abc import Sequence
from hashlib import sha256
from struct import unpack
from typing import TypeVar

T = TypeVar("T")


def _block(key: str, number: int) -> tuple[int, ...]:
    return unpack(">4Q", sha256(f"{key}\n{number}".encode()).digest())


def shuffled(cards: Sequence[T], game: str, seed: str, round_number: int, number: int) -> list[T]:
    """Fisher-Yates. Shuffle `number` 0 is a round's deal; its reshuffles count on from 1."""
    key = f"shuffle\n{game}\n{seed}\n{round_number}\n{number}"
    pile = list(cards)
    words = [word for block in range((len(pile) + 2) // 4) for word in _block(key, block)]
    for last, word in zip(range(len(pile) - 1, 0, -1), words, strict=False):
        other = word % (last + 1)
        pile[last], pile[other] = pile[other], pile[last]
    return pile


class Dice:
    """A bot's random source for one move, so that pausing a game changes nothing."""

    __slots__ = ("_key", "_rolls")

    def __init__(self, seed: str, round_number: int, move: int) -> None:
        self._key = f"bot\n{seed}\n{round_number}\n{move}"
        self._rolls = 0

    def choice(self, options: Sequence[T]) -> T:
        word = _block(self._key, self._rolls)[0]
        self._rolls += 1
        return options[word % len(options)]
