"""Calls and plays are spoken. A browser without a screen has no voices, so these tests give it some."""

import json

from playwright.sync_api import expect

from tests.support.servers import eventually
from tests.system.browser.stacking import CHUXIONG, HAPPY, KITTY, STRONG_HAND

ENGLISH = {"name": "English", "lang": "en-US", "localService": True}
ONLINE = {"name": "online", "lang": "zh-CN", "localService": False}
CANTONESE = {"name": "Cantonese", "lang": "zh-HK", "localService": True}
MANDARIN = {"name": "Mandarin", "lang": "zh_CN", "localService": True}

# No utterance ever ends by itself, so the queue grows unless the page empties it.
SPEECH = """
  window.heard = { queue: [], all: [] };
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  Object.assign(speechSynthesis, {
    getVoices: () => VOICES,
    cancel: () => heard.queue.splice(0),
    speak: ({ text, voice }) => { heard.queue.push([voice.name, text]); if (text.trim()) heard.all.push(text); },
  });
"""


def give_voices(phone, *voices):
    phone.context.add_init_script(SPEECH.replace("VOICES", json.dumps(voices)))


def hears(phone, words):
    eventually(lambda: phone.page.evaluate("heard.queue") == [["Mandarin", words]])


def test_classic_is_spoken_by_a_local_voice_without_a_queue_or_a_secret(stacked, phone):
    give_voices(phone, ENGLISH, ONLINE, CANTONESE, MANDARIN)
    table = phone.table
    others = stacked(HAPPY, [STRONG_HAND, "", "5s 5h 5c"], KITTY)
    table.press("call")
    hears(phone, "叫地主")
    for seat, kind, words in [(1, "rob", "抢地主"), (2, "pass", "不抢"), (0, "rob", "抢地主")]:
        others.act(seat, kind)
        hears(phone, words)
    table.press("raise-4")
    assert phone.page.evaluate("heard.all.length") == 4
    others.act(1, "raise", 1)
    others.act(2, "raise", 2)
    hears(phone, "超级加倍")
    others.act(0, "show", True)
    hears(phone, "明牌")
    others.act(0, "play", cards="3c 3s")
    hears(phone, "对三")
    others.act(1, "pass")
    hears(phone, "要不起")

    phone.tap("菜单")
    phone.tap("语音报牌", "switch")
    others.act(2, "play", cards="5s 5h")
    expect(table.front(2)).to_have_text("对子")
    assert phone.page.evaluate("heard.queue") == []


def test_chuxiong_is_spoken_until_the_sound_is_off(stacked, phone):
    give_voices(phone, MANDARIN)
    others = stacked(CHUXIONG, ["As As"], "Qd Qd Jd Jd")
    phone.table.press("bid-80")
    hears(phone, "80分")
    others.act(1, "pass")
    others.act(2, "pass")
    others.act(0, "trump", "h")
    hears(phone, "红桃为主")
    others.act(0, "bury", cards="Qd Qd Jd Jd")
    others.act(0, "play", cards="As As")
    hears(phone, "黑桃对尖")
    phone.page.keyboard.press("m")
    assert phone.page.evaluate("heard.queue") == []


def test_without_a_local_chinese_voice_nothing_is_spoken_or_offered(stacked, phone):
    give_voices(phone, ENGLISH, ONLINE)
    stacked(HAPPY)
    phone.table.press("call")
    assert phone.page.evaluate("heard.queue") == []
    phone.tap("菜单")
    expect(phone.page.get_by_role("switch", name="音效")).to_be_visible()
    expect(phone.page.get_by_role("switch", name="语音报牌")).to_have_count(0)
