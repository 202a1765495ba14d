"""The simple Broken Ladder bots."""

from ladder_cli.games.broken_ladder import hands
from ladder_cli.games.broken_ladder.hands import HAND_SIZE, SIGNED
from ladder_cli.games.broken_ladder.moves import DISCARD, DRAW, LAY_DOWN, TAKE, Move
from ladder_cli.games.broken_ladder.view import View, gap_of, hand_of
from ladder_cli.shuffle import SeededChoice


def random(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Any legal move, except that it lays down exactly when its hand is valid."""
    if len(view.hand) > HAND_SIZE:
        return chance.choice(legal)
    if hands.is_valid(hand_of(view), gap_of(view), view.rules["relaxed"]):
        return LAY_DOWN
    return chance.choice((DRAW, TAKE))


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Keeps the five cards nearest the target, and takes only a discard that completes them."""
    hand, gap, relaxed = hand_of(view), gap_of(view), view.rules["relaxed"]
    if len(hand) > HAND_SIZE:
        faults = [
            (bool(hands.crowded_rank(keep, relaxed)), abs(gap - sum(keep)), -hands.value(keep))
            for keep in hands.keeps(hand)
        ]
        if all(crowded for crowded, _, _ in faults):
            # Four of a rank cannot be mended at once, but one of them has to go.
            ranks = [abs(card) for card in hand]
            faults = [(ranks.count(r) < 3, *f[1:]) for r, f in zip(ranks, faults, strict=True)]
        return DISCARD[view.hand[faults.index(min(faults))]]
    if hands.is_valid(hand, gap, relaxed):
        return LAY_DOWN
    top = SIGNED[view.table["discards"][-1]]
    return TAKE if any(new == top for _, new in hands.mends(hand, gap, relaxed)) else DRAW
