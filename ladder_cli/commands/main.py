"""The entry point: loads one subcommand, runs it, and turns every failure into a status."""

import errno
import gc
import io
import os
import re
import sys
from contextlib import suppress
from itertools import pairwise
from typing import Annotated, Any

import typer

from ladder_cli import signals
from ladder_cli.colour_words import begins_a_card
from ladder_cli.commands.loading import COMMANDS, SHORT_NAMES, add, load, new_app
from ladder_cli.engine.fields import Takes
from ladder_cli.errors import InputError, LadderError, speak_of_flags, unknown
from ladder_cli.games import find_game
from ladder_cli.version import __version__

CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended
_CARD_VALUES = (Takes.CARD.value, Takes.LADDER.value)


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


def _command(name: str, args: list[str]) -> Any:
    """With the options of the game that -g names; or of every game, if those are not enough."""
    named = next((value for flag, value in pairwise(args) if flag in ("-g", "--game")), None)
    with suppress(InputError):
        command = load(name, lambda: [find_game(named)])
        known = {flag for param in command.params for flag in (*param.opts, *param.secondary_opts)}
        if all(arg in known for arg in args if re.match(r"--|-[gh]", arg)):
            return command
    return load(name)


def _root(*, listing: bool) -> Any:
    app = new_app()
    app.callback(invoke_without_command=True)(ladder)
    for name in COMMANDS if listing else ():
        add(app, name)
    return typer.main.get_command(app)


def _shield_cards(args: list[str], command: Any) -> list[str]:
    """Give signed cards a true minus, so that -3, -10h and -> are never parsed as options."""
    if not any(param.name == "cards" for param in command.params):
        return args
    valued = {opt for p in command.params if not getattr(p, "is_flag", False) for opt in p.opts}
    loose = [arg if before not in valued else "" for before, arg in pairwise(["", *args])]
    # A lone -q is a black Queen only among other cards that have no suit.
    suitless = r"(?i)[-+−]\d|[+−]\w|(-?[ajqkt]|\d+|[rb]\w+)\W*$"
    is_alone = sum(bool(re.match(suitless, arg)) for arg in loose) < 2
    return [
        arg
        if not re.match(r"(?i)-(\d|-?>|[ajqkt][shdc]?\b)", each)
        or (is_alone and re.fullmatch("-[ajqkt]", each))
        else "−" + arg[1:]
        for arg, each in zip(args, loose, strict=True)
    ]


def _join_colours(args: list[str], command: Any) -> list[str]:
    """Keep a card whole that was typed without its quotes: `--gazump red fox`."""
    card_options = {
        flag for param in command.params if param.metavar in _CARD_VALUES for flag in param.opts
    }
    joined: list[str] = []
    for arg in args:
        follows_option = len(joined) > 1 and joined[-2] in card_options
        if follows_option and begins_a_card(joined[-1]) and not arg.startswith("-"):
            joined[-1] += f" {arg}"
        else:
            joined.append(arg)
    return joined


def _dispatch(args: list[str]) -> int:
    if args[:1] == ["help"]:
        args = [*args[1:2], "--help"]
    name, *rest = args or ["--help"]
    if name == "__complete":
        from ladder_cli.commands.completion import complete

        return complete(*rest[:3])
    if name in (*COMMANDS, *SHORT_NAMES):
        command = _command(SHORT_NAMES.get(name, name), rest)
        prog = f"ladder {name}"
        rest = _shield_cards(_join_colours(rest, command), command)
    elif name.startswith("-"):
        command, prog, rest = _root(listing=name != "--version"), "ladder", [name, *rest]
    else:
        raise unknown("command", name, [*COMMANDS, *SHORT_NAMES])
    # Not command.main(), which would exit with 1 on a closed pipe.
    try:
        with signals.listening(), command.make_context(prog, rest) as context:
            return int(command.invoke(context) or 0)
    except InputError as error:
        for typed in (arg for arg in args if re.fullmatch("-[ajqkt]", arg) and arg not in rest):
            error.message += f" There is no option {typed}, so it was read as a black card."
        raise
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
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno == errno.EPIPE or (sys.platform, error.errno) == ("win32", errno.EINVAL):
            raise BrokenPipeError from None
        _silence(sys.stdout)
        failure = InputError(f"the output cannot be written: {str(error.strerror).lower()}.")
    else:
        return status
    from ladder_cli.display.terminal import print_error

    return print_error(failure)


def run(args: list[str]) -> int:
    speak_of_flags(True)
    try:
        return _attempt(args)
    except KeyboardInterrupt:
        if sys.stderr.isatty():
            print(file=sys.stderr)  # past the ^C
        return signals.INTERRUPTED
    except BrokenPipeError:
        _silence(sys.stdout)
        _silence(sys.stderr)
        return CLOSED_PIPE
    finally:
        speak_of_flags(False)


def _silence(stream: Any) -> None:
    """Drop what is still buffered, or the last flush would fail and change the status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Notes(io.TextIOWrapper):
    """A stderr whose failure costs the notes, and neither the work nor the status."""

    def write(self, text: str) -> int:
        try:
            super().write(text)
            self.flush()
        except BrokenPipeError:
            raise
        except OSError:
            _silence(self)
        return len(text)


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="surrogateescape" if mode == "r" else "backslashreplace")
    sys.stderr = _Notes(sys.stderr.buffer, sys.stderr.encoding, "backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()  # or Python would look through every object once more as it exits
    sys.exit(status)
