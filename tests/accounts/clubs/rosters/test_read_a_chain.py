import pytest

from accounts.clubs.rosters import Doubt, Unreadable, read_text

NAMES = ["刘洋", "Mary Ho", "古丽娜尔·艾力"]
STYLES = [
    "{}. ",
    "{}.",
    "{}、",
    "{}．",
    "{}) ",
    "（{}）",
    "【{}】",
    "{}：",
    "{}，",
    "{} ",
    "{}",
    "{}号 ",
    "{} - ",
    "0{}. ",
]
NUMBERINGS = [[style.format(number) for number in digits] for style in STYLES for digits in ("123", "１２３")]
NUMBERINGS += [list("①②③"), list("⒈⒉⒊"), ["一、", "二、", "三、"], ["1️⃣", "2️⃣", "3️⃣"], ["1.", "2 ", "7、"]]


def names(text):
    return [row.name for row in read_text(text).rows if not row.doubt]


@pytest.mark.parametrize("title", ["", "#接龙\n周五晚上打牌\n例 张三 13800000000\n\n", "今晚谁来？\n"])
@pytest.mark.parametrize("numbers", NUMBERINGS, ids="".join)
def test_any_style_of_numbering_goes(title, numbers):
    assert names(title + "\n".join(map("".join, zip(numbers, NAMES, strict=True)))) == NAMES


@pytest.mark.parametrize(
    "preamble",
    [
        "12月25日 周五\n19:30 开始\n8点截止",
        "1月2日斗地主",
        "1.2 周五斗地主",
        "2027.1.8 比赛",
        "格式：姓名 电话\n姓名 电话",
        "例：1. 张三",
        "1. 时间：周五八点\n2. 地点：活动室\n3. 请大家准时到场不要迟到",
        "1. 每人20元",
        "1. 每人20元\n2. 七点开始\n3. 自带水杯",
        "1. 三局两胜\n2. 输的请客",
        "规则：\n1. 三人一桌\n2. 输了请客\n3. 不许悔牌\n4. 先到先得",
        "规则：1. 三人一桌 2. 输了请客 3. 不许悔牌",
        "注意事项：\n1. 自带水杯\n2. 迟到算弃权",
        "须知：\n1. 每人20元\n2. 包晚饭\n3. 周六见",
        "1. 刘洋\n2. 陈静\n#接龙",
    ],
)
def test_what_comes_before_the_people_is_not_a_person(preamble):
    assert names(f"#接龙\n{preamble}\n\n1. 刘洋\n2. 陈静\n3. 周杰") == ["刘洋", "陈静", "周杰"]


@pytest.mark.parametrize(
    ("entry", "name", "remark"),
    [
        ("刘洋 晚到半小时", "刘洋", "晚到半小时"),
        ("刘洋（带水果）", "刘洋", "带水果"),
        ("刘洋，八点到", "刘洋", "八点到"),
        ("刘洋-销售部", "刘洋", "销售部"),
        ("刘洋 - 销售部", "刘洋", "销售部"),
        ("销售部 刘洋", "刘洋", "销售部"),
        ("3栋502 刘洋", "刘洋", "3栋502"),
        ("Mary Ho-13800001234", "Mary Ho", "…1234"),
        ("A栋 505 刘洋", "刘洋", "A栋 505"),
        ("A栋505刘洋", "刘洋", "A栋505"),
        ("2-301 刘国栋", "刘国栋", "2-301"),
        ("刘洋3栋2单元501", "刘洋", "3栋2单元501"),
        ("刘洋1个", "刘洋", "1个"),
        ("吴刚三人", "吴刚", "三人"),
        ("周杰带1人", "周杰", "带1人"),
        ("刘洋502室", "刘洋", "502室"),
        ("孙丽二单元", "孙丽", "二单元"),
        ("13800138003赵敏", "赵敏", "…8003"),
        ("刘洋手机13800138005", "刘洋", "手机…8005"),
        ("刘洋 192.0.2.7", "刘洋", "…"),
        ("刘一栋", "刘一栋", ""),
        ("欧阳 修", "欧阳修", ""),
        ("刘洋/沈阳", "刘洋", "沈阳"),
        ("刘洋x2", "刘洋", "x2"),
        ("刘洋两位", "刘洋", "两位"),
        ("小猪 马上到", "小猪", "马上到"),
        ("刘洋+1", "刘洋", "+1"),
        ("刘洋13800001234", "刘洋", "…1234"),
        ("刘　洋 晚到", "刘洋", "晚到"),
        ("欧阳 明月", "欧阳明月", ""),
        ("Mary Ho 晚到", "Mary Ho", "晚到"),
        ("Mary Ho coming late", "Mary Ho", "coming late"),
        ("Jean-Luc van Dam", "Jean-Luc van Dam", ""),
        ("🌸 小美", "🌸 小美", ""),
        ("小猪2号", "小猪2号", ""),
        ("请叫我地主", "请叫我地主", ""),
        ("007", "007", ""),
        ("=SUM(A1:A2)", "=SUM(A1:A2)", ""),
    ],
)
def test_a_remark_is_parted_from_the_name(entry, name, remark):
    row = read_text(f"#接龙\n1. 陈静\n2. {entry}").rows[1]
    assert (row.name, row.note) == (name, remark)


