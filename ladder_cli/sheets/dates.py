"""Dates as a sheet writes them, and the one day that each can mean."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

_LONGEST_DATE = 200  # characters
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(_MONTHS.split(), start=1)
    for spelling in (name[:3], name[:4], name)
}
_MONTH = r"[^\W\d_]{3,9}"  # in any alphabet
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]*\s+)?"
_CLOCK = r"(?:[T,\s]+(?:(?:at|klo?\.?)\s)?(\d\d?[:.]\d\d.{0,16}))?"
_DATE = re.compile(
    rf"{_WEEKDAY}(\d{{1,4}}|{_MONTH})(?:st|nd|rd|th)?([-/.\s]+)(\d\d?|{_MONTH})"
    rf"(?:st|nd|rd|th)?(?:[-/.,\s]+(\d{{1,4}}))?\.?{_CLOCK}",
    re.IGNORECASE,
)
_SERIAL_DAYS = range(20_000, 80_000)  # a spreadsheet's own count of days, 1954 to 2119
_SERIAL_DAY_ZERO = date(1899, 12, 30)


@lru_cache(maxsize=2**16)
def is_date(cell: str) -> bool:
    """Return whether a cell is written like a date.

    >>> [is_date(cell) for cell in ("3/6", "Mar 6th", "6 März 2026", "3-6")]
    [True, True, True, False]
    """
    if len(cell) > _LONGEST_DATE:
        return False
    found = _DATE.fullmatch(cell)
    if found is None:
        return False
    first, separator, second, year, _ = found.groups()
    words = [part.casefold() for part in (first, second) if part.isalpha()]
    if not words:
        return separator == "/" or (year is not None and not separator.isspace())
    # With a day and a year around it, a word is a month in any language.
    has_day_and_year = first.isdigit() and year is not None
    return len(words) == 1 and (words[0] in _MONTH_NUMBERS or has_day_and_year)


def day_of(cell: str) -> str:
    """Return a date as it is typed, without its time of day."""
    cell = cell[:_LONGEST_DATE]
    if (found := _DATE.fullmatch(cell)) and found[5]:
        return re.sub(r"(?i)[T,\s]+((at|klo?\.?)\s)?$", "", cell[: found.start(5)])
    return re.sub(r"[T,\s]*\d\d?:\d\d.*", "", cell)


def is_serial_date(cell: str) -> bool:
    """Return whether a cell could be a spreadsheet's own count of days, such as 46087."""
    return bool(re.fullmatch(r"[0-9]{5}([.,]\d+)?", cell)) and int(cell[:5]) in _SERIAL_DAYS


def plain_dates(cells: Iterable[str]) -> dict[str, str]:
    """Return each date's plain form; or none at all, if any could be read two ways."""
    plain = {cell: plain_date(cell) for cell in set(cells) if is_date(cell) or is_serial_date(cell)}
    return plain if all(plain.values()) else {}


def plain_date(cell: str) -> str:
    """Return a date as 2026-03-06, or "" if it has no year or could be read two ways.

    >>> [plain_date(cell) for cell in ("13.03.2026", "46087", "3/6/2026")]
    ['2026-03-13', '2026-03-06', '']
    """
    found = _DATE.fullmatch(cell)
    if found is None or is_serial_date(cell):
        return str(_SERIAL_DAY_ZERO + timedelta(days=int(cell[:5])))
    first, _, second, last, clock = found.groups("")
    days = _possible_days(first, second, last)
    if len(days) != 1:
        return ""
    (day,) = days
    if ":" not in clock[:3]:
        clock = re.sub(r"\.(?=\d)", ":", clock, count=2)
    has_time = bool(clock.strip("0:"))  # a spreadsheet gives midnight for a bare date
    return f"{day} {clock}" if has_time else str(day)


def _possible_days(first: str, second: str, last: str) -> set[date]:
    """Return each day that a date's three parts could mean."""
    orders = []
    if len(first) == 4 and first.isdigit():
        orders.append((first, second, last))
    if len(last) == 4:
        orders += [(last, first, second), (last, second, first)]
    days = set()
    for year, month, day in orders:
        with suppress(ValueError):
            month_number = _MONTH_NUMBERS.get(month.casefold()) or int(month)
            days.add(date(int(year), month_number, int(day)))
    return days
