"""The commands that can be typed at any of the scorekeeper's prompts, and how one is read."""

from collections.abc import Sequence
from enum import Enum
from itertools import cycle, islice

from ladder_cli.interactive.prompt import HELP, QUIT, UNDO
from ladder_cli.match.log import Night
from ladder_cli.match.names import match_player
from ladder_cli.match.points import has_points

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

_FIRST_WORDS = dict.fromkeys(usage.split()[0] for usage, _ in USAGES)
COMMAND_WORDS = [*_FIRST_WORDS, "date", "help", "nobody"]  # for Tab


class Verb(Enum):
    """The first word of a command."""

    QUIT = "quit"
    HELP = "help"
    SCORES = "scores"
    UNDO = "undo"
    OUT = "out"
    DATE = "date"
    NOTE = "note"
    AGAIN = "again"
    FOLLOW = "follow"
    FIX = "fix"
    DELETE = "delete"
    KEEP = "keep"
    RULE = "rule"
    JOIN = "join"
    LEAVE = "leave"
    SEATS = "seats"
    RENAME = "rename"
    MERGE = "merge"

    @property
    def needs_more_words(self) -> bool:
        return self not in (Verb.QUIT, Verb.HELP, Verb.SCORES, Verb.UNDO, Verb.AGAIN)

    @property
    def needs_corrections_finished(self) -> bool:
        about_round_in_hand = (Verb.UNDO, Verb.OUT, Verb.DATE, Verb.NOTE)
        return self not in (Verb.QUIT, Verb.HELP, Verb.SCORES, *about_round_in_hand)

    @property
    def example(self) -> str:
        return next(usage for usage, _ in USAGES if usage.startswith(self.value))


_VERBS = {verb.value: verb for verb in Verb}
_VERBS |= dict.fromkeys(QUIT, Verb.QUIT)
_VERBS |= dict.fromkeys(HELP, Verb.HELP)
_VERBS |= dict.fromkeys(UNDO, Verb.UNDO)
_VERBS["score"] = Verb.SCORES
_AGAIN = ("rematch", "play again", "new game", "next game")
# Each of these is also a name that could open a line of points.
_LIKE_NAMES = ("date", "note", "seats", "merge", "keep", "again", "follow", "back")


def read_command(typed: str, players: Sequence[str]) -> tuple[Verb | None, str]:
    """Return a line's verb and what follows it. The verb is None if the line is an answer.

    A player's name is no command, unless it is typed after a slash.
    """
    if typed.casefold() in _AGAIN and not match_player(typed, players):
        return Verb.AGAIN, ""
    word, _, rest = typed.removeprefix("/").partition(" ")
    word = word.casefold()
    rest = rest.strip()
    verb = _VERBS.get(word)
    if verb is None or _is_answer(verb, rest, players):
        return None, typed
    if not typed.startswith("/") and _is_name_or_card(typed, word, players):
        return None, typed
    return verb, rest


def _is_answer(verb: Verb, rest: str, players: Sequence[str]) -> bool:
    """Return whether a line only begins like a command, as the points `out 340 22` do."""
    if verb is Verb.OUT and rest:
        return not match_player(rest, players) and has_points(rest, {})
    return verb in (Verb.OUT, Verb.DATE, Verb.NOTE) and not rest


def _is_name_or_card(typed: str, first_word: str, players: Sequence[str]) -> bool:
    if first_word in ("q", "h"):  # Q is a Queen
        return True
    opens_with_name = first_word in _LIKE_NAMES and match_player(first_word, players)
    return bool(opens_with_name or match_player(typed, players))


def how_to_type_a_round(log: Night) -> str:
    """Return how a round is typed, with an example that fits the game and the table."""
    seated = log.present[: log.game.seats[-1]]
    if not log.game.usual_points or len(seated) < 2:
        return f"A round is one word: its winner, such as {log.players[0]}."
    winning, *others = log.game.usual_points
    points = list(islice(cycle(others), len(seated) - 1))
    points.insert(1, winning)
    by_name = f"{seated[0]} {points[0]}, {seated[1]} {points[1]}"
    more = ", ..." if len(seated) > 2 else "."
    in_order = " ".join(map(str, points))
    return f"A round is one line: {in_order} in seat order, or {by_name}{more}"
