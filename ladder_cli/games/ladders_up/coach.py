"""LaddersUp! moves, valued by a `Search` and put into words."""

from collections.abc import Iterator

from ladder_cli.engine.coach import Coach
from ladder_cli.games.ladders_up.pack import COLOURWAYS, UNICORN_PLUS, WILDS, wilds_in
from ladder_cli.games.ladders_up.plays import Move, Play, Situation, after, play_of, without
from ladder_cli.games.ladders_up.search import Search
from ladder_cli.games.ladders_up.valuation import WON, Valuation
from ladder_cli.games.ladders_up.view import View, situation_of
from ladder_cli.words import count, series


def values(view: View, legal: list[Move]) -> list[float]:
    """Return what each legal move is worth, in Personal Stack cards."""
    search = Search(view)
    situation = situation_of(view)
    worths: dict[Move, float] = {}
    for move in legal:
        play = play_of(move, situation)
        if play is None:
            worths[move] = search.valuation.after_discard(situation, move.source or None)
        elif move.colourway and view.rules["colourways"] == "mixed":
            # Any colourway is as good, so the search for the first does for all five.
            first_start = move._replace(colourway=COLOURWAYS[0])
            if first_start in worths:
                worths[move] = worths[first_start]
            else:
                worths[move] = search.worth(situation, play)
        else:
            worths[move] = search.worth(situation, play)
    return [worths[move] for move in legal]


def reason(view: View, move: Move) -> str:
    """Return what a legal move does, in words that can follow "which"."""
    search = Search(view)
    valuation = search.valuation
    situation = situation_of(view)
    play = play_of(move, situation)
    if play is None:
        return _reason_for_closing(valuation, situation, move.source or None)
    if valuation.stack_size <= 1 and search.worth(situation, play) >= WON:
        return "leads to a win this turn"
    following, _ = after(situation, play)
    remarks = list(_effects_on_player(valuation, play, situation, following))
    if play.card == UNICORN_PLUS and search.gives_bonus:
        remarks.append("draws a bonus card")
    remarks += _effects_on_rival(valuation, situation, following)
    return series(remarks)


def _effects_on_player(
    valuation: Valuation, play: Play, before: Situation, following: Situation
) -> Iterator[str]:
    if play.from_stack:
        yield f"brings the stack down to {valuation.stack_size - 1}"
        return
    if play.verb == "swap":
        yield "wins a wild"
        return
    gaps_before = valuation.gaps(before)
    gaps = valuation.gaps(following)
    if gaps is not None and gaps_before is not None:
        if gaps <= wilds_in(following.hand):
            yield "lets the stack's top card go this turn"
        elif gaps > gaps_before:
            yield "makes the stack's top card harder to play"
    yield "spends a wild" if play.card in WILDS else "makes room for a fresh card"


def _effects_on_rival(
    valuation: Valuation, before: Situation, following: Situation
) -> Iterator[str]:
    lacked = valuation.rival_lacks(before)
    lacks = valuation.rival_lacks(following)
    if lacked is None or lacks is None:
        return
    if lacks > lacked:
        yield f"holds up {valuation.rival}'s top card"
    elif lacks < lacked:
        yield _helps(valuation.rival, lacks)


def _reason_for_closing(valuation: Valuation, situation: Situation, card: str | None) -> str:
    """Return what a discard does; with no card, what ending the turn does."""
    if valuation.after_discard(situation, card) >= WON / 2:
        return "wins the round"
    remarks = ["ends the turn"]
    if card in WILDS:
        remarks.append("throws a wild away")
    elif card:
        following = situation._replace(hand=without(situation.hand, card))
        if valuation.gaps(following) == valuation.gaps(situation):
            remarks.append("loses nothing that the stack's top card needs")
        else:
            remarks.append("loses a card that leads to the stack's top card")
    if valuation.rival_lacks(situation) == 0:
        remarks.append(_helps(valuation.rival, 0))
    return series(remarks)


def _helps(rival: str, lacking: int) -> str:
    if not lacking:
        return f"lets {rival} play their top card"
    return f"brings {rival}'s top card within {count(lacking, 'play')}"


_GRADES = ((0.2, "little"), (0.9, "a bit"), (WON / 2, "a lot"), (float("inf"), "a sure win"))
COACH = Coach(unit="stack cards", slip=0.6, values=values, reason=reason, grades=_GRADES)
