"""A whole night whose points are not those of its game."""

from collections.abc import Iterable, Sequence

from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import PossiblePoints
from ladder_cli.games import all_games
from ladder_cli.match.doubts.doubt import NO_CHANGE, UNKNOWN_CHANGE, Code, Doubt
from ladder_cli.match.doubts.kept import kept_in
from ladder_cli.match.entries import Scores
from ladder_cli.match.log import Log
from ladder_cli.match.report import Report

_MOST_ROUNDS_OF_SLIPS = 5  # with more, and in most of its rounds, a table scores in its own way


def better_game(log: Log) -> Game | None:
    """Return another of our games, if a night of points alone fits it far better than its own."""
    if log.seed or any(entry.is_replayable or entry.result for entry in log.rounds):
        return None
    rounds = [entry.scores for entry in log.rounds]
    possible = log.referee().possible_points()
    own_fit = sum(possible.allows(scores.values()) for scores in rounds)
    to_beat = own_fit + len(rounds) / 2
    if to_beat >= len(rounds):
        return None
    others = (game for game in all_games() if game is not log.game)
    return next((game for game in others if _rounds_won_in(game, rounds) > to_beat), None)


def kept_game(report: Report) -> Game | None:
    """Return the other game that a night's points fit, if its table has said that they should."""
    number = kept_in(Doubt(Code.OTHER_GAME, ""), report)
    if number is None:
        return None
    others = [game for game in all_games() if game is not report.log.game]
    # The round that was kept says which, or else the earliest that fits either.
    for entry in (report.entries[number - 1], *report.entries):
        for game in others:
            if _rounds_won_in(game, [entry.scores]):
                return game
    return None


def _rounds_won_in(game: Game, rounds: Iterable[Scores]) -> int:
    """Return how many of the rounds could have been played and won in a game."""
    possible = game.referee(game.rules(), None).possible_points()
    return sum(len(scores) in game.seats and _is_won(scores, possible) for scores in rounds)


def _is_won(scores: Scores, possible: PossiblePoints) -> bool:
    return possible.allows(scores.values()) and possible.has_winner(scores.values())


def scoring_doubt(log: Log, called: Sequence[Scores], possible: PossiblePoints) -> Doubt | None:
    """Return the one doubt that stands for all others about a night's called points, if any."""
    misfits = sum(not possible.allows(scores.values()) for scores in called)
    if misfits * 2 <= len(called):
        return None
    title = log.game.title
    if game := better_game(log):
        message = f"These points fit {game.title}, not {title}: use -g {game.name}."
        has_slips_too = _rounds_won_in(game, called) < len(called)
        swings = UNKNOWN_CHANGE if has_slips_too else NO_CHANGE
        return Doubt(Code.OTHER_GAME, message, swings=swings)
    if misfits > _MOST_ROUNDS_OF_SLIPS:
        message = (
            f"{title} cannot give the points of {misfits:,} of these rounds. "
            "They are added up as written."
        )
        return Doubt(Code.OTHER_SCORING, message)
    return None
