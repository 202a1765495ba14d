"""The games in a file: its sheets, the tables on them, and one note on how they were read."""

from collections.abc import Iterable, Iterator

from ladder_cli.errors import InputError, LadderError, option, quote, unknown
from ladder_cli.match.log import MAX_BYTES, Log, Scores, SheetNight, too_large
from ladder_cli.match.names import match_player
from ladder_cli.sheets.cells import NoValue, Sheet
from ladder_cli.sheets.confirm import read_table
from ladder_cli.sheets.delimited import read_delimited
from ladder_cli.sheets.note import note
from ladder_cli.sheets.options import SheetOptions
from ladder_cli.sheets.recorder import Reading
from ladder_cli.sheets.roles import Role
from ladder_cli.sheets.stray_names import doubt_stray_names
from ladder_cli.sheets.tables import Table, side_by_side, stacked_tables
from ladder_cli.sheets.told import (
    NoScores,
    check_skipped_lines,
    columns_called,
    no_such_column,
    not_on_sheet,
    without_skipped_lines,
)
from ladder_cli.sheets.values import number_in
from ladder_cli.storage.text import decode_sheet, is_workbook
from ladder_cli.words import some_of


def read_sheet(blocks: Iterable[bytes], options: SheetOptions) -> list[Log | LadderError]:
    """Return each game, or the error of a tab, so that the other tabs are still scored."""
    reader = _FileReader(options)
    sheets = reader.sheets(_read_all(blocks))
    check_skipped_lines(sheets, options)
    for sheet in sheets:
        reader.read(without_skipped_lines(sheet, options))
    return reader.games()


