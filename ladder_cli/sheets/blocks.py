"""Finds the tables on a sheet: one below another or side by side, and either way up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ladder_cli.errors import InputError, quote
from ladder_cli.sheets import columns as know
from ladder_cli.sheets.account import Account
from ladder_cli.sheets.cells import Row, Table
from ladder_cli.sheets.columns import Column
from ladder_cli.sheets.headers import (
    counts_across,
    find_header,
    next_header,
    repeats,
    two_row_header,
)
from ladder_cli.sheets.headings import result_fields
from ladder_cli.sheets.values import is_figure, is_word


class NoScores(InputError):
    """A table of something else, which a workbook or a sheet may hold beside its scores."""

    @classmethod
    def under(cls, header: Sequence[str]) -> "NoScores":
        seen = [quote(cell) for cell in header if cell]
        shown = ", ".join([*seen[:8], "…"] if len(seen) > 8 else seen)
        header_seen = f"under the header {shown}" if seen else "with a name to them"
        return cls(
            f"there are no scores {header_seen}. "
            "A score sheet has a column or a row of points for each of two or more players, or a "
            "row for each player and round."
        )


@dataclass(frozen=True)
class Block:
    """One table. Cells that are not its own are empty, so that the others keep their places."""

    table: Table
    header: Row
    rows: Sequence[Row]

    def columns(self, rows: Sequence[Row]) -> list[Column]:
        width = max(len(row.cells) for row in (self.header, *rows))
        every = (
            Column(at, self.header.cell(at), [r.cell(at) for r in rows]) for at in range(width)
        )
        return [column for column in every if column.heading or any(column.cells)]

    def repeats_header(self, row: Row) -> bool:
        return repeats(row, self.header)

    def column_name(self, column: Column) -> str:
        if not column.heading:
            return self.table.column_name(column.at)
        return f"the {'row' if self.table.turned_lines else 'column'} {quote(column.heading)}"

    def turned(self) -> "Block":
        """Players as rows become players as columns."""
        # A rule or a fence is no player's line.
        rows = [row for row in self.rows if any(map(str.isalnum, "".join(row.cells)))]
        table = replace(self.table, rows=[self.header, *rows]).turned()
        header = max(table.rows, key=lambda row: len(set(filter(is_word, row.cells[1:]))))
        return Block(
            table, header._replace(cells=["", *header.cells[1:]]), _but(table.rows, header)
        )

    def only(self, kept: set[int]) -> "Block":
        header, *rows = (
            Row(row.line, [cell if at in kept else "" for at, cell in enumerate(row.cells)])
            for row in (self.header, *self.rows)
        )
        return Block(self.table, header, [row for row in rows if any(row.cells)])


def _but(rows: Sequence[Row], header: Row) -> list[Row]:
    return [row for row in rows if row is not header]


def find_blocks(table: Table, players: Sequence[str] | None, account: Account) -> Iterator[Block]:
    rows = table.rows
    if (start := find_header(rows)) is None:
        yield _without_header(table, players)
        return
    header, titles = rows[start], rows[:start]
    for at in (start + 1, start):
        if 0 < at < len(rows) and (merged := two_row_header(rows[at - 1], rows[at])):
            header, titles, start = merged, rows[: at - 1], at
            break
    for title in titles:
        account.leave_row(table, title)
    while True:
        end = next_header(rows, start, header)
        block = Block(table, header, rows[start + 1 : end])
        for part in _side_by_side(block, account):
            yield part.turned() if counts_across(part.header, part.rows) else part
        if end == len(rows):
            return
        start, header = end, rows[end]


def _without_header(table: Table, players: Sequence[str] | None) -> Block:
    """Bare numbers that --players names, or a name and then its points on each line."""
    rows = table.rows
    width = max(len(row.cells) for row in rows)
    if players and 0 <= width - len(players) <= 1 and any(map(is_figure, rows[0].cells)):
        return Block(table, Row(0, [""] * (width - len(players)) + list(players)), rows)
    named = all(is_word(row.cells[0]) and not any(map(is_word, row.cells[1:])) for row in rows)
    if named and len({row.cells[0] for row in rows}) == len(rows) > 1 and width > 2:
        return Block(table, Row(0, []), rows).turned()
    raise NoScores.under(next((row for row in rows if len(row.cells) > 1), rows[0]).cells)


def _side_by_side(block: Block, account: Account) -> list[Block]:
    """Empty columns part a table from a summary or another game, or only space it out."""
    columns = block.columns([row for row in block.rows if not block.repeats_header(row)])
    runs = groupby(enumerate(columns), key=lambda pair: pair[1].at - pair[0])
    parts = [[column for _, column in run] for _, run in runs]
    if len(parts) < 2:
        return [block]
    main = max(parts, key=_weight)
    if "round" in [column.meaning for column in main] and len(main) > 2:
        games = [part for part in parts if len(part) > 2 and know.headed(part, "round")]
    else:
        games = [main]
    kept = [column for part in games for column in part]
    for part in parts:
        if part in games:
            continue
        if _can_stand_alone(kept) and _is_summary(part, kept):
            ends = dict.fromkeys(block.table.column_name(c.at) for c in (part[0], part[-1]))
            account.leave(f"what stands aside in {' to '.join(ends)}")
        else:
            kept += part
            games[0] = games[0] + part
    return [block.only({column.at for column in game}) for game in games]


def _weight(part: list[Column]) -> tuple[bool, int]:
    ordered = any(c.meaning in ("round", "date") or know.counts_up(c) for c in part if c.heading)
    return ordered, sum(sum(map(is_figure, column.cells)) for column in part)


def _can_stand_alone(columns: list[Column]) -> bool:
    meanings = [column.meaning for column in columns if know.holds_figures(column)]
    cards = [name for name, field in result_fields().items() if field.enders_only]
    scores = [word for word in meanings if word not in ("round", "game", *cards)]
    return len(scores) > 1 or "points" in scores or "total" in scores


def _is_summary(part: list[Column], main: list[Column]) -> bool:
    """It has no headings, or the table's own again, or labels of its own before its numbers."""
    figures = [column for column in part if know.holds_figures(column)]
    taken = {column.heading.casefold() for column in main if column.heading}
    labelled = part[0] not in figures and part[0].meaning in (None, "player", "total")
    if not any(column.heading for column in part):
        return True
    return bool(figures) and (
        (labelled and bool(part[0].filled))
        or any(not column.heading or column.heading.casefold() in taken for column in figures)
    )
