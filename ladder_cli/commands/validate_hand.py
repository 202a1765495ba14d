"""`ladder validate-hand`: a verdict on cards that are typed, asked for, or held in a log."""

import os
import re
import sys
from typing import Annotated

from typer import Argument, Option

from ladder_cli.checking import Checker, Question, Understood, count_players
from ladder_cli.commands import options as opt
from ladder_cli.display.terminal import print_blocks, print_json
from ladder_cli.engine.fields import Scope, Takes
from ladder_cli.errors import InputError, NotACard, option
from ladder_cli.games import all_games, find_game, game_called

_FILE_NAME = r".+\.[a-zA-Z]\w{2,4}"


def validate_hand(
    cards: Annotated[
        list[str] | None,
        Argument(metavar="[CARDS... | LOG]", help="The cards, in any spelling, or a log."),
    ] = None,
    game: opt.GameName = None,
    rule: opt.RulePairs = None,
    players: opt.Players = None,
    log: Annotated[
        str | None, Option(metavar="N|FILE", help="Only game N of the log; or the log itself.")
    ] = None,
    player: opt.Player = None,
    number: opt.RoundNumber = None,
    to: opt.MoveNumber = None,
    batch: Annotated[
        str | None, Option(metavar="FILE", help="Judge each line but blank ones; - is stdin.")
    ] = None,
    jobs: opt.Jobs = None,
    json: opt.Json = False,
    **fields: str | bool | None,
) -> int:
    """Say whether a hand or a play is valid, and why (or: check).

    \b
    Examples:
      ladder check --head 5 --starter 3 AS 3S 3C 4H 5D
      ladder check head 5 starter 3 two black threes, bA r4 r5
      ladder check ladders 4-9 of spades, 7H
      ladder check --on "blue camel" red dolphin, unicorn
      ladder check --on "red elephant" --gazump "red fox"
      ladder check --on "red A, unicorn, blue C" --swap "green bear"
      ladder validate-hand game.json --as Ann
      ladder validate-hand --batch hands.jsonl

    With no cards, it reads a piped log or lines of hands, or else it asks. In Ladders, six cards
    get their strays counted, and the last of seven is the one picked up. In LaddersUp!, cards with
    no --on are checked as a whole Ladder. Exit status: 0 valid, 1 not valid, 2 unclear.
    """
    hand = " ".join(cards) if cards else None
    rules = opt.typed_rules(rule)
    question = Question({"hand": hand, **fields}, game, rules, count_players(players))
    source = None
    if cards and _ends_with_a_file(cards, question):
        source = cards[-1]
        hand = " ".join(cards[:-1]) or None
    has_no_cards = hand is None or game_called(hand)
    if hand and has_no_cards:
        game = opt.one_game(hand, game)
        hand = None
    log_number = None
    if log and re.fullmatch(r"\d{1,9}", log) and (source or not os.path.exists(log)):
        log_number = int(log)
    elif log is not None:
        opt.refuse("cannot go with --log FILE", {"Another log": source})
        source = log
    position = {"--log N": log_number, "--as": player, "--round": number, "--to": to}
    is_about_a_log = source is not None or any(each is not None for each in position.values())
    if has_no_cards and source is None and batch is None and _may_read_stdin(game, fields):
        from ladder_cli.commands.batch import piped_kind

        kind = piped_kind()
        if kind == "log" or (kind and is_about_a_log):
            source = "-"
        elif kind:
            batch = "-"
    if batch is None:
        opt.refuse("needs --batch", {"--jobs": jobs})
    if source is not None:
        field_options = {option(name): value for name, value in fields.items()}
        others = {"A typed hand": hand, **field_options, "--batch": batch, "--players": players}
        opt.refuse("cannot go with a log", others)
        return _judge_logs(source, log_number, game, rules, player, number, to, json)
    opt.refuse("needs a log: name one, pipe one in, or give --log FILE", position)
    if batch is not None:
        from ladder_cli.commands.batch import judge_lines

        opt.refuse("cannot go with --batch", {"A typed hand": hand})
        return judge_lines(batch, Question(fields, game, rules, question.players), jobs)
    checker = Checker()
    if has_no_cards and sys.stdin.isatty():
        from ladder_cli.interactive.hand import complete_question

        return _judge(complete_question(checker, question), json)
    understood, _ = checker.answer(question)
    return _judge(understood, json)


def _ends_with_a_file(words: list[str], question: Question) -> bool:
    """Return whether the arguments are a file's name, alone or after a game's. Cards come first."""
    *before, word = words
    is_spelt_as_one = word == "-" or re.fullmatch(_FILE_NAME, word) is not None
    if not is_spelt_as_one and (game_called(word) or not os.path.exists(word)):
        return False
    if before and not game_called(" ".join(before)):
        return False
    try:
        Checker().answer(question)
    except InputError as error:
        return is_spelt_as_one or isinstance(error, NotACard) or os.sep in word
    return False


def _may_read_stdin(game: str | None, given: dict[str, str | bool | None]) -> bool:
    """Return whether stdin is a pipe, and no option holds the card to play, as --gazump does."""
    games = all_games() if game is None else [find_game(game)]
    return not sys.stdin.isatty() and not any(
        field.scope in (Scope.CHECK, Scope.PLAY)
        and field.takes is Takes.CARD
        and given.get(field.name) is not None
        for each in games
        for field in each.checked_fields
    )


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
    log_number: int | None,
    game: str | None,
    rules: dict[str, object],
    player: str | None,
    number: int | None,
    to: int | None,
    json: bool,
) -> int:
    """Judge a player's cards in each log of a source, and return the highest status."""
    from ladder_cli.commands.streams import each_game_asked, logs_in, require_in_every_game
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

    if log_number is None and not json:
        require_in_every_game(source, player, number)
    chosen = opt.named_game(game)
    logs = logs_in([source], chosen, SheetOptions(chosen, rules))
    statuses.append(each_game_asked(logs, log_number, judge))
    return max(statuses)
