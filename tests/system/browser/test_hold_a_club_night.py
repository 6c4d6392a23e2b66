"""A club night for eleven over a link with 500 ms of delay, on which every button is tapped twice."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.servers import PASSWORD, PLAIN_HTTP, Client, Server
from tests.system.browser.slow_link import slow_link, tap_twice
from tests.system.browser.table_page import PREFERRED

NAMES = ["张伟 财务部", "张伟 销售部", "王芳", "李娜", "刘洋", "陈静", "杨勇", "赵敏", "黄磊", "周杰", "吴霞"]
ROSTER = "\n".join(["#接龙", "周五夜场", *(f"{number}. {name}" for number, name in enumerate(NAMES, 1))])
PHONES = 1  # the others play through the API
ROUNDS = {"duplicate": "1", "knockout": "2"}


def press(phone, name, role="button"):
    tap_twice(phone.page.get_by_role(role, name=name, exact=isinstance(name, str)))


def found_a_club(organiser):
    page = organiser.page
    page.goto("/accounts/signup/?next=/clubs/new/")
    page.get_by_label("用户名").fill("王老师")
    page.get_by_label("密码").fill(PASSWORD)
    press(organiser, "注册")
    expect(page.get_by_text(re.compile(r"(\w{4}-){3}\w{4}"))).to_be_visible()
    press(organiser, "已保存，继续", "link")
    page.get_by_label("俱乐部名称").fill("周五牌友会")
    press(organiser, "创建")
    page.wait_for_url(re.compile(r"/clubs/[0-9a-f]{20}/"))
    assert len(page.request.get("/api/v1/clubs/").json()["results"]) == 1
    return re.search(r"/clubs/\w+/", page.url)[0]


def print_slips(organiser, club):
    page = organiser.page
    page.goto(f"{club}roster/")
    page.locator("textarea").fill(ROSTER)
    press(organiser, "核对名单")
    press(organiser, "确认导入")
    press(organiser, re.compile("11 张"))
    expect(page.locator(".slip .code")).to_have_count(11)
    organiser.screenshot("night-slips")
    return page.locator(".slip .code").all_inner_texts()


def log_in_by_slip(phone, code):
    phone.page.goto(f"/clubs/slip/{code}/")
    tap_twice(phone.page.locator("form .button.primary"))
    phone.page.wait_for_url("**/welcome/")


def redeem(server, code):
    return Client(
        server, httpx.post(f"{server.url}/api/v1/clubs/slips/redeem/", json={"code": code}, **PLAIN_HTTP).json()
    )


def plan(organiser, club, kind):
    page = organiser.page
    page.goto(f"{club}tournaments/new/")
    page.get_by_label("比赛名称").fill(kind)
    page.get_by_label("开赛时间").fill(
        f"{datetime.now(ZoneInfo('Asia/Shanghai')) + timedelta(minutes=25):%Y-%m-%dT%H:%M}"
    )
    page.locator(f"[name=format][value={kind}]").check()
    page.get_by_label("轮数", exact=True).fill(ROUNDS[kind])
    page.get_by_label("每轮局数").fill("1")
    page.get_by_text("高级选项").tap()
    page.locator("[name=clock]").fill("300")  # so that no turn runs out on a busy machine
    press(organiser, "创建比赛")
    return re.search(r"/tournaments/\w+/", page.locator(".share-text").first.inner_text())[0]


def rule(organiser, event, title):
    organiser.page.goto(f"{event}desk/")
    press(organiser, title, "link")
    organiser.page.get_by_label("原因").fill("人到齐了")
    press(organiser, title)
    expect(organiser.page.locator("form.ruling")).to_have_count(0)
    expect(organiser.page.locator(".notice.error:visible")).to_have_count(0)


@contextmanager
def playing(clients):
    """Each of them waits to be called, and plays the first hint on their turn."""
    done = threading.Event()

    def messages(socket):
        while not done.is_set():
            with suppress(TimeoutError):
                yield json.loads(socket.recv(0.5))

    def play(client, table):
        with client.socket(table) as socket:
            for snapshot in (message for message in messages(socket) if message["type"] == "snapshot"):
                if snapshot["status"] == "finished":
                    return
                if snapshot["view"] and snapshot["seat"] in snapshot["view"]["turn"]:
                    client.take_turn(table)

    def answer_calls(client):
        with client.own_socket() as socket:
            for call in (message for message in messages(socket) if message["type"] == "table_ready"):
                play(client, call["table"])

    with ThreadPoolExecutor(len(clients)) as threads:
        players = [threads.submit(answer_calls, client) for client in clients]
        try:
            yield
        finally:
            done.set()
    for player in players:
        player.result()


def take_a_turn(phone):
    """The page goes to each new table by itself, so this uses only calls that outlast a navigation."""
    table = phone.table
    if not table.enabled_controls.count():
        return
    name = next((name for name in PREFERRED if table.control(name).and_(table.enabled_controls).count()), None)
    moved = table.next_update()
    if name == "hint":
        table.control("hint").tap()  # a second tap would ask for the next hint
        name = "play"
    tap_twice(table.control(name) if name else table.enabled_controls.first)
    moved.wait_for()


@pytest.mark.slow
def test_eleven_people_play_a_duplicate_and_a_knockout(new_phone, tmp_path):
    with Server(tmp_path) as server, slow_link(server) as link:
        organiser, *phones = (new_phone(server=link) for _ in range(1 + PHONES))
        club = found_a_club(organiser)
        codes = print_slips(organiser, club)
        for phone in phones:
            log_in_by_slip(phone, codes.pop(0))
        others = [redeem(server, code) for code in codes]

        for kind in ROUNDS:
            event = plan(organiser, club, kind)
            path = event.removeprefix("/")
            for phone in phones:
                phone.page.goto(event)
                press(phone, "报名并签到")
                expect(phone.page.get_by_text("你已签到")).to_be_visible()
            for client in others:
                client.post(f"{path}check-in/")
            rule(organiser, event, "立即开赛")
            with playing(others):
                while not organiser.page.locator(".state.finished").count():
                    for phone in phones:
                        take_a_turn(phone)
                    organiser.page.wait_for_timeout(300)

            lines = others[0].get(f"{path}standings/")["results"]
            assert len(lines) == 11
            assert all(line["hands"] for line in lines), "somebody was ranked without playing"
            organiser.page.goto(f"{event}standings/")
            names = organiser.page.locator(".scoreboard bdi").all_inner_texts()
            assert len(set(names)) == 11
            assert {name for name in names if "张伟" in name} >= {"张伟（财务部）", "张伟（销售部）"}
            organiser.screenshot(f"night-{kind}")
            phones[0].screenshot(f"night-{kind}-table")
        assert len(others[0].get(f"tournaments/?club={club.split('/')[2]}")["results"]) == 2
