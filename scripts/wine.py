"""Runs the main jobs in Windows' own CPython, and compares them with this system's: `make wine`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
WINDOWS = Path(sys.argv[1]).resolve()
ENV = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")} | {
    "WINEPREFIX": str(WINDOWS / "wine"),
    "WINEPATH": str(WINDOWS / "Library" / "bin"),
    "WINEDEBUG": "-all",
    "LC_ALL": "C.UTF-8",
}
HERE = [sys.executable, "-m", "ladder_cli"]
THERE = ["wine", str(WINDOWS / "python.exe"), "-m", "ladder_cli"]
NIGHT = "record n.json --players Ann,Zoë --points Ann=160 --points Zoë=54 --json"
# Each job, and what is piped to it. All of them print JSON.
JOBS = [
    ("validate-hand --head 5 --starter 3 AS 3S 3C 4H 7D --json", b""),
    ("check --on red_camel blue dolphin --json", b""),
    ("validate-hand --batch hands.jsonl", b""),
    *(
        (
            f"play -g {game} --seed 1 --players Ann,Zoë --bots expert,random -o {game}.json --json",
            b"",
        )
        for game in ("broken-ladder", "ladders", "ladders-up")
    ),
    ("play --seed 42 --players Ann,Zoë", "take\r\nAC\r\n".encode("utf-16")),
    ("hint ladders.json --round 1 --to 2 --json", b""),
    (NIGHT, b""),
    (NIGHT, b""),
    ("record - --players Ann,Zoë --points Zoë=470", b""),
    ("replay --verify --json *.json", b""),
    ("score --combine --json *.json", b""),
    ("score --json sheets/club.xlsx sheets/club.ods", b""),
    ("score --json friday.csv sheets/german.csv", b""),
    ("validate-hand --batch many-hands.jsonl --jobs 2", b""),
    ("replay --verify --json --jobs 2 many-logs.jsonl", b""),
    ("simulate --seed 1 --games 130 --jobs 2 --json", b""),
]


def run(ladder, folder, job, piped=b""):
    done = subprocess.run(
        [*ladder, *job.split()], input=piped, capture_output=True, cwd=folder, env=ENV
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode(errors="replace")
    return done.returncode, done.stdout


def parsed(out):
    return [json.loads(out)] if out.startswith(b"{\n") else list(map(json.loads, out.splitlines()))


def checks(here, there):
    for job, piped in JOBS:
        status, out = run(THERE, there, job, piped)
        our_status, ours = run(HERE, here, job, piped)
        yield job, out and out.isascii() and (status, parsed(out)) == (our_status, parsed(ours))
    saved = [{path.name: path.read_bytes() for path in f.glob("*.*")} for f in (here, there)]
    yield "the saved files are the same, byte for byte", saved[0] == saved[1]
    yield "score, as text", b"Ann leads with 320" in run(THERE, there, "score n.json")[1]
    # The pipe is made inside Wine, so that it is a Windows pipe that closes.
    closing = (
        "import subprocess as s, sys\n"
        "deal = [sys.executable, '-m', 'ladder_cli', 'deal', '--seed', '1', '--count', '99999']\n"
        "p = s.Popen(deal, stdout=s.PIPE, stderr=s.PIPE)\n"
        "p.stdout.readline(); p.stdout.close(); print(p.stderr.read(), p.wait())"
    )
    yield "a closed pipe", run([*THERE[:2], "-c", closing], there, "")[1].strip() == b"b'' 141"


with tempfile.TemporaryDirectory() as top:
    folders = [shutil.copytree(ROOT / "fixtures", Path(top) / name) for name in ("here", "there")]
    for folder in folders:  # large enough to be shared
        (folder / "many-hands.jsonl").write_bytes((folder / "hands.jsonl").read_bytes() * 30)
        (folder / "many-logs.jsonl").write_bytes((folder / "night.json").read_bytes() * 200)
    failed = False
    for name, passed in checks(*folders):
        print("ok    " if passed else "FAILED", name, flush=True)
        failed |= not passed
sys.exit(failed)
