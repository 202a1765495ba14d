"""Starting a game at a real table: the questions that set up a night, and the rematch."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from ladder_cli.display.terminal import print_note
from ladder_cli.engine.game import Game
from ladder_cli.engine.rules import read_pairs
from ladder_cli.errors import InputError, LadderError, quote
from ladder_cli.games import DEFAULT, NAMES, find_game, game_at_start
from ladder_cli.interactive.prompt import (
    HELP,
    QUIT,
    UNDO,
    Interview,
    Quit,
    Restart,
    ask,
    confirm,
    explain,
    is_piped,
    put_back,
)
from ladder_cli.match.changes import next_game
from ladder_cli.match.log import Night
from ladder_cli.match.names import (
    find_players,
    join_names,
    match_player,
    names_between_spaces,
    read_players,
)
from ladder_cli.words import series

_GAME = f"Game ({', '.join(NAMES)})"
_END = "Play to a target (500), or for a number of rounds (8)?"
_MOST_BARE_ROUNDS = 20  # a larger number with no word beside it is a target
_OFFER = "Play again? (yes, no, or a game; Enter goes on with this one)"
_LIMITS = {
    "rounds": r"(?i)\b(?:for +)?(\d+) +rounds?\b",
    "target": r"(?i)\bto +(\d+)(?: +points)?\b",
}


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
        if not is_piped() and not rules.keys() & {"rounds", "target"}:
            end = interview.ask(_END, partial(_read_end, game))
        return Night(game, players, game.rules({**rules, **end}))

    def obey(typed: str) -> None:
        if typed.casefold() in QUIT:
            raise Quit
        if typed.casefold() in (*UNDO, *HELP):
            print_note(f"The games are {', '.join(NAMES)}. Put commas between the players' names.")
            interview.reopen(*interview.answers)
            raise Restart

    interview = Interview(obey, () if named else NAMES)
    interview.defaults = {_GAME: DEFAULT, _END: "neither"}
    return interview.run(questions)


def offer_rematch(log: Night, obey: Callable[[str], None]) -> bool:
    """Ask and obey, and return whether the table chose to go on with the game that has ended."""
    typed = ask(_OFFER, openings=["yes", "no", "again"])
    word = "" if match_player(typed, log.players) else typed.casefold()
    if word in ("no", "n"):
        raise Quit
    if word in ("yes", "y"):
        typed = "/again"
    elif word and game_at_start(word)[0]:
        typed = f"/again {typed}"
    try:
        obey(typed)
    except Restart:
        return False  # it was a command, such as join, and the offer stands
    except LadderError as error:
        explain(error)
        return False
    if typed:
        put_back(typed)  # the first answer of one more round
    return True


def read_rematch(log: Night, typed: str) -> Night:
    """Return the game that follows `again ladders with Ann, Bo for 3 rounds`, any part left out."""
    for rule, pattern in _LIMITS.items():
        typed = re.sub(pattern, rf" {rule}=\1 ", typed)
    words = typed.split()
    pairs = [word.strip(",") for word in words if "=" in word]
    other_words = [word for word in words if "=" not in word]
    rules = read_pairs(pairs)
    game, who = game_at_start(" ".join(other_words))
    who = who.strip(" ,")
    if game is None and who.isalpha():
        game = find_game(who)  # one word is no table of players, so this names the misspelling
    players = _read_table(log, who) if who else None
    return next_game(log, game, players, rules)


def _read_names(typed: str) -> list[str]:
    names = names_between_spaces(typed)
    if not names or is_piped():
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


def _read_table(log: Night, typed: str) -> str:
    """Return the players of `with Ann, Bo` or `without Cy`."""
    word, _, names = typed.partition(" ")
    word = word.casefold()
    if word not in ("with", "without"):
        names = typed
    try:
        named = find_players(names, log.players, begun=True)
    except InputError as error:
        raise InputError(f"{error.message} Someone new can join once the game has begun.") from None
    if word == "without":
        named = [player for player in log.present if player not in named]
    return join_names(named)
