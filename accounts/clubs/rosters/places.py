"""Telling a place from a person. 沈阳, 武汉 and 黄山 begin with surnames, so their look is no help."""

from functools import cache
from zoneinfo import available_timezones

import regex

# The provinces, and the cities that people most often give, less those that `_BY_ENDING` covers.
_CHINESE = """
北京 天津 上海 重庆 河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南 四川 云南 陕西
甘肃 青海 台湾 内蒙古 广西 西藏 宁夏 新疆 香港 澳门 台北 高雄 石家庄 唐山 秦皇岛 邯郸 邢台 保定 张家口 承德 廊坊 衡水
太原 大同 长治 运城 临汾 吕梁 呼和浩特 包头 赤峰 沈阳 大连 鞍山 抚顺 丹东 营口 盘锦 长春 白城 白山 哈尔滨 齐齐哈尔
大庆 牡丹江 南京 无锡 南通 连云港 淮安 盐城 镇江 宿迁 昆山 常熟 江阴 张家港 宁波 嘉兴 绍兴 金华 舟山 丽水 义乌 合肥
芜湖 蚌埠 马鞍山 安庆 黄山 阜阳 厦门 莆田 龙岩 宁德 南昌 九江 景德镇 吉安 上饶 济南 青岛 淄博 烟台 潍坊 济宁 泰安 威海
日照 临沂 曲阜 开封 洛阳 安阳 新乡 焦作 许昌 南阳 商丘 信阳 周口 武汉 黄石 十堰 宜昌 襄阳 黄冈 孝感 长沙 株洲 湘潭
衡阳 邵阳 岳阳 常德 张家界 娄底 深圳 珠海 汕头 佛山 江门 湛江 茂名 东莞 中山 南宁 桂林 北海 海口 三亚 成都 绵阳 德阳
乐山 南充 宜宾 贵阳 遵义 安顺 毕节 昆明 曲靖 玉溪 保山 昭通 丽江 普洱 临沧 楚雄 红河 文山 西双版纳 大理 禄丰 牟定 姚安
武定 元谋 拉萨 林芝 西安 宝鸡 咸阳 延安 汉中 安康 商洛 天水 白银 武威 张掖 金昌 西宁 银川 吴忠 乌鲁木齐 喀什 石河子
"""
_ROMANISED = """
Beijing Tianjin Shenzhen Nanjing Wuhan Chengdu Xian Xi'an Shenyang Dalian Qingdao Jinan Changsha Xiamen Ningbo Wuxi
Hefei Kunming Chuxiong Guiyang Nanning Dongguan Foshan London Paris Berlin Toronto Vancouver
"""
_BY_ENDING = regex.compile(r"\p{Han}+州|\p{Han}{2,}[省市县区镇乡村]|\p{Latin}{2,5}zhou")


def is_place(text: str) -> bool:
    """A person may be called 文山 or Paris too, so this is a clue and no proof."""
    return text.casefold() in _known() or bool(_BY_ENDING.fullmatch(text)) or _is_province_and_city(text)


def _is_province_and_city(text: str) -> bool:
    return any(text[:length] in _known() and text[length:] in _known() for length in (2, 3))


@cache
def _known() -> frozenset[str]:
    # Outside Asia, a city of one word is too often a given name.
    zones = (zone for zone in available_timezones() if zone.startswith("Asia/") or "_" in zone)
    abroad = (zone.rpartition("/")[2].replace("_", " ") for zone in zones)
    return frozenset(name.casefold() for name in (*_CHINESE.split(), *_ROMANISED.split(), *abroad))
