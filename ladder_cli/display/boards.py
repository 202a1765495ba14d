"""The table as it stands, and what has just happened at it."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from ladder_cli.deck import UNKNOWN
from ladder_cli.display.scores import round_scores
from ladder_cli.engine.blocks import Block, Line, Span, faint, joined, strong
from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import SharedRules
from ladder_cli.engine.narrator import Hands
from ladder_cli.engine.round import Round
from ladder_cli.engine.view import Event, View
from ladder_cli.words import count


def in_sight(round: Round, player: str | None, *, reveal: bool) -> tuple[View, Hands]:
    """What a player or an onlooker sees. Hands that were scored lie face up."""
    view, shown = round.view(player), {player}
    if round.turn is None:
        shown.update(round.game.hands(round.result()))
    if round.turn is None or UNKNOWN in view.hand or player not in view.players:
        view = view._replace(player=None)
    return view, {p: hand for p, hand in round.state.named_hands().items() if reveal or p in shown}


def board(round: Round, player: str | None, *, reveal: bool = False) -> list[Block]:
    return round.game.narrator.board(*in_sight(round, player, reveal=reveal))


def heading(rules: SharedRules, number: int) -> Span:
    limit = rules["rounds"]
    return strong(f"Round {number}" + (f" of {limit}" if limit and not rules["target"] else ""))


def recent(view: View) -> Sequence[Event]:
    """The events from this player's last move on. A move's first event is its maker's."""
    events = view.events
    for at in reversed(range(len(events))):
        if events[at].player == view.player and (at == 0 or events[at - 1].move != events[at].move):
            return events[at:]
    return events


def told(round: Round, events: Sequence[Event], viewer: str | None) -> list[Block]:
    narrator = round.game.narrator
    if narrator.tell_turn is None:
        return [narrator.tell(event) for event in events]
    turns = [list(turn) for _, turn in groupby(events, key=lambda event: event.player)]
    if len(turns) == 1 and turns[0][0].player == viewer:
        return [narrator.tell(event) for event in events]
    # The viewer knows how their own turn ended, and the board marks what they drew.
    lines = [narrator.tell_turn(turn) for turn in turns if turn[0].player != viewer]
    return [line for line in lines if line]


def position_blocks(round: Round, player: str | None, bots: Mapping[str, str]) -> list[Block]:
    lately = told(round, recent(round.view(player)), player) if player else []
    seats: list[Line] = [
        [name, faint(f" ({bots[name]})" if name in bots else ""), f" {total}"]
        for name, total in round.totals.items()
    ]
    top = [heading(round.state.rules, round.number), "   ", *joined(seats, ", ")]
    return [*lately, "", top, *board(round, player)]


def stall_line(game: Game, rules: SharedRules) -> str:
    limit = count(rules["turn-limit"], "turn")
    held = ", and every hand scores as it was held" if game.hand_field else ""
    return f"The round stalled: it reached the limit of {limit}. Nobody wins it{held}."


def ending(round: Round, scores: Mapping[str, int], *, reveal: bool = False) -> list[Block]:
    blocks: list[Block] = ["", *board(round, None, reveal=reveal)]
    if round.state.stalled:
        blocks.append(stall_line(round.game, round.state.rules))
    return [*blocks, round_scores(round.number, scores)]
