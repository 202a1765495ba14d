"""An .xlsx or .ods workbook as a table for each tab."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from ladder_cli.errors import InputError
from ladder_cli.sheets.cells import Row, Table, tidy, trimmed
from ladder_cli.sheets.survey import Gaps, survey

_DAMAGE = (zipfile.BadZipFile, zlib.error, ExpatError, CalamineError, EOFError, OSError)
_ODDITY = (LookupError, ValueError, OverflowError, RuntimeError)  # such as a part that is missing


def read_workbook(data: bytes) -> list[Table]:
    try:
        gaps = survey(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            _table(tab.name, _values(book, tab.name), gaps[tab.name])
            for tab in book.sheets_metadata
            if tab.typ == SheetTypeEnum.WorkSheet
        ]
    except BaseException as error:
        # A panic in the library is no Exception, and its class cannot be imported.
        if not isinstance(error, _DAMAGE + _ODDITY) and type(error).__name__ != "PanicException":
            raise
        raise InputError(
            "this workbook is damaged, locked with a password, or of a kind that ladder cannot "
            "read. In your spreadsheet, use Save As or Export to make an .xlsx, .ods or CSV file."
        ) from None


def _values(book: CalamineWorkbook, tab: str) -> Sequence[Sequence[object]]:
    return book.get_sheet_by_name(tab).to_python(skip_empty_area=False)


def _table(tab: str, values: Iterable[Sequence[object]], gaps: Gaps) -> Table:
    lines = {
        line: [_text(value) for value in row]
        for line, row in enumerate(values, start=1)
        if row.count("") < len(row)
    }
    for (line, at), cell in gaps.items():
        cells = lines.setdefault(line, [])
        cells += [""] * (at + 1 - len(cells))
        cells[at] = cell
    return Table([Row(line, lines[line]) for line in sorted(lines) if trimmed(lines[line])], tab)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # all the digits that a spreadsheet shows
    return tidy(str(value))
