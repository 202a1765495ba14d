"""Whatever happens to a file or a process, the work is kept and the user is told."""

import codecs
import json
import os
import signal
import sys
from pathlib import Path

import pytest
from filelock import SoftFileLock
from support import (
    NIGHT_TOTALS,
    finish,
    keyboard,
    ladder,
    patched,
    patched_program,
    read,
    sh,
    terminal,
    totals,
    write,
)

import ladder_cli
from ladder_cli import InputError
from ladder_cli.match.log import ScoredRound
from ladder_cli.storage.save import SaveFile

ASKS = r"P1: .*\? "
DAMAGED = {
    "players": ["Ann", "Bob"],
    "rounds": [{"scores": {"Ann": 160, "Bob": 54}}, {"scores": {"Ann": 29, "Bo": 470}}],
}


def moves(name):
    return read(name)["rounds"][0]["moves"]


@pytest.mark.parametrize(
    ("meanwhile", "name", "says"),
    [
        ("--rename Bo=Bob", "Bob", "Bo has become Bob"),
        ("--rename Bo=BO --join Di", "BO", "Bo has become BO"),
        ("--leave Bo", "Bo", "seated again"),
    ],
)
def test_a_round_follows_a_change_of_players_made_while_it_was_typed(meanwhile, name, says):
    ladder("record n.json --players Ann,Bo,Cy")
    with terminal("ladder record n.json") as child:
        for prompt, answer in (("laid down", "points"), ("of Ann", "160"), ("of Bo", "54")):
            child.expect(prompt)
            child.sendline(answer)
        child.expect("of Cy")
        ladder(f"record n.json {meanwhile}")
        child.sendline("31")
        child.expect(f"{says}.*laid down")
    assert read("n.json")["rounds"][0]["scores"] == {"Ann": 160, name: 54, "Cy": 31}


def test_no_log_is_written_that_could_not_be_read():
    match = ladder_cli.load("night.json")
    match._log.rounds.append(ScoredRound(scores={"Nobody": 1}))
    with pytest.raises(InputError, match="no player is called 'Nobody'"):
        match.save("night.json")
    assert totals("night.json") == NIGHT_TOTALS


@pytest.mark.parametrize(
    ("mend", "mended"),
    [
        ("--rename Bo=Bob", {"Ann": 189, "Bob": 524}),
        ("--rename Bob=bo", {"Ann": 189, "Bo": 524}),
        ("--join bo", {"Ann": 189, "Bob": 54, "Bo": 470}),
        ("--delete-round 2", {"Ann": 160, "Bob": 54}),
    ],
)
def test_a_night_that_names_a_stranger_is_mended(mend, mended):
    write("n.json", DAMAGED)
    assert "ladder record can mend it" in ladder("score n.json", status=2).err
    ladder(f"record n.json {mend}")
    assert totals("n.json") == mended


@pytest.mark.parametrize(
    "change",
    ["", "--join Cy", "--rule relaxed=true", "--round 2 --points Ann=28", "--rename Bo=Ann"],
)
def test_no_other_change_drops_the_strangers_points(change):
    write("n.json", DAMAGED)
    assert "Bo" in ladder(f"record n.json {change}", status=2).err
    assert read("n.json") == DAMAGED


@pytest.mark.parametrize("mishap", ["rm g.json", ": > g.json"])
@pytest.mark.parametrize("typed", ["draw", "quit"])
def test_a_game_whose_file_is_lost_is_saved_again(mishap, typed):
    ladder("deal --seed 42 -o g.json && ladder play g.json --move take --move AC")
    with terminal("ladder play g.json --as P2") as child:
        child.expect(r"P2: .*\? ")
        sh(mishap)
        child.send(f"{typed}\nquit\n")
        assert finish(child)[1] == 0
    assert moves("g.json")[:2] == ["take", "discard AC"]


@pytest.mark.parametrize("mishap", ["rm -r in", "cp night.json in/g.json", "echo x > in/g.json"])
def test_a_game_that_cannot_go_back_to_its_file_is_saved_elsewhere(mishap):
    Path("in").mkdir()
    ladder("deal --seed 42 --bots P2=greedy -o in/g.json")
    with terminal("ladder play in/g.json") as child:
        child.expect(ASKS)
        sh(mishap)
        child.sendline("draw")
        text, status = finish(child)
    assert (status, moves("broken-ladder-1.json")) == (2, ["draw"])
    assert "broken-ladder-1.json" in text


