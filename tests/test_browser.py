"""The web pages at work, in Chromium. test_page_layout.py measures them."""

import re
import shlex
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import pytest
from browser import PROGRAM, chromium
from playwright.sync_api import expect
from support import FIXTURES, ladder, read, write

pytestmark = pytest.mark.skipif(PROGRAM is None, reason="the pages need Chromium; see CHROMIUM")
HEIGHTS = {320: 568, 360: 740, 1280: 740}
ODD = ["</script><img src=x onerror=alert(1)>", "<!--<script>&amp;'\"", "名😀" * 8, "W" * 64]


@pytest.fixture(scope="module")
def browser():
    """Gives one tab with scripts and one without, since a new tab costs more than most tests."""
    with chromium() as opened:
        yield cache(lambda scripts: opened.new_page(java_script_enabled=scripts))


@contextmanager
def shown(browser, line, width=1280, scheme="light", scripts=True):
    """A command's page, which must ask for nothing and complain of nothing."""
    path = Path("page.html").resolve()
    path.write_bytes(ladder(f"{line} --format html").out.encode("ascii"))
    page, faults = browser(scripts), []
    page.set_viewport_size({"width": width, "height": HEIGHTS[width]})
    page.emulate_media(color_scheme=scheme)
    listeners = {
        "console": lambda message: faults.append(message.text),
        "pageerror": lambda error: faults.append(error),
        "dialog": lambda dialog: faults.append(dialog),
        "request": lambda request: request.url == path.as_uri() or faults.append(request.url),
    }
    with ExitStack() as stack:
        for event, listener in listeners.items():
            page.on(event, listener)
            stack.callback(page.remove_listener, event, listener)
        page.goto(path.as_uri())
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") == width
    assert faults == []


def cards(page, where):
    return page.locator(f"{where} .card").evaluate_all("all => all.map(card => card.ariaLabel)")


def test_buttons_keys_slider_and_list_all_step(browser):
    order = '--head 5H --starter 3D --hand "AS 3S 3C 4H 9D" --top 5D --hand "Bo=KS KC QS QC JS"'
    ladder(f"deal --seed 1 --players Ann,Bo --rounds 2 {order} -o g.json")
    ladder("play g.json --move take --move 9D --move take --move 9D --move lay-down")
    ladder("play g.json --bots greedy")
    with shown(browser, "replay g.json") as page:
        told, ann = page.locator("#told"), ".seat:first-child"
        assert cards(page, ann) == ["3♦", "9♦", "4♥", "A♠", "3♣", "3♠"]
        assert "= 9, 4 over the Head" in page.inner_text(ann)
        page.click("#next")
        assert (told.inner_text(), cards(page, ann)[-1]) == ("Ann took 5♦", "5♦, just moved")
        page.keyboard.press("ArrowRight")
        assert cards(page, ".middle")[-1] == "9♦, just moved"
        assert "= 5, on the Head" in page.inner_text(ann)
        page.fill("#slider", "5")
        assert "Ann won round 1 with 160 points." in told.inner_text()
        assert "10 × 16 = 160 points" in page.inner_text(ann)
        assert "11 + 12 + 12 + 13 + 13 = 61 points" in page.inner_text(".seat:last-child")
        assert page.inner_text("#standings").split()[:5] == ["1", "Ann", "(greedy", "bot)", "160"]
        page.click("#back")
        assert "160" not in page.inner_text("#standings")
        page.click("#moves li:nth-child(4) button")
        assert page.inner_text("#moves [aria-current]").split() == ["3", "Bo", "took", "9♦"]
        page.keyboard.press("]")
        assert (page.input_value("#round"), told.inner_text()) == ("Round 2", "The deal of round 2")
        page.keyboard.press("End")
        assert " wins with " in told.inner_text()
        page.select_option("#round", "Round 1")
        assert page.input_value("#slider") == "0"
        page.click("#result")
        assert page.input_value("#slider") == "5"
        page.click("#deal")
        assert page.input_value("#slider") == "0"


def test_a_players_page_lists_no_later_move_and_shows_what_a_rival_took(browser):
    order = '--head 5H --starter 3D --hand "AS 3S 3C 4H 9D" --top 5D --hand "Bo=KS KC QS QC JS"'
    ladder(f"deal --seed 1 --players Ann,Bo --rounds 1 {order} -o g.json")
    ladder("play g.json --move take --move 9D --move take --move KS --move lay-down")
    with shown(browser, "replay g.json --as Bo") as page:
        moves, ann = page.locator("#moves li"), ".seat:first-child"
        assert moves.count() == 1
        page.click("#next")
        assert moves.last.inner_text().split() == ["1", "Ann", "took", "5♦"]
        assert cards(page, ann) == ["3♦", *["face down"] * 5, "5♦, just moved"]
        page.click("#next")
        assert cards(page, ann) == ["3♦", "5♦", *["face down"] * 4]
        page.click("#result")
        assert moves.count() == 6
        assert cards(page, ann) == ["3♦", "5♦", "4♥", "A♠", "3♣", "3♠"]
        assert "3 + 5 + 4 − 1 − 3 − 3 = 5" in page.inner_text(ann)
        page.click("#deal")
        assert moves.count() == 1


@pytest.mark.parametrize("line", ["replay n.json", "score n.json", "score night.json n.json"])
def test_a_doubt_leads_to_its_round_where_the_score_is_marked(browser, line):
    rounds = [{"scores": {"Ann": 160, "Bo": 20}}, {"scores": {"Ann": 20, "Bo": 344}}]
    write("n.json", {"players": ["Ann", "Bo"], "rounds": rounds})
    with shown(browser, line, 320) as page:
        page.locator(".doubts a").first.click()
        expect(page.locator(".doubted")).to_have_text("344?")
        expect(page.locator(".doubted")).to_be_in_viewport()


