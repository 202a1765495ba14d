"""Several logs at once: the league, its names, and the table of them all."""

import csv
import io
import json
import random
import re
import sqlite3
from itertools import chain
from pathlib import Path
from string import ascii_lowercase

import pytest
from rich.cells import cell_len
from support import NIGHT_TOTALS, ladder, screen, write

import ladder_cli
from ladder_cli.games import NAMES


def night(name, *rounds, game="broken-ladder", date=None):
    players = list(dict.fromkeys(player for scores in rounds for player in scores))
    dated = {"date": date} if date else {}
    write(
        name, {"game": game, "players": players, "rounds": [{"scores": s, **dated} for s in rounds]}
    )


@pytest.fixture
def season():
    night("1.json", {"Ann": 300, "Bo": 20}, {"Ann": 30, "Bo": 200, "Cy": 40}, date="2026-03-06")
    night("2.json", {"ann": 20, "Bo": 400}, date="2026-03-13")
    night("3.json", {"Ann": 200, "Bo": 30}, {"Ann": 30, "Bo": 200})
    night("4.json", {"Ann": 0, "Di": 1}, game="ladders-up")
    return "score --combine 1.json 2.json 3.json 4.json"


def test_each_players_figures(season):
    league = ladder(f"{season} --json").json
    assert league["players"][1] == {
        "place": 2,
        "name": "Ann",
        "games": 4,
        "wins": 2,
        "rounds_won": 2,
        "unfinished_games": 0,
        "points": {"broken-ladder": 580, "ladders-up": 0},
        "win_rate": 0.5,
        "rounds": {"broken-ladder": 5, "ladders-up": 1},
        "average": {"broken-ladder": 116, "ladders-up": 0},
        "best_hand": {
            "broken-ladder": {"points": 300, "cards": [], "night": 1, "round": 1},
            "ladders-up": None,
        },
        "head_to_head": {
            "Bo": {"won": 1, "lost": 1, "tied": 1},
            "Cy": {"won": 1, "lost": 0, "tied": 0},
            "Di": {"won": 0, "lost": 1, "tied": 0},
        },
    }
    assert league["players"][3]["average"] == {"broken-ladder": 40}  # Cy played one round
    assert [(each["date"], each["winners"]) for each in league["nights"]] == [
        ("2026-03-06", ["Ann"]),
        ("2026-03-13", ["Bo"]),
        (None, ["Ann", "Bo"]),
        (None, ["Di"]),
    ]
    text = ladder(season).out
    assert re.search(r"Against +Bo +Ann .*\nBo +1-1 \(1 tied\) ", text)
    assert re.search(r"2 +2026-03-13 +2.json +Broken Ladder +Bo, 400", text)


def test_a_shared_place_is_listed_by_points():
    night("n.json", {"Ann": 300, "Bo": 20, "Cy": 45})
    players = ladder("score --combine n.json --json").json["players"]
    assert [(p["name"], p["place"]) for p in players] == [("Ann", 1), ("Cy", 2), ("Bo", 2)]


def test_an_unfinished_game_has_no_winner_and_no_head_to_head():
    ladder("play --seed 1 --bots greedy -o g.json")
    ladder("replay g.json --round 2 -o part.json")
    league = ladder("score --combine part.json --json").json
    assert [(p["wins"], p["head_to_head"]) for p in league["players"]] == [(0, {})] * 2


def test_the_csv_of_a_league_keeps_its_first_columns(season):
    header, first, *_ = ladder(f"{season} --format csv").out.splitlines()
    assert header.startswith("Player,Place,Games,Wins,Rounds won,broken-ladder points,ladders-up p")
    assert first.startswith("Bo,1,3,2,3,850,,0.6667,170.0,,400,0,")


@pytest.fixture
def every_game():
    for game in NAMES:
        ladder(
            f"play -g {game} --seed 007 --players 'Ann,{'Wolfgang ' * 4}' --bots greedy -o {game}"
        )
    return f"night.json {' '.join(NAMES)} friday.csv"


def test_a_league_of_every_game_fits_the_screen(every_game):
    line = f"ladder score --combine {every_game} 2>/dev/null"
    for text, columns in ((ladder(line[7:]).out, 80), (screen(line, 50), 50)):
        assert max(map(len, text.splitlines())) <= columns
        assert "LaddersUp!" in text


def test_an_alias_joins_names_across_logs_and_within_one():
    night("a.json", {"Tom": 200, "Bo": 20}, {"Tommy": 200, "Bo": 30}, {"Tom": 10, "Bo": 300})
    night("b.json", {"Thomas": 300, "Bo": 20})
    run = ladder("score --combine a.json b.json --json")
    assert "--alias Tommy=Tom" in run.err or "--alias Tom=Tommy" in run.err
    assert run.json["nights"][0]["winners"] == ["Bo"]
    run = ladder("score --combine a.json b.json --json --alias tommy=Tom --alias Tom=Thomas")
    first = run.json["players"][0]
    assert (first["name"], first["games"], first["wins"], run.err) == ("Thomas", 2, 2, "")
    assert first["points"] == {"broken-ladder": 710}


