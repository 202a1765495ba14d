"""Tells how a sheet was read: in one note, and where it is doubtful, as a picture."""

from collections.abc import Iterator, Sequence

from ladder_cli.engine.blocks import Grid, Line, faint
from ladder_cli.errors import flag_or, option, quote, shortened
from ladder_cli.match.log import Preview
from ladder_cli.match.names import name_key
from ladder_cli.sheets.cells import letters
from ladder_cli.sheets.layout import Layout, Shape
from ladder_cli.sheets.options import SheetOptions, as_typed, quoted_option
from ladder_cli.sheets.recorder import ReadGame, Reading
from ladder_cli.sheets.roles import Role
from ladder_cli.words import count, series, some_of

_PREVIEW_ROWS = 4
_PREVIEW_COLUMNS = 24
_PREVIEW_CHARACTERS = 12


def note(
    readings: Sequence[Reading],
    left_out: Sequence[str],
    remarks: Sequence[str],
    options: SheetOptions,
) -> str:
    """Return what was read, what was left out and why, and the options that would change it."""
    layouts = [reading.layout for reading in readings]
    sentences = [_what_was_read(readings)]
    all_left_out = [name for layout in layouts for name in layout.left_out_names()]
    all_left_out += left_out
    if all_left_out:
        sentences.append(f"Left out {some_of(all_left_out)}.")
    totals = [name for layout in layouts for name in _names_of_totals(layout)]
    if totals:
        sentences.append(f"Took {some_of(totals)} for totals.")
    sentences += dict.fromkeys(remark for reading in readings for remark in _remarks(reading))
    sentences += remarks
    sentences.append(_how_to_change(layouts, options))
    return " ".join(sentences)


def _names_of_totals(layout: Layout) -> list[str]:
    in_order = sorted(layout.totals, key=lambda part: (part.lines, part.column or 0))
    return [part.name(layout.table) for part in in_order]


def _how_to_change(layouts: Sequence[Layout], options: SheetOptions) -> str:
    changes = [
        flag_or("--column", "columns="),
        flag_or("--skip-line", "skip_lines="),
        option("players"),
    ]
    if len({layout.table.sheet.tab for layout in layouts}) > 1:
        changes.append(option("sheet"))
    if options.running_totals is None:
        opposites = (option("running_totals", not layout.is_running) for layout in layouts)
        changes += dict.fromkeys(opposites)
    return f"To change this, use {series(changes, 'or')}."


def _what_was_read(readings: Sequence[Reading]) -> str:
    logs = [game.log for reading in readings for game in reading.games]
    layouts = [reading.layout for reading in readings]
    games = f"{len(logs):,} games, " if len(logs) > 1 else ""
    rounds = count(sum(len(log.rounds) for log in logs), "round")
    kinds = dict.fromkeys("running totals" if each.is_running else "points" for each in layouts)
    columns = list(dict.fromkeys(name for layout in layouts for name in _sources(layout)))
    the_columns = "the columns" if len(columns) > 1 else "the column"
    read = f"read {games}{rounds} of {series(kinds, 'or')} from {the_columns} {some_of(columns)}"
    if all(layout.shape is Shape.PLAYER_COLUMNS for layout in layouts):
        return f"{read}."
    first_spelling = {name_key(player): player for log in reversed(logs) for player in log.players}
    seated = (first_spelling[name_key(player)] for log in logs for player in log.players)
    return f"{read}, for {some_of(seated)}."


def _sources(layout: Layout) -> list[str]:
    """Return the columns that gave the points, each by its heading or else its letter."""
    header = layout.table.header
    columns = [at for at in layout.columns(Role.POINTS) if not layout.is_sum(at)]
    for at in layout.columns(Role.CARDS):
        if any(row.cell(at) for row in layout.rows):
            columns.append(at)
    return [quote(header.cell(at)) if header.cell(at) else letters(at) for at in sorted(columns)]


def _remarks(reading: Reading) -> Iterator[str]:
    """Yield a sentence for each way in which the rounds were not taken just as they are written."""
    layout = reading.layout
    for at, game in enumerate(reading.games):
        yield from _remarks_on_numbering(game, is_first_game=at == 0)
        wrote_zeros = any(0 in written.numbers.values() for written in game.rounds)
        kept_zeros = any(0 in entry.scores.values() for entry in game.log.rounds)
        if wrote_zeros and not kept_zeros and not layout.is_running and not layout.totals_beside:
            yield "Took a 0 for sitting out."


def _remarks_on_numbering(game: ReadGame, *, is_first_game: bool) -> Iterator[str]:
    numbers = [written.number for written in game.rounds if written.number]
    if not numbers:
        return
    if len(numbers) == len(game.rounds):
        # A later game may go on counting from the one before.
        skipped = 0 if is_first_game else numbers[0] - 1
        for counted, number in enumerate(numbers, start=1):
            if number != skipped + counted:
                yield f"The sheet's round {number} is counted as round {counted}."
                break
    for written in game.rounds:
        if written.label and written.number is None:
            yield f"Counted {quote(written.label)} as a round."


def preview(layout: Layout, advice: Sequence[str]) -> Preview:
    """Return a table's first rows with each column's role above it, and the same as options."""
    table = layout.table
    columns = list(layout.roles)[:_PREVIEW_COLUMNS]
    roles = [Role.TOTAL if layout.is_sum(at) else layout.roles[at] for at in columns]
    rows: list[list[Line]] = [["", *(role.value for role in roles)]]
    shown = [row for row in (table.header, *table.rows[:_PREVIEW_ROWS]) if row.cells]
    for row in shown:
        is_left_out = row.line in layout.skipped_lines
        label = faint(f"{row.line} skip" if is_left_out else str(row.line))
        rows.append([label, *(_short(row.cell(at)) for at in columns)])
    grid = Grid(["", *map(letters, columns)], rows, folds=True)
    told = [as_typed(layout.told_columns(), layout.skipped_lines)]
    told.append(option("running_totals", layout.is_running))
    if table.sheet.tab is not None:
        told.insert(0, quoted_option("sheet", table.sheet.tab))
    separator = flag_or(" ", ", ")
    return Preview(grid, separator.join(told), advice)


def _short(cell: str) -> str:
    return shortened(" ".join(cell.split()), _PREVIEW_CHARACTERS)
