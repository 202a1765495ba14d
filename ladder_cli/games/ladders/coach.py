"""Ladders moves, valued and put into words."""

from ladder_cli.cards.deck import Card
from ladder_cli.engine.coach import Coach, Outs
from ladder_cli.games.ladders import hands
from ladder_cli.games.ladders.hands import ACE, ALL_IN_RUNS, HAND_SIZE, SUIT, VALUE
from ladder_cli.games.ladders.moves import Move
from ladder_cli.games.ladders.valuation import Valuation
from ladder_cli.games.ladders.view import View
from ladder_cli.words import count, series


def values(view: View, legal: list[Move]) -> list[float]:
    """Return what each legal move is worth, in points gained on the opponent."""
    valuation = Valuation(view)
    hand = view.hand
    drops = valuation.drops() if len(hand) > HAND_SIZE else []

    def worth(move: Move) -> float:
        match move.verb:
            case "draw":
                return valuation.drawing(hand)
            case "take":
                return valuation.taking(hand, move.stack - 1)
            case "drop":
                return drops[move.stack - 1].worth(hand, move.card)
            case "lay-down":
                return valuation.laying_down(hand)

    return [worth(move) for move in legal]


def outs(view: View) -> Outs | None:
    """Return the unseen cards that would complete the hand; None if it can end the round now."""
    valuation = Valuation(view)
    six = view.hand
    condition = ""
    if len(view.hand) > HAND_SIZE:
        if hands.is_valid(view.hand, view.rules):
            return None
        dropped = _best_drop(view.hand, valuation)
        six = hands.without(view.hand, dropped)
        condition = f" after dropping {dropped}"
    goal = "put all seven in runs" if hands.all_in_runs(six, view.rules) else "complete the hand"
    copies = dict.fromkeys(_outs(six, valuation), 1)
    return Outs(goal + condition, copies, len(valuation.knowledge.unseen))


def _outs(six: list[Card], valuation: Valuation) -> list[Card]:
    """Return the unseen cards that complete a hand, or put all seven in runs if it is complete."""
    rules = valuation.rules
    unseen = valuation.knowledge.unseen
    if hands.all_in_runs(six, rules):
        return [card for card in unseen if hands.all_in_runs([*six, card], rules)]
    # Only a neighbour of a card in hand can join it in a run.
    near = [card for card in unseen if _neighbours(card, six)]
    return [card for card in near if hands.leftovers([*six, card], rules)]


def _neighbours(card: Card, cards: list[Card]) -> list[Card]:
    """Return those of `cards` that are next to a card in its suit."""
    distances = (1, ACE - 2)  # the 2 and the ace count, in case the ace may be low
    same_suit = [other for other in cards if SUIT[other] == SUIT[card]]
    return [other for other in same_suit if abs(VALUE[other] - VALUE[card]) in distances]


def _best_drop(seven: list[Card], valuation: Valuation, taken: int | None = None) -> Card:
    drops = valuation.drops(taken)

    def worth_on_best_stack(card: Card) -> float:
        return max(drop.worth(seven, card) for drop in drops)

    return max(seven, key=worth_on_best_stack)


def reason(view: View, move: Move) -> str:
    """Return what a legal move does, in words that can follow "which"."""
    valuation = Valuation(view)
    match move.verb:
        case "draw":
            return _reason_for_draw(view.hand, valuation)
        case "take":
            return _reason_for_take(view.hand, move.stack - 1, valuation)
        case "drop":
            return _reason_for_drop(view.hand, move.card, move.stack - 1, valuation)
        case "lay-down":
            points = hands.ending_score(view.hand, view.rules) or 0
            return f"ends the round with {points}{valuation.stakes.remark(points)}"


def _reason_for_draw(six: list[Card], valuation: Valuation) -> str:
    if hands.all_in_runs(six, valuation.rules):
        return "ends the round with any card, for its value"
    live = len(_outs(six, valuation))
    if live:
        unseen = len(valuation.knowledge.unseen)
        return f"completes the hand with {live} of the {unseen} unseen cards"
    return "may add to a run or a pair, though no one card completes the hand yet"


def _reason_for_take(six: list[Card], stack_index: int, valuation: Valuation) -> str:
    taken = valuation.stacks[stack_index][-1]
    seven = [*six, taken]
    score = hands.ending_score(seven, valuation.rules)
    if score:
        return f"ends the round with {taken}, for {score}"
    dropped = _best_drop(seven, valuation, stack_index)
    if dropped == taken:
        return f"only digs into the stack, since {taken} is of no use to the hand"
    prospects = _prospects(hands.without(seven, dropped), valuation)
    return f"swaps {dropped} for {taken} and {prospects}"


def _reason_for_drop(
    seven: list[Card], dropped: Card, stack_index: int, valuation: Valuation
) -> str:
    six = hands.without(seven, dropped)
    passed_up = hands.ending_score(seven, valuation.rules)
    if passed_up and hands.all_in_runs(six, valuation.rules):
        remarks = [f"passes up {passed_up} to wait for {_awaited(six, passed_up, valuation)}"]
    else:
        remarks = [_prospects(six, valuation)]
    beside = _neighbours(dropped, valuation.knowledge.rival_holds)
    if beside:
        remarks.append(f"gives up a card next to the opponent's {series(beside)}")
    if valuation.stacks[stack_index]:
        buried = valuation.stacks[stack_index][-1]
        aside = ", a useful card" if _neighbours(buried, six) else ""
        remarks.append(f"buries {buried}{aside}")
    return ", and ".join(remarks)


def _awaited(six: list[Card], passed_up: int, valuation: Valuation) -> str:
    """Return the cards that would score more than a complete hand passes up, in words."""
    wanted = []
    tops = [stack[-1] for stack in valuation.stacks if stack]
    in_reach = [*tops, *valuation.knowledge.unseen]
    extending = [card for card in in_reach if hands.all_in_runs([*six, card], valuation.rules)]
    if extending and passed_up < ALL_IN_RUNS:
        wanted.append(f"{series(extending, 'or')}, for {ALL_IN_RUNS}")
    stakes = valuation.stakes
    least = stakes.need if stakes.falls_short(passed_up) else passed_up + 1
    if least <= ACE:
        wanted.append(f"any card worth {least} or more")
    return ", or ".join(wanted) or "nothing better"


def _prospects(six: list[Card], valuation: Valuation) -> str:
    """Return what it does to keep these cards, such as "leaves 1 run and 3 strays"."""
    grouping = hands.group(six, valuation.rules)
    if grouping.all_in_runs:
        return "completes the hand"
    by_name = {"run": grouping.runs, "pair": grouping.pairs, "stray": grouping.strays}
    parts = [count(len(part), name) for name, part in by_name.items() if part]
    live = len(_outs(six, valuation))
    if live:
        parts.append(f"{count(live, 'way')} to complete the hand")
    return f"leaves {series(parts)}"


COACH = Coach(unit="points", slip=2.5, values=values, reason=reason, outs=outs, step=0.5)
