"""The audit: every round of a log is worked out again from its deepest layer.

The seed gives the deal, the moves give the result, and the result gives the scores. Where the log
says otherwise, that is a fault. The `Report` has the faults, and the rounds as they should stand.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Self, TypeVar

from ladder_cli.cards.deck import UNKNOWN
from ladder_cli.engine.fields import STALLED, Field, JsonObject, Result
from ladder_cli.engine.followed import FollowedRound, HandMissing
from ladder_cli.engine.game import Game
from ladder_cli.engine.referee import Outcome, Referee
from ladder_cli.engine.round import Round
from ladder_cli.errors import IllegalError, InputError, LadderError, quote
from ladder_cli.match.log import (
    NOTHING,
    Adjustment,
    DealtRound,
    Entry,
    Log,
    ScoredRound,
    Scores,
    date_and_note,
)
from ladder_cli.match.names import name_key
from ladder_cli.words import series

_Key = TypeVar("_Key", bound=str)
_Layer = Mapping[_Key, object]  # a round's deal, its result or its scores


class Basis(StrEnum):
    """What a round's points rest on, from the firmest to the weakest."""

    REPLAYED = "replayed"
    JUDGED = "judged"
    TRUSTED = "trusted"


class _RuledOut(IllegalError):
    """A round's hands, which the rules do not allow together. It has no right score to give."""


@dataclass(frozen=True)
class Report:
    log: Log  # as it was read
    entries: Sequence[Entry]  # its rounds as they should stand
    outcomes: Sequence[Outcome]  # of the finished ones
    totals: Mapping[str, int]
    faults: Sequence[LadderError] = ()
    unchecked: Sequence[int] = ()  # a dealt game's rounds with no moves
    playable: bool = True  # false once a fault leaves the rest unknowable

    @property
    def finished(self) -> bool:
        return self.log.is_over(len(self.outcomes), self.totals)

    @property
    def stops_within_round(self) -> bool:
        return len(self.entries) > len(self.outcomes)

    @property
    def is_cut_short(self) -> bool:
        """Whether it has its own `rounds` or `target`, and has not got there."""
        return bool(self.log.rules["rounds"] or self.log.rules["target"]) and not self.finished

    @cached_property
    def adjustments(self) -> dict[int, list[Adjustment]]:
        """The adjustments, by the number of rounds that were finished before them."""
        placed: dict[int, list[Adjustment]] = {}
        for each in self.log.adjustments:
            number = min(each.after_round, len(self.outcomes))
            placed.setdefault(number, []).append(each._replace(after_round=number))
        return placed

    def steps(self) -> Iterator[int | Adjustment]:
        """Yield the number of each finished round, with the adjustments in their places."""
        yield from self.adjustments.get(0, ())
        for number in range(1, len(self.outcomes) + 1):
            yield number
            yield from self.adjustments.get(number, ())

    @cached_property
    def running_totals(self) -> list[dict[str, int]]:
        """The totals after each finished round."""
        totals = dict.fromkeys(self.log.players, 0)
        running: list[dict[str, int]] = []
        for scores, _ in self.outcomes:
            totals = adjusted(totals, self.adjustments.get(len(running), ()))
            totals = {player: total + scores.get(player, 0) for player, total in totals.items()}
            running.append(totals)
        return running

    def totals_before(self, number: int) -> Mapping[str, int]:
        totals = self.running_totals[number - 2] if number > 1 else {}
        totals = totals or dict.fromkeys(self.log.players, 0)
        return adjusted(totals, self.adjustments.get(number - 1, ()))

    @property
    def date(self) -> str | None:
        return next(filter(None, self.dates), None)

    @cached_property
    def dates(self) -> list[str]:
        """Each finished round's date, or an empty text."""
        return self._on_one_line("date")

    @cached_property
    def notes(self) -> list[str]:
        """Each finished round's note, or an empty text."""
        return self._on_one_line("note")

    def basis(self, entry: Entry) -> Basis:
        """Return what one of the entries rests on. Any called points make it the weakest."""
        game = self.log.game
        if entry.has_moves and (self.log.seed or not game.hand_field):
            return Basis.REPLAYED
        if not game.hands(entry.result).keys() >= entry.scores.keys():
            return Basis.TRUSTED
        return Basis.REPLAYED if entry.has_moves else Basis.JUDGED

    def corrected(self) -> Log:
        return replace(self.log.copy(), rounds=list(self.entries))

    def require_playable(self) -> Self:
        if not self.playable:
            # The first fault of the last round read: a wrong deal explains an illegal move.
            raise next(f for f in self.faults if f.places[0] == self.faults[-1].places[0])
        return self

    def require_sound(self) -> Self:
        """Refuse a log that disagrees with itself. One with a round that is ruled out opens."""
        for fault in self.require_playable().faults:
            if not isinstance(fault, _RuledOut):
                fix = "Nothing was changed; ladder score --format log prints the corrected log."
                raise IllegalError(f"{fault.message} {fix}", fault.places)
        return self

    def _on_one_line(self, key: str) -> list[str]:
        finished = self.entries[: len(self.outcomes)]
        return [" ".join(date_and_note(entry).get(key, "").split()) for entry in finished]


