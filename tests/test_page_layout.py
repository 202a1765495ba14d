"""Where things lie on the web pages, in Chromium and in WebKit, which most phones run."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from browser import HAS_WEBKIT, PROGRAM, chromium, webkit
from support import ladder, read

from ladder_cli.games import NAMES, find_game

# Selenium's own WebKitGTK class calls Selenium in a way that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")
TWELVE = "Konstantinopoulos 王小明 Bo Cy Di Ed Flo Gus Hal Ivy Jo Kim".split()
# What every script below may use. `drawn` waits until scrolling and resizing have taken effect.
MEANS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const box = (element) => element.getBoundingClientRect();
const drawn = () => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)));
const isInSight = (element) => {
    const { x, y, width, height } = box(element);
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};
const isCut = (part) => {
    const [inner, outer] = [box(part), box(part.closest(".middle, .seats"))];
    return inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
};
"""


@contextmanager
def in_chromium():
    with chromium() as browser:
        page = browser.new_page()

        def run(script, width, height, address):
            page.set_viewport_size({"width": width, "height": height})
            if address:
                page.goto("about:blank")
                page.goto(address)
            return page.evaluate(script)

        yield run


@contextmanager
def in_webkit():
    """Its window cannot be as small as a phone, so the page goes in a frame."""
    with webkit() as driver:
        driver.set_window_size(1400, 1000)

        def run(script, width, height, address):
            driver.switch_to.default_content()
            style = f"border: 0; width: {width}px; height: {height}px"
            if address:
                Path("frame.html").write_text(f'<iframe src="{address}" style="{style}"></iframe>')
                driver.get(Path("frame.html").resolve().as_uri())
            driver.execute_script("document.querySelector('iframe').style = arguments[0]", style)
            driver.switch_to.frame(0)
            return driver.execute_script(f"return {script}")

        yield run


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(in_chromium, marks=pytest.mark.skipif(not PROGRAM, reason="needs Chromium")),
        pytest.param(in_webkit, marks=pytest.mark.skipif(not HAS_WEBKIT, reason="needs WebKit")),
    ],
    ids=["chromium", "webkit"],
)
def measure(request):
    """Gives what a script returns on a command's page. With no command, it resizes the last."""

    def measure(line, width, height, script, place=""):
        address = None
        if line:
            Path("page.html").write_text(ladder(f"{line} --format html").out)
            address = Path("page.html").resolve().as_uri() + place
        is_wide = "document.documentElement.scrollWidth > innerWidth"
        whole = f"""(async () => {{
            {MEANS} await drawn();
            return [await (async () => {{ {script} }})(), {is_wide}];
        }})()"""
        result, scrolls_sideways = run(whole, width, height, address)
        assert not scrolls_sideways
        return result

    with request.param() as run:
        yield measure


SWEEP = """
history.replaceState = () => {};  // redrawing the address bar would take half of the time
const frames = [], next = one("#next");
while (next.getAttribute("aria-disabled") !== "true") {
    next.click();
    const wanted = all(".active > h2, .active .cards, .middle .fresh, .spread:has(.badge) .cards");
    const seats = all(".seat").map(box);
    frames.push({
        is_wide: document.documentElement.scrollWidth > innerWidth,
        controls: all("nav div > *").map((control) => box(control).toJSON()),
        in_order: seats.every((seat, at) => at == 0 || seat.top >= seats[at - 1].top),
        movers: all(".seat.active").length,
        hidden: wanted.filter(isCut).map((part) => part.outerHTML),
    });
}
return frames;
"""


@pytest.mark.parametrize(("width", "height"), [(320, 568), (844, 340), (1280, 740)])
@pytest.mark.parametrize("game", NAMES)
def test_on_every_frame_things_stay_put_and_the_move_is_in_sight(measure, game, width, height):
    players = find_game(game).seats[-1]
    ladder(f"play -g {game} --seed 16 --players {players} --rounds 1 --bots greedy -o g.json")
    frames = measure("replay g.json --review", width, height, SWEEP)
    controls = frames[0]["controls"]
    expected = {"is_wide": False, "controls": controls, "in_order": True, "movers": 1, "hidden": []}
    assert len(frames) == len(read("g.json")["rounds"][0]["moves"])
    assert [frame for frame in frames if frame != expected][:1] == []
    for control in controls:
        assert min(control["width"], control["height"]) >= 44
        assert height - 130 < control["top"] < control["bottom"] <= height
        assert control["right"] <= width


