"""A deal to order: some cards are set, and the seed fills in the rest."""

from collections import Counter
from collections.abc import Mapping

from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import SharedRules
from ladder_cli.engine.slots import slots
from ladder_cli.errors import InputError, errors_at
from ladder_cli.shuffle import shuffled
from ladder_cli.words import count

# The cards that are set, each perhaps known only in part, by field and then by player.
Order = Mapping[str, list[str] | Mapping[str, list[str]]]


def ordered_cards(
    game: Game, order: Order, players: tuple[str, ...], rules: SharedRules, seed: str
) -> list[str]:
    """The deck for round 1. docs/log-format.md gives the method."""
    deck = list(game.parts.state.deck(len(players), rules))
    could_be = game.referee(rules, len(players)).could_be
    wanted = _wanted(game, order, players, rules)
    fits = {
        text: {card for card in set(deck) if could_be(text, card)} for text in set(wanted.values())
    }
    spare, chosen = shuffled(deck, game.name, seed, 1, "set")[::-1], {}
    # The most exact go first, so that a bare rank never takes a card that was asked for by name.
    for position, text in sorted(wanted.items(), key=lambda pair: len(fits[pair[1]])):
        if (card := next((card for card in spare if card in fits[text]), None)) is None:
            held = count(sum(each in fits[text] for each in deck), "such card")
            raise InputError(f"there are not enough of {text} to set: this game has {held}.")
        chosen[position] = card
        spare.remove(card)
    for card in Counter(chosen.values()).elements():
        deck.remove(card)
    rest = iter(shuffled(deck, game.name, seed, 1, 0))
    return [chosen.get(position) or next(rest) for position in range(len(deck) + len(chosen))]


def _wanted(
    game: Game, order: Order, players: tuple[str, ...], rules: SharedRules
) -> dict[int, str]:
    fields, wanted = {key: field for field, key in game.order_fields.items()}, dict[int, str]()
    for slot in slots(game, players, rules):
        if (field := fields.get(slot.key)) and (given := order.get(field.key)):
            cards = given if isinstance(given, list) else given.get(slot.player or "", [])
            with errors_at(f"{field.name} of {slot.player}" if slot.player else field.name):
                if len(cards) > len(slot.positions):
                    room = count(len(slot.positions), "card")
                    raise InputError(f"it has room for {room}, not {len(cards)}.")
            wanted.update(zip(slot.positions, cards, strict=False))
    return wanted
