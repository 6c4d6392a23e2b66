"""The scripts of an event with real cards: ticking names, typing scores, and the projector."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

LAPTOP = {"size": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}


def test_a_round_is_scored_by_keyboard_and_by_phone(server, new_phone):
    organiser, desk, phone = server.register(), new_phone(**LAPTOP), new_phone()
    club = organiser.post("clubs/", name="工会")["id"]
    organiser.post(f"clubs/{club}/roster/import/", text="张伟\n王芳\n李娜\n刘洋\n陈静")
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    plan = {"venue": "cards", "rules": {"game": "classic"}, "time_limit": 20, "starts_at": tomorrow}
    event = f"tournaments/{organiser.post('tournaments/', club=club, name='职工赛', **plan)['id']}/"
    desk.log_in_as(organiser)
    page = desk.page

    page.goto(f"/{event}cards/players/")
    page.get_by_role("button", name="全选").click()
    page.get_by_role("button", name="让选中的人参赛 (6)").click()
    page.get_by_role("button", name="排座").click()
    expect(page.get_by_label("桌号")).to_be_focused()
    page.keyboard.type("2\n")
    expect(page.locator("[name=score_0]")).to_be_focused()
    page.keyboard.type("12\n-6\n-6\n")
    expect(page.get_by_text("还差 1 桌")).to_be_visible()

    phone.page.goto(organiser.get(f"{event}sheets/")["results"][0]["url"])
    for seat, score in enumerate("422"):
        phone.page.locator(f"[name=score_{seat}]").fill(score)
    expect(phone.page.locator(".sum")).to_contain_text("+8")
    phone.page.get_by_label("切换正负号").first.tap()
    expect(phone.page.locator(".sum")).to_contain_text("✓")
    phone.page.get_by_role("radio").first.check()
    phone.tap("提交成绩")
    expect(phone.page.get_by_text("待确认")).to_be_visible()
    first, second = organiser.get(f"{event}sheets/")["results"]
    assert list(first["entries"][0]["scores"].values()) == [-4, 2, 2]
    assert list(second["scores"].values()) == [12, -6, -6]

    page.clock.install(time=datetime(2020, 1, 1, tzinfo=UTC))
    page.goto(f"/{event}seating/")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(20:00|1\d:\d\d)$"))
    page.clock.fast_forward(12_000)
    expect(page.locator(".by-name")).to_be_visible()
    expect(page.locator(".by-table")).to_be_hidden()
    page.clock.fast_forward("20:00")
    expect(page.get_by_role("timer")).to_contain_text("时间到")
