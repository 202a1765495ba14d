"""Two names that may be one player's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from ladder_cli.match.doubts.doubt import Code, Doubt
from ladder_cli.match.names import name_key
from ladder_cli.match.report import Report
from ladder_cli.words import unaccented

_ALIKE = 0.75  # the share of their letters that two names have in common
_ALIKE_IF_WRITTEN_ONCE = 0.66  # which takes in one wrong letter of three
_MOST_COMPARED = 10  # with one name; comparing every pair would be too slow for a large league
_MOST_ASKED = 3  # about one name


def name_doubts(report: Report) -> Iterator[Doubt]:
    """Yield a doubt for each pair of names that may be one player's."""
    tables = Counter(tuple(outcome.scores) for outcome in report.outcomes)
    for rare, usual in near_pairs(tables):
        behind, ahead = sorted((rare, usual), key=report.totals.__getitem__)
        as_one = {ahead: report.totals[behind], behind: -report.totals[behind]}
        # The round in which the second name turned up, which later rounds do not change.
        number = max(_first_round(report, rare), _first_round(report, usual))
        message = ask_if_one(rare, usual)
        yield Doubt(Code.NEAR_NAMES, message, number, [rare, usual], swings=[as_one])


def near_pairs(tables: Counter[tuple[str, ...]]) -> Iterator[tuple[str, str]]:
    """Yield names that are nearly the same and never share a round, with the rarer one first.

    `tables` counts the rounds that each group of players has played together.
    """
    played: Counter[str] = Counter()
    met: dict[str, set[str]] = {}
    for table, rounds in tables.items():
        for player in table:
            played[player] += rounds
            met.setdefault(player, set()).update(table)
    filed: defaultdict[str, list[str]] = defaultdict(list)  # by piece, the most usual names first
    for rare, rounds in played.most_common():
        if len(met[rare]) == len(played):
            continue
        pieces = _pieces(rare)
        sharing = (name for piece in pieces for name in filed[piece] if name not in met[rare])
        likeliest = list(dict.fromkeys(sharing))[:_MOST_COMPARED]
        alike = (
            usual
            for usual in likeliest
            if are_alike(rare, usual, is_once=rounds == 1 and played[usual] > 1)
        )
        for usual in islice(alike, _MOST_ASKED):
            yield rare, usual
        for piece in pieces:
            if len(filed[piece]) < _MOST_COMPARED:
                filed[piece].append(rare)


def _pieces(name: str) -> list[str]:
    """Return what a name may share with one that is nearly it, the most telling first.

    That is the name less any one letter, each beginning of it, and any three letters in a row.
    """
    key = unaccented(name_key(name))
    pieces = [key[:at] + key[at + 1 :] for at in range(len(key))]
    pieces += [key[:end] for end in range(len(key), 0, -1)]
    pieces += [key[at : at + 3] for at in range(len(key))]
    numbers = " ".join(re.findall(r"\d+", name))  # which tell names apart
    return [f"{numbers} {piece}" for piece in sorted(dict.fromkeys(pieces), key=len, reverse=True)]


def _first_round(report: Report, player: str) -> int:
    numbered = enumerate(report.outcomes, start=1)
    return next(number for number, outcome in numbered if player in outcome.scores)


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
    keys = [unaccented(name_key(name)) for name in (one, other)]
    short, long = sorted(keys, key=len)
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
