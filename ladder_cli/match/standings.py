"""What a report comes to: places, winners, whether doubts could change them, and who deals next."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby, product
from typing import Any, NamedTuple, NotRequired, TypedDict, cast

from ladder_cli.engine.fields import STALLED
from ladder_cli.match.audit import Report
from ladder_cli.match.log import NO_CHANGE, UNKNOWN_CHANGE, Code, Doubt, DoubtJson, date_and_note
from ladder_cli.words import count

_MOST_DOUBTS_TRIED = 4


def places(totals: Mapping[str, Any]) -> dict[str, int]:
    """Return each player's place, best first. Equal totals share a place.

    >>> places({"Ann": 40, "Bo": 90, "Cy": 90})
    {'Bo': 1, 'Cy': 1, 'Ann': 3}
    """
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)
    placed: dict[str, int] = {}
    for _, level in groupby(ranked, key=totals.__getitem__):
        placed |= dict.fromkeys(level, len(placed) + 1)
    return placed


def places_after(report: Report, rounds: int | None = None) -> dict[str, int]:
    """Return the places of those who have played in the first `rounds`; by default, in any.

    An adjustment also earns a place. Before the first round, everyone has one.
    """
    played = {player for outcome in report.outcomes[:rounds] for player in outcome.scores}
    if played:
        made = (a for a in report.log.adjustments if rounds is None or a.after_round <= rounds)
        played.update(adjustment.player for adjustment in made)
    totals = report.totals if rounds is None else report.totals_before(rounds + 1)
    return places({p: total for p, total in totals.items() if p in played or not played})


def leaders(report: Report) -> list[str]:
    return [player for player, place in places_after(report).items() if place == 1]


def winners(report: Report) -> list[str]:
    """Return a finished game's winners, or a night's leaders so far."""
    if not report.outcomes or (report.log.seed and not report.finished):
        return []
    return leaders(report)


def rounds_won(report: Report) -> Counter[str | None]:
    return Counter(outcome.winner for outcome in report.outcomes)


def is_winner_in_doubt(report: Report, doubts: Sequence[Doubt]) -> bool:
    """Return whether the likely slips could change the winner, or some slip cannot be guessed."""
    has_unknown = any(doubt.swings == UNKNOWN_CHANGE for doubt in doubts)
    return has_unknown or could_slips_change_winner(report, doubts)


def could_slips_change_winner(report: Report, doubts: Sequence[Doubt]) -> bool:
    if not doubts:
        return False
    for leader, rival in product(leaders(report), places_after(report)):
        gain = 0
        for doubt in doubts:
            gains = [swing.get(rival, 0) - swing.get(leader, 0) for swing in doubt.swings]
            gain += max([0, *gains])
        if gain > 0 and report.totals[rival] + gain >= report.totals[leader]:
            return True
    return False


def challengers(report: Report, doubts: Sequence[Doubt]) -> list[str]:
    """Return who else would win, or win alone, under some mending of the likely slips.

    Every way of mending them is tried, so with many doubts nobody is named.
    """
    if not 0 < len(doubts) <= _MOST_DOUBTS_TRIED:
        return []
    placed = places_after(report)
    first = leaders(report)
    found = set()
    for swings in product(*([*NO_CHANGE, *doubt.swings] for doubt in doubts)):
        totals = {p: report.totals[p] + sum(swing.get(p, 0) for swing in swings) for p in placed}
        best = max(totals.values())
        mended = [player for player in placed if totals[player] == best]
        if mended != first:
            found.update([player for player in mended if player not in first] or mended)
    return [player for player in placed if player in found]


def overtime(report: Report) -> str | None:
    """Return a note, if a night has gone on past its limit."""
    log = report.log
    if not log.seed and (log.rules["rounds"] or log.rules["target"]):
        for number in range(1, len(report.outcomes)):
            if log.is_over(number, report.totals_before(number + 1)):
                later = count(len(report.outcomes) - number, "later round")
                return f"The game reached its limit in round {number}; the totals include {later}."
    return None


def doubted_scores(report: Report, doubts: Sequence[Doubt]) -> set[tuple[int, str]]:
    """Return the round and the player of each score that a doubt points to."""
    return {
        (doubt.round, player)
        for doubt in doubts
        if doubt.round and doubt.code is not Code.NEAR_NAMES
        for player in doubt.players or report.log.players
    }


class BestHand(NamedTuple):
    points: int
    player: str
    round: int
    cards: list[str]  # none, if only the points were noted


def best_hand(
    report: Report, doubts: Sequence[Doubt], player: str | None = None
) -> BestHand | None:
    """Return the highest undoubted lay-down that won a round; the earliest, on a tie."""
    if any(not doubt.round and not doubt.players for doubt in doubts):
        return None  # the points are in doubt as a whole
    game = report.log.game
    doubted = doubted_scores(report, doubts)
    won = [
        (scores[winner], winner, number)
        for number, (scores, winner) in enumerate(report.outcomes, start=1)
        if winner and player in (None, winner) and (number, winner) not in doubted
    ]
    if not won or not game.hand_field:
        return None
    points, winner, number = max(won, key=lambda round: round[0])
    typed = game.hands(report.entries[number - 1].result).get(winner)
    referee = report.log.referee(number)
    cards = referee.cards(game.hand_field.name, typed, ended=True) if typed else []
    return BestHand(points, winner, number, cards)


class NextDeal(NamedTuple):
    dealer: str
    opener: str


def next_deal(report: Report) -> NextDeal | None:
    """Return who deals and who opens next, unless it is not known who will play.

    The last listed deals first, and the deal passes to the next player who is at the table.
    """
    log = report.log
    if len(log.present) not in log.game.seats:
        return None
    first, *later = [*(outcome.scores for outcome in report.outcomes), log.present]
    dealer = [player for player in log.players if player in first][-1]
    for table in later:
        dealer = _next_after(dealer, log.players, table)
    return NextDeal(dealer, opener=_next_after(dealer, log.players, log.present))


def _next_after(player: str, seats: list[str], among: Collection[str]) -> str:
    at = seats.index(player) + 1
    return next(other for other in seats[at:] + seats[:at] if other in among)


class RoundScore(TypedDict):
    round: int
    scores: dict[str, int]
    totals: dict[str, int]
    winner: str | None
    stalled: bool
    date: NotRequired[str]
    note: NotRequired[str]


class AdjustmentScore(TypedDict):
    after_round: int
    player: str
    points: int
    note: NotRequired[str]


class Score(TypedDict):
    game: str
    seed: str | None
    rounds: list[RoundScore]
    adjustments: list[AdjustmentScore]
    totals: dict[str, int]
    places: dict[str, int]
    finished: bool
    winners: list[str]
    doubts: list[DoubtJson]
    winner_in_doubt: bool


def score_json(report: Report, doubts: Sequence[Doubt]) -> Score:
    return {
        "game": report.log.game.name,
        "seed": report.log.seed,
        "rounds": [_round_score(report, at) for at in range(len(report.outcomes))],
        "adjustments": [
            cast(AdjustmentScore, each._replace(extra={}).as_json())
            for made in report.adjustments.values()
            for each in made
        ],
        "totals": dict(report.totals),
        "places": places_after(report),
        "finished": report.finished,
        "winners": winners(report),
        "doubts": [doubt.as_json() for doubt in doubts],
        "winner_in_doubt": is_winner_in_doubt(report, doubts),
    }


def _round_score(report: Report, at: int) -> RoundScore:
    entry = report.entries[at]
    known = {
        "round": at + 1,
        "scores": report.outcomes[at].scores,
        "totals": report.running_totals[at],
        "winner": report.outcomes[at].winner,
        "stalled": bool(entry.result.get(STALLED)),
    }
    return cast(RoundScore, known | date_and_note(entry))
