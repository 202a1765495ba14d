"""Simulations: which games are played, and how far their figures can be trusted."""

import random
import statistics
import sys
from collections import Counter
from pathlib import Path

import pytest
from support import finish, ladder, sh, terminal

import ladder_cli
from ladder_cli.analysis.simulation import Ratio


def test_a_simulation_agrees_with_its_own_logs():
    summary = ladder("simulate --bots greedy,random --games 59 --seed 1 -o logs --json").json
    scores = ladder("score logs --json").lines
    assert [(s["seed"], *s["totals"]) for s in scores[:2]] == [
        ("1", "greedy", "random"),
        ("1", "random", "greedy"),
    ]
    assert summary["games"] == len(scores) == 60
    greedy = summary["bots"][0]
    deals = [
        (a["totals"]["greedy"] + b["totals"]["greedy"]) / 2
        for a, b in zip(scores[::2], scores[1::2], strict=True)
    ]
    mean = statistics.mean(deals)
    margin = 2.045 * statistics.stdev(deals) / 30**0.5  # t, at 29 degrees of freedom
    assert greedy["mean_points"] == pytest.approx(mean, abs=1e-3)
    assert greedy["mean_points_interval"] == pytest.approx([mean - margin, mean + margin], abs=0.05)
    winners = [(s["rounds"][0]["winner"], next(iter(s["totals"]))) for s in scores]
    assert greedy["win_share"] == round(sum(w == "greedy" for w, _ in winners) / 60, 4)
    assert summary["opening_seat"]["win_share"] == round(sum(w == o for w, o in winners) / 60, 4)


def test_any_number_of_jobs_gives_the_same_result():
    line = "simulate --bots greedy,random,greedy --games 30 --rounds 2 --seed x"
    assert ladder(f"{line} --jobs 1 -o a").out == ladder(f"{line} --jobs 3 -o b").out
    assert Path("a").read_bytes() == Path("b").read_bytes()


def test_stalls_are_counted():
    summary = ladder(
        "simulate -g ladders --bots random --games 4 --rule turn-limit=2 --seed 1 --jobs 1 --json"
    ).json
    assert (summary["stalls"], summary["mean_turns"], summary["bots"][0]["win_share"]) == (4, 2, 0)


def test_the_stalls_of_a_single_round_are_a_number():
    line = "simulate --bots greedy --games 1 --seed 1 --jobs 1"
    assert '"stalls":0,' in ladder(f"{line} --json").out
    assert '"stalls":1,' in ladder(f"{line} --rule turn-limit=1 --json").out


def test_ctrl_c_reports_what_was_played():
    with terminal("exec ladder simulate --games 999999 --jobs 2 -o logs") as child:
        child.expect("of 1,000,000 games")
        child.sendintr()
        text, status = finish(child)
    assert status == 130
    assert "stopped early" in text
    assert "Traceback" not in text
    ladder("replay logs --verify")


@pytest.mark.parametrize("doing", ["counting", "saving"])
def test_ctrl_c_in_the_middle_of_a_deal_keeps_it_whole(doing):
    script = f"""
import signal
from ladder_cli.analysis.simulation import Statistics
from ladder_cli.commands.main import run
from ladder_cli.storage.save import SaveFile

add, save = Statistics.add, SaveFile.save
def counting(tally, deal):
    signal.raise_signal(signal.SIGINT)
    add(tally, deal)
def saving(file, chunks):
    save(file, (signal.raise_signal(signal.SIGINT) or chunk for chunk in chunks))
{"Statistics.add" if doing == "counting" else "SaveFile.save"} = {doing}
signal.signal(signal.SIGINT, signal.default_int_handler)
exit(run("simulate --bots greedy --seed 1 --jobs 1 --json -o logs".split()))
"""
    report = sh(f"'{sys.executable}' -", script, status=130).json
    assert (report["games"], report["interrupted"]) == (1, True)
    assert len(ladder("replay logs --verify --json").lines) == 1


def test_like_bots_play_distinct_deals_and_are_told_by_seat():
    line = "simulate --bots greedy --players 6 --games 60 --seed 1 --jobs 1"
    summary = ladder(f"{line} -o logs --json").json
    scores = ladder("score logs --json").lines
    assert [score["seed"] for score in scores] == [str(seed) for seed in range(1, 61)]
    won = Counter(list(s["totals"]).index(s["rounds"][0]["winner"]) + 1 for s in scores)
    assert {b["seat"]: round(b["win_share"] * 60) for b in summary["bots"]} == dict(won)
    assert (summary["last_seed"], summary["next_seed"]) == ("60", "61")
    assert all(text in ladder(line).out for text in ("seat 6", "1 to 60", "--seed 61"))


