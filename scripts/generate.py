"""Rewrites the files that are made from the program: `make generated`."""

import inspect
import json
import re
from collections import Counter
from importlib.resources import files
from pathlib import Path
from textwrap import fill

from schema import schema

from ladder_cli.commands.completion import SHELLS
from ladder_cli.commands.loading import COMMANDS, load
from ladder_cli.engine.rule_text import house_rule_list, own_text, shared_text
from ladder_cli.engine.rules import SHARED_RULES
from ladder_cli.games import NAMES, find_game

ROOT = Path(__file__).parent.parent
WIDTH = 100


def games_page() -> str:
    def demoted(page: str) -> str:
        return re.sub(r"^#", "##", page, flags=re.MULTILINE)

    parts = [
        "# The games\n",
        "<!-- Made by `make generated` from the rule pages in ladder_cli/games. -->\n",
        "Each game's published rules come first, then our rulings where those are silent, then\n"
        "the house rules that `--rule NAME=VALUE` sets. `ladder rules GAME` shows the same text.\n",
    ]
    for game in map(find_game, NAMES):
        own_rules = [rule for rule in game.house_rules if rule not in SHARED_RULES]
        parts += [demoted(own_text(game)), f"### House rules\n\n{house_rule_list(own_rules)}"]
    return "\n".join([*parts, shared_text(), f"### House rules\n\n{house_rule_list(SHARED_RULES)}"])


def commands_page() -> str:
    """Each command's --help, with the options that several have in common said once."""
    commands = {name: load(name) for name in COMMANDS}
    rows = {name: help_rows(command) for name, command in commands.items()}
    uses = Counter(row for own in rows.values() for row in own)
    shared = {}  # by flag, in the form that most commands give it
    for row, times in uses.most_common():
        if times > 1 and row[0].startswith("-"):
            shared.setdefault(re.search(r"--[\w-]+", row[0])[0], row)
    parts = [
        "# Commands\n",
        "<!-- Made by `make generated` from each command's --help. -->\n",
        "`python -m ladder_cli` is the same program, and `ladder --version` names its release.\n"
        "[Shared options](#shared-options) are described once, at the end. Those that take a pair\n"
        "such as `NAME=VALUE` may be repeated, as may `--move` and `--skip-line`.\n",
    ]
    for name, command in commands.items():
        about = inspect.cleandoc(command.help).replace("\b\n", "")
        own = [row for row in rows[name] if row not in shared.values()]
        lines = [about, "", *listed(own)]
        if others := [flag for flag, row in shared.items() if row in rows[name]]:
            lines.append(fill(" ".join(["Also", *others]), WIDTH, break_on_hyphens=False))
        parts.append(section(name, lines))
    return "\n".join([*parts, section("Shared options", listed(list(shared.values())))])


def help_rows(command) -> list[tuple[str, str]]:
    context = command.context_class(command)
    return [param.get_help_record(context) for param in command.params]


def listed(rows: list[tuple[str, str]]) -> list[str]:
    return [
        fill(f"{flags:<22}  {about}", WIDTH, subsequent_indent=" " * 24) for flags, about in rows
    ]


def section(heading: str, lines: list[str]) -> str:
    return "\n".join([f"## {heading}", "", "```text", *lines, "```", ""])


def generated() -> dict[Path, str]:
    shells = files("ladder_cli.commands") / "shells"
    scripts = {ROOT / "completions" / n: (shells / n).read_text("utf-8") for n in SHELLS.values()}
    log_schema = {ROOT / "ladder_cli" / "log.schema.json": json.dumps(schema(), indent=2) + "\n"}
    pages = {ROOT / "docs/games.md": games_page(), ROOT / "docs/commands.md": commands_page()}
    return {**scripts, **log_schema, **pages}


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, "utf-8")
