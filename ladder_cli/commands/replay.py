import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import islice
from typing import Annotated

from typer import Argument, Option

from ladder_cli.analysis.advice import Mark, Records
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import (
    each_log,
    logs_in,
    only_log,
    output_file,
    sources_of,
    write_logs,
)
from ladder_cli.display import games as replays
from ladder_cli.display import scores
from ladder_cli.display.games import Seat
from ladder_cli.display.terminal import (
    clear,
    print_blocks,
    print_bytes,
    print_error,
    print_json,
    print_line,
    print_note,
    progress,
)
from ladder_cli.engine.bots import BOTS
from ladder_cli.errors import IllegalError, InputError, LadderError, errors_at
from ladder_cli.match.audit import Basis, Report, audit
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Doubt, Log, Night
from ladder_cli.match.names import find_player
from ladder_cli.match.session import Session, cut, fork
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import Found
from ladder_cli.storage.save import SaveFile
from ladder_cli.storage.text import STDIN
from ladder_cli.words import count, series

# What `replay` does with one log: tell it, draw its page, step through it or fork it.


SeatIn = Callable[[int], Seat]  # from where a round is watched, by its number


@dataclass
class Replayer:
    """The options of one call, to be applied to each of its logs."""

    round_number: int | None  # --round
    last_move: int | None  # --to
    player: str | None  # --as
    review: bool
    reveal: bool
    form: str
    rules: dict[str, object]

    def audit(self, log: Log) -> Report:
        """Return the report of a log, as far as --round and --to."""
        log.check_rules(self.rules)
        return audit(cut(log, self.round_number, self.last_move))

    def forks(self, logs: Iterator[Found]) -> Iterator[Log]:
        """Yield each log as far as --round and --to, ready to be played on."""
        for found in logs:
            with errors_at(found.where):
                found.log.check_rules(self.rules)
                yield fork(found.log, self.round_number, self.last_move)

    def print_events(self, found: Found) -> Sequence[LadderError]:
        """Print a game as one JSON event a line, and return its faults."""
        report = self.audit(found.log)
        seat_in = self._seats(found.log, report)
        for number in self._numbers(report):
            seat = seat_in(number)
            marks = self._marks(report, number, seat, Records())
            events = replays.round_events(report, number, seat.player, marks)
            print_json(*(event | {"log": found.number} for event in events))
        return report.faults

    def tell(self, found: Found) -> Sequence[LadderError]:
        """Print a game move by move, and return its faults."""
        report = self.audit(found.log)
        seat_in = self._seats(found.log, report)
        last_seat = seat_in(len(found.log.rounds))
        print_blocks([scores.title(report.log, seed=last_seat.reveal)])
        records = Records()
        for number in self._numbers(report):
            seat = seat_in(number)
            marks = self._marks(report, number, seat, records)
            print_blocks(replays.round_blocks(report, number, seat, marks))
        is_whole = self.round_number is None and self.last_move is None
        if is_whole and report.outcomes and report.playable:
            print_blocks(["", scores.standings_grid(report), *scores.outcome_blocks(report)])
        if self.review:
            print_blocks(["", *replays.records_blocks(records, report.log)])
        return report.faults

    def write_page(self, file: SaveFile | None, found: Found) -> Sequence[LadderError]:
        """Write a game's page to a file, or else to stdout, and return its faults."""
        from ladder_cli.display.pages.replay import replay_page

        report = self.audit(found.log).require_playable()
        report.log.check_round(1)
        seat_in = self._seats(found.log, report)
        seats = {number: seat_in(number) for number in self._numbers(report)}
        records = Records()
        marks = {number: self._marks(report, number, seats[number], records) for number in seats}
        last_seat = seat_in(len(found.log.rounds))
        title = scores.title(report.log, seed=last_seat.reveal, date=report.date)
        review = replays.records_blocks(records, report.log) if self.review else []

        def show_progress(number: int) -> None:
            progress(f"Drawing round {number} of {len(report.entries)}")

        try:
            page = replay_page(report, title, seats, marks, review, show_progress)
        finally:
            progress("")
        if file:
            file.save([page])
            print_note(f"Saved {file.name}.")
        else:
            print_bytes(page)
        return report.faults

    def step(self, found: Found) -> Sequence[LadderError]:
        """Let a person step through a game, and perhaps play on from it. Return its faults."""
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
                marks[number] = self._marks(report, number, seat_in(number), Records())
            print_note("The marks are estimates, from what each player could see at the time.")
        start = (self.round_number or 1, self.last_move or 0)
        stop = step_through(report, start, seat_in, marks)
        if stop:
            number, move = stop
            _play_on(Session(cut(log, number, move)), seat_in(number).player)
        return report.faults

    def _numbers(self, report: Report) -> range:
        """Return the rounds to tell, which stop before any that cannot be played through."""
        return range(self.round_number or 1, len(report.entries) + 1)

    def _marks(self, report: Report, number: int, seat: Seat, records: Records) -> dict[int, Mark]:
        """Review a round into `records` if that was asked for, and return its marks."""
        if not self.review or not report.entries[number - 1].is_replayable:
            return {}
        if not seat.player and not seat.reveal:
            return {}  # a mark may name a card that is hidden from an onlooker

        # A program that reads the rounds as they come would print over the progress.
        has_screen_to_itself = self.form == "html" or sys.stdout.isatty()

        def show_progress(share: float) -> None:
            if has_screen_to_itself:
                progress(f"Reviewing round {number} of {len(report.entries)}: {share:.0%}")

        try:
            return records.review(report, number, seat.player, show_progress)
        finally:
            if has_screen_to_itself:
                progress("")

    def _seats(self, log: Log, report: Report) -> SeatIn:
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


