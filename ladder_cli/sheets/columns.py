"""A sheet's columns, and the ways to know one: by its contents first, and its heading second."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ladder_cli.engine.referee import PossiblePoints
from ladder_cli.errors import InputError
from ladder_cli.games import find_game
from ladder_cli.match.names import name_key
from ladder_cli.sheets import values
from ladder_cli.sheets.headings import meaning

_SAMPLE = 200  # rows are enough for the arithmetic to tell


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    cells: list[str]

    @property
    def meaning(self) -> str | None:
        return meaning(self.heading)

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not values.is_blank(cell)]

    @cached_property
    def numbers(self) -> list[int | None]:
        return list(map(values.number_in, self.cells[:_SAMPLE]))

    @cached_property
    def counts(self) -> list[int]:
        return [n for n in map(values.round_number, self.filled) if n is not None]


def share(answers: Iterable[object]) -> float:
    truths = list(map(bool, answers))
    return sum(truths) / len(truths) if truths else 0


def mostly(answers: Iterable[object]) -> bool:
    """People slip, and a row of sums may not have been told from the rounds yet."""
    return share(answers) > 0.6


def first(columns: Iterable[Column], test: Callable[[Column], object]) -> Column | None:
    return next(filter(test, columns), None)


def headed(columns: Iterable[Column], word: str) -> list[Column]:
    return [column for column in columns if column.meaning == word]


def fit(columns: Sequence[Column], possible: PossiblePoints) -> float:
    """The share of rows that the game could give these players, as points or as running totals."""
    before, answers = [0] * len(columns), []
    for row in zip(*(column.numbers for column in columns), strict=True):
        pairs = [(now, then) for now, then in zip(row, before, strict=True) if now is not None]
        if pairs:
            points, steps = [now for now, _ in pairs], [now - then for now, then in pairs]
            answers.append(is_round(points, possible) or is_round(steps, possible))
        before = [then if now is None else now for now, then in zip(row, before, strict=True)]
    return share(answers)


def is_round(scores: Iterable[int], possible: PossiblePoints) -> bool:
    """Where a game has no such score, 0 is how a table writes that someone sat out."""
    played = [points for points in scores if points or possible.has(0)]
    return len(played) > 1 and possible.allows(played)


def holds_figures(column: Column) -> bool:
    """Even a few will do: a slip among points must be an error, and not unseat a player."""
    return share(map(values.is_figure, column.filled)) > 0.3


def holds_fractions(column: Column) -> bool:
    broken = [
        values.number_in(cell) is None and not values.has_no_value(cell) for cell in column.filled
    ]
    return sum(broken) > 1 and all(map(values.is_figure, column.filled)) and mostly(broken)


def holds_dates(column: Column) -> bool:
    if column.meaning != "date":
        return mostly(map(values.is_date, column.filled))
    return not holds_figures(column) or any(map(values.is_serial_date, column.filled))


def holds_names(column: Column) -> bool:
    return mostly(map(values.is_name, column.cells))


def names_the_headings(column: Column, columns: Iterable[Column]) -> bool:
    """As a column of dealers or winners does."""
    headings = {name_key(other.heading) for other in columns if other is not column}
    return mostly(name_key(cell) in headings for cell in column.filled[:_SAMPLE])


def holds_prose(column: Column) -> bool:
    return any(len(cell.split()) > 2 for cell in column.filled) and not holds_figures(column)


def holds_game_names(column: Column) -> bool:
    try:
        return column.meaning == "game" and bool([find_game(name) for name in set(column.filled)])
    except InputError:
        return False


def holds_round_numbers(column: Column) -> bool:
    return not column.filled or len(column.counts) * 2 >= len(column.filled)


def counts_up(column: Column) -> bool:
    """1, 2, 3, perhaps starting again, or the newest first."""
    counts = column.counts
    if column.meaning == "game" and len(counts) < len(column.cells):
        return False  # merged cells, each beside several rounds
    if not counts or len(counts) * 2 < len(column.cells) or not holds_round_numbers(column):
        return False
    if counts[0] == 2 and values.round_number(column.cells[0]) is None:
        counts = [1, *counts]  # the first was left off
    for run in (counts, counts[::-1]):
        steps = [after in (before + 1, 1) for before, after in pairwise(run)]
        if (
            run[0] in (0, 1)
            and 0 not in run[1:]
            and (len(run) == 1 or (mostly(steps) and max(run) > 1))
        ):
            return True
        if len(run) > 3 and all(after == before + 1 for before, after in pairwise(run)):
            return True
    return False


def counts_in_groups(column: Column) -> bool:
    """1, 1, 2, 2, in any order: a number that several rows share."""
    times = Counter(column.counts)
    whole = bool(times) and sorted(times) == list(range(1, len(times) + 1))
    merged = len(column.filled) * 2 <= len(column.cells)
    return (
        whole and holds_round_numbers(column) and (merged or mostly(n > 1 for n in times.values()))
    )


def changes_with_restarts(column: Column, rounds: Column) -> bool:
    """A game's number goes up by one just where the rounds start again."""
    game = None
    for cell, label in zip(column.cells, rounds.cells, strict=True):
        if (number := values.round_number(label)) is None:
            continue
        typed = values.round_number(cell)
        game = (typed if game is None else game + 1) if number == 1 else game
        if game is None or (typed != game and (cell or number == 1)):
            return False
    return column.counts[:1] == [1] and len(set(column.counts)) > 1


def keeps_total_of(column: Column, source: Column, *, must_grow: bool = True) -> bool:
    """A running total, which may start again with a new game. Until it grows it proves little."""
    total, grew, started = 0, False, False
    answers: list[bool] = []
    for stated, points in zip(column.numbers, source.numbers, strict=True):
        expected = total + (points or 0)
        if stated is not None and not started and stated != expected:
            return False
        if started and stated is not None and (stated == expected or stated != points):
            answers.append(stated == expected)
            grew = grew or (stated == expected and total != 0 and bool(points))
        total, started = expected if stated is None else stated, started or stated is not None
    return (grew or not must_grow) and mostly(answers)


def sums_up(column: Column, others: Sequence[Column]) -> bool:
    """In each row, the sum of the others, their best, or the lead of the best."""
    rows = [
        (stated, sorted(points for points in row if points is not None))
        for stated, *row in zip(column.numbers, *(other.numbers for other in others), strict=True)
        if stated is not None
    ]
    rows = [(stated, row) for stated, row in rows if len(row) > 1]
    return len(rows) > 1 and (
        all(stated == sum(row) for stated, row in rows)
        or all(stated == row[-1] for stated, row in rows)
        or all(abs(stated) == row[-1] - row[-2] for stated, row in rows)
    )


def is_never_points(column: Column, possible: PossiblePoints) -> bool:
    """Such as a flag, a year or a table's number. One or two odd scores prove nothing."""
    numbers = [number for number in column.numbers if number is not None]
    steps = [after - before for before, after in pairwise(numbers)]
    if any(map(possible.has, numbers)) or mostly(map(possible.has, steps)):
        return False
    return (set(numbers) == {0, 1} and len(numbers) == len(column.numbers)) or sum(
        map(bool, numbers)
    ) > 2


def wins_a_round(column: Column, others: Sequence[Column], possible: PossiblePoints) -> bool:
    for own, *row in zip(column.numbers, *(other.numbers for other in others), strict=True):
        rest = [points for points in row if points is not None]
        if own is not None and own not in possible.others and is_round([own, *rest], possible):
            return True
    return False
