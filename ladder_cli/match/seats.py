"""Who takes each seat: a person, or a kind of bot."""

from collections.abc import Collection, Sequence

from ladder_cli.engine.bots import HUMAN, read_kind
from ladder_cli.errors import InputError, option
from ladder_cli.match.names import find_player, split_names
from ladder_cli.words import count, split_pair


def read_bots(typed: str, players: Sequence[str], own: Collection[str] = ()) -> dict[str, str]:
    """Return the kind in each seat, from one kind for all, a kind for each, or NAME=KIND."""
    parts = split_names(typed)
    if any("=" in part for part in parts):
        pairs = [split_pair(part, "NAME=KIND, such as Bo=greedy") for part in parts]
        return {find_player(name, players): read_kind(kind, own) for name, kind in pairs}
    if len(parts) not in (1, len(players)):
        raise InputError(
            f"{option('bots')} names {count(len(parts), 'kind')} for {len(players)} seats. "
            f"Give one for all, one for each ({HUMAN} is a kind), or NAME=KIND."
        )
    if len(parts) == 1:
        parts *= len(players)
    return {player: read_kind(kind, own) for player, kind in zip(players, parts, strict=True)}
