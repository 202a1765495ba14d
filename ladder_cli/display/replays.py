"""A game told move by move, and the table as it stands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ladder_cli.display.scores import round_scores
from ladder_cli.engine.blocks import Block, Grid, Line, Span, faces, faint, joined, strong
from ladder_cli.engine.round import Event, Round, View
from ladder_cli.match.audit import Audit, is_dealt
from ladder_cli.match.log import Log
from ladder_cli.match.positions import steps
from ladder_cli.words import count

if TYPE_CHECKING:
    from ladder_cli.analysis.review import Mark


def board(log: Log, state: Round, player: str | None, *, reveal: bool = False) -> list[Block]:
    """The table as a player or an onlooker sees it. Hands that were scored lie face up."""
    view = state.view(player)
    hands = {player: view.hand} if player else {}
    if state.turn is None:
        hands |= state.result().get("hands", {})
        view = view._replace(player=None)
    return log.game.narrator().board(view, state.named_hands() if reveal else hands)


def heading(log: Log, number: int) -> Span:
    limit = log.rules["rounds"]
    return strong(f"Round {number}" + (f" of {limit}" if limit and not log.rules["target"] else ""))


def recent(view: View) -> Sequence[Event]:
    """The events from this player's last move on. A move's first event is its maker's."""
    events = view.events
    for at in reversed(range(len(events))):
        if events[at].player == view.player and (at == 0 or events[at - 1].move != events[at].move):
            return events[at:]
    return events


def told(log: Log, events: Sequence[Event]) -> list[Block]:
    narrator = log.game.narrator()
    return [narrator.tell(event) for event in events]


def position_blocks(log: Log, state: Round, player: str | None) -> list[Block]:
    """What has just happened, and the table now."""
    lately = told(log, recent(state.view(player))) if player else []
    return [*lately, "", heading(log, state.number), *board(log, state, player)]


def ending(
    log: Log, state: Round, scores: Mapping[str, int], *, reveal: bool = False
) -> list[Block]:
    stall = [f"The round stalled after {count(state.turns, 'turn')}."] * state.stalled
    return ["", *board(log, state, None, reveal=reveal), *stall, round_scores(state.number, scores)]


def seen(events: Sequence[Event], player: str | None) -> Sequence[Event]:
    """A replay with no player shows everything."""
    return events if player is None else [event.seen_by(player) for event in events]


def moves_grid(log: Log, events: Sequence[Event], marks: "Mapping[int, Mark]") -> Grid:
    narrator, last = log.game.narrator(), 0
    rows: list[list[Line]] = []
    for event in events:
        first, last = event.move != last, event.move
        rows.append([faint(str(event.move) * first), narrator.tell(event)])
        if first and event.move in marks:
            rows.append([Span("?", "bad"), _remark(marks[event.move])])
    return Grid((), rows, "rl")


def _remark(mark: "Mark") -> Line:
    cost = f"about {mark.cost:g} {mark.unit}"
    if mark.missed_lay_down:
        judged = f"cost {cost}" if mark.cost > 0 else "waiting looks no worse"
        return [Span("Missed lay-down", "bad"), f" ({judged}): it {mark.reason}"]
    return [Span(f"Better: {mark.better}", "bad"), f" (by {cost}): {mark.reason}"]


def round_blocks(
    report: Audit, number: int, player: str | None, marks: "Mapping[int, Mark]"
) -> list[Block]:
    log = report.log
    blocks: list[Block] = ["", heading(log, number)]
    if not is_dealt(log.rounds[number - 1], log):
        return blocks + result_blocks(report, number)
    states = steps(log, number)
    state = next(states)
    blocks += board(log, state, player, reveal=player is None)
    for _ in states:
        pass
    if state.moves:
        blocks += ["", moves_grid(log, seen(state.events, player), marks)]
    if state.turn is None:
        return blocks + ending(
            log, state, report.outcomes[number - 1].scores, reveal=player is None
        )
    if state.moves:
        blocks += ["", *board(log, state, player, reveal=player is None)]
    return [*blocks, f"{state.turn} is to move."]


def result_blocks(report: Audit, number: int) -> list[Block]:
    """A physical round, which replays as its result."""
    log, outcome = report.log, report.outcomes[number - 1]
    result, referee = log.rounds[number - 1].get("result", {}), log.referee()
    rows: list[list[Line]] = []
    for player, points in outcome.scores.items():
        laid = player in result.get("laid_down", ())
        parts: list[Line] = []
        for name, typed in log.game.cards_in(result, player).items():
            if typed is not None and (laid or name == "hand"):
                cards = referee.read(name, typed, laid_down=laid)
                verb = ("laid down" if laid else "held") if name == "hand" else name.title()
                shown = faces([cards] if isinstance(cards, str) else cards)
                parts.insert(0 if name == "hand" else len(parts), [f"{verb} ", *shown])
        won = "won" * (player == outcome.winner)
        rows.append([player, strong(str(points)), joined(parts, "; ") or won])
    return [Grid((), rows, "lrl")]


def round_events(
    report: Audit, number: int, player: str | None, marks: "Mapping[int, Mark]"
) -> Iterator[dict[str, Any]]:
    """The same story for programs."""
    log, moves = report.log, 0
    if is_dealt(log.rounds[number - 1], log):
        states = steps(log, number)
        state = next(states)
        hands = {p: hand for p, hand in state.named_hands().items() if player in (None, p)}
        dealt = {"table": state.view(player).table, "hands": hands}
        yield {"round": number, "move": 0, "player": None, "action": "deal", **dealt}
        for _ in states:
            pass
        for event in seen(state.events, player):
            mark = marks.get(event.move) if event.move != moves else None
            yield {
                "round": number,
                **event.as_json(),
                **({"review": mark._asdict()} if mark else {}),
            }
            moves = event.move
    if number <= len(report.outcomes):
        scores, winner = report.outcomes[number - 1]
        known = (*(field.key for field in log.game.result_fields), "stalled")
        result = report.entries[number - 1].get("result", {})
        ended = {"result": {key: result[key] for key in known if key in result}, "scores": scores}
        yield {"round": number, "move": moves, "player": winner, "action": "result", **ended}
