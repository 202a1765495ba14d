"""Stepping through a game, forward and back: by single keys on a terminal, or else by lines."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from itertools import islice

from ladder_cli.analysis.advice import Mark
from ladder_cli.display.games import Seat, board, ending, heading, moves_grid, round_blocks
from ladder_cli.display.screen import takes_escapes
from ladder_cli.display.terminal import clear, print_blocks, print_note
from ladder_cli.engine.blocks import Block, faint
from ladder_cli.interactive.prompt import QUIT, Quit, ask, is_piped
from ladder_cli.match.audit import Report
from ladder_cli.match.session import steps

Stop = tuple[int, int]  # a round, and a move in it
Marks = Mapping[int, Mapping[int, Mark]]  # by round, and then by move


class _Action(Enum):
    """Each with its keys."""

    NEXT = ("right", "n", " ", "enter", "c-j")
    BACK = ("left", "b", "backspace")
    NEXT_ROUND = ("down", "pagedown", "]")
    ROUND_BEFORE = ("up", "pageup", "[")
    NEXT_MARK = ("m",)
    PLAY_ON = ("f",)
    QUIT = ("q", "escape", "c-d")


_LINES = "Enter or n: next. b: back. 12: move 12. r 2: round 2. q: quit."


def step_through(
    report: Report, start: Stop, seat_in: Callable[[int], Seat], marks: Marks
) -> Stop | None:
    """Show one position after another. Return the one from which the person wants to play on."""
    stops = []
    for number, entry in enumerate(report.log.rounds, start=1):
        stops += [(number, move) for move in range(len(entry.moves) + 1)]
    at = stops.index(start)
    remark = ""
    has_keys = not is_piped() and takes_escapes(sys.stdout) and takes_escapes(sys.stderr)
    if not has_keys:
        print_note(_LINES)
    with suppress(Quit):
        while True:
            number, move = stops[at]
            if has_keys:
                clear(sys.stdout, scrollback=False)
            print_blocks(_blocks(report, number, move, seat_in(number), marks.get(number, {})))
            if not has_keys:
                at = _ask_for_stop(stops, at)
                continue
            action = _read_action(remark, has_marks=any(marks.values()))
            if action is not _Action.PLAY_ON:
                at, remark = _moved(action, stops, at, marks)
            elif not (report.log.seed and report.entries[number - 1].has_moves):
                remark = "Only a round that ladder dealt can be played on."
            elif at + 1 == len(stops) and report.finished:
                remark = "The game is over here. Go back a move to play on."
            else:
                return stops[at]
    return None


def _read_action(remark: str, *, has_marks: bool) -> _Action:
    from ladder_cli.interactive.editor import read_key

    mark_key = "m mark  " if has_marks else ""
    keys = {action: action.value for action in _Action}
    action = read_key(f"{remark}\n←→ move  ↑↓ round  {mark_key}f play on  q quit", keys)
    if action is None or action is _Action.QUIT:
        raise Quit
    return action


def _moved(action: _Action, stops: list[Stop], at: int, marks: Marks) -> tuple[int, str]:
    """Return where an action leads among the stops, and a remark if that is nowhere new."""
    here = stops[at]
    number, _ = here
    if action is _Action.NEXT:
        wanted = stops[min(at + 1, len(stops) - 1)]
    elif action is _Action.BACK:
        wanted = stops[max(at - 1, 0)]
    elif action is _Action.NEXT_ROUND:
        wanted = (number + 1, 0)
    elif action is _Action.ROUND_BEFORE:
        wanted = (max(number - 1, 1), 0)
    else:
        marked = [(round, move) for round in marks for move in marks[round]]
        wanted = min((stop for stop in marked if stop > here), default=here)
    if wanted in stops and wanted != here:
        return stops.index(wanted), ""
    if action is _Action.NEXT_MARK:
        return at, "No later move is marked." if marks else "Add --review to mark moves."
    end = "start" if action in (_Action.BACK, _Action.ROUND_BEFORE) else "end"
    return at, f"That is the {end} of the log."


def _ask_for_stop(stops: list[Stop], at: int) -> int:
    """Return where a typed line leads among the stops, for when single keys cannot be read."""
    number, _ = stops[at]
    while True:
        typed = ask("(n)ext, (b)ack or (q)uit?", quits=QUIT).casefold()
        digits = typed.removeprefix("round").removeprefix("r").strip()
        remark = _LINES
        if typed in ("", "n", "next", "f", "forward"):
            at, remark = _moved(_Action.NEXT, stops, at, {})
        elif typed in ("b", "back", "p", "previous"):
            at, remark = _moved(_Action.BACK, stops, at, {})
        elif digits.isdecimal() and len(digits) < 10:
            is_move = digits == typed
            wanted = (number, int(digits)) if is_move else (int(digits), 0)
            if wanted in stops:
                return stops.index(wanted)
            remark = f"There is no {'move' if is_move else 'round'} {digits}."
        if not remark:
            return at
        print_note(remark)


def _blocks(
    report: Report, number: int, move: int, seat: Seat, marks: Mapping[int, Mark]
) -> list[Block]:
    """Return what is shown at a stop: the move, and the table after it."""
    log = report.log
    entry = log.rounds[number - 1]
    if not entry.has_moves:
        return round_blocks(report, number, seat, marks)
    round = next(islice(steps(report, number), move, None))
    where = f"move {move} of {len(entry.moves)}" if move else "the deal"
    events = seat.sees([event for event in round.events if event.move == move])
    blocks: list[Block] = ["", [heading(log.rules, number), faint(f", {where}")]]
    if events:
        blocks.append(moves_grid(log, events, marks))
    if round.turn is None:
        scores = report.outcomes[number - 1].scores
        return blocks + ending(round, scores, reveal=seat.reveal)
    return blocks + board(round, seat.player, reveal=seat.reveal)
