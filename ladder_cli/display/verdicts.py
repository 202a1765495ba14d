"""What is shown for a verdict and for a hint."""

from ladder_cli.analysis.advice import Hint
from ladder_cli.engine.blocks import Block, Grid, Line, Span, face, faint, joined, strong
from ladder_cli.engine.coach import Coach
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.parts import Working, validity
from ladder_cli.engine.referee import Referee, Verdict
from ladder_cli.words import count

MOVES_SHOWN = 4


def verdict_blocks(
    game: Game, referee: Referee, given: TypedCards, who: str = "", *, mends: bool = True
) -> list[Block]:
    """Return a verdict with its working. Once a hand is laid down, it is too late for `mends`."""
    verdict = referee.judge(given)
    explain = game.parts.narrator.working
    working = explain(given, verdict, referee.rules) if explain else Working([])
    rows = working.rows
    if mends:
        rows += [["" if at else "To mend", swap] for at, swap in enumerate(working.mends)]
    headline = joined([f"{who}: " if who else "", working.headline or _headline(verdict)], "")
    reasons = [reason["message"] for reason in verdict["reasons"]]
    ruling: list[Block] = [headline, *reasons]
    table: list[Block] = [Grid((), rows)] if rows else []
    notes: list[Block] = [*verdict["notes"]]
    if working.notes_first:
        return _with_blank_lines_between(notes, ruling, table)
    return _with_blank_lines_between(ruling, table, notes)


def _with_blank_lines_between(*sections: list[Block]) -> list[Block]:
    blocks: list[Block] = []
    for section in filter(None, sections):
        if blocks:
            blocks.append("")
        blocks += section
    return blocks


def _headline(verdict: Verdict) -> Line:
    if verdict["score"] is None:
        return validity(verdict)
    return [validity(verdict), f": {count(verdict['score'], 'point')}"]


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
