import copy
import pickle
import shutil
import sys
from pathlib import Path

import pytest
from support import FIXTURES, NIGHT_TOTALS, ROOT, ladder, read, sh

import ladder_cli
from ladder_cli import IllegalError, InputError


def test_the_public_names():
    names = "IllegalError InputError LadderError Match Position Score Verdict View"
    names += " check_hand deal hint league load night sample score simulate"
    assert ladder_cli.__all__ == names.split()
    assert all(getattr(ladder_cli, name).__name__ == name for name in ladder_cli.__all__)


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


COPIES = [ladder_cli.Match.copy, copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]


@pytest.mark.parametrize("copied", COPIES)
@pytest.mark.parametrize("game", ["broken-ladder", "ladders", "ladders-up"])
def test_a_copy_plays_on_alone_and_to_the_same_end(game, copied):
    match, bots = ladder_cli.deal(1, game=game), {"P1": "greedy", "P2": "random"}
    match.play({"P1": "greedy"})
    before, twin = match.to_dict(), copied(match)
    twin.play(bots)
    assert match.to_dict() == before
    assert all(each(match.view()) == match.view() for each in COPIES[1:])
    match.play(bots)
    assert match.to_dict() == twin.to_dict()


@pytest.mark.parametrize("copied", COPIES)
def test_a_copy_of_a_night_is_its_own(copied):
    night = ladder_cli.load("night.json")
    copied(night).record({"Ann": 1}, round=3)
    assert ladder_cli.score(night)["totals"] == NIGHT_TOTALS


def test_undo_goes_back_through_the_ends_of_rounds():
    match, stops = ladder_cli.deal(1, rules={"rounds": 2}), []
    while match.turn:
        stops.append((match.to_dict(), match.view(), ladder_cli.score(match)))
        match.move(ladder_cli.hint(match)["moves"][0]["move"])
    for stop in reversed(stops):
        match.undo()
        assert (match.to_dict(), match.view(), ladder_cli.score(match)) == stop
    with pytest.raises(IllegalError):
        match.undo()


def test_a_view_has_the_standings_and_outlives_the_game():
    match, seen = ladder_cli.deal(1, rules={"rounds": 2}), {}

    def hasty(view, legal):
        seen[view.round] = view.totals
        return legal[-1]

    match.play({"P1": hasty, "P2": hasty})
    score = ladder_cli.score(match)
    assert seen == {1: {"P1": 0, "P2": 0}, 2: score["rounds"][0]["totals"]}
    last = ladder_cli.load(match.to_dict()).view("P1")
    assert (last.turn, last.round, last.totals, len(last.hand)) == (None, 2, score["totals"], 5)
    assert match.view().player is None


def test_nothing_that_views_share_can_be_changed():
    match = ladder_cli.deal(1, game="ladders")
    match.move("take 1")
    view = match.view("P2")
    for shared in (view.events[0].details, view.rules, view.totals):
        with pytest.raises(TypeError):
            shared["stack"] = 3


def test_a_hint_is_the_commands():
    ladder("deal --seed 5 -o g.json")
    assert (
        ladder_cli.hint(ladder_cli.load("g.json")).items()
        <= ladder("hint g.json --json").json.items()
    )


def test_a_night_is_recorded_as_the_command_would():
    night = ladder_cli.night(["Ann", "Bo"], rules={"target": 500})
    lay_down = {"head": 5, "starters": {"ann": 3}, "hands": {"Ann": [-1, -3, -3, 4, 5]}}
    night.record(points={"Bo": 45}, laid_down="Ann", **lay_down)
    night.record({"Bo": 54}, round=1)
    night.record({"Ann": 1})
    night.undo()
    options = "--head 5 --starter 3 --laid-down Ann --hand 'bA b3 b3 r4 r5' --points Bo=54"
    ladder(f"record n.json --players Ann,Bo --rule target=500 {options}")
    assert night.to_dict() == read("n.json")


@pytest.mark.parametrize(
    ("call", "says"),
    [
        ("check_hand('AS 3S 3C 4H 5D')", "such as head=5"),
        ("check_hand('4S 5S 6S 7S 8S 9S')", "add game='ladders'"),
        ("check_hand('4S 5S 6S 7S 8S 9S', game='ladders', head=5)", "no use for head="),
        ("check_hand(None, head=5, starter=3)", "no hand"),
        ("check_hand('AS', players='2')", "players should be a whole number"),
        ("deal(1.5)", "seed"),
        ("deal(1, players=2.5)", "players should be"),
        ("deal(1, game=[])", "no game"),
        ("deal(1, rules='relaxed')", "rules should be"),
        ("deal(1).move(None)", "move should be text"),
        ("deal(1).view(0)", "no player"),
        ("deal(1).play('greedy')", "bots should be a dict"),
        ("deal(1).save(None)", "path should be"),
        ("deal(1).record({'P1': 1})", "dealt game"),
        ("load(3)", "path should be"),
        ("load({'players': {1, 2}})", "only what JSON can"),
        ("load('night.json', game='ladders')", "game= contradicts"),
        ("load('points.csv', players=['Ann', 'Cy'])", "players= names 'Cy'"),
        ("night(2).record([1, 2])", "points should be a dict"),
        ("night(2).record({'P1': 1.5})", "whole number"),
        ("night(2).record(haed=5)", "Did you mean head"),
        ("night(2).record(hands='K')", "hands should be a dict"),
        ("night(2).record()", "nobody has"),
        ("score('night.json')", "match should be a Match"),
        ("hint(night(2))", "no moves"),
        ("sample(deal(1))", "view should be a View"),
    ],
)
def test_wrong_arguments_are_refused_in_pythons_words(call, says):
    with pytest.raises(InputError, match=says) as refusal:
        eval(call, {name: getattr(ladder_cli, name) for name in ladder_cli.__all__})
    assert "--" not in str(refusal.value)


