"""Several games in one file: the rematch, --again and --log."""

import json
import re
from pathlib import Path

import pytest
from support import answers, keyboard, ladder, patched_program, sh, totals


def games(name="e.json"):
    text = Path(name).read_text("utf-8").strip()
    found = []
    while text:
        game, end = json.JSONDecoder().raw_decode(text)
        found.append(game)
        text = text[end:].strip()
    return found


def scores(name="e.json"):
    return [game["totals"] for game in ladder(f"score {name} --json").lines]


@pytest.fixture
def two_games():
    ladder("record e.json --players Ann,Bo,Cy --rule relaxed=true --target 300")
    ladder("record e.json --points Ann=300 --points Bo=20 --points Cy=31")
    ladder("record e.json --again --points Ann=15 --points Bo=160 --points Cy=22")


def test_players_seats_and_rules_carry_over(two_games):
    ladder("record e.json --seats Cy,Ann,Bo --leave Ann")
    ladder("record e.json --again")
    first, _, third = games()
    assert third["players"] == ["Cy", "Bo"]
    assert third["rules"] == first["rules"]
    assert third["rounds"] == []


def test_the_game_the_players_and_the_rules_can_change(two_games):
    run = ladder("record e.json --again -g ladders --players bo,Di --rounds 3 --json")
    assert run.json["log"] == 3
    assert "target does not carry over" in run.err
    last = games()[-1]
    assert (last["game"], last["players"]) == ("ladders", ["Bo", "Di"])
    assert last["rules"]["rounds"] == 3
    assert not last["rules"]["target"]


def test_a_change_goes_to_the_last_game_or_the_one_picked(two_games):
    ladder("record e.json --round 1 --points Cy=23")
    ladder("record e.json --log 1 --round 1 --points Bo=21")
    assert scores() == [{"Ann": 300, "Bo": 21, "Cy": 31}, {"Ann": 15, "Bo": 160, "Cy": 23}]
    assert "it holds 2 games" in ladder("record e.json --log 3 --join Di", status=2).err


def test_the_other_games_keep_their_bytes(two_games):
    first, second = games()
    by_hand = json.dumps({**first, "club": "Café"}, indent=7, ensure_ascii=False)
    dealt = ladder("deal --seed 1").out.strip()
    Path("e.json").write_text(f"{by_hand}\n{dealt}\n{json.dumps(second)}\n", "utf-8")
    ladder("record e.json --join Di")
    assert Path("e.json").read_text("utf-8").startswith(f"{by_hand}\n{dealt}\n")
    assert "dealt game" in ladder("record e.json --log 2 --join Di", status=2).err


def test_a_file_with_a_broken_game_is_left_alone(two_games):
    broken = Path("e.json").read_text()[:-20]
    Path("e.json").write_text(broken)
    ladder("record e.json --log 1 --join Di", status=2)
    assert Path("e.json").read_text() == broken


def test_writers_to_different_games_lose_nothing(two_games):
    calls = [f"ladder record e.json --log {n % 2 + 1} --join P{n} &" for n in range(6)]
    sh(" ".join(calls) + " wait")
    first, second = games()
    assert set(first["players"][3:]) == {"P0", "P2", "P4"}
    assert set(second["players"][3:]) == {"P1", "P3", "P5"}


def test_the_scorekeeper_stays_on_its_game_when_another_command_adds_one(two_games):
    with keyboard("ladder record e.json") as person:
        ladder("record e.json --again")
        person.enter("10 20 160", "quit")
    assert scores()[1:] == [{"Ann": 25, "Bo": 180, "Cy": 182}, {"Ann": 0, "Bo": 0, "Cy": 0}]


def test_a_pipe_takes_an_evening(two_games):
    ladder("record - --again < e.json > f.json")
    assert [len(game["rounds"]) for game in games("f.json")] == [1, 1, 0]


def test_a_rematch_is_offered_once_and_only_on_a_terminal():
    ladder("record e.json --players Ann,Bo --rounds 1")
    assert "again?" not in ladder("record e.json", answers("160 20", "20 170")).err
    assert totals("e.json") == {"Ann": 180, "Bo": 190}
    with keyboard("ladder record e.json") as person:
        assert "Play again?" in person.text
        assert person.enter("", "30 150").count("Play again?") == 1


def test_undo_takes_back_a_game_that_has_no_round(two_games):
    ladder("record e.json", answers("again", "back", "y", "10 20 160"))
    assert scores()[1:] == [{"Ann": 25, "Bo": 180, "Cy": 182}]


def test_a_second_again_replaces_a_game_that_has_no_round(two_games):
    ladder("record e.json --again")
    ladder("record e.json --again")
    run = ladder("record e.json", answers("again ladders With Bo, Cy rounds=2", "again ladderz"), 2)
    assert "Did you mean ladders" in run.err
    assert games()[-1]["players"] == ["Bo", "Cy"]
    assert [game["game"] for game in games()] == ["broken-ladder", "broken-ladder", "ladders"]


