"""What a game's coach makes of a position.

A hint ranks the legal moves, with reasons and outs. A review asks the same of every move that was
played, and marks those that cost most.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypedDict

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.engine.bots import find_coach
from ladder_cli.engine.fields import AnyMove, TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.round import Round
from ladder_cli.engine.view import View
from ladder_cli.errors import IllegalError
from ladder_cli.match.audit import Report
from ladder_cli.match.log import DealtGame
from ladder_cli.match.names import read_players
from ladder_cli.match.session import after_moves, steps

MARKS_A_ROUND = 3  # the costliest slips; every missed lay-down is marked as well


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
    outs = None
    if coach.outs and (found := coach.outs(view)):
        goal, cards, unseen = found
        live = sum(cards.values())
        chance = live / unseen if unseen else 0.0  # that the next unseen card is an out
        outs = CountedOuts(goal=goal, cards=cards, unseen=unseen, count=live, chance=chance)
    moves = [
        RankedMove(move=str(move), value=round(value, 2), reason=coach.reason(view, move))
        for move, value in coach.ranked(view, legal)
    ]
    return Hint(game=game.name, player=view.player, unit=coach.unit, moves=moves, outs=outs)


def advise_on_cards(
    game: Game, cards: TypedCards, seats: int | None, typed_rules: object
) -> tuple[Hint, list[str]]:
    """Return a hint on cards typed at a real table, and notes on what had to be assumed."""
    if seats is None:
        seats = 2
    game.check_seats(seats)
    players = tuple(read_players(seats))
    state, notes = game.state.from_typed(cards, players, game.rules(typed_rules))
    game.refuse_other_fields(cards, [field.name for field in game.fields])
    round = Round(game, state, "", 1, dict.fromkeys(players, 0))
    return advise(game, round.view(round.turn), round.legal()), notes


class Mark(NamedTuple):
    """A slip: a move that cost enough to be worth a remark."""

    cost: float
    unit: str
    better: str  # the coach's move
    reason: str  # what that move does
    missed_lay_down: bool


class Review:
    """Each player's moves and slips, over the rounds reviewed."""

    def __init__(self) -> None:
        self.moves: Counter[str] = Counter()
        self.slips: defaultdict[str, list[float]] = defaultdict(list)  # the cost of each
        self.marked = 0
        self.has_missed_lay_down = False

    def review(
        self, report: Report, number: int, only: str | None, on_move: Callable[[float], None]
    ) -> dict[int, Mark]:
        """Count a round's slips, and return the worst of them by move number.

        `only` names the one player to review. `on_move` is told what share of the round is done.
        """
        players = [player for player in report.log.players if only in (None, player)]
        if not isinstance(report.log, DealtGame):  # only those whose cards were all known
            ended = after_moves(report, number)
            players = [p for p in ended.state.players if p in players and ended.knows(p)]
        moves = report.entries[number - 1].moves
        positions = steps(report, number)
        marks = {}
        for done, typed in enumerate(moves):
            on_move(done / len(moves))
            position = next(positions)
            player = position.turn
            if player is None or player not in players:
                continue
            self.moves[player] += 1
            if mark := _mark(position, typed):
                marks[done + 1] = mark
                self.slips[player].append(mark.cost)
                self.has_missed_lay_down |= mark.missed_lay_down
        slips = [move for move, mark in marks.items() if not mark.missed_lay_down]
        slips.sort(key=lambda move: -marks[move].cost)
        for move in slips[MARKS_A_ROUND:]:
            del marks[move]
        self.marked += len(marks)
        return marks


def _mark(position: Round, typed: str) -> Mark | None:
    """Return the mark for the move that is about to be played, if it is a slip."""
    coach = find_coach(position.game)
    legal = position.legal()
    if len(legal) < 2:
        return None
    view = position.view(position.turn)
    ranked = coach.ranked(view, legal)
    best, best_value = ranked[0]  # as the hint would have said
    cost = best_value - dict(ranked)[position.read_move(typed)]
    missed_lay_down = best == position.state.winning_move()
    if cost <= 0 or (cost < coach.slip and not missed_lay_down):
        return None
    return Mark(round(cost, 1), coach.unit, str(best), coach.reason(view, best), missed_lay_down)
