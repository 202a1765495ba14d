"""Small charts, made of block characters and laid out as grids."""

from ladder_cli.engine.blocks import Bars, Grid, Line, Span, Trends, faint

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
