"""What it takes to play Ladders, beyond judging hands."""

from ladder_cli.engine.coach import Parts
from ladder_cli.games.ladders import bots
from ladder_cli.games.ladders.coach import COACH
from ladder_cli.games.ladders.moves import PATTERN
from ladder_cli.games.ladders.narrator import NARRATOR
from ladder_cli.games.ladders.state import LaddersState

PARTS = Parts(LaddersState, NARRATOR, PATTERN, bots.greedy, bots.random, coach=COACH)
