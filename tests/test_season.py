"""Part of a season, and who won most of a file's games."""

import csv
import io
import json
from datetime import date, datetime
from pathlib import Path

import pytest
from support import ladder

import ladder_cli

LEAGUE = "score --combine club.json"


def game(scores, *dates, name="broken-ladder"):
    rounds = [
        {"scores": {player: points + step for player, points in scores.items()}, "date": day}
        for step, day in enumerate(dates)
    ]
    return {"game": name, "players": list(scores), "rounds": rounds or [{"scores": scores}]}


def save(name, *games):
    Path(name).write_text("\n".join(map(json.dumps, games)))


def flat(text):
    return " ".join(text.split())


@pytest.fixture(autouse=True)
def club():
    save(
        "club.json",
        game({"Ann": 200, "Bo": 30}, "2025-12-31", "2026-01-01"),
        game({"Ann": 31, "Bo": 210}, "1 Mar 2026"),
        game({"Ann": 1, "Bo": 0}, "2026-03-31 23:30", name="ladders-up"),
        game({"Ann": 220, "Bo": 32}, "2026-04-01"),
        game({"Ann": 33, "Bo": 230}, "03/04/2026"),
        game({"Ann": 240, "Bo": 34}),
    )


@pytest.mark.parametrize(
    ("picks", "logs", "undated"),
    [
        ({"only": "LaddersUp!"}, [3], []),
        ({"only": "broken ladder"}, [1, 2, 4, 5, 6], []),
        ({"since": "2026"}, [2, 3, 4], [5, 6]),
        ({"until": "2025"}, [1], [5, 6]),
        ({"since": "2026-03", "until": "March 2026"}, [2, 3], [5, 6]),
        ({"since": "31/3/2026", "until": "1 Apr 2026"}, [3, 4], [5, 6]),
        ({"since": date(2026, 4, 1), "until": datetime(2026, 4, 1, 9)}, [4], [5, 6]),
        ({"only": "ladders-up", "until": "2026"}, [3], []),
    ],
)
def test_the_command_and_the_api_pick_the_same_games(picks, logs, undated):
    options = " ".join(f"--{name} '{value}'" for name, value in picks.items())
    league = ladder(f"{LEAGUE} {options} --json").json
    assert [each["log"] for each in league["nights"]] == logs
    assert [each["log"] for each in league["undated"]] == undated
    assert league == ladder_cli.league("club.json", **picks)


def test_every_format_says_what_was_picked_and_what_had_no_date():
    line = f"{LEAGUE} --only broken-ladder --since 2026-03 --until 2026 --rank points"
    picked = "Broken Ladder only, 2026-03-01 to 2026-12-31"
    for form in ("text", "summary", "markdown", "html"):
        out = flat(ladder(f"{line} --format {form}").out)
        assert f"{picked}, 2 games" in out
        assert "no clear date: game 5 of club.json" in out
        assert "and game 6 of club.json" in out
    run = ladder(f"{line} --format csv")
    rows = csv.DictReader(io.StringIO(run.out))
    assert [(row["broken-ladder points"], row["Picked"]) for row in rows] == [
        ("251", picked),
        ("242", picked),
    ]
    assert "game 5 of club.json ('03/04/2026')" in flat(run.err)
    league = ladder(f"{line} --json").json
    assert [league[key] for key in ("only", "since", "until")] == [
        *("broken-ladder", "2026-03-01", "2026-12-31")
    ]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--only ladders", 2, "--only needs --combine"),
        ("--since 2026", 2, "--since needs --combine"),
        ("--until 2026", 2, "--until needs --combine"),
        ("--combine --only laders", 2, "Did you mean ladders?"),
        ("--combine --since 03/04/2026", 2, "--since: no one day can be told"),
        ("--combine --until 2026-02-30", 2, "--until: no one day can be told"),
        ("--combine --until 2026-13", 2, "--until: no one day can be told"),
        ("--combine --since ''", 2, "--since: no one day can be told"),
        ("--combine --since 2026-04 --until 2026-03", 2, "is after --until 2026-03-31"),
        ("--combine --only ladders", 1, "no game fits what was picked: Ladders only."),
        ("--combine --since 2027", 1, "since 2027-01-01. Left out, with no clear date: game 5"),
        ("--combine --rank points", 2, "--only broken-ladder"),
    ],
)
def test_refusals(options, status, message):
    run = ladder(f"score club.json {options}", status=status)
    assert (run.out, message in flat(run.err)) == ("", True), run.err


def test_a_rule_is_tried_only_on_the_games_picked():
    assert ladder(f"{LEAGUE} --only broken-ladder --rule relaxed=true --json").json["logs"] == 5


def test_a_doubt_says_where_its_game_is_in_the_file():
    save("e.json", game({"Ann": 1, "Bo": 0}, name="ladders-up"), game({"Ann": 2000, "Bo": 30}))
    out = ladder("score --combine e.json --only broken-ladder --format summary").out
    assert "This is game 2 of e.json." in flat(out)


def test_the_api_joins_names_as_the_command_does():
    save("e.json", game({"Ann": 200, "Bo": 30}), game({"Nan": 210, "Bo": 31}))
    league = ladder_cli.league("e.json", aliases={"nan": "Ann"})
    assert [(each["name"], each["wins"]) for each in league["players"]] == [("Ann", 2), ("Bo", 0)]
    assert league == ladder("score --combine e.json --alias nan=Ann --json").json
    with pytest.warns(UserWarning, match="Cy, so that alias went unused"):
        ladder_cli.league("e.json", aliases={"Cy": "Ann"})


@pytest.mark.parametrize(
    "wrong",
    [{"aliases": ["A=B"]}, {"aliases": {"Ann": 3}}, {"since": 3.5}, {"only": "ladders"}],
)
def test_the_api_refuses_in_its_own_words(wrong):
    with pytest.raises(ladder_cli.LadderError) as refusal:
        ladder_cli.league("club.json", **wrong)
    assert "--" not in str(refusal.value)


@pytest.mark.parametrize("form", ["text", "summary"])
def test_each_file_of_several_games_ends_with_who_won_most(form):
    sentence = "Ann won most: 4 of 6 games."
    assert sentence in ladder("record club.json").out
    assert ladder(f"score club.json --format {form}").out.endswith(f"\n\n{sentence}\n")
    out = ladder(f"score club.json night.json club.json club.json --format {form}").out
    assert [line for line in out.splitlines() if "won most" in line] == [sentence] * 3
    assert "won most" not in ladder(f"score club.json --log 2 --format {form}").out
