"""Finds a header: below the titles, in one row or two, and with names or rounds along it."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import takewhile

from ladder_cli.match.names import name_key
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.values import is_date, is_figure, is_name, is_word, round_number
from ladder_cli.sheets.vocabulary import Meaning, meaning, says_total

_TITLE_ROWS = 50
_LOOK_AHEAD = 20


def find_header(rows: Sequence[Row], headings: Set[str] = frozenset()) -> int | None:
    """Return where the header is, if there is one. `headings` are some that it is known to have."""
    top = rows[:_TITLE_ROWS]
    # One letter may as well be a column's, and a number a cell's.
    wanted = {name_key(heading) for heading in headings if len(heading) > 1 and is_word(heading)}
    known = [len(wanted.intersection(map(name_key, row.cells))) for row in top]
    found = _last_labels_above_numbers(rows)
    if max(known) > (0 if found is None else known[found]):
        return known.index(max(known))
    return _labels_over_one_column(top) if found is None else found


def _last_labels_above_numbers(rows: Sequence[Row]) -> int | None:
    found = None
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        below = rows[at + 1 : at + _LOOK_AHEAD]
        headed: list[int] = [] if found is None else _over_figures(rows[found], [row])
        # Under a header, `Friday, 1, 2` is a round.
        is_round = len(headed) > 1 and set(_rounds_along(row)) <= set(headed) and _corner(row)
        if counts_across(row, below) and not is_round:
            return at
        if len(headed) > 1:
            break
        if _is_plainly_header(row):
            return at
        if len({row.cells[column] for column in _over_figures(row, below)}) > 1:
            found = at
    return found


def _labels_over_one_column(rows: Sequence[Row]) -> int | None:
    """Return the row of words that has the longest run of numbers below it, as in `Name,Score`."""

    def run_below(at: int) -> int:
        has_figures = (_over_figures(rows[at], [row]) for row in rows[at + 1 :])
        return len(list(takewhile(bool, has_figures)))

    labels = [
        at
        for at, row in enumerate(rows)
        if sum(map(is_word, row.cells)) > 1 and not any(map(is_figure, row.cells))
    ]
    best = max(labels, key=run_below, default=None)
    return best if best is not None and run_below(best) else None


def next_header(rows: Sequence[Row], start: int, header: Row) -> int:
    """Where another table begins below this one: a second game, or a summary."""
    below = rows[start + 1 : start + _LOOK_AHEAD]
    figures = {at for row in below[:2] for at, cell in enumerate(row.cells) if is_figure(cell)}
    across = counts_across(header, below)
    names = {cell.casefold() for cell in header.cells if cell}
    for at in range(start + 2, len(rows) - 1):
        row = rows[at]
        has_figures = any(is_figure(row.cell(column)) for column in figures)
        if (
            across
            and _corner(row) in ("", _corner(header))
            and counts_across(row, rows[at + 1 : at + 3])
        ):
            return at
        if has_figures or repeats(row, header):
            continue
        heads = _over_figures(row, [rows[at + 1]])
        labels = {row.cells[column].casefold() for column in heads}
        apart = row.line > rows[at - 1].line + 1 or sum(map(bool, rows[at - 1].cells)) == 1
        # Otherwise it is a round with two slips in it.
        is_dealers = across and len(labels) < len(heads)
        if (
            len(labels) > 1
            and not is_dealers
            and figures.intersection(heads)
            and (apart or labels & names)
        ):
            return at
        if heads and _is_plainly_header(row):
            return at
    return len(rows)


def repeats(row: Row, header: Row) -> bool:
    cells = ((at, cell) for at, cell in enumerate(row.cells) if cell)
    same = all(cell.casefold() == header.cell(at).casefold() for at, cell in cells)
    return same and sum(map(bool, row.cells)) > 1


def _is_plainly_header(row: Row) -> bool:
    known = {meaning(cell) for cell in row.cells} - {None}
    if Meaning.PLAYER in known and len(known) > 1:
        return True
    return Meaning.ROUND in known and sum(map(bool, row.cells)) > 2


def _over_figures(labels: Row, below: Sequence[Row]) -> list[int]:
    return [
        at
        for at, cell in enumerate(labels.cells)
        if cell and is_word(cell) and any(is_figure(row.cell(at)) for row in below)
    ]


def _rounds_along(row: Row) -> list[int]:
    """The columns in which a row counts 1, 2, 3, or gives dates."""
    numbers = {
        at: number
        for at, cell in enumerate(row.cells)
        if (number := round_number(cell)) is not None
    }
    rounds: list[int] = []
    for at, number in numbers.items():
        follows_on = number == 1 or (rounds and number == numbers[rounds[-1]] + 1)
        if not follows_on:
            break
        rounds.append(at)
    is_one_round = len(numbers) == 1 and rounds and is_word(row.cells[rounds[0]])  # as in `R1`
    if is_one_round or [numbers[at] for at in rounds[:2]] == [1, 2]:
        return rounds
    dates = [at for at, cell in enumerate(row.cells) if is_date(cell)]
    return dates if len(dates) > 1 and not numbers else []


def _corner(row: Row) -> str:
    """What stands before the rounds, unless it is a heading that we know."""
    before = row.cells[: min(_rounds_along(row), default=0)]
    return "" if any(map(meaning, before)) else "".join(before)


def counts_across(row: Row, below: Sequence[Row]) -> bool:
    """Whether the rounds run along this row, with a player on each row below it."""
    rounds = _rounds_along(row)
    scored = [
        each for each in below[:_LOOK_AHEAD] if any(is_figure(each.cell(at)) for at in rounds)
    ]
    return len(scored) > 1 and any(
        is_name(first := scored[0].cell(at))
        and is_name(second := scored[1].cell(at))
        and first != second
        and meaning(row.cell(at)) not in (Meaning.NOTE, Meaning.DEALER, Meaning.WINNER)
        for at in range(rounds[0])
    )


def two_row_header(names: Row, parts: Row) -> Row | None:
    """Names above a row such as `Score, Total, Score, Total`, as one row: `Ann, Ann Total, …`."""
    times = Counter(cell for cell in parts.cells if cell)
    if any(map(is_figure, times)) or any(
        times[p] > 1 and meaning(p) == Meaning.ROUND for p in times
    ):
        return None
    groups: dict[int, list[int]] = {}  # by the column of the name
    for at, part in enumerate(parts.cells):
        if (
            times[part] > 1
            and names.cell(at)
            and (not groups or names.cell(at) != names.cell(max(groups)))
        ):
            groups[at] = []
        if times[part] > 1 and groups:
            groups[max(groups)].append(at)
    if len(groups) < 2 or len({tuple(parts.cells[at] for at in g) for g in groups.values()}) > 1:
        return None
    width = max(len(names.cells), len(parts.cells))
    cells = [max(names.cell(at), parts.cell(at), key=_sureness) for at in range(width)]
    for name_at, group in groups.items():
        own = next((at for at in group if meaning(parts.cells[at]) == Meaning.POINTS), group[0])
        for at in group:
            bare = at == own and not says_total(parts.cells[at])
            cells[at] = names.cells[name_at] + ("" if bare else f" {parts.cells[at]}")
    return Row(parts.line, cells)


def _sureness(label: str) -> tuple[bool, bool]:
    return meaning(label) is not None, bool(label)
