"""A sheet's reader says when it is unsure, shows its reading, and can be told."""

from pathlib import Path

import pytest
from support import ladder, read, screen, write

import ladder_cli
from ladder_cli import InputError

NIGHT = {"Ann": 499, "Bo": 564}
GRID = "Round,Ann,Bo / 1,160,54 / 2,29,470 / 3,310,40"


def score(lines, options="", status=0):
    Path("s.csv").write_text(lines.replace(" / ", "\n") + "\n", "utf-8")
    return ladder(f"score s.csv --json {options}", status=status)


@pytest.mark.parametrize(
    ("lines", "options", "totals"),
    [
        ("Ann,Bo,Kesto / 160,54,31 / 29,470,25 / 310,40,44", "--column skip=kesto", NIGHT),
        ("Ann,Bo,Kesto / 160,54,31 / 29,470,25 / 310,40,44", "--column skip=C", NIGHT),
        (
            "Ann,Bo,X / 160,54,31 / 29,470,25 / 310,40,44",
            "--column points=A --column points=B",
            NIGHT,
        ),
        ("B,A,C / 160,54,31 / 29,470,25", "--column 'skip=column C'", {"B": 189, "A": 524}),
        (f"{GRID} / 4,20,300 / 5,21,310 / 6,22,320", "--skip-line 5-6 --skip-line 7", NIGHT),
        (f"{GRID} / 4,oops,300", "--skip-line 5", NIGHT),
        # What the game cannot give
        (
            "Ann,Bo,Turns / 160,54,3 / 29,470,4",
            "--column points=Turns",
            {"Ann": 189, "Bo": 524, "Turns": 7},
        ),
        (
            "Name,Score,Chips / Ann,160,1 / Bo,54,2 / Ann,29,3 / Bo,470,4",
            "--column points=Chips",
            {"Ann": 4, "Bo": 6},
        ),
        ("Player,Total,Wins / Ann,499,2 / Bo,564,1", "--column points=Total", NIGHT),
        (
            "Who,x,y,z / Ann,1,2,3 / Bo,7,7,9",
            "--column player=Who --column points=x --column points=z",
            {"Ann": 4, "Bo": 16},
        ),
        (
            "P,Age,R1,R2 / Ann,30,160,29 / Bo,40,54,470",
            "--column points=Age",
            {"Ann": 219, "Bo": 564},
        ),
        # With no header, and players who are numbers
        (
            "7,160,1 / 9,54,1 / 7,29,2 / 9,470,2",
            "--column player=A --column points=B --column round=C",
            {"7": 189, "9": 524},
        ),
        ("160,54 / 29,470", "--column points=A --column points=B", {"A": 189, "B": 524}),
        (
            "Winner,Loser,For,Against / Ann,Bo,160,54 / Bo,Ann,470,29 / Ann,Bo,310,40",
            "--column player=A --column player=B --column points=For --column points=Against",
            NIGHT,
        ),
    ],
)
def test_what_is_told_is_obeyed_and_the_rest_is_guessed(lines, options, totals):
    assert score(lines, options).json["totals"] == totals


def test_games_dates_and_notes_can_be_told():
    lines = "Ilta,Pv,Ann,Bo,Huom / x,Fri,160,54,1 / x,Fri,29,470, / y,Sat,310,40,2"
    first, second = score(lines, "--column game=A --column date=B --column note=Huom").lines
    assert (first["totals"]["Bo"], second["totals"]["Bo"]) == (524, 40)
    assert (second["rounds"][0]["date"], second["rounds"][0]["note"]) == ("Sat", "2")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--column Ann", "--column: 'Ann' should look like points=Score"),
        ("--column pionts=Ann", "Did you mean points?"),
        ("--column points=Anne", "no column is called 'Anne'. Did you mean 'Ann'?"),
        ("--column skip=Z", "Choose from 'Round', 'Ann' and 'Bo'; or A to C"),
        ("--column skip=Ann --column points=B", "cannot be both skip and points"),
        ("--column round=A --column round=B", "only one column"),
        ("--column player=A --column player=B", "a column of points for each"),
        ("--skip-line 3-2", "--skip-line: '3-2' should be a line"),
        ("--skip-line 0", "should be a line"),
        ("--skip-line 1-99", "no line is left"),
        ("--skip-line 9", "there is no line 9"),
    ],
)
def test_what_cannot_be_obeyed(options, cause):
    assert cause in score(GRID, options, status=2).err


def test_load_can_be_told():
    Path("s.csv").write_text("Name,Age,Score\nAnn,30,1\nBo,40,2\nAnn,30,3\nBo,40,4\nCy,9,9\n")
    match = ladder_cli.load("s.csv", columns={"points": "Score", "skip": ["Age"]}, skip_lines=[6])
    assert ladder_cli.score(match)["totals"] == {"Ann": 4, "Bo": 6}
    told = {"points": ["C"]}
    for lines in (["2-3", 6], [range(2, 4), 6]):
        match = ladder_cli.load("s.csv", columns=told, skip_lines=lines)
        assert ladder_cli.score(match)["totals"]["Bo"] == 4
    for wrong in ({"columns": ["Age"]}, {"columns": {"skip": 2}}, {"skip_lines": [1.5]}):
        with pytest.raises(InputError, match="should be"):
            ladder_cli.load("s.csv", **wrong)


