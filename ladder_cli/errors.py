"""The two ways a request fails, and the wording that all messages share.

An `InputError` could not be used; an `IllegalError` was understood, and breaks the rules. Either
gathers its places, such as a round and then a file, on the way up.
"""

from collections.abc import Iterable
from typing import Self

_LONGEST_QUOTE = 40  # characters
_LONGEST_MESSAGE = 1000

_has_flags = False  # whether messages are read at a command line, and not in Python


class LadderError(Exception):
    """Anything that `ladder` refuses. Its text says where, what is wrong and the likely fix.

    >>> from ladder_cli import deal
    >>> try:
    ...     deal(game="ladders", players=1)
    ... except LadderError as error:
    ...     print(error.status)  # as the command would exit
    2
    """

    status = 2

    def __init__(self, message: str, places: tuple[str, ...] = ()) -> None:
        self.message = abridged(message)
        super().__init__(self.message)
        self.places = places

    def at(self, *places: str) -> Self:
        """Add outer places, such as a file's name, ahead of those already known."""
        self.places = (*filter(None, places), *self.places)
        return self

    def __str__(self) -> str:
        where = f"{', '.join(self.places)}: " if self.places else ""
        return abridged(where + self.message)

    def __reduce__(self) -> tuple[object, ...]:
        # A subclass may need more to be built, and only the words and the status need travel.
        kind = IllegalError if isinstance(self, IllegalError) else InputError
        return kind, (self.message, self.places)


class InputError(LadderError):
    """The input or the call cannot be used.

    >>> from ladder_cli import check_hand
    >>> check_hand(["AS", "3S"], head=5, starter=3)
    Traceback (most recent call last):
    ladder_cli.errors.InputError: a Broken Ladder hand is 5 cards, not 2: AS, 3S.
    """


class IllegalError(LadderError):
    """The input was understood, and the rules say no.

    >>> from ladder_cli import deal
    >>> deal(1, players=["Ann", "Bo"], hands={"Ann": "AS"}).move("discard AS")
    Traceback (most recent call last):
    ladder_cli.errors.IllegalError: Ann must draw or take a card before discarding one.
    """

    status = 1


class NotACard(InputError):
    """A word among typed cards is not a card."""


class TwoReadings(InputError):
    """Typed cards can be read in more than one way. Each of `hands` spells one of them clearly."""

    def __init__(self, typed: str, hands: list[str]) -> None:
        first, second, *_ = hands
        super().__init__(
            f'{quote(typed.strip())} reads two ways: "{first}" or "{second}". '
            "Type the one that you mean."
        )
        self.typed = typed
        self.hands = hands


class errors_at:
    """Names the place of any error raised within. A class, as @contextmanager is slow to enter."""

    def __init__(self, *places: str) -> None:
        self.places = places

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, LadderError):
            error.at(*self.places)


def shortened(text: str, most: int = _LONGEST_QUOTE) -> str:
    """Return text cut to `most` characters: by default, short enough for a one-line message."""
    if len(text) <= most:
        return text
    return text[: most - 1] + "…"


def abridged(message: str) -> str:
    """Return a message of bounded length, whatever input it holds. Its place and its fix stay."""
    if len(message) <= _LONGEST_MESSAGE:
        return message
    half = _LONGEST_MESSAGE // 2
    return shortened(message, half) + message[-half:]


def quote(value: object) -> str:
    """Return something that a user gave, as a message shows it. Only text gets quotation marks."""
    if value is None:
        return "null"
    text = shortened(str(value))
    return f"'{text}'" if isinstance(value, str) else text


def nearest(word: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    """Return the known word that `word` looks like a misspelling of, if there is one."""
    from difflib import get_close_matches

    folded = {each.casefold(): each for each in known}
    matches = get_close_matches(word[:80].casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def unknown(kind: str, word: object, known: Iterable[str]) -> InputError:
    """Return the error for a name that is not known, with the nearest or else all that are."""
    known = list(known)
    guess = nearest(str(word), known, cutoff=0.6)
    fix = f"Did you mean {guess}?" if guess else f"Choose from: {', '.join(known)}."
    return InputError(f"no {kind} is called {quote(word)}. {fix}")


def speak_of_flags(has_flags: bool) -> None:
    """Choose how messages name a setting: as a command's flag, or as a Python argument."""
    global _has_flags
    _has_flags = has_flags


def speaks_of_flags() -> bool:
    return _has_flags


def flag_or(flag: str, in_python: str) -> str:
    return flag if _has_flags else in_python


def option(name: str, value: object = None) -> str:
    """Return a setting as its reader would type it: `--head 5`, or in Python `head=5`."""
    if not _has_flags:
        return f"{name}=" if value is None else f"{name}={value!r}"
    flag = "-g" if name == "game" else "--" + name.replace("_", "-")
    if isinstance(value, bool):
        return flag if value else f"--no-{flag[2:]}"
    return flag if value is None else f"{flag} {value}"
