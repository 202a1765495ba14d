"""The scorekeeper's loop: asks for a round, saves it and shows the scores, until told to stop."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from ladder_cli.analysis.league import League
from ladder_cli.display.leagues import evening_blocks
from ladder_cli.display.scores import outcome_blocks, round_scores, table_status
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.errors import LadderError
from ladder_cli.interactive.dispatch import obey
from ladder_cli.interactive.evening import Evening
from ladder_cli.interactive.follower import Follower
from ladder_cli.interactive.jumps import LeaveRound, Lost, Quit
from ladder_cli.interactive.lost_round import ask_lost_round
from ladder_cli.interactive.open_night import OpenNight, check_unchanged, record_typed
from ladder_cli.interactive.prompt import confirm, explain, on_terminal
from ladder_cli.interactive.rematch import offer_rematch
from ladder_cli.interactive.round_questions import RoundQuestions
from ladder_cli.match import changes
from ladder_cli.match.audit import Report
from ladder_cli.match.doubts import is_kept, name_doubts
from ladder_cli.match.log import Night
from ladder_cli.match.recording import Said, with_round
from ladder_cli.match.same_game import OtherGameError
from ladder_cli.words import count


class Scorekeeper:
    def __init__(self, open_night: OpenNight, seat: str | None = None) -> None:
        """With a `seat`, rounds are followed from it move by move."""
        self.open_night = open_night
        self.evening = Evening(open_night, seat, obey)

    def run(self, fix: int | None = None) -> None:
        """Keep score until told to stop; with `fix`, only correct that round."""
        try:
            if fix is None:
                self._keep_score()
            else:
                self.evening.corrections.fix_round(fix)
        except Quit:
            self._stop()
        except (LadderError, OSError, KeyboardInterrupt) as error:
            is_about_file = isinstance(error, LadderError) and "stdin" not in error.places
            if is_about_file or not self.open_night.file.logs:
                raise
            rounds = count(len(self.open_night.log.rounds), "round")
            print_note(f"{self.open_night.file.name} is saved, with {rounds}.")
            raise

    def _keep_score(self) -> None:
        evening = self.evening
        evening.start_game()
        while True:
            evening.interview = evening.new_interview()
            with suppress(LeaveRound):
                self._offer_rematch()
                self._next_round()

    def _offer_rematch(self) -> None:
        evening = self.evening
        while on_terminal() and not evening.plays_on and self.open_night.report.finished:
            evening.plays_on = offer_rematch(evening.log, evening.interview)

    def _next_round(self) -> None:
        evening = self.evening
        if evening.seat in evening.log.present and evening.log.game.allows_unknown:
            with suppress(Lost):
                Follower(self.open_night, evening.interview, evening.seat).follow_round()
                return
        if self.open_night.has_unfinished_round:
            report = self._save_round(self._ask_lost_round(), in_place_of_last=True)
        else:
            report = self._save_round(evening.interview.run(self._ask_round))
        _show_last_round(report)

    def _ask_round(self) -> Said:
        # A command at any of its prompts may change how many rounds there are.
        log = self.open_night.log
        said = RoundQuestions(log, self.evening.interview, len(log.rounds) + 1).ask()
        if on_terminal():
            return said._replace(date_and_note={"date": str(date.today()), **said.date_and_note})
        return said

    def _ask_lost_round(self) -> Said:
        self.evening.is_round_lost = True
        try:
            return ask_lost_round(self.open_night, self.evening.interview)
        finally:
            self.evening.is_round_lost = False

    def _save_round(self, said: Said, *, in_place_of_last: bool = False) -> Report:
        """Save a round and return the new scores. If that fails, show it and offer to try again."""
        typed_for = self.open_night.log
        earlier_rounds = typed_for.rounds[:-1] if in_place_of_last else typed_for.rounds
        number = len(earlier_rounds) + 1

        def add(log: Night) -> None:
            if in_place_of_last:
                check_unchanged(log.rounds[number - 1 :], typed_for.rounds[-1:])
                changes.delete_round(log, number)
            record_typed(log, said, None, typed_for)

        while True:
            try:
                return self.open_night.change(f"round {number}", add).after
            except LadderError as error:
                unsaved = with_round(replace(typed_for, rounds=earlier_rounds), said, number)
                print_blocks(["Not saved:", round_scores(number, unsaved.rounds[-1].scores)])
                if isinstance(error, OtherGameError) or not on_terminal():
                    raise
                explain(error)
                if not _tries_again():
                    raise

    def _stop(self) -> None:
        """Show who leads the game and the evening, and say what is saved."""
        self.evening.give_note_to_last_round()
        file = self.open_night.file
        report = self.open_night.report
        if report.outcomes and report.playable:
            print_blocks(outcome_blocks(report))
        if len(file.logs) > 1:
            print_blocks(["", *evening_blocks(League.of(file.logs))])
        if not file.logs:
            print_note("Nothing was recorded.")
        elif self.evening.interview.answers:
            print_note(f"{file.name} is saved. The unfinished round is not.")
        else:
            print_note(f"{file.name} is saved.")


def _show_last_round(report: Report) -> None:
    number = len(report.outcomes)
    print_blocks(["", round_scores(number, report.outcomes[-1].scores), *table_status(report)])
    for doubt in name_doubts(report):
        if doubt.round == number and not is_kept(doubt, report):
            print_note(f"If they are one, type merge {'='.join(doubt.players)}; if not, keep.")


def _tries_again() -> bool:
    try:
        return confirm("This round is not saved. Try again?")
    except Quit:
        return False
