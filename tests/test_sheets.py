"""Score sheets as people keep them."""

import json
import shlex
from pathlib import Path

import pytest
from support import FIXTURES, ladder, read, screen, write

import ladder_cli
from ladder_cli import IllegalError, InputError
from ladder_cli.commands.main import run

SHEETS = FIXTURES / "sheets"
CASES = [
    pytest.param(name, each, id=f"{name} {each.get('options', '')}")
    for name, case in read(SHEETS / "expected.json").items()
    for each in (case, *case.get("also", ()))
]
NIGHT = {"Ann": 499, "Bo": 564}  # 160 29 310, and 54 470 40


@pytest.fixture
def score(capsys):
    """Return a function that gives the totals and stderr for lines that are parted by ` / `."""

    def score(lines, options="", status=0):
        Path("s.csv").write_text(lines.replace(" / ", "\n") + "\n", "utf-8")
        done = run(["score", "s.csv", "--json", *shlex.split(options)])
        out, err = capsys.readouterr()
        assert done == status, err
        return [json.loads(line)["totals"] for line in out.splitlines()], err

    return score


@pytest.mark.parametrize(("name", "case"), CASES)
def test_the_sample_sheets(name, case):
    done = ladder(f"score '{SHEETS / name}' --json {case.get('options', '')}", status=None)
    if "refused" in case and (done.status or "totals" not in case):
        assert done.status == 2
        assert all(words in done.err for words in case["refused"])
        return
    assert done.status == 0
    assert all(words in done.err for words in case.get("says", ()))
    assert "totals" not in case or [game["totals"] for game in done.lines] == case["totals"]


