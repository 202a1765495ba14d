"""Compares this tree with a release, on fresh seeds of every game: `make compare`."""

import json
import secrets
import subprocess
import sys
from itertools import product
from pathlib import Path

from ladder_cli.games import NAMES, find_game

RELEASE, OURS = sys.argv[1], str(Path(sys.executable).with_name("ladder"))
SEED = sys.argv[2] if len(sys.argv) > 2 else secrets.token_hex(4)
READERS = ("score --json", "replay --verify --json", "replay --json", "replay --json --as P2")


def run(ladder, line, piped=b""):
    done = subprocess.run([ladder, *line.split()], input=piped, capture_output=True)
    return done.returncode, done.stdout


def holds(ours, theirs):
    """Whether our JSON has all that the release's has. New keys are allowed."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        return all(key in ours and holds(ours[key], value) for key, value in theirs.items())
    if isinstance(theirs, list) and isinstance(ours, list):
        return len(ours) == len(theirs) and all(map(holds, ours, theirs))
    return ours == theirs


def same_json(line, logs, keys=None):
    answers = []
    for ladder in (OURS, RELEASE):
        status, out = run(ladder, line, logs)
        results = [json.loads(each) for each in out.splitlines()]
        answers.append([status, [{key: r[key] for key in keys or r} for r in results]])
    return holds(*answers) and answers[0][1]


def tables():
    for game in map(find_game, NAMES):
        if run(RELEASE, f"rules {game.name} --json")[0] == 0:
            other = [r for r in game.house_rules if isinstance(r.values, tuple)]
            rules = " ".join(f"--rule {rule.name}={rule.values[-1]}" for rule in other)
            for seats, house in product(sorted({2, min(5, game.seats[-1])}), ("", rules)):
                yield f"-g {game.name} --players {seats} {house} --rounds 2 --rule turn-limit=200"


def differences(table):
    deal = f"deal {table} --seed {SEED} --count 8"
    _, dealt = theirs = run(RELEASE, deal)
    if not dealt or run(OURS, deal) != theirs:
        yield "deal"
    for bot in ("random", "greedy"):
        _, played = theirs = run(RELEASE, f"play --bots {bot}", dealt)
        if run(OURS, f"play --bots {bot}", dealt) != theirs:
            yield f"play --bots {bot}"
        yield from (f"{line}, {bot}" for line in READERS if not same_json(line, played))
    if not same_json("hint --json --to 2", played, keys=("legal", "view")):
        yield "hint"
    # The expert may choose otherwise now, but its old games must still open whole.
    _, played = run(RELEASE, "play --bots expert", dealt.splitlines()[0])
    if run(OURS, "score --format log", played) != (0, played):
        yield "the expert's game"


print(f"Against {run(RELEASE, '--version')[1].decode().strip()}, with seed {SEED}")
failed = False
for table in tables():
    found = list(differences(table))
    print(f"DIFFERS in {'; '.join(found)}:" if found else "same:", *table.split(), flush=True)
    failed |= bool(found)
sys.exit(failed)
