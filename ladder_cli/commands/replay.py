import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Annotated

from typer import Argument, Option

from ladder_cli.analysis.review import Mark, Records
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import (
    each_log,
    logs_in,
    only_log,
    output_file,
    sources_of,
    write_logs,
)
from ladder_cli.commands.verify import verify_logs
from ladder_cli.display import replays, scores
from ladder_cli.display.replays import Seat
from ladder_cli.display.terminal import clear, print_blocks, print_bytes, print_json, print_note
from ladder_cli.engine.bots import BOTS
from ladder_cli.errors import InputError, LadderError, errors_at
from ladder_cli.match.audit import audit
from ladder_cli.match.log import Log, Night
from ladder_cli.match.names import find_player
from ladder_cli.match.positions import cut, fork
from ladder_cli.match.report import Report
from ladder_cli.match.session import Session
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import Found
from ladder_cli.storage.save import SaveFile
from ladder_cli.storage.text import STDIN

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
    sources, rules = sources_of(sources), opt.typed_rules(rule)
    form = opt.read_format(form, json, _FORMATS)
    json = form == "json"
    if not verify:
        opt.refuse(
            "needs --verify",
            {"-q": quiet, "--strict": strict, "Naming several files": len(sources) > 1},
        )
    telling = {"--as": player, "--step": step, "--review": review, "--reveal": reveal}
    opt.refuse("cannot go with --as", {"--reveal": reveal and player is not None})
    replaying = _Replay(number, to, player, review, reveal, form, rules)
    chosen = opt.named_game(game)
    logs = only_log(logs_in(sources, chosen, SheetOptions(chosen, rules), quiet), log_number)
    if form == "html":
        opt.refuse("cannot go with --format html", {"--step": step, "--verify": verify})
        found, *others = islice(logs, 2)
        if others:
            fault = "it holds several games, and a page shows one. Pick it, as with --log 1."
            raise InputError(fault).at(found.where)
        return each_log([found], partial(replaying.page, output_file(output, force=force)))
    if output is not None:
        if output.lower().endswith((".html", ".htm")):
            raise InputError("-o alone writes a log. For a page, add --format html.").at(output)
        opt.refuse("cannot go with -o", {**telling, "--verify": verify})
        file = output_file(output, force=force)
        write_logs(replaying.forks(logs), file)
        if file:
            print_note(f"Saved {file.name}.")
        return 0
    if verify:
        opt.refuse("cannot go with --verify", telling)
        return verify_logs(logs, replaying.audit, json=json, quiet=quiet, strict=strict)
    opt.refuse(
        "cannot go with --step",
        {"--json": step and json, "A piped log": step and sources == [STDIN]},
    )
    return each_log(logs, replaying.step if step else replaying.tell)


