"""Measures ladder beside its peers, each pair in turn: `make bench`. Needs jq on the PATH.

Name parts to run only those, as in `bench.py batch`. Each imports its own peers.
"""

import io
import json
import os
import platform
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from string import ascii_lowercase

import workbooks

from ladder_cli.cards.deck import DECK
from ladder_cli.games import NAMES, find_game
from ladder_cli.match.session import Session, new_game

LADDER = str(Path(sys.executable).with_name("ladder"))
ENV = {
    k: v for k, v in os.environ.items() if k not in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
}
ENV["PATH"] = f"{Path(LADDER).parent}{os.pathsep}{ENV['PATH']}"
RELEASE = str(Path(os.environ["RELEASE"]).resolve())  # the latest one's `ladder`
ONE_HAND = "validate-hand --json --head 5 --starter 3 AS 3S 3C 4H 5D"
BATCH_LINES = 1_000_000
SPELL = 2.0  # seconds of playouts a turn
EMPTY_APP = "import typer\napp = typer.Typer()\napp.command()(lambda: None)\napp()\n"
# A small parent, because a child's peak memory starts from that of the process that forked it.
PEAK = (
    "import resource, subprocess, sys\n"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)\n"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def process(*command, statuses=(0, 1)):
    def run():
        start = time.perf_counter()
        status = subprocess.run(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=ENV
        )
        assert status.returncode in statuses, command
        return time.perf_counter() - start

    return run