def audit(log: Log) -> Report:
    """Work out every round again. An illegal move is a fault, and unreadable input an error."""
    auditor = Auditor(log)
    playable = True
    try:
        for number, entry in enumerate(log.rounds, start=1):
            auditor.add(number, entry)
    except IllegalError as error:
        auditor.faults.append(error.at(f"round {number}"))
        playable = False
    except LadderError as error:
        raise error.at(f"round {number}") from None
    faults = [*auditor.faults, *log.sheet_faults]
    totals = adjusted(auditor.totals, log.adjustments)
    return Report(
        log, auditor.entries, auditor.outcomes, totals, faults, auditor.unchecked, playable
    )


def adjusted(totals: Mapping[str, int], adjustments: Iterable[Adjustment]) -> dict[str, int]:
    totals = dict(totals)
    for each in adjustments:
        totals[each.player] += each.points
    return totals


def play_moves(round: Round, moves: Sequence[str]) -> Round:
    """Make the moves and return the round. An error names the move."""
    before = len(round.moves)
    try:
        round.play_typed(*moves)
    except LadderError as error:
        made = len(round.moves)
        raise error.at(f"move {made + 1} ({quote(moves[made - before])})") from None
    return round


def follow_to_end(log: Log, number: int, entry: DealtRound) -> FollowedRound:
    """Return a night's finished round, with the hands that its result shows."""
    round = log.start(number, dict.fromkeys(log.players, 0), entry)
    assert isinstance(round, FollowedRound)
    play_moves(round, entry.moves)
    round.show_held_hands()
    return round


def settle_entry(entry: ScoredRound, log: Log, referee: Referee) -> Outcome:
    """Return a told round's points: by its result for those whom it tells of, or else as called."""
    if not entry.result:
        scores = in_seat_order(entry.scores, log)
        check_seated(scores, log.game)
        return Outcome(scores, _top_scorer(scores))
    judged = referee.settle(entry.result, list(entry.scores) or log.players)
    scores = in_seat_order({**entry.scores, **judged.scores}, log)
    field = log.game.ender_field
    if field and log.game.hand_field:
        for player in field.players_in(entry.result):
            if player not in scores:
                raise InputError(f"{player} {field.words}, but has neither a hand nor points.")
    check_seated(scores, log.game)
    if judged.winner in judged.scores:
        return Outcome(scores, judged.winner)
    return Outcome(scores, _called_winner(entry.result, scores, judged, log.game, referee))


def ruled_out(entry: ScoredRound, outcome: Outcome, game: Game, referee: Referee) -> str | None:
    """Return why a round's cards cannot stand together, whatever else was called."""
    if not entry.result:
        return None
    judged = {p: n for p, n in outcome.scores.items() if game.scores_by_result(entry.result, p)}
    by_cards = Outcome(judged, outcome.winner if outcome.winner in judged else None)
    return why_ruled_out(entry.result, by_cards, len(outcome.scores), referee)


def why_ruled_out(result: Result, outcome: Outcome, seats: int, referee: Referee) -> str | None:
    """Return why no round of so many players can end so. `outcome` may leave some of them out."""
    if outcome.winner and result.get(STALLED):
        return f"nobody wins a round that stalled, yet {outcome.winner} did."
    return referee.why_impossible(result, outcome.scores, seats)


def check_seated(scores: Scores, game: Game) -> None:
    if not scores:
        raise InputError("nobody has a hand or points. Give the round a result or scores.")
    if len(scores) > game.seats[-1]:
        game.check_seats(len(scores))


def in_seat_order(scores: Scores, log: Log) -> dict[str, int]:
    return {player: scores[player] for player in log.players if player in scores}


