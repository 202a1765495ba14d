"""A file that is shared between processes gives just what one process does."""

import json
import multiprocessing
import os
import random
from pathlib import Path

import pytest
from support import FIXTURES, assert_no_worker_is_left, ladder, patched, read, sh, starting_by

from ladder_cli.analysis import workers
from ladder_cli.cards.deck import DECK

BATCH = "validate-hand --batch hands.jsonl"
VERIFY = "replay --verify logs.jsonl"


def write_hands(ending=b""):
    """Several pieces of them, with blank, bad and overlong lines."""
    rng = random.Random(1)
    lines = []
    for number in range(5000):
        head, starter, *hand = rng.sample(DECK, 7)
        lines.append(json.dumps({"id": number, "head": head, "starter": starter, "hand": hand}))
    lines[900] = ""
    lines[1700] = "head 5 starter 3 zoë"
    lines[2500] = "x" * 1_200_000
    Path("hands.jsonl").write_bytes("\r\n".join(lines).encode() + ending)


def write_logs(ending=b""):
    """Several pieces of them, with faults, a doubt, a note, an indented log and a stray line."""
    dealt = ladder("deal --seed 1 --count 200 --rounds 1 | ladder play --bots greedy")
    logs = dealt.out.splitlines()
    logs[63] = logs[63].replace('"scores":{"P1":', '"scores":{"P1":1')
    logs[64] = "no log"
    logs[100] = json.dumps({"players": ["A", "B"], "rounds": [{"scores": {"A": 344, "B": 20}}]})
    logs[130] = json.dumps({**read("night.json"), "plyers": 1}, indent=2)
    logs[140] = json.dumps({"players": ["A", "B"], "rounds": [{"scores": {"A": 10, "C": 20}}]})
    followed = read(FIXTURES / "table-game.json")
    del followed["rounds"][0]["result"]
    logs[141] = json.dumps(followed)
    logs[150] = logs[150][:99]
    Path("logs.jsonl").write_bytes("\n".join(logs).encode() + ending)


@pytest.mark.parametrize("ending", [b"", b"\nAS \xff\nAS\n"])
def test_a_batch_is_the_same_for_any_number_of_jobs(ending):
    write_hands(ending)
    alone = sh(f"ladder {BATCH} --jobs 1", status=2)
    assert [answer["line"] for answer in alone.lines] == [n for n in range(1, 5001) if n != 901]
    assert ("Nothing from here on was read." in alone.err) == bool(ending)
    for jobs in (2, 30):
        assert sh(f"ladder {BATCH} --jobs {jobs}", status=2) == alone


@pytest.mark.parametrize("flags", ["", "--json", "-q --strict", "night.csv logs.jsonl"])
@pytest.mark.parametrize("ending", [b"", b"\n\xff\n"])
def test_verifying_is_the_same_for_any_number_of_jobs(flags, ending):
    write_logs(ending)
    alone = sh(f"ladder {VERIFY} {flags} --jobs 1 2>&1", status=2)
    assert "log 64" in alone.out
    assert sh(f"ladder {VERIFY} {flags} --jobs 3 2>&1", status=2) == alone


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_every_way_to_start_a_worker_gives_the_same(method):
    write_hands()
    write_logs()
    for line in (BATCH, VERIFY):
        assert patched(starting_by(method), f"{line} --jobs 2", status=2) == ladder(line, status=2)


@pytest.mark.parametrize("source", ["-", "/dev/stdin"])
def test_stdin_is_never_shared(source):
    write_hands()
    done = sh(f"ladder validate-hand --batch {source} --jobs 2 < hands.jsonl", status=2)
    assert len(done.lines) == 4999


def test_what_is_added_to_a_file_once_it_is_shared_is_left_by_every_worker():
    write_hands()
    setup = """
    from ladder_cli.analysis import workers
    in_order = workers.in_order
    def grown(work, jobs):
        with open("hands.jsonl", "a") as file:
            file.write("\\nAS 3S 3C 4H 5D" * 9000)
        return in_order(work, jobs)
    workers.in_order = grown
    """
    assert patched(setup, f"{BATCH} --jobs 2", status=2).lines[-1]["line"] == 5000


def test_by_default_only_a_large_file_is_shared(monkeypatch):
    monkeypatch.setattr(workers, "usable_cores", lambda: 4)
    for megabytes, jobs in ((3, 1), (6, 3), (100, 4)):
        Path("file").touch()
        os.truncate("file", megabytes * 2**20)
        assert workers.sharing("file", None)[0] == jobs
    assert workers.sharing("night.json", 8)[0] == 1


@pytest.mark.parametrize(
    ("action", "status"),
    [("signal.raise_signal(signal.SIGINT)", 130), ("raise BrokenPipeError(32, '')", 141)],
)
@pytest.mark.parametrize("line", [BATCH, f"{VERIFY} --json"])
def test_a_stop_or_a_closed_pipe_ends_every_worker(line, action, status):
    write_hands()
    write_logs()
    setup = f"""
    import multiprocessing
    from ladder_cli.display import terminal
    def stop(data):
        with open("workers", "w") as file:
            print(*(worker.pid for worker in multiprocessing.active_children()), file=file)
        {action}
    terminal.print_bytes = stop
    """
    assert patched(setup, f"{line} --jobs 2", status=status).err == ""
    assert_no_worker_is_left()


def test_jobs_needs_bulk_work():
    assert "--jobs needs --batch" in ladder("check AS 3S 3C 4H 5D --jobs 2", status=2).err
    assert "--jobs needs --verify" in ladder("replay night.json --jobs 2", status=2).err
