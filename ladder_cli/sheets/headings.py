"""Refuses a table that would lose a column in silence, for a missing or misspelt heading."""

from ladder_cli.errors import InputError, nearest, quote
from ladder_cli.sheets import values
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.layout import Layout, Part
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.vocabulary import Meaning, known_headings, meaning, result_fields
from ladder_cli.words import slug


def check_nothing_spilt(layout: Layout, options: SheetOptions) -> None:
    """Refuse cells past the last heading, since an unquoted comma pushes every later cell on."""
    table = layout.table
    last = len(table.header.cells) - 1
    if table.sheet.tab is not None or last < 0 or layout.roles.get(last) is Role.NOTE:
        return
    for row in layout.rows:
        is_remark = values.is_word(row.cell(last + 1)) and not layout.columns(Role.CARDS)
        if row.cell(last + 1) and not is_remark and not options.columns:
            raise under_no_heading(layout, row, last + 1)


def under_no_heading(layout: Layout, row: Row, at: int) -> InputError:
    """Return the error for a cell in a column that has no heading."""
    sheet = layout.table.sheet
    fix = f"Give it one, or leave it out with {Part(column=at).skip_option(layout.table)}."
    if sheet.tab is None:
        fix += " A cell that holds the delimiter needs double quotes."
    error = InputError(f"{quote(row.cell(at))} is in a column with no heading. {fix}")
    return error.at(sheet.cell_name(row.line, at))


def check_no_misspelt_heading(layout: Layout) -> None:
    """Refuse a sheet of cards whose column of them, or of points, would be left out by a slip."""
    header = layout.table.header
    used = set(map(meaning, header.cells))
    for part in layout.left_out:
        heading = header.cell(part.column)
        if not heading or meaning(heading):
            continue
        spelling = nearest(slug(heading), known_headings())
        guess = known_headings().get(spelling or "")
        if guess in (*result_fields(), Meaning.POINTS, Meaning.RULES) and guess not in used:
            raise InputError(f"no column is called {quote(heading)}. Is it {guess}?")
