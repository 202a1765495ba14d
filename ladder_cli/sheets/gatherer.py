"""Gathers a table's rows into rounds, in the way that its shape calls for."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from ladder_cli.engine.rules import MAX_ROUNDS
from ladder_cli.errors import InputError
from ladder_cli.match.names import name_key
from ladder_cli.sheets import values
from ladder_cli.sheets.cells import NoValue, Row
from ladder_cli.sheets.dates import day_of, is_date
from ladder_cli.sheets.layout import Layout, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.vocabulary import Meaning, meaning, says_summary, says_total
from ladder_cli.sheets.written import Written, unique_name

_MOST_WRITTEN = 2 * MAX_ROUNDS + 10  # in a game, with totals between its rounds
_MARK_ON_NAME = re.compile(r"^[*★☆🏆👑]+\s*|\s*[*★☆🏆👑]+$")


class Gatherer:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.points_columns = layout.columns(Role.POINTS)
        self.round_column = layout.column(Role.ROUND)
        self.player_column = layout.column(Role.PLAYER)
        passed_over = (Role.POINTS, Role.PLAYER, Role.NOTE, Role.ROUND, Role.CARDS)
        self.label_columns = [at for at, role in layout.roles.items() if role not in passed_over]
        self.headings = {cell.casefold() for cell in layout.names.values()}
        self._players: dict[str, str] = {}  # by how each is typed
        self._first_spelling: dict[str, str] = {}

    def games(self, rows: list[Row]) -> Iterable[list[Written]]:
        """Return the rounds in these rows, parted into games wherever they start again."""
        if self.layout.shape is Shape.PLAYER_ROWS:
            return [game for block in self._blocks(rows) for game in self._across(block)]
        if self.layout.shape is not Shape.LONG:
            return _parted_at_restarts(self._down(rows))
        if self.round_column is None:
            return [self._by_turns(rows)]
        return self._by_labels(rows)

    def _label(self, row: Row) -> str:
        """Return the round's number or name; or the word, anywhere, that says it is no round."""
        typed = row.cell(self.round_column)
        for at in self.label_columns:
            cell = row.cell(at)
            if not cell or cell.casefold() in self.headings:
                continue
            is_before = self.round_column is None or at < self.round_column
            if meaning(cell) == Meaning.TOTAL and (is_before or not typed):
                return cell
            could_be_label = (
                at == self.label_columns[0] and not typed and self.player_column is None
            )
            if could_be_label and says_summary(cell):
                return cell
        return typed

    def _player_of(self, row: Row) -> str:
        return self._name(row.cell(self.player_column))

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
        name_columns = self.layout.columns(Role.PLAYER)  # if there is a name beside each score
        names = [self.layout.names.get(at, "") for at in self.points_columns]
        dated: list[Row] = []
        for row in rows:
            if name_columns:
                names = [self._name(row.cell(at)) for at in name_columns]
            written = _labelled(self._label(row), [row])
            for name, at in zip(names, self.points_columns, strict=False):
                if values.is_blank(row.cell(at)):
                    continue
                if name_columns:
                    name = _unless_taken(name, written.cells, row)
                written.add(name, row, at)
            if written.cells:
                written.above = dated
                dated = []
                yield written
            elif is_date(row.cell(self.layout.column(Role.DATE))):
                dated = [row] if written.number is None else []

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
            block[_unless_taken(name, block, row)] = row
        yield block

    def _across(self, block: dict[str, Row]) -> Iterable[list[Written]]:
        """Return the games in a block of players' rows, with a round for each column."""
        rounds = []
        for at in self.points_columns:
            written = _labelled(self.layout.table.header.cell(at), list(block.values()))
            written.column = at
            for name, row in block.items():
                written.add(name, row, at)
            if written.texts():
                rounds.append(written)
        return _parted_at_restarts(rounds)

    def _add_row(self, written: Written, row: Row) -> None:
        written.rows.append(row)
        written.add(self._player_of(row), row, self.layout.column(Role.POINTS))

    def _by_turns(self, rows: list[Row]) -> list[Written]:
        """Return a long table's rounds, where they have no numbers.

        A round ends when a name comes again, or the day or the label changes. But if each player's
        rows stand together, their first is in round 1, and so on.
        """
        names = [self._player_of(row) for row in rows]
        runs_of_a_name = len(list(groupby(names)))
        is_by_player = runs_of_a_name == len(set(names)) and runs_of_a_name < len(names)
        date_column = self.layout.column(Role.DATE)
        rounds: list[Written] = []
        turns: Counter[str] = Counter()
        day_above = ""
        for name, row in zip(names, rows, strict=True):
            day = day_of(row.cell(date_column)) or day_above
            label = self._label(row)
            if is_by_player:
                at = turns[name]
            elif rounds and day == day_above and _can_join(rounds[-1], name, label):
                at = len(rounds) - 1
            else:
                at = len(rounds)
            if at == len(rounds):
                rounds.append(Written(label, None, []))
            self._add_row(rounds[at], row)
            turns[name] += 1
            day_above = day
        return rounds

    def _by_labels(self, rows: list[Row]) -> list[list[Written]]:
        """Return a long table's games, by its rows' labels. A second round 1 may begin one."""
        games: list[list[Written]] = [[]]
        open_rounds: dict[object, Written] = {}
        for run in self._runs(rows):
            key = run.label.casefold() if run.number is None else run.number
            earlier = open_rounds.get(key) if run.label else None
            if earlier and earlier.cells.keys().isdisjoint(run.cells):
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
            if run is None or not _can_join(run, self._player_of(row), label or run.label):
                if run:
                    yield run
                run = _labelled(label, [])
            self._add_row(run, row)
        if run:
            yield run


def _can_join(written: Written, name: str, label: str) -> bool:
    """Return whether a row has a round's label, and a player who is not yet in it."""
    return label == written.label and name not in written.cells


def _labelled(label: str, rows: list[Row]) -> Written:
    """Return a round with no cells yet, numbered by its label unless that is such as `Total 1`."""
    if label.isdecimal() or not says_total(label):
        return Written(label, values.round_number(label), rows)
    return Written(label, None, rows)


def _unless_taken(name: str, taken: Iterable[str], row: Row) -> str:
    """Return a name, made unique by its line if it is taken."""
    return unique_name(name, row.line) if name in taken else name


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
