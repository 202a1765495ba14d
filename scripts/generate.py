"""Rewrites the files that are made from the program: `make generated`."""

import json
import re
from importlib.resources import files
from pathlib import Path

from schema import schema

from ladder_cli.commands.completion import SHELLS
from ladder_cli.engine.rule_text import house_rule_list, own_text, shared_text
from ladder_cli.engine.rules import SHARED_RULES
from ladder_cli.games import NAMES, find_game

ROOT = Path(__file__).parent.parent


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


def generated() -> dict[Path, str]:
    shells = files("ladder_cli.commands") / "shells"
    scripts = {ROOT / "completions" / n: (shells / n).read_text("utf-8") for n in SHELLS.values()}
    log_schema = {ROOT / "ladder_cli" / "log.schema.json": json.dumps(schema(), indent=2) + "\n"}
    return {**scripts, **log_schema, ROOT / "docs" / "games.md": games_page()}


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, "utf-8")
