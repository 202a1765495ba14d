"""Knows a night again, after another command or a person has changed its file.

A log has no number of its own, so a night is known by its rounds, and before it has any, by its
players. Where that leaves any doubt, nothing is saved.
"""

from collections import Counter

from ladder_cli.errors import InputError
from ladder_cli.match.changes import seat_player
from ladder_cli.match.doubts import are_alike
from ladder_cli.match.log import Night
from ladder_cli.match.names import match_player
from ladder_cli.match.recording import TypedRound
from ladder_cli.words import series

_UNLIKELY = 1 / 100  # that other players' rounds should come to the same points


class OtherGameError(InputError):
    def __init__(self, why: str) -> None:
        super().__init__(
            f"{why}, so nothing was saved. Run ladder record again, with --log N to pick a game."
        )


def is_same_game(was: Night, now: Night) -> bool:
    """Return whether `now` is the night that `was`, with what corrections and rounds may add."""
    if was.game is not now.game:
        return False
    new_names = _new_names(was, now)
    rounds = [
        frozenset((new_names.get(player, player), n) for player, n in entry.scores.items())
        for entry in was.rounds
        if entry.scores
    ]
    if not rounds or (len(rounds) == 1 and not now.rounds):
        return _is_same_table(was, now)
    if set(was.players).isdisjoint(now.players):
        by_chance = was.referee().possible_points().coincidence ** sum(map(len, rounds))
        if by_chance > _UNLIKELY:
            return False
    if len(rounds) == 1 and not rounds[0].isdisjoint(now.rounds[0].scores.items()):
        return True  # with its only round corrected
    kept = Counter(rounds) & Counter(frozenset(entry.scores.items()) for entry in now.rounds)
    return 2 * kept.total() >= len(rounds)


def carry_over(
    typed_round: TypedRound, typed_for: Night, log: Night
) -> tuple[TypedRound, list[str]]:
    """Fit a round to a night whose players have changed since it was typed, and say how."""
    notes = []
    new_names = _new_names(typed_for, log)
    newcomers = _newcomers(typed_for, log)
    for name in typed_round.names():
        if new := new_names.get(name):
            typed_round = typed_round.renamed(name, new)
            notes.append(f"{name} has become {new} meanwhile, so {new} has those points.")
        elif name in log.players:
            continue
        elif newcomers:
            raise OtherGameError(f"{name} has gone meanwhile, and may not be {series(newcomers)}")
        else:
            seat_player(log, name)
            notes.append(f"{name} had been struck off meanwhile, and is seated again.")
    return typed_round, notes


def _is_same_table(was: Night, now: Night) -> bool:
    """Return whether a game with no round to know it by is the same, or has one small change."""
    if set(was.players) == set(now.players):
        return True
    new_names = _new_names(was, now)
    if was.rules != now.rules or len(now.rounds) > len(was.rounds) or len(new_names) > 1:
        return False
    gone = set(was.players) - {*now.players, *new_names}
    return not (gone and _newcomers(was, now))


def _newcomers(was: Night, now: Night) -> list[str]:
    known = {*was.players, *_new_names(was, now).values()}
    return [player for player in now.players if player not in known]


def _new_names(was: Night, now: Night) -> dict[str, str]:
    """Return what each player who was renamed or merged is now called."""
    new_names = {}
    for old in was.players:
        if (new := _new_name(old, was, now)) and new != old:
            new_names[old] = new
    return new_names


def _new_name(old: str, was: Night, now: Night) -> str | None:
    """Return who now has a player's points; or if they had none, a new spelling of their name."""
    heirs = [
        {p for p, n in after.scores.items() if n == before.scores[old] and p not in before.scores}
        for before, after in zip(was.rounds, now.rounds, strict=False)
        if old in before.scores and sorted(before.scores.values()) == sorted(after.scores.values())
    ]
    found = set.intersection(*heirs) if heirs else set()
    if len(found) == 1 and not any(old in entry.scores for entry in now.rounds[: len(was.rounds)]):
        return found.pop()
    if heirs or match_player(old, now.players):
        return match_player(old, now.players)
    alike = [new for new in now.players if new not in was.players and are_alike(old, new)]
    return alike[0] if len(alike) == 1 else None
