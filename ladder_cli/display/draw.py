"""Turns blocks into text for one stream, to its width and with its colours."""

import io
from collections.abc import Iterator, Sequence
from typing import TextIO

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ladder_cli.display import charts, screen
from ladder_cli.display.screen import PAGE, safe
from ladder_cli.engine.blocks import Bars, Block, Columns, Grid, Line, Markdown, Span, Trends

GAP = 2
UNWRAPPED = 10_000

_STYLES = {
    "strong": "bold",
    "faint": "dim",
    "good": "bold green",
    "bad": "bold red",
    "black": "bold",  # the terminal's own colour, which shows on dark and light alike
    "red": "bold red",
    "yellow": "bold yellow",
    "green": "bold green",
    "blue": "bold bright_blue",
    "purple": "bold magenta",
    "chart": "cyan",
}


def render(blocks: Sequence[Block], stream: TextIO) -> str:
    width = screen.width(stream) or UNWRAPPED
    # Drawn into memory, because rich would answer a closed pipe by exiting with 1.
    drawn = io.StringIO()
    console = Console(
        file=drawn,
        width=width,
        height=25,
        color_system="standard" if screen.takes_colour(stream) else None,
        legacy_windows=False,
    )
    painter = _Painter(stream, width)
    for block in blocks:
        if isinstance(block, Markdown):
            console.print(painter.markdown(block), width=min(width, PAGE))
            continue
        for part in painter.parts(block):
            console.print(part)
    text = "".join(f"{line.rstrip()}\n" for line in drawn.getvalue().split("\n")[:-1])
    return text if stream.encoding.lower() == "utf-8" else _recoded(text, stream)


def _recoded(text: str, stream: TextIO) -> str:
    """For the bullets, rules and ellipses that rich adds itself."""
    return "".join(char if char.isascii() else safe(char, stream) for char in text)


class _Painter:
    def __init__(self, stream: TextIO, width: int) -> None:
        self.stream, self.width = stream, width

    def parts(self, block: Line | Grid | Columns | Trends | Bars) -> Iterator[RenderableType]:
        if isinstance(block, Trends):
            block = charts.trends(block, min(self.width, PAGE))
        elif isinstance(block, Bars):
            block = charts.bars(block, min(self.width, PAGE))
        elif isinstance(block, Columns):
            block = self.columns(block)
        if isinstance(block, Grid):
            yield from self.tables(block)
        else:
            yield self.text(block)

    def text(self, line: Line) -> Text:
        text = Text(overflow="fold")
        for part in line if isinstance(line, list) else [line]:
            words, style = part if isinstance(part, Span) else (part, "")
            text.append(safe(words, self.stream), _STYLES.get(style))
        return text

    def markdown(self, block: Markdown) -> RenderableType:
        from rich.markdown import Markdown as RichMarkdown

        return RichMarkdown("\n".join(safe(line, self.stream) for line in block.text.split("\n")))

    def columns(self, block: Columns) -> Grid:
        widest = max(self.text(item).cell_len for item in block.items)
        across = max(1, (min(self.width, PAGE) + GAP) // (widest + GAP))
        down = -(-len(block.items) // across)
        across = -(-len(block.items) // down)
        padded = [*block.items, *[""] * (across * down - len(block.items))]
        return Grid((), [padded[row::down] for row in range(down)])

    def tables(self, grid: Grid) -> Iterator[RenderableType]:
        lines = [[Span(name, "faint") for name in grid.header]] if grid.header else []
        rows = [[self.text(cell) for cell in row] for row in (*lines, *grid.rows)]
        widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
        for at, columns in enumerate(self.folds(widths) if grid.folds else [range(len(widths))]):
            table = Table.grid(padding=(0, GAP, 0, 0))
            for column in columns:
                right = grid.align[column : column + 1] == "r"
                table.add_column(justify="right" if right else "left", overflow="fold")
            for row in rows:
                table.add_row(*(row[column] for column in columns))
            yield from (Text(), table) if at else (table,)

    def folds(self, widths: list[int]) -> list[Sequence[int]]:
        groups: list[list[int]] = [[0]]
        for column in range(1, len(widths)):
            used = sum(widths[each] + GAP for each in groups[-1])
            if len(groups[-1]) > 1 and used + widths[column] > self.width:
                groups.append([0])
            groups[-1].append(column)
        return [*groups]
