"""Completion scripts, and the answers that they ask `ladder __complete` for.

Typer's own scripts would do for commands and options, but in bash they lose whatever follows an
equals sign, which is where house rules and players' bots are.
"""

import os
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from typing import Annotated

from typer import Argument

from ladder_cli.commands.loading import COMMANDS, SHORT_NAMES, load
from ladder_cli.commands.options import REPLAY_FORMATS, SCORE_FORMATS
from ladder_cli.display.terminal import print_bytes
from ladder_cli.engine.bots import BOTS, KINDS
from ladder_cli.engine.rules import show_value
from ladder_cli.errors import LadderError, unknown
from ladder_cli.games import NAMES, find_game
from ladder_cli.match.log import Log
from ladder_cli.sheets import sheet_reader
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import read_logs
from ladder_cli.storage.text import is_file

SHELLS = {
    "bash": "ladder.bash",
    "zsh": "_ladder",
    "fish": "ladder.fish",
    "powershell": "ladder.ps1",
}
_WANTS_FILES = 1  # the status that tells a script to complete a file's name itself
_MOST_VALUES = 12  # a house rule with more is a number, whose values are not offered


def completion(
    shell: Annotated[str, Argument(metavar="SHELL", help="bash, zsh, fish or powershell.")],
) -> None:
    """Print a shell's completion script.

    \b
    Examples:
      eval "$(ladder completion bash)"
      source <(ladder completion zsh)
      ladder completion fish | source
      ladder completion powershell | Out-String | Invoke-Expression
    """
    name = "powershell" if shell.lower() == "pwsh" else shell.lower()
    if name not in SHELLS:
        raise unknown("shell", shell, SHELLS)
    print_bytes(files("ladder_cli.commands").joinpath("shells", SHELLS[name]).read_bytes())


def complete(line: str = "", replaced: str | None = None, shell: str = "") -> int:
    """Print what could finish `line`. Bash passes `replaced`, the end of the word that it swaps."""
    typed_words, open_quote = _split(line)
    *words, word = typed_words
    candidates = _candidates(words[1:], word)
    if candidates is None:
        return _WANTS_FILES
    kept = 0  # characters at the start of the word that stay on the line
    if replaced is not None:
        replaced_words, _ = _split(open_quote + replaced)
        kept = len(word) - len(replaced_words[-1])
    fitting = [each[kept:] for each in candidates if each.casefold().startswith(word.casefold())]
    if shell == "bash":
        fitting = [_for_bash(each, open_quote) for each in fitting]
    print_bytes("".join(f"{each}\n" for each in fitting).encode())
    return 0


def _for_bash(text: str, open_quote: str) -> str:
    """Return text escaped to suit the open quote, since bash puts it on the line as it is."""
    if open_quote == "'":
        return text.replace("'", r"'\''")
    if open_quote:
        return re.sub(r'[\\"$`]', r"\\\g<0>", text).replace("!", r'"\!"')
    return re.sub(r"[^\w=,./+\-\x80-\U0010ffff]", r"\\\g<0>", text)


def _split(line: str) -> tuple[list[str], str]:
    """Return a line's words, the last of them being typed, and any quote that is still open."""
    # The NUL stands for the cursor, so that a line that ends in a space has an empty last word.
    for closing in ("", '"', "'"):
        with suppress(ValueError):
            *words, last = shlex.split(f"{line}\0{closing}")
            return [*words, last.removesuffix("\0")], closing
    return [""], ""


def _candidates(words: list[str], word: str) -> list[str] | None:
    """Return what could stand as `word` after the arguments in `words`, or None for any file."""
    if not words:
        return ["--help", "--version"] if word.startswith("-") else [*COMMANDS, *SHORT_NAMES]
    command = SHORT_NAMES.get(words[0], words[0])
    if command not in COMMANDS:
        return []
    params = [param for param in load(command).params if param.opts[0].startswith("-")]
    takes = {name: param.metavar for param in params if not param.is_flag for name in param.opts}
    if words[-1] in takes:
        return _values(command, words, words[-1], takes[words[-1]], word)
    option, equals, value = word.partition("=")
    if equals and option in takes:
        values = _values(command, words, option, takes[option], value)
        return [f"{option}={each}" for each in values or ()]
    if word.startswith("-"):
        long_options = [name for param in params for name in param.opts if name.startswith("--")]
        return [*long_options, "--help"]
    if command in ("rules", "deal", "simulate"):
        return list(NAMES)
    if command == "completion":
        return list(SHELLS)
    return None


def _values(command: str, words: list[str], option: str, takes: str, word: str) -> list[str] | None:
    """Return the values that an option could have, or None for any file. `takes` is its metavar."""
    if option in ("--log", "--batch", "-o", "--output"):
        return None
    if option in ("-g", "--game", "--only"):
        return list(NAMES)
    if option == "--against":
        return list(BOTS)
    if option == "--format":
        return list(REPLAY_FORMATS if command == "replay" else SCORE_FORMATS)
    log = _log_among(words)
    if option == "--rule":
        game_of_log = log.game.name if log else None
        return _rules(_value_of(words, "-g", "--game") or game_of_log, word)
    typed = _value_of(words, "--players") or ""
    names = typed.split(",") if "," in typed else []  # with no comma, it is a number
    players = log.players if log else names
    if option == "--bots":
        return _bots(BOTS if command == "simulate" else KINDS, players, word)
    if command == "record" and "=" in takes:
        return [f"{player}=" for player in players]
    if takes == "PLAYER" or (command == "record" and takes == "NAME"):
        return players
    return []


def _bots(kinds: Sequence[str], players: Sequence[str], word: str) -> list[str]:
    """Return each way to finish the last part of a list such as `Ann=greedy,Bo=ex`."""
    earlier_parts = re.sub(r"[^,=]*$", "", word)
    endings = list(kinds)
    if not earlier_parts.endswith("="):
        endings += [f"{player}=" for player in players]
    return [earlier_parts + ending for ending in endings]


def _rules(game: str | None, word: str) -> list[str]:
    """Return a game's house rules as NAME=, or with their values once the sign is typed."""
    try:
        declared = find_game(game).house_rules
    except LadderError:
        return []
    if "=" not in word:
        return [f"{rule.name}=" for rule in declared]
    listed = [rule for rule in declared if len(rule.values) <= _MOST_VALUES]
    return [f"{rule.name}={show_value(value)}" for rule in listed for value in rule.values]


def _value_of(words: list[str], *options: str) -> str | None:
    """Return the value typed for the first of these options, after a space or an equals sign."""
    for word, following in zip(words, [*words[1:], ""], strict=True):
        option, _, value = word.partition("=")
        if option in options:
            return value or following
    return None


def _log_among(words: list[str]) -> Log | None:
    """Return the first log that the words name and that can be read."""
    for word in words[1:]:
        name = os.path.expanduser(word.removeprefix("--log="))
        with suppress(LadderError):
            if is_file(name):
                return next(read_logs(name, None, sheet_reader(SheetOptions()))).log
    return None
