"""From parsed JSON to a `Log`: shapes, names and rules. The cards are checked by the audit."""

from collections.abc import Set
from functools import cache
from typing import Any, cast

from ladder_cli.engine.bots import KINDS, read_kind, read_own_name
from ladder_cli.engine.fields import STALLED, Result
from ladder_cli.engine.game import Game
from ladder_cli.engine.house_rules import MAX_ROUNDS, SHARED_RULES
from ladder_cli.errors import InputError, LadderError, errors_at, nearest, option, quote, unknown
from ladder_cli.games import find_game
from ladder_cli.match.doubts.scoring import better_game
from ladder_cli.match.entries import (
    NO_RESULT,
    NO_SCORES,
    OPENER,
    SEATS,
    DealtRound,
    Entry,
    ToldRound,
)
from ladder_cli.match.log import VERSION, DealtGame, Log, Night
from ladder_cli.match.names import find_player, find_players, match_player, read_players
from ladder_cli.match.orders import read_order
from ladder_cli.match.seeds import read_seed
from ladder_cli.words import read_whole, slug

MAX_POINTS = 10**9

_LOG_KEYS = {"version", "game", "players", "bots", "away", "rules", "seed", "rounds"}
_ROUND_KEYS = {"deal", "moves", "result", "scores"}
_SHAPES: dict[type, str] = {dict: "an object, {...}", list: "a list, [...]"}


class StrangerError(InputError):
    """A night's round names someone who is no player. The night comes with it, to be mended."""

    def __init__(self, log: Night, name: str, number: int) -> None:
        mend = f"ladder record can mend it: --rename, --join or --delete-round {number}."
        super().__init__(f"{unknown('player', name, log.players)} {mend}", (f"round {number}",))
        self.log = log


def read_log(data: object, game: Game | None = None) -> Log:
    """`game` is the one that the caller expects, if any. A night may turn out to be of it."""
    log = _read_log(data, game)
    if game and game is not log.game and game is better_game(log):
        log.notes.append(f"its points fit {game.title}, so it is read as that game.")
        log.rules = game.rules({rule.name: log.rules.get(rule.name) for rule in SHARED_RULES})
        log.game = game
    check_game(log.game, game)
    if isinstance(log, Night):
        check_names(log)
    return log


def _read_log(data: object, game: Game | None) -> Log:
    if isinstance(data, list):
        raise InputError("a log is a JSON object, not a list. Unwrap a list of logs with jq '.[]'.")
    notes: list[str] = []
    keys = _known_keys(_shaped(data, dict, "a log"), _LOG_KEYS, notes, "")
    version = _read_version(keys.get("version", 1))
    named = find_game(keys["game"]) if "game" in keys else game or find_game()
    if "players" not in keys:
        raise InputError('this is not a game log: it has no "players".')
    with errors_at("players"):
        players = read_players(_shaped(keys["players"], list, "this"))
    rules = named.rules(keys.get("rules"))
    log: Log = Night(named, players, rules)
    if "seed" in keys:
        seed = read_seed(keys["seed"])
        log = DealtGame(named, players, named.dealt_rules(rules, len(players)), seed)
        # In version 1, this key is not ours, and may hold anything.
        if version > 1 and "set" in keys:
            with errors_at("set"):
                log.order = read_order(keys.pop("set"), named, players)
    log.notes, log.extra = notes, {k: value for k, value in keys.items() if k not in _LOG_KEYS}
    with errors_at("bots"):
        bots = _by_player(keys.get("bots", {}), log).items()
        # From version 2, any other kind is someone's own bot.
        own = [read_own_name(k) for _, k in bots if version > 1 and slug(str(k)) not in KINDS]
        log.seat_bots({find_player(name, players): read_kind(kind, own) for name, kind in bots})
    with errors_at("away"):
        log.away = [find_player(name, players) for name in _player_list(keys.get("away", []), log)]
    entries = _shaped(keys.get("rounds", []), list, "rounds")
    check_length(len(entries))
    for number, entry in enumerate(entries, start=1):
        try:
            log.rounds.append(_read_entry(entry, log, f"round {number}: "))
        except LadderError as error:
            raise error.at(f"round {number}") from None
    return log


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


def read_points(typed: object) -> int:
    points = read_whole(typed)
    if abs(points) > MAX_POINTS:
        raise InputError(f"{quote(typed)} is over the limit of {MAX_POINTS:,} points a round.")
    return points


def _read_version(typed: object) -> int:
    with errors_at("version"):
        version = read_whole(typed)
    if not 1 <= version <= VERSION:
        fix = "Upgrade ladder to open it." if version > VERSION else "No such version exists."
        raise InputError(
            f"the log is version {version}, and this ladder reads up to {VERSION}. {fix}"
        )
    return version


def _shaped(value: object, shape: type, name: str) -> Any:
    if not isinstance(value, shape):
        raise InputError(f"{name} should be {_SHAPES[shape]}, not {quote(value)}.")
    return value


