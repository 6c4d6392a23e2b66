from io import BytesIO

import openpyxl
import pytest

from accounts.clubs.rosters import Columns, read_file, read_text

TEAMS = [("刘洋", "财务部"), ("陈静", "财务部"), ("王芳", "研发部"), ("张伟", "研发部")]


def teams_in(roster):
    return [(row.name, row.team) for row in roster.rows if not row.doubt]


@pytest.mark.parametrize(
    "heading", ["部门", "所在单位", "队伍", "队名", "代表队", "参赛队伍名称", "分工会", "Team", "Department"]
)
def test_the_heading_finds_the_teams(heading):
    assert teams_in(read_text("\n".join([f"姓名,{heading}", *map(",".join, TEAMS)]))) == TEAMS


@pytest.mark.parametrize(
    "text",
    [
        "部门\t姓名\n财务部\t刘洋\n\t陈静\n研发部\t王芳\n\t张伟\n合计\t4",
        "序号,姓名,部门\n1,刘洋,财务部\n2,陈静\n3,王芳,研　发　部\n4,张伟,",
        "姓名,部门\n刘洋,财务部\n陈静,同上\n王芳,研发部\n张伟,〃",
        "单位,姓名,部门\n总公司,刘洋,财务部\n总公司,陈静,财务部\n总公司,王芳,研发部\n总公司,张伟,研发部",
        "部门,姓名,队伍\n一科,刘洋,财务部\n二科,陈静,财务部\n一科,王芳,研发部\n二科,张伟,研发部",
        "刘洋,财务部\n陈静,财务部\n王芳,研发部\n张伟,研发部",
        "#接龙\n1. 刘洋 财务部\n2. 财务部 陈静\n3. 王芳（研发部）\n4. 张伟-研发部",
        "队名,选手1,选手2\n财务部,刘洋,陈静\n研发部,王芳,张伟",
        "姓名,部门,姓名,部门\n刘洋,财务部,王芳,研发部\n陈静,财务部,张伟,研发部",
    ],
)
def test_every_layout_gives_the_same_teams(text):
    assert sorted(teams_in(read_text(text))) == sorted(TEAMS)


@pytest.mark.parametrize("team", ["一车间", "财务代表队"])
def test_a_team_is_not_taken_for_a_heading(team):
    assert teams_in(read_text(f"{team},刘洋\n{team},陈静")) == [("刘洋", team), ("陈静", team)]


def test_a_captain_plays_for_the_team_on_their_line():
    roster = read_text("队名,队长,队员1,队员2\n红队,刘洋,陈静,王芳")
    assert teams_in(roster) == [("刘洋", "红队"), ("陈静", "红队"), ("王芳", "红队")]


def test_a_numbered_team_in_the_first_column_does_not_hide_its_people():
    assert teams_in(read_text("队伍,姓名\n第一队,刘洋\n,陈静\n第二队,王芳\n,张伟")) == [
        ("刘洋", "第一队"),
        ("陈静", "第一队"),
        ("王芳", "第二队"),
        ("张伟", "第二队"),
    ]


def test_filling_down_is_announced_and_reaches_the_remark():
    roster = read_text("部门,姓名\n财务部,刘洋\n,陈静")
    assert "teams_filled_down" in roster.notes
    assert [row.note for row in roster.rows] == ["财务部", "财务部"]


@pytest.mark.parametrize("cell", ["", "无", "/", "—"])
def test_a_person_may_have_no_team(cell):
    roster = read_text(f"姓名,部门\n刘洋,财务部\n陈静,财务部\n王芳,{cell}")
    assert teams_in(roster)[-1] == ("王芳", "")
    assert not roster.notes


def test_merged_cells_in_a_workbook_cover_their_own_rows_only():
    book = openpyxl.Workbook()
    for row in ["报名表", "部门,姓名", "财务部,刘洋", ",陈静", ",李娜", "研发部,王芳", ",张伟"]:
        book.active.append(row.split(","))
    for cells in ("A1:B1", "A3:A4", "A6:A7"):
        book.active.merge_cells(cells)
    book.save(saved := BytesIO())
    roster = read_file(saved.getvalue())
    assert teams_in(roster) == [*TEAMS[:2], ("李娜", ""), *TEAMS[2:]]
    assert "teams_filled_down" not in roster.notes


@pytest.mark.parametrize(("column", "team"), [(None, "财务部"), (3, "东区"), (0, None)])
def test_the_organiser_can_choose_another_column_or_none(column, team):
    assert teams_in(read_text("姓名,部门,片区\n刘洋,财务部,东区", Columns(team=column))) == [("刘洋", team)]
