"""The entry point: loads one subcommand, runs it, and turns every failure into a status."""

import errno
import gc
import io
import os
import re
import sys
from itertools import pairwise
from typing import Annotated, Any

import typer

from ladder_cli import signals
from ladder_cli.cards.deck import begins_a_card
from ladder_cli.commands.loading import COMMANDS, SHORT_NAMES, load_for, load_root
from ladder_cli.engine.fields import Takes
from ladder_cli.errors import InputError, LadderError, speak_of_flags, unknown
from ladder_cli.version import __version__

_CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended

_CARD_METAVARS = (Takes.CARD.value, Takes.LADDER.value)
_SIGNED_CARD_OR_ARROW = r"(?i)-(\d|-?>|[ajqkt][shdc]?\b)"
_SUITLESS_CARD = r"(?i)[-+−]\d|[+−]\w|(-?[ajqkt]|\d+|[rb]\w+)\W*$"
_CARD_OR_FLAG = ("-a", "-j", "-q", "-k", "-t")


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


def main() -> None:
    _prepare_streams()
    status = run(sys.argv[1:])
    gc.freeze()  # or Python looks through every object as it exits, and a check takes 9% longer
    sys.exit(status)


def run(args: list[str]) -> int:
    """Run `ladder` with these arguments, and return its exit status."""
    speak_of_flags(True)
    try:
        return _dispatch_and_report(args)
    except KeyboardInterrupt:
        if sys.stderr.isatty():
            print(file=sys.stderr)  # past the ^C
        return signals.INTERRUPTED
    except BrokenPipeError:
        _silence(sys.stdout)
        _silence(sys.stderr)
        return _CLOSED_PIPE
    finally:
        speak_of_flags(False)


def _dispatch_and_report(args: list[str]) -> int:
    try:
        status = _dispatch(args)
        sys.stdout.flush()
    except LadderError as error:
        failure = error
    except MemoryError:
        failure = InputError("there is not enough memory for this input.")
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise BrokenPipeError from None
        _silence(sys.stdout)
        failure = InputError(f"the output cannot be written: {str(error.strerror).lower()}.")
    else:
        return status
    from ladder_cli.display.terminal import print_error

    return print_error(failure)


def _dispatch(args: list[str]) -> int:
    """Run the command that the first argument names, and return its status."""
    if args[:1] == ["help"]:
        args = [*args[1:2], "--help"]
    name, *rest = args or ["--help"]
    if name == "__complete":
        from ladder_cli.commands.completion import complete

        return complete(*rest[:3])
    if name in (*COMMANDS, *SHORT_NAMES):
        command = load_for(SHORT_NAMES.get(name, name), rest)
        program = f"ladder {name}"
        rest = _join_colours(rest, command)
        rest = _shield_signed_cards(rest, command)
    elif name.startswith("-"):
        command = load_root(ladder, with_subcommands=name != "--version")
        program = "ladder"
        rest = [name, *rest]
    else:
        raise unknown("command", name, [*COMMANDS, *SHORT_NAMES])
    # Not command.main(), which would exit with 1 on a closed pipe.
    try:
        with signals.listening(), command.make_context(program, rest) as context:
            return int(command.invoke(context) or 0)
    except InputError as error:
        for arg in args:
            if arg in _CARD_OR_FLAG and arg not in rest:
                error.message += f" There is no option {arg}, so it was read as a black card."
        raise
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        raise InputError(f"{error.format_message().rstrip('.')}. See {program} --help.") from None


def _join_colours(args: list[str], command: Any) -> list[str]:
    """Return the arguments with an unquoted card kept whole, as in `--gazump red fox`."""
    card_options = {
        flag for param in command.params if param.metavar in _CARD_METAVARS for flag in param.opts
    }
    joined: list[str] = []
    for arg in args:
        follows_option = len(joined) > 1 and joined[-2] in card_options
        if follows_option and begins_a_card(joined[-1]) and not arg.startswith("-"):
            joined[-1] += f" {arg}"
        else:
            joined.append(arg)
    return joined


def _shield_signed_cards(args: list[str], command: Any) -> list[str]:
    """Return the arguments with a true minus in -3, -10h and ->, so that none is an option."""
    if not any(param.name == "cards" for param in command.params):
        return args
    options = [param for param in command.params if param.param_type_name == "option"]
    with_values = {flag for option in options if not option.is_flag for flag in option.opts}
    pairs = enumerate(pairwise(["", *args]))
    loose = {at: arg for at, (before, arg) in pairs if before not in with_values}
    suitless = [arg for arg in loose.values() if re.match(_SUITLESS_CARD, arg)]
    shielded = list(args)
    for at, arg in loose.items():
        # -q is a black Queen only among other cards that have no suit.
        if arg in _CARD_OR_FLAG and len(suitless) < 2:
            continue
        if re.match(_SIGNED_CARD_OR_ARROW, arg):
            shielded[at] = "−" + arg[1:]
    return shielded


def _prepare_streams() -> None:
    """Make sure that the standard streams exist, and that no character can make them fail."""
    for name, mode, errors in (
        ("stdin", "r", "surrogateescape"),
        ("stdout", "w", "backslashreplace"),
        ("stderr", "w", "backslashreplace"),
    ):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    sys.stderr = _ForgivingStderr(sys.stderr.buffer, sys.stderr.encoding, "backslashreplace")


class _ForgivingStderr(io.TextIOWrapper):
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


def _silence(stream: Any) -> None:
    """Drop what is still buffered, or the last flush would fail and change the status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
