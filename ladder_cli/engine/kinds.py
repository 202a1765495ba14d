"""The five things that each game gives a type of its own.

Outside a game's folder, `Game`, `State` or `View` is written bare, and means these defaults: any
game's, of which only the shared rules can be read.
"""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, TypeVar

from ladder_cli.engine.house_rules import SharedRules

JsonObject = Mapping[str, object]

if TYPE_CHECKING:
    from typing_extensions import TypeVar as Defaulted

    RulesT = Defaulted("RulesT", bound=SharedRules, default=SharedRules)
    TableT = Defaulted("TableT", bound=JsonObject, default=JsonObject)
    DetailsT = Defaulted("DetailsT", bound=JsonObject, default=JsonObject)
    ResultT = Defaulted("ResultT", bound=JsonObject, default=JsonObject)
    MoveT = Defaulted("MoveT", bound=Hashable, default=Hashable)  # str() gives its text in a log
else:
    # Python itself has defaults only from 3.13.
    RulesT, TableT, DetailsT, ResultT, MoveT = map(
        TypeVar, ("RulesT", "TableT", "DetailsT", "ResultT", "MoveT")
    )
