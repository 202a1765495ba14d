"""`ladder record`: a night at a real table.

Options make one change to the night, and save it. With none, the scorekeeper asks.
"""

import os
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand

from ladder_cli import signals
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import once_saved, write_logs
from ladder_cli.display import scores
from ladder_cli.display.terminal import print_blocks, print_json, print_note
from ladder_cli.display.verdicts import verdict_blocks
from ladder_cli.engine.blocks import Block
from ladder_cli.engine.fields import is_given
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError
from ladder_cli.games import find_game
from ladder_cli.match import changes
from ladder_cli.match.audit import Report, audit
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

_Many = list[str] | None

_GROUPS = {
    "Start a game": ("--game", "--players", "--rounds", "--target", "--rule", "--again"),
    "Add a round": ("--points", "--sit-out", "--date", "--note"),
    "Between rounds": ("--adjust", "--from-round"),
    "Correct a round": ("--round", "--keep", "--delete-round", "--log"),
    "Change the players": ("--join", "--leave", "--rename", "--merge", "--seats"),
    "Follow a game": ("--moves", "--as"),
    "Output": ("--json", "--help"),
}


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
        _Many, Option(metavar="NAME=N", help="Points, or a sum, in place of a hand.")
    ] = None,
    sit_out: Annotated[_Many, Option(metavar="NAME", help="Who was not in the round.")] = None,
    date: Annotated[
        str | None, Option(metavar="TEXT", help="When the round was played; empty text removes it.")
    ] = None,
    note: Annotated[
        str | None, Option(metavar="TEXT", help="A remark, or the reason for --adjust.")
    ] = None,
    adjust: Annotated[
        _Many, Option(metavar="NAME=N", help="A bonus or a handicap; below 0, a penalty.")
    ] = None,
    from_round: Annotated[
        int | None, Option(metavar="R", help="Adopt --rule from round R, not for the whole game.")
    ] = None,
    number: Annotated[
        int | None, Option("--round", metavar="R", help="Correct round R; alone, ask it again.")
    ] = None,
    keep: Annotated[
        bool, Option("--keep", help="Settle the doubts about the round: it is right as it is.")
    ] = False,
    delete_round: Annotated[int | None, Option(metavar="R", help="Delete round R.")] = None,
    join: Annotated[
        _Many, Option(metavar="NAME", help="Seat a player or bring one back; or 'Cy after Bo'.")
    ] = None,
    leave: Annotated[
        _Many, Option(metavar="NAME", help="Who leaves, keeping their points.")
    ] = None,
    rename: Annotated[_Many, Option(metavar="OLD=NEW", help="Fix a name.")] = None,
    merge: Annotated[_Many, Option(metavar="OLD=NEW", help="Make two names one player.")] = None,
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
      ladder record night.json --adjust Bo=100 --note handicap
      ladder record night.json --join Cy --rename Bo=Bob
      ladder record night.json --again -g ladders

    With only a file it asks, and a round can be one line of points. Given answers as options, it
    never prompts; those that take a name may be repeated. A file can hold a whole evening.
    """
    if adjust:
        # With a round as well, the note could belong to either.
        has_round = bool(points or sit_out or any(fields.values()))
        opt.refuse("cannot go with --adjust", {"--round": number, "--date": date})
        opt.refuse("cannot go with both --adjust and a round", {"--note": has_round and note})
    if not rule:
        opt.refuse("needs --rule", {"--from-round": from_round})
    asked = _Asked(
        game=opt.named_game(game),
        players=players,
        rules=opt.typed_rules(rule, rounds, target),
        again=again,
        fields={name: value for name, value in fields.items() if value},
        points=points or [],
        sit_out=sit_out or [],
        date_and_note=typed_date_and_note(date, None if adjust else note),
        adjust=adjust or [],
        reason=note or "",
        from_round=from_round,
        number=number,
        keep=keep,
        delete_round=delete_round,
        join=join or [],
        leave=leave or [],
        rename=rename or [],
        merge=merge or [],
        seats=seats,
    )
    if number is None:
        needs_round = "goes with a round. Give its points, or --round"
        if not (asked.fields or points):
            opt.refuse(needs_round, {f"--{key}": True for key in asked.date_and_note})
        opt.refuse(needs_round, {"--keep": keep and not asked.has_round})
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
    is_told = asked.has_change or again or json or players is not None or file == STDIN
    # House rules alone change a night that exists, and only set up one that is new.
    if not (is_told or (asked.rules and os.path.exists(file))):
        from ladder_cli.interactive.scorekeeper import keep_score

        keep_score(night_file, asked.rules, number)
        return
    if asked.has_round:
        opt.refuse("cannot go with a round's cards or points", {"--delete-round": delete_round})
    elif keep:
        opt.refuse("cannot go with --keep", {"--delete-round": delete_round})
    else:
        opt.refuse("needs something to change, such as --points", {"--round": number})
    if file == STDIN:
        change = asked.save(night_file)
        write_logs([found.log for found in night_file.logs], None)
        print_blocks(_report("stdin", asked, change), sys.stderr)
    else:
        _change_file(night_file, asked, json=json)


class Command(TyperCommand):
    """Lists the options in --help by their job. Those of the games all add a round."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        group_of = {flag: heading for heading, flags in _GROUPS.items() for flag in flags}
        sections: dict[str, list[tuple[str, str]]] = {each: [] for each in ("Arguments", *_GROUPS)}
        for param in self.get_params(ctx):
            other = "Arguments" if param.param_type_name == "argument" else "Add a round"
            if row := param.get_help_record(ctx):
                sections[group_of.get(max(param.opts, key=len), other)].append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


