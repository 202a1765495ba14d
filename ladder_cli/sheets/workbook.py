"""An .xlsx or .ods workbook as a sheet for each tab, as its owner sees it."""

import io
import zipfile
import zlib
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    SheetMetadata,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ladder_cli.errors import InputError
from ladder_cli.sheets.cells import MAX_COLUMNS, Merge, Row, Sheet, check_size, tidy, trimmed
from ladder_cli.sheets.values import is_figure
from ladder_cli.sheets.workbook_ods import OdsSurvey
from ladder_cli.sheets.workbook_xlsx import XlsxSurvey
from ladder_cli.sheets.workbook_xml import (
    MAX_UNPACKED,
    UNPACKED_LIMIT,
    Findings,
    over_workbook_limit,
)

_DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, CalamineError, EOFError, OSError)
_ODDITY = (LookupError, ValueError, OverflowError, RuntimeError)  # such as a part that is missing

_CellsByLine = dict[int, list[str]]  # the cells of each row that has any


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        findings = _survey(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        return [_sheet(book, tab, findings[tab.name]) for tab in tabs]
    except BaseException as error:
        # A panic in the library is no Exception, and its class cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if not is_panic and not isinstance(error, _DAMAGE + _ODDITY):
            raise
        raise InputError(
            "this workbook is damaged, locked with a password, or of a kind that ladder cannot "
            "read. In your spreadsheet, use Save As or Export to make an .xlsx, .ods or CSV file."
        ) from None


def _survey(book: zipfile.ZipFile) -> dict[str, Findings]:
    """Return what each tab has beside its values, and refuse a workbook that is too large."""
    if sum(part.file_size for part in book.infolist()) > MAX_UNPACKED:
        raise over_workbook_limit(UNPACKED_LIMIT)
    if "content.xml" in book.namelist():
        return OdsSurvey().read(book)
    return XlsxSurvey().read(book)


def _sheet(book: CalamineWorkbook, tab: SheetMetadata, findings: Findings) -> Sheet:
    rows = _rows(book, tab, findings)
    width = max((len(row.cells) for row in rows), default=0)
    check_size(len(rows), width)
    last = rows[-1].line if rows else 0
    return Sheet(
        rows,
        tab.name,
        is_hidden=tab.visible != SheetVisibleEnum.Visible,
        hidden_lines={line for run in findings.hidden_lines for line in _up_to(run, last)},
        hidden_columns={at for run in findings.hidden_columns for at in _up_to(run, MAX_COLUMNS)},
        merges=findings.merges,
    )


def _rows(book: CalamineWorkbook, tab: SheetMetadata, findings: Findings) -> list[Row]:
    """Return a tab's rows from the library, with the gaps and merges that it does not show."""
    sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)  # not offered for .ods
    values = sheet.to_python(skip_empty_area=False)
    lines: _CellsByLine = {}
    for line, row in enumerate(values, start=1):
        if row.count("") < len(row):
            lines[line] = [_text(value) for value in row]
    for (line, at), gap in findings.gaps.items():
        cells = lines.setdefault(line, [])
        cells += [""] * (at + 1 - len(cells))
        cells[at] = gap
    for merge in findings.merges:
        _show_merged(merge, lines)
    return [Row(line, lines[line]) for line in sorted(lines) if trimmed(lines[line])]


def _up_to(numbers: range, last: int) -> range:
    return range(numbers.start, min(numbers.stop, last + 1))


def _show_merged(merge: Merge, lines: _CellsByLine) -> None:
    """Empty the cells that a merge covers up. A name or a date belongs to each of its rows."""
    top = merge.lines[0]
    left = merge.columns[0]
    shown = Row(top, lines.get(top, [])).cell(left)
    for line in merge.lines:
        if line not in lines:
            continue
        cells = lines[line]
        for at in _up_to(merge.columns, len(cells) - 1):
            is_shown = at == left and (line == top or not is_figure(shown))
            cells[at] = shown if is_shown else ""


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # all the digits that a spreadsheet shows
    return tidy(str(value))
