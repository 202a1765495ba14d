from ladder_cli.engine.coach import Parts
from ladder_cli.games.broken_ladder import bots
from ladder_cli.games.broken_ladder.coach import COACH
from ladder_cli.games.broken_ladder.moves import PATTERN
from ladder_cli.games.broken_ladder.narrator import NARRATOR
from ladder_cli.games.broken_ladder.state import BrokenLadderState

PARTS = Parts(BrokenLadderState, NARRATOR, PATTERN, bots.greedy, bots.random, coach=COACH)