def test_two_new_games_never_share_a_name():
    files = [SaveFile.unused("game") for _ in range(2)]
    for number, file in enumerate(files):
        file.save([b"%d" % number])
    assert [read(file.name) for file in files] == [0, 1]


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP", "closed terminal"])
def test_a_game_bound_for_stdout_survives_a_stop(stop):
    os.mkfifo("out")
    line = "exec ladder play --seed 42 > out"
    with terminal(line, TERM="xterm") as child, open("out") as out:
        child.expect("ay-down")
        child.sendline("draw")
        child.expect("which card")
        if stop == "closed terminal":
            child.ptyproc.fileobj.close()
        else:
            child.kill(getattr(signal, stop))
        assert json.load(out)["rounds"][0]["moves"] == ["draw"]


def test_a_terminal_that_fails_before_its_hang_up_is_heard_spoils_no_game():
    program = patched_program("""
    from prompt_toolkit.renderer import Renderer
    render = Renderer.render
    def failing(self, app, *others, **named):
        if app.current_buffer.text == "!":
            raise OSError(errno.EIO, "Input/output error")
        render(self, app, *others, **named)
    Renderer.render = failing
    """)
    with keyboard(f"{program} play --seed 42 > out") as person:
        person.enter("draw")
        person.child.send("!")
        text, status = finish(person.child)
    assert read("out")["rounds"][0]["moves"] == ["draw"]
    assert (status, "input/output error" in text, "Traceback" in text) == (2, True, False)


def test_a_stop_never_tears_the_prompts_event_loop():
    program = patched_program("""
    from prompt_toolkit.buffer import Buffer
    def insert_text(*typed):
        signal.raise_signal(signal.SIGTERM)
        open("went on", "w").close()
    Buffer.insert_text = insert_text
    """)
    with keyboard(f"exec {program} play --seed 42 > out") as person:
        person.child.send("d")
        finish(person.child)
    assert (person.child.signalstatus, read("out")["seed"]) == (signal.SIGTERM, "42")
    assert Path("went on").exists()


def stop_after(rounds, name="SIGINT"):
    return f"""
    from itertools import count
    from ladder_cli.match.session import Session
    end, ended = Session._end_round, count(1)
    def ending(*args):
        end(*args)
        if next(ended) == {rounds}:
            signal.raise_signal(signal.{name})
    Session._end_round = ending
    """


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
@pytest.mark.parametrize("way", ["g.json", "< g.json > out; s=$?; mv out g.json; exit $s"])
def test_a_stopped_game_of_bots_keeps_its_rounds_and_goes_on(name, status, way):
    ladder("deal --seed 1 --rounds 9 --bots greedy -o g.json")
    whole = ladder("play", Path("g.json").read_text()).out
    assert "3 finished rounds" in patched(stop_after(3, name), f"play {way}", status=status).err
    assert len(ladder("score g.json --json").json["rounds"]) == 3
    assert ladder("play", Path("g.json").read_text()).out == whole


def test_a_stop_keeps_every_log_of_a_file():
    ladder("deal --seed 1 --count 3 --bots greedy -o all.jsonl")
    patched(stop_after(7), "play all.jsonl", status=130)
    assert [len(each["rounds"]) for each in ladder("score all.jsonl --json").lines] == [5, 2, 0]


def test_a_game_that_outgrows_its_log_keeps_the_rounds_that_fit():
    whole = ladder("play --seed 1 --rounds 40 --bots greedy").json["rounds"]
    setup = "from ladder_cli.match import log\nlog.MAX_BYTES = 5000"
    done = patched(setup, "play --seed 1 --rounds 40 --bots greedy", status=2)
    kept = done.json["rounds"]
    assert kept == whole[: len(kept)]
    assert 4000 < len(done.out) <= 5001
    assert f"Kept its first {len(kept)} rounds" in done.err


def test_a_game_in_which_no_move_is_made_keeps_its_seats():
    played = ladder("play --seed 1 --bots greedy").out
    assert ladder("play --bots expert", played).out == played
    Path("g.json").write_text(indented := json.dumps(json.loads(played), indent=1))
    assert "No move was made" in ladder("play g.json --bots expert").err
    assert Path("g.json").read_text() == indented
    # Before its first move, a game's seats tell of nothing, and scripts set them this way.
    assert ladder("deal | ladder play --bots P2=expert").json["bots"] == {"P2": "expert"}


