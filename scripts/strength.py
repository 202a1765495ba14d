"""Measures the bots, on seeds that none was tuned on: `make strength`. It takes half an hour.

Name parts to run only those, as in `strength.py standings`. Our aims against greedy: in Broken
Ladder 1.15 times its points, and at least 1.13 at four seats; in Ladders 2.5 points a round ahead;
in LaddersUp! 60% of rounds at two seats and 30% at four.
"""

import os
import statistics
import sys
from functools import partial

from ladder_cli.analysis.simulation import Plan, Statistics, label_seats
from ladder_cli.engine.bots import find_bot
from ladder_cli.games import find_game

# Rounds, by the number of seats.
AGAINST_GREEDY = {
    "broken-ladder": {2: 6000, 3: 6000, 4: 24000, 6: 6000},
    "ladders": {2: 1000},
    "ladders-up": {2: 600, 3: 600, 4: 2400, 6: 600},
}
LIKE_BOTS = (
    ("ladders", "expert", 2),
    ("ladders-up", "expert", 2),
    ("broken-ladder", "greedy", 2),
    ("ladders", "greedy", 2),
    *(("ladders-up", "greedy", seats) for seats in (2, 4, 8)),
)
WITH_STANDINGS = {"broken-ladder": 3000, "ladders": 400}


def simulate(game, kinds, games, own=None, rounds=1, each=lambda deal: None):
    rules = {"rounds": rounds}
    plan = Plan(find_game(game), label_seats(kinds), own or {}, "1", games, rules, {}, None)
    tally = Statistics(plan)
    for deal in plan.play(os.cpu_count()):
        tally.add(deal)
        each(deal)
    return tally.as_json()


def figure(figures, name):
    low, high = figures[f"{name}_interval"]
    return f"{name} {figures[name]:.3f} ({low:.3f} to {high:.3f})"


def greedy():
    for game, tables in AGAINST_GREEDY.items():
        for seats, rounds in tables.items():
            expert = simulate(game, ["expert", *["greedy"] * (seats - 1)], rounds)["bots"][0]
            others = expert["mean_points"] - expert["lead"]
            low, high = (1 + lead / others for lead in expert["lead_interval"])
            times = f"{expert['mean_points'] / others:.3f} times ({low:.3f} to {high:.3f})"
            figures = ", ".join(figure(expert, name) for name in ("lead", "win_share"))
            print(f"{game}, {seats} seats, {rounds} rounds: {times}, {figures}", flush=True)


def lengths():
    for game, kind, seats in LIKE_BOTS:
        deals = []
        run = simulate(game, [kind] * seats, 500, each=deals.append)
        turns = sorted(deal.sums[0].counts["turns"] for deal in deals)
        spread = f"median {statistics.median(turns)}, 99% {turns[494]}, longest {turns[-1]}"
        print(f"{game}, {seats} {kind}, 500 rounds: {run['stalls']} stalls, {spread}", flush=True)


def blind(name, view, legal):
    """The expert, which takes every round for the first."""
    game = find_game(name)
    hidden = view._replace(round=1, totals=dict.fromkeys(view.players, 0))
    return find_bot(game, "expert")(hidden, [game.state.LOGGED[m] for m in legal], None)


def standings():
    for game, games in WITH_STANDINGS.items():
        run = simulate(game, ["expert", "blind"], games, {"blind": partial(blind, game)}, rounds=5)
        print(f"{game}, {games} games: {figure(run['bots'][0], 'game_win_share')}", flush=True)


if __name__ == "__main__":
    for part in (standings, greedy, lengths):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
