"""HTML as nested tuples, in which a plain string is always text."""

import html
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ladder_cli.display.doubts import Notice
from ladder_cli.engine.blocks import Block, Columns, Face, Grid, Line, Span, plain
from ladder_cli.words import spelt_out

_LONGEST_WORD = 24  # a longer one cannot fit on a phone, so it may be broken


class Raw(str):
    """Markup of our own, which is written as it is."""


class Whole(tuple["Html", ...]):
    """A part of a page that is stored as one piece."""


Html = str | tuple["Html", ...]


def tag(name: str, /, *children: Html, **attributes: object) -> Html:
    """Return an element, as in `tag("p.note", "Hi", aria_live="polite")`. Classes follow dots."""
    element = name.partition(".")[0]
    return (opening_tag(name, **attributes), *children, Raw(f"</{element}>"))


def opening_tag(name: str, /, **attributes: object) -> Raw:
    """Return an opening tag alone. An attribute that is None is left out."""
    element, *classes = name.split(".")
    class_names = " ".join(filter(None, classes))
    text = f"<{element}"
    for key, value in {"class": class_names or None, **attributes}.items():
        if value is not None:
            text += f' {key.replace("_", "-")}="{escaped(str(value))}"'
    return Raw(f"{text}>")


@lru_cache(maxsize=4096)
def escaped(text: str) -> Raw:
    """Return text as it stands in markup, for a place where no `<bdi>` may go."""
    safe = html.escape(spelt_out(text))
    return Raw(safe.encode("ascii", "xmlcharrefreplace").decode())


def line(text: Line) -> Html:
    """Return a line with its styles as classes."""
    if isinstance(text, list):
        return tuple(map(line, text))
    if isinstance(text, Span):
        return _span(text.text, text.style, isinstance(text, Face))
    return text


@lru_cache(maxsize=4096)
def _span(text: str, style: str, is_card: bool) -> Html:
    if is_card:
        return Whole(tag(f"span.chip.{style}", escaped(text)))
    return Whole(tag(f"span.{style}", text)) if text else ""


def table(grid: Grid) -> Html:
    head = tag("thead", table_row("th", grid.header, grid.align)) if grid.header else ""
    rows = (table_row("td", cells, grid.align) for cells in grid.rows)
    return tag("table", head, tag("tbody", *rows))


def table_row(kind: str, cells: Sequence[Line], align: str) -> Html:
    """Return a row. `kind` is th or td, and `align` has an l or an r for each column."""
    drawn = []
    for at, text in enumerate(cells):
        name = kind
        if align[at : at + 1] == "r":
            name += ".r"
        if any(len(word) > _LONGEST_WORD for word in plain(text).split()):
            name += ".long"
        drawn.append(tag(name, line(text)))
    return tag("tr", *drawn)


def wide_table(label: str, drawn: Html) -> Html:
    """Return a table that scrolls sideways, by touch or by key, if long names make it too wide."""
    return tag("div.wide", drawn, tabindex=0, role="group", aria_label=label)


def blocks(parts: Iterable[Block]) -> Html:
    """Return tables, lists and paragraphs. A block that only a terminal draws is left out."""
    drawn: list[Html] = []
    for block in parts:
        if isinstance(block, Grid):
            drawn.append(table(block))
        elif isinstance(block, Columns):
            drawn.append(tag("ul", *(tag("li", line(item)) for item in block.items)))
        elif block and isinstance(block, str | Span | list):
            drawn.append(tag("p", line(block)))
    return tuple(drawn)


def panel(heading: str, *children: Html, id: str | None = None) -> Html:
    return tag("section.panel", tag("h2", escaped(heading)), *children, id=id)


def doubt_box(notice: Notice) -> Html:
    if not notice.doubts:
        return ""
    items = (tag("li", doubt) for doubt in notice.lines())
    return tag("div.doubts", tag("p.strong", notice.heading), tag("ul", *items), role="note")
