"""A layout's cells, gathered into games and rounds. After this, no one need know its shape."""

from collections.abc import Iterable, Sequence

from ladder_cli.sheets import values
from ladder_cli.sheets.cells import Row
from ladder_cli.sheets.gatherer import Gatherer
from ladder_cli.sheets.layout import Layout, Part, Shape
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.vocabulary import says_summary
from ladder_cli.sheets.written import Written

Tally = list[list[Written]]  # the rounds of each game


def tally(layout: Layout, most_rows: int | None = None) -> Tally:
    """Return what is written for each round of each game, in the table's first `most_rows`."""
    gatherer = Gatherer(layout)
    games: Tally = []
    for rows in _by_game(layout, most_rows):
        games += gatherer.games(rows)
    return [_in_order(game) for game in games if game]


def _by_game(layout: Layout, most_rows: int | None) -> Iterable[list[Row]]:
    """Return the rows, grouped by the cells and titles that mark their game."""
    rows = layout.rows[:most_rows]
    columns = layout.columns(Role.GAME) + layout.columns(Role.GAME_NAME)
    if not columns and not layout.game_starts:
        return [rows]
    above = [_first_mark(rows, at) for at in columns]
    starts_to_come = sorted(layout.game_starts, reverse=True)
    # Rounds that can be put in order may return to a game that has begun.
    may_return = layout.shape is Shape.LONG or layout.column(Role.ROUND) is not None
    games: dict[tuple[object, ...], list[Row]] = {}
    changes = 0
    for row in rows:
        while starts_to_come and starts_to_come[-1] < row.line:
            starts_to_come.pop()
        marks = [_mark(row.cell(at), mark) for at, mark in zip(columns, above, strict=True)]
        if marks != above and not may_return:
            changes += 1
        key = (len(starts_to_come), changes, *marks)
        games.setdefault(key, []).append(row)
        above = marks
    return games.values()


def _first_mark(rows: Sequence[Row], at: int) -> str:
    for row in rows:
        cell = row.cell(at)
        if cell and not says_summary(cell):
            return cell.casefold()
    return ""


def _mark(cell: str, above: str) -> str:
    """Return what marks a row's game. An empty cell or a remark continues the one above."""
    is_remark = above.isdecimal() and values.round_number(cell) is None
    if not cell or is_remark or says_summary(cell):
        return above
    return cell.casefold()


def _in_order(rounds: list[Written]) -> list[Written]:
    """Return the rounds sorted by number, and mark any whose number comes again.

    Those with no number stay where they stand, and so do all if a number comes again.
    """
    seen = set()
    for each in rounds:
        each.is_repeat = each.number is not None and each.number in seen
        seen.add(each.number)
    if any(each.is_repeat for each in rounds):
        return rounds
    numbered = [each for each in rounds if each.number is not None]
    in_order = iter(sorted(numbered, key=lambda each: each.number or 0))
    return [each if each.number is None else next(in_order) for each in rounds]


def places_of(layout: Layout, names: Sequence[str]) -> dict[str, Part]:
    """Return where each of these names has its numbers."""
    if layout.shape is Shape.PLAYER_COLUMNS or not names:
        return {name: Part(column=at) for at, name in layout.names.items()}
    lines: dict[str, set[int]] = {name: set() for name in names}
    for game in tally(layout):
        for written in game:
            for name in lines.keys() & written.cells:
                lines[name].add(written.cells[name][0].line)
    return {name: Part(tuple(sorted(own))) for name, own in lines.items()}


def rounds_in(games: Tally, layout: Layout) -> Tally:
    """Return a tally without what a layout marks as totals, or leaves out."""
    if not layout.totals and not layout.left_out:
        return games
    return [[each for each in game if layout.is_round(each.part)] for game in games]
