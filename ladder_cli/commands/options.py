"""Options that mean the same in every command."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

from typer import Option

from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import read_pairs
from ladder_cli.errors import InputError, unknown
from ladder_cli.games import NAMES, find_game
from ladder_cli.words import series, split_pair

GameName = Annotated[
    str | None,
    Option(
        "-g",
        "--game",
        metavar="GAME",
        help=series([f"{NAMES[0]} (default)", *NAMES[1:]], "or") + ".",
    ),
]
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
    int | None, Option("--to", metavar="M", help="Just after move M of the round; 0 is the deal.")
]
Players = Annotated[
    str | None,
    Option("--players", metavar="NAMES|N", help="Names in seat order, with commas, or a number."),
]
Seed = Annotated[
    str | None, Option("--seed", metavar="TEXT", help="The same seed gives the same cards.")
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
Output = Annotated[
    str | None, Option("-o", "--output", metavar="FILE", help="Write the log here; - is stdout.")
]
Force = Annotated[bool, Option("--force", help="Let -o replace a file.")]


def named_game(name: str | None) -> Game | None:
    return None if name is None else find_game(name)


def read_format(typed: str | None, json: bool, known: Collection[str]) -> str:
    form = "json" if json and typed is None else (typed or "text").lower()
    form = "markdown" if form == "md" else form
    if form not in known:
        raise unknown("format", typed, known)
    if json and form != "json":
        raise InputError(f"--json cannot go with --format {form}.")
    return form


def typed_rules(
    pairs: list[str] | None, rounds: int | None = None, target: int | None = None
) -> dict[str, object]:
    short = {"rounds": rounds, "target": target}
    return read_pairs([*(pairs or []), *(f"{k}={n}" for k, n in short.items() if n is not None)])


def refuse(reason: str, options: Mapping[str, object]) -> None:
    """Stop at an option that would otherwise be silently ignored."""
    for option, value in options.items():
        if value is not None and value is not False:
            raise InputError(f"{option} {reason}.")


def typed_order(game: Game, fields: Mapping[str, Any], players: list[str]) -> dict[str, object]:
    """What --head, --hand and their like set. Cards with no name are the first player's."""
    game.refuse_other_fields(
        {name: typed or None for name, typed in fields.items()}, [f.name for f in game.order_fields]
    )
    order: dict[str, object] = {}
    for field in (field for field in game.order_fields if fields.get(field.name)):
        order[field.key] = typed = fields[field.name]
        if field.is_per_player:
            order[field.key] = by_player(typed, "NAME=CARDS", players, players[0])
    return order


def by_player(
    pairs: list[str], shape: str, players: list[str], implied: str | None
) -> dict[str, str]:
    from ladder_cli.match.names import find_player

    values: dict[str, str] = {}
    for pair in pairs:
        name, value = (implied, pair) if implied and "=" not in pair else split_pair(pair, shape)
        player = find_player(name, players)
        if values.setdefault(player, value) != value:
            raise InputError(f"{player} is given twice, with different values.")
    return values
