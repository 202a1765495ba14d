"""Points as a table calls them out: one player's, or a whole round's on one line."""

import re
from collections.abc import Mapping, Sequence

from ladder_cli.errors import InputError, quote
from ladder_cli.match.names import begun_player, match_player, name_key
from ladder_cli.match.reading import read_points
from ladder_cli.words import MINUS_SIGNS, count, read_sum, series

Called = dict[str, int | None]  # None for a player who sat out
Units = Mapping[str, int]  # what a game counts in, such as a stray, and the points of each

OUT = "out"  # in place of points
SAT_OUT = (OUT, "-", "sat out")

_COUNTS = {word: n for n, word in enumerate("no one two three four five six".split())}
_HOW_MANY = rf"(?:\d+\s*|(?:{'|'.join(_COUNTS)}) )"
_POINTS_AFTER_NAME = r"(?<![\s,:=])[\s,:=]+([-+]?\d(?:\d|[.,]\d|\s*[+*x×]\s*\d|-\d)*)(?![^\s,:;])"
_MOST_WORDS = 8  # in a name


def read_called(typed: object, units: Units) -> int:
    """Return one player's points, from such as `54`, `13+12+9` or `3 strays`."""
    if not isinstance(typed, str):
        return read_points(typed)
    counted = re.fullmatch(r"(\d{1,3}|[a-z]+ )\s*([a-z]+?)s?", typed.strip().casefold())
    if counted and counted[2] in units:
        how_many = counted[1].strip()
        times = int(how_many) if how_many.isdecimal() else _COUNTS.get(how_many)
        if times is not None:
            return times * units[counted[2]]
    return read_points(read_sum(typed))


def read_line(typed: str, order: Sequence[str], players: Sequence[str], units: Units) -> Called:
    """Return each player's points from one line.

    It is `31 340 22` for those in `order`, or `pri 250, tom 13+12+9` for any of the `players`.
    """
    words = _words(typed, units)
    # Players may be called 1 and 2.
    has_numbers_for_names = len(words) != len(order) and all(w in players for w in words[::2])
    if has_numbers_for_names or not all(_is_points(word, units) for word in words):
        return _by_name(words, players, units)
    if len(words) != len(order):
        raise InputError(
            f"that is {count(len(words), 'score')} for {count(len(order), 'player')}: "
            f"{series(order)}. Type out for anyone who sat out, or name each player."
        )
    return {player: _value(word, units) for player, word in zip(order, words, strict=True)}


def read_adjustment(kind: str, typed: str, players: Sequence[str]) -> tuple[str, int, str]:
    """Return the player, the points and the reason in such as `Eve 100 for the cake`."""
    numbers = re.finditer(_POINTS_AFTER_NAME, typed.translate(MINUS_SIGNS))
    splits = [(typed[: found.start()], found[1], typed[found.end() :]) for found in numbers]
    if not splits:
        raise InputError(f"type a name and then points, as in {kind} {players[0]} 50.")
    # A name may have a number in it, as Player 2 has.
    name, points, reason = next((s for s in splits if match_player(s[0], players)), splits[0])
    reason = re.sub(r"(?i)^[\s,:;]*(?:(?:points?|pts|and)\b[\s,:;]*)?", "", reason)
    opening = re.split(_POINTS_AFTER_NAME, reason)[0]
    if opening.isdecimal() or match_player(opening, players):
        raise InputError(
            f"a {kind} is one number for one player, and {quote(reason)} is no reason."
        )
    return begun_player(name, players), read_called(points, {}), reason


def is_called(typed: str, units: Units) -> bool:
    """Return whether a text is meant for one player's points, rightly or not."""
    words = _words(typed, units)
    return len(words) == 1 and _is_points(words[0], units) and words[0] not in SAT_OUT


def has_points(typed: str, units: Units) -> bool:
    """Return whether any word of a text is points, or says that someone sat out."""
    return any(_is_points(word, units) for word in _words(typed, units))


def _by_name(words: list[str], players: Sequence[str], units: Units) -> Called:
    called: Called = {}
    while words:
        player, size = _opening_name(words, players, units)
        if player in called:
            raise InputError(f"{player} is there twice.")
        if size == len(words) or not _is_points(words[size], units):
            raise InputError(
                f"{player} has no points. Type them after the name, as in {player} 34."
            )
        called[player] = _value(words[size], units)
        words = words[size + 1 :]
    return called


def _opening_name(words: list[str], players: Sequence[str], units: Units) -> tuple[str, int]:
    """Return the player whom the words begin with, and how many words the name takes."""
    whole = {name_key("".join(_words(player, units))): player for player in players}
    for size in range(min(len(words) - 1, _MOST_WORDS), 0, -1):
        if player := whole.get(name_key("".join(words[:size]))):
            return player, size
    if _is_points(words[0], units):
        raise InputError(f"{quote(words[0])} has no name before it. Name every player, or none.")
    size = next((at for at, word in enumerate(words) if _is_points(word, units)), len(words))
    return begun_player(" ".join(words[:size]), players), size


def _words(typed: str, units: Units) -> list[str]:
    """Split a line. A sum is one word, however it is spaced, as are `3 strays` and `sat out`."""
    text = re.sub(r"(?i)\bsat out\b", OUT, typed.translate(MINUS_SIGNS))
    text = re.sub(r"(?<=\d)(?:\s*([*x×])\s*|\s*(\+)\s+)(?=\d)", r"\1\2", text)  # closes up sums
    patterns = [rf"{_HOW_MANY}{unit}s?\b" for unit in units]
    patterns.append(r"[^\s,;:=]+")
    return re.findall("(?i)" + "|".join(patterns), text)


def _is_points(word: str, units: Units) -> bool:
    word = word.casefold()
    is_counted = any(re.search(rf"[\d ]{unit}s?$", word) for unit in units)
    return is_counted or word in SAT_OUT or re.fullmatch(r"[-+]?\d[-+*x×.\d]*", word) is not None


def _value(word: str, units: Units) -> int | None:
    return None if word.casefold() in SAT_OUT else read_called(word, units)
