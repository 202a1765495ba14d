"""The tables on a sheet, one below another or side by side, and what their columns hold.

A header stands below any titles, in one row or two, with names or rounds along it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import filterfalse, groupby, islice, pairwise, takewhile, zip_longest
from typing import NamedTuple, Self

from ladder_cli.errors import InputError, LadderError, nearest, quote
from ladder_cli.match.log import Code, Doubt, Preview
from ladder_cli.match.names import name_key
from ladder_cli.sheets import values
from ladder_cli.sheets.cells import Row, Sheet, letters
from ladder_cli.sheets.dates import is_date, is_serial_date
from ladder_cli.sheets.headings import Meaning, meaning, result_fields, says_points, says_total
from ladder_cli.sheets.options import Role, ToldColumn, as_typed
from ladder_cli.sheets.values import is_figure, is_name, is_word, round_number
from ladder_cli.words import some_of

SAMPLE = 300  # rows are enough to tell one kind of column from another
MOST = 0.6  # people slip, and a row of sums may not have been told from the rounds yet
NEARLY_ALL = 0.75
NO_HEADER = Row(0, [])
_TITLE_ROWS = 50  # at most stand above a header
_LOOK_AHEAD = 20  # rows below one are enough to show whether it is a header
_NOT_OVER_PLAYERS = (Meaning.NOTE, Meaning.DEALER, Meaning.WINNER)  # though they may hold names
_SOME = 0.3  # of a column's cells being figures makes it a column of them
_LONGEST_NAME = 2  # words; a cell with more is prose
_LONGEST_CHANCE_RUN = 3  # of numbers that go up by one; a longer run is a count
_MOST_NAMED = 3  # neighbouring columns of one role; more are given as a range
_LONGEST_HEADING = 200
_SHORTEST_LONG_TABLE = 4  # rows, for two rounds of two players


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    cells: Sequence[str]

    @property
    def meaning(self) -> str | None:
        return meaning(self.heading)

    @cached_property
    def filled(self) -> list[str]:
        """The first cells that hold anything."""
        return list(islice(filterfalse(values.is_blank, filter(None, self.cells)), SAMPLE))

    @cached_property
    def counts(self) -> list[int]:
        """Its numbers, if it were to number the rounds or the games."""
        numbers = map(values.round_number, self.cells[:SAMPLE])
        return [number for number in numbers if number is not None]

    def holds_mostly(self, test: Callable[[str], object]) -> bool:
        return mostly(map(test, self.filled))

    @cached_property
    def holds_figures(self) -> bool:
        # Even a few will do: a slip among points must be an error, and not unseat a player.
        return share(map(values.is_figure, self.filled)) > _SOME

    @cached_property
    def holds_fractions(self) -> bool:
        fractions = sum(map(values.is_fraction, self.filled))
        return fractions > 1 and fractions > MOST * len(self.filled)

    @property
    def holds_dates(self) -> bool:
        if self.meaning != Meaning.DATE:
            return self.holds_mostly(is_date)
        return not self.holds_figures or any(map(is_serial_date, self.filled))

    @cached_property
    def holds_names(self) -> bool:
        return mostly(map(values.is_name, self.cells[:SAMPLE]))

    @property
    def holds_several_names(self) -> bool:
        return self.holds_names and len(set(self.filled)) > 1

    @property
    def could_be_points(self) -> bool:
        return self.holds_figures and not self.holds_fractions

    @property
    def holds_round_numbers(self) -> bool:
        labels = (cell for cell in self.filled if cell.casefold() != values.ADJUSTMENT)
        return share(values.round_number(cell) is not None for cell in labels) >= 0.5

    @cached_property
    def counts_up(self) -> bool:
        """Whether it goes 1, 2, 3, perhaps starting again, or with the newest first."""
        counts = self.counts
        is_sparse = len(counts) < len(self.cells[:SAMPLE]) / 3
        if not self.holds_round_numbers or is_sparse or not counts:
            return False
        if counts[0] == 2 and values.round_number(self.cells[0]) is None:
            counts = [1, *counts]  # the first was left off
        return _counts_up(counts) or _counts_up(counts[::-1])

    @cached_property
    def counts_in_groups(self) -> bool:
        """Whether it goes 1, 1, 2, 2, in any order, so that several rows share each number."""
        times = Counter(self.counts)
        if not self.holds_round_numbers or not times:
            return False
        has_gaps = len(times) != max(times) - min(times) + 1
        if has_gaps or min(times) not in (0, 1):
            return False
        is_once_a_group = len(self.counts) <= len(self.cells[:SAMPLE]) / 2
        return is_once_a_group or mostly(rows > 1 for rows in times.values())


_Block = list[Column]  # neighbours, with no empty column between them


@dataclass(frozen=True)
class Table:
    """A header and the rows below it. Cells that are not its own are left empty."""

    sheet: Sheet
    header: Row
    rows: Sequence[Row]
    around: Sequence[str] = ()  # what stands above it or beside it, as a person would name it

    def columns_of(self, rows: Sequence[Row]) -> list[Column]:
        """Return the columns that have a heading or any text, as these rows fill them."""
        lines = [self.header.cells] + [row.cells for row in rows]
        columns = enumerate(zip_longest(*lines, fillvalue=""))
        return [Column(at, cells[0], cells[1:]) for at, cells in columns if any(cells)]

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.header, *self.rows))

    @cached_property
    def _heading_keys(self) -> list[str]:
        return list(map(name_key, self.header.cells))

    def headed(self, heading: str) -> list[int]:
        """Return the columns that have this heading."""
        wanted = name_key(heading)
        return [at for at, key in enumerate(self._heading_keys) if key and key == wanted]

    def column_name(self, at: int) -> str:
        """Return what a message calls a column: by its heading, or else by its letter."""
        heading = self.header.cell(at)
        if len(self.headed(heading)) == 1:
            return f"the column {quote(heading)}"
        return f"column {letters(at)}"

    def column_option(self, at: int) -> str:
        """Return what picks out a column in an option: its heading, or else its letter."""
        heading = self.header.cell(at)
        if len(self.headed(heading)) == 1 and heading.isprintable():
            return heading
        if self.headed(letters(at)):  # the letter alone would pick the column with that heading
            return f"column {letters(at)}"
        return letters(at)

    def told_as(self, role: Role, at: int) -> str:
        """Return the option that gives a column a role."""
        return as_typed([(role, self.column_option(at))])

    def columns_called(self, name: str) -> list[int]:
        """Return the columns with this heading; or else `C`, `column C`, `F-Q` or `Score *`."""
        if headed := self.headed(name):
            return headed
        every = [letters(at) for at in range(self.width)]
        first, dash, last = name.upper().removeprefix("COLUMN ").replace(":", "-").partition("-")
        last = last.strip() if dash else first
        if first.strip() in every and last.isascii() and last.isalpha() and len(last) < 4:
            rest = range(every.index(first.strip()), self.width)
            return [at for at in rest if (len(every[at]), every[at]) <= (len(last), last)]
        return [at for at, cell in enumerate(self.header.cells) if cell and _fits(cell, name)]

    def no_such_column(self, name: str) -> str:
        """Return the message for a column that it lacks, with the nearest or the choices."""
        problem = f"no column is called {quote(name)}."
        headings = [cell for cell in self.header.cells if cell]
        if guess := nearest(name, headings, cutoff=0.6):
            return f"{problem} Did you mean {quote(guess)}?"
        choices = f"A to {letters(self.width - 1)}"
        if headings:
            choices = f"{some_of(map(quote, headings))}; or {choices}"
        return f"{problem} Choose from {choices}."

    def as_told(self, roles: Mapping[int, Role]) -> list[ToldColumn]:
        """Return columns' roles as options would give them, with many as a range or a pattern."""
        told = []
        roles = dict(roles)
        for role in dict.fromkeys(roles.values()):
            columns = sorted(at for at in roles if roles[at] is role)
            is_run = columns[-1] - columns[0] < len(columns)
            pattern = re.sub(r"\d+", "*", self.header.cell(columns[0]))
            are_scattered = len(columns) > _MOST_NAMED and not is_run
            if are_scattered and self.columns_called(pattern) == columns:
                told.append((role, pattern))
                roles = {at: its for at, its in roles.items() if its is not role}
        numbered = enumerate(sorted(roles))
        for (role, _), run in groupby(numbered, lambda each: (roles[each[1]], each[1] - each[0])):
            columns = [at for _, at in run]
            span = f"{letters(columns[0])}-{letters(columns[-1])}"
            if len(columns) > _MOST_NAMED and not self.headed(span):
                told.append((role, span))
            else:
                told += [(role, self.column_option(at)) for at in columns]
        return told

    def only(self, kept: Set[int]) -> "Table":
        """Return the same table with every other column emptied."""

        def blanked(row: Row) -> Row:
            return Row(row.line, [cell if at in kept else "" for at, cell in enumerate(row.cells)])

        rows = [row for row in map(blanked, self.rows) if any(row.cells)]
        return replace(self, header=blanked(self.header), rows=rows)


