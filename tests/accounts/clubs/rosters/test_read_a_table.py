import pytest

from accounts.clubs.rosters import Columns, read_text

NAMES = ["刘洋", "Mary Ho", "古丽娜尔·艾力", "刘洋"]


def names(text):
    return [row.name for row in read_text(text).rows if not row.doubt]


def notes(text):
    return list(read_text(text).notes)


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "，", "；", " ", ", ", "\u3000", "    "])
@pytest.mark.parametrize("title", ["", "周五比赛报名表\n\n", "老友记\n"])
@pytest.mark.parametrize("is_headed", [True, False])
@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0), (2, 0, 1), (2, 1), (0, 1)])
def test_any_separator_and_order_works_with_or_without_a_title_and_a_header(separator, title, is_headed, order):
    rows = [("序号", "姓名", "备注")] * is_headed + [(str(n), name, f"{n}组") for n, name in enumerate(NAMES, 1)]
    assert names(title + "\n".join(separator.join(row[column] for column in order) for row in rows)) == NAMES


@pytest.mark.parametrize(
    "head",
    [
        "NAME",
        " name ",
        "Full_Name",
        "姓　名",
        "姓名（必填）",
        "*姓名",
        "1.您的姓名",
        "微信昵称",
        "参赛选手",
        "Player",
        "Ｎａｍｅ",
    ],
)
def test_the_name_column_goes_by_many_heads(head):
    assert names(f"队长,{head}\n王强,小猪\n李明,007") == ["小猪", "007"]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n姓名;备注\n刘洋;a,b\n陈静;c,d",
        '"姓名","备注"\n"刘洋","两\n行"\n"陈静","说""好"""',
        '姓名,备注\n刘洋,"没关的引号\n陈静,',
        "报名表,,\n,,\n序号,姓名,备注\n１,刘洋,\n,,\n２,陈静,\n3,,\n合计,2,",
        "姓名,备注\n刘洋,\n姓名,备注\n陈静,\n制表人：王强,",
        "序号,姓名\n例,张三\n1,刘洋\n2,陈静\n,共2人",
        "紧急联系人姓名,选手姓名\n王强,刘洋\n李明,陈静",
        "序号,姓名,序号,姓名\n1,刘洋,2,陈静",
        "姓名,刘洋,陈静\n手机,13800000001,13800000002",
        "微信昵称,1、请问您的姓名是？\n向阳花,刘洋\nLulu,陈静",
        "微信昵称,您是哪位？\n小猪,刘洋\nLulu,陈静",
        "序号,参赛人员,,备注\n,姓名,电话,\n1,刘洋,13800000001,\n2,陈静,13800000002,",
        "提交人姓名,提交时间,参赛选手姓名\n王强,9:10,刘洋\n王强,9:20,陈静",
        "微信昵称/姓名,提交时间,真实姓名\n小猪,9:10,刘洋\n阳光,9:20,陈静",
        "序号,联系人姓名,联系电话,职业\n1,刘洋,13800000001,教师\n2,陈静,13800000002,医生",
        "姓名,刘洋,陈静\n部门,财务,市场\n爱好,打牌,下棋\n籍贯,云南,四川",
        "江苏,刘洋\n苏州,陈静",
        "姓名,部门\n第一组,\n刘洋,财务\n第二组,\n陈静,市场",
        "名,姓\n洋,刘\n静,陈",
        "序号,来的,电话\n1,刘洋,13800000001\n2,陈静,13800000002",
        "销售部,刘洋,男\n市场部,陈静,女",
        "刘洋,玩家\n陈静,玩家",
        "| 姓名 | 备注 |\n|---|---|\n| 刘洋 | |\n| 陈静 | |",
        "周五斗地主名单\n刘洋\n\n陈静",
        "姓名\n刘　洋\n\u200b陈静\xa0",
        "姓名\n1. 刘洋\n2. 陈静",
        "- 刘洋\n- 陈静",
        "刘洋、陈静",
        "刘洋，陈静",
        "刘洋 陈静",
        "刘 洋\n陈 静",
        "刘洋 晚到\n陈静",
        "成员,项目\n刘洋,单打\n陈静,单打",
        "周五\n刘洋\n陈静",
        "欢乐斗地主之夜\n刘洋\n陈静",
        "Friday Night Dou Dizhu\n刘洋\n陈静",
        "刘洋：13800000001\n陈静:晚到",
        "备注,姓名\n注：晚到,刘洋\n如 下雨不来,陈静\n备注：八点开始,",
        "```csv\n姓名\n刘洋\n陈静\n```",
    ],
)
def test_a_table_as_people_really_make_it(text):
    assert names(text) == ["刘洋", "陈静"]


@pytest.mark.parametrize("title", ["名单", "参赛选手,,", "Players", "Members,,\n"])
@pytest.mark.parametrize(
    "table",
    [
        "编号,选手,电话\n1,刘洋,138\n2,陈静,139",
        "No,Member\n1,刘洋\n2,陈静",
        "组别,队员\n甲组,刘洋\n乙组,陈静",
        "1,刘洋,男\n2,陈静,女",
        "刘洋,玩家\n陈静,玩家",
        "刘洋\n陈静",
    ],
)
def test_a_title_that_could_head_a_column_is_told_from_the_header(title, table):
    assert names(f"{title}\n{table}") == ["刘洋", "陈静"]


