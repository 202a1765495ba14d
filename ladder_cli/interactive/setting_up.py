"""The questions that start a night."""

import re
from collections.abc import Mapping
from functools import partial

from ladder_cli.display.terminal import print_note
from ladder_cli.engine.game import Game
from ladder_cli.errors import InputError, quote
from ladder_cli.games import DEFAULT, NAMES, find_game
from ladder_cli.interactive.interview import Interview
from ladder_cli.interactive.jumps import Quit, Restart
from ladder_cli.interactive.prompt import HELP, QUIT, UNDO, confirm, on_terminal
from ladder_cli.match.log import Night
from ladder_cli.match.names import names_between_spaces, read_players
from ladder_cli.words import series

_GAME = f"Game ({', '.join(NAMES)})"
_END = "Play to a target (500), or for a number of rounds (8)?"
_MOST_BARE_ROUNDS = 20  # a larger number with no word beside it is a target


def set_up(
    named: Game | None, rules: Mapping[str, object], seated: list[str] | None = None
) -> Night:
    """Return a new night, asking for whichever of its game, players and end is not given."""

    def read_game(typed: str) -> Game:
        game = find_game(typed)
        game.rules(rules)  # which refuses a rule that this game lacks
        return game

    def questions() -> Night:
        game = named or interview.ask(_GAME, read_game)
        game.rules(rules)
        players = seated or interview.ask("Players in seat order", _read_names, "Ann, Bo")
        end = {}
        if on_terminal() and not rules.keys() & {"rounds", "target"}:
            end = interview.ask(_END, partial(_read_end, game))
        return Night(game, players, game.rules({**rules, **end}))

    interview = Interview(_obey, () if named else NAMES)
    interview.defaults = {_GAME: DEFAULT, _END: "neither"}
    return interview.run(questions)


def _read_names(typed: str) -> list[str]:
    names = names_between_spaces(typed)
    if not names or not on_terminal():
        return read_players(typed)
    if confirm(f"Is that {len(names)} players, {series(names)}?", default=True):
        return read_players(names)
    raise InputError("put commas between the players, as in Mary Jo, Bo.")


def _read_end(game: Game, typed: str) -> dict[str, str]:
    """Return the house rule that `500 points` or `8 rounds` sets."""
    text = typed.casefold()
    if text in ("neither", "no", "n", "none", "-"):
        return {}
    found = re.fullmatch(
        r"(?:first )?(to|target|rounds?)?[\s=]*(\d{1,9})\s*(r|rounds?|p|pts|points?|wins?)?", text
    )
    if not found:
        raise InputError(
            f"{quote(typed)} is neither a target nor rounds. Type 500 points, or 8 rounds."
        )
    word_before, number, word_after = found.groups()
    word = word_before or word_after
    is_rounds = word.startswith("r") if word else int(number) <= _MOST_BARE_ROUNDS
    end = {"rounds": number} if is_rounds else {"target": number}
    game.rules(end)  # which refuses a number out of range
    return end


def _obey(typed: str, interview: Interview) -> None:
    if typed.casefold() in QUIT:
        raise Quit
    if typed.casefold() in (*UNDO, *HELP):
        print_note(f"The games are {', '.join(NAMES)}. Put commas between the players' names.")
        interview.reopen(*interview.answers)
        raise Restart
