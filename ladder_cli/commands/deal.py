"""`ladder deal`: new games, as logs for a file or a pipe, and as tables for a person."""

import shlex
import sys
from collections.abc import Collection, Iterator
from typing import Annotated, Any, TextIO

from typer import Option

from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import output_file, write_logs
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.games import find_game
from ladder_cli.match.log import Log, nth_seed, seed_or_new
from ladder_cli.match.names import read_bots, read_players
from ladder_cli.match.session import Session, new_game


def deal(
    word: opt.GameWord = None,
    game: opt.GameName = None,
    seed: opt.Seed = None,
    players: opt.Players = None,
    bots: opt.Bots = None,
    rounds: opt.Rounds = None,
    target: opt.Target = None,
    rule: opt.RulePairs = None,
    count: Annotated[
        int, Option(min=1, metavar="N", help="Deal N games, counting on from the seed.")
    ] = 1,
    reveal: Annotated[bool, Option("--reveal", help="Show the hands face up.")] = False,
    output: opt.Output = None,
    force: opt.Force = False,
    json: Annotated[bool, Option("--json", help="Print the log, even on a terminal.")] = False,
    **fields: Any,
) -> None:
    """Deal a new game, as a log.

    \b
    Examples:
      ladder deal --seed 42 --players Ann,Bo -o game.json
      ladder deal ladders --reveal
      ladder deal --players Ann,Bo --head 5 --hand "Ann=bA b3 b3"
      ladder deal --seed 1 --count 100 | ladder play --bots greedy

    On a terminal it shows the table. In a pipe it prints the log, one line a game.
    """
    rules = opt.typed_rules(rule, rounds, target)
    first = first_deal(opt.one_game(word, game), seed, players, bots, rules, fields)
    file = output_file(output, force=force)
    on_terminal = sys.stdout.isatty()
    prints_logs = file is None and (output is not None or json or not on_terminal)
    saves_many = file is not None and count > 1
    shows_tables = reveal or (on_terminal and not prints_logs and not saves_many)

    logs = _series_from(first, count)
    if shows_tables:
        logs = _showing_tables(logs, sys.stderr if prints_logs else sys.stdout, reveal=reveal)
    if file or prints_logs:
        write_logs(logs, file)
    else:
        for _ in logs:  # which shows each table
            pass
        print_note(f"Not saved. To keep it, add --seed {shlex.quote(str(first.seed))} -o game.json")
    if file:
        print_note(f"Saved {file.name}.")


def first_deal(
    game: str | None,
    seed: str | None,
    players: str | None,
    bots: str | None,
    rules: dict[str, object],
    fields: dict[str, Any],
    own: Collection[str] = (),
) -> Log:
    """Return a new game from the dealing options. `own` names the user's bots."""
    chosen = find_game(game)
    kinds = bots.count(",") + 1 if bots and "=" not in bots else 0  # each takes a seat
    names = read_players(max(2, kinds) if players is None else players)
    log = new_game(chosen, names, rules, seed_or_new(seed), opt.typed_order(chosen, fields, names))
    log.seat_bots({} if bots is None else read_bots(bots, names, own))
    if seed is None:
        print_note(f"Seed {log.seed}.")
    return log


def _series_from(first: Log, count: int) -> Iterator[Log]:
    """Yield games like the first, counting on from its seed."""
    for step in range(count):
        seed = nth_seed(str(first.seed), step)
        log = new_game(first.game, first.players, first.rules, seed, first.order)
        log.bots = first.bots
        yield log


def _showing_tables(logs: Iterator[Log], stream: TextIO, *, reveal: bool) -> Iterator[Log]:
    """Yield the logs, and print each one's table as it passes."""
    from ladder_cli.display.games import board
    from ladder_cli.display.scores import title

    for at, log in enumerate(logs):
        gap = [""] if at else []
        table = board(Session(log).round, None, reveal=reveal)
        print_blocks([*gap, title(log, seed=True), *table], stream)
        yield log
