import os
import sys
from collections.abc import Generator, Mapping
from contextlib import closing
from itertools import chain
from typing import Annotated, Any

import orjson
from typer import Option

from ladder_cli import signals
from ladder_cli.analysis.simulation import Plan, label_seats
from ladder_cli.analysis.statistics import Statistics
from ladder_cli.commands import options as opt
from ladder_cli.commands.own_bots import Commands, MoveTime, own_bots, unseated
from ladder_cli.commands.streams import output_file
from ladder_cli.display.scores import title
from ladder_cli.display.simulations import simulation_blocks
from ladder_cli.display.terminal import (
    print_blocks,
    print_json,
    print_json_bytes,
    print_note,
    progress,
)
from ladder_cli.engine.bots import HUMAN
from ladder_cli.errors import InputError, LadderError
from ladder_cli.games import find_game
from ladder_cli.match.log import DealtGame
from ladder_cli.match.names import read_players
from ladder_cli.match.seats import read_bots
from ladder_cli.match.seeds import seed_or_new


def simulate(
    bots: Annotated[
        str,
        Option(
            metavar="KINDS", help="random, greedy or expert: one for each seat, or one for all."
        ),
    ] = "expert,greedy",
    bot: Commands = None,
    move_time: MoveTime = None,
    games: Annotated[
        int, Option(min=1, max=10**8, metavar="N", help="Games, rounded up to whole rotations.")
    ] = 200,
    game: opt.GameName = None,
    seed: opt.Seed = None,
    players: opt.Players = None,
    rounds: opt.Rounds = None,
    target: opt.Target = None,
    rule: opt.RulePairs = None,
    compare: Annotated[
        list[str] | None,
        Option(metavar="NAME=VALUE", help="Play the same deals with this house rule too."),
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, max=256, metavar="N", help="Processes; by default, one a core.")
    ] = None,
    output: Annotated[
        str | None, Option("-o", "--output", metavar="FILE", help="Save the logs; - is stdout.")
    ] = None,
    force: opt.Force = False,
    json: opt.Json = False,
    **fields: Any,
) -> None:
    """Measure bots or a house rule over many games.

    \b
    Examples:
      ladder simulate --bots expert,greedy --games 200 --seed 1
      ladder simulate --bots greedy --players 4 --compare relaxed=true
      ladder simulate -g ladders --bots greedy -o games.jsonl --json

    Different bots play each deal once from every seat. A game is one round, unless --rounds or
    --target says otherwise. Ctrl-C reports the deals played so far.
    """
    chosen, names = find_game(game), read_players(players or max(2, bots.count(",") + 1))
    with own_bots(bot, move_time) as own:
        seated = read_bots(bots, names, own)
        kinds = {name: seated.get(name, HUMAN) for name in names}
        if idle := unseated(own, kinds.values()):
            raise InputError(idle)
        if players is None or players.strip().isdecimal():
            kinds = label_seats(list(kinds.values()))
        typed = opt.typed_order(chosen, fields, list(dict.fromkeys([*names, *kinds])))
        order = _relabelled(typed, dict(zip(names, kinds, strict=True)))
        rules = opt.typed_rules(rule, rounds, target), opt.typed_rules(compare)
        plan = Plan(chosen, kinds, own, seed_or_new(seed), games, *rules, order)
        _report(plan, jobs or _cores(), output, force=force, json=json)


def _relabelled(order: Mapping[str, object], labels: Mapping[str, str]) -> dict[str, object]:
    """What is set follows its player round the seats, who may be called P1 or by their kind."""
    return {
        key: {labels.get(p, p): c for p, c in each.items()} if isinstance(each, dict) else each
        for key, each in order.items()
    }


def _report(plan: Plan, jobs: int, output: str | None, *, force: bool, json: bool) -> None:
    file, tally, failures = output_file(output, force=force), Statistics(plan), list[LadderError]()
    plan.keeps_logs, is_piped = output is not None, output is not None and file is None
    with signals.held(), closing(_run(tally, jobs, failures)) as logs:
        # With nothing to put in its place, a file that is there must stay.
        if file and (first := next(logs, None)):
            file.save(chain([first], logs))
            print_note(f"Saved {file.name}.")
        for text in filter(None, logs):
            print_json_bytes(text)
        if tally.deals and json and is_piped:
            print(orjson.dumps(tally.as_json()).decode(), file=sys.stderr)
        elif tally.deals and json:
            print_json(tally.as_json())
        elif tally.deals:
            like = DealtGame(plan.game, list(plan.kinds), plan.rules[0], order=plan.order)
            blocks = simulation_blocks(plan.game, title(like), tally.as_json())
            print_blocks(blocks, sys.stderr if is_piped else sys.stdout)
    if failures:
        raise failures[0]


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _run(tally: Statistics, jobs: int, failures: list[LadderError]) -> Generator[bytes, None, None]:
    """Play the deals into the tally, yielding their logs. A stop or a failure ends it early."""
    plan, deals = tally.plan, tally.plan.play(jobs)
    try:
        for deal in signals.until_stopped(deals):
            tally.add(deal)
            yield b"".join(deal.logs)
            progress(f"{tally.deals * plan.turns:,} of {plan.deals * plan.turns:,} games")
    except LadderError as error:
        failures.append(error)
    finally:
        deals.close()
        progress("")
