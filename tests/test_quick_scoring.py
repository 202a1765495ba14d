"""A round in one line, and the slips that paper lets through."""

import re
from datetime import date

import pytest
from support import answers, keyboard, ladder, read, totals

import ladder_cli
from ladder_cli.match.doubts import doubts_about

VALID = ("bA b3 b3 r4 r5", "5", "3")  # the cards, the Head and the Starter of 160


@pytest.fixture(autouse=True)
def night():
    ladder("record n.json --players Priya,Tom,Dev")


def rounds(name="n.json"):
    return [list(each["scores"].items()) for each in read(name)["rounds"]]


def points(name="n.json"):
    return [list(each["scores"].values()) for each in read(name)["rounds"]]


def test_forms_of_one_round():
    lines = [
        "250 34 40",
        "250, 13 + 12+9, 4x10",
        "pri 250, tom 13+12+9, dev 40",
        "D=40; T: 34 PRIYA 250",
        "tom 34\n250 40",
        "points\n250,0\n34 40",
        "pri\n250\ndev 40\n13+12+9",
    ]
    assert "!" not in ladder("record n.json", answers(*lines)).err
    assert rounds() == [[("Priya", 250), ("Tom", 34), ("Dev", 40)]] * len(lines)


def test_a_line_may_leave_someone_out():
    ladder("record n.json", answers("out 340 22", "- 340 22", "pri sat out, t 340, d 22"))
    assert rounds() == [[("Tom", 340), ("Dev", 22)]] * 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("31 340", "2 scores for 3 players: Priya, Tom and Dev"),
        ("31", "1 score for 3 players"),
        ("31 tom 340 22", "'31' has no name"),
        ("tom 340 tom 22", "Tom is there twice"),
        ("tom 340 dev", "Dev has no points"),
        ("zed 340", "no player is called 'zed'"),
        ("31 3.5 22", "'3.5' is not a whole number"),
    ],
)
def test_a_line_that_does_not_fit_is_refused(line, cause):
    assert cause in ladder("record n.json", answers(line), status=2).err
    assert rounds() == []


def test_names_with_spaces_digits_and_shared_beginnings():
    typed = answers("Mary Ann, Mary, P2", "mary ann 31, mary 340, p2 22", "mar 1")
    assert "could be Mary Ann or Mary" in ladder("record m.json -g broken-ladder", typed, 2).err
    assert totals("m.json") == {"Mary Ann": 31, "Mary": 340, "P2": 22}


def test_a_refereed_round_takes_one_more_answer_and_five_ranks_stay_cards():
    ladder("record n.json", answers("tom", *VALID, "31 22", "tom", *VALID, "kq984", "10 9 8 7 6"))
    assert points() == [[31, 160, 22], [46, 160, 40]]


def test_sums_and_strays_work_wherever_points_do():
    ladder("record l.json -g ladders --players A,B --points A=3+4 --points 'B=3 strays'")
    ladder("record l.json", answers("7 three strays", "a 7, b 3 strays", "A", "7", "3 Strays"))
    assert points("l.json") == [[7, -15]] * 4
    assert ladder("score -g ladders --json", "A,B\n7,3 strays").json["totals"]["B"] == -15


def test_a_wrong_lay_down_does_not_end_the_round():
    with keyboard("ladder record n.json") as person:
        assert "To mend" not in person.enter("tom", "KH QS QD 9C 7H", "5", "4")
        assert "Who laid down next?" in person.enter("yes")
        person.enter("dev", VALID[0], "3", "31")
    assert points() == [[31, -530, 160]]


def test_a_script_keeps_its_order_and_gets_notes():
    typed = answers("Tom", "KH QS QD 9C 7H", "5", "4", "yes", "31", "34", "31 344 22")
    err = ladder("record n.json", typed).err
    assert points() == [[31, -530, 34], [31, 344, 22]]
    assert "does not end a round" in err
    assert "Did you mean Tom 340?" in err
    assert "cannot give Tom 344" in ladder("record n.json --points Tom=344").err
    assert "date" not in str(read("n.json"))


@pytest.mark.parametrize(
    ("game", "called", "laid_down", "guesses"),
    [
        ("broken-ladder", (160, 344), None, [("B", 34), ("B", 44)]),
        ("broken-ladder", (31, 344), None, [("B", 340)]),
        ("broken-ladder", (31, 34), "B", [("B", 340)]),
        ("broken-ladder", (31, 34), None, [("A", 310), ("B", 340)]),
        ("broken-ladder", (160, 340), "A", [("B", 34)]),
        ("broken-ladder", (-18, 200), None, [("A", -180), ("A", 18)]),
        ("broken-ladder", (31, 304), None, [("B", 300), ("B", 340)]),
        ("broken-ladder", (160, 75), None, [("B", 7), ("B", 57)]),
        ("ladders", (7, 15), None, [("B", -15)]),
        ("ladders", (7, 10), None, [("B", -10)]),
        ("broken-ladder", (31, 340), None, None),
        ("broken-ladder", (-530, 340), ["A", "B"], None),
        ("broken-ladder", (31, 34), [], None),
        ("ladders", (7, 0), None, None),
        ("ladders-up", (0, 0), None, None),
    ],
)
def test_the_likely_meaning(game, called, laid_down, guesses):
    night = ladder_cli.night(["A", "B"], game=game)
    named = {} if laid_down is None else {"laid_down": laid_down}
    night.record(dict(zip("AB", called, strict=True)), **named)
    found = doubts_about(night._log, 1)
    assert [doubt.guesses for doubt in found] == ([[dict([g]) for g in guesses]] if guesses else [])


