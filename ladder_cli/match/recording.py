"""The one way to add or correct a round of a night: parse, check, and only then change.

A `TypedRound` is what a table said. It is read into a `Draft`, which prompts also fill in answer
by answer. `record_round` holds the draft to the rules, and to the round's moves if it has any.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

from ladder_cli.engine.fields import Field, Scope
from ladder_cli.engine.referee import Outcome, Referee
from ladder_cli.engine.rules import MAX_ROUNDS, frozen
from ladder_cli.errors import IllegalError, InputError, LadderError, errors_at
from ladder_cli.match.audit import (
    Auditor,
    audit,
    check_seated,
    follow_to_end,
    in_seat_order,
    ruled_out,
    settle_entry,
)
from ladder_cli.match.doubts import card_doubts, doubts_about, with_kept
from ladder_cli.match.log import (
    MAX_BYTES,
    DealtRound,
    Doubt,
    Entry,
    Log,
    Night,
    ScoredRound,
    too_large,
)
from ladder_cli.match.names import find_player, find_players
from ladder_cli.match.points import OUT, SAT_OUT, Called, read_called
from ladder_cli.match.reading import check_length


class Cards(NamedTuple):
    field: Field
    owner: str | None  # None for the table's, or for those of the one player who ended the round
    typed: object


class TypedRound(NamedTuple):
    """Unchecked names, cards and points, from options, a prompt, a sheet or a program."""

    points: Sequence[tuple[str, object]] = ()  # a name, and points or "out"
    cards: Sequence[Cards] = ()
    named: Sequence[tuple[Field, Iterable[str]]] = ()  # such as who laid down
    sat_out: Iterable[str] = ()
    date_and_note: Mapping[str, str] = frozen({})  # empty text takes one off
    kept: Sequence[Doubt] = ()  # the doubts about it that the table has settled
    # Who was in the round, if it is told whole. Otherwise what is not said stays as it was.
    seated: Sequence[str] | None = None

    def names(self) -> list[str]:
        names = [name for name, _ in self.points]
        names += [cards.owner for cards in self.cards if cards.owner]
        names += [name for _, players in self.named for name in players]
        names += [*self.sat_out, *(self.seated or ())]
        return list(dict.fromkeys(names))

    def renamed(self, old: str, new: str) -> "TypedRound":
        def now(name: str) -> str:
            return new if name == old else name

        return self._replace(
            points=[(now(name), points) for name, points in self.points],
            cards=[cards._replace(owner=cards.owner and now(cards.owner)) for cards in self.cards],
            named=[(field, list(map(now, players))) for field, players in self.named],
            sat_out=list(map(now, self.sat_out)),
            kept=[doubt._replace(players=list(map(now, doubt.players))) for doubt in self.kept],
            seated=self.seated and list(map(now, self.seated)),
        )

    def with_points(self, called: Called) -> "TypedRound":
        """Return the same with these points, in place of any that it has for those players."""
        points = dict(self.points)
        for player, each in called.items():
            points[player] = OUT if each is None else each
        return self._replace(points=list(points.items()))


class Draft:
    """A round while it is being entered or corrected."""

    def __init__(self, log: Log, number: int | None = None, entry: Entry | None = None) -> None:
        """By default it is the next round, and empty."""
        self.log = log
        self.number = number
        self._game = log.game
        entry = ScoredRound() if entry is None else entry
        self.extra = entry.extra
        self.result = dict(entry.result)  # whose values are replaced, and never changed
        self.seated = list(entry.scores) or log.present
        # Points that were called out, as against those worked out from cards.
        self.points = {
            player: points
            for player, points in entry.scores.items()
            if not log.game.scores_by_result(self.result, player)
        }

    @cached_property
    def referee(self) -> Referee:
        return self.log.referee(self.number)

    @property
    def enders(self) -> list[str]:
        return self._game.enders(self.result)

    def copy(self) -> "Draft":
        twin = copy(self)
        twin.result = self.result.copy()
        twin.seated = self.seated.copy()
        twin.points = self.points.copy()
        return twin

    def set_named(self, field: Field, players: list[str]) -> None:
        """Say who ended the round. Do it before giving their cards."""
        self.result[field.key] = field.naming(players)
        if not self._game.hand_field:
            self.points.clear()

    def set_cards(self, field: Field, player: str | None, typed: object) -> None:
        with errors_at(player or field.name.title()):
            cards = self.referee.read(field.name, typed, ended=player in self.enders)
        if player is None:
            self.result[field.key] = cards
            return
        self.result[field.key] = {**field.by_player(self.result), player: cards}
        if self._game.scores_by_result(self.result, player):
            self.points.pop(player, None)

    def set_points(self, player: str, typed: object) -> None:
        """Take a player's called points, or that they sat out."""
        if isinstance(typed, str) and typed.strip().casefold() in SAT_OUT:
            self.sit_out(player)
            return
        try:
            self.points[player] = read_called(typed, self._game.referee.UNITS)
        except LadderError as error:
            raise error.at(player) from None

    def call(self, called: Called) -> None:
        """Take the points of a line, in place of any cards that those players have."""
        for player, points in called.items():
            if points is None:
                self.sit_out(player)
            else:
                self.forget_cards(player)
                self.points[player] = points

    def sit_out(self, player: str) -> None:
        self._drop_cards(player)
        for field in self._game.fields_in(Scope.SOME, Scope.ONE):
            named = field.players_in(self.result)
            if player in named:
                named.remove(player)
                self.result[field.key] = field.naming(named)
        self.points.pop(player, None)
        self.seated = [other for other in self.seated if other != player]

    def forget_cards(self, player: str) -> None:
        """Make way for a player's called points."""
        if not self.result:
            return
        if not self._game.hand_field:
            self.points = self.so_far().scores
            self.result = {}
        self._drop_cards(player)

    def write(self, key: str, text: str) -> None:
        """Set the round's date or its note. Empty text takes it off."""
        if text := checked_text(key, text):
            self.extra = {**self.extra, key: text}
        else:
            self.extra = {name: value for name, value in self.extra.items() if name != key}

    def so_far(self) -> Outcome:
        """Return what the cards given so far score, or raise if they cannot all be true."""
        if not self.result:
            return Outcome({}, None)
        return self.referee.settle(self.result, self.seated)

    def entry(self, worked_out: dict[str, int]) -> ScoredRound:
        """Return the round as a log holds it, given the points that its cards score."""
        result = self.result
        if result:  # goes in the game's order of fields, without any that is empty
            keys = [field.key for field in self._game.result_fields]
            result = {key: result[key] for key in keys if key in result} | result
        result = {key: value for key, value in result.items() if value != {}}
        scores = worked_out | self.points
        # A name that is no player's stays, so that the save refuses it.
        return ScoredRound(result, in_seat_order(scores, self.log) | scores, self.extra)

    def typed_round(self) -> TypedRound:
        """Return all that it holds, as a round that is told whole."""
        cards = []
        named = []
        for field in self._game.result_fields:
            if field.key not in self.result:
                continue
            if field.names_players:
                named.append((field, field.players_in(self.result)))
            elif field.is_per_player:
                for owner, held in field.by_player(self.result).items():
                    cards.append(Cards(field, owner, held))
            else:
                cards.append(Cards(field, None, self.result[field.key]))
        return TypedRound(list(self.points.items()), cards, named, seated=self.seated)

    def _drop_cards(self, player: str) -> None:
        for field in self._game.fields_in(Scope.PLAYER):
            cards = field.by_player(self.result)
            if player in cards:
                self.result[field.key] = {p: each for p, each in cards.items() if p != player}


