"""From parsed JSON to a `Log`: shapes, names and rules. The cards are left to the audit.

People edit logs, so our keys and the players' names may be spelt loosely, and a key that we do
not know is kept.
"""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import cache
from typing import Any, cast

from ladder_cli.engine.bots import KINDS, read_kind, read_own_name
from ladder_cli.engine.fields import STALLED, Result, Scope
from ladder_cli.engine.game import Game
from ladder_cli.engine.round import Order
from ladder_cli.engine.rules import ENDING_RULES, MAX_ROUNDS, SHARED_RULES, read_rules
from ladder_cli.errors import InputError, LadderError, errors_at, nearest, option, quote, unknown
from ladder_cli.games import find_game
from ladder_cli.match.doubts import better_game
from ladder_cli.match.log import (
    NO_RESULT,
    NO_SCORES,
    OPENER,
    SEATS,
    VERSION,
    VERSION_3_KEYS,
    Adjustment,
    DealtGame,
    DealtRound,
    Entry,
    Log,
    Night,
    ScoredRound,
    read_seed,
)
from ladder_cli.match.names import find_player, find_players, match_player, read_players
from ladder_cli.words import read_whole, slug

MAX_POINTS = 10**9

_LOG_KEYS = {"version", "game", "players", "bots", "away", "rules", "seed", "rounds"}
_ADJUSTMENT_KEYS = {"after_round", "player", "points", "note"}
_ROUND_KEYS = {"deal", "moves", "result", "scores"}
_SHAPES: dict[type, str] = {dict: "an object, {...}", list: "a list, [...]"}

_Reader = Callable[[object, Log], object]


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
        log.rule_changes = ()
        log.game = game
    check_game(log.game, game)
    if isinstance(log, Night):
        check_names(log)
    return log


def read_order(typed: object, game: Game, players: Sequence[str]) -> Order:
    """Return the cards set for a deal, by field and seat in turn, so that equal orders match."""
    if not isinstance(typed, Mapping):
        raise InputError(f"what is set should be an object, not {quote(typed)}.")
    keys = [field.key for field in game.order_fields]
    names = [field.name for field in game.order_fields]
    for name in typed:
        if name not in keys and name not in names:
            raise unknown(f"part of a {game.title} deal", name, keys)
    read = game.referee(game.rules(), None).read_loosely
    order: dict[str, list[str] | Mapping[str, list[str]]] = {}
    for field in game.order_fields:
        given = typed.get(field.key, typed.get(field.name))
        if given is None:
            continue
        with errors_at(field.name):
            if not field.is_per_player:
                order[field.key] = read(given)
            elif isinstance(given, Mapping):
                named = {find_player(name, players): read(cards) for name, cards in given.items()}
                order[field.key] = {p: named[p] for p in players if named.get(p)}
            else:
                raise InputError(f"it should give each player's cards by name, not {quote(given)}.")
    return {key: cards for key, cards in order.items() if cards}


def read_points(typed: object) -> int:
    points = read_whole(typed)
    if abs(points) > MAX_POINTS:
        raise InputError(f"{quote(typed)} is over the limit of {MAX_POINTS:,} points a round.")
    return points


def read_first_round(typed: object) -> int:
    """Return the round from which a house rule is to hold."""
    number = read_whole(typed)
    if not 1 <= number <= MAX_ROUNDS:
        raise InputError(f"there can be no round {number}; choose 1 to {MAX_ROUNDS:,}.")
    return number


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


