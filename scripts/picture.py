"""Draws the README's pictures from real games, in a terminal and a browser: `make picture`."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

import pexpect
from browser import chromium
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

COMMAND = "play --seed 7 --players Ann,Bo,Cy --bots human,greedy,expert"
COLUMNS = 80
PAGE = (
    "play --seed 7 --players Ann,Bo,Cy --bots expert,greedy,random",
    "replay --review --format html",
)
DOCS = Path(__file__).parent.parent / "docs"


def screen() -> str:
    with tempfile.TemporaryDirectory() as folder:
        args = ["-m", "ladder_cli", *COMMAND.split()]
        game = pexpect.spawn(
            sys.executable,
            args,
            cwd=folder,
            env={"TERM": "dumb", "FORCE_COLOR": "1", "LANG": "C.UTF-8"},
            dimensions=(40, COLUMNS),
            encoding="utf-8",
        )
        game.logfile_read = shown = io.StringIO()
        for move in ("d", "hint"):
            game.expect(r"Ann: .*\? ")
            game.sendline(move)
        game.expect(r"Ann: .*\? ")
        game.close()
    return shown.getvalue().replace("\r", "")


def draw_terminal() -> None:
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    console.print(Text.from_ansi(screen()))
    svg = console.export_svg(title=f"ladder {COMMAND}", theme=MONOKAI, unique_id="play")
    # The picture should not fetch a web font.
    start, end = svg.index("@font-face"), svg.index(".play-matrix")
    svg = svg[:start] + svg[end:]
    svg = svg.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, monospace")
    svg = svg.replace("<text ", '<text xml:space="preserve" ')  # or some viewers drop the indents
    (DOCS / "play.svg").write_text(svg, "utf-8")


def draw_page() -> None:
    made = b""
    for command in PAGE:
        args = [sys.executable, "-m", "ladder_cli", *command.split()]
        made = subprocess.run(args, input=made, capture_output=True, check=True).stdout
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_content(made.decode())
        page.fill("#slider", "12")
        page.locator("#slider").blur()
        page.screenshot(path=DOCS / "replay.png")


if __name__ == "__main__":
    draw_terminal()
    draw_page()
