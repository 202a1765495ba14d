"""A view as a user's type checker sees it: any game's keys can be read, and no other."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypedDict, cast

from ladder_cli.engine import bots
from ladder_cli.engine import view as engine

if TYPE_CHECKING:
    from ladder_cli.games.broken_ladder import rules as broken_ladder_rules
    from ladder_cli.games.broken_ladder import view as broken_ladder
    from ladder_cli.games.ladders import rules as ladders_rules
    from ladder_cli.games.ladders import view as ladders
    from ladder_cli.games.ladders_up import rules as ladders_up_rules
    from ladder_cli.games.ladders_up import view as ladders_up

    class Rules(broken_ladder_rules.Rules, ladders_rules.Rules, ladders_up_rules.Rules): ...

    class Details(broken_ladder.Details, ladders.Details, ladders_up.Details): ...

    class _TwoWays(TypedDict):
        stacks: Any  # a list in Ladders, and by player in LaddersUp!

    class Table(_TwoWays, broken_ladder.Table, ladders.Table, ladders_up.Table): ...

    View = engine.View[Rules, Table, Details]
else:
    View = engine.View

BotFunction = Callable[[View, list[str]], str]


def public(view: engine.View) -> View:
    return cast(View, view)


def private(bot: BotFunction) -> bots.OwnBot:
    return cast(bots.OwnBot, bot)
