"""Checking a hand, which loads no more than the command does."""

from collections.abc import Mapping, Sequence

from ladder_cli.api.arguments import expect
from ladder_cli.checking.checker import Checker
from ladder_cli.checking.question import Question
from ladder_cli.engine.referee import Verdict


def check_hand(
    hand: str | Sequence[str | int] | None = None,
    *,
    game: str | None = None,
    rules: Mapping[str, object] | None = None,
    players: int | None = None,
    **cards: str | int | Sequence[str] | None,
) -> Verdict:
    """The verdict that `ladder validate-hand --json` prints. `cards` are such as `head=5`."""
    expect("players", players, int, optional=True)
    _, verdict = Checker().answer(Question({"hand": hand, **cards}, game, rules, players))
    return verdict