class Part(NamedTuple):
    """Where a round or a player is on a table: in some lines, or in a column."""

    lines: tuple[int, ...] = ()
    column: int | None = None

    def name(self, table: Table) -> str:
        if self.column is not None:
            return table.column_name(self.column)
        first = table.sheet.line_name(self.lines[0])
        return first if len(self.lines) == 1 else f"{first} and {len(self.lines) - 1} more"

    def skip_option(self, table: Table) -> str:
        if self.column is None:
            return as_typed(lines=self.lines)
        return table.told_as(Role.SKIP, self.column)

    def question(self, table: Table, what: str, to_count_it: str) -> Doubt:
        """Return the question whether it is `what`. If it was left out, give `to_count_it`."""
        done = "not counted" if to_count_it else "counted"
        advice = f"If not, add {self.skip_option(table)}."
        if to_count_it:
            advice = f"If it is, add {to_count_it}. {advice}"
        return unsure(f"Is {self.name(table)} {what}? It was {done}.", advice)


def unsure(message: str, advice: str = "") -> Doubt:
    return Doubt(Code.UNSURE_READING, message, advice=advice)


class Refusal(InputError):
    """A table cannot be read as it is laid out. Other options may read it."""

    table: Table | None = None
    preview: Preview | None = None
    # What could be left out to get past it, and in which case that would be right.
    lines: Sequence[int] = ()
    columns: Sequence[int] = ()
    when = ""
    needs_mending = False  # whether only a change to the sheet can be right

    @classmethod
    def of(cls, error: LadderError) -> Self:
        if isinstance(error, cls):
            return error
        refusal = cls(error.message, error.places)
        refusal.status = error.status
        return refusal

    def skipping(self, parts: Sequence[Part], when: str = "To leave it out") -> Self:
        self.when = when
        self.lines = [line for part in parts for line in part.lines]
        self.columns = [part.column for part in parts if part.column is not None]
        return self