@dataclass
class _Replay:
    number: int | None
    to: int | None
    player: str | None
    review: bool
    reveal: bool
    form: str
    rules: dict[str, object]

    def audit(self, log: Log) -> Report:
        log.check_rules(self.rules)
        return audit(cut(log, self.number, self.to))

    def forks(self, logs: Iterator[Found]) -> Iterator[Log]:
        for found in logs:
            with errors_at(found.where):
                found.log.check_rules(self.rules)
                yield fork(found.log, self.number, self.to)

    def _marks(self, report: Report, number: int, seat: Seat, records: Records) -> dict[int, Mark]:
        """A mark may name a hidden card, so an onlooker gets none."""
        is_wanted = self.review and (seat.player or seat.reveal)
        if is_wanted and report.entries[number - 1].is_replayable:
            return records.review(report, number, seat.player)
        return {}

    def _numbers(self, report: Report) -> range:
        """Only the rounds that can be played through are told; the fault follows them."""
        return range(self.number or 1, len(report.entries) + 1)

    def _seats(self, log: Log) -> Callable[[int], Seat]:
        """From where each round is watched. A paused game keeps its secrets from people."""
        if self.review and isinstance(log, Night) and not any(entry.moves for entry in log.rounds):
            raise InputError("a physical night has no moves to review.")
        player = None if self.player is None else find_player(self.player, log.players)
        usual, last = Seat(player, player is None), len(log.rounds)
        is_for_people = self.form == "html" or (self.form == "text" and sys.stdout.isatty())
        if player or self.reveal or isinstance(log, Night) or not is_for_people:
            return lambda number: usual
        whole = audit(log)
        if len(whole.outcomes) == len(whole.entries):
            return lambda number: usual
        people = [each for each in log.players if each not in log.bots]
        print_note(f"Round {last} is still in play, so its hidden cards are too. See --reveal.")
        paused = Seat(people[0] if len(people) == 1 else None)
        return lambda number: paused if number == last else usual

    def tell(self, found: Found) -> Sequence[LadderError]:
        report, seat_in, records = self.audit(found.log), self._seats(found.log), Records()
        if self.form == "json":
            for number in self._numbers(report):
                marks = self._marks(report, number, seat := seat_in(number), records)
                events = replays.round_events(report, number, seat.player, marks)
                print_json(*(event | {"log": found.number} for event in events))
            return report.faults
        print_blocks([scores.title(report.log, seed=seat_in(len(found.log.rounds)).reveal)])
        for number in self._numbers(report):
            marks = self._marks(report, number, seat := seat_in(number), records)
            print_blocks(replays.round_blocks(report, number, seat, marks))
        if self.number is None and self.to is None and report.outcomes and report.playable:
            print_blocks(["", scores.standings_grid(report), *scores.outcome_blocks(report)])
        if self.review:
            print_blocks(["", *replays.records_blocks(records, report.log)])
        return report.faults

    def page(self, file: SaveFile | None, found: Found) -> Sequence[LadderError]:
        from ladder_cli.display.pages.replay import replay_page

        report, records = self.audit(found.log).require_playable(), Records()
        report.log.check_round(1)
        seat_in, numbers = self._seats(found.log), self._numbers(report)
        marks = {
            number: self._marks(report, number, seat_in(number), records) for number in numbers
        }
        title = scores.title(
            report.log, seed=seat_in(len(found.log.rounds)).reveal, date=report.date
        )
        review = replays.records_blocks(records, report.log) if self.review else []
        page = replay_page(
            report, title, {number: seat_in(number) for number in numbers}, marks, review
        )
        if file:
            file.save([page])
            print_note(f"Saved {file.name}.")
        else:
            print_bytes(page)
        return report.faults

    def step(self, found: Found) -> Sequence[LadderError]:
        from ladder_cli.interactive.stepper import step_through

        log = found.log
        log.check_rules(self.rules)
        cut(log, self.number, self.to)  # refuses a start that the log does not have
        report, seat_in = audit(log).require_playable(), self._seats(log)
        log.check_round(self.number or 1)
        numbers = range(1, len(log.rounds) + 1) if self.review else ()
        marks = {
            number: self._marks(report, number, seat_in(number), Records()) for number in numbers
        }
        if self.review:
            print_note("The marks are estimates, from what each player could see at the time.")
        if stop := step_through(report, (self.number or 1, self.to or 0), seat_in, marks):
            _play_on(Session(cut(log, *stop)), seat_in(stop[0]).player)
        return report.faults


def _play_on(session: Session, viewer: str | None) -> None:
    """In a new file, from the seat that was watched or is to move. Bots take the others."""
    from ladder_cli.commands.play import play

    log, person = session.log, viewer or session.turn
    kinds = {player: kind for player, kind in log.bots.items() if kind in BOTS}
    log.bots = {p: kinds.get(p, "greedy") for p in log.players if p != person}
    file = SaveFile.unused(log.game.name)
    write_logs([log], file)
    clear(sys.stdout, scrollback=False)
    print_note(f"You play on as {person}, in a copy of the game.")
    play(file.name)
