"""Where in the deck each dealt card lies, found by dealing the positions in place of cards."""

from collections.abc import Iterator
from typing import NamedTuple

from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import SharedRules

PILE_KEY = "pile"


class Slot(NamedTuple):
    key: str  # in a `deal`, or PILE_KEY
    player: str | None
    positions: list[int]
    is_list: bool
    seen_by: frozenset[str]  # who can see all of it


def slots(game: Game, players: tuple[str, ...], rules: SharedRules) -> Iterator[Slot]:
    """Yield each place that a deal fills, and last the pile."""
    size = len(game.parts.state.deck(len(players), rules))
    state = game.parts.state.deal([str(at) for at in range(size)], players, rules)
    holders = {card: holder for cards, down, holder in state.places() for card in cards[:down]}

    def can_see(player: str, card: str) -> bool:
        return card not in holders or holders[card] == player

    deal = {**state.dealt(), PILE_KEY: state.pile[::-1]}
    for key, value in deal.items():
        by_owner = value if isinstance(value, dict) else {None: value}
        for owner, dealt in by_owner.items():
            cards: list[str] = dealt if isinstance(dealt, list) else [str(dealt)]
            seen_by = frozenset(p for p in players if all(can_see(p, card) for card in cards))
            yield Slot(key, owner, list(map(int, cards)), isinstance(dealt, list), seen_by)