def _read_all(blocks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for block in blocks:
        data += block
        # UTF-16 takes twice the room of the same text in UTF-8.
        is_utf16 = b"\0" in data[:4]
        limit = 2 * MAX_BYTES if is_utf16 else MAX_BYTES
        if len(data) > limit:
            raise too_large()
    return bytes(data)


class _FileReader:
    """Reads a file's sheets one by one, and keeps what its note will have to say."""

    def __init__(self, options: SheetOptions) -> None:
        self.options = options
        self.found: list[Log | LadderError] = []
        self.readings: list[Reading] = []
        self.refusals: list[NoScores] = []
        self.left_out: list[str] = []
        self.remarks: list[str] = []

    def sheets(self, data: bytes) -> list[Sheet]:
        """Return the sheets to read: the one that is asked for, or all that their owner sees."""
        wanted = self.options.tab
        if not is_workbook(data):
            text, is_guessed = decode_sheet(data)
            if is_guessed:
                self.remarks.append(
                    "It is not UTF-8, so it was read as Windows-1252; if a name looks wrong, "
                    "save it as UTF-8."
                )
            if wanted is not None:
                self.remarks.append(f"It has no tabs for {option('sheet')} to pick.")
            return [read_delimited(text)]
        from ladder_cli.sheets.workbook import read_workbook

        tabs = {str(sheet.tab): sheet for sheet in read_workbook(data)}
        if wanted is not None:
            name = match_player(wanted, list(tabs))
            if name is None:
                raise unknown("tab", wanted, tabs)
            return [tabs[name]]
        for name, sheet in tabs.items():
            if sheet.is_hidden and sheet.rows:
                self.left_out.append(f"the hidden tab {quote(name)} ({option('sheet')} reads it)")
        return [sheet for sheet in tabs.values() if not sheet.is_hidden]

    def read(self, sheet: Sheet) -> None:
        """Add a sheet's games, or its error, to what has been found."""
        if not sheet.rows:
            return
        where = "" if sheet.tab is None else f"tab {sheet.tab}"
        try:
            readings = self._read_tables(sheet)
        except NoScores as error:
            self.refusals.append(error.at(where))
            self.left_out.append(f"the tab {quote(sheet.tab)}, which has no scores")
            return
        except LadderError as error:
            self.found.append(error.at(where))
            return
        logs = [game.log for reading in readings for game in reading.games]
        for number, log in enumerate(logs, start=1):
            which = f"game {number}" if len(logs) > 1 else ""
            log.part = ", ".join(filter(None, [where, which]))
        self.found += logs
        self.readings += readings
        if gaps := list(_cells_with_no_value(sheet)):
            self.remarks.append(f"In {sheet.tab}, there is no value in {some_of(gaps)}.")

    def _read_tables(self, sheet: Sheet) -> list[Reading]:
        """Return the tables that are games. If none has scores, raise the longest one's error."""
        readings: list[Reading] = []
        refused: list[tuple[Table, NoScores]] = []
        for table in self._tables(sheet):
            try:
                readings.append(read_table(table, self.options))
            except NoScores as error:
                refused.append((table, error))
        if not readings:
            _, refusal = max(refused, key=lambda pair: len(pair[0].rows))
            raise refusal
        games = []
        others = [table for table, _ in refused]
        for reading in readings:
            if _is_a_game(reading, readings):
                games.append(reading)
            else:
                others.append(reading.layout.table)
        for table in others:
            self.left_out += table.around
            self.left_out.append(f"the table from {sheet.line_name(table.header.line)} on")
        return games

    def _tables(self, sheet: Sheet) -> Iterator[Table]:
        told = self.options.columns
        are_points_told = any(role is Role.POINTS for role, _ in told)
        for table in stacked_tables(sheet, {name for _, name in told}):
            if are_points_told:
                yield table
            else:
                yield from side_by_side(table)

    def games(self) -> list[Log | LadderError]:
        """Return all that was found, with the note on the first game."""
        if not self.found:
            raise self._why_nothing()
        self._drop_unstarted()
        logs = [log for log in self.found if isinstance(log, SheetNight)]
        if len(logs) == len(self.found):
            self._check_told(logs)
        if logs:
            doubt_stray_names(logs)
            logs[0].notes.append(note(self.readings, self.left_out, self.remarks, self.options))
        return self.found

    def _why_nothing(self) -> NoScores:
        if self.refusals:
            return self.refusals[0]
        if self.left_out:
            return NoScores(f"it has nothing but {some_of(self.left_out)}.")
        if self.options.skipped_lines:
            return NoScores("no line is left.")
        return NoScores("it is empty.")

    def _drop_unstarted(self) -> None:
        """Leave out a table that awaits its first round, if any other has one."""
        started = [each for each in self.readings if each.games[0].log.rounds]
        if not started:
            return
        for reading in self.readings:
            log = reading.games[0].log
            if not log.rounds:
                self.left_out.append(f"{log.label}, which has no scores")
                self.found = [each for each in self.found if each is not log]
        self.readings = started

    def _check_told(self, logs: list[SheetNight]) -> None:
        """Refuse a name or a column that the caller gave, and that turned out to be nowhere."""
        seated = [player for log in logs for player in log.players]
        for name in self.options.players or ():
            if match_player(name, seated) is None:
                raise InputError(not_on_sheet(name))
        tables = [each.layout.table for each in self.readings]
        for _, name in self.options.columns:
            if not any(columns_called(name, table) for table in tables):
                raise InputError(no_such_column(name, tables[0]))


def _is_a_game(reading: Reading, on_sheet: list[Reading]) -> bool:
    """Return whether a table is a game, and not a summary of those that share its sheet."""
    is_numbered = any(each.number is not None for game in reading.games for each in game.rounds)
    if not reading.fits and not is_numbered and any(other.fits for other in on_sheet):
        return False
    if not reading.layout.is_running:
        return True
    # Running totals may only repeat another table's points.
    as_points = (_first_game(other) for other in on_sheet if not other.layout.is_running)
    return _first_game(reading) not in as_points


def _first_game(reading: Reading) -> list[Scores]:
    return [entry.scores for entry in reading.games[0].log.rounds]


def _cells_with_no_value(sheet: Sheet) -> Iterator[str]:
    """Yield the name of each error cell in a workbook, and of each formula that has no value."""
    if not sheet.tab:
        return
    for row in sheet.rows:
        for at, cell in enumerate(row.cells):
            if isinstance(cell, NoValue) and number_in(cell) is None:
                yield sheet.cell_name(row.line, at)
