from pathlib import Path

import pytest
from support import NIGHT_TOTALS, ladder

import ladder_cli
from ladder_cli import IllegalError, InputError


def test_the_public_names():
    assert ladder_cli.__all__ == [
        "IllegalError",
        "InputError",
        "LadderError",
        "Match",
        "check_hand",
        "deal",
        "load",
        "score",
    ]


def test_the_api_and_the_commands_agree():
    match = ladder_cli.deal(42, players=["Ann", "Bo"], rules={"rounds": 2})
    match.play({"ann": "greedy", "Bo": "random"})
    match.save("g.json")
    played = ladder("play --seed 42 --players Ann,Bo --rounds 2 --bots greedy,random").out
    assert Path("g.json").read_text() == played
    place = {"file": "g.json", "log": 1}
    assert ladder_cli.score(match) | place == ladder("score g.json --json").json
    assert (match.turn, match.legal_moves()) == (None, [])


def test_moves():
    match = ladder_cli.deal("42")
    assert (match.turn, match.legal_moves()) == ("P1", ["draw", "take", "lay-down"])
    match.move("d")
    assert (len(match.view().hand), match.view("p2").events[0].card) == (6, None)
    with pytest.raises(IllegalError):
        match.move("draw")
    with pytest.raises(InputError):
        match.move("fly")


def test_a_bot_cannot_change_the_game_through_its_view():
    def vandal(view, legal):
        move = legal[0]
        for part in (view.hand, view.table["discards"], view.table["starters"], legal):
            part.clear()
        return move

    match = ladder_cli.deal(1, rules={"rounds": 1})
    match.play({"P1": vandal, "P2": "greedy"})
    match.save("g.json")
    assert ladder("replay g.json --verify --json").json["rounds"] == 1


def test_a_night_loads_and_scores_but_has_no_moves():
    night = ladder_cli.load(Path("night.csv"))
    assert (ladder_cli.score(night)["totals"], night.turn) == (NIGHT_TOTALS, None)
    with pytest.raises(InputError):
        night.move("draw")


def test_a_save_does_not_overwrite_a_change_made_since_loading():
    night = ladder_cli.load("night.json")
    ladder("record night.json --points Ann=1")
    with pytest.raises(InputError, match="changed"):
        night.save("night.json")
