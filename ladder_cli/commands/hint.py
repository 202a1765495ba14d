"""`ladder hint`: the coach's advice, at a position in a log or on a typed hand."""

import os
from typing import Annotated

from typer import Argument, Option

from ladder_cli.analysis.advice import advise, advise_on_cards
from ladder_cli.checking import count_players
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import each_game_asked, logs_in, require_in_every_game, source_of
from ladder_cli.display.terminal import print_blocks, print_json, print_note
from ladder_cli.display.verdicts import hint_blocks
from ladder_cli.engine.bots import find_coach
from ladder_cli.errors import IllegalError, option
from ladder_cli.games import find_game, game_at_start
from ladder_cli.match.log import Log
from ladder_cli.match.names import find_player
from ladder_cli.match.session import round_at
from ladder_cli.storage.logs import Found


def hint(
    cards: Annotated[
        list[str] | None,
        Argument(metavar="[LOG | CARDS...]", help="A log, or your hand at a physical table."),
    ] = None,
    log_number: opt.LogNumber = None,
    player: opt.Player = None,
    number: opt.RoundNumber = None,
    to: opt.MoveNumber = None,
    game: opt.GameName = None,
    players: opt.Players = None,
    rule: opt.RulePairs = None,
    json: Annotated[bool, Option("--json", help="Print JSON, with the player's view.")] = False,
    **table: str | None,
) -> int:
    """Rank the legal moves, with reasons and outs.

    \b
    Examples:
      ladder hint game.json
      ladder hint game.json --round 1 --to 2
      ladder hint --head 5H --starter 3D AS 3S 3C 4H 9D --top 7C
      ladder hint -g ladders 4S 5S 6S 9H 10H 2C --top "JH KD 3C"

    It uses only what the player to move can see. Exit status 1 means that there is no move to
    make: the game is over, or it is not the turn of the player named with --as.
    """
    rules = opt.typed_rules(rule)
    words = cards or []
    if _names_a_log(words):
        table_options = {option(name): value for name, value in table.items()}
        opt.refuse("needs a typed hand", {**table_options, "--players": players})
        source = source_of(words[0] if words else None)

        def hint_on(found: Found) -> tuple[()]:
            found.log.check_rules(rules)
            _hint_in_log(found.log, player, number, to, json)
            return ()

        if log_number is None and not json:
            require_in_every_game(source, player, number)
        return each_game_asked(logs_in([source], opt.named_game(game)), log_number, hint_on)
    opt.refuse("needs a log", {"--log": log_number, "--as": player, "--round": number, "--to": to})
    hand = " ".join(words)
    named = None
    if game is None:
        named, hand = game_at_start(hand)
    chosen = named or find_game(game)
    typed = {**table, "hand": hand}
    advice, notes = advise_on_cards(chosen, typed, count_players(players), rules)
    if json:
        print_json(advice)
    else:
        print_blocks(hint_blocks(advice, find_coach(chosen)))
    for text in notes:
        print_note(text)
    return 0


def _names_a_log(words: list[str]) -> bool:
    """Return whether the arguments are a log's name, or none for stdin, and not a hand."""
    if len(words) != 1:
        return not words
    word = words[0]
    could_be_cards = " " in word or "," in word
    return os.path.exists(word) or word.endswith(".json") or not could_be_cards


def _hint_in_log(
    log: Log, player: str | None, number: int | None, to: int | None, json: bool
) -> None:
    asker = None if player is None else find_player(player, log.players)
    round = round_at(log, number, to)
    if round.turn is None:
        raise IllegalError(f"round {round.number} is over. Pick a move with --round and --to.")
    if asker not in (None, round.turn):
        raise IllegalError(f"{round.turn} is to move, not {asker}.")
    view = round.view(round.turn)
    move = len(round.moves) + 1
    advice = advise(round.game, view, round.legal())
    if json:
        position = {
            "round": round.number,
            "move": move,
            "legal": round.legal_moves(),
            "view": view.as_json(),
        }
        print_json({**advice, **position})
    else:
        heading = f"Round {round.number}, move {move}: {round.turn} is to move."
        print_blocks([heading, *hint_blocks(advice, find_coach(round.game))])
