"""Recomputes a log from the deepest layer of each round, and lists what disagrees."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from ladder_cli.deck import UNKNOWN
from ladder_cli.engine.fields import STALLED, Field, Result
from ladder_cli.engine.followed import FollowedRound, HandMissing
from ladder_cli.engine.game import Game
from ladder_cli.engine.kinds import JsonObject
from ladder_cli.engine.referee import Outcome, Referee
from ladder_cli.engine.round import Round
from ladder_cli.errors import IllegalError, InputError, LadderError, quote
from ladder_cli.match.entries import NO_SCORES, NOTHING, DealtRound, Entry, ToldRound
from ladder_cli.match.log import Log
from ladder_cli.match.names import name_key
from ladder_cli.match.report import Report
from ladder_cli.words import series

Key = TypeVar("Key", bound=str)
Layer = Mapping[Key, object]  # a round's deal, its result or its scores


def audit(log: Log) -> Report:
    auditor, playable = _Auditor(log), True
    for number, entry in enumerate(log.rounds, start=1):
        try:
            auditor.add(number, entry)
        except IllegalError as error:
            auditor.faults.append(error.at(f"round {number}"))
            playable = False
            break
        except LadderError as error:
            raise error.at(f"round {number}") from None
    faults, totals = [*auditor.faults, *log.faults_in_source()], auditor.totals
    entries, outcomes = auditor.entries, auditor.outcomes
    return Report(log, entries, outcomes, totals, faults, auditor.unchecked, playable)


def audit_round(log: Log, number: int, entry: Entry) -> Report:
    """Return the report of one round of a night, as if it stood alone."""
    auditor = _Auditor(log)
    auditor.add(number, entry)
    return Report(log, auditor.entries, auditor.outcomes, auditor.totals, auditor.faults)


def play_moves(round: Round, moves: Sequence[str]) -> Round:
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


def settle_entry(entry: ToldRound, log: Log, referee: Referee) -> Outcome:
    """Return a told round's points: by its result for those whom it tells of, or else as called."""
    called, result = entry.scores, entry.result
    if not result:
        scores = {player: called[player] for player in log.players if player in called}
        check_seated(scores, log.game)
        return Outcome(scores, _top_scorer(scores))
    outcome = referee.settle(result, list(called) or log.players)
    known = {**called, **outcome.scores}
    scores = {player: known[player] for player in log.players if player in known}
    if (ender := log.game.ender_field) and log.game.hand_field:
        for player in ender.players_in(result):
            if player not in scores:
                raise InputError(f"{player} {ender.words}, but has neither a hand nor points.")
    check_seated(scores, log.game)
    winner = outcome.winner
    if winner is None and _top_scorer(scores) not in outcome.scores:
        winner = _top_scorer(scores)
    return Outcome(scores, winner)


def check_seated(scores: Mapping[str, int], game: Game) -> None:
    if not scores:
        raise InputError("nobody has a hand or points. Give the round a result or scores.")
    if len(scores) > game.seats[-1]:
        game.check_seats(len(scores))


def _top_scorer(scores: Mapping[str, int]) -> str | None:
    """Return who wins a round that has only points to go by: a clear top scorer above zero."""
    best = max(scores.values())
    leaders = [player for player, points in scores.items() if points == best]
    return leaders[0] if best > 0 and len(leaders) == 1 else None


