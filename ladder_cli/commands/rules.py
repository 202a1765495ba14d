from typing import Annotated

from typer import Argument, Option

from ladder_cli.commands import options as opt
from ladder_cli.display.terminal import emit, show, write
from ladder_cli.errors import InputError
from ladder_cli.games import find_game
from ladder_cli.games.page import Markdown
from ladder_cli.games.rule_page import rule_page, rules_json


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
    chosen = find_game(name or game)
    if opt.named_game(game) not in (None, chosen):
        raise InputError("two different games are named; give one.")
    if json:
        emit(rules_json(chosen))
    elif markdown:
        write(rule_page(chosen).encode())
    else:
        show([Markdown(rule_page(chosen))])
