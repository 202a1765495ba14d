"""What a table does between rounds: checks a hand, changes its players, and changes its game."""

from pathlib import Path

import pytest
from support import answers, keyboard, ladder, read, totals
from test_evening import games

HAND = "head 5 starter 3 AS 3S 3C 4H 5D"  # 3 - 1 - 3 - 3 + 4 + 5 = 5, and ten times 16
VALID = "Valid: 160 points"


@pytest.fixture
def four():
    ladder("record e.json --players Ann,Bo,Cara,Di --rounds 6")
    ladder("record e.json", answers("31 22 340 40"))


@pytest.mark.parametrize(
    "lines",
    [
        ["340 20 30 40"],
        ["bo", "bA b3 b3 r4 r5", "5", "3", "31 22 40"],
        ["fix 1", "", "", "", "", ""],
        ["delete 1", "yes"],
        ["leave Cara, Di", "follow Ann", "", "5H", "3S", "4S", "AS 3C 4H 5D 9C", "KD", "d 2C"],
    ],
)
def test_a_check_before_every_answer_changes_nothing(four, lines):
    Path("plain.json").write_bytes(Path("e.json").read_bytes())
    ladder("record plain.json", answers(*lines))
    checked = [each for line in lines for each in (f"check {HAND}", line)]
    run = ladder("record e.json", answers(*checked))
    assert run.out.count(ladder(f"check {HAND}").out) == len(lines)
    assert read("e.json") == read("plain.json")


def test_a_check_goes_by_the_nights_game_and_rules():
    ladder("record e.json --players Ann,Bo --rule relaxed=true")
    cards = "--head 5 --starter 3 AS 3S 3C 4H 6D"
    strict = ladder(f"check {cards}", status=1).out
    relaxed = ladder(f"check {cards} --rule relaxed=true", status=None).out
    assert strict != relaxed
    assert relaxed in ladder("record e.json", answers(f"check {cards}")).out
    assert strict in ladder("record e.json", answers(f"check {cards} --rule relaxed=false")).out
    ladder("record e.json --again -g ladders")
    six = "8C 9C 10C 2C JH QS"
    verdict = ladder(f"check ladders {six}", status=None).out
    assert verdict in ladder("record e.json", answers(f"check {six}")).out


@pytest.mark.parametrize("name", ["Check", "Check Mate"])
def test_a_player_called_check_still_scores(name):
    ladder(f"record e.json --players '{name},Bo'")
    run = ladder("record e.json", answers(f"{name} 340, Bo 20", f"/check {HAND}"))
    assert totals("e.json") == {name: 340, "Bo": 20}
    assert VALID in run.out


def test_the_offer_stands_after_a_check_good_or_bad():
    ladder("record e.json --players Ann,Bo --rounds 1 --points Ann=160 --points Bo=20")
    with keyboard("ladder record e.json") as person:
        assert "check head 5" in person.enter("check")
        assert VALID in person.enter("check zz", f"check {HAND}")
        assert "Game 2" in person.enter("yes")


def test_another_game_asks_who_plays_and_how_it_ends(four):
    with keyboard("ladder record e.json") as person:
        assert "Ladders seats 2. Who plays?" in person.enter("again ladders")
        assert "No new game" in person.enter("undo")
        assert "(30 points)" in person.enter("again ladders", "bo, di")
        assert "Di deals and Bo opens" in person.enter("50")
        assert "(3 points)" in person.enter("9 -15", "again laddersup with Ann, cara")
        person.enter("", "Cara")
        assert "Zed has not played" in person.enter("again with Ann and Zed")
        assert "no player is called" in person.enter("n")
        assert "Game 4" in person.enter("again with Ann and Zed", "y")
    assert [(g["players"], g["rules"]["rounds"], g["rules"]["target"]) for g in games()[1:]] == [
        (["Bo", "Di"], None, 50),
        (["Ann", "Cara"], None, None),
        (["Ann", "Zed"], None, None),
    ]


