from pathlib import Path

import pytest
from support import NIGHT_TOTALS, answers, finish, keyboard, ladder, read, terminal, totals, write

RUN = "4S 5S 6S 7S 8S 9S 7H"
STRAYS = "8C 9C 10C 2C JH QS"


def scores(name="night.json"):
    return [each["scores"] for each in ladder(f"score {name} --json").json["rounds"]]


def test_the_sample_night_through_the_prompts():
    conversation = [
        ("Game", ""),
        ("Players", "Ann, Bo"),
        ("target", ""),
        ("Bo deals and Ann opens.*Who laid down", "ann"),
        ("Cards of Ann", "black A, blak 3"),
        ("'blak' is not a card.*Cards of Ann", "bA b3 b3 r4 r5"),
        ("Head", "5"),
        ("Starter of Ann", "4"),
        ("4 − 1 − 3 − 3.*Score -160 for Ann", "retype"),
        ("Cards of Ann", ""),
        ("Head", ""),
        ("Starter of Ann", "3"),
        ("Valid: 160.*Cards of Bo", "K Q Q 9 9"),
        ("Round 1: Ann 160, Bo 55.*Who laid down", "join Zoë"),
        ("Who laid down", "Bo and zoë"),
        ("Cards of Bo", "KH QS QD 9C 7H"),
        ("Head", "7C"),
        ("Starter of Bo", "2D"),
        ("Score -530 for Bo", "yes"),
        ("Cards of Zoë", "TH 10S KD QS 2H"),
        ("Starter of Zoë", "4H"),
        ("Cards of Ann", "undo"),
        ("Starter of Zoë", "4S"),
        ("Cards of Ann", "A 2 7 9 J"),
        ("Ann deals and Bo opens.*Who laid down", "points"),
        ("Points of Ann", "311"),
        ("Points of Bo", "40"),
        ("Points of Zoë", "30"),
        ("cannot give Ann 311.*Change it", "yes"),
        ("Who laid down", "fix 1"),
        *((question, "") for question in ("Who laid down", "Cards of Ann", "Head", "Starter")),
        ("Cards of Bo", "K Q Q 9 8"),
        ("Cards of Zoë", ""),
        ("-435 +-436.*Who laid down", "quit"),
    ]
    with terminal("ladder record n.json") as child:
        for question, answer in conversation:
            child.expect(question)
            child.expect(r"[:?)\]] $")
            child.sendline(answer)
        assert finish(child)[1] == 0
    assert scores("n.json") == scores("night.json")


def test_the_sample_night_through_options():
    for options in (
        "--players Ann,Bo --head 5 --starter Ann=3 --laid-down Ann --hand 'Ann=-1 -3 -3 4 5'"
        " --hand 'Bo=K Q Q 9 8'",
        "--join Zoë --head 7C --starter Bo=2D --starter Zoë=4S --laid-down Bo,Zoë --points Ann=30"
        " --hand 'Bo=KH QS QD 9C 7H' --hand 'Zoë=TH 10S KD QS 2H'",
        "--players Ann,Bo,Zoë --points Ann=310 --points bo=40 --points Zoë=30",
    ):
        ladder(f"record n.json {options}")
    assert scores("n.json") == scores("night.json")


@pytest.mark.parametrize(
    ("options", "changed"),
    [
        ("--round 3 --points Bo=45", {"Bo": -431}),
        ("--round 1 --points Bo=4", {"Bo": -486}),
        ("--round 1 --points Zoë=1", {"Zoë": 501}),
        ("--round 3 --hand 'Bo=A A 2 2 3'", {"Bo": -467}),
        ("--round 1 --head 6", {"Ann": 180}),
        ("--round 1 --laid-down nobody", {"Ann": 356}),
        ("--round 2 --sit-out Bo", {"Bo": 94}),
        ("--delete-round 2", {"Ann": 470, "Bo": 94, "Zoë": 30}),
    ],
)
def test_a_correction_changes_only_what_is_given(options, changed):
    assert "Before  After" in ladder(f"record night.json {options}").out
    assert totals("night.json") == NIGHT_TOTALS | changed


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--points Anne=3", 2, "Did you mean Ann"),
        ("--points Ann=3.5", 2, "whole number"),
        ("--points Ann=3 --points ann=4", 2, "twice"),
        ("--points Ann", 2, "NAME=N"),
        ("--hand 'Ann=K Q Q 9 8' --points Ann=55", 1, "scores 54"),
        ("--laid-down Ann --hand 'Ann=A 3 3 4 5'", 2, "no colour"),
        ("--laid-down Ann --points Bo=3", 2, "neither a hand nor points"),
        ("--winner Ann", 2, "no use for --winner"),
        ("--round 9 --points Ann=3", 2, "no round 9"),
        ("--delete-round 0", 2, "no round 0"),
        ("--players Ann,Bob,Zoë", 2, "leaves out Bo"),
        ("--rename Ann=bo", 2, "two players"),
        ("--join $'E\\e[31m'", 2, "control character"),
        (f"--join {'x' * 65}", 2, "64 characters"),
        ("-g ladders --points Ann=3", 2, "contradicts"),
    ],
)
def test_a_refused_call_changes_nothing(options, status, cause):
    before = Path("night.json").read_bytes()
    assert cause in ladder(f"record night.json {options}", status=status).err
    assert Path("night.json").read_bytes() == before


def test_only_a_night_can_be_recorded_on():
    assert "ladder play" in ladder("deal -o g.json; ladder record g.json --join A", status=2).err
    assert "--format log" in ladder("record night.csv --join A", status=2).err
    assert "--players" in ladder("record new.json --points A=1", status=2).err
    assert "cannot be saved" in ladder("record no/where.json", status=2).err


