"""The five things that each game gives a type of its own.

Outside a game's folder, `Game`, `State` or `View` is written bare, and means these defaults: any
game's, of which only the shared rules can be read.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeVar

from ladder_cli.engine.fields import Result
from ladder_cli.engine.house_rules import SharedRules

JsonObject = Mapping[str, object]
AnyMove = tuple[object, ...]  # a game's own NamedTuple, whose str() is its text in a log

if TYPE_CHECKING:
    from typing_extensions import TypeVar as Defaulted

    RulesT = Defaulted("RulesT", bound=SharedRules, default=SharedRules)
    TableT = Defaulted("TableT", bound=JsonObject, default=JsonObject)
    DetailsT = Defaulted("DetailsT", bound=JsonObject, default=JsonObject)
    ResultT = Defaulted("ResultT", default=Result)
    MoveT = Defaulted("MoveT", bound=AnyMove, default=AnyMove)
else:
    # Python itself has defaults only from 3.13.
    RulesT, TableT, DetailsT, ResultT, MoveT = map(
        TypeVar, ("RulesT", "TableT", "DetailsT", "ResultT", "MoveT")
    )
