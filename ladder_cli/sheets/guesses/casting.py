"""The roles of a table's columns, while they are being guessed."""

from collections.abc import Callable, Iterable, Sequence

from ladder_cli.match.names import name_key
from ladder_cli.sheets.columns import Column
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.vocabulary import Meaning


class Casting:
    """The roles that a table's columns have been given so far."""

    def __init__(self, columns: Sequence[Column], roles: dict[int, Role]) -> None:
        self.columns = columns
        self.roles = roles.copy()

    def copy(self) -> "Casting":
        return Casting(self.columns, self.roles)

    @property
    def free(self) -> list[Column]:
        """The columns that have no role yet."""
        return [column for column in self.columns if column.at not in self.roles]

    def headed(self, word: Meaning) -> list[Column]:
        """Return the free columns whose heading has this meaning."""
        return [column for column in self.free if column.meaning == word]

    def cast_as(self, role: Role) -> list[Column]:
        """Return the columns that have this role."""
        return [column for column in self.columns if self.roles.get(column.at) is role]

    def cast(self, role: Role, columns: Iterable[Column]) -> None:
        """Give these columns a role."""
        for column in list(columns):
            self.roles[column.at] = role

    def cast_first(self, role: Role, test: Callable[[Column], object]) -> None:
        """Give a role to the first free column that passes a test, unless one has it already."""
        if not self.cast_as(role):
            self.cast(role, [column for column in self.free if test(column)][:1])

    def could_be_points(self) -> list[Column]:
        """Return the free columns of whole numbers."""
        return [c for c in self.free if c.holds_figures and not c.holds_fractions]

    def names_the_others(self, column: Column) -> bool:
        """Return whether a column holds the others' headings, as one of dealers or winners does."""
        headings = {name_key(other.heading) for other in self.columns if other is not column}
        return column.holds_mostly(lambda cell: name_key(cell) in headings)
