from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.servers import eventually, play_to_the_end
from tests.system.browser.stacking import CLASSIC

pytestmark = pytest.mark.slow


def seat_in_a_room(phone, **terms):
    """Returns the host, and the address in the API of a room in which `phone` has seat 1."""
    host, friend = phone.server.register(), phone.server.register()
    table_id = host.post("tables/", rules=CLASSIC, bots=1, **{"clock": 600, **terms})["id"]
    phone.log_in_as(friend)
    phone.table.open(table_id)
    phone.tap("坐下")
    expect(phone.page.get_by_role("button", name="准备", exact=True)).to_be_visible()
    return host, f"tables/{table_id}/"


def test_a_ready_mark_ends_on_another_page_which_then_calls_you_back(phone):
    host, room = seat_in_a_room(phone)
    phone.tap("准备")
    expect(phone.page.locator("#room-buttons button")).to_be_disabled()
    phone.screenshot("room-ready")
    with phone.page.expect_websocket(lambda socket: "/me/" in socket.url) as opened:
        phone.page.goto("/rules/")
    opened.value.wait_for_event("framereceived")

    assert host.post(room + "ready/")["status"] == "waiting"
    expect(phone.page.locator("#call")).to_contain_text("房间里有人在等你")
    phone.screenshot("call-to-a-room")
    eventually(lambda: not host.get(room)["seats"][1]["ready"])
    phone.page.locator("#call a").tap()
    phone.tap("准备")
    expect(phone.table.cards).to_have_count(17)


def test_a_removed_player_is_told(phone):
    host, room = seat_in_a_room(phone)
    host.post(room + "vacate/", seat=1)
    expect(phone.page.locator("#room-buttons")).to_contain_text("房主已将你移出座位")
    phone.screenshot("room-removed")


def test_leaving_the_waiting_page_leaves_the_queue(phone):
    seeker, other = phone.server.register(), phone.server.register()
    phone.log_in_as(seeker)
    phone.choose("换三张")
    phone.tap("快速匹配")
    expect(phone.page.get_by_text("1 人在排队")).to_be_visible()
    phone.tap("规则", "link")
    eventually(lambda: not any(queue["waiting"] for queue in other.get("match/queues/")["results"]))
    assert seeker.post("match/cancel/")["status"] == "idle"


def test_a_first_time_out_is_explained(phone):
    host, room = seat_in_a_room(phone, clock=3)
    host.post(room + "ready/")
    phone.tap("准备")
    expect(phone.table.cards).to_have_count(17)
    host.post(room + "auto-play/")
    expect(phone.page.locator("#notices")).to_contain_text("你超时了")
    phone.screenshot("first-time-out")


def test_the_result_gives_your_place_and_a_spectator_follows_the_rematch(phone, new_phone):
    host, room = seat_in_a_room(phone, hands=1)
    spectator = new_phone()
    spectator.log_in_as(phone.server.register())
    spectator.table.open(phone.table.id)
    host.post(room + "ready/")
    phone.tap("准备")
    phone.tap("托管")
    play_to_the_end(phone.table.id, host)
    totals = host.get(room)["totals"]
    place = 1 + sum(total > totals[1] for total in totals)
    own = "你赢了" if place == 1 else f"你是第 {place} 名"
    expect(phone.page.locator("#result-caption")).to_have_text(f"{own} · 最终排名")

    rematch = host.post(room + "rematch/")["id"]
    expect(phone.page.locator("#rematch")).to_be_visible()
    phone.screenshot("result-rematch")
    spectator.page.wait_for_url(f"/t/{rematch}/")
    expect(spectator.page.locator('[data-room-seat="1"]')).to_contain_text("留给")
    spectator.screenshot("room-kept-seat")
    host.post(f"tables/{rematch}/leave/")
    expect(phone.page.locator("#rematch")).to_be_hidden()


def test_an_events_table_shows_a_ruling_its_round_and_why_it_closed(phone):
    organiser, page = phone.server.register(), phone.page
    club = organiser.post("clubs/", name="周五牌友会")["id"]
    plan = {"name": "周五夜场", "rules": CLASSIC, "spares": "bots", "min_players": 1, "clock": 600, "rounds": 2}
    plan["hands_per_round"] = 1
    starts_at = (datetime.now(UTC) + timedelta(minutes=10)).isoformat()
    event = f"tournaments/{organiser.post('tournaments/', club=club, starts_at=starts_at, **plan)['id']}/"
    organiser.post(event + "check-in/")
    phone.log_in_as(organiser)
    page.goto("/" + event)
    organiser.post(event + "start/", reason="人齐了")
    page.wait_for_url("/t/*/")

    organiser.post(event + "pause/", reason="先吃饭")
    expect(page.locator("#notices")).to_contain_text("原因：先吃饭")
    page.reload()
    expect(page.locator("#notices")).to_contain_text("原因：先吃饭")
    phone.screenshot("ruling")
    organiser.post(event + "resume/", reason="吃完了")
    expect(page.locator("#notices")).not_to_contain_text("先吃饭")

    first = phone.table.id
    practice = organiser.post("tables/against-bots/", rules=CLASSIC, clock=600)["id"]
    expect(page.locator("#call a")).to_have_attribute("href", f"/t/{practice}/")
    phone.screenshot("call-at-a-table")
    organiser.post(f"tables/{practice}/leave/")

    play_to_the_end(first, organiser)
    page.wait_for_url(lambda url: first not in url)
    organiser.post(event + "cancel/", reason="停电了")
    expect(page.locator("#result-caption")).to_have_text("比赛已取消，牌桌已关闭。")
    expect(page.locator("#notices")).to_contain_text("原因：停电了")
    phone.screenshot("result-cancelled")
    phone.table.open(first)
    expect(page.locator("#result-caption")).to_have_text("第 1 轮，共 2 轮 · 本桌总分")
