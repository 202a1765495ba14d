"""Every registered game, through every command that takes it from its declaration alone."""

import json
import shlex
from pathlib import Path

import jsonschema
import pytest
from schema import schema
from support import answers, ladder, read

import ladder_cli
from ladder_cli.games import all_games


@pytest.fixture(params=all_games(), ids=lambda game: game.name)
def game(request):
    ladder(f"play -g {request.param.name} --seed 1 --rounds 3 --bots greedy -o g.json")
    return request.param


def flag(field):
    return "--" + field.name.replace("_", "-")


def typed(cards):
    return cards if isinstance(cards, str) else ", ".join(cards)


def scores(name):
    return [each["scores"] for each in ladder(f"score {name} --json").json["rounds"]]


def test_a_game_verifies_and_fits_the_schema(game):
    assert ladder("replay g.json --verify --json").json["rounds"] == 3
    assert game.title in ladder("replay g.json").out
    jsonschema.validate(read("g.json"), schema())


def test_a_game_has_its_pages(game):
    for command in ("replay", "score", "score --combine"):
        assert game.title in ladder(f"{command} g.json --format html").out


def test_a_sheet_of_cards_gives_the_points(game):
    header, *rows = ladder("score g.json --format csv").out.splitlines()
    Path("g.csv").write_text("\n".join([header.replace("points", "remarks"), *rows]))
    assert scores("g.csv") == scores("g.json")


def test_a_round_is_recorded_by_options_by_answers_and_by_a_program(game):
    result = read("g.json")["rounds"][0]["result"]
    options = []
    for field in game.result_fields:
        if field.scope == "player":
            values = [f"{p}={typed(cards)}" for p, cards in field.by_player(result).items()]
        else:
            values = field.players_in(result) or [typed(result[field.key])]
        options += [word for value in values for word in (flag(field), value)]
    ladder(f"record a.json -g {game.name} --players 2 {shlex.join(options)}")

    (ender,) = game.enders(result)
    fields = game.fields_in("player", "table")
    said = [typed(field.cards_in(result, ender)) for field in fields]
    said += [typed(hand) for player, hand in game.hands(result).items() if player != ender]
    ladder(f"record b.json -g {game.name}", answers("P1, P2", ender, *said))

    night = ladder_cli.night(2, game=game.name)
    night.record(**result)
    night.save("c.json")
    assert scores("a.json") == scores("b.json") == scores("c.json") == scores("g.json")[:1]
    assert "P1" in ladder("replay b.json").out


def test_a_hand_is_checked_alike_by_options_in_a_batch_and_in_a_log(game):
    result = read("g.json")["rounds"][0]["result"]
    if not game.hand_field:
        pytest.skip("this game's results hold no cards")
    cards = dict(game.cards_in(result, *game.enders(result)))
    batch = ladder("validate-hand --batch -", json.dumps(cards | {"game": game.name})).json
    hand = typed(cards.pop("hand"))
    options = " ".join(f"--{name} {card}" for name, card in cards.items())
    verdict = ladder(f"validate-hand -g {game.name} {options} '{hand}' --json").json
    assert verdict == ladder("validate-hand --log g.json --round 1 --json").json
    assert verdict.items() <= batch.items()


def test_help_and_completion_know_it(game):
    text = ladder("record --help").out
    assert game.name in text
    assert all(flag(field) in text for field in game.result_fields)
    assert game.name in ladder("__complete 'ladder deal -g '").out.split()
    names = ladder(f"__complete 'ladder record g.json {flag(game.ender_field)} '").out.split()
    assert names == ["P1", "P2"]
    assert game.house_rules[-1].name in ladder(f"rules {game.name}").out
