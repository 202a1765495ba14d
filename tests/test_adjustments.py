"""Adjustments and rules adopted in mid-game: the two things that make a log version 3."""

import json
import random
from pathlib import Path

import pytest
from support import FIXTURES, answers, ladder, read

import ladder_cli

# Three Threes on a Head of 6: 3 + 3 - 3 + 4 - 4 + a Starter of 3. Only `relaxed` allows them.
THREE_THREES = (
    "--head 6 --starter Ann=3 --laid-down Ann --hand 'Ann=r3 r3 b3 r4 b4' --points Bo={bo}"
)
VALUE = 3 + 3 + 3 + 4 + 4


def typed(*lines, status=0):
    if not Path("n.json").exists():
        ladder("record n.json --players Ann,Bo,Eve")
    return ladder("record n.json", answers(*lines), status=status)


def score(options=""):
    return ladder(f"score n.json --json {options}").json


def adjustments():
    return [tuple(each.values()) for each in score()["adjustments"]]


@pytest.mark.parametrize(
    ("line", "points", "note"),
    [
        ("bonus Eve 100", 100, "bonus"),
        ("Handicap eve +100", 100, "handicap"),
        ("handicap Eve -50", -50, "handicap"),
        ("penalty Eve 10", -10, "penalty"),
        ("penalty Eve −10 for 2 spills", -10, "for 2 spills"),
        ("bonus Eve 5 points, Bo agreed", 5, "Bo agreed"),
        ("bonus e 5, cake", 5, "cake"),
        ("bonus Eve=20 + 5 twice lucky", 25, "twice lucky"),
    ],
)
def test_an_adjustment_as_it_is_typed(line, points, note):
    typed(line)
    assert adjustments() == [(0, "Eve", points, note)]
    assert score()["totals"] == {"Ann": 0, "Bo": 0, "Eve": points}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bonus", "bonus Bo 50"),
        ("bonus Eve", "a name and then points"),
        ("bonus Zed 5", "no player is called 'Zed'"),
        ("bonus Eve 0", "would change nothing"),
        ("bonus Eve 2.5", "2.5"),
        ("handicap Ann 50, Bo 100", "one number for one player"),
        ("penalty Ann 10 and Bo", "one number for one player"),
        ("bonus Ann 1 000", "one number for one player"),
    ],
)
def test_a_bad_adjustment_is_refused(line, cause):
    assert cause in typed(line, status=2).err
    assert read("n.json")["version"] == 1


def test_names_that_look_like_points_or_commands():
    ladder("record n.json --players 'Player 2,Bonus'")
    typed("bonus Bonus 7", "Bonus 340, Player 2 31", "/bonus Player 2 30 for 1 cake", status=2)
    typed("Bonus 340, Player 2 31", "/bonus Player 2 30 for 1 cake")
    assert adjustments() == [(1, "Player 2", 30, "for 1 cake")]


def test_it_is_no_round_no_win_no_best_hand_and_no_doubt():
    typed("handicap Eve 999", "160 54 20")
    result = score("--strict")
    assert [each["winner"] for each in result["rounds"]] == ["Ann"]
    assert result["rounds"][0]["totals"] == {"Ann": 160, "Bo": 54, "Eve": 1019}
    assert result["winners"] == ["Eve"]
    assert "Best hand: Ann, 160" in ladder("score n.json --format summary").out


def test_a_point_settles_a_tie_and_counts_toward_a_target():
    ladder("record n.json --players Ann,Bo --target 191")
    typed("160 30", "30 160")
    assert (score()["winners"], score()["finished"]) == (["Ann", "Bo"], False)
    ladder("record n.json --adjust Bo=1 --note 'cut the higher card'")
    assert (score()["winners"], score()["finished"]) == (["Bo"], True)
    assert "note" not in read("n.json")["rounds"][-1]


def test_undo_takes_it_back_now_or_later_and_leaves_the_bytes_that_were_there():
    typed("160 54 20")
    before = Path("n.json").read_bytes()
    typed("bonus Bo 5", "undo", "y")
    assert Path("n.json").read_bytes() == before
    typed("bonus Bo 5")
    typed("undo", "y")
    assert Path("n.json").read_bytes() == before


