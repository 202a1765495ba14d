"""A line chart in SVG. Its lines stretch with the page, and its words do not."""

from collections.abc import Mapping, Sequence
from math import log10
from typing import NamedTuple

from ladder_cli.display.pages.markup import Html, escaped, tag
from ladder_cli.errors import shortened

MOST_LINES = 8  # each has a colour and a dash of its own
_LABEL_HEIGHT = 7.5  # as a percentage of the chart's
_LONGEST_LABEL = 9  # characters
_MOST_DOTS = 16  # a line with more steps than this gets none


class _Axes(NamedTuple):
    """Turns steps and totals into percentages of the chart, from its top left corner."""

    steps: int
    levels: range  # the totals at which a rule is drawn

    def x(self, step: int) -> float:
        return round(100 * step / self.steps, 2)

    def y(self, total: int) -> float:
        top = self.levels[-1]
        return round(100 * (top - total) / (top - self.levels[0]), 2)


def line_chart(totals: Mapping[str, Sequence[int]], step: str, players: int) -> Html:
    """Return a chart of the totals after each `step`, for the first of so many `players`."""
    names = list(totals)[:MOST_LINES]
    lines = [[0, *totals[name]] for name in names]
    lowest = min(min(values) for values in lines)
    highest = max(max(values) for values in lines)
    axes = _Axes(steps=len(lines[0]) - 1, levels=_ticks(lowest, highest))

    drawn = _grid_lines_and_numbers(axes)
    label_heights = _moved_apart([axes.y(values[-1]) for values in lines])
    for number, name in enumerate(names):
        label = _end_label(name, label_heights[number])
        drawn.append(tag(f"g.s{number}", _line_with_dots(lines[number], axes), label))

    about = f"Totals after each {step}"
    if players > len(names):
        about += f", for the first {len(names)}"
    picture = tag("svg.plot", *drawn, role="img", aria_label=about)
    return tag("figure.chart", picture, tag("figcaption", about, _legend(names)))


def _grid_lines_and_numbers(axes: _Axes) -> list[Html]:
    drawn = []
    for level in axes.levels:
        height = f"{axes.y(level)}%"
        rule = "line.rule" if level else "line.zero"
        drawn.append(tag(rule, x2="100%", y1=height, y2=height))
        drawn.append(tag("text.level", escaped(str(level)), x=-8, y=height))
    for step in _ticks(0, axes.steps, most=8):
        if 0 < step <= axes.steps:
            across = f"{axes.x(step)}%"
            drawn.append(tag("text.step", escaped(str(step)), x=across, y="100%", dy=20))
    return drawn


def _line_with_dots(values: Sequence[int], axes: _Axes) -> Html:
    spots = [(axes.x(step), axes.y(total)) for step, total in enumerate(values)]
    path = tag("polyline", points=" ".join(f"{x},{y}" for x, y in spots))
    stretched = tag("svg", path, viewBox="0 0 100 100", preserveAspectRatio="none")
    if axes.steps > _MOST_DOTS:
        return stretched
    dots = [tag("circle", cx=f"{x}%", cy=f"{y}%", r=3) for x, y in spots[1:]]
    return (stretched, *dots)


def _end_label(name: str, height: float) -> Html:
    label = escaped(shortened(name, _LONGEST_LABEL))
    return tag("text.end", label, x="100%", dx=9, y=f"{height:.1f}%")


def _legend(names: Sequence[str]) -> Html:
    sample = tag("polyline", points="2,6 38,6")
    keys = (
        tag(f"li.s{number}", tag("svg", sample, width=40, height=12, aria_hidden="true"), name)
        for number, name in enumerate(names)
    )
    return tag("ul.legend", *keys)


def _ticks(low: int, high: int, most: int = 5) -> range:
    """Return round numbers that reach from `low` to `high`, with about `most` gaps."""
    least_gap = max(1, (high - low) / most)
    unit = 10 ** int(log10(least_gap))
    gap = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least_gap)
    return range(low // gap * gap, max(high, low + 1) + gap, gap)


def _moved_apart(heights: Sequence[float]) -> list[float]:
    """Return the heights of labels, from the top down, moved just enough not to touch."""
    placed: list[float] = []
    for at, height in enumerate(heights):
        labels_below = len(heights) - 1 - at
        least_y = placed[-1] + _LABEL_HEIGHT if placed else 0
        most_y = 100 - _LABEL_HEIGHT * labels_below
        placed.append(min(most_y, max(height, least_y)))
    return placed
