"""Stepping through a game, forward and back."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice

from ladder_cli.analysis.review import Mark
from ladder_cli.display import boards, replays
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.engine.blocks import Block, faint
from ladder_cli.interactive.prompt import QUIT, Quit, ask
from ladder_cli.match.entries import DealtRound, moves_of
from ladder_cli.match.positions import steps
from ladder_cli.match.report import Report

_KEYS = "Enter or n: next. b: back. 12: move 12. r 2: round 2. q: quit."


def step_through(
    report: Report,
    start: tuple[int, int],
    player: str | None,
    marks: Mapping[int, Mapping[int, Mark]],
) -> None:
    rounds = enumerate(report.log.rounds, start=1)
    stops = [(number, move) for number, e in rounds for move in range(len(moves_of(e)) + 1)]
    at = stops.index(start)
    print_note(_KEYS)
    with suppress(Quit):
        while True:
            number, move = stops[at]
            print_blocks(_blocks(report, number, move, player, marks.get(number, {})))
            at = _next_stop(stops, at)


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
            print_note(_KEYS)


def _blocks(
    report: Report, number: int, move: int, player: str | None, marks: Mapping[int, Mark]
) -> list[Block]:
    log, entry = report.log, report.log.rounds[number - 1]
    if not isinstance(entry, DealtRound):
        return replays.round_blocks(report, number, player, marks)
    round = next(islice(steps(report, number), move, None))
    where = f"move {move} of {len(entry.moves)}" if move else "the deal"
    events = replays.seen([event for event in round.events if event.move == move], player)
    blocks: list[Block] = ["", [boards.heading(log.rules, number), faint(f", {where}")]]
    blocks += [replays.moves_grid(log, events, marks)] if events else []
    if round.turn is None:
        scores = report.outcomes[number - 1].scores
        return blocks + boards.ending(round, scores, reveal=player is None)
    return blocks + boards.board(round, player, reveal=player is None)
