"""Many drawings that are much alike, stored so that each adds only what is new in it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ladder_cli.display.pages.markup import Html, written

Piece = str | tuple[int, ...]  # markup, or the numbers of the pieces that it is made of


class Pieces:
    def __init__(self) -> None:
        self._numbers: dict[Piece, int] = {}

    def number(self, part: Html) -> int:
        is_made = isinstance(part, tuple)
        piece = tuple(map(self.number, filter(None, part))) if is_made else written(part)
        return self._numbers.setdefault(piece, len(self._numbers))

    def packed(self, wanted: Sequence[int]) -> tuple[list[Piece], dict[int, int]]:
        """The pieces and their new numbers: short for the commonest, and none for a single use."""
        pieces = list(self._numbers)
        uses = Counter(n for piece in pieces if isinstance(piece, tuple) for n in piece)
        uses.update([*wanted, *wanted])
        kept = [n for n, times in uses.most_common() if times > 1 or isinstance(pieces[n], str)]
        numbers = {old: new for new, old in enumerate(kept)}

        def within(piece: Piece) -> Iterator[int]:
            for n in piece if isinstance(piece, tuple) else ():
                yield from [numbers[n]] if n in numbers else within(pieces[n])

        return [p if isinstance(p := pieces[n], str) else tuple(within(p)) for n in kept], numbers