class WrongPointsError(IllegalError):
    """A player's points were given beside cards that score something else."""

    def __init__(self, player: str, given: int, scored: int) -> None:
        super().__init__(f"{player} scores {scored}, not the {given} given.")
        self.player = player


def record_round(log: Night, typed_round: TypedRound, number: int | None = None) -> int:
    """Add the next round, or correct round `number`, and return its number.

    If it is refused, the night is as it was.
    """
    if number is None:
        number = len(log.rounds) + 1
    old = _round_to_change(log, number)
    with errors_at(f"round {number}"):
        draft = _parsed(typed_round, log, number, old)
        if old.has_moves:
            entry: Entry = _held_to_moves(draft, old, number)
            if typed_round.cards:
                check_hidden_cards(log, number, entry)
        else:
            entry = _scored_round(draft)
        _check_size(log, number, entry, typed_round)
    log.rounds[number - 1 : number] = [with_kept(entry, typed_round.kept)]
    return number


def with_round(log: Night, typed_round: TypedRound, number: int) -> Night:
    """Return the night as it would be with this round."""
    trial = log.copy()
    record_round(trial, typed_round, number)
    return trial


def keep_round(log: Night, number: int) -> list[Doubt]:
    """Settle every doubt about a round as it stands, and return them."""
    log.check_round(number)
    doubts = doubts_about(log, number)
    if doubts:
        record_round(log, TypedRound(kept=doubts), number)
    return doubts


def check_hidden_cards(log: Night, number: int, entry: Entry) -> None:
    """Refuse hands that cannot be, given what was seen. In a saved log, they are only a doubt."""
    if entry.has_moves and entry.scores:
        for doubt in card_doubts(follow_to_end(log, number, entry)):
            raise IllegalError(doubt.message)


def lacks_winner(draft: Draft) -> bool:
    """Return whether all who laid down were wrong, so that the round went on."""
    field = draft.log.game.ender_field
    possible = draft.referee.possible_points()
    worked_out, winner = draft.so_far()
    scores = worked_out | draft.points
    if not field or field.names_one_player or not draft.enders or winner:
        return False
    all_have_penalties = all(scores.get(player, 0) < 0 for player in draft.enders)
    return all_have_penalties and not possible.has_winner(scores.values())


