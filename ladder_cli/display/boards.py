"""The table as it stands, and what has just happened at it."""

from collections.abc import Mapping, Sequence

from ladder_cli.display.scores import round_scores
from ladder_cli.engine.blocks import Block, Span, strong
from ladder_cli.engine.house_rules import SharedRules
from ladder_cli.engine.round import Round
from ladder_cli.engine.view import Event, View
from ladder_cli.words import count


def board(round: Round, player: str | None, *, reveal: bool = False) -> list[Block]:
    """The table as a player or an onlooker sees it. Hands that were scored lie face up."""
    view, shown = round.view(player), {player}
    if round.turn is None:
        shown.update(round.game.hands(round.result()))
        view = view._replace(player=None)
    hands = {p: hand for p, hand in round.state.named_hands().items() if reveal or p in shown}
    return round.game.parts.narrator.board(view, hands)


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


def told(round: Round, events: Sequence[Event]) -> list[Block]:
    return [round.game.parts.narrator.tell(event) for event in events]


def position_blocks(round: Round, player: str | None) -> list[Block]:
    lately = told(round, recent(round.view(player))) if player else []
    return [*lately, "", heading(round.state.rules, round.number), *board(round, player)]


def ending(round: Round, scores: Mapping[str, int], *, reveal: bool = False) -> list[Block]:
    blocks: list[Block] = ["", *board(round, None, reveal=reveal)]
    if round.state.stalled:
        blocks.append(f"The round stalled after {count(round.state.turns, 'turn')}.")
    return [*blocks, round_scores(round.number, scores)]
