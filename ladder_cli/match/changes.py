"""Changes to a night other than recording a round: its players, its adjustments and its rules.

Most take what a person typed, and change the night in place.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ladder_cli.engine.fields import JsonObject
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Outcome
from ladder_cli.engine.rules import read_rules
from ladder_cli.errors import IllegalError, InputError, LadderError, errors_at, quote
from ladder_cli.match.audit import Report, audit
from ladder_cli.match.doubts import with_player_renamed
from ladder_cli.match.log import OPENER, SEATS, Adjustment, DealtGame, Entry, Log, Night
from ladder_cli.match.names import (
    begun_player,
    find_player,
    find_players,
    match_player,
    read_name,
    read_players,
)
from ladder_cli.match.points import read_called
from ladder_cli.match.reading import check_names, read_first_round
from ladder_cli.match.recording import checked_text
from ladder_cli.words import series

_BESIDE = r"(?i)(?P<name>.+?)\s+(?P<side>after|before)\s+(?P<neighbour>.+)"
_LISTED = r'(?s) *(?:"([^"]+)"|(.+?))(?:, and |,| and | & |\Z)'


def listed_names(typed: str, known: Sequence[str]) -> list[str]:
    """Return the names in `Di, Ed and Flo`, which may be new. Double quotes keep one whole."""
    with suppress(InputError):
        return find_players(typed, known) or [typed]
    return [quoted or bare.strip(" ") for quoted, bare in re.findall(_LISTED, typed)]


def join(log: Night, typed: str) -> None:
    for each in listed_names(typed, [*log.players, *log.strangers()]):
        seat_player(log, each)


def seat_player(log: Night, typed: str) -> None:
    """Seat a new player or bring one back: last, or as in `Zed after Maya`."""
    known = [*log.players, *log.strangers()]
    beside = None if match_player(typed, known) else re.fullmatch(_BESIDE, typed)
    name = beside["name"] if beside else typed
    neighbour = begun_player(beside["neighbour"], log.players) if beside else None
    player = match_player(name, log.players)
    if player is None:
        _write_down_who_played(log)
        log.players = read_players([*log.players, match_player(name, known) or name])
        player = log.players[-1]
    elif player in log.away:
        log.away.remove(player)
    elif not beside:
        raise InputError(f"{player} is already at the table.")
    if beside and neighbour and neighbour != player:
        log.players.remove(player)
        seat = log.players.index(neighbour)
        if beside["side"].lower() == "after":
            seat += 1
        log.players.insert(seat, player)


def leave(log: Night, typed: str) -> None:
    """Mark players as away, with their points kept. One who never played is struck off."""
    leavers = [find_player(name, log.players) for name in listed_names(typed, log.players)]
    check_names(log)
    report = audit(log)
    for player in leavers:
        played = report.faults or any(player in log.names_in(entry) for entry in report.entries)
        played = played or any(each.player == player for each in log.adjustments)
        if not played and len(log.players) > 2:
            log.players.remove(player)
            log.away = [other for other in log.away if other != player]
            log.bots.pop(player, None)
        elif player not in log.away:
            log.away.append(player)


def reseat(log: Night, typed: str) -> None:
    """Change the seat order. Those who have left need not be named."""
    seats = find_players(typed, log.players, begun=True)
    missing = [player for player in log.present if player not in seats]
    if missing:
        raise InputError(f"{series(missing)} would have no seat. Name everyone, in their order.")
    _write_down_who_played(log)
    log.players = seats + [player for player in log.players if player not in seats]


def rename(log: Night, typed: str) -> None:
    """Change a name as OLD=NEW says. A name that is no player's must become a player's."""
    strangers = list(log.strangers())
    old, after = _old_and_new(typed, log.players + strangers)
    new = read_name(after)
    if old in strangers:
        new = find_player(new, log.players)
    else:
        new = match_player(new, strangers) or new
        if match_player(new, log.players) not in (None, old):
            raise InputError(
                f"two players would be called {quote(new)}. If they are one, merge them."
            )
        log.players = read_players([new if player == old else player for player in log.players])
        log.away = [new if player == old else player for player in log.away]
        log.bots = {new if player == old else player: kind for player, kind in log.bots.items()}
    _rename_rounds(log, old, new)


def merge(log: Night, typed: str) -> None:
    """Make one player of the two names in OLD=NEW."""
    old, after = _old_and_new(typed, log.players)
    new = find_player(after, log.players)
    if old == new:
        raise InputError(f"{old} is one name already.")
    _write_down_who_played(log)
    _rename_rounds(log, old, new)
    log.players = read_players([player for player in log.players if player != old])
    # They are at the table if they were under either name.
    no_longer_away = {old} if old in log.away else {new}
    log.away = [player for player in log.away if player not in no_longer_away]
    log.bots.pop(old, None)


def renamed(report: Report, old: str, new: str) -> Report:
    """Return the same scores under another name, which may be a player's. No log is changed."""
    log = report.corrected()
    new = match_player(new, [player for player in log.players if player != old]) or new
    _rename_rounds(log, old, new)
    now = {player: new if player == old else player for player in log.players}
    log.players = list(dict.fromkeys(now.values()))
    outcomes = []
    for old_scores, winner in report.outcomes:
        new_scores = {now[player]: points for player, points in old_scores.items()}
        outcomes.append(Outcome(new_scores, winner and now[winner]))
    totals = dict.fromkeys(log.players, 0)
    for player, total in report.totals.items():
        totals[now[player]] += total
    return replace(report, log=log, entries=log.rounds, outcomes=outcomes, totals=totals)