def test_it_follows_a_rename_a_merge_and_an_alias_and_outlasts_a_leave():
    typed("handicap Eve 100", "bonus Bo 5", "leave Eve", "160 54")
    assert score()["totals"] == {"Ann": 160, "Bo": 59, "Eve": 100}
    assert score()["places"] == {"Ann": 1, "Eve": 2, "Bo": 3}
    league = ladder("score n.json --combine --alias Eve=Bo --json").json
    assert league["nights"][0]["totals"] == {"Ann": 160, "Bo": 159}
    typed("rename Eve=Eva", "merge Eva=Bo")
    assert score()["totals"] == {"Ann": 160, "Bo": 159}


def test_a_league_counts_it_even_when_a_game_is_in_doubt():
    typed("handicap Eve 5000", "160 54 20", "31 345 22", "keep")
    night = read("n.json")
    night["rounds"][1].pop("kept_doubts")
    Path("n.json").write_text(json.dumps(night))
    out = ladder("score n.json --combine").out
    assert "Eve leads with 1 win" in out
    assert "would not change" in out


def test_it_keeps_its_place_when_a_round_is_deleted():
    typed("160 54 20", "31 340 22", "bonus Bo 5", "rule relaxed=true from 3", "20 30 250")
    ladder("record n.json --delete-round 1")
    assert adjustments() == [(1, "Bo", 5, "bonus")]
    assert read("n.json")["rule_changes"] == [{"from_round": 2, "rules": {"relaxed": True}}]


def test_the_next_game_has_the_rules_in_force_and_no_adjustment():
    typed("handicap Eve 100", "160 54 20", "rule relaxed=true from now on", "again")
    second = ladder("score n.json --log 2 --format log").json
    assert (second["version"], second["rules"]["relaxed"]) == (1, True)


@pytest.mark.parametrize("form", ["text", "summary", "markdown", "csv", "html"])
def test_every_format_shows_it(form):
    typed("160 54 20", "penalty Bo 17 <b>late")
    out = ladder(f"score n.json --format {form}").out
    (line,) = [line for line in out.splitlines() if "late" in line.replace("template", "")][-1:]
    assert "-17" in line
    assert "adjustment" in line.lower()
    assert form != "html" or "<b>late" not in out


@pytest.mark.parametrize(("form", "ending"), [("csv", "csv"), ("markdown", "md")])
@pytest.mark.parametrize("seed", range(12))
def test_a_sheet_reads_back_the_same(form, ending, seed):
    rng = random.Random(seed)
    players = ["Ann", "Bo", "Eve"][: rng.randint(2, 3)]
    night = ladder_cli.night(players)
    totals = dict.fromkeys(players, 0)
    steps = ["round"] * rng.randint(1, 5) + ["adjustment"] * rng.randint(1, 6)
    for step in rng.sample(steps, len(steps)):
        if step == "round":
            points = {player: rng.randint(15, 55) for player in players}
            points[rng.choice(players)] *= 10
            night.record(points)
        else:
            points = {rng.choice(players): rng.choice([-50, -10, 1, 2, 100, 250])}
            night.adjust(*next(iter(points.items())), note=rng.choice([None, "late"]))
        for player, each in points.items():
            totals[player] += each
    night.save("n.json")
    Path(f"s.{ending}").write_text(ladder(f"score n.json --format {form}").out)
    back = ladder(f"score s.{ending} --json --strict").json
    assert list(back["totals"].items()) == list(totals.items())
    assert back["adjustments"] == score()["adjustments"]


@pytest.mark.parametrize(("form", "ending"), [("csv", "csv"), ("markdown", "md")])
def test_in_an_evenings_sheet_each_stays_with_its_game(form, ending):
    typed("160 54 20", "bonus Ann 1", "again", "handicap Bo 300", "250 22 30")
    typed("again", "handicap Eve 400")
    Path(f"s.{ending}").write_text(ladder(f"score n.json --format {form}").out)
    games = ladder(f"score s.{ending} --json").out.splitlines()
    assert [json.loads(game)["totals"] for game in games] == [
        {"Ann": 161, "Bo": 54, "Eve": 20},
        {"Ann": 250, "Bo": 322, "Eve": 30},
        {"Ann": 0, "Bo": 0, "Eve": 400},
    ]


