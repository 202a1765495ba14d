"""Totals, places, winners and whose deal it is."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from ladder_cli.match.audit import Audit
from ladder_cli.match.log import margin
from ladder_cli.words import count


class BestHand(NamedTuple):
    points: int
    player: str
    round: int
    cards: list[str]


def places(totals: Mapping[str, Any]) -> dict[str, int]:
    """Best first. Equal totals share a place: 1, 1, 3."""
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)
    return {p: 1 + sum(total > totals[p] for total in totals.values()) for p in ranked}


def leaders(report: Audit) -> list[str]:
    return [player for player, rank in places(report.totals).items() if rank == 1]


def winners(report: Audit) -> list[str]:
    """A finished game's winners, or a night's leaders so far."""
    if not report.outcomes or (report.log.seed is not None and not report.finished):
        return []
    return leaders(report)


def rounds_won(report: Audit) -> Counter[str | None]:
    return Counter(outcome.winner for outcome in report.outcomes)


def running_totals(report: Audit) -> list[dict[str, int]]:
    totals, running = dict.fromkeys(report.log.players, 0), []
    for outcome in report.outcomes:
        totals = {player: total + outcome.scores.get(player, 0) for player, total in totals.items()}
        running.append(totals)
    return running


def score_json(report: Audit) -> dict[str, Any]:
    played = zip(report.outcomes, running_totals(report), report.entries, strict=False)
    rounds = [
        {
            "round": number,
            "scores": outcome.scores,
            "totals": totals,
            "winner": outcome.winner,
            "stalled": bool(entry.get("result", {}).get("stalled")),
            **margin(entry),
        }
        for number, (outcome, totals, entry) in enumerate(played, start=1)
    ]
    return {
        "game": report.log.game.name,
        "seed": report.log.seed,
        "rounds": rounds,
        "totals": dict(report.totals),
        "places": places(report.totals),
        "finished": report.finished,
        "winners": winners(report),
    }


def overtime(report: Audit) -> str | None:
    """A note, if a night has gone on past its limit."""
    log = report.log
    if log.seed is None and (log.rules["rounds"] or log.rules["target"]):
        for number, totals in enumerate(running_totals(report)[:-1], start=1):
            if log.is_over(number, totals):
                later = count(len(report.outcomes) - number, "later round")
                return f"The game reached its limit in round {number}; the totals include {later}."
    return None


def best_hand(report: Audit) -> BestHand | None:
    """The highest-scoring valid lay-down; the earliest, on a tie."""
    laid = [
        (outcome.scores[outcome.winner], outcome.winner, number, hands[outcome.winner])
        for number, (outcome, entry) in enumerate(
            zip(report.outcomes, report.entries, strict=False), 1
        )
        if outcome.winner in (hands := entry.get("result", {}).get("hands", {})) and outcome.winner
    ]
    if not laid:
        return None
    points, player, number, typed = max(laid, key=lambda hand: hand[0])
    cards = report.log.referee().read("hand", typed, laid_down=True)
    return BestHand(points, player, number, list(cards))


def next_deal(report: Audit) -> tuple[str, str] | None:
    """Who deals and who opens next. The opening seat moves on among those at the table."""
    players, seat = report.log.players, 0
    for outcome in report.outcomes:
        while players[seat] not in outcome.scores:
            seat = (seat + 1) % len(players)
        seat = (seat + 1) % len(players)
    present = [p for p in players[seat:] + players[:seat] if p not in report.log.away]
    return (present[-1], present[0]) if len(present) > 1 else None
