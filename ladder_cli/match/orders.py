"""What a deal to order sets, from options, a program or a log."""

from collections.abc import Mapping, Sequence

from ladder_cli.engine.game import Game
from ladder_cli.engine.orders import Order
from ladder_cli.errors import InputError, errors_at, quote, unknown
from ladder_cli.match.names import find_player


def read_order(typed: object, game: Game, players: Sequence[str]) -> Order:
    """In the game's order of fields and in seat order, so that equal orders are equal."""
    if not isinstance(typed, Mapping):
        raise InputError(f"what is set should be an object, not {quote(typed)}.")
    fields = {name: field for field in game.order_fields for name in (field.key, field.name)}
    for name in (name for name in typed if name not in fields):
        raise unknown(f"part of a {game.title} deal", name, [f.key for f in game.order_fields])
    read = game.referee(game.rules(), None).read_loosely
    order: dict[str, list[str] | Mapping[str, list[str]]] = {}
    for field in game.order_fields:
        if (given := typed.get(field.key, typed.get(field.name))) is None:
            continue
        with errors_at(field.name):
            cards: list[str] | dict[str, list[str]]
            if not field.is_per_player:
                cards = read(given)
            elif isinstance(given, Mapping):
                named = {find_player(name, players): read(each) for name, each in given.items()}
                cards = {player: named[player] for player in players if named.get(player)}
            else:
                raise InputError(f"it should give each player's cards by name, not {quote(given)}.")
        if cards:
            order[field.key] = cards
    return order
