"""Ladders moves, valued by an `Valuation` and put into words."""

from collections.abc import Mapping

from ladder_cli.cards import DECK, Card
from ladder_cli.engine.coach import Outs
from ladder_cli.engine.house_rules import Rules
from ladder_cli.engine.round import LAY_DOWN, View
from ladder_cli.errors import InputError, errors_at
from ladder_cli.games.ladders import GAME, hands
from ladder_cli.games.ladders.hands import HAND_SIZE, SUIT, VALUE
from ladder_cli.games.ladders.referee import check_copies, read_exact, read_hand
from ladder_cli.games.ladders.round import STACKS, legal_moves
from ladder_cli.games.ladders.valuation import Valuation
from ladder_cli.words import count, series

UNIT = "points"
SLIP = 2.5


def values(view: View, legal: list[str]) -> list[float]:
    valuation, hand = Valuation(view), view.hand
    layouts = valuation.layouts() if len(hand) > HAND_SIZE else []

    def worth(move: str) -> float:
        match move.split():
            case ["draw"]:
                return valuation.drawn(hand)
            case ["take", stack]:
                at = STACKS.index(stack)
                return valuation.picked_up([*hand, valuation.stacks[at][-1]], valuation.layouts(at))
            case ["drop", card, stack]:
                return layouts[STACKS.index(stack)].after(hand, card)
            case _:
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


def reason(view: View, move: str) -> str:
    valuation, hand, rules = Valuation(view), view.hand, view.rules
    verb, *words = move.split()
    if verb == LAY_DOWN:
        return f"ends the round with {hands.ending_score(hand, rules)}"
    if verb == "draw":
        if hands.all_in_runs(hand, rules):
            return "any card ends the round, for its value"
        live, unseen = len(_outs(hand, valuation)), len(valuation.unseen)
        if live:
            return f"{live} of the {unseen} unseen cards would complete the hand"
        return "no one card completes the hand yet, and a new card may join one of yours"
    at = STACKS.index(words[-1])
    if verb == "take":
        seven = [*hand, valuation.stacks[at][-1]]
        if score := hands.ending_score(seven, rules):
            return f"{seven[-1]} ends the round with {score}"
        drop = _best_drop(seven, valuation, at)
        if drop == seven[-1]:
            return f"{drop} does nothing for the hand, and only digs into the stack"
        return f"{seven[-1]} for {drop} {_prospects(hands.without(seven, drop), valuation)}"
    six, covered = hands.without(hand, words[0]), valuation.stacks[at][-1:]
    remarks = [_prospects(six, valuation)]
    if beside := _neighbours(words[0], valuation.known):
        remarks.append(f"it lies next to the opponent's {series(beside)}")
    for top in covered:
        wanted = ", which you could use" if _neighbours(top, six) else ""
        remarks.append(f"buries {top}{wanted}")
    return "; ".join(remarks)


def _prospects(six: list[Card], valuation: Valuation) -> str:
    grouping = hands.group(six, valuation.rules)
    if grouping.all_in_runs:
        return "completes the hand"
    sizes = {"run": grouping.runs, "pair": grouping.pairs, "stray": grouping.strays}
    parts = [count(len(part), name) for name, part in sizes.items() if part]
    if live := len(_outs(six, valuation)):
        parts.append(count(live, "out"))
    return f"leaves {series(parts)}"


def imagine(
    typed: Mapping[str, object], rules: Rules, players: int
) -> tuple[View, list[str], list[str]]:
    hand = read_hand(typed["hand"])
    with errors_at("--seen"):
        seen = read_exact(typed.get("seen") or [])
    with errors_at("--top"):
        tops = read_exact(typed.get("top") or [])
        if len(tops) > len(STACKS):
            raise InputError(f"there are only {len(STACKS)} stacks.")
    check_copies([*hand, *seen, *tops])
    stacks = [tops[at : at + 1] for at in range(len(STACKS))]
    deck = max(0, len(DECK) - HAND_SIZE - len(hand) - len(seen) - len(tops))
    table = {"stacks": stacks, "deck": deck, "gone": seen}
    view = View(GAME.name, rules, ("P1", "P2"), "P1", "P1", hand, table, ())
    return view, legal_moves(hand, stacks, deck, rules), []