def delete_round(log: Night, number: int) -> None:
    """Take a round out. The adjustments and rule changes after it move up with the later rounds."""
    log.check_round(number)
    del log.rounds[number - 1]
    log.adjustments = tuple(
        each._replace(after_round=each.after_round - 1) if each.after_round >= number else each
        for each in log.adjustments
    )
    if number <= len(log.rounds):  # a last round may be typed again, under the rules that it had
        moved = {first - (first > number): rules for first, rules in log.rule_changes}
        log.set_rules({1: log.rules, **moved})


def adjust(log: Night, name: object, points: object, note: str = "") -> None:
    """Give a player points, or take them away, after the rounds that are finished."""
    player = find_player(name, log.players)
    with errors_at(player):
        amount = read_called(points, log.game.referee.UNITS)
        if not amount:
            raise InputError("an adjustment of 0 would change nothing.")
    finished = _finished_rounds(log)
    adjustment = Adjustment(finished, player, amount, checked_text("note", note))
    if log.adjustments and log.adjustments[-1].after_round > finished:  # a round was reopened
        log.adjustments = tuple(
            each._replace(after_round=min(each.after_round, finished)) for each in log.adjustments
        )
    log.adjustments += (adjustment,)


def take_back_last(log: Night) -> None:
    """Take out the last round or adjustment, whichever came later."""
    if log.adjustments and log.adjustments[-1].after_round >= _finished_rounds(log):
        log.adjustments = log.adjustments[:-1]
    elif log.rounds:
        log.rounds.pop()
    else:
        raise IllegalError("there is no round to take back.")


def last_adjustment(log: Night) -> Adjustment | None:
    """Return the latest adjustment, unless a round has come since."""
    is_last = log.adjustments and log.adjustments[-1].after_round >= len(log.rounds)
    return log.adjustments[-1] if is_last else None


def adopt_rules(log: Night, typed_rules: JsonObject, from_round: int = 1) -> None:
    """Change the night's house rules from a round on, and score those rounds again under them."""
    changed = log.under(typed_rules, read_first_round(from_round))
    if not changed.has_rules_of(log):
        check_names(log)
        before = audit(log).require_sound()  # scoring it again would hide a disagreement
        scored = _scored_again(changed)
        for fault in audit(scored).faults:
            if fault.places not in (old.places for old in before.faults):
                raise fault
        log.become(scored)


