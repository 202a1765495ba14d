"""Measures ladder beside its peers, each pair in turn: `make bench`. Needs jq on the PATH.

Name parts to run only those, as in `bench.py sheets`. Each imports its own peers.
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
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import workbooks

import ladder_cli
from ladder_cli.cards.deck import DECK
from ladder_cli.games import NAMES, find_game
from ladder_cli.match.session import Session, new_game

LADDER = str(Path(sys.executable).with_name("ladder"))
ENV = {
    k: v for k, v in os.environ.items() if k not in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
}
ENV["PATH"] = f"{Path(LADDER).parent}{os.pathsep}{ENV['PATH']}"
RELEASES = [Path(name).resolve() / "bin" for name in os.environ["RELEASED"].split()]
FIRST_RELEASE = RELEASES[0]
RELEASED = RELEASES[-1]
ONE_HAND = "validate-hand --json --head 5 --starter 3 AS 3S 3C 4H 5D"
PLAYOUTS = (
    "import ladder_cli\n"
    "for seed in range(100):\n"
    "    ladder_cli.deal(seed, rules={'rounds': 20}).play({'P1': 'random', 'P2': 'random'})\n"
)
FIRST_MOVE = """import json, sys
for line in sys.stdin:
    print(json.loads(line)["legal"][0], flush=True)
