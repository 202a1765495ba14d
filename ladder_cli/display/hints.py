"""What is shown for a hint."""

from ladder_cli.analysis.advice import CountedOuts, Hint
from ladder_cli.engine.blocks import Block, Grid, Line, Span, face, faint, joined, strong
from ladder_cli.engine.coach import Coach
from ladder_cli.words import count

MOVES_SHOWN = 4


def hint_blocks(advice: Hint, coach: Coach) -> list[Block]:
    """Return the best few moves with their costs and reasons, and the outs."""
    blocks: list[Block] = [_moves_grid(advice, coach)]
    if outs := advice["outs"]:
        blocks += ["", _outs_line(outs)]
    blocks.append(_small_print(advice, coach))
    return blocks


def _moves_grid(advice: Hint, coach: Coach) -> Grid:
    best, *others = advice["moves"][:MOVES_SHOWN]
    rows: list[list[Line]] = [[strong(best["move"]), Span("best", "good"), best["reason"]]]
    for other in others:
        cost = coach.cost_text(best["value"] - other["value"])
        rows.append([other["move"], cost, other["reason"]])
    return Grid(("Move", "Cost", "Why"), rows, "lrl")


def _outs_line(outs: CountedOuts) -> Line:
    label = f"Outs that {outs['goal']}:"
    if not outs["cards"]:
        return joined([label, "none"])
    cards: list[Line] = []
    for card, copies in outs["cards"].items():
        times = f" ×{copies}" if copies > 1 else ""
        cards.append([face(card), times])
    odds = f"({outs['count']} of {outs['unseen']} unseen cards, {outs['chance']:.0%})"
    return joined([label, joined(cards, ", "), odds])


def _small_print(advice: Hint, coach: Coach) -> Line:
    unit = "" if coach.grades else f", in {coach.unit}"
    text = f"Costs are estimates{unit}."
    not_shown = len(advice["moves"]) - MOVES_SHOWN
    if not_shown > 0:
        text += f" Not shown: {count(not_shown, 'other move')}."
    return faint(text)
