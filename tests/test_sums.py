"""Points typed as arithmetic."""

import pytest

from ladder_cli import InputError
from ladder_cli.words import read_sum


@pytest.mark.parametrize(
    ("typed", "points"),
    [("13+12+9", 34), (" 13 + 12 ", 25), ("=31*10", 310), ("2x5+1", 11), ("−5 −5", -10), ("7", 7)],
)
def test_a_sum_is_worked_out(typed, points):
    assert read_sum(typed) == points


@pytest.mark.parametrize("typed", ["3-6", "2026-03-06", "13+", "1.5+2", "13 12", "2**9", ""])
def test_what_may_be_no_sum_is_refused(typed):
    with pytest.raises(InputError):
        read_sum(typed)
