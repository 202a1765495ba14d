"""The cells that a file gives, before anything is made of them."""

import io
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font
from support import FIXTURES, ladder
from workbooks import ods_ones, raw_ods, raw_xlsx, rezipped

from ladder_cli import InputError
from ladder_cli.sheets.dates import day_of, is_date, plain_date
from ladder_cli.sheets.text import read_text
from ladder_cli.sheets.workbook import read_workbook

MISREAD = FIXTURES / "misread"
TABLE = "| Ann | Bo |\n|---|---|\n"
NIGHT = {
    1: ["Round", "Ann", "Bo", "Cy"],
    2: ["1", "160", "54", "20"],
    3: ["2", "30", "470", "31"],
    4: ["3", "310", "40", "22"],
}


def cells(text):
    return dict(read_text(text).rows)


def tab(path, wanted=None):
    (sheet,) = read_workbook(Path(path).read_bytes(), wanted)
    return sheet


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**160** | _54_", ["160", "54"]),
        ("[Ann](a.md) | [Bo][bo]", ["Ann", "Bo"]),
        ("Zo&euml; | &lrm;&minus;530&nbsp;", ["Zoë", "−530"]),
        ("`160` <!-- or 170 --> | <b>54</b>", ["160", "54"]),
        (r"a\|b | \*c\*", ["a|b", "*c*"]),
        ("2*10+3*10 | 16<sup>1</sup>", ["2*10+3*10", "16 1"]),
        ("~~16~~ 160 | a<br>b", ["~~16~~ 160", "a\nb"]),
        ("| 160 | 54 | **31** |", ["160", "54", "31"]),
        ("| | 54", ["", "54"]),
    ],
)
def test_a_markdown_cell_is_what_it_shows(typed, shown):
    assert cells(f"{TABLE}{typed}\n\n[bo]: b.md") == {1: ["Ann", "Bo"], 3: shown}


def test_markdown_outside_the_tables_is_a_cell_a_line():
    page = f"# Friday\n{TABLE}|160|54|\n<!--\n|1|2|\n--> seen\n\n{TABLE}- | 470\n310 | 40\n"
    assert cells(page + "```\n9 | 8\n```") == {
        1: ["Friday"],
        2: ["Ann", "Bo"],
        4: ["160", "54"],
        7: ["seen"],
        9: ["Ann", "Bo"],
        11: ["-", "470"],
        12: ["310", "40"],
        14: ["9 | 8"],
    }


@pytest.mark.parametrize("page", ["Ann|Bo|Cy\n--|--\n1|2|3", "```\nAnn|Bo|Cy\n--|--|--\n1|2|3"])
def test_bars_part_the_cells_where_markdown_shows_no_table(page):
    assert read_text(page).rows[-1].cells == ["1", "2", "3"]


@pytest.mark.parametrize("table", [f"{TABLE}|160|54|", "\nAnn;Bo\n160;54", "\nAnn\tBo\n160\t54"])
def test_a_table_is_found_below_any_amount_of_prose(table):
    rows = cells("We met, as ever, at the Swan\n" * 3000 + table)
    assert (len(rows), rows[1], rows[3003]) == (
        3002,
        ["We met, as ever, at the Swan"],
        ["160", "54"],
    )


def test_struck_markdown_cells_are_marked():
    sheet = read_text(f"{TABLE}|~~160~~|**~54~**|\n|<del>29</del>|~~4~~ 470|")
    assert (sheet.rows[1].cells, sheet.struck) == (["160", "54"], {(3, 0), (3, 1), (4, 0)})


@pytest.mark.parametrize("first", ["sep=;", '"sep=;"', "SEP=;;;", "sep=:"])
def test_a_declared_separator_is_obeyed(first):
    mark = first.strip('"')[4]
    assert cells(f"{first}\nAnn{mark}1,2,3,4") == {2: ["Ann", "1,2,3,4"]}


def test_invisible_characters_go_but_a_joiner_that_joins_stays():
    row = "\u200e-530,\u202d1\u200b60\u202c,\u2003A\xadnn\u200d,👩\u200d🚀,\u200f"
    assert cells(row) == {1: ["-530", "160", "Ann", "👩\u200d🚀"]}


@pytest.mark.parametrize(
    ("row", "number"),
    [
        ("5;1.000", "1000"),
        ("5;-1.234.567,00", "-1234567,00"),
        ('5,"1,000"', "1000"),
        ("5;1,000", "1,000"),
        ("5;0.500", "0.500"),
        ("5,1.000", "1.000"),
        ("5\t1.000", "1.000"),
        ("5\t1,000\t6", "1,000"),
    ],
)
def test_the_delimiter_tells_which_mark_parts_thousands(row, number):
    assert cells(f"Ann{row[1]}Bo\n{row}")[2][1] == number


