"""Many drawings that are much alike, stored so that each adds only what is new in it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ladder_cli.display.pages.markup import Html, Whole
from ladder_cli.display.pages.writer import Writer

Piece = str | tuple[int, ...]  # markup, or the numbers of the pieces that it is made of


class Pieces:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._numbers: dict[Piece, int] = {}

    def number(self, part: Html) -> int:
        """Store a part of a drawing, and return its number."""
        piece: Piece
        if isinstance(part, Whole | str):
            piece = self._writer.written(part)
        else:
            piece = tuple(map(self.number, filter(None, part)))
        return self._numbers.setdefault(piece, len(self._numbers))

    def packed(self, wanted: Sequence[int]) -> tuple[list[Piece], dict[int, int]]:
        """Return the pieces, and each one's new number by its old.

        A list that is used once is merged into its parent, unless it is `wanted`. The commonest
        pieces get the shortest numbers.
        """
        pieces = list(self._numbers)
        uses = Counter(n for piece in pieces if isinstance(piece, tuple) for n in piece)
        uses.update(wanted)
        must_stay = {*wanted, *(n for n, piece in enumerate(pieces) if isinstance(piece, str))}
        kept = [n for n, times in uses.most_common() if times > 1 or n in must_stay]
        numbers = {old: new for new, old in enumerate(kept)}

        def kept_parts(piece: Piece) -> Iterator[int]:
            assert isinstance(piece, tuple)
            for n in piece:
                if n in numbers:
                    yield numbers[n]
                else:
                    yield from kept_parts(pieces[n])

        def renumbered(piece: Piece) -> Piece:
            return piece if isinstance(piece, str) else tuple(kept_parts(piece))

        return [renumbered(pieces[n]) for n in kept], numbers
