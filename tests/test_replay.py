import io
import json
from pathlib import Path

import pyte
import pytest
from support import answers, finish, ladder, read, terminal, totals, write


@pytest.fixture
def log():
    ladder("play --seed 7 --players Ann,Bo --bots greedy > g.json")
    return read("g.json")


def test_events(log):
    events = ladder("replay g.json --round 2 --json").lines
    assert all({"round", "move", "player", "action"} <= event.keys() for event in events)
    deal, *moves, result = events
    assert deal["hands"] == log["rounds"][1]["deal"]["hands"]
    assert [e["action"] for e in moves] == [move.split()[0] for move in log["rounds"][1]["moves"]]
    assert (moves[0]["player"], result["scores"]) == ("Bo", log["rounds"][1]["scores"])
    assert ladder("replay g.json --round 2 --to 3 --json").lines == events[:4]


def test_a_player_sees_only_their_own_cards(log):
    deal, *events = ladder("replay g.json --round 1 --as Bo --json").lines
    assert list(deal["hands"]) == ["Bo"]
    draws = {(e["player"], "card" in e) for e in events if e["action"] == "draw"}
    assert draws == {("Ann", False), ("Bo", True)}
    text = ladder("replay g.json --as Bo").out
    assert "Ann drew a card" in text
    assert "seed" not in text


def test_a_night_replays_as_its_results():
    assert [e["scores"].get("Bo") for e in ladder("replay night.json --json").lines] == [
        54,
        -530,
        40,
    ]
    assert "laid down K♥ Q♠ Q♦ 9♣ 7♥" in ladder("replay night.json --round 2").out


def test_stepping(log):
    run = ladder("replay g.json --step", answers("b", "", "n", "b", "r 2", "3", "99", "q"))
    stops = [line.split(" of 5, ") for line in run.out.splitlines() if " of 5, " in line]
    assert [(number[-1], where.split()[1]) for number, where in stops] == list(
        zip("111122", ["deal", "1", "2", "1", "deal", "3"], strict=True)
    )
    assert "no move 99" in run.err


def test_a_fork_plays_on_to_the_same_game_or_another(log):
    ladder("replay g.json --round 2 --to 2 -o fork.json")
    assert read("fork.json")["rounds"][1] == {
        "deal": log["rounds"][1]["deal"],
        "moves": log["rounds"][1]["moves"][:2],
    }
    assert ladder("score fork.json --json").json["winners"] == []
    assert ladder("play fork.json -o -").json == log
    ladder("play fork.json --as Ann --move lay-down")
    assert read("fork.json")["rounds"][1]["scores"]["Ann"] < 0


def alter(log, path, value):
    *outer, last = path
    holder = log["rounds"]
    for key in outer:
        holder = holder[key]
    holder[last] = value
    write("g.json", log)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ((1, "moves", 1), "take", "round 2, move 2 ('take'): Bo has picked up"),
        ((0, "deal", "hands", "Bo", 0), "6S", "round 1: deal.hands.Bo is 6S"),
        ((0, "deal", "head"), "2C", "deal.head is 2C in the log, but the seed gives "),
        ((2, "result", "laid_down"), [], "round 3: result.laid_down is empty"),
        ((2, "result", "stalled"), True, "result.stalled"),
        ((4, "scores", "Ann"), 9999, "round 5: scores.Ann is 9999"),
        ((4, "scores"), {}, "scores.Ann is missing"),
        ((4, "moves"), [], "its moves do not end it"),
    ],
)
def test_verify_names_what_was_altered(log, path, value, cause):
    alter(log, path, value)
    assert cause in ladder("replay g.json --verify", status=1).err
    assert cause in ladder("play g.json", status=1).err


def test_rounds_out_of_order_do_not_verify(log):
    write("g.json", log | {"rules": {"rounds": 4}})
    assert "already ended" in ladder("replay g.json --verify", status=1).err
    alter(log, [0], {"moves": ["draw"]})
    assert "round 1 is unfinished" in ladder("replay g.json --verify", status=1).err


def test_score_gives_the_true_totals_and_the_corrected_log(log):
    true, original = totals("g.json"), Path("g.json").read_text()
    alter(log, (0, "scores", "Ann"), 9999)
    assert ladder("score g.json --json", status=1).json["totals"] == true
    assert ladder("score g.json --format log", status=1).out == original


@pytest.mark.parametrize("kept", [["moves"], ["result"], ["scores"], ["deal", "result"]])
def test_each_layer_gives_the_same_totals(log, kept):
    write("bare.json", log | {"rounds": [{k: each[k] for k in kept} for each in log["rounds"]]})
    assert totals("bare.json") == totals("g.json")


def test_the_story_goes_as_far_as_an_illegal_move_and_a_fork_rescues_it(log):
    alter(log, (1, "moves", 1), "take")
    assert "Round 1: Ann" in ladder("replay g.json", status=1).out
    ladder("replay g.json --round 2 --to 1 -o - | ladder replay --verify")


def test_a_stream_goes_on_past_a_bad_log(log):
    stream = json.dumps(log, indent=2) + '{"players": 3}' + json.dumps(log | {"seed": "43"})
    run = ladder("replay --verify --json", stream + json.dumps(log), status=2)
    assert [line["valid"] for line in run.lines] == [True, False, False, True]
    assert "stdin, log 3, round 1: deal." in run.err


@pytest.mark.parametrize(
    "options", ["--round 6", "--round 0", "--to 999", "--as Cy", "--step --json", "-o g.json"]
)
def test_unusable_calls(log, options):
    assert ladder(f"replay g.json {options}", status=2).out == ""


def test_a_review_marks_a_missed_lay_down_and_a_blunder(log):
    last = len(log["rounds"][0]["moves"])
    winner = log["rounds"][0]["result"]["laid_down"][0]
    ladder(f"replay g.json --to {last - 1} -o fork.json")
    ladder(f"play fork.json --bots human --as {winner} --move draw")
    mark = ladder("replay fork.json --review --json").lines[-1]["review"]
    assert (mark["better"], mark["missed_lay_down"]) == ("lay-down", True)
    out = ladder("play --seed 42 --move lay-down | ladder replay --review --round 1").out
    assert "A slip by P2, which cost about " in out
    assert "estimates" in out


@pytest.mark.parametrize("columns", [80, 50])
def test_a_review_shows_progress_on_a_terminal_and_wipes_it(log, columns):
    with terminal("ladder replay g.json --review --format html -o g.html", columns) as child:
        screen = pyte.Screen(columns, 24)
        child.logfile_read = io.StringIO()
        child.expect_exact("Reviewing round 1 of 5: 0%")
        child.expect(r"Reviewing round 5 of 5: [1-9]\d%")
        child.expect_exact("Drawing round 5 of 5")
        assert finish(child)[1] == 0
        pyte.Stream(screen).feed(child.logfile_read.getvalue())
    assert "".join(screen.display).rstrip() == "Saved g.html."


@pytest.mark.parametrize("form", ["text", "json"])
def test_progress_leaves_the_screen_to_a_program_that_reads_the_review(log, form):
    with terminal(f"sh -c 'ladder replay g.json --review --format {form} | wc -l'") as child:
        shown, status = finish(child)
    assert status == 0
    assert shown.strip().isdecimal()


@pytest.mark.parametrize("form", ["text", "json", "html"])
def test_a_review_shows_no_progress_in_a_pipe(log, form):
    run = ladder(f"replay g.json --review --format {form}")
    assert run.err == ""
    assert "Reviewing" not in run.out
