import os
import sys
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Argument, Option

from ladder_cli import signals
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import once_saved, write_logs
from ladder_cli.display import scores
from ladder_cli.display.terminal import print_blocks, print_json, print_note
from ladder_cli.display.verdicts import verdict_blocks
from ladder_cli.engine.blocks import Block
from ladder_cli.engine.fields import Field
from ladder_cli.errors import InputError, errors_at
from ladder_cli.games import find_game
from ladder_cli.match import night
from ladder_cli.match.doubts import doubts, lacks_winner, remarks
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Night
from ladder_cli.match.names import find_players, match_player, read_players
from ladder_cli.match.standings import overtime, score_json
from ladder_cli.storage.nights import Change, change_night
from ladder_cli.storage.text import STDIN
from ladder_cli.words import series

Many = list[str] | None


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
    points: Annotated[Many, _each("NAME=N", "Points, or a sum, in place of a hand.")] = None,
    sit_out: Annotated[Many, _each("NAME", "Who was not in the round.")] = None,
    date: Annotated[str | None, _each("TEXT", "When the round was played.")] = None,
    note: Annotated[str | None, _each("TEXT", "A remark on the round.")] = None,
    number: Annotated[
        int | None, Option("--round", metavar="R", help="Correct round R, in what is given.")
    ] = None,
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

    With only a file it asks, and a round can be one line of points: 31 340 22. Given answers as
    options, it never prompts.
    """
    named, rules = opt.named_game(game), opt.typed_rules(rule, rounds, target)
    margin = {key: text for key, text in (("date", date), ("note", note)) if text is not None}
    fields = {name: value for name, value in fields.items() if value}
    given = _Round(fields, points or [], sit_out or [], margin)
    if margin and number is None and not (fields or points):
        raise InputError(f"--{next(iter(margin))} goes with a round. Give its points, or --round.")
    edits = [players, delete_round, join, leave, rename, merge, seats, json or None]
    file = STDIN if file == "/dev/stdin" else file
    opt.refuse("cannot go with -, which prints the log", {"--json": json and file == STDIN})
    if moves:
        from ladder_cli.interactive.follower import follow

        others = {"A round or a change": bool(given) or any(edits[1:]), "--round": number}
        opt.refuse("cannot go with --moves", {**others, "-": file == STDIN})
        follow(file, named, rules, players, player)
        return
    opt.refuse("needs --moves", {"--as": player})
    has_change = (
        given or any(edit is not None for edit in edits) or (rules and os.path.exists(file))
    )
    if not has_change and file != STDIN:
        from ladder_cli.interactive.scorekeeper import Scorekeeper

        Scorekeeper(file, named, rules).run(number)
        return
    opt.refuse(
        "cannot go with a round's cards or points", {"--delete-round": bool(given) and delete_round}
    )
    opt.refuse("needs something to change, such as --points", {"--round": not given and number})

    def start() -> Night:
        if players is None:
            raise InputError("a new night needs --players, such as --players Ann,Bo.")
        chosen = named or find_game()
        return Night(chosen, read_players(players), chosen.rules(rules))

    def change(log: Night) -> None:
        for typed in rename or ():
            night.rename(log, typed)
        for typed in merge or ():
            night.merge(log, typed)
        for typed in [*_newcomers(players, log), *(join or ())]:
            night.join(log, typed)
        if seats is not None:
            night.reseat(log, seats)
        night.adopt_rules(log, rules)
        if delete_round is not None:
            night.delete_round(log, delete_round)
        if given:
            given.enter(log, len(log.rounds) + 1 if number is None else number)
        for typed in leave or ():
            night.leave(log, typed)

    if file == STDIN:
        result = change_night(file, named, start, change)
        write_logs([result.after.log], None)
        print_blocks(_report("stdin", result, given.number), sys.stderr)
        return
    with signals.held():
        result = change_night(file, named, start, change)
        with once_saved(file):
            blocks = _report(file, result, given.number)
            if json:
                before = result.before.totals if result.before else None
                print_json({**score_json(result.after), "totals_before": before})
            else:
                print_blocks(blocks)


def _newcomers(typed: str | None, log: Night) -> list[str]:
    """--players may be repeated on every call, and may add to the list but not drop from it."""
    names = log.players if typed is None else read_players(typed)
    if missing := [p for p in log.present if not match_player(p, names)]:
        raise InputError(
            f"--players leaves out {series(missing)}. Use --leave or --rename for that."
        )
    return [name for name in names if not match_player(name, log.players)]


@dataclass
class _Round:
    """A round, or changes to one, as options give it."""

    fields: dict[str, Any]
    points: list[str]
    sit_out: list[str]
    margin: dict[str, str]
    number: int | None = None

    def __bool__(self) -> bool:
        return bool(self.fields or self.points or self.sit_out or self.margin)

    def enter(self, log: Night, number: int) -> None:
        game = log.game
        game.check_fields(self.fields, [field.name for field in game.result_fields])
        self.number, draft = number, night.draft_of(log, number)
        given = {f: self.fields[f.name] for f in game.result_fields if f.name in self.fields}
        with errors_at(f"round {number}"):
            named = {f: _players(typed, log) for f, typed in given.items() if f.names_players}
            enders = named.get(game.ender_field, draft.enders) if game.ender_field else []
            only = enders[0] if len(enders) == 1 else None
            cards: dict[tuple[Field, str | None], object] = {}
            for field, typed in given.items():
                if field.scope == "table":
                    cards[field, None] = typed
                elif field.scope == "player":
                    each = opt.by_player(typed, "NAME=CARDS", log.players, only)
                    cards |= {(field, player): text for player, text in each.items()}
            points = opt.by_player(self.points, "NAME=N", log.players, None)
            draft.fill(named, cards, points, _players(self.sit_out, log))
            for key, text in self.margin.items():
                draft.write(key, text)
            night.put_round(log, number, draft.entry())


def _players(lists: list[str], log: Night) -> list[str]:
    return list(dict.fromkeys(p for typed in lists for p in find_players(typed, log.players)))


def _report(file: str, change: Change, number: int | None) -> list[Block]:
    before, after, log = change
    for text in [*log.notes, *map(str, after.faults), *filter(None, [overtime(after)])]:
        print_note(f"ladder: {file}: {text}")
    blocks: list[Block] = []
    if number is not None:
        draft = Draft(log, after.entries[number - 1])
        notes = [f"{doubt} Kept as given." for doubt in doubts(draft)]
        if lacks_winner(draft) and len(draft.enders) < len(draft.seated):
            notes.append("A wrong lay-down does not end a round. If another followed, name both.")
        for text in (*notes, *remarks(after.entries[number - 1], log)):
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