def test_the_table_has_the_last_word_and_its_rounds_are_dated():
    before = date.today()
    with keyboard("ladder record n.json") as person:
        assert "Did you mean Tom 340?" in person.enter("31 344 22")
        person.enter("y", "31 344 22", "keep", "31 34 22", "tom", "160 344 22", "44")
        assert "only one can win" in person.enter("310 340 22")
        person.enter("pri 31")
    assert points() == [[31, 340, 22], [31, 344, 22], [31, 340, 22], [160, 44, 22], [31, 340, 22]]
    assert read("n.json")["rounds"][0]["date"] in map(str, (before, date.today()))


def test_the_line_below_and_tab():
    with keyboard("ladder record n.json") as person:
        assert "Priya, Tom, Dev" in person.text
        person.type("31 13+12", shows="Priya 31, Tom 25, Dev ?")
        person.type("\x15sco\t", shows="scores")
        person.type("\x15pr\t", shows=") Priya")
        person.enter("")
        person.type("bA b3 b3 r4 r5", shows="value 16")
        assert re.search(r"r4 r5\nblack A, black 3", person.text)
        person.enter("", "5")
        person.type("3", shows="Valid: 160 points")


def test_setting_up_asks_how_the_night_ends_and_ladders_names_its_last_card():
    with keyboard("ladder record l.json") as person:
        assert "picked-up card last" in person.enter("ladders", "A, B", "8 rounds", "A")
        person.type("spades 4-9 7H", shows="runs 4♠ 5♠ 6♠ 7♠ 8♠ 9♠; picked up 7♥")
        assert "gaps=true" in person.enter("", "8C 9C JC 2C JH QS")
        assert "A leads with 7" in person.enter("quit")
    assert read("l.json")["rules"]["rounds"] == 8
    ladder("record t.json --target 500 -g ladders", answers("A, B", "7 -15"))
    assert (read("t.json")["rules"]["target"], points("t.json")) == (500, [[7, -15]])


def test_one_number_is_fixed_and_can_be_taken_back():
    typed = answers("31 340 22", "tom", *VALID, "31 22", "fix 1 dev 34", "fix 2 t 170", "undo", "y")
    out = ladder("record n.json", typed + "scores\n").out
    assert points() == [[31, 340, 34], [31, 160, 22]]
    assert re.search(r"\n2 +31 \(62\) +160 \(500\)", out)


def test_seats_change():
    def seats(change, typed=""):
        ladder(f"record n.json {change}", typed)
        return " ".join(read("n.json")["players"])

    assert seats("", "join Zed after pri\n") == "Priya Zed Tom Dev"
    assert seats("--join 'Dev before Priya'") == "Dev Priya Zed Tom"
    assert seats("--seats Tom,Zed,Dev,Priya") == "Tom Zed Dev Priya"
    assert (
        "Dev and Priya would have no seat" in ladder("record n.json --seats Zed,Tom", status=2).err
    )
    assert "'Maya'" in ladder("record n.json --join 'Al after Maya'", status=2).err


def test_two_names_that_share_no_round_are_merged():
    ladder("record n.json --join Tommy")
    ladder("record n.json", answers("31 340 22 out", "out out 200 20"))
    assert "both in round 1" in ladder("record n.json --merge Dev=Tom", status=2).err
    assert "merge" in ladder("record n.json --rename Tommy=Tom", status=2).err
    ladder("record n.json --merge Tommy=Tom")
    assert totals("n.json") == {"Priya": 31, "Tom": 360, "Dev": 222}


def test_dates_and_notes_go_with_their_rounds():
    ladder("record n.json --points Tom=340 --date 2026-03-06 --note first")
    ladder("record n.json", answers("note pizza", "31 340 22", "31 340 22", "note last one"))
    ladder("record n.json --round 1 --note ''")
    ladder("record n.json", answers("fix 2 date Friday"))
    margins = [(each.get("date"), each.get("note")) for each in read("n.json")["rounds"]]
    assert margins == [("2026-03-06", None), ("Friday", "pizza"), (None, "last one")]
    assert "goes with a round" in ladder("record n.json --note x", status=2).err
