"""Builds one subcommand at a time. Building all ten would slow every start."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

import typer

from ladder_cli.commands.field_options import with_fields
from ladder_cli.engine.game import Game
from ladder_cli.games import all_games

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