def test_a_disagreeing_round_must_be_mended_before_another_is_added():
    night = read("night.json")
    night["rounds"][0]["scores"] = {"Bo": 55}
    write("night.json", night)
    assert "55" in ladder("record night.json --points Ann=1", status=1).err
    ladder("record night.json --round 1 --hand 'Bo=K Q Q 9 9'")
    assert totals("night.json")["Bo"] == -435


def test_names_players_and_rules_change():
    assert (
        "Zoë deals and =1+1 opens" in ladder("record night.json --rename Ann==1+1 --leave Bo").out
    )
    ladder("record night.json --points =1+1=5 --rule target=505 --join Cy --join bo")
    score = ladder("score night.json --json").json
    assert (score["totals"], score["finished"]) == (
        {"=1+1": 505, "Bo": -436, "Zoë": 500, "Cy": 0},
        True,
    )
    assert "away" not in read("night.json")
    ladder("record night.json --leave Cy")
    assert "Cy" not in read("night.json")["players"]


def test_adopting_a_rule_scores_the_night_again():
    ladder("record n.json -g ladders --players A,B --hand 'A=8C 9C JC 2C JH QS'")
    assert ladder("record n.json --rule gaps=true --json").json["totals"]["A"] == -15
    assert totals("n.json")["A"] == -15


def test_ladders_at_the_prompts_with_a_third_player_waiting():
    false_claim = "KH 4S 5S 6S 7S 8S 9S"
    typed = ("A,B,C", "A,C", "A", false_claim, RUN, "4S" + STRAYS[2:], STRAYS)
    ladder("record n.json -g ladders --players A,B,C")
    with keyboard("ladder record n.json", columns=200) as table:
        shown = "".join(table.enter(line) for line in typed)
    assert scores("n.json") == [{"A": 7, "C": -15}]
    for said in ("exactly 2", "cannot score", "4S appears 2 times"):
        assert said in shown
    assert "Head" not in shown


def test_ladders_up_asks_only_who_won():
    assert "one winner" in ladder("record n.json -g ladders-up", answers("A,B,C", "A,B"), 2).err
    ladder("record n.json", answers("b", "out C", "A", "nobody"))
    assert scores("n.json") == [
        {"A": 0, "B": 1, "C": 0},
        {"A": 1, "B": 0},
        {"A": 0, "B": 0, "C": 0},
    ]
    ladder("record n.json --round 2 --winner B && ladder record n.json --winner C --sit-out A")
    assert scores("n.json")[1::2] == [{"A": 0, "B": 1}, {"B": 0, "C": 1}]


def test_called_totals_sitting_out_and_leaving():
    ladder("record night.json", answers("Ann", "200", "out", "−31", "leave Bo", "points", "1", "2"))
    assert scores()[3:] == [{"Ann": 200, "Zoë": -31}, {"Ann": 1, "Zoë": 2}]
    assert "Bo" not in ladder("record night.json", answers("points", "1", "2")).err


def test_undo_goes_back_through_rounds_and_corrections():
    typed = answers("points", "1", "2", "3", "delete 1", "y", "undo", "y", "undo", "y", "undo", "n")
    ladder("record night.json", typed)
    assert totals("night.json") == NIGHT_TOTALS
    ladder("record night.json", answers("undo", "y", "undo", "y"))
    assert scores() == [{"Ann": 160, "Bo": 54}]


def test_a_player_may_be_called_like_a_command():
    ladder(
        "record n.json -g ladders-up", answers("Undo,Quit", "quit", "undo", "/undo", "y", "/quit")
    )
    assert scores("n.json") == [{"Undo": 0, "Quit": 1}]


def test_a_round_added_elsewhere_is_kept():
    with terminal("ladder record night.json") as child:
        child.expect("Who laid down")
        ladder("record night.json --points Ann=1")
        child.send(answers("points", "200", "20", "20", "quit"))
        assert finish(child)[1] == 0
    assert [each["Ann"] for each in scores()[3:]] == [1, 200]


def test_only_one_ladders_player_can_lay_down():
    line = "record n.json -g ladders --players A,B --laid-down A,B"
    line += " --hand 'A=4S 5S 6S 7S 8S 9S 7H' --hand 'B=4D 5D 6D 7D 8D 9D 7C'"
    assert "only one can end the round" in ladder(line, status=2).err


@pytest.mark.parametrize(
    ("typed", "prompt", "rest"),
    [
        (["delete 1"], "Delete round 1", ["y"]),
        (["fix 1", "", "170"], r"Bo \[54\]", [""]),
        (["rename Ann=Al", "undo"], "Take back", ["y"]),
    ],
)
def test_a_change_made_elsewhere_is_never_undone(typed, prompt, rest):
    ladder("record n.json --players Ann,Bo --points Ann=160 --points Bo=54")
    with terminal("ladder record n.json") as child:
        child.send(answers(*typed))
        child.expect(prompt)
        ladder("record n.json --round 1 --points Bo=45")
        child.send(answers(*rest))
        child.expect("changed the night meanwhile")
    assert list(scores("n.json")[0].values()) == [160, 45]


def test_with_everyone_out_it_asks_who_played():
    ladder("record n.json --players Ann,Bo")
    assert (
        "Who played?"
        in ladder("record n.json", answers("out Ann", "out Bo", "Ann, Bo", "31 340")).err
    )
    assert scores("n.json") == [{"Ann": 31, "Bo": 340}]
