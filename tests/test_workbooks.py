"""What a workbook has that a CSV file has not: tabs, formulas and a packed size."""

from datetime import datetime
from pathlib import Path

import pytest
from support import FIXTURES, ladder
from workbooks import TOO_LARGE, raw_xlsx, xlsx

CLUB = FIXTURES / "sheets" / "club.xlsx"
NIGHT = [["Round", "Ann", "Bo"], [1, 160, 54], [2, 29, 470]]
TOTALS = {"Ann": 189, "Bo": 524}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_workbook_over_a_limit_is_refused(name):
    make, limit = TOO_LARGE[name]
    make(name)
    assert f"over the limit of {limit}" in ladder(f"score {name}", status=2).err


@pytest.mark.parametrize(
    "data",
    [CLUB.read_bytes()[:2000], b"\xd0\xcf\x11\xe0" + bytes(600), b"PK\x03\x04 and no more"],
    ids=["cut short", "old or locked", "no workbook"],
)
def test_a_workbook_that_cannot_be_read_says_how_to_export_it(data):
    Path("night.xlsx").write_bytes(data)
    assert "Save As or Export" in ladder("score night.xlsx", status=2).err


def test_a_workbook_is_known_by_its_contents():
    xlsx("night.xlsx", Friday=NIGHT)
    assert ladder("score --json < night.xlsx").json["totals"] == TOTALS


def test_a_bad_tab_is_named_and_the_others_are_scored():
    xlsx("n.xlsx", Bad=[*NIGHT, [3, "4o", 40]], Menu=[["pizza"]], Good=NIGHT)
    done = ladder("score n.xlsx --json", status=2)
    assert done.json["totals"] == TOTALS
    assert "tab Bad, cell B4, Ann: '4o'" in done.err
    assert "the tab 'Menu', which has no scores" in done.err


def test_an_unknown_tab_is_refused_with_the_nearest():
    assert "April" in ladder(f"score '{CLUB}' --sheet Apirl", status=2).err


def test_a_formula_with_no_value_matters_only_among_the_points():
    xlsx("n.xlsx", Friday=[*NIGHT, ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]])
    done = ladder("score n.xlsx --json")
    assert done.json["totals"] == TOTALS
    assert "no value in cell B4 and cell C4" in done.err
    xlsx("n.xlsx", Friday=[*NIGHT, [3, "=B2*2", 40]])
    assert "cell B4, Ann: the formula '=B2*2' has no value" in ladder("score n.xlsx", status=2).err


def test_a_date_cell_is_a_date():
    xlsx("n.xlsx", Friday=[["When", "Ann", "Bo"], [datetime(2026, 3, 6), 160, 54]])
    assert ladder("score n.xlsx --json").json["rounds"][0]["date"] == "2026-03-06"


def test_a_formula_of_plain_numbers_is_counted_and_not_called_empty():
    xlsx("n.xlsx", Friday=[*NIGHT[:2], [2, "=20+9", 470]])
    done = ladder("score n.xlsx --json")
    assert (done.json["totals"], "no value" in done.err) == (TOTALS, False)
    xlsx("n.xlsx", Friday=[*NIGHT, [3, "=B2*2", 40]])
    assert "recalculate" in ladder("score n.xlsx", status=2).err


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_workbook_is_read_as_its_owner_sees_it(kind):
    book = f"score '{FIXTURES}/sheets/unseen.{kind}' --json"
    done = ladder(book)
    assert "the hidden tab 'Old copy'" in done.err
    assert [(game["totals"], [d["code"] for d in game["doubts"]]) for game in done.lines] == [
        ({"Ann": 499, "Bo": 564}, ["hidden-scores"]),
        (TOTALS, []),
        ({"Ann": 460, "Bo": 94, "Cy": 31}, ["merged-score"]),
        ({**TOTALS, "Cy": 53}, ["hidden-scores"]),
    ]
    assert [each["date"] for each in done.lines[1]["rounds"]] == ["2026-03-06"] * 2
    assert ladder(f"{book} --sheet 'Old copy'").json["totals"]["Ann"] == 600
    assert ladder(f"{book} --sheet 'Hidden row' --skip-line 3 --strict").json["totals"]["Bo"] == 94


def test_a_value_that_a_merge_covers_does_not_count():
    def row(*cells):
        texts = (f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells)
        return f"<row>{''.join(texts)}</row>"

    rows = row("Ann", "Bo", "Cy") + row(160, 54, 31) + row(300, 40, 22)
    raw_xlsx("n.xlsx", rows, after='<mergeCells><mergeCell ref="B3:C3"/></mergeCells>')
    assert ladder("score n.xlsx --json").json["totals"] == {"Ann": 460, "Bo": 94, "Cy": 31}
