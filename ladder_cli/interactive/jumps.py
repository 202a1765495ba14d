"""The ways out of a question. Each says who catches it."""


class Quit(Exception):
    """The person has asked to stop, or their input has ended. The command catches it."""


class Restart(Exception):
    """Ask again, reusing the answers so far. `Interview.run` catches it."""


class LeaveRound(Exception):
    """The game, or the way of keeping it, has changed. The scorekeeper's loop catches it."""


class CancelCorrection(Exception):
    """Leave a correction unmade. `Corrections` catches it."""


class Undo(Exception):
    """Go back from a question about a followed round. The `Follower` catches it."""


class Lost(Exception):
    """Stop following this round. The scorekeeper catches it, and asks for the result."""
