"""A deal to order: some cards are set, and the seed fills in the rest."""

from collections.abc import Mapping

from ladder_cli.cards.shuffle import shuffled
from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import SharedRules
from ladder_cli.engine.referee import Referee
from ladder_cli.engine.slots import slots
from ladder_cli.errors import InputError
from ladder_cli.words import count

# The cards that are set, each perhaps known only in part, by field and then by player.
Order = Mapping[str, list[str] | Mapping[str, list[str]]]


def ordered_cards(
    game: Game, order: Order, players: tuple[str, ...], rules: SharedRules, seed: str
) -> list[str]:
    """Return the deck for round 1. docs/log-format.md gives the method."""
    deck = list(game.parts.state.deck(len(players), rules))
    wanted = _wanted(game, order, players, rules)
    spare = shuffled(deck, game.name, seed, 1, "set")[::-1]
    chosen = _chosen(wanted, spare, game.referee(rules, len(players)))
    size = len(deck)
    for card in chosen.values():
        deck.remove(card)
    rest = iter(shuffled(deck, game.name, seed, 1, 0))
    return [chosen.get(position) or next(rest) for position in range(size)]


def _chosen(wanted: dict[int, str], cards: list[str], referee: Referee) -> dict[int, str]:
    """Return a card for each position that is set: the first of `cards` that is left and fits."""
    fits = {
        text: {card for card in set(cards) if referee.could_be(text, card)}
        for text in set(wanted.values())
    }
    spare = cards.copy()
    chosen = {}
    # The most exact go first, so that a bare rank never takes a card that was asked for by name.
    for position, text in sorted(wanted.items(), key=lambda pair: len(fits[pair[1]])):
        card = next((card for card in spare if card in fits[text]), None)
        if card is None:
            held = count(sum(each in fits[text] for each in cards), "such card")
            raise InputError(f"there are not enough of {text} to set: this game has {held}.")
        chosen[position] = card
        spare.remove(card)
    return chosen


def _wanted(
    game: Game, order: Order, players: tuple[str, ...], rules: SharedRules
) -> dict[int, str]:
    """Return each card that is set, as it was typed, by its position in the deck."""
    fields = {key: field for field, key in game.order_fields.items()}
    wanted: dict[int, str] = {}
    for slot in slots(game, players, rules):
        field = fields.get(slot.key)
        if field is None or field.key not in order:
            continue
        given = order[field.key]
        cards = given if isinstance(given, list) else given.get(slot.player or "", [])
        if len(cards) > len(slot.positions):
            room = count(len(slot.positions), "card")
            place = f"{field.name} of {slot.player}" if slot.player else field.name
            raise InputError(f"it has room for {room}, not {len(cards)}.").at(place)
        wanted.update(zip(slot.positions, cards, strict=False))
    return wanted
