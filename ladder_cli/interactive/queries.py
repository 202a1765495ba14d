"""Points that the game cannot give are queried on a terminal. The table has the last word."""

from functools import partial

from ladder_cli.display.terminal import print_note
from ladder_cli.errors import InputError
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.prompt import on_terminal
from ladder_cli.match.called import Called, has_points, is_called, read_called, read_line
from ladder_cli.match.doubts import Doubt, doubts
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Night
from ladder_cli.match.names import begun_player, match_player
from ladder_cli.match.recording import with_round
from ladder_cli.match.said import Said


def query_points(log: Night, said: Said, number: int, interview: Interview) -> Said:
    draft = Draft(log, with_round(log, said, number).rounds[number - 1])
    if not on_terminal():
        for each in doubts(draft):
            print_note(f"{each} Kept as given.")
        return said
    asked = set()
    while doubt := next((each for each in doubts(draft) if each.problem not in asked), None):
        asked.add(doubt.problem)
        if doubt.problem not in interview.answers:
            print_note(f"  ? {doubt}")
        choices = "yes, keep, or the points" if len(doubt.guesses) == 1 else "keep, or the points"
        if len(doubt.players) > 1:
            choices = choices.replace("the points", "a name")
        read = partial(_read_answer, doubt, draft)
        called = interview.ask("Change it?", read, choices, key=doubt.problem)
        draft.call(called)
        said = said.with_points(called)
    return said


def _read_answer(doubt: Doubt, draft: Draft, typed: str) -> Called:
    units, word = draft.log.game.referee.UNITS, typed.casefold()
    guesses = doubt.guesses
    if not match_player(typed, doubt.players):
        if word in ("keep", "k", "no", "n", "nobody"):
            return {}
        if is_called(typed, units):
            points = read_called(typed, units)
            if len(doubt.players) == 1:
                return {doubt.players[0]: points}
            guesses = [guess for guess in guesses if guess[1] == points]
        elif has_points(typed, units):
            return read_line(typed, list(draft.points), draft.seated, units)
    if word not in ("yes", "y") and not is_called(typed, units):
        player = begun_player(typed, doubt.players)
        guesses = [guess for guess in guesses if guess[0] == player]
    if len(guesses) != 1:
        player, points = (guesses or doubt.guesses or [(doubt.players[0], 34)])[0]
        raise InputError(f"say whose points and how many, as in {player} {points}; or keep.")
    return dict(guesses)
