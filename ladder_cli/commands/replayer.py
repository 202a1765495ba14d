"""How `replay` shows a game: as text, as JSON events, as a page, or step by step.

It is apart from the command so that verifying and forking need not load the display.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ladder_cli.analysis.advice import Mark, Review
from ladder_cli.commands.streams import write_logs
from ladder_cli.display import games, scores
from ladder_cli.display.games import Seat
from ladder_cli.display.terminal import (
    clear,
    print_blocks,
    print_bytes,
    print_json,
    print_note,
    progress,
)
from ladder_cli.engine.bots import BOTS
from ladder_cli.engine.rules import in_words
from ladder_cli.errors import InputError, LadderError
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.log import Log, Night
from ladder_cli.match.names import find_player
from ladder_cli.match.session import Session, cut
from ladder_cli.storage.logs import Found
from ladder_cli.storage.save import SaveFile


@dataclass
class Replayer:
    """The options of one call. Each public method shows one log, and returns its faults."""

    round_number: int | None  # --round
    last_move: int | None  # --to
    player: str | None  # --as
    review: bool
    reveal: bool
    form: str
    rules: dict[str, object]

    def print_events(self, found: Found) -> Sequence[LadderError]:
        """Print a game as one JSON event a line."""
        report = self._audit(found.log)
        seat_in = self._seats(found.log, report)
        for number in self._numbers(report):
            seat = seat_in(number)
            marks = self._marks(report, number, seat, Review())
            events = games.round_events(report, number, seat.player, marks)
            print_json(*(event | {"log": found.number} for event in events))
        return report.faults

    def tell(self, found: Found) -> Sequence[LadderError]:
        """Print a game move by move."""
        report = self._audit(found.log)
        seat_in = self._seats(found.log, report)
        last_seat = seat_in(len(found.log.rounds))
        print_blocks([scores.title(report.log, seed=last_seat.reveal)])
        records = Review()
        for number in self._numbers(report):
            seat = seat_in(number)
            marks = self._marks(report, number, seat, records)
            print_blocks(games.round_blocks(report, number, seat, marks))
        is_whole = self.round_number is None and self.last_move is None
        if is_whole and report.outcomes and report.playable:
            standings = [*scores.adjustment_lines(report), scores.standings_grid(report)]
            print_blocks(["", *standings, *scores.outcome_blocks(report)])
        if self.review:
            print_blocks(["", *games.review_blocks(records, report.log)])
        return report.faults

    def write_page(self, file: SaveFile | None, found: Found) -> Sequence[LadderError]:
        """Write a game's page to a file, or else to stdout."""
        from ladder_cli.display.pages.replay import replay_page

        report = self._audit(found.log).require_playable()
        report.log.check_round(1)
        seat_in = self._seats(found.log, report)
        seats = {number: seat_in(number) for number in self._numbers(report)}
        records = Review()
        marks = {number: self._marks(report, number, seats[number], records) for number in seats}
        last_seat = seat_in(len(found.log.rounds))
        title = scores.title(report.log, seed=last_seat.reveal, date=report.date, worded=in_words)
        review = games.review_blocks(records, report.log) if self.review else []
        try:
            page = replay_page(report, title, seats, marks, review)
        finally:
            progress("")
        if file:
            file.save([page])
            print_note(f"Saved {file.name}.")
        else:
            print_bytes(page)
        return report.faults

    def step(self, found: Found) -> Sequence[LadderError]:
        """Let a person step through a game, and perhaps play on from it."""
        from ladder_cli.interactive.stepper import step_through

        log = found.log
        log.check_rules(self.rules)
        cut(log, self.round_number, self.last_move)  # refuses a start that the log does not have
        report = audit(log).require_playable()
        seat_in = self._seats(log, report)
        log.check_round(self.round_number or 1)
        marks = {}
        if self.review:
            for number in range(1, len(log.rounds) + 1):
                marks[number] = self._marks(report, number, seat_in(number), Review())
            print_note("The marks are estimates, from what each player could see at the time.")
        start = (self.round_number or 1, self.last_move or 0)
        stop = step_through(report, start, seat_in, marks)
        if stop:
            number, move = stop
            _play_on(Session(cut(log, number, move)), seat_in(number).player)
        return report.faults

    def _audit(self, log: Log) -> Report:
        """Return the report of a log, as far as --round and --to."""
        log.check_rules(self.rules)
        return audit(cut(log, self.round_number, self.last_move))

    def _numbers(self, report: Report) -> range:
        """Return the rounds to tell, which stop before any that cannot be played through."""
        return range(self.round_number or 1, len(report.entries) + 1)

    def _marks(self, report: Report, number: int, seat: Seat, records: Review) -> dict[int, Mark]:
        """Review a round into `records` if that was asked for, and return its marks."""
        if not self.review or not report.entries[number - 1].has_moves:
            return {}
        if not seat.player and not seat.reveal:
            return {}  # a mark may name a card that is hidden from an onlooker
        # A program that reads the rounds as they come would print over the progress.
        has_screen = self.form == "html" or sys.stdout.isatty()

        def show_progress(share: float) -> None:
            if has_screen:
                progress(f"Reviewing round {number} of {len(report.entries)}: {share:.0%}")

        try:
            return records.review(report, number, seat.player, show_progress)
        finally:
            if has_screen:
                progress("")

    def _seats(self, log: Log, report: Report) -> Callable[[int], Seat]:
        """Return from where each round is watched, and refuse --review if there are no moves.

        A paused game keeps its secrets from people, with a note that says so.
        """
        if self.review and isinstance(log, Night) and not any(entry.moves for entry in log.rounds):
            raise InputError("a physical night has no moves to review.")
        if self.player is not None:
            own_seat = Seat(find_player(self.player, log.players))
            return lambda number: own_seat
        all_shown = Seat(None, reveal=True)
        is_for_people = self.form == "html" or (self.form == "text" and sys.stdout.isatty())
        if self.reveal or not is_for_people or not _is_paused(log, report):
            return lambda number: all_shown
        last = len(log.rounds)
        print_note(f"Round {last} is still in play, so its hidden cards are too. See --reveal.")
        paused_seat = Seat(log.people[0]) if len(log.people) == 1 else Seat(None)
        return lambda number: paused_seat if number == last else all_shown


def _is_paused(log: Log, report: Report) -> bool:
    """Return whether a dealt game stops within a round. `report` may be of only its first part."""
    if isinstance(log, Night):
        return False
    whole = report if report.log is log else audit(log)
    return whole.stops_within_round


def _play_on(session: Session, viewer: str | None) -> None:
    """Play on in a new file, from the seat that was watched or is to move. Bots take the others."""
    from ladder_cli.commands.play import play

    log = session.log
    person = viewer or session.turn
    kinds = {player: kind for player, kind in log.bots.items() if kind in BOTS}
    log.bots = {player: kinds.get(player, "greedy") for player in log.players if player != person}
    file = SaveFile.unused(log.game.name)
    write_logs([log], file)
    clear(sys.stdout, scrollback=False)
    print_note(f"You play on as {person}, in a copy of the game.")
    play(file.name)
