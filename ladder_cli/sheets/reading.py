"""The games in a file: its sheets, the tables on them, and one note on how they were read.

Whatever could be a round is counted, or explained by the sheet's own sums and labels, or in doubt.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ladder_cli.errors import InputError, LadderError, option, quote
from ladder_cli.match.doubts import ask_if_one, near_pairs
from ladder_cli.match.log import MAX_BYTES, NO_CHANGE, Code, Doubt, Log, SheetNight, too_large
from ladder_cli.match.names import match_player, name_key
from ladder_cli.sheets.advice import add_advice, note, preview
from ladder_cli.sheets.arithmetic import WON, Arithmetic, add_up
from ladder_cli.sheets.cells import NoValue, Row, Sheet
from ladder_cli.sheets.choosing import read_table
from ladder_cli.sheets.dates import is_date
from ladder_cli.sheets.headings import says_summary
from ladder_cli.sheets.nights import Reading
from ladder_cli.sheets.options import Role, SheetOptions, as_typed
from ladder_cli.sheets.tables import (
    NO_HEADER,
    SAMPLE,
    NoScores,
    Part,
    Refusal,
    Table,
    side_by_side,
    stacked_tables,
    unsure,
)
from ladder_cli.sheets.text import read_text
from ladder_cli.sheets.values import number_in
from ladder_cli.storage.text import decode_sheet, is_workbook
from ladder_cli.words import MINUS_SIGNS, some_of

_LONGEST_ROUND = 2000  # characters of a line that could be one
_MOST_ALIKE = 5  # tables with the same totals are compared, since short games often have them
# A number, a word, or something else such as a time of day.
_TOKEN = re.compile(r"\d+[:./-]\d[\d:./-]*|(-?\d{1,9})(?!\w)|(\w+)")


def read_sheet(blocks: Iterable[bytes], options: SheetOptions) -> list[Log | LadderError]:
    """Return each game, or the error of a tab, so that the other tabs are still scored."""
    left_out: list[str] = []
    remarks: list[str] = []
    sheets = _sheets(_read_all(blocks), options, left_out, remarks)
    readings: list[Reading] = []
    errors: dict[str | None, LadderError] = {}  # by tab
    for sheet in sheets:
        try:
            readings += _read_tables(sheet, options, left_out)
        except LadderError as error:
            errors[sheet.tab] = error
    readings = _only_games(readings, left_out)
    has_scores = readings or not all(isinstance(error, NoScores) for error in errors.values())
    results: list[Log | LadderError] = []
    for sheet in sheets:
        own = [reading for reading in readings if reading.tab == sheet.tab]
        refusal = errors.get(sheet.tab)
        if refusal is None:
            results += _named_games(own, sheet)
            if gaps := list(_cells_with_no_value(sheet)):
                remarks.append(f"In {sheet.tab}, there is no value in {some_of(gaps)}.")
        elif not has_scores:
            raise _with_advice(refusal, sheet, options)
        elif isinstance(refusal, NoScores) or _gives_totals(refusal, readings):
            left_out.append(f"the tab {quote(sheet.tab)}, which has no scores")
        else:
            results.append(_with_advice(refusal, sheet, options))
        if own or (readings and isinstance(refusal, NoScores)):
            _doubt_uncounted(_without_skipped_lines(sheet, options), own, readings)
    if not results:
        raise NoScores(f"it has nothing but {some_of(left_out)}." if left_out else "it is empty.")

    logs = [game.log for reading in readings for game in reading.games]
    if len(logs) == len(results):
        _check_told(readings, options)
    _doubt_stray_names(logs)
    for reading in readings:
        if reading.is_doubtful:
            reading.games[0].log.preview = preview(reading, options)
    if logs:
        logs[0].notes.append(note(readings, left_out, remarks, options))
    return results


def _read_all(blocks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for block in blocks:
        data += block
        # UTF-16 takes twice the room of the same text in UTF-8.
        is_utf16 = b"\0" in data[:4]
        if len(data) > (2 * MAX_BYTES if is_utf16 else MAX_BYTES):
            raise too_large()
    return bytes(data)


def _sheets(
    data: bytes, options: SheetOptions, left_out: list[str], remarks: list[str]
) -> list[Sheet]:
    """Return the sheets to read: the one that is asked for, or all that their owner sees."""
    if is_workbook(data):
        from ladder_cli.sheets.workbook import read_workbook

        sheets = []
        for sheet in read_workbook(data, options.tab):
            if options.tab is not None or not sheet.is_hidden:
                sheets.append(sheet)
            elif sheet.rows:
                left_out.append(f"the hidden tab {quote(sheet.tab)} ({option('sheet')} reads it)")
    else:
        text, is_guessed = decode_sheet(data)
        if is_guessed:
            remarks.append(
                "It is not UTF-8, so it was read as Windows-1252; if a name looks wrong, "
                "save it as UTF-8."
            )
        if options.tab is not None:
            remarks.append(f"It has no tabs for {option('sheet')} to pick.")
        sheets = [read_text(text)]
    sheets = [sheet for sheet in sheets if sheet.rows]
    last = max((sheet.rows[-1].line for sheet in sheets), default=0)
    for lines in options.skipped_lines:
        if lines and lines[0] > last > 0:
            raise InputError(f"there is no line {lines[0]} to skip; the last is {last}.")
    return sheets


def _without_skipped_lines(sheet: Sheet, options: SheetOptions) -> Sheet:
    if not options.skipped_lines:
        return sheet
    end = sheet.rows[-1].line + 1
    skipped = {line for lines in options.skipped_lines for line in lines[:end]}
    return replace(sheet, rows=[row for row in sheet.rows if row.line not in skipped])


def _read_tables(sheet: Sheet, options: SheetOptions, left_out: list[str]) -> list[Reading]:
    """Return the tables that have scores. If none has, raise the longest one's error."""
    sheet = _without_skipped_lines(sheet, options)
    if not sheet.rows:
        raise NoScores("no line is left.")
    readings = []
    refused: list[tuple[Table, Refusal]] = []
    for stacked in stacked_tables(sheet, [name for _, name in options.columns]):
        for table in _parts(stacked, options):
            try:
                readings.append(read_table(table, options))
            except Refusal as error:
                error.table = table
                refused.append((table, error))
    for _, refusal in refused:
        if not isinstance(refusal, NoScores) and not _gives_totals(refusal, readings):
            raise refusal
    if not readings:
        raise max(refused, key=lambda pair: len(pair[0].rows))[1]
    for table, _ in refused:
        left_out += _table_names(table)
    return readings


