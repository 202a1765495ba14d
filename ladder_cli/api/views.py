"""The public `View`: all that one player knows.

>>> from ladder_cli import deal
>>> view = deal(1, players=["Ann", "Bo"], head="5H").view("Bo")
>>> view.player, view.turn, view.table["head"]
('Bo', 'Ann', '5H')

At run time it is the engine's view. A type checker sees the keys of every game, and no others.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypedDict, cast

from ladder_cli.engine import bots
from ladder_cli.engine import view as engine

if TYPE_CHECKING:
    from ladder_cli.games.broken_ladder import rules as broken_ladder_rules
    from ladder_cli.games.broken_ladder import state as broken_ladder
    from ladder_cli.games.ladders import rules as ladders_rules
    from ladder_cli.games.ladders import state as ladders
    from ladder_cli.games.ladders_up import rules as ladders_up_rules
    from ladder_cli.games.ladders_up import state as ladders_up

    class Rules(broken_ladder_rules.Rules, ladders_rules.Rules, ladders_up_rules.Rules): ...

    class Details(broken_ladder.Details, ladders.Details, ladders_up.Details): ...

    class _Stacks(TypedDict):
        stacks: Any  # a list in Ladders, and by player in LaddersUp!

    class Table(_Stacks, broken_ladder.Table, ladders.Table, ladders_up.Table): ...

    View = engine.View[Rules, Table, Details]
else:
    View = engine.View

BotFunction = Callable[[View, list[str]], str]


def as_public_view(view: engine.View) -> View:
    """Return the same view, under the type that users see."""
    return cast(View, view)


def as_own_bot(bot: BotFunction) -> bots.OwnBot:
    """Return the same function, under the type that the engine takes."""
    return cast(bots.OwnBot, bot)
