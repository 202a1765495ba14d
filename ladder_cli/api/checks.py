"""`check_hand`, in a file of its own so that it imports no more than the command does."""

from collections.abc import Mapping, Sequence

from ladder_cli.api.arguments import expect
from ladder_cli.checking import Checker, Question
from ladder_cli.engine.referee import Verdict


def check_hand(
    hand: str | Sequence[str | int] | None = None,
    *,
    game: str | None = None,
    rules: Mapping[str, object] | None = None,
    players: int | None = None,
    **cards: str | int | Sequence[str] | None,
) -> Verdict:
    """Return the verdict on a hand or a play, as `ladder validate-hand --json` prints it.

    `cards` are the others that the game asks about, such as `head=5`. Here 3 − 1 − 3 − 3 + 4 + 5
    makes the Head, so the hand scores ten times its value of 16:

    >>> check_hand("AS 3S 3C 4H 5D", head=5, starter=3)
    {'valid': True, 'reasons': [], 'score': 160, 'held': 16, 'notes': []}
    >>> check_hand("AS 3S 3C 4H 7D", head=5, starter=3)["reasons"][0]["code"]
    'wrong-sum'
    """
    expect("players", players, int, optional=True)
    question = Question({"hand": hand, **cards}, game, rules, players)
    _, verdict = Checker().answer(question)
    return verdict
