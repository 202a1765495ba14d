"""The scorekeeper: asks for round after round and game after game, and obeys commands between."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from ladder_cli.analysis.league import League
from ladder_cli.display.leagues import evening_blocks
from ladder_cli.display.scores import (
    outcome_blocks,
    round_scores,
    score_blocks,
    table_status,
    title,
)
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.engine.blocks import Grid
from ladder_cli.engine.house_rules import read_pairs
from ladder_cli.errors import InputError, LadderError
from ladder_cli.interactive.corrections import Corrections
from ladder_cli.interactive.follower import Follower, find_seat
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import CancelCorrection, LeaveRound, Lost, Quit, Restart
from ladder_cli.interactive.lost_round import ask_lost_round
from ladder_cli.interactive.open_night import OpenNight, check_unchanged
from ladder_cli.interactive.prompt import HELP, QUIT, UNDO, confirm, explain, on_terminal
from ladder_cli.interactive.rematch import offer_rematch, read_rematch
from ladder_cli.interactive.round_questions import RoundQuestions
from ladder_cli.interactive.typed_commands import (
    DATE_AND_NOTE,
    EDITS,
    USAGES,
    WORDS,
    forms,
    split_command,
)
from ladder_cli.match import changes
from ladder_cli.match.audit import audit
from ladder_cli.match.called import has_points
from ladder_cli.match.doubts.check import find_doubts
from ladder_cli.match.doubts.doubt import Code
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Night
from ladder_cli.match.names import NOBODY, begun_player, match_player
from ladder_cli.match.recording import keep_round, with_round
from ladder_cli.match.said import Said
from ladder_cli.words import count, read_whole, series


class Scorekeeper:
    def __init__(self, open_night: OpenNight, seat: str | None = None) -> None:
        self.open_night = open_night
        self.seat = seat  # from which rounds are followed move by move, if they are
        self.corrections = Corrections(open_night, self._new_interview)
        self.interview = self._new_interview()  # of the round in hand
        self._is_lost = False  # whether that is a followed round, now being asked about
        self._plays_on = False  # whether the table has chosen to play past the end of the game

    @property
    def log(self) -> Night:
        return self.open_night.log

    def run(self, fix: int | None = None) -> None:
        """Keep score until told to stop; with `fix`, only correct that round."""
        try:
            if fix is None:
                self._keep_score()
            else:
                self.corrections.fix_round(fix)
        except Quit:
            self._stop()
        except (OSError, KeyboardInterrupt):
            rounds = count(len(self.log.rounds), "round")
            print_note(f"{self.open_night.file.name} is saved, with {rounds}.")
            raise

    def _keep_score(self) -> None:
        self._introduce()
        while True:
            self.interview = self._new_interview()
            with suppress(LeaveRound):
                self._offer_rematch()
                self._next_round()

    def _offer_rematch(self) -> None:
        while on_terminal() and not self._plays_on and audit(self.log).finished:
            self._plays_on = offer_rematch(self.log, self.interview)

    def _introduce(self) -> None:
        file = self.open_night.file
        heading = [f"Game {file.number}: " if len(file.logs) > 1 else "", *title(self.log)]
        self._plays_on = False
        print_blocks([heading, *table_status(audit(self.log))])
        if self.seat is None:
            print_note(f"{forms(self.log)} Type help for more.")

    def _new_interview(self) -> Interview:
        return Interview(self._obey, WORDS)

    def _next_round(self) -> None:
        if self.seat in self.log.present and self.log.game.allows_unknown:
            with suppress(Lost):
                Follower(self.open_night, self.interview, self.seat).follow_round()
                return
        if len(self.log.rounds) > len(audit(self.log).outcomes):
            self._score_lost_round()
        else:
            self._add(self.interview.run(self._ask_round))

    def _ask_round(self) -> Said:
        # A command at any of its prompts may change how many rounds there are.
        said = RoundQuestions(self.log, self.interview, len(self.log.rounds) + 1).ask()
        if on_terminal():
            return said._replace(date_and_note={"date": str(date.today()), **said.date_and_note})
        return said

    def _score_lost_round(self) -> None:
        self._is_lost = True
        try:
            said = ask_lost_round(self.open_night, self.interview)
        finally:
            self._is_lost = False
        self._add(said, in_place_of_last=True)

    def _add(self, said: Said, *, in_place_of_last: bool = False) -> None:
        earlier_rounds = self.log.rounds[:-1] if in_place_of_last else self.log.rounds
        number = len(earlier_rounds) + 1

        def add(log: Night) -> None:
            if in_place_of_last:
                check_unchanged(log.rounds[number - 1 :], self.log.rounds[-1:])
                changes.delete_round(log, number)
            self.corrections.record(said, None, log)

        while True:
            try:
                report = self.open_night.change(f"round {number}", add).after
                break
            except LadderError as error:
                explain(error)
                unsaved = with_round(replace(self.log, rounds=earlier_rounds), said, number).rounds[
                    -1
                ]
                print_blocks([round_scores(number, unsaved.scores)])
                if not _tries_again():
                    raise
        scores = round_scores(len(report.outcomes), report.outcomes[-1].scores)
        print_blocks(["", scores, *table_status(report)])
        for doubt in find_doubts(report):
            if doubt.code is Code.NEAR_NAMES and doubt.round == len(report.outcomes):
                print_note(f"If they are one, type merge {'='.join(doubt.players)}; if not, keep.")

    def _stop(self) -> None:
        self._give_note_to_last_round()
        report = audit(self.log)
        if report.outcomes and report.playable:
            print_blocks(outcome_blocks(report))
        if len(self.open_night.file.logs) > 1:
            print_blocks(["", *evening_blocks(League.of(self.open_night.file.logs))])
        unsaved = " The unfinished round is not." if self.interview.answers else ""
        is_saved = bool(self.open_night.file.logs)
        print_note(
            f"{self.open_night.file.name} is saved.{unsaved}"
            if is_saved
            else "Nothing was recorded."
        )

    def _give_note_to_last_round(self) -> None:
        """Give a date or note that no round came after to the round before."""
        date_and_note = self.interview.date_and_note
        number = len(audit(self.log).outcomes)
        if date_and_note and number and not self.interview.answers:
            self.open_night.change(
                None, self.corrections.correction(number, Said(date_and_note=date_and_note))
            )
            print_note(f"The {series(date_and_note)} went with round {number}.")

    def _obey(self, typed: str, interview: Interview) -> None:
        """Carry out what was typed, and raise `Restart`, if it is a command."""
        word, rest = split_command(typed, self.log.players)
        if word in QUIT:
            raise Quit
        if word in HELP:
            print_blocks([Grid(("Type", "To"), USAGES), forms(self.log)])
        elif word in UNDO:
            self._undo(interview)
        elif word in ("score", "scores"):
            print_blocks(score_blocks(audit(self.log), styled=True))
        elif (
            word == "out"
            and rest
            and (match_player(rest, self.log.players) or not has_points(rest, {}))
        ):
            interview.absent.add(begun_player(rest, self.log.players))
        elif word in DATE_AND_NOTE and rest:
            self._take_date_or_note(interview, word, rest)
        elif word == "keep" and not rest:
            if interview.answers or self.corrections.is_asking:
                return  # the answer to a doubt about the round in hand
            self._edit(word, str(len(self.log.rounds)))
        elif word in ("again", "follow", "keep", "fix", "delete", "rule", *EDITS):
            self._edit(word, rest)
        else:
            return
        raise Restart

    def _take_date_or_note(self, interview: Interview, key: str, text: str) -> None:
        earlier = interview.date_and_note.get(key) if key == "note" else None
        Draft(self.log).write(key, text)  # which refuses what cannot be saved
        interview.date_and_note[key] = f"{earlier}; {text}" if earlier else text
        print_note("It goes with the round being typed.")

    def _undo(self, interview: Interview) -> None:
        if interview.answers:
            interview.answers.popitem()
        elif self._is_lost and not self.corrections.is_asking:
            if self.seat is None:
                raise InputError("to go back to this round's moves, type follow and your name.")
            print_note("The round is being followed again.")
            raise LeaveRound
        elif interview.absent or interview.date_and_note:
            interview.absent.clear()
            interview.date_and_note.clear()
        elif self.corrections.is_asking:
            raise CancelCorrection
        else:
            game_number = self.open_night.file.number
            self.corrections.undo()
            if self.open_night.file.number != game_number:
                self._introduce()
            raise LeaveRound  # since a followed round, or another game, may be back

    def _edit(self, word: str, rest: str) -> None:
        if self.corrections.is_asking:
            raise InputError("finish this correction first, or undo it.")
        if word == "again":
            self._play_again(rest)
        elif not rest:
            example = next(usage for usage, _ in USAGES if usage.startswith(word))
            raise InputError(f"type it like this: {example}.")
        elif word == "follow":
            self._follow(rest)
        elif word == "fix":
            self._fix(rest)
        elif word == "delete":
            self.corrections.delete(read_whole(rest))
        elif word == "keep":
            self.corrections.make(f"keep {rest}", partial(keep_round, number=read_whole(rest)))
        elif word == "rule":
            rules = read_pairs([rest])
            self.corrections.make(f"rule {rest}", partial(changes.adopt_rules, typed_rules=rules))
        else:
            self._change_players(word, rest)

    def _fix(self, typed: str) -> None:
        number, _, part = re.sub(r"(?i)^round +", "", typed).partition(" ")
        if part.strip():
            self.corrections.fix_part(read_whole(number), part.strip())
        else:
            self.corrections.fix_round(read_whole(number))

    def _change_players(self, word: str, rest: str) -> None:
        before = self.log.players
        self.corrections.make(f"{word} {rest}", lambda log: EDITS[word](log, rest))
        if self.seat is None or self.seat in self.log.present:
            return
        renamed = [player for player in self.log.players if player not in before]
        self.seat = renamed[0] if renamed else None
        raise LeaveRound

    def _play_again(self, typed: str) -> None:
        rematch = read_rematch(self.log, typed)
        if self.interview.answers and not confirm("Leave this round unsaved?"):
            return
        if len(self.log.rounds) > len(audit(self.log).outcomes):
            raise InputError(
                f"round {len(self.log.rounds)} has no score yet. "
                f"Type lost to give it one, or delete {len(self.log.rounds)}."
            )
        self._give_note_to_last_round()
        self.open_night.begin_next_game(rematch)
        for text in rematch.notes:
            print_note(text)
        if self.seat and not (self.seat in rematch.players and rematch.game.allows_unknown):
            print_note(f"This game cannot be followed from the seat of {self.seat}.")
            self.seat = None
        self._introduce()
        raise LeaveRound

    def _follow(self, typed: str) -> None:
        is_off = typed.casefold() in ("off", *NOBODY) and not match_player(typed, self.log.players)
        self.seat = None if is_off else find_seat(self.log, typed)
        raise LeaveRound


def _tries_again() -> bool:
    try:
        return confirm("This round is not saved. Try again?")
    except Quit:
        return False
