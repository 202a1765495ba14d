"""The simple Broken Ladder bots."""

from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.games.broken_ladder import hands
from ladder_cli.games.broken_ladder.hands import HAND_SIZE, MOST_OF_A_RANK, SIGNED
from ladder_cli.games.broken_ladder.moves import DISCARD, DRAW, LAY_DOWN, TAKE, Move
from ladder_cli.games.broken_ladder.view import View, gap_of, hand_of


def random(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Make any legal move, but lay down exactly when the hand is valid."""
    if len(view.hand) > HAND_SIZE:
        return chance.choice(legal)
    if hands.is_valid(hand_of(view), gap_of(view), view.rules["relaxed"]):
        return LAY_DOWN
    return chance.choice((DRAW, TAKE))


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Keep the five cards nearest the target, and take only a discard that completes them."""
    hand = hand_of(view)
    gap = gap_of(view)
    relaxed = view.rules["relaxed"]
    if len(hand) > HAND_SIZE:
        card = _least_useful(hand, gap, relaxed)
        return DISCARD[view.hand[hand.index(card)]]
    if hands.is_valid(hand, gap, relaxed):
        return LAY_DOWN
    top = SIGNED[view.table["discards"][-1]]
    return TAKE if hands.completes(top, hand, gap, relaxed) else DRAW


def _least_useful(six: list[int], gap: int, relaxed: bool) -> int:
    """Return the card whose loss leaves the sum nearest the gap, and then the value highest.

    If a rank is over its limit, it is one of those cards.
    """
    ranks = list(map(abs, six))
    crowded = [card for card in six if ranks.count(abs(card)) > MOST_OF_A_RANK]
    choices = crowded if crowded and not relaxed else six
    excess = sum(six) - gap
    return min(choices, key=lambda card: (abs(excess - card), abs(card)))