def test_the_api_adjusts_and_undoes_in_order():
    night = ladder_cli.night(["Ann", "Bo"])
    night.adjust("bo", 100)
    night.record({"Ann": 160, "Bo": 54})
    night.adjust("Ann", -10, note="late")
    for totals in ((150, 154), (160, 154), (0, 100)):
        assert tuple(ladder_cli.score(night)["totals"].values()) == totals
        night.undo()
    assert night.to_dict()["version"] == 1
    with pytest.raises(ladder_cli.InputError, match="dealt game"):
        ladder_cli.deal(1).adjust("P1", 5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--adjust Bo", "NAME=N"),
        ("--adjust Bo=5 --round 1", "--round cannot go with --adjust"),
        ("--adjust Bo=5 --points Ann=160 --note x", "--note cannot go with both"),
        ("--from-round 2", "--from-round needs --rule"),
        ("--rule relaxed=true --from-round 0", "no round 0"),
    ],
)
def test_options_that_are_refused(options, cause):
    typed("160 54 20")
    assert cause in ladder(f"record n.json {options}", status=2).err


def disputed_night():
    """Ann's three Threes are a wrong lay-down, and Bo then wins the round."""
    ladder(f"record n.json --players Ann,Bo {THREE_THREES.format(bo=340)} --laid-down Bo")
    return score()["rounds"][0]["scores"]["Ann"]


def test_each_round_is_judged_doubted_and_shown_under_its_own_rules():
    penalty = disputed_night()
    assert penalty < 0
    ladder("record n.json --rule relaxed=true --from-round 2")
    ladder(f"record n.json {THREE_THREES.format(bo=54)}")
    ladder("record n.json --round 1 --note disputed")
    Path("s.csv").write_text(ladder("score n.json --format csv").out)
    for file in ("n.json", "s.csv"):
        rounds = ladder(f"score {file} --json --strict").json["rounds"]
        assert [each["scores"]["Ann"] for each in rounds] == [penalty, 10 * VALUE]
        assert [each["winner"] for each in rounds] == ["Bo", "Ann"]
    ladder("check --log n.json --round 1 --as Ann", status=1)
    ladder("check --log n.json --round 2")
    assert ladder("score n.json --format html").out.count("Not valid.") == 1
    assert "relaxed=true from round 2" in ladder("score n.json").out


def test_a_check_during_a_correction_goes_by_the_rules_of_that_round():
    disputed_night()
    check = "check head 6 starter 3 r3 r3 b3 r4 b4"
    before, during = typed("rule relaxed=true from 2", check, "fix 1", check).out.split("Laid d")[
        :2
    ]
    assert "Valid: 170" in before
    assert "Not valid: -170" in during


def test_called_points_are_doubted_by_the_rules_of_their_round():
    # Three Kings and two Queens are 63. With two of a rank at most, 61 is the highest.
    ladder("record n.json --players Ann,Bo,Eve --rule relaxed=true --from-round 2")
    for bo in (54, 31):
        ladder(f"record n.json --points Ann=630 --points Bo={bo} --points Eve=20")
    assert [doubt["round"] for doubt in score()["doubts"]] == [1]


def test_a_rule_with_no_round_holds_for_the_whole_game_and_names_what_it_changes():
    penalty = disputed_night()
    ladder("record n.json --rule relaxed=true --from-round 2")
    said = ladder("record n.json --rule relaxed=true").out
    assert f"Round 1 changes: Ann from {penalty} to {10 * VALUE}." in said
    assert read("n.json")["version"] == 1
    assert "Round 1 changes" in typed("rule relaxed=false").out


def test_how_a_game_ends_is_never_timed():
    typed("160 54 20", "rule target=500 from 2")
    assert (read("n.json")["version"], read("n.json")["rules"]["target"]) == (1, 500)


