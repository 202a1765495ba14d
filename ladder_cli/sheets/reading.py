"""The games on a sheet: from its cells, through its layout, to its nights."""

from collections.abc import Iterable

from ladder_cli.errors import InputError, LadderError, option, quote, unknown
from ladder_cli.match.log import MAX_BYTES, Log, too_large
from ladder_cli.match.names import match_player
from ladder_cli.sheets import columns as know
from ladder_cli.sheets import grid, long
from ladder_cli.sheets.account import Account, some_of
from ladder_cli.sheets.blocks import Block, NoScores, find_blocks
from ladder_cli.sheets.cells import NoValue, Table
from ladder_cli.sheets.delimited import read_table
from ladder_cli.sheets.grid_rows import read_grid
from ladder_cli.sheets.long_rounds import read_long
from ladder_cli.sheets.night import possible_points
from ladder_cli.sheets.options import SheetOptions, not_on_sheet
from ladder_cli.sheets.running import settle_reading
from ladder_cli.storage.text import decode, is_guessed, is_workbook


def read_sheet(blocks: Iterable[bytes], options: SheetOptions) -> list[Log | LadderError]:
    """Each game, or the error of a tab, so that the other tabs are still scored."""
    account = Account()
    tables = _tables(_whole(blocks), options, account)
    found: list[Log | LadderError] = []
    refusal = NoScores("every tab is empty." if not tables or tables[0].tab else "it is empty.")
    refusals = []
    for table in (table for table in tables if table.rows):
        where = "" if table.tab is None else f"tab {table.tab}"
        try:
            found += _labelled(_read_table(table, options, account), where)
        except NoScores as error:
            refusals.append(error.at(where))
            account.leave(f"the tab {quote(table.tab)}, which has no scores")
        except LadderError as error:
            found.append(error.at(where))
    if not found:
        raise (refusals or [refusal])[0]
    if any(isinstance(log, Log) and log.rounds for log in found):
        for log in [log for log in found if isinstance(log, Log) and not log.rounds]:
            account.leave(f"{log.label}, which has no scores")
            found.remove(log)
    if logs := [log for log in found if isinstance(log, Log)]:
        if len(logs) == len(found):
            _check_players(logs, options)
        logs[0].notes += filter(None, [account.note(logs)])
    return found


def _whole(blocks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for block in blocks:
        data += block
        # UTF-16 takes twice the room of the same text in UTF-8.
        if len(data) > MAX_BYTES * (2 if b"\0" in data[:4] else 1):
            raise too_large()
    return bytes(data)


def _tables(data: bytes, options: SheetOptions, account: Account) -> list[Table]:
    if not is_workbook(data):
        if is_guessed(data):
            account.remark(
                "It is not UTF-8, so it was read as Windows-1252; if a name looks wrong, save it "
                "as UTF-8."
            )
        if options.tab is not None:
            account.remark(f"It has no tabs for {option('sheet')} to pick.")
        return [read_table("".join(decode([data])))]
    from ladder_cli.sheets.workbook import read_workbook

    tabs = {str(table.tab): table for table in read_workbook(data)}
    if options.tab is None:
        if sum(bool(table.rows) for table in tabs.values()) > 1:
            account.offer(option("sheet"))
        return list(tabs.values())
    if (name := match_player(options.tab, list(tabs))) is None:
        raise unknown("tab", options.tab, tabs)
    return [tabs[name]]


def _read_table(table: Table, options: SheetOptions, account: Account) -> list[Log]:
    logs, others = [], []
    for block in find_blocks(table, options.players, account):
        try:
            logs += _read_block(block, options, account)
        except NoScores as error:
            others.append((block, error))
    if not logs:
        raise others[0][1]
    for block, _ in others:
        account.leave(f"the table from {table.row_name(block.header)} on")
    gaps = [
        table.cell_name(row, at)
        for row in (table.rows if table.tab else ())
        for at, cell in enumerate(row.cells)
        if isinstance(cell, NoValue)
    ]
    if gaps:
        account.remark(f"In {table.tab}, there is no value in {some_of(gaps)}.")
    return logs


def _read_block(block: Block, options: SheetOptions, account: Account) -> list[Log]:
    columns = long.columns_of(block)
    players = None if block.table.turned_lines else long.player_column(columns)
    if players and _is_on_its_side(players, columns, options):
        block, players = block.turned(), None
    if players:
        rows = long.lay_out(block, columns, players, options, account)
        logs = read_long(rows, options, account)
        headed_total = rows.points is not None and rows.points.meaning == "total"
        told = False if rows.totals and options.running_totals is None else options.running_totals
    else:
        paper = grid.lay_out(block, options, account)
        logs = read_grid(paper, options, account)
        headed_total = paper.seating.headed_total
        told = options.running_totals
        told = False if paper.seating.totals and told is None else told
    settle_reading(logs, told, headed_total, account)
    return logs


def _is_on_its_side(
    players: know.Column, columns: list[know.Column], options: SheetOptions
) -> bool:
    """A row for each player, under rounds that are named and not numbered."""
    possible = possible_points(None, options)
    rounds = [c for c in columns if not c.meaning and know.holds_figures(c)]
    if len(set(players.filled)) < len(players.filled) or know.headed(columns, "round"):
        return False
    scores = ([n for n in column.numbers if n is not None] for column in rounds)
    return len(rounds) > 1 and know.mostly(know.is_round(each, possible) for each in scores)


def _labelled(logs: list[Log], tab: str) -> list[Log]:
    for number, log in enumerate(logs, start=1):
        log.label = ", ".join(filter(None, [tab, f"game {number}" if len(logs) > 1 else ""]))
    return logs


def _check_players(logs: list[Log], options: SheetOptions) -> None:
    seated = [player for log in logs for player in log.players]
    for name in options.players or ():
        if match_player(name, seated) is None:
            raise InputError(not_on_sheet(name))
