"""Stepping through a game, forward and back: by single keys on a terminal, or else by lines."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum, auto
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
    NEXT = auto()
    BACK = auto()
    NEXT_ROUND = auto()
    ROUND_BEFORE = auto()
    NEXT_MARK = auto()
    PLAY_ON = auto()
    QUIT = auto()


_LINES = "Enter or n: next. b: back. 12: move 12. r 2: round 2. q: quit."
_KEYS = {
    _Action.NEXT: ("right", "n", " ", "enter", "c-j"),
    _Action.BACK: ("left", "b", "backspace"),
    _Action.NEXT_ROUND: ("down", "pagedown", "]"),
    _Action.ROUND_BEFORE: ("up", "pageup", "["),
    _Action.NEXT_MARK: ("m",),
    _Action.PLAY_ON: ("f",),
    _Action.QUIT: ("q", "escape", "c-d"),
}
_AT_END = "That is the end of the log."
_AT_START = "That is the start of the log."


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
    action = read_key(f"{remark}\n←→ move  ↑↓ round  {mark_key}f play on  q quit", _KEYS)
    if action is None or action is _Action.QUIT:
        raise Quit
    return action


def _moved(action: _Action, stops: list[Stop], at: int, marks: Marks) -> tuple[int, str]:
    """Return where an action leads among the stops, and a remark if that is nowhere new."""
    here = stops[at]
    number, _ = here
    wanted: Stop | None
    if action is _Action.NEXT:
        wanted = stops[min(at + 1, len(stops) - 1)]
        why_not = _AT_END
    elif action is _Action.BACK:
        wanted = stops[max(at - 1, 0)]
        why_not = _AT_START
    elif action is _Action.NEXT_ROUND:
        wanted = (number + 1, 0)
        why_not = _AT_END
    elif action is _Action.ROUND_BEFORE:
        wanted = (max(number - 1, 1), 0)
        why_not = _AT_START
    else:
        marked = [(round, move) for round in marks for move in marks[round]]
        wanted = min((stop for stop in marked if stop > here), default=None)
        why_not = "No later move is marked." if marks else "Add --review to mark moves."
    if wanted in stops and wanted != here:
        return stops.index(wanted), ""
    return at, why_not


def _ask_for_stop(stops: list[Stop], at: int) -> int:
    """Return where a typed line leads among the stops, for when single keys cannot be read."""
    number, _ = stops[at]
    while True:
        typed = ask("(n)ext, (b)ack or (q)uit?").casefold()
        digits = typed.removeprefix("round").removeprefix("r").strip()
        if typed in QUIT:
            raise Quit
        if typed in ("", "n", "next", "f", "forward"):
            if at + 1 < len(stops):
                return at + 1
            print_note(_AT_END)
        elif typed in ("b", "back", "p", "previous"):
            if at:
                return at - 1
            print_note(_AT_START)
        elif digits.isdecimal() and len(digits) < 10:
            is_move = digits == typed
            wanted = (number, int(digits)) if is_move else (int(digits), 0)
            if wanted in stops:
                return stops.index(wanted)
            print_note(f"There is no {'move' if is_move else 'round'} {digits}.")
        else:
            print_note(_LINES)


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
