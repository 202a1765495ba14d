"""Called points that cannot be, given how the round ended, and what the table may have meant."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ladder_cli.engine.fields import STALLED, Result
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Outcome, PossiblePoints, Referee
from ladder_cli.match.audit import why_ruled_out
from ladder_cli.match.doubts.doubt import NO_CHANGE, Code, Doubt, Guess
from ladder_cli.match.doubts.slips import likely_slips
from ladder_cli.match.report import Report
from ladder_cli.words import series


class CalledRound(NamedTuple):
    """A round with no moves to check it by, and the game that its points are held to."""

    number: int
    scores: Mapping[str, int]  # everyone's
    callers: Sequence[str]  # those whose points come from no cards
    result: Result
    winner: str | None  # if cards show who won
    game: Game
    referee: Referee

    @classmethod
    def of(cls, report: Report, number: int) -> "CalledRound":
        game = report.log.game
        result = report.entries[number - 1].result
        scores, winner = report.outcomes[number - 1]
        callers = [player for player in scores if not game.scores_by_result(result, player)]
        shown_winner = None if winner in callers else winner
        return cls(number, scores, callers, result, shown_winner, game, report.log.referee())

    def held_to(self, game: Game) -> "CalledRound":
        """Return it as a round of the game that its night's points fit, unless it has cards."""
        if game is self.game or len(self.callers) < len(self.scores):
            return self
        result = self.result if game.ender_field == self.game.ender_field else {}
        return self._replace(result=result, game=game, referee=game.referee(game.rules(), None))

    def with_guess(self, guess: Guess) -> "CalledRound":
        return self._replace(scores={**self.scores, **guess})

    def possible_for(self, player: str) -> PossiblePoints:
        possible = self.referee.possible_for(player, self.result)
        return possible._replace(winner=()) if self.result.get(STALLED) else possible


def points_doubts(round: CalledRound) -> Iterator[Doubt]:
    """Yield what is wrong with a round's called points, each with its likely slips."""
    problems = list(_problems(round))
    if swap := _swap(round, problems):
        message = " ".join(doubt.message for doubt in problems)
        doubt = Doubt(Code.IMPOSSIBLE_POINTS, message, round.number, list(swap))
        yield with_guesses(doubt, [swap], round.scores)
        return
    for doubt in problems:
        is_about_a_nought = len(doubt.players) == 1 and round.scores[doubt.players[0]] == 0
        if is_about_a_nought:
            question = f"Did {doubt.players[0]} sit out?"
            yield doubt._replace(message=f"{doubt.message} {question}", swings=NO_CHANGE)
        else:
            yield with_guesses(doubt, _best_guesses(doubt, round), round.scores)


def is_possible(round: CalledRound) -> bool:
    return next(_problems(round), None) is None


def missing_nought(round: CalledRound) -> Doubt | None:
    """Return a query if nobody has won, and a nought more would make a winner.

    A round may end with no winner, so this is asked at the table and never held against a log.
    """
    possible = round.referee.possible_points()
    if not all(points in possible.others for points in round.scores.values()):
        return None
    guesses = []
    for player in round.callers:
        guess = {player: 10 * round.scores[player]}
        if guess[player] in possible.winner and is_possible(round.with_guess(guess)):
            guesses.append(guess)
    doubt = Doubt(Code.NO_WINNER, "Nobody has a winner's points.", round.number, round.callers)
    return with_guesses(doubt, guesses, round.scores) if guesses else None


def with_guesses(doubt: Doubt, guesses: Sequence[Guess], scores: Mapping[str, int]) -> Doubt:
    """Return a doubt that asks whether these were meant, and knows what each would change."""
    if not guesses:
        return doubt
    swings = [{player: guess[player] - scores[player] for player in guess} for guess in guesses]
    message = f"{doubt.message} Did you mean {series(map(as_called, guesses), 'or')}?"
    return doubt._replace(message=message, guesses=guesses, swings=swings)


def as_called(guess: Guess) -> str:
    return ", ".join(f"{player} {points}" for player, points in guess.items())


def _problems(round: CalledRound) -> Iterator[Doubt]:
    """Yield the doubts, without their guesses."""
    in_any_round = round.referee.possible_points()
    own = {player: round.possible_for(player) for player in round.scores}
    winners = [
        player
        for player, points in round.scores.items()
        if points in in_any_round.winner
        and points not in own[player].others
        and (player in round.callers or player == round.winner)
    ]
    misfits = [player for player in round.callers if not own[player].has(round.scores[player])]
    for player in misfits:
        if len(winners) < 2 or player not in winners:
            yield Doubt(Code.IMPOSSIBLE_POINTS, _why_not(round, player), round.number, [player])
    if len(winners) > 1:
        message = f"{series(winners)} each have a winner's points, and only one can win."
        yield Doubt(Code.TWO_WINNERS, message, round.number, winners)
    elif not misfits:
        outcome = Outcome(dict(round.scores), round.winner)
        if why := why_ruled_out(round.result, outcome, len(round.scores), round.referee):
            message = why[0].upper() + why[1:]
            yield Doubt(Code.IMPOSSIBLE_POINTS, message, round.number, list(round.scores))


def _why_not(round: CalledRound, player: str) -> str:
    points = round.scores[player]
    possible = round.referee.possible_points()
    field = round.game.ender_field
    if not possible.has(points) or field is None:
        return f"{round.game.title} cannot give {player} {points}."
    if round.result.get(STALLED) and points in possible.winner:
        return f"Nobody wins a round that stalled, so {player} cannot score {points}."
    if field.key in round.result and player not in round.game.enders(round.result):
        return f"Only someone who {field.words} can score {points}, and {player} did not."
    if points in possible.winner:
        return f"{player} cannot win {points} with those cards on the table."
    return f"{player} {field.words}, and a winner cannot score {points}."


def _swap(round: CalledRound, problems: Sequence[Doubt]) -> Guess | None:
    """Return two players' points the other way round, if that mends all that is wrong."""
    doubted = [doubt.players[0] for doubt in problems if len(doubt.players) == 1]
    if len(doubted) != 2:
        return None
    one, other = doubted
    swap = {one: round.scores[other], other: round.scores[one]}
    return swap if is_possible(round.with_guess(swap)) else None


def _best_guesses(doubt: Doubt, round: CalledRound) -> list[Guess]:
    """Return the slips that would put the whole round right; or failing those, their own player."""
    suspects = [player for player in doubt.players if player in round.callers]
    # Of two winners, one who laid down is believed.
    enders = round.game.enders(round.result)
    suspects = [player for player in suspects if player not in enders] or suspects
    mend_all: list[Guess] = []
    mend_own: list[Guess] = []
    for player in suspects:
        for points in _meant(round.scores[player], doubt.code):
            guess = {player: points}
            left = list(_problems(round.with_guess(guess)))
            if not left:
                mend_all.append(guess)
            elif not any(player in each.players for each in left):
                mend_own.append(guess)
    possible = round.referee.possible_points()
    with_winner = [g for g in mend_all if possible.has_winner(round.with_guess(g).scores.values())]
    return with_winner or mend_all or mend_own


def _meant(points: int, code: Code) -> list[int]:
    """Return what points may have been. A second winner's have a nought too many, or no sign."""
    if code is Code.TWO_WINNERS:
        return [meant for meant in likely_slips(points) if points in (meant * 10, -meant)]
    return likely_slips(points)