def _parts(table: Table, options: SheetOptions) -> list[Table]:
    """Return the tables that stand side by side, unless that would part the columns told."""
    parts = side_by_side(table)
    told = [name for role, name in options.columns if role is not Role.SKIP]
    for part in parts:
        columns = {column.at for column in part.columns_of(part.rows[:SAMPLE])} if told else set()
        for name in told:
            called = part.columns_called(name)
            is_cut = len(parts) == 1 and called != table.columns_called(name)
            if not called or is_cut or not columns.issuperset(called):
                return [table]
    return parts


def _gives_totals(error: LadderError, readings: Sequence[Reading]) -> bool:
    """Return whether a table that was refused is a summary, since it has every player's total."""
    rounds = [scores for each in readings for scores in each.scores]
    if not isinstance(error, Refusal) or not error.table or len(rounds) < 2:
        return False
    numbers = {number_in(cell) for row in error.table.rows[:SAMPLE] for cell in row.cells}
    totals = add_up(rounds)
    return len(error.table.rows) <= len(totals) + 1 and numbers.issuperset(totals.values())


def _table_names(table: Table) -> list[str]:
    return [*table.around, f"the table from {table.sheet.line_name(table.header.line)} on"]


def _with_advice(error: LadderError, sheet: Sheet, options: SheetOptions) -> LadderError:
    if isinstance(error, Refusal) and error.table:
        add_advice(error, error.table, options, partial(_read_tables, sheet, left_out=[]))
    return error.at("" if sheet.tab is None else f"tab {sheet.tab}")


