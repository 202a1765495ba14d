"""What a caller may say about a sheet that the sheet cannot."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ladder_cli.engine.frozen import frozen
from ladder_cli.engine.game import Game
from ladder_cli.errors import option, quote


class SheetOptions(NamedTuple):
    game: Game | None = None
    rules: Mapping[str, object] = frozen({})
    players: Sequence[str] | None = None
    tab: str | None = None
    running_totals: bool | None = None


def not_on_sheet(player: str) -> str:
    return f"{option('players')} names {quote(player)}, who is not on the sheet."
