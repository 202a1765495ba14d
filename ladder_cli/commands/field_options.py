"""Options such as --head, which a command gets from the fields that the games declare."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

from typer import Option

from ladder_cli.engine.fields import HAND, Field
from ladder_cli.engine.game import Game

_SCOPES = {
    "validate-hand": ("table", "player", "check"),
    "hint": ("table", "player", "hint"),
    "record": ("table", "player", "some", "one"),
}


def with_fields(
    command: str, function: Callable[..., Any], games: Callable[[], Iterable[Game]]
) -> Callable[..., Any]:
    """The function takes them as `**fields`."""
    if command not in _SCOPES:
        return function
    fields: dict[str, Field] = {}
    for game in games():
        for field in game.fields_in(*_SCOPES[command]):
            if command == "record" or field.name != HAND.name:  # elsewhere it is the arguments
                fields.setdefault(field.name, field)
    *own, _ = signature(function).parameters.values()
    after = next(at for at, each in enumerate(own, start=1) if each.name == "game")
    own[after:after] = [_parameter(field, command == "record") for field in fields.values()]

    @wraps(function)
    def call(**options: object) -> Any:
        return function(**options)

    vars(call)["__signature__"] = signature(function).replace(parameters=own)
    return call


def _parameter(field: Field, of_a_round: bool) -> Parameter:
    metavar = "CARDS" if field.name == HAND.name or field.scope == "hint" else "CARD"
    kind: Any = str | None
    if of_a_round and field.scope != "table":
        metavar = "NAME" if field.names_players else f"NAME={metavar}"
        kind = list[str] | None
    annotation = Annotated[kind, Option(metavar=metavar, help=field.about)]
    return Parameter(
        field.name, Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=annotation
    )
