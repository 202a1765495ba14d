"""What the scorekeeper's loop and the typed commands share."""

from collections.abc import Callable
from functools import partial

from ladder_cli.display.scores import table_status, title
from ladder_cli.display.terminal import print_blocks, print_note
from ladder_cli.interactive.corrections import Corrections
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.open_night import OpenNight
from ladder_cli.interactive.typed_commands import COMMAND_WORDS, how_to_type_a_round
from ladder_cli.match.log import Night
from ladder_cli.match.recording import Said
from ladder_cli.words import series


class Evening:
    """The game that is open, how it is being kept, and the round in hand."""

    def __init__(
        self,
        open_night: OpenNight,
        seat: str | None,
        obey: "Callable[[Evening, str, Interview], None]",
    ) -> None:
        self.open_night = open_night
        self.seat = seat  # from which rounds are followed move by move, if they are
        self.new_interview = partial(Interview, partial(obey, self), COMMAND_WORDS)
        self.corrections = Corrections(open_night, self.new_interview)
        self.interview = self.new_interview()  # of the round in hand
        self.is_round_lost = False  # whether that is a followed round, now being asked about
        self.plays_on = False  # whether the table has chosen to play past the end of the game

    @property
    def log(self) -> Night:
        return self.open_night.log

    def start_game(self) -> None:
        """Show the game that is now open, and forget any choice to play on in the one before."""
        self.plays_on = False
        file = self.open_night.file
        game_number = f"Game {file.number}: " if len(file.logs) > 1 else ""
        print_blocks([[game_number, *title(self.log)], *table_status(self.open_night.report)])
        if self.seat is None:
            print_note(f"{how_to_type_a_round(self.log)} Type help for more.")

    def give_note_to_last_round(self) -> None:
        """Save a date or note with the last round, if no round was typed after it."""
        date_and_note = self.interview.date_and_note
        number = len(self.open_night.report.outcomes)
        if date_and_note and number and not self.interview.answers:
            correction = self.corrections.correction(number, Said(date_and_note=date_and_note))
            self.open_night.change(None, correction)
            print_note(f"The {series(date_and_note)} went with round {number}.")
