"""A game told move by move, for people and for programs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ladder_cli.analysis.review import MARKS_A_ROUND, Mark, Records
from ladder_cli.display.boards import board, ending, heading
from ladder_cli.engine.blocks import Block, Grid, Line, Span, face, faces, faint, joined, strong
from ladder_cli.engine.bots import find_coach
from ladder_cli.engine.fields import STALLED, Scope
from ladder_cli.engine.game import Game
from ladder_cli.engine.view import Event
from ladder_cli.match.log import Log
from ladder_cli.match.positions import steps
from ladder_cli.match.report import Report


class Seat(NamedTuple):
    """From where a round is watched: a player's seat or an onlooker's, or with every card shown."""

    player: str | None
    reveal: bool = False

    def sees(self, events: Sequence[Event]) -> Sequence[Event]:
        return events if self.reveal else [event.seen_by(self.player) for event in events]


def moves_grid(log: Log, events: Sequence[Event], marks: Mapping[int, Mark]) -> Grid:
    narrator, last = log.game.narrator, 0
    rows: list[list[Line]] = []
    for event in events:
        first, last = event.move != last, event.move
        rows.append([faint(str(event.move) if first else ""), narrator.tell(event)])
        if first and event.move in marks:
            rows.append([Span("?", "bad"), remark(marks[event.move], event.player, log.game)])
    return Grid((), rows, "rl")


def remark(mark: Mark, player: str, game: Game) -> Line:
    """Return what would have been better than a move, why, and what the move cost."""
    label = Span("A missed lay-down" if mark.missed_lay_down else "A slip", "bad")
    cost = f" by {player}, which cost {find_coach(game).cost_in_words(mark.cost)}."
    better = game.narrator.move_in_words(mark.better)
    why = with_faces(mark.reason)
    return joined([label, cost, " It was better to ", better, ", which ", why, "."], "")


def with_faces(text: str) -> list[str | Span]:
    """Return a text with each card code in it, such as 5H, drawn as a card."""
    parts = re.split(r"\b((?:10|[2-9AJQK])[SHDC])\b", text)
    return [face(part) if at % 2 else part for at, part in enumerate(parts)]


def records_blocks(records: Records, log: Log) -> list[Block]:
    coach, rows = find_coach(log.game), list[list[Line]]()
    for player in filter(records.moves.__contains__, log.players):
        costs = sorted(records.slips[player], reverse=True)
        total = coach.cost_in_words(sum(costs)) if costs else "nothing"
        if coach.grades and costs:
            times = Counter(map(coach.cost_text, costs))
            total = ", ".join(f"{words} ×{n}" if n > 1 else words for words, n in times.items())
        rows.append([player, str(records.moves[player]), str(len(costs)), total])
    slips = sum(map(len, records.slips.values()))
    least = coach.cost_in_words(coach.slip)
    basis = "Costs are estimates, from what each player could see at the time."
    blocks: list[Block] = [
        faint(f"{basis} A slip costs {least} or more."),
        Grid(("Player", "Moves", "Slips", "They cost"), rows, "lrrl"),
    ]
    if records.marked < slips:
        which = f"the {MARKS_A_ROUND} costliest of each round"
        if records.has_missed_lay_down:
            which += ", and every missed lay-down"
        blocks.append(f"{records.marked} of these {slips} slips are marked: {which}.")
    return blocks


def round_blocks(report: Report, number: int, seat: Seat, marks: Mapping[int, Mark]) -> list[Block]:
    log, (player, reveal) = report.log, seat
    blocks: list[Block] = ["", heading(log.rules, number)]
    if not report.entries[number - 1].is_replayable:
        return [*blocks, result_grid(report, number)]
    states = steps(report, number)
    round = next(states)
    blocks += board(round, player, reveal=reveal)
    for _ in states:
        pass
    if round.moves:
        blocks += ["", moves_grid(log, seat.sees(round.events), marks)]
    if round.turn is None:
        return blocks + ending(round, report.outcomes[number - 1].scores, reveal=reveal)
    if round.moves:
        blocks += ["", *board(round, player, reveal=reveal)]
    return [*blocks, f"{round.turn} is to move."]


def result_grid(report: Report, number: int) -> Grid:
    """How a round ended, which is all that a physical one may have to tell."""
    log, outcome = report.log, report.outcomes[number - 1]
    game, result, referee = log.game, report.entries[number - 1].result, log.referee()
    rows: list[list[Line]] = []
    for player, points in outcome.scores.items():
        ended = player in game.enders(result)
        parts: list[Line] = []
        for field in game.fields_in(Scope.PLAYER, Scope.TABLE):
            typed = field.cards_in(result, player)
            if typed is not None and (ended or not field.enders_only):
                cards = referee.cards(field.name, typed, ended=ended)
                label = field.words.title()
                if field == game.hand_field:
                    label = game.ender_field.words if ended and game.ender_field else "held"
                parts.append([f"{label} ", *faces(cards)])
        won = "won" if player == outcome.winner else ""
        rows.append([player, strong(str(points)), joined(parts, "; ") or won])
    return Grid((), rows, "lrl")


def round_events(
    report: Report, number: int, player: str | None, marks: Mapping[int, Mark]
) -> Iterator[dict[str, object]]:
    """The same story for programs."""
    log, moves = report.log, 0
    if report.entries[number - 1].is_replayable:
        states = steps(report, number)
        round = next(states)
        hands = {p: hand for p, hand in round.state.named_hands().items() if player in (None, p)}
        dealt = {"table": round.view(player).table, "hands": hands}
        yield {"round": number, "move": 0, "player": None, "action": "deal", **dealt}
        for _ in states:
            pass
        for event in Seat(player, player is None).sees(round.events):
            mark = marks.get(event.move) if event.move != moves else None
            yield {
                "round": number,
                **event.as_json(),
                **({"review": mark._asdict()} if mark else {}),
            }
            moves = event.move
    if number <= len(report.outcomes):
        scores, winner = report.outcomes[number - 1]
        known = (*(field.key for field in log.game.result_fields), STALLED)
        result = report.entries[number - 1].result
        ended = {"result": {key: result[key] for key in known if key in result}, "scores": scores}
        yield {"round": number, "move": moves, "player": winner, "action": "result", **ended}
