"""`ladder simulate`: many games between bots. Those played are kept, however it ends."""

import sys
from collections.abc import Generator
from contextlib import closing
from itertools import chain
from typing import Annotated, Any

import orjson
from typer import Option

from ladder_cli import signals
from ladder_cli.analysis.simulation import Plan, Statistics, label_seats, relabel_order
from ladder_cli.analysis.workers import usable_cores
from ladder_cli.commands import options as opt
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
from ladder_cli.match.log import DealtGame, seed_or_new
from ladder_cli.match.names import read_bots, read_players


def simulate(
    word: opt.GameWord = None,
    bots: Annotated[
        str,
        Option(
            metavar="KINDS", help="random, greedy or expert: one for each seat, or one for all."
        ),
    ] = "expert,greedy",
    bot: opt.BotCommands = None,
    move_time: opt.MoveTime = None,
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
    jobs: opt.Jobs = None,
    output: Annotated[
        str | None,
        Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Save the logs; - is stdout, and sends the report to stderr.",
        ),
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
      ladder simulate ladders --bots greedy -o games.jsonl --json

    A game is one round, unless --rounds or --target says otherwise.
    """
    chosen = find_game(opt.one_game(word, game))
    names = read_players(players or max(2, bots.count(",") + 1))
    with opt.own_bots(bot, move_time) as own:
        seated = read_bots(bots, names, own)
        kinds = {name: seated.get(name, HUMAN) for name in names}
        if complaint := opt.unseated(own, kinds.values()):
            raise InputError(complaint)
        if players is None or players.strip().isdecimal():
            kinds = label_seats(list(kinds.values()))
        # --hand and its like may call a player P1, or by their kind.
        either_name = list(dict.fromkeys([*names, *kinds]))
        order = opt.typed_order(chosen, fields, either_name)
        labels = dict(zip(names, kinds, strict=True))
        plan = Plan(
            game=chosen,
            kinds=kinds,
            own=own,
            seed=seed_or_new(seed),
            games=games,
            rules=opt.typed_rules(rule, rounds, target),
            compare=opt.typed_rules(compare),
            order=relabel_order(order, labels),
        )
        _play_and_report(plan, jobs or usable_cores(), output, force=force, json=json)


def _play_and_report(plan: Plan, jobs: int, output: str | None, *, force: bool, json: bool) -> None:
    file = output_file(output, force=force)
    plan.keeps_logs = output is not None
    statistics = Statistics(plan)
    failures: list[LadderError] = []
    with signals.held(), closing(_play(statistics, jobs, failures)) as logs:
        if file and (first := next(logs, None)):  # with no logs, a file stays as it is
            file.save(chain([first], logs))
            print_note(f"Saved {file.name}.")
        for text in logs:  # which plays the deals, even if no logs are kept
            if text:
                print_json_bytes(text)
        if statistics.deals:
            logs_took_stdout = plan.keeps_logs and file is None
            _print_summary(statistics, json=json, to_stderr=logs_took_stdout)
    if failures:
        raise failures[0]


def _play(
    statistics: Statistics, jobs: int, failures: list[LadderError]
) -> Generator[bytes, None, None]:
    """Count each deal and yield its logs, until a stop or a failure, which joins `failures`."""
    plan = statistics.plan
    all_games = plan.deals * plan.games_a_deal
    deals = plan.play(jobs)
    try:
        for deal in signals.until_stopped(deals):
            statistics.add(deal)
            yield b"".join(deal.logs)
            progress(f"{statistics.deals * plan.games_a_deal:,} of {all_games:,} games")
    except LadderError as error:
        failures.append(error)
    finally:
        deals.close()
        progress("")


def _print_summary(statistics: Statistics, *, json: bool, to_stderr: bool) -> None:
    summary = statistics.as_json()
    if json and to_stderr:
        print(orjson.dumps(summary).decode(), file=sys.stderr)
    elif json:
        print_json(summary)
    else:
        plan = statistics.plan
        typical_game = DealtGame(plan.game, list(plan.kinds), plan.rules[0], order=plan.order)
        blocks = simulation_blocks(plan.game, title(typical_game), summary)
        print_blocks(blocks, sys.stderr if to_stderr else sys.stdout)
