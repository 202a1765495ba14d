"""A referee's verdict and a coach's hint, as people see them.

Checking one hand loads this module, so it imports nothing of logs or rounds.
"""

from typing import TYPE_CHECKING

from ladder_cli.engine.blocks import Block, Grid, Line, Span, face, faint, joined, strong
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.narrator import Working, validity
from ladder_cli.engine.referee import Referee
from ladder_cli.words import count

if TYPE_CHECKING:
    from ladder_cli.analysis.advice import CountedOuts, Hint
    from ladder_cli.checking import Understood
    from ladder_cli.engine.coach import Coach

_MOVES_SHOWN = 4


def answer_blocks(asked: "Understood") -> list[Block]:
    """Return the verdict on a typed question, with any of its words that were passed over."""
    blocks = verdict_blocks(asked.game, asked.referee, asked.given)
    return [*blocks, faint(asked.passed_over_note)] if asked.passed_over else blocks


def verdict_blocks(
    game: Game, referee: Referee, given: TypedCards, who: str = "", *, mends: bool = True
) -> list[Block]:
    """Return a verdict with its working. Once a hand is laid down, it is too late for `mends`."""
    verdict = referee.judge(given)
    explain = game.narrator.working
    working = explain(given, verdict, referee.rules) if explain else Working([])
    rows = working.rows
    if mends:
        rows += [["" if at else "To mend", swap] for at, swap in enumerate(working.mends)]
    points = "" if verdict["score"] is None else f": {count(verdict['score'], 'point')}"
    headline = working.headline or [validity(verdict), points]
    reasons = [reason["message"] for reason in verdict["reasons"]]

    ruling: list[Block] = [joined([f"{who}: " if who else "", headline], ""), *reasons]
    table: list[Block] = [Grid((), rows)] if rows else []
    notes: list[Block] = [*verdict["notes"]]
    sections = [notes, ruling, table] if working.notes_first else [ruling, table, notes]
    blocks: list[Block] = []
    for section in filter(None, sections):
        blocks += ["", *section]
    return blocks[1:]


def hint_blocks(hint: "Hint", coach: "Coach") -> list[Block]:
    """Return the best few moves with their costs and reasons, and the outs."""
    best, *others = hint["moves"][:_MOVES_SHOWN]
    rows: list[list[Line]] = [[strong(best["move"]), Span("best", "good"), best["reason"]]]
    for other in others:
        cost = coach.cost_text(best["value"] - other["value"])
        rows.append([other["move"], cost, other["reason"]])
    blocks: list[Block] = [Grid(("Move", "Cost", "Why"), rows, "lrl")]
    if outs := hint["outs"]:
        blocks += ["", _outs_line(outs)]

    unit = "" if coach.grades else f", in {coach.unit}"
    small_print = f"Costs are estimates{unit}."
    if not_shown := hint["moves"][_MOVES_SHOWN:]:
        small_print += f" Not shown: {count(len(not_shown), 'other move')}."
    return [*blocks, faint(small_print)]


def _outs_line(outs: "CountedOuts") -> Line:
    label = f"Outs that {outs['goal']}:"
    if not outs["cards"]:
        return joined([label, "none"])
    cards: list[Line] = []
    for card, copies in outs["cards"].items():
        times = f" ×{copies}" if copies > 1 else ""
        cards.append([face(card), times])
    odds = f"({outs['count']} of {outs['unseen']} unseen cards, {outs['chance']:.0%})"
    return joined([label, joined(cards, ", "), odds])