@pytest.mark.parametrize(
    ("first", "then"), [("utf-8", "utf-16-le"), ("utf-8", "utf-16"), ("utf-16", "utf-8")]
)
def test_a_round_in_another_encoding_is_refused_at_its_line(first, then):
    data = "Ann,Bo\r\n160,54\r\n".encode(first) + "30,470\r\n".encode(then)
    assert "line 3: it has a NUL, or mixes UTF-16" in ladder("score", data, status=2).err


@pytest.mark.parametrize(
    ("typed", "day", "plain"),
    [
        ("13/03/2026 19.10.02", "13/03/2026", "2026-03-13 19:10:02"),
        ("13.3.2026 klo 19.10", "13.3.2026", "2026-03-13 19:10"),
        ("13.03.2026 0.00.00", "13.03.2026", "2026-03-13"),
        ("Fri 13.03.2026", "Fri 13.03.2026", "2026-03-13"),
    ],
)
def test_a_time_may_have_dots(typed, day, plain):
    assert (is_date(typed), day_of(typed), plain_date(typed)) == (True, day, plain)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [("chart.ods", None), ("other-part-names.xlsx", None), ("large-other-tab.xlsx", "sheet1")],
)
def test_a_tab_gives_its_own_cells(name, wanted):
    assert dict(tab(MISREAD / name, wanted).rows) == NIGHT


@pytest.mark.parametrize(
    "change",
    [
        lambda part, xml: (part.replace("/", "\\"), xml),
        lambda part, xml: (part.replace("xl/", ""), xml.replace(b"xl/", b"")),
        lambda part, xml: (part, b"\n" + xml + b"\0"),
        lambda part, xml: (part, xml.replace(b">Total<", b">Total\x0b&#xB;<")),
    ],
    ids=["backslashes", "no folder", "padding", "control characters"],
)
def test_a_loosely_written_workbook_is_read(change):
    (sheet,) = read_workbook(rezipped(MISREAD / "filtered.xlsx", change), None)
    assert (dict(sheet.rows[:4]), sheet.hidden_lines) == (NIGHT, {3})


def test_only_the_wanted_ods_tab_counts_toward_the_limits():
    raw_ods("n.ods", Large=ods_ones(100_000, 1000), Small=ods_ones(1, 2))
    assert tab("n.ods", "small").rows == [(1, ["1", "1"])]
    with pytest.raises(InputError, match="Small"):
        tab("n.ods", "Smalll")


def test_a_struck_font_marks_the_filled_cells():
    book = openpyxl.Workbook()
    book.active.append([160, 54, None, 31])
    for cell, is_struck in zip(book.active[1], [True, False, True, False], strict=True):
        cell.font = Font(strike=is_struck)
    book.save(saved := io.BytesIO())
    assert read_workbook(saved.getvalue(), None)[0].struck == {(1, 0)}


def test_struck_runs_mark_a_cell_only_if_they_are_all_of_it():
    whole = "<r><rPr><strike/></rPr><t>16</t></r>"
    texts = [whole * 2, f"{whole}<r><t>0</t></r>", whole.replace("/>", ' val="0"/>')]
    row = "".join(f'<c t="s"><v>{at}</v></c>' for at in range(3))
    inline = "".join(f'<c t="inlineStr"><is>{text}</is></c>' for text in texts)
    raw_xlsx(
        "n.xlsx", f"<row>{row}</row><row>{inline}</row>", f"<si>{'</si><si>'.join(texts)}</si>"
    )
    assert tab("n.xlsx").struck == {(1, 0), (2, 0)}


def test_an_ods_cell_is_struck_by_its_style_or_its_columns():
    line = '<style:text-properties style:text-line-through-style="{}"/>'.format
    styles = (
        f'<style:style style:name="out">{line("solid")}</style:style>'
        '<style:style style:name="heir" style:parent-style-name="out"/>'
        f'<style:style style:name="in" style:parent-style-name="out">{line("none")}</style:style>'
    )
    own = ["", 'table:style-name="heir"', 'table:style-name="in"', ""]
    row = "".join(f'<table:table-cell office:value="1" {style}/>' for style in own)
    column = '<table:table-column table:default-cell-style-name="out"/>'
    raw_ods("n.ods", styles, Tab=f"{column}<table:table-row>{row}</table:table-row>")
    assert tab("n.ods").struck == {(1, 0), (1, 1)}


def test_a_rules_formula_is_no_cells():
    rule = "<extLst><ext><xm:f xmlns:xm='m'>A1</xm:f></ext></extLst>"
    raw_xlsx("n.xlsx", "<row><c><v>1</v></c><c/></row>", after=rule)
    assert tab("n.xlsx").rows == [(1, ["1"])]
