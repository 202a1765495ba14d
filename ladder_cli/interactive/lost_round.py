"""Scores a followed round that has got away from its record, by its result or its points."""

from dataclasses import replace
from typing import cast

from ladder_cli.display.terminal import print_note
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import LeaveRound
from ladder_cli.interactive.open_night import OpenNight
from ladder_cli.interactive.round_questions import RoundQuestions
from ladder_cli.match.log import SEATS, Night, date_and_note
from ladder_cli.match.recording import Said
from ladder_cli.match.session import after_moves


def ask_lost_round(open_night: OpenNight, interview: Interview) -> Said:
    """Ask about the last round as if it had not been followed. It keeps its date and its note."""
    number = len(open_night.log.rounds)
    print_note(f"Round {number} loses its moves once it is scored; undo goes back to them.")
    _offer_what_was_seen(open_night.log, interview)

    round = after_moves(open_night.report, number)
    so_far = round.result()
    for player in open_night.log.game.enders(so_far):
        print_note(f"The lay-down of {player} still counts.")

    def questions() -> Said:
        if not open_night.has_unfinished_round:
            raise LeaveRound  # a command has deleted it
        log = open_night.log
        deal = log.rounds[-1].deal or {}
        dealt_in = cast(list[str], deal.get(SEATS, log.players))
        interview.absent |= set(log.players) - set(dealt_in)
        without_it = replace(log, rounds=log.rounds[:-1])
        return RoundQuestions(without_it, interview, len(log.rounds)).ask(so_far)

    said = interview.run(questions)
    noted_earlier = date_and_note(open_night.log.rounds[-1])
    return said._replace(date_and_note={**noted_earlier, **said.date_and_note})


def _offer_what_was_seen(log: Night, interview: Interview) -> None:
    """Let Enter give the cards that have lain face up since the deal, such as the Head."""
    deal = log.rounds[-1].deal or {}
    for field in log.game.card_fields:
        for player in log.players:
            card = field.cards_in(deal, player)
            if field != log.game.hand_field and isinstance(card, str):
                interview.defaults[field.question.format(player=player)] = card
