"""A layout's cells, gathered into games and rounds. After this, no one need know its shape."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ladder_cli.engine.house_rules import MAX_ROUNDS
from ladder_cli.errors import InputError
from ladder_cli.match.names import name_key
from ladder_cli.sheets import values
from ladder_cli.sheets.cells import NoValue, Row
from ladder_cli.sheets.layout import Layout, Part, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.vocabulary import Meaning, meaning, says_statistic, says_total

Cell = tuple[Row, int | None]  # its row and its column; a sheet of cards may have none for points

_MOST_WRITTEN = 2 * MAX_ROUNDS + 10  # in a game, with totals between its rounds
_MARK_ON_NAME = re.compile(r"^[*★☆🏆👑]+\s*|\s*[*★☆🏆👑]+$")


@dataclass(slots=True)
class Written:
    """What is written where a round would be. It may turn out to be a sum of other rounds."""

    label: str
    number: int | None
    rows: list[Row]
    column: int | None = None  # if it runs down the table
    cells: dict[str, Cell] = field(default_factory=dict)  # by player
    numbers: dict[str, int] = field(default_factory=dict)  # those of its cells that are whole
    above: Sequence[Row] = ()  # a row that holds only its date
    is_repeat: bool = False  # whether an earlier round of its game has its number

    @property
    def part(self) -> Part:
        if self.column is not None:
            return Part(column=self.column)
        return Part(tuple(row.line for row in self.rows))

    def add(self, player: str, row: Row, at: int | None) -> None:
        self.cells[player] = row, at
        if (number := values.number_in(row.cell(at))) is not None:
            self.numbers[player] = number

    def texts(self) -> list[str]:
        """Return what is written in place of points."""
        texts = (row.cell(at) for row, at in self.cells.values())
        return [text for text in texts if not values.is_blank(text)]


Tally = list[list[Written]]  # the rounds of each game


def tally(layout: Layout, most_rows: int | None = None) -> Tally:
    gatherer = _Gatherer(layout)
    games = [game for rows in _by_game(layout, most_rows) for game in gatherer.games(rows)]
    return [_in_order(game) for game in games if game]


def _by_game(layout: Layout, most_rows: int | None) -> Iterable[list[Row]]:
    """Group the rows by what marks their game. An empty cell continues the one above."""
    rows = layout.rows[:most_rows]
    columns = layout.columns(Role.GAME) + layout.columns(Role.GAME_NAME)
    if not columns and not layout.game_starts:
        return [rows]
    mark = [_first_mark(rows, at) for at in columns]
    starts = sorted(layout.game_starts, reverse=True)
    # Rounds that can be put in order may return to a game that has begun.
    may_return = layout.shape is Shape.LONG or layout.column(Role.ROUND) is not None
    games: dict[tuple[object, ...], list[Row]] = {}
    changes = 0
    for row in rows:
        while starts and starts[-1] < row.line:
            starts.pop()
        now = [_mark(row.cell(at), above) for at, above in zip(columns, mark, strict=True)]
        changes += now != mark and not may_return
        mark = now
        games.setdefault((len(starts), changes, *mark), []).append(row)
    return games.values()


def _first_mark(rows: Sequence[Row], at: int) -> str:
    cells = (row.cell(at) for row in rows)
    return next((cell.casefold() for cell in cells if cell and not _is_summary(cell)), "")


def _mark(cell: str, above: str) -> str:
    is_label = above.isdecimal() and values.round_number(cell) is None
    return above if not cell or is_label or _is_summary(cell) else cell.casefold()


def _is_summary(cell: str) -> bool:
    return values.is_word(cell) and (says_total(cell) or says_statistic(cell))


def _in_order(rounds: list[Written]) -> list[Written]:
    """Put the numbered rounds in order, and leave the others where they stand."""
    seen = set()
    for each in rounds:
        each.is_repeat = each.number is not None and each.number in seen
        seen.add(each.number)
    if any(each.is_repeat for each in rounds):
        return rounds
    numbered = [each for each in rounds if each.number is not None]
    in_order = iter(sorted(numbered, key=lambda each: each.number or 0))
    return [each if each.number is None else next(in_order) for each in rounds]


class _Gatherer:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.points = layout.columns(Role.POINTS)
        self.round = layout.column(Role.ROUND)
        self.player = layout.column(Role.PLAYER)
        passed_over = (Role.POINTS, Role.PLAYER, Role.NOTE, Role.ROUND, Role.CARDS)
        self.labels = [at for at, role in layout.roles.items() if role not in passed_over]
        self.headings = {cell.casefold() for cell in layout.names.values()}
        self._players: dict[str, str] = {}  # by how each is typed
        self._first_spelling: dict[str, str] = {}

    def games(self, rows: list[Row]) -> Iterable[list[Written]]:
        if self.layout.shape is Shape.PLAYER_ROWS:
            return [game for block in self._blocks(rows) for game in self._across(block)]
        if self.layout.shape is not Shape.LONG:
            return _parted_at_restarts(self._down(rows))
        if self.round is None:
            return [self._by_turns(rows)]
        return self._by_labels(rows)

    def _label(self, row: Row) -> str:
        """Return the round's number or name; or the word, anywhere, that says it is no round."""
        typed = row.cell(self.round)
        for at in self.labels:
            cell = row.cell(at)
            if not cell or cell.casefold() in self.headings:
                continue
            is_before = self.round is None or at < self.round
            if meaning(cell) == Meaning.TOTAL and (is_before or not typed):
                return cell
            if at == self.labels[0] and not typed and _is_summary(cell) and self.player is None:
                return cell
        return typed

    def _name(self, typed: str) -> str:
        """Return a player's name as the table first spells it."""
        if typed not in self._players:
            is_export = self.layout.column(Role.GAME_NAME) is not None  # which marks no winner
            name = typed
            if not is_export and not isinstance(typed, NoValue):
                name = _MARK_ON_NAME.sub("", typed) or typed
            self._players[typed] = self._first_spelling.setdefault(name_key(name), name)
        return self._players[typed]

    def _down(self, rows: list[Row]) -> Iterator[Written]:
        """Yield a round for each row. A row with only a date goes with the next."""
        names, pairs = self.layout.names, self.layout.columns(Role.PLAYER)
        seats = [(names.get(at, ""), at) for at in self.points]
        dated: list[Row] = []
        for row in rows:
            if pairs:
                seats = list(zip(map(self._name, map(row.cell, pairs)), self.points, strict=False))
            written = _labelled(self._label(row), [row])
            for name, at in seats:
                if not values.is_blank(row.cell(at)):
                    written.add(_once(name, written.cells, row) if pairs else name, row, at)
            if written.cells:
                written.above = dated
                dated = []
                yield written
            elif values.is_date(row.cell(self.layout.column(Role.DATE))):
                dated = [row] if written.number is None else []

    def _blocks(self, rows: list[Row]) -> Iterator[dict[str, Row]]:
        """Yield each game's rows by player. A game ends when its first name comes again."""
        block: dict[str, Row] = {}
        for row in rows:
            name = self._name(row.cell(self.player))
            if meaning(name) in (Meaning.DATE, Meaning.NOTE) and not any(
                map(values.is_figure, row.cells)
            ):
                continue
            if name == next(iter(block), None):
                yield block
                block = {}
            block[_once(name, block, row)] = row
        yield block

    def _across(self, block: dict[str, Row]) -> Iterable[list[Written]]:
        rounds = []
        for at in self.points:
            written = _labelled(self.layout.table.header.cell(at), list(block.values()))
            written.column = at
            for name, row in block.items():
                written.add(name, row, at)
            if written.texts():
                rounds.append(written)
        return _parted_at_restarts(rounds)

    def _add_row(self, written: Written, row: Row) -> None:
        written.rows.append(row)
        written.add(self._name(row.cell(self.player)), row, self.layout.column(Role.POINTS))

    def _by_turns(self, rows: list[Row]) -> list[Written]:
        """With no round numbers, a round ends when a name comes again or the day changes."""
        names = [self._name(row.cell(self.player)) for row in rows]
        is_by_player = len(list(groupby(names))) == len(set(names)) < len(names)
        rounds: list[Written] = []
        turns: Counter[str] = Counter()
        day = ""
        for name, row in zip(names, rows, strict=True):
            above, day = day, values.day_of(row.cell(self.layout.column(Role.DATE))) or day
            label = self._label(row)
            at = len(rounds) - 1
            if is_by_player:
                at = turns[name]
            elif (
                not rounds or name in rounds[-1].cells or day != above or label != rounds[-1].label
            ):
                at += 1
            if at == len(rounds):
                rounds.append(Written(label, None, []))
            self._add_row(rounds[at], row)
            turns[name] += 1
        return rounds

    def _by_labels(self, rows: list[Row]) -> list[list[Written]]:
        """Gather the rows that share a round. Someone's second round 1 begins a new game."""
        games: list[list[Written]] = [[]]
        open_rounds: dict[object, Written] = {}
        for run in self._runs(rows):
            key = run.label.casefold() if run.number is None else run.number
            earlier = open_rounds.get(key) if run.label else None
            if earlier and not earlier.cells.keys() & run.cells.keys():
                for row in run.rows:
                    self._add_row(earlier, row)
                continue
            if earlier and run.number == 1 and _begins_game(run, earlier, games[-1]):
                games.append([])
                open_rounds = {}
            games[-1].append(run)
            open_rounds[key] = run
        return games

    def _runs(self, rows: list[Row]) -> Iterator[Written]:
        """Yield neighbouring rows of one label, or with none, until a name comes again."""
        run = None
        for row in rows:
            label = self._label(row)
            is_new = run is None or self._name(row.cell(self.player)) in run.cells
            if run is None or is_new or label not in ("", run.label):
                if run:
                    yield run
                run = _labelled(label, [])
            self._add_row(run, row)
        if run:
            yield run


