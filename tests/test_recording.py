"""Every way to record a round takes and refuses the same things, and spoils no night."""

import random
from pathlib import Path

import pytest
from support import answers, ladder, read

import ladder_cli
from ladder_cli import IllegalError, InputError, LadderError

NAMES = ["Ann", "Bo", "ann", "Cy", ""]
POINTS = [160, 54, 170, 7, -15, 1, 0, "13+12", "out", "2 strays", 10**10, 1.5]
HANDS = ["bA b3 b3 r4 r5", "K Q Q 9 8", "KH QH QS 9H 8C", "4S 5S 6S 7S 8S 9S 7H", "b2 b2 K Q 9"]
HANDS += ["8C 9C JC 2C JH QS", "AS 3S 3C 4H 5D"]


def anything_said(rng):
    def by_name(values):
        return {rng.choice(NAMES): rng.choice(values) for _ in range(rng.randint(1, 2))}

    parts = {
        "points": by_name(POINTS),
        "hands": by_name(HANDS),
        "starters": by_name([3, "9C"]),
        "head": rng.choice([5, "5H", "KC"]),
        "laid_down": rng.sample(NAMES, rng.randint(0, 2)),
        "winner": rng.choice(NAMES),
        "sit_out": rng.choice(NAMES),
        "note": rng.choice(["close", "", "\ud800"]),
    }
    return {"round": rng.choice([None, 1, 1, 2])} | dict(
        rng.sample(list(parts.items()), rng.randint(1, 3))
    )


def unfinished():
    log = read("table-game.json")
    log["rounds"][0] = {"deal": log["rounds"][0]["deal"], "moves": ["draw 5D"]}
    return ladder_cli.load(log)


NIGHTS = {
    "told": lambda: ladder_cli.load("night.json"),
    "followed": lambda: ladder_cli.load("table-game.json"),
    "unfinished": unfinished,
    "ladders": lambda: ladder_cli.night(["Ann", "Bo", "Cy"], game="ladders"),
    "ladders-up": lambda: ladder_cli.night(["Ann", "Bo", "Cy"], game="ladders-up"),
}


@pytest.mark.parametrize("kind", NIGHTS)
def test_what_is_accepted_opens_again_and_what_is_refused_changes_nothing(kind):
    rng = random.Random(kind)
    night = NIGHTS[kind]()
    accepted = 0
    for _ in range(400):
        said = anything_said(rng)
        before = night.to_dict()
        try:
            night.record(**said)
        except LadderError:
            assert night.to_dict() == before, said
            continue
        accepted += 1
        assert ladder_cli.score(ladder_cli.load(night.to_dict())) == ladder_cli.score(night), said
        if len(before["rounds"]) > 3:
            night = NIGHTS[kind]()
    assert 5 < accepted < 395


@pytest.mark.parametrize(
    ("said", "options", "cause"),
    [
        ({"points": {"Ann": 170}}, "--points Ann=170", "Ann scores 160, not the 170 given"),
        ({"sit_out": "Ann"}, "--sit-out Ann", "laid_down is empty in the log"),
        ({"laid_down": []}, "--laid-down nobody", "but the moves give Ann"),
        ({"head": "5C"}, "--head 5C", "the deal has 5H"),
    ],
)
def test_a_followed_round_is_held_to_its_moves(said, options, cause):
    with pytest.raises(IllegalError, match=cause):
        ladder_cli.load("table-game.json").record(**said, round=1)
    assert cause in ladder(f"record table-game.json --round 1 {options}", status=1).err


def test_someone_who_was_dealt_in_cannot_sit_out():
    log = read("table-game.json")
    log["rounds"][0]["deal"]["hands"]["Bo"] = ["KH", "QH", "QS", "9H", "2C"]
    log["rounds"][0]["moves"][2] = "draw 8C"
    with pytest.raises(IllegalError, match="Bo was dealt in"):
        ladder_cli.load(log).record(sit_out="Bo", round=1)


def test_no_round_follows_an_unfinished_one():
    with pytest.raises(IllegalError, match="round 1: it is unfinished"):
        unfinished().record({"Ann": 160, "Bo": 54})


def test_a_note_that_could_not_be_saved_is_refused():
    night = ladder_cli.load("night.json")
    night.record(note="x" * 2**23, round=1)
    with pytest.raises(InputError, match="16 MiB"):
        night.record(note="x" * 2**23, round=2)


def test_a_player_given_twice_is_refused():
    with pytest.raises(InputError, match="Ann is given twice"):
        ladder_cli.load("night.json").record({"Ann": 30, "ann": 31})


def test_out_and_someone_who_has_left_are_taken_every_way():
    ladder("record a.json --players Ann,Bo,Cy --points Cy=20 --points Bo=300 --leave Cy")
    Path("b.json").write_bytes(Path("a.json").read_bytes())
    night = ladder_cli.load("a.json")
    night.record({"Ann": "out", "Bo": 31, "Cy": 200})
    ladder("record a.json --points Ann=out --points Bo=31 --points Cy=200")
    ladder("record b.json", answers("ann out, bo 31, cy 200"))
    assert read("a.json") == read("b.json") == night.to_dict()
    assert read("a.json")["rounds"][1] == {"scores": {"Bo": 31, "Cy": 200}}


def test_cards_with_no_name_need_one_player_who_laid_down():
    assert "say whose hand" in ladder("record night.json --hand 'K Q Q 9 8'", status=2).err


@pytest.mark.parametrize("given", ["--points Bo=300", "--hand 'Bo=K Q Q 9 8'"])
def test_someone_who_scores_does_not_also_sit_out(given):
    line = f"record night.json --points Ann=30 {given} --sit-out Bo"
    assert "also sits out" in ladder(line, status=2).err
