import os
import shlex
import sys
from typing import Annotated, Any

from typer import Argument, Option

from ladder_cli import signals
from ladder_cli.commands import options as opt
from ladder_cli.commands.help_pages import GAME_OPTIONS, grouped_command
from ladder_cli.commands.record_changes import RecordChanges
from ladder_cli.commands.record_report import print_kept, report_change
from ladder_cli.commands.streams import once_saved, write_logs
from ladder_cli.display.terminal import print_blocks, print_json, print_note
from ladder_cli.engine.blocks import Block
from ladder_cli.errors import InputError
from ladder_cli.match.doubts import find_doubts
from ladder_cli.match.log import Doubt, Night
from ladder_cli.match.recording import typed_date_and_note
from ladder_cli.match.standings import score_json
from ladder_cli.storage.night_file import Change, NightFile
from ladder_cli.storage.text import STDIN

Many = list[str] | None

_OPTION_GROUPS = {
    "Start a game": ("--game", "--players", "--rounds", "--target", "--rule", "--again"),
    "Add a round": (GAME_OPTIONS, "--points", "--sit-out", "--date", "--note"),
    "Correct a round": ("--round", "--keep", "--delete-round", "--log"),
    "Change the players": ("--join", "--leave", "--rename", "--merge", "--seats"),
    "Follow a game": ("--moves", "--as"),
    "Output": ("--json", "--help"),
}
COMMAND = grouped_command(_OPTION_GROUPS)


def record(
    file: Annotated[
        str, Argument(metavar="FILE", help="The night's log, new or not; - is stdin and stdout.")
    ],
    game: opt.GameName = None,
    players: opt.Players = None,
    rounds: opt.Rounds = None,
    target: opt.Target = None,
    rule: opt.RulePairs = None,
    again: Annotated[
        bool, Option("--again", help="Start the next game, with the same players and rules.")
    ] = False,
    log_number: Annotated[
        int | None, Option("--log", metavar="N", help="Game N of the file, and not its last.")
    ] = None,
    points: Annotated[
        Many, Option(metavar="NAME=N", help="Points, or a sum, in place of a hand.")
    ] = None,
    sit_out: Annotated[Many, Option(metavar="NAME", help="Who was not in the round.")] = None,
    date: Annotated[str | None, Option(metavar="TEXT", help="When the round was played.")] = None,
    note: Annotated[str | None, Option(metavar="TEXT", help="A remark on the round.")] = None,
    number: Annotated[
        int | None, Option("--round", metavar="R", help="Correct round R, in what is given.")
    ] = None,
    keep: Annotated[
        bool, Option("--keep", help="Settle the doubts about the round: it is right as it is.")
    ] = False,
    delete_round: Annotated[int | None, Option(metavar="R", help="Delete round R.")] = None,
    join: Annotated[
        Many, Option(metavar="NAME", help="Seat a player or bring one back; or 'Cy after Bo'.")
    ] = None,
    leave: Annotated[Many, Option(metavar="NAME", help="Who leaves, keeping their points.")] = None,
    rename: Annotated[Many, Option(metavar="OLD=NEW", help="Fix a name.")] = None,
    merge: Annotated[Many, Option(metavar="OLD=NEW", help="Make two names one player.")] = None,
    seats: Annotated[str | None, Option(metavar="NAMES", help="A new seat order.")] = None,
    moves: Annotated[
        bool, Option("--moves", help="Follow a game move by move, from the seat of --as.")
    ] = False,
    player: opt.Player = None,
    json: Annotated[bool, Option("--json", help="Print the new score as JSON.")] = False,
    **fields: Any,
) -> None:
    """Keep the score at a real table.

    \b
    Examples:
      ladder record night.json
      ladder record pub.json --players Ann,Bo --head 5 --starter Ann=3 \\
        --laid-down Ann --hand "Ann=bA b3 b3 r4 r5" --points Bo=54
      ladder record night.json --round 3 --points Bo=45
      ladder record night.json --join Cy --rename Bo=Bob
      ladder record night.json --again -g ladders

    With only a file it asks, and a round can be one line of points. Given answers as options, it
    never prompts. A file can hold every game of an evening.
    """
    asked = RecordChanges(
        game=opt.named_game(game),
        players=players,
        rules=opt.typed_rules(rule, rounds, target),
        again=again,
        fields={name: value for name, value in fields.items() if value},
        points=points or [],
        sit_out=sit_out or [],
        date_and_note=typed_date_and_note(date, note),
        number=number,
        keep=keep,
        delete_round=delete_round,
        join=join or [],
        leave=leave or [],
        rename=rename or [],
        merge=merge or [],
        seats=seats,
    )
    _check_round_is_given(asked)
    if file == "/dev/stdin":
        file = STDIN
    opt.refuse("cannot go with -, which prints the log", {"--json": json and file == STDIN})
    night_file = NightFile(file, asked.game, log_number)
    if moves:
        _follow(night_file, asked, player, json=json)
        return
    opt.refuse("needs --moves", {"--as": player})
    if again:
        opt.refuse("cannot go with --again", {"--round": number, "--delete-round": delete_round})
    if not json and _should_prompt(file, asked):
        from ladder_cli.interactive.scorekeeper import keep_score

        keep_score(night_file, asked.rules, number)
        return
    _check_one_thing_for_the_round(asked)
    if file == STDIN:
        _change_piped(night_file, asked)
    else:
        _change_file(night_file, asked, json=json)


