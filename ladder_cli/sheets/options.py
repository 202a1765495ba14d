"""What a caller may say about a sheet that the sheet cannot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ladder_cli.engine.game import Game
from ladder_cli.errors import LadderError, quote
from ladder_cli.match.log import Log


@dataclass(frozen=True)
class SheetOptions:
    game: Game | None = None
    rules: Mapping[str, object] = field(default_factory=dict)
    players: Sequence[str] | None = None
    tab: str | None = None
    running_totals: bool | None = None

    def read(self, blocks: Iterable[bytes]) -> list[Log | LadderError]:
        # Most files are logs, and need none of it.
        from ladder_cli.sheets.reading import read_sheet

        return read_sheet(blocks, self)


def not_on_sheet(player: str) -> str:
    return f"--players names {quote(player)}, who is not on the sheet."
