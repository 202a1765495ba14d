"""`ladder rules`: the page of one game, for a person or a program."""

import sys
from typing import Annotated

from typer import Argument, Option

from ladder_cli.commands import options as opt
from ladder_cli.display.terminal import print_bytes, print_json, print_paged
from ladder_cli.engine.blocks import Markdown
from ladder_cli.engine.rule_text import rule_text, rules_json
from ladder_cli.games import find_game


def rules(
    name: Annotated[str | None, Argument(metavar="[GAME]", help="The same as -g.")] = None,
    game: opt.GameName = None,
    markdown: Annotated[bool, Option("--markdown", help="Print the page as Markdown.")] = False,
    json: opt.Json = False,
) -> None:
    """Show a game's rules, our rulings and its house rules.

    \b
    Examples:
      ladder rules
      ladder rules ladders
      ladder rules ladders-up --json
    """
    chosen = find_game(opt.one_game(name or None, game))
    if json:
        print_json(rules_json(chosen))
    elif markdown:
        print_bytes(rule_text(chosen).encode())
    else:
        print_paged([Markdown(rule_text(chosen))], sys.stdout)
