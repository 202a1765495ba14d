"""Chance that is the same on every machine. docs/log-format.md gives the method."""

from collections.abc import Sequence
from hashlib import sha512
from operator import mod
from struct import Struct
from typing import TypeVar

_T = TypeVar("_T")

_WORDS = 16  # in a block
_unpack = Struct(f">{_WORDS}I").unpack


def shuffled(
    cards: Sequence[_T], game: str, seed: str, round_number: int, number: int | str
) -> list[_T]:
    """Return the cards shuffled by Fisher-Yates. `number` is 0 for a deal, then 1, 2 and so on."""
    key = f"shuffle\n{game}\n{seed}\n{round_number}\n{number}"
    pile = list(cards)
    words = _block(key, 0)
    for block in range(1, (len(pile) - 2) // _WORDS + 1):
        words += _block(key, block)
    last = len(pile)
    for other in map(mod, words, range(last, 1, -1)):
        last -= 1
        pile[last], pile[other] = pile[other], pile[last]
    return pile


class SeededChoice:
    """The bots' random source: one roll for each move of a round, so pausing changes nothing."""

    def __init__(self, seed: str, round_number: int, move: int = 1) -> None:
        self.move = move
        self._key = f"bot\n{seed}\n{round_number}"
        self._number = -1
        self._words: tuple[int, ...] = ()

    def choice(self, options: Sequence[_T]) -> _T:
        if (number := self.move // _WORDS) != self._number:
            self._number = number
            self._words = _block(self._key, number)
        return options[self._words[self.move % _WORDS] % len(options)]


def _block(key: str, number: int) -> tuple[int, ...]:
    return _unpack(sha512(f"{key}\n{number}".encode()).digest())
