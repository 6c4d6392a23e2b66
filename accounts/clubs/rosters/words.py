"""Tidying a cell, and telling a name from a title or a total."""

import unicodedata

import regex

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石"
    "金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文施洪辛柯庄温牛樊葛邢安齐伍庞颜倪"
    "聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游靳欧管柴蒙鲍华喻祁蒲房滕屈饶解牟艾"
    "尤时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖"
    "巩佘池查麻苑迟邝傅萧阎楼鹿诸"
    "張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蕭蔣葉蘇呂盧鍾譚陸韋賈鄒龍賀顧龔萬錢嚴湯賴莊顏歐簡連"
)
_CHINESE_NAME = regex.compile(rf"[{_SURNAMES}]\p{{Han}}{{1,3}}|\p{{Han}}{{1,10}}(?:[·•・‧.]\p{{Han}}{{1,10}}){{1,3}}")
_TITLE = regex.compile(
    r"^#|[:：]$|名[单單册冊]|[报報]名|接[龙龍]|通讯录|签到|登记|统计|导出|比赛|[^代]表$|.{3}(?:赛|之夜|活动|聚会)$"
    r"|俱乐部|(?:星期|周)[一二三四五六日](?:$|.{2})|\d{4}[-/.年]\d|\d月\d"
    r"|\b(?:roster|list|report|export(?:ed)?|generated|sign-?up|tournament)\b|day (?:night|evening)\b",
    regex.IGNORECASE,
)
_NOBODY = regex.compile(
    r"(?:合计|总计|共计|小计|总人数|人数|平均|合計|總計)(?!\p{L})|共 ?\d+ ?[人名位]|以下空白|\d[.、] ?(?:请.{4}|每人)"
    r"|(?:grand |sub-?)?(?:total|count)(?: players| \w+[:：].*)?(?![ '’_.-]*\p{L}|\d)"  # but Count Basie is somebody
    r"|(?:(?:制表|填表|审核|负责|联系)(?:人|日期|时间)?|备注|注|说明|注意|日期|notes?|source) ?[:：]"
    r"|[(（【\[]?(?:例如?|示例|举例|样例|格式|如|e\.g\.|example)(?:[\s:：)）】\]]|$)"
    r"|(?:--|==|__|\*\*|——|~~)[-=_*—~+|: ]+$|[.…。]+$|```|# |\(?\d+ rows?\b",
    regex.IGNORECASE,
)
# WeChat's @张伟, but not the formula @SUM(A1), the face @_@ or an e-mail address.
MENTION = regex.compile(r"[@＠] ?(?![A-Z]\d+$|[A-Z.]+\(|[a-z\d-]+\.[a-z]{2})(?=[\p{L}\p{N}\p{So}])")
_PADDED = regex.compile(
    r"(?<=(?:^| )\p{Han}) (?=\p{Han}(?!\p{Han}))|(?<=^(?:\p{Han}|欧阳|司马|上官|诸葛)) (?=\p{Han}{2}$)"
)
# Joiners and variation selectors stay: emoji and rare characters are built with them.
_UNSEEN = regex.compile(r"[\0\u200b\u2060\ufeff\u00ad\p{Bidi_Control}]")
_BLANKS = regex.compile(r"[\s\p{Cc}]+")
_WIDE = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}


def tidy(cell: str) -> str:
    """One line with single spaces, ordinary digits and letters, and nothing invisible."""
    return cell and _BLANKS.sub(" ", _UNSEEN.sub("", cell).translate(_WIDE)).strip()


def unpadded(text: str) -> str:
    """张　伟, spaced out to line up with longer names, is 张伟."""
    return _PADDED.sub("", text)


def name_key(name: str) -> str:
    """The same for all ways of typing one name."""
    return regex.sub(r"[\s·•・‧]", "", unicodedata.normalize("NFKC", name).casefold())


def is_chinese_name(text: str) -> bool:
    return bool(_CHINESE_NAME.fullmatch(text)) and not is_title(text)


def is_title(text: str) -> bool:
    return bool(_TITLE.search(text))


def is_nobody(text: str) -> bool:
    """A total, a signature, an example or a ruled line: found among the people, but not one of them."""
    return bool(_NOBODY.match(text))