@pytest.mark.parametrize(
    ("options", "status", "says"),
    [
        ("--combine --alias Ann=Bo", 2, "Ann and Bo are both in round 1"),
        ("--combine --alias Ann=Al --alias Al=Ann", 2, "circle"),
        ("--combine --alias Ann=Al --alias ann=Cy", 2, "two new names"),
        ("--combine --alias Ann", 2, "OLD=NEW"),
        ("--alias Ann=Al", 2, "needs --combine"),
        ("--combine --alias Anne=Al", 0, "nobody in the league is called Anne"),
    ],
)
def test_an_alias_that_cannot_hold(options, status, says):
    assert says in ladder(f"score night.json {options}", status=status).err


@pytest.mark.parametrize(
    ("one", "other", "is_near"),
    [("Zoë", "Zoe", True), ("Jon", "John", True), ("P1", "P10", False), ("Tom", "Maya", False)],
)
def test_names_that_are_nearly_the_same_get_a_note(one, other, is_near):
    night("a.json", {one: 200, "Kit": 20})
    night("b.json", {other: 300, "Kit": 20})
    night("both.json", {other: 300, one: 20})
    assert ("--alias" in ladder("score --combine a.json b.json").err) == is_near
    assert not ladder("score --combine a.json b.json both.json").err


def test_the_same_game_twice_is_counted_with_a_note():
    run = ladder("score --combine night.json night.csv friday.csv --json")
    assert "night.csv: this looks the same as night.json" in run.err
    assert (run.json["logs"], run.err.count("looks the same")) == (3, 1)


def test_several_logs_make_one_table_that_reads_back(every_game):
    night("anne.json", {"Anne": 200, "Bo": 20})  # not to be taken for a slip for Ann
    logs = f"{every_game} anne.json"
    header, *rows = csv.reader(io.StringIO(ladder(f"score {logs} --format csv | tee all.csv").out))
    single = ladder("score night.json --format csv").out.splitlines()[0].split(",")
    assert (header[: len(single)], "log" in single) == (single, False)
    base = sqlite3.connect(":memory:")
    base.execute(f"create table t ({', '.join(header)})")
    base.executemany(f"insert into t values ({', '.join('?' * len(header))})", rows)
    totals = base.execute("select player, sum(points) from t where log = '1' group by player")
    assert dict(totals) == NIGHT_TOTALS
    assert base.execute("select distinct seed from t where log = '2'").fetchall() == [("007",)]
    base.close()
    assert all(row[header.index("points")].lstrip("-").isdecimal() for row in rows)
    before, after = (ladder(f"score {each} --json").lines for each in (logs, "all.csv"))
    assert [(s["game"], s["rounds"]) for s in after] == [(s["game"], s["rounds"]) for s in before]


def test_a_summary_is_a_few_short_lines():
    assert ladder("score night.json --format summary").out.splitlines() == [
        "Broken Ladder",
        "Ann and Zoë share the lead with 500 after 3 rounds.",
        "1. Ann: 500",
        "1. Zoë: 500",
        "3. Bo: -436",
        "Best hand: Zoë, 470 in round 2, with 10♥ 10♠ K♦ Q♠ 2♥",
    ]
    night("wide.json", {"名" * 64: 200, "Bo": 20})
    for options in ("", "--combine"):
        text = ladder(f"score wide.json night.json --format summary {options}").out
        assert max(map(cell_len, text.splitlines())) <= 60
        assert "Best hand: Zoë, 470" in text


def test_a_sheets_own_log_column_marks_no_games():
    sheet = "Round,Player,Points,Log\n1,Ann,160,good\n1,Bo,54,slow\n2,Ann,20,\n2,Bo,300,fast\n"
    assert ladder("score --json", sheet).json["totals"] == {"Ann": 180, "Bo": 354}


@pytest.fixture
def club():
    """Ann and Bo win two each, Cy wins most rounds, and Di has played once, and won."""
    night(
        "1.json",
        {"Ann": 200, "Bo": 30, "Cy": 40},
        {"Ann": 220, "Bo": 32, "Cy": 43},
        date="25/10/2026",
    )
    night("2.json", {"Ann": 210, "Bo": 31, "Cy": 41}, date="3 Oct 2026")
    night("3.json", {"Ann": 22, "Bo": 550, "Cy": 42}, date="9/10/2026")
    cy = [
        {"Cy": 160, "Bo": 33},
        {"Cy": 170, "Bo": 34},
        {"Cy": 180, "Bo": 35},
        {"Cy": 190, "Bo": 37},
    ]
    night("4.json", *cy, {"Cy": -600, "Bo": 36}, date="2026-10-10")
    night("5.json", {"Ann": 23, "Di": 300})
    return "score --combine 1.json 2.json 3.json 4.json 5.json"


