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
_FOR_EVERY_PLAYER = ("record", *_DEALING)  # the other commands take one player's cards


def with_fields(
    command: str, function: Callable[..., Any], games: Callable[[], Iterable[Game]]
) -> Callable[..., Any]:
    """Return a command's function with an option for each field, in place of its `**fields`."""
    if command not in (*_SCOPES, *_DEALING):
        return function
    for_every_player = command in _FOR_EVERY_PLAYER
    fields = _fields_for(command, games())
    if not for_every_player:
        fields.pop(HAND.name, None)  # the hand is the command's arguments
    added = [_parameter(field, for_every_player) for field in fields.values()]
    own = list(signature(function).parameters.values())[:-1]  # all but `**fields`
    after_game = [parameter.name for parameter in own].index("game") + 1
    parameters = own[:after_game] + added + own[after_game:]

    @wraps(function)
    def call(**options: object) -> Any:
        return function(**options)

    vars(call)["__signature__"] = signature(function).replace(parameters=parameters)
    return call


def _fields_for(command: str, games: Iterable[Game]) -> dict[str, Field]:
    """Return the fields that a command takes, by name. Of two with one name, the first counts."""
    fields: dict[str, Field] = {}
    for game in games:
        taken = game.order_fields if command in _DEALING else game.fields_in(*_SCOPES[command])
        for field in taken:
            fields.setdefault(field.name, field)
    return fields


def _parameter(field: Field, for_every_player: bool) -> Parameter:
    annotation = _annotation(field, for_every_player)
    return Parameter(
        field.name, Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=annotation
    )


def _annotation(field: Field, for_every_player: bool) -> Any:
    """Return the type that tells typer of a field: a flag, a repeated option or a plain one."""
    if field.takes is Takes.NOTHING:
        return Annotated[bool | None, Option(f"--{field.name}", help=field.about)]
    if for_every_player and field.names_players:
        return Annotated[list[str] | None, Option(metavar="NAME", help=field.about)]
    metavar = _metavar(field)
    if for_every_player and field.is_per_player:
        return Annotated[list[str] | None, Option(metavar=f"NAME={metavar}", help=field.about)]
    return Annotated[str | None, Option(metavar=metavar, help=field.about)]


def _metavar(field: Field) -> str:
    is_asked_or_checked = field.question or field.scope in (Scope.CHECK, Scope.PLAY)
    if is_asked_or_checked and field.name != HAND.name:
        return field.takes.value
    return "CARDS"
