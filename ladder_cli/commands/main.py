"""The entry point: loads one subcommand, runs it, and turns every failure into a status."""

import io
import os
import re
import sys
from importlib import import_module
from typing import Annotated, Any

import typer

from ladder_cli import __version__
from ladder_cli.errors import InputError, LadderError, unknown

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
INTERRUPTED = 130
CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


def ladder(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> int:
    """Referee, scorekeeper and coach for Broken Ladder, Ladders and LaddersUp!.

    \b
    Examples:
      ladder validate-hand --head 5 --starter 3 AS 3S 3C 4H 5D
      ladder record night.json
      ladder play
      ladder deal --seed 42 | ladder play --bots greedy | ladder score

    Exit status: 0 done or yes, 1 a clear no, 2 unusable input. Each command has its own --help.
    """
    if not version:
        raise InputError("name a command; ladder --help lists them.")
    print(f"ladder {__version__}")
    return 0


def _app() -> typer.Typer:
    settings = {"help_option_names": ["-h", "--help"]}
    return typer.Typer(add_completion=False, rich_markup_mode=None, context_settings=settings)


def _function(name: str) -> Any:
    python_name = name.replace("-", "_")
    return getattr(import_module(f"ladder_cli.commands.{python_name}"), python_name)


def load(name: str) -> Any:
    """One subcommand on its own. Building all ten would slow every start."""
    app = _app()
    app.command(name)(_function(name))
    return typer.main.get_command(app)


def _root(*, listing: bool) -> Any:
    app = _app()
    app.callback(invoke_without_command=True)(ladder)
    for name in COMMANDS if listing else ():
        app.command(name)(_function(name))
    return typer.main.get_command(app)


def _shield_cards(args: list[str], command: Any) -> list[str]:
    """Give signed cards a true minus, so that -3 and -10h are never parsed as options."""
    if not any(param.name == "cards" for param in command.params):
        return args
    valued = {opt for p in command.params if not getattr(p, "is_flag", False) for opt in p.opts}
    return [
        "−" + arg[1:]
        if before not in valued and re.match(r"(?i)-(\d|[ajqkt][shdc]?\b)", arg)
        else arg
        for before, arg in zip(["", *args], args, strict=False)
    ]


def _dispatch(args: list[str]) -> int:
    if args[:1] == ["help"]:
        args = [*args[1:2], "--help"]
    name, *rest = args or ["--help"]
    if name == "__complete":
        from ladder_cli.commands.completion import complete

        return complete(*rest[:2])
    if name in COMMANDS:
        command, prog = load(name), f"ladder {name}"
        rest = _shield_cards(rest, command)
    elif name.startswith("-"):
        command, prog, rest = _root(listing=name != "--version"), "ladder", [name, *rest]
    else:
        raise unknown("command", name, COMMANDS)
    # Not command.main(), which would exit with 1 on a closed pipe.
    try:
        with command.make_context(prog, rest) as context:
            return int(command.invoke(context) or 0)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        raise InputError(f"{error.format_message().rstrip('.')}. See {prog} --help.") from None


def _attempt(args: list[str]) -> int:
    try:
        status = _dispatch(args)
        sys.stdout.flush()
    except LadderError as error:
        failure = error
    except MemoryError:
        failure = InputError("there is not enough memory for this input.")
    except BrokenPipeError:
        raise
    except OSError as error:
        _silence(sys.stdout)
        failure = InputError(f"the output cannot be written: {str(error.strerror).lower()}.")
    else:
        return status
    from ladder_cli.display.terminal import report

    return report(failure)


def run(args: list[str]) -> int:
    try:
        return _attempt(args)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        _silence(sys.stdout)
        _silence(sys.stderr)
        return CLOSED_PIPE


def _silence(stream: Any) -> None:
    """Drop what is still buffered, or the last flush would fail and change the status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="surrogateescape" if mode == "r" else "backslashreplace")
    sys.exit(run(sys.argv[1:]))
