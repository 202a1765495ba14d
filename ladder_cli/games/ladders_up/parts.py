"""What it takes to play LaddersUp!, beyond judging cards."""

from ladder_cli.engine.coach import Parts
from ladder_cli.games.ladders_up import bots
from ladder_cli.games.ladders_up.coach import COACH
from ladder_cli.games.ladders_up.moves import PATTERN
from ladder_cli.games.ladders_up.narrator import NARRATOR
from ladder_cli.games.ladders_up.state import LaddersUpState

PARTS = Parts(LaddersUpState, NARRATOR, PATTERN, bots.greedy, coach=COACH)