class Rescored(NamedTuple):
    report: Report
    totals_before: Mapping[str, int] | None  # under the log's own rules, if they were changed
    faults: Sequence[LadderError]  # of the log as it was written


def rescore(log: Log, rules: JsonObject) -> Rescored:
    """Return a game under these house rules. A dealt game's cannot change, and raises if asked."""
    if isinstance(log, DealtGame):
        log.check_rules(rules)
    as_written = audit(log).require_playable()
    changed = log.under(rules) if rules else log
    if changed.has_rules_of(log):
        return Rescored(as_written, None, as_written.faults)
    return Rescored(audit(_scored_again(changed)), as_written.totals, as_written.faults)


def next_game(log: Night, game: Game | None, players: str | None, typed_rules: JsonObject) -> Night:
    """Return a game with no rounds, and with this one's players and rules but for those given."""
    game = game or log.game
    names = log.present if players is None else read_players(players)
    seats = [match_player(name, log.players) or name for name in names]
    given = read_rules(game.house_rules, typed_rules)
    carried = {name: value for name, value in log.rules_in().items() if name in game.rules()}
    notes = []
    if game is not log.game:
        old_target = carried.pop("target")
        if old_target and "target" not in given:
            notes.append(f"The target does not carry over, since {game.title} has its own scale.")
    return Night(game, read_players(seats), game.rules(carried | given), notes=notes)


def _finished_rounds(log: Night) -> int:
    is_followed = log.rounds and log.rounds[-1].has_moves
    return len(audit(log).outcomes if is_followed else log.rounds)


def _write_down_who_played(log: Night) -> None:
    """Name the players of each round that only implies them, before the night's players change."""
    if log.strangers():
        return
    report = audit(log)
    if not report.faults:
        log.rounds = list(report.entries)


def _old_and_new(typed: str, known: list[str]) -> tuple[str, str]:
    """Split OLD=NEW after a known name, since either name may itself hold an equals sign."""
    splits = [(typed[:at], typed[at + 1 :]) for at, char in enumerate(typed) if char == "="]
    if not splits:
        raise InputError(f"{quote(typed)} should look like OLD=NEW, such as Anne=Ann.")
    old, new = next((split for split in splits if match_player(split[0], known)), splits[0])
    return find_player(old, known), new


def _rename_rounds(log: Log, old: str, new: str) -> None:
    for number, entry in enumerate(log.rounds, start=1):
        if old != new and {old, new} <= set(log.names_in(entry)):
            raise InputError(f"{old} and {new} are both in round {number}.")
    log.rounds = [_renamed_round(entry, log.game, old, new) for entry in log.rounds]
    log.adjustments = tuple(
        each._replace(player=new) if each.player == old else each for each in log.adjustments
    )


def _renamed_round(entry: Entry, game: Game, old: str, new: str) -> Entry:
    def now(name: str) -> str:
        return new if name == old else name

    result = dict(entry.result)
    for field in game.result_fields:
        if old in field.players_in(result):
            result[field.key] = field.renamed(result, now)
    deal = dict(entry.deal or {})
    for key, value in deal.items():
        if key == OPENER:
            deal[key] = now(str(value))
        elif key == SEATS and isinstance(value, list):
            deal[key] = [now(player) for player in value]
        elif isinstance(value, dict) and key in game.order_fields.values():
            deal[key] = {now(player): cards for player, cards in value.items()}
    scores = {now(player): points for player, points in entry.scores.items()}
    entry = with_player_renamed(entry, old, new)
    return entry._replace(deal=deal or entry.deal, result=result, scores=scores)


def _scored_again(log: Log) -> Log:
    return audit(log).require_playable().corrected()
