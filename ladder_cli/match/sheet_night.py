"""A night that was read from a score sheet, with what the reading found."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from ladder_cli.engine.blocks import Grid
from ladder_cli.engine.rules import SharedRules
from ladder_cli.errors import IllegalError
from ladder_cli.match.doubts.doubt import Doubt
from ladder_cli.match.log import Night


class Preview(NamedTuple):
    """How a sheet was read, for a person to confirm at a glance."""

    first_rows: Grid
    options: str  # that give this reading
    advice: Sequence[str]  # on options that may give a better one


@dataclass
class SheetNight(Night):
    """None of what it adds is written to a log."""

    sheet_faults: list[IllegalError] = field(default_factory=list)  # the sheet's wrong totals
    sheet_doubts: list[Doubt] = field(default_factory=list)  # about how it was read
    preview: Preview | None = None  # if it is in doubt
    part: str = ""  # its tab or its number, where the sheet has several games

    @property
    def label(self) -> str:
        return self.part

    def faults_in_source(self) -> Sequence[IllegalError]:
        return self.sheet_faults

    def doubts_in_source(self) -> Sequence[Doubt]:
        return self.sheet_doubts

    def under(self, rules: SharedRules) -> Self:
        # The sheet's totals were added up under the old rules.
        return replace(self, rules=rules, sheet_faults=[])
