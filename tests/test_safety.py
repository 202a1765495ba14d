"""Nothing is lost or mangled: saves, limits, hostile text and awkward terminals."""

import json
import os
import random
import sys
from pathlib import Path

import pytest
from support import (
    FIXTURES,
    NIGHT_TOTALS,
    finish,
    ladder,
    patched,
    read,
    screen,
    sh,
    terminal,
    totals,
    write,
)

import ladder_cli
from ladder_cli import LadderError
from ladder_cli.commands.main import run
from ladder_cli.games import NAMES
from ladder_cli.storage.logs import read_documents


def test_a_save_keeps_permissions_and_a_symlink():
    os.chmod("night.json", 0o640)
    os.symlink("night.json", "link.json")
    ladder("record link.json --points Ann=1")
    assert (os.path.islink("link.json"), os.stat("night.json").st_mode & 0o777) == (True, 0o640)
    assert totals("night.json")["Ann"] == 501


def test_a_full_disk_leaves_the_old_log():
    before = sorted(os.listdir())
    assert (
        "cannot be saved"
        in sh("ulimit -f 0; ladder record night.json --points Ann=1", status=2).err
    )
    assert (totals("night.json"), sorted(os.listdir())) == (NIGHT_TOTALS, before)


@pytest.mark.parametrize(("signal", "status"), [("KILL", 137), ("INT", 130), ("TERM", 143)])
@pytest.mark.parametrize("call", ["chmod", "fsync"])
def test_a_kill_during_a_save_leaves_the_old_log(call, signal, status):
    setup = f"os.{call} = lambda *_: signal.raise_signal(signal.SIG{signal})"
    patched(setup, "record night.json --points Ann=1", status=status)
    assert totals("night.json") == NIGHT_TOTALS
    assert signal == "KILL" or not list(Path().glob(".ladder*"))


def test_commands_that_race_drop_no_round():
    sh("for n in $(seq 12); do ladder record n.json --players A,B --points A=$n & done; wait")
    assert sorted(each["scores"]["A"] for each in read("n.json")["rounds"]) == list(range(1, 13))


def test_commands_that_race_drop_no_move():
    ladder("deal --seed 42 --players 8 -o g.json")
    top = read("g.json")["rounds"][0]["deal"]["discard"]
    sh(f"for n in $(seq 6); do ladder play g.json --move take --move {top} & done; wait")
    assert len(read("g.json")["rounds"][0]["moves"]) == 12


def test_a_device_is_written_to_and_not_replaced():
    assert (
        sh("mkfifo pipe; cat pipe & ladder deal --seed 1 -o pipe; wait; test -p pipe").json["seed"]
        == "1"
    )


@pytest.mark.parametrize(
    ("start", "middle", "times", "end", "cause"),
    [
        ('{"players": ["A", "B"], "x": "', "x", 55 * 2**20, '"}', "16 MiB"),
        ("round,A,B\n", "1,2,3\n", 3 * 2**20, "", "16 MiB"),
        ('{"x": ', "[", 10**6, "", "32 levels"),
        ('{"players": ["A", "B"], "rounds": [', "{},", 10_000, "{}]}", "10,000 rounds"),
        ('{"players": ["A", "B"], "seed": "', "9", 65, '"}', "64 characters"),
    ],
    ids=range(5),
)
def test_limits_are_named_even_with_little_memory(start, middle, times, end, cause):
    Path("big").write_text(start + middle * times + end)
    cap = "ulimit -v 1000000;" if sys.platform == "linux" else ""
    assert cause in sh(f"{cap} ladder score big", status=2).err


def test_a_log_that_could_not_be_read_back_is_not_written():
    write("n.json", {"players": ["A", "B"], "rounds": [{"scores": {"A": 1}}] * 10_000})
    assert "10,000 rounds" in ladder("record n.json --points A=1", status=2).err
    write("n.json", {"players": ["A", "B"], "x": "x" * (2**24 - 50)})
    assert "16 MiB" in ladder("record n.json --points A=1", status=2).err