def test_every_bot_takes_every_seat_and_has_every_neighbour():
    line = "simulate --bots random,greedy,greedy,greedy --games 240 --seed 1 --jobs 1"
    logs = ladder(f"{line} -o -").lines
    assert set(Counter(pair for log in logs for pair in enumerate(log["players"])).values()) == {60}
    following = Counter(log["players"][1] for log in logs if log["players"][0] == "random")
    assert len(following) == 3
    assert min(following.values()) >= 12


def covered(truth, draw, deals, **kind):
    rng, hits = random.Random(1), 0
    for _ in range(600):
        ratio = Ratio(**kind)
        for _ in range(deals):
            ratio.add(*draw(rng))
        low, high = ratio.as_json("x")["x_interval"]
        hits += low <= truth <= high
    return hits / 600


@pytest.mark.parametrize("share", [0.005, 0.02, 0.1, 0.5, 0.97])
@pytest.mark.parametrize("deals", [5, 30, 100])
def test_a_shares_interval_covers_it(share, deals):
    def alone(rng):
        return [(rng.random() < share, 1)]

    def together(rng):
        """Four games that mostly go the same way."""
        first = rng.random() < share
        return [(3 * first + (rng.random() < share), 4)]

    assert min(covered(share, draw, deals, share=True) for draw in (alone, together)) >= 0.93


def test_an_interval_is_neither_empty_nor_needlessly_wide():
    split, many = Ratio(share=True), Ratio(share=True)
    for _ in range(5):
        split.add((1, 2))
    for deal in range(1000):
        many.add((deal % 10 < 3, 1))
    low, high = split.as_json("x")["x_interval"]
    assert low < 0.3 < 0.7 < high
    assert many.as_json("x")["x_interval"] == pytest.approx([0.2724, 0.3291], abs=3e-4)  # Wilson's


def test_a_comparison_pairs_the_same_deals():
    line = "simulate --bots greedy --games 300 --seed 1 --jobs 1"
    summary = ladder(f"{line} --compare relaxed=true -o logs --json").json
    alone = ladder(f"{line} --rule relaxed=true --json").json
    assert all(alone[key] == value for key, value in summary["compare"].items())
    logs = ladder("score logs --format log").lines
    turns = [(len(log["rounds"][0]["moves"]) + 1) // 2 for log in logs]
    changes = [after - before for before, after in zip(turns[::2], turns[1::2], strict=True)]
    mean, margin = statistics.mean(changes), 1.968 * statistics.stdev(changes) / 300**0.5
    ends = summary["difference"]["mean_turns_interval"]
    assert ends == pytest.approx([mean - margin, mean + margin], abs=0.01)
    assert "The same deals with relaxed=true" in ladder(f"{line} --compare relaxed=true").out
    assert "already" in ladder(f"{line} --compare relaxed=false", status=2).err


def test_logs_may_be_piped_with_the_report_beside_them():
    run = ladder("simulate --bots greedy --games 6 --seed 1 -o - | ladder score --json")
    assert (len(run.lines), "6 deals" in run.err) == (6, True)
    ladder("simulate --bots greedy --games 99999 -o - | head -1", status=141)


def test_the_api_takes_functions():
    def hasty(view, legal):
        return legal[-1]

    summary = ladder_cli.simulate([hasty, "greedy", lambda view, legal: legal[0]], games=6, seed=1)
    assert [bot["player"] for bot in summary["bots"]] == ["hasty", "greedy", "bot"]
    assert summary["bots"][0]["mean_points"] < 0  # it lays down whatever it is dealt
    same = ladder_cli.simulate(["greedy", "random"], games=10, seed=1, compare={"relaxed": True})
    line = "simulate --bots greedy,random --games 10 --seed 1 --compare relaxed=true --json"
    assert same == ladder(line).json
    with pytest.raises(ladder_cli.InputError, match="bot bot, seed 1, round 1, move 1"):
        ladder_cli.simulate({"Me": lambda view, legal: "fly", "Bo": "greedy"}, seed=1)


def test_a_means_interval_is_students_with_two_more_deals():
    mean = Ratio()
    for points in (4, 6, 8):
        mean.add((points, 1))
    # Squares of 4 + 0 + 4, and 1 + 1 for the added deals; t is 4.303 at two degrees of freedom.
    margin = 4.303 * (10 / 2 / 3) ** 0.5
    assert mean.as_json("x")["x_interval"] == pytest.approx([6 - margin, 6 + margin], abs=1e-3)
