"""Two names that may be one player's."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from ladder_cli.match.doubts.doubt import Code, Doubt
from ladder_cli.match.names import name_key
from ladder_cli.match.report import Report
from ladder_cli.words import unaccented

_ALIKE = 0.75  # the share of their letters that two names have in common
_ALIKE_IF_WRITTEN_ONCE = 0.66  # which takes in one wrong letter of three


def name_doubts(report: Report) -> Iterator[Doubt]:
    """Yield each pair of names that are nearly the same, and never share a round."""
    tables = Counter(tuple(outcome.scores) for outcome in report.outcomes)
    if len(tables) < 2:
        return
    rounds_played: Counter[str] = Counter()
    met: dict[str, set[str]] = {}
    for table, rounds in tables.items():
        for player in table:
            rounds_played[player] += rounds
            met.setdefault(player, set()).update(table)
    for (usual, usual_rounds), (rare, rare_rounds) in combinations(rounds_played.most_common(), 2):
        is_once = rare_rounds == 1 and usual_rounds > 1
        if rare not in met[usual] and are_alike(rare, usual, is_once=is_once):
            yield _doubt(report, rare, usual)


def _doubt(report: Report, rare: str, usual: str) -> Doubt:
    numbered = enumerate(report.outcomes, start=1)
    first_round = next(number for number, outcome in numbered if rare in outcome.scores)
    behind, ahead = sorted((rare, usual), key=report.totals.__getitem__)
    as_one = {ahead: report.totals[behind], behind: -report.totals[behind]}
    return Doubt(
        Code.NEAR_NAMES, ask_if_one(rare, usual), first_round, [rare, usual], swings=[as_one]
    )


def ask_if_one(rare: str, usual: str) -> str:
    return f"{rare} and {usual} never share a round. Are they one player?"


def are_alike(one: str, other: str, *, is_once: bool = False) -> bool:
    """Return whether one name may be a short form or a misspelling of the other.

    >>> are_alike("Tom", "Tommy"), are_alike("Zoë", "Zoe"), are_alike("Ann B", "Ann C")
    (True, True, False)
    """
    from difflib import SequenceMatcher

    if _are_told_apart(one, other):
        return False
    short, long = sorted((unaccented(name_key(name)) for name in (one, other)), key=len)
    if len(short) > 1 and long.startswith(short):
        return True
    likeness = SequenceMatcher(None, short, long)
    enough = _ALIKE_IF_WRITTEN_ONCE if is_once else _ALIKE
    return likeness.quick_ratio() >= enough and likeness.ratio() >= enough


def _are_told_apart(one: str, other: str) -> bool:
    """Return whether the names differ on purpose: by a number, or by an initial that each has."""
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return True
    initials = [re.findall(r"\b\w\b", name.casefold()) for name in (one, other)]
    return all(initials) and initials[0] != initials[1]