def test_a_whole_evening_without_leaving_the_prompt():
    with keyboard("ladder record e.json") as person:
        assert "Is that 3 players, Ann, Bo and Cy?" in person.enter("", "Ann Bo Cy")
        person.enter("", "2 rounds", "31 340 22", "join Di")
        assert "Play again?" in person.enter("300 12 15 20")
        assert "Did you mean Bo 200" in person.enter("yes", "10 202 15 17")
        person.enter("200", "22 13 160 14")
        assert "Game 3: Ladders" in person.enter("again ladders with Ann, Bo rounds=1")
        person.enter("follow Ann", "", "2s 3s 4s 9h 10h kd", "7d 8c qc")
        person.enter("d 5s kd 1", "t 2 2c 2", "lost")
        person.enter("-15 9")
        text = person.enter("no")
    assert re.search(
        r"1 +Broken Ladder +Bo, 352\n2 +Broken Ladder +Bo, 213\n3 +Ladders +Bo, 9", text
    )
    assert "Bo won most: 3 of 3 games." in text
    league = ladder("score --combine e.json --json").json
    assert league["doubts"] == []
    assert {p["name"]: p["games"] for p in league["players"]} == {
        "Ann": 3,
        "Bo": 3,
        "Cy": 2,
        "Di": 2,
    }


def test_setting_up_with_options_says_how_to_go_on():
    run = ladder("record 'my night.json' -g ladders --players A,B --rounds 3")
    assert "ladder record 'my night.json'" in run.err


@pytest.mark.parametrize(
    ("game", "players"),
    [("broken-ladder", 2), ("broken-ladder", 6), ("ladders", 2), ("ladders-up", 3)],
)
def test_the_example_of_a_round_fits_the_table(game, players):
    ladder(f"record e.json -g {game} --players {players}")
    said = " ".join(ladder("record e.json").err.split())
    example = re.search(r"one line: (.*?) in seat order|such as (\w+)", said)
    ladder("record e.json", answers(example[1] or example[2]))
    score = ladder("score e.json --json").json
    assert len(score["rounds"]) == 1
    assert score["doubts"] == []


def test_names_with_only_spaces_between_them():
    assert "'Ann,Bo,Cy'" in ladder("record e.json --players 'Ann Bo Cy'", status=2).err
    ladder("record e.json --players 'Ann,Bo,Ann Bolton'")
    ladder("record e.json", answers("seats Bo Ann, Ann Bo"))
    assert games()[0]["players"] == ["Bo", "Ann", "Ann Bolton"]


def test_ctrl_z_suspends_the_scorekeeper(two_games):
    with keyboard("set -m; ladder record e.json; echo stopped $?; fg") as person:
        # Not `type`, which may read on past the stop and swallow the line that fg redraws.
        person.child.send("10 2\x1a")
        person.child.expect_exact("stopped 148")
        person.child.expect_exact("10 2")
        person.enter("0 160")
    assert scores()[1] == {"Ann": 25, "Bo": 180, "Cy": 182}


def test_one_method_makes_a_command_with_help_and_tab(two_games):
    program = patched_program("""
        from ladder_cli.interactive.scorekeeper import command

        @command("cheer Bo", "cheer a player on")
        def cheer(self, typed):
            print(f"Come on, {typed}, one of {len(self.log.players)}!")
    """)
    with keyboard(f"{program} record e.json") as person:
        assert re.search(r"cheer Bo +cheer a player on", person.enter("help"))
        person.type("chee\t", shows=") cheer")
        assert "Come on, Cy, one of 3!" in person.enter(" Cy")
        assert "type it like this: cheer Bo." in person.enter("cheer")


def test_help_is_grouped_and_no_summary_is_cut_off():
    headings = re.findall(r"^(\w.*):$", ladder("record --help").out, re.MULTILINE)
    assert headings[1:4] == ["Start a game", "Add a round", "Between rounds"]
    assert not re.search(r"\w\.\.\.$", ladder("--help").out, re.MULTILINE)


@pytest.mark.parametrize(
    ("typed", "players", "rounds", "target"),
    [
        ("rematch", ["Ann", "Bo", "Cy"], None, 300),
        ("again 3 rounds", ["Ann", "Bo", "Cy"], 3, 300),
        ("again without bo to 500", ["Ann", "Cy"], None, 500),
        ("again with Cy, a and b for 3 rounds", ["Cy", "Ann", "Bo"], 3, 300),
    ],
)
def test_what_may_follow_again(two_games, typed, players, rounds, target):
    ladder("record e.json", answers(typed))
    last = games()[2]
    assert last["players"] == players
    assert (last["rules"]["rounds"], last["rules"]["target"]) == (rounds, target)


def test_again_makes_no_player_out_of_other_words(two_games):
    assert "no player is called" in ladder("record e.json", answers("again Ann, Bo quickly"), 2).err
    assert len(games()) == 2


def test_the_offer_stands_while_a_latecomer_joins():
    ladder("record e.json --players Ann,Bo --rounds 1 --points Ann=160 --points Bo=20")
    with keyboard("ladder record e.json") as person:
        person.enter("join Zed", "yes", "20 30 170")
    assert scores()[1] == {"Ann": 20, "Bo": 30, "Zed": 170}


def test_points_by_name_say_who_played():
    ladder("record e.json -g ladders --players Ann,Bo,Cy")
    ladder("record e.json", answers("cy 7 ann -10"))
    assert games()[0]["rounds"][0]["scores"] == {"Ann": -10, "Cy": 7}


def test_a_game_with_no_round_is_not_listed_in_a_league(two_games):
    ladder("record e.json --again")
    assert "League, 2 games" in ladder("score --combine e.json").out


def test_one_game_of_an_evening_can_be_scored_or_shown(two_games):
    assert ladder("score e.json --log 2 --json").json["totals"] == {"Ann": 15, "Bo": 160, "Cy": 22}
    assert "--log 1" in ladder("replay e.json --format html", status=2).err
    assert "160" in ladder("replay e.json --log 2 --format html").out
    assert "no log 3" in ladder("score e.json --log 3", status=2).err