def test_hidden_seats_are_counted_and_turning_the_phone_keeps_the_mover_in_sight(measure):
    ladder("play --seed 16 --players 6 --rounds 1 --bots greedy -o g.json")
    sign = """return [
        one("#table").dataset.seats, getComputedStyle(one("#table"), "::after").display,
        all(".seat > h2").filter((name) => !isInSight(name)).length,
    ]"""
    text, display, unseen = measure("replay g.json", 390, 720, sign, "#round-1-end")
    assert text in (f"▼ {unseen} more", f"▼ {unseen + 1} more")  # one may be partly in sight
    assert display == "block"
    in_sight = 'return all(".active .card, .middle > :first-child .card").every(isInSight)'
    assert measure("replay g.json", 390, 720, in_sight, "#round-1-move-12")
    assert measure(None, 844, 340, in_sight)
    assert measure(None, 390, 720, in_sight)


def write_league():
    with open("league.json", "w") as file:
        for game in range(23):
            scores = {name: 15 + (7 * at + 11 * game) % 40 for at, name in enumerate(TWELVE)}
            scores[TWELVE[game % 12]] = 300
            print(json.dumps({"players": TWELVE, "rounds": [{"scores": scores}]}), file=file)


@pytest.mark.parametrize("rank", ["wins", "win-rate", "rounds", "average"])
def test_the_column_that_decides_a_league_is_in_sight(measure, rank):
    write_league()
    script = """const edge = box(one(".wide")).right;
        return [...one(".wide").querySelectorAll(".strong")].map((e) => box(e).right <= edge)"""
    assert measure(f"score league.json --combine --rank {rank}", 320, 568, script) == [True] * 12


@pytest.mark.parametrize("width", [320, 390, 1280])
def test_head_to_head_keeps_its_names_and_cuts_no_result(measure, width):
    write_league()
    script = """const wide = one(".crosstable .wide"), stops = [];
        wide.scrollIntoView();
        for (const x of [13, 77, 9999]) {
            wide.scrollTo(x, 9999);
            await drawn();
            const edge = box(one(".crosstable td")).right;
            const cut = all(".crosstable td + td").map(box)
                .filter((cell) => cell.left < edge - 3 && cell.right > edge + 3);
            stops.push([cut.length, all(".crosstable th bdi").filter(isInSight).length > 2]);
        }
        return stops;"""
    assert measure("score league.json --combine", width, 568, script) == [[0, True]] * 3
    # In several columns, a Chinese name would read backwards.
    assert measure(None, width, 568, 'return all(".turned th bdi").every((e) => box(e).width < 20)')


def test_a_long_round_keeps_its_number_and_headings_in_sight(measure):
    write_league()
    script = """scrollBy(0, 250);
        await drawn();
        return all(":target :is(h2, th)").filter(isInSight).map((each) => each.textContent)"""
    shown = measure("score league.json", 320, 568, script, "#game-1-round-1")
    assert shown == ["Round 1", "Player", "Points", "Total"]


@pytest.mark.parametrize("command", ["replay", "score", "score --combine"])
def test_a_name_is_not_broken_in_the_middle(measure, command):
    ladder("play --seed 1 --players Konstantinopoulos,Featherstonehaugh --bots greedy -o g.json")
    script = """const pieces = (name) => {
            const text = document.createRange();
            text.selectNodeContents(name);
            return text.getClientRects().length;
        };
        return all("bdi").filter((name) => pieces(name) > 1).map((e) => e.parentNode.outerHTML)"""
    assert measure(f"{command} g.json", 320, 568, script) == []
