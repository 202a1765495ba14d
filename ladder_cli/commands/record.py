import os
import shlex
import sys
from typing import Annotated, Any

from typer import Argument, Option

from ladder_cli import signals
from ladder_cli.commands import options as opt
from ladder_cli.commands.help_pages import GAME_OPTIONS, grouped_command
from ladder_cli.commands.streams import once_saved, write_logs
from ladder_cli.display import scores
from ladder_cli.display.terminal import print_blocks, print_json, print_note
from ladder_cli.display.verdicts import verdict_blocks
from ladder_cli.engine.blocks import Block
from ladder_cli.engine.fields import Field
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError
from ladder_cli.games import find_game
from ladder_cli.match import changes
from ladder_cli.match.doubts.check import doubts_about, find_doubts
from ladder_cli.match.doubts.doubt import Doubt
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Night
from ladder_cli.match.names import match_player, read_players
from ladder_cli.match.recording import keep_round, record_round
from ladder_cli.match.remarks import lacks_winner, remarks
from ladder_cli.match.said import Cards, Said, typed_date_and_note
from ladder_cli.match.standings import overtime, score_json
from ladder_cli.storage.night_file import Change, NightFile
from ladder_cli.storage.text import STDIN
from ladder_cli.words import series, split_pair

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


def _each(metavar: str, text: str) -> Any:
    return Option(metavar=metavar, help=text)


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
    delete_round: Annotated[int | None, _each("R", "Delete round R.")] = None,
    join: Annotated[
        Many, _each("NAME", "Seat a player or bring one back; or 'Cy after Bo'.")
    ] = None,
    leave: Annotated[Many, _each("NAME", "Who leaves, keeping their points.")] = None,
    rename: Annotated[Many, _each("OLD=NEW", "Fix a name.")] = None,
    merge: Annotated[Many, _each("OLD=NEW", "Make two names one player.")] = None,
    seats: Annotated[str | None, _each("NAMES", "A new seat order.")] = None,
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
    named, rules = opt.named_game(game), opt.typed_rules(rule, rounds, target)
    date_and_note = typed_date_and_note(date, note)
    fields = {name: value for name, value in fields.items() if value}
    has_round = bool(fields or points or sit_out or date_and_note)
    if date_and_note and number is None and not (fields or points):
        raise InputError(
            f"--{next(iter(date_and_note))} goes with a round. Give its points, or --round."
        )
    if keep and number is None and not has_round:
        raise InputError("--keep goes with a round. Give its points, or --round.")
    edits = [players, keep or None, delete_round, join, leave, rename, merge, seats, json or None]
    file = STDIN if file == "/dev/stdin" else file
    opt.refuse("cannot go with -, which prints the log", {"--json": json and file == STDIN})
    night_file = NightFile(file, named, log_number)

    def start(earlier: Night | None = None) -> Night:
        if earlier:
            return changes.next_game(earlier, named, players, rules)
        if players is None:
            raise InputError("a new night needs --players, such as --players Ann,Bo.")
        chosen = named or find_game()
        return Night(chosen, read_players(players), chosen.rules(rules))

    if moves:
        from ladder_cli.interactive.follower import find_seat
        from ladder_cli.interactive.opening import follow

        others = {"A round or a change": has_round or any(edits[1:]), "--round": number}
        opt.refuse("cannot go with --moves", {**others, "-": file == STDIN})
        if player is None:
            raise InputError("say whose cards you can see, with --as.")
        if again:
            night_file.add(start, lambda log: find_seat(log, player))
        follow(night_file, rules, players, player)
        return
    opt.refuse("needs --moves", {"--as": player})
    opt.refuse(
        "cannot go with --again",
        {"--round": again and number, "--delete-round": again and delete_round},
    )
    has_change = (
        has_round
        or again
        or any(edit is not None for edit in edits)
        or (rules and os.path.exists(file))
    )
    if not has_change and file != STDIN:
        from ladder_cli.interactive.opening import keep_score

        keep_score(night_file, rules, number)
        return
    opt.refuse(
        "cannot go with a round's cards or points", {"--delete-round": has_round and delete_round}
    )
    opt.refuse(
        "needs something to change, such as --points",
        {"--round": not (has_round or keep) and number},
    )
    opt.refuse("cannot go with --keep", {"--delete-round": keep and delete_round})

    kept: list[Doubt] = []

    def change(log: Night) -> None:
        for typed in rename or ():
            changes.rename(log, typed)
        for typed in merge or ():
            changes.merge(log, typed)
        for typed in [*_newcomers(players, log), *(join or ())]:
            changes.join(log, typed)
        if seats is not None:
            changes.reseat(log, seats)
        changes.adopt_rules(log, rules)
        if delete_round is not None:
            changes.delete_round(log, delete_round)
        if has_round:
            said = _said(log.game, fields, points or [])
            record_round(
                log, said._replace(sat_out=sit_out or [], date_and_note=date_and_note), number
            )
        if keep:
            kept[:] = keep_round(log, len(log.rounds) if number is None else number)
        for typed in leave or ():
            changes.leave(log, typed)

    def report(name: str, result: Change) -> list[Block]:
        recorded = (number or len(result.night.rounds)) if has_round else None
        for doubt in kept:
            print_note(f"ladder: {name}: kept, and no longer in doubt. {doubt}")
        if keep and not kept:
            print_note(f"ladder: {name}: there was no doubt about that round to keep.")
        return _report(name, result, recorded)

    def save() -> Change:
        return night_file.add(start, change) if again else night_file.change(start, change)

    if file == STDIN:
        result = save()
        write_logs([found.log for found in night_file.logs], None)
        print_blocks(report("stdin", result), sys.stderr)
        return
    with signals.held():
        result = save()
        with once_saved(file):
            blocks = report(night_file.where, result)
            if not result.night.rounds:
                command = _command(night_file)
                print_note(f"ladder: the game is set up. To type or pipe in its rounds: {command}")
            if json:
                before = result.before.totals if result.before else None
                score = score_json(result.after, find_doubts(result.after))
                print_json({**score, "totals_before": before, "log": night_file.number})
            else:
                print_blocks(blocks)