@pytest.mark.parametrize(
    ("lines", "game", "options", "totals"),
    [
        ("Ann,Bo,Vuorot / 160,54,9 / 29,470,12 / 310,40,7", "", "--column skip=Vuorot", NIGHT),
        (f"{GRID} / Bonus,50,25", "", "--column points=Ann", {"Ann": 549, "Bo": 589}),
        (f"{GRID} / Bonus,50,25", "", "--skip-line 5", NIGHT),
        (f"{GRID} / Bonus,100,100", "", "--skip-line 5", NIGHT),
        ("Round,Ann,Bo / 1,160,54 / void,20,300 / 2,29,470 / 3,310,40", "", "--skip-line 3", NIGHT),
        (f"{GRID} / 3,310,40", "", "--skip-line 5", NIGHT),
        ("Ann,Bo / 7,-5 / 12,-15", "-g ladders", "--running-totals", {"Ann": 12, "Bo": -15}),
        ("Ann,Bo / 7,-5 / 12,-15", "-g ladders", "--no-running-totals", {"Ann": 19, "Bo": -20}),
        ("Ann,Bo / 1,0 / 1,1 / 2,1", "", "-g ladders-up", {"Ann": 2, "Bo": 1}),
    ],
)
def test_a_doubtful_reading_prints_the_options_that_settle_it(lines, game, options, totals):
    doubtful = score(lines, game)
    assert doubtful.json["doubts"]
    assert options in doubtful.err + doubtful.out
    settled = score(lines, f"{game} {options} --strict")
    assert settled.json["totals"] == totals


def test_a_sheets_own_sums_show_a_slip_that_the_game_would_allow():
    lines = "Ann,Bo,All / 160,54,214 / 29,470,499 / 310,30,350 / 20,200,220"
    assert "Is a score mistyped?" in score(lines).json["doubts"][0]["message"]
    (doubt,) = score(f"{GRID} / Total,499,574", status=1).json["doubts"]
    assert (doubt["code"], doubt["players"]) == ("wrong-total", ["Bo"])


def test_a_doubtful_reading_is_shown_with_its_roles():
    Path("s.csv").write_text("Nr,Ann,Bo,Pub\n1,160,54,Swan\n2,29,344,Swan\n")
    lines = [line.split() for line in screen("ladder score s.csv", columns=50).splitlines()]
    at = lines.index(["round", "points", "points", "skip"])
    assert lines[at + 1 : at + 3] == [
        ["1", "Nr", "Ann", "Bo", "Pub"],
        ["2", "1", "160", "54", "Swan"],
    ]
    assert "check this reading" not in score(GRID).err


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("Ann,Bo\n" + "160,54\n" * 250_000, "250,000 rows"),
        ("Ann," * 2001 + "\n160,54\n", "2,000 columns"),
        (("1," * 1500 + "\n") * 1500, "2,000,000 cells"),
        ("Ann,Bo,Note\n160,54," + "x" * 140_000, "131,072 characters"),
        ("Ann,Bo\n" + "160,54\n" * 30_000, "10,000 rounds"),
    ],
    ids=lambda value: value[-20:],
)
def test_an_oversized_sheet_is_refused(text, limit):
    assert f"over the limit of {limit}" in ladder("score", text, status=2).err


@pytest.fixture
def dated():
    night = read("night.json")
    night["players"][1] = "Bo"
    night["rounds"][0] |= {"date": "2026-03-06", "note": "a|b, *c* \\ d_e"}
    night["rounds"][2] |= {"date": "2026-03-13", "scores": {"Ann": 344, "Bo": 40, "Zoë": 30}}
    write("n.json", night)
    ladder("record n.json --rename Ann=Ann_B --rename 'Bo=B|o'")


@pytest.mark.parametrize("form", ["csv", "markdown"])
def test_an_export_reads_back_with_its_names_dates_notes_and_doubts(dated, form):
    before = ladder("score n.json --json").json
    after = ladder("score --json", ladder(f"score n.json --format {form}").out).json
    assert after == before | {"file": "-"}


def test_dates_and_notes_are_the_last_columns_and_only_where_there_are_any(dated):
    header = ladder("score night.json --format csv").out.splitlines()[0]
    assert ladder("score n.json --format csv").out.splitlines()[0] == f"{header},date,note"


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_name_mistyped_in_a_table_of_several_logs_is_doubted(rounds):
    write("short.json", read("night.json") | {"rounds": read("night.json")["rounds"][:rounds]})
    table = ladder("score short.json night.json --format csv").out
    first, second = ladder("score --json", table.replace("1,Ann,", "1,Ann.,", 1)).lines
    assert [(d["code"], d["players"]) for d in first["doubts"]] == [("near-names", ["Ann.", "Ann"])]
    assert second["doubts"] == []


@pytest.mark.parametrize("rule", ["|-|-|-|", "|:-|-:|:-:|", "|---|---|---|"])
def test_the_first_column_of_a_markdown_table_is_a(rule):
    Path("s.md").write_text(f"|Ann|Bo|Cy|\n{rule}\n|160|54|20|\n")
    assert ladder("score s.md --json --column skip=A").json["totals"] == {"Bo": 54, "Cy": 20}


@pytest.mark.parametrize(
    ("second_round", "doubts"),
    [("30,344", ["unsure-reading"]), ("190,394", [])],  # 344 for 340; the totals after 30 and 340
)
def test_a_slip_does_not_turn_a_short_sheet_into_running_totals_in_silence(second_round, doubts):
    Path("s.csv").write_text(f"Round,Ann,Bo\n1,160,54\n2,{second_round}\n")
    assert [doubt["code"] for doubt in ladder("score s.csv --json").json["doubts"]] == doubts


def test_two_rounds_of_ladders_totals_may_fall_without_a_doubt():
    Path("s.csv").write_text("Round,Ann,Bo\n1,7,-10\n2,-8,10\n")  # then -15 and 20
    score = ladder("score s.csv -g ladders --json").json
    assert (score["totals"], score["doubts"]) == ({"Ann": -8, "Bo": 10}, [])
