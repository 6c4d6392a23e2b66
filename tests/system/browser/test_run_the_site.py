import re

import pytest
from playwright.sync_api import expect

from tests.support.servers import Server, eventually


@pytest.mark.slow
def test_a_new_site_is_run_from_a_phone(new_phone, tmp_path):
    with Server(tmp_path) as server:
        phone, player = new_phone(server), server.register("阿丽")
        page = phone.page
        table_id = player.post("tables/", rules={"game": "classic"}, bots=2, clock=600)["id"]
        player.post(f"tables/{table_id}/ready/")

        page.goto(eventually(lambda: re.search(r"/admin/setup/\S+", server.output))[0])
        page.get_by_label("用户名").fill("站长")
        page.get_by_label("密码").fill("a long password")
        phone.tap("创建首位管理员")
        phone.tap("已保存，继续", "link")
        page.wait_for_url("/admin/")

        def visit(url, name):
            page.goto(f"/admin/{url}/")
            assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
            phone.screenshot(f"admin-{name}")

        visit("accounts/user", "users")
        visit("moderation/report", "reports")
        visit(f"tables/table/{table_id}/change", "table")
        phone.tap("关闭牌桌", "link")
        page.get_by_label("原因").fill("测试")
        phone.screenshot("admin-operation")
        phone.tap("关闭牌桌")
        expect(page.get_by_role("status")).to_contain_text("已完成")

        visit("site/sitesettings", "settings")
        page.get_by_label("维护模式").check()
        page.get_by_label("网站名称").fill("滇中牌室")
        phone.tap("保存")
        expect(page.get_by_role("status")).to_contain_text("已保存")
        visit("site/auditentry", "audit")
        page.goto("/")
        expect(page).to_have_title(re.compile("滇中牌室"))
        expect(page.get_by_text("网站正在维护")).to_be_visible()
        phone.screenshot("admin-maintenance")
        page.goto("about:blank")
