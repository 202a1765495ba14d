"""Turns markup into a file, with every name set apart from the words around it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from ladder_cli.display.pages.markup import Html, Raw, escaped, opening_tag, tag
from ladder_cli.match.audit import Report

# Should an escape ever be missed, the page still cannot call out.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_WORD = re.compile(r"\w")
_NOT_IN_A_WORD = re.compile(r"(?s)(?<!\w).")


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
        """Return a part of a page as HTML."""
        if isinstance(part, tuple):
            return "".join(map(self.written, part))
        return part if isinstance(part, Raw) else self._text(part)

    def document(self, title: str, about: str, body: Html, style: str) -> bytes:
        """Return a whole page. `about` is what a chat shows under its title."""
        about = "".join(
            _isolated(piece) if is_name else piece for piece, is_name in self._split(about)
        )
        head = tag(
            "head",
            opening_tag("meta", charset="utf-8"),
            opening_tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            opening_tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
            opening_tag("meta", name="description", content=about),
            opening_tag("link", rel="icon", href="data:,"),  # or the browser would ask for one
            tag("title", escaped(title)),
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


def names_in(reports: Iterable[Report]) -> list[str]:
    """Return what users have typed that may stand inside one of our sentences."""
    names = []
    for report in reports:
        names += [*report.log.players, report.log.label or "", *report.dates]
    return names


def _isolated(name: str) -> str:
    """Return a name for plain text, where invisible marks have to do the job of a tag."""
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
        return f"\N{LEFT-TO-RIGHT MARK}{name}\N{LEFT-TO-RIGHT MARK}"
    return name


def asset(name: str) -> Raw:
    """Return a style sheet or a script from this folder, without its indentation."""
    text = files(__package__).joinpath(name).read_text("ascii")
    return Raw(re.sub(r"(?m)^ +", "", text))
