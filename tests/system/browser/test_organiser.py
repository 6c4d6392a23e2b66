"""An organiser with an Excel list and a phone, from creating the club to the export."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.system.browser.table_page import play_until

NAMES = ["张伟", "王芳", "李娜"]
ROSTER = "\r\n".join(["序号,姓名", *(f"{number},{name}" for number, name in enumerate(NAMES, 1))]).encode("gbk")


def found_a_club(organiser):
    page = organiser.page
    page.goto("/clubs/")
    organiser.sign_up("王老师")
    organiser.tap("创建俱乐部", "link")
    page.get_by_label("俱乐部名称").fill("周五牌友会")
    organiser.tap("创建")
    page.wait_for_url(re.compile(r"/clubs/[0-9a-f]{20}/"))
    return re.search(r"/clubs/\w+/", page.url)[0]


def import_the_roster(organiser, club):
    """Returns the codes on the slips, by name."""
    page = organiser.page
    page.goto(f"{club}roster/")
    page.get_by_label("或者上传文件").set_input_files({"name": "名单.csv", "mimeType": "text/csv", "buffer": ROSTER})
    organiser.tap("核对名单")
    organiser.tap("确认导入")
    page.get_by_role("button", name=re.compile("3 张")).tap()
    return {name: page.locator(".slip", has_text=name).locator(".code").inner_text() for name in NAMES}


def plan_one_hand(organiser, club):
    page = organiser.page
    page.goto(club)
    organiser.tap("发起比赛", "link")
    page.get_by_label("比赛名称").fill("周五夜场")
    page.get_by_label("时区").select_option("UTC")
    page.get_by_label("开赛时间").fill(f"{datetime.now(UTC) + timedelta(minutes=25):%Y-%m-%dT%H:%M}")
    page.get_by_label("轮数", exact=True).fill("1")
    page.get_by_label("每轮局数").fill("1")
    organiser.tap("极速", "radio")
    page.get_by_text("高级选项").tap()
    page.locator("[name=clock]").fill("300")
    page.locator("[name=min_players]").fill("2")
    page.locator("[name=spares][value=bots]").tap()
    organiser.tap("创建比赛")
    return re.search(r"http\S+", page.locator(".share-text").first.inner_text())[0]


def check_in(player, slip, link):
    player.page.goto(f"/clubs/slip/{slip}/")
    player.page.locator("form .button.primary").tap()
    player.page.wait_for_url("**/welcome/")
    player.page.goto(link)
    player.tap("报名并签到")
    expect(player.page.get_by_text("你已签到")).to_be_visible()


@pytest.mark.slow
def test_an_organiser_goes_from_a_new_club_to_the_export(new_phone):
    organiser, waiting, wandering = new_phone(), new_phone(), new_phone()
    club = found_a_club(organiser)
    slips = import_the_roster(organiser, club)
    link = plan_one_hand(organiser, club)

    desk = organiser.page
    organiser.tap("比赛控制台", "link")
    organiser.tap("立即开赛", "link")
    desk.get_by_label("原因").fill("李娜请假，")
    check_in(waiting, slips["张伟"], link)
    check_in(wandering, slips["王芳"], link)
    wandering.page.goto("/rules/")
    expect(desk.get_by_text("已签到 2 人")).to_be_visible()
    expect(desk.get_by_label("原因")).to_have_value("李娜请假，")
    organiser.tap("立即开赛")
    expect(desk.locator(".floor")).to_contain_text("王芳")
    expect(desk.locator(".card")).to_have_count(0)
    organiser.screenshot("organiser-desk")

    waiting.table.wait_until_connected()
    wandering.page.get_by_role("link", name="立即入座").tap()
    wandering.table.wait_until_connected()
    play_until(wandering.table.take_turn, waiting.table)
    for player in (waiting, wandering):
        player.tap("托管")
    scores = waiting.table.scores()
    seats = waiting.page.request.get(f"/api/v1/tables/{waiting.table.id}/").json()["seats"]
    expected = {seat["name"]: score for seat, score in zip(seats, scores, strict=True) if seat["user"]}

    expect(desk.locator(".state.finished")).to_be_visible()
    with desk.expect_download() as download:
        organiser.tap("导出 Excel", "link")
    assert re.fullmatch(r"周五夜场 [\d-]+ 最终排名\.xlsx", download.value.suggested_filename)
    with download.value.path().open("rb") as file:
        rows = load_workbook(file)["排名"].iter_rows(min_row=2, values_only=True)
        assert {name: score for _rank, name, _username, score, *_ in rows} == expected
    assert set(expected) == {"张伟", "王芳"}


@pytest.mark.slow
def test_forty_players_fit_a_projector_in_large_type(new_phone, server):
    organiser = server.register()
    club = organiser.post("clubs/", name="大屏俱乐部")
    start = (datetime.now(UTC) + timedelta(minutes=25)).isoformat()
    terms = {"name": "四十人赛", "rules": {"game": "classic"}, "clock": 600, "starts_at": start}
    address = f"tournaments/{organiser.post('tournaments/', club=club['id'], **terms)['id']}/"
    projector = new_phone(size={"width": 1920, "height": 1080}, is_mobile=False)
    projector.log_in_as(organiser)
    projector.page.goto(f"/{address}standings/")
    for player in (server.register() for _ in range(40)):
        player.post("clubs/join/", invite_code=club["invite_code"])
        player.post(f"{address}check-in/")
    organiser.post(f"{address}start/", reason="人已到齐")

    names = projector.page.locator(".scoreboard bdi")
    expect(names).to_have_count(40)
    assert projector.page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [1920, 1080]
    assert names.last.evaluate("(name) => parseFloat(getComputedStyle(name).fontSize)") >= 36
    projector.screenshot("organiser-projector")
    organiser.post(f"{address}cancel/", reason="演示结束")
