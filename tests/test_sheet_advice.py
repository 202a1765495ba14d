"""What is told is obeyed, a refusal is one step from the answer, and nothing vanishes."""

import random
import shlex
from pathlib import Path

import pytest
from support import FIXTURES, answers, ladder, read

import ladder_cli

MISREAD = FIXTURES / "misread"
TOTALS = {"Ann": 500, "Bo": 564}
ROUNDS = [(160, 54), (30, 470), (310, 40)]


def score(lines, options="", status=0):
    Path("s.csv").write_text(answers(*lines), "utf-8")
    return ladder(f"score s.csv --json {options}", status=status)


def long_lines(form):
    """A line for each of the `ROUNDS` and each player."""
    return [
        form.format(round=number, name=name, points=points)
        for number, both in enumerate(ROUNDS, start=1)
        for name, points in zip(TOTALS, both, strict=True)
    ]


@pytest.mark.parametrize(("name", "expected"), read(MISREAD / "expected.json").items())
def test_the_samples(name, expected):
    path = shlex.quote(str(MISREAD / name))
    run = ladder(f"score {path} --json {expected.get('options', '')}", status=None)
    if expected.get("may_be_unsure") and (run.status == 2 or run.json["doubts"]):
        return
    assert run.status == 0
    assert (run.json["totals"], len(run.json["rounds"])) == (expected["totals"], expected["rounds"])
    assert bool(run.json["doubts"]) == expected.get("doubted", False)


@pytest.mark.parametrize("points", ["B-D", "b-d", "B:D", "B-ZZ", "R*", "r?", "'column B-D'"])
def test_a_column_may_be_a_range_or_a_pattern(points):
    lines = ["Name,Ra,Rb,Rc", "Ann,160,30,310", "Bo,54,470,40"]
    assert score(lines, f"--column player=A --column points={points}").json["totals"] == TOTALS


def test_a_heading_comes_before_a_range_and_a_name_before_a_pattern():
    lines = ["A-B,Bo*,Box", *(f"{ann},{bo},25" for ann, bo in ROUNDS)]
    told = "--column points=A-B --column 'points=B*' --column skip=Box"
    assert score(lines, told).json["totals"] == {"A-B": 500, "Bo*": 564}


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Addon", "1"),
        ("Hnad", "x"),
        ("Hand", "no idea what it was"),
        ("Head", "tall"),
        ("Rules", "as ever"),
        ("Game", "laders"),
        ("Round", "1"),
        ("Laid down", "maybe"),
        ("", "7"),
    ],
)
def test_once_the_points_are_named_no_other_column_gets_a_sheet_refused(heading, cell):
    lines = [f"Name,Score,{heading}", *long_lines(f"{{name}},{{points}},{cell}")]
    games = score(lines, "--column player=Name --column points=Score").lines
    assert {name: sum(game["totals"][name] for game in games) for name in TOTALS} == TOTALS


def test_told_points_with_no_name_are_left_out_in_doubt():
    lines = ["Name,Score", *long_lines("{name},{points}"), ",25"]
    result = score(lines, "--column player=Name --column points=Score").json
    assert result["totals"] == TOTALS
    assert "line 8" in result["doubts"][0]["message"]


def test_a_misspelt_heading_is_questioned_where_the_cards_need_it():
    lines = Path("night.csv").read_text("utf-8").replace("laid_down", "laid_dwn").splitlines()
    assert "Is it laid_down?" in score(lines, status=2).err


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        (["Round,Ann,Bo", "1,160,54", "2,oops,4o", "3,30,470", "4,x1,?", "5,310,40"], TOTALS),
        (["Round,Name,Points", *long_lines("{round},{name},{points}"), "2,,7", "3,,9"], TOTALS),
        (["160,54", "30,470", "310,40"], {"P1": 500, "P2": 564}),
        (["A line of prose."] * 60 + ["Ann,Bo", "160,54", "30,470", "310,40"], TOTALS),
        (["Name,Eins", "Ann,160", "Bo,54"], {"Ann": 160, "Bo": 54}),
    ],
)
def test_the_options_that_a_refusal_offers_read_the_sheet(lines, totals):
    refusal = score(lines, status=2).err
    assert refusal.splitlines()[1].split()[0] == "A"
    run = score(lines, refusal.split("to copy and change:\n")[1].splitlines()[0])
    assert run.json["totals"] == totals


def test_a_refusal_in_python_names_its_arguments():
    Path("s.csv").write_text("Round,Ann,Bo\n1,160,54\n2,4o,9\n")
    with pytest.raises(ladder_cli.InputError, match=r"skip_lines=\['3'\]"):
        ladder_cli.load("s.csv")


@pytest.mark.parametrize(
    "lines",
    [
        ["Round,Ann,Bo", "1,160,54", "2,30,470", "3;310;40"],
        ["Round,Ann,Bo", "1,160,54", "2,30,470", "3 310 40"],
        ["Round,Ann,Bo", "1,160,54", "2,30,470", "Ann 310 Bo 40"],
        ["Ann,Bo", "160,54", "30,470", "Ann: 310", "Bo: 40"],
        ["Round,Ann,Bo", "1,160,54", "2,30,470", "Total,190,524", ",311,40"],
        ["Ann,Bo", "160,54", "30,470", "", "Cy,Di", "161,30", "41,333", "313,28"],
        ["0,310,40", "Round,Ann,Bo", "1,160,54", "2,30,470"],
        ["Round,Ann,Bo,,Ann,Bo", "1,160,54,,310,40", "2,30,470,,22,200"],
    ],
)
def test_a_round_that_is_not_counted_is_in_doubt(lines):
    result = score(lines).lines
    assert sum(game["totals"]["Ann"] for game in result) >= 500 or result[0]["doubts"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Friday 6 March 2026 from 19:30 to 500 points", "Ann,Bo", "160,54", "30,470", "310,40"],
        ["Ann,Bo,,Ann,Bo", "160,54,,160,54", "30,470,,190,524", "310,40,,500,564"],
        ["Ann,Bo", "160,54", "30,470", "310,40", "", "Name,Won,Sum", "Ann,2,500", "Bo,1,564"],
    ],
)
def test_what_the_sheet_itself_explains_is_not_in_doubt(lines):
    result = score(lines).json
    assert (result["totals"], result["doubts"]) == (TOTALS, [])


