"""What one cell holds: nothing, points, a round's number or a date."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache, lru_cache

from ladder_cli.errors import InputError, quote
from ladder_cli.games import all_games
from ladder_cli.match.called import read_called
from ladder_cli.sheets.cells import NoValue
from ladder_cli.words import MINUS_SIGNS

OUT_WORD = "out"  # in place of points

_BLANK = re.compile(rf"|:?-+:?|{OUT_WORD}|sat out|n/a|dnp|absent", re.IGNORECASE)
_ERROR = re.compile(r"#[A-ZÄÖÜ/0_]{2,}[!?]|#N/A|#NV|Err:\d+|#{3,}|=[A-Z(].*[\d)]")
_MARK = r"[*★☆✓✔✅🏆👑!\[\]\ufe0f ]+"
_WINNERS_MARK = re.compile(rf"(?i)^{_MARK}|{_MARK}$|(?<=\d) ?\(?(w|win|won|winner)\)?$")
_SEAT = re.compile(r"(?i)(p|player|team|seat|pair|spieler|joueur|jugador)[\s#_]*\d+")
_LONGEST_VALUE = 200  # characters of a number, a sum or a date
_MONTHS = "january february march april may june july august september october november december"
_MONTH = {name[:cut]: at for at, name in enumerate(_MONTHS.split(), 1) for cut in (3, 4, None)}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]*\s+)?"
_CLOCK = r"(?:[T,\s]+(\d\d?:\d\d.{0,16}))?"
_DATE = re.compile(
    rf"{_WEEKDAY}(\d{{1,4}}|[a-z]{{3,9}})(?:st|nd|rd|th)?([-/.\s]+)(\d\d?|[a-z]{{3,9}})"
    rf"(?:st|nd|rd|th)?(?:[-/.,\s]+(\d{{1,4}}))?\.?{_CLOCK}",
    re.IGNORECASE,
)
_SERIAL_DAYS = range(20_000, 80_000)  # a spreadsheet's own count of days, 1954 to 2119
_remembered = lru_cache(maxsize=2**16, typed=True)


@_remembered
def is_blank(cell: str) -> bool:
    return not cell.isdecimal() and _BLANK.fullmatch(cell.translate(MINUS_SIGNS)) is not None


def has_no_value(cell: str) -> bool:
    return isinstance(cell, NoValue) or _ERROR.fullmatch(cell) is not None


@cache
def _units() -> dict[str, int]:
    return {unit: n for game in all_games() for unit, n in game.referee.UNITS.items()}


def as_called(cell: str) -> str:
    """Return a cell's points as they would be called out, without what a sheet puts round them.

    >>> [as_called(cell) for cell in ("(530)", "29 pts", "*350", "29 (189)")]
    ['-530', '29', '350', '29']
    """
    text = _WINNERS_MARK.sub("", cell.translate(MINUS_SIGNS))
    text = re.sub(r"^([-+]?\d+) +(\([-+]?\d+\)|/ +[-+]?\d+)$", r"\1", text)  # and the total
    text = re.sub(r"^\(([^-+]+)\)$|^([^-+]+)-$", r"-\1\2", text)  # as accounts write a negative
    text = re.sub(r"(?i)(?<=\d) ?(pts?|points?)$", "", text)
    if re.fullmatch(r"[-+]?\d{1,3}([ \xa0\u202f'’]\d{3})+(\.0+)?", text):
        text = re.sub(r"[ \xa0\u202f'’]", "", text)
    return text


def why_not_points(cell: str) -> InputError:
    """Return the error for a cell that holds no whole number of points."""
    if has_no_value(cell):
        return no_value(cell)
    try:
        read_called(as_called(cell[:_LONGEST_VALUE]), _units())
    except InputError as error:
        return error
    return InputError(f"{quote(cell)} is not a whole number.")


def no_value(cell: str) -> InputError:
    if cell.startswith("="):
        return InputError(
            f"the formula {quote(cell)} has no value. Open the sheet in a spreadsheet, recalculate "
            "it (Ctrl+Shift+F9 in LibreOffice, Ctrl+Alt+F9 in Excel), and save it."
        )
    return InputError(f"the cell shows the error {quote(cell)}. Mend it in the spreadsheet.")


@_remembered
def number_in(cell: str) -> int | None:
    """Return the whole number of points that a cell holds, if it holds one."""
    if len(cell) < 10 and cell.isascii() and cell.isdecimal():
        return int(cell)
    if len(cell) < _LONGEST_VALUE and any(map(str.isdigit, cell)):
        with suppress(InputError):
            return read_called(as_called(cell), _units())
    return None


@_remembered
def is_figure(cell: str) -> bool:
    """A number, or what was meant for one: a fraction, an error, a formula."""
    if number_in(cell) is not None or has_no_value(cell):
        return True
    return bool(re.fullmatch(r"[-+−(]?\d([.,' ]?\d)*[.,]?[)%]?", cell)) and not is_date(cell)


def decimal_in(cell: str) -> float | None:
    """Return the number that a cell holds, whole or not."""
    with suppress(ValueError):
        return (
            float(cell.translate(MINUS_SIGNS).replace(",", "."))
            if is_fraction(cell)
            else number_in(cell)
        )
    return None


def is_fraction(cell: str) -> bool:
    is_decimal = re.fullmatch(r"[-+−(]?[\d' ]*\d[.,]\d+[)%]?|\d+%", cell[:_LONGEST_VALUE])
    return bool(is_decimal) and number_in(cell) is None


@_remembered
def is_word(cell: str) -> bool:
    return not (is_blank(cell) or is_figure(cell) or is_date(cell))


def is_name(cell: str) -> bool:
    is_time = re.match(r"\d\d?:\d\d", cell)
    return is_word(cell) and not is_time and cell.casefold() not in ("yes", "no", "true", "false")


@_remembered
def round_number(cell: str) -> int | None:
    """The 3 of `3`, `3.`, `#3`, `3rd` or `Round 3`."""
    if (number := number_in(cell)) is not None or has_no_value(cell) or is_date(cell):
        return number
    if _SEAT.fullmatch(cell):
        return None
    found = re.fullmatch(r"(?i)[^\W\d]{0,12}[\s#._]*(\d{1,6})(st|nd|rd|th)?[.:)]?( \w{3,8})?", cell)
    return int(found[1]) if found else None


@_remembered
def is_date(cell: str) -> bool:
    if len(cell) > _LONGEST_VALUE or (found := _DATE.fullmatch(cell)) is None:
        return False
    first, mark, second, year, _ = found.groups()
    if words := [part.casefold() for part in (first, second) if part.isalpha()]:
        # With a day and a year around it, a word is a month in any language.
        return len(words) == 1 and (words[0] in _MONTH or bool(year and first.isdigit()))
    return mark == "/" or (year is not None and not mark.isspace())


def day_of(cell: str) -> str:
    """Return a date as it is typed, without its time of day."""
    return re.sub(r"[T,\s]*\d\d?:\d\d.*", "", cell[:_LONGEST_VALUE])


def is_serial_date(cell: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{5}([.,]\d+)?", cell)) and int(cell[:5]) in _SERIAL_DAYS


def plain_dates(cells: Iterable[str]) -> dict[str, str]:
    """Each date as 2026-03-06; or all of them as typed, if any could be read another way."""
    plain = {cell: plain_date(cell) for cell in set(cells) if is_date(cell) or is_serial_date(cell)}
    return plain if all(plain.values()) else {}


def plain_date(cell: str) -> str:
    """Return a date as 2026-03-06, or nothing if it has no year or could be read two ways."""
    if (found := _DATE.fullmatch(cell)) is None or is_serial_date(cell):
        return str(date(1899, 12, 30) + timedelta(int(cell[:5])))
    first, _, second, last, clock = found.groups("")
    orders = [(first, second, last)] if len(first) == 4 and first.isdigit() else []
    orders += [(last, first, second), (last, second, first)] if len(last) == 4 else []
    days = set()
    for year, month, day in orders:
        with suppress(ValueError):
            days.add(date(int(year), _MONTH.get(month.casefold()) or int(month), int(day)))
    if len(days) != 1:
        return ""
    return f"{days.pop()} {clock}" if clock.strip("0:") else str(days.pop())