def unsupported(*calls):
    return "import fcntl\ndef fail(*_):\n    raise OSError(errno.ENOTSUP, 'no')\n" + "\n".join(
        f"{call} = fail" for call in calls
    )


def test_saves_need_no_chmod_chown_flock_or_fsync():
    patched(unsupported("os.chmod", "os.chown", "os.fsync", "fcntl.flock"), "--version")
    record = f"'{sys.executable}' patched.py record n.json --players A,B --points A=$n"
    sh(f"for n in $(seq 8); do {record} & done; wait")
    assert sorted(each["scores"]["A"] for each in read("n.json")["rounds"]) == list(range(1, 9))
    assert not list(Path().glob(".ladder*"))


def test_the_lock_of_a_killed_command_is_cleared():
    killed = "os.replace = lambda *_: os.kill(os.getpid(), signal.SIGKILL)"
    patched(killed, "record night.json --points Ann=2", status=137)
    assert Path(".ladder-lock").exists()
    ladder("record night.json --points Ann=1")
    assert totals("night.json")["Ann"] == 501
    assert not list(Path().glob(".ladder-lock*"))


def test_a_lock_from_another_machine_is_named_and_not_awaited_for_ever():
    Path(".ladder-lock").write_text("1\nanother-machine\n")
    setup = "from ladder_cli.storage import save\nsave._LOCK_WAIT = 0"
    err = patched(setup, "record night.json --points Ann=1", status=2).err
    assert ".ladder-lock: this lock has been held" in err
    assert "delete it" in err
    assert totals("night.json") == NIGHT_TOTALS


def test_a_second_ctrl_c_ends_the_wait_for_the_lock():
    setup = "import time\ntime.sleep = lambda _: signal.raise_signal(signal.SIGINT)"
    with SoftFileLock(".ladder-lock"):
        patched(setup, "record night.json --points Ann=1", status=130)
        assert [path.name for path in Path().glob(".ladder*")] == [".ladder-lock"]
    assert totals("night.json") == NIGHT_TOTALS


def test_a_save_by_another_member_keeps_the_group():
    setup = """
    def chown(path, owner, group):
        if owner != -1:
            raise PermissionError
        with open("group", "w") as file:
            print(group, file=file)
    os.chown = chown
    """
    patched(setup, "record night.json --points Ann=1")
    assert read("group") == os.stat("night.json").st_gid


def test_a_file_that_is_busy_for_a_moment_is_tried_again():
    setup = """
    replace, refusals = os.replace, [PermissionError] * 2
    def busy(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)
    os.replace = busy
    """
    patched(setup, "record night.json --points Ann=1")
    assert totals("night.json")["Ann"] == 501


def test_record_reads_stdin_and_writes_stdout():
    first = "record - --players Ann,Bo --points Ann=160 --points Bo=54"
    log = ladder(f"{first} | ladder record - --points Bo=470 | ladder record -").json
    assert [each["scores"] for each in log["rounds"]] == [{"Ann": 160, "Bo": 54}, {"Bo": 470}]
    assert not os.path.exists("-")


@pytest.mark.parametrize(
    "line", ["score g.json --format log", "score --format log < g.json", "play g.json -o -"]
)
def test_a_command_never_reads_its_own_output(line):
    ladder("deal --seed 1 --bots greedy -o g.json")
    before = Path("g.json").read_bytes()
    assert "same file" in sh(f"ulimit -f 999; ladder {line} >> g.json", status=2).err
    assert Path("g.json").read_bytes() == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["record night.json --points Ann=1", "play g.json --move draw"])
@pytest.mark.parametrize("form", ["", "--json"])
def test_a_save_is_told_though_the_output_fails(line, form):
    ladder("deal -o g.json")
    err = ladder(f"{line} {form} > /dev/full", status=2).err
    assert f"Saved {line.split()[1]}. Only the output failed, so do not repeat" in err


def test_a_csv_for_excel_has_one_mark_and_reads_back():
    ladder("score night.json night.json --format csv --bom > n.csv")
    assert Path("n.csv").read_bytes().rfind(codecs.BOM_UTF8) == 0
    ladder("score night.json --format csv --bom > n.csv")
    assert totals("n.csv") == NIGHT_TOTALS
    ladder("score night.json --bom", status=2)


def test_a_file_is_replaced_only_under_the_lock():
    setup = "os.replace = lambda *_: print(os.path.exists('.ladder-lock'))"
    assert patched(setup, "record night.json --points Ann=1").out.startswith("True")