def _only_games(readings: list[Reading], left_out: list[str]) -> list[Reading]:
    """Return the tables that are games, and not blank ones or summaries of the others."""
    rounds = [each.scores for each in readings]
    totals = list(map(add_up, rounds))
    of_all = add_up(totals)
    rounds_in_all = sum(map(len, rounds))
    by_totals = defaultdict(list)
    for at, own in enumerate(totals):
        by_totals[frozenset(own.items())].append(at)
    tabs = Counter(each.tab for each in readings)
    tabs_that_fit = {each.tab for each in readings if each.fit}

    def sums_up(at: int, reading: Reading) -> bool:
        is_of_all = {player: 2 * total for player, total in totals[at].items()} == of_all
        if is_of_all and 2 * len(rounds[at]) < rounds_in_all and not reading.fit:
            return True
        for other in by_totals[frozenset(totals[at].items())][:_MOST_ALIKE]:
            first = readings[other]
            # Running totals or a pivot may give the same rounds again.
            is_other_form = other < at and first.grid.layout.shape != reading.grid.layout.shape
            is_copy = not first.is_running and (reading.is_running or is_other_form)
            if len(rounds[at]) < len(rounds[other]) or (is_copy and rounds[at] == rounds[other]):
                return True
        is_unlike_rounds = not reading.fit and not reading.grid.is_numbered
        return is_unlike_rounds and reading.tab in tabs_that_fit

    games = []
    for at, reading in enumerate(readings):
        if not rounds_in_all or (rounds[at] and not sums_up(at, reading)):
            games.append(reading)
        elif tabs[reading.tab] > 1:
            left_out += _table_names(reading.grid.table)
        else:
            why = "only sums up other scores" if rounds[at] else "has no scores"
            left_out.append(f"tab {reading.tab}, which {why}")
    return games


def _check_told(readings: Sequence[Reading], options: SheetOptions) -> None:
    """Refuse a name or a column that the caller gave, and that turned out to be nowhere."""
    seated = [player for each in readings for game in each.games for player in game.log.players]
    for name in options.players or ():
        if match_player(name, seated) is None:
            raise InputError(f"{option('players')} names {quote(name)}, who is not on the sheet.")
    tables = [reading.grid.table for reading in readings]
    for _, name in options.columns:
        if not any(table.columns_called(name) for table in tables):
            raise InputError(tables[0].no_such_column(name))


def _named_games(readings: Sequence[Reading], sheet: Sheet) -> list[SheetNight]:
    """Return a sheet's nights, each labelled with its tab and its number there."""
    tab = "" if sheet.tab is None else f"tab {sheet.tab}"
    logs = [game.log for reading in readings for game in reading.games]
    for number, log in enumerate(logs, start=1):
        log.part = ", ".join(filter(None, [tab, f"game {number}" if len(logs) > 1 else ""]))
    return logs


def _doubt_uncounted(sheet: Sheet, own: Sequence[Reading], readings: Sequence[Reading]) -> None:
    """Doubt what is on a sheet but in none of its games' grids, if it could be a round."""
    placed: dict[int, list[Row]] = defaultdict(list)  # by line
    for reading in own:
        grid = reading.grid
        asides = {part.lines[0] for part, why in grid.left_out.items() if part.lines and not why}
        for row in (grid.table.header, *grid.table.rows):
            if row.line not in asides:
                placed[row.line].append(row)
    leftovers = []
    for row in sheet.rows:
        parts = placed.get(row.line, ())
        if row not in parts:
            cells = [c for at, c in enumerate(row.cells) if not any(p.cell(at) for p in parts)]
            leftovers.append((row.line, list(filter(None, cells))))
    if not leftovers:
        return
    reading = (own or readings)[0]
    could_be_round = _round_test(reading, readings)
    if lines := [line for line, cells in leftovers if could_be_round(cells)]:
        where = Part(tuple(lines)).name(Table(sheet, NO_HEADER, ()))
        if not own:
            where += f" of the tab {quote(sheet.tab)}"
        to_drop_it = f"If it is none, add {as_typed(lines=lines)}." if own else ""
        if any(line in placed for line in lines):
            where = f"what stands aside in {where}"
            to_drop_it = ""
        why = "It was not counted, since it is not laid out like the others."
        reading.add_doubt(unsure(f"Is {where} a round? {why}", to_drop_it))


