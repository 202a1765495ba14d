"""Builds one subcommand at a time, since building all ten would slow every start.

A subcommand is the function of that name, in the module of that name. In place of its `**fields`
it gets an option, such as --head, for each field that the games declare.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from importlib import import_module
from inspect import Parameter, signature
from itertools import pairwise
from typing import Annotated, Any

import typer
from typer import Option

from ladder_cli.engine.fields import HAND, Field, Scope, Takes
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError
from ladder_cli.games import all_games, find_game

COMMANDS = (
    "validate-hand",
    "deal",
    "play",
    "score",
    "record",
    "replay",
    "hint",
    "simulate",
    "rules",
    "completion",
)
SHORT_NAMES = {"check": "validate-hand"}

_FIELDS: dict[str, Callable[[Game], Iterable[Field]]] = {
    "validate-hand": lambda game: game.checked_fields,
    "hint": lambda game: game.fields_in(Scope.TABLE, Scope.PLAYER, Scope.HINT),
    "record": lambda game: game.result_fields,
    "deal": lambda game: game.order_fields,
    "play": lambda game: game.order_fields,
    "simulate": lambda game: game.order_fields,
}
_FOR_ONE_PLAYER = ("validate-hand", "hint")  # whose hand is the command's arguments


def load(name: str, games: Callable[[], Iterable[Game]] = all_games) -> Any:
    """Return a subcommand with the options of these games, ready to parse its arguments."""
    app = _new_app()
    _add_command(app, name, games)
    return typer.main.get_command(app)


def load_for(name: str, args: list[str]) -> Any:
    """Return a subcommand with only one game's options, if these arguments need no others."""
    # Loading every game would add 6% to a check, which scripts start once a hand.
    game = next((value for flag, value in pairwise(args) if flag in ("-g", "--game")), None)
    with suppress(InputError):
        command = load(name, lambda: [find_game(game)])
        # --help is not among these, so it lists every game's options.
        known = {flag for param in command.params for flag in (*param.opts, *param.secondary_opts)}
        if known.issuperset(arg for arg in args if arg.startswith(("--", "-g", "-h"))):
            return command
    return load(name)


def load_root(function: Callable[..., int], *, with_subcommands: bool) -> Any:
    """Return `ladder` itself, for its --help and --version."""
    app = _new_app()
    app.callback(invoke_without_command=True)(function)
    if with_subcommands:
        for name in COMMANDS:
            _add_command(app, name, all_games)
    return typer.main.get_command(app)


def _new_app() -> typer.Typer:
    settings = {"help_option_names": ["-h", "--help"]}
    return typer.Typer(add_completion=False, rich_markup_mode=None, context_settings=settings)


def _add_command(app: typer.Typer, name: str, games: Callable[[], Iterable[Game]]) -> None:
    python_name = name.replace("-", "_")
    module = import_module(f"ladder_cli.commands.{python_name}")
    function = getattr(module, python_name)
    if name in _FIELDS:
        function = _with_options(function, _field_options(name, games()))
    # Given a summary, typer wraps it. One that it took from the docstring would be cut off.
    summary = (function.__doc__ or "").partition("\n")[0]
    # A module may have a Command, to lay out its own --help.
    app.command(name, cls=getattr(module, "Command", None), short_help=summary)(function)


def _with_options(function: Callable[..., Any], added: list[Parameter]) -> Callable[..., Any]:
    """Return a copy of a command's function, with more options after its --game."""
    *own, _fields = signature(function).parameters.values()
    after_game = [parameter.name for parameter in own].index("game") + 1
    own[after_game:after_game] = added

    @wraps(function)
    def call(**options: object) -> Any:
        return function(**options)

    vars(call)["__signature__"] = signature(function).replace(parameters=own)
    return call


def _field_options(command: str, games: Iterable[Game]) -> list[Parameter]:
    """Return an option for each field that a command takes. Of namesakes, the first counts."""
    for_one_player = command in _FOR_ONE_PLAYER
    types: dict[str, Any] = {}
    for game in games:
        for field in _FIELDS[command](game):
            is_arguments = for_one_player and field.name == HAND.name
            if field.name not in types and not is_arguments:
                types[field.name] = _option_type(field, for_one_player)
    return [
        Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=annotation)
        for name, annotation in types.items()
    ]


def _option_type(field: Field, for_one_player: bool) -> Any:
    """Return the type that tells typer of a field: a flag, a repeated option or a plain one."""
    if field.takes is Takes.NOTHING:
        return Annotated[bool | None, Option(f"--{field.name}", help=field.about)]
    if field.names_players:
        return Annotated[list[str] | None, Option(metavar="NAME", help=field.about)]
    is_asked_or_checked = field.question or field.scope in (Scope.CHECK, Scope.PLAY)
    metavar = field.takes.value if is_asked_or_checked and field.name != HAND.name else "CARDS"
    if field.is_per_player and not for_one_player:
        return Annotated[list[str] | None, Option(metavar=f"NAME={metavar}", help=field.about)]
    return Annotated[str | None, Option(metavar=metavar, help=field.about)]
