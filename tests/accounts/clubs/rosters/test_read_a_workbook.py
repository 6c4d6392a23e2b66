import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from accounts.clubs.rosters import Unreadable, read_file

PEOPLE = [["姓名"], ["刘洋"], ["陈静"]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows=None, hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, content in (sheets or {"名单": rows}).items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in content:
            sheet.append(row)
    book.save(saved := BytesIO())
    return saved.getvalue()


def archive(parts):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return saved.getvalue()


def edited(data, pattern, replacement, part=SHEET):
    with ZipFile(BytesIO(data)) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    parts[part], count = re.subn(pattern, replacement, parts[part].decode(), count=1)
    assert count == 1
    return archive(parts)


def names(data):
    return [row.name for row in read_file(data).rows if not row.doubt]


def code_of(data):
    with pytest.raises(Unreadable) as refusal:
        read_file(data)
    return refusal.value.code


def test_titles_blank_rows_and_totals_are_passed_over():
    rows = [[None, "报名表"], [], [None, "序号", "姓名"], [None, 1, "刘洋"], [], [None, 2, "陈静"], [None, "合计", 2]]
    assert [(row.line, row.name) for row in read_file(workbook(rows)).rows if not row.doubt] == [
        (4, "刘洋"),
        (6, "陈静"),
    ]


def test_a_sheet_needs_no_header():
    assert names(workbook([["报名表"], [1, "刘洋", "男"], [2, "陈静", "女"]])) == ["刘洋", "陈静"]


def test_a_chain_pasted_into_a_sheet_is_a_chain():
    assert names(workbook([["#接龙"], ["周五打牌"], ["1. 刘洋 晚到"], ["2. 陈静"]])) == ["刘洋", "陈静"]


def test_the_visible_sheet_with_the_people_is_chosen_and_named():
    roster = read_file(workbook(旧=[["姓名"], ["王强"]], 说明=[["请填第三页"]], 本周=PEOPLE, hidden=["旧"]))
    assert [row.name for row in roster.rows if not row.doubt] == ["刘洋", "陈静"]
    assert "本周" in roster.notes["several_sheets"]


def test_a_name_that_became_a_number_or_a_formula_is_kept_as_typed():
    assert names(workbook([["姓名"], [9527], [666.0], ["007"], ["=1+1"]])) == ["9527", "666", "007", "=1+1"]


@pytest.mark.parametrize(("result", "expected"), [("周杰", ["刘洋", "陈静", "周杰"]), ("", ["刘洋", "陈静"])])
def test_a_formula_gives_its_stored_result(result, expected):
    cell = f'<c r="A4" t="str"><f>B4</f><v>{result}</v></c>'
    assert names(edited(workbook([*PEOPLE, ["=B4"]]), '<c r="A4".*?</c>', cell)) == expected


@pytest.mark.parametrize("dimension", ["A1", "A1:C1048576", "A1:XFD3", "A1:XFD1048576"])
def test_a_sheet_may_be_wrong_about_its_size(dimension):
    assert names(edited(workbook(PEOPLE), 'ref="A1:A3"', f'ref="{dimension}"')) == ["刘洋", "陈静"]


@pytest.mark.parametrize(
    ("pattern", "replacement", "part"),
    [
        ("<fill>.*?</fill>", "<fill/>", "xl/styles.xml"),
        ("</sheetData>", '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>', SHEET),
    ],
    ids=["an empty fill", "a formatted corner"],
)
def test_formatting_is_not_looked_at(pattern, replacement, part):
    assert names(edited(workbook(PEOPLE), pattern, replacement, part)) == ["刘洋", "陈静"]


def test_an_open_document_sheet_is_read():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(*row)}</table:table-row>" for row in PEOPLE)
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<office:spreadsheet><table:table table:name="名单">{rows}</table:table></office:spreadsheet>',
    }
    assert names(archive(parts)) == ["刘洋", "陈静"]


@pytest.mark.parametrize(
    "addition",
    ['<row><c r="XFD1048576"><v>1</v></c></row>', '<row><c r="Z90000"><v>1</v></c></row>', " " * 20_000_000],
    ids=["far corner", "extent", "padding"],
)
def test_a_small_file_that_asks_for_endless_work_is_refused(addition):
    assert code_of(edited(workbook(PEOPLE), "</sheetData>", f"{addition}</sheetData>")) == "workbook_too_large"


def test_xml_entities_are_not_expanded():
    declared = edited(workbook([*PEOPLE, [1]]), "<worksheet", '<!DOCTYPE x [<!ENTITY a "周杰">]><worksheet')
    assert code_of(edited(declared, '<c r="A4".*?</c>', '<c r="A4" t="str"><v>&a;</v></c>')) == "damaged_workbook"


def test_too_many_rows_are_refused():
    assert code_of(workbook([["刘洋"]] * 6000)) == "roster_too_long"


def test_other_archives_and_broken_or_empty_workbooks_are_refused():
    assert code_of(archive({"word/document.xml": "<document/>"})) == "not_a_roster"
    assert code_of(workbook(PEOPLE)[:1000]) == "damaged_workbook"
    assert code_of(workbook([])) == "no_names"
