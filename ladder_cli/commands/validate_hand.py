import sys
from collections.abc import Mapping
from typing import Annotated

from typer import Argument, Option

from ladder_cli.commands import options as opt
from ladder_cli.display.terminal import print_blocks, print_json
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.labels import with_labels_read
from ladder_cli.engine.referee import Referee
from ladder_cli.errors import option
from ladder_cli.games import find_game


def validate_hand(
    cards: Annotated[
        list[str] | None, Argument(metavar="[CARDS]...", help="The cards, in any spelling.")
    ] = None,
    game: opt.GameName = None,
    rule: opt.RulePairs = None,
    players: opt.Players = None,
    log: Annotated[str | None, Option(metavar="FILE", help="Check a hand in this log.")] = None,
    player: opt.Player = None,
    number: opt.RoundNumber = None,
    to: opt.MoveNumber = None,
    batch: Annotated[
        str | None, Option(metavar="FILE", help="Judge each line but blank ones; - is stdin.")
    ] = None,
    json: opt.Json = False,
    **fields: str | None,
) -> int:
    """Say whether a hand is a valid lay-down, and why (or: check).

    \b
    Examples:
      ladder validate-hand --head 5 --starter 3 AS 3S 3C 4H 5D
      ladder check head 5 starter 3 two black threes, bA r4 r5
      ladder validate-hand --head 5 --starter 3 -1 -3 -3 +4 +5
      ladder validate-hand -g ladders 4S 5S 6S 7S 8S 9S 7H
      ladder validate-hand -g ladders-up red A, U --gazump "red C"
      ladder validate-hand --log game.json --as Ann
      ladder validate-hand --batch hands.jsonl

    ladder check is short for this, and with no cards it asks. In Ladders, the last of seven cards
    is the one picked up. Exit status: 0 valid, 1 not valid, 2 unreadable.
    """
    hand = " ".join(cards) if cards else None
    given = {"hand": hand, **fields}
    rules, seats = opt.typed_rules(rule), opt.count_players(players)
    if log is not None:
        typed = {"A typed hand": hand, **{option(name): cards for name, cards in fields.items()}}
        opt.refuse("cannot go with --log", {**typed, "--batch": batch, "--players": players})
        return _judge_logs(log, game, rules, (player, number, to), json)
    opt.refuse("needs --log", {"--as": player, "--round": number, "--to": to})
    if batch is not None:
        from ladder_cli.commands.batch import judge_lines

        opt.refuse("cannot go with --batch", {"A typed hand": hand})
        return judge_lines(batch, find_game(game), given, rules, seats)
    chosen = find_game(game)
    chosen.check_fields(given, chosen.card_fields)
    referee = chosen.typed_referee(rules, seats)
    if hand is None and sys.stdin.isatty():
        from ladder_cli.interactive.hand import ask_cards

        return _judge(chosen, referee, ask_cards(chosen, referee, given), json)
    return _judge(chosen, referee, with_labels_read(chosen, referee, given), json)


def _judge(game: Game, referee: Referee, given: TypedCards, json: bool) -> int:
    verdict = referee.judge(given)
    if json:
        print_json(verdict)
    else:
        from ladder_cli.display.verdicts import verdict_blocks

        print_blocks(verdict_blocks(game, referee, given))
    return 0 if verdict["valid"] else 1


def _judge_logs(
    source: str,
    game: str | None,
    rules: Mapping[str, object],
    position: tuple[str | None, int | None, int | None],
    json: bool,
) -> int:
    from ladder_cli.commands.streams import each_log, logs_in
    from ladder_cli.match.positions import cards_at
    from ladder_cli.sheets.options import SheetOptions
    from ladder_cli.storage.logs import Found

    answers = {0}

    def judge(found: Found) -> tuple[()]:
        log = found.log
        log.check_rules(rules)
        answers.add(_judge(log.game, log.referee(), cards_at(log, *position), json))
        return ()

    chosen = opt.named_game(game)
    return max(each_log(logs_in([source], chosen, SheetOptions(chosen, rules)), judge), *answers)