@pytest.mark.parametrize(
    "text",
    [
        "#接龙 周五 1.刘洋 2.陈静",
        "1.刘洋2.陈静",
        "1. 例：张三\n2. 刘洋\n3. 陈静\n4.\n5. ……",
        "1. 刘洋\n1. 陈静",
        "1. 每人20元\n2. 刘洋\n3. 陈静",
        "1. 阳光花园 刘洋\n2. 翠湖苑 陈静",
        "1. 刘洋 13800000001\n2. 陈静\n3. 刘洋 13800000001",
        "正选\n1. 刘洋\n替补\n1. 陈静",
        "#Group Note\n1. 刘洋\n2. 陈静\n大家继续接龙",
        "周五报名\n老地方\n自带茶杯\n不见不散\n风雨无阻\n1. 刘洋\n2. 陈静",
        "1. 请大家按格式报名\n2. 7点开始\n3. 不得中途退出\n4. 刘洋\n5. 陈静",
        "1. 姓名+电话\n2. 刘洋\n3. 陈静",
        "1. 刘洋\n2. 陈静\n注意：\n1. 场地有限\n2. 先到先得",
        "1. 刘洋,晚到\n2. 陈静,带水果",
    ],
)
def test_a_chain_as_it_really_arrives(text):
    assert names(text) == ["刘洋", "陈静"]


def test_nicknames_are_not_taken_for_rules():
    people = ["海阔天空", "时间旅行者", "自带光环"]
    assert names("#接龙\n1. {}\n2. {}\n3. {}\n替补\n1. 刘洋".format(*people)) == [*people, "刘洋"]


def test_a_chain_that_nobody_has_joined_has_no_names():
    with pytest.raises(Unreadable, match="no_names"):
        read_text("#接龙\n周五晚上打牌\n老地方见")


def test_nicknames_in_the_middle_and_among_the_reserves_are_people():
    text = "1. 刘洋\n2. 不得不爱\n3. 八点半\n4. 准时宝\n5. 3块石头\n替补：\n1. 往事随风\n2. 海阔天空"
    assert names(text) == ["刘洋", "不得不爱", "八点半", "准时宝", "3块石头", "往事随风", "海阔天空"]


def test_rules_after_nicknames_are_rules():
    assert names("1. 小猪\n2. 阿强\n\n1. 三局两胜\n2. 输的请客") == ["小猪", "阿强"]


def test_a_day_after_a_nickname_is_not_the_name():
    assert names("1. 小猪 周六到\n2. 阳光 周六到\n3. 大熊 周日到") == ["小猪", "阳光", "大熊"]


def test_whatever_may_be_a_person_is_a_row_that_can_be_put_back():
    roster = read_text("#接龙\n1. 自带光环\n2. 刘洋 王芳\n陈静\n3. 周杰\n4. 黄磊")
    doubtful = [(row.line, row.name) for row in roster.rows if row.doubt == Doubt.NOT_A_PERSON]
    assert doubtful == [(2, "自带光环"), (3, "王芳"), (4, "陈静")]
    assert "第 4 行“陈静”" in roster.notes["lines_left_out"]