def test_an_occasional_player_is_not_taken_for_anothers_total():
    chance = random.Random(1)
    names = [f"{name}x" for name in "ABCDEFGHIJK"]
    rows = []
    for _ in range(30):
        points = dict(zip(chance.sample(names, 4), (200, 31, 22, 45), strict=True))
        rows.append([points.get(name, 0) for name in names] + [0, 0])
        rows[-1][rows[-1].index(200)] = 10 * chance.randint(15, 50)
    for at, both in {24: (26, 26), 25: (0, 0), 27: (21, 21), 29: (18, 39)}.items():
        rows[at][-2:] = both
    lines = [",".join([*names, "Rare", "Guest"]), *(",".join(map(str, row)) for row in rows)]
    assert score(lines).json["totals"]["Guest"] == 26 + 21 + 39


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        (
            ["Round,Ann,,Bo,", "1,160,160,54,54", "2,30,190,470,524", "3,310,500,40,564"],
            "--column points=Ann --column points=Bo",
        ),
        (
            ["Round,Name,Points", *long_lines("{round},{name},{points}"), "4,Cy,out", "4,Di,out"],
            "--players Ann,Bo",
        ),
        (["Where,Ann,Bo", "Home,160,54", "Bo's place,30,470", "Pub,310,40"], ""),
        (
            ["Hand,Winner,Loser,Won,Lost", "1,Ann,Bo,160,54", "2,Bo,Ann,470,30", "3,Ann,Bo,310,40"],
            "",
        ),
        (["Ann | Bo", "--|--", "160 | 54", "", "30 | 470", "<!-- late -->", "", "310 | 40"], ""),
        (["Round,Ann,Bo,Cy", "1,160,54,20", "2,30,470,4o", "3,310,40,33"], "--column points=Ann"),
    ],
)
def test_sheets_that_come_to_the_same_totals(lines, options):
    assert score(lines, options).json["totals"] == TOTALS


def test_a_refusal_offers_every_round_by_a_pattern():
    header = "Name," + ",".join(f"Bid {n},Score {n}" for n in range(1, 5))
    lines = [header, "Ann,1,160,3,30,2,310,0,20", "Bo,2,54,1,470,4,40,5,200"]
    options = score(lines, status=2).err.split("to copy and change:\n")[1].splitlines()[0]
    assert options.count("--column") <= 2
    result = score(lines, options).json
    assert (result["totals"], result["doubts"]) == ({"Ann": 520, "Bo": 764}, [])


@pytest.mark.parametrize(
    ("lines", "never"),
    [
        (["Round,Ann,Bo,Cy", "1,160,54,abs", "2,30,470,20"], "--skip-line"),
        (["Date,Ann,Bo", "6 March,160,54", "6 March,30,470", "6 March,310,40,22"], "points=D"),
    ],
)
def test_a_refusal_offers_neither_to_lose_a_won_round_nor_to_invent_a_player(lines, never):
    assert never not in score(lines, status=2).err


def test_an_empty_column_gives_no_players():
    assert "no names" in score(["Ann,Bo,,Cy", "160,54,,20"], "--column player=C", 2).err


def test_a_summary_beside_a_long_table_is_no_part_of_it():
    lines = ["Round,Name,Score,,Rank,Player,Total", *long_lines("{round},{name},{points}")]
    lines[1] += ",,1,Bo,564"
    lines[2] += ",,2,Ann,500"
    for options in ("", "--column player=Name --column points=Score"):
        assert score(lines, f"--strict {options}").json["totals"] == TOTALS


def test_a_pivot_of_the_same_rounds_is_no_second_game():
    lines = ["Round,Name,Score", *long_lines("{round},{name},{points}"), "", "Round,Ann,Bo"]
    lines += [f"{number},{ann},{bo}" for number, (ann, bo) in enumerate(ROUNDS, start=1)]
    assert score(lines).json["totals"] == TOTALS


def test_a_repeated_round_number_with_no_player_is_refused_in_words():
    lines = ["Game,round,player,head,starter,hand,laid_down,points"]
    lines += [
        "Score,1,Ann,5,3,black A black 3 black 3 red 4 red 5,yes,",
        "Round,1,Bo,,,K Q Q 9 8,,",
    ]
    lines += [",2,Ann,7C,,A 2 7 9 J,,", "x,2,Bo,7C,Cy,KH QS QD 9C 7H,yes,"]
    lines += ["Game,2,Zoë,7C,4S,TH 10S KD QS 2H,yes,", ",3,Ann,,,,,310", "Cy,3,Bo,4o,,,,40"]
    lines += [",3,Zoë,,,,,30"]
    options = "--game ladders --column note=C --column game=B --column 'game=*'"
    assert "no scores under the header" in score(lines, options, status=2).err
