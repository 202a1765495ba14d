"""A table as a grid of rounds by names, in which each entry knows the cell that it came from.

Each shape has its own way to a grid. What follows judges only the grid: it drops names, and passes
a verdict on each round.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, groupby
from typing import NamedTuple

from ladder_cli.engine.rules import MAX_ROUNDS
from ladder_cli.errors import InputError
from ladder_cli.match.log import Doubt, Scores
from ladder_cli.match.names import MAX_PLAYERS, name_key
from ladder_cli.sheets import values
from ladder_cli.sheets.cells import NoValue, Row
from ladder_cli.sheets.dates import day_of, is_date
from ladder_cli.sheets.headings import (
    Meaning,
    meaning,
    says_game_number,
    says_statistic,
    says_summary,
    says_total,
)
from ladder_cli.sheets.options import Role
from ladder_cli.sheets.shapes import Layout, Shape, is_comment, unique_name
from ladder_cli.sheets.tables import Part, is_prose, repeats_header

_MOST_WRITTEN = 2 * MAX_ROUNDS + 10  # in a game, with totals between its rounds
_MARK_ON_NAME = re.compile(r"^[*★☆🏆👑]+\s*|\s*[*★☆🏆👑]+$")
_MISTYPED_NUMBER = re.compile(r"(?i)[-+]?(\d+[a-z?]\d*|[a-z?]\d+)")  # such as 4o

Cell = tuple[Row, int | None]  # its row and its column; a sheet of cards may have none for points


class TakenFor(Enum):
    ROUND = auto()
    ADJUSTMENT = auto()
    TOTALS = auto()
    OTHER = auto()


class Verdict(NamedTuple):
    taken_for: TakenFor
    is_sure: bool = True
    reason: str = ""


SURE_ROUND = Verdict(TakenFor.ROUND)


@dataclass(slots=True, eq=False)
class Round:
    """What is written where a round would be. It may turn out to be a sum of other rounds."""

    label: str
    number: int | None
    rows: list[Row]
    column: int | None = None  # if it runs down the table
    cells: dict[str, Cell] = field(default_factory=dict)  # by name
    numbers: dict[str, int] = field(default_factory=dict)  # those of its cells that are whole
    totals: dict[str, Cell] = field(default_factory=dict)  # each player's so far, beside it
    dates: Sequence[str] = ()
    notes: Sequence[str] = ()
    is_repeat: bool = False  # whether an earlier round of its game has its number
    is_plain: bool = False  # whether its number, its date or the caller says that it is a round
    verdict: Verdict = SURE_ROUND

    @property
    def part(self) -> Part:
        if self.column is not None:
            return Part(column=self.column)
        return Part(tuple(row.line for row in self.rows))

    @property
    def counts(self) -> bool:
        return self.verdict.taken_for is TakenFor.ROUND

    @property
    def is_adjustment(self) -> bool:
        return self.verdict.taken_for is TakenFor.ADJUSTMENT

    @property
    def gives_points(self) -> bool:
        return self.counts or self.is_adjustment

    def add(self, name: str, row: Row, at: int | None) -> None:
        self.cells[name] = row, at
        if (number := values.number_in(row.cell(at))) is not None:
            self.numbers[name] = number

    def texts(self) -> dict[str, str]:
        """Return the text of each of its cells that is not blank, by name."""
        texts = {name: row.cell(at) for name, (row, at) in self.cells.items()}
        return {name: text for name, text in texts.items() if not values.is_blank(text)}


class Grid:
    def __init__(self, layout: Layout, most_rows: int | None = None) -> None:
        """Gather a layout's cells, from the table's first `most_rows`."""
        self.layout = layout
        self.table = layout.table
        self.left_out = {Part(column=at): "" for at in layout.unused}  # each with its reason
        self.doubts: list[Doubt] = []  # the questions about its names
        self.totals_beside: Mapping[str, str] = {}  # the player whose total each of these names is
        self._spellings: dict[str, str] = {}  # of each name as it is typed
        self._first_spellings: dict[str, str] = {}
        self.games: list[list[Round]] = []
        for rows in self._rows_by_game(self.table.rows[:most_rows]):
            self.games += [_in_order(game) for game in self._gather(rows) if game]
        in_rounds = (name for round in self.every_round() for name in round.cells)
        self.names = list(layout.names.values() or dict.fromkeys(in_rounds))
        self.is_numbered = any(round.number is not None for round in self.every_round())
        for round in self.every_round():
            round.is_plain = round.is_adjustment or self._is_plainly_a_round(round)

    def every_round(self) -> Iterator[Round]:
        return chain.from_iterable(self.games)

    def rows(self) -> Iterator[Row]:
        return (row for round in self.every_round() for row in round.rows)

    def numbers(self) -> list[list[Scores]]:
        """Return each game's numbers, without what is taken for no round."""
        return [[round.numbers for round in game if round.counts] for game in self.games]

    def place_of(self, name: str) -> Part:
        """Return where a name has its numbers."""
        for at, heading in self.layout.names.items():
            if heading == name:
                return Part(column=at)
        lines = {round.cells[name][0].line for round in self.every_round() if name in round.cells}
        return Part(tuple(sorted(lines)))

    def drop(self, names: Mapping[str, str], totals_beside: Mapping[str, str]) -> None:
        """Leave out names, each for its reason, and take others for a player's totals so far."""
        self.left_out |= {self.place_of(name): reason for name, reason in names.items()}
        self.totals_beside = totals_beside
        gone = {*names, *totals_beside}
        if not gone:
            return
        self.names = [name for name in self.names if name not in gone]
        for round in self.every_round():
            for name, player in totals_beside.items():
                round.totals[player] = round.cells.get(name, (round.rows[0], None))
            for name in gone.intersection(round.cells):
                del round.cells[name]
                round.numbers.pop(name, None)
        if not self.layout.columns(Role.CARDS):
            games = ([round for round in game if round.texts()] for game in self.games)
            self.games = [game for game in games if game]

    def _is_plainly_a_round(self, round: Round) -> bool:
        told = self.layout.told_rounds
        if round.column in told or len(told) > 1:
            return round.column in told
        if round.number is not None:
            return not round.is_repeat
        if round.label or self.is_numbered or self.layout.shape is Shape.LONG:
            return is_date(round.label)
        return is_date(round.rows[0].cell(self.layout.column(Role.DATE)))

    def _rows_by_game(self, rows: Sequence[Row]) -> Iterable[list[Row]]:
        """Return the rows that may hold scores, grouped by the cells and titles that mark games."""
        layout = self.layout
        points = layout.columns(Role.POINTS)
        marking = layout.columns(Role.GAME) + layout.columns(Role.GAME_NAME)
        is_unnumbered = layout.column(Role.ROUND) is None
        # Rounds that can be put in order may return to a game that has begun.
        may_return = layout.shape is Shape.LONG or not is_unnumbered
        games: dict[tuple[object, ...], list[Row]] = {}
        marks = [_first_mark(rows, at) for at in marking]
        starts = 0
        for index, (above, row) in enumerate(zip((None, *rows), rows, strict=False)):
            has_figures = any(values.is_figure(row.cell(at)) for at in points)
            if not has_figures and is_unnumbered and self._begins_game(row, above):
                starts += 1
            if above and has_figures and self._opens_with_adjustment(rows, index):
                starts += 1
            if not has_figures and repeats_header(row, self.table.header):
                self.left_out[Part((row.line,))] = "the header again"
            elif self._sums_up_a_round(row) if has_figures else self._is_aside(row):
                self.left_out[Part((row.line,))] = ""
            else:
                own = [_mark(row.cell(at), mark) for at, mark in zip(marking, marks, strict=True)]
                if own != marks and not may_return:
                    starts += 1
                marks = own
                games.setdefault((starts, *marks), []).append(row)
        return games.values()

    def _begins_game(self, row: Row, above: Row | None) -> bool:
        """Return whether a row says `Game 2`, or repeats the header below a row of totals."""
        if row.count_filled() == 1:
            return says_game_number(row.first_text())
        is_after_totals = above is not None and Meaning.TOTAL in map(meaning, above.cells)
        return is_after_totals and repeats_header(row, self.table.header)

    def _opens_with_adjustment(self, rows: Sequence[Row], index: int) -> bool:
        """Return whether a row is a new game's handicap: below the header, and above round 1."""
        at = self.layout.column(Role.ROUND)
        if rows[index].cell(at).casefold() != values.ADJUSTMENT:
            return False
        numbers = (values.round_number(row.cell(at)) for row in rows[index : index + MAX_PLAYERS])
        is_on_top = repeats_header(rows[index - 1], self.table.header)
        return is_on_top and next(filter(None, numbers), 1) == 1

    def _sums_up_a_round(self, row: Row) -> bool:
        """Return whether a long table's row has no player, and says that it is a sum."""
        if self.layout.shape is not Shape.LONG or row.cell(self.layout.column(Role.PLAYER)):
            return False
        return any(says_total(cell) or says_statistic(cell) for cell in row.cells)

    def _is_aside(self, row: Row) -> bool:
        """Return whether a row with no numbers for points says anything that is then left out."""
        layout = self.layout
        said = _not_blank(row.cells)
        name = row.cell(layout.column(Role.PLAYER))
        if layout.shape is Shape.LONG:
            return not name or is_comment(row) or len(said) == 1
        in_place_of_points = _not_blank(map(row.cell, layout.columns(Role.POINTS)))
        if layout.shape is Shape.PLAYER_ROWS:
            is_date_or_note = meaning(name) in (Meaning.DATE, Meaning.NOTE)
            return not is_date_or_note and (bool(in_place_of_points) or _is_title(row))
        date = row.cell(layout.column(Role.DATE))
        if said == [date] and is_date(date):
            return False  # it dates the next round
        if any(map(_MISTYPED_NUMBER.fullmatch, in_place_of_points)):
            return False  # it must be refused
        if values.round_number(row.cell(layout.column(Role.ROUND))) is None:
            return bool(said)
        # A numbered row is a round to come, unless it has a note, or one word such as "misdeal".
        if in_place_of_points:
            return len(in_place_of_points) == 1
        return any(row.cell(at) for at in layout.columns(Role.NOTE))

    def _gather(self, rows: list[Row]) -> Iterable[list[Round]]:
        """Return the rounds in these rows, parted into games wherever they start again."""
        if self.layout.shape is Shape.PLAYER_ROWS:
            return self._across(rows)
        if self.layout.shape is not Shape.LONG:
            return _parted_at_restarts(self._down(rows))
        is_numbered = self.layout.column(Role.ROUND) is not None
        games = self._by_labels(rows) if is_numbered else [self._by_turns(rows)]
        for round in chain(*games):
            self._add_date_and_note(round, round.rows)
        return games

    def _down(self, rows: list[Row]) -> Iterator[Round]:
        """Yield a round for each row. A row with only a date goes with the next."""
        layout = self.layout
        points = layout.columns(Role.POINTS)
        name_columns = layout.columns(Role.PLAYER)  # if there is a name beside each score
        names = [layout.names.get(at, "") for at in points]
        dated: list[Row] = []
        for row in rows:
            if name_columns:
                names = [self._name(row.cell(at)) for at in name_columns]
            round = _labelled(self._label(row), [row])
            for name, at in zip(names, points, strict=False):
                if not values.is_blank(row.cell(at)):
                    round.add(unique_name(name, row.line) if name in round.cells else name, row, at)
            if round.cells:
                self._add_date_and_note(round, [*dated, row])
                dated = []
                yield round
            elif is_date(row.cell(layout.column(Role.DATE))):
                dated = [row] if round.number is None else []

    def _add_date_and_note(self, round: Round, dated: list[Row]) -> None:
        if (at := self.layout.column(Role.DATE)) is not None:
            round.dates = [row.cell(at) for row in dated]
        if notes := self.layout.columns(Role.NOTE):
            round.notes = [row.cell(at) for row in round.rows for at in notes]

    def _blocks(self, rows: list[Row]) -> Iterator[dict[str, Row]]:
        """Yield each game's rows by player. A game ends when its first name comes again."""
        block: dict[str, Row] = {}
        for row in rows:
            name = self._player_of(row)
            is_date_or_note = meaning(name) in (Meaning.DATE, Meaning.NOTE)
            if is_date_or_note and not any(map(values.is_figure, row.cells)):
                continue
            if name == next(iter(block), None):
                yield block
                block = {}
            block[unique_name(name, row.line) if name in block else name] = row
        yield block

    def _across(self, rows: list[Row]) -> Iterator[list[Round]]:
        """Yield the games in players' rows, with a round for each column."""
        dated = [row for row in rows if meaning(self._player_of(row)) == Meaning.DATE]
        noted = [row for row in rows if meaning(self._player_of(row)) == Meaning.NOTE]
        for block in self._blocks(rows):
            rounds = []
            for at in self.layout.columns(Role.POINTS):
                round = _labelled(self.table.header.cell(at), list(block.values()))
                round.column = at
                for name, row in block.items():
                    round.add(name, row, at)
                round.dates = [*(row.cell(at) for row in dated), *filter(is_date, [round.label])]
                round.notes = [row.cell(at) for row in noted]
                if round.texts():
                    rounds.append(round)
            yield from _parted_at_restarts(rounds)

    def _by_turns(self, rows: list[Row]) -> list[Round]:
        """Return a long table's rounds, where they have no numbers.

        A round ends when a name comes again, or the day or the label changes. But if each player's
        rows stand together, their first is in round 1, and so on.
        """
        names = [self._player_of(row) for row in rows]
        runs_of_a_name = len(list(groupby(names)))
        is_by_player = runs_of_a_name == len(set(names)) and runs_of_a_name < len(names)
        rounds: list[Round] = []
        turns: Counter[str] = Counter()
        day_above = ""
        for name, row in zip(names, rows, strict=True):
            day = day_of(row.cell(self.layout.column(Role.DATE))) or day_above
            label = self._label(row)
            if is_by_player:
                at = turns[name]
            elif rounds and day == day_above and _can_join(rounds[-1], name, label):
                at = len(rounds) - 1
            else:
                at = len(rounds)
            if at == len(rounds):
                rounds.append(Round(label, None, []))
            self._add_row(rounds[at], row)
            turns[name] += 1
            day_above = day
        return rounds

    def _by_labels(self, rows: list[Row]) -> list[list[Round]]:
        """Return a long table's games, by its rows' labels. A second round 1 may begin one."""
        games: list[list[Round]] = [[]]
        open_rounds: dict[object, Round] = {}
        for run in self._runs(rows):
            key = run.label.casefold() if run.number is None else run.number
            earlier = open_rounds.get(key) if run.label and not run.is_adjustment else None
            if earlier and earlier.cells.keys().isdisjoint(run.cells):
                for row in run.rows:
                    self._add_row(earlier, row)
                continue
            if earlier and run.number == 1 and _is_new_game(run, earlier, games[-1]):
                games.append([])
                open_rounds = {}
            games[-1].append(run)
            open_rounds[key] = run
        return games

    def _runs(self, rows: list[Row]) -> list[Round]:
        """Return neighbouring rows of one label, or with none, until a name comes again."""
        runs: list[Round] = []
        for row in rows:
            label = self._label(row)
            name = self._player_of(row)
            # Only the first row's number can have been left off, with none above to continue.
            could_join = len(runs) == 1 and _can_join(runs[0], name, "") and runs[0].numbers
            if could_join and _labelled(label, []).number == 1:
                runs[0].label = label
                runs[0].number = 1
            if not runs or not _can_join(runs[-1], name, label or runs[-1].label):
                runs.append(_labelled(label, []))
            self._add_row(runs[-1], row)
        return runs

    def _add_row(self, round: Round, row: Row) -> None:
        name = self._player_of(row)
        round.rows.append(row)
        round.add(name, row, self.layout.column(Role.POINTS))
        if (at := self.layout.column(Role.TOTAL)) is not None:
            round.totals[name] = row, at

    def _label(self, row: Row) -> str:
        """Return the round's number or name; or the word, anywhere, that says it is no round."""
        layout = self.layout
        round_column = layout.column(Role.ROUND)
        typed = row.cell(round_column)
        for at in layout.label_columns:
            cell = row.cell(at)
            if not cell or cell.casefold() in layout.headings:
                continue
            is_before = round_column is None or at < round_column
            if meaning(cell) == Meaning.TOTAL and (is_before or not typed):
                return cell
            is_first = at == layout.label_columns[0] and layout.column(Role.PLAYER) is None
            if is_first and not typed and says_summary(cell):
                return cell
        return typed

    def _player_of(self, row: Row) -> str:
        return self._name(row.cell(self.layout.column(Role.PLAYER)))

    def _name(self, typed: str) -> str:
        """Return a player's name as the table first spells it."""
        if typed not in self._spellings:
            is_export = self.layout.column(Role.GAME_NAME) is not None  # which marks no winner
            name = typed
            if not is_export and not isinstance(typed, NoValue):
                name = _MARK_ON_NAME.sub("", typed) or typed
            self._spellings[typed] = self._first_spellings.setdefault(name_key(name), name)
        return self._spellings[typed]