def test_piped_answers_are_asked_nothing_new(four):
    run = ladder("record e.json", answers("again ladders", "Bo 9, Di -15"))
    assert "deals" not in run.out.partition("Game 2")[2]
    assert games()[1]["rules"]["rounds"] == 6
    ladder("record e.json", answers("again with Bo, Di", "9 -15", "again with ann, Car"))
    assert games()[3]["players"] == ["Ann", "Cara"]
    assert "no player is called" in ladder("record e.json", answers("again with Ann, Zed"), 2).err


def test_several_join_and_leave_with_one_line_each(four):
    out = ladder("record e.json", answers('join Ed after Bo, Flo and "Ma and Pa"', "leave Ann Flo"))
    assert out.out.splitlines()[-3:-1] == [
        "At the table: Ann, Bo, Ed, Cara, Di, Flo, Ma and Pa. Flo deals and Ma and Pa opens.",
        "At the table: Bo, Ed, Cara, Di, Ma and Pa. Ma and Pa deals and Bo opens.",
    ]
    ladder("record e.json --join Ann,Gus --leave 'Ma and Pa' --leave 'Ed and Bo'")
    assert read("e.json")["players"] == ["Ann", "Bo", "Cara", "Di", "Gus"]
    assert read("e.json")["away"] == ["Bo"]


def test_one_wrong_name_changes_nobody(four):
    before = read("e.json")
    ladder("record e.json", answers("leave Ann, Zed"), 2)
    ladder("record e.json", answers("join Zed, Ann"), 2)
    assert read("e.json") == before


def test_nobody_deals_twice_running_after_a_leave(four):
    out = ladder("record e.json", answers("leave Ann", "340 20 30")).out  # Di dealt round 1
    assert "Di. Bo deals and Cara opens." in out
    assert "Round 3: Cara deals and Di opens." in out


def test_an_evening_with_a_handicap_an_argument_a_new_rule_a_new_game_and_a_tie():
    threes = "r3 r3 b3 r4 b4"  # worth 17, and valid only with no limit on a rank
    ladder("record e.json --players Ann,Bo,Cara")
    dispute = f"--laid-down Ann,Bo --head 6 --starter Ann=3 --hand 'Ann={threes}'"
    ladder(f"record e.json {dispute} --points Bo=340 --points Cara=40")
    with keyboard("ladder record e.json") as person:
        assert "Cara +100" in person.enter("handicap Cara 100")
        assert "Not valid" in person.enter(f"check head 6 starter 3 {threes}")
        assert "Ann from -170 to 170" in person.enter("rule relaxed=true")
        assert "type next or whole" in person.enter("maybe")
        assert "relaxed=true from round 2" in person.enter("")
        assert "Valid: 170" in person.enter(f"check head 6 starter 3 {threes}")
        person.enter("31 20 220", "bonus Cara 1 cut the higher card")
        person.enter("again ladders", "Ann, Cara", "2 rounds", "-15 9", "-10 8")
    summary = ladder("score e.json --format summary").out
    for line in (
        "1. Cara: 361",
        "2. Bo: 360",
        "Adjustment after round 1: Cara +100 (handicap)",
        "Adjustment after round 2: Cara +1 (cut the higher card)",
        "House rule: relaxed=true from round 2",
        "Cara wins with 17.",
    ):
        assert line in summary.splitlines()
    assert "Cara won most" in summary


@pytest.mark.parametrize(("answer", "ann"), [("whole game", 170), ("next", -170), ("undo", -170)])
def test_a_rule_that_would_change_a_round_is_asked_about(answer, ann):
    dispute = "--laid-down Ann --head 6 --starter Ann=3 --hand 'Ann=r3 r3 b3 r4 b4'"
    ladder(f"record e.json --players Ann,Bo {dispute} --points Bo=34")
    with keyboard("ladder record e.json") as person:
        assert "whole game?" not in person.enter("rule last-player=ends")
        assert "whole game?" in person.enter("rule relaxed=true")
        person.enter(answer)
    assert totals("e.json")["Ann"] == ann
    assert ("rule_changes" in read("e.json")) == (answer == "next")


def test_the_deal_passes_to_the_next_player_present_when_two_leave(four):
    out = ladder("record e.json", answers("300 20 22 41", "20 21 250 33", "leave Bo, Cara")).out
    assert "At the table: Ann, Di. Di deals and Ann opens." in out  # Di, Ann and Bo have dealt