class Auditor:
    """Takes rounds in turn. Each kind's method notes its faults, and returns it corrected."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.game = log.game
        self.referee = log.referee()
        self.number = 0
        self.totals = dict.fromkeys(log.players, 0)
        self.entries: list[Entry] = []
        self.outcomes: list[Outcome] = []
        self.faults: list[LadderError] = []
        self.unchecked: list[int] = []

    def add(self, number: int, entry: Entry) -> None:
        self.number = number
        if self.log.rule_changes:
            self.referee = self.log.referee(number)
        if len(self.outcomes) < len(self.entries):
            raise IllegalError(f"it cannot begin, for round {number - 1} is unfinished.")
        # Only a dealt game must stop: a table may play on past its rounds or target.
        if self.log.seed and self.log.is_over(len(self.outcomes), self.totals):
            raise IllegalError(f"the game had already ended with round {number - 1}.")
        if not entry.has_moves:
            self.entries.append(self._told(entry))
            return
        round = self.log.start(number, self.totals, entry)
        if isinstance(round, FollowedRound):
            self.entries.append(self._followed(round, entry))
        else:
            self.entries.append(self._replayed(round, entry))

    def _replayed(self, round: Round, entry: DealtRound) -> DealtRound:
        """A seeded round, from its deal and its moves."""
        deal = self._checked("deal", entry.deal, round.state.dealt(), "the seed gives")
        play_moves(round, entry.moves)
        if not round.state.is_over:
            layers = {"result": entry.result, "scores": entry.scores}
            if held := [name for name, layer in layers.items() if layer]:
                self._fault(f"the log holds its {series(held)}, but its moves do not end it.")
            return DealtRound(round.moves, deal, extra=entry.extra)
        result = round.result()
        if entry.result.get(STALLED) and not round.state.stalled:
            result = {**result, STALLED: False}
        stored = self._checked("result", entry.result, result, "the moves give")
        outcome = self.referee.settle(result, self.log.players)
        self._score(outcome, entry.scores)
        return DealtRound(round.moves, deal, stored, outcome.scores, entry.extra)

    def _followed(self, round: FollowedRound, entry: DealtRound) -> DealtRound:
        """A real table's round, from its moves and the hands that were shown."""
        deal = {**round.stated, **(entry.deal or {})}
        deal.update(round.stated)  # in our spelling, with any other keys after ours
        if play_moves(round, entry.moves).turn is not None:
            has_unshown_hands = self.game.hands(entry.result).keys() - set(round.shown)
            if entry.scores or has_unshown_hands:
                self._fault("the log holds how it ended, but its moves do not end it.")
            return DealtRound(round.moves, deal, entry.result, extra=entry.extra)
        result = dict(round.result())
        if self.game.hand_field:
            result[self.game.hand_field.key] = _final_hands(round, entry)
        self._check_against_moves(entry.result, result)
        seated = round.state.players
        judged = self.game.referee(round.state.rules, len(seated)).settle(result, seated)
        known = {**entry.scores, **judged.scores}
        scores = {player: known.get(player, 0) for player in seated}
        self._score(Outcome(scores, judged.winner), {**scores, **entry.scores})
        return DealtRound(round.moves, deal, {**entry.result, **result}, scores, entry.extra)

    def _told(self, entry: ScoredRound) -> ScoredRound:
        """A round with no moves, from its result or its points."""
        outcome = settle_entry(entry, self.log, self.referee)
        if why := ruled_out(entry, outcome, self.game, self.referee):
            mend = f"Mend it with ladder record --round {self.number}."
            self.faults.append(_RuledOut(f"{why} {mend}").at(f"round {self.number}"))
        deal = entry.deal
        if self.log.seed:
            self.unchecked.append(self.number)
            if deal is not None:
                true = self.log.start(self.number, self.totals, entry).state.dealt()
                deal = self._checked("deal", deal, true, "the seed gives")
                self._check_against_deal(entry.result, outcome, true)
        self._score(outcome, {**outcome.scores, **entry.scores} if entry.result else None)
        return ScoredRound(entry.result, outcome.scores, entry.extra, deal)

    def _check_against_moves(self, stored: Result, true: Result) -> None:
        self._check_fixed_cards(stored, true)
        field = self.game.ender_field
        if field and field.key in stored:
            said = field.players_in(stored)
            enders = field.players_in(true)
            if set(said) != set(enders):
                self._differs(f"result.{field.key}", _shown(said), "the moves give", _shown(enders))
        if stored.get(STALLED) and not true.get(STALLED):
            self._fault("the result says that it stalled, but its moves do not.")

    def _check_against_deal(self, result: Result, outcome: Outcome, deal: JsonObject) -> None:
        """Note what can still be held against a seeded round that has lost its moves."""
        self._check_fixed_cards(result, deal)
        if result:
            fixed = {field.key: deal[field.key] for field in _fixed_fields(deal, self.game)}
            try:
                self.referee.settle({**result, **fixed}, self.log.players)
            except InputError as error:
                self._fault(f"its result does not fit its deal: {error}")
        if not self.referee.possible_points().allows(outcome.scores.values()):
            given = series(f"{player} {points}" for player, points in outcome.scores.items())
            self._fault(f"no round of {self.game.title} can give {given}.")

    def _check_fixed_cards(self, result: Result, deal: Result | JsonObject) -> None:
        for field in _fixed_fields(deal, self.game):
            for owner in self.log.players if field.is_per_player else [""]:
                typed = field.cards_in(result, owner)
                dealt = field.cards_in(deal, owner)
                if typed is None or (dealt and self.referee.could_be(typed, str(dealt))):
                    continue
                path = f"result.{field.key}.{owner}".removesuffix(".")
                self._differs(path, typed, "the deal has", dealt or "none")

    def _score(self, outcome: Outcome, stored: Scores | None) -> None:
        """Add a round to the totals, and check it against any `stored` points."""
        self._checked("scores", stored, outcome.scores, "the result gives")
        self.outcomes.append(outcome)
        for player, points in outcome.scores.items():
            self.totals[player] += points

    def _checked(
        self, layer: str, stored: _Layer[_Key] | None, true: _Layer[_Key], source: str
    ) -> _Layer[_Key]:
        """Note where two layers differ, and return the true one with any keys of the log's own."""
        if stored is None or stored is NOTHING:  # unlike an empty layer, none at all is no fault
            return true
        if stored == true:
            return stored
        for path, said, value in _differences(layer, stored, true):
            self._differs(path, said[:200], source, value)
        return {**stored, **true}

    def _differs(self, path: str, said: object, source: str, true: object) -> None:
        self._fault(f"{path} is {said} in the log, but {source} {true}.")

    def _fault(self, text: str) -> None:
        self.faults.append(IllegalError(text, (f"round {self.number}",)))


