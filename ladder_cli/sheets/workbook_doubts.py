"""Doubts about what a workbook does not show as it is: hidden scores, and merged ones."""

from collections.abc import Iterator

from ladder_cli.match.doubts.doubt import Code, Doubt
from ladder_cli.sheets.layout import Layout, Part
from ladder_cli.sheets.recorder import ReadGame
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.tally import shown_name


def workbook_doubts(layout: Layout, game: ReadGame) -> Iterator[Doubt]:
    sheet = layout.table.sheet
    if not (sheet.hidden_lines or sheet.hidden_columns or sheet.merges):
        return
    scores = {
        (row.line, at): (number, shown_name(name))
        for number, written in enumerate(game.rounds, start=1)
        for name, (row, at) in written.cells.items()
        if at is not None and name in written.numbers and name not in layout.totals_beside
    }
    lines = {row.line for written in game.rounds for row in written.rows} & sheet.hidden_lines
    columns = {at for _, at in scores} & sheet.hidden_columns
    hidden = [Part(tuple(sorted(lines)))] if lines else []
    for part in [*hidden, *(Part(column=at) for at in sorted(columns))]:
        message = (
            f"The scores in {part.name(layout.table)} are hidden, and were counted. "
            f"To leave them out, add {part.skip_option(layout.table)}."
        )
        yield Doubt(Code.HIDDEN_SCORES, message)
    points = set(layout.columns(Role.POINTS))
    data_lines = {row.line for row in layout.rows}
    for merge in sheet.merges:
        line, at = merge.lines[0], merge.columns[0]
        covers_more = points.intersection(merge.columns[1:]) or data_lines.intersection(
            merge.lines[1:]
        )
        if (line, at) in scores and covers_more:
            number, player = scores[line, at]
            message = (
                f"The score in {sheet.cell_name(line, at)} is merged over another's place, "
                f"and was counted once, for {player}."
            )
            yield Doubt(Code.MERGED_SCORE, message, number, [player])
