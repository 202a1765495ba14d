"""A line chart in SVG. Its lines stretch with the page, and its words do not."""

from collections.abc import Mapping, Sequence
from math import log10

from ladder_cli.display.pages.markup import Html, escaped, tag

MOST_LINES = 8  # each has a colour and a dash of its own
_LABEL = 7.5  # a label's height, as a percentage of the chart's
_NAME = 9  # characters at the end of a line
_DOTTED = 16  # more steps than this get no dots


def line_chart(totals: Mapping[str, Sequence[int]], step: str) -> Html:
    """Each player's total after each step, best first."""
    lines = {name: [0, *values] for name, values in list(totals.items())[:MOST_LINES]}
    every = [value for values in lines.values() for value in values]
    levels, steps = _ticks(min(every), max(every)), len(every) // len(lines) - 1

    def x(at: int) -> float:
        return round(100 * at / steps, 2)

    def y(value: int) -> float:
        return round(100 * (levels[-1] - value) / (levels[-1] - levels[0]), 2)

    drawn: list[Html] = []
    for level in levels:
        height = f"{y(level)}%"
        drawn.append(tag("line.rule" if level else "line.zero", x2="100%", y1=height, y2=height))
        drawn.append(tag("text.level", escaped(str(level)), x=-8, y=height))
    for at in (at for at in _ticks(0, steps, 8) if 0 < at <= steps):
        drawn.append(tag("text.step", escaped(str(at)), x=f"{x(at)}%", y="100%", dy=20))
    ends = _apart([y(values[-1]) for values in lines.values()])
    for number, ((name, values), end) in enumerate(zip(lines.items(), ends, strict=True)):
        spots = [(x(at), y(value)) for at, value in enumerate(values)]
        path = tag("polyline", points=" ".join(f"{across},{down}" for across, down in spots))
        dots = [
            tag("circle", cx=f"{a}%", cy=f"{d}%", r=3) for a, d in spots[1:] if steps <= _DOTTED
        ]
        stretched = tag("svg", path, viewBox="0 0 100 100", preserveAspectRatio="none")
        short = name if len(name) <= _NAME else f"{name[: _NAME - 1]}…"
        label = tag("text.end", escaped(short), x="100%", dx=9, y=f"{end:.1f}%")
        drawn.append(tag(f"g.s{number}", stretched, *dots, label))
    about = f"Totals after each {step}" + (
        f", for the first {len(lines)}" * (len(totals) > len(lines))
    )
    picture = tag("svg.plot", *drawn, role="img", aria_label=about)
    return tag("figure.chart", picture, tag("figcaption", about, _legend(list(lines))))


def _legend(names: Sequence[str]) -> Html:
    sample = tag("polyline", points="2,6 38,6")
    keys = (
        tag(f"li.s{number}", tag("svg", sample, width=40, height=12, aria_hidden="true"), name)
        for number, name in enumerate(names)
    )
    return tag("ul.legend", *keys)


def _ticks(low: int, high: int, most: int = 5) -> range:
    """Round numbers that reach from `low` to `high`."""
    rough = max(1, (high - low) / most)
    unit = 10 ** int(log10(rough))
    gap = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    return range(low // gap * gap, max(high, low + 1) + gap, gap)


def _apart(heights: Sequence[float]) -> list[float]:
    """Labels from the top down, moved just enough not to touch."""
    placed: list[float] = []
    for at, height in enumerate(heights):
        lowest = 100 - _LABEL * (len(heights) - 1 - at)
        placed.append(min(lowest, max(height, placed[-1] + _LABEL if placed else 0)))
    return placed
