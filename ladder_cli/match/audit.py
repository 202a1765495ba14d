"""Recomputes a log from the deepest layer of each round, and lists what disagrees."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ladder_cli.cards import could_be, read_card
from ladder_cli.engine.referee import HAND, LAID_DOWN, Outcome, Referee, Result
from ladder_cli.engine.round import Round
from ladder_cli.errors import IllegalError, InputError, LadderError, quote
from ladder_cli.match.log import Entry, Log, without_ending
from ladder_cli.match.names import name_key
from ladder_cli.words import series


@dataclass
class Audit:
    log: Log
    totals: dict[str, int]
    entries: list[Entry] = field(default_factory=list)  # the rounds as they should stand
    outcomes: list[Outcome] = field(default_factory=list)  # of the finished ones
    faults: list[LadderError] = field(default_factory=list)
    unchecked: list[int] = field(default_factory=list)  # a dealt game's rounds with no moves
    playable: bool = True  # false once a fault leaves the rest unknowable
    current: Round | None = None  # a dealt round still in play
    moves: int = 0

    @property
    def finished(self) -> bool:
        return self.log.is_over(len(self.outcomes), self.totals)

    def add(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        for player, points in outcome.scores.items():
            self.totals[player] += points

    def corrected(self) -> Log:
        return replace(self.log, rounds=self.entries)

    def require_playable(self) -> "Audit":
        if not self.playable:
            # The first fault of the last round read: a wrong deal explains an illegal move.
            raise next(f for f in self.faults if f.places[0] == self.faults[-1].places[0])
        return self

    def require_sound(self) -> "Audit":
        if self.require_playable().faults:
            fault = self.faults[0]
            fix = "Nothing was changed; ladder score --format log prints the corrected log."
            raise IllegalError(f"{fault.message} {fix}", fault.places)
        return self


def audit(log: Log) -> Audit:
    report = Audit(log, dict.fromkeys(log.players, 0))
    referee = log.referee()
    for number, entry in enumerate(log.rounds, start=1):
        try:
            for fault in _audit_round(report, referee, number, entry):
                report.faults.append(IllegalError(fault, (f"round {number}",)))
        except IllegalError as error:
            report.faults.append(error.at(f"round {number}"))
            report.playable = False
            break
        except LadderError as error:
            raise error.at(f"round {number}") from None
    report.faults += log.sheet_faults
    for player, stated in log.stated_totals.items():
        if report.playable and stated != report.totals[player]:
            fault = f"{player} has {stated}, but the rounds add up to {report.totals[player]}."
            report.faults.append(IllegalError(fault, ("Total row",)))
    return report


def is_dealt(entry: Entry, log: Log) -> bool:
    return log.seed is not None and ("moves" in entry or not entry.keys() & {"result", "scores"})


def play_moves(state: Round, moves: Sequence[str]) -> None:
    try:
        for move in moves:
            state.play_typed(move)
    except LadderError as error:
        raise error.at(f"move {len(state.moves) + 1} ({quote(move)})") from None


def settle_entry(entry: Entry, log: Log, referee: Referee) -> Outcome:
    """A physical round: the result scores those it tells of, and the rest have called points."""
    called, result = entry.get("scores", {}), entry.get("result", {})
    outcome = referee.settle(result, list(called) or log.players) if result else Outcome({}, None)
    known = called | outcome.scores
    scores = {player: known[player] for player in log.players if player in known}
    laid_down = result.get(LAID_DOWN.key, ()) if LAID_DOWN in log.game.fields else ()
    if blank := [player for player in laid_down if player not in scores]:
        raise InputError(f"{blank[0]} laid down, but has neither a hand nor points.")
    if not scores:
        raise InputError("nobody has a hand or points. Give the round a result or scores.")
    if len(scores) > log.game.seats[-1]:
        log.game.check_seats(len(scores))
    if outcome.winner is None:
        # With only points to go by, the round belongs to a clear top scorer.
        best = max(scores.values())
        leaders = [player for player, points in scores.items() if points == best]
        if best > 0 and len(leaders) == 1 and leaders[0] not in outcome.scores:
            return Outcome(scores, leaders[0])
    return Outcome(scores, outcome.winner)


def _audit_round(report: Audit, referee: Referee, number: int, entry: Entry) -> Iterator[str]:
    """Add a round to the report, yielding each stored value that is wrong."""
    log = report.log
    if report.current is not None:
        raise IllegalError(f"it cannot begin, for round {number - 1} is unfinished.")
    if log.seed is not None and report.finished:
        raise IllegalError(f"the game had already ended with round {number - 1}.")
    true: Entry = {}
    dealt = is_dealt(entry, log)
    if dealt or "deal" in entry:
        state = log.deal(number)
        true["deal"] = state.deal
        yield from _differences("deal", entry.get("deal"), state.deal, "the seed gives")
    if not dealt:
        outcome = settle_entry(entry, log, referee)
        stored = outcome.scores | entry.get("scores", {})
        if log.seed is not None:
            report.unchecked.append(number)
        if "deal" in entry:
            yield from _against_deal(entry.get("result", {}), outcome, state.deal, log)
    else:
        play_moves(state, entry.get("moves", ()))
        report.moves += len(state.moves)
        true["moves"] = state.moves
        if state.turn is not None:
            report.current = state
            if layers := [layer for layer in ("result", "scores") if entry.get(layer)]:
                yield f"the log holds its {series(layers)}, but its moves do not end it."
            report.entries.append(_merged(without_ending(entry), true))
            return
        true["result"] = state.result()
        if not state.stalled and entry.get("result", {}).get("stalled"):
            true["result"]["stalled"] = False
        yield from _differences("result", entry.get("result"), true["result"], "the moves give")
        outcome = referee.settle(true["result"], log.players)
        stored = entry.get("scores")
    yield from _differences("scores", stored, outcome.scores, "the result gives")
    report.entries.append(_merged(entry, true) | {"scores": outcome.scores})
    report.add(outcome)


def _against_deal(result: Result, outcome: Outcome, deal: Entry, log: Log) -> Iterator[str]:
    """What can be held against a dealt round that has lost its moves."""
    referee = log.referee()
    # Every dealt card but a hand's lies still until the round ends.
    still = {f.key: deal[f.key] for f in log.game.result_fields if f.key in deal and f != HAND}
    for key, dealt in still.items():
        typed = result.get(key)
        cards = dealt if isinstance(dealt, dict) else {"": dealt}
        for owner, card in (typed if isinstance(typed, dict) else {"": typed}).items():
            if card is not None and not could_be(read_card(card), cards[owner]):
                path = f"result.{key}.{owner}".rstrip(".")
                yield f"{path} is {card} in the log, but the deal has {cards[owner]}."
    try:
        if result:
            referee.settle(result | still, log.players)
    except InputError as error:
        yield f"its result does not fit its deal: {error}"
    if not referee.possible_points().allows(outcome.scores.values()):
        given = series(f"{player} {points}" for player, points in outcome.scores.items())
        yield f"no round of {log.game.title} can give {given}."


def _merged(entry: Entry, true: Entry) -> Entry:
    """The true layers over the stored ones, keeping keys that we do not know."""
    merged = true | entry
    for layer, value in true.items():
        merged[layer] = entry.get(layer, {}) | value if isinstance(value, dict) else value
    return merged


def _differences(path: str, stored: Any, true: Any, source: str, depth: int = 0) -> Iterator[str]:
    if stored == true or (stored is None and depth == 0):
        return
    if isinstance(stored, dict) and isinstance(true, dict):
        spelt = {name_key(key): value for key, value in stored.items()}
        for key, value in true.items():
            inner = spelt.get(name_key(key))
            yield from _differences(f"{path}.{key}", inner, value, source, depth + 1)
    elif name_key(_shown(stored)) != name_key(_shown(true)):
        yield f"{path} is {_shown(stored)[:200]} in the log, but {source} {_shown(true)}."


def _shown(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value)) or "empty"
    return "missing" if value is None else str(value)
