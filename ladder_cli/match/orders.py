"""What a deal to order sets, from options, a program or a log."""

from collections.abc import Mapping, Sequence

from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee
from ladder_cli.engine.round import Order
from ladder_cli.errors import InputError, errors_at, quote, unknown
from ladder_cli.match.names import find_player


def read_order(typed: object, game: Game, players: Sequence[str]) -> Order:
    """Return the cards set, by field and seat in the game's order, so that equal orders match."""
    if not isinstance(typed, Mapping):
        raise InputError(f"what is set should be an object, not {quote(typed)}.")
    keys = [field.key for field in game.order_fields]
    names = [field.name for field in game.order_fields]
    for name in typed:
        if name not in keys and name not in names:
            raise unknown(f"part of a {game.title} deal", name, keys)
    referee = game.referee(game.rules(), None)
    order: dict[str, list[str] | Mapping[str, list[str]]] = {}
    for field in game.order_fields:
        given = typed.get(field.key, typed.get(field.name))
        if given is None:
            continue
        with errors_at(field.name):
            if field.is_per_player:
                order[field.key] = _each_players_cards(given, players, referee)
            else:
                order[field.key] = referee.read_loosely(given)
    return {key: cards for key, cards in order.items() if cards}


def _each_players_cards(
    given: object, players: Sequence[str], referee: Referee
) -> dict[str, list[str]]:
    if not isinstance(given, Mapping):
        raise InputError(f"it should give each player's cards by name, not {quote(given)}.")
    named = {find_player(name, players): referee.read_loosely(each) for name, each in given.items()}
    return {player: named[player] for player in players if named.get(player)}
