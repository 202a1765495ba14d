"""A hint: the legal moves in the coach's order, with reasons and outs."""

from typing import TypedDict

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.engine.bots import find_coach
from ladder_cli.engine.coach import Outs
from ladder_cli.engine.fields import AnyMove, TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.round import Round
from ladder_cli.engine.view import View
from ladder_cli.errors import IllegalError
from ladder_cli.match.names import read_players


class RankedMove(TypedDict):
    move: str
    value: float
    reason: str


class CountedOuts(TypedDict):
    goal: str
    cards: dict[str, int]
    unseen: int
    count: int
    chance: float


class Hint(TypedDict):
    game: str
    player: str | None
    unit: str
    moves: list[RankedMove]
    outs: CountedOuts | None


def advise(game: Game, view: View, legal: list[AnyMove]) -> Hint:
    """Return a hint for the player of a view, whose cards must all be known."""
    if UNKNOWN in view.hand:
        raise IllegalError(f"{view.player} is to move, and the log does not give all their cards.")
    coach = find_coach(game)
    outs = coach.outs(view) if coach.outs else None
    moves: list[RankedMove] = []
    for move, value in coach.ranked(view, legal):
        reason = coach.reason(view, move)
        moves.append({"move": str(move), "value": round(value, 2), "reason": reason})
    return {
        "game": game.name,
        "player": view.player,
        "unit": coach.unit,
        "moves": moves,
        "outs": None if outs is None else _counted(outs),
    }


def _counted(outs: Outs) -> CountedOuts:
    """Return outs with their number, and the chance that the next unseen card is one."""
    goal, cards, unseen = outs
    live = sum(cards.values())
    chance = live / unseen if unseen else 0.0
    return {"goal": goal, "cards": cards, "unseen": unseen, "count": live, "chance": chance}


def advise_on_cards(
    game: Game, cards: TypedCards, seats: int | None, typed_rules: object
) -> tuple[Hint, list[str]]:
    """Return a hint on cards typed at a real table, and notes on what had to be assumed."""
    if seats is None:
        seats = 2
    game.check_seats(seats)
    players = tuple(read_players(seats))
    state, notes = game.parts.state.from_typed(cards, players, game.rules(typed_rules))
    game.refuse_other_fields(cards, [field.name for field in game.fields])
    round = Round(game, state, "", 1, dict.fromkeys(players, 0))
    return advise(game, round.view(round.turn), round.legal()), notes