def test_a_users_type_checker_catches_a_misspelt_key():
    Path("bot.py").write_text(
        "from ladder_cli import View, deal\n"
        "def bot(view: View, legal: list[str]) -> str:\n"
        "    return view.table['head'] if view.table['haed'] else ''\n"
        "deal(1).play({'P1': bot})\n"
    )
    mypy = f"'{sys.executable}' -m mypy --strict --cache-dir '{ROOT}/.mypy_cache/user'"
    out = sh(f"{mypy} bot.py", status=1, MYPYPATH=str(ROOT)).out
    assert 'has no key "haed"' in out
    assert "Found 1 error" in out


@pytest.mark.parametrize("name", ["night.json", "friday.csv", "games.json", "damaged", "empty"])
def test_save_needs_force_where_the_output_option_does(name):
    ladder("deal --count 3 -o games.json && echo '{' > damaged && touch empty")
    before = Path(name).read_bytes()
    assert "already exists. Add --force" in ladder(f"deal -o {name}", status=2).err
    match = ladder_cli.deal(2)
    for _ in range(2):
        with pytest.raises(InputError, match=f"{name}: it already exists. Pass force=True"):
            match.save(name)
    assert Path(name).read_bytes() == before
    files = set(Path().iterdir())
    match.save(name, force=True)
    assert (read(name)["seed"], set(Path().iterdir())) == ("2", files)


def test_a_device_needs_no_force():
    ladder("deal -o /dev/null")
    ladder_cli.deal(1).save("/dev/null")
    assert Path("/dev/null").is_char_device()


@pytest.mark.parametrize("name", ["friday.csv", "sheet.txt", "club.xlsx"])
def test_a_loaded_sheet_is_not_replaced_by_its_log(name):
    shutil.copy(FIXTURES / "sheets" / "club.xlsx", ".")
    shutil.copy("friday.csv", "sheet.txt")
    before = Path(name).read_bytes()
    night = ladder_cli.load(name, sheet="March")
    with pytest.raises(InputError, match="force=True"):
        night.save(name)
    assert Path(name).read_bytes() == before


def test_a_match_saves_again_to_each_of_its_own_files():
    Path("link.json").symlink_to("night.json")
    night = ladder_cli.load("night.json")
    for points in (1, 2):
        night.record({"Ann": points})
        night.save("link.json")
        night.save("other.json")
    assert read("night.json") == read("other.json") == night.to_dict()


def test_a_file_that_has_changed_since_needs_force():
    match = ladder_cli.deal(1)
    match.save("g.json")
    ladder("play g.json --move take")
    with pytest.raises(InputError, match=r"changed it.*force=True"):
        match.save("g.json")
    assert read("g.json")["rounds"][0]["moves"] == ["take"]
    match.save("g.json", force=True)
    assert read("g.json") == match.to_dict()


def test_the_same_bytes_are_no_replacement():
    ladder("deal --seed 1 -o g.json")
    match = ladder_cli.deal(1)
    match.save("g.json")
    ladder("play g.json --move take")
    match.move("take")
    match.save("g.json")
    match.undo()
    match.save("g.json")
    assert read("g.json") == match.to_dict()


@pytest.mark.parametrize(
    ("hand", "options"),
    [
        ("AS 3S 3C 4H 9D", {"head": "5H", "starter": "3D", "top": "7C"}),
        ("4S 5S 6S 9H 10H 2C", {"game": "ladders", "top": "JH KD 3C"}),
    ],
)
def test_a_hint_on_typed_cards_is_the_commands(hand, options):
    typed = " ".join(f"--{name} '{value}'" for name, value in options.items())
    printed = ladder(f"hint {hand} {typed} --json").json
    assert ladder_cli.hint(hand, **options) == printed
    assert ladder_cli.hint(hand.split(), **options) == printed


def test_only_true_forces_a_save():
    with pytest.raises(ladder_cli.InputError, match="force should be True or False"):
        ladder_cli.deal(5).save("night.json", force="no")
