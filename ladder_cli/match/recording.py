"""The one way to add or correct a round of a night: parse, check, and only then change."""

import json
from collections.abc import Iterable, Sequence

from ladder_cli.engine.rules import MAX_ROUNDS
from ladder_cli.errors import IllegalError, InputError, errors_at
from ladder_cli.match.audit import (
    audit,
    audit_round,
    check_seated,
    follow_to_end,
    ruled_out,
    settle_entry,
)
from ladder_cli.match.doubts.check import doubts_about
from ladder_cli.match.doubts.doubt import Doubt
from ladder_cli.match.doubts.hidden import card_doubts
from ladder_cli.match.doubts.kept import KEPT, with_kept, without_stale
from ladder_cli.match.draft import Draft
from ladder_cli.match.entries import DealtRound, Entry, ToldRound
from ladder_cli.match.log import MAX_BYTES, Log, Night, too_large
from ladder_cli.match.names import find_player, find_players
from ladder_cli.match.reading import check_length
from ladder_cli.match.said import Cards, Said


class WrongPointsError(IllegalError):
    """A player's points were given beside cards that score something else."""

    def __init__(self, player: str, given: int, scored: int) -> None:
        super().__init__(f"{player} scores {scored}, not the {given} given.")
        self.player = player


def record_round(log: Night, said: Said, number: int | None = None) -> int:
    """Add the next round, or correct round `number`, and return its number.

    If it is refused, the night is as it was.
    """
    if number is None:
        number = len(log.rounds) + 1
    old = _round_to_change(log, number)
    with errors_at(f"round {number}"):
        draft = _parsed(said, log, old)
        if old.is_replayable:
            entry: Entry = _held_to_moves(draft, old, number)
            if said.cards:
                check_hidden_cards(log, number, entry)
        else:
            entry = _told_round(draft)
        _check_size(log, number, entry, said)
    if said.kept or KEPT in entry.extra:
        entry = with_kept(without_stale(entry), said.kept)
    log.rounds[number - 1 : number] = [entry]
    return number


def keep_round(log: Night, number: int) -> list[Doubt]:
    """Settle every doubt about a round as it stands, and return them."""
    log.check_round(number)
    doubts = doubts_about(log, number)
    if doubts:
        record_round(log, Said(kept=doubts), number)
    return doubts


def with_round(log: Night, said: Said, number: int) -> Night:
    """Return the night as it would be with this round."""
    trial = log.copy()
    record_round(trial, said, number)
    return trial


def _round_to_change(log: Night, number: int) -> Entry:
    """Return a round as it stands, or an empty one if it is the next."""
    if number == len(log.rounds) + 1:
        check_length(number)
        _check_last_round_ended(log)
        return ToldRound()
    log.check_round(number)
    entry = log.rounds[number - 1]
    if entry.is_replayable:  # which may leave out what its moves imply
        return audit(log).require_playable().entries[number - 1]
    return entry


def _check_last_round_ended(log: Night) -> None:
    number = len(log.rounds)
    if number == 0 or not log.rounds[-1].is_replayable:
        return
    with errors_at(f"round {number}"):
        if not audit_round(log, number, log.rounds[-1]).outcomes:
            raise IllegalError("it is unfinished, so the next cannot begin. Finish or delete it.")


def _parsed(said: Said, log: Night, old: Entry) -> Draft:
    """Return a draft of the round, with all that was said of it read in."""
    if said.seated is None:  # a change to the round as it stands
        draft = Draft(log, old)
    else:  # the whole round afresh
        draft = Draft(log, ToldRound(extra=old.extra))
        draft.seated = [find_player(name, log.players) for name in said.seated]
    points = _each_once([(find_player(name, log.players), typed) for name, typed in said.points])
    if draft.result or said.named or said.cards:
        _parse_result(said, draft, called=points)
    for player, typed in points.items():
        draft.set_points(player, typed)
    if said.sat_out:
        _parse_sitting_out(said, draft, called=points)
    for key, text in said.date_and_note.items():
        draft.write(key, text)
    return draft