def _round_test(reading: Reading, readings: Sequence[Reading]) -> Callable[[list[str]], bool]:
    """Return a test of whether stray cells could be a round of a table, and are not explained."""
    log = reading.games[0].log
    arithmetic = Arithmetic(log.game, log.rules)
    games = [game for each in readings for game in each.games]
    name_words = {word for game in games for p in game.log.players for word in p.casefold().split()}
    seats = {len(scores) for game in games for scores in game.scores} - {1}
    explained = set()  # each round's points, and the totals after it
    for game in games:
        totals: Counter[str] = Counter()
        for scores in game.scores:
            totals.update(scores)
            explained |= {tuple(sorted(scores.values())), tuple(sorted(totals.values()))}

    def could_be_round(cells: list[str]) -> bool:
        text = " ".join(cell for cell in cells if not is_date(cell))[:_LONGEST_ROUND]
        tokens = _TOKEN.findall(text.translate(MINUS_SIGNS).casefold())
        numbers = [int(number) for number, _ in tokens if number]
        words = [word for _, word in tokens if word and word not in name_words]
        names = sum(word in name_words for _, word in tokens)
        if len(words) >= len(numbers) or any(map(says_summary, words)):
            return False
        runs = [numbers[at : at + size] for size in seats for at in range(len(numbers) - size + 1)]
        if any(tuple(sorted(run)) in explained for run in runs) or (names == 1 and len(cells) > 1):
            return False  # or else it is a line of a summary, about one player
        # A line that was not split into cells needs no winner to be worth a doubt.
        if len(cells) == 1 and re.search(r"[,;|\t]", text) and len(numbers) + names > 1:
            return sum(map(arithmetic.possible.has, numbers)) >= max(1, len(numbers) - 1)
        if len(cells) == names == len(numbers) == 1:  # as in a list, with a line for each player
            is_new = all(numbers[0] not in each for each in explained)
            return is_new and numbers[0] in arithmetic.possible.winner
        rounds = [{str(at): points for at, points in enumerate(run)} for run in runs]
        if not words and len(runs) == 1 and arithmetic.is_one_slip_out(rounds[0]):
            return True
        return any(arithmetic.fit(scores) == WON for scores in rounds)

    return could_be_round


def _doubt_stray_names(logs: list[SheetNight]) -> None:
    """Doubt a name that is in one round of a whole file, and is nearly one in its other games."""
    if len(logs) < 2:
        return
    seatings = Counter(tuple(entry.scores) for log in logs for entry in log.rounds)
    rounds_played = Counter(name for log in logs for entry in log.rounds for name in entry.scores)
    games_of = defaultdict(list)
    for log in logs:
        for player in log.players:
            games_of[player].append(log)
    for rare, usual in near_pairs(seatings):
        if rounds_played[rare] > 1 or name_key(rare) == name_key(usual):
            continue
        doubt = Doubt(Code.NEAR_NAMES, ask_if_one(rare, usual), None, [rare, usual], (), NO_CHANGE)
        for log in games_of[rare]:
            if usual not in log.players:
                log.sheet_doubts.append(doubt)


def _cells_with_no_value(sheet: Sheet) -> Iterator[str]:
    """Yield the name of each error cell in a workbook, and of each formula that has no value."""
    for row in sheet.rows if sheet.tab else ():
        for at, cell in enumerate(row.cells):
            if isinstance(cell, NoValue) and number_in(cell) is None:
                yield sheet.cell_name(row.line, at)
