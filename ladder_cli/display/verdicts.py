"""What is shown for a verdict."""

from ladder_cli.engine.blocks import Block, Grid, Line, joined
from ladder_cli.engine.fields import TypedCards
from ladder_cli.engine.game import Game
from ladder_cli.engine.narrator import Working, validity
from ladder_cli.engine.referee import Referee, Verdict
from ladder_cli.words import count


def verdict_blocks(
    game: Game, referee: Referee, given: TypedCards, who: str = "", *, mends: bool = True
) -> list[Block]:
    """Return a verdict with its working. Once a hand is laid down, it is too late for `mends`."""
    verdict = referee.judge(given)
    explain = game.narrator.working
    working = explain(given, verdict, referee.rules) if explain else Working([])
    rows = working.rows
    if mends:
        label = "To mend"
        for swap in working.mends:
            rows.append([label, swap])
            label = ""
    prefix = f"{who}: " if who else ""
    headline = joined([prefix, working.headline or _headline(verdict)], "")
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
