"""What can be typed at any of the scorekeeper's prompts."""

from collections.abc import Sequence
from itertools import cycle, islice

from ladder_cli.match import changes
from ladder_cli.match.log import Night
from ladder_cli.match.names import match_player

USAGES = (
    ("undo", "take back the last answer, or the last round"),
    ("fix 2 Bo 34", "change one score; or fix 2 note ..., or date ..."),
    ("fix 2", "go through round 2 again"),
    ("delete 2", "delete round 2"),
    ("keep 2", "settle the doubts about round 2: it is right"),
    ("note pizza", "a note on this round; likewise date"),
    ("out Bo", "Bo sits this round out"),
    ("join Cy after Bo", "seat a player, or bring one back"),
    ("leave Bo", "stop asking about Bo, who keeps their points"),
    ("seats Bo, Ann", "change the seat order"),
    ("rename Bo=Bob", "fix a name"),
    ("merge Bob=Bo", "make two names one player"),
    ("rule target=500", "adopt a house rule"),
    ("again", "start the next game; or again ladders with Ann, Bo"),
    ("follow Ann", "follow each move from Ann's seat; follow off stops"),
    ("scores", "show every round"),
    ("quit", "stop; every finished round is saved"),
)
WORDS = [*dict.fromkeys(usage.split()[0] for usage, _ in USAGES), "date", "help", "nobody"]
DATE_AND_NOTE = ("date", "note")
EDITS = {
    "join": changes.join,
    "leave": changes.leave,
    "seats": changes.reseat,
    "rename": changes.rename,
    "merge": changes.merge,
}
_AGAIN = ("rematch", "play again", "new game", "next game")
# Each of these is also a name that could open a line of points.
_LIKE_NAMES = (*DATE_AND_NOTE, "seats", "merge", "keep", "again", "follow", "back")


def split_command(typed: str, players: Sequence[str]) -> tuple[str, str]:
    """Return a line's first word and the rest. A name is no command, unless typed with a slash."""
    if typed.casefold() in _AGAIN and not match_player(typed, players):
        return "again", ""
    word, _, rest = typed.removeprefix("/").partition(" ")
    word = word.casefold()
    if not typed.startswith("/"):
        opens_with_name = word in _LIKE_NAMES and match_player(word, players)
        if match_player(typed, players) or opens_with_name or word in ("q", "h"):  # Q is a Queen
            return "", typed
    return word, rest.strip()


def forms(log: Night) -> str:
    """Return how a round is typed, with an example that fits the game and the table."""
    seated = log.present[: log.game.seats[-1]]
    if not log.game.usual_points or len(seated) < 2:
        return f"A round is one word: its winner, such as {log.players[0]}."
    winning, *others = log.game.usual_points
    points = list(islice(cycle(others), len(seated) - 1))
    points.insert(1, winning)
    by_name = f"{seated[0]} {points[0]}, {seated[1]} {points[1]}"
    more = ", ..." if len(seated) > 2 else "."
    return f"A round is one line: {' '.join(map(str, points))} in seat order, or {by_name}{more}"
