"""Starting a game at a real table: the questions that set up a night, and the rematch."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from ladder_cli.display.terminal import print_note
from ladder_cli.engine.game import Game
from ladder_cli.engine.rules import read_pairs
from ladder_cli.errors import InputError, quote, unknown
from ladder_cli.games import DEFAULT, NAMES, find_game, game_at_start
from ladder_cli.interactive.prompt import (
    HELP,
    QUIT,
    UNDO,
    GoBack,
    Interview,
    Quit,
    Restart,
    ask,
    confirm,
    explaining,
    is_piped,
    put_back,
)
from ladder_cli.match.changes import listed_names, next_game
from ladder_cli.match.log import Night
from ladder_cli.match.names import (
    begun_player,
    join_names,
    match_player,
    name_key,
    names_between_spaces,
    read_name,
    read_players,
)
from ladder_cli.words import series

_GAME = f"Game ({', '.join(NAMES)})"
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
        end = _ask_end(game, rules, interview)
        return Night(game, players, game.rules({**rules, **end}))

    def obey(typed: str) -> None:
        if typed.casefold() in QUIT:
            raise Quit
        if typed.casefold() in (*UNDO, *HELP):
            print_note(f"The games are {', '.join(NAMES)}. Put commas between the players' names.")
            interview.reopen(*interview.answers)
            raise Restart

    interview = Interview(obey, () if named else NAMES)
    interview.defaults = {_GAME: DEFAULT}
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
    with suppress(Restart), explaining():
        obey(typed)
        if typed:
            put_back(typed)  # the first answer of one more round
        return True
    return False  # it was a command, such as join, and the offer stands


def read_rematch(log: Night, typed: str, evening: Sequence[str]) -> Night | None:
    """Return the game that follows `again ladders with Ann, Bo for 3 rounds`, any part left out.

    `evening` has the players of earlier games. If the game changes, a person is asked what that
    leaves open, and may call it off, which gives None.
    """
    for rule, pattern in _LIMITS.items():
        typed = re.sub(pattern, rf" {rule}=\1 ", typed)
    words = typed.split()
    rules = read_pairs([word.strip(",") for word in words if "=" in word])
    game, who = game_at_start(" ".join(word for word in words if "=" not in word))
    who = who.strip(" ,")
    if game is None and who.isalpha():
        game = find_game(who)  # one word is no table of players, so this names the misspelling
    players = _read_table(log, evening, who) if who else None
    rematch = next_game(log, game, players, rules)
    if is_piped() or rematch.game is log.game:
        return rematch
    with suppress(GoBack):
        return _ask_about_game(log, rematch, rules, evening)
    print_note("No new game was started.")
    return None


def _ask_about_game(
    log: Night, rematch: Night, rules: Mapping[str, object], evening: Sequence[str]
) -> Night:
    """Ask who plays another game, if there are too many for it, and how it ends."""

    def obey(typed: str) -> None:
        word = "" if match_player(typed, evening) else typed.casefold()
        if word in QUIT:
            raise Quit
        if word in UNDO:
            raise GoBack

    game = rematch.game
    interview = Interview(obey)
    interview.names = list(dict.fromkeys(evening))
    players = join_names(rematch.players)
    if len(rematch.players) not in game.seats:
        question = f"{game.title} seats {game.seats[-1]}. Who plays?"
        players = interview.ask(question, partial(_read_table, log, evening), f"from {players}")
    end = _ask_end(game, rules, interview)
    rematch = next_game(log, game, players, {"rounds": None, **rules, **end})
    rematch.notes = []  # on the old end, which the table has now replaced
    return rematch


def _ask_end(game: Game, rules: Mapping[str, object], interview: Interview) -> dict[str, str]:
    if is_piped() or rules.keys() & _LIMITS:
        return {}
    question = f"Play to a target ({_usual_target(game)} points), or for a number of rounds (8)?"
    interview.defaults.setdefault(question, "neither")
    return interview.ask(question, partial(_read_end, game))


def _usual_target(game: Game) -> int:
    """Return a round number that about three wins would reach."""
    points = 3 * max(game.usual_points, default=1)
    return round(points, 1 - len(str(points)))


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
            f"{quote(typed)} is neither a target nor rounds. "
            f"Type {_usual_target(game)} points, or 8 rounds."
        )
    word_before, number, word_after = found.groups()
    word = word_before or word_after
    is_rounds = word.startswith("r") if word else int(number) <= _MOST_BARE_ROUNDS
    end = {"rounds": number} if is_rounds else {"target": number}
    game.rules(end)  # which refuses a number out of range
    return end


def _read_table(log: Night, evening: Sequence[str], typed: str) -> str:
    """Return the players of `with Ann, Bo` or `without Cy`."""
    word, _, names = typed.partition(" ")
    word = word.casefold()
    if word not in ("with", "without"):
        names = typed
    known = list(dict.fromkeys([*log.players, *evening]))
    listed = listed_names(names, known)
    if word == "without":
        absent = [_known_player(name, log, known) or begun_player(name, known) for name in listed]
        named = [player for player in log.present if player not in absent]
    else:
        named = [_known_player(name, log, known) or _new_player(name, known) for name in listed]
    return join_names(read_players(dict.fromkeys(named)))


def _known_player(name: str, log: Night, known: Sequence[str]) -> str | None:
    """Return who has this name, or else one that begins so: in this game, or else in another."""
    for players in (log.players, known):
        if any(name_key(player).startswith(name_key(name)) for player in players):
            return match_player(name, known) or begun_player(name, players)
    return None


def _new_player(name: str, known: Sequence[str]) -> str:
    if is_piped() or not confirm(f"{read_name(name)} has not played yet. Seat a new player?"):
        error = unknown("player", name, known)
        raise InputError(f"{error.message} Someone new can join once the game has begun.")
    return name
