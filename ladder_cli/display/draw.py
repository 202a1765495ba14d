"""Turns blocks into text for one stream, to its width and with its colours.

What fits is only padded. rich is left for what must wrap, since it takes as long to load as the
rest of a command, and a tenth of a millisecond for each cell.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TextIO, cast

from ladder_cli.display import charts, screen
from ladder_cli.display.screen import COLUMN_GAP, PAGE, safe
from ladder_cli.engine.blocks import Bars, Block, Columns, Grid, Line, Markdown, Span, Trends

_UNWRAPPED = 10**9
_CODES = {
    "strong": "1",
    "faint": "2",
    "good": "1;32",
    "bad": "1;31",
    "black": "1",  # the terminal's own colour, which shows on dark and light alike
    "red": "1;31",
    "yellow": "1;33",
    "green": "1;32",
    "blue": "1;94",
    "purple": "1;35",
    "chart": "36",
}


def render(blocks: Sequence[Block], stream: TextIO, most: int | None = None) -> str:
    """No wider than a terminal, nor than `most` columns."""
    painter = _Painter(stream, min(filter(None, [screen.width(stream), most, _UNWRAPPED])))
    return "".join(f"{line.rstrip()}\n" for block in blocks for line in painter.lines(block))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


class _Column(NamedTuple):
    texts: Sequence[str]
    sizes: list[int]
    width: int
    right: bool

    def padded(self) -> list[str]:
        pad, width = str.rjust if self.right else str.ljust, self.width
        pairs = zip(self.texts, self.sizes, strict=True)
        return [pad(text, width + len(text) - size) for text, size in pairs]


class _Painter:
    def __init__(self, stream: TextIO, width: int) -> None:
        self.stream, self.width = stream, width
        self.colour = screen.takes_colour(stream)

    def lines(self, block: Block) -> Iterator[str]:
        room = min(self.width, PAGE)
        if isinstance(block, Markdown):
            from ladder_cli.display import wrapping

            yield from wrapping.markdown(block.text, room, self.stream)
        elif isinstance(block, Trends):
            yield from self.grid(charts.trends(block, room))
        elif isinstance(block, Bars):
            yield from self.grid(charts.bars(block, room))
        elif isinstance(block, Columns):
            yield from self.grid(self.in_columns(block, room))
        else:
            yield from self.grid(block if isinstance(block, Grid) else Grid((), [[block]]))

    def text(self, line: Line) -> tuple[str, int]:
        """With its colours, and how wide it shows."""
        text, size = "", 0
        for part in line if isinstance(line, list) else [line]:
            words, style = part if isinstance(part, Span) else (part, "")
            size += _cells(words := safe(words, self.stream))
            is_styled = self.colour and words and style in _CODES
            text += f"\x1b[{_CODES[style]}m{words}\x1b[0m" if is_styled else words
        return text, size

    def in_columns(self, block: Columns, room: int) -> Grid:
        widest = max(self.text(item)[1] for item in block.items)
        across = max(1, (room + COLUMN_GAP) // (widest + COLUMN_GAP))
        down = -(-len(block.items) // across)
        across = -(-len(block.items) // down)
        padded = [*block.items, *[""] * (across * down - len(block.items))]
        return Grid((), [padded[row::down] for row in range(down)])

    def column(self, heading: str | None, cells: Sequence[Line], right: bool) -> _Column:
        plain = cast(Sequence[str], cells if set(map(type, cells)) == {str} else ())
        if (whole := "".join(plain)) and whole.isascii() and whole.isprintable():
            texts, sizes = list(plain), list(map(len, plain))
        else:
            drawn = [self.text(cell) for cell in cells]
            texts, sizes = [text for text, _ in drawn], [size for _, size in drawn]
        if heading is not None:
            text, size = self.text(Span(heading, "faint"))
            texts, sizes = [text, *texts], [size, *sizes]
        return _Column(texts, sizes, max(sizes), right)

    def grid(self, grid: Grid) -> Iterator[str]:
        columns = [
            self.column(
                grid.header[at] if grid.header else None, cells, grid.align[at : at + 1] == "r"
            )
            for at, cells in enumerate(
                list(zip(*grid.rows, strict=True)) or [()] * len(grid.header)
            )
        ]
        for at, part in enumerate(self.folds(columns) if grid.folds else [columns]):
            if at:
                yield ""
            if _span(part) <= self.width:
                yield from map(
                    (" " * COLUMN_GAP).join, zip(*(c.padded() for c in part), strict=True)
                )
            else:
                from ladder_cli.display import wrapping

                texts = [(column.texts, column.right) for column in part]
                yield from wrapping.table(texts, self.width, self.stream)

    def folds(self, columns: list[_Column]) -> list[list[_Column]]:
        parts = [columns[:1]]
        for column in columns[1:]:
            if len(parts[-1]) > 1 and _span([*parts[-1], column]) > self.width:
                parts.append(columns[:1])
            parts[-1].append(column)
        return parts


def _span(columns: Sequence[_Column]) -> int:
    return sum(column.width + COLUMN_GAP for column in columns) - COLUMN_GAP
