import random
import statistics
import sys
from itertools import combinations
from pathlib import Path

import pytest
from support import finish, ladder, read, sh, terminal

import ladder_cli
from ladder_cli.analysis.advice import advise
from ladder_cli.deck import DECK
from ladder_cli.engine.round import Round
from ladder_cli.games import all_games, find_game


def hint(game, **typed):
    game = find_game(game)
    state, _ = game.parts.state.from_typed(typed, ("A", "B"), game.rules())
    return advise(game, Round(game, state, "", 1, {}).view("A"), state.legal())


def enumerated(hand, unseen, **table):
    """The unseen cards with which some hand of the same size would be valid."""
    return [
        card
        for card in unseen
        if any(
            ladder_cli.check_hand(keep, **table)["valid"]
            for keep in combinations([*hand, card], len(hand))
        )
    ]


def test_broken_ladder_outs_against_enumeration():
    rng, live = random.Random(1), 0
    for _ in range(60):
        head, starter, top, *cards = rng.sample(DECK, len(DECK))
        hand, seen, unseen = cards[:5], cards[5:12], cards[12:]
        outs = hint("broken-ladder", hand=hand, head=head, starter=starter, top=top, seen=seen)[
            "outs"
        ]
        if outs:
            expected = len(enumerated(hand, unseen, head=head, starter=starter))
            assert (outs["count"], outs["chance"]) == (expected, expected / len(unseen))
            live += expected
    assert live > 50


def test_ladders_outs_against_enumeration():
    rng, live = random.Random(1), 0
    pool = [rank + suit for rank in "23456" for suit in "SH"]
    for _ in range(30):
        hand = rng.sample(pool, 6)
        rest = rng.sample([card for card in DECK if card not in hand], 46)
        outs = hint("ladders", hand=hand, top=rest[:3], seen=rest[3:8])["outs"]
        if outs["goal"] == "complete the hand":
            expected = enumerated(hand, rest[8:], game="ladders")
            assert (set(outs["cards"]), outs["chance"]) == (set(expected), len(expected) / 38)
            live += len(expected)
    assert live > 20


def test_outs_in_a_log_leave_out_what_another_player_took():
    ladder("deal --seed 42 -o g.json")
    before = ladder("hint g.json --json").json["outs"]["unseen"]
    card = read("g.json")["rounds"][0]["deal"]["hands"]["P1"][0]
    ladder(f"play g.json --move take --move {card}")
    assert (before, ladder("hint g.json --json").json["outs"]["unseen"]) == (52 - 9, 52 - 10)


@pytest.mark.parametrize(
    ("line", "best"),
    [
        ("--head 5H --starter 3D AS 3S 3C 4H 5D", "lay-down"),
        ("--head 5 --starter 3 -1 -3 -3 4 9 --top r5", "take"),
        ("--head 5H --starter 3D AS 3S 3C 4H 5D KC", "discard KC"),
        ("-g ladders 4S 5S 6S 9H 10H 2C --top 'KD JH 3C'", "take 2"),
        ("-g ladders 4S 5S 6S 9H 10H JH 7S", "lay-down"),
    ],
)
def test_typed_hints(line, best):
    assert ladder(f"hint {line} --json").json["moves"][0]["move"] == best
    assert ladder(f"hint {line}").out.splitlines()[1].startswith(best)


@pytest.mark.parametrize("game", [game.name for game in all_games() if game.parts.coach])
def test_the_hint_is_the_experts_move_and_shows_only_the_view(game):
    ladder(f"deal -g {game} --seed 5 -o g.json")
    advice = ladder("hint g.json --json").json
    assert sorted(move["move"] for move in advice["moves"]) == sorted(advice["legal"])
    assert advice["view"]["hand"] == read("g.json")["rounds"][0]["deal"]["hands"]["P1"]
    played = ladder("play --bots P1=expert", Path("g.json").read_text()).json
    assert played["rounds"][0]["moves"][0] == advice["moves"][0]["move"]
    assert "P1 is to move" in ladder("hint g.json --as P2", status=1).err


@pytest.mark.parametrize(
    ("game", "games"), [("broken-ladder", 400), ("ladders", 100), ("ladders-up", 40)]
)
def test_the_expert_is_ahead_of_greedy(game, games):
    """A coarse guard on fixed seeds; `make strength` is the measurement."""
    assert ladder(f"simulate -g {game} --games {games} --seed 1 --json").json["bots"][0]["lead"] > 0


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
    mean, margin = (
        statistics.mean(deals),
        2.045 * statistics.stdev(deals) / 30**0.5,
    )  # t, 29 degrees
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
        "simulate -g ladders --bots random --games 4 --rule turn-limit=2 --seed 1 --json"
    ).json
    assert (summary["stalls"], summary["mean_turns"], summary["bots"][0]["win_share"]) == (4, 2, 0)


def test_ctrl_c_reports_what_was_played():
    with terminal("exec ladder simulate --games 999999 --jobs 2 -o logs") as child:
        child.expect("of 1,000,000 games")
        child.sendintr()
        text, status = finish(child)
    assert status == 130
    assert "stopped early" in text
    assert "Traceback" not in text
    sh("ladder replay logs --verify")


@pytest.mark.parametrize("doing", ["counting", "saving"])
def test_ctrl_c_in_the_middle_of_a_deal_keeps_it_whole(doing):
    script = f"""
import signal
from ladder_cli.analysis.simulation import Tally
from ladder_cli.commands.main import run
from ladder_cli.storage.save import SaveFile

add, save = Tally.add, SaveFile.save
def counting(tally, deal):
    signal.raise_signal(signal.SIGINT)
    add(tally, deal)
def saving(file, chunks):
    save(file, (signal.raise_signal(signal.SIGINT) or chunk for chunk in chunks))
{"Tally.add" if doing == "counting" else "SaveFile.save"} = {doing}
signal.signal(signal.SIGINT, signal.default_int_handler)
exit(run("simulate --bots greedy --seed 1 --jobs 1 --json -o logs".split()))
"""
    report = sh(f"'{sys.executable}' -", script, status=130).json
    assert (report["games"], report["interrupted"]) == (2, True)
    assert len(ladder("replay logs --verify --json").lines) == 2
