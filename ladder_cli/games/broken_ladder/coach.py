"""Broken Ladder moves, valued by a `Lookahead` and put into words."""

from ladder_cli.engine.coach import Coach, Outs
from ladder_cli.games.broken_ladder import hands
from ladder_cli.games.broken_ladder.hands import HAND_SIZE, SIGNED
from ladder_cli.games.broken_ladder.lookahead import Lookahead
from ladder_cli.games.broken_ladder.moves import DISCARD, DRAW, LAY_DOWN, TAKE, Move
from ladder_cli.games.broken_ladder.odds import Odds
from ladder_cli.games.broken_ladder.view import View, gap_of, hand_of
from ladder_cli.words import count, series


def values(view: View, legal: list[Move]) -> list[float]:
    ahead = Lookahead(view)
    return [_worth(move, view, ahead) for move in legal]


def _worth(move: Move, view: View, ahead: Lookahead) -> float:
    hand = hand_of(view)
    if move == DRAW:
        return ahead.drawn(hand)
    if move == TAKE:
        top = SIGNED[view.table["discards"][-1]]
        return ahead.best([*hand, top])
    if move != LAY_DOWN:
        keep, card = _after(view, move)
        return ahead.kept(keep, card, deep=True)
    if ahead.is_valid(hand):
        return ahead.won[hands.value(hand)]
    penalty = hands.lay_down_score(hands.value(hand), valid=False)
    return ahead.stakes.lost(0, 0) + penalty


def _after(view: View, discard: Move) -> tuple[list[int], int]:
    """Return the five cards that a discard keeps, and the one that it throws."""
    hand = hand_of(view)
    card = hand.pop(view.hand.index(discard.card))
    return hand, card


def _outs(view: View, odds: Odds, hand: list[int]) -> dict[str, int]:
    """Return how many are unseen of each card that would make the hand valid."""
    swaps = hands.mends(hand, gap_of(view), view.rules["relaxed"])
    wanted = sorted(new for _, new in swaps)
    return {str(hands.unsigned(card)): odds.unseen[card] for card in wanted if odds.unseen[card]}


def outs(view: View) -> Outs | None:
    hand = hand_of(view)
    goal = "make the hand valid"
    if len(hand) > HAND_SIZE:
        best, _ = COACH.ranked(view, [DISCARD[card] for card in view.hand])[0]
        hand, _ = _after(view, best)
        goal += f" after {best}"
    if hands.is_valid(hand, gap_of(view), view.rules["relaxed"]):
        return None
    odds = Odds(view)
    return Outs(goal, _outs(view, odds, hand), odds.unseen.total())


def reason(view: View, move: Move) -> str:
    ahead = Lookahead(view)
    if move.verb == "discard":
        return _reason_to_discard(view, ahead, move)
    hand = hand_of(view)
    valid = ahead.is_valid(hand)
    score = hands.lay_down_score(hands.value(hand), valid)
    if move == TAKE:
        return _reason_to_take(view, ahead, passed_up=score if valid else None)
    if move == DRAW:
        return _reason_to_wait(hand, ahead, score) if valid else _reason_to_draw(view, ahead)
    if valid:
        return f"wins the round with {score}{ahead.stakes.remark(score)}"
    return f"is not valid, so scores {score} and puts the player out"


def _reason_to_wait(hand: list[int], ahead: Lookahead, passed_up: int) -> str:
    best = sorted(ahead.odds.chances, key=lambda card: -ahead.best([*hand, card]))[:3]
    wanted = series(map(hands.unsigned, best), "or")
    goal = f"the {ahead.stakes.need} needed" if ahead.stakes.falls_short(passed_up) else "more"
    return f"passes up {passed_up} to build toward {goal}, waiting for {wanted}"


def _reason_to_draw(view: View, ahead: Lookahead) -> str:
    live = sum(_outs(view, ahead.odds, hand_of(view)).values())
    if not live:
        return "may bring the hand nearer, though no one card makes it valid yet"
    return f"makes the hand valid with {live} of the {ahead.odds.unseen.total()} unseen cards"


def _reason_to_take(view: View, ahead: Lookahead, passed_up: int | None) -> str:
    top = view.table["discards"][-1]
    cards = [*view.hand, top]
    six = [SIGNED[card] for card in cards]
    keeps = hands.keeps(six)
    worths = list(map(ahead.kept, keeps, six))
    thrown = worths.index(max(worths))
    if six[thrown] == SIGNED[top]:
        return f"brings {top}, of no use to the hand"
    swap = f"swaps {cards[thrown]} for {top} and {_prospects(view, ahead, keeps[thrown])}"
    return swap if passed_up is None else f"passes up {passed_up}, {swap}"


def _reason_to_discard(view: View, ahead: Lookahead, move: Move) -> str:
    keep, card = _after(view, move)
    prospects = _prospects(view, ahead, keep)
    if not ahead.odds.rivals or ahead.is_valid(keep):
        return prospects
    return f"{prospects}, and is {ahead.odds.feeds(card):.0%} likely to help the next player"


def _prospects(view: View, ahead: Lookahead, keep: list[int]) -> str:
    value = hands.value(keep)
    score = hands.lay_down_score(value, valid=True)
    need = f" ({ahead.stakes.need} are needed)" if ahead.stakes.falls_short(score) else ""
    if ahead.is_valid(keep):
        return f"leaves a valid hand, for {score} next turn{need}"
    live = sum(_outs(view, ahead.odds, keep).values())
    return f"leaves a value of {value}{need} and {count(live, 'way')} to a valid hand"


COACH = Coach("points", 40.0, values, reason, outs, step=5)
