"""A user's program in a seat."""

import json
import os
import shlex
import signal
import sys
import time
from pathlib import Path

import psutil
import pytest
from support import answers, finish, ladder, patched, patched_program, read, terminal

import ladder_cli
from ladder_cli import InputError
from ladder_cli.analysis.programs import Program, _Run, running

BOT = """
import json, os, signal, sys
with open("pids", "a") as pids:
    print(os.getpid(), file=pids)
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
    keeping = bot('with open("asked", "a") as kept: kept.write(line); move = move.upper() + "\\r"')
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


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def assert_all_end():
    pids = [int(pid) for pid in Path("pids").read_text().split()]
    wait_until(lambda: not any(map(is_running, pids)))  # a kill takes a moment


def play_with(command, options="", status=0):
    mine = shlex.quote("b=" + command.format(python=shlex.quote(sys.executable)))
    return ladder(f"play --seed 1 --rounds 1 --bot {mine} --bots b,greedy {options}", status=status)


LEAVING = {
    "its group": "os.setpgid(0, 0)",
    "its session and its parent": "os.setsid(); os.fork() and os._exit(0)",
    "its environment and its group": "os.setpgid(0, 0); os.environ.clear()",
}


def with_child(leaving, then):
    """A bot that first starts a child, which holds its pipes and never ends."""
    Path("child.py").write_text(
        f"import os, sys\n{LEAVING[leaving]}\n"
        "with open('pids', 'a') as pids: print(os.getpid(), file=pids)\n"
        "os.write(int(sys.argv[1]), b'!')\n"
        "os.execve('/bin/sleep', ['sleep', '999'], os.environ)"
    )
    start = (
        "import subprocess, warnings; warnings.simplefilter('ignore'); "  # it is left running
        "ours, theirs = os.pipe(); "
        "subprocess.Popen([sys.executable, 'child.py', str(theirs)], pass_fds=[theirs]); "
        "os.read(ours, 1)"
    )
    bot(f"if count == 1: {start}\n    if count == 2: {then}")
    return "cd . && {python} bot.py"  # compound, so that the shell stays as the bot's parent


@pytest.mark.parametrize("leaving", LEAVING)
def test_what_a_bot_started_does_not_outlive_the_run(leaving):
    play_with(with_child(leaving, "pass"))
    assert_all_end()


@pytest.mark.parametrize("leaving", LEAVING)
def test_a_crash_is_noticed_though_a_child_holds_the_output(leaving):
    run = play_with(with_child(leaving, "sys.exit(3)"), "--move-time 999", status=2)
    assert "it ended, with status 3" in run.err
    assert_all_end()


def test_orphans_are_found_where_an_ended_process_has_no_start_time():
    as_on_macos = """
    import psutil
    create_time = psutil.Process.create_time
    def unless_reaped(process):
        if not psutil.pid_exists(process.pid):
            raise psutil.NoSuchProcess(process.pid)
        return create_time(process)
    psutil.Process.create_time = unless_reaped
    """
    with_child("its session and its parent", "pass")
    mine = shlex.quote(f"b={shlex.quote(sys.executable)} bot.py")
    patched(as_on_macos, f"play --seed 1 --rounds 1 --bot {mine} --bots b,greedy 2> err")
    assert_all_end()


def test_bots_end_where_a_worker_is_given_no_time_to_end_them():
    as_on_windows = """
    from multiprocessing.process import BaseProcess
    BaseProcess.terminate = BaseProcess.kill
    """
    deaf = "signal.signal(signal.SIGHUP, signal.SIG_IGN)"  # to the closing of the terminal
    stuck = bot(f'{deaf}; print("thinking", file=sys.stderr, flush=True); signal.pause()')
    line = f"simulate --jobs 2 {stuck} --bots My_bot --move-time 999"
    with terminal(f"exec {patched_program(as_on_windows)} {line}") as child:
        for _ in range(2):
            child.expect("thinking")
        child.sendintr()
        assert_all_end()
        assert finish(child)[1] == 130


def test_a_command_that_ended_well_is_not_called_slow():
    run = _Run("exec 3<&0; sleep 999 <&3 &")
    run._process.wait()
    with pytest.raises(InputError, match="it ended, with status 0"):
        run.ask(b"?\n", 0.1)
    run.end()


def test_a_launcher_may_end_while_its_child_plays_on():
    # The launcher ends after the first answer, and the second is slower than a glance.
    bot("if count == 2: open('go', 'w').close(); import time; time.sleep(0.3)")
    assert play_with("mkfifo go; exec 3<&0; {python} bot.py <&3 & cat go").json["rounds"]


@pytest.mark.parametrize("command", ["~/mute", "$HOME/mute"])
def test_a_program_that_closes_its_output_however_it_is_named(command, folder):
    Path("mute").write_text("#!/bin/sh\nexec sleep 999 >&-\n")
    Path("mute").chmod(0o755)
    line = f"play --seed 1 --bot 'b={command}' --bots b,greedy --move-time 999"
    assert "closed its output" in ladder(line, status=2, HOME=str(folder)).err


def test_the_deadline_holds_though_the_bot_cannot_be_ended():
    stuck = bot("signal.pause()")
    setup = "from ladder_cli.analysis.programs import _Run\n_Run.kill = lambda _: None"
    line = f"play --seed 1 {stuck} --bots My_bot --move-time 0.1 2> err"
    patched(setup, line, status=2)
    assert "it took over 0.1 s" in Path("err").read_text()
    wait_until(lambda: Path("pids").exists() and Path("pids").read_text().endswith("\n"))
    os.kill(int(Path("pids").read_text()), signal.SIGKILL)
    assert_all_end()


def test_the_deadline_holds_though_the_bot_never_reads():
    program = Program("sleep 999", move_time=0.1)
    with running({"b": program}), pytest.raises(InputError, match="took over"):
        program(ladder_cli.deal(1).view(), ["draw"] * 100_000)


@pytest.mark.parametrize(
    "command",
    [
        ". ./run.sh",
        "command sh run.sh",
        "eval sh run.sh",
        "exec sh run.sh",
        "X=1 sh run.sh",
        "exec 3<&0; sh run.sh <&3 &",  # which ends at once, and leaves the playing to its child
    ],
)
def test_any_shell_command_is_a_bot(command):
    bot()
    Path("run.sh").write_text(f"{shlex.quote(sys.executable)} bot.py\n")
    assert play_with(command).json["rounds"][0]["scores"]
    assert_all_end()
