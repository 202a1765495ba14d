"""Writes rows as CSV or Markdown, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Sequence

from ladder_cli.sheets.delimited import guard
from ladder_cli.words import spelt_out

Value = str | float
Rows = Sequence[Sequence[Value]]  # the header first


def _printable_lines(text: str) -> str:
    """Return text with plain newlines and spaces, and its other control characters spelt out."""
    lines = text.replace("\t", " ").splitlines()
    return "\n".join(map(spelt_out, lines))


def as_csv(table: Rows) -> str:
    text = io.StringIO()
    plain = csv.writer(text, lineterminator="\n")
    # Unquoted, a name like a;b would be cut in two where cells are also split at semicolons.
    quoting = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in table:
        cells = [guard(_printable_lines(cell)) if isinstance(cell, str) else cell for cell in row]
        if any(";" in str(cell) for cell in row):
            quoting.writerow(cells)
        else:
            plain.writerow(cells)
    return text.getvalue()


def as_markdown(table: Rows) -> str:
    header, *rows = [[_escaped(cell) for cell in row] for row in table]
    rule = []
    for at in range(len(header)):
        has_numbers = any(not isinstance(row[at], str) for row in table[1:])
        rule.append("---:" if has_numbers else "---")
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def as_markdown_paragraphs(texts: Sequence[str]) -> str:
    return "".join(f"\n{_escaped(text)}\n" for text in texts)


def as_markdown_list(heading: str, items: Sequence[str]) -> str:
    """Return a paragraph and a list, to stand below a table."""
    return f"\n**{_escaped(heading)}**\n\n" + "".join(f"- {_escaped(item)}\n" for item in items)


def _escaped(cell: Value) -> str:
    """Return a cell in which Markdown will find no markup, link or emoji."""
    text = spelt_out(str(cell))
    return re.sub(r"[\\`*_{}\[\]<>|~&#!@$]|:(?! )|(?<=www)\.", r"\\\g<0>", text)
