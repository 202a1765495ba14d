"""Called points that the game cannot give, and what the table is likely to have meant."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ladder_cli.engine.fields import Result
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Log
from ladder_cli.words import series

Guess = tuple[str, int]


class Doubt(NamedTuple):
    problem: str
    players: list[str]
    guesses: list[Guess]

    def __str__(self) -> str:
        meant = series((f"{player} {points}" for player, points in self.guesses), "or")
        return f"{self.problem} Did you mean {meant}?" if meant else self.problem


def doubts(draft: Draft) -> list[Doubt]:
    """Each with the slips that would explain it: the whole of it, or failing that its own part."""
    check, found = _Check(draft), []
    for problem, players in check.problems(draft.points):
        guesses = [(p, meant) for p in players for meant in _slips(draft.points[p])]
        left = {g: list(check.problems(draft.points | dict([g]))) for g in guesses}
        whole = [g for g in guesses if not left[g]]
        own = [g for g in guesses if not any(g[0] in named for _, named in left[g])]
        if problem != _NO_WINNER:
            likely = whole or own
            # Where the sign alone explains it, the digits are not in doubt.
            signs = [
                (p, meant) for p, meant in likely if meant == -draft.points[p] and abs(meant) < 100
            ]
            found.append(Doubt(problem, players, signs or likely))
        elif tenfold := [(p, meant) for p, meant in whole if meant == 10 * draft.points[p]]:
            # A round may have no winner, but more often a nought was left off.
            found.append(Doubt(problem, players, tenfold))
    return found


def remarks(result: Result, log: Log) -> Iterator[str]:
    """The referee's notes on the hands that were held."""
    enders = log.game.enders(result)
    if not all(field.enders_only for field in log.game.fields_in("table")):
        return  # such a hand cannot be judged alone
    for player, hand in log.game.hands(result).items():
        if player not in enders:
            yield from (f"{player}: {note}" for note in log.referee().held(hand)["notes"])


def lacks_winner(draft: Draft) -> bool:
    """Whether all who laid down were wrong, so that the round went on."""
    field, possible = draft.log.game.ender_field, draft.log.referee().possible_points()
    worked_out, winner = draft.so_far()
    scores = worked_out | draft.points
    if not field or field.scope != "some" or not draft.enders or winner:
        return False
    is_penalty = [scores.get(player, 0) < 0 for player in draft.enders]
    return all(is_penalty) and not any(points in possible.winner for points in scores.values())


_NO_WINNER = "Nobody has a winner's points."


def _slips(points: int) -> list[int]:
    """A sign or a nought left off, a wrong last digit, or a digit too many."""
    digits, sign = str(abs(points)), -1 if points < 0 else 1
    shorter = [digits[:at] + digits[at + 1 :] for at in reversed(range(len(digits)))]
    others = [sign * int(each) for each in (digits[:-1] + "0", *shorter) if each]
    meant = [points * 10, *others, -points]
    return [each for each in dict.fromkeys(meant) if each not in (points, 0)]


class _Check:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.title = draft, draft.log.game.title
        self.possible = draft.log.referee().possible_points()
        self.worked_out = draft.so_far().scores

    def problems(self, called: Mapping[str, int]) -> Iterator[tuple[str, list[str]]]:
        draft, possible = self.draft, self.possible
        odd = [player for player, points in called.items() if not possible.has(points)]
        for player in odd:
            yield f"{self.title} cannot give {player} {called[player]}.", [player]
        if ender := draft.log.game.ender_field:
            for player in draft.enders:
                points = called.get(player, 0)
                if (
                    possible.winner
                    and points > 0
                    and player not in odd
                    and points not in possible.winner
                ):
                    yield f"{player} {ender.words}, and a winner cannot score {points}.", [player]
        scores = {**self.worked_out, **called}
        high = [p for p, points in scores.items() if points not in possible.others and p not in odd]
        if len(high) > 1:
            doubted = [p for p in high if p in called and p not in draft.enders]
            if doubted:
                yield f"{series(high)} each have a winner's points, and only one can win.", doubted
        elif (
            not draft.result and not odd and not any(n in possible.winner for n in scores.values())
        ):
            yield _NO_WINNER, list(called)
