"""What a referee points out while a round is being recorded, though nothing in it is in doubt."""

from collections.abc import Iterator

from ladder_cli.engine.fields import Result, Scope
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Log


def remarks(result: Result, log: Log) -> Iterator[str]:
    """Yield the referee's notes on the hands that were held."""
    enders = log.game.enders(result)
    if not all(field.enders_only for field in log.game.fields_in(Scope.TABLE)):
        return  # such a hand cannot be judged alone
    for player, hand in log.game.hands(result).items():
        if player not in enders:
            yield from (f"{player}: {note}" for note in log.referee().held(hand)["notes"])


def lacks_winner(draft: Draft) -> bool:
    """Return whether all who laid down were wrong, so that the round went on."""
    field = draft.log.game.ender_field
    possible = draft.referee.possible_points()
    worked_out, winner = draft.so_far()
    scores = worked_out | draft.points
    if not field or field.names_one_player or not draft.enders or winner:
        return False
    all_have_penalties = all(scores.get(player, 0) < 0 for player in draft.enders)
    return all_have_penalties and not possible.has_winner(scores.values())