def test_an_older_logs_own_keys_stay_its_own():
    night = {"version": 1, "players": ["Ann", "Bo"], "adjustments": "none tonight", "rounds": []}
    Path("n.json").write_text(json.dumps(night))
    typed("160 54")
    assert "of its own" in ladder("record n.json --adjust Bo=5", status=2).err
    assert read("n.json")["adjustments"] == "none tonight"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"adjustments": [{"player": "Zed", "points": 1}]}, "adjustment 1: no player"),
        ({"adjustments": [{"player": "Ann"}]}, 'needs a "player" and "points"'),
        ({"adjustments": {"Ann": 1}}, "should be a list"),
        ({"seed": "1", "adjustments": [{"player": "Ann", "points": 1}]}, "physical night"),
        ({"rule_changes": [{"from_round": 1, "rules": {}}]}, "later round than 1"),
        ({"rule_changes": [{"from_round": 2, "rules": {"rounds": 3}}]}, "the whole game"),
        ({"rule_changes": [{"round": 2}]}, "rule change 1"),
    ],
)
def test_a_bad_log_names_the_place(keys, cause):
    log = {"version": 3, "players": ["Ann", "Bo"], **keys}
    assert cause in ladder("score", json.dumps(log), status=2).err


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("adjusted", {"Ann": 160 + 31 + 1, "Bo": 54 - 10 + 340, "Eve": 100 + 20 + 22}),
        ("rule-change", {"Ann": -10 * VALUE + 10 * VALUE, "Bo": 340 + 54}),
    ],
)
def test_golden_logs_of_version_3(name, totals):
    text = (FIXTURES / "golden" / f"broken-ladder-{name}.json").read_text()
    assert ladder("score --json --strict", text).json["totals"] == totals
    assert ladder("score --format log", text).out == text


def test_a_last_round_that_is_typed_again_keeps_its_rules():
    typed("160 54 20", "31 340 22", "rule relaxed=true from 3")
    typed("undo", "y")
    assert [each["from_round"] for each in read("n.json")["rule_changes"]] == [3]


def sheet(*lines):
    Path("s.csv").write_text(answers(*lines))
    return [json.loads(line) for line in ladder("score s.csv --json").out.splitlines()]


def test_a_handicap_below_a_second_header_is_the_second_games():
    header = "Round,Ann,Bo"
    games = sheet(header, "1,160,54", "2,30,200", "", header, "Adjustment,,50", "1,180,44")
    assert [game["totals"] for game in games] == [{"Ann": 190, "Bo": 254}, {"Ann": 180, "Bo": 94}]


def test_among_running_totals_an_adjustment_is_not_taken_for_a_total():
    (game,) = sheet("Round,Ann,Bo", "1,160,54", "2,190,254", "Adjustment,+10,", "3,360,280")
    assert game["totals"] == {"Ann": 360, "Bo": 280}
    assert game["doubts"]
    assert not game["adjustments"]


def test_a_sheets_rules_are_all_that_hold_in_their_round():
    rows = ["1,Ann,160,relaxed=true", "1,Bo,54,", "2,Ann,31,extra-decks=true", "2,Bo,340,"]
    sheet("round,player,points,rules", *rows)
    assert ladder("score s.csv --format log").json["rule_changes"] == [
        {"from_round": 2, "rules": {"relaxed": False, "extra-decks": True}}
    ]


def test_undo_takes_an_adjustment_before_any_followed_move():
    ladder("record table-game.json --adjust Bo=50")
    ladder("record table-game.json --moves --as Ann", answers("undo", "y"))
    log = read("table-game.json")
    assert ("adjustments" in log, log["rounds"][0]["moves"][-1]) == (False, "lay-down")
    ladder("record table-game.json --moves --as Ann", answers("undo", "rule relaxed=true from now"))
    assert read("table-game.json")["rule_changes"][0]["from_round"] == 2
    night = ladder_cli.load("table-game.json")
    before = night.to_dict()
    night.adjust("Bo", 50)
    night.undo()
    assert night.to_dict() == before
