"""Ladders moves, valued and put into words."""

from ladder_cli.deck import Card
from ladder_cli.engine.coach import Coach, Outs
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import ACE, ALL_IN_RUNS, HAND_SIZE, SUIT, VALUE
from ladder_cli.games.ladders.moves import DRAW, LAY_DOWN, Move
from ladder_cli.games.ladders.valuation import Valuation
from ladder_cli.games.ladders.view import View
from ladder_cli.words import count, series


def values(view: View, legal: list[Move]) -> list[float]:
    valuation, hand = Valuation(view), view.hand
    layouts = valuation.layouts() if len(hand) > HAND_SIZE else []

    def worth(move: Move) -> float:
        at = move.stack - 1
        match move.verb:
            case "draw":
                return valuation.drawn(hand)
            case "take":
                seven = [*hand, valuation.stacks[at][-1]]
                return valuation.picked_up(seven, valuation.layouts(at), taken=True)
            case "drop":
                return layouts[at].after(hand, move.card)
            case "lay-down":
                return valuation.ended(hand)

    return [worth(move) for move in legal]


def _outs(six: list[Card], valuation: Valuation) -> list[Card]:
    rules = valuation.rules
    if hands.all_in_runs(six, rules):
        return [card for card in valuation.unseen if hands.all_in_runs([*six, card], rules)]
    # Only a neighbour of a card in hand can join it in a run.
    near = [card for card in valuation.unseen if _neighbours(card, six)]
    return [card for card in near if hands.leftovers([*six, card], rules)]


def _neighbours(card: Card, cards: list[Card]) -> list[Card]:
    """Those next to it in its suit. The 2 and the ace count, in case the ace may be low."""
    return [c for c in cards if SUIT[c] == SUIT[card] and abs(VALUE[c] - VALUE[card]) in (1, 12)]


def _best_drop(seven: list[Card], valuation: Valuation, taken: int | None = None) -> Card:
    layouts = valuation.layouts(taken)
    return max(seven, key=lambda card: max(layout.after(seven, card) for layout in layouts))


def outs(view: View) -> Outs | None:
    valuation, six, after = Valuation(view), view.hand, ""
    if len(six) > HAND_SIZE:
        if hands.is_valid(six, view.rules):
            return None
        card = _best_drop(six, valuation)
        six, after = hands.without(six, card), f" after dropping {card}"
    goal = "put all seven in runs" if hands.all_in_runs(six, view.rules) else "complete the hand"
    return Outs(goal + after, dict.fromkeys(_outs(six, valuation), 1), len(valuation.unseen))


def reason(view: View, move: Move) -> str:
    valuation, hand, rules = Valuation(view), view.hand, view.rules
    if move == LAY_DOWN:
        points = hands.ending_score(hand, rules) or 0
        return f"ends the round with {points}{valuation.stakes.remark(points)}"
    if move == DRAW:
        if hands.all_in_runs(hand, rules):
            return "ends the round with any card, for its value"
        live, unseen = len(_outs(hand, valuation)), len(valuation.unseen)
        if live:
            return f"completes the hand with {live} of the {unseen} unseen cards"
        return "may add to a run or a pair, though no one card completes the hand yet"
    at = move.stack - 1
    if move.verb == "take":
        seven = [*hand, valuation.stacks[at][-1]]
        if score := hands.ending_score(seven, rules):
            return f"ends the round with {seven[-1]}, for {score}"
        drop = _best_drop(seven, valuation, at)
        if drop == seven[-1]:
            return f"only digs into the stack, since {drop} is of no use to the hand"
        return (
            f"swaps {drop} for {seven[-1]} and {_prospects(hands.without(seven, drop), valuation)}"
        )
    six, covered = hands.without(hand, move.card), valuation.stacks[at][-1:]
    passed = hands.ending_score(hand, rules) if hands.all_in_runs(six, rules) else None
    remarks = [_awaited(six, passed, valuation) if passed else _prospects(six, valuation)]
    if beside := _neighbours(move.card, valuation.known):
        remarks.append(f"gives up a card next to the opponent's {series(beside)}")
    for top in covered:
        wanted = ", a useful card" if _neighbours(top, six) else ""
        remarks.append(f"buries {top}{wanted}")
    return ", and ".join(remarks)


def _awaited(six: list[Card], passed: int, valuation: Valuation) -> str:
    """What a complete hand could still be ended with, for more than it passes up."""
    stakes, tops = valuation.stakes, [stack[-1] for stack in valuation.stacks if stack]
    least = stakes.need if stakes.falls_short(passed) else passed + 1
    cards = [*tops, *valuation.unseen]
    sevens = [card for card in cards if hands.all_in_runs([*six, card], valuation.rules)]
    wanted = (
        [f"{series(sevens, 'or')}, for {ALL_IN_RUNS}"] if sevens and passed < ALL_IN_RUNS else []
    )
    wanted += [f"any card worth {least} or more"] if least <= ACE else []
    return f"passes up {passed} to wait for {', or '.join(wanted) or 'nothing better'}"


def _prospects(six: list[Card], valuation: Valuation) -> str:
    grouping = hands.group(six, valuation.rules)
    if grouping.all_in_runs:
        return "completes the hand"
    sizes = {"run": grouping.runs, "pair": grouping.pairs, "stray": grouping.strays}
    parts = [count(len(part), name) for name, part in sizes.items() if part]
    if live := len(_outs(six, valuation)):
        parts.append(f"{count(live, 'way')} to complete the hand")
    return f"leaves {series(parts)}"


COACH = Coach("points", 2.5, values, reason, outs, step=0.5)
