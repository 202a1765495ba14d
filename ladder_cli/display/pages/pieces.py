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
        kept = _worth_keeping(pieces, wanted)
        new_numbers = {old: new for new, old in enumerate(kept)}

        def kept_parts(piece: Piece) -> Iterator[int]:
            assert isinstance(piece, tuple)  # markup is always kept
            for part in piece:
                if part in new_numbers:
                    yield new_numbers[part]
                else:
                    yield from kept_parts(pieces[part])

        def renumbered(piece: Piece) -> Piece:
            return piece if isinstance(piece, str) else tuple(kept_parts(piece))

        return [renumbered(pieces[number]) for number in kept], new_numbers


def _worth_keeping(pieces: Sequence[Piece], wanted: Sequence[int]) -> list[int]:
    """Return the numbers of the pieces that are markup, wanted or reused, the commonest first."""
    uses: Counter[int] = Counter()
    must_stay = set(wanted)
    for number, piece in enumerate(pieces):
        if isinstance(piece, str):
            must_stay.add(number)
        else:
            uses.update(piece)
    uses.update(wanted)
    return [number for number, times in uses.most_common() if times > 1 or number in must_stay]
