"""HTML as nested tuples, in which a plain string is always text.

`tag` and its kin build a page, and a `Writer` escapes it and makes it one file.
"""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from ladder_cli.display.scores import Notice
from ladder_cli.engine.blocks import Block, Columns, Face, Grid, Line, Span, plain
from ladder_cli.match.audit import Report
from ladder_cli.match.log import Doubt
from ladder_cli.words import spelt_out

_LONGEST_WORD = 24  # a longer one cannot fit on a phone, so it may be broken
# Should an escape ever be missed, the page still cannot call out.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_WORD = re.compile(r"\w")
_NOT_IN_A_WORD = re.compile(r"(?s)(?<!\w).")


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


def panel(heading: str, *children: Html, id: str | None = None) -> Html:
    return tag("section.panel", tag("h2", escaped(heading)), *children, id=id)


def doubt_box(notice: Notice, target: Callable[[Doubt], str | None]) -> Html:
    """Return the doubts as a guest needs them, each linked to its `target` on the page, if any."""
    if not notice.doubts:
        return ""
    doubts, rest = notice.shown()
    items = []
    for doubt in doubts:
        id = target(doubt)
        place = tag("a", doubt.place, href=f"#{id}") if id else doubt.place
        items.append(tag("li", (place, ": ") if doubt.place else "", doubt.message))
    items += [tag("li", text) for text in rest]
    return tag("div.doubts", tag("p.strong", notice.heading), tag("ul", *items), role="note")


def typed_in(report: Report) -> list[str]:
    """Return all that users typed in a game which may stand in our sentences."""
    return [*report.log.players, report.log.label or "", *report.dates]


def asset(name: str) -> Raw:
    """Return a style sheet or a script from this folder, without its indentation."""
    text = files(__package__).joinpath(name).read_text("ascii")
    return Raw(re.sub(r"(?m)^ +", "", text))


class Writer:
    """Writes markup as text, with each name in a `<bdi>`.

    A right-to-left name would otherwise turn its neighbours round. Names are found in the finished
    sentences, so that whatever writes one need not mark them.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(filter(None, names))
        self._lengths = sorted(set(map(len, self._names)), reverse=True)
        self._text = cache(self._with_names_apart)

    def written(self, part: Html) -> str:
        if isinstance(part, tuple):
            return "".join(map(self.written, part))
        return part if isinstance(part, Raw) else self._text(part)

    def document(self, title: Line, about: str, body: Html, style: str) -> bytes:
        """Return a whole page. `about` is what a chat shows under its title."""
        pieces = self._split(about.rstrip())
        about = "".join(_isolated(piece) if is_name else piece for piece, is_name in pieces)
        head = tag(
            "head",
            opening_tag("meta", charset="utf-8"),
            opening_tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            opening_tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
            opening_tag("meta", name="description", content=about),
            opening_tag("link", rel="icon", href="data:,"),  # or the browser would ask for one
            tag("title", escaped(plain(title))),
            tag("style", asset("page.css"), asset(style)),
        )
        page = tag("html", head, tag("body", body), lang="en")
        return f"<!doctype html>\n{self.written(page)}\n".encode("ascii")

    def _with_names_apart(self, text: str) -> str:
        parts = []
        for piece, is_name in self._split(text):
            parts.append(f"<bdi>{escaped(piece)}</bdi>" if is_name else escaped(piece))
        return "".join(parts)

    def _split(self, text: str) -> Iterator[tuple[str, bool]]:
        """Yield the pieces of a text, each with whether it is a name. The longest name is taken.

        A pattern of all the names would try each of them at every word.
        """
        done = 0
        for found in _NOT_IN_A_WORD.finditer(text):
            start = found.start()
            for length in self._lengths if start >= done else ():
                name = text[start : start + length]
                if name in self._names and not _WORD.match(text, start + length):
                    yield text[done:start], False
                    yield name, True
                    done = start + len(name)
                    break
        yield text[done:], False


@lru_cache(maxsize=4096)
def _span(text: str, style: str, is_card: bool) -> Html:
    if is_card:
        return Whole(tag(f"span.chip.{style}", escaped(text)))
    return Whole(tag(f"span.{style}", text)) if text else ""


def _isolated(name: str) -> str:
    """Return a name for plain text, where invisible marks have to do the job of a tag."""
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
        return f"\N{LEFT-TO-RIGHT MARK}{name}\N{LEFT-TO-RIGHT MARK}"
    return name