def _final_hands(round: FollowedRound, entry: DealtRound) -> dict[str, list[str]]:
    """Return each hand that the moves or the result show. Any other player needs points."""
    given = round.game.hands(entry.result)
    enders = round.game.enders(round.result())
    hands = {}
    for player, hand in round.state.named_hands().items():
        if player in given and player not in round.shown:
            hands[player] = round.show_hand(player, ended=player in enders)
        elif UNKNOWN not in hand:
            hands[player] = hand
        elif player not in entry.scores:
            raise HandMissing(player, is_laid_down=False)
    return hands


def _fixed_fields(deal: Result | JsonObject, game: Game) -> list[Field]:
    """Return the fields whose cards stay as they were dealt, such as the Head."""
    return [field for field in game.card_fields if field.key in deal and field != game.hand_field]


def _differences(path: str, stored: object, true: object) -> Iterator[tuple[str, str, str]]:
    """Yield the path, the stored text and the true text of each value that differs."""
    if isinstance(stored, dict) and isinstance(true, dict):
        by_key = {name_key(key): value for key, value in stored.items()}
        for key, value in true.items():
            yield from _differences(f"{path}.{key}", by_key.get(name_key(key)), value)
    elif name_key(_shown(stored)) != name_key(_shown(true)):
        yield path, _shown(stored), _shown(true)


def _shown(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value)) or "empty"
    return "missing" if value is None else str(value)


def _called_winner(
    result: Result, scores: Scores, judged: Outcome, game: Game, referee: Referee
) -> str | None:
    """Return who won a round that no cards won, going by who ended it and then by the points."""
    is_told = game.ender_field is not None and game.ender_field.key in result
    enders = game.enders(result)
    if result.get(STALLED) or (is_told and not enders):
        return None
    called = {player: points for player, points in scores.items() if player not in judged.scores}
    if not is_told:
        return top if (top := _top_scorer(scores)) in called else None
    possible = referee.possible_points()
    winners = [
        player
        for player, points in called.items()
        if points in possible.winner and (player in enders or points not in possible.others)
    ]
    ended = [player for player in called if player in enders]
    likeliest = [player for player in winners if player in ended] or winners or ended
    return _top_scorer({player: called[player] for player in likeliest})


def _top_scorer(scores: Scores) -> str | None:
    """Return who wins a round that has only points to go by: a clear top scorer above zero."""
    best = max(scores.values(), default=0)
    leaders = [player for player, points in scores.items() if points == best]
    return leaders[0] if best > 0 and len(leaders) == 1 else None
