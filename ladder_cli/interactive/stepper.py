"""Stepping through a game, forward and back."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice

from ladder_cli.analysis.review import Mark
from ladder_cli.display import boards, replays
from ladder_cli.display.screen import takes_escapes
from ladder_cli.display.terminal import clear, print_blocks, print_note
from ladder_cli.engine.blocks import Block, faint
from ladder_cli.interactive.jumps import Quit
from ladder_cli.interactive.prompt import QUIT, ask, on_terminal
from ladder_cli.match.positions import steps
from ladder_cli.match.report import Report

Stop = tuple[int, int]  # a round, and a move in it
Marks = Mapping[int, Mapping[int, Mark]]

_LINES = "Enter or n: next. b: back. 12: move 12. r 2: round 2. q: quit."
_KEYS = {
    "next": ("right", "n", " ", "enter", "c-j"),
    "back": ("left", "b", "backspace"),
    "next round": ("down", "pagedown", "]"),
    "round before": ("up", "pageup", "["),
    "mark": ("m",),
    "fork": ("f",),
    "quit": ("q", "escape", "c-d"),
}


def step_through(
    report: Report, start: Stop, seat_in: Callable[[int], replays.Seat], marks: Marks
) -> Stop | None:
    """Returns the stop from which the person wants to play on, if they do."""
    rounds = enumerate(report.log.rounds, start=1)
    stops = [(number, move) for number, e in rounds for move in range(len(e.moves) + 1)]
    at, remark = stops.index(start), ""
    has_keys = on_terminal() and takes_escapes(sys.stdout) and takes_escapes(sys.stderr)
    if not has_keys:
        print_note(_LINES)
    with suppress(Quit):
        while True:
            number, move = stops[at]
            if has_keys:
                clear(sys.stdout, scrollback=False)
            print_blocks(_blocks(report, number, move, seat_in(number), marks.get(number, {})))
            if not has_keys:
                at = _next_stop(stops, at)
            elif (action := _pressed(remark, any(marks.values()))) != "fork":
                at, remark = _moved(action, stops, at, marks)
            elif not (report.log.seed and report.entries[number - 1].is_replayable):
                remark = "Only a round that ladder dealt can be played on."
            elif at + 1 == len(stops) and report.finished:
                remark = "The game is over here. Go back a move to play on."
            else:
                return stops[at]
    return None


def _pressed(remark: str, has_marks: bool) -> str:
    from ladder_cli.interactive.editor import read_key

    keys = f"←→ move  ↑↓ round  {'m mark  ' if has_marks else ''}f play on  q quit"
    if (action := read_key(f"{remark}\n{keys}", _KEYS)) in ("quit", None):
        raise Quit
    return action or ""


def _moved(action: str, stops: list[Stop], at: int, marks: Marks) -> tuple[int, str]:
    """The new stop; or the same one, and why."""
    here = stops[at]
    number, _ = here
    wanted = {
        "next": stops[at + 1 : at + 2],
        "back": stops[:at][-1:],
        "next round": [(number + 1, 0)],
        "round before": [(number - 1, 0)] if number > 1 else [(1, 0)],
        "mark": sorted((n, move) for n in marks for move in marks[n] if (n, move) > here),
    }[action]
    if wanted and wanted[0] in stops and wanted[0] != here:
        return stops.index(wanted[0]), ""
    if action == "mark":
        return at, "No later move is marked." if marks else "Add --review to mark moves."
    return at, f"That is the {'end' if action.startswith('next') else 'start'} of the log."


def _next_stop(stops: list[tuple[int, int]], at: int) -> int:
    while True:
        typed = ask("(n)ext, (b)ack or (q)uit?").casefold()
        digits = typed.removeprefix("round").removeprefix("r").strip()
        if typed in QUIT:
            raise Quit
        if typed in ("", "n", "next", "f", "forward"):
            if at + 1 < len(stops):
                return at + 1
            print_note("That is the end of the log.")
        elif typed in ("b", "back", "p", "previous"):
            if at:
                return at - 1
            print_note("That is the start of the log.")
        elif digits.isdecimal() and len(digits) < 10:
            wanted = (stops[at][0], int(digits)) if digits == typed else (int(digits), 0)
            if wanted in stops:
                return stops.index(wanted)
            print_note(f"There is no {'move' if digits == typed else 'round'} {digits}.")
        else:
            print_note(_LINES)


def _blocks(
    report: Report, number: int, move: int, seat: replays.Seat, marks: Mapping[int, Mark]
) -> list[Block]:
    log, entry = report.log, report.log.rounds[number - 1]
    if not entry.is_replayable:
        return replays.round_blocks(report, number, seat, marks)
    round = next(islice(steps(report, number), move, None))
    where = f"move {move} of {len(entry.moves)}" if move else "the deal"
    events = seat.sees([event for event in round.events if event.move == move])
    blocks: list[Block] = ["", [boards.heading(log.rules, number), faint(f", {where}")]]
    blocks += [replays.moves_grid(log, events, marks)] if events else []
    if round.turn is None:
        scores = report.outcomes[number - 1].scores
        return blocks + boards.ending(round, scores, reveal=seat.reveal)
    return blocks + boards.board(round, seat.player, reveal=seat.reveal)
