"""A round's doubts are put to the table, which has the last word."""

from functools import partial
from typing import NamedTuple

from ladder_cli.display.terminal import print_note
from ladder_cli.errors import InputError
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.prompt import on_terminal
from ladder_cli.match.called import Called, has_points, is_called, read_called, read_line
from ladder_cli.match.doubts.check import doubts_about
from ladder_cli.match.doubts.doubt import Code, Doubt, Guess
from ladder_cli.match.log import Night
from ladder_cli.match.names import begun_player, match_player
from ladder_cli.match.recording import with_round
from ladder_cli.match.said import Said

_KEEP = ("keep", "k")
_LATER = ("later", "no", "n", "nobody")
_YES = ("yes", "y")


class _Answer(NamedTuple):
    changes: Called
    is_kept: bool = False


def ask_about_doubts(log: Night, said: Said, number: int, interview: Interview) -> Said:
    """Return what was said of a round, with the table's answers. In a pipe, only make notes."""
    if not on_terminal():
        for doubt in doubts_about(with_round(log, said, number), number):
            print_note(f"{doubt.message} Counted as given.")
        return said
    asked = set()
    while True:
        trial = with_round(log, said, number)
        doubts = {
            _key(doubt, trial, number): doubt
            for doubt in doubts_about(trial, number)
            if doubt.code is not Code.NEAR_NAMES  # which no change to this round would mend
        }
        key = next((key for key in doubts if key not in asked), None)
        if key is None:
            return said
        asked.add(key)
        doubt = doubts[key]
        if key not in interview.answers:
            print_note(f"  ? {doubt.message}")
        read = partial(_read_answer, doubt, trial, number)
        answer = interview.ask("Change it?", read, _choices(doubt), key=key)
        said = said.with_points(answer.changes)
        if answer.is_kept:
            said = said._replace(kept=[*said.kept, doubt])


def _key(doubt: Doubt, log: Night, number: int) -> str:
    """Return what makes it the same question: its guesses may change with another's points."""
    scores = log.rounds[number - 1].scores
    return str([doubt.code, *((player, scores.get(player)) for player in doubt.players)])


def _choices(doubt: Doubt) -> str:
    if len(doubt.guesses) == 1:
        return "yes, keep, later, or the points"
    if not doubt.players:
        return "undo, keep, or later"
    return "keep, later, or " + ("the points" if len(doubt.players) == 1 else "a name")


def _read_answer(doubt: Doubt, log: Night, number: int, typed: str) -> _Answer:
    word = "" if match_player(typed, doubt.players) else typed.casefold()
    if word in _KEEP or word in _LATER:
        return _Answer({}, is_kept=word in _KEEP)
    if not doubt.players and word in _YES:
        raise InputError("type undo to take the round back, or keep if it is right.")
    changes = _read_changes(doubt, log, number, typed)
    entry = log.rounds[number - 1]
    for player in changes:
        if log.game.scores_by_result(entry.result, player):
            raise InputError(f"{player} is scored by their cards. Type undo to go back.")
    with_round(log, Said().with_points(changes), number)  # which may refuse them
    return _Answer(changes)


def _read_changes(doubt: Doubt, log: Night, number: int, typed: str) -> Called:
    """Read yes, a name or points that pick out one guess, or else a line of points."""
    units = log.game.referee.UNITS
    played = list(log.rounds[number - 1].scores)
    is_name = match_player(typed, doubt.players) is not None
    if not is_name and typed.casefold() in _YES:
        guesses = list(doubt.guesses)
    elif not is_name and is_called(typed, units):
        points = read_called(typed, units)
        if len(doubt.players) == 1:
            return {doubt.players[0]: points}
        guesses = [guess for guess in doubt.guesses if guess.points == points]
    elif not is_name and has_points(typed, units):
        is_one_word = len(doubt.players) == 1 and " " not in typed  # such as out
        return read_line(typed, doubt.players if is_one_word else played, played, units)
    else:
        player = begun_player(typed, doubt.players or played)
        guesses = [guess for guess in doubt.guesses if guess.player == player]
    if len(guesses) == 1:
        return dict(guesses)
    examples = guesses or doubt.guesses or [Guess(played[0], 34)]
    player, points = examples[0]
    raise InputError(f"say whose points and how many, as in {player} {points}; or undo, or keep.")