@pytest.mark.parametrize("people", [["小猪", "快乐 小猪", "Mary Ho"], ["刘洋", "陈静", "玩家"], ["Mary Ho", "Tom Li"]])
def test_a_bare_list_loses_nobody(people):
    assert names("\n".join(people)) == people


@pytest.mark.parametrize("pattern", ["{}号选手", "选手 {}", "Player {}", "玩家{}"])
def test_a_number_that_tells_people_apart_stays_in_the_name(pattern):
    people = [pattern.format(number) for number in (1, 2, 3)]
    assert names("\n".join(people)) == people


def test_a_phone_number_never_becomes_part_of_a_name():
    assert names("Mary Ho：13800000001\n刘洋13800000002\n小猪-13800000003") == ["Mary Ho", "刘洋", "小猪"]


def test_cities_that_look_like_names_do_not_win_over_the_people_before_them():
    assert names("刘洋,沈阳\n陈静,武汉\n阿强,成都\n周杰,常州") == ["刘洋", "陈静", "阿强", "周杰"]


def test_a_lone_remark_in_a_bare_list_is_parted_and_noted():
    text = "刘洋\n陈静,晚到\n周杰\n黄磊\n王强"
    assert (names(text)[1], notes(text)) == ("陈静", ["remarks"])


@pytest.mark.parametrize("padding", [",\r\n" * 65_000, "\r" * 1_000_000], ids=["empty cells", "returns"])
def test_any_amount_of_emptiness_is_passed_over(padding):
    assert names(f"姓名,备注\n刘洋,\n{padding}陈静,") == ["刘洋", "陈静"]


def test_a_western_name_in_two_columns_is_joined():
    assert names("Last name,First name\nHo,Mary") == ["Mary Ho"]


def test_a_comma_inside_a_name_stays():
    assert names('name\n"Ho, Mary"\nTom') == ["Ho, Mary", "Tom"]


def test_numbers_and_formulas_are_names_like_any_other():
    text = '姓名\n007\n=1+1\n+86\n@SUM(A1)\n-_-\n1E5\n3.14\n"=""008"""\n\'=A1'
    assert names(text) == ["007", "=1+1", "+86", "@SUM(A1)", "-_-", "1E5", "3.14", "008", "=A1"]
    assert notes(text) == ["odd_name"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1,刘洋\n2,陈静", "guessed_column"),
        ("昵称,姓名\n小猪,刘洋", "rival_columns"),
        ("姓名,备注\n刘洋,\n,晚到", "no_name"),
        ("刘洋\n刘洋", "same_name"),
        ("刘洋\n合计：1", "lines_left_out"),
        (f"刘洋\n{'长' * 33}", "unfit_name"),
        ("姓名\n刘洋\n#N/A", "unfit_name"),
        ("刘洋\n陈?", "lost_character"),
    ],
)
def test_every_guess_and_omission_is_noted(text, code):
    assert notes(text) == [code]


def test_a_note_cites_the_line_in_the_readers_language():
    assert "第 4 行“晚到”" in read_text("姓名,备注\n刘洋,\n\n,晚到").notes["no_name"]


def test_a_remark_keeps_only_the_end_of_a_private_number():
    assert read_text("姓名,手机,备注\n刘洋,138 0000 1234,11010119900101567X").rows[0].note == "…1234 …567X"


FORM = "序号,提交答卷时间,所用时间,来源,来自IP,1、您的姓名：,2、{}\n"


def test_what_a_form_records_about_a_person_stays_off_their_slip():
    assert (
        read_text(FORM.format("部门") + "1,2026/1/2 9:10,31秒,微信,192.0.2.7(云南),刘洋,研发部").rows[0].note
        == "研发部"
    )


@pytest.mark.parametrize("header", ["", "姓名,答题IP,网络地址\n"])
def test_an_unknown_column_is_not_a_remark(header):
    assert read_text(f"{header}刘洋,2001:db8::1,192.0.2.7\n陈静,2001:db8::2,192.0.2.8").rows[0].note == ""


@pytest.mark.parametrize(
    ("question", "first", "second", "count"),
    [
        ("手机", "192.0.2.7,刘洋,13800000001", "192.0.2.8,刘洋,13800000001", 1),
        ("手机", "192.0.2.7,刘洋,13800000001", "192.0.2.7,刘洋,13900000001", 2),
        ("手机", "192.0.2.7,刘洋,13800000001", "192.0.2.7,刘芳,13800000001", 2),
        ("部门", "192.0.2.7,刘洋,研发部", "192.0.2.8,刘洋,研发部", 1),
        ("是否吃饭", "192.0.2.7,刘洋,是", "192.0.2.7,刘洋,否", 1),
        ("部门", "192.0.2.7,刘洋,研发部", "192.0.2.7,刘洋,销售部", 2),
    ],
)
def test_a_second_submission_is_the_same_person_and_a_namesake_is_not(question, first, second, count):
    text = FORM.format(question) + f"1,9:10,31秒,微信,{first}\n2,9:20,12秒,微信,{second}"
    assert (len(names(text)), "repeated" in notes(text)) == (count, count == 1)


def test_namesakes_in_two_classes_may_share_a_parents_phone():
    assert names("姓名,班级,家长电话\n刘洋,一班,13800000001\n刘洋,二班,13800000001") == ["刘洋", "刘洋"]


def test_the_organiser_overrules_the_headings():
    (row,) = read_text("姓名,昵称,部门,手机\n刘洋,小猪,研发部,13800001234", Columns(2, [3])).rows
    assert (row.name, row.note, row.identifiers) == ("小猪", "研发部", {"phone": "1234"})
