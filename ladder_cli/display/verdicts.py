"""What is shown for a verdict and for a hint."""

from collections.abc import Mapping
from typing import Any

from ladder_cli.engine.blocks import Block, Grid, Line, Span, face, faint, joined, strong
from ladder_cli.engine.referee import Referee, TypedCards
from ladder_cli.words import count


def verdict_blocks(referee: Referee, given: TypedCards, who: str = "") -> list[Block]:
    verdict = referee.judge(given)
    word = Span("Valid", "good") if verdict["valid"] else Span("Not valid", "bad")
    score = "" if verdict["score"] is None else f": {count(verdict['score'], 'point')}"
    reasons = [reason["message"] for reason in verdict["reasons"]]
    notes = [faint(note) for note in verdict["notes"]]
    return [
        [f"{who}: " * bool(who), word, score],
        *reasons,
        "",
        *referee.explain(given),
        *([""] if notes else []),
        *notes,
    ]


def hint_blocks(advice: Mapping[str, Any], most: int | None = None) -> list[Block]:
    best = advice["moves"][0]["value"]
    rows: list[list[Line]] = [
        [
            move["move"] if at else strong(move["move"]),
            f"{best - move['value']:.{0 if abs(best) > 50 else 2}f}"
            if at
            else Span("best", "good"),
            move["reason"],
        ]
        for at, move in enumerate(advice["moves"][:most])
    ]
    blocks: list[Block] = [Grid(("Move", "Cost", "Why"), rows, "lrl")]
    if outs := advice["outs"]:
        cards = [[face(card), f" ×{n}" * (n > 1)] for card, n in outs["cards"].items()]
        odds = f"{outs['count']} of {outs['unseen']} unseen cards, {outs['chance']:.1%}"
        listed: Line = [*joined(cards, ", "), f" ({odds})"] if cards else "none"
        blocks += ["", joined([f"Outs that {outs['goal']}:", listed])]
    return [*blocks, faint(f"Costs are estimates, in {advice['unit']}.")]
