"""Several logs at once: the league, its names, and the table of them all."""

import csv
import io
import sqlite3

import pytest
from rich.cells import cell_len
from support import NIGHT_TOTALS, ladder, screen, write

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
    assert "Bo 1-1 Ann (1 tied)" in text
    assert "2      2026-03-13  Broken Ladder  Bo, 400" in text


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
    assert first == "Bo,1,3,2,3,850,,0.6667,170.0,,400"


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
        ("--combine --alias Anne=Al", 0, "no log has a player called Anne"),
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
