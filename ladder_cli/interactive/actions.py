"""What each of the scorekeeper's typed commands does. `typed` is what followed its first word."""

import re
from collections.abc import Callable
from functools import partial

from ladder_cli.display.scores import game_notice, score_blocks
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.engine.blocks import Grid
from ladder_cli.engine.rules import read_pairs
from ladder_cli.errors import InputError
from ladder_cli.interactive.evening import Evening
from ladder_cli.interactive.follower import find_seat
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import CancelCorrection, LeaveRound
from ladder_cli.interactive.prompt import confirm
from ladder_cli.interactive.rematch import read_rematch
from ladder_cli.interactive.typed_commands import USAGES, Verb, how_to_type_a_round
from ladder_cli.match import changes
from ladder_cli.match.log import Night
from ladder_cli.match.names import NOBODY, begun_player, match_player
from ladder_cli.match.recording import Draft, keep_round
from ladder_cli.words import read_whole


def show_help(evening: Evening) -> None:
    print_blocks([Grid(("Type", "To"), USAGES), how_to_type_a_round(evening.log)])


def show_scores(evening: Evening) -> None:
    report = evening.open_night.report
    print_blocks(score_blocks(report, game_notice(report), styled=True))


def undo(evening: Evening, interview: Interview) -> None:
    """Take back the latest thing: an answer, or else what came before the first question."""
    if interview.answers:
        interview.answers.popitem()
    elif evening.is_round_lost and not evening.corrections.is_asking:
        if evening.seat is None:
            raise InputError("to go back to this round's moves, type follow and your name.")
        print_note("The round is being followed again.")
        raise LeaveRound
    elif interview.absent or interview.date_and_note:
        interview.absent.clear()
        interview.date_and_note.clear()
    elif evening.corrections.is_asking:
        raise CancelCorrection
    else:
        game_number = evening.open_night.file.number
        evening.corrections.undo()
        if evening.open_night.file.number != game_number:
            evening.start_game()
        raise LeaveRound  # since a followed round, or another game, may be back


def sit_out(evening: Evening, interview: Interview, typed: str) -> None:
    interview.absent.add(begun_player(typed, evening.log.players))


def take_date_or_note(evening: Evening, interview: Interview, verb: Verb, typed: str) -> None:
    """Hold a date or note for the round in hand. A second note is added to the first."""
    key = verb.value
    Draft(evening.log).write(key, typed)  # which refuses what cannot be saved
    if verb is Verb.NOTE and key in interview.date_and_note:
        interview.date_and_note[key] += f"; {typed}"
    else:
        interview.date_and_note[key] = typed
    print_note("It goes with the round being typed.")


def play_again(evening: Evening, typed: str) -> None:
    rematch = read_rematch(evening.log, typed)
    if evening.interview.answers and not confirm("Leave this round unsaved?"):
        return
    last = len(evening.log.rounds)
    if evening.open_night.has_unfinished_round:
        raise InputError(
            f"round {last} has no score yet. Type lost to give it one, or delete {last}."
        )
    evening.give_note_to_last_round()
    evening.open_night.begin_next_game(rematch)
    for text in rematch.notes:
        print_note(text)
    can_follow = evening.seat in rematch.players and rematch.game.allows_unknown
    if evening.seat and not can_follow:
        print_note(f"This game cannot be followed from the seat of {evening.seat}.")
        evening.seat = None
    evening.start_game()
    raise LeaveRound


def follow(evening: Evening, typed: str) -> None:
    """Follow each move from a player's seat, or stop doing so."""
    if typed.casefold() in ("off", *NOBODY) and not match_player(typed, evening.log.players):
        evening.seat = None
    else:
        evening.seat = find_seat(evening.log, typed)
    raise LeaveRound


def fix(evening: Evening, typed: str) -> None:
    """Go through a whole round again for `2`, or change a part of it for `round 2 Bo 34`."""
    typed = re.sub(r"(?i)^round +", "", typed)
    number, _, part = typed.partition(" ")
    if part.strip():
        evening.corrections.fix_part(read_whole(number), part.strip())
    else:
        evening.corrections.fix_round(read_whole(number))


def delete(evening: Evening, typed: str) -> None:
    evening.corrections.delete(read_whole(typed))


def keep(evening: Evening, typed: str) -> None:
    evening.corrections.make(f"keep {typed}", partial(keep_round, number=read_whole(typed)))


def adopt_rule(evening: Evening, typed: str) -> None:
    rules = read_pairs([typed])
    evening.corrections.make(f"rule {typed}", partial(changes.adopt_rules, typed_rules=rules))


def change_players(
    evening: Evening, change: Callable[[Night, str], None], verb: Verb, typed: str
) -> None:
    """Make a change to the players. The followed seat goes with a new name, or ends on leaving."""
    before = evening.log.players
    evening.corrections.make(f"{verb.value} {typed}", lambda log: change(log, typed))
    if evening.seat is None or evening.seat in evening.log.present:
        return
    new_names = [player for player in evening.log.players if player not in before]
    evening.seat = new_names[0] if new_names else None
    raise LeaveRound
