"""The web pages as files. test_browser.py opens them."""

import html
import re
from pathlib import Path

import pytest
from support import ladder, read, write

from ladder_cli.games import NAMES

SUITS = str.maketrans("♠♥♦♣", "SHDC")


def cards_in(page):
    """Every card that the file names, as a log would."""
    text = html.unescape(page).translate(SUITS)
    animals = re.findall(r"(red|yellow|green|blue|purple) ([A-K][a-z]+)", text)
    plain = re.findall(r"(?<![#\w])(?:10|[2-9AJQK])[SHDC]\b", text)
    wilds = re.findall(r"Unicorn\+?", text)
    return {*plain, *map(str.lower, [*wilds, *map("-".join, animals)])}


@pytest.mark.parametrize("game", NAMES)
def test_a_players_page_holds_no_seed_and_no_hidden_card(game):
    ladder(f"play -g {game} --seed sesame --players Ann,Bo --rounds 1 --bots greedy -o g.json")
    ladder("replay g.json --to 6 -o part.json")
    seen = ladder("replay part.json --as Ann --json").out
    page = ladder("replay part.json --as Ann --review --format html").out
    hands = {
        player: set(hand) for player, hand in read("g.json")["rounds"][0]["deal"]["hands"].items()
    }
    assert hands["Ann"] <= cards_in(page)
    assert [card for card in cards_in(page) if f'"{card}"' not in seen] == []
    assert "sesame" not in page
    assert hands["Bo"] - cards_in(page)
    # A game that is still in play keeps its secrets unless it is told not to.
    assert "sesame" not in ladder("score part.json --format html").out
    assert hands["Bo"] - cards_in(paused := ladder("replay part.json --format html").out)
    assert "sesame" not in paused
    assert hands["Bo"] <= cards_in(ladder("replay part.json --format html --reveal").out)


def test_a_page_is_small_and_grows_in_step_with_its_moves():
    def size(options):
        ladder(f"play --seed 1 {options} -o g.json --force")
        moves = sum(len(each["moves"]) for each in read("g.json")["rounds"])
        return len(ladder("replay g.json --format html").out), moves

    assert size("--players 6 --bots random")[0] < 200_000
    assert size("-g ladders-up --players 4 --bots random")[0] < 1_000_000
    (small, few), (large, many) = (size(f"--bots greedy --rounds {n}") for n in (10, 100))
    assert large / many <= small / few


def test_the_results_page_has_no_script():
    night = read("night.json")
    night["rounds"][1] |= {"date": "2026-03-06", "note": "Zoë came late"}
    write("n.json", night)
    for options in ("", "--combine"):
        page = ladder(f"score n.json friday.csv --format html {options}").out
        assert (page.count("<!doctype"), "<script" in page, page.isascii()) == (1, False, True)
        assert all(text in html.unescape(page) for text in ("2026-03-06", "Zoë came late", "-436"))
        assert {"10H", "10S", "KD", "QS", "2H"} <= cards_in(page)


def test_a_file_named_html_gets_a_page_or_nothing():
    assert "--format html" in ladder("replay night.json -o Game.HTML", status=2).err
    assert not Path("Game.HTML").exists()
    ladder("replay night.json --format html -o game.html")
    assert Path("game.html").read_text() == ladder("replay night.json --format html").out
    assert "--force" in ladder("replay night.json --format html -o game.html", status=2).err


@pytest.mark.parametrize("options", ["--json", "--step", "--verify", "--round 9"])
def test_what_a_page_cannot_do_is_refused(options):
    assert ladder(f"replay night.json --format html {options}", status=2).out == ""


def test_a_page_is_of_one_game_that_has_rounds():
    assert "several games" in ladder("replay --format html", ladder("deal --count 2").out, 2).err
    write("none.json", {"game": "ladders", "players": ["Ann", "Bo"], "rounds": []})
    assert "no round" in ladder("replay none.json --format html", status=2).err
    for options in ("", "--combine"):
        assert "No round has been" in ladder(f"score none.json --format html {options}").out


@pytest.mark.parametrize("command", ["score", "score --combine", "replay"])
def test_users_text_is_escaped_with_no_browser_to_show_it(command):
    name, note = '<i a="b">&amp;\'', "</script><img src=x>"
    rounds = [{"scores": {name: 344, "Bo": 20}, "note": note, "date": note}]
    write("n.json", {"players": [name, "Bo"], "rounds": rounds})
    page = ladder(f"{command} n.json --format html").out
    assert "&lt;i a=&quot;b&quot;&gt;&amp;amp;&#x27;" in page
    assert not re.search("<i |<img", page)
