"""What a table has written where a round would be, and the names that it is kept under."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ladder_cli.sheets import values
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.layout import Part

Cell = tuple[Row, int | None]  # its row and its column; a sheet of cards may have none for points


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

    @property
    def has_only_numbers(self) -> bool:
        return len(self.numbers) == len(self.cells)

    def add(self, player: str, row: Row, at: int | None) -> None:
        self.cells[player] = row, at
        number = values.number_in(row.cell(at))
        if number is not None:
            self.numbers[player] = number

    def texts(self) -> list[str]:
        """Return the text of each of its cells that is not blank."""
        texts = (row.cell(at) for row, at in self.cells.values())
        return [text for text in texts if not values.is_blank(text)]


def unique_name(name: str, place: int) -> str:
    """Return a name that no other place on the table has, though its heading may be the same."""
    return f"{name}\0{place}"


def shown_name(name: str) -> str:
    """Return a name as the table has it."""
    return name.partition("\0")[0]
