"""What a caller may say about a sheet that the sheet cannot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ladder_cli.engine.game import Game
from ladder_cli.errors import option, quote


@dataclass(frozen=True)
class SheetOptions:
    game: Game | None = None
    rules: Mapping[str, object] = field(default_factory=dict)
    players: Sequence[str] | None = None
    tab: str | None = None
    running_totals: bool | None = None


def not_on_sheet(player: str) -> str:
    return f"{option('players')} names {quote(player)}, who is not on the sheet."