def _labelled(label: str, rows: list[Row]) -> Written:
    if label.isdecimal() or not says_total(label):
        return Written(label, values.round_number(label), rows)
    return Written(label, None, rows)


def _once(name: str, taken: Iterable[str], row: Row) -> str:
    return unique_name(name, row.line) if name in taken else name


def unique_name(name: str, place: int) -> str:
    """Return a name that no other place on the table has, though its heading may be the same."""
    return f"{name}\0{place}"


def shown_name(name: str) -> str:
    """Return a name as the table has it."""
    return name.partition("\0")[0]


def places_of(layout: Layout, names: Sequence[str]) -> dict[str, Part]:
    """Return where each of these names has its numbers."""
    if layout.shape is Shape.PLAYER_COLUMNS or not names:
        return {name: Part(column=at) for at, name in layout.names.items()}
    lines: dict[str, set[int]] = {name: set() for name in names}
    for game in tally(layout):
        for written in game:
            for name in lines.keys() & written.cells:
                lines[name].add(written.cells[name][0].line)
    return {name: Part(tuple(sorted(own))) for name, own in lines.items()}


def _begins_game(run: Written, earlier: Written, game: list[Written]) -> bool:
    """Return whether a second round 1 is a new game's, and not a row or a round typed twice."""
    if len(run.rows) > 1:
        return earlier is not game[-1] or run.numbers != earlier.numbers or not run.numbers
    lines = sorted(row.line for row in earlier.rows)
    # Each player's rounds may stand together, so that a round 1 comes a row at a time.
    return len(lines) > 1 and lines[1] - lines[0] >= len(game) > 1


def _parted_at_restarts(rounds: Iterable[Written]) -> list[list[Written]]:
    """Return the games in a series of rounds, each of which counts from 1."""
    games: list[list[Written]] = [[]]
    has_begun = False
    for written in rounds:
        game = games[-1]
        if written.number == 1 and has_begun:
            is_typed_twice = game[-1].number == 1 and written.numbers == game[-1].numbers
            if not is_typed_twice:
                games.append([])
        lost_first_number = written.number == 2 and len(game) == 1 and game[0].number is None
        has_begun = has_begun or written.number == 1 or lost_first_number
        games[-1].append(written)
        if len(games[-1]) > _MOST_WRITTEN:
            raise InputError(f"it is over the limit of {MAX_ROUNDS:,} rounds a log.")
    return games


def rounds_in(games: Tally, layout: Layout) -> Tally:
    """Return a tally without what a layout marks as totals, or leaves out."""
    if not layout.totals and not layout.left_out:
        return games
    return [[each for each in game if layout.is_round(each.part)] for game in games]
