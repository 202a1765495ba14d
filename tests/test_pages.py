"""The web pages as files. test_browser.py opens them."""

import html
import json
import re
from datetime import date, timedelta
from pathlib import Path

import pytest
from support import FIXTURES, ladder, read, write

import ladder_cli
from ladder_cli.engine.blocks import plain
from ladder_cli.games import NAMES
from ladder_cli.games.ladders.narrator import NARRATOR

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


def words_of(line):
    """A page's text, with that of all its frames."""
    page = ladder(f"{line} --format html").out
    page = re.sub(r"(?s)<style>.*?</style>|<script>.*?</script>", "", page).replace("\\/", "/")
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def test_each_round_says_who_won_and_why_a_lay_down_was_not_valid():
    text = words_of("score night.json")
    assert "Zoë won round 2 with 470 points." in text
    assert "Not valid. The Starter and hand come to 13, 6 over the Head's 7." in text
    assert "-10 × 53 = -530 points" in text
    assert "Bo-530-476" in text  # the round's points, and the total so far


def test_the_card_that_ends_a_round_of_ladders_is_no_stray():
    ladder("deal -g ladders --players Ann,Bo --hand '3H 4H 5H QD KD AD' --top 8D,2C,2S -o g.json")
    ladder("play g.json --move 'take 1' --move lay-down")
    match = ladder_cli.deal(1, game="ladders", hands={"P1": "3H 4H 5H QD KD AD"}, pile="8D")
    match.move("draw")
    hand = NARRATOR.spreads(match.view(), {"P1": match.view().hand})[-2]
    assert plain(hand.caption) == "runs 3♥ 4♥ 5♥, Q♦ K♦ A♦; scores 8♦"
    assert "8 points for 8♦" in words_of("score g.json")


def test_a_stalled_round_and_a_paused_game_are_explained():
    ladder("play --seed 2 --rule turn-limit=3 --bots greedy -o g.json")
    ladder("replay g.json --round 2 --to 1 -o paused.json")
    for command in ("score", "replay"):
        text = words_of(f"{command} paused.json")
        assert "The round stalled: it reached the limit of 3 turns. Nobody wins it" in text
        assert "game is unfinished" in text


def test_a_review_says_why_only_some_slips_are_marked():
    ladder("play --seed 3 --rounds 1 --bots random -o g.json")
    marks = sum("review" in event for event in ladder("replay g.json --review --json").lines)
    assert re.search(rf"{marks} of these \d+ slips are marked", words_of("replay g.json --review"))


@pytest.mark.parametrize("line", ["replay night.json", "score night.json friday.csv --combine"])
def test_a_page_speaks_of_rounds_and_games(line):
    assert not re.search(r"(?i)\b(logs?|nights?|match)\b(?!\.json)", words_of(line))


def test_a_round_shows_its_own_doubt_and_who_did_not_play():
    write(
        "n.json", {"players": ["Ann", "Bo", "Cy"], "rounds": [{"scores": {"Ann": 20, "Bo": 344}}]}
    )
    text = words_of("score n.json")
    assert "Bo won round 1 with 344 points.In doubt: Broken Ladder cannot give Bo 344." in text
    assert "Cy did not play." in text


def night(*rounds, **more):
    scores = [dict(zip(("Ann", "Bo"), each, strict=True)) for each in rounds]
    return {"players": ["Ann", "Bo"], "rounds": [{"scores": s, **more} for s in scores]}


def write_games(*games):
    Path("e.json").write_text("\n".join(map(json.dumps, games)))


def test_an_evening_leads_with_who_won_most_and_marks_a_doubted_game():
    write_games(night((160, 20)), night((30, 200)), night((25, 344)))
    page = ladder("score e.json --format html").out
    assert "<title>Bo won most: 2 of 3 games.</title>" in page
    assert 'content="Bo won most: 2 of 3 games. 1 doubt.' in page
    for line in ("score e.json", "score e.json --combine"):
        assert re.findall(r"(\d+) \(in doubt\)", words_of(line)) == ["344"]
    assert "Bo, 344 (in doubt)" in ladder("score e.json --combine").out


def test_a_doubted_score_is_no_best_hand():
    write_games(night((160, 20), (20, 3440)))
    assert "Best hand: Ann, 160" in words_of("score e.json")
    assert "Best hand: Ann, 160" in ladder("score e.json --format summary").out
    [league] = ladder("score e.json --combine --json").lines
    assert league["players"][0]["best_hand"] == {"broken-ladder": None}


def test_a_penalty_in_points_alone_is_explained():
    write_games(night((160, -300)))
    assert "Bo-300-300The penalty for a lay-down that was not valid." in words_of("score e.json")
    write_games(night((10, -15)))
    assert "penalty" not in words_of("score e.json -g ladders")  # those are strays


@pytest.mark.parametrize(
    ("sheet", "option"),
    [
        ("Ann,Bo\n20,30\n180,55\n", "--no-running-totals"),
        ("Round,Ann,Bo\n1,20,160\n2,200,31\n2,200,31\n", "--skip-line"),
    ],
)
def test_a_page_gives_a_doubt_without_its_option(sheet, option):
    Path("s.csv").write_text(sheet)
    assert option in ladder("score s.csv").out
    for line in ("score s.csv", "score s.csv --combine"):
        assert " doubt" in words_of(line)
        assert "--" not in words_of(line)


@pytest.mark.parametrize("command", ["score", "replay"])
def test_a_title_has_its_rules_in_words(command):
    ladder("play --seed 1 --rounds 2 --rule extra-decks=true --bots greedy -o g.json")
    title = "<title>Broken Ladder, seed 1, 2 rounds, extra decks</title>"
    assert title in ladder(f"{command} g.json --format html").out


def test_a_single_point_is_called_one():
    ladder("play -g ladders-up --seed 1 --bots greedy -o g.json")
    assert " wins with 1 point." in words_of("score g.json")


@pytest.mark.parametrize("options", ["", "--combine"])
def test_of_many_games_only_the_latest_show_their_rounds(options):
    days = [date(2026, 3, 1) - timedelta(days) for days in range(53)]  # the latest comes first
    write_games(*(night((160, 20), date=str(day)) for day in days), night((20, 160)))
    page = ladder(f"score e.json {options} --format html").out
    told = re.findall(r'id="game-(\d+)-round-1".*?(\d{4}-\d\d-\d\d)', page)
    assert sorted(day for _, day in told) == sorted(map(str, days[:50]))
    assert re.findall(r'href="#game-(\d+)"', page) == [number for number, _ in told]
    assert "All 54 games count. Only the latest 50 show their rounds." in page


def test_a_struck_out_score_is_no_best_hand_of_a_league():
    summary = ladder(f"score {FIXTURES}/misread/struck-out.xlsx --combine --format summary").out
    assert "Best hand" in summary
    assert "Best hand: Bo, 470" not in summary
