"""A seed keeps its deal, and a saved log stays good. Never regenerate these files to pass."""

import json
from hashlib import sha512
from importlib.resources import files

import jsonschema
import pytest
from support import FIXTURES, ladder, read

from ladder_cli.games import NAMES, find_game

SCHEMA = json.loads(files("ladder_cli").joinpath("log.schema.json").read_text("utf-8"))
GAMES = {
    "broken-ladder": "--players Ann,Bo,Cy --bots random,greedy,expert --rounds 2",
    "ladders": "--players Ann,Bo --bots greedy,expert --rounds 2",
    "ladders-up": "--players Ann,Bo --bots greedy,expert",
}


@pytest.mark.parametrize("hash_seed", ["1", "2"])
@pytest.mark.parametrize("name", GAMES)
def test_golden_deals_and_games(name, hash_seed):
    dealt = ladder(f"deal -g {name} --seed 42 {GAMES[name]}", PYTHONHASHSEED=hash_seed).out
    assert dealt == (FIXTURES / "golden" / f"{name}-deal.json").read_text()
    played = ladder("play", dealt, PYTHONHASHSEED=hash_seed).out
    assert played == (FIXTURES / "golden" / f"{name}-game.json").read_text()
    assert ladder("replay --verify --json", played).json["valid"]


@pytest.mark.parametrize("name", GAMES)
def test_games_that_the_expert_of_release_0_1_0_played(name):
    text = (FIXTURES / "golden" / f"{name}-game-0.1.0.json").read_text()
    assert ladder("score --format log", text).out == text


@pytest.mark.parametrize("name", ["broken-ladder", "ladders-up"])
def test_games_that_release_0_1_0_reshuffled_twice(name):
    path = FIXTURES / "golden" / f"{name}-reshuffles.json"
    log = read(path)
    assert ladder("replay --json", path.read_text()).out.count('"reshuffle"') >= 2
    assert ladder("play", json.dumps(log | {"rounds": []})).out == path.read_text()


def test_the_documented_shuffle_gives_the_deal():
    deck = [rank + suit for suit in "SHDC" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()]
    key = "shuffle\nbroken-ladder\nzoë\n1\n0"
    stream = b"".join(sha512(f"{key}\n{block}".encode()).digest() for block in range(4))
    for step, i in enumerate(range(51, 0, -1)):
        j = int.from_bytes(stream[step * 4 : step * 4 + 4], "big") % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    top = deck[::-1]
    assert ladder("deal --seed zoë").json["rounds"][0]["deal"] == {
        "head": top[0],
        "starters": {"P1": top[1], "P2": top[2]},
        "hands": {"P1": top[3:8], "P2": top[8:13]},
        "discard": top[13],
    }


@pytest.mark.parametrize(
    "path",
    [FIXTURES / "night.json", *sorted(FIXTURES.glob("golden/*.json"))],
    ids=lambda path: path.name,
)
def test_every_fixture_fits_the_schema(path):
    assert jsonschema.Draft202012Validator(SCHEMA).is_valid(read(path))


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"deal -g {g} --seed 1 --rule turn-limit=30 | ladder play --bots random > n.json"
            for g in NAMES
        ),
        "score night.csv --format log > n.json",
        "score points.csv --format log > n.json",
        "record night.json --leave Bo --hand 'Ann=r2 b2 K K 4'",
        "record n.json -g ladders-up --players A,B --winner B",
        "record n.json -g ladders --players A,B --hand 'A=♠2 3 4 5 6 9'",
    ],
)
def test_every_written_log_fits_the_schema(line):
    ladder(line)
    log = read("night.json" if "night.json" in line else "n.json")
    assert not list(jsonschema.Draft202012Validator(SCHEMA).iter_errors(log))


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 4.2},
        {"rules": {"gaps": True}},
        {"rounds": [{"scores": {"A": 1.5}}]},
        {"rounds": [{"moves": ["fly"]}]},
    ],
)
def test_the_schema_refuses_what_is_wrong(change):
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid({"players": ["A", "B"], **change})


def test_the_schema_has_every_house_rule_and_its_values():
    for name, branch in zip(NAMES, SCHEMA["allOf"], strict=True):
        described = branch["then"]["properties"]["rules"]["properties"]
        declared = find_game(name).house_rules
        assert list(described) == [rule.name for rule in declared]
        for rule in declared:
            shape = described[rule.name]
            if "minimum" in shape:
                assert range(shape["minimum"], shape["maximum"] + 1) == rule.values
            else:
                assert shape.get("enum", [False, True]) == list(rule.values)


def test_a_deal_can_be_redone_from_the_manuals_steps():
    deck = [rank + suit for suit in "SHDC" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()]
    blocks = [sha512(f"shuffle\nladders\n42\n1\n0\n{n}".encode()).digest() for n in range(4)]
    words = (int.from_bytes(block[at : at + 4]) for block in blocks for at in range(0, 64, 4))
    for i in range(51, 0, -1):
        j = next(words) % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    hand = ladder("deal ladders --seed 42").json["rounds"][0]["deal"]["hands"]["P1"]
    assert hand == deck[::-1][:6]
