"""What must be wrapped to fit, which rich does."""

import io
from collections.abc import Sequence
from typing import TextIO

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ladder_cli.display.screen import COLUMN_GAP, safe, takes_colour

_LEAST_ROOM = 8


def table(columns: Sequence[tuple[Sequence[str], bool]], width: int, stream: TextIO) -> list[str]:
    """Return a table's lines. A column is its coloured cells, and whether they stand right."""
    grid = Table.grid(padding=(0, COLUMN_GAP, 0, 0))
    # Where there is room, only the last column wraps, so that a move or a name stays whole.
    taken = sum(
        max(Text.from_ansi(c).cell_len for c in cells) + COLUMN_GAP for cells, _ in columns[:-1]
    )
    for at, (_, right) in enumerate(columns, start=1):
        is_whole = at < len(columns) and width - taken >= _LEAST_ROOM
        grid.add_column(justify="right" if right else "left", overflow="fold", no_wrap=is_whole)
    for row in zip(*(cells for cells, _ in columns), strict=True):
        grid.add_row(*(Text.from_ansi(cell, overflow="fold") for cell in row))
    return _lines(grid, width, stream)


def markdown(text: str, width: int, stream: TextIO) -> list[str]:
    from rich.markdown import Markdown

    return _lines(
        Markdown("\n".join(safe(line, stream) for line in text.split("\n"))), width, stream
    )


def _lines(part: RenderableType, width: int, stream: TextIO) -> list[str]:
    # Drawn into memory, because rich would answer a closed pipe by exiting with 1.
    drawn = io.StringIO()
    Console(
        file=drawn,
        width=width,
        height=25,
        color_system="standard" if takes_colour(stream) else None,
        legacy_windows=False,
    ).print(part)
    # The stream may not hold the bullets, rules and ellipses that rich adds itself.
    text = "".join(char if char.isascii() else safe(char, stream) for char in drawn.getvalue())
    return text.split("\n")[:-1]