def megabytes(*command):
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *command], env=ENV))
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def in_turn(turns, *measures):
    """Each measure's median. They take turns, so that a busy spell slows all alike."""
    samples = [[measure() for measure in measures] for _ in range(turns)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def report(work, ours, theirs, unit, most=None, least=None):
    ratio = ours / theirs
    mark = f"at most {most}" if most else f"at least {least}" if least else ""
    met = ratio <= most if most else not least or ratio >= least
    verdict = f" ({mark}: {'met' if met else 'MISSED'})" if mark else ""
    print(f"{work}: {ours:,.4g} against {theirs:,.4g} {unit}, {ratio:.2f}x{verdict}", flush=True)


def shell(line):
    subprocess.run(line, shell=True, check=True, env=ENV, stderr=subprocess.DEVNULL)


def start_up():
    Path("empty.py").write_text(EMPTY_APP)
    hand = ONE_HAND.split()
    ours, theirs = in_turn(61, process(LADDER, *hand), process(sys.executable, "empty.py"))
    report("validate-hand --json / empty Typer app", ours * 1e3, theirs * 1e3, "ms", most=1)


def hands_file(lines):
    rng = random.Random(1)
    with open("hands.jsonl", "w") as file:
        for number in range(lines):
            head, starter, *hand = rng.sample(DECK, 7)
            print(
                json.dumps({"id": number, "head": head, "starter": starter, "hand": hand}),
                file=file,
            )


def batch():
    hands_file(BATCH_LINES)
    command = (LADDER, "validate-hand", "--batch", "hands.jsonl")
    runs = process(*command), process(*command, "--jobs", "1")
    shared, alone, theirs = in_turn(5, *runs, process("jq", "-c", ".", "hands.jsonl"))
    report("validate-hand --batch / jq -c .", shared, theirs, "s", most=0.75)
    report("the same, with --jobs 1", alone, theirs, "s")
    many = megabytes(*command)
    hands_file(BATCH_LINES // 10)
    report("its largest process / at a tenth the lines", many, megabytes(*command), "MB", most=1.1)


def rate(playout):
    """Thousands of decisions a second, dealing included."""

    def measure():
        rng, decisions, start = random.Random(1), 0, time.perf_counter()
        while (elapsed := time.perf_counter() - start) < SPELL:
            decisions += playout(rng)
        return decisions / elapsed / 1e3

    return measure


def ladder_random(rng):
    """The `random` bot through the same loop as `ladder play`: views, chance, log and scores."""
    log = new_game(find_game(), ["A", "B"], {"rounds": 20}, str(rng.getrandbits(32)))
    log.seat_bots({"A": "random", "B": "random"})
    session = Session(log)
    session.run(session.bots())
    return sum(len(entry.moves) for entry in session.log.rounds)


def open_spiel(name):
    import pyspiel

    game = pyspiel.load_game(name)

    def playout(rng):
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
        return decisions

    return playout


def playouts():
    peers = open_spiel("gin_rummy"), open_spiel("crazy_eights")
    ours, gin, eights = in_turn(5, rate(ladder_random), *map(rate, peers))
    report("random playouts / OpenSpiel gin_rummy", ours, gin, "thousand a second")
    report("random playouts / OpenSpiel crazy_eights", ours, eights, "thousand a second")


def verify():
    import chess.pgn

    rng, games, plies = random.Random(1), [], 0
    for _ in range(300):
        board = chess.Board()
        while len(board.move_stack) < 80 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        games.append(str(chess.pgn.Game.from_board(board)))
        plies += len(board.move_stack)

    def read_pgn():
        file, start = io.StringIO("\n\n".join(games)), time.perf_counter()
        while chess.pgn.read_game(file):
            pass
        return time.perf_counter() - start

    shell("ladder deal --seed 1 --count 20000 | ladder play --bots greedy > logs.jsonl")
    with open("logs.jsonl") as logs:
        moves = sum(len(each["moves"]) for line in logs for each in json.loads(line)["rounds"])
    command = (LADDER, "replay", "--verify", "logs.jsonl")
    shared, alone, theirs = in_turn(
        5, process(*command), process(*command, "--jobs", "1"), read_pgn
    )
    beside = plies / theirs / 1e3, "thousand moves a second"
    report("replay --verify / python-chess", moves / shared / 1e3, *beside, least=5)
    report("the same, with --jobs 1", moves / alone / 1e3, *beside)


def game_of(rounds, path):
    shell(f"ladder deal --seed 1 --rounds {rounds} | ladder play --bots greedy > {path}")


def sheet_of(rounds, path):
    rng = random.Random(1)
    rows = [["Round", "Ann", "Bo", "Cy", "Notes"]] + [
        [n, 10 * rng.randint(9, 61), rng.randint(6, 64), rng.randint(6, 64), f"note {n}"]
        for n in range(1, rounds + 1)
    ]
    if path.endswith(".xlsx"):
        workbooks.xlsx(path, Night=rows)
    else:
        Path(path).write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


def league_of(games, path):
    """Every name is new and begins like the others, and every tenth game has a slip."""
    rng = random.Random(1)
    with open(path, "w") as file:
        for at in range(games):
            players = ["Christopher " + "".join(rng.choices(ascii_lowercase, k=6)) for _ in "ab"]
            points = 10 * rng.randint(9, 60) + (0 if at % 10 else 4), rng.randint(6, 64)
            rounds = [{"scores": dict(zip(players, points, strict=True))}]
            print(json.dumps({"players": players, "rounds": rounds}), file=file)


def question_of(hundreds, path):
    Path(path).write_text(json.dumps({"hand": "red A " * (hundreds * 100 // 6), "on": "red A"}))


def growth():
    """Ten times the input should take no more than ten times as long."""
    for make, ending, line in (
        (game_of, "json", "score"),
        (sheet_of, "csv", "score --json"),
        (sheet_of, "xlsx", "score --json"),
        (league_of, "jsonl", "score --combine --format html"),
        (question_of, "jsonl", "validate-hand --batch"),
    ):
        runs = []
        for size in (10_000, 1000):
            make(size, f"{size}.{ending}")
            runs.append(process(LADDER, *line.split(), f"{size}.{ending}", statuses=(0, 1, 2)))
        work = f"{line}, {make.__name__} 10,000 / 1,000 in .{ending}"
        report(work, *in_turn(3, *runs), "s", most=11)


def refusals():
    Path("tall.csv").write_text("Ann,Bo\n" + "160,54\n" * 1_000_000)
    Path("wide.csv").write_text(("16," * 100_000 + "\n") * 40)
    for name, (make, _) in workbooks.TOO_LARGE.items():
        make(name)
    names = ("tall.csv", "wide.csv", *workbooks.TOO_LARGE)
    times = in_turn(3, *(process(LADDER, "score", name, statuses=(2,)) for name in names))
    report("refusing a sheet over a limit, at worst / the allowance", max(times), 2, "s", most=1)
    report("its memory", max(megabytes(LADDER, "score", name) for name in names), 200, "MB", most=1)


def mid_round(game):
    """The command for a hint, halfway through a round."""
    shell(f"ladder deal -g {game} --seed 1 --rounds 1 | ladder play --bots greedy > played.json")
    middle = len(json.loads(Path("played.json").read_text())["rounds"][0]["moves"]) // 4 * 2
    shell(f"ladder replay played.json --to {middle} -o {game}.json --force")
    return f"hint {game}.json"


def hints():
    lines = ["--version", *map(mid_round, NAMES)]
    version, *times = in_turn(21, *(process(LADDER, *line.split()) for line in lines))
    report("a hint, in the slowest game / --version", max(times) * 1e3, version * 1e3, "ms", most=3)


def release():
    """Everyday work on one core, in this tree and in the latest release."""
    hands_file(30_000)
    shell("ladder deal --seed 1 --count 500 > deals.jsonl")
    shell("ladder play --bots greedy < deals.jsonl > logs.jsonl")
    game_of(3000, "long.json")
    sheet_of(10_000, "long.csv")
    game_of(5, "short.json")
    for line in (
        ONE_HAND,
        "validate-hand --batch hands.jsonl",
        "play deals.jsonl --bots random -o -",
        "replay --verify logs.jsonl",
        "score long.json",
        "score long.csv --json",
        "score short.json",
        *map(mid_round, NAMES),
    ):
        runs = [process(ladder, *line.split()) for ladder in (LADDER, RELEASE)]
        turns = 5 if runs[0]() > 0.4 else 21
        report(f"{line} / the release", *in_turn(turns, *runs), "s", most=1.1)


PARTS = (start_up, batch, verify, playouts, hints, growth, refusals, release)

if __name__ == "__main__":
    if not shutil.which("jq"):
        sys.exit("The benchmark needs jq on the PATH.")
    jq = subprocess.check_output(["jq", "--version"], text=True).strip()
    print(f"Python {platform.python_version()}, {jq}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in PARTS:
            if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                part()