def remarks(draft: Draft) -> Iterator[str]:
    """Yield what the referee points out about the hands that were held. None of it is a doubt."""
    game = draft.log.game
    if not all(field.enders_only for field in game.fields_in(Scope.TABLE)):
        return  # such a hand cannot be judged alone
    for player, hand in game.hands(draft.result).items():
        if player not in draft.enders:
            yield from (f"{player}: {note}" for note in draft.referee.held(hand)["notes"])


def checked_text(key: str, text: str) -> str:
    """Return a date or a note as it is saved, or refuse one that cannot be."""
    if not text.isascii() and re.search("[\ud800-\udfff]", text):
        raise InputError(f"the {key} is not text in an encoding we know.")
    return text.strip()


def typed_date_and_note(date: str | None, note: str | None) -> dict[str, str]:
    """Return whichever of them was given, by its key in the log."""
    return {key: text for key, text in (("date", date), ("note", note)) if text is not None}


def _round_to_change(log: Night, number: int) -> Entry:
    """Return a round as it stands, or an empty one if it is the next."""
    last = len(log.rounds)
    if number != last + 1:
        log.check_round(number)
        entry = log.rounds[number - 1]
        if entry.has_moves:  # which may leave out what its moves imply
            return audit(log).require_playable().entries[number - 1]
        return entry
    check_length(number)
    if last and log.rounds[-1].has_moves:
        with errors_at(f"round {last}"):
            auditor = Auditor(log)
            auditor.add(last, log.rounds[-1])
            if not auditor.outcomes:
                raise IllegalError(
                    "it is unfinished, so the next cannot begin. Finish or delete it."
                )
    return ScoredRound()


def _parsed(typed_round: TypedRound, log: Night, number: int, old: Entry) -> Draft:
    """Return a draft of the round, with all that was said of it read in."""
    if typed_round.seated is None:  # a change to the round as it stands
        draft = Draft(log, number, old)
    else:  # the whole round afresh
        draft = Draft(log, number, ScoredRound(extra=old.extra))
        draft.seated = [find_player(name, log.players) for name in typed_round.seated]
    points = _each_once(
        [(find_player(name, log.players), typed) for name, typed in typed_round.points]
    )
    for player in points:
        draft.forget_cards(player)
    for field, names in typed_round.named:
        draft.set_named(field, _players(names, log))
    cards = _with_owners(typed_round.cards, draft)
    for field, owner, typed in cards:
        draft.set_cards(field, owner, typed)
    for player, typed in points.items():
        draft.set_points(player, typed)
    for player in _players(typed_round.sat_out, log):
        has_points = player in points and player in draft.points
        if has_points or any(each.owner == player for each in cards):
            raise InputError(f"{player} is given points or cards, and also sits out.")
        draft.sit_out(player)
    for key, text in typed_round.date_and_note.items():
        draft.write(key, text)
    return draft


def _players(names: Iterable[str], log: Log) -> list[str]:
    """Return the players who are named. Each name may be a list, such as "Ann and Bo"."""
    players = [player for name in names for player in find_players(name, log.players)]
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


def _scored_round(draft: Draft) -> ScoredRound:
    """Return the draft as a round without moves, if its cards and its points agree."""
    worked_out = draft.so_far().scores
    _check_points(draft, worked_out)
    entry = draft.entry(worked_out)
    if entry.result:
        outcome = settle_entry(entry, draft.log, draft.referee)
        if why := ruled_out(entry, outcome, draft.log.game, draft.referee):
            raise IllegalError(why)
    else:
        check_seated(entry.scores, draft.log.game)
    return entry


def _held_to_moves(draft: Draft, old: DealtRound, number: int) -> Entry:
    """Return a followed round with the changes made, if its moves allow them."""
    told = draft.entry(draft.so_far().scores)
    changed = old._replace(result=told.result, scores=told.scores, extra=told.extra)
    auditor = Auditor(draft.log)
    auditor.add(number, changed)
    entry = auditor.entries[0]
    _check_points(draft, dict(entry.scores))
    if auditor.faults:
        raise IllegalError(auditor.faults[0].message)
    for player in entry.scores:
        if player not in draft.seated:
            raise IllegalError(f"{player} was dealt in, and so did not sit out.")
    return entry


def _check_points(draft: Draft, worked_out: dict[str, int]) -> None:
    for player, points in draft.points.items():
        if worked_out.get(player, points) != points:
            raise WrongPointsError(player, points, worked_out[player])


def _check_size(log: Night, number: int, entry: Entry, typed_round: TypedRound) -> None:
    """Refuse a date or note too long to save. Measuring is slow, so a short one is let by."""
    length = sum(map(len, typed_round.date_and_note.values()))
    if length <= MAX_BYTES // MAX_ROUNDS:
        return
    trial = log.copy()
    trial.rounds[number - 1 : number] = [entry]
    text = json.dumps(trial.as_json(), ensure_ascii=False, indent=2)
    if len(text.encode()) > MAX_BYTES:
        raise too_large()
