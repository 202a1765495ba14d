"""Doubts about what a workbook does not show as it is: hidden scores, and merged ones."""

from collections.abc import Iterator

from ladder_cli.match.log import Code, Doubt
from ladder_cli.sheets.layout import Layout, Part
from ladder_cli.sheets.recorder import ReadGame
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.written import shown_name

# The round and the player of each score, by its line and column.
_ScoreCells = dict[tuple[int, int], tuple[int, str]]


def workbook_doubts(layout: Layout, game: ReadGame) -> Iterator[Doubt]:
    """Yield a doubt for the scores that are hidden, and for each that is merged over another."""
    sheet = layout.table.sheet
    if sheet.hidden_lines or sheet.hidden_columns or sheet.merges:
        scores = _score_cells(layout, game)
        yield from _hidden_scores(layout, game, scores)
        yield from _merged_scores(layout, scores)


def _score_cells(layout: Layout, game: ReadGame) -> _ScoreCells:
    scores = {}
    for number, written in enumerate(game.rounds, start=1):
        for name, (row, at) in written.cells.items():
            if at is not None and name in written.numbers and name not in layout.totals_beside:
                scores[row.line, at] = number, shown_name(name)
    return scores


def _hidden_scores(layout: Layout, game: ReadGame, scores: _ScoreCells) -> Iterator[Doubt]:
    table = layout.table
    lines = {row.line for written in game.rounds for row in written.rows} & table.sheet.hidden_lines
    columns = {at for _, at in scores} & table.sheet.hidden_columns
    hidden = [Part(tuple(sorted(lines)))] if lines else []
    hidden += [Part(column=at) for at in sorted(columns)]
    for part in hidden:
        message = (
            f"The scores in {part.name(table)} are hidden, and were counted. "
            f"To leave them out, add {part.skip_option(table)}."
        )
        yield Doubt(Code.HIDDEN_SCORES, message)


def _merged_scores(layout: Layout, scores: _ScoreCells) -> Iterator[Doubt]:
    sheet = layout.table.sheet
    points_columns = set(layout.columns(Role.POINTS))
    kept_lines = {row.line for row in layout.rows}
    for merge in sheet.merges:
        line = merge.lines[0]
        at = merge.columns[0]
        covers_a_column = not points_columns.isdisjoint(merge.columns[1:])
        covers_a_line = not kept_lines.isdisjoint(merge.lines[1:])
        if (line, at) in scores and (covers_a_column or covers_a_line):
            number, player = scores[line, at]
            message = (
                f"The score in {sheet.cell_name(line, at)} is merged over another's place, "
                f"and was counted once, for {player}."
            )
            yield Doubt(Code.MERGED_SCORE, message, number, [player])