def test_nothing_from_a_file_reaches_the_terminal_as_an_escape():
    evil = "\x1b]0;x\x07\x9b2J\u202e"
    logs = [{"players": ["A", evil]}, {"game": evil}, {"players": ["A", "B"], f"seed{evil[:1]}": 1}]
    logs += [{"players": ["A", "B"], "x": evil, "rounds": [{"result": {"hands": {"A": evil}}}]}]
    logs += [
        {"players": ["A", "B"], "x": evil},
        {"players": ["A", "B"], "seed": "1", "rounds": [{"deal": {"head": evil}}]},
    ]
    Path("evil.json").write_text("".join(map(json.dumps, logs)))
    text = screen("ladder score evil.json --format log; ladder replay evil.json")
    assert "\\x1b" in text
    assert not set(text) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_that_is_not_utf_8(encoding):
    commands = "ladder replay night.json && ladder score night.json && ladder rules ladders"
    with terminal(f"{commands} && ladder deal", PYTHONIOENCODING=encoding) as child:
        text, status = finish(child)
    assert status == 0
    assert "KH QS QD 9C 7H" in text
    assert "# # # # #" in text


def test_no_color():
    assert "\x1b[" in screen("ladder score night.json", NO_COLOR="")
    assert "\x1b" not in screen("ladder score night.json; ladder rules", NO_COLOR="1")


@pytest.mark.parametrize(
    "line",
    [
        "ladder deal --seed 1 --count 99999",
        "ladder deal --seed 1 --count 99999 | ladder play --bots greedy | ladder replay",
        "yes 'AS 3S 3C 4H 6D' | ladder validate-hand --head 5 --starter 3 --batch -",
    ],
)
def test_a_closed_pipe_is_silent_and_not_a_no(line):
    assert sh(f"{line} | head -1", status=141).err == ""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_that_cannot_be_written():
    assert "no space" in ladder("score night.json > /dev/full", status=2).err


def documents_in(chunks):
    return [data for data, _ in read_documents(chunks)]


def test_documents_split_the_same_wherever_the_chunks_end():
    documents = ['{"a": "}\\"\\\\", "b": [{}]}', '{\n"c": "["\n}', "{}", '{"d":[1]}']
    text = " {}\n{}{}\n{}\n{{,}}".format(*documents)
    for size in range(1, len(text)):
        chunks = [text[at : at + size] for at in range(0, len(text), size)]
        *read, error = documents_in(chunks)
        assert read == [json.loads(document) for document in documents]
        assert str(error).startswith("line 6, column 2")


def test_a_compact_line_is_read_as_strictly_as_any_other():
    twice, long = documents_in(['{"a":1,"a":2}\n{"a":18446744073709551617}\n'])
    assert "appears twice" in str(twice)
    assert long == {"a": 2**64 + 1}
    assert list(documents_in(["[" * 32 + "1" + "]" * 32 + "\n"]))
    (too_deep,) = documents_in(["[" * 33 + "]" * 33 + "\n"])
    assert "32 levels" in str(too_deep)


JUNK = [
    None,
    True,
    0,
    -1,
    1.5,
    10**30,
    "",
    " ",
    "Ann",
    "AS",
    "draw",
    "start stack",
    "²",
    "\x00",
    [],
    {},
]
JUNK += [[None], [[]], ["Ann", "Ann"], {"Ann": None}, {"Ann": {}}, {"Ann": [1]}, {"Bo": "x"}]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value))[:6]:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutated(text, rng):
    at = rng.randrange(len(text) + 1)
    insert = rng.choice(
        [*'{}[]",;:\\\n\t -+.=0123456789²٣AaKhsU♥\x00é', "Total", " of ", " and ", ""]
    )
    return text[:at] + insert + text[at + rng.choice([0, 1, 1, 3, 30]) :]


