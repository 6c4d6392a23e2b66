import pytest
from playwright.sync_api import expect

from tests.support.servers import Server, play_to_the_end

pytestmark = pytest.mark.slow

SET_THE_SCENE = """
from datetime import timedelta
from django.utils import timezone
now = timezone.now()
User.objects.filter(username="站长").update(is_staff=True, is_superuser=True)
days = [ago for ago in range(1, 30) for _ in range(ago * 7 % 11)]
User.objects.bulk_create(
    User(username=f"p{n}", username_key=f"p{n}", date_joined=now - timedelta(days=ago)) for n, ago in enumerate(days)
)
Table.objects.filter(status="playing").update(due_at=now + timedelta(days=1), deadline=now - timedelta(minutes=5))
"""


def test_the_operator_sees_a_stuck_table_voids_it_and_watches_the_site_go_on(new_phone, tmp_path):
    with Server(tmp_path) as server:
        operator, players = server.register("站长"), [server.register() for _ in range(3)]
        stuck = players[0].post("tables/", rules={"game": "classic"}, clock=600)["id"]
        for route in ("join", "ready"):
            for player in players:
                player.post(f"tables/{stuck}/{route}/")
        server.run("shell", "-c", SET_THE_SCENE)
        phone = new_phone(server=server)
        page = phone.page
        phone.log_in_as(operator)
        page.goto("/admin/")
        expect(page.locator("#stuck")).to_contain_text("超时处理已延误")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        phone.screenshot("dashboard-stuck")

        phone.tap("作废", "link")
        phone.tap("作废")
        expect(page.get_by_role("status")).to_contain_text("已作废")
        expect(page.locator(".verdict")).to_have_text("一切正常")

        table_id = operator.post("tables/", rules={"game": "classic"}, hands=1, bots=2)["id"]
        operator.post(f"tables/{table_id}/ready/")
        play_to_the_end(table_id, operator)
        expect(page.locator("#health")).to_contain_text("平均")
        expect(page.locator(".stale")).to_be_hidden()
        phone.screenshot("dashboard")
        page.close()
