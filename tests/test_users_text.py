"""Whatever a user writes stays text in every format, and stays as it was typed in the log."""

import csv
import io
import json
import random
import re
import unicodedata

import pytest
from markdown_it import MarkdownIt
from support import ladder, read, write

import ladder_cli
from ladder_cli.commands.main import run

FORMULAS = ["=1+1", "+1", "-1+A1", "@SUM(A1)", "＝1", "'=1", " =1", "a;=1", ';"=1']
MARKUP = ["<img src=x>", "</script>", "[a](b)", "**a**", "a|b", "`c`", "\\", "&amp;", ":smile:"]
MARKUP += ["[bold]", "http://a.b", "www.a.b", '"', ",", ";", "# a", "Zoë", "李"]
CONTROLS = ["\r", "\n", "\r\n", "\t", "\0", "\x1b[31m", "\x07", "\x7f", "\x85", "\x9b2J", "\x0b"]
CONTROLS += ["\u2028", "\u202e", "\u2066", "\u200f"]
SHOWN_AS = [
    f"score {files} --format {form}"
    for form in ("text", "summary", "markdown", "csv", "html", "json", "log")
    for files in ("n.json", "n.json g.json", "--combine n.json g.json")
    if form != "log" or "--combine" not in files
]
SHOWN_AS += [
    "replay n.json",
    "replay g.json",
    "replay n.json --format html",
    "replay g.json --json",
]
SHOWN_AS += ["replay g.json --format html", "replay --verify n.json g.json"]


def text(rng, pieces):
    return "".join(rng.choices(pieces, k=rng.randint(1, 4)))


def write_games(rng):
    """A night with a slip, so that a doubt names its players; and a dealt game."""
    labels = [text(rng, FORMULAS + MARKUP) + letter for letter in ("x", "yy", "zzz")]
    *players, seed = labels
    night = ladder_cli.night(players)
    margins = [text(rng, FORMULAS + MARKUP + CONTROLS) + "end" for _ in range(4)]
    for points, date, note in ((340, *margins[:2]), (344, *margins[2:])):
        night.record(dict(zip(players, (points, 30), strict=True)), date=date, note=note)
    night.save("n.json", force=True)
    game = ladder_cli.deal(seed, players=players, rules={"rounds": 1})
    game.play(dict.fromkeys(players, "greedy"))
    game.save("g.json", force=True)
    return night.players, [each.strip() for each in margins]


def acts_on_a_terminal(char):
    is_direction = unicodedata.bidirectional(char) in ("RLO", "LRI") or char == "\u200f"
    return char != "\n" and (unicodedata.category(char) in ("Cc", "Zl") or is_direction)


def check_csv(out):
    header, *rows = csv.reader(io.StringIO(out, newline=""), strict=True)
    assert {len(row) for row in rows} == {len(header)}
    for line in (line for row in rows for cell in row for line in re.split("[\n;]", cell)):
        assert not re.match(r"\s*[-=+@＝]", line) or re.fullmatch(r"-\d+(\.\d+)?", line), line


def check_markdown(out):
    tokens = MarkdownIt().enable("table").parse(out)
    inline = {part.type for token in tokens for part in token.children or ()}
    assert inline <= {"text", "strong_open", "strong_close"}
    assert not [token for token in tokens if token.type in ("html_block", "heading_open", "fence")]


@pytest.mark.parametrize("seed", range(25))
def test_every_field_in_every_format(seed, capsys):
    players, margins = write_games(random.Random(seed))
    saved = [each[key] for each in read("n.json")["rounds"] for key in ("date", "note")]
    assert saved == margins
    for line in SHOWN_AS:
        assert run(line.split()) == 0, line
        out, err = capsys.readouterr()
        assert not any(map(acts_on_a_terminal, out + err)), line
        if line.endswith("markdown"):
            check_markdown(out)
        elif line.endswith("html"):
            assert "<img" not in out
            assert out.count("</script>") == out.count("<script")
        elif line.endswith("csv"):
            check_csv(out)
        if line.endswith("csv") and "--combine" not in line:
            with open("back.csv", "w", encoding="utf-8", newline="") as file:
                file.write(out)
            assert run(["score", "back.csv", "--json"]) == 0, out
            back = json.loads(capsys.readouterr().out.splitlines()[0])
            assert back["totals"] == dict(zip(players, (684, 60), strict=True)), out


def test_a_carriage_return_begins_no_row():
    ladder("record night.json --round 1 --note $'a\\r=1+1'")
    table = ladder("score night.json night.json --format csv").out
    assert '"a\n\'=1+1"' in table
    assert ladder("score --json", table).lines[0]["rounds"][0]["note"] == "a\n=1+1"
    assert read("night.json")["rounds"][0]["note"] == "a\r=1+1"


def test_an_escape_is_spelt_out_alike_in_every_format():
    write("n.json", {"players": ["A", "B"], "rounds": [{"scores": {"A": 90}, "note": "\x1b[2J"}]})
    for form in ("text", "csv", "html", "markdown"):
        assert "\\x1b" in ladder(f"score n.json --format {form}").out