@dataclass
class _Asked:
    """The options as they were typed, and what they do to a night."""

    game: Game | None
    players: str | None
    rules: dict[str, object]
    again: bool
    fields: dict[str, Any]  # the game's own options, such as --hand
    points: list[str]
    sit_out: list[str]
    date_and_note: dict[str, str]
    adjust: list[str]
    reason: str  # for the adjustments
    from_round: int | None  # of the rules
    number: int | None  # of the round to correct
    keep: bool
    delete_round: int | None
    join: list[str]
    leave: list[str]
    rename: list[str]
    merge: list[str]
    seats: str | None
    kept: Sequence[Doubt] = ()  # once saved, the doubts that --keep settled
    rescored: Sequence[Block] = ()  # once saved, what the rules did to earlier rounds

    @property
    def has_round(self) -> bool:
        """Whether a round is added or corrected."""
        return bool(self.fields or self.points or self.sit_out or self.date_and_note)

    @property
    def has_change(self) -> bool:
        """Whether they change the points or the players, or time a rule."""
        lists = (self.adjust, self.join, self.leave, self.rename, self.merge)
        values = (self.from_round, self.delete_round, self.seats)
        return self.has_round or self.keep or any(lists) or any(map(is_given, values))

    def start(self, earlier: Night | None = None) -> Night:
        """Return a game with no rounds: the one that follows `earlier`, or else a file's first."""
        rules = self.rules if self.from_round is None else {}
        if earlier:
            return changes.next_game(earlier, self.game, self.players, rules)
        if self.players is None:
            raise InputError("a new night needs --players, such as --players Ann,Bo.")
        game = self.game or find_game()
        return Night(game, read_players(self.players), game.rules(rules))

    def save(self, file: NightFile) -> Change:
        save = file.add if self.again else file.change
        return save(self.start, self._apply)

    def _apply(self, log: Night) -> None:
        for typed in self.rename:
            changes.rename(log, typed)
        for typed in self.merge:
            changes.merge(log, typed)
        for name in self._newcomers(log):
            changes.seat_player(log, name)
        for typed in self.join:
            changes.join(log, typed)
        if self.seats is not None:
            changes.reseat(log, self.seats)
        old = log.copy()
        changes.adopt_rules(log, self.rules, 1 if self.from_round is None else self.from_round)
        if not log.has_rules_of(old):
            self.rescored = scores.rescored_lines(audit(old), audit(log))
        if self.delete_round is not None:
            changes.delete_round(log, self.delete_round)
        if self.has_round:
            record_round(log, self._typed_round(log.game), self.number)
        if self.keep:
            number = len(log.rounds) if self.number is None else self.number
            self.kept = keep_round(log, number)
        for pair in self.adjust:
            changes.adjust(log, *split_pair(pair, "NAME=N"), self.reason)
        for typed in self.leave:  # last, since they may have played this round
            changes.leave(log, typed)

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

    def _typed_round(self, game: Game) -> TypedRound:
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
                for each in typed:
                    owner, text = split_pair(each, "NAME=CARDS") if "=" in each else (None, each)
                    cards.append(Cards(field, owner, text))
            else:
                cards.append(Cards(field, None, typed))
        points = [split_pair(pair, "NAME=N") for pair in self.points]
        return TypedRound(points, cards, named, self.sit_out, self.date_and_note)