class _Auditor:
    def __init__(self, log: Log) -> None:
        self.log, self.referee, self.number = log, log.referee(), 0
        self.totals = dict.fromkeys(log.players, 0)
        self.entries: list[Entry] = []
        self.outcomes: list[Outcome] = []
        self.faults: list[LadderError] = []
        self.unchecked: list[int] = []

    def add(self, number: int, entry: Entry) -> None:
        self.number = number
        if len(self.outcomes) < len(self.entries):
            raise IllegalError(f"it cannot begin, for round {number - 1} is unfinished.")
        if self.log.stops_at_limit and self.log.is_over(len(self.outcomes), self.totals):
            raise IllegalError(f"the game had already ended with round {number - 1}.")
        if not entry.is_replayable:
            self.entries.append(self._settled(entry))
        elif isinstance(round := self.log.start(number, self.totals, entry), FollowedRound):
            self.entries.append(self._followed(round, entry))
        else:
            self.entries.append(self._replayed(round, entry))

    def _followed(self, round: FollowedRound, entry: DealtRound) -> DealtRound:
        """The result adds the hands that nobody had seen, or the scores their points."""
        game, deal = self.log.game, {**round.stated, **(entry.deal or {}), **round.stated}
        given = game.hands(entry.result)
        if play_moves(round, entry.moves).turn is not None:
            if entry.scores or given.keys() - set(round.shown):
                self._fault("the log holds how it ended, but its moves do not end it.")
            return DealtRound(round.moves, deal, entry.result, extra=entry.extra)
        seated, result = round.state.players, dict(round.result())
        if game.hand_field:
            hands, enders = {}, game.enders(result)
            for player, hand in round.state.named_hands().items():
                if player in given and player not in round.shown:
                    hands[player] = round.show_hand(player, ended=player in enders)
                elif UNKNOWN not in hand:
                    hands[player] = hand
                elif player not in entry.scores:
                    raise HandMissing(player, is_laid_down=False)
            result[game.hand_field.key] = hands
        for fault in self._against_moves(entry.result, result):
            self._fault(fault)
        scores, winner = game.referee(round.state.rules, len(seated)).settle(result, seated)
        scores = {player: scores.get(player, entry.scores.get(player, 0)) for player in seated}
        self._score(Outcome(scores, winner), {**scores, **entry.scores})
        return DealtRound(round.moves, deal, {**entry.result, **result}, scores, entry.extra)

    def _against_moves(self, stored: Result, true: Result) -> Iterator[str]:
        game = self.log.game
        yield from self._against_still(stored, true)
        if game.ender_field and game.ender_field.key in stored:
            said, value = game.enders(stored), game.enders(true)
            if set(said) != set(value):
                where = f"result.{game.ender_field.key}"
                yield f"{where} is {_shown(said)} in the log, but the moves give {_shown(value)}."
        if stored.get(STALLED) and not true.get(STALLED):
            yield "the result says that it stalled, but its moves do not."

    def _against_still(self, result: Result, deal: Result | JsonObject) -> Iterator[str]:
        for field in self._still(deal):
            for player in self.log.players if field.is_per_player else [""]:
                typed, dealt = field.cards_in(result, player), field.cards_in(deal, player)
                if typed is not None and not (dealt and self.referee.could_be(typed, str(dealt))):
                    path = f"result.{field.key}.{player}".removesuffix(".")
                    yield f"{path} is {typed} in the log, but the deal has {dealt or 'none'}."

    def _still(self, deal: Result | JsonObject) -> list[Field]:
        """A field of both the deal and the result lies still, unless it is the hand."""
        game = self.log.game
        return [f for f in game.card_fields if f.key in deal and f != game.hand_field]

    def _replayed(self, round: Round, entry: DealtRound) -> DealtRound:
        deal = self._checked("deal", entry.deal, round.state.dealt(), "the seed gives")
        if play_moves(round, entry.moves).turn is not None:
            layers = {"result": entry.result, "scores": entry.scores}
            if held := [name for name, layer in layers.items() if layer]:
                self._fault(f"the log holds its {series(held)}, but its moves do not end it.")
            return DealtRound(round.moves, deal, extra=entry.extra)
        result = round.result()
        if entry.result.get(STALLED) and not round.state.stalled:
            result = {**result, STALLED: False}
        stored = self._checked("result", _held(entry.result), result, "the moves give")
        scores = self._score(self.referee.settle(result, self.log.players), _held(entry.scores))
        return DealtRound(round.moves, deal, stored, scores, entry.extra)

    def _settled(self, entry: ToldRound) -> ToldRound:
        outcome, deal = settle_entry(entry, self.log, self.referee), entry.deal
        if self.log.seed:
            self.unchecked.append(self.number)
            if deal is not None:
                true = self.log.dealt().deal(self.number, self.totals).state.dealt()
                deal = self._checked("deal", deal, true, "the seed gives")
                for fault in self._against_deal(entry, outcome, true):
                    self._fault(fault)
        stored = {**outcome.scores, **entry.scores} if entry.result else None
        return ToldRound(entry.result, self._score(outcome, stored), entry.extra, deal)

    def _against_deal(self, entry: ToldRound, outcome: Outcome, deal: JsonObject) -> Iterator[str]:
        """What can be held against a dealt round that has lost its moves."""
        game, referee = self.log.game, self.referee
        yield from self._against_still(entry.result, deal)
        try:
            if entry.result:
                in_sight = {field.key: deal[field.key] for field in self._still(deal)}
                referee.settle({**entry.result, **in_sight}, self.log.players)
        except InputError as error:
            yield f"its result does not fit its deal: {error}"
        if not referee.possible_points().allows(outcome.scores.values()):
            given = series(f"{player} {points}" for player, points in outcome.scores.items())
            yield f"no round of {game.title} can give {given}."

    def _score(self, outcome: Outcome, stored: JsonObject | None) -> Mapping[str, int]:
        if stored is not None:
            self._checked("scores", stored, outcome.scores, "the result gives")
        self.outcomes.append(outcome)
        for player, points in outcome.scores.items():
            self.totals[player] += points
        return outcome.scores

    def _checked(
        self, layer: str, stored: Layer[Key] | None, true: Layer[Key], source: str
    ) -> Layer[Key]:
        """The true layer over the stored one, keeping keys that we do not know."""
        if stored is None:
            return true
        if stored == true:
            return stored
        for path, said, value in _differences(layer, stored, true):
            self._fault(f"{path} is {said[:200]} in the log, but {source} {value}.")
        return {**stored, **true}

    def _fault(self, text: str) -> None:
        self.faults.append(IllegalError(text, (f"round {self.number}",)))


def _held(layer: Layer[Key]) -> Layer[Key] | None:
    """A layer that a log leaves out is no fault, but one that it gives as empty is."""
    return None if layer is NOTHING or layer is NO_SCORES else layer


def _differences(path: str, stored: object, true: object) -> Iterator[tuple[str, str, str]]:
    if isinstance(stored, dict) and isinstance(true, dict):
        spelt = {name_key(key): value for key, value in stored.items()}
        for key, value in true.items():
            yield from _differences(f"{path}.{key}", spelt.get(name_key(key)), value)
    elif name_key(_shown(stored)) != name_key(_shown(true)):
        yield path, _shown(stored), _shown(true)


def _shown(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value)) or "empty"
    return "missing" if value is None else str(value)
