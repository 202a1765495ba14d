"""The table as it stands, and what has just happened at it."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.display.scores import round_scores
from ladder_cli.engine.blocks import Block, Line, Span, faint, joined, strong
from ladder_cli.engine.game import Game
from ladder_cli.engine.narrator import Hands
from ladder_cli.engine.round import Round
from ladder_cli.engine.rules import SharedRules
from ladder_cli.engine.view import Event, View
from ladder_cli.words import count


def in_sight(round: Round, player: str | None, *, reveal: bool) -> tuple[View, Hands]:
    """Return a player's or an onlooker's view, and the hands that lie face up for them."""
    view = round.view(player)
    is_over = round.turn is None
    if is_over or UNKNOWN in view.hand or player not in view.players:
        view = view._replace(player=None)
    shown_players = {player}
    if is_over:
        shown_players.update(round.game.hands(round.result()))  # those that were scored
    hands = round.state.named_hands()
    return view, {owner: hand for owner, hand in hands.items() if reveal or owner in shown_players}


def board(round: Round, player: str | None, *, reveal: bool = False) -> list[Block]:
    """Return the table as a player or an onlooker sees it. `reveal` shows every hand."""
    view, hands = in_sight(round, player, reveal=reveal)
    return round.game.narrator.board(view, hands)


def heading(rules: SharedRules, number: int) -> Span:
    if rules["rounds"] and not rules["target"]:
        return strong(f"Round {number} of {rules['rounds']}")
    return strong(f"Round {number}")


def recent(view: View) -> Sequence[Event]:
    """Return the events from this player's last move on."""
    events = view.events
    for at in reversed(range(len(events))):
        # A move's first event is its maker's; the rest may be other players'.
        begins_move = at == 0 or events[at - 1].move != events[at].move
        if begins_move and events[at].player == view.player:
            return events[at:]
    return events


def told(round: Round, events: Sequence[Event], viewer: str | None) -> list[Block]:
    """Return the events in words: a line for each rival's turn, if the game can sum one up."""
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
    """Return what a player needs for their move: what has happened, the totals and the board."""
    lately = []
    if player:
        lately = told(round, recent(round.view(player)), player)
    seats: list[Line] = []
    for name, total in round.totals.items():
        kind = f" ({bots[name]})" if name in bots else ""
        seats.append([name, faint(kind), f" {total}"])
    top = [heading(round.state.rules, round.number), "   ", *joined(seats, ", ")]
    return [*lately, "", top, *board(round, player)]


def stall_line(game: Game, rules: SharedRules) -> str:
    limit = count(rules["turn-limit"], "turn")
    held = ", and every hand scores as it was held" if game.hand_field else ""
    return f"The round stalled: it reached the limit of {limit}. Nobody wins it{held}."


def ending(round: Round, scores: Mapping[str, int], *, reveal: bool = False) -> list[Block]:
    """Return the table as a round ended, and its scores."""
    blocks: list[Block] = ["", *board(round, None, reveal=reveal)]
    if round.state.stalled:
        blocks.append(stall_line(round.game, round.state.rules))
    return [*blocks, round_scores(round.number, scores)]
