"""`ladder validate-hand`: a verdict on cards that are typed, asked for, or held in a log."""

import sys
from typing import Annotated

from typer import Argument, Option

from ladder_cli.checking import Checker, Question, Understood, count_players
from ladder_cli.commands import options as opt
from ladder_cli.display.terminal import print_blocks, print_json
from ladder_cli.errors import option
from ladder_cli.games import game_called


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
    **fields: str | bool | None,
) -> int:
    """Say whether a hand or a play is valid, and why (or: check).

    \b
    Examples:
      ladder check --head 5 --starter 3 AS 3S 3C 4H 5D
      ladder check head 5 starter 3 two black threes, bA r4 r5
      ladder check --head 5 --starter 3 -1 -3 -3 +4 +5
      ladder check ladders 4-9 of spades, 7H
      ladder check ladders 8C 9C 10C 2C JH QS
      ladder check --on "blue camel" red dolphin, unicorn
      ladder check --on "red elephant" --gazump "red fox"
      ladder check --on "red A, unicorn, blue C" --swap "green bear"
      ladder check --on "unicorn as camel" --colourway red --locked red D
      ladder validate-hand --log game.json --as Ann
      ladder validate-hand --batch hands.jsonl

    With no cards, it asks. The game may be the first word. In Ladders, six cards get their strays
    counted, and the last of seven is the one picked up. In LaddersUp!, cards with no --on are
    checked as a whole Ladder, from its Antelope up. Exit status: 0 valid, 1 not valid, 2 unclear.
    """
    hand = " ".join(cards) if cards else None
    rules = opt.typed_rules(rule)
    question = Question({"hand": hand, **fields}, game, rules, count_players(players))
    if log is not None:
        field_options = {option(name): value for name, value in fields.items()}
        others = {"A typed hand": hand, **field_options, "--batch": batch, "--players": players}
        opt.refuse("cannot go with --log", others)
        return _judge_logs(log, game, rules, player, number, to, json)
    opt.refuse("needs --log", {"--as": player, "--round": number, "--to": to})
    if batch is not None:
        from ladder_cli.commands.batch import judge_lines

        if hand is not None and game is None and game_called(hand):
            question = Question(fields, game=hand, rules=rules, players=question.players)
        opt.refuse("cannot go with --batch", {"A typed hand": question.line})
        return judge_lines(batch, question)
    checker = Checker()
    has_no_cards = hand is None or game_called(hand)
    if has_no_cards and sys.stdin.isatty():
        from ladder_cli.interactive.hand import complete_question

        return _judge(complete_question(checker, question), json)
    understood, _ = checker.answer(question)
    return _judge(understood, json)


def _judge(asked: Understood, json: bool) -> int:
    """Print the verdict, and return its status."""
    verdict = asked.verdict()
    if json:
        print_json(verdict)
    else:
        from ladder_cli.display.verdicts import answer_blocks

        print_blocks(answer_blocks(asked))
    return 0 if verdict["valid"] else 1


def _judge_logs(
    source: str,
    game: str | None,
    rules: dict[str, object],
    player: str | None,
    number: int | None,
    to: int | None,
    json: bool,
) -> int:
    """Judge a player's cards in each log of a source, and return the highest status."""
    from ladder_cli.commands.streams import each_log, logs_in
    from ladder_cli.match.session import cards_at
    from ladder_cli.sheets.options import SheetOptions
    from ladder_cli.storage.logs import Found

    statuses = []

    def judge(found: Found) -> tuple[()]:
        log = found.log
        in_round = number or (1 if to is not None else len(log.rounds))
        log.check_rules(rules, in_round)
        asked = Understood(log.game, log.referee(in_round), cards_at(log, player, number, to))
        statuses.append(_judge(asked, json))
        return ()

    chosen = opt.named_game(game)
    logs = logs_in([source], chosen, SheetOptions(chosen, rules))
    statuses.append(each_log(logs, judge))
    return max(statuses)
