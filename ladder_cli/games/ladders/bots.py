"""The simple Ladders bots."""

from functools import cache

from ladder_cli.deck import Card
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import ACE, HAND_SIZE
from ladder_cli.games.ladders.moves import DRAW, LAY_DOWN, STACKS, TAKES, Move
from ladder_cli.games.ladders.rules import Rules
from ladder_cli.games.ladders.run_odds import Ways, suit_ways, two_run_odds
from ladder_cli.games.ladders.view import View
from ladder_cli.shuffle import SeededChoice

HOPE = 0.125  # a beginner counts no cards, so every missing card is as likely as any other
CLEAR_GAIN = 1.5
AVERAGE_CARD = 8


def random(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Any legal move, except that it ends the round when it can."""
    return LAY_DOWN if LAY_DOWN in legal else chance.choice(legal)


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Takes a card that clearly helps, drops the least useful, and ends a round when it can."""
    hand, rules, stacks = view.hand, view.rules, view.table["stacks"]
    if LAY_DOWN in legal:
        return LAY_DOWN
    if len(hand) > HAND_SIZE:
        # Putting a card back where it came from would never uncover anything.
        source = (view.events[-1].details or {}).get("stack")
        stack = chance.choice([number for number in STACKS if number != source])
        return Move("drop", _least_useful(hand, rules), stack)

    tops = {take: stack[-1] for take, stack in zip(TAKES, stacks, strict=True) if stack}
    endings = {move: hands.ending_score([*hand, top], rules) or 0 for move, top in tops.items()}
    best = max(endings, key=endings.__getitem__)
    if endings[best]:
        low = endings[best] < AVERAGE_CARD and hands.all_in_runs(hand, rules)
        return DRAW if low and DRAW in legal else best
    gains = {move: _strength(_best_six([*hand, top], rules), rules) for move, top in tops.items()}
    best = max(gains, key=gains.__getitem__)
    now = _strength(hand, rules)
    if gains[best][0] > now[0] or gains[best][1] >= now[1] * CLEAR_GAIN:
        return best
    return DRAW if DRAW in legal else chance.choice(legal)


@cache
def _ways(mask: int, ace: str) -> Ways:
    return suit_ways([1.0 if mask >> value & 1 else HOPE for value in range(ACE + 1)], ace)


def _strength(six: list[Card], rules: Rules) -> tuple[bool, float]:
    ways = [_ways(mask, rules["ace"]) for mask in hands.suit_masks(six)]
    return hands.all_in_runs(six, rules), two_run_odds(ways)


def _least_useful(seven: list[Card], rules: Rules) -> Card:
    return max(seven, key=lambda card: _strength(hands.without(seven, card), rules))


def _best_six(seven: list[Card], rules: Rules) -> list[Card]:
    return hands.without(seven, _least_useful(seven, rules))
