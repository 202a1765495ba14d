"""A user's program in a seat."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest
from support import answers, finish, ladder, read, terminal

BOT = """
import json, os, signal, sys
print(os.getpid(), file=open("pids", "a"), flush=True)
for count, line in enumerate(sys.stdin, start=1):
    asked = json.loads(line)
    move = asked["legal"][0]
    {fault}
    print(move, flush=True)
"""


def bot(fault="pass"):
    Path("bot.py").write_text(BOT.format(fault=fault))
    return "--bot " + shlex.quote(f"My_bot={shlex.quote(sys.executable)} bot.py")


def started():
    """How many programs were, none of which may be left."""
    pids = Path("pids").read_text().split()
    for pid in pids:
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)
    return len(pids)


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_program_starts_once_a_worker(jobs):
    line = f"simulate {bot()} --bots my-bot,greedy --games 30 --seed 1 --jobs {jobs} -o logs --json"
    assert ladder(line).json["bots"][0]["name"] == "My_bot"
    assert started() == jobs
    assert "30 verified" in ladder("replay logs --verify").out


def test_it_is_told_what_a_hint_would_be():
    keeping = bot('print(line, end="", file=open("asked", "a")); move = move.upper() + "\\r"')
    ladder(f"play --seed 1 --rounds 2 {keeping} --bots My_bot,greedy -o g.json")
    asked = [json.loads(line) for line in Path("asked").read_text().splitlines()]
    assert {each["view"]["round"] for each in asked} == {1, 2}
    for each in asked:
        view = each["view"]
        to = view["events"][-1]["move"] if view["events"] else 0
        hint = ladder(f"hint g.json --round {view['round']} --to {to} --json").json
        assert each == {"view": hint["view"], "legal": hint["legal"]}


FAULTS = {
    "status 7": 'print("my reasons", file=sys.stderr); sys.exit(7)',
    "answered 'fly'": 'move = "fly"',
    "answered ''": 'move = ""',
    "answered 'discard 1X'": 'move = "discard 1X"',
    "closed its output": "os.close(1); signal.pause()",
}


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("says", FAULTS)
def test_a_failing_bot_ends_the_run_and_keeps_the_finished_games(says, jobs):
    failing = bot(f"if count == 50: {FAULTS[says]}")
    run = ladder(
        f"simulate {failing} --bots My_bot,greedy --seed 1 --jobs {jobs} -o logs --json", status=2
    )
    assert f"bot My_bot, seed {run.json['next_seed']}, round 1, move " in run.err
    assert says in run.err
    assert ("my reasons" in run.err) == (says == "status 7")
    assert len(ladder("replay logs --verify --json").lines) == run.json["games"] > 0
    assert started()


def test_a_stuck_bot_is_ended_with_its_children():
    # The program's output is held open by its child too, so the run ends only if both are gone.
    run = ladder(
        "simulate --bot 'x=sleep 999 & sleep 999' --bots x,greedy --move-time 0.1", status=2
    )
    assert "move 1: it took over 0.1 s" in run.err


@pytest.mark.parametrize("command", ["play --seed 1 -o g.json", "simulate --jobs 2"])
def test_ctrl_c_leaves_no_program(command):
    stuck = bot('print("thinking", file=sys.stderr, flush=True); signal.pause()')
    with terminal(f"exec ladder {command} {stuck} --bots My_bot --move-time 999") as child:
        for _ in range(2 if "jobs" in command else 1):
            child.expect("thinking")
        child.sendintr()
        assert finish(child)[1] == 130
    assert started()


def test_a_log_names_its_bot_and_never_starts_it():
    failing = bot("if count == 9: sys.exit()")
    ladder(f"play --seed 1 {failing} --bots My_bot,greedy -o g.json", status=2)
    kept = read("g.json")
    assert (kept["version"], kept["bots"]["P1"]) == (2, "My_bot")
    assert "bot.py" not in Path("g.json").read_text()
    assert sum(len(each["moves"]) for each in kept["rounds"]) > 8
    assert "--bot My_bot=COMMAND" in ladder("play g.json", status=2).err
    assert (read("g.json"), started()) == (kept, 1)
    assert ladder("play --bots greedy", Path("g.json").read_text()).json["version"] == 1
    ladder(f"play g.json {bot()}")
    assert ladder("play g.json && ladder score g.json --json | tail -1").out.count(
        '"finished":true'
    )


def test_a_failure_loses_no_later_log_of_the_file():
    ladder("deal --seed 1 --count 3 -o games")
    ladder(f"play games {bot('sys.exit()')} --bots My_bot", status=2)
    assert (len(Path("games").read_text().splitlines()), started()) == (3, 1)


def test_a_person_plays_against_it():
    ladder(f"play --seed 42 {bot()} --against My_bot -o g.json", answers("take", "AC"))
    assert read("g.json")["rounds"][0]["moves"][:3] == ["take", "discard AC", "draw"]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--bot mine", "NAME=COMMAND"),
        ("--bot Greedy=cat", "already"),
        ("--bot a=cat --bot A=cat", "already"),
        ("--bot 'a,b=cat'", "cannot be a bot's name"),
        ("--bot mine=cat", "has no seat"),
        ("--bot mine=cat --bots mien", "Did you mean mine?"),
        ("--move-time 1", "needs --bot"),
        ("--bot mine=cat --move-time nan", "above 0"),
    ],
)
def test_a_wrong_call(options, says):
    assert says in ladder(f"simulate {options}", status=2).err
