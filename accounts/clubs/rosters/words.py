"""What a name looks like, and what does not look like one."""

import unicodedata

import regex

from accounts import names

SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石"
    "金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文施洪辛柯庄温牛樊葛邢安齐伍庞颜倪"
    "聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游靳欧管柴蒙鲍华喻祁蒲房滕屈饶解牟艾"
    "尤时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖"
    "巩佘池查麻苑迟邝傅萧阎楼鹿诸"
    "張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蕭蔣葉蘇呂盧鍾譚陸韋賈鄒龍賀顧龔萬錢嚴湯賴莊顏歐簡連"
)

_CHINESE_NAME = regex.compile(r"\p{Han}{2,4}")
_DOTTED_NAME = regex.compile(r"\p{Han}+(?:[·•・‧.]\p{Han}+)+")
_WORDS = regex.compile(r"[\p{L}\p{M}][\p{L}\p{M} .'’·-]{1,30}")
_TITLE = regex.compile(
    r"^#|[:：]$|名[单單册冊]|[报報]名|接[龙龍]|通讯录|签到|登记|统计|导出|比赛|[^代]表$"
    r"|.{3}(?:赛|之夜|活动|聚会)$|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day (?:night|evening)\b"
    r"|俱乐部|(?:星期|周)[一二三四五六日](?:$|.{2})"
    r"|\d{4}[-/.年]\d|\d月\d|\b(?:roster|list|report|export(?:ed)?|generated|sign-?up|tournament)\b",
    regex.IGNORECASE,
)
_COUNTED = (
    r"(?:of|no\.?|number|count|people|entries|signed up|(?:player|member|name|participant|attendee|entrant|row)s?)"
)
_FOOTER = regex.compile(
    r"(?:合计|总计|共计|小计|总人数|人数|合計|總計)(?![\p{L}])|共 ?\d+ ?[人名位]"
    # Total players and Count: 12, but not Count Basie or Total90.
    rf"|(?:grand |sub-?|head ?)?(?:total|count)s?(?:(?: {_COUNTED})*(?![ '’_.-]*\p{{L}}|\d)|[a-z ]*[:：=] ?\d{{1,4}}\b)"
    r"|(?:制表|填表|审核|负责|联系)(?:人|日期|时间)? ?[:：]|(?:备注|注|说明|注意|日期|notes?|source) ?[:：]|以下空白"
    r"|\(?\d+ rows?\b|# ",
    regex.IGNORECASE,
)
_EXAMPLE = regex.compile(
    r"[(（【\[]?(?:例如?|示例|举例|样例|格式|如|e\.g\.|example)(?:[\s:：)）】\]]|$)", regex.IGNORECASE
)
# WeChat's @张伟, but not the formula @SUM(A1) or the face @_@.
_MENTION = regex.compile(r"[@＠] ?(?![A-Z]\d+$|[A-Z.]+\(|[a-z.]+\([A-Za-z]*\d)(?=[\p{L}\p{So}]|\d[^+\-*/=(]*$)")
_FURTHER_MENTION = regex.compile(r"[@＠](?![a-z\d-]+\.[a-z]{2})[\p{L}\p{N}\p{So}]")  # not that of an e-mail address
_EVERYBODY = regex.compile(r"(?:所有人|全体成员)(?!\p{L})")
_LEAD_IN = regex.compile(r"([^@＠]{1,30})[:：] ?(?=[@＠])")  # 今晚报名：@张伟 @王芳
_RULE = regex.compile(r"([-=_*—~])\1[-=_*—~+|: ]+|```\w*")
_PADDED = regex.compile(r"\p{Han}(?: \p{Han}){1,3}")
# Joiners and variation selectors stay: emoji and rare characters are built with them.
_UNSEEN = regex.compile(r"[\u200b\u2060\ufeff\u00ad\p{Bidi_Control}]")
_BLANKS = regex.compile(r"[\s\p{Cc}]+")
_WIDE = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}


def _narrowed(text: str) -> str:
    """Full-width digits and letters become ordinary ones, and what cannot be seen goes."""
    return _UNSEEN.sub("", text).translate(_WIDE)


def tidy(cell: str) -> str:
    """One line with single spaces. 张　伟, padded to line up with longer names, is 张伟, and so is @张伟."""
    if not cell:
        return ""
    text = _BLANKS.sub(" ", _narrowed(cell)).strip()
    if (lead := _LEAD_IN.match(text)) and not is_chinese_name(lead[1]) and is_mentions(text[lead.end() :]):
        text = text[lead.end() :]
    if (mention := _MENTION.match(text)) and not is_mentions(text):
        text = text[mention.end() :]
    return text.replace(" ", "") if _PADDED.fullmatch(text) else text


def is_mentions(text: str) -> bool:
    """Of two people or more."""
    return bool(_MENTION.match(text) and _FURTHER_MENTION.search(text, 2))


def is_everybody(text: str) -> bool:
    """@所有人, once it has been tidied."""
    return bool(_EVERYBODY.match(text))


def name_key(name: str) -> str:
    """The same for all ways of typing one name."""
    return regex.sub(r"[\s·•・‧]", "", unicodedata.normalize("NFKC", name).casefold())


def is_chinese_name(text: str) -> bool:
    if _CHINESE_NAME.fullmatch(text):
        return text[0] in SURNAMES
    return len(text) <= names.MAX_LENGTH and bool(_DOTTED_NAME.fullmatch(text))


def likeness(text: str) -> float:
    """From 0 for a number to 1 for a Chinese name."""
    if is_chinese_name(text):
        return 1
    if _WORDS.fullmatch(text):
        return 0.7 if text.istitle() and " " in text else 0.5
    return 0.2 if regex.search(r"[\p{L}\p{So}]", text) else 0


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text))


def is_prose(text: str) -> bool:
    return len(text) > names.MAX_LENGTH and text.endswith(("。", ".", "！", "？"))


def is_example(text: str) -> bool:
    return bool(_EXAMPLE.match(text))


def is_aside(text: str) -> bool:
    """A total, a signature, an example or a ruled line: found among the people, but not one of them."""
    return bool(_FOOTER.match(text) or _RULE.fullmatch(text)) or is_example(text) or is_everybody(text)
