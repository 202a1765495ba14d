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
      ladder deal -g ladders --reveal
      ladder deal --players Ann,Bo --head 5 --hand "Ann=bA b3 b3"
      ladder deal --seed 1 --count 100 | ladder play --bots greedy

    On a terminal it shows the table. In a pipe it prints the log, one line a game.
    """
    rules = opt.typed_rules(rule, rounds, target)
    first = first_deal(game, seed, players, bots, rules, fields)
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


def _series_from(first: Log, count: int) -> Iterator[Log]:
    """Yield games like the first, counting on from its seed."""
    for step in range(count):
        seed = nth_seed(str(first.seed), step)
        log = new_game(first.game, first.players, first.rules, seed, first.order)
        log.bots = first.bots
        yield log


def _showing_tables(logs: Iterator[Log], stream: TextIO, *, reveal: bool) -> Iterator[Log]:
    """Yield the logs, and print each one's table as it passes."""
    from ladder_cli.display import games as boards
    from ladder_cli.display import scores

    for at, log in enumerate(logs):
        blocks = [
            scores.title(log, seed=True),
            *boards.board(Session(log).round, None, reveal=reveal),
        ]
        if at > 0:
            blocks.insert(0, "")
        print_blocks(blocks, stream)
        yield log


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
    names = read_players(_seats_for(bots) if players is None else players)
    log = new_game(chosen, names, rules, seed_or_new(seed), opt.typed_order(chosen, fields, names))
    log.seat_bots({} if bots is None else read_bots(bots, names, own))
    if seed is None:
        print_note(f"Seed {log.seed}.")
    return log


def _seats_for(bots: str | None) -> int:
    """Return how many play if --players does not say: one for each kind in --bots, or two."""
    if bots is None or "=" in bots:
        return 2
    return max(2, bots.count(",") + 1)
