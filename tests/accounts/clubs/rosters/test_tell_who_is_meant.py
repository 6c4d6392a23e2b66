import pytest

from accounts.clubs.rosters import Columns, read_text

LAYOUTS = {
    "bare": "陈静\n{}\n周杰",
    "chain": "#接龙\n1. 陈静\n2. {}\n3. 周杰",
    "headed": "姓名,备注\n陈静,\n{},晚到\n周杰,",
    "headerless": "陈静,1组\n{},2组\n周杰,3组",
}


def names(text):
    return [row.name for row in read_text(text).rows if not row.doubt]


def notes(text):
    return list(read_text(text).notes)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_entry_means_the_same_people_in_any_layout(layout):
    meant = {
        "@刘洋\u2005": ["刘洋"],
        "＠Mary Ho": ["Mary Ho"],
        "@🌸小美": ["🌸小美"],
        "@007": ["007"],
        "@SUM(A1)": ["@SUM(A1)"],
        "@A1": ["@A1"],
        "@_@": ["@_@"],
        "@小猪\u2005@Mary Ho\u2005@刘洋": ["小猪", "Mary Ho", "刘洋"],
        "刘洋/王芳": ["刘洋", "王芳"],
        "刘洋 ／ 王芳": ["刘洋", "王芳"],
        "刘洋&王芳+李明": ["刘洋", "王芳", "李明"],
        "刘洋和王芳（晚到）": ["刘洋", "王芳"],
        "Mary Ho / Tom Li": ["Mary Ho", "Tom Li"],
        "张和平": ["张和平"],
        "Count Basie": ["Count Basie"],
        "Total Eclipse": ["Total Eclipse"],
        "Total90": ["Total90"],
    }
    read = {entry: names(LAYOUTS[layout].format(entry)) for entry in meant}
    assert read == {entry: ["陈静", *people, "周杰"] for entry, people in meant.items()}


def test_a_message_full_of_mentions_is_those_people():
    assert names("@所有人 今晚八点\n@小猪\u2005@Mary Ho\u2005\n@刘洋\u2005") == ["小猪", "Mary Ho", "刘洋"]
    assert names("今晚报名：@刘洋 @小猪") == ["刘洋", "小猪"]


@pytest.mark.parametrize(
    ("entry", "code"),
    [("刘洋/王芳", "several_on_a_line"), ("小猪/小美", "maybe_several"), ("刘洋/Liu Yang", "maybe_several")],
)
def test_a_line_that_may_hold_two_people_is_cited(entry, code):
    notes = read_text(f"姓名\n陈静\n{entry}").notes
    assert list(notes) == [code]
    assert "第 3 行“" in notes[code]


def test_people_called_after_cities_are_people():
    assert names("Sofia,A\nVictoria,B") == ["Sofia", "Victoria"]


@pytest.mark.parametrize("line", ["{0},{1}", "{0} {1}"])
def test_a_city_after_a_nickname_is_not_the_name_but_can_be_picked(line):
    people = ["小猪", "阿强", "快乐每一天"]
    text = "\n".join(line.format(*pair) for pair in zip(people, ["沈阳", "武汉", "成都"], strict=True))
    assert notes(text)
    assert names(text) == people
    assert [row.name for row in read_text(text, Columns(name=2)).rows] == ["沈阳", "武汉", "成都"]


@pytest.mark.parametrize(
    "others", [["New York", "Hong Kong", "Beijing", "Paris"], ["黄金", "青铜", "白银", "钻石王者"]]
)
def test_nicknames_win_over_other_words_that_look_like_names(others):
    people = ["piggy", "阿强", "小美", "大宝"]
    assert names("\n".join(map(",".join, zip(people, others, strict=True)))) == people


@pytest.mark.parametrize(
    "footer", ["Total", "TOTAL: 2", "Total players,2", "Count 2", "Grand total (2)", "Total paid: 2"]
)
def test_a_total_is_still_nobody(footer):
    assert names(f"Name,Group\nCount Basie,A\nMary Ho,B\n{footer}") == ["Count Basie", "Mary Ho"]
