"""Finds a header: below the titles, in one row or two, and with names or rounds along it."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import takewhile

from ladder_cli.match.names import name_key
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.dates import is_date
from ladder_cli.sheets.values import is_figure, is_name, is_word, round_number
from ladder_cli.sheets.vocabulary import Meaning, meaning, says_total

_TITLE_ROWS = 50  # at most stand above a header
_LOOK_AHEAD = 20  # rows below one are enough to show whether it is a header
_NOT_OVER_PLAYERS = (Meaning.NOTE, Meaning.DEALER, Meaning.WINNER)  # though they may hold names


def find_header(rows: Sequence[Row], headings: Set[str] = frozenset()) -> int | None:
    """Return where the header is, if there is one. `headings` are some that it is known to have."""
    top = rows[:_TITLE_ROWS]
    # One letter may as well be a column's, and a number a cell's.
    wanted = {name_key(heading) for heading in headings if len(heading) > 1 and is_word(heading)}
    matches = [len(wanted.intersection(map(name_key, row.cells))) for row in top]
    found = _last_labels_above_numbers(rows)
    matches_of_found = 0 if found is None else matches[found]
    if max(matches) > matches_of_found:
        return matches.index(max(matches))
    if found is None:
        return _labels_over_one_column(top)
    return found


def _last_labels_above_numbers(rows: Sequence[Row]) -> int | None:
    """Return a row that is plainly a header, or else the last row of words above the numbers."""
    found: int | None = None
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        below = rows[at + 1 : at + _LOOK_AHEAD]
        headed = [] if found is None else _words_over_figures(rows[found], [row])
        has_scores = len(headed) > 1
        # Under a header, `Friday, 1, 2` is a round.
        is_round = has_scores and set(_rounds_along(row)) <= set(headed) and _corner(row)
        if counts_across(row, below) and not is_round:
            return at
        if has_scores:
            break
        if _is_plainly_header(row):
            return at
        labels = {row.cells[column] for column in _words_over_figures(row, below)}
        if len(labels) > 1:
            found = at
    return found


def _labels_over_one_column(rows: Sequence[Row]) -> int | None:
    """Return the row of words that has the longest run of numbers below it, as in `Name,Score`."""

    def run_below(at: int) -> int:
        has_figures = (_words_over_figures(rows[at], [row]) for row in rows[at + 1 :])
        return len(list(takewhile(bool, has_figures)))

    of_words = [at for at, row in enumerate(rows) if _has_only_words(row)]
    best = max(of_words, key=run_below, default=None)
    if best is None or not run_below(best):
        return None
    return best


def _has_only_words(row: Row) -> bool:
    return sum(map(is_word, row.cells)) > 1 and not any(map(is_figure, row.cells))


def next_header(rows: Sequence[Row], start: int, header: Row) -> int:
    """Return where the next table begins, such as a second game or a summary; or else the end."""
    below = rows[start + 1 : start + _LOOK_AHEAD]
    figures = {at for row in below[:2] for at, cell in enumerate(row.cells) if is_figure(cell)}
    is_across = counts_across(header, below)
    headings = {cell.casefold() for cell in header.cells if cell}
    for at in range(start + 2, len(rows) - 1):
        row = rows[at]
        has_same_corner = is_across and _corner(row) in ("", _corner(header))
        if has_same_corner and counts_across(row, rows[at + 1 : at + 3]):
            return at
        has_figures = any(is_figure(row.cell(column)) for column in figures)
        if has_figures or repeats_header(row, header):
            continue
        headed = _words_over_figures(row, [rows[at + 1]])
        labels = {row.cells[column].casefold() for column in headed}
        is_dealers = is_across and len(labels) < len(headed)
        could_be_header = len(labels) > 1 and not is_dealers and not figures.isdisjoint(headed)
        # With neither a break above it nor a known heading, it is a round with two slips in it.
        if could_be_header and (_follows_a_break(row, rows[at - 1]) or labels & headings):
            return at
        if headed and _is_plainly_header(row):
            return at
    return len(rows)


def _follows_a_break(row: Row, above: Row) -> bool:
    """Return whether an empty line or a title stands above a row."""
    return row.line > above.line + 1 or above.count_filled() == 1


def repeats_header(row: Row, header: Row) -> bool:
    """Return whether a row has several cells, and each is the heading of its column."""
    filled = ((at, cell) for at, cell in enumerate(row.cells) if cell)
    is_same = all(cell.casefold() == header.cell(at).casefold() for at, cell in filled)
    return is_same and row.count_filled() > 1


def _is_plainly_header(row: Row) -> bool:
    known = {meaning(cell) for cell in row.cells} - {None}
    if Meaning.PLAYER in known and len(known) > 1:
        return True
    return Meaning.ROUND in known and row.count_filled() > 2


def _words_over_figures(labels: Row, below: Sequence[Row]) -> list[int]:
    """Return the columns in which a row has a word, with a figure somewhere below it."""
    return [
        at
        for at, cell in enumerate(labels.cells)
        if cell and is_word(cell) and any(is_figure(row.cell(at)) for row in below)
    ]


def _rounds_along(row: Row) -> list[int]:
    """Return the columns in which a row counts 1, 2, 3, or gives dates."""
    numbers = {}
    for at, cell in enumerate(row.cells):
        number = round_number(cell)
        if number is not None:
            numbers[at] = number
    if not numbers:
        dates = [at for at, cell in enumerate(row.cells) if is_date(cell)]
        return dates if len(dates) > 1 else []
    rounds: list[int] = []
    for at, number in numbers.items():
        follows_on = number == 1 or (rounds and number == numbers[rounds[-1]] + 1)
        if not follows_on:
            break
        rounds.append(at)
    is_one_round = len(numbers) == 1 and rounds and is_word(row.cells[rounds[0]])  # as in `R1`
    first_two = [numbers[at] for at in rounds[:2]]
    return rounds if is_one_round or first_two == [1, 2] else []


def _corner(row: Row) -> str:
    """Return the text before a row's rounds, unless it is a heading that we know."""
    before = row.cells[: min(_rounds_along(row), default=0)]
    return "" if any(map(meaning, before)) else "".join(before)


