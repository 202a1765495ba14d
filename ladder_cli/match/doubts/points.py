"""Called points that the game cannot give, and what the table is likely to have meant."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import PossiblePoints
from ladder_cli.match.doubts.doubt import NO_CHANGE, Code, Doubt, Guess
from ladder_cli.match.doubts.slips import likely_slips
from ladder_cli.match.report import Report
from ladder_cli.words import series


class CalledRound(NamedTuple):
    """A round in which some or all of the points were only called out."""

    number: int
    scores: Mapping[str, int]  # everyone's
    callers: Sequence[str]  # those whose points come from no cards
    enders: Sequence[str]

    @classmethod
    def of(cls, report: Report, number: int) -> "CalledRound":
        game = report.log.game
        result = report.entries[number - 1].result
        scores = report.outcomes[number - 1].scores
        callers = [player for player in scores if not game.scores_by_result(result, player)]
        return cls(number, scores, callers, game.enders(result))

    def with_guess(self, guess: Guess) -> "CalledRound":
        return self._replace(scores={**self.scores, guess.player: guess.points})


def points_doubts(round: CalledRound, game: Game, possible: PossiblePoints) -> Iterator[Doubt]:
    """Yield what is wrong with a round's called points, each with its likely slips."""
    for doubt in _problems(round, game, possible):
        is_about_a_nought = len(doubt.players) == 1 and round.scores[doubt.players[0]] == 0
        if is_about_a_nought:
            question = f"Did {doubt.players[0]} sit out?"
            yield doubt._replace(message=f"{doubt.message} {question}", swings=NO_CHANGE)
        else:
            yield with_guesses(doubt, _best_guesses(doubt, round, game, possible), round.scores)


def missing_nought(round: CalledRound, possible: PossiblePoints) -> Doubt | None:
    """Return a query if nobody has won, and a nought more would make a winner.

    A round may end with no winner, so this is asked at the table and never held against a log.
    """
    if not all(points in possible.others for points in round.scores.values()):
        return None
    tenfold = (Guess(player, 10 * round.scores[player]) for player in round.callers)
    guesses = [guess for guess in tenfold if guess.points in possible.winner]
    doubt = Doubt(Code.NO_WINNER, "Nobody has a winner's points.", round.number, round.callers)
    return with_guesses(doubt, guesses, round.scores) if guesses else None


def with_guesses(doubt: Doubt, guesses: Sequence[Guess], scores: Mapping[str, int]) -> Doubt:
    """Return a doubt that asks whether these were meant, and knows what each would change."""
    if not guesses:
        return doubt
    meant = series((f"{player} {points}" for player, points in guesses), "or")
    swings = [{player: points - scores[player]} for player, points in guesses]
    message = f"{doubt.message} Did you mean {meant}?"
    return doubt._replace(message=message, guesses=guesses, swings=swings)


def _problems(round: CalledRound, game: Game, possible: PossiblePoints) -> Iterator[Doubt]:
    """Yield the doubts, without their guesses."""
    impossible = []
    for player in round.callers:
        points = round.scores[player]
        if not possible.has(points):
            impossible.append(player)
            message = f"{game.title} cannot give {player} {points}."
        elif game.ender_field and player in round.enders and _is_no_win(points, possible):
            message = f"{player} {game.ender_field.words}, and a winner cannot score {points}."
        else:
            continue
        yield Doubt(Code.IMPOSSIBLE_POINTS, message, round.number, [player])
    winners = [
        player
        for player, points in round.scores.items()
        if points not in possible.others and player not in impossible
    ]
    if len(winners) > 1:
        message = f"{series(winners)} each have a winner's points, and only one can win."
        yield Doubt(Code.TWO_WINNERS, message, round.number, winners)


def _is_no_win(points: int, possible: PossiblePoints) -> bool:
    """Return whether someone who ended a round got neither a winner's points nor a penalty."""
    return bool(possible.winner) and points > 0 and points not in possible.winner


def _best_guesses(
    doubt: Doubt, round: CalledRound, game: Game, possible: PossiblePoints
) -> list[Guess]:
    """Return the slips that would put the whole round right; or failing those, their own player."""
    suspects = [player for player in doubt.players if player in round.callers]
    # Of two winners, one who laid down is believed.
    suspects = [player for player in suspects if player not in round.enders] or suspects
    mend_all = []
    mend_own = []
    for player in suspects:
        for points in _meant(round.scores[player], doubt.code):
            guess = Guess(player, points)
            left = list(_problems(round.with_guess(guess), game, possible))
            if not left:
                mend_all.append(guess)
            elif not any(player in each.players for each in left):
                mend_own.append(guess)
    with_winner = [g for g in mend_all if possible.has_winner(round.with_guess(g).scores.values())]
    return with_winner or mend_all or mend_own


def _meant(points: int, code: Code) -> list[int]:
    """Return what points may have been. A second winner's have a nought too many, or no sign."""
    if code is Code.TWO_WINNERS:
        return [meant for meant in likely_slips(points) if points in (meant * 10, -meant)]
    return likely_slips(points)
