"""Options that mean the same in every command, and how they are read.

Every start loads this, so it imports no more than a check needs.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ladder_cli.engine.fields import is_given
from ladder_cli.engine.game import Game
from ladder_cli.engine.rules import read_pairs
from ladder_cli.errors import InputError, errors_at, unknown
from ladder_cli.games import NAMES, find_game
from ladder_cli.words import series, slug, split_pair

if TYPE_CHECKING:
    from ladder_cli.engine.bots import OwnBot

REPLAY_FORMATS = ("text", "json", "html")
SCORE_FORMATS = ("text", "json", "csv", "markdown", "summary", "html", "log")
_MOVE_TIME = 10.0  # seconds

GameName = Annotated[
    str | None,
    Option(
        "-g",
        "--game",
        metavar="GAME",
        help=series([f"{NAMES[0]} (default)", *NAMES[1:]], "or") + ".",
    ),
]
GameWord = Annotated[str | None, Argument(metavar="[GAME]", help="Short for --game GAME.")]
RulePairs = Annotated[
    list[str] | None,
    Option("--rule", metavar="NAME=VALUE", help="A house rule; ladder rules lists them."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Player = Annotated[str | None, Option("--as", metavar="PLAYER", help="Take this player's seat.")]
RoundNumber = Annotated[int | None, Option("--round", metavar="R", help="Round R, from 1.")]
LogNumber = Annotated[
    int | None, Option("--log", metavar="N", help="Only game N of a file that holds several.")
]
MoveNumber = Annotated[
    int | None,
    Option("--to", metavar="M", help="Just after move M of --round, or of round 1; 0 is the deal."),
]
Players = Annotated[
    str | None,
    Option(
        "--players",
        metavar="NAMES|N",
        help="Names in seat order, with commas, or a number for P1, P2 and so on.",
    ),
]
Seed = Annotated[
    str | None,
    Option(
        "--seed", metavar="TEXT", help="The same seed gives the same cards; by default, a new one."
    ),
]
Rounds = Annotated[int | None, Option("--rounds", metavar="N", help="Short for --rule rounds=N.")]
Target = Annotated[int | None, Option("--target", metavar="N", help="Short for --rule target=N.")]
Bots = Annotated[
    str | None,
    Option(
        "--bots",
        metavar="KINDS",
        help="random, greedy, expert or human: one for all seats, one for each, or Bo=greedy.",
    ),
]
BotCommands = Annotated[
    list[str] | None,
    Option("--bot", metavar="NAME=COMMAND", help="Make a program of yours a kind for --bots."),
]
MoveTime = Annotated[
    float | None,
    Option(
        "--move-time", metavar="SECONDS", help=f"For a --bot's move; {_MOVE_TIME:g} by default."
    ),
]
Output = Annotated[
    str | None, Option("-o", "--output", metavar="FILE", help="Write the log here; - is stdout.")
]
Jobs = Annotated[
    int | None, Option(min=1, max=256, metavar="N", help="Processes; by default, up to one a core.")
]
Force = Annotated[bool, Option("--force", help="Let -o replace a file.")]


def named_game(name: str | None) -> Game | None:
    """Return the game that -g names, or None if it was not given."""
    return None if name is None else find_game(name)


def one_game(word: str | None, game: str | None) -> str | None:
    """Return the game that is named, whether as the first word or with -g."""
    if word is None:
        return game
    if game is not None and find_game(game) != find_game(word):
        raise InputError("two different games are named; give one.")
    return find_game(word).name


def read_format(typed: str | None, json: bool, known: Collection[str]) -> str:
    """Return the format that --format or --json asks for, which must be one of those `known`."""
    form = "json" if json and typed is None else (typed or "text").lower()
    if form == "md":
        form = "markdown"
    if form not in known:
        raise unknown("format", typed, known)
    if json and form != "json":
        raise InputError(f"--json cannot go with --format {form}.")
    return form


def typed_rules(
    pairs: list[str] | None, rounds: int | None = None, target: int | None = None
) -> dict[str, object]:
    """Return the house rules that --rule, --rounds and --target give, by name."""
    pairs = list(pairs or ())
    if rounds is not None:
        pairs.append(f"rounds={rounds}")
    if target is not None:
        pairs.append(f"target={target}")
    return read_pairs(pairs)


def refuse(reason: str, options: Mapping[str, object]) -> None:
    """Raise if any of these options was given, since it would be ignored in silence."""
    for option, value in options.items():
        if is_given(value):
            raise InputError(f"{option} {reason}.")


def typed_order(game: Game, fields: Mapping[str, Any], players: list[str]) -> dict[str, object]:
    """Return the cards that --head, --hand and their like set for a deal."""
    given = {name: typed or None for name, typed in fields.items()}
    game.refuse_other_fields(given, [field.name for field in game.order_fields])
    order: dict[str, object] = {}
    for field in game.order_fields:
        if typed := given.get(field.name):
            order[field.key] = _cards_by_player(typed, players) if field.is_per_player else typed
    return order


@contextmanager
def own_bots(pairs: list[str] | None, move_time: float | None) -> Iterator[dict[str, "OwnBot"]]:
    """Yield the bots that --bot gives, by kind. None of their programs outlives the block."""
    if move_time is not None:
        if not pairs:
            raise InputError("--move-time needs --bot.")
        if not move_time > 0:  # so written to refuse NaN too
            raise InputError("--move-time should be above 0.")
    if not pairs:
        yield {}
        return
    from ladder_cli.analysis.programs import read_programs, running

    with errors_at("--bot"):
        bots = read_programs(pairs, move_time or _MOVE_TIME)
    with running(bots):
        yield bots


def unseated(own: Iterable[str], kinds: Iterable[str]) -> str | None:
    """Return a complaint about the first of the user's bots that has no seat, if any has none."""
    seated = {slug(kind) for kind in kinds}
    for name in own:
        if slug(name) not in seated:
            return f"the bot {name} has no seat. Name it in --bots too."
    return None


def _cards_by_player(pairs: list[str], players: list[str]) -> dict[str, str]:
    """Read NAME=CARDS pairs. Cards with no name are the first player's."""
    from ladder_cli.match.names import find_player

    by_player: dict[str, str] = {}
    for pair in pairs:
        name, cards = split_pair(pair, "NAME=CARDS") if "=" in pair else (players[0], pair)
        player = find_player(name, players)
        if by_player.setdefault(player, cards) != cards:
            raise InputError(f"{player} is given twice, with different values.")
    return by_player
