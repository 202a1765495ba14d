"""Completion scripts, and the answers that they ask `ladder __complete` for.

Typer's own scripts would do for commands and options, but in bash they lose whatever follows an
equals sign, which is where house rules and players' bots are.
"""

import os
import re
import shlex
from contextlib import suppress
from importlib import import_module
from importlib.resources import files
from typing import Annotated

from typer import Argument

from ladder_cli.commands.loading import COMMANDS, SHORT_NAMES, load
from ladder_cli.display.terminal import print_bytes
from ladder_cli.engine.bots import BOTS, KINDS
from ladder_cli.engine.fields import Scope
from ladder_cli.engine.house_rules import show_value
from ladder_cli.errors import LadderError, unknown
from ladder_cli.games import NAMES, all_games, find_game
from ladder_cli.match.log import Log
from ladder_cli.sheets.lazy import sheet_reader
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.storage.logs import is_file, read_logs

SHELLS = {
    "bash": "ladder.bash",
    "zsh": "_ladder",
    "fish": "ladder.fish",
    "powershell": "ladder.ps1",
}
WANTS_FILES = 1

_NAME_OPTIONS = ("--as", "--sit-out", "--leave", "--join")
_PAIR_OPTIONS = ("--points", "--rename", "--merge")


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
    """Print what could finish `line`. Bash replaces only the last word's end, and passes that."""
    (*words, word), open_quote = _split(line)
    found = _candidates(words[1:], word)
    if found is None:
        return WANTS_FILES
    end = word if replaced is None else _split(open_quote + replaced)[0][-1]
    kept = len(word) - len(end)
    fitting = [each[kept:] for each in found if each.casefold().startswith(word.casefold())]
    if shell == "bash":
        fitting = [_for_bash(each, open_quote) for each in fitting]
    print_bytes("".join(f"{each}\n" for each in fitting).encode())
    return 0


def _for_bash(text: str, open_quote: str) -> str:
    """Bash puts an answer on the line just as it is, whatever quote is open there."""
    if open_quote == "'":
        return text.replace("'", r"'\''")
    if open_quote:
        return re.sub(r'[\\"$`]', r"\\\g<0>", text).replace("!", r'"\!"')
    return re.sub(r"[^\w=,./+\-\x80-\U0010ffff]", r"\\\g<0>", text)


def _split(line: str) -> tuple[list[str], str]:
    """The words of a line, and the quote that it stops inside. The last is the one being typed."""
    for closing in ("", '"', "'"):
        with suppress(ValueError):
            *words, last = shlex.split(f"{line}\0{closing}")
            return [*words, last.removesuffix("\0")], closing
    return [""], ""


def _candidates(words: list[str], word: str) -> list[str] | None:
    if not words:
        return ["--help", "--version"] if word.startswith("-") else [*COMMANDS, *SHORT_NAMES]
    words = [SHORT_NAMES.get(words[0], words[0]), *words[1:]]
    if words[0] not in COMMANDS:
        return []
    params = [param for param in load(words[0]).params if param.opts[0].startswith("-")]
    valued = [name for param in params if not param.is_flag for name in param.opts]
    if words[-1] in valued:
        return _values(words, words[-1], word)
    option, sign, value = word.partition("=")
    if sign and option in valued:
        return [f"{option}={each}" for each in _values(words, option, value) or ()]
    if word.startswith("-"):
        return [*(name for param in params for name in param.opts if name[1] == "-"), "--help"]
    return {"rules": list(NAMES), "completion": list(SHELLS)}.get(words[0])


def _values(words: list[str], option: str, word: str) -> list[str] | None:
    if option in ("--log", "--batch", "-o", "--output"):
        return None
    if option in ("-g", "--game"):
        return list(NAMES)
    if option == "--against":
        return list(BOTS)
    if option == "--format":
        return list(import_module(f"ladder_cli.commands.{words[0]}").FORMATS)
    log = _log_among(words)
    if option == "--rule":
        return _rules(_value_of(words, "-g", "--game") or (log.game.name if log else None), word)
    typed = _value_of(words, "--players") or ""
    players = log.players if log else [name for name in typed.split(",") if "," in typed]
    if option == "--bots":
        done = re.sub(r"[^,=]*$", "", word)
        kinds = BOTS if words[0] == "simulate" else KINDS
        seats = [] if done.endswith("=") else [f"{player}=" for player in players]
        return [done + each for each in (*kinds, *seats)]
    if words[0] == "record" and (option in _PAIR_OPTIONS or option in _flags(Scope.PLAYER)):
        return [f"{player}=" for player in players]
    return players if option in (*_NAME_OPTIONS, *_flags(Scope.SOME, Scope.ONE)) else []


def _flags(*scopes: Scope) -> list[str]:
    fields = [field for game in all_games() for field in game.fields_in(*scopes)]
    return ["--" + field.name.replace("_", "-") for field in fields]


def _rules(game: str | None, word: str) -> list[str]:
    try:
        declared = find_game(game).house_rules
    except LadderError:
        return []
    if "=" not in word:
        return [f"{rule.name}=" for rule in declared]
    listed = [rule for rule in declared if len(rule.values) <= 12]
    return [f"{rule.name}={show_value(value)}" for rule in listed for value in rule.values]


def _value_of(words: list[str], *options: str) -> str | None:
    for word, following in zip(words, [*words[1:], ""], strict=True):
        option, _, value = word.partition("=")
        if option in options:
            return value or following
    return None


def _log_among(words: list[str]) -> Log | None:
    for word in words[1:]:
        name = os.path.expanduser(word.removeprefix("--log="))
        with suppress(LadderError):
            if is_file(name):
                return next(read_logs(name, None, sheet_reader(SheetOptions()))).log
    return None
