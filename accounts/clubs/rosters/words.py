"""Cleans up text, hides private numbers, and tells a name from a title or a total."""

import unicodedata

import regex

# The commonest come first.
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石"
    "金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文施洪辛柯庄温牛樊葛邢安齐伍庞颜倪"
    "聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游靳欧管柴蒙鲍华喻祁蒲房滕屈饶解牟艾"
    "尤时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖"
    "巩佘池查麻苑迟邝傅萧阎楼鹿诸"
    "張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蕭蔣葉蘇呂盧鍾譚陸韋賈鄒龍賀顧龔萬錢嚴湯賴莊顏歐簡連"
)
_COMMON_SURNAMES = _SURNAMES[:20] + "張劉陳楊黃趙吳"
_CHINESE_NAME = regex.compile(
    rf"[{_SURNAMES}]\p{{Han}}{{1,3}}(?<![到见部组班区省市])|\p{{Han}}+(?:[·•・‧.]\p{{Han}}+)+"
)
_TITLE = regex.compile(
    r"^#|名[单單册冊]|[报報]名|接[龙龍]|通讯录|签到|登记|统计|导出|比赛|俱乐部|[^代]表$|.{3}(?:赛|之夜|活动|聚会)$"
    r"|(?:星期|周)[一二三四五六日](?:$|\p{Han}{2})|\d{4}[-/.年]\d|\d月\d"
    r"|(?i:\b(?:roster|list|report|export(?:ed)?|generated|sign-?up|tournament|\w+day night)\b)"
)
_NOT_A_PERSON = regex.compile(
    r"""(?:[合总共小總][计計]|总?人数|平均)(?!\p{L}) | 共\ ?\d+\ ?[人名位] | 以下空白                # a total
    | (?:grand\ |sub-?)?(?:total|count)(?:\ players|\ \w+:.*)?(?![\ '’_.-]*\p{L}|\d)             # but not Count Basie
    | [(（【\[]?(?:例如?|[示举样]例|格式|e\.g\.|example)(?:[\ :：)）】\]]|$) | 姓名\W       # an example
    | .{0,2}(?:时间|地点|费用|规则|日期|制表|填表|审核|负责|联系|注意?|说明|notes?|source)人?[:：]  # a label
    | 每[人位].{0,2}\d | 第.{1,2}[组桌队]$ | .*[:：]$ | (?:所有人|全体成员)(?!\w)""",
    regex.IGNORECASE | regex.VERBOSE,
)
_PADDING = regex.compile(
    r"(?<=(?:^| )\p{Han}) (?=\p{Han}(?!\p{Han}))|(?<=^(?:\p{Han}|欧阳|司马|上官|诸葛)) (?=\p{Han}{1,2}$)"
)
PHONE = regex.compile(r"(?<!\d)(?:86)?(1[3-9]\d)[ -]?(\d{4})[ -]?(\d{4})(?!\d)")
_MAX_REMARK_LENGTH = 60
# Joiners and variation selectors stay: emoji and rare characters are built with them.
_INVISIBLE = regex.compile(r"[\0\u200b\u2060\ufeff\u00ad\p{Bidi_Control}]")
_SPACES = regex.compile(r"[\s\p{Cc}]+")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}


def tidy(cell: str) -> str:
    """One line with single spaces, ASCII digits and letters, and nothing invisible."""
    return cell and _SPACES.sub(" ", _INVISIBLE.sub("", cell).translate(_FULL_WIDTH)).strip()


def unpadded(text: str) -> str:
    """Turns 张　伟, which was spaced out to line up with longer names, into 张伟."""
    return _PADDING.sub("", text)


def masked(remark: str) -> str:
    """A remark is printed on a slip, so it keeps no IP address, and only the end of a phone or identity number."""
    text = regex.sub(r"\d{1,3}(?:\.\d{1,3}){3}", "…", remark[: 20 * _MAX_REMARK_LENGTH])
    return regex.sub(r"\d{5,}(\d{3}[\dXx])", r"…\1", PHONE.sub(r"…\3", text))[:_MAX_REMARK_LENGTH].strip()


def phone_in(text: str) -> dict[str, str]:
    return {"phone": "".join(found.groups())} if (found := PHONE.search(text)) else {}


def name_key(name: str) -> str:
    """The same for all ways of typing one name."""
    return regex.sub(r"[\s·•・‧]", "", unicodedata.normalize("NFKC", name).casefold())


def may_be_name(text: str) -> bool:
    """Whether it has the form of a Chinese name. Many other words do too, such as 江苏 and 沈阳."""
    return bool(_CHINESE_NAME.fullmatch(text)) and not is_title(text)


def is_likely_name(text: str) -> bool:
    return may_be_name(text) and (text[0] in _COMMON_SURNAMES or len(text) > 2)


def is_garbled(text: str) -> bool:
    """Whether over a fifth of the characters that are not ASCII could not be decoded."""
    foreign = regex.sub(r"[\0\t-\r\x1a -~]+", "", text)
    return 5 * len(regex.findall(r"[\ufffd\p{Co}\p{Cc}]", foreign)) > len(foreign)


def is_unusual(name: str) -> bool:
    """Whether it looks like text in the wrong encoding: not a Chinese name, and with rare characters or symbols."""
    is_western = regex.search("[a-z]", name) and not regex.search(r"[^ -~À-ÿ]|[À-ÿ]{3}", name)
    return not (may_be_name(name) or is_western or name.encode("gb2312", "ignore").decode("gb2312") == name)


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text))


def is_numbered_group(text: str) -> bool:
    return bool(regex.fullmatch(r"第.{1,2}[组桌队]", text))


def is_not_a_person(text: str) -> bool:
    """Whether it is a total, an example or a label. These appear among the people."""
    return bool(_NOT_A_PERSON.match(text))