@pytest.mark.parametrize(
    "lines",
    [
        # Headings that we do not know
        "Kierros;Ann;Bo / 1;160;54 / 2;29;470 / 3;310;40 / Yhteensä;499;564",
        "Bo,Ann,Nr / 40,310,3 / 470,29,2 / 54,160,1",
        "Kierros,Ann,Yht,Bo,Yht / 1,160,160,54,54 / 2,29,189,470,524 / 3,310,499,40,564",
        "Kierros,Nimi,Pisteet / 1,Ann,160 / 1,Bo,54 / 2,Ann,29 / 2,Bo,470 / 3,Ann,310 / 3,Bo,40",
        "Nimi,1,2,3,Yht / Ann,160,29,310,499 / Bo,54,470,40,564",
        # Other words for a round
        "Game,Ann,Bo / 1,160,54 / 2,29,470 / 3,310,40",
        "Hand,Ann,Bo / Hand 1,160,54 / Hand 2,29,470 / Hand 3,310,40",
        ",Ann,Bo / 1st,160,54 / 2nd,29,470 / 3rd,310,40",
        ",Ann,Bo / first,160,54 / second,29,470 / last,310,40 / Total,499,564",
        "Round,Ann,Bo / 1,160,54 / ,29,470 / Final,310,40 / 4,, / 5,,",
        ",Ann,Bo / 0,160,54 / 1,29,470 / 2,310,40",
        # Sums and summaries
        "Ann,Bo / 160,54 / 29,470 / 310,40 / 499,564",
        "Ann,Bo / 160,54 / 29,470 /  / 310,40 /  / Total / 499,564",
        "Date,Round,Ann,Bo / 3/6/26,1,160,54 / ,2,29,470 / ,3,310,40 / Total,6,499,564",
        "Round,Ann,Bo / Total,499,564 / 1,160,54 / 2,29,470 / 3,310,40",
        "Round,Ann,Bo / 1,160,54 / 2,29,470 / Subtotal,189,524 / 3,310,40 / Total,499,564",
        "Round,Ann,Bo / 1,160,54 / 2,29,470 / 3,310,40 / Average,166.3,188 / Wins,2,1",
        "Round,Ann,Bo / 1,160,54 / 2,29,470 / 3,310,40 / Summe,499,564 / Platz,2,1 / ,1,2",
        "Ann,Bo / 160,54 / 29,470 / 310,40 /  / Player,Total / Ann,499 / Bo,564",
        "Ann,Bo,,Best,470 / 160,54,,Worst,29 / 29,470 / 310,40",
        "Who,Wins,,Round,Ann,Bo / Ann,2,,1,160,54 / Bo,1,,2,29,470 / ,,,3,310,40",
        "Ann,Bo,,Ann,Bo / 160,54,,160,54 / 29,470,,189,524 / 310,40,,499,564",
        "| Round | Ann | Bo | / |--:|--:|--:| / |1|160|54| / |2|29|470| / |3|310|40| / |Place|2|1|",
        # Columns that are no players
        "Round,Ann,Bo,Pot / 1,160,54,214 / 2,29,470,499 / 3,310,40,350",
        "Round,Ann,Bo,Lead / 1,160,54,106 / 2,29,470,-441 / 3,310,40,270",
        "Round,Ann,Bo,Won / 1,160,54,1 / 2,29,470,2 / 3,310,40,1",
        "Round,Time,Ann,Bo / 1,12,160,54 / 2,9,29,470 / 3,14,310,40",
        "Year,Ann,Bo,Tired / 2026,160,54,0 / 2026,29,470,1 / 2026,310,40,1",
        "Ann,Bo,Hours / 160,54,0.5 / 29,470,0.25 / 310,40,1",
        "Dealer,Ann,Bo / Ann,160,54 / Bo,29,470 / Ann,310,40 / Total,499,564",
        "Round,,Ann,,Bo,,Notes / 1,,160,,54 / 2,,29,,470,,oops / 3,,310,,40",
        "Pub,Ann,,Bo / Swan,160,,54 / Crown,29,,470 / ,,pizza break / Swan,310,,40",
        "Ann score,Ann bid,Bo score,Bo bid / 160,12,54,9 / 29,8,470,14 / 310,7,40,22",
        ",Ann,,Bo / Rd,Score,Total,Score,Total / 1,160,160,54,54 / 2,29,189,470,524 / "
        "3,310,499,40,564",
        # Players as rows
        "Ann,160,29,310 / Bo,54,470,40",
        "Friday,at Bo's / ,R1,R2,R3 / Ann,160,29,310 / Bo,54,470,40 / Total,214,499,350",
        "``` / ,1,2,3 / Ann,160,29,310 / Bo,54,470,40 / ```",
        "Round,1,2,3 / Ann,160,29,310 / Bo,54,470,40",
        "Place,Name,Total,Hand 1,Hand 2,Hand 3 / 1,Bo,564,54,470,40 / 2,Ann,499,160,29,310",
        "Name,3/6/2026,3/13/2026,3/20/2026 / Ann,160,29,310 / Bo,54,470,40",
        "Player,First,Second,Last / Ann,160,29,310 / Bo,54,470,40",
        # A row for each player and round
        "Name,Score / Ann,160 / Bo,54 / Bo,470 / Ann,29 / Ann,310 / Bo,40",
        "Name,Score / Ann,160 / Ann,29 / Ann,310 / Bo,54 / Bo,470 / Bo,40",
        "game,player,points / 1,Ann,160 / 1,Bo,54 / 2,Ann,29 / 2,Bo,470 / 3,Ann,310 / 3,Bo,40",
        "hand,name,age,score,total / 1,Ann,30,160,160 / ,Bo,41,54,54 / 2,Ann,30,29,189 / "
        ",Bo,41,470,524 / 3,Ann,30,310,499 / ,Bo,41,40,564",
        # Running totals
        "Ann,Bo / 0,0 / 160,54 / 189,524 / 499,564 / 499,564",
        "Round,Ann total,Bo total / 1,160,54 / 2,189,524 / 3,499,564 / Total,499,564",
        ",1,2,3 / Ann,160,189,499 / Bo,54,524,564",
        "Round,Ann,Bo / 1,160,54 / 2,188,524 / 3,499,564",
        "Round,Ann,Bo / 1,160,54 / 2,misdeal / 2,29,470 / 3,310,40",
        # Cells
        "Ann,Bo / 160 (160),54 (54) / *29,470* / 310 (W),40",
        "Ann,Bo / 16x10,13 + 12+12+9+8 / 29 pts,=47*10 / =300+20-10,+40",
        'sep=; / Ann;Bo;Notes / 160,0;54,0;"close" game / 29,0;470,0;6" ruler / 310,0;40,0',
        'Ann,Bo,Notes / 160,54,"we had 3, 4, 5 / and lost" / 29,470 / 310,40,stray,remarks',
        "Club,Friday / Rounds,3 /  / Ann,Bo / 160,54 / pizza break / 29,470 / Ann,Bo / 310,40",
    ],
)
def test_layouts_of_one_night(score, lines):
    assert score(lines)[0] == [NIGHT]


