"""A hint: the legal moves in the coach's order, with reasons and outs."""

from typing import Any

from ladder_cli.engine.coach import ranked
from ladder_cli.engine.game import Game
from ladder_cli.engine.round import View


def advise(game: Game, view: View, legal: list[str]) -> dict[str, Any]:
    coach = game.coach()
    moves = [
        {"move": move, "value": round(value, 2), "reason": coach.reason(view, move)}
        for move, value in ranked(coach, view, legal)
    ]
    advice = {"game": game.name, "player": view.player, "unit": coach.UNIT, "moves": moves}
    if (outs := coach.outs(view)) is None:
        return {**advice, "outs": None}
    live = sum(outs.cards.values())
    chance = live / outs.unseen if outs.unseen else 0.0
    return {**advice, "outs": {**outs._asdict(), "count": live, "chance": chance}}
