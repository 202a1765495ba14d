"""The keyword arguments of `Match.record`, which are the fields of the game's result."""

from collections.abc import Mapping
from typing import Any

from ladder_cli.api.arguments import expect, read_names
from ladder_cli.engine.fields import Field
from ladder_cli.engine.game import Game
from ladder_cli.errors import unknown
from ladder_cli.match.recording import Cards


def read_fields(
    arguments: Mapping[str, Any], game: Game
) -> tuple[list[Cards], list[tuple[Field, list[str]]]]:
    """Return the cards that the arguments give, and the players that each of the others names."""
    known = {name: field for field in game.result_fields for name in (field.key, field.name)}
    cards = []
    named = []
    for name, value in arguments.items():
        if name not in known:
            raise unknown(f"field of {game.title}", name, ["points", *known])
        field = known[name]
        if field.names_players:
            players = [] if value is None else read_names(name, value)
            named.append((field, players))
        elif field.is_per_player:
            expect(name, value, Mapping)
            cards += [Cards(field, owner, typed) for owner, typed in value.items()]
        else:
            cards.append(Cards(field, None, value))
    return cards, named
