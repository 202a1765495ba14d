"""The simple Ladders bots."""

from functools import cache

from ladder_cli.cards.deck import Card
from ladder_cli.cards.shuffle import SeededChoice
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import ACE, HAND_SIZE
from ladder_cli.games.ladders.moves import DRAW, LAY_DOWN, STACKS, Move, takes_by_top
from ladder_cli.games.ladders.rules import Rules
from ladder_cli.games.ladders.run_odds import Ways, suit_ways, two_run_odds
from ladder_cli.games.ladders.view import View

HOPE = 0.125  # a beginner counts no cards, so every missing card is as likely as any other
CLEAR_GAIN = 1.5  # how many times better a card must make the odds, to be worth taking
AVERAGE_CARD = 8  # what a draw is likely to score for a complete hand


def random(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Return any legal move, except that it ends the round when it can."""
    return LAY_DOWN if LAY_DOWN in legal else chance.choice(legal)


def greedy(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    """Return a beginner's move: end the round, take what clearly helps, drop the least useful."""
    if LAY_DOWN in legal:
        return LAY_DOWN
    if len(view.hand) > HAND_SIZE:
        return _drop(view, chance)
    return _pick_up(view, legal, chance)


def _drop(view: View, chance: SeededChoice) -> Move:
    # Putting a card back where it came from would never uncover anything.
    details = view.events[-1].details or {}
    others = [number for number in STACKS if number != details.get("stack")]
    return Move("drop", _least_useful(view.hand, view.rules), chance.choice(others))


def _pick_up(view: View, legal: list[Move], chance: SeededChoice) -> Move:
    hand = view.hand
    rules = view.rules
    takes = takes_by_top(view.table["stacks"])

    endings = {top: hands.ending_score([*hand, top], rules) or 0 for top in takes}
    best = max(takes, key=lambda top: endings[top])
    if endings[best]:
        is_draw_better = endings[best] < AVERAGE_CARD and hands.all_in_runs(hand, rules)
        return DRAW if is_draw_better and DRAW in legal else takes[best]

    strengths = {top: _strength(_best_six([*hand, top], rules), rules) for top in takes}
    best = max(takes, key=lambda top: strengths[top])
    is_complete, odds = _strength(hand, rules)
    would_be_complete, new_odds = strengths[best]
    if (would_be_complete and not is_complete) or new_odds >= odds * CLEAR_GAIN:
        return takes[best]
    return DRAW if DRAW in legal else chance.choice(legal)


@cache
def _ways(mask: int, ace: str) -> Ways:
    weights = [1.0 if mask >> value & 1 else HOPE for value in range(ACE + 1)]
    return suit_ways(weights, ace)


def _strength(six: list[Card], rules: Rules) -> tuple[bool, float]:
    """Return whether a hand is complete, and its odds of two runs."""
    ways = [_ways(mask, rules["ace"]) for mask in hands.suit_masks(six)]
    return hands.all_in_runs(six, rules), two_run_odds(ways)


def _least_useful(seven: list[Card], rules: Rules) -> Card:
    return max(seven, key=lambda card: _strength(hands.without(seven, card), rules))


def _best_six(seven: list[Card], rules: Rules) -> list[Card]:
    return hands.without(seven, _least_useful(seven, rules))