# `replay --verify`: a result for each log in JSON; in text, what is amiss and one total.


_BASES = {
    Basis.REPLAYED: "replayed move by move",
    Basis.JUDGED: "judged from the hands",
    Basis.TRUSTED: "taken on trust as points",
}


class _Finding(StrEnum):
    """How far a log can be trusted, from best to worst."""

    VERIFIED = "verified"
    ON_TRUST = "partly on trust"
    UNCHECKED = "partly unchecked"
    IN_DOUBT = "in doubt"
    FAILED = "failed"


@dataclass
class _Checked:
    """What came of checking one log."""

    faults: Sequence[LadderError]
    doubts: Sequence[Doubt] = ()
    seed: str | None = None
    moves: int = 0
    bases: Sequence[Basis] = ()  # what each round rests on
    unchecked: Sequence[int] = ()

    @property
    def finding(self) -> _Finding:
        if self.faults:
            return _Finding.FAILED
        if self.doubts:
            return _Finding.IN_DOUBT
        if self.unchecked:
            return _Finding.UNCHECKED
        return _Finding.ON_TRUST if Basis.TRUSTED in self.bases else _Finding.VERIFIED

    def as_json(self) -> dict[str, object]:
        return {
            "valid": not self.faults,
            "seed": self.seed,
            "rounds": len(self.bases),
            "moves": self.moves,
            "faults": [str(fault) for fault in self.faults],
            "unchecked": list(self.unchecked),
            **{basis.value: self.bases.count(basis) for basis in Basis},
            "doubts": [doubt.as_json() for doubt in self.doubts],
        }


def verify_logs(
    logs: Iterable[Found], audit: Callable[[Log], Report], *, json: bool, quiet: bool, strict: bool
) -> int:
    status = 0
    total = _Total()
    for found in logs:
        checked = _check(found, audit)
        total.add(checked, found.where)
        has_failed = bool(checked.faults or (strict and checked.doubts))
        if has_failed:
            status = max(status, IllegalError.status)
        if has_failed or not quiet:
            if json:
                print_json(checked.as_json() | found.as_json())
            else:
                _say_what_is_unsure(checked, found.where)
        if checked.faults:
            status = max(status, print_error(checked.faults[0].at(found.where)))
    if not (json or quiet):
        total.say()
    return status


def _check(found: Found, audit: Callable[[Log], Report]) -> _Checked:
    try:
        report = audit(found.log)
    except LadderError as error:
        return _Checked([error])
    doubts = [] if report.faults else find_doubts(report)
    moves = sum(len(entry.moves) for entry in report.entries)
    bases = [report.basis(entry) for entry in report.entries]
    return _Checked(report.faults, doubts, report.log.seed, moves, bases, report.unchecked)


def _say_what_is_unsure(checked: _Checked, where: str) -> None:
    for doubt in checked.doubts:
        print_line(f"{where}: in doubt. {doubt}")
    if checked.unchecked and not checked.faults:
        rounds = "round" if len(checked.unchecked) == 1 else "rounds"
        print_line(
            f"{where}: {rounds} {series(checked.unchecked)} went unchecked, having no moves."
        )