@pytest.mark.parametrize(
    "lines",
    [
        "Game,Round,Ann,Bo / 1,1,160,54 / 1,2,29,470 / 2,1,310,40",
        "Game,Ann,Bo / 1,160,54 / ,29,470 / 2,310,40",
        "Peli,Kierros,Ann,Bo / 1,1,160,54 / 1,2,29,470 / 2,1,310,40",
        "Game,Round,Ann,Bo / A,1,160,54 / B,1,310,40 / A,2,29,470",
        "Ann,Bo / Game 1 / 160,54 / 29,470 / Game 2 / 310,40",
        "Game 1 / Ann,Bo / 160,54 / 29,470 /  / Game 2 / Bo,Ann / 40,310",
        "Rd,Ann,Bo / 1,160,54 / 2,29,470 / Total,189,524 / 1,310,40 / Total,310,40 / Total,499,564",
        "Round,Ann,Bo,,Round,Ann,Bo / 1,160,54,,1,310,40 / 2,29,470",
        "Table 1,,,,Table 2 / Round,Ann,Bo,,Round,Ann,Bo / 1,160,54,,1,310,40 / 2,29,470",
        "Round,Ann,Bo / 1,160,54 / 2,189,524 / 1,310,40",
        ",1,2 / Ann,160,29 / Bo,54,470 /  / ,1,2 / Ann,310 / Bo,40",
        "round,player,points / 1,Ann,160 / 1,Bo,54 / 2,Ann,29 / 2,Bo,470 / 1,Bo,40 / 1,Ann,310",
        "round,player,points / 1,Ann,160 / 2,Ann,29 / 1,Bo,54 / 2,Bo,470 / 1,Ann,310 / 1,Bo,40",
        "Round,Ann,Bo,Cy / 1,160,54 / 2,29,470 / 1,310,40",
        "Hand,Ann,Bo / ,160,54 / 2,29,470 / 1,310,40",
        "Round,Ann,Bo / 1,160,54 / 2,29,470 / 1,310,40 / ,499,564",
    ],
)
def test_two_games(score, lines):
    games, err = score(lines)
    assert games == [{"Ann": 189, "Bo": 524}, {"Ann": 310, "Bo": 40}]
    assert "2 games, 3 rounds" in err


def test_the_games_of_a_sheet_make_a_league():
    league = ladder(f"score '{SHEETS / 'side-table.csv'}' --combine --json").json
    assert (league["logs"], [player["wins"] for player in league["players"]]) == (2, [1, 1])


@pytest.mark.parametrize("name", ["Won", "Total", "Time", "Note", "Date", "Max", "Game", "Hand"])
def test_a_column_of_points_is_a_player_whatever_it_is_called(score, name):
    games, _ = score(f"Round,Ann,{name},Bo / 1,16,300,54 / 2,22,35,280")
    assert games == [{"Ann": 38, name: 335, "Bo": 334}]