"""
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
    subprocess.run(
        line,
        shell=True,
        check=True,
        env=ENV,
        stderr=subprocess.DEVNULL,
    )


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
    ours, theirs = in_turn(3, process(*command), process("jq", "-c", ".", "hands.jsonl"))
    report("validate-hand --batch / jq -c .", ours, theirs, "s", most=1)
    report("batch peak memory / the allowance", megabytes(*command), 60, "MB", most=1)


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


def rlcard_uno():
    import rlcard

    env = rlcard.make("uno", config={"seed": 1})

    def playout(rng):
        (state, _), decisions = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            decisions += 1
        return decisions

    return playout


def playouts():
    peers = (open_spiel("gin_rummy"), open_spiel("crazy_eights"), rlcard_uno())
    ours, gin, eights, uno = in_turn(5, rate(ladder_random), *map(rate, peers))
    report("random playouts / OpenSpiel gin_rummy", ours, gin, "thousand a second", least=5)
    report("random playouts / OpenSpiel crazy_eights", ours, eights, "thousand a second")
    report("random playouts / RLCard uno", ours, uno, "thousand a second")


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

    for bot, count in (("random", 500), ("greedy", 3000)):
        shell(f"ladder deal --seed 1 --count {count} | ladder play --bots {bot} > logs.jsonl")
        with open("logs.jsonl") as logs:
            moves = sum(len(each["moves"]) for line in logs for each in json.loads(line)["rounds"])
        ours, theirs = in_turn(5, process(LADDER, "replay", "--verify", "logs.jsonl"), read_pgn)
        work = f"replay --verify, {bot} games / python-chess"
        report(work, moves / ours / 1e3, plies / theirs / 1e3, "thousand moves a second", least=3)


def scaling():
    for rounds in (1000, 10000):
        shell(f"ladder deal --seed 1 --rounds {rounds} | ladder play --bots greedy > {rounds}.json")
    for command in (["score"], ["replay", "--verify"]):
        long, short = in_turn(5, *(process(LADDER, *command, f"{n}.json") for n in (10000, 1000)))
        report(f"{' '.join(command)}, 10,000 rounds / 1,000", long, short, "s", most=11)


def sheets():
    rng = random.Random(1)
    for rounds in (1000, 10000):
        rows = [["Round", "Ann", "Bo", "Cy", "Notes"]] + [
            [n, 10 * rng.randint(9, 61), rng.randint(6, 64), rng.randint(6, 64), f"note {n}"]
            for n in range(1, rounds + 1)
        ]
        Path(f"{rounds}.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        workbooks.xlsx(f"{rounds}.xlsx", Night=rows)
    for kind in ("csv", "xlsx"):
        runs = (process(LADDER, "score", "--json", f"{n}.{kind}") for n in (10000, 1000))
        report(f"score --json, {kind} of 10,000 rows / 1,000", *in_turn(5, *runs), "s", most=11)
    ladders = LADDER, str(RELEASED / "ladder")
    runs = (process(ladder, "score", "--json", "10000.csv") for ladder in ladders)
    report("score --json, csv of 10,000 rows / the release", *in_turn(11, *runs), "s", most=0.5)
    Path("tall.csv").write_text("Ann,Bo\n" + "160,54\n" * 1_000_000)
    Path("wide.csv").write_text(("16," * 100_000 + "\n") * 40)
    for name, (make, _) in workbooks.TOO_LARGE.items():
        make(name)
    for name in ("tall.csv", "wide.csv", *workbooks.TOO_LARGE):
        (seconds,) = in_turn(5, process(LADDER, "score", name, statuses=(2,)))
        report(f"refusing {name} / the allowance", seconds, 2, "s", most=1)
        report("its peak memory", megabytes(LADDER, "score", name), 200, "MB", most=1)


def league_of(names, path):
    """Each name plays one game, and every tenth game has a slip."""
    rng = random.Random(1)
    with open(path, "w") as file:
        for at in range(0, len(names), 2):
            players = names[at : at + 2]
            points = 10 * rng.randint(9, 60) + (0 if at % 20 else 4), rng.randint(6, 64)
            rounds = [{"scores": dict(zip(players, points, strict=True))}]
            print(json.dumps({"players": players, "rounds": rounds}), file=file)


def many_names():
    rng = random.Random(1)
    words = list(dict.fromkeys("".join(rng.choices(ascii_lowercase, k=6)) for _ in range(17_000)))
    kinds = {
        "numbered": [f"Player{number:05}" for number in range(16_000)],
        "random": words,
        "alike": [f"Christopher {word}" for word in words],
    }
    for kind, names in kinds.items():
        for size in (16_000, 1600):
            league_of(names[:size], f"{size}.jsonl")
        for form in ("text", "html") if kind == "random" else ("json",):
            line = LADDER, "score", "--combine", "--format", form
            runs = (process(*line, f"{size}.jsonl") for size in (16_000, 1600))
            work = f"a league as {form}, 16,000 {kind} names / 1,600"
            report(work, *in_turn(3, *runs), "s", most=11)


def long_input():
    """The worst of the games, and of the ways to fill a line, for its time and for its answer."""
    times, answers = [], []
    for game, filler in product(NAMES, ("x", "1", " ", "-", "AS ", "red A ")):
        commands = []
        for size in (1_000_000, 100_000):
            line = {"game": game, "hand": f"a {filler * (size // len(filler))} b", "on": "red A"}
            Path(f"{size}.jsonl").write_text(json.dumps(line))
            commands.append((LADDER, "validate-hand", "--batch", f"{size}.jsonl"))
        times.append(in_turn(3, *(process(*each, statuses=(0, 1, 2)) for each in commands)))
        answers.append([len(subprocess.run(each, capture_output=True).stdout) for each in commands])
    for work, pairs, unit, most in (
        ("a question", times, "s", 11),
        ("its answer", answers, "B", 1.1),
    ):
        long, short = max(pairs, key=lambda pair: pair[0] / pair[1])
        report(f"{work}, a line of 1 MB / 100 kB", long, short, unit, most=most)
    sizes = []
    for size in (100_000, 10_000):
        sizes.append(
            len(subprocess.run([LADDER, "score", "--" + "x" * size], capture_output=True).stderr)
        )
    report("the error for an option of 100 kB / 10 kB", *sizes, "B", most=1.1)


def wide_night():
    """A hundred players, of whom twenty are in each of a thousand rounds."""
    rng, players = random.Random(1), [f"Player {n}" for n in range(100)]
    rounds = [
        {"scores": {p: rng.randint(6, 64) for p in rng.sample(players, 20)}} for _ in range(1000)
    ]
    Path("wide.json").write_text(json.dumps({"players": players, "rounds": rounds}))


def text():
    wide_night()
    runs = process(LADDER, "score", "wide.json"), process(LADDER, "score", "wide.json", "--json")
    report("score as text / --json, 100 players", *in_turn(11, *runs), "s", most=1.7)


def playing():
    shell("ladder deal --seed 1 --count 1500 > deals.jsonl")
    ladders = LADDER, str(FIRST_RELEASE / "ladder")
    runs = (
        process(ladder, "play", "deals.jsonl", "--bots", "greedy", "-o", "-") for ladder in ladders
    )
    report("play --bots greedy, 1,500 deals / the first release", *in_turn(5, *runs), "s", most=1)


def review():
    shell("ladder play -g ladders-up --seed 1 --rounds 5 --bots greedy > up.json")
    ladders = LADDER, str(RELEASED / "ladder")
    runs = (
        process(ladder, "replay", "up.json", "--review", "--format", "html") for ladder in ladders
    )
    report("a LaddersUp! review page / the release", *in_turn(5, *runs), "s", most=0.5)


def release():
    """Each kind of work above, in this tree and in the latest release."""
    hands_file(BATCH_LINES // 5)
    for bot, count in (("random", 200), ("greedy", 1000)):
        shell(f"ladder deal --seed 1 --count {count} | ladder play --bots {bot} > {bot}.jsonl")
    shell("ladder play --seed 1 --rounds 3000 --bots greedy > long.json")
    lines = [
        f"ladder {ONE_HAND}",
        "ladder validate-hand --batch hands.jsonl",
        "python playouts.py",
        "ladder replay --verify random.jsonl",
        "ladder replay --verify greedy.jsonl",
        "ladder score long.json",
        "ladder replay --verify long.json",
        *(f"ladder {line}" for game in NAMES for line in mid_round(game)),
    ]
    Path("playouts.py").write_text(PLAYOUTS)
    for line in lines:
        program, *args = line.split()
        runs = [process(str(folder / program), *args) for folder in (Path(LADDER).parent, RELEASED)]
        turns = 5 if runs[0]() > 0.4 else 21
        report(f"{line} / the release", *in_turn(turns, *runs), "s", most=1.1)


def mid_round(game):
    """A hint and an expert's turn, halfway through a round."""
    shell(f"ladder deal -g {game} --seed 1 --rounds 1 | ladder play --bots greedy > played.json")
    middle = len(json.loads(Path("played.json").read_text())["rounds"][0]["moves"]) // 4 * 2
    shell(f"ladder replay played.json --to {middle} -o {game}.json --force")
    mover = ladder_cli.load(f"{game}.json").turn
    seats = ",".join("expert" if player == mover else "human" for player in ("P1", "P2"))
    return f"hint {game}.json", f"play {game}.json --bots {seats} --json -o moved.json --force"


def coaching():
    for game in NAMES:
        lines = ("--version", *mid_round(game))
        version, hint, move = in_turn(21, *(process(LADDER, *line.split()) for line in lines))
        report(f"{game} hint / --version", hint * 1e3, version * 1e3, "ms", most=3)
        report(f"{game} expert turn / --version", move * 1e3, version * 1e3, "ms", most=3)


def arena():
    """A program that makes the first legal move, in the seat of a greedy bot."""
    Path("first.py").write_text(FIRST_MOVE)
    own = ["--bot", f"first={sys.executable} first.py", "--bots", "first,greedy"]
    for game, games in zip(NAMES, (2000, 200, 100), strict=True):
        line = (LADDER, "simulate", "-g", game, "--games", str(games), "--seed", "1", "--jobs", "1")
        ours, theirs = in_turn(3, process(*line, *own), process(*line, "--bots", "greedy"))
        report(f"{game} with an outside bot / with greedy", ours, theirs, "s", most=5)


PARTS = (
    start_up,
    batch,
    playouts,
    playing,
    verify,
    scaling,
    many_names,
    long_input,
    sheets,
    text,
    coaching,
    review,
    arena,
    release,
)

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