@pytest.mark.parametrize(
    "name",
    [
        "night.json",
        "table-game.json",
        "golden/broken-ladder-ordered.json",
        "golden/broken-ladder-followed.json",
        *sorted(f"golden/{path.name}" for path in FIXTURES.glob("golden/*-game.json")),
    ],
)
def test_logs_with_a_value_changed_give_a_result_or_an_error(name, capsys):
    rng = random.Random(name)
    commands = ["score", "score --format csv", "replay --json", "replay --round 1 --to 0", "hint"]
    commands += ["validate-hand --log", "record --rename Ann=Al --points Bo=1", "play --move draw"]
    commands += ["replay --review", "hint --to 1", "record --round 1 --points Bo=9 --join Cy"]
    for _ in range(150):
        log = read(FIXTURES / name)
        holder, key = rng.choice(list(places(log)))
        holder[key] = rng.choice(JUNK)
        write("x.json", log)
        status = run([*rng.choice(commands).split(), "x.json"])
        assert status == 0 or capsys.readouterr() != ("", "")


@pytest.mark.parametrize("name", ["night.json", "night.csv", "points.csv", "hands.jsonl"])
def test_files_with_their_text_changed_give_a_result_or_an_error(name, capsys):
    rng, text = random.Random(name), (FIXTURES / name).read_text("utf-8")
    command = ["validate-hand", "--batch"] if name == "hands.jsonl" else ["score", "--json"]
    for _ in range(200):
        Path(name).write_text(mutated(mutated(text, rng), rng), "utf-8")
        assert run([*command, name]) in (0, 1, 2)
        assert capsys.readouterr() != ("", "")


@pytest.mark.parametrize("game", NAMES)
def test_mistyped_moves_are_made_or_refused(game):
    rng, match, made = random.Random(game), ladder_cli.deal(1, game=game, rules={"rounds": 999}), 0
    for _ in range(3000):
        try:
            match.move(mutated(rng.choice(match.legal_moves()), rng))
            made += 1
        except LadderError:
            continue
    match.save("g.json")
    assert made > 20
    assert ladder("replay g.json --verify --json").json["moves"] == made


@pytest.mark.parametrize("game", NAMES)
def test_a_question_as_long_as_a_batch_line_is_refused_in_a_few_words(game):
    fillers = ("x", "1", " ", "-", "AS ", "--json ")
    hands = [f"a {filler * (10**6 // len(filler))}z" for filler in fillers]
    lines = [{"game": game, "hand": hand} for hand in (*hands, ["AS"] * 10**5)]
    lines.append({"game": "ladders-up", "hand": "red B", "on": "x" * 10**6})
    done = ladder("validate-hand --batch -", "\n".join(map(json.dumps, lines)), status=2)
    assert ["limit of 2,000 characters" in line["error"] for line in done.lines] == [True] * 8
    assert len(done.out) < 2000


LONG = "x" * 50_000


@pytest.mark.parametrize(
    ("line", "ends"),
    [
        (f"score --{LONG}", "See ladder score --help."),
        (f"deal --count {LONG}", "See ladder deal --help."),
        (f"score {LONG}", "."),
        (f"score night.json --combine --alias {LONG}=Al", "."),
        (f"score night.json --rule {LONG}=1", "."),
        ("score long.json", "."),
    ],
    ids=lambda text: text[:20],
)
def test_no_error_repeats_a_long_input(line, ends):
    write("long.json", {"players": ["A", "B"], "rounds": [{"scores": {"A": 1, LONG: "x"}}]})
    error = ladder(line, status=2).err
    assert len(error) < 1100
    assert error.rstrip().endswith(ends)


def test_an_error_in_python_is_as_short():
    with pytest.raises(LadderError) as caught:
        ladder_cli.load(LONG)
    assert len(str(caught.value)) <= 1000
