"""Sends each of the scorekeeper's typed commands to its action."""

from typing import assert_never

from ladder_cli.errors import InputError
from ladder_cli.interactive import actions
from ladder_cli.interactive.evening import Evening
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import Quit, Restart
from ladder_cli.interactive.typed_commands import Verb, read_command
from ladder_cli.match import changes


def obey(evening: Evening, typed: str, interview: Interview) -> None:
    """Carry out a line and raise `Restart`, if it is a command. Leave an answer alone."""
    verb, rest = read_command(typed, evening.log.players)
    if verb is None:
        return
    if verb is Verb.KEEP and not rest:
        if interview.answers or evening.corrections.is_asking:
            return  # the answer to a doubt about the round in hand
        rest = str(len(evening.log.rounds))
    if verb.needs_corrections_finished and evening.corrections.is_asking:
        raise InputError("finish this correction first, or undo it.")
    if verb.needs_more_words and not rest:
        raise InputError(f"type it like this: {verb.example}.")
    _carry_out(evening, interview, verb, rest)
    raise Restart


def _carry_out(evening: Evening, interview: Interview, verb: Verb, rest: str) -> None:
    match verb:
        case Verb.QUIT:
            raise Quit
        case Verb.HELP:
            actions.show_help(evening)
        case Verb.SCORES:
            actions.show_scores(evening)
        case Verb.UNDO:
            actions.undo(evening, interview)
        case Verb.OUT:
            actions.sit_out(evening, interview, rest)
        case Verb.DATE | Verb.NOTE:
            actions.take_date_or_note(evening, interview, verb, rest)
        case Verb.AGAIN:
            actions.play_again(evening, rest)
        case Verb.FOLLOW:
            actions.follow(evening, rest)
        case Verb.FIX:
            actions.fix(evening, rest)
        case Verb.DELETE:
            actions.delete(evening, rest)
        case Verb.KEEP:
            actions.keep(evening, rest)
        case Verb.RULE:
            actions.adopt_rule(evening, rest)
        case Verb.JOIN:
            actions.change_players(evening, changes.join, verb, rest)
        case Verb.LEAVE:
            actions.change_players(evening, changes.leave, verb, rest)
        case Verb.SEATS:
            actions.change_players(evening, changes.reseat, verb, rest)
        case Verb.RENAME:
            actions.change_players(evening, changes.rename, verb, rest)
        case Verb.MERGE:
            actions.change_players(evening, changes.merge, verb, rest)
        case _:
            assert_never(verb)