def _read_log(data: object, expected: Game | None) -> Log:
    if isinstance(data, list):
        raise InputError("a log is a JSON object, not a list. Unwrap a list of logs with jq '.[]'.")
    notes: list[str] = []
    keys = _known_keys(_shaped(data, dict, "a log"), _LOG_KEYS, notes, "")
    version = _read_version(keys.get("version", 1))
    log = _empty_log(keys, expected)
    log.notes = notes
    # In version 1, this key is not ours, and may hold anything.
    if log.seed and version > 1 and "set" in keys:
        with errors_at("set"):
            log.order = read_order(keys.pop("set"), log.game, log.players)
    # A log with no version was written by hand, to today's manual.
    is_latest = version >= 3 or "version" not in keys
    later = {key: keys.pop(key) for key in VERSION_3_KEYS & keys.keys() if is_latest}
    for key in sorted(VERSION_3_KEYS & keys.keys()):
        notes.append(f"the key {quote(key)} is kept but not used, since the version is not 3.")
    log.extra = {key: value for key, value in keys.items() if key not in _LOG_KEYS}
    if "bots" in keys:
        with errors_at("bots"):
            log.seat_bots(_read_bots(keys["bots"], log, version))
    if "away" in keys:
        with errors_at("away"):
            log.away = [find_player(name, log.players) for name in _player_list(keys["away"], log)]
    entries = _shaped(keys.get("rounds", []), list, "rounds")
    check_length(len(entries))
    for number, entry in enumerate(entries, start=1):
        try:
            log.rounds.append(_read_entry(entry, log, f"round {number}: "))
        except LadderError as error:
            raise error.at(f"round {number}") from None
    if log.seed and any(later.values()):
        raise InputError("only a physical night can have adjustments or rule changes.")
    _read_rule_changes(later.get("rule_changes") or [], log)
    _read_adjustments(later.get("adjustments") or [], log)
    return log


def _read_rule_changes(data: object, log: Log) -> None:
    periods = {1: log.rules}
    for position, change in enumerate(_shaped(data, list, "rule_changes"), start=1):
        with errors_at(f"rule change {position}"):
            if _shaped(change, dict, "this").keys() != {"from_round", "rules"}:
                raise InputError('it should have the keys "from_round" and "rules", and no other.')
            number = read_first_round(change["from_round"])
            last = next(reversed(periods))
            if number <= last:
                raise InputError(f"it should be from a later round than {last}.")
            given = read_rules(log.game.house_rules, change["rules"])
            for name in given.keys() & ENDING_RULES:
                raise InputError(f'{name} holds for the whole game, and belongs in its "rules".')
            periods[number] = log.game.rules({**periods[last], **given})
    log.set_rules(periods)


def _read_adjustments(data: object, log: Log) -> None:
    read = []
    for position, each in enumerate(_shaped(data, list, "adjustments"), start=1):
        place = f"adjustment {position}"
        with errors_at(place):
            keys = _shaped(each, dict, "this")
            keys = _known_keys(keys, _ADJUSTMENT_KEYS, log.notes, f"{place}: ")
            if not {"player", "points"} <= keys.keys():
                raise InputError('it needs a "player" and "points".')
            player = find_player(keys.pop("player"), log.players)
            points = read_points(keys.pop("points"))
            after = read_whole(keys.pop("after_round", len(log.rounds)))
            note = keys.pop("note") if isinstance(keys.get("note"), str) else ""
        read.append(Adjustment(min(max(after, 0), len(log.rounds)), player, points, note, keys))
    log.adjustments = tuple(sorted(read, key=lambda each: each.after_round))


def _read_version(typed: object) -> int:
    with errors_at("version"):
        version = read_whole(typed)
    if not 1 <= version <= VERSION:
        fix = "Upgrade ladder to open it." if version > VERSION else "No such version exists."
        raise InputError(
            f"the log is version {version}, and this ladder reads up to {VERSION}. {fix}"
        )
    return version


def _empty_log(keys: dict[str, Any], expected: Game | None) -> Log:
    """Return a log with only its game, players, rules and seed."""
    game = find_game(keys["game"]) if "game" in keys else expected or find_game()
    if "players" not in keys:
        raise InputError('this is not a game log: it has no "players".')
    with errors_at("players"):
        players = read_players(_shaped(keys["players"], list, "this"))
    rules = game.rules(keys.get("rules"))
    if "seed" not in keys:
        return Night(game, players, rules)
    seed = read_seed(keys["seed"])
    return DealtGame(game, players, game.dealt_rules(rules, len(players)), seed)


def _read_bots(data: object, log: Log, version: int) -> dict[str, str]:
    bots = _by_player(data, log)
    own = []
    if version > 1:  # from which any other kind is someone's own bot
        own = [read_own_name(kind) for kind in bots.values() if slug(str(kind)) not in KINDS]
    return {find_player(name, log.players): read_kind(kind, own) for name, kind in bots.items()}