@pytest.mark.parametrize(
    ("lines", "options", "totals"),
    [
        # Each would pass for something else, were it not for the game's arithmetic.
        ("Ann,Bo,Cy / 1,0,0 / 2,0,0 / 3,0,0", "-g ladders-up", [3, 0, 0]),
        ("Ann,Bo / 1,0 / 1,1 / 2,1", "-g ladders-up", [2, 1]),
        ("Ann,Bo,Cy / 10,20,30 / 20,20,40", "", [30, 40, 70]),
        ("Ann,Bo / 30,40 / 30,40", "", [60, 80]),
        ("Ann,Bo / 7,-15 / -3,5 / 2,0", "-g ladders", [2, 0]),
        ("Round,Ann,Bo,Cy / 1,160,54,31 / 2,189,524,31 / 3,499,564,51", "", [499, 564, 51]),
        ("Ann,Bo,Cy / -1,0,0 / 1,0,0 / 0,1,0", "-g ladders-up", [0, 1, 0]),
        ("Ann,Bo,Cy / 1,0,0 / 0,0,1 / 0,1,0 / 0,1,0 / 0,1,1", "-g ladders-up", [1, 3, 2]),
        ("Game,Ann,Bo,Cy / 1,,✓ / 2,✓, / 3,,x", "-g ladders-up", [1, 2, 0]),
        ("Ann,Bo,Late / 1,0,1 / 0,1,0 / 0,1,1 / 1,0,0 / 0,1,1", "-g ladders-up", [2, 3]),
        ("Rd,Ann,Bo,Strays / 1,20,-10,2 / 2,0,13,0 / 3,8,-5,1 / 4,3,-5,1", "-g ladders", [31, -7]),
        ("Winner,Points,Loser,Penalty / Ann,20,Bo,-10 / Bo,13,Ann,-5", "-g ladders", [15, 3]),
        ("Ann,Bo / 13,0 / 20,-5 / 20,0 / 20,0", "-g ladders", [73, -5]),
        # A table's own points
        ("Round,Ann,Bo / 1,420,0 / 2,440,0 / 3,0,330 / 4,0,250", "", [860, 580]),
        ("Ann,Bo,Cy / 0,420,0 / 350,0,0 / 0,390,0 / 0,0,290", "", [350, 810, 290]),
        ("Ann,Bo,Cy / 0,0,3 / 0,0,3 / 0,0,3 / 3,0,0", "-g ladders-up", [3, 0, 9]),
        ("Rd,Ann,Bo / 1,0,20 / 2,0,10 / 3,5,20 / 4,15,20 / Total,20,70", "-g ladders", [20, 70]),
        ("Rd,Ann,Bo / 1,160,54 / Bonus,,50 / Total,160,104", "", [160, 104]),
        (",A,B,C / 7,1,20,300", "", [1, 20, 300]),
        ("Round,A,B,C / 1,1,2,3 / 2,2,4,6", "", [3, 6, 9]),
        ("Ann,Bo / " + " / ".join(f"{n},{n * 71}" for n in range(70, 560, 70)), "", [1960, 139160]),
        ("Ann,Bo / " + " / ".join(f"{n},{n * 71}" for n in range(70, 630, 70)), "", [560, 39760]),
        ("round,name,total_score / 1,A,1 / 1,B,2 / 2,A,3 / 2,B,1", "", [3, 1]),
        ("160,54 / 29,470", "--players Ann,Bo", [189, 524]),
        ("Round,Ann,Bo,Cy / 1,160,54,31", "--players cy,ann", [31, 160]),
        ("round,player,points / 1,Ann,160 / 1,Bo,54 / 1,Pot,214", "--players Ann,Bo", [160, 54]),
    ],
)
def test_close_calls(score, lines, options, totals):
    assert [list(game.values()) for game in score(lines, options)[0]] == [totals]


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ("Round,Ann,Bo / 1,160,54", "read 1 round of points from the columns 'Ann' and 'Bo'."),
        ("round,player,Pts / 1,Ann,160 / 1,Bo,54", "from the column 'Pts', for Ann and Bo."),
        (",R1,R2 / Ann,160,29 / Bo,54,470", "from the columns 'R1' and 'R2', for Ann and Bo."),
        ("Round,Ann,Bo,Pub / 1,160,54,Swan", "Left out the column 'Pub'"),
        ("Round,Ann,Bo / 1,160,54 / Best,160,54", "Left out line 3 ('Best')"),
        ("Round,Ann,Bo / 1,160,54 / 3,29,470", "round 3 is counted as round 2"),
        ("Round,Ann,Bo / 1,160,54 / Final,29,470", "Counted 'Final' as a round"),
        ("Round,Ann,Bo / 1,160,54 / 2,189,524", "--no-running-totals"),
        ("Round,Ann,Bo,Cy / 1,160,54,0 / 2,29,470,31", "Took a 0 for sitting out"),
    ],
)
def test_one_note_tells_each_judgement(score, lines, says):
    err = score(lines)[1]
    assert says in err
    assert err.count("\n") == 1


