"""HTML as nested tuples, in which a plain string is always text."""

import html
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files

from ladder_cli.display.doubts import Notice
from ladder_cli.engine.blocks import Block, Columns, Face, Grid, Line, Span, plain
from ladder_cli.words import spelt_out

# Should an escape ever be missed, the page still cannot call out.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_LONG_WORD = 12  # a longer one may be broken, to keep a table on a phone's screen


class Raw(str):
    """Markup of our own."""


Html = str | tuple["Html", ...]


def tag(name: str, /, *children: Html, **attributes: object) -> Html:
    """`tag("p.note", "Hi", aria_live="polite")`: classes follow the name."""
    name, *classes = name.split(".")
    named = {"class": " ".join(filter(None, classes)) or None, **attributes}
    pairs = (
        f' {key.replace("_", "-")}="{_escaped(str(value))}"'
        for key, value in named.items()
        if value is not None
    )
    return (Raw(f"<{name}{''.join(pairs)}>"), *children, Raw(f"</{name}>"))


@lru_cache(maxsize=4096)
def _escaped(text: str) -> str:
    return html.escape(spelt_out(text)).encode("ascii", "xmlcharrefreplace").decode()


def written(part: Html) -> str:
    if isinstance(part, tuple):
        return "".join(map(written, part))
    return part if isinstance(part, Raw) else _escaped(part)


def whole(part: Html) -> Raw:
    return Raw(written(part))


def line(text: Line) -> Html:
    if isinstance(text, list):
        return tuple(map(line, text))
    if isinstance(text, Span):
        kind = "span.chip" if isinstance(text, Face) else "span"
        return whole(tag(f"{kind}.{text.style}", text.text)) if text.text else ""
    return text


def table(grid: Grid) -> Html:
    def row(kind: str, cells: Sequence[Line]) -> Html:
        return tag("tr", *(cell(kind, at, each) for at, each in enumerate(cells)))

    def cell(kind: str, at: int, text: Line) -> Html:
        is_long = any(len(word) > _LONG_WORD for word in plain(text).split())
        return tag(kind + ".r" * (grid.align[at : at + 1] == "r") + ".long" * is_long, line(text))

    head = tag("thead", row("th", grid.header)) if grid.header else ""
    return tag("table", head, tag("tbody", *(row("td", cells) for cells in grid.rows)))


def blocks(parts: Iterable[Block]) -> Html:
    drawn: list[Html] = []
    for block in parts:
        if isinstance(block, Grid):
            drawn.append(table(block))
        elif isinstance(block, Columns):
            drawn.append(tag("ul.columns", *(tag("li", line(item)) for item in block.items)))
        elif block and isinstance(block, str | Span | list):
            drawn.append(tag("p", line(block)))
    return tuple(drawn)


def panel(heading: str, *children: Html) -> Html:
    return tag("section.panel", tag("h2", heading), *children)


def doubt_box(notice: Notice) -> Html:
    if not notice.doubts:
        return ""
    items = (tag("li", doubt) for doubt in notice.lines())
    return tag("div.doubts", tag("p.strong", notice.heading), tag("ul", *items), role="note")


def asset(name: str) -> Raw:
    text = files(__package__).joinpath(name).read_text("ascii")
    return Raw(re.sub(r"(?m)^ +", "", text))


def document(title: str, about: str, body: Html, *styles: str) -> bytes:
    """`about` is what a chat shows under the page's title."""
    lone = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="description", content=about),
        tag("link", rel="icon", href="data:,"),  # or the browser would ask for one
    ]
    style = tag("style", *map(asset, ("page.css", *styles)))
    head = tag("head", *(each[0] for each in lone), tag("title", title), style)
    page = tag("html", head, tag("body", body), lang="en")
    return f"<!doctype html>\n{written(page)}\n".encode("ascii")