def counts_across(row: Row, below: Sequence[Row]) -> bool:
    """Return whether the rounds run along this row, with a player on each row below it."""
    rounds = _rounds_along(row)
    nearby = below[:_LOOK_AHEAD]
    scored = [each for each in nearby if any(is_figure(each.cell(at)) for at in rounds)]
    if len(scored) < 2:
        return False
    for at in range(rounds[0]):
        first = scored[0].cell(at)
        second = scored[1].cell(at)
        are_two_names = is_name(first) and is_name(second) and first != second
        if are_two_names and meaning(row.cell(at)) not in _NOT_OVER_PLAYERS:
            return True
    return False


def two_row_header(names: Row, parts: Row) -> Row | None:
    """Return a row of names and a row of what each has as one header, if that is what they are.

    >>> two_row_header(Row(1, ["Ann", "", "Bo"]), Row(2, ["Score", "Total"] * 2)).cells
    ['Ann', 'Ann Total', 'Bo', 'Bo Total']
    """
    times = Counter(cell for cell in parts.cells if cell)
    repeated = {part for part in times if times[part] > 1}
    if any(map(is_figure, times)) or Meaning.ROUND in map(meaning, repeated):
        return None
    groups = _columns_under_names(names, parts, repeated)
    patterns = {tuple(parts.cells[at] for at in group) for group in groups.values()}
    if len(groups) < 2 or len(patterns) > 1:
        return None
    width = max(len(names.cells), len(parts.cells))
    cells = [max(names.cell(at), parts.cell(at), key=_worth_as_heading) for at in range(width)]
    for name_at, group in groups.items():
        name = names.cells[name_at]
        said_points = [at for at in group if meaning(parts.cells[at]) == Meaning.POINTS]
        points_at = (said_points or group)[0]
        for at in group:
            if at == points_at and not says_total(parts.cells[at]):
                cells[at] = name
            else:
                cells[at] = f"{name} {parts.cells[at]}"
    return Row(parts.line, cells)


def _columns_under_names(names: Row, parts: Row, repeated: Set[str]) -> dict[int, list[int]]:
    """Return the columns of repeated parts under each name, by the column of the name."""
    groups: dict[int, list[int]] = {}
    name_at = None
    for at, part in enumerate(parts.cells):
        if part not in repeated:
            continue
        if names.cell(at) not in ("", names.cell(name_at)):
            name_at = at
            groups[at] = []
        if name_at is not None:
            groups[name_at].append(at)
    return groups


def _worth_as_heading(label: str) -> tuple[bool, bool]:
    return meaning(label) is not None, bool(label)
