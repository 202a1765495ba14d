"""Where in the deck each dealt card lies, found by dealing the positions in place of cards."""

from collections.abc import Iterator
from typing import NamedTuple

from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import SharedRules

PILE_KEY = "pile"


class Slot(NamedTuple):
    key: str  # in a `deal`, or PILE
    player: str | None
    positions: list[int]
    is_list: bool
    seen_by: frozenset[str]  # who can see all of it


def slots(game: Game, players: tuple[str, ...], rules: SharedRules) -> Iterator[Slot]:
    size = len(game.parts.state.deck(len(players), rules))
    state = game.parts.state.deal([str(at) for at in range(size)], players, rules)
    holders = {card: holder for cards, down, holder in state.places() for card in cards[:down]}
    for key, value in {**state.dealt(), PILE_KEY: state.pile[::-1]}.items():
        for player, dealt in value.items() if isinstance(value, dict) else [(None, value)]:
            cards = list(map(str, dealt if isinstance(dealt, list) else [dealt]))
            seen_by = frozenset(p for p in players if all(holders.get(c, p) == p for c in cards))
            yield Slot(key, player, list(map(int, cards)), isinstance(dealt, list), seen_by)