def _known_keys(
    data: dict[str, Any],
    known: Set[str],
    notes: list[str],
    where: str,
    nullable: Set[str] = frozenset(),
) -> dict[str, Any]:
    """The object with our keys in their own spelling and without their nulls; others are kept."""
    if data.keys() <= known and None not in data.values():
        return data.copy()
    keys: dict[str, Any] = {}
    for typed, value in data.items():
        key = typed if typed in known else slug(typed).replace("-", "_")
        if key not in known:
            keys[typed] = value
            if guess := nearest(typed, sorted(known)):
                notes.append(f"{where}the key {quote(typed)} is kept but not used. Is it {guess}?")
        elif key in keys:
            raise InputError(f"the key {quote(key)} appears twice; keep one.")
        elif value is not None or key in nullable:
            keys[key] = value
    return keys


def _in_round(typed: object, log: Log) -> str:
    """In a night, a name that is no player's stays as it is, for `check_names` to report."""
    if isinstance(log, Night) and isinstance(typed, str):
        return match_player(typed, log.players) or typed
    return find_player(typed, log.players)


def _by_player(data: object, log: Log) -> dict[str, Any]:
    if type(data) is dict and list(data) == log.players and all(data.values()):
        return data
    given = _shaped(data, dict, "this")
    values: dict[str, Any] = {}
    for typed, value in given.items():
        if (player := typed if typed in log.players else _in_round(typed, log)) in values:
            raise InputError(f"{player} appears twice; keep one.")
        if value is not None and value != "":
            values[player] = value
    return values


def _player_list(data: object, log: Log) -> list[str]:
    if isinstance(data, str):
        return find_players(data, log.players)
    names = _shaped(data, list, "this")
    players = [typed if typed in log.players else _in_round(typed, log) for typed in names]
    if len(set(players)) < len(players):
        raise InputError("a player is listed twice.")
    return players


def _read_entry(data: object, log: Log, where: str) -> Entry:
    keys = _known_keys(_shaped(data, dict, "a round"), _ROUND_KEYS, log.notes, where)
    deal = _shaped(keys.pop("deal"), dict, "deal") if "deal" in keys else None
    is_told = "moves" not in keys and ("result" in keys or "scores" in keys)
    if isinstance(log, Night):
        if deal is None and keys.get("moves"):
            raise InputError('its moves need its "deal", or else the log\'s "seed".')
        if deal is not None and is_told:
            raise InputError(
                'a "deal" with no "moves" cannot be checked without the log\'s "seed".'
            )
        is_told, deal = deal is None, None if deal is None else _read_noted_deal(deal, log)
    moves = _read_moves(keys.pop("moves")) if "moves" in keys else []
    result = _read_result(keys.pop("result"), log, where) if "result" in keys else NO_RESULT
    scores = _read_scores(keys.pop("scores"), log) if "scores" in keys else NO_SCORES
    if is_told:
        return ToldRound(result, scores, keys, deal)
    return DealtRound(moves, deal, result, scores, keys)


def _read_noted_deal(deal: dict[str, Any], log: Log) -> dict[str, Any]:
    """Its names. Its cards are read when the round is followed."""
    read = deal.copy()
    for key, value in deal.items():
        with errors_at(f"deal.{key}"):
            if key == SEATS:
                read[key] = _player_list(value, log)
            elif key == OPENER:
                read[key] = _in_round(value, log)
            elif isinstance(value, dict) and key in log.game.order_fields.values():
                read[key] = _by_player(value, log)
    return read


def _read_moves(data: object) -> list[str]:
    moves: list[str] = _shaped(data, list, "moves")
    if not set(map(type, moves)) <= {str}:
        at = next(at for at, move in enumerate(moves) if not isinstance(move, str))
        error = InputError(f'a move is text, such as "draw", not {quote(moves[at])}.')
        raise error.at(f"move {at + 1}")
    return moves


def _read_scores(data: object, log: Log) -> dict[str, int]:
    try:
        scores = _by_player(data, log)
    except LadderError as error:
        raise error.at("scores") from None
    for player, typed in scores.items():
        if type(typed) is not int or abs(typed) > MAX_POINTS:
            with errors_at(f"score of {player}"):
                scores = scores | {player: read_points(typed)}
    return scores


@cache
def _result_keys(game: Game) -> tuple[Set[str], Set[str]]:
    """Return the keys of a game's results, and those of them in which null means nobody."""
    keys = {STALLED, *(field.key for field in game.result_fields)}
    return keys, {field.key for field in game.result_fields if field.names_one_player}


def _read_result(data: object, log: Log, where: str) -> Result:
    keys, nullable = _result_keys(log.game)
    result = _known_keys(_shaped(data, dict, "result"), keys, log.notes, where, nullable)
    for key, value in result.items():
        field = log.game.result_fields_by_key.get(key)
        if field is None or value is None:
            continue
        try:
            if field.is_per_player:
                result[key] = _by_player(value, log)
            elif field.names_one_player:
                result[key] = _in_round(value, log)
            elif field.names_players:
                result[key] = _player_list(value, log)
        except LadderError as error:
            raise error.at(key) from None
    return cast(Result, result)