def _command(file: NightFile) -> str:
    which = f" --log {file.number}" if file.number < len(file.logs) else ""
    return f"ladder record {shlex.quote(file.name)}{which}"


def _newcomers(typed: str | None, log: Night) -> list[str]:
    """--players may be repeated on every call, and may add to the list but not drop from it."""
    names = log.players if typed is None else read_players(typed)
    if missing := [p for p in log.present if not match_player(p, names)]:
        raise InputError(
            f"--players leaves out {series(missing)}. Use --leave or --rename for that."
        )
    return [name for name in names if not match_player(name, log.players)]


def _said(game: Game, fields: dict[str, Any], points: list[str]) -> Said:
    """Return what the options say of a round. Each of the game's `fields` is an option."""
    game.refuse_other_fields(fields, [field.name for field in game.result_fields])
    cards, named = [], []
    for field in game.result_fields:
        if (typed := fields.get(field.name)) is None:
            continue
        if field.names_players:
            named.append((field, typed))
        elif not field.is_per_player:
            cards.append(Cards(field, None, typed))
        else:
            cards += [_owned_cards(field, each) for each in typed]
    return Said([split_pair(pair, "NAME=N") for pair in points], cards, named)


def _owned_cards(field: Field, typed: str) -> Cards:
    if "=" in typed:
        return Cards(field, *split_pair(typed, "NAME=CARDS"))
    return Cards(field, None, typed)


def _report(file: str, change: Change, number: int | None) -> list[Block]:
    before, after, log = change
    for text in [*log.notes, *map(str, after.faults), *filter(None, [overtime(after)])]:
        print_note(f"ladder: {file}: {text}")
    blocks: list[Block] = []
    if number is not None and number <= len(after.outcomes):
        draft = Draft(log, after.entries[number - 1])
        notes = [f"{doubt.message} Counted as given." for doubt in doubts_about(log, number)]
        if lacks_winner(draft) and len(draft.enders) < len(draft.seated):
            notes.append("A wrong lay-down does not end a round. If another followed, name both.")
        for text in (*notes, *remarks(after.entries[number - 1].result, log)):
            print_note(f"ladder: {file}, round {number}: {text}")
        outcome, result = after.outcomes[number - 1], log.rounds[number - 1].result
        for player in log.game.enders(result):
            if player in log.game.hands(result):
                cards = log.game.cards_in(result, player)
                verdict = verdict_blocks(log.game, log.referee(), cards, player, mends=False)
                blocks += verdict[:1] if player == outcome.winner else [*verdict, ""]
        absent = [p for p in log.present if p not in outcome.scores]
        blocks += [scores.round_scores(number, outcome.scores)]
        blocks += [f"{series(absent)} sat out."] if absent else []
    if (
        before
        and before.log.rounds != log.rounds[: len(before.log.rounds)]
        and before.log.players == log.players
    ):
        blocks += [scores.change_grid(before.totals, after.totals), ""]
    return [*blocks, *scores.table_status(after)]
