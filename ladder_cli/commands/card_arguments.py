"""Rewrites a command's arguments, so that cards as people type them survive the option parser."""

import re
from itertools import pairwise
from typing import Any

from ladder_cli.cards.deck import begins_a_card
from ladder_cli.engine.fields import Takes

_CARD_METAVARS = (Takes.CARD.value, Takes.LADDER.value)
_SIGNED_CARD_OR_ARROW = r"(?i)-(\d|-?>|[ajqkt][shdc]?\b)"
_CARD_OR_FLAG = "-[ajqkt]"
_SUITLESS_CARD = r"(?i)[-+−]\d|[+−]\w|(-?[ajqkt]|\d+|[rb]\w+)\W*$"


def join_colours(args: list[str], command: Any) -> list[str]:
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


def shield_signed_cards(args: list[str], command: Any) -> list[str]:
    """Return the arguments with a true minus in -3, -10h and ->, so that none is an option."""
    if not any(param.name == "cards" for param in command.params):
        return args
    loose = _loose_arguments(args, command)
    suitless = [arg for arg in loose.values() if re.match(_SUITLESS_CARD, arg)]
    shielded = list(args)
    for at, arg in loose.items():
        # -q is a black Queen only among other cards that have no suit.
        if could_be_a_flag(arg) and len(suitless) < 2:
            continue
        if re.match(_SIGNED_CARD_OR_ARROW, arg):
            shielded[at] = "−" + arg[1:]
    return shielded


def could_be_a_flag(arg: str) -> bool:
    """Return whether an argument reads both as a black card and as an option, as -q does."""
    return bool(re.fullmatch(_CARD_OR_FLAG, arg))


def _loose_arguments(args: list[str], command: Any) -> dict[int, str]:
    """Return the arguments that are no option's value, by their places."""
    with_values = set()
    for param in command.params:
        if param.param_type_name == "option" and not param.is_flag:
            with_values.update(param.opts)
    loose = {}
    for at, (before, arg) in enumerate(pairwise(["", *args])):
        if before not in with_values:
            loose[at] = arg
    return loose
