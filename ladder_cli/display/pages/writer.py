"""Turns markup into a file, with every name set apart from the words around it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from ladder_cli.display.pages.markup import Html, Raw, escaped, opening_tag, tag
from ladder_cli.match.report import Report

# Should an escape ever be missed, the page still cannot call out.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_NEVER_MATCHES = "(?!)"


class Writer:
    """Writes markup as text, with each name in a `<bdi>`.

    A right-to-left name would otherwise turn its neighbours round. Names are found in the finished
    sentences, so that whatever writes one need not mark them.
    """

    def __init__(self, names: Iterable[str]) -> None:
        longest_first = sorted(set(filter(None, names)), key=len, reverse=True)
        any_name = "|".join(map(re.escape, longest_first)) or _NEVER_MATCHES
        self._names = re.compile(rf"(?<!\w)({any_name})(?!\w)")
        self._text = cache(self._with_names_apart)

    def written(self, part: Html) -> str:
        """Return a part of a page as HTML."""
        if isinstance(part, tuple):
            return "".join(map(self.written, part))
        return part if isinstance(part, Raw) else self._text(part)

    def document(self, title: str, about: str, body: Html, style: str) -> bytes:
        """Return a whole page. `about` is what a chat shows under its title."""
        head = tag(
            "head",
            opening_tag("meta", charset="utf-8"),
            opening_tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            opening_tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
            opening_tag("meta", name="description", content=self._names.sub(_isolated, about)),
            opening_tag("link", rel="icon", href="data:,"),  # or the browser would ask for one
            tag("title", escaped(title)),
            tag("style", asset("page.css"), asset(style)),
        )
        page = tag("html", head, tag("body", body), lang="en")
        return f"<!doctype html>\n{self.written(page)}\n".encode("ascii")

    def _with_names_apart(self, text: str) -> str:
        parts = []
        for at, piece in enumerate(self._names.split(text)):
            is_name = at % 2 == 1  # split gives the words between names and the names in turn
            parts.append(f"<bdi>{escaped(piece)}</bdi>" if is_name else escaped(piece))
        return "".join(parts)


def names_in(reports: Iterable[Report]) -> list[str]:
    """Return what users have typed that may stand inside one of our sentences."""
    names = []
    for report in reports:
        names += [*report.log.players, report.log.label or "", *report.dates]
    return names


def _isolated(name: re.Match[str]) -> str:
    """Return a name for plain text, where invisible marks have to do the job of a tag."""
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name[0]):
        return f"\N{LEFT-TO-RIGHT MARK}{name[0]}\N{LEFT-TO-RIGHT MARK}"
    return name[0]


def asset(name: str) -> Raw:
    """Return a style sheet or a script from this folder, without its indentation."""
    text = files(__package__).joinpath(name).read_text("ascii")
    return Raw(re.sub(r"(?m)^ +", "", text))