def _check_round_is_given(asked: RecordChanges) -> None:
    """Refuse --date, --note and --keep where there is no round for them to go with."""
    if asked.number is not None:
        return
    if asked.date_and_note and not (asked.fields or asked.points):
        option = next(iter(asked.date_and_note))
        raise InputError(f"--{option} goes with a round. Give its points, or --round.")
    if asked.keep and not asked.has_round:
        raise InputError("--keep goes with a round. Give its points, or --round.")


def _check_one_thing_for_the_round(asked: RecordChanges) -> None:
    if asked.has_round:
        opt.refuse(
            "cannot go with a round's cards or points", {"--delete-round": asked.delete_round}
        )
    elif not asked.keep:
        opt.refuse("needs something to change, such as --points", {"--round": asked.number})
    if asked.keep:
        opt.refuse("cannot go with --keep", {"--delete-round": asked.delete_round})


def _should_prompt(file: str, asked: RecordChanges) -> bool:
    """Return whether the options change nothing. House rules alone only set up a new night."""
    if file == STDIN or asked.has_change or asked.again:
        return False
    if any(value is not None for value in (asked.players, asked.delete_round, asked.seats)):
        return False
    return not (asked.rules and os.path.exists(file))


def _follow(file: NightFile, asked: RecordChanges, seat: str | None, *, json: bool) -> None:
    from ladder_cli.interactive.follower import find_seat
    from ladder_cli.interactive.scorekeeper import follow_opening as follow

    has_change = bool(asked.has_change or asked.delete_round or asked.seats or json)
    opt.refuse(
        "cannot go with --moves",
        {"A round or a change": has_change, "--round": asked.number, "-": file.name == STDIN},
    )
    if seat is None:
        raise InputError("say whose cards you can see, with --as.")
    if asked.again:
        file.add(asked.start, lambda log: find_seat(log, seat))
    follow(file, asked.rules, asked.players, seat)


def _change_piped(file: NightFile, asked: RecordChanges) -> None:
    change, kept = _save(file, asked)
    write_logs([found.log for found in file.logs], None)
    print_blocks(_report("stdin", asked, change, kept), sys.stderr)


def _change_file(file: NightFile, asked: RecordChanges, *, json: bool) -> None:
    with signals.held():
        change, kept = _save(file, asked)
        with once_saved(file.name):
            blocks = _report(file.where, asked, change, kept)
            if not change.night.rounds:
                command = _command_to_go_on(file)
                print_note(f"ladder: the game is set up. To type or pipe in its rounds: {command}")
            if json:
                before = change.before.totals if change.before else None
                score = score_json(change.after, find_doubts(change.after))
                print_json({**score, "totals_before": before, "log": file.number})
            else:
                print_blocks(blocks)


def _save(file: NightFile, asked: RecordChanges) -> tuple[Change, list[Doubt]]:
    """Save the changes, and return them with the doubts that --keep has settled."""
    kept: list[Doubt] = []

    def edit(log: Night) -> None:
        nonlocal kept
        kept = asked.apply(log)

    change = file.add(asked.start, edit) if asked.again else file.change(asked.start, edit)
    return change, kept


def _report(where: str, asked: RecordChanges, change: Change, kept: list[Doubt]) -> list[Block]:
    if asked.keep:
        print_kept(where, kept)
    recorded = None
    if asked.has_round:
        recorded = asked.number or len(change.night.rounds)
    return report_change(where, change, recorded)


def _command_to_go_on(file: NightFile) -> str:
    which = f" --log {file.number}" if file.number < len(file.logs) else ""
    return f"ladder record {shlex.quote(file.name)}{which}"