def _read_entry(data: object, log: Log, where: str) -> Entry:
    """Return one round. `where` opens any note on it."""
    keys = _known_keys(_shaped(data, dict, "a round"), _ROUND_KEYS, log.notes, where)
    deal = _shaped(keys.pop("deal"), dict, "deal") if "deal" in keys else None
    is_told = "moves" not in keys and ("result" in keys or "scores" in keys)
    if isinstance(log, Night):
        if deal is None:
            if keys.get("moves"):
                raise InputError('its moves need its "deal", or else the log\'s "seed".')
            is_told = True
        elif is_told:
            raise InputError(
                'a "deal" with no "moves" cannot be checked without the log\'s "seed".'
            )
        else:
            deal = _read_noted_deal(deal, log)
    moves = _read_moves(keys.pop("moves")) if "moves" in keys else []
    result = _read_result(keys.pop("result"), log, where) if "result" in keys else NO_RESULT
    scores = _read_scores(keys.pop("scores"), log) if "scores" in keys else NO_SCORES
    if is_told:
        return ScoredRound(result, scores, extra=keys, deal=deal)
    return DealtRound(moves, deal, result, scores, keys)


def _read_noted_deal(deal: dict[str, Any], log: Log) -> dict[str, Any]:
    """Return a deal with its names read. Its cards are read when the round is followed."""
    read = deal.copy()
    for key, value in deal.items():
        with errors_at(f"deal.{key}"):
            if key == SEATS:
                read[key] = _player_list(value, log)
            elif key == OPENER:
                read[key] = _player_named(value, log)
            elif isinstance(value, dict) and key in log.game.order_fields.values():
                read[key] = _by_player(value, log)
    return read


def _read_moves(data: object) -> list[str]:
    moves: list[str] = _shaped(data, list, "moves")
    for number, move in enumerate(moves, start=1):
        if type(move) is not str:
            error = InputError(f'a move is text, such as "draw", not {quote(move)}.')
            raise error.at(f"move {number}")
    return moves


def _read_result(data: object, log: Log, where: str) -> Result:
    keys, nullable, readers = _result_shape(log.game)
    result = _known_keys(_shaped(data, dict, "result"), keys, log.notes, where, nullable)
    for key, value in result.items():
        if key in readers and value is not None:
            try:
                result[key] = readers[key](value, log)
            except LadderError as error:
                raise error.at(key) from None
    return cast(Result, result)


@cache
def _result_shape(game: Game) -> tuple[Set[str], Set[str], Mapping[str, _Reader]]:
    """Return a result's keys, those in which null means nobody, and a reader for any with names."""
    fields = game.result_fields
    by_scope = {Scope.PLAYER: _by_player, Scope.ONE: _player_named, Scope.SOME: _player_list}
    keys = {STALLED, *(field.key for field in fields)}
    nullable = {field.key for field in fields if field.names_one_player}
    readers = {str(each.key): by_scope[each.scope] for each in fields if each.scope in by_scope}
    return keys, nullable, readers


def _read_scores(data: object, log: Log) -> dict[str, int]:
    with errors_at("scores"):
        scores = _by_player(data, log)
    for player, typed in scores.items():
        try:
            scores[player] = read_points(typed)
        except LadderError as error:
            raise error.at(f"score of {player}") from None
    return scores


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
    """Return a copy with our keys in their own spelling and without nulls. Others are kept."""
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


def _player_named(typed: object, log: Log) -> str:
    """Return the player meant. In a night, a stranger's name stays, for `check_names` to report."""
    if typed in log.players:
        return str(typed)
    if isinstance(log, Night) and isinstance(typed, str):
        return match_player(typed, log.players) or typed
    return find_player(typed, log.players)


def _player_list(data: object, log: Log) -> list[str]:
    if isinstance(data, str):
        return find_players(data, log.players)
    players = [_player_named(typed, log) for typed in _shaped(data, list, "this")]
    if len(set(players)) < len(players):
        raise InputError("a player is listed twice.")
    return players


def _by_player(data: object, log: Log) -> dict[str, Any]:
    """Return an object's values under the players' own spellings, without the empty ones."""
    values: dict[str, Any] = {}
    for typed, value in _shaped(data, dict, "this").items():
        player = _player_named(typed, log)
        if player in values:
            raise InputError(f"{player} appears twice; keep one.")
        if value is not None and value != "":
            values[player] = value
    return values