def _not_blank(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if not values.is_blank(cell)]


def _is_title(row: Row) -> bool:
    """Return whether a row has only its first cell, and that is no name."""
    text, *others = row.cells
    is_no_name = says_game_number(text) or not any(map(str.isalpha, text)) or is_prose(text)
    return is_no_name and not others


def _first_mark(rows: Sequence[Row], at: int) -> str:
    cells = (row.cell(at) for row in rows if row.count_filled() > 1)
    return next((cell.casefold() for cell in cells if cell and not says_summary(cell)), "")


def _mark(cell: str, above: str) -> str:
    """Return what marks a row's game. An empty cell or a remark continues the one above."""
    is_remark = above.isdecimal() and values.round_number(cell) is None
    if not cell or is_remark or says_summary(cell):
        return above
    return cell.casefold()


def _labelled(label: str, rows: list[Row]) -> Round:
    """Return a round with no cells yet, numbered by its label unless that is such as `Total 1`."""
    if label.casefold() == values.ADJUSTMENT:
        return Round(label, None, rows, verdict=Verdict(TakenFor.ADJUSTMENT))
    is_total = not label.isdecimal() and says_total(label)
    return Round(label, None if is_total else values.round_number(label), rows)


def _can_join(round: Round, name: str, label: str) -> bool:
    return label == round.label and name not in round.cells and not round.is_adjustment