class NoScores(Refusal):
    """A table of something else, which a workbook or a sheet may hold beside its scores."""


def stacked_tables(sheet: Sheet, headings: Sequence[str]) -> Iterator[Table]:
    """Yield the tables from top to bottom. A row with the most of these `headings` is a header."""
    rows = sheet.rows
    found = _find_header(rows, headings)
    if found is None:
        yield Table(sheet, NO_HEADER, rows)
        return
    header, top, start = _whole_header(rows, found)
    around = [row_name(sheet, title) for title in rows[:top]]
    while True:
        end = _next_header(rows, start, header)
        yield Table(sheet, header, rows[start + 1 : end], around)
        if end == len(rows):
            return
        start = end
        header = rows[end]
        around = []


def side_by_side(table: Table) -> list[Table]:
    """Return a table for each game that stands across this one, without any summary beside them.

    An empty column may part two games, or a game from a summary; or it may only be spacing.
    """
    blocks = _blocks(table)
    if len(blocks) < 2 or table.header is NO_HEADER:
        return [table]
    main = max(blocks, key=_likeness_to_scores)
    # Each has a column of rounds, and room for two players.
    games = [b for b in blocks if len(b) > 2 and any(c.meaning == Meaning.ROUND for c in b)]
    if main not in games:
        games = [main]
    others = [block for block in blocks if block not in games]
    summaries = []
    for block in others:
        kept = [column for game in games for column in game]
        if _can_stand_alone(kept) and _is_summary(block, kept):
            summaries.append(block)
        else:
            games[0] = games[0] + block
    if len(games) == 1 and not summaries:
        return [table]
    first, *later = (table.only({column.at for column in game}) for game in games)
    first = replace(first, around=[*table.around, *map(_summary_name, summaries)])
    return [first] + [replace(each, around=()) for each in later]


