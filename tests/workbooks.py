"""Workbooks written as XML, since no spreadsheet would save the ones over our limits."""

import io
import zipfile

import openpyxl

SHEET = "xl/worksheets/sheet1.xml"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def xlsx(name, **tabs):
    book = openpyxl.Workbook(write_only=True)
    for tab, rows in tabs.items():
        sheet = book.create_sheet(tab)
        for row in rows:
            sheet.append(row)
    book.save(name)


def _zip(name, parts):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as book:
        for part, content in parts.items():
            book.writestr(part, content)


def raw_xlsx(name, rows, shared="", after=""):
    xlsx(plain := io.BytesIO(), Tab=[])
    with zipfile.ZipFile(plain) as book:
        parts = {part: book.read(part) for part in book.namelist()}
    parts[SHEET] = f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData>{after}</worksheet>'
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}">{shared}</sst>'
    _zip(name, parts)


def rezipped(source, change):
    """Return a workbook in which `change` has given each part a new name and content."""
    with zipfile.ZipFile(source) as book:
        parts = dict(change(part, book.read(part)) for part in book.namelist())
    _zip(changed := io.BytesIO(), parts)
    return changed.getvalue()


def raw_ods(name, styles="", **tabs):
    tables = "".join(
        f'<table:table table:name="{t}">{xml}</table:table>' for t, xml in tabs.items()
    )
    content = f"<office:document-content>{styles}{tables}</office:document-content>"
    _zip(
        name, {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
    )


def ods_ones(down, across):
    """One cell, repeated."""
    cell = f'table:number-columns-repeated="{across}" office:value-type="float" office:value="1"'
    row = f'<table:table-row table:number-rows-repeated="{down}">'
    return f"{row}<table:table-cell {cell}/></table:table-row>"


def _row(cell, times):
    return f"<row>{cell * times}</row>"


ONE = "<c><v>1</v></c>"
# What makes each workbook, and the limit that it is over.
TOO_LARGE = {
    "padded.xlsx": (lambda name: raw_xlsx(name, " " * 40 * 2**20), "32 MiB"),
    "full.xlsx": (lambda name: raw_xlsx(name, _row(ONE, 100) * 20_000), "250,000"),
    "far.xlsx": (
        lambda name: raw_xlsx(name, _row(ONE, 1) + '<row><c r="CV999999"><v>1</v></c></row>'),
        "500,000",
    ),
    "echoes.xlsx": (
        lambda name: raw_xlsx(
            name, _row('<c t="s"><v>0</v></c>', 100) * 100, f"<si><t>{'a' * 30_000}</t></si>"
        ),
        "32 MiB",
    ),
    "repeated.ods": (lambda name: raw_ods(name, Tab=ods_ones(100_000, 1000)), "250,000"),
}