class _Total:
    def __init__(self) -> None:
        self.findings: Counter[_Finding] = Counter()
        self.bases: Counter[Basis] = Counter()
        self.moves = 0
        self.where = ""

    def add(self, checked: _Checked, where: str) -> None:
        self.findings[checked.finding] += 1
        self.where = where
        self.bases.update(checked.bases)
        self.moves += checked.moves

    def say(self) -> None:
        size = f"{count(self.bases.total(), 'round')} and {count(self.moves, 'move')}"
        bases = [f"{self.bases[basis]:,} {_BASES[basis]}" for basis in Basis if self.bases[basis]]
        if bases:
            size += f": {series(bases)}"
        logs = self.findings.total()
        if logs > 1:
            findings = (f"{self.findings[f]:,} {f}" for f in _Finding if self.findings[f])
            print_line(f"{logs:,} logs: {', '.join(findings)}.")
            if not self.findings[_Finding.FAILED]:
                print_line(f"They hold {size}.")
        elif self.findings[_Finding.VERIFIED]:
            print_line(f"{self.where}: verified, {size}.")
        elif not self.findings[_Finding.FAILED]:
            print_line(f"{self.where}: no fault found in {size}.")


_FORMATS = ("text", "json", "html")


def replay(
    sources: Annotated[
        list[str] | None,
        Argument(metavar="[LOG]...", help="A log, or several to verify; - or a pipe is stdin."),
    ] = None,
    log_number: opt.LogNumber = None,
    number: opt.RoundNumber = None,
    to: opt.MoveNumber = None,
    player: Annotated[
        str | None, Option("--as", metavar="PLAYER", help="Show only what this player could see.")
    ] = None,
    step: Annotated[bool, Option("--step", help="Go move by move, forward and back.")] = False,
    review: Annotated[bool, Option("--review", help="Mark the moves that cost most.")] = False,
    reveal: Annotated[
        bool, Option("--reveal", help="Show an unfinished round's hidden cards.")
    ] = False,
    verify: Annotated[
        bool,
        Option(
            "--verify",
            help="Only check the logs: replay moves, judge hands, and say what is taken on trust.",
        ),
    ] = False,
    strict: Annotated[
        bool, Option("--strict", help="With --verify, exit with 1 if anything is in doubt.")
    ] = False,
    quiet: Annotated[
        bool, Option("-q", "--quiet", help="With --verify, print only failures.")
    ] = False,
    output: Annotated[
        str | None,
        Option(
            "-o", "--output", metavar="FILE", help="Fork: write the log up to --round and --to."
        ),
    ] = None,
    force: opt.Force = False,
    game: opt.GameName = None,
    rule: opt.RulePairs = None,
    form: Annotated[
        str | None,
        Option(
            "--format", metavar="FORMAT", help="text, json, or html for a page to step through."
        ),
    ] = None,
    json: Annotated[bool, Option("--json", help="Print one JSON event a line.")] = False,
) -> int:
    """Tell a game move by move, or check it.

    \b
    Examples:
      ladder replay game.json
      ladder replay game.json --round 1 --as Ann --step
      ladder replay game.json --review
      ladder replay game.json --format html > game.html
      ladder replay --verify game.json night.json
      ladder replay game.json --round 1 --to 2 -o fork.json
    """
    sources = sources_of(sources)
    rules = opt.typed_rules(rule)
    form = opt.read_format(form, json, _FORMATS)
    json = form == "json"
    if not verify:
        verifying = {"-q": quiet, "--strict": strict, "Naming several files": len(sources) > 1}
        opt.refuse("needs --verify", verifying)
    telling = {"--as": player, "--step": step, "--review": review, "--reveal": reveal}
    opt.refuse("cannot go with --as", {"--reveal": reveal and player is not None})
    replayer = Replayer(number, to, player, review, reveal, form, rules)
    chosen = opt.named_game(game)
    logs = only_log(logs_in(sources, chosen, SheetOptions(chosen, rules), quiet), log_number)
    if form == "html":
        opt.refuse("cannot go with --format html", {"--step": step, "--verify": verify})
        found = _one_for_a_page(logs)
        return each_log([found], partial(replayer.write_page, output_file(output, force=force)))
    if output is not None:
        if output.lower().endswith((".html", ".htm")):
            raise InputError("-o alone writes a log. For a page, add --format html.").at(output)
        opt.refuse("cannot go with -o", {**telling, "--verify": verify})
        file = output_file(output, force=force)
        write_logs(replayer.forks(logs), file)
        if file:
            print_note(f"Saved {file.name}.")
        return 0
    if verify:
        opt.refuse("cannot go with --verify", telling)
        return verify_logs(logs, replayer.audit, json=json, quiet=quiet, strict=strict)
    if step:
        opt.refuse("cannot go with --step", {"--json": json, "A piped log": sources == [STDIN]})
        return each_log(logs, replayer.step)
    if json:
        return each_log(logs, replayer.print_events)
    return each_log(logs, replayer.tell)


def _one_for_a_page(logs: Iterator[Found]) -> Found:
    """Return the only log, and refuse several."""
    found, *others = islice(logs, 2)
    if others:
        fault = "it holds several games, and a page shows one. Pick it, as with --log 1."
        raise InputError(fault).at(found.where)
    return found