def repeats_header(row: Row, header: Row) -> bool:
    """Return whether a row has several cells, and each is the heading of its column."""
    filled = ((at, cell) for at, cell in enumerate(row.cells) if cell)
    is_same = all(cell.casefold() == header.cell(at).casefold() for at, cell in filled)
    return is_same and row.count_filled() > 1


def counts_across(row: Row, below: Sequence[Row]) -> bool:
    """Return whether the rounds run along this row, with a player on each row below it."""
    rounds = _rounds_along(row)
    nearby = below[:_LOOK_AHEAD]
    scored = [each for each in nearby if any(is_figure(each.cell(at)) for at in rounds)]
    if len(scored) < 2:
        return False
    for at in range(rounds[0]):
        first, second = (each.cell(at) for each in scored[:2])
        are_two_names = is_name(first) and is_name(second) and first != second
        if are_two_names and meaning(row.cell(at)) not in _NOT_OVER_PLAYERS:
            return True
    return False


def share(answers: Iterable[object]) -> float:
    """Return the share of the answers that are true, from 0 to 1."""
    truths = list(map(bool, answers))
    return sum(truths) / len(truths) if truths else 0


def mostly(answers: Iterable[object]) -> bool:
    """Return whether clearly more than half of the answers are true."""
    return share(answers) > MOST


def goes_up_by_one(numbers: Sequence[int]) -> bool:
    """Return whether each number is one more than the last, for too long to be chance."""
    is_long = len(numbers) > _LONGEST_CHANCE_RUN
    return is_long and all(after == before + 1 for before, after in pairwise(numbers))


def is_prose(cell: str) -> bool:
    return len(cell.split()) > _LONGEST_NAME


def row_name(sheet: Sheet, row: Row) -> str:
    """Return a row's number and its first words."""
    return f"{sheet.line_name(row.line)} ({quote(row.first_text())})"


def _find_header(rows: Sequence[Row], headings: Sequence[str]) -> int | None:
    """Return where the header is, if there is one. `headings` are some that it is known to have."""
    top = rows[:_TITLE_ROWS]
    # One letter may as well be a column's, and a number a cell's.
    wanted = [heading for heading in headings if len(heading) > 1 and is_word(heading)]
    wanted = [heading for heading in wanted if any(map(str.isalpha, heading))]
    matches = [sum(any(_fits(c, each) for c in row.cells) for each in wanted) for row in top]
    found = _last_labels_above_numbers(rows)
    if max(matches) > (0 if found is None else matches[found]):
        return matches.index(max(matches))
    return _labels_over_one_column(top) if found is None else found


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
    runs = {}
    for at, row in enumerate(rows):
        if sum(map(is_word, row.cells)) > 1 and not any(map(is_figure, row.cells)):
            has_figures = (_words_over_figures(row, [below]) for below in rows[at + 1 :])
            if length := len(list(takewhile(bool, has_figures))):
                runs[at] = length
    return max(runs, key=runs.__getitem__, default=None)


def _next_header(rows: Sequence[Row], start: int, header: Row) -> int:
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
        follows_a_break = row.line > rows[at - 1].line + 1 or rows[at - 1].count_filled() == 1
        if could_be_header and (follows_a_break or labels & headings):
            return at
        if headed and _is_plainly_header(row):
            return at
    return len(rows)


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
    numbers = {at: n for at, n in enumerate(map(round_number, row.cells)) if n is not None}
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


