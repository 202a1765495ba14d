"""A Markdown table as rows of cells."""

import re
from collections.abc import Iterator

_RULE = re.compile(r"(?m)^[ \t]*\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?[ \t]*$")
_BAR = re.compile(r"(\\.)|\|")  # an escaped character is matched only to be passed over
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


def is_markdown(text: str) -> bool:
    """Return whether the text has the rule that stands below a Markdown table's header."""
    rules = [found[0].strip() for found in _RULE.finditer(text)]
    # Without a bar at each end, single dashes are players who sat out.
    return any("--" in rule or rule[0] == rule[-1] == "|" for rule in rules)


def markdown_records(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the cells of each line of its tables."""
    for number, line in enumerate(text.split("\n"), start=1):
        is_prose = line.startswith(("- ", "**")) and not line.endswith("|")
        if "|" in line and not is_prose and not _RULE.fullmatch(line):
            yield number, [_ESCAPE.sub(r"\1", cell) for cell in _cells(line.strip())]


def _cells(line: str) -> list[str]:
    """Return a line's cells, split at each bar that is not escaped."""
    one_a_line = _BAR.sub(lambda found: found[1] or "\n", line.removeprefix("|"))
    return one_a_line.split("\n")
