"""LaddersUp! moves, valued by a `Search` and put into words."""

from ladder_cli.engine.coach import Coach
from ladder_cli.games.ladders_up.pack import COLOURWAYS, UNICORN_PLUS, WILDS
from ladder_cli.games.ladders_up.plays import Move, Play, Position, after, plays, without
from ladder_cli.games.ladders_up.rules import Rules
from ladder_cli.games.ladders_up.search import WON, Search
from ladder_cli.games.ladders_up.view import View, position_of, wilds_in
from ladder_cli.words import count, series


def _plays(position: Position, rules: Rules) -> dict[Move, Play]:
    return {play.move: play for play in plays(position, rules)}


def values(view: View, legal: list[Move]) -> list[float]:
    search, position = Search(view), position_of(view)
    known = _plays(position, view.rules)

    def worth(move: Move) -> float:
        if move not in known:
            return search.discard(position, move.source or None)
        if move.colourway and view.rules["colourways"] == "mixed":
            move = move._replace(colourway=COLOURWAYS[0])  # one search does for all five
        return search.play(position, known[move])

    return [worth(move) for move in legal]


def reason(view: View, move: Move) -> str:
    search, position = Search(view), position_of(view)
    play = _plays(position, view.rules).get(move)
    if play is None:
        return _closing(search, position, move.source or None)
    following = after(position, play)[0]
    if search.stack <= 1 and search.play(position, play) >= WON:
        return "leads to a win this turn"
    remarks = []
    if play.from_stack:
        remarks.append(f"brings the stack down to {search.stack - 1}")
    elif play.verb == "swap":
        remarks.append("wins a wild")
    else:
        before, gaps = search.gaps(position), search.gaps(following)
        if gaps is not None and gaps <= wilds_in(following.hand):
            remarks.append("lets the stack's top card go this turn")
        elif before is not None and (gaps is None or gaps > before):
            remarks.append("makes the stack's top card harder to play")
        remarks.append("spends a wild" if play.card in WILDS else "makes room for a fresh card")
    if play.card == UNICORN_PLUS and search.bonus:
        remarks.append("draws a bonus card")
    lacked, lacks = search.lacking(position.ladders), search.lacking(following.ladders)
    if lacked is not None and (lacks is None or lacks > lacked):
        remarks.append(f"holds up {search.rival}'s top card")
    elif lacked is not None and lacks is not None and lacks < lacked:
        remarks.append(_helps(search.rival, lacks))
    return series(remarks)


def _closing(search: Search, position: Position, card: str | None) -> str:
    if search.discard(position, card) >= WON / 2:
        return "wins the round"
    remarks = ["ends the turn"]
    if card in WILDS:
        remarks.append("throws a wild away")
    elif card and search.gaps(position._replace(hand=without(position.hand, card))) != search.gaps(
        position
    ):
        remarks.append("loses a card that leads to the stack's top card")
    elif card:
        remarks.append("loses nothing that the stack's top card needs")
    if search.lacking(position.ladders) == 0:
        remarks.append(_helps(search.rival, 0))
    return series(remarks)


def _helps(rival: str, lacking: int) -> str:
    if not lacking:
        return f"lets {rival} play their top card"
    return f"brings {rival}'s top card within {count(lacking, 'play')}"


_GRADES = ((0.2, "little"), (0.9, "a bit"), (WON / 2, "a lot"), (float("inf"), "a win"))
COACH = Coach("stack cards", 0.6, values, reason, grades=_GRADES)