def _is_new_game(run: Round, earlier: Round, game: list[Round]) -> bool:
    """Return whether a second round 1 is a new game's, and not a row or a round typed twice."""
    if len(run.rows) > 1:
        return earlier is not game[-1] or run.numbers != earlier.numbers or not run.numbers
    lines = sorted(row.line for row in earlier.rows)
    # Each player's rounds may stand together, so that a round 1 comes a row at a time.
    return len(lines) > 1 and lines[1] - lines[0] >= len(game) > 1


def _parted_at_restarts(rounds: Iterable[Round]) -> list[list[Round]]:
    """Return the games in a series of rounds, each of which counts from 1."""
    games: list[list[Round]] = [[]]
    has_begun = False
    for round in rounds:
        game = games[-1]
        if round.number == 1 and has_begun:
            is_typed_twice = game[-1].number == 1 and round.numbers == game[-1].numbers
            if not is_typed_twice:
                games.append([])
        lost_first_number = round.number == 2 and len(game) == 1 and game[0].number is None
        has_begun = has_begun or round.number == 1 or lost_first_number
        games[-1].append(round)
        if len(games[-1]) > _MOST_WRITTEN:
            raise InputError(f"it is over the limit of {MAX_ROUNDS:,} rounds a log.")
    return games


def _in_order(rounds: list[Round]) -> list[Round]:
    """Return the rounds sorted by number, and mark any whose number comes again.

    Those with no number stay where they stand, and so do all if a number comes again.
    """
    seen = set()
    for round in rounds:
        round.is_repeat = round.number is not None and round.number in seen
        seen.add(round.number)
    if any(round.is_repeat for round in rounds):
        return rounds
    numbered = [round for round in rounds if round.number is not None]
    in_order = iter(sorted(numbered, key=lambda round: round.number or 0))
    return [round if round.number is None else next(in_order) for round in rounds]
