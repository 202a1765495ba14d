"""Builds one subcommand at a time. Building all ten would slow every start."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from importlib import import_module
from inspect import Parameter, signature
from typing import Annotated, Any

import typer
from typer import Option
from typer.core import TyperCommand

from ladder_cli.engine.fields import HAND, Field, Scope, Takes
from ladder_cli.engine.game import Game
from ladder_cli.games import all_games

# Options such as --head, which a command gets from the fields that the games declare.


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


# A --help page whose options are grouped by their job.


GAME_OPTIONS = "*"  # in a group, every option that no group names: --head, --hand and their like


def grouped_command(groups: Mapping[str, Sequence[str]]) -> type[TyperCommand]:
    """Return a class of command whose --help lists each group's flags under its heading."""
    named = {flag for flags in groups.values() for flag in flags}

    def group_of(flags: Sequence[str]) -> str:
        flag = next((flag for flag in flags if flag in named), GAME_OPTIONS)
        return next(heading for heading, members in groups.items() if flag in members)

    class GroupedCommand(TyperCommand):
        def format_options(self, ctx: Any, formatter: Any) -> None:
            headings = ("Arguments", *groups)
            sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in headings}
            for param in self.get_params(ctx):
                is_argument = param.param_type_name == "argument"
                if row := param.get_help_record(ctx):
                    heading = "Arguments" if is_argument else group_of(param.opts)
                    sections[heading].append(row)
            for heading, rows in sections.items():
                with formatter.section(heading):
                    formatter.write_dl(rows)

    return GroupedCommand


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


def new_app() -> typer.Typer:
    settings = {"help_option_names": ["-h", "--help"]}
    return typer.Typer(add_completion=False, rich_markup_mode=None, context_settings=settings)


def add_command(
    app: typer.Typer, name: str, games: Callable[[], Iterable[Game]] = all_games
) -> None:
    """Import a subcommand and add it to the app, with the options that these games need."""
    python_name = name.replace("-", "_")
    module = import_module(f"ladder_cli.commands.{python_name}")
    function = getattr(module, python_name)
    # Given a summary, typer wraps it. One that it took from the docstring would be cut off.
    summary = (function.__doc__ or "").partition("\n")[0]
    # A module may set COMMAND, to lay out its own --help.
    register = app.command(name, cls=getattr(module, "COMMAND", None), short_help=summary)
    register(with_fields(name, function, games))


def load(name: str, games: Callable[[], Iterable[Game]] = all_games) -> Any:
    """Return one subcommand, ready to parse its arguments."""
    app = new_app()
    add_command(app, name, games)
    return typer.main.get_command(app)
