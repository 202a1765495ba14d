"""What one cell holds: nothing, points, a word or a round's number."""

import re
from contextlib import suppress
from functools import cache, lru_cache

from ladder_cli.errors import InputError, quote
from ladder_cli.games import all_games
from ladder_cli.match.points import read_called
from ladder_cli.sheets.cells import NoValue
from ladder_cli.sheets.dates import is_date
from ladder_cli.words import MINUS_SIGNS

ADJUSTMENT = "adjustment"  # in place of a round's number
OUT_WORD = "out"  # in place of points

_BLANK = re.compile(rf"|:?-+:?|{OUT_WORD}|sat out|n/a|dnp|absent", re.IGNORECASE)
_ERROR = re.compile(r"#[A-ZÄÖÜ/0_]{2,}[!?]|#N/A|#NV|Err:\d+|#{3,}|=[A-Z(].*[\d)]")
_MARK = r"[*★☆✓✔✅🏆👑!\[\]\ufe0f ]+"
_WINNERS_MARK = re.compile(rf"(?i)^{_MARK}|{_MARK}$|(?<=\d) ?\(?(w|win|won|winner)\)?$")
_WITH_TOTAL = r"^([-+]?\d+) +(\([-+]?\d+\)|/ +[-+]?\d+)$"  # 29 (189), or 29 / 189
_NEGATIVE_IN_ACCOUNTS = r"^\(([^-+]+)\)$|^([^-+]+)-$"  # (530), or 530-
_POINTS_WORD = r"(?i)(?<=\d) ?(pts?|points?)$"
_THOUSANDS_GAP = r"[ \xa0\u202f'’]"
_WITH_GAPS = rf"[-+]?\d{{1,3}}({_THOUSANDS_GAP}\d{{3}})+(\.0+)?"  # 1 200, or 1'200
_FIGURE = r"[-+−(]?\d([.,' ]?\d)*[.,]?[)%]?"
_FRACTION = r"[-+−(]?[\d' ]*\d[.,]\d+[)%]?|\d+%"
_ROUND_LABEL = r"(?i)[^\W\d]{0,12}[\s#._]*(\d{1,6})(st|nd|rd|th)?[.:)]?( \w{3,8})?"
_OPENS_WITH_DIGIT = re.compile(r"\W*\d")  # after any sign or mark
_SEAT = re.compile(r"(?i)(p|player|team|seat|pair|spieler|joueur|jugador)[\s#_]*\d+")
_MOST_PLAIN_DIGITS = 9  # a longer number takes the slow way, which checks its size
_LONGEST_VALUE = 200  # characters of a number or a sum

# Typed, since a `NoValue` equals the plain text that it shows.
_remembered = lru_cache(maxsize=2**16, typed=True)


@_remembered
def is_blank(cell: str) -> bool:
    """Return whether a cell is empty, a dash, or a word for sitting out."""
    return not cell.isdecimal() and _BLANK.fullmatch(cell.translate(MINUS_SIGNS)) is not None


def has_no_value(cell: str) -> bool:
    """Return whether a cell shows a spreadsheet's error, or a formula in place of its value."""
    return isinstance(cell, NoValue) or _ERROR.fullmatch(cell) is not None


@cache
def _units() -> dict[str, int]:
    """Return the worth of each thing that any game counts in place of points, such as strays."""
    return {unit: worth for game in all_games() for unit, worth in game.referee.UNITS.items()}


def as_called(cell: str) -> str:
    """Return a cell's points as they would be called out, without what a sheet puts round them.

    >>> [as_called(cell) for cell in ("(530)", "29 pts", "*350", "29 (189)")]
    ['-530', '29', '350', '29']
    """
    text = _WINNERS_MARK.sub("", cell.translate(MINUS_SIGNS))
    text = re.sub(_WITH_TOTAL, r"\1", text)
    text = re.sub(_NEGATIVE_IN_ACCOUNTS, r"-\1\2", text)
    text = re.sub(_POINTS_WORD, "", text)
    if re.fullmatch(_WITH_GAPS, text):
        text = re.sub(_THOUSANDS_GAP, "", text)
    return text


def why_not_points(cell: str) -> InputError:
    """Return the error for a cell that holds no whole number of points."""
    if has_no_value(cell):
        return no_value_error(cell)
    try:
        read_called(as_called(cell[:_LONGEST_VALUE]), _units())
    except InputError as error:
        return error
    return InputError(f"{quote(cell)} is not a whole number.")


def no_value_error(cell: str) -> InputError:
    """Return the error for an error cell, or for a formula that was never worked out."""
    if cell.startswith("="):
        return InputError(
            f"the formula {quote(cell)} has no value. Open the sheet in a spreadsheet, recalculate "
            "it (Ctrl+Shift+F9 in LibreOffice, Ctrl+Alt+F9 in Excel), and save it."
        )
    return InputError(f"the cell shows the error {quote(cell)}. Mend it in the spreadsheet.")


@_remembered
def number_in(cell: str) -> int | None:
    """Return the whole number of points that a cell holds, if it holds one."""
    if len(cell) <= _MOST_PLAIN_DIGITS and cell.isascii() and cell.isdecimal():
        return int(cell)
    if len(cell) < _LONGEST_VALUE and _OPENS_WITH_DIGIT.match(cell):
        with suppress(InputError):
            return read_called(as_called(cell), _units())
    return None


@_remembered
def is_figure(cell: str) -> bool:
    """Return whether a cell is a number, or was meant for one: a fraction, an error, a formula."""
    if number_in(cell) is not None or has_no_value(cell):
        return True
    return re.fullmatch(_FIGURE, cell) is not None and not is_date(cell)


def decimal_in(cell: str) -> float | None:
    """Return the number that a cell holds, whole or not."""
    with suppress(ValueError):
        if is_fraction(cell):
            return float(cell.translate(MINUS_SIGNS).replace(",", "."))
        return number_in(cell)
    return None


def is_fraction(cell: str) -> bool:
    """Return whether a cell is a percentage, or a decimal that is no whole number."""
    is_decimal = re.fullmatch(_FRACTION, cell[:_LONGEST_VALUE]) is not None
    return is_decimal and number_in(cell) is None


@_remembered
def is_word(cell: str) -> bool:
    """Return whether a cell holds any text but a figure or a date."""
    return not (is_blank(cell) or is_figure(cell) or is_date(cell))


def is_name(cell: str) -> bool:
    """Return whether a cell could be a name: any word but a time of day, a yes or a no."""
    is_time = re.match(r"\d\d?:\d\d", cell)
    return is_word(cell) and not is_time and cell.casefold() not in ("yes", "no", "true", "false")


@_remembered
def round_number(cell: str) -> int | None:
    """Return the number in a round's label.

    >>> [round_number(cell) for cell in ("3", "#3", "3rd", "Round 3", "Player 3")]
    [3, 3, 3, 3, None]
    """
    number = number_in(cell)
    if number is not None:
        return number
    if has_no_value(cell) or is_date(cell) or _SEAT.fullmatch(cell):
        return None
    found = re.fullmatch(_ROUND_LABEL, cell)
    return int(found[1]) if found else None