@pytest.mark.parametrize(
    ("lines", "options", "status", "cause"),
    [
        ("Ann,Bo / 160,54 / 29,4o", "", 2, "line 3, Bo: '4o' is not a whole number"),
        ("Ann,Bo / 160,54 / 3-6,40", "", 2, "line 3, Ann: '3-6'"),
        (",1,2 / Ann,160,29 / Bo,54,4o", "", 2, "line 3, Bo: '4o'"),
        ("Ann,Bo / 160,54 / #REF!,40", "", 2, "line 3, Ann: the cell shows the error"),
        ("Round,Ann,Bo / 1,160,54 / 2,1,600,54", "", 2, "line 3: '54' is in a column with no"),
        ("Ann,Bo / 12.5,3.5 / 7.5,1.25", "", 2, "decimals, such as '12.5' in line 2"),
        ("Name,Score / Ann,1.5 / Bo,2.5 / Ann,0.5 / Bo,1", "", 2, "decimals, such as '1.5'"),
        ("Ann,Bo / 160,54 / 2g,47o / 310,40", "", 2, "line 3, Ann: '2g' is not a whole number"),
        ("160,54 / 29,470", "", 2, "--players 'P1, P2'"),
        ("Round,Ann,Bo / 1,160,54 / 2,29,470 / 2,31,40", "", 2, "use --skip-line 4"),
        ('Notes,Ann,Bo / ",160,54 / ",29,470 / ,310,40', "", 2, "line 2: a double quote"),
        ('Ann,Bo,Cy,Di,Notes / 160,54,,,"close / 29,470', "", 2, "line 2: a double quote"),
        ('Ann,Bo,Cy,Notes / 160,54,,"close / 29,470,', "", 2, "line 2: a double quote"),
        ("Item,Price,Weight / milk,1.5,0.5 / tea,2.25,0.1", "", 2, "header 'Item', 'Price'"),
        ("Player,Total,Wins / Ann,499,2 / Bo,564,1", "", 2, "no scores under the header"),
        ("Ann,Bo", "", 2, "no scores under the header 'Ann' and 'Bo'"),
        ("Ann,Bo / 160,54", "--players Ann,Bo,Cy", 2, "'Cy', who is not on the sheet"),
        ("Ann,Bo / 160,54", "--players Ann,Bob", 2, "'Bob', who is not on the sheet"),
        ("Nr,Ann,Bo / 1,160,54 / 2,29,470 / Summa,189,525", "", 1, "Bo has 525"),
        ("Ann,Bo,Bo total / 160,54,54 / 29,470,525", "", 1, "line 3: the total of Bo is 525"),
    ],
)
def test_what_is_refused(score, lines, options, status, cause):
    assert cause in score(lines, options, status)[1]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (["2026/3/6", "Fri 13 March 2026"], ["2026-03-06", "2026-03-13"]),
        (["13.03.2026", "Mar 6th 2026"], ["2026-03-13", "2026-03-06"]),
        (["46087", "2026-03-13 20:10"], ["2026-03-06", "2026-03-13 20:10"]),
        (["3/6/2026", "3/13/2026"], ["3/6/2026", "3/13/2026"]),
        (["13/3/26", "last week"], ["13/3/26", "last week"]),
        (["6 März 2026", '""""'], ["6 März 2026", "6 März 2026"]),
    ],
)
def test_dates_are_plain_unless_they_read_two_ways(typed, kept):
    Path("s.csv").write_text("Date,Ann,Bo\n{},160,54\n{},29,470\n".format(*typed), "utf-8")
    assert [each["date"] for each in ladder_cli.score(ladder_cli.load("s.csv"))["rounds"]] == kept


def test_dates_and_notes_stay_with_their_rounds():
    ladder(f"score '{SHEETS / 'dated.csv'}' --format log > n.json")
    ladder("record n.json --round 2 --points Ann=28")
    second = {"date": "2026-03-06", "note": "close", "scores": {"Ann": 28, "Bo": 350, "Cy": 40}}
    assert read("n.json")["rounds"][1] == second
    for text in (screen("ladder score n.json", 50), ladder("score n.json --format markdown").out):
        assert "2026-03-13" in text
        assert "close" in text


def test_a_date_or_note_in_an_old_log_may_be_anything():
    rounds = [{"date": [2026], "note": {"by": "Bo"}, "scores": {"A": 160, "B": 54}}]
    write("n.json", {"players": ["A", "B"], "rounds": rounds})
    assert "A leads with 160" in ladder("score n.json").out
    assert ladder("score n.json --format log").json["rounds"] == rounds


def test_options_for_sheets_are_never_ignored_in_silence():
    assert "--players went unused" in ladder("score night.json --players Ann,Bo").err
    assert "no tabs for --sheet" in ladder("score points.csv --sheet April").err


def test_load_takes_the_same_options_and_keeps_the_notes():
    def totals(name, **options):
        return ladder_cli.score(ladder_cli.load(SHEETS / name, **options))["totals"]

    assert totals("club.ods", sheet="april") == {"Ann": 414, "Bo": 269}
    assert totals("minutes.csv", players=["Ann", "Bo"]) == {"Ann": 189, "Bo": 524}
    assert totals("running-or-not.csv", running_totals=True) == {"ann": 3, "bo": 2}
    assert "Minutes" in ladder_cli.load(SHEETS / "minutes.csv").notes[0]
    with pytest.raises(InputError, match="several games"):
        totals("club.xlsx")
    Path("s.csv").write_text("Ann,Bo,Bo total\n160,54,54\n29,470,525\n")
    with pytest.raises(IllegalError, match="525"):
        ladder_cli.load("s.csv")


def test_a_zero_is_sitting_out_only_in_a_game_that_has_none(score):
    rows = "broken-ladder,1,Ann,160 / broken-ladder,1,Bo,54 / broken-ladder,1,Cy,0"
    score(f"game,round,player,points / {rows} / ladders-up,1,Ann,1 / ladders-up,1,Bo,0")
    first, second = ladder("score s.csv --json").lines
    assert (first["places"], second["places"]) == ({"Ann": 1, "Bo": 2}, {"Ann": 1, "Bo": 2})