@pytest.mark.parametrize(
    ("rank", "order"),
    [
        ("wins", "Ann Bo Di Cy"),
        ("win-rate", "Di Ann Bo Cy"),
        ("points", "Bo Ann Di Cy"),
        ("average", "Di Ann Bo Cy"),
        ("rounds", "Cy Ann Bo Di"),
    ],
)
def test_the_order_can_be_chosen(club, rank, order):
    league = ladder(f"{club} --rank {rank} --json").json
    assert league == ladder_cli.league([f"{n}.json" for n in range(1, 6)], rank=rank)
    assert [player["name"] for player in league["players"]] == order.split()
    for form in ("text", "summary", "markdown", "csv", "html"):
        out = ladder(f"{club} --rank {rank} --format {form}").out
        assert league["ranked_by"] in " ".join(out.split())


def test_points_of_different_games_are_not_compared(season):
    for rank in ("points", "average"):
        run = ladder(f"{season} --rank {rank} --format csv", status=2)
        assert (run.out, "different scales" in run.err) == ("", True)
    with pytest.raises(ladder_cli.InputError, match="rank='points'"):
        ladder_cli.league([ladder_cli.load("1.json"), "4.json"], rank="points")
    assert "needs --combine" in ladder("score 1.json --rank wins", status=2).err


def test_a_tie_on_wins_says_what_broke_it():
    night("1.json", {"Ann": 300, "Bo": 20}, {"Ann": 310, "Bo": 21})
    night("2.json", {"Ann": 30, "Bo": 200})
    out = " ".join(ladder("score --combine 1.json 2.json --format summary").out.split())
    assert "Ann leads with 1 win, ahead of Bo on rounds won." in out
    assert "1. Ann: won 1 of 2, 2 rounds won 2. Bo: won 1 of 2, 1 round won" in out


def test_games_are_listed_by_date_and_no_date_is_guessed(club):
    run = ladder(club)
    assert "2026-10-03 to 2026-10-25, 2 with no clear date" in run.out
    table = run.out[run.out.index("No.") :].splitlines()
    assert [line[5:15].strip() for line in table[:6]] == [
        *("Date", "2026-10-03", "2026-10-10", "2026-10-25", "9/10/2026", "")
    ]
    assert "'9/10/2026'" in run.err
    page = re.sub("<[^>]*>", "", ladder(f"{club} --format html").out)
    assert "Game 1: Broken Ladder Ann, 210 2026-10-03" in page
    assert "Game 3: Broken Ladder Ann, 420 2026-10-25" in page
    assert [each["file"][0] for each in ladder(f"{club} --json").json["nights"]] == list("12345")


def test_a_game_that_stopped_short_is_marked_and_can_be_left_out():
    ladder("record 1.json --players Ann,Bo --rounds 3 --points Ann=300 --points Bo=20")
    ladder("record 2.json --players Ann,Bo --target 200 --points Ann=30 --points Bo=200")
    night("3.json", {"Ann": 31, "Bo": 210})
    line = "score --combine 1.json 2.json 3.json"
    assert [each["unfinished"] for each in ladder(f"{line} --json").json["nights"]] == [1, 0, 0]
    for form in ("text", "summary", "markdown", "html"):
        assert "Unfinished: game 1." in ladder(f"{line} --format {form}").out
        assert "unfinished" in ladder(f"score 1.json --format {form}").out
    rows = csv.DictReader(io.StringIO(ladder(f"{line} --format csv").out))
    assert [row["Unfinished games"] for row in rows] == ["1", "1"]
    run = ladder(f"{line} --finished --json")
    assert [(p["name"], p["games"], p["wins"]) for p in run.json["players"]] == [
        ("Bo", 2, 2),
        ("Ann", 2, 0),
    ]
    assert "1.json: this game is unfinished" in run.err
    assert ladder_cli.league(["1.json", "2.json"], finished=True)["logs"] == 1
    assert "none of the games" in ladder("score --combine 1.json --finished", status=1).err


def crowd(*tables):
    """A league with a game for each table."""
    logs = [{"players": [a, b], "rounds": [{"scores": {a: 300, b: 20}}]} for a, b in tables]
    Path("crowd.json").write_text("\n".join(map(json.dumps, logs)))


def strangers(number, prefix=""):
    rng = random.Random(1)
    return [prefix + "".join(rng.choices(ascii_lowercase, k=6)) for _ in range(number)]


def test_everyday_pairs_are_found_in_a_crowd():
    pairs = "Tom/Tommy Zoë/Zoe Jon/John Sara/Sura Philip/Phillip Priya/Pirya Katherine/Kathryn"
    pairs = [pair.split("/") for pair in pairs.split()]
    crowd(*(("Kit", name) for name in chain(strangers(1000), *pairs)))
    asked = [set(doubt.get("players", ())) for doubt in ladder_cli.league("crowd.json")["doubts"]]
    assert [pair for pair in pairs if set(pair) not in asked] == []


def test_what_is_shown_of_a_crowd_grows_no_faster_than_it():
    sizes = []
    for names in (60, 600):
        crowd(*(("Kit", name) for name in strangers(names, "Christopher Robin ")))  # all alike
        run = ladder("score --combine crowd.json")
        sizes.append(len(run.out + run.err))
        assert "Top 30 against" in run.out
    assert sizes[1] < 11 * sizes[0]
