import os
import shlex
import sys
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Argument, Option

from ladder_cli import signals
from ladder_cli.commands import options as opt
from ladder_cli.commands.loading import GAME_OPTIONS, grouped_command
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
from ladder_cli.match.audit import Report
from ladder_cli.match.doubts import doubts_about, find_doubts
from ladder_cli.match.log import Doubt, Night
from ladder_cli.match.names import match_player, read_players
from ladder_cli.match.recording import (
    Cards,
    Draft,
    TypedRound,
    keep_round,
    lacks_winner,
    record_round,
    remarks,
    typed_date_and_note,
)
from ladder_cli.match.standings import overtime, score_json
from ladder_cli.storage.night_file import Change, NightFile
from ladder_cli.storage.text import STDIN
from ladder_cli.words import series, split_pair

# What the options of `record` do to a night.


@dataclass
class RecordChanges:
    """The options, as they were typed."""

    game: Game | None
    players: str | None
    rules: dict[str, object]
    again: bool
    fields: dict[str, Any]  # the game's own options, such as --hand
    points: list[str]
    sit_out: list[str]
    date_and_note: dict[str, str]
    number: int | None  # of the round to correct
    keep: bool
    delete_round: int | None
    join: list[str]
    leave: list[str]
    rename: list[str]
    merge: list[str]
    seats: str | None

    @property
    def has_round(self) -> bool:
        """Whether a round is added or corrected."""
        return bool(self.fields or self.points or self.sit_out or self.date_and_note)

    @property
    def has_change(self) -> bool:
        """Whether they give a round, keep one, or change who plays under which name."""
        return self.has_round or self.keep or any((self.join, self.leave, self.rename, self.merge))

    def start(self, earlier: Night | None = None) -> Night:
        """Return a game with no rounds: the one that follows `earlier`, or else a file's first."""
        if earlier:
            return changes.next_game(earlier, self.game, self.players, self.rules)
        if self.players is None:
            raise InputError("a new night needs --players, such as --players Ann,Bo.")
        game = self.game or find_game()
        return Night(game, read_players(self.players), game.rules(self.rules))

    def apply(self, log: Night) -> list[Doubt]:
        """Make the changes, and return the doubts that --keep has settled."""
        for typed in self.rename:
            changes.rename(log, typed)
        for typed in self.merge:
            changes.merge(log, typed)
        for typed in [*self._newcomers(log), *self.join]:
            changes.join(log, typed)
        if self.seats is not None:
            changes.reseat(log, self.seats)
        changes.adopt_rules(log, self.rules)
        if self.delete_round is not None:
            changes.delete_round(log, self.delete_round)
        if self.has_round:
            record_round(log, self._said(log.game), self.number)
        kept = []
        if self.keep:
            number = len(log.rounds) if self.number is None else self.number
            kept = keep_round(log, number)
        for typed in self.leave:  # last, since they may have played this round
            changes.leave(log, typed)
        return kept

    def _newcomers(self, log: Night) -> list[str]:
        """Return whom --players adds. It may be repeated on every call, but may drop nobody."""
        if self.players is None:
            return []
        names = read_players(self.players)
        missing = [player for player in log.present if not match_player(player, names)]
        if missing:
            raise InputError(
                f"--players leaves out {series(missing)}. Use --leave or --rename for that."
            )
        return [name for name in names if not match_player(name, log.players)]

    def _said(self, game: Game) -> TypedRound:
        game.refuse_other_fields(self.fields, [field.name for field in game.result_fields])
        cards = []
        named = []
        for field in game.result_fields:
            typed = self.fields.get(field.name)
            if typed is None:
                continue
            if field.names_players:
                named.append((field, typed))
            elif field.is_per_player:
                cards += [_owned_cards(field, each) for each in typed]
            else:
                cards.append(Cards(field, None, typed))
        points = [split_pair(pair, "NAME=N") for pair in self.points]
        return TypedRound(points, cards, named, self.sit_out, self.date_and_note)


def _owned_cards(field: Field, typed: str) -> Cards:
    if "=" not in typed:
        return Cards(field, None, typed)
    owner, cards = split_pair(typed, "NAME=CARDS")
    return Cards(field, owner, cards)


# What `record` says once its options have changed a night. `where` names the night in a note.


def print_kept(where: str, kept: list[Doubt]) -> None:
    for doubt in kept:
        print_note(f"ladder: {where}: kept, and no longer in doubt. {doubt}")
    if not kept:
        print_note(f"ladder: {where}: there was no doubt about that round to keep.")


def report_change(where: str, change: Change, number: int | None) -> list[Block]:
    """Print the notes on a change, and return what to show. `number` is the round it recorded."""
    before, after, log = change
    for note in (*log.notes, *after.faults):
        print_note(f"ladder: {where}: {note}")
    if past_the_end := overtime(after):
        print_note(f"ladder: {where}: {past_the_end}")
    blocks: list[Block] = []
    if number is not None and number <= len(after.outcomes):
        for note in _round_notes(change, number):
            print_note(f"ladder: {where}, round {number}: {note}")
        blocks += _round_blocks(after, number)
    if before and before.log.players == log.players:
        old_rounds = before.log.rounds
        if old_rounds != log.rounds[: len(old_rounds)]:
            blocks += [scores.change_grid(before.totals, after.totals), ""]
    return [*blocks, *scores.table_status(after)]


def _round_notes(change: Change, number: int) -> list[str]:
    log = change.night
    entry = change.after.entries[number - 1]
    draft = Draft(log, entry)
    notes = [f"{doubt.message} Counted as given." for doubt in doubts_about(log, number)]
    if lacks_winner(draft) and len(draft.enders) < len(draft.seated):
        notes.append("A wrong lay-down does not end a round. If another followed, name both.")
    return [*notes, *remarks(entry.result, log)]


def _round_blocks(report: Report, number: int) -> list[Block]:
    """Return the verdict on each lay-down, the round's points, and who sat out."""
    log = report.log
    outcome = report.outcomes[number - 1]
    result = log.rounds[number - 1].result
    blocks: list[Block] = []
    for player in log.game.enders(result):
        if player in log.game.hands(result):
            cards = log.game.cards_in(result, player)
            verdict = verdict_blocks(log.game, log.referee(), cards, player, mends=False)
            blocks += verdict[:1] if player == outcome.winner else [*verdict, ""]
    blocks.append(scores.round_scores(number, outcome.scores))
    absent = [player for player in log.present if player not in outcome.scores]
    if absent:
        blocks.append(f"{series(absent)} sat out.")
    return blocks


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
