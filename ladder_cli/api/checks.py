"""Checking a hand, which loads no more than the command does."""

from collections.abc import Mapping, Sequence

from ladder_cli.api.arguments import expect
from ladder_cli.engine.labels import with_labels_read
from ladder_cli.engine.referee import Verdict
from ladder_cli.games import DEFAULT, find_game


def check_hand(
    hand: str | Sequence[str | int],
    *,
    game: str = DEFAULT,
    rules: Mapping[str, object] | None = None,
    players: int | None = None,
    **cards: str | int | None,
) -> Verdict:
    """The verdict that `ladder validate-hand --json` prints. `cards` are such as `head=5`."""
    expect("players", players, int, optional=True)
    chosen, given = find_game(game), {"hand": hand, **cards}
    chosen.check_fields(given, chosen.card_fields)
    referee = chosen.typed_referee(rules, players)
    return referee.judge(with_labels_read(chosen, referee, given))
