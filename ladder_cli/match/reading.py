"""From parsed JSON to a `Log`: shapes, names and rules. The cards are checked by the audit."""

from typing import Any

from ladder_cli.engine.bots import KINDS, read_kind, read_own_name
from ladder_cli.engine.game import Game
from ladder_cli.engine.rules import MAX_ROUNDS, SHARED_RULES
from ladder_cli.errors import InputError, LadderError, errors_at, option, unknown
from ladder_cli.games import find_game
from ladder_cli.match.doubts.scoring import better_game
from ladder_cli.match.log import VERSION, DealtGame, Log, Night
from ladder_cli.match.log_keys import by_player, known_keys, player_list, shaped
from ladder_cli.match.names import find_player, read_players
from ladder_cli.match.orders import read_order
from ladder_cli.match.round_reading import read_entry
from ladder_cli.match.seeds import read_seed
from ladder_cli.words import read_whole, slug

_LOG_KEYS = {"version", "game", "players", "bots", "away", "rules", "seed", "rounds"}


class StrangerError(InputError):
    """A night's round names someone who is no player. The night comes with it, to be mended."""

    def __init__(self, log: Night, name: str, number: int) -> None:
        mend = f"ladder record can mend it: --rename, --join or --delete-round {number}."
        super().__init__(f"{unknown('player', name, log.players)} {mend}", (f"round {number}",))
        self.log = log


def read_log(data: object, game: Game | None = None) -> Log:
    """Return the log. A night whose points fit the `game` that is expected is read as that."""
    log = _read_log(data, game)
    if game and game is not log.game and game is better_game(log):
        log.notes.append(f"its points fit {game.title}, so it is read as that game.")
        log.rules = game.rules({rule.name: log.rules.get(rule.name) for rule in SHARED_RULES})
        log.game = game
    check_game(log.game, game)
    if isinstance(log, Night):
        check_names(log)
    return log


def _read_log(data: object, expected: Game | None) -> Log:
    if isinstance(data, list):
        raise InputError("a log is a JSON object, not a list. Unwrap a list of logs with jq '.[]'.")
    notes: list[str] = []
    keys = known_keys(shaped(data, dict, "a log"), _LOG_KEYS, notes, "")
    version = _read_version(keys.get("version", 1))
    log = _empty_log(keys, expected)
    log.notes = notes
    # In version 1, this key is not ours, and may hold anything.
    if log.seed and version > 1 and "set" in keys:
        with errors_at("set"):
            log.order = read_order(keys.pop("set"), log.game, log.players)
    log.extra = {key: value for key, value in keys.items() if key not in _LOG_KEYS}
    if "bots" in keys:
        with errors_at("bots"):
            log.seat_bots(_read_bots(keys["bots"], log, version))
    if "away" in keys:
        with errors_at("away"):
            log.away = [find_player(name, log.players) for name in player_list(keys["away"], log)]
    entries = shaped(keys.get("rounds", []), list, "rounds")
    check_length(len(entries))
    for number, entry in enumerate(entries, start=1):
        try:
            log.rounds.append(read_entry(entry, log, f"round {number}: "))
        except LadderError as error:
            raise error.at(f"round {number}") from None
    return log


def _empty_log(keys: dict[str, Any], expected: Game | None) -> Log:
    """Return a log with only its game, players, rules and seed."""
    game = find_game(keys["game"]) if "game" in keys else expected or find_game()
    if "players" not in keys:
        raise InputError('this is not a game log: it has no "players".')
    with errors_at("players"):
        players = read_players(shaped(keys["players"], list, "this"))
    rules = game.rules(keys.get("rules"))
    if "seed" not in keys:
        return Night(game, players, rules)
    seed = read_seed(keys["seed"])
    return DealtGame(game, players, game.dealt_rules(rules, len(players)), seed)


def _read_bots(data: object, log: Log, version: int) -> dict[str, str]:
    bots = by_player(data, log)
    own = []
    if version > 1:  # from which any other kind is someone's own bot
        own = [read_own_name(kind) for kind in bots.values() if slug(str(kind)) not in KINDS]
    return {find_player(name, log.players): read_kind(kind, own) for name, kind in bots.items()}


def check_names(log: Night) -> None:
    for name, number in log.strangers().items():
        raise StrangerError(log, name, number)


def check_game(actual: Game, expected: Game | None) -> None:
    if expected not in (None, actual):
        raise InputError(
            f"this is a game of {actual.title}, which {option('game')} contradicts. Leave it out."
        )


def check_length(rounds: int) -> None:
    if rounds > MAX_ROUNDS:
        raise InputError(f"{rounds:,} rounds are over the limit of {MAX_ROUNDS:,} rounds a log.")


def _read_version(typed: object) -> int:
    with errors_at("version"):
        version = read_whole(typed)
    if not 1 <= version <= VERSION:
        fix = "Upgrade ladder to open it." if version > VERSION else "No such version exists."
        raise InputError(
            f"the log is version {version}, and this ladder reads up to {VERSION}. {fix}"
        )
    return version
