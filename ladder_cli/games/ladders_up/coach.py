"""LaddersUp! moves, valued by a `Search` and put into words."""

from ladder_cli.engine.coach import Coach
from ladder_cli.games.ladders_up.pack import COLOURWAYS, UNICORN_PLUS, WILDS
from ladder_cli.games.ladders_up.plays import Move, Play, Situation, after, plays, without
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.search import WON, Search
from ladder_cli.games.ladders_up.view import View, situation_of, wilds_in
from ladder_cli.words import count, series


def _plays(situation: Situation, rules: Rules) -> dict[Move, Play]:
    return {play.move: play for play in plays(situation, rules)}


def values(view: View, legal: list[Move]) -> list[float]:
    search, situation = Search(view), situation_of(view)
    known = _plays(situation, view.rules)

    def worth(move: Move) -> float:
        if move not in known:
            return search.discard(situation, move.source or None)
        if move.colourway and view.rules["colourways"] == "mixed":
            move = move._replace(colourway=COLOURWAYS[0])  # one search does for all five
        return search.play(situation, known[move])

    return [worth(move) for move in legal]


def reason(view: View, move: Move) -> str:
    search, situation = Search(view), situation_of(view)
    play = _plays(situation, view.rules).get(move)
    if play is None:
        return _closing(search, situation, move.source or None)
    following = after(situation, play)[0]
    if search.stack <= 1 and search.play(situation, play) >= WON:
        return "leads to a win this turn"
    remarks = []
    if play.from_stack:
        remarks.append(f"brings the stack down to {search.stack - 1}")
    elif play.verb == "swap":
        remarks.append("wins a wild")
    else:
        before, gaps = search.gaps(situation), search.gaps(following)
        if gaps is not None and gaps <= wilds_in(following.hand):
            remarks.append("lets the stack's top card go this turn")
        elif before is not None and (gaps is None or gaps > before):
            remarks.append("makes the stack's top card harder to play")
        remarks.append("spends a wild" if play.card in WILDS else "makes room for a fresh card")
    if play.card == UNICORN_PLUS and search.bonus:
        remarks.append("draws a bonus card")
    lacked, lacks = search.lacking(situation.ladders), search.lacking(following.ladders)
    if lacked is not None and (lacks is None or lacks > lacked):
        remarks.append(f"holds up {search.rival}'s top card")
    elif lacked is not None and lacks is not None and lacks < lacked:
        remarks.append(_helps(search.rival, lacks))
    return series(remarks)


def _closing(search: Search, situation: Situation, card: str | None) -> str:
    if search.discard(situation, card) >= WON / 2:
        return "wins the round"
    remarks = ["ends the turn"]
    if card in WILDS:
        remarks.append("throws a wild away")
    elif card and search.gaps(
        situation._replace(hand=without(situation.hand, card))
    ) != search.gaps(situation):
        remarks.append("loses a card that leads to the stack's top card")
    elif card:
        remarks.append("loses nothing that the stack's top card needs")
    if search.lacking(situation.ladders) == 0:
        remarks.append(_helps(search.rival, 0))
    return series(remarks)


def _helps(rival: str, lacking: int) -> str:
    if not lacking:
        return f"lets {rival} play their top card"
    return f"brings {rival}'s top card within {count(lacking, 'play')}"


_GRADES = ((0.2, "little"), (0.9, "a bit"), (WON / 2, "a lot"), (float("inf"), "a sure win"))
COACH = Coach("stack cards", 0.6, values, reason, grades=_GRADES)