def _parse_result(said: Said, draft: Draft, called: Iterable[str]) -> None:
    for player in called:
        draft.forget_cards(player)
    for field, names in said.named:
        draft.set_named(field, _players(names, draft.log))
    for field, owner, typed in _with_owners(said.cards, draft):
        draft.set_cards(field, owner, typed)


def _parse_sitting_out(said: Said, draft: Draft, called: Iterable[str]) -> None:
    scored = [player for player in called if player in draft.points]
    scored += [cards.owner for cards in _with_owners(said.cards, draft) if cards.owner]
    for player in _players(said.sat_out, draft.log):
        if player in scored:
            raise InputError(f"{player} is given points or cards, and also sits out.")
        draft.sit_out(player)


def _players(names: Iterable[object], log: Log) -> list[str]:
    """Return the players who are named. Each name may be a list, such as "Ann and Bo"."""
    players = []
    for name in names:
        if isinstance(name, str):
            players += find_players(name, log.players)
        else:
            players.append(find_player(name, log.players))
    return list(dict.fromkeys(players))


def _with_owners(given: Sequence[Cards], draft: Draft) -> list[Cards]:
    """Return the cards with each owner spelt as the night spells them."""
    cards = []
    for field in dict.fromkeys(each.field for each in given):
        of_field = [each for each in given if each.field == field]
        if field.is_per_player:
            owned = _each_once((_owner(each, draft), each.typed) for each in of_field)
            of_field = [Cards(field, owner, typed) for owner, typed in owned.items()]
        cards += of_field
    return cards


def _owner(cards: Cards, draft: Draft) -> str:
    if cards.owner is not None:
        return find_player(cards.owner, draft.log.players)
    if len(draft.enders) != 1:
        raise InputError(f"say whose {cards.field.name} that is, as NAME=CARDS.")
    return draft.enders[0]


def _each_once(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    """Return each player's value, and refuse a player who is given two different ones."""
    values: dict[str, object] = {}
    for player, value in pairs:
        if player in values and values[player] != value:
            raise InputError(f"{player} is given twice, with different values.")
        values[player] = value
    return values


def _told_round(draft: Draft) -> ToldRound:
    """Return the draft as a round without moves, if its cards and its points agree."""
    worked_out = draft.so_far().scores
    _check_points(draft, worked_out)
    entry = draft.entry(worked_out)
    if entry.result:
        outcome = settle_entry(entry, draft.log, draft.referee)
        if fault := ruled_out(entry, outcome, draft.log.game, draft.referee):
            raise fault
    else:
        check_seated(entry.scores, draft.log.game)
    return entry


def _held_to_moves(draft: Draft, old: DealtRound, number: int) -> Entry:
    """Return a followed round with the changes made, if its moves allow them."""
    told = draft.entry(draft.so_far().scores)
    changed = old._replace(result=told.result, scores=told.scores, extra=told.extra)
    report = audit_round(draft.log, number, changed)
    entry = report.entries[0]
    _check_points(draft, dict(entry.scores))
    if report.faults:
        raise IllegalError(report.faults[0].message)
    for player in entry.scores:
        if player not in draft.seated:
            raise IllegalError(f"{player} was dealt in, and so did not sit out.")
    return entry


def check_hidden_cards(log: Night, number: int, entry: Entry) -> None:
    """Refuse hands that cannot be, given what was seen. In a saved log, they are only a doubt."""
    if entry.is_replayable and entry.scores:
        doubts = list(card_doubts(follow_to_end(log, number, entry)))
        if doubts:
            raise IllegalError(doubts[0].message)


def _check_points(draft: Draft, worked_out: dict[str, int]) -> None:
    for player, points in draft.points.items():
        if worked_out.get(player, points) != points:
            raise WrongPointsError(player, points, worked_out[player])


def _check_size(log: Night, number: int, entry: Entry, said: Said) -> None:
    """Refuse a date or note too long to save. Measuring is slow, so a short one is let by."""
    length = sum(map(len, said.date_and_note.values()))
    if length <= MAX_BYTES // MAX_ROUNDS:
        return
    trial = log.copy()
    trial.rounds[number - 1 : number] = [entry]
    text = json.dumps(trial.as_json(), ensure_ascii=False, indent=2)
    if len(text.encode()) > MAX_BYTES:
        raise too_large()
