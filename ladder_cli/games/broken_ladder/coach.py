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
    ahead, hand = Lookahead(view), hand_of(view)

    def worth(move: Move) -> float:
        if move == DRAW:
            return ahead.drawn(hand)
        if move == TAKE:
            return ahead.best([*hand, SIGNED[view.table["discards"][-1]]])
        if move != LAY_DOWN:
            return ahead.kept(*_after(view, move), deep=True)
        if hands.is_valid(hand, ahead.gap, ahead.relaxed):
            return ahead.won[hands.value(hand)]
        penalty = hands.lay_down_score(hands.value(hand), False)
        return ahead.stakes.lost(0, 0) + penalty

    return [worth(move) for move in legal]


def _after(view: View, discard: Move) -> tuple[list[int], int]:
    hand = hand_of(view)
    card = hand.pop(view.hand.index(discard.card))
    return hand, card


def _outs(view: View, odds: Odds, hand: list[int]) -> dict[str, int]:
    swaps = hands.mends(hand, gap_of(view), view.rules["relaxed"])
    return {
        str(hands.unsigned(n)): odds.unseen[n]
        for n in sorted(n for _, n in swaps)
        if odds.unseen[n]
    }


def outs(view: View) -> Outs | None:
    hand, odds = hand_of(view), Odds(view)
    goal = "make the hand valid"
    if len(hand) > HAND_SIZE:
        best = COACH.ranked(view, [DISCARD[card] for card in view.hand])[0][0]
        hand, goal = _after(view, best)[0], f"{goal} after {best}"
    if hands.is_valid(hand, gap_of(view), view.rules["relaxed"]):
        return None
    return Outs(goal, _outs(view, odds, hand), odds.unseen.total())


def reason(view: View, move: Move) -> str:
    ahead, hand = Lookahead(view), hand_of(view)
    valid = len(hand) == HAND_SIZE and hands.is_valid(hand, ahead.gap, ahead.relaxed)
    score = hands.lay_down_score(hands.value(hand), valid)
    if move == LAY_DOWN:
        won = f"wins the round with {score}{ahead.stakes.remark(score)}"
        return won if valid else f"is not valid, so scores {score} and puts the player out"
    if valid and move == DRAW:
        best = sorted(ahead.odds.chances, key=lambda card: -ahead.best([*hand, card]))[:3]
        goal = f"the {ahead.stakes.need} needed" if ahead.stakes.falls_short(score) else "more"
        wanted = series(map(hands.unsigned, best), "or")
        return f"passes up {score} to build toward {goal}, waiting for {wanted}"
    if move == DRAW:
        live, unseen = sum(_outs(view, ahead.odds, hand).values()), ahead.odds.unseen.total()
        if not live:
            return "may bring the hand nearer, though no one card makes it valid yet"
        return f"makes the hand valid with {live} of the {unseen} unseen cards"
    if move == TAKE:
        cards = [*view.hand, view.table["discards"][-1]]
        six = [SIGNED[card] for card in cards]
        worths = [ahead.kept(k, card) for k, card in zip(hands.keeps(six), six, strict=True)]
        at = worths.index(max(worths))
        if six[at] == six[-1]:
            return f"brings {cards[-1]}, of no use to the hand"
        swap = (
            f"swaps {cards[at]} for {cards[-1]} and {_prospects(view, ahead, hands.keeps(six)[at])}"
        )
        return f"passes up {score}, {swap}" if valid else swap
    keep, card = _after(view, move)
    text = _prospects(view, ahead, keep)
    if not ahead.odds.rivals or hands.is_valid(keep, ahead.gap, ahead.relaxed):
        return text
    return f"{text}, and is {ahead.odds.feeds(card):.0%} likely to help the next player"


def _prospects(view: View, ahead: Lookahead, keep: list[int]) -> str:
    value = hands.value(keep)
    score = hands.lay_down_score(value, True)
    need = f" ({ahead.stakes.need} are needed)" if ahead.stakes.falls_short(score) else ""
    if hands.is_valid(keep, ahead.gap, ahead.relaxed):
        return f"leaves a valid hand, for {score} next turn{need}"
    live = sum(_outs(view, ahead.odds, keep).values())
    return f"leaves a value of {value}{need} and {count(live, 'way')} to a valid hand"


COACH = Coach("points", 40.0, values, reason, outs, step=5)
