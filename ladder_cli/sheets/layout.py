"""A layout: which lines of a table hold scores, and what each column is for. It is plain data."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.options import ToldColumn, as_typed
from ladder_cli.sheets.roles import TOLD_ROLES, Role
from ladder_cli.sheets.tables import Table, row_name


class Shape(Enum):
    PLAYER_COLUMNS = auto()  # a row for each round
    PLAYER_ROWS = auto()  # a column for each round
    LONG = auto()  # a row for each player and round
    PAIRS = auto()  # a row for each round, with a name beside each score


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
        """Return the option that leaves it out."""
        if self.column is None:
            return as_typed(lines=self.lines)
        return as_typed([(Role.SKIP, table.column_option(self.column))])

    def question(self, table: Table, what: str, to_count_it: str = "") -> str:
        """Return the question whether it is `what`. If it was left out, give `to_count_it`."""
        if to_count_it:
            done = f"It was not counted; if it is, add {to_count_it}"
        else:
            done = "It was counted"
        return f"Is {self.name(table)} {what}? {done}. If not, add {self.skip_option(table)}."

    def points_option(self, table: Table) -> str:
        """Return the option that says that a column holds points."""
        return as_typed([(Role.POINTS, table.column_option(self.column or 0))])


@dataclass(frozen=True)
class Layout:
    table: Table
    shape: Shape
    roles: Mapping[int, Role]  # by column
    names: Mapping[int, str] = field(default_factory=dict)  # of the players who have a column
    is_running: bool = False  # whether its numbers are the totals so far
    zero_sat_out: bool = False  # whether a 0 stands for someone who sat out
    left_out: Mapping[Part, str] = field(default_factory=dict)  # each with the reason, if any
    totals: Set[Part] = frozenset()  # what looks like a round, but adds up others
    totals_beside: Mapping[str, str] = field(default_factory=dict)  # whose each of these names is
    game_starts: Set[int] = frozenset()  # the lines, if any, that part one game from the next
    unsure: Sequence[str] = ()  # each guess that could have gone the other way

    def columns(self, role: Role) -> list[int]:
        return self._by_role[role]

    def column(self, role: Role) -> int | None:
        """Return the first column with this role, if there is one."""
        return next(iter(self._by_role[role]), None)

    @cached_property
    def _by_role(self) -> dict[Role, list[int]]:
        return {role: [at for at, its in self.roles.items() if its is role] for role in Role}

    @cached_property
    def skipped_lines(self) -> set[int]:
        return {line for part in self.left_out for line in part.lines}

    @cached_property
    def rows(self) -> list[Row]:
        """The table's rows, without those that are left out."""
        return [row for row in self.table.rows if row.line not in self.skipped_lines]

    def is_round(self, part: Part) -> bool:
        return part not in self.totals and part not in self.left_out

    def is_sum(self, at: int) -> bool:
        """Return whether a column that looks like points only adds up others."""
        return Part(column=at) in self.totals or self.names.get(at) in self.totals_beside

    def player_columns(self) -> dict[int, str]:
        """Return the name for each column that is one player's."""
        columns = (at for at in self.columns(Role.POINTS) if at in self.names)
        return {at: self.names[at] for at in columns if not self.is_sum(at)}

    def players_numbers(self, numbers: Mapping[str, int]) -> Mapping[str, int]:
        """Return a round's numbers without the totals that stand beside them."""
        if not self.totals_beside:
            return numbers
        return {name: each for name, each in numbers.items() if name not in self.totals_beside}

    def without(self, parts: Mapping[Part, str]) -> "Layout":
        """Return the same with these parts left out, each for its reason."""
        skipped = {part.column: Role.SKIP for part in parts if part.column is not None}
        return replace(self, roles={**self.roles, **skipped}, left_out={**self.left_out, **parts})

    def unsure_of(self, *messages: str) -> "Layout":
        """Return the same with these doubts added."""
        return replace(self, unsure=[*self.unsure, *messages])

    def left_out_names(self) -> list[str]:
        """Return all that is left out, as a person would name it."""
        rows = {row.line: row for row in self.table.rows} if self.skipped_lines else {}
        names = list(self.table.around)
        for part, reason in self.left_out.items():
            if len(part.lines) == 1 and not reason:
                names.append(row_name(self.table.sheet, rows[part.lines[0]]))
            elif reason:
                names.append(f"{part.name(self.table)} ({reason})")
            else:
                names.append(part.name(self.table))
        return names

    def told_columns(self) -> list[ToldColumn]:
        """Return its columns as options would give them."""
        told = []
        for at, role in sorted(self.roles.items()):
            if role in TOLD_ROLES and not self.is_sum(at):
                told.append((role, self.table.column_option(at)))
        return told
