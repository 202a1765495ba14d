"""The web pages in a real browser."""

import shlex
from contextlib import contextmanager
from pathlib import Path

import pytest
from browser import PROGRAM, chromium
from support import FIXTURES, ladder, read, write

from ladder_cli.games import NAMES

pytestmark = pytest.mark.skipif(PROGRAM is None, reason="the pages need Chromium; see CHROMIUM")
ODD = ["</script><img src=x onerror=alert(1)>", "<!--<script>&amp;'\"", "名😀" * 8, "W" * 64]


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@contextmanager
def shown(browser, line, width=1280, **options):
    """A command's page, which must ask for nothing and complain of nothing."""
    path = Path("page.html").resolve()
    path.write_bytes(ladder(f"{line} --format html").out.encode("ascii"))
    page, faults = browser.new_page(viewport={"width": width, "height": 740}, **options), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
    page.goto(path.as_uri())
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.close()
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
        assert "Round 1: Ann 160, Bo 61" in told.inner_text()
        assert page.inner_text("#standings").split()[:4] == ["1", "Ann", "greedy", "160"]
        page.click("#back")
        assert "160" not in page.inner_text("#standings")
        page.click("#moves li:nth-child(4) button")
        assert page.inner_text("#moves [aria-current]").split() == ["3", "Bo", "took", "9♦"]
        page.keyboard.press("]")
        assert (page.input_value("#round"), told.inner_text()) == ("Round 2", "The deal")
        page.keyboard.press("End")
        assert " wins with " in told.inner_text()
        page.select_option("#round", "Round 1")
        assert page.input_value("#slider") == "0"


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
@pytest.mark.parametrize("game", NAMES)
def test_every_move_of_every_game_fits(browser, game, width, scheme):
    players = 2 if game == "ladders" else 4
    ladder(f"play -g {game} --seed 7 --players {players} --rounds 1 --bots greedy -o g.json")
    sweep = """() => {
        const widths = [], next = document.getElementById("next");
        while (next.ariaDisabled !== "true") {
            next.click();
            widths.push(document.documentElement.scrollWidth);
        }
        return widths;
    }"""
    with shown(browser, "replay g.json", width, color_scheme=scheme) as page:
        assert page.evaluate(sweep) == [width] * len(read("g.json")["rounds"][0]["moves"])
        assert "wins" in page.inner_text(".seat.active")


def test_a_review_is_reached_by_keyboard(browser):
    ladder("play --seed 3 --rounds 1 --bots random -o g.json")
    first = next(e for e in ladder("replay g.json --review --json").lines if "review" in e)
    with shown(browser, "replay g.json --review") as page:
        for _ in range(7):
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        assert page.input_value("#slider") == str(first["move"])
        assert first["review"]["reason"] in page.inner_text("#told")


def test_a_card_that_nobody_saw_lies_face_down(browser):
    with shown(browser, f"replay {FIXTURES}/table-game.json") as page:
        assert cards(page, ".seat:last-child")[1:] == ["face down"] * 5
        page.keyboard.press("End")
        assert "Ann 160, Bo 54" in page.inner_text("#told")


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
    with shown(browser, "score night.json", 360, java_script_enabled=False) as page:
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
