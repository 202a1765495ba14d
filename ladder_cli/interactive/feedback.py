"""The line below a prompt, which shows what has been understood so far."""

from collections.abc import Callable

from ladder_cli.engine.blocks import plain
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Referee, Verdict
from ladder_cli.errors import LadderError
from ladder_cli.words import count

Feedback = Callable[[str], str]


def as_typed(describe: Feedback, at_first: str = "") -> Feedback:
    """The last word or two may be half typed, so they are not yet found fault with."""

    def feedback(typed: str) -> str:
        words, fault = typed.split(), ""
        for size in range(len(words), max(0, len(words) - 3), -1):
            try:
                return describe(" ".join(words[:size]))
            except LadderError as error:
                fault = error.message
        return fault if len(words) > 2 else at_first

    return feedback


def hand_so_far(game: Game, referee: Referee, typed: str) -> str:
    so_far = game.narrator.so_far
    return plain(so_far(typed, referee.rules)) if so_far else ""


def in_short(verdict: Verdict) -> str:
    if verdict["reasons"]:
        return verdict["reasons"][0]["message"]
    return "Valid" if verdict["score"] is None else f"Valid: {count(verdict['score'], 'point')}"
