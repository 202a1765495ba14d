"""Changes to a physical night: its rounds, its players and its rules."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from ladder_cli.errors import InputError, quote
from ladder_cli.match.audit import audit
from ladder_cli.match.draft import Draft
from ladder_cli.match.log import Entry, Log
from ladder_cli.match.names import find_player, match_player, read_name, read_players
from ladder_cli.match.reading import check_length, check_names


def put_round(log: Log, number: int, entry: Entry) -> None:
    """Replace a round, or add the next one."""
    check_length(number)
    log.rounds[number - 1 : number] = [entry]


def delete_round(log: Log, number: int) -> None:
    log.check_round(number)
    del log.rounds[number - 1]


def join(log: Log, typed: str) -> None:
    """Seat a new player last, or bring back one who left."""
    if (player := match_player(typed, log.players)) is None:
        strangers = list(log.strangers())
        players = read_players([*log.players, match_player(typed, strangers) or typed])
        # A result that names no losers counts everyone listed, so fix who they were first.
        if not strangers and not (report := audit(log)).faults:
            log.rounds = report.entries
        log.players = players
    elif player in log.away:
        log.away.remove(player)
    else:
        raise InputError(f"{player} is already at the table.")


def leave(log: Log, typed: str) -> None:
    """A player who leaves keeps their points. One who never played is struck off."""
    player = find_player(typed, log.players)
    check_names(log)
    report = audit(log)
    played = report.faults or any(player in log.names_in(entry) for entry in report.entries)
    if not played and len(log.players) > 2:
        log.players.remove(player)
        log.away = [other for other in log.away if other != player]
        log.bots.pop(player, None)
    elif player not in log.away:
        log.away.append(player)


def rename(log: Log, typed: str) -> None:
    """`typed` is OLD=NEW, where either name may itself hold an equals sign."""
    splits = [(typed[:at], typed[at + 1 :]) for at, char in enumerate(typed) if char == "="]
    if not splits:
        raise InputError(f"{quote(typed)} should look like OLD=NEW, such as Anne=Ann.")
    strangers = list(log.strangers())
    known = log.players + strangers
    before, after = next((s for s in splits if match_player(s[0], known)), splits[0])
    old, new = find_player(before, known), read_name(after)
    if old in strangers:
        new = find_player(new, log.players)
    else:
        new = match_player(new, strangers) or new
        log.players = read_players([new if player == old else player for player in log.players])
        log.away = [new if player == old else player for player in log.away]
        log.bots = {new if player == old else player: kind for player, kind in log.bots.items()}
    for number, entry in enumerate(log.rounds, start=1):
        if old != new and {old, new} <= set(log.names_in(entry)):
            raise InputError(f"{old} and {new} are both in round {number}.")
        _rename_in(entry, log, old, new)


def _rename_in(entry: Entry, log: Log, old: str, new: str) -> None:
    def renamed(value: object) -> object:
        if isinstance(value, dict):
            return {renamed(name): cards for name, cards in value.items()}
        if isinstance(value, list):
            return [renamed(name) for name in value]
        return new if value == old else value

    keys = [field.key for field in log.game.result_fields if field.scope != "table"]
    for holder, names in ((entry, ["scores"]), (entry.get("result", {}), keys)):
        holder.update({key: renamed(holder[key]) for key in names if key in holder})


def carry_over(entry: Entry, typed_for: Log, log: Log) -> tuple[Entry, list[str]]:
    """Fit a round to a night that has changed since it was typed, and say what that took."""
    entry, notes = deepcopy(entry), []
    pairs = zip(typed_for.players, log.players, strict=False)
    took_seat = {old: new for old, new in pairs if new not in typed_for.players}
    for name in [name for name in log.names_in(entry) if name not in log.players]:
        if new := match_player(name, log.players) or took_seat.get(name):
            _rename_in(entry, log, name, new)
            notes.append(f"{name} has become {new} meanwhile, so {new} has those points.")
        else:
            join(log, name)
            notes.append(f"{name} had been struck off meanwhile, and is seated again.")
    return Draft(log, entry).entry() if notes or log.rules != typed_for.rules else entry, notes


def under_rules(log: Log, typed_rules: Mapping[str, object]) -> Log:
    """The night with its rounds scored again under other house rules."""
    rules = log.rules | log.changed_by(typed_rules)
    changed = replace(log, rules=rules, stated_totals={}, sheet_faults=[])
    return audit(changed).require_playable().corrected()


def adopt_rules(log: Log, typed_rules: Mapping[str, object]) -> None:
    if log.changed_by(typed_rules):
        check_names(log)
        audit(log).require_sound()  # scoring it again would hide a disagreement
        changed = under_rules(log, typed_rules)
        log.rules, log.rounds = changed.rules, changed.rounds
