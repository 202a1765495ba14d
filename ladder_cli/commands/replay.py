"""`ladder replay`: forks logs, verifies them, or hands them to the replayer to be shown."""

from contextlib import closing
from functools import partial
from itertools import islice
from typing import Annotated

from typer import Argument, Option

from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import (
    each_log,
    logs_in,
    only_log,
    output_file,
    sources_of,
    write_logs,
)
from ladder_cli.commands.verify import Verifier, print_checks
from ladder_cli.display.terminal import print_note
from ladder_cli.errors import InputError, errors_at
from ladder_cli.match.log import Log
from ladder_cli.match.session import fork
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import Found
from ladder_cli.storage.text import STDIN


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
    step: Annotated[bool, Option("--step", help="Go move by move, or play on from any.")] = False,
    review: Annotated[bool, Option("--review", help="Mark the moves that cost most.")] = False,
    reveal: Annotated[
        bool, Option("--reveal", help="Show an unfinished round's hidden cards.")
    ] = False,
    verify: Annotated[
        bool,
        Option("--verify", help="Only check the logs."),
    ] = False,
    strict: Annotated[
        bool, Option("--strict", help="With --verify, exit with 1 if anything is in doubt.")
    ] = False,
    quiet: Annotated[
        bool, Option("-q", "--quiet", help="With --verify, print only failures.")
    ] = False,
    jobs: opt.Jobs = None,
    output: Annotated[
        str | None,
        Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Write the log up to --round and --to, or the page.",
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
    form = opt.read_format(form, json, opt.REPLAY_FORMATS)
    json = form == "json"
    if not verify:
        verifying = {"-q": quiet, "--strict": strict, "--jobs": jobs}
        verifying["Naming several files"] = len(sources) > 1
        opt.refuse("needs --verify", verifying)
    telling = {"--as": player, "--step": step, "--review": review, "--reveal": reveal}
    opt.refuse("cannot go with --as", {"--reveal": reveal and player is not None})
    chosen = opt.named_game(game)
    logs = only_log(logs_in(sources, chosen, SheetOptions(chosen, rules)), log_number)
    if form == "html":
        opt.refuse("cannot go with --format html", {"--step": step, "--verify": verify})
    elif output is not None:
        if output.lower().endswith((".html", ".htm")):
            raise InputError("-o alone writes a log. For a page, add --format html.").at(output)
        opt.refuse("cannot go with -o", {**telling, "--verify": verify})
        file = output_file(output, force=force)
        write_logs((_fork(found, rules, number, to) for found in logs), file)
        if file:
            print_note(f"Saved {file.name}.")
        return 0
    if verify:
        opt.refuse("cannot go with --verify", telling)
        verifier = Verifier(chosen, rules, number, to)
        checks = verifier.check_files(sources, log_number, jobs, quiet)
        with closing(checks):
            return print_checks(checks, json=json, quiet=quiet, strict=strict)

    from ladder_cli.commands.replayer import Replayer

    replayer = Replayer(number, to, player, review, reveal, form, rules)
    if form == "html":
        found, *others = islice(logs, 2)
        if others:
            fault = "it holds several games, and a page shows one. Pick it, as with --log 1."
            raise InputError(fault).at(found.where)
        return each_log([found], partial(replayer.write_page, output_file(output, force=force)))
    if step:
        opt.refuse("cannot go with --step", {"--json": json, "A piped log": sources == [STDIN]})
        return each_log(logs, replayer.step)
    return each_log(logs, replayer.print_events if json else replayer.tell)


def _fork(found: Found, rules: dict[str, object], number: int | None, to: int | None) -> Log:
    with errors_at(found.where):
        found.log.check_rules(rules)
        return fork(found.log, number, to)
