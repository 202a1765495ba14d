"""Options such as --head, which a command gets from the fields that the games declare."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

from typer import Option

from ladder_cli.engine.fields import HAND, Field, Scope, Takes
from ladder_cli.engine.game import Game

_SCOPES = {
    "validate-hand": (Scope.TABLE, Scope.PLAYER, Scope.CHECK, Scope.PLAY),
    "hint": (Scope.TABLE, Scope.PLAYER, Scope.HINT),
    "record": (Scope.TABLE, Scope.PLAYER, Scope.SOME, Scope.ONE),
}
_DEALING = ("deal", "play", "simulate")


def with_fields(
    command: str, function: Callable[..., Any], games: Callable[[], Iterable[Game]]
) -> Callable[..., Any]:
    """The function takes them as `**fields`."""
    if command not in (*_SCOPES, *_DEALING):
        return function
    fields: dict[str, Field] = {}
    is_for_all = command in ("record", *_DEALING)  # as against one player's cards
    for game in games():
        for field in (
            game.order_fields if command in _DEALING else game.fields_in(*_SCOPES[command])
        ):
            if is_for_all or field.name != HAND.name:  # elsewhere it is the arguments
                fields.setdefault(field.name, field)
    *own, _ = signature(function).parameters.values()
    after = next(at for at, each in enumerate(own, start=1) if each.name == "game")
    own[after:after] = [_parameter(field, is_for_all) for field in fields.values()]

    @wraps(function)
    def call(**options: object) -> Any:
        return function(**options)

    vars(call)["__signature__"] = signature(function).replace(parameters=own)
    return call


def _parameter(field: Field, is_for_all: bool) -> Parameter:
    if field.takes is Takes.NOTHING:
        flag = Annotated[bool | None, Option(f"--{field.name}", help=field.about)]
        return Parameter(field.name, Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=flag)
    metavar = field.takes.value
    if field.name == HAND.name or not (field.question or field.scope in (Scope.CHECK, Scope.PLAY)):
        metavar = "CARDS"
    kind: Any = str | None
    if is_for_all and (field.is_per_player or field.names_players):
        metavar = "NAME" if field.names_players else f"NAME={metavar}"
        kind = list[str] | None
    annotation = Annotated[kind, Option(metavar=metavar, help=field.about)]
    return Parameter(
        field.name, Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=annotation
    )
