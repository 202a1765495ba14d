"""The line below a prompt, which shows what has been understood so far."""

from collections.abc import Callable

from ladder_cli.engine.blocks import plain
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee, Verdict
from ladder_cli.errors import LadderError
from ladder_cli.words import count

Feedback = Callable[[str], str]


def as_typed(describe: Feedback, at_first: str = "") -> Feedback:
    """Return feedback that finds no fault with the last two words, which may be half typed."""

    def feedback(typed: str) -> str:
        words = typed.split()
        fault = ""
        for left_off in range(min(len(words), 3)):
            try:
                return describe(" ".join(words[: len(words) - left_off]))
            except LadderError as error:
                fault = error.message
        return fault if len(words) > 2 else at_first

    return feedback


def hand_so_far(game: Game, referee: Referee, typed: str) -> str:
    """Return what a game says of a hand that may be half typed."""
    so_far = game.narrator.so_far
    return plain(so_far(typed, referee.rules)) if so_far else ""


def in_short(verdict: Verdict) -> str:
    """Return a verdict on one line: its first reason, or that it is valid."""
    if verdict["reasons"]:
        return verdict["reasons"][0]["message"]
    if verdict["score"] is None:
        return "Valid"
    return f"Valid: {count(verdict['score'], 'point')}"