def test_the_position_is_kept_in_the_address(browser):
    ladder("play --seed 1 --rounds 3 --bots greedy -o g.json")
    with shown(browser, "replay g.json") as page:
        page.keyboard.press("]")
        page.click("#next")
        told = page.inner_text("#told")
        assert page.url.endswith("#round-2-move-1")
        page.reload()
        assert page.inner_text("#told") == told
        page.goto(page.url.replace("2-move-1", "3-end"))
        page.get_by_text("won round 3").wait_for()
        page.goto(page.url.replace("3-end", "9"))
        page.locator("#told").get_by_text("The deal of round 1").wait_for()


@pytest.mark.parametrize(
    ("options", "round_id"),
    [("g.json", "round-3"), ("--combine night.json g.json", "game-2-round-3")],
)
def test_a_link_leads_to_a_round_with_no_script(browser, options, round_id):
    ladder("play --seed 1 --bots greedy -o g.json")
    with shown(browser, f"score {options}", 320, scripts=False) as page:
        page.click(f"a[href='#{round_id}']")
        assert "Round 3" in page.inner_text(":target h2")
        assert 44 <= page.locator(":target").bounding_box()["y"] < 100  # just below the links


@pytest.mark.parametrize(("action", "news"), [("gazump", "Gazumped"), ("complete", "complete")])
def test_a_ladder_that_is_knocked_down_is_shown_as_it_was(browser, action, news):
    ladder("play -g ladders-up --seed 16 --players 4 --rounds 1 --bots random -o g.json")
    event = next(e for e in ladder("replay g.json --json").lines if e["action"] == action)
    with shown(browser, "replay g.json", 320) as page:
        where = f".spread:has(h2:text-matches('^Ladder {event['ladder']}$'))"
        page.fill("#slider", str(event["move"] - 1))
        before = [name.removesuffix(", just moved") for name in cards(page, where)]
        page.click("#next")
        *rungs, played = cards(page, f".changed:has(.badge:text-is('{news}'))")
    assert [name.removesuffix(", leaving") for name in rungs] == [n for n in before if n != "empty"]
    assert sum("leaving" not in name for name in rungs) == (
        action == "gazump"
    )  # its Antelope stays
    assert played.endswith("just moved, leaving")


def test_a_right_to_left_name_does_not_turn_its_neighbours_round(browser):
    write("n.json", {"players": ["אבי", "דני"], "rounds": [{"scores": {"אבי": 20, "דני": 20}}]})
    with shown(browser, "replay n.json") as page:
        assert page.locator("#told bdi").all_inner_texts() == ["אבי", "דני"]
    ladder("record n.json --points אבי=20 --points דני=160")
    with shown(browser, "score --combine n.json") as page:
        rows = page.locator(".crosstable tr").all_inner_texts()
        assert [row.split() for row in rows] == [
            ["Against", "דני", "אבי"],
            ["דני", "1-0"],
            ["אבי", "0-1"],
        ]
        assert not re.search("[א-ת]", re.sub(r"<(bdi|text)\b.*?</\1>", "", page.inner_html("main")))


def test_a_review_is_reached_by_keyboard(browser):
    ladder("play --seed 3 --rounds 1 --bots random -o g.json")
    first = next(e for e in ladder("replay g.json --review --json").lines if "review" in e)
    with shown(browser, "replay g.json --review") as page:
        while page.evaluate("document.activeElement.textContent") != "Next slip":
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        assert page.input_value("#slider") == str(first["move"])
        sentence = (
            r"P\d \w+ .*\nA slip by P\d, which cost about \d+ points. It was better to .+, which .+"
        )
        assert re.fullmatch(sentence, page.inner_text("#told"))


def test_a_card_that_nobody_saw_lies_face_down(browser):
    with shown(browser, f"replay {FIXTURES}/table-game.json") as page:
        assert cards(page, ".seat:last-child")[1:] == ["face down"] * 5
        page.keyboard.press("End")
        assert "Ann won round 1 with 160" in page.inner_text("#told")


@pytest.mark.parametrize("command", ["replay", "score", "score --combine"])
def test_names_and_notes_stay_text(browser, command):
    names = ",".join('"' + name.replace('"', '""') + '"' for name in ODD)
    ladder(f"play --seed '</title><b>' --players {shlex.quote(names)} --bots greedy -o g.json")
    game = read("g.json")
    game["rounds"][0] |= {"note": ODD[0], "date": "<i>"}
    write("g.json", game)
    with shown(browser, f"{command} g.json", 360) as page:
        assert all(name in page.inner_text("body") for name in ODD)
        assert page.locator("img").count() == 0


def test_the_results_need_no_script(browser):
    with shown(browser, "score night.json", 360, scripts=False) as page:
        assert page.inner_text("h1") == "Ann and Zoë share the lead with 500 after 3 rounds."
        lines = page.locator(".plot polyline")
        dashes = lines.evaluate_all(
            "all => all.map(each => getComputedStyle(each).strokeDasharray)"
        )
        assert len(set(dashes)) == 3
        # Bo's totals are 54, -476 and -436, on a scale from 600 down to -600.
        heights = [
            float(point.split(",")[1]) for point in lines.last.get_attribute("points").split()
        ]
        assert heights == [round((600 - total) / 12, 2) for total in (0, 54, -476, -436)]
