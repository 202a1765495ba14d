"""Turns blocks into text for one stream, to its width and with its colours.

Every block but Markdown becomes a grid, and a grid that fits is only padded. rich is left for what
must wrap, since it adds half to the time of a quick command and a second for each 10,000 cells.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import TYPE_CHECKING, NamedTuple, TextIO

from ladder_cli.display import screen
from ladder_cli.display.screen import PAGE, safe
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

if TYPE_CHECKING:
    from rich.console import RenderableType

_UNWRAPPED = 10**9
_GAP = 2  # between columns
_LEAST_ROOM = 8  # in which the last column can wrap by itself
_LEVELS = "▁▂▃▄▅▆▇█"
_WIDEST_STEP = 4  # of a trend
_LONGEST_BAR = 30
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


class _Column(NamedTuple):
    texts: Sequence[str]  # with their colours
    sizes: Sequence[int]  # how wide each shows
    width: int
    right: bool

    def padded(self) -> list[str]:
        pad = str.rjust if self.right else str.ljust
        cells = zip(self.texts, self.sizes, strict=True)
        return [pad(text, self.width + len(text) - size) for text, size in cells]


class _Painter:
    def __init__(self, stream: TextIO, width: int) -> None:
        self.stream = stream
        self.width = width
        self.colour = screen.takes_colour(stream)

    def lines(self, block: Block) -> Iterable[str]:
        room = min(self.width, PAGE)
        match block:
            case Markdown():
                return self.markdown(block.text, room)
            case Trends():
                return self.grid(_trends_grid(block, room))
            case Bars():
                return self.grid(_bars_grid(block, room))
            case Columns():
                return self.grid(self.in_columns(block.items, room))
            case Grid():
                return self.grid(block)
            case _:
                return self.grid(Grid((), [[block]]))

    def text(self, line: Line) -> tuple[str, int]:
        """Return a line with its colours, and how wide it shows."""
        text = ""
        size = 0
        for part in parts_of(line):
            words, style = part if isinstance(part, Span) else (part, "")
            words = safe(words, self.stream)
            size += _cell_width(words)
            is_styled = self.colour and words and style in _CODES
            text += f"\x1b[{_CODES[style]}m{words}\x1b[0m" if is_styled else words
        return text, size

    def in_columns(self, items: Sequence[Line], room: int) -> Grid:
        widest = max(self.text(item)[1] for item in items)
        most_across = max(1, (room + _GAP) // (widest + _GAP))
        down = ceil(len(items) / most_across)
        blanks = [""] * (-len(items) % down)
        items = [*items, *blanks]
        return Grid((), [items[row::down] for row in range(down)])

    def grid(self, grid: Grid) -> Iterator[str]:
        rows = [list(map(faint, grid.header)), *grid.rows] if grid.header else grid.rows
        columns = []
        for at, cells in enumerate(zip(*rows, strict=True)):
            texts, sizes = zip(*map(self.text, cells), strict=True)
            columns.append(_Column(texts, sizes, max(sizes), right=grid.align[at : at + 1] == "r"))
        for at, part in enumerate(self.folded(columns) if grid.folds else [columns]):
            if at:
                yield ""
            if _span(part) > self.width:
                yield from self.wrapped(part)
            else:
                padded = zip(*(column.padded() for column in part), strict=True)
                yield from map((" " * _GAP).join, padded)

    def folded(self, columns: list[_Column]) -> list[list[_Column]]:
        """Return the columns as tables that fit, each of which repeats the first column."""
        parts = [columns[:1]]
        for column in columns[1:]:
            if len(parts[-1]) > 1 and _span([*parts[-1], column]) > self.width:
                parts.append(columns[:1])
            parts[-1].append(column)
        return parts

    def wrapped(self, columns: list[_Column]) -> list[str]:
        from rich.table import Table
        from rich.text import Text

        table = Table.grid(padding=(0, _GAP, 0, 0))
        # Where there is room, only the last column wraps, so that a move or a name stays whole.
        has_room = self.width - _span(columns[:-1]) - _GAP >= _LEAST_ROOM
        for column in columns:
            is_whole = has_room and column is not columns[-1]
            table.add_column(
                justify="right" if column.right else "left", overflow="fold", no_wrap=is_whole
            )
        for row in zip(*(column.texts for column in columns), strict=True):
            table.add_row(*(Text.from_ansi(cell, overflow="fold") for cell in row))
        return self.rich_lines(table, self.width)

    def markdown(self, text: str, width: int) -> list[str]:
        import rich.markdown

        text = "\n".join(safe(line, self.stream) for line in text.split("\n"))
        return self.rich_lines(rich.markdown.Markdown(text), width)

    def rich_lines(self, part: "RenderableType", width: int) -> list[str]:
        from rich.console import Console

        # Drawn into memory, because rich would answer a closed pipe by exiting with 1.
        drawn = io.StringIO()
        Console(
            file=drawn,
            width=width,
            height=25,
            color_system="standard" if self.colour else None,
            legacy_windows=False,
        ).print(part)
        # The stream may not hold the bullets, rules and ellipses that rich adds itself.
        chars = (char if char.isascii() else safe(char, self.stream) for char in drawn.getvalue())
        return "".join(chars).split("\n")[:-1]


def _span(columns: Sequence[_Column]) -> int:
    return sum(column.width + _GAP for column in columns) - _GAP


def _cell_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _trends_grid(chart: Trends, width: int) -> Grid:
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


def _bars_grid(chart: Bars, width: int) -> Grid:
    taken = max(len(label) for label, _, _ in chart.shares) + 4
    taken += max(len(caption) for _, _, caption in chart.shares)
    room = max(5, min(_LONGEST_BAR, width - taken))
    rows: list[list[Line]] = []
    for label, share, caption in chart.shares:
        filled = round(share * room)
        rows.append([label, [Span("█" * filled, "chart"), faint("░" * (room - filled))], caption])
    return Grid((), rows)
