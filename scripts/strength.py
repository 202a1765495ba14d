"""Measures the bots, on seeds that none was tuned on: `make strength`. It takes some minutes.

Our aims against greedy: 1.15 times its points in Broken Ladder, 2.5 points a round ahead in
Ladders, and 60% of rounds in LaddersUp!.
"""

import json
import subprocess
import sys

DUELS = {"broken-ladder": 10_000, "ladders": 4000, "ladders-up": 2000}
TABLES = (
    ("broken-ladder", 2),
    ("ladders", 2),
    ("ladders-up", 2),
    ("ladders-up", 4),
    ("ladders-up", 8),
)


def simulate(options):
    command = [sys.executable, "-m", "ladder_cli", "simulate", "--seed", "1", "--json"]
    return json.loads(subprocess.check_output([*command, *options.split()]))


def figure(figures, name):
    low, high = figures[f"{name}_interval"]
    return f"{name} {figures[name]:.3f} ({low:.3f} to {high:.3f})"


if __name__ == "__main__":
    for game, rounds in DUELS.items():
        expert, greedy = simulate(f"-g {game} --bots expert,greedy --games {rounds}")["bots"]
        figures = ", ".join(figure(expert, name) for name in ("mean_points", "lead", "win_share"))
        print(f"{game}, {rounds} rounds: expert {figures}; greedy {figure(greedy, 'mean_points')}")
    for game, seats in TABLES:
        run = simulate(f"-g {game} --bots greedy --players {seats} --games {500 * seats}")
        turns = figure(run, "mean_turns")
        print(f"{game}, {seats} greedy, 500 deals: stalls {run['stall_share']:.1%}, {turns}")
