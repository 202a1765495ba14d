"""The manual is true: its commands run, its output is real, and it leaves nothing out."""

import inspect
import re
import shutil
import sys
from pathlib import Path

import pytest
from generate import generated
from support import ROOT, ladder, sh

import ladder_cli
from ladder_cli.commands.loading import COMMANDS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_examples_run_as_written(path, folder):
    """`sh` and `python` blocks must succeed, and a `console` block must print what it shows."""
    shutil.copytree(ROOT / "fixtures", folder / "fixtures")
    text = path.read_text("utf-8")
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if "jq " in block and not shutil.which("jq"):
            continue
        if kind == "sh":
            sh(f"set -e\n{block}")
        elif kind == "python":
            sh(f"'{sys.executable}' -", block)
        elif kind == "console":
            for command, shown in re.findall(
                r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE
            ):
                assert sh(command, status=None).out.rstrip() == shown.rstrip()


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_to_a_file_and_a_heading(path):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", path.read_text("utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), anchor


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"completion"}))
def test_help_leads_with_examples_that_run(name):
    text = ladder(f"{name} --help").out
    assert text.index("Examples:") < text.index("--help")
    ladder("deal --seed 42 --players Ann,Bo --bots Bo=greedy -o dealt.json")
    ladder("play dealt.json --move take --move AC")
    for example in re.findall(r"^    (ladder (?:.*\\\n)*.*)", text, re.MULTILINE):
        Path("game.json").unlink(missing_ok=True)
        if "-o game.json" not in example:
            shutil.copy("dealt.json", "game.json")
        run = ladder(example.removeprefix("ladder "), status=None)
        # Bare `play` wants a terminal, and the sample batch has lines that are meant to fail.
        assert run.status in (0, 1) or example == "ladder play" or "--batch" in example, run


def test_the_api_and_the_reason_codes_are_documented():
    methods = [name for name, _ in inspect.getmembers(ladder_cli.Match) if name[0] != "_"]
    codes = ["wrong-sum", "rank-limit", "incomplete", "leftover-not-picked", "wrong-animal"]
    codes += ["wrong-colourway", "too-short", "wild-kangaroo", "complete"]
    for name in (*ladder_cli.__all__, *methods, *codes):
        assert re.search(rf"[`.]{name}\b", page("scripting.md")), name


def test_generated_files_are_fresh():
    for path, text in generated().items():
        assert path.read_text("utf-8") == text, f"{path.name} is stale: run make generated"


def test_rules_and_version():
    assert "−15" in ladder("rules ladders").out
    assert {"name": "ace", "default": "high", "values": ["high", "both"]}.items() <= ladder(
        "rules -g ladders --json"
    ).json["house_rules"][3].items()
    assert (
        sh(f"'{sys.executable}' -m ladder_cli --version").out
        == f"ladder {ladder_cli.__version__}\n"
    )


def test_the_readmes_review_page_has_marks():
    example = re.search(
        r"^(.*--review) --format html", (ROOT / "README.md").read_text("utf-8"), re.M
    )
    assert any("review" in event for event in sh(f"{example[1]} --json").lines)
