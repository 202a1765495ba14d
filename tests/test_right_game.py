"""A round goes to the game that it was typed for, and a script stops at its first bad line."""

from pathlib import Path

import pytest
from support import answers, finish, keyboard, ladder, sh, terminal

OTHERS = "--points Ann=31 --points Bo=340"


def scores():
    return [game["totals"] for game in ladder("score a.json --json").lines]


def typed_after(meanwhile, line, *, options=""):
    """Open the prompt, run a shell line beside it, type one line and quit. Return the end."""
    with terminal(f"ladder record a.json {options}") as child:
        child.expect("laid down|won")
        if meanwhile.startswith("ladder "):
            ladder(meanwhile.removeprefix("ladder "))
        else:
            sh(meanwhile)
        child.send(answers(line, "quit"))
        return finish(child)


def keep_games(*numbers):
    """A shell line that leaves only these games in the file."""
    games = ladder("score a.json --format log").out.split("\n}\n")
    Path("cut.json").write_text("".join(f"{games[number - 1]}\n}}\n" for number in numbers))
    return "mv cut.json a.json"


@pytest.fixture(autouse=True)
def _first_game():
    ladder("record a.json --players Ann,Bo --points Ann=160 --points Bo=54")


@pytest.mark.parametrize(
    "other",
    [
        "--players Cy,Di",
        "--players Cy,Bo",
        "-g ladders",
        "--players Anna,Bob",
        "--players Ann,Bo,Cy --rule relaxed=true",
        "--players Ann,Bo,Cy --points Cy=160",
    ],
)
def test_a_round_is_not_saved_in_a_game_that_took_the_place_of_its_own(other):
    ladder("record a.json --again")
    shown, status = typed_after(f"ladder record a.json --again {other}", "Ann 25, Bo 410")
    assert status == 2
    assert "game 2 has been replaced" in shown
    assert "Ann 25, Bo 410" in shown.split("Not saved:")[1]
    assert 410 not in scores()[1].values()


def test_games_of_ladders_up_are_told_apart_though_their_points_are_alike():
    start = "rm a.json; ladder record a.json -g ladders-up --players"
    sh(f"{start} Ann,Bo --winner Ann")
    assert typed_after(f"{start} Cy,Di --winner Di", "Ann")[1] == 2
    assert scores() == [{"Cy": 0, "Di": 1}]


def test_points_follow_a_player_whose_old_name_a_newcomer_has_taken():
    typed_after("ladder record a.json --rename Bo=Bob --join Bo", "25 410")
    assert scores() == [{"Ann": 185, "Bob": 464, "Bo": 0}]


def test_a_correction_follows_its_game_when_an_earlier_one_is_cut_out():
    ladder(f"record a.json --again {OTHERS}")
    ladder("record a.json --again --points Ann=200 --points Bo=30")
    assert typed_after(keep_games(2, 3), "fix 1 Ann 44", options="--log 2")[1] == 0
    assert scores() == [{"Ann": 44, "Bo": 340}, {"Ann": 200, "Bo": 30}]


@pytest.mark.parametrize("line", ["fix 1 Bo 44", "25 410", "rename Bo=Bob", "again"])
def test_nothing_is_changed_once_the_game_itself_is_cut_out(line):
    ladder(f"record a.json --again {OTHERS}")
    shown, _ = typed_after(keep_games(2), line, options="--log 1")
    assert "game 1 has been replaced, moved or removed" in shown
    assert scores() == [{"Ann": 31, "Bo": 340}]


def test_another_night_of_the_same_players_is_not_taken_for_it():
    ladder(f"record b.json --players Ann,Bo {OTHERS}")
    assert typed_after("cp b.json a.json", "25 410")[1] == 2
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()


@pytest.mark.parametrize(
    ("meanwhile", "totals"),
    [
        ("--rename Ann=Cy --rename Bo=Di", [{"Cy": 185, "Di": 464}]),
        ("--rename Bo=Robert --seats Robert,Ann", [{"Ann": 185, "Robert": 464}]),
        ("--round 1 --points Bo=45", [{"Ann": 185, "Bo": 455}]),
        ("--delete-round 1", [{"Ann": 25, "Bo": 410}]),
        (OTHERS, [{"Ann": 216, "Bo": 804}]),
        ("--again --players Cy,Di", [{"Ann": 185, "Bo": 464}, {"Cy": 0, "Di": 0}]),
    ],
)
def test_a_round_carries_over_a_change_to_its_own_game(meanwhile, totals):
    assert typed_after(f"ladder record a.json {meanwhile}", "Ann 25, Bo 410")[1] == 0
    assert scores() == totals


def test_a_round_follows_a_merge():
    ladder("record a.json --join Robert --points Ann=30 --points Robert=200 --leave Robert")
    typed_after("ladder record a.json --merge Bo=Robert", "Ann 25, Bo 410")
    assert scores() == [{"Ann": 215, "Robert": 664}]


def test_a_newcomer_in_the_same_seat_is_not_given_anothers_points():
    ladder("record a.json --join Cy")
    shown, status = typed_after("ladder record a.json --leave Cy --join Di", "25 410 30")
    assert (status, "Cy has gone meanwhile" in shown) == (2, True)
    assert scores() == [{"Ann": 160, "Bo": 54, "Di": 0}]


@pytest.mark.parametrize(
    ("lines", "option", "status"),
    [
        (["again laders"], "--again -g laders", 2),
        (["rule relaxd=true"], "--rule relaxd=true", 2),
        (["fix 9 Bo 44"], "--round 9 --points Bo=44", 2),
        (["rename Zed=Bo"], "--rename Zed=Bo", 2),
        (["Ann", "bA b3"], "--laid-down Ann --hand 'Ann=bA b3'", 2),
    ],
)
def test_a_script_stops_at_its_first_bad_line_as_the_option_would(lines, option, status):
    run = ladder("record a.json", answers("31 340", "", *lines, "300 20"), status)
    assert f"ladder: stdin, line {2 + len(lines)}: " in run.err
    assert "a.json is saved, with 2 rounds." in run.err
    assert scores() == [{"Ann": 191, "Bo": 394}]
    ladder(f"record a.json {option}", status=status)


def test_a_person_is_asked_again():
    with keyboard("ladder record a.json") as table:
        assert "Did you mean ladders?" in table.enter("again laders")
        table.enter("31 340")
    assert scores() == [{"Ann": 191, "Bo": 394}]
