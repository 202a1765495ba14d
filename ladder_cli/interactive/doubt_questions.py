"""A round's doubts are put to the table, which has the last word."""

from functools import partial
from typing import NamedTuple

from ladder_cli.display.terminal import print_note
from ladder_cli.errors import InputError
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.prompt import on_terminal
from ladder_cli.match.doubts import as_called, doubts_about
from ladder_cli.match.log import Code, Doubt, Night
from ladder_cli.match.names import begun_player, match_player
from ladder_cli.match.points import Called, has_points, is_called, read_called, read_line
from ladder_cli.match.recording import Said, with_round

_KEEP = ("keep", "k")
_LATER = ("later", "no", "n", "nobody")
_YES = ("yes", "y")


class Trial:
    """A round recorded in a copy of its night. Making one raises if the round is refused."""

    def __init__(self, log: Night, said: Said, number: int) -> None:
        self.said = said
        self.number = number
        self.before = log
        self.after = with_round(log, said, number)
        self.entry = self.after.rounds[number - 1]


class _Answer(NamedTuple):
    changes: Called
    is_kept: bool = False


def ask_about_doubts(trial: Trial, interview: Interview) -> Said:
    """Return what was said of a round, with the table's answers. In a pipe, only make notes."""
    if not on_terminal():
        for doubt in doubts_about(trial.after, trial.number):
            print_note(f"{doubt.message} Counted as given.")
        return trial.said
    asked = set()
    while True:
        doubts = _doubts_by_key(trial)
        key = next((key for key in doubts if key not in asked), None)
        if key is None:
            return trial.said
        asked.add(key)
        doubt = doubts[key]
        if key not in interview.answers:
            print_note(f"  ? {doubt.message}")
        read = partial(_read_answer, doubt, trial)
        answer = interview.ask("Change it?", read, _choices(doubt), key=key)
        said = trial.said.with_points(answer.changes)
        if answer.is_kept:
            said = said._replace(kept=[*said.kept, doubt])
        trial = Trial(trial.before, said, trial.number)


def _doubts_by_key(trial: Trial) -> dict[str, Doubt]:
    """Return the doubts to ask about, each under a key that tells whether it has been asked.

    The key leaves out the guesses, which may change with another player's points.
    """
    doubts = {}
    for doubt in doubts_about(trial.after, trial.number):
        if doubt.code is not Code.NEAR_NAMES:  # which no change to this round would mend
            points = [(player, trial.entry.scores.get(player)) for player in doubt.players]
            doubts[str([doubt.code, *points])] = doubt
    return doubts


def _choices(doubt: Doubt) -> str:
    if len(doubt.guesses) == 1:
        return "yes, keep, later, or the points"
    if not doubt.players:
        return "undo, keep, or later"
    if len(doubt.players) == 1:
        return "keep, later, or the points"
    return "keep, later, or a name"


def _read_answer(doubt: Doubt, trial: Trial, typed: str) -> _Answer:
    word = "" if match_player(typed, doubt.players) else typed.casefold()
    if word in _KEEP or word in _LATER:
        return _Answer({}, is_kept=word in _KEEP)
    if not doubt.players and word in _YES:
        raise InputError("type undo to take the round back, or keep if it is right.")
    changes = _read_changes(doubt, trial, typed)
    for player in changes:
        if trial.after.game.scores_by_result(trial.entry.result, player):
            raise InputError(f"{player} is scored by their cards. Type undo to go back.")
    with_round(trial.after, Said().with_points(changes), trial.number)  # which may refuse them
    return _Answer(changes)


def _read_changes(doubt: Doubt, trial: Trial, typed: str) -> Called:
    """Read yes, a name or points that pick out one guess, or else a line of points."""
    units = trial.after.game.referee.UNITS
    played = list(trial.entry.scores)
    is_name = match_player(typed, doubt.players) is not None
    if not is_name and typed.casefold() in _YES:
        guesses = list(doubt.guesses)
    elif not is_name and is_called(typed, units):
        points = read_called(typed, units)
        if len(doubt.players) == 1:
            return {doubt.players[0]: points}
        guesses = [guess for guess in doubt.guesses if points in guess.values()]
    elif not is_name and has_points(typed, units):
        is_one_word = len(doubt.players) == 1 and " " not in typed  # such as out
        order = doubt.players if is_one_word else played
        return read_line(typed, order, played, units)
    else:
        player = begun_player(typed, doubt.players or played)
        guesses = [guess for guess in doubt.guesses if player in guess]
    if len(guesses) == 1:
        return dict(guesses[0])
    examples = guesses or doubt.guesses or [{played[0]: 34}]
    raise InputError(
        f"say whose points and how many, as in {as_called(examples[0])}; or undo, or keep."
    )
