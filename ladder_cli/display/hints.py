"""What is shown for a hint."""

from ladder_cli.analysis.advice import Hint
from ladder_cli.engine.blocks import Block, Grid, Line, Span, face, faint, joined, strong
from ladder_cli.engine.coach import Coach
from ladder_cli.words import count

MOVES_SHOWN = 4


def hint_blocks(advice: Hint, coach: Coach) -> list[Block]:
    best, *others = advice["moves"][:MOVES_SHOWN]
    rows: list[list[Line]] = [[strong(best["move"]), Span("best", "good"), best["reason"]]]
    for move in others:
        rows.append([move["move"], coach.cost_text(best["value"] - move["value"]), move["reason"]])
    blocks: list[Block] = [Grid(("Move", "Cost", "Why"), rows, "lrl")]
    if outs := advice["outs"]:
        cards: list[Line] = [
            [face(card), f" ×{n}" if n > 1 else ""] for card, n in outs["cards"].items()
        ]
        odds = f"{outs['count']} of {outs['unseen']} unseen cards, {outs['chance']:.0%}"
        listed: Line = [*joined(cards, ", "), f" ({odds})"] if cards else "none"
        blocks += ["", joined([f"Outs that {outs['goal']}:", listed])]
    unit = "" if coach.grades else f", in {coach.unit}"
    more = len(advice["moves"]) - MOVES_SHOWN
    rest = f" Not shown: {count(more, 'other move')}." if more > 0 else ""
    return [*blocks, faint(f"Costs are estimates{unit}.{rest}")]
