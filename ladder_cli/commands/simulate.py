import os
from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Any

from typer import Option

from ladder_cli import signals
from ladder_cli.analysis.simulation import Plan, Tally, label_seats, play_deals
from ladder_cli.commands import options as opt
from ladder_cli.display.scores import title
from ladder_cli.display.simulations import simulation_blocks
from ladder_cli.display.terminal import print_blocks, print_json, print_note, progress
from ladder_cli.engine.bots import HUMAN
from ladder_cli.errors import InputError, LadderError
from ladder_cli.games import find_game
from ladder_cli.match.names import read_players
from ladder_cli.match.seats import read_bots
from ladder_cli.match.seeds import nth_seed, seed_or_new
from ladder_cli.match.session import new_game
from ladder_cli.storage.save import SaveFile


def simulate(
    bots: Annotated[
        str,
        Option(
            metavar="KINDS", help="random, greedy or expert: one for each seat, or one for all."
        ),
    ] = "expert,greedy",
    games: Annotated[
        int, Option(min=1, max=10**8, metavar="N", help="Games, rounded up to whole rotations.")
    ] = 200,
    game: opt.GameName = None,
    seed: opt.Seed = None,
    players: opt.Players = None,
    rounds: opt.Rounds = None,
    target: opt.Target = None,
    rule: opt.RulePairs = None,
    jobs: Annotated[
        int | None, Option(min=1, max=256, metavar="N", help="Processes; by default, one a core.")
    ] = None,
    output: Annotated[
        str | None, Option("-o", "--output", metavar="FILE", help="Save the logs, one a line.")
    ] = None,
    force: opt.Force = False,
    json: opt.Json = False,
    **fields: Any,
) -> None:
    """Measure bots or a house rule over many games.

    \b
    Examples:
      ladder simulate --bots expert,greedy --games 200 --seed 1
      ladder simulate --bots greedy --players 4 --rule relaxed=true
      ladder simulate -g ladders --bots greedy -o games.jsonl --json

    Each deal is played once for each rotation of the seats. A game is one round, unless --rounds
    or --target says otherwise. Ctrl-C reports the deals played so far.
    """
    names = read_players(players or max(2, bots.count(",") + 1))
    kinds = read_bots(bots, names)
    if HUMAN in kinds.values() or len(kinds) < len(names):
        raise InputError("a simulation needs a bot in every seat.")
    if players is None or players.strip().isdecimal():
        kinds = label_seats([kinds[name] for name in names])
    rules = opt.typed_rules(rule, rounds, target)
    rules = rules if "target" in rules else {"rounds": 1, **rules}
    first_seed = seed_or_new(seed)
    chosen, deals = find_game(game), -(-games // len(names))
    # What is set follows its player round the seats, who may be called P1 or by their kind.
    typed = opt.typed_order(chosen, fields, list(dict.fromkeys([*names, *kinds])))
    label = dict(zip(names, kinds, strict=True)) if set(names) != set(kinds) else {}
    order = {
        key: {label.get(p, p): cards for p, cards in each.items()}
        if isinstance(each, dict)
        else each
        for key, each in typed.items()
    }
    log = new_game(chosen, list(kinds), rules, first_seed, order)
    nth_seed(first_seed, deals - 1)  # refuses a seed that would grow too long
    opt.refuse("would mix logs with the report; name a file", {"-o -": output == "-"})
    file = None if output is None else SaveFile.new(output, force=force)
    tally = Tally(
        Plan(log.game.name, kinds, log.rules, first_seed, deals, file is not None, log.order)
    )

    failures: list[LadderError] = []
    with signals.held():
        logs = _run(tally, jobs or _cores(), failures)
        # With nothing to put in its place, a file that is there must stay.
        if (first := next(logs, None)) and file:
            file.save(chain([first], logs))
            print_note(f"Saved {file.name}.")
        for _ in logs:
            pass
        if tally.deals and json:
            print_json(tally.as_json())
        elif tally.deals:
            print_blocks(simulation_blocks(title(log), tally.as_json()))
    if failures:
        raise failures[0]


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _run(tally: Tally, jobs: int, failures: list[LadderError]) -> Iterator[bytes]:
    """Play the deals into the tally, yielding their logs. A stop or a failure ends it early."""
    plan, seats = tally.plan, len(tally.plan.kinds)
    deals = play_deals(plan, jobs)
    try:
        for deal in signals.until_stopped(deals):
            tally.add(deal)
            yield b"".join(deal.logs)
            progress(f"{tally.deals * seats:,} of {plan.deals * seats:,} games")
    except LadderError as error:
        failures.append(error)
    finally:
        deals.close()
        progress("")
