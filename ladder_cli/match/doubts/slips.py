"""The ways in which a hurried hand gets a number wrong."""

from collections.abc import Iterator


def likely_slips(points: int) -> list[int]:
    """Return the numbers that a scorekeeper may have meant, likeliest first.

    >>> likely_slips(304)
    [3040, 300, 30, 34, 4, 340, -304]
    """
    sign = -1 if points < 0 else 1
    digits = str(abs(points))
    meant = [points * 10]  # a nought left off
    meant.append(sign * int(digits[:-1] + "0"))
    meant += [sign * int(each) for each in _with_one_removed(digits)]
    meant += [sign * int(each) for each in _with_two_swapped(digits)]
    meant.append(-points)
    return [each for each in dict.fromkeys(meant) if each not in (points, 0)]


def _with_one_removed(digits: str) -> Iterator[str]:
    if len(digits) > 1:
        for at in reversed(range(len(digits))):
            yield digits[:at] + digits[at + 1 :]


def _with_two_swapped(digits: str) -> Iterator[str]:
    for at in range(len(digits) - 1):
        yield digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :]
