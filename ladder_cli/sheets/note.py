"""Tells how a sheet was read: in one note, and where it is doubtful, as a picture."""

from collections.abc import Iterable, Sequence

from ladder_cli.engine.blocks import Grid, Line, faint
from ladder_cli.errors import flag_or, option, quote
from ladder_cli.match.names import name_key
from ladder_cli.match.sheet_night import Preview
from ladder_cli.sheets.cells import letters
from ladder_cli.sheets.layout import Layout, Part, Shape
from ladder_cli.sheets.options import SheetOptions, as_typed, quoted_option
from ladder_cli.sheets.recorder import Reading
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
    left_out = [*(name for layout in layouts for name in layout.left_out_names()), *left_out]
    if left_out:
        sentences.append(f"Left out {some_of(left_out)}.")
    totals = [part.name(each.table) for each in layouts for part in sorted(each.totals, key=_order)]
    if totals:
        sentences.append(f"Took {some_of(totals)} for totals.")
    sentences += dict.fromkeys(remark for reading in readings for remark in _remarks(reading))
    sentences += remarks
    changes = [flag_or("--column", "columns="), flag_or("--skip-line", "skip_lines=")]
    changes.append(option("players"))
    if len({layout.table.sheet.tab for layout in layouts}) > 1:
        changes.append(option("sheet"))
    if options.running_totals is None:
        changes += dict.fromkeys(option("running_totals", not e.is_running) for e in layouts)
    sentences.append(f"To change this, use {series(changes, 'or')}.")
    return " ".join(sentences)


def _order(part: Part) -> tuple[tuple[int, ...], int]:
    return part.lines, part.column or 0


def _what_was_read(readings: Sequence[Reading]) -> str:
    logs = [game.log for reading in readings for game in reading.games]
    layouts = [reading.layout for reading in readings]
    games = f"{len(logs):,} games, " if len(logs) > 1 else ""
    rounds = count(sum(len(log.rounds) for log in logs), "round")
    kinds = dict.fromkeys("running totals" if each.is_running else "points" for each in layouts)
    columns = list(dict.fromkeys(name for layout in layouts for name in _sources(layout)))
    source = f"the column{'s' if columns[1:] else ''} {some_of(columns)}"
    read = f"read {games}{rounds} of {series(kinds, 'or')} from {source}"
    if all(layout.shape is Shape.PLAYER_COLUMNS for layout in layouts):
        return f"{read}."
    players = {name_key(player): player for log in reversed(logs) for player in log.players}
    seated = (players[name_key(player)] for log in logs for player in log.players)
    return f"{read}, for {some_of(seated)}."


def _sources(layout: Layout) -> list[str]:
    """Return the columns that gave the points, each by its heading or else its letter."""
    header = layout.table.header
    columns = [at for at in layout.columns(Role.POINTS) if not layout.is_sum(at)]
    columns += [at for at in layout.columns(Role.CARDS) if any(r.cell(at) for r in layout.rows)]
    return [quote(header.cell(at)) if header.cell(at) else letters(at) for at in sorted(columns)]


def _remarks(reading: Reading) -> Iterable[str]:
    layout = reading.layout
    for at, game in enumerate(reading.games):
        numbers = [written.number for written in game.rounds]
        # A later game may go on counting from the one before.
        first = (numbers[0] or 1) if at and numbers else 1
        for expected, number in enumerate(numbers, start=first) if all(numbers) else ():
            if number != expected:
                yield f"The sheet's round {number} is counted as round {expected - first + 1}."
                break
        for written in game.rounds if any(numbers) else ():
            if written.label and written.number is None:
                yield f"Counted {quote(written.label)} as a round."
        wrote_zeros = any(0 in written.numbers.values() for written in game.rounds)
        kept_zeros = any(0 in entry.scores.values() for entry in game.log.rounds)
        if wrote_zeros and not kept_zeros and not layout.is_running and not layout.totals_beside:
            yield "Took a 0 for sitting out."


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
    return Preview(grid, flag_or(" ", ", ").join(told), advice)


def _short(cell: str) -> str:
    text = " ".join(cell.split())
    return text if len(text) <= _PREVIEW_CHARACTERS else text[: _PREVIEW_CHARACTERS - 1] + "…"
