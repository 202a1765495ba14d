"""Signals, workers and awkward streams. Each fault is staged at an exact moment, not timed."""

import multiprocessing
import os
import sys
from pathlib import Path

import pytest
from support import (
    answers,
    assert_no_worker_is_left,
    finish,
    ladder,
    patched,
    patched_program,
    read,
    screen,
    sh,
    starting_by,
    terminal,
)

STOPS = [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)]
SIMULATE = "simulate --bots greedy,random --seed 1 --games 4000 --jobs 2 --json -o logs"


@pytest.mark.parametrize(
    "module",
    ["ladder_cli.signals", "typer", "orjson", "ladder_cli.engine.game", "ladder_cli.display.draw"],
)
def test_ctrl_c_during_any_import_is_a_quiet_130(module):
    setup = f"""
    def interrupt(event, args):
        if event == "import" and args[0] == "{module}":
            signal.raise_signal(signal.SIGINT)
    sys.addaudithook(interrupt)
    """
    assert patched(setup, "score night.json", status=130).err == ""


def after_deal(number, action):
    """The parent does this as it counts a deal."""
    return f"""
    import multiprocessing
    from ladder_cli.analysis.simulation import Statistics
    add = Statistics.add
    def counted(tally, deal):
        add(tally, deal)
        if tally.deals == {number}:
            workers = [worker.pid for worker in multiprocessing.active_children()]
            with open("workers", "w") as file:
                print(*workers, file=file)
            {action}
    Statistics.add = counted
    """


@pytest.mark.parametrize(("name", "status"), STOPS)
def test_a_stopped_simulation_reports_and_keeps_its_games(name, status):
    done = patched(after_deal(3, f"signal.raise_signal(signal.{name})"), SIMULATE, status=status)
    assert (done.json["games"], done.json["interrupted"]) == (6, True)
    assert len(ladder("score logs --json").lines) == 6
    assert_no_worker_is_left()


def test_a_killed_worker_ends_the_simulation():
    done = patched(after_deal(3, "os.kill(workers[0], signal.SIGKILL)"), SIMULATE, status=2)
    assert "a worker process was killed" in done.err
    assert len(ladder("score logs --json").lines) == done.json["games"]
    assert_no_worker_is_left()


def test_a_spawned_worker_is_deaf_to_ctrl_c_while_it_starts():
    setup = """
    if __name__ == "__main__":
        import multiprocessing
        multiprocessing.set_start_method("spawn")
    else:
        signal.raise_signal(signal.SIGINT)
    """
    assert patched(setup, "simulate --games 8 --jobs 2 --json").json["games"] == 8


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_an_unwritable_stderr_changes_no_status():
    ladder("score missing.json 2>/dev/full", status=2)
    assert ladder("deal 2>/dev/full").json["players"] == ["P1", "P2"]


def test_a_dumb_terminal_gets_no_escapes_and_still_hides_a_hand():
    ladder("deal --seed 42 --players Ann,Bo -o g.json")
    with terminal("ladder play g.json", TERM="dumb", NO_COLOR="") as child:
        child.send(answers("", "take", "AC", "", "quit"))
        text, _ = finish(child)
    assert "\x1b" not in text
    assert "\n" * 50 in text


def test_force_color():
    assert "\x1b[" in ladder("score night.json", FORCE_COLOR="1").out
    assert "\x1b" not in ladder("score night.json", FORCE_COLOR="0").out
    assert "\x1b" not in ladder("score night.json --json", FORCE_COLOR="1").out
    assert "\x1b" not in screen("ladder score night.json", FORCE_COLOR="1", NO_COLOR="1")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_piped_moves_and_answers_are_read_as_logs_are(encoding):
    ladder("deal --seed 42 -o g.json")
    ladder("play g.json", "take\r\nAC\r\n".encode(encoding))
    assert read("g.json")["rounds"][0]["moves"] == ["take", "discard AC"]
    ladder("record n.json", "\r\nZoë, Bo\r\npoints\r\n160\r\n54".encode(encoding))
    assert read("n.json")["rounds"] == [{"scores": {"Zoë": 160, "Bo": 54}}]


def test_on_windows_piped_json_is_ascii():
    setup = "import ladder_cli.commands.score, shutil\nsys.platform = 'win32'"
    ladder("record n.json --players Zoë,🂡 --points Zoë=160")
    done = patched(setup, "score n.json --json")
    assert done.out.isascii()
    assert done.json["totals"] == {"Zoë": 160, "🂡": 0}


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_import_nothing_from_the_current_folder_and_bots_still_do(method):
    program = patched_program(starting_by(method)).replace("patched.py", "../patched.py")
    Path("club").mkdir()
    for name in ("signal", "select", "threading", "pickle", "multiprocessing", "psutil", "orjson"):
        Path(f"club/{name}.py").write_text("open('ran', 'w').close()")
    Path("club/bot").mkdir()
    Path("club/bot/choice.py").write_text("FIRST = 0")
    Path("club/bot/main.py").write_text(
        "import choice, json, sys\n"
        "for line in sys.stdin: print(json.loads(line)['legal'][choice.FIRST], flush=True)"
    )
    mine = f"--bot \"mine='{sys.executable}' bot/main.py\" --bots mine,greedy"
    done = sh(f"cd club; {program} simulate {mine} --games 4 --jobs 2 --json -o logs")
    assert (done.json["games"], Path("club/ran").exists()) == (4, False)
    assert Path("club/logs").exists()


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_sigterm_leaves_no_temporary_folder(method, folder):
    Path("temp").mkdir()
    setup = starting_by(method) + after_deal(3, "signal.raise_signal(signal.SIGTERM)")
    patched(setup, SIMULATE, status=143, TMPDIR=str(folder / "temp"))
    assert os.listdir("temp") == []
    assert_no_worker_is_left()


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_worker_names_an_option_as_it_was_typed(method):
    line = "simulate --bot 'b=sleep 999' --bots b,greedy --games 4 --jobs 2 --move-time 0.1"
    assert "raise --move-time" in patched(starting_by(method), line, status=2).err