def _follow(file: NightFile, asked: _Asked, seat: str | None, *, json: bool) -> None:
    from ladder_cli.interactive.follower import find_seat
    from ladder_cli.interactive.scorekeeper import keep_score_by_moves

    refused = {"A round or a change": asked.has_change or json, "--round": asked.number}
    opt.refuse("cannot go with --moves", {**refused, "-": file.name == STDIN})
    if seat is None:
        raise InputError("say whose cards you can see, with --as.")
    if asked.again:
        file.add(asked.start, lambda log: find_seat(log, seat))
    keep_score_by_moves(file, asked.rules, asked.players, seat)


def _change_file(file: NightFile, asked: _Asked, *, json: bool) -> None:
    with signals.held():
        change = asked.save(file)
        with once_saved(file.name):
            blocks = _report(file.where, asked, change)
            if not change.night.rounds:
                which = f" --log {file.number}" if file.number < len(file.logs) else ""
                command = f"ladder record {shlex.quote(file.name)}{which}"
                print_note(f"ladder: the game is set up. To type or pipe in its rounds: {command}")
            if json:
                before = change.before.totals if change.before else None
                score = score_json(change.after, find_doubts(change.after))
                print_json({**score, "totals_before": before, "log": file.number})
            else:
                print_blocks(blocks)


def _report(where: str, asked: _Asked, change: Change) -> list[Block]:
    """Print the notes on a change to the night that `where` names, and return what to show."""
    before, after, log = change
    for doubt in asked.kept:
        print_note(f"ladder: {where}: kept, and no longer in doubt. {doubt}")
    if asked.keep and not asked.kept:
        print_note(f"ladder: {where}: there was no doubt about that round to keep.")
    for note in (*log.notes, *after.faults):
        print_note(f"ladder: {where}: {note}")
    if past_the_end := overtime(after):
        print_note(f"ladder: {where}: {past_the_end}")
    blocks = list(asked.rescored)
    number = asked.number or len(log.rounds)
    if asked.has_round and number <= len(after.outcomes):
        for note in _round_notes(change, number):
            print_note(f"ladder: {where}, round {number}: {note}")
        blocks += _round_blocks(after, number)
    if asked.adjust:
        blocks += map(scores.adjustment_line, log.adjustments[-len(asked.adjust) :])
    if asked.from_round is not None:
        blocks.insert(0, scores.title(log))
    if before and before.log.players == log.players:
        old_rounds = before.log.rounds
        if old_rounds != log.rounds[: len(old_rounds)]:
            blocks += [scores.change_grid(before.totals, after.totals), ""]
    return [*blocks, *scores.table_status(after)]


def _round_notes(change: Change, number: int) -> list[str]:
    log = change.night
    entry = change.after.entries[number - 1]
    draft = Draft(log, number, entry)
    notes = [f"{doubt.text} Counted as given." for doubt in doubts_about(log, number)]
    if lacks_winner(draft) and len(draft.enders) < len(draft.seated):
        notes.append("A wrong lay-down does not end a round. If another followed, name both.")
    return [*notes, *remarks(draft)]


def _round_blocks(report: Report, number: int) -> list[Block]:
    """Return the verdict on each lay-down, the round's points, and who sat out."""
    log = report.log
    outcome = report.outcomes[number - 1]
    result = log.rounds[number - 1].result
    blocks: list[Block] = []
    for player in log.game.enders(result):
        if player in log.game.hands(result):
            cards = log.game.cards_in(result, player)
            verdict = verdict_blocks(log.game, log.referee(number), cards, player, mends=False)
            blocks += verdict[:1] if player == outcome.winner else [*verdict, ""]
    blocks.append(scores.round_scores(number, outcome.scores))
    absent = [player for player in log.present if player not in outcome.scores]
    if absent:
        blocks.append(f"{series(absent)} sat out.")
    return blocks
