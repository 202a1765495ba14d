import os
from collections.abc import Mapping
from typing import Annotated

from typer import Argument, Option

from ladder_cli.analysis.advice import Hint, advise, advise_on_cards
from ladder_cli.checking.question import count_players
from ladder_cli.commands import options as opt
from ladder_cli.commands.streams import each_log, logs_in, source_of
from ladder_cli.display.hints import hint_blocks
from ladder_cli.display.terminal import print_blocks, print_json, print_note
from ladder_cli.engine.bots import find_coach
from ladder_cli.engine.game import Game
from ladder_cli.errors import IllegalError, option
from ladder_cli.games import find_game
from ladder_cli.match.names import find_player
from ladder_cli.match.positions import round_at
from ladder_cli.storage.logs import Found


def hint(
    cards: Annotated[
        list[str] | None,
        Argument(metavar="[LOG | CARDS...]", help="A log, or your hand at a physical table."),
    ] = None,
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
    rules, words = opt.typed_rules(rule), cards or []
    if not words or (len(words) == 1 and _is_source(words[0])):
        options = {option(name): value for name, value in table.items()}
        opt.refuse("needs a typed hand", {**options, "--players": players})
        return _from_logs(next(iter(words), None), game, rules, (player, number, to), json)
    opt.refuse("needs a log", {"--as": player, "--round": number, "--to": to})
    chosen = find_game(game)
    typed = {**table, "hand": " ".join(words)}
    advice, notes = advise_on_cards(chosen, typed, count_players(players), rules)
    _print(chosen, advice, json)
    for text in notes:
        print_note(text)
    return 0


def _is_source(word: str) -> bool:
    """A hand is several cards, so one word with no gaps in it is a file's name."""
    return os.path.exists(word) or word.endswith(".json") or not any(gap in word for gap in " ,")


def _print(game: Game, advice: Hint, json: bool, **position: object) -> None:
    if json:
        print_json({**advice, **position})
    else:
        print_blocks(hint_blocks(advice, find_coach(game)))


def _from_logs(
    source: str | None,
    game: str | None,
    rules: Mapping[str, object],
    position: tuple[str | None, int | None, int | None],
    json: bool,
) -> int:

    player, number, to = position

    def advise_on(found: Found) -> tuple[()]:
        log = found.log
        log.check_rules(rules)
        asker = None if player is None else find_player(player, log.players)
        round = round_at(log, number, to)
        if round.turn is None:
            raise IllegalError(f"round {round.number} is over. Pick a move with --round and --to.")
        if asker not in (None, round.turn):
            raise IllegalError(f"{round.turn} is to move, not {asker}.")
        view, move = round.view(round.turn), len(round.moves) + 1
        advice = advise(log.game, view, round.legal())
        if not json:
            print_blocks([f"Round {round.number}, move {move}: {round.turn} is to move."])
        legal = round.legal_moves()
        _print(
            log.game, advice, json, round=round.number, move=move, legal=legal, view=view.as_json()
        )
        return ()

    return each_log(logs_in([source_of(source)], opt.named_game(game)), advise_on)
