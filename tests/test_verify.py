"""Checking many logs, and rounds that cannot be replayed."""

import json
from pathlib import Path

import pytest
from support import ladder, read, write

from ladder_cli.storage.logs import read_documents


@pytest.fixture
def log():
    """Three games in 1.json to 3.json. In round 1 of the first, Bo lays down under the 10D."""
    deal = "deal --seed 8 --count 3 --rounds 2 --players Ann,Bo | ladder play --bots greedy"
    for number, game in enumerate(ladder(deal).lines, start=1):
        write(f"{number}.json", game)
    return read("1.json")


def without_moves(log, *also):
    for key in ("moves", *also):
        del log["rounds"][0][key]
    return log["rounds"][0]


@pytest.mark.parametrize("scores", [{"Ann": 99999, "Bo": 30}, {"Ann": 340, "Bo": 340}])
def test_a_dealt_round_is_held_to_the_points_that_its_game_can_give(log, scores):
    without_moves(log, "result")["scores"] = scores
    write("g.json", log)
    assert "round 1: no round of Broken Ladder" in ladder("replay g.json --verify", status=1).err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda result: result.update(head="10H"), "result.head is 10H in the log, but the deal"),
        (lambda result: result.update(head="black 10"), "the deal has 10D"),
        (lambda result: result["starters"].update(Ann="7"), "result.starters.Ann is 7"),
        (
            lambda result: (
                result["starters"].pop("Ann") and result["hands"].update(Ann="4D 6D JD 2D 7S")
            ),
            "6D appears 2 times",
        ),
    ],
)
def test_a_result_is_held_to_its_deal(log, change, cause):
    change(without_moves(log)["result"])
    write("g.json", log)
    assert cause in ladder("replay g.json --verify", status=1).err


@pytest.mark.parametrize("cut", [(), ("result",), ("result", "deal")])
def test_any_other_round_with_no_moves_is_named_as_unchecked(log, cut):
    without_moves(log, *cut).get("result", {}).update(head="red ten")
    write("g.json", log)
    text = ladder("replay g.json --verify").out
    assert "round 1 went unchecked" in text
    assert "verified" not in text
    assert ladder("replay g.json --verify --json").json["unchecked"] == [1]
    assert ladder("replay night.json --verify --json").json["unchecked"] == []


def test_many_files_give_their_failures_and_one_total(log):
    assert ladder("replay --verify '?.json'").out.startswith("3 logs: 3 verified.")
    assert ladder("replay --verify -q ?.json")[1:] == ("", "")
    log["rounds"][1]["scores"]["Bo"] += 1
    write("1.json", log)
    done = ladder("replay --verify 1.json gone.json 2.json", status=2)
    assert done.out == "3 logs: 1 verified, 2 failed.\n"
    assert [line.split()[1] for line in done.err.splitlines()] == ["1.json,", "gone.json:"]
    assert ladder("replay --verify -q ?.json --json", status=1).json["file"] == "1.json"
    assert "needs --verify" in ladder("replay 1.json 2.json", status=2).err


def test_each_result_names_its_file_and_log(log):
    stream = Path("2.json").read_text() + Path("3.json").read_text()
    for command in ("score", "replay --verify"):
        results = ladder(f"{command} 1.json - --json", stream).lines
        assert [(r["file"], r["log"]) for r in results] == [("1.json", 1), ("-", 1), ("-", 2)]
    assert {event["log"] for event in ladder("replay --json", stream).lines} == {1, 2}


LOG = {"version": 1, "game": "ladders", "players": ["A", "B"], "rounds": [{"scores": {"A": 2}}]}
LINE = json.dumps(LOG, separators=(",", ":"))
JUNK = ["Saved g.json.", "[INFO] done", "}", '"oops', "{oops}", "[" * 40, "one\ntwo"]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_stream_picks_up_after_junk_or_a_log_cut_anywhere(indent):
    good = json.dumps(LOG, indent=indent)
    for junk in JUNK + [LINE[:cut] for cut in range(1, len(LINE))]:
        text = f"{good}\n{junk}\n{good}\n{LINE}\n"
        for size in (1, 7, len(text)):
            chunks = (text[at : at + size] for at in range(0, len(text), size))
            first, error, *rest = (data for data, _ in read_documents(chunks))
            assert [first, *rest] == [LOG] * 3, junk
            assert isinstance(error, Exception)


def test_junk_is_named_even_on_the_first_line():
    done = ladder("score --json", f"Seed 5.\n{LINE}\noops\n{LINE}\n", status=2)
    assert [result["log"] for result in done.lines] == [2, 4]
    assert "line 3: 'oops' is not" in done.err


@pytest.mark.parametrize(
    ("name", "counts", "says"),
    [
        ("1.json", (2, 0, 0), "verified, 2 rounds and "),
        ("table-game.json", (1, 0, 0), "verified, 1 round and 5 moves: 1 replayed move by move."),
        ("judged.json", (0, 2, 0), "verified, 2 rounds and 0 moves: 2 judged from the hands."),
        ("night.json", (0, 2, 1), "2 judged from the hands and 1 taken on trust as points."),
        ("called.json", (0, 0, 1), "no fault found in 1 round and 5 moves: 1 taken on trust"),
        ("winner.json", (0, 0, 1), "1 taken on trust"),
    ],
)
def test_it_says_what_each_round_rests_on(log, name, counts, says):
    write("judged.json", read("night.json") | {"rounds": read("night.json")["rounds"][:2]})
    ladder("record winner.json -g ladders-up --players A,B --winner A")
    write("called.json", read("table-game.json"))
    ladder("record called.json --round 1 --points Bo=54")
    result = ladder(f"replay {name} --verify --json").json
    assert (result["replayed"], result["judged"], result["trusted"]) == counts
    text = ladder(f"replay {name} --verify").out
    assert says in text
    assert ("verified" in text) == (counts[2] == 0)


def test_many_logs_are_counted_by_how_far_they_can_be_trusted(log):
    write("slip.json", {"players": ["A", "B"], "rounds": [{"scores": {"A": 344, "B": 20}}]})
    line = "replay --verify 1.json night.json slip.json"
    assert "3 logs: 1 verified, 1 partly on trust, 1 in doubt." in ladder(line).out
    assert ladder(f"{line} -q").out == ""
    assert ladder(f"{line} -q --strict", status=1).out.startswith("slip.json: in doubt. Round 1")
    assert "needs --verify" in ladder("replay 1.json --strict", status=2).err
