"""Changes to rounds that are already saved: fix, delete and undo."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ladder_cli.display.scores import change_grid, round_scores, table_status
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.errors import IllegalError, InputError
from ladder_cli.interactive.doubt_questions import Trial, ask_about_doubts
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import CancelCorrection
from ladder_cli.interactive.open_night import OpenNight, check_unchanged, record_typed
from ladder_cli.interactive.prompt import confirm
from ladder_cli.interactive.round_questions import RoundQuestions
from ladder_cli.match import changes
from ladder_cli.match.log import Night
from ladder_cli.match.names import match_player
from ladder_cli.match.points import read_line
from ladder_cli.match.recording import Said
from ladder_cli.storage.night_file import Edit


class Corrections:
    def __init__(self, open_night: OpenNight, new_interview: Callable[[], Interview]) -> None:
        self.open_night = open_night
        self.new_interview = new_interview
        self.is_asking = False  # whether the questions of a correction are open

    def make(self, name: str | None, edit: Edit) -> None:
        """Save an edit, and show what it did to the totals."""
        before, after, _ = self.open_night.change(name, edit)
        if before and before.totals != after.totals and before.log.players == after.log.players:
            print_blocks([change_grid(before.totals, after.totals)])
        print_blocks(table_status(after))

    def fix_round(self, number: int) -> None:
        """Go through a round's questions again."""
        self.open_night.log.check_round(number)
        if self.open_night.log.rounds[number - 1].is_replayable:
            raise InputError(
                f"round {number} was followed move by move. "
                f"Give a score, as in fix round {number} Bo 34, or delete it."
            )
        print_note(f"Correcting round {number}. Enter keeps an answer; undo goes back.")

        def questions(interview: Interview) -> Said:
            return RoundQuestions(self.open_night.log, interview, number).ask()

        self._ask_and_fix(number, questions)

    def fix_part(self, number: int, typed: str) -> None:
        """Change a round's date or note, or some of its points."""
        log = self.open_night.log
        log.check_round(number)
        word, _, text = typed.partition(" ")
        if word.casefold() in ("date", "note") and not match_player(word, log.players):
            self._fix(number, Said(date_and_note={word.casefold(): text}))
            return
        played = list(self._scores(number))
        called = read_line(typed, played, log.players, log.game.referee.UNITS)
        trial = Trial(log, Said().with_points(called), number)
        self._ask_and_fix(number, partial(ask_about_doubts, trial))

    def _ask_and_fix(self, number: int, questions: Callable[[Interview], Said]) -> None:
        interview = self.new_interview()
        said = None
        self.is_asking = True
        try:
            with suppress(CancelCorrection):
                said = interview.run(partial(questions, interview))
        finally:
            self.is_asking = False
        if said is None:
            print_note(f"Round {number} is unchanged.")
        else:
            self._fix(number, said)

    def _fix(self, number: int, said: Said) -> None:
        self.make(f"the correction of round {number}", self.correction(number, said))

    def correction(self, number: int, said: Said) -> Edit:
        """Return the edit that corrects a round, unless another command has changed it first."""
        old = self.open_night.log.rounds[number - 1]

        def correct(log: Night) -> None:
            check_unchanged(log.rounds[number - 1 : number], [old])
            record_typed(log, said, number, self.open_night.log)

        return correct

    def delete(self, number: int) -> None:
        self.open_night.log.check_round(number)
        old = self.open_night.log.rounds[number - 1]
        print_blocks([round_scores(number, self._scores(number))])

        def delete(log: Night) -> None:
            check_unchanged(log.rounds[number - 1 : number], [old])
            changes.delete_round(log, number)

        if confirm(f"Delete round {number}?"):
            self.make(f"the deletion of round {number}", delete)

    def undo(self) -> None:
        """Take back the last change, or else the last round, or else a game with no round."""
        open_night = self.open_night
        if open_night.steps:
            self._take_back_step()
        elif open_night.log.rounds:
            self.delete(len(open_night.log.rounds))
            open_night.steps.clear()  # so that the next undo goes further back
        elif open_night.file.follows_a_night:
            number = open_night.file.number
            if confirm(f"Take back game {number}, and go on with game {number - 1}?"):
                open_night.take_back_game()
        else:
            raise IllegalError("there is nothing to undo.")

    def _take_back_step(self) -> None:
        step = self.open_night.steps[-1]

        def restore(log: Night) -> None:
            check_unchanged(log.as_json(), step.after.as_json())
            log.become(step.before)

        if confirm(f"Take back {step.name}?"):
            self.make(None, restore)
            self.open_night.steps.pop()

    def _scores(self, number: int) -> dict[str, int]:
        """Return a round's points, of which an unfinished one has none."""
        outcomes = self.open_night.report.outcomes
        return outcomes[number - 1].scores if number <= len(outcomes) else {}
