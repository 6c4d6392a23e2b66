import pytest
from playwright.sync_api import expect

from tests.support.servers import play_to_the_end

pytestmark = pytest.mark.slow

APPOINT = "from accounts.models import User; User.objects.filter(pk={id}).update(is_moderator=True)"


def test_a_report_from_a_replay_ends_in_a_mute(server, new_phone):
    reporter, rude, judge = (server.register(name) for name in ("刘阿姨", "暴躁老哥", "值班版主"))
    server.run("shell", "-c", APPOINT.format(**judge.user))
    table = reporter.post("tables/", rules={"game": "classic"}, hands=1, bots=1)["id"]
    rude.post(f"tables/{table}/join/")
    for client, text in ((reporter, "大家好，请多关照"), (rude, "会不会打牌啊，笨死了")):
        client.post(f"tables/{table}/chat/", text=text)
        client.post(f"tables/{table}/ready/")
    play_to_the_end(table, reporter, rude)

    player = new_phone()
    player.log_in_as(reporter)
    player.page.goto(f"/t/{table}/hands/1/")
    player.tap("菜单")
    player.tap("举报", "link")
    player.tap("暴躁老哥", "radio")
    player.tap("辱骂或刷屏", "radio")
    player.page.get_by_label("补充说明").fill("一直在骂人")
    player.screenshot("moderation-reporting")
    player.tap("提交举报")
    player.tap("返回上一页", "link")
    player.page.wait_for_url("**/hands/1/")

    desk = new_phone()
    desk.log_in_as(judge)
    desk.page.goto("/moderation/")
    desk.screenshot("moderation-queue")
    desk.page.get_by_text("一直在骂人").tap()
    expect(desk.page.locator(".by-subject")).to_contain_text("笨死了")
    desk.screenshot("moderation-report")
    desk.tap("看回放", "link")
    desk.page.locator("#play").wait_for()
    desk.tap("菜单")
    desk.tap("返回举报", "link")
    desk.tap("查看记录、处罚", "link")
    desk.tap("禁言", "radio")
    desk.page.get_by_label("原因").fill("辱骂他人")
    desk.tap("立即处罚")
    desk.page.get_by_text("处罚已生效").wait_for()
    desk.screenshot("moderation-person")

    assert "辱骂他人" in rude.get(f"tables/{table}/chat/terms/")["notice"]
