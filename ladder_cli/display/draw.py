"""Turns blocks into text for one stream, to its width and with its colours.

What fits is only padded. rich is left for what must wrap, since it takes as long to load as the
rest of a command, and a tenth of a millisecond for each cell.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from math import ceil
from typing import NamedTuple, TextIO, cast

from ladder_cli.display import screen
from ladder_cli.display.screen import COLUMN_GAP, PAGE, safe
from ladder_cli.engine.blocks import (
    Bars,
    Block,
    Columns,
    Grid,
    Line,
    Markdown,
    Span,
    Trends,
    faint,
    parts_of,
)

# Small charts, made of block characters and laid out as grids.


_LEVELS = "▁▂▃▄▅▆▇█"
_WIDEST_STEP = 4
_LONGEST_BAR = 30


def trends(chart: Trends, width: int) -> Grid:
    high = max(value for line in chart.lines.values() for value in line if value is not None)
    room = max(8, width - min(24, max(map(len, chart.lines))) - 2)
    rows: list[list[Line]] = []
    for label, line in chart.lines.items():
        step = max(1, min(_WIDEST_STEP, room // len(line)))
        cells = min(room, len(line) * step)
        # Each cell shows the last round that falls in it.
        shown = [line[((cell + 1) * len(line) - 1) // cells] for cell in range(cells)]
        marks = [
            "·" if value is None else _LEVELS[round(value * 7 / (high or 1))] for value in shown
        ]
        rows.append([label, Span("".join(marks), "chart")])
    return Grid((), rows)


def bars(chart: Bars, width: int) -> Grid:
    taken = max(len(label) for label, _, _ in chart.shares) + 4
    taken += max(len(caption) for _, _, caption in chart.shares)
    room = max(5, min(_LONGEST_BAR, width - taken))
    rows: list[list[Line]] = []
    for label, share, caption in chart.shares:
        filled = round(share * room)
        rows.append([label, [Span("█" * filled, "chart"), faint("░" * (room - filled))], caption])
    return Grid((), rows)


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
    """Return the blocks as text, no wider than a terminal nor than `most` columns."""
    width = min(screen.width(stream) or _UNWRAPPED, most or _UNWRAPPED)
    painter = _Painter(stream, width)
    return "".join(f"{line.rstrip()}\n" for block in blocks for line in painter.lines(block))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


class _Column(NamedTuple):
    texts: Sequence[str]
    sizes: list[int] | None  # how wide each shows, unless that is just its length
    width: int
    right: bool

    def padded(self) -> list[str]:
        pad = str.rjust if self.right else str.ljust
        if self.sizes is None:
            return list(map(pad, self.texts, repeat(self.width)))
        pairs = zip(self.texts, self.sizes, strict=True)
        return [pad(text, self.width + len(text) - size) for text, size in pairs]


class _Painter:
    def __init__(self, stream: TextIO, width: int) -> None:
        self.stream = stream
        self.width = width
        self.colour = screen.takes_colour(stream)

    def lines(self, block: Block) -> Iterator[str]:
        room = min(self.width, PAGE)
        if isinstance(block, Markdown):
            from ladder_cli.display import wrapping

            yield from wrapping.markdown(block.text, room, self.stream)
        elif isinstance(block, Trends):
            yield from self.grid(trends(block, room))
        elif isinstance(block, Bars):
            yield from self.grid(bars(block, room))
        elif isinstance(block, Columns):
            yield from self.grid(self.in_columns(block, room))
        elif isinstance(block, Grid):
            yield from self.grid(block)
        else:
            yield from self.grid(Grid((), [[block]]))

    def text(self, line: Line) -> tuple[str, int]:
        """Return a line with its colours, and how wide it shows."""
        text = ""
        size = 0
        for part in parts_of(line):
            words, style = part if isinstance(part, Span) else (part, "")
            words = safe(words, self.stream)
            size += _cells(words)
            is_styled = self.colour and words and style in _CODES
            text += f"\x1b[{_CODES[style]}m{words}\x1b[0m" if is_styled else words
        return text, size

    def in_columns(self, block: Columns, room: int) -> Grid:
        widest = max(self.text(item)[1] for item in block.items)
        most_across = max(1, (room + COLUMN_GAP) // (widest + COLUMN_GAP))
        down = ceil(len(block.items) / most_across)
        blanks = [""] * (-len(block.items) % down)
        items = [*block.items, *blanks]
        return Grid((), [items[row::down] for row in range(down)])

    def column(self, cells: Sequence[Line], right: bool) -> _Column:
        if texts := _if_plain(cells):
            return _Column(texts, None, max(map(len, texts)), right)
        drawn = [self.text(cell) for cell in cells]
        sizes = [size for _, size in drawn]
        return _Column([text for text, _ in drawn], sizes, max(sizes), right)

    def columns(self, grid: Grid) -> list[_Column]:
        """Return a grid's columns. Its header and every row must be of one length."""
        rows = grid.rows
        if grid.header:
            header = [faint(heading) if self.colour else heading for heading in grid.header]
            rows = [header, *rows]
        return [
            self.column(cells, right=grid.align[at : at + 1] == "r")
            for at, cells in enumerate(zip(*rows, strict=True))
        ]

    def grid(self, grid: Grid) -> Iterator[str]:
        columns = self.columns(grid)
        parts = self.folds(columns) if grid.folds else [columns]
        for at, part in enumerate(parts):
            if at:
                yield ""
            yield from self.side_by_side(part)

    def side_by_side(self, columns: list[_Column]) -> Iterable[str]:
        if _span(columns) <= self.width:
            rows = zip(*(column.padded() for column in columns), strict=True)
            return map((" " * COLUMN_GAP).join, rows)
        from ladder_cli.display import wrapping

        texts = [(column.texts, column.right) for column in columns]
        return wrapping.table(texts, self.width, self.stream)

    def folds(self, columns: list[_Column]) -> list[list[_Column]]:
        """Return the columns as tables that fit, each of which repeats the first column."""
        parts = [columns[:1]]
        for column in columns[1:]:
            if len(parts[-1]) > 1 and _span([*parts[-1], column]) > self.width:
                parts.append(columns[:1])
            parts[-1].append(column)
        return parts


def _if_plain(cells: Sequence[Line]) -> Sequence[str] | None:
    """Return the cells if they are all printable ASCII with no style, which needs no drawing."""
    if set(map(type, cells)) != {str}:
        return None
    texts = cast(Sequence[str], cells)
    whole = "".join(texts)
    return texts if whole.isascii() and whole.isprintable() else None


def _span(columns: Sequence[_Column]) -> int:
    return sum(column.width + COLUMN_GAP for column in columns) - COLUMN_GAP
