import shlex
import sys
from collections.abc import Collection, Iterator
from typing import Annotated, Any

from typer import Option

from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import output_file, write_logs
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.games import find_game
from ladder_cli.match.log import Log
from ladder_cli.match.names import read_players
from ladder_cli.match.seats import read_bots
from ladder_cli.match.seeds import nth_seed, seed_or_new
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
    first = first_deal(game, seed, players, bots, opt.typed_rules(rule, rounds, target), fields)
    file = output_file(output, force=force)
    printed = file is None and (output is not None or json or not sys.stdout.isatty())
    shown = reveal or (not printed and sys.stdout.isatty() and (count == 1 or file is None))

    def logs() -> Iterator[Log]:
        for step in range(count):
            log = new_game(
                first.game, first.players, first.rules, nth_seed(str(first.seed), step), first.order
            )
            log.bots = first.bots
            if shown:
                from ladder_cli.display import boards, scores

                blocks = [scores.title(log), *boards.board(Session(log).round, None, reveal=reveal)]
                print_blocks(
                    ["", *blocks] if step else blocks, sys.stderr if printed else sys.stdout
                )
            yield log

    if file or printed:
        write_logs(logs(), file)
    else:
        for _ in logs():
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
    """A new game from the dealing options. A kind for each seat also says how many seats."""
    seats = 2 if bots is None or "=" in bots else max(2, bots.count(",") + 1)
    chosen, names = find_game(game), read_players(seats if players is None else players)
    log = new_game(chosen, names, rules, seed_or_new(seed), opt.typed_order(chosen, fields, names))
    log.seat_bots({} if bots is None else read_bots(bots, names, own))
    if seed is None:
        print_note(f"Seed {log.seed}.")
    return log