def _two_row_header(names: Row, parts: Row) -> Row | None:
    """Return a row of names and a row of what each has as one header, if that is what they are.

    >>> _two_row_header(Row(1, ["Ann", "", "Bo"]), Row(2, ["Score", "Total"] * 2)).cells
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
    both = zip_longest(names.cells, parts.cells, fillvalue="")
    cells = [max(pair, key=lambda cell: (bool(meaning(cell)), bool(cell))) for pair in both]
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


def _counts_up(counts: list[int]) -> bool:
    """Return whether numbers are a long count, or mostly count from 0 or 1 and may start again.

    >>> _counts_up([1, 2, 1, 2]), _counts_up([7, 8, 9, 10]), _counts_up([7, 8, 9])
    (True, True, False)
    """
    if goes_up_by_one(counts):
        return True
    could_be_wins = 0 in counts[1:] or counts in ([0], [0, 1])
    if counts[0] not in (0, 1) or could_be_wins:
        return False
    follow_on = (n == above + 1 or (n == 1 and above > 1) for above, n in pairwise(counts))
    return len(counts) == 1 or mostly(follow_on)


def _fits(heading: str, pattern: str) -> bool:
    """Return whether a heading is the one meant, where `*` stands for any text and `?` a letter."""
    return fnmatchcase(name_key(heading[:_LONGEST_HEADING]), name_key(pattern).replace("[", "[[]"))


def _whole_header(rows: Sequence[Row], at: int) -> tuple[Row, int, int]:
    """Return a header with its other row, if it has one, and where it begins and ends."""
    for top in (at, at - 1):
        if 0 <= top < len(rows) - 1 and (joined := _two_row_header(rows[top], rows[top + 1])):
            return joined, top, top + 1
    return rows[at], at, at


def _blocks(table: Table) -> list[_Block]:
    sample = [row for row in table.rows[:SAMPLE] if not repeats_header(row, table.header)]
    blocks: list[_Block] = []
    for column in table.columns_of(sample):
        if not blocks or column.at > blocks[-1][-1].at + 1:
            blocks.append([])
        blocks[-1].append(column)
    return blocks


def _summary_name(block: _Block) -> str:
    where = f"column {letters(block[0].at)}"
    if len(block) > 1:
        where += f" to column {letters(block[-1].at)}"
    return f"what stands aside in {where}"


def _likeness_to_scores(block: _Block) -> tuple[bool, int]:
    """Return whether a block's rows are numbered or dated, and how many figures it has."""
    headed = (column for column in block if column.heading)
    is_ordered = any(c.meaning in (Meaning.ROUND, Meaning.DATE) or c.counts_up for c in headed)
    figures = sum(is_figure(cell) for column in block for cell in column.cells)
    return is_ordered, figures


def _can_stand_alone(columns: list[Column]) -> bool:
    """Return whether these columns could hold a game's scores with no others."""
    table_cards = [name for name, field in result_fields().items() if field.enders_only]
    not_scores = (Meaning.ROUND, Meaning.GAME, *table_cards)
    scores = [c for c in columns if c.holds_figures and c.meaning not in not_scores]
    if len(scores) != 1:
        return len(scores) > 1
    has_players = any(c.holds_names and len(c.filled) >= _SHORTEST_LONG_TABLE for c in columns)
    return has_players or scores[0].meaning in (Meaning.POINTS, Meaning.TOTAL)


def _is_summary(block: _Block, main: list[Column]) -> bool:
    """Return whether a block has no headings, the table's own again, or labels of its own."""
    if not any(column.heading for column in block):
        return True
    if all(any(c.meaning == Meaning.PLAYER for c in columns) for columns in (block, main)):
        return not any(map(says_points, (column.heading for column in block)))
    figures = [column for column in block if column.holds_figures]
    first = block[0]
    has_labels = figures and first not in figures and first.filled
    if has_labels and first.meaning in (None, Meaning.PLAYER, Meaning.TOTAL):
        return True
    taken = {""} | {column.heading.casefold() for column in main}
    return any(column.heading.casefold() in taken for column in figures)
